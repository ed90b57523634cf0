"""Decides what the dice tray shows in any game, and which dice can be thrown or corrected."""

import zlib
from functools import partial
from typing import NamedTuple

import msgspec

from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import TYPED, Draft, DraftUpdates
from pipkeeper.play.offers import Offer, RollDisplay
from pipkeeper.play.real_dice import dice_being_typed
from pipkeeper.play.stage import AnyStage, Correction
from pipkeeper.play.tray_contents import PLAIN_DIE, DiceGroup, TrayContents, make_dice
from pipkeeper.rules import plain_dice
from pipkeeper.rules.dice import SIDES, Face, Faces
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import why_not


class PlainThrow(NamedTuple):
    """Holds the faces of plain dice, which belong to no character and change nothing."""

    faces: tuple[Face, ...]
    # A checksum of the stage's own display, which they cover. They go when that changes.
    over: int


PLAIN: Draft[PlainThrow | None] = Draft("plain", PlainThrow, None)


class CorrectableDie(NamedTuple):
    """Holds a die whose face can be corrected, with an offer for each face."""

    key: str
    label: str
    # One for each face, from 1 to 6.
    offers: list[Offer]


def current_display(stage: AnyStage) -> RollDisplay:
    """Return what the tray shows: dice being typed, else plain dice, else the stage's dice."""
    if real_dice := dice_being_typed(stage):
        return real_dice.display()
    if faces := plain_faces(stage):
        tray_contents = TrayContents(
            (DiceGroup("Plain dice", make_dice("plain", PLAIN_DIE, faces)),)
        )
        reason = "They belong to nobody, and change nothing."
        return RollDisplay(tray_contents, f"Plain dice: {plain_dice.describe_faces(faces)}", reason)
    return stage.display()


def plain_faces(stage: AnyStage) -> tuple[int, ...]:
    """Return the faces of the plain dice in the tray. Empty if play has moved on since."""
    plain = stage.drafts[PLAIN]
    return plain.faces if plain and plain.over == _display_checksum(stage) else ()


def plain_dice_offer(stage: AnyStage, faces: tuple[int, ...]) -> Offer:
    """Return the offer that records a throw of plain dice and lays them in the tray."""
    update = PLAIN.to(PlainThrow(faces, _display_checksum(stage)))
    return Offer("Plain dice", partial(plain_dice.throw, faces=Faces(faces)), updates=(update,))


def why_not_throw(stage: AnyStage) -> str:
    """Return why no roll can be thrown now, or "" if one can."""
    if throw := stage.throw():
        return throw.why_not
    return "Finish the open roll first." if stage.has_open_roll else "There is nothing to roll now."


def why_not_bring_in(stage: AnyStage) -> str:
    """Return why a notebook page cannot be brought into a roll now, or "" if it can."""
    if isinstance(stage, DeclaringStage) and not dice_being_typed(stage):
        return ""
    if stage.situation.selected is None:
        return "Make a character first."
    return (
        "Finish the open roll first."
        if stage.has_open_roll
        else "Finish what is under the tray first."
    )


def clear_stale_drafts(stage: AnyStage) -> DraftUpdates:
    """Return the updates that clear stale drafts: the stage's, typed faces and plain dice."""
    updates = list(stage.clear_stale_drafts())
    if not dice_being_typed(stage):
        updates.append(TYPED.cleared)
    if not plain_faces(stage):
        updates.append(PLAIN.cleared)
    return tuple(updates)


def correctable_dice(stage: AnyStage, only: str = "") -> list[CorrectableDie]:
    """Return the dice whose faces can be corrected, or just the one whose key is `only`."""
    corrections = stage.corrections()
    dice = []
    for group in stage.display().tray_contents.groups:
        for die in group.dice:
            correct = corrections.get(die.key)
            if correct is None or (only and only != die.key):
                continue
            offers = [_correction_offer(stage, correct, face) for face in SIDES]
            kind = f", {die.style.name}" if group.has_mixed_dice else ""
            label = f"{one_line(group.label)}{kind}: the {die.face}"
            dice.append(CorrectableDie(die.key, label, offers))
    return dice


def _correction_offer(stage: AnyStage, correct: Correction, face: int) -> Offer:
    """Return the offer to change one die to this face."""
    refusal = why_not(correct, stage.campaign, face)
    return Offer(
        f"{face} is what it shows", lambda campaign: correct(campaign, face), why_not=refusal
    )


def _display_checksum(stage: AnyStage) -> int:
    """Return a checksum of what the stage puts in the tray."""
    return zlib.crc32(msgspec.json.encode(stage.display()))
