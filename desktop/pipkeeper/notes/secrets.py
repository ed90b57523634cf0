"""Separates what a note's marks keep for the GM from what players may read.

Where a mark is unclear, such as a comment that is never closed, more is hidden rather than less.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_SECRET_WORD = (
    r"(?:secrets?|[gd]m[\s_-]*(?:only|notes?|secrets?|eyes only)|for the [gd]m(?: only)?)"
)
_CALLOUT = re.compile(rf"\[!\s*(?:{_SECRET_WORD}|[gd]m|hidden)\s*(?:\|[^\]\n]*)?\][+-]?", re.I)
_HEADING = re.compile(rf"[\W_]*{_SECRET_WORD}[\W_]*(?:{_SECRET_WORD}[\W_]*)?", re.I)
_LABEL = re.compile(rf"^[\W_]*{_SECRET_WORD}[*_\s]*:[*_]*\s*", re.I)
_QUOTE_MARK = re.compile(r"^\s*> ?")


class SplitNote(NamedTuple):
    """Holds the two parts of a note, each still as Markdown."""

    public: str
    # Without the marks that made it secret.
    secret: str


def split_secrets(text: str) -> SplitNote:
    """Take the comments, secret callouts, secret sections and "Secret:" lines out of a note."""
    comments: list[str] = []
    uncommented = _without_comments(text, comments)
    passages: list[str] = []
    lines = uncommented.split("\n")
    if re.search(rf"{_SECRET_WORD}|\[!", uncommented, re.I):
        kept: list[str] = []
        reached = 0
        for start, end in sorted(_secret_lines(_block_parser().parse(uncommented), lines)):
            if end > reached:
                start = max(start, reached)
                kept += lines[reached:start]
                passages.append(_without_secret_marks(lines[start:end]))
                reached = end
        lines = kept + lines[reached:]
    if not passages and not comments:
        return SplitNote(text, "")
    public = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n").rstrip()
    return SplitNote(public, "\n\n".join(filter(None, map(str.strip, (*passages, *comments)))))


def _without_comments(text: str, comments: list[str]) -> str:
    """Return a text without its comments, which are added to `comments`."""

    def remove(match: re.Match[str]) -> str:
        comments.append(match[1] or match[2] or "")
        return "\0"

    marked = _COMMENT.sub(remove, text.replace("\0", ""))
    # A comment on lines of its own takes its line with it, so that no paragraph is split.
    return re.sub(r"(?m)^[ \t]*\0[ \t\0]*(?:\n|\Z)", "", marked).replace("\0", "")


@cache
def _block_parser() -> "MarkdownIt":
    """Return a parser that sees no code, so that a stray fence or indent cannot mask a mark."""
    # Loaded when first needed, to keep the app's start quick.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100})
    return parser.disable(["code", "fence", "reference", "inline"])


def _secret_lines(tokens: Sequence["Token"], lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield the first line of each secret passage, and the line after its last."""
    quote_ends: list[int] = []
    section: tuple[int, str] | None = None
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "blockquote_open":
            quote_ends.append(end)
        elif token.type == "blockquote_close":
            quote_ends.pop()
        elif token.type == "heading_open":
            # The tags, "h1" to "h6", compare as their levels do.
            if section and token.tag <= section[1] and not token.level:
                yield section[0], start
                section = None
            if not section and _HEADING.fullmatch(tokens[index + 1].content):
                section = start, token.tag
        elif token.type == "inline":
            for number in range(start, end):
                if _CALLOUT.search(lines[number]):
                    yield number, quote_ends[-1] if quote_ends else end
                elif _LABEL.match(lines[number]) and tokens[index - 1].type != "heading_open":
                    is_heading = not _LABEL.sub("", lines[number]).strip()
                    yield number, _next_heading(tokens, index, len(lines)) if is_heading else end
    if section:
        yield section[0], len(lines)


def _next_heading(tokens: Sequence["Token"], index: int, last_line: int) -> int:
    """Return the line of the next heading after a token, or `last_line` if there is none."""
    for later in range(index + 1, len(tokens)):
        if tokens[later].type == "heading_open" and (lines := tokens[later].map):
            return lines[0]
    return last_line


def _without_secret_marks(lines: Sequence[str]) -> str:
    """Return a secret passage without the heading, label or callout marks that began it."""
    first, *rest = lines
    if _CALLOUT.search(first):
        first, *rest = (_QUOTE_MARK.sub("", line) for line in lines)
        first = _CALLOUT.sub("", first, count=1).strip()
    first = "" if _HEADING.fullmatch(first) else _LABEL.sub("", first)
    if not first and rest and re.fullmatch(r"\s*(=+|-+)\s*", rest[0]):
        rest = rest[1:]
    return "\n".join((first, *rest))
