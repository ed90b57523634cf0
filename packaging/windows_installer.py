"""Packages the Windows bundle as a per-user installer."""

import subprocess
from pathlib import Path

from PIL import Image

import system
from layout import DIST, FROZEN, ICON, PACKAGING, WORK, version


def build() -> Path:
    """Build the Windows installer with NSIS, and return its path."""
    bundle = FROZEN / "pipkeeper"
    icon = WORK / "pipkeeper.ico"
    # At a prompt, Windows tries .com before .exe, so `pipkeeper` finds the one that can print.
    console = bundle / "pipkeeper-console.exe"
    if console.exists():
        console.replace(bundle / "pipkeeper.com")
    with Image.open(ICON) as picture:
        picture.save(icon)
    installer = DIST / f"Pipkeeper-{version()}-setup.exe"
    variables = {"VERSION": version(), "BUNDLE": bundle, "ICON": icon, "INSTALLER": installer}
    defines = [f"-D{name}={value}" for name, value in variables.items()]
    subprocess.check_call(
        [system.provide_nsis(), "-V2", *defines, PACKAGING / "windows/installer.nsi"]
    )
    return installer
