"""Describes a notebook page in a few words, for lists, printouts and exports."""

from pipkeeper.i18n import N_, pgettext
from pipkeeper.rules.notebook import figures_of_page
from pipkeeper.rules.notebook_page import Page, page_kind_name
from pipkeeper.rules.ruleset import AnyRuleset

# The warning on any printout or export that holds the whole notebook.
GM_ONLY_WARNING = N_("For the GM alone: this holds secrets, and pages that are not revealed.")


def numbers_in_words(rules: AnyRuleset, page: Page) -> str:
    """Describe a page's numbers, such as "GM dice 2 · Lethal". Return "" if it has none."""
    return " · ".join(
        setting.label if setting.value is True else f"{setting.label} {setting.value}"
        for setting in figures_of_page(rules, page)
        if setting.value
    )


def page_summary_line(rules: AnyRuleset, page: Page) -> str:
    """Describe a page on one line: its kind, its numbers and whether it is revealed."""
    state = (
        pgettext("state of a page", "Revealed")
        if page.revealed
        else pgettext("state of a page", "Not revealed")
    )
    return " · ".join(
        filter(None, (page_kind_name(page.kind), numbers_in_words(rules, page), state))
    )
