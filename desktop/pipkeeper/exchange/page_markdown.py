"""Writes a page's blocks as Markdown that any reader shows alike, with raw HTML still text."""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import quote

from pipkeeper.exchange.markdown import escaped
from pipkeeper.notes.document import Block, Run, Runs


def page_markdown(blocks: Sequence[Block], under_level: int) -> str:
    """Return the blocks as Markdown, with their headings below one of `under_level`."""
    lines: list[str] = []
    # How wide the marker of each open list's item is.
    widths: list[int] = []
    previous: Block | None = None
    for block in blocks:
        marker = "- " if block.is_ticked is not None or block.marker == "•" else f"{block.marker} "
        is_item = bool(marker.strip())
        if previous and not (is_item and previous.list_depth):
            lines.append(("> " * min(block.quote_depth, previous.quote_depth)).rstrip())
        widths = widths[: block.list_depth - is_item] + [len(marker)] * is_item
        quotes, indent = "> " * block.quote_depth, " " * sum(widths)
        first, *rest = _block_markdown(block, under_level).split("\n")
        if block.is_ticked is not None:
            first = f"[{'x' if block.is_ticked else ' '}] {first}"
        lines.append(f"{quotes}{marker.rjust(len(indent)) if is_item else indent}{first}")
        lines += (f"{quotes}{indent}{line}" for line in rest)
        previous = block
    return "\n".join(lines)


def _block_markdown(block: Block, under_level: int) -> str:
    if block.kind == "divider":
        return "* * *"
    if block.kind == "code":
        code = "".join(run.text for run in block.runs)
        fence = _backticks(code, 3)
        return f"{fence}\n{code}\n{fence}"
    if block.kind == "table":
        head, *rows = (f"| {' | '.join(map(_cell, row))} |" for row in block.rows)
        return "\n".join((head, "|" + "---|" * len(block.rows[0]), *rows))
    words = _runs_markdown(block.runs)
    if block.kind == "heading":
        return f"{'#' * min(block.level + under_level, 6)} {' '.join(words.split())}"
    return words


def _cell(runs: Runs) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", _runs_markdown(runs))


def _runs_markdown(runs: Runs) -> str:
    """Return the Markdown of one paragraph or cell, with its marks close against its words."""
    pieces = []
    for look, alike in groupby(runs, lambda run: (run.struck, run.bold, run.italic)):
        words = "".join(map(_run_markdown, alike))
        marks = "".join(mark for mark, is_on in zip(("~~", "**", "*"), look, strict=True) if is_on)
        if core := words.strip():
            words = words.replace(core, f"{marks}{core}{marks[::-1]}", 1)
        pieces.append(words)
    return "".join(pieces)


def _run_markdown(run: Run) -> str:
    if run.picture:
        return f"![{escaped(run.text)}]({quote(run.picture)})"
    if run.code:
        ticks = _backticks(run.text, 1)
        pad = " " if "`" in run.text else ""
        return f"{ticks}{pad}{run.text}{pad}{ticks}"
    words = escaped(run.text)
    return f"[{words}](<{run.address}>)" if run.address else words


def _backticks(code: str, least: int) -> str:
    """Return a row of backticks that is longer than any in the code."""
    return "`" * max([least, *(len(row) + 1 for row in re.findall("`+", code))])
