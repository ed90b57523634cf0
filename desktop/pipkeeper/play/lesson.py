"""Runs the guided first scene: tracks its current step and builds the card that shows it."""

import zlib
from itertools import cycle
from typing import NamedTuple

import msgspec

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.play import dice_tray, real_dice
from pipkeeper.play.drafts import Draft, DraftUpdates
from pipkeeper.play.notebook import updates_to_open_notebook
from pipkeeper.play.offers import Offer, Option
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import LessonStep, Teaching
from pipkeeper.rules.notebook_page import Page


class LessonProgress(NamedTuple):
    """Holds the step that the guided scene has reached."""

    # At 0, the lesson is only on offer.
    step: int = 0
    # A checksum of the table as the step began, to tell when other dice have been thrown.
    table: int = 0


LESSON: Draft[LessonProgress | None] = Draft("lesson", LessonProgress, None, is_work=False)

_INVITATION = N_("New to this game? A guided first scene teaches it in a few minutes.")
# Translators: Undo is the command in the Edit menu.
_OTHER_DICE_THROWN = N_(
    "Those dice came out another way, as they will in a real game. Press Undo to take them back, "
    "and throw the lesson's dice."
)
# Stands in a step's text for something of the sample's that the GM has deleted.
MISSING = "…"


class LessonCardContent(NamedTuple):
    """Holds the text and buttons that show one step of the guided scene."""

    heading: str
    text: str
    next_button: Option | Offer | None
    leave: Option


def scene_page(stage: AnyStage) -> Page | None:
    """Return the notebook's first scene, if it has one."""
    return next((page for page in stage.campaign.notebook if page.kind == "scene"), None)


def threat_page(stage: AnyStage) -> Page | None:
    """Return the first notebook page that has dice, if there is one."""
    return next((page for page in stage.campaign.notebook if page.dice), None)


def scene_title(stage: AnyStage) -> str:
    """Return the title of the lesson's scene, as the notebook has it."""
    page = scene_page(stage)
    return page.display_title if page else MISSING


def threat_title(stage: AnyStage) -> str:
    """Return the title of the lesson's threat, as the notebook has it."""
    page = threat_page(stage)
    return page.display_title if page else MISSING


def character_name(stage: AnyStage, who: int) -> str:
    """Return the name of one of the sample's characters, as the party list has it."""
    character = stage.campaign.find_character(who)
    return character.short_name if character else MISSING


def open_scene_page(stage: AnyStage) -> DraftUpdates:
    """Return the updates that open the notebook at the lesson's scene."""
    return _open_page(stage, scene_page(stage))


def open_threat_page(stage: AnyStage) -> DraftUpdates:
    """Return the updates that open the notebook at the lesson's threat."""
    return _open_page(stage, threat_page(stage))


def advance(teaching: Teaching, stage: AnyStage) -> DraftUpdates:
    """Return the updates that move the lesson past a finished step, if there is one."""
    progress = stage.drafts[LESSON]
    if progress is None:
        return ()
    step = _current_step(teaching, progress)
    if step is None:
        # The lesson is offered only during the first session.
        return (LESSON.cleared,) if stage.campaign.session > 1 else ()
    if step.is_done and step.is_done(stage):
        return _go_to_step(teaching, stage, progress.step + 1)
    return ()


def current_card(teaching: Teaching, stage: AnyStage) -> LessonCardContent | None:
    """Return the card for the lesson's current step, or None if there is no lesson."""
    progress = stage.drafts[LESSON]
    if progress is None:
        return None
    onward = _go_to_step(teaching, stage, progress.step + 1)
    step = _current_step(teaching, progress)
    last = len(teaching.lesson)
    if step is None:
        begin = Option(pgettext("button", "Begin"), onward, name=_("Begin the guided scene"))
        decline = Option("×", (LESSON.cleared,), name=_("No guided scene"))
        return LessonCardContent("", _(_INVITATION), begin, decline)
    text = step.text(stage)
    button: Option | Offer | None = None
    if step.faces:
        button = _scripted_throw_offer(stage, step)
        if progress.table != _table_checksum(stage):
            text = _(_OTHER_DICE_THROWN)
    elif step.is_done is None:
        is_last = progress.step == last
        label = pgettext("guided scene", "Finish") if is_last else pgettext("guided scene", "Next")
        button = Option(label, onward)
    leave = Option(
        pgettext("guided scene", "Leave"), (LESSON.cleared,), name=_("Leave the guided scene")
    )
    heading = _("First scene · step {step} of {last}").format(step=progress.step, last=last)
    return LessonCardContent(heading, text, button, leave)


def _current_step(teaching: Teaching, progress: LessonProgress) -> LessonStep | None:
    """Return the lesson's current step, or None before the first and after the last."""
    return teaching.lesson[progress.step - 1] if 0 < progress.step <= len(teaching.lesson) else None


def _go_to_step(teaching: Teaching, stage: AnyStage, step_number: int) -> DraftUpdates:
    """Return the updates that begin a step, or that end the lesson after its last step."""
    progress = LessonProgress(step_number, _table_checksum(stage))
    step = _current_step(teaching, progress)
    return (LESSON.to(progress), *step.opening(stage)) if step else (LESSON.cleared,)


def _scripted_throw_offer(stage: AnyStage, step: LessonStep) -> Offer:
    """Return the offer to throw the dice with the faces that this step needs.

    The journal says that these faces were typed in, since they were not left to chance.
    """
    # Translators: a button. The steps of the guided scenes ask for it in the same words.
    label = _("Throw the lesson's dice")
    throw = stage.throw()
    if throw is None or throw.why_not or not step.faces:
        return Offer(label, lambda campaign: campaign, why_not=dice_tray.why_not_throw(stage))
    faces = {kind: cycle(repeated) for kind, repeated in step.faces.items()}
    entered = tuple(next(faces.get(die.style.kind, faces[""])) for die in throw.tray_contents.dice)
    rule, updates = real_dice.complete_throw(throw, entered, lambda _count: ())
    return Offer(
        label, rule, _("The faces are chosen, so that the lesson goes as planned."), updates
    )


def _open_page(stage: AnyStage, page: Page | None) -> DraftUpdates:
    """Return the updates that open the notebook at a page, if there is one."""
    return tuple(updates_to_open_notebook(stage.situation, page.id)) if page else ()


def _table_checksum(stage: AnyStage) -> int:
    """Return a checksum of the game's table, which changes when dice are thrown."""
    return zlib.crc32(msgspec.json.encode(stage.situation.campaign.table))
