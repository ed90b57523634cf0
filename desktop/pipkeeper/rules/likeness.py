"""A sheet as plain data, with what is new on it marked, for a history that is only read."""

from typing import NamedTuple

Span = tuple[int, int]


class Writing(NamedTuple):
    title: str
    text: str
    # Where each starts and ends, and what stands after it.
    underlines: tuple[tuple[int, int, str], ...] = ()
    new: tuple[Span, ...] = ()
    # A sentence, if it has changed.
    news: str = ""


class Bar(NamedTuple):
    """In the chart of the sessions. Several for one session stand on top of each other."""

    name: str
    value: int
    # The kind of dice whose colours it has.
    dice: str = ""


class Likeness(NamedTuple):
    # Each with its name.
    numbers: list[tuple[str, str]]
    writings: list[Writing]


def writing(title: str, text: str, earlier: str) -> Writing:
    """A short text, which is new as a whole if it differs at all."""
    if text == earlier:
        return Writing(title, text)
    deed = "Removed" if not text.strip() else "Rewritten" if earlier.strip() else "Written"
    return Writing(title, text, new=((0, len(text)),), news=f"{deed}: {title}")
