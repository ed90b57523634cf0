#!/usr/bin/env python3
"""Set Pipkeeper up in a private environment, then run, check or build it.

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
    ["mypy"],
]
# import-linter has no module to run.
LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"
# What installed libraries depend on. A patch release changes neither.
VERSION = "import sys; print(sys.implementation.cache_tag, getattr(sys, 'abiflags', ''))"


def make_environment() -> None:
    """Make it afresh, unless it was made in this very folder and its Python is still the same."""
    stamp = ENVIRONMENT / "made"
    if stamp.exists() and (found := describe_environment()) and stamp.read_bytes() == found:
        return
    system.say(f"Making a private Python environment in {ENVIRONMENT}")
    system.provide_venv()
    venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    stamp.write_bytes(describe_environment())


def describe_environment() -> bytes:
    """Its Python's version and its folder, or nothing if that Python no longer starts."""
    try:
        asked = subprocess.run([PYTHON, "-I", "-S", "-c", VERSION], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return b""
    return asked.stdout + bytes(ENVIRONMENT)


def install(extra: str = "") -> None:
    """Install the app, unless this very project file is installed already."""
    make_environment()
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [ENVIRONMENT / f"installed-{part}" for part in (extra or "app", "app")]
    if stamps[0].exists() and stamps[0].read_text() == wanted:
        return
    system.say("Installing Pipkeeper and its libraries. Later starts skip this.")
    target = f".[{extra}]" if extra else "."
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", target]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        raise system.SetupError("The install failed; pip's message above says why.")
    # An editable install leaves the app's own files uncompiled, and each start would pay for it.
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", "desktop"], cwd=ROOT, stdout=sys.stderr)
    for stamp in stamps:
        stamp.write_text(wanted)


def run(arguments: list[str]) -> int:
    install()
    system.provide_qt_libraries(ENVIRONMENT)
    return subprocess.call([str(PYTHON), "-m", "pipkeeper", *arguments])


def test(arguments: list[str]) -> int:
    install("test")
    system.provide_qt_libraries(ENVIRONMENT, displays=["DISPLAY"])
    system.provide_programs({"Xvfb": "xvfb", "xdotool": "xdotool"})
    commands = [["-m", *check] for check in CHECKS]
    commands += [["-c", LINT_IMPORTS], ["-m", "pytest", "--numprocesses=auto", *arguments]]
    failures = [subprocess.call([str(PYTHON), *command], cwd=ROOT) for command in commands]
    return 1 if any(failures) else 0


def build() -> int:
    install("build")
    system.provide_qt_libraries(ENVIRONMENT, displays=["DISPLAY", "WAYLAND_DISPLAY"])
    system.provide_programs(system.BUILD_PROGRAMS)
    if sys.platform == "win32":
        system.provide_nsis()
    return subprocess.call([str(PYTHON), str(ROOT / "packaging" / "build.py")])


def main(arguments: list[str]) -> int:
    try:
        if arguments[:1] == ["--test"]:
            return test(arguments[1:])
        return build() if arguments == ["--build"] else run(arguments)
    except (system.SetupError, OSError, subprocess.CalledProcessError) as error:
        print(f"Pipkeeper could not be set up. {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
