"""Defines a game's help for newcomers: a glossary, a guide to making a character, a lesson."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.lists import with_label
from pipkeeper.play.drafts import Draft, DraftUpdates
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
    """Holds one step of the guide to making a character: its advice and examples."""

    key: str
    title: str
    is_done: bool
    advice: str
    examples: Sequence[str] = ()
    # What the choices so far mean in play.
    meaning: str = ""


class LessonStep(NamedTuple):
    """Holds one step of the guided first scene."""

    # Returns the step's words. Names and titles come from the campaign, in whatever language.
    text: Callable[[AnyStage], str]
    # None for a step that is only to be read.
    is_done: Callable[[AnyStage], object] | None = None
    # Returns the updates to apply as the step begins.
    opening: Callable[[AnyStage], DraftUpdates] = lambda _stage: ()
    # For a step that is a throw: by `DieStyle.kind`, or "" for the rest, faces to repeat.
    faces: Mapping[str, Sequence[int]] | None = None


class Teaching(NamedTuple):
    """Holds one game's glossary, guide to making a character, and guided first scene."""

    # Returns the definitions by term. A term may be followed by its other forms, each after a "|".
    definitions: Callable[[], Mapping[str, str]]
    making_steps: Callable[[AnyCampaign, AnyCharacter], list[MakingStep]]
    lesson: Sequence[LessonStep]

    @property
    def glossary(self) -> dict[str, str]:
        """Return the definitions by term, without the terms' other forms."""
        return {_forms(term)[0]: meaning for term, meaning in self.definitions().items()}

    def explain_terms(self, text: str) -> str:
        """Return definitions of the game's terms in a text, in the order that they appear."""
        found = sorted(
            (match.start(), _forms(term)[0], meaning)
            for term, meaning in self.definitions().items()
            if (match := re.search(_term_pattern(term), text, re.IGNORECASE))
        )
        return "\n".join(
            with_label(term, meaning) for _start, term, meaning in found[:_MOST_EXPLAINED]
        )


def _forms(words: str) -> list[str]:
    """Return the words that a translator has divided by "|"."""
    return [word.strip() for word in words.split("|") if word.strip()]


def _term_pattern(term: str) -> str:
    """Return a regular expression for a term of the glossary, in any of its forms."""
    # Translators: the endings that a glossary's term may take in a sentence, divided by "|". They
    # let the app find the term under the pointer. Give a form that no ending makes after the term
    # itself, as in "Dominieren|dominiert".
    endings = pgettext("glossary, word endings", "s|es|d|ed|ped|led|ged")
    stem, ending = ("|".join(map(re.escape, _forms(words))) for words in (term, endings))
    return rf"\b({stem})({ending})?\b"


def name_step(character: AnyCharacter, *examples: str) -> MakingStep:
    """Return the guide's first step, which asks for the character's name."""
    advice = _("What are they called, and who plays them? Press Enter to move on.")
    return MakingStep("name", _("Name"), bool(character.name.strip()), advice, examples)


def begin_making(situation: AnySituation, who: int) -> DraftUpdates:
    """Return the updates that start the guide to making a character."""
    return MAKING.to((*situation.drafts[MAKING], who)), PICKED.cleared, EXAMPLE.cleared


def current_making_steps(teaching: Teaching, situation: AnySituation) -> list[MakingStep]:
    """Return the guide's steps for the selected character. Empty unless they are being made."""
    character = situation.campaign.find_character(situation.selected)
    if character is None or character.retired or character.id not in situation.drafts[MAKING]:
        return []
    return teaching.making_steps(situation.campaign, character)


def step_to_show(
    steps: Sequence[MakingStep], focused_keys: Sequence[str], picked: str
) -> MakingStep | None:
    """Return the step that the guide should show, or None once the character is ready.

    `focused_keys` names the steps that belong to the field that is being written.
    """
    focused = [step for step in steps if step.key in focused_keys]
    unfinished = [step for step in focused or steps if not step.is_done]
    if unfinished:
        return next((step for step in unfinished if step.key == picked), unfinished[0])
    return focused[-1] if focused else None


def current_example(step: MakingStep, shown: tuple[str, int]) -> tuple[str, tuple[str, int]]:
    """Return a step's current example, if any, and the draft value that shows the next."""
    key, index = shown
    if key != step.key or not step.examples:
        return "", (step.key, 0)
    return step.examples[index % len(step.examples)], (key, index + 1)


def current_declaration(stage: AnyStage) -> Any:
    """Return the declaration that is showing, or None if no roll is being declared."""
    return getattr(stage, "declared", None)
