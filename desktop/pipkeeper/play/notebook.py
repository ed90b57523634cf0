"""Where the GM is in the notebook, and finding pages in it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pipkeeper.play.drafts import Draft, Update
from pipkeeper.play.situation import AnySituation
from pipkeeper.rules.page import Page


class Wanted(NamedTuple):
    words: str = ""
    # A kind of page, "pinned", "revealed" or "hidden". Empty for all of them.
    group: str = ""


# The notebook shows a session's summary if there is one, or else a page, or else its list.
OPEN_SUMMARY: Draft[int] = Draft("open_summary", int, 0, is_work=False)
OPEN_PAGE: Draft[int] = Draft("open_page", int, 0, is_work=False)
WANTED: Draft[Wanted] = Draft("wanted_pages", Wanted, Wanted(), is_work=False)
# Where only one fits, the notebook covers this character's sheet until another is selected.
COVERED: Draft[int | None] = Draft("covered_sheet", int, None, is_work=False)

_MOST_LINKS = 12


def turning_to(situation: AnySituation, page: int = 0, summary: int = 0) -> list[Update]:
    """With neither, to the list of pages."""
    return [OPEN_PAGE.to(page), OPEN_SUMMARY.to(summary), COVERED.to(situation.selected or 0)]


def is_in_front(situation: AnySituation) -> bool:
    return situation.drafts[COVERED] == (situation.selected or 0)


def open_page(situation: AnySituation) -> Page | None:
    drafts = situation.drafts
    return None if open_summary(situation) else situation.campaign.page(drafts[OPEN_PAGE])


def open_summary(situation: AnySituation) -> int:
    return min(situation.drafts[OPEN_SUMMARY], situation.campaign.session)


def named_in(page: Page, pages: Iterable[Page]) -> list[Page]:
    """The other pages whose titles are in its words, in the order that they come up."""
    words = f"{page.text}\n{page.secret}".casefold()
    found = []
    for other in pages:
        title = other.title.strip().casefold()
        is_there = title and other.id != page.id and title in words
        if is_there and (whole := re.search(rf"(?<!\w){re.escape(title)}(?!\w)", words)):
            found.append((whole.start(), other))
    return [other for _, other in sorted(found, key=lambda own: own[0])][:_MOST_LINKS]


class PageFinder:
    """Keeps each page's words in lower case, so that a search does not convert them all again."""

    def __init__(self) -> None:
        self._folded: dict[int, tuple[Page, str, str]] = {}

    def find(self, pages: Iterable[Page], wanted: Wanted) -> list[Page]:
        """In the notebook's order, but first those whose titles have the first word."""
        found = [page for page in pages if _is_in(page, wanted.group)] if wanted.group else pages
        words = wanted.words.casefold().split()
        if not words:
            return list(found)
        known = self._folded
        rows = [
            row if (row := known.get(page.id)) and row[0] is page else self._fold(page)
            for page in found
        ]
        for word in words:
            rows = [row for row in rows if word in row[2]]
        rows.sort(key=lambda row: words[0] not in row[1])
        return [row[0] for row in rows]

    def _fold(self, page: Page) -> tuple[Page, str, str]:
        whole = "\n".join((page.title, page.text, page.secret, *page.aspects)).casefold()
        self._folded[page.id] = page, page.title.casefold(), whole
        return self._folded[page.id]


def _is_in(page: Page, group: str) -> bool:
    states = {"pinned": page.pinned, "revealed": page.revealed, "hidden": not page.revealed}
    return states.get(group, page.kind == group)
