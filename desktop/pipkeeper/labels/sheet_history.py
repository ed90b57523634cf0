"""Defines the plain data that a sheet's history shows: numbers, texts and what is new in them."""

from typing import NamedTuple

from pipkeeper.i18n import _

Span = tuple[int, int]


class HistoryText(NamedTuple):
    """Holds one titled text of a sheet in its history, with the new parts marked."""

    title: str
    text: str
    # The start and end of each underline, and the label that follows it.
    underlines: tuple[tuple[int, int, str], ...] = ()
    new: tuple[Span, ...] = ()
    # A sentence that tells how the text has changed. Empty if it has not.
    change_note: str = ""


class ChartSegment(NamedTuple):
    """Holds one part of a session's bar in the history's chart. The parts are stacked."""

    name: str
    value: int
    # The kind of dice whose colours it has.
    dice: str = ""


class SheetHistory(NamedTuple):
    """Holds a sheet's numbers and texts at one point in its history."""

    # Pairs of a label and a value.
    numbers: list[tuple[str, str]]
    texts: list[HistoryText]


def compare_text(title: str, text: str, earlier: str) -> HistoryText:
    """Compare a short text with its earlier version, and mark all of it as new if they differ."""
    if text == earlier:
        return HistoryText(title, text)
    if not text.strip():
        change = _("Removed: {heading}").format(heading=title)
    elif earlier.strip():
        change = _("Rewritten: {heading}").format(heading=title)
    else:
        change = _("Written: {heading}").format(heading=title)
    return HistoryText(title, text, new=((0, len(text)),), change_note=change)
