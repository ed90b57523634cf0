"""Turns a sheet of Ashes of Gods into the numbers and texts that its history shows."""

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.sheet_history import SheetHistory, compare_text
from pipkeeper.rules.ashes.state import RESPONSES, Sheet
from pipkeeper.rules.ashes.terms import pool_name, response_name

_TITLES = {
    "concept": N_("Concept"),
    "first_knack": N_("First Knack"),
    "second_knack": N_("Second Knack"),
    "edge": N_("Edge"),
    **QUESTIONS,
}


def sheet_history(sheet: Sheet, earlier: Sheet) -> SheetHistory:
    """Return the sheet's numbers and texts, with the texts changed since `earlier` marked."""
    numbers = [
        (pool_name("discipline"), str(sheet.discipline)),
        (pool_name("break"), str(sheet.permanent_break)),
        (pool_name("primal"), str(sheet.primal)),
        *(
            (
                _("{response} checked").format(response=response_name(kind)),
                _("{checked} of {boxes}").format(
                    checked=sheet.checked(kind), boxes=sheet.boxes(kind)
                ),
            )
            for kind in RESPONSES
        ),
        (pgettext("noun", "Crashes"), str(sheet.crashes)),
    ]
    if sheet.crashed:
        numbers.append((_("Days to recover"), str(sheet.recovery_days)))
    texts = [
        compare_text(_(title), getattr(sheet, field), getattr(earlier, field))
        for field, title in _TITLES.items()
    ]
    return SheetHistory(numbers, texts)
