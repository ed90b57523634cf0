"""Assembles the `GameLabels` of Ashes of Gods: credit, rules in brief, history, hints, editions."""

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.ashes.rules_in_brief import brief
from pipkeeper.labels.ashes.sheet_history import sheet_history
from pipkeeper.labels.game_labels import Edition, GameLabels
from pipkeeper.labels.sheet_history import ChartSegment
from pipkeeper.rules.ashes.state import HouseRules
from pipkeeper.rules.ashes.terms import coffer_name, pool_name, response_name


def ashes_labels() -> GameLabels:
    """Return the game's labels in the present language."""
    return GameLabels(
        credit=_("a fan-made hack of Fred Hicks's Don't Rest Your Head"),
        brief=brief,
        sheet_history=sheet_history,
        chart_segments=lambda sheet: [
            ChartSegment(pool_name("discipline"), sheet.discipline, "discipline"),
            ChartSegment(_("Permanent Break"), sheet.permanent_break, "break"),
        ],
        hints={
            "responses": _("For new characters. The parent game has 3."),
            "dominance_ties": _("The ranking is Discipline, Break, Primal, Pain."),
            "redemption_expires": _("As in the parent game."),
            "dice": _("The dice that the GM throws for it."),
            "discipline": _("The rest of 3 is permanent Break. At 0 the character is Broken."),
            "recovery_days": _("Above 0, the character is Crashed."),
        },
        column_headings={
            "primal": pool_name("primal"),
            # Translators: a narrow column's heading, in two short lines.
            "fight_checked": _("Fight\nchecked"),
            "flight_checked": _("Flight\nchecked"),
            "discipline": pool_name("discipline"),
            "crashes": pgettext("noun", "Crashes"),
            "recovery_days": _("Days to\nrecover"),
            "fight": _("Fight\nboxes"),
            "flight": _("Flight\nboxes"),
        },
        rare_figures=frozenset({"fight", "flight"}),
        roll_effects={
            "primal": pool_name("primal"),
            "fight_checked": response_name("fight"),
            "flight_checked": response_name("flight"),
            "discipline": pool_name("discipline"),
            "loss": coffer_name("loss"),
            "redemption": coffer_name("redemption"),
        },
        editions=(
            Edition(
                _("Five responses"), _("Each character has five Break responses."), HouseRules()
            ),
            Edition(
                _("Three responses"),
                _("Each character has three, as in the parent game, and so Snaps sooner."),
                HouseRules(responses=3),
            ),
        ),
    )
