"""Finding what a Linux system lacks, and installing it on Debian and Ubuntu."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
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
    "git": "git",
}
OFFICE_PROGRAMS = {"lowriter": "libreoffice-writer python3-uno"}


class SetupError(Exception):
    """Set-up cannot go on. The message says what to do."""


def say(message: str) -> None:
    # Standard output belongs to the app's commands, such as export.
    print(f"==> {message}", file=sys.stderr, flush=True)


def package_for(library: str) -> str:
    """Debian's rule: the name, lower case, then the version, with a dash between digits."""
    if library in _PACKAGES:
        return _PACKAGES[library]
    name, _, version = library.lower().replace("_", "-").partition(".so.")
    return f"{name}-{version}" if name[-1].isdigit() else f"{name}{version}"


def missing_libraries(binaries: Iterable[Path]) -> list[str]:
    """Ask the loader, because Qt's own message blames the wrong library."""
    command = ["ldd", *map(str, binaries)]
    report = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"}
    )
    return sorted(set(re.findall(r"(\S+) => not found", report.stdout)))


def provide_qt_libraries(environment: Path, displays: Sequence[str] = ()) -> None:
    """For the kinds of display that there are, and those whose variables are in `displays`."""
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
    binaries = [found for pattern in patterns for found in environment.glob(f"{qt}/{pattern}")]
    if missing := missing_libraries(binaries):
        install_packages(map(package_for, missing), f"Qt needs {', '.join(missing)}.")
        if missing := missing_libraries(binaries):
            raise SetupError(f"Qt still lacks {', '.join(missing)}.")


def provide_programs(packages: Mapping[str, str]) -> None:
    missing = [program for program in packages if not shutil.which(program)]
    if missing and sys.platform == "linux":
        install_packages(
            (package for name in missing for package in packages[name].split()),
            f"This needs {', '.join(missing)}.",
        )


def provide_nsis() -> str:
    """The path of the program that makes Windows installers."""
    provide_programs({"makensis": "nsis"})
    usual = str(Path(os.environ.get("PROGRAMFILES(X86)", "."), "NSIS"))
    if not (shutil.which("makensis") or shutil.which("makensis", path=usual)) and shutil.which(
        "winget"
    ):
        say("Installing NSIS, which makes the installer.")
        subprocess.call(["winget", "install", "--exact", "--id", "NSIS.NSIS"])
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not found:
        raise SetupError("Install NSIS 3, which makes the installer, and try again.")
    return found


def provide_venv() -> None:
    """Debian ships Python without the part that makes environments."""
    if importlib.util.find_spec("ensurepip") is None:
        package = f"python3.{sys.version_info.minor}-venv"
        install_packages([package], "Python needs its venv and ensurepip modules.")
        importlib.invalidate_caches()


def install_packages(packages: Iterable[str], need: str) -> None:
    names = sorted(set(packages))
    if not shutil.which("apt-get"):
        raise SetupError(f"{need} Install that with your system's package manager, and try again.")
    say(need)
    as_root = [] if _is_root() else _ask_for_sudo(names)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    # One unreachable source fails the update, yet the packages may still install.
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    if subprocess.call(
        [*apt, "install", "-y", "--no-install-recommends", *names], stdout=sys.stderr
    ):
        raise SetupError(f"apt-get could not install {' '.join(names)}.")


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _ask_for_sudo(names: list[str]) -> list[str]:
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
