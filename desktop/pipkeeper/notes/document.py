"""Parses a page's Markdown into plain blocks of styled text, for the window, the TV and paper.

Line breaks stay, raw HTML stays text, and an indented line is not code.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from urllib.parse import unquote

from pipkeeper.notes.links import ADDRESS, WIKI_LINK, WikiLink, is_picture_name, parse_wiki_link
from pipkeeper.notes.secrets import split_secrets

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_TASK_BOX = re.compile(r"\[([ xX])\](?: +|$)")
_CALLOUT_MARK = re.compile(r"\[!([\w -]+)(?:\|[^\]\n]*)?\][+-]? *")
_DEFINES_AN_ADDRESS = re.compile(r"\[[^\]]*\]:\s*(?:[<#]|\S*?(?:/|\w[.:]\w))")
_STYLES = {"strong": "bold", "em": "italic", "s": "struck"}


class Run(NamedTuple):
    """Holds some words in one style. A line break is a newline in `text`."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    # A link to a page, or else to an address outside the campaign.
    link: WikiLink | None = None
    address: str = ""
    # The name or path of a picture that stands here. `text` is then its description, if any.
    picture: str = ""


Runs = tuple[Run, ...]


class Block(NamedTuple):
    """Holds one paragraph, heading, table, piece of code or dividing line of a page."""

    kind: Literal["paragraph", "heading", "table", "code", "divider"]
    runs: Runs = ()
    # The line of the text on which it begins, from 0.
    line: int = 0
    # Of a heading, from 1.
    level: int = 0
    # How many lists and quotations it is inside.
    list_depth: int = 0
    quote_depth: int = 0
    # The first block of a list's item has its bullet or number, or else a task box.
    marker: str = ""
    is_ticked: bool | None = None
    # A table's cells by row, the head row first.
    rows: tuple[tuple[Runs, ...], ...] = ()


@lru_cache(maxsize=32)
def parse_page(text: str) -> tuple[Block, ...]:
    """Return the blocks of a page's text, secrets and all. It is for the GM's eyes."""
    return tuple(_blocks(_parser().parse(text)))


def parse_for_players(text: str) -> tuple[Block, ...]:
    """Return the blocks that players may read: no secrets, and of a link only its words."""

    def unlinked(runs: Runs) -> Runs:
        return tuple(run._replace(link=None, address="") for run in runs)

    return tuple(
        block._replace(
            runs=unlinked(block.runs), rows=tuple(tuple(map(unlinked, row)) for row in block.rows)
        )
        for block in parse_page(split_secrets(text).public)
    )


def all_runs(blocks: Sequence[Block]) -> Iterator[Run]:
    """Yield every run of these blocks in reading order, with those in tables."""
    for block in blocks:
        yield from block.runs
        yield from (run for row in block.rows for cell in row for run in cell)


def plain_text(blocks: Sequence[Block]) -> str:
    """Return the words of these blocks with no marks, a block or a table's row to a line."""

    def words(runs: Runs) -> str:
        return "".join(run.text for run in runs if not run.picture)

    lines = []
    for block in blocks:
        lines.append(f"{block.marker} {words(block.runs)}".strip())
        lines += (" · ".join(map(words, row)) for row in block.rows)
    return "\n".join(filter(None, lines))


@cache
def _parser() -> "MarkdownIt":
    # Loaded when first needed, to keep the app's start quick.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "wiki_link", _read_wiki_link)
    parser.block.ruler.at("reference", _read_link_definition)
    return parser.disable("code")


def _read_link_definition(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """Read "[1]: map.png" as Markdown does, but leave a line such as "[Guard]: Halt!" as text."""
    from markdown_it.rules_block import reference

    start = state.bMarks[line] + state.tShift[line]
    is_definition = _DEFINES_AN_ADDRESS.match(state.src, start, state.eMarks[line])
    return bool(is_definition) and reference(state, line, end, silent)


def _read_wiki_link(state: "StateInline", silent: bool) -> bool:
    """Add a token if a wiki link begins at the parser's place. Return whether one does."""
    match = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        state.push("wiki_link", "", 0).content = match[0]
    state.pos = match.end()
    return True


def _blocks(tokens: Sequence["Token"]) -> Iterator[Block]:
    """Yield a block for each of the parser's leaves, with its place in lists and quotations."""
    list_depth = 0
    quote_depth = 0
    marker = ""
    table: list[list[Runs]] | None = None
    for index, token in enumerate(tokens):
        line = token.map[0] if token.map else 0
        place = Block("paragraph", (), line, 0, list_depth, quote_depth, marker)
        if token.tag in ("ul", "ol"):
            list_depth += token.nesting
        elif token.tag == "blockquote":
            quote_depth += token.nesting
        elif token.type == "list_item_open":
            marker = f"{token.info}{token.markup}" if token.info else "•"
        elif token.type == "list_item_close" and marker:
            marker = ""
            yield place
        elif token.type == "table_open":
            table = []
        elif table is not None and token.type == "tr_open":
            table.append([])
        elif table is not None and token.type == "inline":
            table[-1].append(tuple(_runs(token.children or [])))
        elif table is not None and token.type == "table_close":
            yield place._replace(kind="table", rows=tuple(map(tuple, table)))
            table = None
            marker = ""
        elif token.type in ("inline", "fence", "hr"):
            yield _leaf(place, token, tokens[index - 1])
            marker = ""


def _leaf(place: Block, token: "Token", opening: "Token") -> Block:
    """Return the block for a paragraph, a heading, some code or a dividing line."""
    if token.type == "hr":
        return place._replace(kind="divider")
    if token.type == "fence":
        return place._replace(kind="code", runs=(Run(token.content.rstrip("\n"), code=True),))
    runs = tuple(_runs(token.children or []))
    if opening.type == "heading_open":
        return place._replace(kind="heading", runs=runs, level=int(opening.tag[1]))
    first = runs[0].text if runs else ""
    if place.marker and _TASK_BOX.match(token.content) and (box := _TASK_BOX.match(first)):
        words = runs[0]._replace(text=first[box.end() :])
        return place._replace(runs=(words, *runs[1:]), marker="", is_ticked=box[1] != " ")
    if place.quote_depth and (callout := _CALLOUT_MARK.match(first)):
        title = first[callout.end() :] or callout[1].capitalize()
        runs = (runs[0]._replace(text=title, bold=True), *runs[1:])
    return place._replace(runs=runs)


def _runs(tokens: Sequence["Token"]) -> Iterator[Run]:
    """Yield the styled runs of one paragraph, heading or cell."""
    style = Run("")
    for token in tokens:
        if token.tag in _STYLES:
            switch: dict[str, Any] = {_STYLES[token.tag]: token.nesting > 0}
            style = style._replace(**switch)
        elif token.type == "link_open":
            target = str(token.attrs["href"])
            if ADDRESS.match(target):
                style = style._replace(address=target)
            else:
                style = style._replace(link=parse_wiki_link(f"[[{unquote(target)}]]"))
        elif token.type == "link_close":
            style = style._replace(link=None, address="")
        elif token.type == "wiki_link":
            link = parse_wiki_link(token.content)
            if token.content.startswith("!") and is_picture_name(link.page):
                yield style._replace(picture=link.page)
            else:
                yield style._replace(text=link.words, link=link)
        elif token.type == "image":
            yield style._replace(text=token.content, picture=unquote(str(token.attrs["src"])))
        elif token.type in ("softbreak", "hardbreak"):
            yield style._replace(text="\n")
        elif token.content:
            yield style._replace(text=token.content, code=token.type == "code_inline")
