"""A sheet of Ashes of Gods in its history."""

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
    return Likeness(
        [
            ("Discipline", str(sheet.discipline)),
            ("Break", str(sheet.permanent_break)),
            ("Primal", str(sheet.primal)),
            *(
                (f"{k.title()} checked", f"{sheet.checked(k)} of {sheet.boxes(k)}")
                for k in RESPONSES
            ),
            ("Crashes", str(sheet.crashes)),
            *([("Days to recover", str(sheet.recovery_days))] if sheet.crashed else []),
        ],
        [writing(title, getattr(sheet, k), getattr(earlier, k)) for k, title in _TITLES.items()],
    )
