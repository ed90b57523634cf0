"""Words the warnings about a character who is near a Crash, a Snap or Breaking."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.rules.ashes.consequences import primal_danger, response_danger
from pipkeeper.rules.ashes.state import Sheet


def sheet_warnings(sheet: Sheet) -> list[str]:
    """Return short warnings that a character is Broken, Crashed, or one step from a danger."""
    if sheet.broken:
        return [pgettext("status of a character", "Broken")]
    days = sheet.recovery_days
    # Translators: a label that must fit a character of any gender.
    crashed = ngettext("Crashed: {count} day left", "Crashed: {count} days left", days).format(
        count=days
    )
    near = {
        "Crash": _("One step from a Crash"),
        "Snap": _("One step from a Snap"),
        "Break": _("One step from Breaking"),
    }
    dangers = [near[danger] for danger in (primal_danger(sheet), response_danger(sheet)) if danger]
    return [crashed, *dangers] if sheet.crashed else dangers
