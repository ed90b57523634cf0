"""Writes text as Markdown, for a forum or a notes app."""

import re
from collections.abc import Iterable

from pipkeeper.exchange.rich_text import BOLD, BULLET, GUARD, UNDERLINED, RichText

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", GUARD: "&NoBreak;"})
_MARKS = re.compile(r"[\\`*_\[\]#|~]")
_LINE_STARTS = re.compile(r"^([ \t]*\d*)([-+=]|(?<=\d)[.)])", re.MULTILINE)
_LOOK_TEMPLATES = {UNDERLINED: "<u>{}</u>", BOLD: "**{}**"}


def escaped(text: str) -> str:
    """Escape a user's text so that Markdown shows it as it was typed."""
    return _with_line_breaks(_escape_symbols(text))


def field(name: str, value: object) -> str:
    """Return a bold label and its value in Markdown, or an empty string if the value is blank."""
    return f"**{name}:** {escaped(str(value).strip())}" if str(value).strip() else ""


def to_markdown(paragraphs: Iterable[RichText]) -> str:
    """Return rich-text paragraphs as one Markdown document."""
    return "\n\n".join(map(_paragraph_markdown, paragraphs)) + "\n"


def _paragraph_markdown(rich: RichText) -> str:
    """Return one heading, list item or paragraph as Markdown."""
    if rich.level is not None:
        return f"{'#' * rich.level} {escaped(rich.text)}"
    if rich.text.startswith(BULLET):
        return f"- {escaped(rich.text.removeprefix(BULLET))}"
    runs = (
        _LOOK_TEMPLATES.get(look, "{}").format(_escape_symbols(words))
        for words, look in rich.runs()
    )
    return _with_line_breaks("".join(runs))


def _escape_symbols(text: str) -> str:
    """Escape every symbol that Markdown would treat as formatting."""
    return _LINE_STARTS.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", text).translate(_ENTITIES))


def _with_line_breaks(text: str) -> str:
    """Add two spaces before each single newline, so that Markdown keeps the line break."""
    return re.sub(r"(?<!\n)\n(?!\n)", "  \n", text)
