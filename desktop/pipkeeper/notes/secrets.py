"""Separates what a note's marks keep for the GM from what players may read.

Where a mark is unclear, such as a comment that is never closed, more is hidden rather than less.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from pipkeeper.notes.secret_words import secret_patterns

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_COMMENT = re.compile(r"%%(.*?)(%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_CALLOUT = re.compile(r"\[!\s{0,9}([^\]\n|]{1,40})(\|[^\]\n]{0,80})?\][+-]?")
_FENCE = re.compile(r"[\s>]*(`{3,}(?=[^`]*$)|~{3,})(.*)")
_QUOTE_MARK = re.compile(r"^\s*> ?")


class SplitNote(NamedTuple):
    """Holds the two parts of a note, each still as Markdown."""

    public: str
    # Without the marks that made it secret.
    secret: str


class _Passage(NamedTuple):
    """Holds where a secret begins, and the line after its last."""

    start: int
    column: int
    end: int


def split_secrets(text: str) -> SplitNote:
    """Take the comments, and all that is marked or named as a secret, out of a note."""
    uncommented, comments = split_comments(re.sub(r"\r\n?", "\n", text))
    passages: list[str] = []
    lines = uncommented.split("\n")
    if secret_patterns().possible_mark.search(uncommented):
        kept: list[str] = []
        reached = 0
        for start, column, end in _merged(_secret_passages(uncommented, lines)):
            kept += lines[reached:start]
            if column:
                kept.append(lines[start][:column].rstrip())
            passages.append(_without_secret_marks([lines[start][column:], *lines[start + 1 : end]]))
            reached = end
        lines = kept + lines[reached:]
    if not passages and not comments:
        return SplitNote(text, "")
    public = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n").rstrip()
    return SplitNote(public, "\n\n".join(filter(None, map(str.strip, (*passages, *comments)))))


def split_comments(text: str) -> tuple[str, list[str]]:
    """Return a text without its comments, and the comments."""
    text = text.replace("\0", "")
    marks = [match for match in _COMMENT.finditer(text) if match[1] is not None]
    unclear = []
    if marks and not marks[-1][2]:
        # One mark has no partner, and it may be any of them.
        text, unclear = text[: marks[0].start()], [text[marks[0].start() :].replace("%%", " ")]
    comments = [match[1] or match[3] or "" for match in _COMMENT.finditer(text)]
    # A comment on lines of its own takes its line with it, so that no paragraph is split.
    lines = _COMMENT.sub("\0", text).split("\n")
    kept = (line for line in lines if "\0" not in line or line.strip(" \t\0"))
    return "\n".join(kept).replace("\0", ""), comments + unclear


@cache
def _block_parser() -> "MarkdownIt":
    """Return a parser that sees no code, so that a stray fence or indent cannot mask a mark."""
    # Loaded when first needed, to keep the app's start quick.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100})
    return parser.disable(["code", "fence", "reference", "inline"])


def _merged(passages: Iterator[_Passage]) -> list[_Passage]:
    """Return the passages in order, with those that overlap made one."""
    merged: list[_Passage] = []
    for passage in sorted(passages):
        if merged and passage.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(passage.end, merged[-1].end))
        else:
            merged.append(passage)
    return merged


def _secret_passages(text: str, lines: Sequence[str]) -> Iterator[_Passage]:
    """Yield every secret passage of a text that has no comments. They may overlap."""
    tokens = _block_parser().parse(text)
    fenced: set[int] = set()
    for start, end, name in _fences(lines):
        if secret_patterns().name.search(name) or _is_fence_titled_secret(lines[start + 1 : end]):
            yield _Passage(start, 0, end)
        fenced.update(range(start, end))
    # The headings that can end a secret. A rule under a secret's last line is not meant as one.
    endings = {
        token.map[0]: token.tag
        for token in tokens
        if token.type == "heading_open"
        and token.map
        and not token.level
        and token.markup != "-"
        and token.map[0] not in fenced
    }
    yield from _sections(tokens, endings, len(lines))
    yield from _marked_lines(tokens, lines, [*endings, len(lines)])
    yield from _table_parts(lines)


def _fences(lines: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yield the first line of each fenced block, the line after its last, and its name."""
    opening: tuple[int, str, str] | None = None
    for number, line in enumerate(lines):
        if not (fence := _FENCE.match(line)):
            continue
        if opening is None:
            opening = number, fence[1], fence[2]
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            yield opening[0], number + 1, opening[2]
            opening = None
    if opening:
        yield opening[0], len(lines), opening[2]


def _is_fence_titled_secret(lines: Sequence[str]) -> bool:
    """Return whether a fenced block opens with "title: Secret", as an admonition may."""
    key, _, title = lines[0].partition(":") if lines else ("", "", "")
    return key.strip() == "title" and _is_secret_title(title)


