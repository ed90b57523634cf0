"""Assembles The Pool's `GameLabels`: credit, rules in brief, history, hints and editions."""

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.game_labels import GameLabels
from pipkeeper.labels.pool.editions import editions
from pipkeeper.labels.pool.rules_in_brief import brief
from pipkeeper.labels.pool.sheet_history import sheet_history
from pipkeeper.labels.sheet_history import ChartSegment


def pool_labels() -> GameLabels:
    """Return the game's labels in the present language."""
    return GameLabels(
        credit=_("by James V. West"),
        brief=brief,
        sheet_history=sheet_history,
        chart_segments=lambda sheet: [ChartSegment(_("The pool"), sheet.pool)],
        hints={
            "starting_dice": _("For new characters. The original has 12, the revised edition 15."),
            "free_name": _("Wherever the story uses it. Otherwise it counts like any other word."),
            "buy_any_time": _("Otherwise only before a character's first roll of a session."),
            "raise_cost": _("From +2 to +3 is 9 dice in full, or 5 as the difference."),
            "dice": _("At 0, the GM's dice stay as they are."),
            "lethal": _("Failing against this means facing death."),
        },
        column_headings={
            "pool": _("Pool"),
            # Translators: a narrow column's heading, in two short lines.
            "words_allowed": _("Words\nallowed"),
            "dead": pgettext("status of a character", "Dead"),
            "open": _("May buy\nbonuses"),
        },
        rare_figures=frozenset({"gifts_open", "words_allowed", "open"}),
        roll_effects={"pool": _("Pool")},
        editions=editions(),
    )
