"""The formats of Houses of the Blooded, how its sheet is written out, and how one comes back."""

from difflib import get_close_matches

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.blooded.roll20_sheet import ROLL20
from pipkeeper.exchange.blooded.written import GRAMMAR, NOTES, read_passage
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.paragraphs import Pen
from pipkeeper.exchange.revision import Revision, quote
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.rules.blooded import sheets
from pipkeeper.rules.blooded.ruleset import RULES
from pipkeeper.rules.blooded.state import VIRTUES, Aspect, BloodedCampaign, BloodedCharacter, Sheet
from pipkeeper.rules.prose import dice

_TEXTS = {"house": "House", "meaning": "The name means"}
_MOST_COMPARED = 50


def _write(character: BloodedCharacter, pen: Pen) -> list[RichText]:
    sheet = character.sheet
    paragraphs = [
        pen.figure("Game", RULES.title),
        *(pen.field(label, getattr(sheet, key)) for key, label in _TEXTS.items()),
        pen.figure("Style", sheet.style),
        pen.figure("Virtues", ", ".join(f"{own.title()} {sheet.rating(own)}" for own in VIRTUES)),
    ]
    for aspect in sheet.aspects:
        paragraphs.append(pen.heading(f"{pen.text(aspect.called).text} ({dice(aspect.dice)})", 2))
        paragraphs += [pen.field(note.title(), getattr(aspect, note)) for note in NOTES]
    return paragraphs


def _advice(campaign: BloodedCampaign, character: BloodedCharacter) -> str:
    return (
        "Write after any label, and leave the labels as they are. To add an aspect, write its "
        "phrase on a line of its own above any notes, and under it a line that begins “Invoke:”, "
        f"then “Tag:” and “Compel:”. It gives {dice(campaign.house_rules.aspect_dice)}. Style is "
        "kept at the table."
    )


def _revise(revision: Revision, arrival: Arrival) -> None:
    old: Sheet = revision.before.sheet
    new: Sheet = arrival.character.sheet
    for key, label in _TEXTS.items():
        revision.write(key, label, getattr(new, key))
    for virtue in VIRTUES:
        if arrival.gives(virtue) and new.rating(virtue) != old.rating(virtue):
            revision.do(sheets.set_virtue, virtue, new.rating(virtue))
            revision.changes.append(
                f"{virtue.title()} goes from {old.rating(virtue)} to {new.rating(virtue)}."
            )
    # A file that has no aspects at all says nothing about them.
    gone = list(old.aspects) if new.aspects else []
    for aspect, was in _paired(new.aspects, gone):
        _revise_aspect(revision, aspect, was, arrival.gives(f"aspect:{aspect.id}"))
    for aspect in gone:
        revision.do(sheets.remove_aspect, aspect.id)
        revision.changes.append(f"{quote(aspect.called)} is no longer an aspect.")
    revision.typed |= {*VIRTUES, *(f"aspect:{own.id}" for own in revision.character.sheet.aspects)}


def _paired(written: tuple[Aspect, ...], gone: list[Aspect]) -> list[tuple[Aspect, Aspect | None]]:
    """Each with the aspect that it was, by its phrase or its notes. That one leaves `gone`."""

    def notes(aspect: Aspect) -> set[str]:
        return {getattr(aspect, note).strip() for note in NOTES} - {""}

    def is_reworded(was: Aspect, now: Aspect) -> bool:
        alike = get_close_matches(
            now.called.casefold()[:200], [was.called.casefold()[:200]], 1, 0.7
        )
        return bool(notes(was) & notes(now) or alike)

    found: dict[int, Aspect] = {}
    by_phrase = {aspect.called.casefold(): aspect for aspect in gone[::-1]}
    for aspect in written:
        if was := by_phrase.pop(aspect.called.casefold(), None):
            found[aspect.id] = was
            gone.remove(was)
    for aspect in [own for own in written if own.id not in found][:_MOST_COMPARED]:
        same = (own for own in gone[:_MOST_COMPARED] if is_reworded(own, aspect))
        if was := next(same, None):
            found[aspect.id] = was
            gone.remove(was)
    return [(aspect, found.get(aspect.id)) for aspect in written]


def _revise_aspect(revision: Revision, new: Aspect, old: Aspect | None, has_dice: bool) -> None:
    if old is None:
        revision.do(sheets.add_aspect)
        old = revision.character.sheet.aspects[-1]
        revision.changes.append(f"{quote(new.called)} is a new aspect.")
    elif old.called != new.called:
        revision.changes.append(f"{quote(old.called)} is reworded as {quote(new.called)}.")
    changes: dict[str, object] = {"phrase": new.phrase} if old.called != new.called else {}
    if has_dice and new.dice != old.dice:
        changes["dice"] = new.dice
        revision.changes.append(f"{quote(new.called)} gives {dice(new.dice)}, not {old.dice}.")
    for note in NOTES:
        was, text = getattr(old, note).strip(), getattr(new, note).strip()
        if text and text != was:
            changes[note] = text
            revision.tell(f"{note.title()} of {quote(new.called)}", was, text)
    revision.do(sheets.edit_aspect, old.id, **changes)


FORMATS = GameFormats(RULES, (ROLL20,), GRAMMAR, read_passage, _write, _advice, _revise)
