"""What each game offers a newcomer: its words, help in making a character, and a first scene."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pipkeeper.play.drafts import Draft, Updates
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter

SHOW_RULES: Draft[bool] = Draft("show_rules", bool, False, is_work=False)
# The characters who are being made, the step that was last asked for, and its example.
MAKING: Draft[tuple[int, ...]] = Draft("making", tuple[int, ...], (), is_work=False)
PICKED: Draft[str] = Draft("making_step", str, "", is_work=False)
EXAMPLE: Draft[tuple[str, int]] = Draft("example", tuple[str, int], ("", 0), is_work=False)

_MOST_EXPLAINED = 4


class MakingStep(NamedTuple):
    key: str
    title: str
    is_done: bool
    advice: str
    examples: Sequence[str] = ()
    # What the choices so far mean in play.
    meaning: str = ""


class LessonStep(NamedTuple):
    """Its text may name {scene} and {threat}, the first scene's pages."""

    text: str
    # With none, the step is only to be read.
    is_done: Callable[[AnyStage], object] | None = None
    opening: Callable[[AnyStage], Updates] = lambda _: ()
    # For a step that is a throw: by the name of each kind of die, faces to repeat as needed.
    faces: Mapping[str, Sequence[int]] | None = None


class Teaching(NamedTuple):
    # By the game's own word, as it is written in the middle of a sentence.
    glossary: Mapping[str, str]
    making: Callable[[AnyCampaign, AnyCharacter], list[MakingStep]]
    lesson: Sequence[LessonStep]

    def explained(self, text: str) -> str:
        """What the game's words in this text mean, in the order that they come."""
        places = (
            (found.start(), term)
            for term in self.glossary
            if (found := re.search(rf"\b{term}(e?[sd]|ped|led|ged)?\b", text, re.IGNORECASE))
        )
        terms = [term for _, term in sorted(places)][:_MOST_EXPLAINED]
        return "\n".join(f"{term[0].upper()}{term[1:]}: {self.glossary[term]}" for term in terms)


def naming(character: AnyCharacter, *examples: str) -> MakingStep:
    advice = "What are they called, and who plays them? Press Enter to move on."
    return MakingStep("name", "Name", bool(character.name.strip()), advice, examples)


def begin_making(situation: AnySituation, who: int) -> Updates:
    return MAKING.to((*situation.drafts[MAKING], who)), PICKED.cleared, EXAMPLE.cleared


def steps_for(teaching: Teaching, situation: AnySituation) -> list[MakingStep]:
    """Empty unless the selected character is being made."""
    character = situation.campaign.find(situation.selected)
    if character is None or character.retired or character.id not in situation.drafts[MAKING]:
        return []
    return teaching.making(situation.campaign, character)


def step_to_show(steps: Sequence[MakingStep], at: Sequence[str], picked: str) -> MakingStep | None:
    """`at` has the steps of the field that is being written. None once the character is ready."""
    here = [step for step in steps if step.key in at]
    asked = [step for step in here or steps if step.key == picked and not step.is_done]
    undone = [step for step in here or steps if not step.is_done]
    return next(iter((*asked, *undone, *here[-1:])), None)


def example_of(step: MakingStep, shown: tuple[str, int]) -> tuple[str, tuple[str, int]]:
    """The example that is showing, if any, and what to keep in order to show the next."""
    key, place = shown
    if key != step.key or not step.examples:
        return "", (step.key, 0)
    return step.examples[place % len(step.examples)], (key, place + 1)


def declared(stage: AnyStage) -> Any:
    """For a lesson: the declaration that is showing, or None at another stage."""
    return getattr(stage, "declared", None)
