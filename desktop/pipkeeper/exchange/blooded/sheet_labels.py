"""Lists the labels that an exported sheet of Houses has, by the key of their field."""

from pipkeeper.exchange.written.vocabulary import Translate
from pipkeeper.i18n import pgettext


def sheet_labels(pgettext: Translate = pgettext) -> dict[str, str]:
    """Return the labels in the present language, or in that of another `pgettext`."""
    return {
        "house": pgettext("label in a written sheet", "House"),
        "meaning": pgettext("label in a written sheet", "The name means"),
        "style": pgettext("label in a written sheet", "Style"),
        "group": pgettext("label in a written sheet", "Virtues"),
        "strength": pgettext("label in a written sheet", "Strength"),
        "cunning": pgettext("label in a written sheet", "Cunning"),
        "courage": pgettext("label in a written sheet", "Courage"),
        "beauty": pgettext("label in a written sheet", "Beauty"),
        "wisdom": pgettext("label in a written sheet", "Wisdom"),
        "prowess": pgettext("label in a written sheet", "Prowess"),
        # Translators: word this and the next two as the headings of an aspect's three notes.
        "invoke": pgettext("label in a written sheet", "Invoke"),
        "tag": pgettext("label in a written sheet", "Tag"),
        "compel": pgettext("label in a written sheet", "Compel"),
    }
