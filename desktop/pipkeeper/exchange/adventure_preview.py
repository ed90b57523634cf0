"""Words what an adventure's import will do, as the rows and the summary of its preview."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pipkeeper.exchange.adventure.plan import AdventurePlan, NoteOutcome
from pipkeeper.i18n.lists import join_alternatives, join_list
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import count_with_noun, join_sentences, shortened
from pipkeeper.rules.ruleset import Setting

_MOST_NAMED = 3
_STATUS_WORDS = {
    "new": "new",
    "unchanged": "unchanged",
    "update": "update",
    "replaces_edits": "replaces edits",
}
_STATUS_SENTENCES = {
    "new": "",
    "unchanged": "The notebook has this page already, and it stays as it is.",
    "update": "This updates the page that is in the notebook.",
    "replaces_edits": "This page was edited here. Importing it replaces those edits. Untick it to "
    "keep them.",
}


class PageFilter(NamedTuple):
    """Holds a way to narrow the preview's list of pages."""

    name: str
    admits: Callable[[NoteOutcome], bool]


EDITED_HERE = PageFilter("Edited here", lambda outcome: outcome.status == "replaces_edits")
FILTERS = (
    PageFilter("To check", lambda outcome: bool(outcome.remarks)),
    EDITED_HERE,
    PageFilter("To update", lambda outcome: outcome.status in ("update", "replaces_edits")),
    PageFilter("New", lambda outcome: outcome.status == "new"),
    PageFilter("With a secret", lambda outcome: bool(outcome.page.secret)),
    PageFilter("With no secret", lambda outcome: not outcome.page.secret),
)


def row_details(outcome: NoteOutcome) -> str:
    """Return the line under a page's title: its kind, its fate, and what there is to see."""
    details = (
        outcome.page.kind.capitalize(),
        "left out" if outcome.is_left_out else _STATUS_WORDS[outcome.status],
        "secret" if outcome.page.secret else "",
        f"{len(outcome.remarks)} to check" if outcome.remarks else "",
    )
    return " · ".join(filter(None, details))


def fate_of(outcome: NoteOutcome) -> str:
    """Return what happens to a page, or "" if it simply joins the notebook."""
    return "This page is left out." if outcome.is_left_out else _STATUS_SENTENCES[outcome.status]


def facts_of(outcome: NoteOutcome, figures: Sequence[Setting]) -> str:
    """Return the file that a page came from, and what it has besides its words."""
    page = outcome.page
    facts = [f"From {shortened(outcome.note.file, 80)}"]
    for figure in figures:
        if figure.key == "dice" and page.dice:
            facts.append(f"{figure.label} {page.dice}")
        elif figure.key == "lethal" and page.lethal:
            facts.append(figure.label)
    if page.aspects:
        facts.append(f"Aspects: {', '.join(page.aspects)}")
    if page.aliases:
        facts.append(f"Also called {join_alternatives(page.aliases)}")
    if page.pinned:
        facts.append("Pinned")
    return " · ".join(facts)


def summary_of(plan: AdventurePlan) -> str:
    """Return how many pages and characters the import adds and updates."""
    counts = Counter(outcome.status for outcome in plan.outcomes if not outcome.is_left_out)
    updated = counts["update"] + counts["replaces_edits"]
    sentences = (
        (counts["new"], "page", "The notebook gains {}, hidden from the players."),
        (updated, "page", "The import updates {}."),
        (counts["unchanged"], "page", "It has nothing new for {}."),
        (len(plan.joining), "character", "The party gains {}."),
    )
    return join_sentences(
        *(text.format(count_with_noun(count, noun)) for count, noun, text in sentences if count),
        "Undo takes it all back." if plan.changes_anything else "Nothing would change.",
    )


def warning_of(plan: AdventurePlan, campaign: AnyCampaign) -> str:
    """Return which edits the import would replace, by the titles that the pages have now, or ""."""
    at_risk = {one.page.id for one in plan.outcomes if one.changes_page and EDITED_HERE.admits(one)}
    names = [f"“{page.short_title}”" for page in campaign.notebook if page.id in at_risk]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [count_with_noun(len(names) - _MOST_NAMED, "more page")]
    return f"This replaces the edits that you made here to {join_list(names)}." if names else ""
