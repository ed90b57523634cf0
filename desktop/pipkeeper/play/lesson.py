"""A guided first scene: which step it has come to, and how to go on."""

import zlib
from itertools import cycle
from typing import NamedTuple

from pipkeeper.play import real_dice, table
from pipkeeper.play.drafts import Draft, Updates
from pipkeeper.play.notebook import turning_to
from pipkeeper.play.offers import Offer, Option
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import LessonStep, Teaching
from pipkeeper.rules.page import Page


class Progress(NamedTuple):
    # At 0, the lesson is only on offer.
    step: int = 0
    # A checksum of the table as the step began, to tell when other dice have been thrown.
    table: int = 0


LESSON: Draft[Progress | None] = Draft("lesson", Progress, None, is_work=False)

_ON_OFFER = "New to this game? A guided first scene teaches it in a few minutes."
_ASTRAY = (
    "Those dice came out another way, as they will in a real game. Press Undo to take them back, "
    "and throw the lesson's dice."
)


class Card(NamedTuple):
    heading: str
    text: str
    onward: Option | Offer | None
    leave: Option


def scene_page(stage: AnyStage) -> Page | None:
    return next((page for page in stage.campaign.notebook if page.kind == "scene"), None)


def threat_page(stage: AnyStage) -> Page | None:
    return next((page for page in stage.campaign.notebook if page.dice), None)


def turning_to_scene(stage: AnyStage) -> Updates:
    return _turning(stage, scene_page(stage))


def turning_to_threat(stage: AnyStage) -> Updates:
    return _turning(stage, threat_page(stage))


def advance(teaching: Teaching, stage: AnyStage) -> Updates:
    """Moves on from a step that has been done. Empty if there is none."""
    progress = stage.drafts[LESSON]
    step = progress and _step(teaching, progress)
    if progress and step and step.is_done and step.is_done(stage):
        return _going_to(teaching, stage, progress.step + 1)
    # The offer stands only for the first session.
    return (LESSON.cleared,) if progress and not step and stage.campaign.session > 1 else ()


def card(teaching: Teaching, stage: AnyStage) -> Card | None:
    progress = stage.drafts[LESSON]
    if progress is None:
        return None
    onward = _going_to(teaching, stage, progress.step + 1)
    step, last = _step(teaching, progress), len(teaching.lesson)
    if step is None:
        begin = Option("Begin", onward, name="Begin the guided scene")
        return Card("", _ON_OFFER, begin, Option("×", (LESSON.cleared,), name="No guided scene"))
    scene, threat = (
        page.called if page else "it" for page in (scene_page(stage), threat_page(stage))
    )
    text = step.text.format(scene=scene, threat=threat)
    button: Option | Offer | None = None
    if step.faces:
        button = _throwing(stage, step)
        text = _ASTRAY if progress.table != _checksum(stage) else text
    elif step.is_done is None:
        button = Option("Finish" if progress.step == last else "Next", onward)
    leave = Option("Leave", (LESSON.cleared,), name="Leave the guided scene")
    return Card(f"First scene · step {progress.step} of {last}", text, button, leave)


def _step(teaching: Teaching, progress: Progress) -> LessonStep | None:
    return teaching.lesson[progress.step - 1] if 0 < progress.step <= len(teaching.lesson) else None


def _going_to(teaching: Teaching, stage: AnyStage, number: int) -> Updates:
    progress = Progress(number, _checksum(stage))
    step = _step(teaching, progress)
    return (LESSON.to(progress), *step.opening(stage)) if step else (LESSON.cleared,)


def _throwing(stage: AnyStage, step: LessonStep) -> Offer:
    """The journal says that these faces were typed in, since they were not left to chance."""
    label, throw = "Throw the lesson's dice", stage.throw()
    if throw is None or throw.why_not or not step.faces:
        return Offer(label, lambda now: now, why_not=table.why_not_throw(stage))
    faces = {name: cycle(own) for name, own in step.faces.items()}
    entered = tuple(next(faces.get(die.style.name, faces[""])) for die in throw.spread.dice)
    rule, updates = real_dice.making(throw, entered, lambda _: ())
    return Offer(label, rule, "The faces are chosen, so that the lesson goes as planned.", updates)


def _turning(stage: AnyStage, page: Page | None) -> Updates:
    return tuple(turning_to(stage.situation, page.id)) if page else ()


def _checksum(stage: AnyStage) -> int:
    return zlib.crc32(repr(stage.campaign.table).encode())
