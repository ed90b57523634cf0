"""Names each kind of dice that the journal keeps."""

from pipkeeper.i18n import pgettext


def dice_kind_name(kind: str) -> str:
    """Return the label for a handful's `kind`. One that no game has is shown as it is stored."""
    return {
        "gm": pgettext("kind of dice", "GM"),
        "trait": pgettext("kind of dice", "Trait"),
        "wager": pgettext("kind of dice", "Wager"),
        # Translators: the die that refills a pool between sessions.
        "refresh": pgettext("kind of dice", "Refresh"),
        "roll": pgettext("kind of dice", "Roll"),
        "discipline": pgettext("Ashes of Gods pool", "Discipline"),
        "primal": pgettext("Ashes of Gods pool", "Primal"),
        "break": pgettext("Ashes of Gods pool", "Break"),
        "pain": pgettext("Ashes of Gods pool", "Pain"),
        "risk": pgettext("kind of dice", "Risk"),
        # Translators: dice that belong to no character and no rule.
        "plain": pgettext("kind of dice", "Plain"),
    }.get(kind, kind)
