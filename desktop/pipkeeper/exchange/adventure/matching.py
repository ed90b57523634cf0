"""Finds the page that each note became when it was imported before."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

import msgspec

from pipkeeper.exchange.adventure.contents import Adventure, Note
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.notebook_page import Page


def digest_of(page: Page) -> str:
    """Return a digest of all that an import replaces on a page, apart from its kind."""
    words = page.title, page.text, page.secret, page.aspects, page.aliases
    others = page.picture, sorted(page.inline_pictures), page.dice, page.lethal
    return hashlib.sha256(msgspec.json.encode((words, others))).hexdigest()[:24]


def match_pages(campaign: AnyCampaign, adventure: Adventure) -> dict[str, Page]:
    """Return the page that each note would update, by the note's source.

    A title alone is not enough, because two adventures may each have an "Introduction".
    """
    matches: dict[str, Page] = {}
    # By id, so that a page comes before its copies.
    free = {page.id: page for page in sorted(campaign.notebook, key=lambda page: page.id)}

    def pair(
        of_page: Callable[[Page], Hashable],
        of_note: Callable[[Note], Hashable],
        fits: Callable[[Page, Note], bool] = lambda page, note: True,
    ) -> None:
        groups = defaultdict(list)
        for page in free.values():
            groups[of_page(page)].append(page)
        for note in adventure.notes:
            group = [] if note.source in matches else groups[of_note(note)]
            if found := next((page for page in group if fits(page, note)), None):
                group.remove(found)
                matches[note.source] = free.pop(found.id)

    pair(lambda page: page.source, lambda note: note.source)
    # A note that was moved, or that says just what a page says.
    pair(lambda page: page.source_digest, lambda note: digest_of(note.page))
    pair(digest_of, lambda note: digest_of(note.page))
    # A file or a folder that was chosen by itself once, and once with the folder around it.
    pair(
        lambda page: page.source.rpartition("/")[2],
        lambda note: note.source.rpartition("/")[2],
        lambda page, note: (
            page.source.endswith(f"/{note.source}") or note.source.endswith(f"/{page.source}")
        ),
    )
    # A note that was changed, and moved to another folder of its vault.
    pair(
        lambda page: page.source.rpartition("/")[2],
        lambda note: note.source.rpartition("/")[2],
        lambda page, note: page.source.partition("/")[0] == note.source.partition("/")[0],
    )
    # A folder or a zip with a new name, known by most of its notes being the same.
    roots = Counter(page.source.partition("/")[0] for page in matches.values() if page.source)
    pair(
        lambda page: page.source.partition("/")[2],
        lambda note: note.source.partition("/")[2] or None,
        lambda page, note: 2 * roots[page.source.partition("/")[0]] >= len(adventure.notes),
    )
    if adventure.game and adventure.name == campaign.name:
        # This campaign's own export, which was edited elsewhere.
        pair(lambda page: page.title, lambda note: note.page.title)
    return matches
