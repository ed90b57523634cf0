"""Names the pools, responses and coffers of Ashes of Gods in the present language."""

from pipkeeper.i18n import pgettext


def pool_name(pool: str) -> str:
    """Return the name of a pool of dice, given its key."""
    return {
        "discipline": pgettext("Ashes of Gods pool", "Discipline"),
        "primal": pgettext("Ashes of Gods pool", "Primal"),
        # Translators: a noun, the character's madness. Its dice are "Break dice".
        "break": pgettext("Ashes of Gods pool", "Break"),
        "pain": pgettext("Ashes of Gods pool", "Pain"),
    }[pool]


def response_name(kind: str) -> str:
    """Return the name of a kind of response, given its key."""
    if kind == "fight":
        return pgettext("Ashes of Gods response", "Fight")
    # Translators: fleeing, not flying.
    return pgettext("Ashes of Gods response", "Flight")


def burden_name(burden: str) -> str:
    """Return the name of Primal or of a kind of response, given its key."""
    return pool_name(burden) if burden == "primal" else response_name(burden)


def coffer_name(coffer: str) -> str:
    """Return the name of a coffer, given its key."""
    if coffer == "loss":
        return pgettext("Ashes of Gods coffer", "Loss")
    return pgettext("Ashes of Gods coffer", "Redemption")
