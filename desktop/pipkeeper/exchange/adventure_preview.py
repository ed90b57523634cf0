"""Words what an adventure's import will do, as the rows and the summary of its preview."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from pipkeeper.exchange.adventure.plan import AdventurePlan, NoteOutcome
from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_alternatives, join_list
from pipkeeper.i18n.numbers import format_number
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.notebook_page import page_kind_name
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.ruleset import Setting

# A way to narrow the preview's list of pages.
PageFilter = Literal["to_check", "edited_here", "to_update", "new", "secret", "no_secret"]

FILTERS: dict[PageFilter, Callable[[NoteOutcome], bool]] = {
    "to_check": lambda outcome: bool(outcome.remarks),
    "edited_here": lambda outcome: outcome.status == "replaces_edits",
    "to_update": lambda outcome: outcome.status in ("update", "replaces_edits"),
    "new": lambda outcome: outcome.status == "new",
    "secret": lambda outcome: bool(outcome.page.secret),
    "no_secret": lambda outcome: not outcome.page.secret,
}
_MOST_NAMED = 3


def filter_choices(plan: AdventurePlan) -> list[tuple[PageFilter | None, str]]:
    """Return each filter that admits some page, with its name and the number of them."""
    names: dict[PageFilter, str] = {
        "to_check": pgettext("which pages to list", "To check"),
        "edited_here": pgettext("which pages to list", "Edited here"),
        "to_update": pgettext("which pages to list", "To update"),
        "new": pgettext("which pages to list", "New"),
        "secret": pgettext("which pages to list", "With a secret"),
        "no_secret": pgettext("which pages to list", "With no secret"),
    }
    counts = {key: sum(map(admits, plan.outcomes)) for key, admits in FILTERS.items()}
    return [
        (None, pgettext("which pages to list", "Everything")),
        *(
            (key, f"{names[key]} ({format_number(count)})")
            for key, count in counts.items()
            if count
        ),
    ]


def row_details(outcome: NoteOutcome) -> str:
    """Return the line under a page's title: its kind, its fate, and what there is to see."""
    fates = {
        "new": pgettext("said of a page to import", "new"),
        "unchanged": pgettext("said of a page to import", "unchanged"),
        "update": pgettext("said of a page to import", "update"),
        "replaces_edits": pgettext("said of a page to import", "replaces edits"),
        "left_out": pgettext("said of a page to import", "left out"),
    }
    details = (
        page_kind_name(outcome.page.kind),
        fates["left_out" if outcome.is_left_out else outcome.status],
        # Translators: the page has a secret part.
        pgettext("said of a page to import", "secret") if outcome.page.secret else "",
        to_check(len(outcome.remarks)) if outcome.remarks else "",
    )
    return " · ".join(filter(None, details))


def to_check(count: int) -> str:
    """Return how many remarks there are to read."""
    # Translators: a count of remarks about an import. There is little room.
    return ngettext("{count} to check", "{count} to check", count).format(count=count)


def fate_of(outcome: NoteOutcome) -> str:
    """Return what happens to a page, or "" if it simply joins the notebook."""
    if outcome.is_left_out:
        return _("This page is left out.")
    return {
        "new": "",
        "unchanged": _("The notebook has this page already, and it stays as it is."),
        "update": _("This updates the page that is in the notebook."),
        "replaces_edits": _(
            "This page was edited here. Importing it replaces those edits. Untick it to keep them."
        ),
    }[outcome.status]


def facts_of(outcome: NoteOutcome, figures: Sequence[Setting]) -> str:
    """Return the file that a page came from, and what it has besides its words."""
    page = outcome.page
    facts = [_("From {file}").format(file=shortened(outcome.note.file, 80))]
    for figure in figures:
        if figure.key == "dice" and page.dice:
            facts.append(f"{figure.label} {page.dice}")
        elif figure.key == "lethal" and page.lethal:
            facts.append(figure.label)
    if page.aspects:
        facts.append(_("Aspects: {aspects}").format(aspects=", ".join(page.aspects)))
    if page.aliases:
        facts.append(_("Also called {names}").format(names=join_alternatives(page.aliases)))
    if page.pinned:
        facts.append(pgettext("said of a page to import", "Pinned"))
    return " · ".join(facts)


def summary_of(plan: AdventurePlan) -> str:
    """Return how many pages and characters the import adds and updates."""
    counts = Counter(outcome.status for outcome in plan.outcomes if not outcome.is_left_out)
    sentences = []
    if new := counts["new"]:
        sentences.append(
            ngettext(
                "The notebook gains {count} page, hidden from the players.",
                "The notebook gains {count} pages, hidden from the players.",
                new,
            ).format(count=format_number(new))
        )
    if updated := counts["update"] + counts["replaces_edits"]:
        sentences.append(
            ngettext(
                "The import updates {count} page.", "The import updates {count} pages.", updated
            ).format(count=format_number(updated))
        )
    if same := counts["unchanged"]:
        sentences.append(
            ngettext(
                "The import has nothing new for {count} page.",
                "The import has nothing new for {count} pages.",
                same,
            ).format(count=format_number(same))
        )
    if joining := len(plan.joining):
        sentences.append(
            ngettext(
                "The party gains {count} character.", "The party gains {count} characters.", joining
            ).format(count=joining)
        )
    return join_sentences(
        *sentences,
        _("Undo takes it all back.") if plan.changes_anything else _("Nothing would change."),
    )


def replaces_edits(outcome: NoteOutcome) -> bool:
    """Return whether the import, as it is now ticked, replaces edits that were made here."""
    return outcome.changes_page and outcome.status == "replaces_edits"


def warning_of(plan: AdventurePlan, campaign: AnyCampaign) -> str:
    """Return which edits the import would replace, by the titles that the pages have now, or ""."""
    at_risk = {outcome.page.id for outcome in plan.outcomes if replaces_edits(outcome)}
    titles = [
        _("“{title}”").format(title=page.short_title)
        for page in campaign.notebook
        if page.id in at_risk
    ]
    if len(titles) > _MOST_NAMED + 1:
        rest = len(titles) - _MOST_NAMED
        return ngettext(
            "This replaces the edits that you made here to {titles} and {count} more page.",
            "This replaces the edits that you made here to {titles} and {count} more pages.",
            rest,
        ).format(titles=", ".join(titles[:_MOST_NAMED]), count=format_number(rest))
    if not titles:
        return ""
    return _("This replaces the edits that you made here to {titles}.").format(
        titles=join_list(titles)
    )
