"""Works out what the notebook's list of pages and the list of pinned pages show."""

from collections.abc import Sequence
from typing import NamedTuple

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.numbers import format_number
from pipkeeper.labels.notebook import numbers_in_words
from pipkeeper.notes.gm_view import opening_words
from pipkeeper.play.notebook import PAGE_FILTER, PageFinder
from pipkeeper.play.situation import AnySituation
from pipkeeper.rules.notebook_page import Page, page_kind_name
from pipkeeper.rules.ruleset import AnyRuleset


class PageListing(NamedTuple):
    """Holds the pages that a list shows, and the words around them."""

    pages: list[Page]
    # What to say in place of an empty list.
    advice: str = ""
    # Such as "3 of 40 pages".
    count_text: str = ""


def page_groups() -> list[tuple[str, str]]:
    """Return each value of `PageFilter.group`, with its label."""
    return [
        ("", _("All pages")),
        ("person", pgettext("which pages are listed", "People")),
        ("threat", pgettext("which pages are listed", "Threats")),
        ("place", pgettext("which pages are listed", "Places")),
        ("scene", pgettext("which pages are listed", "Scenes")),
        ("note", pgettext("which pages are listed", "Notes")),
        ("pinned", pgettext("which pages are listed", "Pinned")),
        ("revealed", pgettext("which pages are listed", "Revealed")),
        ("hidden", pgettext("which pages are listed", "Not revealed")),
    ]


def list_matching_pages(situation: AnySituation, finder: PageFinder) -> PageListing:
    """Return the pages that match the GM's search, with their count or advice if there are none."""
    pages, page_filter = situation.campaign.notebook, situation.drafts[PAGE_FILTER]
    matches = finder.find(pages, page_filter)
    total = format_number(len(pages))
    count_text = ngettext("{count} page", "{count} pages", len(pages)).format(count=total)
    if len(matches) < len(pages):
        count_text = ngettext(
            "{found} of {count} page", "{found} of {count} pages", len(pages)
        ).format(found=format_number(len(matches)), count=total)
    if matches:
        advice = ""
    elif not pages:
        advice = _(
            "The notebook is yours alone: nothing in it reaches the players until you reveal it. "
            "Press New page to write down a person, a threat, a place or a scene."
        )
    elif page_filter.words.strip():
        advice = _("No page matches. New page makes one with these words as its title.")
    else:
        advice = pgettext("pages", "There are none.")
    return PageListing(matches, advice, count_text)


def list_pinned_pages(situation: AnySituation) -> PageListing:
    """Return the pinned pages, or advice on how to pin one if there are none."""
    pages = situation.campaign.notebook
    if pinned := [page for page in pages if page.pinned]:
        return PageListing(pinned)
    advice = _("Pin a page to keep it here.") if pages else _("Press + to prepare a scene.")
    return PageListing([], advice)


def page_details(rules: AnyRuleset, page: Page, scene_page_id: int) -> str:
    """Return a page's kind, numbers and states in one line, such as "Threat · Pain 4 · Pinned"."""
    details = (
        page_kind_name(page.kind),
        numbers_in_words(rules, page),
        pgettext("state of a page", "Playing now") if page.id == scene_page_id else "",
        pgettext("state of a page", "Pinned") if page.pinned else "",
        pgettext("state of a page", "Revealed") if page.revealed else "",
    )
    return " · ".join(filter(None, details))


def page_excerpt(page: Page) -> str:
    """Return the start of a page's text as one line, to go under its title in the list."""
    return opening_words(page.text)[:200]


def neighbour_id(pages: Sequence[Page], page_id: int, step: int) -> int | None:
    """Return the id of the page before (step -1) or after (step 1) a page, if there is one."""
    page_ids = [page.id for page in pages]
    if page_id not in page_ids:
        return None
    index = page_ids.index(page_id) + step
    return page_ids[index] if 0 <= index < len(page_ids) else None
