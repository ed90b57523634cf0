"""Lists the five questions on a sheet of Ashes of Gods, by the field that holds each answer."""

QUESTIONS = {
    "ending": "What were you doing when the world ended?",
    "clinging": "What do you still cling to?",
    "surface": "What shows on the surface?",
    "beneath": "What lies beneath?",
    "path": "Where does your path lead?",
}
