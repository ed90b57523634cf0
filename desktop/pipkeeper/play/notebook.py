"""Tracks which page or summary of the GM's notebook is open, and searches the notebook's pages."""

from collections.abc import Iterable
from typing import NamedTuple

from pipkeeper.play.drafts import Draft, DraftUpdate
from pipkeeper.play.offers import Rule
from pipkeeper.play.situation import AnySituation
from pipkeeper.rules.notebook_page import Page
from pipkeeper.story.search import fold, search_words


class PageFilter(NamedTuple):
    """Holds the search words and the group that narrow the notebook's list of pages."""

    words: str = ""
    # A kind of page, "pinned", "revealed" or "hidden". Empty for all of them.
    group: str = ""


class NotebookEdit(NamedTuple):
    """Holds the rule that saves what was typed in one field of a page or a summary."""

    # Names the field, so that a later edit of it replaces one that is not yet saved.
    field: str
    rule: Rule


# The notebook shows a session's summary if there is one, or else a page, or else its list.
OPEN_SUMMARY: Draft[int] = Draft("open_summary", int, 0, is_work=False)
OPEN_PAGE: Draft[int] = Draft("open_page", int, 0, is_work=False)
PAGE_FILTER: Draft[PageFilter] = Draft("wanted_pages", PageFilter, PageFilter(), is_work=False)
# Where only one fits, the notebook covers this character's sheet until another is selected.
COVERED_SHEET: Draft[int | None] = Draft("covered_sheet", int, None, is_work=False)


def updates_to_open_notebook(
    situation: AnySituation, page: int = 0, summary: int = 0
) -> list[DraftUpdate]:
    """Return the draft updates that open the notebook at a page, a summary, or else its list."""
    return [OPEN_PAGE.to(page), OPEN_SUMMARY.to(summary), COVERED_SHEET.to(situation.selected or 0)]


def is_notebook_in_front(situation: AnySituation) -> bool:
    """Return whether the notebook covers the selected character's sheet."""
    return situation.drafts[COVERED_SHEET] == (situation.selected or 0)


def current_page(situation: AnySituation) -> Page | None:
    """Return the page that the notebook shows, or None if it shows a summary or its list."""
    drafts = situation.drafts
    return (
        None
        if current_summary_session(situation)
        else situation.campaign.find_page(drafts[OPEN_PAGE])
    )


def current_summary_session(situation: AnySituation) -> int:
    """Return the number of the session whose summary the notebook shows, or 0."""
    return min(situation.drafts[OPEN_SUMMARY], situation.campaign.session)


def scene_page_id(situation: AnySituation) -> int:
    """Return the id of the page that is being played as a scene, or 0."""
    scene = situation.story.scene if situation.story else None
    return scene.first.about.page if scene and scene.first.about else 0


class FoldedPage(NamedTuple):
    """Holds a page with its title and all its words folded, ready to be searched."""

    page: Page
    title: str
    all_words: str


class PageFinder:
    """Searches the notebook's pages, keeping their words folded between searches."""

    def __init__(self) -> None:
        self._folded: dict[int, FoldedPage] = {}

    def find(self, pages: Iterable[Page], page_filter: PageFilter) -> list[Page]:
        """Return the pages that match a filter.

        They are in the notebook's order, but those whose titles have the first word come first.
        """
        words = search_words(page_filter.words)
        if not words:
            return _in_group(pages, page_filter.group)
        matches = self.matches(pages, page_filter)
        matches.sort(key=lambda folded: words[0] not in folded.title)
        return [folded.page for folded in matches]

    def matches(self, pages: Iterable[Page], page_filter: PageFilter) -> list[FoldedPage]:
        """Return the pages that match a filter with their folded words, in the notebook's order."""
        matches = self.folded(_in_group(pages, page_filter.group))
        for word in search_words(page_filter.words):
            matches = [folded for folded in matches if word in folded.all_words]
        return matches

    def folded(self, pages: Iterable[Page]) -> list[FoldedPage]:
        """Return the pages with their words folded, folding only those that changed."""
        folded_pages = []
        for page in pages:
            folded = self._folded.get(page.id)
            if folded is None or folded.page is not page:
                all_words = "\n".join(
                    (page.title, *page.aliases, page.text, page.secret, *page.aspects)
                )
                folded = FoldedPage(page, fold(page.title), fold(all_words))
                self._folded[page.id] = folded
            folded_pages.append(folded)
        return folded_pages


def _in_group(pages: Iterable[Page], group: str) -> list[Page]:
    """Return the pages in a filter's group, or all of them if it names none."""
    return [page for page in pages if _is_in_group(page, group)] if group else list(pages)


def _is_in_group(page: Page, group: str) -> bool:
    """Return whether a page is of the kind, or in the state, that a filter's group names."""
    states = {"pinned": page.pinned, "revealed": page.revealed, "hidden": not page.revealed}
    return states.get(group, page.kind == group)
