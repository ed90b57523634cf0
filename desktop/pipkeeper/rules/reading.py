"""Defines real dice that are read out as one figure, with no faces known (G3)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pipkeeper.i18n import N_, _, ngettext
from pipkeeper.rules.refusal import require

# What a game judges of one side's dice: how many show a 1, or their sum.
Measure = Literal["ones", "sum"]
# The kind of dice that each source gave to a side, and how many.
Sources = tuple[tuple[str, Annotated[int, Meta(ge=0, le=1_000_000)]], ...]
FIGURE_NAMES: dict[Measure, str] = {"ones": N_("Number of 1s"), "sum": N_("Sum")}


class Reading(Struct, frozen=True):
    """Holds the figure that was read out for one side's dice, and which dice those were."""

    measure: Measure
    figure: int
    dice: Sources

    @property
    def count(self) -> int:
        """Return how many dice were thrown."""
        return sum(count for _kind, count in self.dice)

    def count_of(self, kind: str) -> int:
        """Return how many dice of one kind were thrown."""
        return sum(count for other, count in self.dice if other == kind)

    def check(self) -> None:
        """Refuse a figure that these dice cannot make."""
        require(self.count, _("Each side of a roll needs at least one die."))
        require_possible(self.measure, self.count, self.figure)

    def corrected(self, figure: int) -> "Reading":
        """Return the reading with another figure, or refuse if that is not possible."""
        require_possible(self.measure, self.count, figure)
        require(figure != self.figure, _("That is the figure already."))
        return replace(self, figure=figure)

    def describe(self) -> str:
        """Return the figure and its dice in words, such as "2 ones on 5 dice"."""
        figure, dice = self.figure, self.count
        if self.measure == "sum":
            return ngettext("sum {sum} on {count} die", "sum {sum} on {count} dice", dice).format(
                sum=figure, count=dice
            )
        if figure == 0:
            return ngettext("no 1 on {count} die", "no 1 on {count} dice", dice).format(count=dice)
        if figure == 1:
            return ngettext("a 1 on {count} die", "a 1 on {count} dice", dice).format(count=dice)
        # Translators: how many of the dice show a 1. {ones} is 2 or more.
        return ngettext("{ones} ones on {count} die", "{ones} ones on {count} dice", dice).format(
            ones=figure, count=dice
        )


def check_reading(reading: Reading | None, measure: Measure, faces: Sequence[int]) -> None:
    """Refuse a stored reading that play could not have made."""
    if reading:
        require(reading.measure == measure, _("The last roll has a figure from another game."))
        require(not faces, _("A side of the last roll has both faces and a figure."))
        reading.check()


def possible_figures(measure: Measure, dice: int) -> range:
    """Return every figure that this many dice can make."""
    return range(dice + 1) if measure == "ones" else range(dice, 6 * dice + 1)


def average_figure(measure: Measure, dice: int) -> float:
    """Return the figure that this many fair dice make on average."""
    return dice / 6 if measure == "ones" else dice * 3.5


def describe_possible(measure: Measure, dice: int) -> str:
    """Return a sentence that says which figures this many dice can make."""
    figures = possible_figures(measure, dice)
    if measure == "ones":
        return ngettext(
            "The number of 1s on {count} die is from 0 to {count}.",
            "The number of 1s on {count} dice is from 0 to {count}.",
            dice,
        ).format(count=dice)
    return ngettext(
        "The sum of {count} die is from {low} to {high}.",
        "The sum of {count} dice is from {low} to {high}.",
        dice,
    ).format(count=dice, low=figures[0], high=figures[-1])


def require_possible(measure: Measure, dice: int, figure: int) -> None:
    """Refuse a figure that this many dice cannot make."""
    require(figure in possible_figures(measure, dice), describe_possible(measure, dice))


def parse_figure(text: str, measure: Measure, dice: int) -> int:
    """Return the one figure in a text, or refuse anything that this many dice cannot make."""
    digits = text.strip()
    require(digits.isdecimal() and len(digits) < 10, describe_possible(measure, dice))
    require_possible(measure, dice, int(digits))
    return int(digits)


def describe_figure(measure: Measure, figure: int) -> str:
    """Return a figure in words, such as "no 1", "2 ones" or "sum 14"."""
    if measure == "sum":
        return _("sum {sum}").format(sum=figure)
    # Translators: this and the next two are labels that say how many dice show a 1.
    few = {0: _("no 1"), 1: _("a 1")}
    return few.get(figure) or _count_of_ones(figure)


def ones_headline(ones: int) -> str:
    """Return a number of 1s as a headline, such as "No 1" or "2 ones"."""
    # Translators: headlines that say how many dice show a 1.
    few = {0: _("No 1"), 1: _("A 1")}
    return few.get(ones) or _count_of_ones(ones)


def _count_of_ones(ones: int) -> str:
    # Translators: how many dice show a 1.
    return ngettext("{count} one", "{count} ones", ones).format(count=ones)
