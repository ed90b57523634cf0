"""Finds which pages a page links to or names, and which pages link to it or name it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property

from pipkeeper.notes.links import PageDirectory, find_links, title_key, without_links
from pipkeeper.rules.notebook_page import Page

# These scripts put no space between words, or join particles to a name.
_UNSPACED = re.compile("CJK|IDEOGRAPHIC|HIRAGANA|KATAKANA|HANGUL|THAI|LAO|KHMER|MYANMAR|TIBETAN")
_STYLE_MARKS = re.compile(r"[*_~]|^[ \t>]+", re.M)


class _PageWords:
    """Holds a page's names, links and other words as they are compared, each worked out once."""

    def __init__(self, page: Page) -> None:
        self.page = page

    @cached_property
    def names(self) -> list[str]:
        return list(filter(None, map(_comparable, (self.page.title, *self.page.aliases))))

    @cached_property
    def links(self) -> list[str]:
        parts = (self.page.text, self.page.secret)
        return list(dict.fromkeys(link.page for part in parts for _, link in find_links(part)))

    @cached_property
    def prose(self) -> str:
        return _comparable(f"{without_links(self.page.text)}\n\0{without_links(self.page.secret)}")

    def place_of(self, names: Iterable[str]) -> int | None:
        """Return where the page first has one of these names outside its links, if it does."""
        places = [_place_of_name(name, self.prose) for name in names if name in self.prose]
        return min((place for place in places if place is not None), default=None)


class Mentions:
    """Answers which pages lead to which, reading again only the pages that have changed."""

    def __init__(self) -> None:
        self._pages: Sequence[Page] = ()
        self._words: dict[int, _PageWords] = {}
        self.directory = PageDirectory(())

    def update(self, pages: Sequence[Page]) -> None:
        """Take in the notebook as it now is."""
        if pages is self._pages:
            return
        known = self._words
        self._pages = pages
        self._words = {
            page.id: known[page.id]
            if page.id in known and known[page.id].page == page
            else _PageWords(page)
            for page in pages
        }
        self.directory = PageDirectory(pages)

    def named_in(self, page: Page) -> list[Page]:
        """Return the other pages that a page links to, then those that it names, in order."""
        words = _PageWords(page)
        linked = filter(None, map(self.directory.find, words.links))
        places = ((words.place_of(other.names), other.page) for other in self._words.values())
        named = sorted((place, other.id) for place, other in places if place is not None)
        page_ids = dict.fromkeys([*(other.id for other in linked), *(id_ for _, id_ in named)])
        return [self._words[page_id].page for page_id in page_ids if page_id != page.id]

    def leading_to(self, page: Page) -> list[Page]:
        """Return the other pages that link to a page, then those that only name it."""
        others = [words for words in self._words.values() if words.page.id != page.id]
        targets = {name: self.directory.find(name) for name in {n for w in others for n in w.links}}
        links = {name for name, target in targets.items() if target and target.id == page.id}
        names = _PageWords(page).names
        linking, naming = [], []
        for words in others:
            if not links.isdisjoint(words.links):
                linking.append(words.page)
            elif words.place_of(names) is not None:
                naming.append(words.page)
        return linking + naming


def _comparable(text: str) -> str:
    """Return words with no marks of emphasis or quotation, as titles are compared."""
    has_marks = any(mark in text for mark in "*_~>")
    return title_key(_STYLE_MARKS.sub("", text) if has_marks else text)


def _place_of_name(name: str, prose: str) -> int | None:
    """Return where a name first stands in some words, and is not part of a longer word."""
    start = prose.find(name)
    while start >= 0:
        end = start + len(name)
        before, after = prose[max(start - 1, 0) : start], prose[end : end + 1]
        if not _are_one_word(before, name[0]) and not _are_one_word(name[-1], after):
            return start
        start = prose.find(name, start + 1)
    return None


def _are_one_word(first: str, second: str) -> bool:
    """Return whether two neighbouring characters must belong to the same word."""
    return all(
        letter
        and unicodedata.category(letter)[0] in "LNM"
        and not _UNSPACED.search(unicodedata.name(letter, ""))
        for letter in (first, second)
    )
