"""Words the results and the questions of an Ashes of Gods roll that is being settled."""

from pipkeeper.i18n import _, pgettext
from pipkeeper.rules.ashes.state import Burden, Response
from pipkeeper.rules.ashes.verdict import RollOutcome


def describe_goal(outcome: RollOutcome) -> str:
    """Return a sentence on what a result does to the roller's goal."""
    return {
        "success": _("The goal moves forward."),
        "failure": _("The goal stalls or slips, and the opposition gains."),
        "standoff": _("The goal does not move."),
    }[outcome]


def response_hint(kind: Response) -> str:
    """Return what a character does who checks this response."""
    if kind == "fight":
        return _("They lash out at whatever is in front of them.")
    return _("They run, hide or freeze.")


def relief_hint(burden: Burden | None) -> str:
    """Return what a choice of relief does, or "" for the choice of none."""
    return {
        None: "",
        "primal": _("Lower Primal by one."),
        "fight": _("Uncheck a Fight."),
        "flight": _("Uncheck a Flight."),
    }[burden]


def result_heading(name: str, outcome: RollOutcome) -> str:
    """Return a heading for one roller's result in a shared roll."""
    return {
        "success": pgettext("result of a roll", "{name}: success").format(name=name),
        "failure": pgettext("result of a roll", "{name}: failure").format(name=name),
        "standoff": pgettext("result of a roll", "{name}: standoff").format(name=name),
    }[outcome]


def costly_result_heading(name: str, outcome: RollOutcome, helper: str) -> str:
    """Return the heading for a roller whom Pain dominates. A `helper` may pay in their place."""
    if not helper:
        return {
            "success": _("{name}: success, at a price").format(name=name),
            "failure": _("{name}: failure, at a price").format(name=name),
            "standoff": _("{name}: standoff, at a price").format(name=name),
        }[outcome]
    if outcome == "success":
        return _("{name}: success, at a price for {helper}").format(name=name, helper=helper)
    if outcome == "failure":
        return _("{name}: failure, at a price for {helper}").format(name=name, helper=helper)
    return _("{name}: standoff, at a price for {helper}").format(name=name, helper=helper)
