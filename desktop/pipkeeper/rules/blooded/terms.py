"""Names the Virtues, houses and uses of an aspect in Houses of the Blooded."""

from pipkeeper.i18n import pgettext


def virtue_name(virtue: str) -> str:
    """Return the name of a Virtue, given its key."""
    return {
        "strength": pgettext("Virtue", "Strength"),
        "cunning": pgettext("Virtue", "Cunning"),
        "courage": pgettext("Virtue", "Courage"),
        "beauty": pgettext("Virtue", "Beauty"),
        "wisdom": pgettext("Virtue", "Wisdom"),
        # Translators: skill at arms and in war.
        "prowess": pgettext("Virtue", "Prowess"),
    }[virtue]


def house_name(house: str) -> str:
    """Return the name of one of the six houses, given its key in `HOUSES`."""
    return {
        "Bear": pgettext("noble house", "Bear"),
        "Elk": pgettext("noble house", "Elk"),
        "Falcon": pgettext("noble house", "Falcon"),
        "Fox": pgettext("noble house", "Fox"),
        "Serpent": pgettext("noble house", "Serpent"),
        "Wolf": pgettext("noble house", "Wolf"),
    }[house]


def aspect_note_name(note: str) -> str:
    """Return the heading of one of an aspect's three notes, given its field's name."""
    return {
        # Translators: the heading of a note on when the owner gains dice from an aspect.
        "invoke": pgettext("use of an aspect", "Invoke"),
        # Translators: the heading of a note on when someone else gains dice from an aspect.
        "tag": pgettext("use of an aspect", "Tag"),
        # Translators: the heading of a note on what an aspect can force its owner to do.
        "compel": pgettext("use of an aspect", "Compel"),
    }[note]
