"""Lists the labels of the figures on an exported sheet of The Pool, by the key of their field."""

from pipkeeper.exchange.written.vocabulary import Translate
from pipkeeper.i18n import pgettext


def sheet_labels(pgettext: Translate = pgettext) -> dict[str, str]:
    """Return the labels in the present language, or in that of another `pgettext`."""
    return {
        "pool": pgettext("label in a written sheet", "Pool"),
        "words_allowed": pgettext("label in a written sheet", "Words allowed"),
        # Translators: followed by ": yes", for a character of any gender.
        "dead": pgettext("label in a written sheet", "Dead"),
    }
