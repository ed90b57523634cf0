"""Finds the pictures that notes name among the chosen files, as Obsidian would."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from pipkeeper.exchange.adventure import sources
from pipkeeper.exchange.adventure.sources import SourceFile
from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.i18n import N_, _
from pipkeeper.notes.links import title_key
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.snapshot import portrait_key

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*:|//|~/", re.I)
_OUTSIDE = N_("It is outside what was chosen.")


class PictureFinder:
    """Loads each picture once. With `as_they_are`, they are checked but not scaled or packed."""

    def __init__(self, files: Sequence[SourceFile], as_they_are: bool) -> None:
        self._as_they_are = as_they_are
        self._by_name: dict[str, list[SourceFile]] = defaultdict(list)
        for file in sorted(files, key=lambda file: (file.name.count("/"), file.name)):
            self._by_name[title_key(posixpath.basename(file.name))].append(file)
        self._loaded: dict[Path, tuple[str, bytes] | str] = {}
        self._total = 0

    def load(self, name: str, note: SourceFile) -> tuple[str, bytes]:
        """Return the key and content of a picture that a note names, or raise Unreadable."""
        file = self._find(name.replace("\\", "/"), note)
        if file.path not in self._loaded:
            try:
                content = self._read(file)
                self._loaded[file.path] = portrait_key(content), content
                self._total += len(content)
            except Unreadable as error:
                self._loaded[file.path] = str(error)
            if self._total > sources.MOST_PICTURE_BYTES:
                cause = _("It holds more than the limit of {limit} MB of pictures.").format(
                    limit=sources.MOST_PICTURE_BYTES // 10**6
                )
                raise FileProblem(Path(note.root), cause)
        loaded = self._loaded[file.path]
        if isinstance(loaded, str):
            raise Unreadable(loaded)
        return loaded

    def _find(self, name: str, note: SourceFile) -> SourceFile:
        """Return the file beside the note, or else from the top, or else anywhere."""
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(note.name), name))
        if _ADDRESS.match(name) or beside.startswith("../"):
            raise Unreadable(_(_OUTSIDE))
        namesakes = self._by_name.get(title_key(posixpath.basename(name)), [])
        near = [file for file in namesakes if file.root == note.root]
        for wanted in (beside, name.lstrip("/")):
            for file in near:
                if title_key(file.name) == title_key(wanted):
                    return file
        if name.startswith("/"):
            raise Unreadable(_(_OUTSIDE))
        ending = title_key("/" + posixpath.normpath(name))
        fitting = [file for file in near if title_key(f"/{file.name}").endswith(ending)]
        if found := fitting or near or namesakes:
            return found[0]
        if note.root:
            raise Unreadable(_("It is not among the chosen files."))
        raise Unreadable(
            _("Only the note was chosen. Choose its folder to bring its pictures too.")
        )

    def _read(self, file: SourceFile) -> bytes:
        # Qt's picture readers load only for notes that have a picture.
        from pipkeeper.exchange.pictures import PAGE_PICTURE_SIDE, picture_to_store, read_picture

        if file.size > sources.LARGEST_PICTURE:
            raise Unreadable(
                _("A picture may be {limit} MB at most.").format(
                    limit=sources.LARGEST_PICTURE // 10**6
                )
            )
        content = file.read()
        try:
            if self._as_they_are:
                image = read_picture(content, PAGE_PICTURE_SIDE + 1)
                if max(image.width(), image.height()) <= PAGE_PICTURE_SIDE:
                    return content
            return picture_to_store(content, PAGE_PICTURE_SIDE)
        except ValueError as error:
            raise Unreadable(str(error)) from error
