"""Exports a Houses of the Blooded sheet as text, and updates a sheet from an imported one."""

from difflib import get_close_matches

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.blooded.roll20_sheet import ROLL20
from pipkeeper.exchange.blooded.written import GRAMMAR, NOTES, read_character
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.paragraphs import ParagraphWriter
from pipkeeper.exchange.revision import Revision, quote
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.rules.blooded import sheets
from pipkeeper.rules.blooded.ruleset import RULES
from pipkeeper.rules.blooded.state import VIRTUES, Aspect, BloodedCampaign, BloodedCharacter, Sheet
from pipkeeper.rules.prose import dice

_TEXTS = {"house": "House", "meaning": "The name means"}
_MOST_COMPARED = 50


def _write_sheet(character: BloodedCharacter, writer: ParagraphWriter) -> list[RichText]:
    """Return the paragraphs of an exported sheet: house, Style, Virtues and aspects."""
    sheet = character.sheet
    paragraphs = [
        writer.figure("Game", RULES.title),
        *(writer.field(label, getattr(sheet, key)) for key, label in _TEXTS.items()),
        writer.figure("Style", sheet.style),
        writer.figure(
            "Virtues", ", ".join(f"{virtue.title()} {sheet.rating(virtue)}" for virtue in VIRTUES)
        ),
    ]
    for aspect in sheet.aspects:
        paragraphs.append(
            writer.heading(f"{writer.text(aspect.called).text} ({dice(aspect.dice)})", 2)
        )
        paragraphs += [writer.field(note.title(), getattr(aspect, note)) for note in NOTES]
    return paragraphs


def _take_home_advice(campaign: BloodedCampaign, character: BloodedCharacter) -> str:
    """Return the instructions for a player who edits their sheet in a Word file."""
    return (
        "Write after any label, and leave the labels as they are. To add an aspect, write its "
        "phrase on a line of its own above any notes, and under it a line that begins “Invoke:”, "
        f"then “Tag:” and “Compel:”. It gives {dice(campaign.house_rules.aspect_dice)}. Style is "
        "kept at the table."
    )


def _revise(revision: Revision, arrival: Arrival) -> None:
    """Update the character's house, Virtues and aspects from the imported sheet."""
    old: Sheet = revision.before.sheet
    new: Sheet = arrival.character.sheet
    for key, label in _TEXTS.items():
        revision.write_text(key, label, getattr(new, key))
    for virtue in VIRTUES:
        if arrival.gives(virtue) and new.rating(virtue) != old.rating(virtue):
            revision.apply(sheets.set_virtue, virtue, new.rating(virtue))
            revision.changes.append(
                f"{virtue.title()} goes from {old.rating(virtue)} to {new.rating(virtue)}."
            )
    # A file that has no aspects at all says nothing about them.
    unmatched = list(old.aspects) if new.aspects else []
    for aspect, old_aspect in _match_aspects(new.aspects, unmatched):
        _revise_aspect(revision, aspect, old_aspect, arrival.gives(f"aspect:{aspect.id}"))
    for aspect in unmatched:
        revision.apply(sheets.remove_aspect, aspect.id)
        revision.changes.append(f"{quote(aspect.called)} is no longer an aspect.")
    revision.handled_keys |= {
        *VIRTUES,
        *(f"aspect:{aspect.id}" for aspect in revision.character.sheet.aspects),
    }


def _match_aspects(
    written: tuple[Aspect, ...], unmatched: list[Aspect]
) -> list[tuple[Aspect, Aspect | None]]:
    """Pair each imported aspect with the existing one that it matches by phrase or notes.

    Each existing aspect that is matched is removed from `unmatched`.
    """

    def note_texts(aspect: Aspect) -> set[str]:
        return {getattr(aspect, note).strip() for note in NOTES} - {""}

    def is_reworded(old: Aspect, new: Aspect) -> bool:
        """Return whether two aspects share a note or have nearly the same phrase."""
        alike = get_close_matches(
            new.called.casefold()[:200], [old.called.casefold()[:200]], 1, 0.7
        )
        return bool(note_texts(old) & note_texts(new) or alike)

    matches: dict[int, Aspect] = {}
    by_phrase = {aspect.called.casefold(): aspect for aspect in unmatched[::-1]}
    for aspect in written:
        if old := by_phrase.pop(aspect.called.casefold(), None):
            matches[aspect.id] = old
            unmatched.remove(old)
    for aspect in [candidate for candidate in written if candidate.id not in matches][
        :_MOST_COMPARED
    ]:
        reworded = (
            candidate for candidate in unmatched[:_MOST_COMPARED] if is_reworded(candidate, aspect)
        )
        if old := next(reworded, None):
            matches[aspect.id] = old
            unmatched.remove(old)
    return [(aspect, matches.get(aspect.id)) for aspect in written]


def _revise_aspect(revision: Revision, new: Aspect, old: Aspect | None, has_dice: bool) -> None:
    """Add an imported aspect to the sheet, or copy its changes to the existing aspect."""
    if old is None:
        revision.apply(sheets.add_aspect)
        old = revision.character.sheet.aspects[-1]
        revision.changes.append(f"{quote(new.called)} is a new aspect.")
    elif old.called != new.called:
        revision.changes.append(f"{quote(old.called)} is reworded as {quote(new.called)}.")
    changes: dict[str, object] = {"phrase": new.phrase} if old.called != new.called else {}
    if has_dice and new.dice != old.dice:
        changes["dice"] = new.dice
        revision.changes.append(f"{quote(new.called)} gives {dice(new.dice)}, not {old.dice}.")
    for note in NOTES:
        was = getattr(old, note).strip()
        text = getattr(new, note).strip()
        if text and text != was:
            changes[note] = text
            revision.record_text_change(f"{note.title()} of {quote(new.called)}", was, text)
    revision.apply(sheets.edit_aspect, old.id, **changes)


FORMATS = GameFormats(
    RULES, (ROLL20,), GRAMMAR, read_character, _write_sheet, _take_home_advice, _revise
)
