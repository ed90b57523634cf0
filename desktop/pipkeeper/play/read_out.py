"""Takes real dice as people read them out: one figure for each side (G3)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pipkeeper.i18n import N_, _, ngettext
from pipkeeper.play.drafts import TYPED, Draft, DraftUpdates
from pipkeeper.play.offers import RollDisplay, Throw
from pipkeeper.play.tray_contents import DiceGroup, Side, TrayDie
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.reading import (
    Measure,
    average_figure,
    describe_figure,
    parse_figure,
    possible_figures,
)

# The figures given so far. None stands for a side that the app is to throw.
FIGURES: Draft[tuple[int | None, ...]] = Draft(
    "figures", tuple[int | None, ...], (), restored_by_undo=False
)
# How many figures are one click away. The unlikely rest can be typed.
_MOST_OFFERED: dict[Measure, int] = {"ones": 6, "sum": 30}
_QUESTIONS: dict[Measure, str] = {"ones": N_("How many 1s?"), "sum": N_("What is the sum?")}


class SideToRead(NamedTuple):
    """Holds the dice of one side, and what is to be read out for them."""

    # The label of the first of its groups in the tray.
    label: str
    measure: Measure
    dice: tuple[TrayDie, ...]

    @property
    def possible(self) -> range:
        """Return every figure that these dice can make."""
        return possible_figures(self.measure, len(self.dice))

    def likeliest(self) -> range:
        """Return the figures to offer for a click, which lie around the average."""
        most = _MOST_OFFERED[self.measure]
        middle = round(average_figure(self.measure, len(self.dice))) - self.possible.start
        start = max(min(middle - most // 2, len(self.possible) - most), 0)
        return self.possible[start : start + most]

    def parse(self, text: str) -> int:
        """Return the figure in a text, or refuse anything that these dice cannot make."""
        return parse_figure(text, self.measure, len(self.dice))


def sides_of(throw: Throw) -> list[SideToRead]:
    """Return the sides of a throw in order. There are none if it needs every face."""
    sides: dict[Side, tuple[str, list[TrayDie]]] = {}
    for group in throw.tray_contents.groups:
        for die in group.dice:
            if die.side is None:
                return []
            sides.setdefault(die.side, (group.label, []))[1].append(die)
    return [SideToRead(label, side.measure, tuple(dice)) for side, (label, dice) in sides.items()]


class ReadOut(NamedTuple):
    """Holds a roll whose real dice are being read out, and the figures given so far."""

    throw: Throw
    figures: tuple[int | None, ...]

    @property
    def is_complete(self) -> bool:
        """Return whether every side has a figure, or is left to the app."""
        return len(self.figures) >= len(sides_of(self.throw))

    @property
    def next_side(self) -> SideToRead:
        return sides_of(self.throw)[len(self.figures)]

    @property
    def sides_read(self) -> list[SideToRead]:
        """Return the sides that have been given a figure."""
        return [side for side, figure in self._answered() if figure is not None]

    def fits(self, dice_answered: int) -> bool:
        """Return whether the figures still suit the roll, given how many dice they were for."""
        return (
            not self.is_complete
            and dice_answered == self._dice_answered()
            and all(figure is None or figure in side.possible for side, figure in self._answered())
        )

    def with_figure(self, figure: int | None) -> "ReadOut":
        """Return a copy with the next side's figure, or with None to leave it to the app."""
        return self._replace(figures=(*self.figures, figure))

    def without_last_figure(self) -> "ReadOut":
        return self._replace(figures=self.figures[:-1])

    def updates(self) -> DraftUpdates:
        """Return the updates that keep these figures, with a blank face for each of their dice."""
        return FIGURES.to(self.figures), TYPED.to((0,) * self._dice_answered())

    def faces(self, random_faces: Callable[[int], Sequence[int]]) -> Faces:
        """Return the figures for the rules, with random faces for the sides left to the app."""
        left = sum(len(side.dice) for side, figure in self._answered() if figure is None)
        return Faces(tuple(random_faces(left)), bool(self.sides_read), self.figures)

    def display(self) -> RollDisplay:
        """Return the tray with the figures so far, and the question for the next side."""
        tray_contents, side = self.throw.tray_contents, self.next_side
        question, count = _(_QUESTIONS[side.measure]), len(side.dice)
        if len(sides_of(self.throw)) == 1:
            request = ngettext("Throw {count} die.", "Throw {count} dice.", count).format(
                count=count
            )
            return RollDisplay(tray_contents, question, request)
        # Translators: a small note beside dice that nobody throws by hand.
        by_app = _("the app throws")
        notes = {
            answered.dice: by_app if figure is None else describe_figure(answered.measure, figure)
            for answered, figure in self._answered()
        }

        def marked(group: DiceGroup) -> DiceGroup:
            return group._replace(note=notes.get(group.dice, ""), leading=group.dice == side.dice)

        tray_contents = tray_contents._replace(groups=tuple(map(marked, tray_contents.groups)))
        request = ngettext(
            "{name} throws {count} die.", "{name} throws {count} dice.", count
        ).format(name=side.label, count=count)
        return RollDisplay(tray_contents, question, request)

    def _answered(self) -> list[tuple[SideToRead, int | None]]:
        """Return each side that has been dealt with, and its figure."""
        return list(zip(sides_of(self.throw), self.figures, strict=False))

    def _dice_answered(self) -> int:
        return sum(len(side.dice) for side, _figure in self._answered())
