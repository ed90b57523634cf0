"""Turns a sheet of Ashes of Gods into the numbers and texts that its history shows."""

from pipkeeper.rules.ashes.state import QUESTIONS, RESPONSES, Sheet
from pipkeeper.rules.likeness import Likeness, writing

_TITLES = {
    "concept": "Concept",
    "first_knack": "First Knack",
    "second_knack": "Second Knack",
    "edge": "Edge",
    **QUESTIONS,
}


def likeness(sheet: Sheet, earlier: Sheet) -> Likeness:
    """Return the sheet's numbers and texts, with the texts changed since `earlier` marked."""
    numbers = [
        ("Discipline", str(sheet.discipline)),
        ("Break", str(sheet.permanent_break)),
        ("Primal", str(sheet.primal)),
        *(
            (f"{kind.title()} checked", f"{sheet.checked(kind)} of {sheet.boxes(kind)}")
            for kind in RESPONSES
        ),
        ("Crashes", str(sheet.crashes)),
    ]
    if sheet.crashed:
        numbers.append(("Days to recover", str(sheet.recovery_days)))
    texts = [
        writing(title, getattr(sheet, field), getattr(earlier, field))
        for field, title in _TITLES.items()
    ]
    return Likeness(numbers, texts)
