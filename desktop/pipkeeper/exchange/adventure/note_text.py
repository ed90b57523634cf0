"""Turns the text of one note into a page, and splits a long note at its headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange.adventure.front_matter import Properties, split_front_matter
from pipkeeper.exchange.adventure.tidying import HEADING, plugins_needed_by, split_tidily
from pipkeeper.exchange.adventure.vocabulary import (
    aspect_keys,
    dice_keys,
    kind_keys,
    kind_named,
    lethal_keys,
)
from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.i18n.numbers import format_number
from pipkeeper.notes.document import all_runs, parse_page, plain_text
from pipkeeper.notes.links import is_picture_name, title_key
from pipkeeper.notes.secret_words import secret_patterns
from pipkeeper.notes.secrets import SplitNote, split_secrets
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import one_line, shortened

SECRET_CALLOUT = "> [!secret]"

_TAG_LINE = re.compile(r"^ *(?:#(?!\d+\b)[\w/-]+(?:[ ,]+|$))+(?:\n|\Z)", re.M)
_TAG = re.compile(r"(?<!\S)#([\w/-]+)")
_PICTURE_LINE = re.compile(r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)")
_PICTURE_KEYS = ("picture", "image", "portrait", "cover", "banner")
# What notes apps keep for themselves.
_APP_KEYS = {
    *("cssclass", "cssclasses", "publish", "dg-publish", "permalink", "obsidianuimode", "icon"),
    *("created", "modified", "updated", "date created", "date modified", "id", "uid", "layout"),
}
# Characters of a private plane, which no mark of a secret depends on.
_FIRST_MARKER = 0xF0000
_MOST_MARKERS = 60_000


class NoteText(NamedTuple):
    """Holds a note as a page whose pictures are still to be found."""

    page: Page
    # The name of its main picture, if it has one.
    picture: str = ""
    # Where some of its pictures are, by their names in the text.
    picture_paths: tuple[tuple[str, str], ...] = ()
    # Its text with the main picture still in place, in case that picture cannot be had.
    whole_text: str = ""
    order: int | None = None
    remarks: tuple[str, ...] = ()


def read_note(text: str, name: str, heading: str | None = None) -> NoteText:
    """Return the page that a note describes. `name` is its file's path, from the chosen folder on.

    A part of a split note is given the heading with which it begins.
    """
    path = PurePosixPath(name)
    front_matter, body = split_front_matter(text)
    properties = Properties(front_matter)
    is_verbatim = properties.switch("verbatim")
    title = properties.text("title")
    aliases = properties.phrases("aliases", "alias")
    if not is_verbatim:
        title = one_line(title or "")
        if title and title_key(path.stem) not in map(title_key, (title, *aliases)):
            # Links name the file.
            aliases += (one_line(path.stem),)
        title = title or None
    title = (heading or one_line(path.stem)) if title is None else title
    properties.drop_if_among("name", (title, path.stem, *aliases))
    named_kinds = properties.phrases(*kind_keys())
    tags = [tag for tags in properties.phrases("tags", "tag") for tag in tags.split()]
    named_picture = _picture_in(properties.text(*_PICTURE_KEYS) or "")
    if is_verbatim:
        public, secret, picture = _verbatim_parts(body, named_picture)
        whole_text = public
    else:
        public, secret = _split_tagged(body, tags)
        tags += _TAG.findall("".join(_TAG_LINE.findall(body)))
        whole_text = _without_title(public, title)
        public, picture = _take_main_picture(whole_text, named_picture)
    dice = properties.number(*dice_keys())
    kind = kind_named([*named_kinds, *tags, str(path.parent)]) or ("threat" if dice else "note")
    page = Page(
        id=0,
        kind=kind,
        title=title,
        text=public,
        pinned=properties.switch("pinned"),
        dice=dice or 0,
        lethal=properties.switch(*lethal_keys()),
        aspects=properties.phrases(*aspect_keys()),
        aliases=aliases,
    )
    order = properties.number("order")
    picture_paths = tuple(properties.pairs("pictures").items())
    others = {key: entry for key, entry in properties.remaining().items() if key not in _APP_KEYS}
    secret = "\n\n".join(filter(None, (secret, "\n".join([*others.values(), *properties.broken]))))
    remarks = _remarks(body, named_kinds, list(others), properties.broken)
    return NoteText(
        replace(page, secret=secret),
        picture or named_picture,
        picture_paths,
        whole_text,
        order,
        tuple(remarks),
    )


def pictures_named_in(text: str) -> list[str]:
    """Return the names of the pictures that a text shows, in order and each once."""
    if "![" not in text:
        return []
    return list(dict.fromkeys(run.picture for run in all_runs(parse_page(text)) if run.picture))


def split_at_headings(text: str) -> list[tuple[str, str]]:
    """Return each part of a note with its heading, or nothing if it has too few headings.

    The first part has no heading, and keeps the front matter. A secret is never cut in two.
    """
    body = split_front_matter(text)[1]
    lines = body.split("\n")
    if sum(1 for line in lines if HEADING.match(line)) < 2:
        return []
    headings = [
        block
        for block in parse_page(body)
        if block.kind == "heading" and HEADING.match(lines[block.line])
    ][:_MOST_MARKERS]
    marked = list(lines)
    for number, heading in enumerate(headings):
        marked[heading.line] = re.sub(
            r"#\s+", rf"\g<0>{chr(_FIRST_MARKER + number)}", lines[heading.line], count=1
        )
    shown = set(split_secrets("\n".join(marked)).public)
    headings = [block for n, block in enumerate(headings) if chr(_FIRST_MARKER + n) in shown]
    counts = Counter(heading.level for heading in headings)
    level = min((level for level, count in counts.items() if count > 1), default=0)
    starts = [heading.line for heading in headings if heading.level <= level]
    if not starts:
        return []
    parts = [("", text.removesuffix(body) + "\n".join(lines[: starts[0]]))]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        title = one_line(plain_text(parse_page(split_secrets(lines[start]).public)))
        parts.append((title or pgettext("page", "Untitled"), "\n".join(lines[start:end])))
    return parts


def _split_tagged(body: str, tags: Sequence[str]) -> SplitNote:
    """Split a note into text and secret, and drop its lines of ordinary tags.

    A secret tag hides the whole note from its front matter, its first line or its last.
    """
    is_secret = secret_patterns().tag.search
    lines = body.strip().split("\n")
    outer = [line for line in (lines[0], lines[-1]) if _TAG_LINE.fullmatch(line)]
    if any(map(is_secret, [*outer, *(f"#{tag.lstrip('#')}" for tag in tags)])):
        return SplitNote("", _trimmed(_TAG_LINE.sub("", body)))
    return split_tidily(_TAG_LINE.sub(lambda line: line[0] if is_secret(line[0]) else "", body))


def _remarks(
    body: str, named_kinds: Sequence[str], others: Sequence[str], broken: Sequence[str]
) -> Iterator[str]:
    """Yield a sentence for each thing in a note that was not understood."""
    if named_kinds and not kind_named(named_kinds):
        # Translators: {word} is what the note gave as its kind, such as "faction".
        yield _("“{word}” is not a kind of page, so another kind was chosen.").format(
            word=shortened(named_kinds[0], 40)
        )
    if others:
        yield _("A page has no place for these properties, so they are secret: {names}.").format(
            names=some(others)
        )
    if broken:
        yield _("The property “{line}” could not be read, so it is in the page's secret.").format(
            line=shortened(broken[0], 40)
        )
    if plugins := plugins_needed_by(body):
        yield _(
            "These blocks need a plugin, so they are kept in the secret, as plain code: {names}."
        ).format(names=some(plugins))
    embedded = re.findall(r"!\[\[([^\[\]|#\n]+)", body)
    if links := [name for name in embedded if not is_picture_name(name.strip("\\ "))]:
        yield _("Only pictures can be embedded, so these are links: {names}.").format(
            names=some(links)
        )


def some(names: Sequence[str]) -> str:
    """Return a list of names in words, cut short if it is long."""
    shown = [shortened(name, 60) for name in names[:6]]
    if len(names) > 6:
        rest = len(names) - 5
        # Translators: the last item of a list of names that is cut short: "a, b and 3 more".
        shown[5] = ngettext("{count} more", "{count} more", rest).format(count=format_number(rest))
    return join_list(shown)


def _picture_in(value: str) -> str:
    """Return the name in a property such as "[[map.png|200]]" or "map.png"."""
    return value.strip().removeprefix("!").strip("[]").partition("|")[0].strip()


def _trimmed(text: str) -> str:
    return re.sub(r"\A\s*\n", "", text).rstrip()


def _without_title(text: str, title: str) -> str:
    """Return a text without a first heading that only repeats the title."""
    first, _newline, rest = _trimmed(text).partition("\n")
    if HEADING.match(first) and title_key(plain_text(parse_page(first))) == title_key(title):
        return _trimmed(rest)
    return _trimmed(text)


def _take_main_picture(text: str, named: str) -> tuple[str, str]:
    """Return a text without its main picture, and that picture's name if it had one.

    That is a picture on a line of its own, which comes first or is the only one.
    """
    names = pictures_named_in(text)
    if not names or named not in ("", names[0]) or "//" in names[0]:
        return text, ""
    lines = text.split("\n")
    for number, line in enumerate(lines if len(names) == 1 else lines[:1]):
        if _PICTURE_LINE.fullmatch(line.strip()) and pictures_named_in(line) == names[:1]:
            is_apart = not "".join(lines[max(number - 1, 0) : number]).strip()
            after = "\n".join(lines[number + 1 :])
            rest = "\n".join([*lines[:number], after.lstrip("\n") if is_apart else after])
            return _trimmed(rest), names[0]
    return text, ""


def _verbatim_parts(body: str, picture: str) -> tuple[str, str, str]:
    """Return the text, secret and picture of an exported note whose text must stay as it is.

    Only its last secret callout is the secret. Other marks stay in the text, and still hide things.
    """
    body = body.removeprefix(f"![[{picture}]]\n\n")
    before, callout, after = f"\n\n{body}".rpartition(f"\n\n{SECRET_CALLOUT}\n")
    if not callout:
        return body, "", picture
    quoted = re.match(r"(?:.+(?:\n|\Z))*", after)
    end = quoted.end() if quoted else 0
    secret = re.sub(r"(?m)^> ?", "", after[:end].removesuffix("\n"))
    added = after[end:].rstrip()
    return before[2:] + (f"\n{added}" if added else ""), secret, picture
