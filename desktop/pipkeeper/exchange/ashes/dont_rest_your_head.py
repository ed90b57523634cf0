"""Holds what the readers of Don't Rest Your Head, the game behind Ashes of Gods, have in common."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.rules.ashes.state import RESPONSES, Sheet

FIGURES = {"discipline", "primal", *RESPONSES, *(f"{kind}_checked" for kind in RESPONSES)}


def with_responses(sheet: Sheet, slots: Sequence[tuple[str, bool]]) -> tuple[Sheet, str]:
    """Return the sheet with its Fight and Flight boxes counted from `slots`, and a remark.

    A slot is a kind of response and whether it is checked. One that is neither Fight nor Flight
    still counts: it joins whichever has fewer.
    """
    boxes = Counter(kind.lower() for kind, _checked in slots)
    checks: Counter[str] = Counter()
    unset = 0
    for written, checked in slots:
        kind = written.lower()
        if kind not in RESPONSES:
            kind = min(RESPONSES, key=boxes.__getitem__)
            boxes[kind] += 1
            unset += 1
        if checked:
            checks[kind] += 1
    counts: dict[str, Any] = {kind: boxes[kind] for kind in RESPONSES} | {
        f"{kind}_checked": checks[kind] for kind in RESPONSES
    }
    remark = ngettext(
        "With no Fight or Flight given, {count} response had to be assigned; the sheet's "
        "arrows change that.",
        "With no Fight or Flight given, {count} responses had to be assigned; the sheet's "
        "arrows change that.",
        unset,
    ).format(count=unset)
    return replace(sheet, **counts), remark if unset else ""


def unknown_responses(slots: Sequence[tuple[str, bool]]) -> list[tuple[str, str]]:
    """Return a label and text for each response that is neither Fight nor Flight."""
    return [
        (pgettext("Don't Rest Your Head", "Response"), kind)
        for kind, _checked in slots
        if kind.lower() not in RESPONSES
    ]


def scar(words: str) -> tuple[str, str]:
    """Return a label and text for a scar, which has no place on the sheet."""
    # Translators: a lasting memory, in Don't Rest Your Head. It labels a line of the notes.
    return pgettext("Don't Rest Your Head", "Scar"), words


def other_answers(awake: str, happened: str) -> list[tuple[str, str]]:
    """Return a label and text for the two answers that Ashes of Gods does not ask for."""
    return [(_("What keeps them awake"), awake), (_("What just happened"), happened)]
