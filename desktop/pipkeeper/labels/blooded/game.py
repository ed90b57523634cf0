"""Assembles the `GameLabels` of Houses of the Blooded: credit, rules in brief, history, hints."""

from pipkeeper.labels.blooded.rules_in_brief import brief
from pipkeeper.labels.blooded.sheet_history import sheet_history
from pipkeeper.labels.game_labels import GameLabels
from pipkeeper.labels.sheet_history import ChartSegment
from pipkeeper.rules.blooded.state import VIRTUES

LABELS = GameLabels(
    credit="by John Wick",
    brief=brief,
    sheet_history=sheet_history,
    chart_segments=lambda sheet: [ChartSegment("Style", sheet.style)],
    hints={"dice": "What they gather for a contested risk."},
    column_headings={"style": "Style", **{virtue: virtue.title() for virtue in VIRTUES}},
    rare_figures=frozenset({"aspect"}),
    roll_effects={},
)
