"""Assembles the import and export formats of Houses, and writes and updates its sheets."""

from difflib import get_close_matches

from pipkeeper.exchange.blooded.roll20_sheet import ROLL20
from pipkeeper.exchange.blooded.sheet_labels import sheet_labels
from pipkeeper.exchange.blooded.text_sheet import GRAMMAR, NOTES, read_character
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.paragraph_writer import ParagraphWriter
from pipkeeper.exchange.revision import Revision, quote
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.exchange.written.targets import Shape, Target
from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.rules.blooded import sheet_edits
from pipkeeper.rules.blooded.ruleset import RULES
from pipkeeper.rules.blooded.state import VIRTUES, Aspect, BloodedCampaign, BloodedCharacter, Sheet
from pipkeeper.rules.blooded.terms import aspect_note_name, virtue_name
from pipkeeper.rules.prose import format_dice_count, join_sentences

_TEXTS = ("house", "meaning")
_MOST_COMPARED = 50


def _targets() -> list[Target]:
    """Return the fields to which the preview can send text."""
    labels = sheet_labels()
    return [
        *(Target(key, labels[key], Shape.VALUE) for key in _TEXTS),
        Target("aspect", pgettext("field of a sheet", "Aspect"), Shape.ITEM),
        # Translators: a choice for four selected lines, which fill these four fields in order.
        Target("aspect", _("Aspect, Invoke, Tag, Compel"), Shape.ITEM, parts=NOTES),
        *(Target(note, labels[note], Shape.PROSE, ("aspect",)) for note in NOTES),
        Target("dice", _("Dice of the aspect"), Shape.NUMBER, ("aspect",)),
        *(Target(key, labels[key], Shape.NUMBER) for key in (*VIRTUES, "style")),
        Target(VIRTUES[0], _("All six Virtues, in order"), Shape.NUMBER, parts=VIRTUES[1:]),
    ]


def _write_sheet(character: BloodedCharacter, writer: ParagraphWriter) -> list[RichText]:
    """Return the paragraphs of an exported sheet: house, Style, Virtues and aspects."""
    sheet = character.sheet
    labels = sheet_labels()
    virtues = (f"{labels[virtue]} {sheet.rating(virtue)}" for virtue in VIRTUES)
    paragraphs = [
        writer.figure(pgettext("label in a written sheet", "Game"), RULES.title),
        *(writer.field(labels[key], getattr(sheet, key)) for key in _TEXTS),
        writer.figure(labels["style"], sheet.style),
        writer.figure(labels["group"], ", ".join(virtues)),
    ]
    for aspect in sheet.aspects:
        paragraphs.append(
            writer.heading(
                f"{writer.text(aspect.display_phrase).text} ({format_dice_count(aspect.dice)})", 2
            )
        )
        paragraphs += [writer.field(labels[note], getattr(aspect, note)) for note in NOTES]
    return paragraphs


def _take_home_advice(campaign: BloodedCampaign, character: BloodedCharacter) -> str:
    """Return the instructions for a player who edits their sheet in a Word file."""
    dice = campaign.house_rules.aspect_dice
    return join_sentences(
        # Translators: Invoke, Tag and Compel are the labels in a written sheet.
        _(
            "Write after any label, and leave the labels as they are. To add an aspect, write its "
            "phrase on a line of its own above any notes, and under it a line that begins "
            "“Invoke:”, then “Tag:” and “Compel:”."
        ),
        ngettext(
            "A new aspect gives {count} die.", "A new aspect gives {count} dice.", dice
        ).format(count=dice),
        _("Style is kept at the table."),
    )


def _revise(revision: Revision, imported: ImportedCharacter) -> None:
    """Update the character's house, Virtues and aspects from the imported sheet."""
    old: Sheet = revision.before.sheet
    new: Sheet = imported.character.sheet
    for key in _TEXTS:
        revision.write_text(key, sheet_labels()[key], getattr(new, key))
    for virtue in VIRTUES:
        if imported.gives(virtue) and new.rating(virtue) != old.rating(virtue):
            revision.apply(sheet_edits.set_virtue, virtue, new.rating(virtue))
            revision.changes.append(
                _("{virtue} goes from {old} to {new}.").format(
                    virtue=virtue_name(virtue), old=old.rating(virtue), new=new.rating(virtue)
                )
            )
    # A file that has no aspects at all says nothing about them.
    unmatched = list(old.aspects) if new.aspects else []
    for aspect, old_aspect in _match_aspects(new.aspects, unmatched):
        _revise_aspect(revision, aspect, old_aspect, imported.gives(f"aspect:{aspect.id}"))
    for aspect in unmatched:
        revision.apply(sheet_edits.remove_aspect, aspect.id)
        revision.record_loss(
            _("{aspect} is no longer an aspect.").format(aspect=quote(aspect.display_phrase))
        )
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
            new.display_phrase.casefold()[:200], [old.display_phrase.casefold()[:200]], 1, 0.7
        )
        return bool(note_texts(old) & note_texts(new) or alike)

    matches: dict[int, Aspect] = {}
    by_phrase = {aspect.display_phrase.casefold(): aspect for aspect in unmatched[::-1]}
    for aspect in written:
        if old := by_phrase.pop(aspect.display_phrase.casefold(), None):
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
        revision.apply(sheet_edits.add_aspect)
        old = revision.character.sheet.aspects[-1]
        revision.changes.append(
            _("{aspect} is a new aspect.").format(aspect=quote(new.display_phrase))
        )
    elif old.display_phrase != new.display_phrase:
        revision.changes.append(
            _("{old} is reworded as {new}.").format(
                old=quote(old.display_phrase), new=quote(new.display_phrase)
            )
        )
    changes: dict[str, object] = (
        {"phrase": new.phrase} if old.display_phrase != new.display_phrase else {}
    )
    if has_dice and new.dice != old.dice:
        changes["dice"] = new.dice
        revision.changes.append(
            ngettext(
                "{aspect} gives {count} die, not {old}.",
                "{aspect} gives {count} dice, not {old}.",
                new.dice,
            ).format(aspect=quote(new.display_phrase), count=new.dice, old=old.dice)
        )
    for note in NOTES:
        was = getattr(old, note).strip()
        text = getattr(new, note).strip()
        if text and text != was:
            changes[note] = text
            # Translators: {use} is Invoke, Tag or Compel, and {aspect} is in quotation marks.
            label = _("{use} of {aspect}").format(
                use=aspect_note_name(note), aspect=quote(new.display_phrase)
            )
            revision.record_text_change(label, was, text)
    revision.apply(sheet_edits.edit_aspect, old.id, **changes)


FORMATS = GameFormats(
    RULES,
    (ROLL20,),
    GRAMMAR,
    read_character,
    _targets,
    sheet_labels,
    _write_sheet,
    _take_home_advice,
    _revise,
)
