"""Characters as Markdown, for a forum or a notes app."""

import re
from collections.abc import Iterable

from pipkeeper.exchange.formats import GameFormats
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.prose import one_line

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MARKS = re.compile(r"[\\`*_\[\]#|~]")
_LINE_STARTS = re.compile(r"^([ \t]*\d*)([-+=]|(?<=\d)[.)])", re.MULTILINE)


def escaped(text: str) -> str:
    """Users' text, so that it is shown as it was typed."""
    text = _LINE_STARTS.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", text).translate(_ENTITIES))
    return re.sub(r"(?<!\n)\n(?!\n)", "  \n", text)


def field(name: str, value: object) -> str:
    """Empty if there is nothing to say."""
    return f"**{name}:** {escaped(str(value).strip())}" if str(value).strip() else ""


def characters_markdown(formats: GameFormats, characters: Iterable[AnyCharacter]) -> str:
    paragraphs = []
    for character in characters:
        paragraphs += [
            f"# {escaped(one_line(character.called))}",
            *formats.markdown(character),
            field("Player", one_line(character.player)),
            field("Retired", "yes" * character.retired),
        ]
        if character.notes.strip():
            paragraphs += ["## Notes", escaped(character.notes.strip())]
    return "\n\n".join(filter(None, paragraphs)) + "\n"
