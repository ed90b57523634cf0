"""Packages the Linux bundle as a .deb and as a portable archive."""

import os
import platform
import re
import shutil
import subprocess
from datetime import date
from pathlib import Path

from PIL import Image

from layout import DIST, FROZEN, ICON, PACKAGING, WORK, version

_BUNDLE = FROZEN / "pipkeeper"
_CONTROL = """\
Package: pipkeeper
Version: {version}
Architecture: {architecture}
Maintainer: The Pipkeeper developers
Installed-Size: {kilobytes}
Depends: {depends}
Recommends: fonts-dejavu-core
Section: games
Priority: optional
Description: characters and dice for tabletop story games
 An offline table companion for The Pool, Ashes of Gods and Houses of the
 Blooded. It keeps characters, throws the dice and prints sheets.
"""


def build() -> list[Path]:
    """Strip the bundle's binaries, build the .deb and the archive, and return their paths."""
    binaries = [path for path in _BUNDLE.rglob("*") if _is_elf(path)]
    # Strip only Python's own: the wheels' are stripped already, and some break if done again.
    unstripped = [
        path
        for path in binaries
        if path.name.startswith("libpython") or "lib-dynload" in path.parts
    ]
    subprocess.check_call(["strip", "--strip-unneeded", *unstripped])
    print(f"This bundle needs glibc {_oldest_glibc(binaries)} or newer.")
    return [_build_deb(binaries), _build_archive()]


def _is_elf(path: Path) -> bool:
    """Return whether the path is a Linux executable or shared library, and not a link."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _oldest_glibc(binaries: list[Path]) -> str:
    """Return the oldest version of glibc that all of the binaries can run with."""
    headers = subprocess.check_output(["objdump", "-p", *binaries], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def _build_archive() -> Path:
    """Pack the bundle as a portable .tar.xz, and return its path."""
    archive = DIST / f"pipkeeper-{version()}-linux-{platform.machine()}.tar.xz"
    command = [
        "tar",
        "--owner=0",
        "--group=0",
        "-cJf",
        str(archive),
        "-C",
        str(FROZEN),
        "pipkeeper",
    ]
    subprocess.check_call(command, env=os.environ | {"XZ_OPT": "-T0 -6"})
    return archive


def _build_deb(binaries: list[Path]) -> Path:
    """Pack the bundle as a Debian package, and return its path."""
    root = WORK / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(_BUNDLE, root / "usr/lib/pipkeeper", symlinks=True)
    _with_parent_folder(root / "usr/bin/pipkeeper").symlink_to("../lib/pipkeeper/pipkeeper")
    _add_desktop_files(root / "usr/share")

    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    size = sum(path.lstat().st_size for path in root.rglob("*"))
    control = _CONTROL.format(
        version=version(),
        architecture=architecture,
        kilobytes=size // 1024,
        depends=_debian_dependencies(binaries),
    )
    _with_parent_folder(root / "DEBIAN/control").write_text(control)
    subprocess.check_call(["chmod", "-R", "u=rwX,go=rX", root])
    deb = DIST / f"pipkeeper_{version()}_{architecture}.deb"
    subprocess.check_call(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, deb])
    return deb


def _add_desktop_files(share: Path) -> None:
    """Add the menu entry, AppStream data, file type, icons and copyright notice to the .deb."""
    entry = _with_parent_folder(share / "applications/pipkeeper.desktop")
    shutil.copy(PACKAGING / "linux/pipkeeper.desktop", entry)
    subprocess.check_call(["desktop-file-validate", entry])
    metainfo = _with_parent_folder(share / "metainfo/app.pipkeeper.Pipkeeper.metainfo.xml")
    template = (PACKAGING / "linux/metainfo.xml").read_text("utf-8")
    metainfo.write_text(template.format(version=version(), date=date.today()), "utf-8")
    validate_metainfo(metainfo)
    shutil.copy(
        PACKAGING / "linux/mime.xml", _with_parent_folder(share / "mime/packages/pipkeeper.xml")
    )
    shutil.copy(
        ICON.with_suffix(".svg"),
        _with_parent_folder(share / "icons/hicolor/scalable/apps/pipkeeper.svg"),
    )
    with Image.open(ICON) as icon:
        for side in (32, 48, 64, 128, 256):
            small = icon.resize((side, side), Image.Resampling.LANCZOS)
            small.save(
                _with_parent_folder(share / f"icons/hicolor/{side}x{side}/apps/pipkeeper.png")
            )
    resources = "/usr/lib/pipkeeper/_internal/pipkeeper/resources"
    notice = (
        "The licences of the bundled libraries and fonts are "
        f"in:\n{resources}/licences\n{resources}/fonts\n"
    )
    _with_parent_folder(share / "doc/pipkeeper/copyright").write_text(notice)


def validate_metainfo(metainfo: Path) -> None:
    """Exit if AppStream finds any fault in the file, other than that it names no homepage."""
    command = ["appstreamcli", "validate", "--no-net", "--no-color", str(metainfo)]
    result = subprocess.run(command, capture_output=True, text=True)
    faults = re.findall(r"^[EW]: .*", result.stdout, re.MULTILINE)
    # The project has no homepage, and AppStream lets no one waive that warning.
    lacks_only_homepage = len(faults) == 1 and "url-homepage-missing" in faults[0]
    if result.returncode and not lacks_only_homepage:
        raise SystemExit(result.stdout + result.stderr)


def _debian_dependencies(binaries: list[Path]) -> str:
    """Return the .deb's Depends field, worked out from what the binaries link to.

    It fails if the bundle lacks a library of its own.
    """
    scratch = WORK / "shlibdeps"
    _with_parent_folder(scratch / "debian/control").write_text("Source: pipkeeper\n")
    library_options = [f"-l{folder}" for folder in sorted({binary.parent for binary in binaries})]
    command = [
        "dpkg-shlibdeps",
        "-O",
        "--ignore-missing-info",
        "--warnings=0",
        *library_options,
        *map(str, binaries),
    ]
    result = subprocess.run(command, cwd=scratch, text=True, capture_output=True)
    if result.returncode:
        raise SystemExit(result.stderr)
    return result.stdout.strip().removeprefix("shlibs:Depends=")


def _with_parent_folder(path: Path) -> Path:
    """Create the path's parent folder if it is missing, and return the path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
