"""Handles typing in real dice, as faces or as a figure for each side (G3)."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.play.drafts import TYPED, Draft, DraftUpdates
from pipkeeper.play.offers import RollDisplay, Rule, Throw
from pipkeeper.play.read_out import FIGURES, ReadOut, sides_of
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.rules.action import Action
from pipkeeper.rules.dice import SIDES, Faces

# Among typed faces, a die that the app is to throw.
LEFT_TO_APP = 0
Entered = tuple[int, ...]
# Whether the GM types every face, even where one figure for each side would do.
EACH_FACE: Draft[bool] = Draft("each_face", bool, False, is_work=False)


class LeaveToAppChoice(NamedTuple):
    """Describes a choice to let the app throw some dice. `entered` is the faces afterwards."""

    label: str
    entered: Entered


class RealDice(NamedTuple):
    """Holds a roll whose real dice are being typed in, and the faces typed so far."""

    throw: Throw
    entered: Entered

    def display(self) -> RollDisplay:
        """Return the tray with the typed faces, and a line that names the next die."""
        tray_contents = self.throw.tray_contents
        index = len(self.entered)
        group, die = [(group, die) for group in tray_contents.groups for die in group.dice][index]
        kind = die.style.name if group.has_mixed_dice else ""
        source = ", ".join(filter(None, (group.label, kind)))
        number, count = index + 1, len(tray_contents.dice)
        if die.owner:
            # Translators: as in "Die 2 of 7: Primal, from Dov.", where Dov has lent the die.
            reason = _("Die {number} of {count}: {source}, from {name}.").format(
                number=number, count=count, source=source, name=die.owner
            )
        else:
            # Translators: the die to type next, as in "Die 2 of 7: Wager."
            reason = _("Die {number} of {count}: {source}.").format(
                number=number, count=count, source=source
            )
        return RollDisplay(tray_contents.with_faces(self.entered), _("Type your real dice"), reason)

    def leave_to_app_choices(self) -> list[LeaveToAppChoice]:
        """Return the choices to let the app throw the current kind of dice, or their group."""
        start = 0
        for group in self.throw.tray_contents.groups:
            if len(self.entered) < start + len(group.dice):
                style = group.dice[len(self.entered) - start].style
                alike = [
                    start + index for index, die in enumerate(group.dice) if die.style == style
                ]
                whole = self._leave_to_app(group.label, start, start + len(group.dice))
                part = self._leave_to_app(style.name, alike[0], alike[-1] + 1)
                return [whole] if len(alike) == len(group.dice) else [part, whole]
            start += len(group.dice)
        return []

    def without_last_face(self) -> Entered:
        """Return the faces without the last one typed, or the last run left to the app."""
        entered = self.entered[:-1]
        while entered and entered[-1] == LEFT_TO_APP and self.entered[-1] == LEFT_TO_APP:
            entered = entered[:-1]
        return entered

    def _leave_to_app(self, name: str, start: int, end: int) -> LeaveToAppChoice:
        """Return the choice that lets the app throw the dice from `start` up to `end`."""
        # Translators: a button. {dice} names a group of dice, such as Pain or a character's.
        label = _("The app throws: {dice}").format(dice=name)
        return LeaveToAppChoice(label, self.entered[:start] + (LEFT_TO_APP,) * (end - start))


def why_not_type(throw: Throw) -> str:
    """Return why real dice cannot be typed in for this roll, or "" if they can."""
    return throw.why_not or ("" if throw.tray_contents.dice else _("No dice are thrown."))


def dice_being_typed(stage: AnyStage) -> RealDice | ReadOut | None:
    """Return the roll whose real dice are being typed in, or None.

    It is also None if the roll has changed so that what was typed no longer fits.
    """
    entered = stage.drafts[TYPED]
    throw = None if entered is None else stage.throw()
    if (
        entered is None
        or throw is None
        or throw.why_not
        or len(entered) >= len(throw.tray_contents.dice)
    ):
        return None
    figures = stage.drafts[FIGURES]
    if figures or (sides_of(throw) and not entered and not stage.drafts[EACH_FACE]):
        read_out = ReadOut(throw, figures)
        return read_out if read_out.fits(len(entered)) else None
    return RealDice(throw, tuple(face for face in entered if face in (*SIDES, LEFT_TO_APP)))


def begin_typing() -> DraftUpdates:
    """Return the updates that open the keypad, with nothing entered."""
    return TYPED.to(()), FIGURES.cleared


def switch_entry(each_face: bool) -> DraftUpdates:
    """Return the updates that start again, taking every face or a figure for each side."""
    return *begin_typing(), EACH_FACE.to(True) if each_face else EACH_FACE.cleared


def all_left_to_app(throw: Throw) -> Entered:
    """Return what is entered for a roll whose dice the app throws."""
    return (LEFT_TO_APP,) * len(throw.tray_contents.dice)


def typed_keys(throw: Throw, entered: Entered | ReadOut) -> set[str]:
    """Return the keys of the dice that were typed in, which do not tumble."""
    if isinstance(entered, ReadOut):
        return {die.key for side in entered.sides_read for die in side.dice}
    return {die.key for die, face in zip(throw.tray_contents.dice, entered, strict=True) if face}


def complete_throw(
    throw: Throw, entered: Entered | ReadOut, random_faces: Callable[[int], Sequence[int]]
) -> tuple[Rule, DraftUpdates]:
    """Return the rule and updates that make the roll, with random faces where none was typed."""
    if isinstance(entered, ReadOut):
        faces = entered.faces(random_faces)
        by_app = [True] * len(faces.values)
    else:
        drawn = iter(random_faces(entered.count(LEFT_TO_APP)))
        faces = Faces(tuple(face or next(drawn) for face in entered), typed=any(entered))
        by_app = [face == LEFT_TO_APP for face in entered]

    def rule(campaign: Any) -> Action[Any]:
        after, line_content = throw.rule(campaign, faces)
        # The journal's handfuls hold the faces in the order that they were given.
        starts = accumulate((len(handful.faces) for handful in line_content.dice), initial=0)
        marked = (
            replace(handful, by_app=faces.typed and bool(handful.faces) and by_app[start])
            for handful, start in zip(line_content.dice, starts, strict=False)
        )
        return Action(after, replace(line_content, dice=tuple(marked)))

    return rule, (*throw.updates, TYPED.cleared, FIGURES.cleared, SHOW_RULES.cleared)
