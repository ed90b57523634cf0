"""Typing the faces of real dice, and leaving some of a roll's dice to the app (G3)."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec.structs import replace

from pipkeeper.play.drafts import TYPED, Updates
from pipkeeper.play.offers import Display, Rule, Throw
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.rules.action import Action
from pipkeeper.rules.dice import SIDES, Faces

# Among typed faces, a die that the app is to throw.
LEFT_TO_APP = 0
Entered = tuple[int, ...]


class Skip(NamedTuple):
    label: str
    entered: Entered


class RealDice(NamedTuple):
    throw: Throw
    entered: Entered

    def display(self) -> Display:
        spread, at = self.throw.spread, len(self.entered)
        group, die = [(group, die) for group in spread.groups for die in group.dice][at]
        kind = die.style.name if len({own.style for own in group.dice}) > 1 else ""
        source = ", from ".join(
            filter(None, (", ".join(filter(None, (group.label, kind))), die.owner))
        )
        reason = f"Die {at + 1} of {len(spread.dice)}: {source}."
        return Display(spread.with_faces(self.entered), "Type your real dice", reason)

    def skips(self) -> list[Skip]:
        """Leaving to the app the pool that is being typed or, if that is more, its whole side."""
        start = 0
        for group in self.throw.spread.groups:
            if len(self.entered) < start + len(group.dice):
                style = group.dice[len(self.entered) - start].style
                alike = [start + at for at, die in enumerate(group.dice) if die.style == style]
                whole = self._left(group.label, start, start + len(group.dice))
                part = self._left(style.name, alike[0], alike[-1] + 1)
                return [whole] if len(alike) == len(group.dice) else [part, whole]
            start += len(group.dice)
        return []

    def erased(self) -> Entered:
        """Less the last face or, if the app was left the last dice, less all of those."""
        entered = self.entered[:-1]
        while self.entered[-1:] == entered[-1:] == (LEFT_TO_APP,):
            entered = entered[:-1]
        return entered

    def _left(self, name: str, start: int, end: int) -> Skip:
        return Skip(
            f"The app throws: {name}", self.entered[:start] + (LEFT_TO_APP,) * (end - start)
        )


def why_not_type(throw: Throw) -> str:
    return throw.why_not or ("" if throw.spread.dice else "No dice are thrown.")


def being_typed(stage: AnyStage) -> RealDice | None:
    """None too if the roll has changed, and what was typed no longer fits."""
    entered = stage.drafts[TYPED]
    throw = None if entered is None else stage.throw()
    if entered is None or throw is None or throw.why_not or len(entered) >= len(throw.spread.dice):
        return None
    return RealDice(throw, tuple(face for face in entered if face in (*SIDES, LEFT_TO_APP)))


def making(
    throw: Throw, entered: Entered, random_faces: Callable[[int], Sequence[int]]
) -> tuple[Rule, Updates]:
    """The rule that makes the roll, with the app's faces wherever none was typed."""
    drawn = iter(random_faces(entered.count(LEFT_TO_APP)))
    faces = Faces(tuple(face or next(drawn) for face in entered), typed=any(entered))

    def rule(campaign: Any) -> Action[Any]:
        after, entry = throw.rule(campaign, faces)
        # The journal's handfuls hold the faces in the order that they were given.
        starts = accumulate((len(handful.faces) for handful in entry.dice), initial=0)
        marked = (
            replace(handful, by_app=faces.typed and entered[start] == LEFT_TO_APP)
            for handful, start in zip(entry.dice, starts, strict=False)
        )
        return Action(after, replace(entry, dice=tuple(marked)))

    return rule, (*throw.updates, TYPED.cleared, SHOW_RULES.cleared)
