"""Wrapping the Linux bundle as a .deb and as a portable archive."""

import os
import re
import shutil
import subprocess
from datetime import date
from pathlib import Path

from PIL import Image

from layout import DIST, FROZEN, ICON, LARGEST_INSTALLER, PACKAGING, WORK, version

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
    binaries = [path for path in _BUNDLE.rglob("*") if _is_elf(path)]
    # Only Python's own: the wheels' libraries are stripped already, and some break if done again.
    unstripped = [p for p in binaries if p.name.startswith("libpython") or "lib-dynload" in p.parts]
    subprocess.check_call(["strip", "--strip-unneeded", *unstripped])
    print(f"This bundle needs glibc {_oldest_glibc(binaries)} or newer.")
    return [_deb(binaries), _archive()]


def _is_elf(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _oldest_glibc(binaries: list[Path]) -> str:
    needs = subprocess.check_output(["objdump", "-p", *binaries], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', needs)))}"


def _archive() -> Path:
    archive = DIST / f"pipkeeper-{version()}-linux-{os.uname().machine}.tar.xz"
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
    subprocess.check_call(command, env=os.environ | {"XZ_OPT": "-T0 -3"})
    return archive


def _deb(binaries: list[Path]) -> Path:
    root = WORK / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(_BUNDLE, root / "usr/lib/pipkeeper", symlinks=True)
    _place(root / "usr/bin/pipkeeper").symlink_to("../lib/pipkeeper/pipkeeper")
    _add_desktop_files(root / "usr/share")

    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    size = sum(path.lstat().st_size for path in root.rglob("*"))
    control = _CONTROL.format(
        version=version(),
        architecture=architecture,
        kilobytes=size // 1024,
        depends=_depends(binaries),
    )
    _place(root / "DEBIAN/control").write_text(control)
    subprocess.check_call(["chmod", "-R", "u=rwX,go=rX", root])
    deb = DIST / f"pipkeeper_{version()}_{architecture}.deb"
    subprocess.check_call(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, deb])
    if deb.stat().st_size > LARGEST_INSTALLER:
        raise SystemExit(f"{deb} is larger than {LARGEST_INSTALLER // 10**6} MB.")
    return deb


def _add_desktop_files(share: Path) -> None:
    entry = _place(share / "applications/pipkeeper.desktop")
    shutil.copy(PACKAGING / "linux/pipkeeper.desktop", entry)
    subprocess.check_call(["desktop-file-validate", entry])
    about = _place(share / "metainfo/app.pipkeeper.Pipkeeper.metainfo.xml")
    template = (PACKAGING / "linux/metainfo.xml").read_text("utf-8")
    about.write_text(template.format(version=version(), date=date.today()), "utf-8")
    subprocess.check_call(["appstreamcli", "validate", "--no-net", about])
    shutil.copy(PACKAGING / "linux/mime.xml", _place(share / "mime/packages/pipkeeper.xml"))
    shutil.copy(
        ICON.with_suffix(".svg"), _place(share / "icons/hicolor/scalable/apps/pipkeeper.svg")
    )
    with Image.open(ICON) as icon:
        for side in (32, 48, 64, 128, 256):
            small = icon.resize((side, side), Image.Resampling.LANCZOS)
            small.save(_place(share / f"icons/hicolor/{side}x{side}/apps/pipkeeper.png"))
    resources = "/usr/lib/pipkeeper/_internal/pipkeeper/resources"
    notice = (
        "The licences of the bundled libraries and fonts are "
        f"in:\n{resources}/licences\n{resources}/fonts\n"
    )
    _place(share / "doc/pipkeeper/copyright").write_text(notice)


def _depends(binaries: list[Path]) -> str:
    """From what the binaries really link to. It fails if the bundle lacks a library of its own."""
    scratch = WORK / "shlibdeps"
    _place(scratch / "debian/control").write_text("Source: pipkeeper\n")
    private = [f"-l{folder}" for folder in sorted({binary.parent for binary in binaries})]
    command = [
        "dpkg-shlibdeps",
        "-O",
        "--ignore-missing-info",
        "--warnings=0",
        *private,
        *map(str, binaries),
    ]
    done = subprocess.run(command, cwd=scratch, text=True, capture_output=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout.strip().removeprefix("shlibs:Depends=")


def _place(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
