"""Lists the five questions on a sheet of Ashes of Gods, by the field that holds each answer."""

from pipkeeper.i18n import N_

QUESTIONS = {
    "ending": N_("What were you doing when the world ended?"),
    "clinging": N_("What do you still cling to?"),
    "surface": N_("What shows on the surface?"),
    "beneath": N_("What lies beneath?"),
    "path": N_("Where does your path lead?"),
}
