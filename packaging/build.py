"""Builds the wheel and this system's bundle into dist/. `launch.py --build` runs this.

The steps can be named to run only some, as the trial under Wine does: wheel, freeze, wrap.
"""

import shutil
import subprocess
import sys
import zipfile

import linux_packages
import windows_installer
from layout import DIST, FROZEN, LARGEST_INSTALLER, PACKAGING, ROOT, UNPACKED, WORK, version


def build_wheel() -> None:
    """Build the wheel into dist/, and unpack it for PyInstaller to read."""
    # setuptools would put files that have since been deleted back into the wheel.
    shutil.rmtree(WORK, ignore_errors=True)
    subprocess.check_call([sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", DIST, ROOT])
    with zipfile.ZipFile(DIST / f"pipkeeper-{version()}-py3-none-any.whl") as archive:
        archive.extractall(UNPACKED)


def freeze_app() -> None:
    """Run PyInstaller to make a self-contained bundle of the app."""
    path_options = ["--distpath", str(FROZEN), "--workpath", str(WORK / "pyinstaller")]
    spec = str(PACKAGING / "pipkeeper.spec")
    subprocess.check_call(
        [
            sys.executable,
            "-m",
            "PyInstaller",
            "--noconfirm",
            "--log-level=WARN",
            *path_options,
            spec,
        ],
        cwd=WORK,
    )


def package_bundle() -> None:
    """Turn the bundle into this system's installer or packages, and print what was built."""
    if (FROZEN / "Pipkeeper.app").exists():
        shutil.rmtree(DIST / "Pipkeeper.app", ignore_errors=True)
        outputs = [(FROZEN / "Pipkeeper.app").rename(DIST / "Pipkeeper.app")]
    elif (FROZEN / "pipkeeper" / "Pipkeeper.exe").exists():
        outputs = [windows_installer.build()]
    else:
        outputs = linux_packages.build()
    for path in outputs:
        size = f" ({path.stat().st_size / 1e6:.1f} MB)" if path.is_file() else ""
        print(f"Built {path}{size}")
        if path.stat().st_size > LARGEST_INSTALLER:
            raise SystemExit(f"{path} is larger than {LARGEST_INSTALLER // 10**6} MB.")


if __name__ == "__main__":
    steps = {"wheel": build_wheel, "freeze": freeze_app, "wrap": package_bundle}
    for step in sys.argv[1:] or steps:
        steps[step]()
