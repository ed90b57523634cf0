"""Lists the labels that an exported sheet of Ashes of Gods has, by the key of their field."""

from pipkeeper.exchange.written.vocabulary import Translate
from pipkeeper.i18n import pgettext


def sheet_labels(pgettext: Translate = pgettext) -> dict[str, str]:
    """Return the labels in the present language, or in that of another `pgettext`."""
    return {
        "concept": pgettext("label in a written sheet", "Concept"),
        "knack": pgettext("label in a written sheet", "Knack"),
        "first_knack": pgettext("label in a written sheet", "First Knack"),
        "second_knack": pgettext("label in a written sheet", "Second Knack"),
        "edge": pgettext("label in a written sheet", "Edge"),
        # Translators: word this and the next four questions as they are on the sheet.
        "ending": pgettext("label in a written sheet", "What were you doing when the world ended?"),
        "clinging": pgettext("label in a written sheet", "What do you still cling to?"),
        "surface": pgettext("label in a written sheet", "What shows on the surface?"),
        "beneath": pgettext("label in a written sheet", "What lies beneath?"),
        "path": pgettext("label in a written sheet", "Where does your path lead?"),
        "group": pgettext("label in a written sheet", "Dice"),
        "discipline": pgettext("label in a written sheet", "Discipline"),
        "primal": pgettext("label in a written sheet", "Primal"),
        "permanent": pgettext("label in a written sheet", "Permanent Break"),
        "responses": pgettext("label in a written sheet", "Responses"),
        "fight": pgettext("label in a written sheet", "Fight"),
        # Translators: fleeing, not flying.
        "flight": pgettext("label in a written sheet", "Flight"),
        "crashes": pgettext("label in a written sheet", "Crashes"),
        "recovery_days": pgettext("label in a written sheet", "Days to recover"),
        "status": pgettext("label in a written sheet", "Status"),
    }
