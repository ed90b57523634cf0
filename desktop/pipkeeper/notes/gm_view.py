"""Arranges a page's text for the GM to read, and makes the edits that clicks on it ask for."""

import re
from functools import lru_cache
from typing import NamedTuple

from pipkeeper.notes.document import Block, Run, parse_page, plain_text
from pipkeeper.notes.links import WIKI_LINK, parse_wiki_link
from pipkeeper.notes.secrets import split_secrets
from pipkeeper.notes.shown import split_front_matter, without_title
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import one_line

_BOX = re.compile(r"(?<=\[)[ xX](?=\])")
_COMMENT = re.compile(r"%%(.*?)%%", re.DOTALL)
_PREVIEWED_CHARACTERS = 400
_PICTURE_OR_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,200})\]\([^()\n]{0,500}\)")
_MARKS = re.compile(
    r"^[ \t>|:=*_-]{3,}$|^[ \t>]*(?:#{1,6} |[-*+] (?:\[[ xX]\] )?|\[![^\]\n]{1,40}\][+-]?)?"
    r"|[*`|]|~~|(?<!\w)_+|_+(?!\w)",
    re.MULTILINE,
)


class ShownText(NamedTuple):
    """Holds the blocks of a text, and apart from them those that it keeps from the players."""

    blocks: tuple[Block, ...]
    withheld: tuple[Block, ...] = ()

    @property
    def tasks(self) -> list[Block]:
        return [block for block in (*self.blocks, *self.withheld) if block.is_ticked is not None]


def shown_text(text: str, is_secret: bool) -> ShownText:
    """Return a page's text as the GM sees it. In the page's secret, nothing need be set apart."""
    if is_secret:
        return ShownText(parse_page(_COMMENT.sub(r"\1", text)))
    public, secret = split_secrets(text)
    front_matter, public = split_front_matter(public)
    fields = front_matter.strip().strip("-").strip()
    withheld = [Block("code", (Run(fields, code=True),))] if fields else []
    return ShownText(parse_page(public), (*withheld, *parse_page(secret)))


def printed_parts(page: Page) -> tuple[tuple[Block, ...], tuple[Block, ...]]:
    """Return the blocks of a page that may be read aloud, and all that are secret."""
    text = shown_text(page.text, is_secret=False)
    secret = shown_text(page.secret, is_secret=True)
    return without_title(text.blocks, page), (*text.withheld, *secret.blocks)


def with_task_toggled(text: str, is_secret: bool, number: int) -> str | None:
    """Return a text with one of its shown tasks, from 0, ticked or cleared.

    Return None if that cannot be done without changing what is secret.
    """
    shown = shown_text(text, is_secret)
    wanted = [task.is_ticked != (index == number) for index, task in enumerate(shown.tasks)]
    words = next((run.text for run in shown.tasks[number].runs if run.text.strip()), "").strip()
    # Secrets are shown out of order, and code may look like a task, so the likely boxes are tried.
    boxes = sorted(
        enumerate(_BOX.finditer(text)),
        key=lambda box: (
            words not in text[box[1].end() :].partition("\n")[0],
            abs(box[0] - number),
        ),
    )
    for _number, box in boxes:
        toggled = text[: box.start()] + ("x" if box[0] == " " else " ") + text[box.end() :]
        after = shown_text(toggled, is_secret)
        if [task.is_ticked for task in after.tasks] == wanted:
            return toggled if plain_text(after.blocks) == plain_text(shown.blocks) else None
    return None


def with_picture(before: str, after: str, name: str) -> str:
    """Return a text with a picture between its two halves, on a line of its own if it can be.

    What was secret stays so, and a picture that is put inside a secret is secret too.
    """
    picture = f"![[{name}]]"

    def public(text: str) -> str:
        return "".join(split_secrets(text).public.replace(">", "").split())

    rest_of_line, newline, later = after.partition("\n")
    line = before.rpartition("\n")[2] + rest_of_line
    quote_marks = line[: len(line) - len(line.lstrip("> "))]
    opening = f"\n{quote_marks}" if line != quote_marks else ""
    under_the_line = f"{before}{rest_of_line}{opening}{picture}{newline}{later}"
    in_the_line = f"{before}{picture}{after}"
    is_secret = picture not in public(in_the_line)
    for text in (under_the_line, in_the_line):
        shown = public(text)
        if (shown if is_secret else shown.replace(picture, "")) == public(before + after):
            return text
    return f"{before}{after}\n\n%%{picture}%%"


def source_position(text: str, shown: str, position: int) -> int:
    """Return the place in a text that best matches a place in its words as they are shown."""
    expected = position * len(text) / max(len(shown), 1)
    for length in (24, 12, 6, 3):
        before, after = shown[max(position - length, 0) : position], shown[position:][:length]
        for words, offset in ((before + after, len(before)), (before, len(before)), (after, 0)):
            matches = re.finditer(re.escape(words), text) if words.strip() else ()
            if places := [match.start() + offset for match in matches]:
                return min(places, key=lambda place: abs(place - expected))
    return len(text)


@lru_cache(maxsize=256)
def opening_words(text: str) -> str:
    """Return the start of a page's text on one line, with no marks and no secrets.

    The list of pages may be on show when the app starts, so this spares it the Markdown parser.
    """
    # A mark at the end of a paragraph can make all of it secret.
    end = text.find("\n\n", _PREVIEWED_CHARACTERS)
    _front_matter, words = split_front_matter(split_secrets(text[:end] if end > 0 else text).public)
    words = WIKI_LINK.sub(
        lambda link: "" if link[0].startswith("!") else parse_wiki_link(link[0]).words,
        words[: 2 * _PREVIEWED_CHARACTERS],
    )
    words = _PICTURE_OR_LINK.sub(lambda link: "" if link[1] else link[2], words)
    return one_line(_MARKS.sub("", words))
