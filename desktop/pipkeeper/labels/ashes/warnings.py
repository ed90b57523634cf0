"""Words the warnings about a character who is near a Crash, a Snap or Breaking."""

from pipkeeper.rules.ashes.consequences import primal_danger, response_danger
from pipkeeper.rules.ashes.state import Sheet
from pipkeeper.rules.prose import count_with_noun

DANGER_NOUNS = {"Crash": "a Crash", "Snap": "a Snap", "Break": "Breaking"}


def sheet_warnings(sheet: Sheet) -> list[str]:
    """Return short warnings that a character is Broken, Crashed, or one step from a danger."""
    if sheet.broken:
        return ["Broken"]
    crashed = (
        [f"Crashed: {count_with_noun(sheet.recovery_days, 'day')} left"] if sheet.crashed else []
    )
    return crashed + [
        f"One step from {DANGER_NOUNS[danger]}"
        for danger in (primal_danger(sheet), response_danger(sheet))
        if danger
    ]
