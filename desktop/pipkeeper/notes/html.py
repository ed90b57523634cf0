"""Writes a page's blocks as the HTML that Qt's rich text shows. Users' words are always escaped."""

from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from pipkeeper.notes.document import Block, Run, Runs

_HEADING_SIZES = {1: "x-large", 2: "large"}
_INDENT = 18
# The fonts have this weight. A heavier one would be faked by smearing their letters.
_BOLD = "font-weight: 600;"


class HtmlLook(NamedTuple):
    """Holds the colours of a page, and says how its links, task boxes and pictures are written."""

    muted: str
    line: str
    # Given a run and its words as HTML, returns them as a link or as they are.
    link: Callable[[Run, str], str] = lambda run, words: words
    # Given a task's block and its box as HTML, returns the box as a link or as it is.
    task: Callable[[Block, str], str] = lambda block, box: box
    # Given a run that is a picture, returns its HTML.
    picture: Callable[[Run], str] = lambda run: ""
    # How far apart the document's tab stops are, if a list's words are to line up at them.
    tab_stop: int = 0


def page_html(blocks: Sequence[Block], look: HtmlLook) -> str:
    """Return the HTML for a page's blocks."""
    return "".join(_block_html(block, look) for block in blocks)


def _block_html(block: Block, look: HtmlLook) -> str:
    if block.kind == "divider":
        return "<hr>"
    if block.kind == "table":
        return _table_html(block, look)
    words = _runs_html(block.runs, look)
    indent = (look.tab_stop or _INDENT) * (block.list_depth + block.quote_depth)
    gap = 2 if block.list_depth else 7
    style = f"white-space: pre-wrap; margin: {gap}px 0 {gap}px {indent}px;"
    if block.kind == "heading":
        size = _HEADING_SIZES.get(block.level, "medium")
        style += f" margin-top: 11px; margin-bottom: 3px; {_BOLD} font-size: {size};"
    if block.quote_depth:
        style += f" font-style: italic; color: {look.muted};"
    space = "\t" if look.tab_stop else " "
    if block.is_ticked is not None:
        words = f"{look.task(block, '☑' if block.is_ticked else '☐')}{space}{words}"
    elif block.marker:
        words = f"{escape(block.marker)}{space}{words}"
    if block.marker or block.is_ticked is not None:
        style += f" text-indent: -{look.tab_stop or _INDENT - 6}px;"
    return f'<p style="{style}">{words}</p>'


def _table_html(table: Block, look: HtmlLook) -> str:
    """Return a table, with its first row as the head."""
    rows = []
    for index, cells in enumerate(table.rows):
        style = f"border: 1px solid {look.line}; padding: 3px 8px; {'' if index else _BOLD}"
        rows.append("".join(f'<td style="{style}">{_runs_html(cell, look)}</td>' for cell in cells))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table style="border-collapse: collapse; margin: 4px 0 8px 0;">{body}</table>'


def _runs_html(runs: Runs, look: HtmlLook) -> str:
    """Return the HTML for the words of one paragraph or cell."""
    pieces = []
    for run in runs:
        words = look.picture(run) if run.picture else escape(run.text).replace("\n", "<br>")
        words = f'<span style="{_BOLD}">{words}</span>' if run.bold else words
        for tag, is_on in (("i", run.italic), ("s", run.struck), ("code", run.code)):
            words = f"<{tag}>{words}</{tag}>" if is_on else words
        pieces.append(look.link(run, words) if run.link or run.address else words)
    return "".join(pieces)
