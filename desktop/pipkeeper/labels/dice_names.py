"""Names each kind of dice that the journal keeps."""

from pipkeeper.i18n import pgettext
from pipkeeper.rules.ashes.state import POOLS
from pipkeeper.rules.ashes.terms import pool_name


def dice_kind_name(kind: str) -> str:
    """Return the label for a handful's `kind`. One that no game has is shown as it is stored."""
    if kind in POOLS:
        return pool_name(kind)
    return {
        "gm": pgettext("kind of dice", "GM"),
        "trait": pgettext("kind of dice", "Trait"),
        "wager": pgettext("kind of dice", "Wager"),
        # Translators: the die that refills a pool between sessions.
        "refresh": pgettext("kind of dice", "Refresh"),
        "roll": pgettext("kind of dice", "Roll"),
        "risk": pgettext("kind of dice", "Risk"),
        # Translators: dice that belong to no character and no rule.
        "plain": pgettext("kind of dice", "Plain"),
    }.get(kind, kind)
