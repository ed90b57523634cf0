"""Assembles the `GameLabels` of Houses of the Blooded: credit, rules in brief, history, hints."""

from pipkeeper.i18n import _
from pipkeeper.labels.blooded.rules_in_brief import brief
from pipkeeper.labels.blooded.sheet_history import sheet_history
from pipkeeper.labels.game_labels import GameLabels
from pipkeeper.labels.sheet_history import ChartSegment
from pipkeeper.rules.blooded.state import VIRTUES
from pipkeeper.rules.blooded.terms import virtue_name


def blooded_labels() -> GameLabels:
    """Return the game's labels in the present language."""
    return GameLabels(
        credit=_("by John Wick"),
        brief=brief,
        sheet_history=sheet_history,
        chart_segments=lambda sheet: [ChartSegment(_("Style"), sheet.style)],
        hints={"dice": _("What they gather for a contested risk.")},
        column_headings={
            "style": _("Style"),
            **{virtue: virtue_name(virtue) for virtue in VIRTUES},
        },
        rare_figures=frozenset({"aspect"}),
        roll_effects={},
    )
