"""Characters as paragraphs that read back as they were, for Markdown and for Word."""

from collections.abc import Iterable
from contextlib import suppress

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.plain import from_markdown
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.markdown import to_markdown
from pipkeeper.exchange.paragraphs import Pen
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.prose import one_line


def characters_markdown(formats: GameFormats, characters: Iterable[AnyCharacter]) -> str:
    return to_markdown(part for own in characters for part in paragraphs_of(formats, own))


def paragraphs_of(
    formats: GameFormats, character: AnyCharacter, *, blanks: bool = False
) -> list[RichText]:
    """The name comes first. Guards are used only if the text would be misread without them."""
    exact = Pen(guards=True, blanks=blanks)
    plain, guarded = (_written(formats, character, pen) for pen in (Pen(blanks=blanks), exact))
    with suppress(Unreadable):
        house = formats.rules.house_type()
        # Twice, because the first sheet in a file is read a little differently from the rest.
        again = formats.read_written(from_markdown(to_markdown(plain * 2)), "", house)
        same = [_written(formats, own.character, exact) for own in again] == [guarded] * 2
        if same and not again[0].remarks:
            return plain
    return guarded


def _written(formats: GameFormats, character: AnyCharacter, pen: Pen) -> list[RichText]:
    notes = pen.prose(character.notes)
    paragraphs = [
        pen.text(one_line(character.called), "1"),
        *formats.write(character, pen),
        pen._replace(blanks=False).field("Player", one_line(character.player)),
        pen.figure("Retired", "yes" * character.retired),
        *([pen.heading("Notes", 2), notes] if notes.text else []),
    ]
    return [part for part in paragraphs if part.text]
