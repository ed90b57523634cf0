"""Runs the guided first scene: tracks its current step and builds the card that shows it."""

import zlib
from itertools import cycle
from typing import NamedTuple

import msgspec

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

_INVITATION = "New to this game? A guided first scene teaches it in a few minutes."
_OTHER_DICE_THROWN = (
    "Those dice came out another way, as they will in a real game. Press Undo to take them back, "
    "and throw the lesson's dice."
)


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
        begin = Option("Begin", onward, name="Begin the guided scene")
        return LessonCardContent(
            "", _INVITATION, begin, Option("×", (LESSON.cleared,), name="No guided scene")
        )
    scene, threat = (
        page.display_title if page else "it" for page in (scene_page(stage), threat_page(stage))
    )
    text = step.text.format(scene=scene, threat=threat)
    button: Option | Offer | None = None
    if step.faces:
        button = _scripted_throw_offer(stage, step)
        if progress.table != _table_checksum(stage):
            text = _OTHER_DICE_THROWN
    elif step.is_done is None:
        button = Option("Finish" if progress.step == last else "Next", onward)
    leave = Option("Leave", (LESSON.cleared,), name="Leave the guided scene")
    return LessonCardContent(f"First scene · step {progress.step} of {last}", text, button, leave)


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
    label = "Throw the lesson's dice"
    throw = stage.throw()
    if throw is None or throw.why_not or not step.faces:
        return Offer(label, lambda campaign: campaign, why_not=dice_tray.why_not_throw(stage))
    faces = {name: cycle(repeated) for name, repeated in step.faces.items()}
    entered = tuple(next(faces.get(die.style.name, faces[""])) for die in throw.tray_contents.dice)
    rule, updates = real_dice.complete_throw(throw, entered, lambda _: ())
    return Offer(label, rule, "The faces are chosen, so that the lesson goes as planned.", updates)


def _open_page(stage: AnyStage, page: Page | None) -> DraftUpdates:
    """Return the updates that open the notebook at a page, if there is one."""
    return tuple(updates_to_open_notebook(stage.situation, page.id)) if page else ()


def _table_checksum(stage: AnyStage) -> int:
    """Return a checksum of the game's table, which changes when dice are thrown."""
    return zlib.crc32(msgspec.json.encode(stage.situation.campaign.table))
