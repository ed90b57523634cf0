"""Gathering the licence of everything that goes into a bundle."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from contents import is_from_the_system

# Their wheels carry no text. Qt's is in resources/licences.
_COVERED = re.compile(r"pipkeeper|pyside6.*|shiboken6", re.IGNORECASE)


def gather(modules: Iterable[str], binaries: Iterable[str], folder: Path) -> list[Path]:
    texts = {"Python": _python()}
    owners = metadata.packages_distributions()
    for name in {owner for module in modules for owner in owners.get(module.partition(".")[0], [])}:
        if not _COVERED.fullmatch(name):
            texts[name] = _of_distribution(name)
    for binary in filter(is_from_the_system, binaries):
        package = _debian_package(Path(binary))
        texts[package] = Path("/usr/share/doc", package, "copyright").read_text("utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [folder / f"{name}.txt" for name in texts]


def _python() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*"):
            return path.read_text("utf-8", "replace")
    raise SystemExit("Python's licence was not found, so it cannot be bundled.")


def _of_distribution(name: str) -> str:
    files = [
        f
        for f in metadata.files(name) or []
        if re.match("LICEN[CS]E|COPYING|NOTICE", f.name.upper())
    ]
    if not files:
        raise SystemExit(f"{name} has no licence file, so it cannot be bundled.")
    return "\n\n".join(Path(str(file.locate())).read_text("utf-8", "replace") for file in files)


def _debian_package(library: Path) -> str:
    # By pattern, because dpkg may know it under /lib or under /usr/lib.
    found = subprocess.check_output(["dpkg", "--search", f"*/{library.resolve().name}"], text=True)
    return found.partition(":")[0]
