"""Reads wiki links such as [[Page#Heading|words]], and finds the page that each leads to."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from pipkeeper.rules.notebook_page import Page

WIKI_LINK = re.compile(r"!?\[\[([^\[\]\n]{1,500})\]\]")
ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)
# Code is matched too, so that what looks like a link inside it is passed over.
_LINK_OR_CODE = re.compile(
    r"```(?s:.*?)```|`[^`\n]+`|\[(?<!\\\[)(?:(?P<wiki>\[[^\[\]\n]{1,500}\]\])"
    r"|[^\[\]\n]{0,500}\]\((?P<path><[^<>\n]{1,500}>|[^\s()]{1,500})\))"
)
_PICTURE_NAME = re.compile(r".*\.(png|jpe?g|webp|gif|bmp|tiff?|svg|avif)", re.I)
_APOSTROPHES = re.compile("[‘’ʼ`´]")


class WikiLink(NamedTuple):
    """Holds where a link leads, and the words that stand for it."""

    # As written: a title or an alias, perhaps after a folder. Empty for the link's own page.
    page: str
    heading: str
    words: str

    @property
    def title(self) -> str:
        """Return the page's name without its folder and without ".md"."""
        return self.page.rpartition("/")[2].removesuffix(".md")


def parse_wiki_link(source: str) -> WikiLink:
    """Return the parts of a link that is written as [[Page#Heading|words]]."""
    inside = source.removeprefix("!")[2:-2].replace("\\|", "|")
    target, _, words = (part.strip() for part in inside.partition("|"))
    page, _, heading = (part.strip() for part in target.partition("#"))
    return WikiLink(page, heading, words or " › ".join(filter(None, (page, heading))))


def find_links(text: str) -> Iterator[tuple[re.Match[str], WikiLink]]:
    """Yield each link to a page in some Markdown, much more quickly than parsing it would."""
    for match in _LINK_OR_CODE.finditer(text) if "[" in text else ():
        if match["wiki"]:
            yield match, parse_wiki_link(match[0])
        elif (path := (match["path"] or "").strip("<>")) and not ADDRESS.match(path):
            yield match, parse_wiki_link(f"[[{unquote(path)}]]")


def without_links(text: str) -> str:
    """Return some Markdown with a blank in the place of each link and piece of code."""
    return _LINK_OR_CODE.sub("\0", text) if "[" in text else text


def is_picture_name(name: str) -> bool:
    return bool(_PICTURE_NAME.fullmatch(name))


def title_key(title: str) -> str:
    """Return a title as links compare it, whatever its case, spacing or kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFC", _APOSTROPHES.sub("'", title)).casefold().split())


class PageDirectory:
    """Finds a notebook's pages by their titles and aliases. A title beats an alias."""

    def __init__(self, pages: Iterable[Page]) -> None:
        pages = list(pages)
        self._pages: dict[str, Page] = {}
        for page in pages:
            self._pages.setdefault(title_key(page.title), page)
        for page in pages:
            for alias in page.aliases:
                self._pages.setdefault(title_key(alias), page)
        self._pages.pop("", None)

    def find(self, name: str) -> Page | None:
        """Return the page that a link names. A folder before the name, and ".md", are optional."""
        key = title_key(name)
        bare = key.removesuffix(".md")
        candidates = (key, bare, bare.rpartition("/")[2])
        return next((self._pages[name] for name in candidates if name in self._pages), None)
