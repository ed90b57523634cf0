"""Writes characters as paragraphs for Markdown or Word, in a form that can be imported again."""

from collections.abc import Iterable
from contextlib import suppress

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.plain_text import from_markdown
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.markdown import to_markdown
from pipkeeper.exchange.paragraph_writer import ParagraphWriter
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.i18n import pgettext
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.prose import one_line


def characters_markdown(formats: GameFormats, characters: Iterable[AnyCharacter]) -> str:
    """Return the characters' sheets as one Markdown document."""
    return to_markdown(
        paragraph for character in characters for paragraph in sheet_paragraphs(formats, character)
    )


def sheet_paragraphs(
    formats: GameFormats, character: AnyCharacter, *, blanks: bool = False
) -> list[RichText]:
    """Return a character's sheet as paragraphs to export, beginning with the name.

    Invisible guard marks are added only if the text would be misread on import without them.
    """
    guarding_writer = ParagraphWriter(guards=True, blanks=blanks)
    plain = _write_paragraphs(formats, character, ParagraphWriter(blanks=blanks))
    guarded = _write_paragraphs(formats, character, guarding_writer)
    with suppress(Unreadable):
        house_rules = formats.rules.house_rules_type()
        # Twice, because the first sheet in a file is read a little differently from the rest.
        read_back = formats.read_document(from_markdown(to_markdown(plain * 2)), "", house_rules)
        rewritten = [
            _write_paragraphs(formats, imported.character, guarding_writer)
            for imported in read_back
        ]
        if rewritten == [guarded, guarded] and not read_back[0].remarks:
            return plain
    return guarded


def _write_paragraphs(
    formats: GameFormats, character: AnyCharacter, writer: ParagraphWriter
) -> list[RichText]:
    """Return the paragraphs of a sheet: the name, the game's own fields, player and notes."""
    notes = writer.prose(character.notes)
    # Translators: the answer in "Retired: yes".
    retired = pgettext("label in a written sheet", "yes") if character.retired else ""
    paragraphs = [
        writer.text(one_line(character.display_name), "1"),
        *formats.write(character, writer),
        writer._replace(blanks=False).field(
            pgettext("label in a written sheet", "Player"), one_line(character.player)
        ),
        writer.figure(pgettext("label in a written sheet", "Retired"), retired),
        *(
            [writer.heading(pgettext("label in a written sheet", "Notes"), 2), notes]
            if notes.text
            else []
        ),
    ]
    return [paragraph for paragraph in paragraphs if paragraph.text]
