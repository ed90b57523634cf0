"""Assembles the `GameLabels` of Ashes of Gods: credit, rules in brief, history, hints, editions."""

from pipkeeper.labels.ashes.rules_in_brief import brief
from pipkeeper.labels.ashes.sheet_history import sheet_history
from pipkeeper.labels.game_labels import Edition, GameLabels
from pipkeeper.labels.sheet_history import ChartSegment
from pipkeeper.rules.ashes.state import HouseRules

LABELS = GameLabels(
    credit="a fan-made hack of Fred Hicks's Don't Rest Your Head",
    brief=brief,
    sheet_history=sheet_history,
    chart_segments=lambda sheet: [
        ChartSegment("Discipline", sheet.discipline, "discipline"),
        ChartSegment("Permanent Break", sheet.permanent_break, "break"),
    ],
    hints={
        "responses": "For new characters. The parent game has 3.",
        "dominance_ties": "The ranking is Discipline, Break, Primal, Pain.",
        "redemption_expires": "As in the parent game.",
        "dice": "The dice that the GM throws for it.",
        "discipline": "The rest of 3 is permanent Break. At 0 the character is Broken.",
        "recovery_days": "Above 0, the character is Crashed.",
    },
    column_headings={
        "primal": "Primal",
        "fight_checked": "Fight\nchecked",
        "flight_checked": "Flight\nchecked",
        "discipline": "Discipline",
        "crashes": "Crashes",
        "recovery_days": "Days to\nrecover",
        "fight": "Fight\nboxes",
        "flight": "Flight\nboxes",
    },
    rare_figures=frozenset({"fight", "flight"}),
    roll_effects={
        "primal": "Primal",
        "fight_checked": "Fight",
        "flight_checked": "Flight",
        "discipline": "Discipline",
        "loss": "Loss",
        "redemption": "Redemption",
    },
    editions=(
        Edition("Five responses", "Each character has five Break responses.", HouseRules()),
        Edition(
            "Three responses",
            "Each character has three, as in the parent game, and so Snaps sooner.",
            HouseRules(responses=3),
        ),
    ),
)
