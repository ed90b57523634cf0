#!/usr/bin/env python3
"""Sets Pipkeeper up in a private Python environment, then runs, checks or builds it.

python3 packaging/launch.py [ARGUMENTS]          run the app, or one of its commands
python3 packaging/launch.py --test [ARGUMENTS]   run ruff, mypy, import-linter and pytest
python3 packaging/launch.py --build              build for this system, into dist/
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 - this is the message that an older Python gets
    sys.exit("Pipkeeper needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import hashlib
import os
import subprocess
import venv
from pathlib import Path

import system

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    # Each has a cache of its own, or they would spoil each other's.
    *(
        ["mypy", "--platform", platform, "--cache-dir", f".mypy_cache/{platform}"]
        for platform in ("linux", "win32", "darwin")
    ),
]
# import-linter has no module to run.
LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"
# Prints the two things that installed libraries depend on. A patch release changes neither.
PRINT_PYTHON_VERSION = (
    "import sys; print(sys.implementation.cache_tag, getattr(sys, 'abiflags', ''))"
)


def make_environment() -> None:
    """Create the virtual environment, unless it was made in this folder by the same Python."""
    stamp = ENVIRONMENT / "made"
    if stamp.exists():
        description = describe_environment()
        if description and stamp.read_bytes() == description:
            return
    system.print_progress(f"Making a private Python environment in {ENVIRONMENT}")
    system.provide_venv()
    venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    stamp.write_bytes(describe_environment())


def describe_environment() -> bytes:
    """Return the environment's Python version and folder, or b"" if that Python cannot start."""
    try:
        result = subprocess.run(
            [PYTHON, "-I", "-S", "-c", PRINT_PYTHON_VERSION], capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return b""
    return result.stdout + bytes(ENVIRONMENT)


def install(extra: str = "") -> None:
    """Install the app and an optional extra, unless that was done for this pyproject.toml."""
    make_environment()
    project_hash = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [ENVIRONMENT / f"installed-{part}" for part in (extra or "app", "app")]
    if stamps[0].exists() and stamps[0].read_text() == project_hash:
        return
    system.print_progress("Installing Pipkeeper and its libraries. Later starts skip this.")
    target = f".[{extra}]" if extra else "."
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", target]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        raise system.SetupError("The install failed; pip's message above says why.")
    # An editable install leaves the app's own files uncompiled, and each start would pay for it.
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", "desktop"], cwd=ROOT, stdout=sys.stderr)
    for stamp in stamps:
        stamp.write_text(project_hash)


def run_app(arguments: list[str]) -> int:
    """Install the app if needed, run it with the arguments, and return its exit code."""
    install()
    system.provide_qt_libraries(ENVIRONMENT)
    return subprocess.call([str(PYTHON), "-m", "pipkeeper", *arguments])


def run_checks(arguments: list[str]) -> int:
    """Run ruff, mypy, import-linter and pytest, and return 1 if any of them fails."""
    install("test")
    system.provide_qt_libraries(ENVIRONMENT, displays=["DISPLAY"])
    system.provide_programs({"Xvfb": "xvfb", "xdotool": "xdotool"})
    commands = [["-m", *check] for check in CHECKS]
    commands += [["-c", LINT_IMPORTS], ["-m", "pytest", "--numprocesses=auto", *arguments]]
    exit_codes = [subprocess.call([str(PYTHON), *command], cwd=ROOT) for command in commands]
    return 1 if any(exit_codes) else 0


def run_build() -> int:
    """Install the build tools if needed, run build.py, and return its exit code."""
    install("build")
    system.provide_qt_libraries(ENVIRONMENT, displays=["DISPLAY", "WAYLAND_DISPLAY"])
    system.provide_programs(system.BUILD_PROGRAMS)
    system.provide_shared_python()
    if sys.platform == "win32":
        system.provide_nsis()
    return subprocess.call([str(PYTHON), str(ROOT / "packaging" / "build.py")])


def main(arguments: list[str]) -> int:
    """Run, check or build the app as the arguments ask, and return the exit code."""
    try:
        if arguments[:1] == ["--test"]:
            return run_checks(arguments[1:])
        return run_build() if arguments == ["--build"] else run_app(arguments)
    except (system.SetupError, OSError, subprocess.CalledProcessError) as error:
        print(f"Pipkeeper could not be set up. {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