def _is_secret_title(title: str) -> bool:
    """Return whether a heading or a callout's title names a secret, as "Secret door" does not."""
    title = title.strip()[:300]
    return bool(
        secret_patterns().bare_title.fullmatch(title) or secret_patterns().title.search(title)
    )


def _sections(tokens: Sequence["Token"], endings: dict[int, str], last: int) -> Iterator[_Passage]:
    """Yield each section whose heading names a secret, with the sections under it."""
    section: tuple[int, str, str] | None = None
    for index, token in enumerate(tokens):
        if token.type != "heading_open" or not token.map:
            continue
        start = token.map[0]
        # The tags, "h1" to "h6", compare as their levels do.
        can_end = start in endings or (section and section[2] == token.markup == "-")
        if section and can_end and token.tag <= section[1]:
            yield _Passage(section[0], 0, start)
            section = None
        if not section and _is_secret_title(tokens[index + 1].content):
            section = start, token.tag, token.markup
    if section:
        yield _Passage(section[0], 0, last)


def _marked_lines(
    tokens: Sequence["Token"], lines: Sequence[str], headings: Sequence[int]
) -> Iterator[_Passage]:
    """Yield the passages that a callout, a label or a tag makes secret."""
    patterns = secret_patterns()
    # What follows a secret with no empty line between is taken to be more of it.
    breaks = sorted({*headings, *(n for n, line in enumerate(lines) if not line.strip())})
    around: list[tuple[str, int]] = []
    for token in tokens:
        start, end = token.map or (0, 0)
        if token.type in ("blockquote_open", "list_item_open"):
            around.append((token.tag, end))
        elif token.type in ("blockquote_close", "list_item_close"):
            around.pop()
        if token.type != "inline":
            continue
        if not around or (len(around) == 1 and around[0][0] == "blockquote"):
            outer_end = around[0][1] if around else end
            passage_end = breaks[bisect_right(breaks, outer_end - 1)]
        else:
            passage_end = around[-1][1]
        for number in range(start, end):
            line = lines[number]
            if not patterns.possible_mark.search(line):
                continue
            label = patterns.label.match(line)
            if _is_secret_callout(line):
                quotes = [quote_end for tag, quote_end in around if tag == "blockquote"]
                yield _Passage(number, 0, max([passage_end, *quotes[-1:]]))
            elif (label and label.end() == len(line)) or patterns.line_as_title.fullmatch(
                line[:300]
            ):
                next_heading = headings[bisect_right(headings, number)]
                is_in_quote = around and around[-1][0] == "blockquote"
                has_own_lines = around and any(map(str.strip, lines[number + 1 : passage_end][:2]))
                is_enclosed = is_in_quote or has_own_lines or (around and not label)
                yield _Passage(number, 0, passage_end if is_enclosed else next_heading)
            elif label:
                yield _Passage(number, 0, passage_end)
            elif patterns.tag.search(line):
                is_alone = all(word.startswith("#") for word in line.split()) and end == start + 1
                next_heading = headings[bisect_right(headings, number)]
                yield _Passage(start, 0, next_heading if is_alone else passage_end)
            elif later := patterns.later_label.search(line):
                yield _Passage(number, later.start(), passage_end)


def _is_secret_callout(line: str) -> bool:
    """Return whether a line opens a callout whose kind or title names a secret."""
    callouts = list(_CALLOUT.finditer(line))
    return any(secret_patterns().name.search(callout[0]) for callout in callouts) or bool(
        callouts and _is_secret_title(line[callouts[0].end() :])
    )


def _table_parts(lines: Sequence[str]) -> Iterator[_Passage]:
    """Yield each row of a table that is named as a secret, or the table if a column is."""
    number = 0
    while number < len(lines):
        end = number + 1
        cells = lines[number].split("|")
        if len(cells) > 1 and any(
            secret_patterns().bare_title.fullmatch(cell[:300])
            and not re.search("hidden|private", cell, re.I)
            for cell in cells
        ):
            if end < len(lines) and re.fullmatch(r"[\s>|:-]+", lines[end]):
                while end < len(lines) and lines[end].strip():
                    end += 1
                yield _Passage(number, 0, end)
            elif lines[number].lstrip(" >").startswith("|"):
                yield _Passage(number, 0, end)
        number = end


def _without_secret_marks(lines: Sequence[str]) -> str:
    """Return a secret passage without the heading, label or callout marks that began it."""
    first, *rest = lines
    if _is_secret_callout(first):
        first, *rest = (_QUOTE_MARK.sub("", line) for line in lines)
        first = _CALLOUT.sub("", first, count=1).strip()
    if "|" not in first and not _FENCE.match(first):
        first = (
            ""
            if secret_patterns().bare_title.fullmatch(first[:300]) and len(first) <= 300
            else first
        )
        first = secret_patterns().label.sub("", first)
    if not first and rest and re.fullmatch(r"=+|-+", rest[0].strip()):
        rest = rest[1:]
    return "\n".join((first, *rest))
