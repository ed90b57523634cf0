"""Build the wheel and this system's bundle into dist/. `launch.py --build` sets up and runs this.

The steps can be named to run only some, as the trial under Wine does: wheel, freeze, wrap.
"""

import shutil
import subprocess
import sys
import zipfile

import linux_packages
import windows_installer
from layout import DIST, FROZEN, PACKAGING, ROOT, UNPACKED, WORK, version


def wheel() -> None:
    # setuptools would put files that have since been deleted back into the wheel.
    shutil.rmtree(WORK, ignore_errors=True)
    subprocess.check_call([sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", DIST, ROOT])
    with zipfile.ZipFile(DIST / f"pipkeeper-{version()}-py3-none-any.whl") as built:
        built.extractall(UNPACKED)


def freeze() -> None:
    places = ["--distpath", str(FROZEN), "--workpath", str(WORK / "pyinstaller")]
    spec = str(PACKAGING / "pipkeeper.spec")
    subprocess.check_call(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, spec],
        cwd=WORK,
    )


def wrap() -> None:
    if (FROZEN / "Pipkeeper.app").exists():
        shutil.rmtree(DIST / "Pipkeeper.app", ignore_errors=True)
        made = [(FROZEN / "Pipkeeper.app").rename(DIST / "Pipkeeper.app")]
    elif (FROZEN / "pipkeeper" / "Pipkeeper.exe").exists():
        made = [windows_installer.build()]
    else:
        made = linux_packages.build()
    for path in made:
        print(
            f"Built {path}" + (f" ({path.stat().st_size / 1e6:.1f} MB)" if path.is_file() else "")
        )


if __name__ == "__main__":
    steps = {"wheel": wheel, "freeze": freeze, "wrap": wrap}
    for step in sys.argv[1:] or steps:
        steps[step]()
