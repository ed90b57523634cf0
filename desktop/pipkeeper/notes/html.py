"""Writes a page's blocks as the HTML that Qt's rich text shows. Users' words are always escaped."""

from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from pipkeeper.notes.document import Block, Run, Runs

_HEADING_SIZES = {1: "x-large", 2: "large"}
_INDENT = 18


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


def page_html(blocks: Sequence[Block], look: HtmlLook) -> str:
    """Return the HTML for a page's blocks."""
    return "".join(_block_html(block, look) for block in blocks)


def _block_html(block: Block, look: HtmlLook) -> str:
    if block.kind == "divider":
        return "<hr>"
    if block.kind == "table":
        return _table_html(block, look)
    words = _runs_html(block.runs, look)
    indent = _INDENT * (block.list_depth + block.quote_depth)
    style = f"white-space: pre-wrap; margin: 0 0 {2 if block.list_depth else 7}px {indent}px;"
    if block.kind == "heading":
        size = _HEADING_SIZES.get(block.level, "medium")
        style += f" margin-top: 7px; margin-bottom: 3px; font-weight: 600; font-size: {size};"
    if block.quote_depth:
        style += f" font-style: italic; color: {look.muted};"
    if block.is_ticked is not None:
        words = f"{look.task(block, '☑' if block.is_ticked else '☐')} {words}"
    elif block.marker:
        words = f"{escape(block.marker)} {words}"
    if block.marker or block.is_ticked is not None:
        style += f" text-indent: -{_INDENT - 6}px;"
    return f'<p style="{style}">{words}</p>'


def _table_html(table: Block, look: HtmlLook) -> str:
    """Return a table, with its first row as the head."""
    rows = []
    for index, cells in enumerate(table.rows):
        tag = "td" if index else "th"
        rows.append(
            "".join(f'<{tag} align="left">{_runs_html(cell, look)}</{tag}>' for cell in cells)
        )
    style = f"border-collapse: collapse; border-color: {look.line}; margin: 4px 0 8px 0;"
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table border="1" cellpadding="4" style="{style}">{body}</table>'


def _runs_html(runs: Runs, look: HtmlLook) -> str:
    """Return the HTML for the words of one paragraph or cell."""
    pieces = []
    for run in runs:
        words = look.picture(run) if run.picture else escape(run.text).replace("\n", "<br>")
        for tag, is_on in (
            ("b", run.bold),
            ("i", run.italic),
            ("s", run.struck),
            ("code", run.code),
        ):
            words = f"<{tag}>{words}</{tag}>" if is_on else words
        pieces.append(look.link(run, words) if run.link or run.address else words)
    return "".join(pieces)
