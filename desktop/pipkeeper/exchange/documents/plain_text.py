"""Converts plain text and Markdown, with any YAML front matter, into rich text."""

import re

import yaml
from markdown_it import MarkdownIt

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.html import from_html
from pipkeeper.exchange.rich_text import (
    BOLD,
    ITALIC,
    TITLE,
    UNDERLINED,
    RichText,
    aside,
    check_length,
    document,
    heading,
    look_of,
)
from pipkeeper.rules.prose import one_line, storable_text

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n([\w#\"'][^\n]{0,80}:.*?\n)(?:---|\.\.\.)[ \t]*$", re.S | re.M
)
_LONGEST_FRONT_MATTER = 20_000
_TAG = re.compile(r"<(/?)(?:u|ins)>", re.IGNORECASE)
# One mark on each side is emphasis only before a bonus. Elsewhere it stays as it was typed.
_CHAT_MARKS = [
    (re.compile(r"(__)(?=[^\s_])(?:[^_\n]|_(?!_)){1,500}(?<=\S)(__)"), UNDERLINED),
    (re.compile(r"(\*{2,3})(?=[^\s*])[^*\n]{1,500}(?<=\S)(\1)"), BOLD),
    (re.compile(r"(?<!\w)([*_])(?=\S)[^*_\n]{1,500}(?<=\S)(\1)(?=[ :]{0,2}[(\[（+])"), ITALIC),
]


def from_plain(text: str) -> RichText:
    """Convert plain text into rich text, reading only # headings, <u> tags and chat emphasis."""
    check_length(len(text))
    front, text = _split_front_matter(storable_text(text))
    lines = []
    underlined = False
    for line in text.split("\n"):
        hashes = re.match(r" {0,3}(#{1,6})\s+", line)
        runs = []
        content = line[hashes.end() :] if hashes else line
        # The pieces alternate: some text, then "/" for a closing tag or "" for an opening one.
        for index, piece in enumerate(_TAG.split(content)):
            if index % 2 == 1:
                underlined = piece != "/"
            else:
                runs.append(RichText.of(piece, look_of({UNDERLINED: underlined})))
        rich = _apply_chat_marks(RichText.joined(runs))
        underlined = underlined and bool(line.strip())
        lines.append(heading(rich, len(hashes[1])) if hashes else rich)
        lines.append(RichText.of("\n", look_of({UNDERLINED: underlined})))
    return document([*front, RichText.joined(lines).stripped()])


def from_markdown(text: str) -> RichText:
    """Convert Markdown into rich text."""
    check_length(len(text))
    front, text = _split_front_matter(storable_text(text))
    # Text that went through a web page may have a non-breaking space after its marks.
    text = re.sub(r"(?m)^(#{1,6}|[-*])\u00a0", r"\1 ", text)
    # An empty line above a rule, or Markdown would make a heading of the paragraph before it.
    text = re.sub(r"(?m)(?<=[.!?\d)])\n(?=-{3,}$)", "\n\n", text)
    return document([*front, from_html(markdown_to_html(text), keep_spaces=True)])


def markdown_to_html(text: str) -> str:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    # An indented paragraph is a paragraph: nobody describes a hero in a code block.
    return str(parser.disable("code").render(text))


def _apply_chat_marks(line: RichText) -> RichText:
    """Replace marks such as __this__ and **this** with the formatting that they stand for."""
    for pattern, look in _CHAT_MARKS:
        if matches := list(pattern.finditer(line.text)):
            looks = list(line.looks)
            for match in matches:
                for index in range(*match.span()):
                    if looks[index] != UNDERLINED:
                        looks[index] = look
            marks = (match.span(side) for match in matches for side in (1, 2))
            line = RichText(line.text, "".join(looks)).without(marks)
    return line


def _split_front_matter(text: str) -> tuple[list[RichText], str]:
    """Return YAML front matter as a title and labelled lines, and the text that follows it."""
    match = _FRONT_MATTER.match(text[:_LONGEST_FRONT_MATTER])
    if not match:
        return [], text
    try:
        # This loader builds only texts, lists and maps, so that "No" and "007" stay as they are.
        fields = yaml.load(match[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 2}" if mark else ""
        raise Unreadable(f"its front matter is not valid YAML{where}") from error
    if not isinstance(fields, dict):
        return [], text
    values = {key: _flatten_yaml(value) for key, value in fields.items()}
    titles = [values.pop(key) for key in fields if key.lower() == "title"]
    lines = (RichText.of(f"{key}: {value}") for key, value in values.items() if value)
    return [*(RichText.of(title, str(TITLE)) for title in titles), *aside(lines)], text[
        match.end() :
    ]


def _flatten_yaml(value: object) -> str:
    """Return all the text in a YAML value, joined with commas.

    Each list or map is visited once only, because YAML's aliases can repeat one without end.
    """
    words = []
    waiting = [value]
    seen_ids = set()
    length = 0
    while waiting:
        part = waiting.pop()
        if isinstance(part, str):
            words.append(one_line(part))
            length += len(part)
            check_length(length)
        elif isinstance(part, list | dict) and id(part) not in seen_ids:
            seen_ids.add(id(part))
            if isinstance(part, dict):
                part = [key_or_value for pair in part.items() for key_or_value in pair]
            waiting += reversed(part)
    return ", ".join(filter(None, words))
