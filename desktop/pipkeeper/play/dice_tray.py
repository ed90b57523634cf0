"""Decides what the dice tray shows in any game, and which dice can be thrown or corrected."""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from pipkeeper.i18n import _
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import TYPED, Draft, DraftUpdates
from pipkeeper.play.offers import Offer, RollDisplay
from pipkeeper.play.read_out import FIGURES
from pipkeeper.play.real_dice import dice_being_typed
from pipkeeper.play.sheet import NO_CHARACTER
from pipkeeper.play.stage import AnyStage, Correction
from pipkeeper.play.tray_contents import PLAIN_DIE, DiceGroup, TrayContents, make_dice
from pipkeeper.rules import plain_dice
from pipkeeper.rules.dice import SIDES, Face, Faces
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.reading import FIGURE_NAMES, Measure, possible_figures
from pipkeeper.rules.refusal import why_not


class PlainThrow(NamedTuple):
    """Holds the faces of plain dice, which belong to no character and change nothing."""

    faces: tuple[Face, ...]
    # The `roll_checksum` of the stage that they cover. They go when that changes.
    over: int


PLAIN: Draft[PlainThrow | None] = Draft("plain", PlainThrow, None)


class CorrectableDie(NamedTuple):
    """Holds a die, or a side that was read out, with an offer for each face or figure."""

    key: str
    label: str
    offers: list[Offer]
    # The face or figure that each offer gives, and the label of the die's group in the tray.
    numbers: Sequence[int]
    group: str


def current_display(stage: AnyStage) -> RollDisplay:
    """Return what the tray shows: dice being typed, else plain dice, else the stage's dice."""
    if real_dice := dice_being_typed(stage):
        return real_dice.display()
    if faces := plain_faces(stage):
        tray_contents = TrayContents(
            (DiceGroup(_("Plain dice"), make_dice("plain", PLAIN_DIE, faces)),)
        )
        reason = _("They belong to nobody, and change nothing.")
        headline = _("Plain dice: {faces}").format(faces=plain_dice.describe_faces(faces))
        return RollDisplay(tray_contents, headline, reason)
    return stage.display()


def plain_faces(stage: AnyStage) -> tuple[int, ...]:
    """Return the faces of the plain dice in the tray. Empty if play has moved on since."""
    plain = stage.drafts[PLAIN]
    return plain.faces if plain and plain.over == roll_checksum(stage) else ()


def plain_dice_offer(stage: AnyStage, faces: tuple[int, ...]) -> Offer:
    """Return the offer that records a throw of plain dice and lays them in the tray."""
    update = PLAIN.to(PlainThrow(faces, roll_checksum(stage)))
    return Offer(_("Plain dice"), partial(plain_dice.throw, faces=Faces(faces)), updates=(update,))


def why_not_throw(stage: AnyStage) -> str:
    """Return why no roll can be thrown now, or "" if one can."""
    if throw := stage.throw():
        return throw.why_not
    return (
        _("Finish the open roll first.")
        if stage.has_open_roll
        else _("There is nothing to roll now.")
    )


def why_not_bring_in(stage: AnyStage) -> str:
    """Return why a notebook page cannot be brought into a roll now, or "" if it can."""
    if isinstance(stage, DeclaringStage) and not dice_being_typed(stage):
        return ""
    if stage.situation.selected is None:
        return _(NO_CHARACTER)
    return (
        _("Finish the open roll first.")
        if stage.has_open_roll
        else _("Finish what is under the tray first.")
    )


def clear_stale_drafts(stage: AnyStage) -> DraftUpdates:
    """Return the updates that clear stale drafts: the stage's, typed faces and plain dice."""
    updates = list(stage.clear_stale_drafts())
    if not dice_being_typed(stage):
        updates += TYPED.cleared, FIGURES.cleared
    if not plain_faces(stage):
        updates.append(PLAIN.cleared)
    return tuple(updates)


def correctable_dice(stage: AnyStage, only: str = "") -> list[CorrectableDie]:
    """Return the dice whose faces can be corrected, or just the one whose key is `only`."""
    corrections = stage.corrections()
    dice = []
    tray_contents = stage.display().tray_contents
    groups = (*tray_contents.groups, *tray_contents.covered)
    side_sizes = Counter(die.side for group in groups for die in group.dice)
    for group in groups:
        heading = one_line(group.label)
        for die in group.dice:
            correct = corrections.get(die.key)
            if correct is None or (only and only != die.key):
                continue
            if die.side and not die.face:
                # All the dice of a side that was read out share one figure.
                if count := side_sizes.pop(die.side, 0):
                    measure = die.side.measure
                    figures = possible_figures(measure, count)
                    offers = [
                        _correction_offer(stage, correct, figure, measure) for figure in figures
                    ]
                    label = (f"{heading}: " if group.note else "") + _(FIGURE_NAMES[measure])
                    dice.append(CorrectableDie(die.key, label, offers, figures, heading))
                continue
            offers = [_correction_offer(stage, correct, face, None) for face in SIDES]
            kind = f", {die.style.name}" if group.has_mixed_dice else ""
            # Translators: one die among a group, as in "Pain: the 6".
            label = _("{group}: the {face}").format(group=heading + kind, face=die.face)
            dice.append(CorrectableDie(die.key, label, offers, SIDES, heading))
    return dice


def roll_checksum(stage: AnyStage) -> int:
    """Return a checksum of what is thrown or declared. It is the same in every language."""
    state = (
        stage.situation.campaign.table,
        stage.campaign.session,
        stage.ends_session,
        stage.roll_draft if isinstance(stage, DeclaringStage) and not stage.has_open_roll else None,
        [(die.key, die.style.kind, die.face) for die in stage.display().tray_contents.dice],
    )
    return zlib.crc32(msgspec.json.encode(state))


def _correction_offer(
    stage: AnyStage, correct: Correction, number: int, measure: Measure | None
) -> Offer:
    """Return the offer to change one die's face or, given a measure, one side's figure."""
    if measure == "ones":
        label = _("{number} is the number of 1s").format(number=number)
    elif measure == "sum":
        label = _("{number} is the sum").format(number=number)
    else:
        # Translators: in a menu that corrects a die. The number comes first, to be typed.
        label = _("{number} is what it shows").format(number=number)
    refusal = why_not(correct, stage.situation.campaign, number)
    return Offer(label, lambda campaign: correct(campaign, number), why_not=refusal)
