"""Collects the licence text of everything that goes into a bundle."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from contents import is_from_the_system

# These wheels carry no licence text. Qt's is in resources/licences.
_WITHOUT_LICENCE_FILE = re.compile(r"pipkeeper|pyside6.*|shiboken6", re.IGNORECASE)


def write_licence_files(
    modules: Iterable[str], binaries: Iterable[str], folder: Path
) -> list[Path]:
    """Write a licence file for Python and each bundled library, and return their paths."""
    texts = {"Python": _python_licence()}
    distributions = metadata.packages_distributions()
    for name in {
        distribution
        for module in modules
        for distribution in distributions.get(module.partition(".")[0], [])
    }:
        if not _WITHOUT_LICENCE_FILE.fullmatch(name):
            texts[name] = _distribution_licence(name)
    for binary in filter(is_from_the_system, binaries):
        package = _debian_package(Path(binary))
        texts[package] = Path("/usr/share/doc", package, "copyright").read_text("utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [folder / f"{name}.txt" for name in texts]


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*"):
            return path.read_text("utf-8", "replace")
    raise SystemExit("Python's licence was not found, so it cannot be bundled.")


def _distribution_licence(name: str) -> str:
    """Return the licence text of an installed Python package, or exit if it has none."""
    files = [
        file
        for file in metadata.files(name) or []
        if re.match("LICEN[CS]E|COPYING|NOTICE", file.name.upper())
    ]
    if not files:
        raise SystemExit(f"{name} has no licence file, so it cannot be bundled.")
    return "\n\n".join(Path(str(file.locate())).read_text("utf-8", "replace") for file in files)


def _debian_package(library: Path) -> str:
    """Return the name of the Debian package that installed this library."""
    # Search by pattern, because dpkg may know it under /lib or under /usr/lib.
    output = subprocess.check_output(["dpkg", "--search", f"*/{library.resolve().name}"], text=True)
    return output.partition(":")[0]
