"""What lies in the tray, on either screen: the stage's dice, plain dice, or dice being typed."""

import zlib
from functools import partial
from typing import NamedTuple

from pipkeeper.play.declaring import Declaring
from pipkeeper.play.drafts import TYPED, Draft, Updates
from pipkeeper.play.offers import Display, Offer
from pipkeeper.play.real_dice import being_typed
from pipkeeper.play.spread import PLAIN_DIE, Group, Spread, dice_of
from pipkeeper.play.stage import AnyStage, Correction
from pipkeeper.rules import plain_dice
from pipkeeper.rules.dice import SIDES, Face, Faces
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import why_not


class PlainThrow(NamedTuple):
    faces: tuple[Face, ...]
    # A checksum of what they lie over. They are cleared away when that changes.
    over: int


PLAIN: Draft[PlainThrow | None] = Draft("plain", PlainThrow, None)


class Correctable(NamedTuple):
    key: str
    label: str
    # For each face.
    offers: list[Offer]


def shown(stage: AnyStage) -> Display:
    if real_dice := being_typed(stage):
        return real_dice.display()
    if faces := plain_faces(stage):
        spread = Spread((Group("Plain dice", dice_of("plain", PLAIN_DIE, faces)),))
        reason = "They belong to nobody, and change nothing."
        return Display(spread, f"Plain dice: {plain_dice.told(faces)}", reason)
    return stage.display()


def plain_faces(stage: AnyStage) -> tuple[int, ...]:
    plain = stage.drafts[PLAIN]
    return plain.faces if plain and plain.over == _checksum(stage) else ()


def throw_plain(stage: AnyStage, faces: tuple[int, ...]) -> Offer:
    laid = PLAIN.to(PlainThrow(faces, _checksum(stage)))
    return Offer("Plain dice", partial(plain_dice.throw, faces=Faces(faces)), updates=(laid,))


def why_not_throw(stage: AnyStage) -> str:
    if throw := stage.throw():
        return throw.why_not
    return "Finish the open roll first." if stage.has_open_roll else "There is nothing to roll now."


def why_not_bring_in(stage: AnyStage) -> str:
    if isinstance(stage, Declaring) and not being_typed(stage):
        return ""
    if stage.situation.selected is None:
        return "Make a character first."
    return (
        "Finish the open roll first."
        if stage.has_open_roll
        else "Finish what is under the tray first."
    )


def lapsed(stage: AnyStage) -> Updates:
    return (
        *stage.lapsed(),
        *(() if being_typed(stage) else (TYPED.cleared,)),
        *(() if plain_faces(stage) else (PLAIN.cleared,)),
    )


def correctable(stage: AnyStage, only: str = "") -> list[Correctable]:
    """The dice of the open roll, or the one with that key, and the faces that each could show."""
    corrections, found = stage.corrections(), []
    for group in stage.display().spread.groups:
        for die in group.dice:
            if (correct := corrections.get(die.key)) and only in ("", die.key):
                offers = [_correcting(stage, correct, face) for face in SIDES]
                kind = [die.style.name] * (len({own.style for own in group.dice}) > 1)
                label = f"{', '.join([one_line(group.label), *kind])}: the {die.face}"
                found.append(Correctable(die.key, label, offers))
    return found


def _correcting(stage: AnyStage, correct: Correction, face: int) -> Offer:
    refusal = why_not(correct, stage.campaign, face)
    return Offer(f"{face} is what it shows", lambda now: correct(now, face), why_not=refusal)


def _checksum(stage: AnyStage) -> int:
    return zlib.crc32(repr(stage.display()).encode())
