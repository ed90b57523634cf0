"""Defines the plain data that describes buttons, inputs and odds for any view to draw."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from pipkeeper.i18n import ngettext
from pipkeeper.i18n.numbers import format_number
from pipkeeper.play.drafts import DraftUpdates
from pipkeeper.play.tray_contents import TrayContents
from pipkeeper.rules.action import Action
from pipkeeper.rules.dice import Faces

Rule = Callable[[Any], Action[Any]]
# The most traits or aspects to list. Qt's time grows with the square of the number of controls.
MOST_LISTED = 200


class RollDisplay(NamedTuple):
    """Holds what everyone may see of a roll: the tray, and the result with its reason."""

    tray_contents: TrayContents
    headline: str = ""
    reason: str = ""
    tone: Literal["", "good", "bad"] = ""
    # The result may still change.
    pending: bool = False


class Throw(NamedTuple):
    """Holds a roll that is ready to throw. Faces go to the tray's blank dice, in order."""

    label: str
    tray_contents: TrayContents
    rule: Callable[[Any, Faces], Action[Any]]
    updates: DraftUpdates = ()
    why_not: str = ""


class Offer(NamedTuple):
    """Describes an action that the user can take, with its effect or why it is not allowed."""

    label: str
    rule: Rule
    effect: str = ""
    updates: DraftUpdates = ()
    why_not: str = ""


class Option(NamedTuple):
    """Describes a choice that only alters drafts, such as bringing a trait into a roll."""

    label: str
    updates: DraftUpdates
    chosen: bool = False
    why_not: str = ""
    hint: str = ""
    # For a screen reader, if the label alone would not do.
    name: str = ""


class NumberInput(NamedTuple):
    """Describes an input for a whole number. `to` gives the draft updates for a new value."""

    name: str
    value: int
    low: int
    high: int
    to: Callable[[int], DraftUpdates]
    why_not: str = ""
    hint: str = ""


class TextInput(NamedTuple):
    """Describes an input for text. `to` gives the draft updates for a new text."""

    name: str
    text: str
    to: Callable[[str], DraftUpdates]
    hint: str = ""


class OddsBar(NamedTuple):
    """Describes the bar that shows the odds for one number of a `OddsLadder`."""

    # From 0 to 1; None when the odds are hidden.
    height: float | None = None
    above: str = ""
    below: str = ""
    spoken: str = ""


class OddsLadder(NamedTuple):
    """Describes a row of numbers to choose from, such as wagers, each with its odds."""

    name: str
    note: str
    bars: Sequence[OddsBar]
    value: int
    to: Callable[[int], DraftUpdates]
    first: int = 0
    # Places past the last bar are numbers that are not allowed now.
    slots: int = 0
    why_not: str = ""
    # If so, `value` is not the chosen number, because no view may learn that.
    is_secret: bool = False


class SideOdds(NamedTuple):
    """Holds one side's chances in a roll, as a bar and as words."""

    name: str
    # The fractions of the bar for winning and for a standoff.
    shares: tuple[float, float]
    description: str
    # The chance of winning, as a percentage.
    percent: str = ""


class PromptItem(NamedTuple):
    """Holds one line of the players' screen: a choice, and what comes of it."""

    label: str
    detail: str = ""
    chosen: bool = False
    allowed: bool = True


class Prompt(NamedTuple):
    """Holds one section of the players' screen."""

    title: str
    items: Sequence[PromptItem] = ()
    text: str = ""
    ladder: OddsLadder | None = None
    odds: Sequence[SideOdds] = ()


def truncated_list_note(count: int, things: Literal["traits", "aspects"]) -> str:
    """Return a note that a list was cut at `MOST_LISTED`, or "" if it was not."""
    if count <= MOST_LISTED:
        return ""
    if things == "traits":
        return ngettext(
            "Only the first {most} traits are listed here. The {count} is kept.",
            "Only the first {most} traits are listed here. All {count} are kept.",
            count,
        ).format(most=MOST_LISTED, count=format_number(count))
    return ngettext(
        "Only the first {most} aspects are listed here. The {count} is kept.",
        "Only the first {most} aspects are listed here. All {count} are kept.",
        count,
    ).format(most=MOST_LISTED, count=format_number(count))


def prompt_items(options: Sequence[Option]) -> list[PromptItem]:
    """Return options as lines for the players' screen."""
    return [PromptItem(option.label, "", option.chosen, not option.why_not) for option in options]
