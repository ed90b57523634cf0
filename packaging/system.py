"""Finds the libraries and programs that the system lacks, and installs them where it can."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

# Libraries whose Debian package is not named after them in the usual way.
_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libgobject-2.0.so.0": "libglib2.0-0",
    "libgio-2.0.so.0": "libglib2.0-0",
    "libwayland-egl.so.1": "libwayland-egl1",
    "libz.so.1": "zlib1g",
}
# Programs, and the Debian packages that have them.
BUILD_PROGRAMS = {
    "objdump": "binutils",
    "xz": "xz-utils",
    "dpkg-shlibdeps": "dpkg-dev",
    "desktop-file-validate": "desktop-file-utils",
    "appstreamcli": "appstream",
}
TRIAL_PROGRAMS = {
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "xdotool": "xdotool",
    "pdftotext": "poppler-utils",
    "import": "imagemagick",
    "tesseract": "tesseract-ocr",
    "git": "git",
}
OFFICE_PROGRAMS = {"lowriter": "libreoffice-writer python3-uno"}
_LOCK_ATTEMPTS = 180
_SECONDS_BETWEEN_ATTEMPTS = 5


class SetupError(Exception):
    """Signals that set-up cannot go on. The message says what to do."""


def print_progress(message: str) -> None:
    """Print a progress message on standard error."""
    # Standard output belongs to the app's commands, such as export.
    print(f"==> {message}", file=sys.stderr, flush=True)


def package_for(library: str) -> str:
    """Return the name of the Debian package that holds a shared library.

    Debian's rule is the name in lower case, then the version, with a dash between digits.
    """
    if library in _PACKAGES:
        return _PACKAGES[library]
    name, _, version = library.lower().replace("_", "-").partition(".so.")
    return f"{name}-{version}" if name[-1].isdigit() else f"{name}{version}"


def missing_libraries(binaries: Iterable[Path]) -> list[str]:
    """Return the shared libraries that the binaries need but the system lacks.

    This asks the loader, because Qt's own message blames the wrong library.
    """
    command = ["ldd", *map(str, binaries)]
    report = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"}
    )
    return sorted(set(re.findall(r"(\S+) => not found", report.stdout)))


def provide_qt_libraries(environment: Path, displays: Sequence[str] = ()) -> None:
    """Install any system libraries that Qt lacks on Linux.

    This covers the kinds of display that are running, and those whose variables are in `displays`.
    """
    if sys.platform != "linux" or not shutil.which("ldd"):
        return
    patterns = [
        "lib/libQt6Widgets.so.6",
        "plugins/platforms/libqoffscreen.so",
        "plugins/printsupport/*.so",
    ]
    if "DISPLAY" in displays or os.environ.get("DISPLAY"):
        patterns.append("plugins/platforms/libqxcb.so")
    if "WAYLAND_DISPLAY" in displays or os.environ.get("WAYLAND_DISPLAY"):
        patterns.append("plugins/platforms/libqwayland*.so")
    qt = "lib/python3*/site-packages/PySide6/Qt"
    binaries = [path for pattern in patterns for path in environment.glob(f"{qt}/{pattern}")]
    if missing := missing_libraries(binaries):
        install_packages(map(package_for, missing), f"Qt needs {', '.join(missing)}.")
        if missing := missing_libraries(binaries):
            raise SetupError(f"Qt still lacks {', '.join(missing)}.")


def provide_programs(packages: Mapping[str, str]) -> None:
    """Install any missing programs on Linux, given each program's Debian packages."""
    missing = [program for program in packages if not shutil.which(program)]
    if missing and sys.platform == "linux":
        install_packages(
            (package for name in missing for package in packages[name].split()),
            f"This needs {', '.join(missing)}.",
        )


def provide_nsis() -> str:
    """Return the path of NSIS, which makes Windows installers, installing it if needed."""
    provide_programs({"makensis": "nsis"})
    usual_folder = str(Path(os.environ.get("PROGRAMFILES(X86)", "."), "NSIS"))

    def find_nsis() -> str | None:
        return shutil.which("makensis") or shutil.which("makensis", path=usual_folder)

    if not find_nsis() and shutil.which("winget"):
        print_progress("Installing NSIS, which makes the installer.")
        subprocess.call(["winget", "install", "--exact", "--id", "NSIS.NSIS"])
    nsis = find_nsis()
    if not nsis:
        raise SetupError("Install NSIS 3, which makes the installer, and try again.")
    return nsis


def provide_venv() -> None:
    """Install Python's venv support if it is missing, as it is by default on Debian."""
    if importlib.util.find_spec("ensurepip") is None:
        package = f"python3.{sys.version_info.minor}-venv"
        install_packages([package], "Python needs its venv and ensurepip modules.")
        importlib.invalidate_caches()


def provide_shared_python() -> None:
    """Install Python's shared library, which a bundle needs and Debian packages separately."""
    folder, name = (sysconfig.get_config_var(key) or "" for key in ("LIBDIR", "INSTSONAME"))
    if sys.platform == "linux" and ".so" in name and not Path(folder, name).exists():
        install_packages([f"libpython3.{sys.version_info.minor}"], f"A bundle needs {name}.")


def install_packages(packages: Iterable[str], reason: str) -> None:
    """Install Debian packages with apt-get, after telling the user the reason."""
    names = sorted(set(packages))
    if not shutil.which("apt-get"):
        raise SetupError(
            f"{reason} Install that with your system's package manager, and try again."
        )
    print_progress(reason)
    as_root = [] if _is_root() else _ask_for_sudo(names)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "LC_ALL=C", "apt-get"]
    # One unreachable source fails the update, yet the packages may still install.
    _run_when_unlocked([*apt, "update"])
    if _run_when_unlocked([*apt, "install", "-y", "--no-install-recommends", *names]):
        raise SetupError(f"apt-get could not install {' '.join(names)}.")


def _run_when_unlocked(command: list[str]) -> int:
    """Run apt-get, again and again while another program holds a lock. Return its exit code.

    apt's own DPkg::Lock::Timeout covers neither the lock of its lists nor that of its archives.
    """
    for attempt in range(_LOCK_ATTEMPTS):
        result = subprocess.run(command, stdout=sys.stderr, stderr=subprocess.PIPE)
        if not (result.returncode and b"Could not get lock" in result.stderr):
            print(result.stderr.decode(errors="replace"), end="", file=sys.stderr)
            return result.returncode
        if attempt == 0:
            print_progress("Another program is using apt. Waiting for it to finish.")
        time.sleep(_SECONDS_BETWEEN_ATTEMPTS)
    raise SetupError("Another program has kept apt locked for 15 minutes. Try again later.")


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _ask_for_sudo(names: list[str]) -> list[str]:
    """Return the sudo prefix for installing packages, or raise SetupError if not permitted."""
    command = f"apt-get install {' '.join(names)}"
    if shutil.which("sudo") and os.environ.get("CI") == "true":
        # On a build server there is nobody to ask.
        return ["sudo", "--non-interactive"]
    if shutil.which("sudo") and sys.stdin.isatty():
        print(f"Run 'sudo {command}' now? [Y/n] ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline()
        if answer and answer.strip().lower() in ("", "y", "yes"):
            return ["sudo"]
    raise SetupError(f"As root, run '{command}', and try again.")
