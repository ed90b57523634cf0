"""Converts plain text and Markdown, with any YAML front matter, into rich text."""

import re

import yaml
from markdown_it import MarkdownIt

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.html import TAG_LOOKS, from_html
from pipkeeper.exchange.documents.left_out import LeftOut
from pipkeeper.exchange.documents.marks import without_marks
from pipkeeper.exchange.rich_text import (
    BOLD,
    ITALIC,
    PLAIN,
    STRUCK,
    TITLE,
    UNDERLINED,
    RichText,
    aside,
    check_length,
    document,
    heading,
    look_of,
)
from pipkeeper.i18n import _
from pipkeeper.rules.prose import one_line, storable_text

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n((?:#.*\n)*)([\w\"'][^\n]{0,80}:(?s:.*?)\n)(?:---|\.\.\.)[ \t]*$", re.M
)
_LONGEST_FRONT_MATTER = 20_000
_TAG = re.compile(rf"<(/?)({'|'.join(TAG_LOOKS)})>", re.IGNORECASE)
# What Markdown would take for an HTML tag: its name, and what follows that.
_ANGLE_BRACKETS = re.compile(
    r"(?<!\\)<(?=/?([A-Za-z][\w-]{0,40})((?:\s[^<>]{0,2000})?)/?>)|<(?=[?!])"
)
_NEED_NO_END = {
    *TAG_LOOKS,
    "br",
    "hr",
    "img",
    "p",
    "li",
    "tr",
    "td",
    "th",
    "dt",
    "dd",
    "input",
    "wbr",
    "col",
}
_BARE_ATTRIBUTES = re.compile(r"(?:\s+(?:open|hidden|checked|disabled))*[\s/]*", re.IGNORECASE)
# Stands for a "<" that is text while Markdown is parsed. Unicode reserves it for such uses.
_LESS_THAN = "\ufdd0"
# "[Pool]: 7" has the form of a link's definition, which Markdown does not show.
_NOT_A_DEFINITION = re.compile(
    r"^(?= {0,3}\[[^\]\n]{1,200}\]:(?!\s{0,9}<?(?:\w+:/|[/#.]|www))) *", re.M
)
# One mark on each side is emphasis only before a bonus. Elsewhere it stays as it was typed.
_CHAT_MARKS = [
    (re.compile(r"(__)(?=[^\s_])(?:[^_\n]|_(?!_)){1,500}(?<=\S)(__)"), UNDERLINED),
    (re.compile(r"(\*{2,3})(?=[^\s*])[^*\n]{1,500}(?<=\S)(\1)"), BOLD),
    (re.compile(r"(?<!\w)([*_])(?=\S)[^*_\n]{1,500}(?<=\S)(\1)(?=[ :]{0,2}[(\[（+])"), ITALIC),
]


def from_plain(text: str, remarks: list[str] | None = None) -> RichText:
    """Convert plain text into rich text, reading only # headings, simple tags and marks."""
    front, text, asides = _split_text(text, remarks)
    lines = []
    styles: dict[str, bool] = {}
    for line in text.split("\n"):
        hashes = re.match(r" {0,3}(#{1,6})\s+", line)
        runs = []
        start = hashes.end() if hashes else 0
        for tag in _TAG.finditer(line):
            runs.append(RichText.of(line[start : tag.start()], look_of(styles)))
            styles[TAG_LOOKS.get(tag[2].lower(), PLAIN)] = not tag[1]
            start = tag.end()
        rich = _apply_chat_marks(
            RichText.joined([*runs, RichText.of(line[start:], look_of(styles))])
        )
        if not line.strip():
            styles = {}
        lines.append(heading(rich, len(hashes[1])) if hashes else rich)
        lines.append(RichText.of("\n", UNDERLINED if styles.get(UNDERLINED) else PLAIN))
    return document([*front, RichText.joined(lines).stripped(), *asides])


def from_markdown(text: str, remarks: list[str] | None = None) -> RichText:
    """Convert Markdown into rich text."""
    front, text, asides = _split_text(text, remarks)
    # Text that went through a web page may have a non-breaking space after its marks.
    text = re.sub(r"(?m)^(#{1,6}|[-*])\u00a0", r"\1 ", text)
    # An empty line above a rule, or Markdown would make a heading of the paragraph before it.
    text = re.sub(r"(?m)(?<=[.!?\d)])\n(?=-{3,}$)", "\n\n", text)
    text = _NOT_A_DEFINITION.sub(r"\\", _with_words_in_angle_brackets_kept(text))
    html = markdown_to_html(text).replace(_LESS_THAN, "&lt;")
    return document([*front, from_html(html, keep_spaces=True, remarks=remarks), *asides])


def markdown_to_html(text: str) -> str:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    # An indented paragraph is a paragraph: nobody describes a hero in a code block.
    return str(parser.disable("code").render(text))


def _split_text(text: str, remarks: list[str] | None) -> tuple[list[RichText], str, list[RichText]]:
    """Return a text's front matter, its body without marks, and its footnotes and tags."""
    check_length(len(text))
    left_out = LeftOut()
    front, text = _split_front_matter(storable_text(text), left_out)
    text, asides = without_marks(text, left_out)
    if left_out.hidden and not text.strip():
        raise Unreadable(
            _("All of its text is in a spoiler or a comment. Remove those marks to import it.")
        )
    left_out.add_remarks(remarks)
    return front, text, aside(map(RichText.of, asides))


def _with_words_in_angle_brackets_kept(text: str) -> str:
    """Mark each "<" that begins words, as in "<the Heron>", so that it is not taken for HTML."""
    closed = {name.lower() for name in re.findall(r"</([A-Za-z][\w-]{0,40})\s{0,9}>", text)}

    def replacement(match: re.Match[str]) -> str:
        name, rest = (match[1] or "").lower(), match[2] or ""
        is_element = name in closed or name in _NEED_NO_END
        return (
            "<" if is_element and ("=" in rest or _BARE_ATTRIBUTES.fullmatch(rest)) else _LESS_THAN
        )

    return _ANGLE_BRACKETS.sub(replacement, text)


def _apply_chat_marks(line: RichText) -> RichText:
    """Replace marks such as __this__ and **this** with the formatting that they stand for."""
    for pattern, look in _CHAT_MARKS:
        if matches := list(pattern.finditer(line.text)):
            looks = list(line.looks)
            for match in matches:
                for index in range(*match.span()):
                    if looks[index] not in (UNDERLINED, STRUCK):
                        looks[index] = look
            marks = (match.span(side) for match in matches for side in (1, 2))
            line = RichText(line.text, "".join(looks)).without(marks)
    return line


def _split_front_matter(text: str, left_out: LeftOut) -> tuple[list[RichText], str]:
    """Return YAML front matter as a title and labelled lines, and the text that follows it."""
    match = _FRONT_MATTER.match(text[:_LONGEST_FRONT_MATTER])
    # Between two rules, a name's heading over a label looks like a comment over a property.
    if not match or (match[1].lstrip("# ")[:1].isupper() and match[2][0].isupper()):
        return [], text
    try:
        # This loader builds only texts, lists and maps, so that "No" and "007" stay as they are.
        fields = yaml.load(match[1] + match[2], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        if mark := getattr(error, "problem_mark", None):
            cause = _("Its front matter is not valid YAML at line {line}.").format(
                line=mark.line + 2
            )
        else:
            cause = _("Its front matter is not valid YAML.")
        raise Unreadable(cause) from error
    if not isinstance(fields, dict):
        return [], text
    left_out.hidden += re.findall(r"(?m)^#+(.*)", match[1] + match[2])
    titles, lines = [], []
    for key, value in fields.items():
        words, asides = without_marks(_flatten_yaml(value), left_out)
        words = one_line(" ".join((words, *asides)))
        if key.lower() == "title":
            titles.append(RichText.of(words, str(TITLE)))
        elif words:
            lines.append(RichText.of(f"{one_line(key)}: {words}"))
    return [*titles, *aside(lines)], text[match.end() :]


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
