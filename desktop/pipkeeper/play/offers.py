"""What a stage of play offers, as plain data that any view can draw."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from pipkeeper.play.drafts import Updates
from pipkeeper.play.spread import Spread
from pipkeeper.rules.action import Action
from pipkeeper.rules.dice import Faces

Rule = Callable[[Any], Action[Any]]
# Of a sheet's traits or aspects. Qt takes time by the square of the number of controls.
MOST_LISTED = 200


class Display(NamedTuple):
    """What everyone at the table may see: the tray, and the verdict with its reason."""

    spread: Spread
    headline: str = ""
    reason: str = ""
    tone: Literal["", "good", "bad"] = ""
    # The result may still change.
    pending: bool = False


class Throw(NamedTuple):
    """A roll that is ready. Its faces go to the blank dice of `spread`, in order."""

    label: str
    spread: Spread
    rule: Callable[[Any, Faces], Action[Any]]
    updates: Updates = ()
    why_not: str = ""


class Offer(NamedTuple):
    """An action that can be taken, with what it would change."""

    label: str
    rule: Rule
    effect: str = ""
    updates: Updates = ()
    why_not: str = ""


class Option(NamedTuple):
    """A choice that only alters drafts, such as bringing a trait into a roll."""

    label: str
    updates: Updates
    chosen: bool = False
    why_not: str = ""
    hint: str = ""
    # For a screen reader, if the label alone would not do.
    name: str = ""


class Number(NamedTuple):
    name: str
    value: int
    low: int
    high: int
    to: Callable[[int], Updates]
    why_not: str = ""
    hint: str = ""


class Words(NamedTuple):
    name: str
    text: str
    to: Callable[[str], Updates]
    hint: str = ""


class Bar(NamedTuple):
    # From 0 to 1; None when the odds are hidden.
    height: float | None = None
    above: str = ""
    below: str = ""
    spoken: str = ""


class Ladder(NamedTuple):
    """A row of numbers to choose from, each with its odds."""

    name: str
    note: str
    bars: Sequence[Bar]
    value: int
    to: Callable[[int], Updates]
    first: int = 0
    # Places past the last bar are numbers that are not allowed now.
    slots: int = 0
    why_not: str = ""
    # Then `value` is not the one chosen, which no view may learn.
    is_secret: bool = False


class SideOdds(NamedTuple):
    name: str
    # Of the bar: winning, then a standoff.
    shares: tuple[float, float]
    told: str


class Item(NamedTuple):
    """Something for the players to read: a choice, and what comes of it."""

    label: str
    detail: str = ""
    chosen: bool = False
    allowed: bool = True


class Prompt(NamedTuple):
    """One section of the players' screen."""

    title: str
    items: Sequence[Item] = ()
    text: str = ""
    ladder: Ladder | None = None
    odds: Sequence[SideOdds] = ()


def not_listed(number: int, things: str) -> str:
    """What to say of those past `MOST_LISTED`, if there are any."""
    said = f"Only the first {MOST_LISTED} {things} are listed here. All {number:,} are kept."
    return said * (number > MOST_LISTED)


def items_of(options: Sequence[Option]) -> list[Item]:
    return [Item(option.label, "", option.chosen, not option.why_not) for option in options]
