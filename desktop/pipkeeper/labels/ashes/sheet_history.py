"""Turns a sheet of Ashes of Gods into the numbers and texts that its history shows."""

from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.sheet_history import SheetHistory, compare_text
from pipkeeper.rules.ashes.state import RESPONSES, Sheet

_TITLES = {
    "concept": "Concept",
    "first_knack": "First Knack",
    "second_knack": "Second Knack",
    "edge": "Edge",
    **QUESTIONS,
}


def sheet_history(sheet: Sheet, earlier: Sheet) -> SheetHistory:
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
        compare_text(title, getattr(sheet, field), getattr(earlier, field))
        for field, title in _TITLES.items()
    ]
    return SheetHistory(numbers, texts)
