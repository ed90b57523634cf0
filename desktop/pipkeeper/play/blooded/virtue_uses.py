"""Says what each Virtue is for, in each of the places that explain it."""

from pipkeeper.i18n import N_, _
from pipkeeper.rules.blooded.state import HOUSES, VIRTUES, Virtue
from pipkeeper.rules.blooded.terms import house_name, virtue_name

_USES = {
    # Translators: this and the next five say what a Virtue is used for.
    "strength": N_("For force and endurance."),
    "cunning": N_("For quick wits and deceit."),
    "courage": N_("For facing fear and danger."),
    "beauty": N_("For charm, art and romance."),
    "wisdom": N_("For learning and memory."),
    "prowess": N_("For weapons and fighting."),
}
_DEFINITIONS = {
    # Translators: in the glossary, after the name of a Virtue and a colon.
    "strength": N_("the Virtue for force and endurance."),
    "cunning": N_("the Virtue for quick wits and deceit."),
    "courage": N_("the Virtue for facing fear and danger."),
    "beauty": N_("the Virtue for charm, art and romance."),
    "wisdom": N_("the Virtue for learning and memory."),
    "prowess": N_("the Virtue for weapons and fighting."),
}
_HOUSE_LABELS = {
    # Translators: in a menu of the six noble houses. Each prizes one Virtue.
    "strength": N_("{house}: prizes {virtue}, for force and endurance"),
    "cunning": N_("{house}: prizes {virtue}, for quick wits and deceit"),
    "courage": N_("{house}: prizes {virtue}, for facing fear and danger"),
    "beauty": N_("{house}: prizes {virtue}, for charm, art and romance"),
    "wisdom": N_("{house}: prizes {virtue}, for learning and memory"),
    "prowess": N_("{house}: prizes {virtue}, for weapons and fighting"),
}


def describe_use(virtue: Virtue) -> str:
    """Return a sentence that says what a Virtue is used for."""
    return _(_USES[virtue])


def virtue_definitions() -> dict[str, str]:
    """Return the glossary's entry for each Virtue, by its name."""
    return {virtue_name(virtue): _(_DEFINITIONS[virtue]) for virtue in VIRTUES}


def describe_house(house: str) -> str:
    """Return a label that says which Virtue a house prizes, given its key in `HOUSES`."""
    virtue = HOUSES[house]
    return _(_HOUSE_LABELS[virtue]).format(house=house_name(house), virtue=virtue_name(virtue))
