"""Works out what a page shows on the players' screen and on paper: its words and its pictures."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from pipkeeper.notes.document import (
    Block,
    Run,
    Runs,
    all_runs,
    parse_for_players,
    plain_text,
)
from pipkeeper.notes.links import WIKI_LINK, is_picture_name, parse_wiki_link, title_key
from pipkeeper.notes.secrets import split_secrets
from pipkeeper.rules.notebook_page import Page

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\r?\n[\w -]+:.*?\n---[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_LINE_OF_TAGS = re.compile(r"^(?:#[^\W\d][\w/-]*(?:[ \t]+|$))+$\n?", re.MULTILINE)
_FILE_NAME = re.compile(r".*\.(pdf|mp[34]|m4a|ogg|wav|flac|webm|mov|canvas|excalidraw)", re.I)
# Markdown allows no spaces in a link's target, and would show all of it as text.
_TARGET_WITH_SPACES = re.compile(
    r"\]\(([^()<>\n\"]{1,300}\.[a-z]{2,4}(?:#[^()<>\n]{0,99})?)\)", re.I
)


class ShownPage(NamedTuple):
    """Holds all that players may get of a revealed page. It has no file's name and no link."""

    title: str
    # With no pictures in them.
    blocks: tuple[Block, ...]
    # The keys of its pictures in the campaign's file, the main one first.
    pictures: tuple[str, ...]


def shown_to_players(page: Page) -> ShownPage:
    """Return what players get of a page, once it is revealed."""
    return ShownPage(page.display_title, *_words_and_pictures(page))


def split_front_matter(text: str) -> tuple[str, str]:
    """Return the front matter that came with a pasted note, if any did, and the rest."""
    end = match.end() if (match := _FRONT_MATTER.match(text)) else 0
    return text[:end], text[end:]


@lru_cache(maxsize=32)
def _words_and_pictures(page: Page) -> tuple[tuple[Block, ...], tuple[str, ...]]:
    _front_matter, public = split_front_matter(split_secrets(page.text).public)
    public = WIKI_LINK.sub(_link_as_words, _LINE_OF_TAGS.sub("", public))
    blocks = parse_for_players(_TARGET_WITH_SPACES.sub(r"](<\1>)", public))
    pictures = picture_keys(page, blocks)
    # The main picture may be one that the text has, and the text may have it only in a secret.
    is_secret = page.picture not in pictures and any(
        key == page.picture and _is_named(name, f"{page.text}\n{page.secret}")
        for name, key in page.inline_pictures
    )
    main = [page.picture] if page.picture and not is_secret else []
    words = without_title(without_pictures(blocks), page)
    return words, tuple(dict.fromkeys([*main, *pictures]))


def picture_keys(page: Page, blocks: Sequence[Block]) -> list[str]:
    """Return the keys of the stored pictures that these blocks of a page show, in order."""
    keys = dict(page.inline_pictures)
    return [keys[run.picture] for run in all_runs(blocks) if run.picture in keys]


def without_title(blocks: tuple[Block, ...], page: Page) -> tuple[Block, ...]:
    """Return the blocks without a first heading that only repeats the page's title."""
    repeats = (
        blocks
        and blocks[0].kind == "heading"
        and title_key(plain_text(blocks[:1])) == title_key(page.title)
    )
    return blocks[1:] if repeats else blocks


def without_pictures(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Return the blocks without their pictures, and without the lines that had nothing else."""
    kept = []
    for block in blocks:
        rows = tuple(tuple(map(_words_only, row)) for row in block.rows)
        runs = _words_only(block.runs)
        if runs or not block.runs:
            kept.append(block._replace(runs=runs, rows=rows))
    return tuple(kept)


def opening(blocks: Sequence[Block], most: int) -> tuple[Block, ...]:
    """Return the blocks as far as their first `most` letters, cut after a whole word."""
    kept: list[Block] = []
    for block in blocks:
        # Even an empty block takes room.
        length = max(sum(len(run.text) for run in all_runs([block])), 1)
        if length > most:
            return (*kept, *_cut(block, most))
        kept.append(block)
        most -= length
    return tuple(kept)


def _cut(block: Block, most: int) -> Iterator[Block]:
    """Yield the start of a block that is longer than `most` letters, and an ellipsis."""
    rows = []
    for row in block.rows:
        most -= max(sum(len(run.text) for cell in row for run in cell), 1)
        if most < 0:
            break
        rows.append(row)
    if rows:
        yield block._replace(rows=tuple(rows))
    if not block.runs:
        yield Block("paragraph", (Run("…"),))
        return
    runs = []
    for run in block.runs:
        if len(run.text) > most:
            start = run.text[:most]
            whole_words = start.rpartition(" ")[0]
            words = whole_words if len(start) - len(whole_words) < 40 else start
            runs.append(run._replace(text=f"{words.rstrip()}…"))
            break
        runs.append(run)
        most -= len(run.text)
    yield block._replace(runs=tuple(runs))


def _words_only(runs: Runs) -> Runs:
    if not any(run.picture for run in runs):
        return runs
    kept: list[Run] = []
    for run in runs:
        starts_line = not kept or kept[-1].text == "\n"
        if not run.picture and not (starts_line and run.text.isspace()):
            kept.append(run)
    return tuple(kept[:-1] if kept and kept[-1].text == "\n" else kept)


def _link_as_words(match: re.Match[str]) -> str:
    """Return a wiki link with nothing but what players may read, even in code or a table."""
    link = parse_wiki_link(match[0])
    has_words = bool(match[0][:-2].partition("|")[2].strip())
    if match[0].startswith("!"):
        # What is embedded is shown in place of its name, so the name was not written to be read.
        return f"![[{link.page}]]" if is_picture_name(link.page) else ""
    if has_words:
        return re.sub(r"[\\`*_#|~<&+=.)>-]", r"\\\g<0>", link.words)
    if is_picture_name(link.page) or _FILE_NAME.fullmatch(link.page):
        return ""
    # A folder's name may tell more than the page's does.
    return f"[[{link.title}#{link.heading}]]" if link.heading else f"[[{link.title}]]"


def _is_named(picture: str, text: str) -> bool:
    """Return whether a text has a picture's name, as it is or as an address would spell it."""
    return picture in text or picture in unquote(text)
