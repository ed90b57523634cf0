"""Text in Markdown, for a forum or a notes app."""

import re
from collections.abc import Iterable

from pipkeeper.exchange.rich_text import BOLD, BULLET, GUARD, UNDERLINED, RichText

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", GUARD: "&NoBreak;"})
_MARKS = re.compile(r"[\\`*_\[\]#|~]")
_LINE_STARTS = re.compile(r"^([ \t]*\d*)([-+=]|(?<=\d)[.)])", re.MULTILINE)
_AROUND = {UNDERLINED: "<u>{}</u>", BOLD: "**{}**"}


def escaped(text: str) -> str:
    """Users' text, so that it is shown as it was typed."""
    return _with_line_breaks(_without_marks(text))


def field(name: str, value: object) -> str:
    """Empty if there is nothing to say."""
    return f"**{name}:** {escaped(str(value).strip())}" if str(value).strip() else ""


def to_markdown(paragraphs: Iterable[RichText]) -> str:
    return "\n\n".join(map(_paragraph, paragraphs)) + "\n"


def _paragraph(rich: RichText) -> str:
    if rich.level is not None:
        return f"{'#' * rich.level} {escaped(rich.text)}"
    if rich.text.startswith(BULLET):
        return f"- {escaped(rich.text.removeprefix(BULLET))}"
    runs = (_AROUND.get(look, "{}").format(_without_marks(words)) for words, look in rich.runs())
    return _with_line_breaks("".join(runs))


def _without_marks(text: str) -> str:
    return _LINE_STARTS.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", text).translate(_ENTITIES))


def _with_line_breaks(text: str) -> str:
    return re.sub(r"(?<!\n)\n(?!\n)", "  \n", text)
