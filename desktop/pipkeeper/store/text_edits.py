"""Stores edits of a long text as just the stretches that differ, to keep the file small."""

import time
import zlib
from typing import Any

from diff_match_patch import diff_match_patch
from msgspec import Struct

Path = tuple[str | int, ...]

# Shorter texts are kept whole, which is easier for other programs to read.
LONG_TEXT = 1000
# After this long the search stops, and what is left counts as one stretch.
_SEARCH_SECONDS = 0.05


class Splice(Struct, frozen=True):
    """Replaces one stretch of a text."""

    # In code points, in the text as the splices before this one have left it.
    at: int
    before: str
    after: str


class TextEdit(Struct, frozen=True):
    """Holds the splices that turn one version of a long text into another."""

    # The keys and indices that lead from the row to the text.
    path: Path
    splices: tuple[Splice, ...]
    # Of the whole text before and after, so that an edit is never made in a different one.
    checksums: tuple[int, int]

    def reversed(self) -> "TextEdit":
        """Return the edit that undoes this one."""
        splices = tuple(
            Splice(splice.at, splice.after, splice.before) for splice in self.splices[::-1]
        )
        return TextEdit(self.path, splices, self.checksums[::-1])

    def apply_to(self, row: Any) -> bool:
        """Make the edit in a row. Return False if the row lacks the text that was edited."""
        try:
            for key in self.path[:-1]:
                row = row[key]
            text = row[self.path[-1]]
        except (LookupError, TypeError):
            return False
        if not isinstance(text, str) or _checksum(text) != self.checksums[0]:
            return False
        for splice in self.splices:
            text = text[: splice.at] + splice.after + text[splice.at + len(splice.before) :]
        row[self.path[-1]] = text
        return _checksum(text) == self.checksums[1]


def edits_between(path: Path, before: Any, after: Any) -> list[TextEdit] | None:
    """Return the edits between two JSON values, or None if more than long texts differ."""
    if before == after:
        return []
    keys: list[Any]
    if isinstance(before, str) and isinstance(after, str):
        return (
            [_diff_texts(path, before, after)] if min(len(before), len(after)) > LONG_TEXT else None
        )
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        keys = list(before)
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        keys = list(range(len(before)))
    else:
        return None
    edits = []
    for key in keys:
        if (inner_edits := edits_between((*path, key), before[key], after[key])) is None:
            return None
        edits += inner_edits
    return edits


def _diff_texts(path: Path, before: str, after: str) -> TextEdit:
    """Return the splices that turn `before` into `after`, with both texts' checksums."""
    differ = diff_match_patch()
    # This turns off a shortcut that ignores the deadline, and is slow on text that repeats.
    differ.Diff_Timeout = 0
    # About the letters that one more splice costs, so that near neighbours are joined.
    differ.Diff_EditCost = 40
    pieces = differ.diff_main(before, after, False, time.time() + _SEARCH_SECONDS)
    differ.diff_cleanupEfficiency(pieces)
    splices, position = [], 0
    for kind, text in pieces:
        if kind == differ.DIFF_DELETE:
            splices.append(Splice(position, text, ""))
            continue
        if kind == differ.DIFF_INSERT:
            splices.append(Splice(position, "", text))
        position += len(text)
    return TextEdit(path, tuple(splices), (_checksum(before), _checksum(after)))


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())
