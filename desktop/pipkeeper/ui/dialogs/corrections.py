"""Shows the GM correction dialog, which changes any figures of the party in one action."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.labels.lookup import with_labels
from pipkeeper.rules import corrections, gm, party
from pipkeeper.rules.refusal import why_not
from pipkeeper.rules.ruleset import SettingValue
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.dialogs.correction_grid import CorrectionGrid, FigureCell
from pipkeeper.ui.dialogs.rule_dialogs import RuleDialog
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    bring_into_view,
    column,
    in_frame,
    in_scroll_area,
    row,
)
from pipkeeper.ui.widgets.pickers import CheckBox
from pipkeeper.ui.widgets.properties import enable_unless, set_tooltip, with_accessible_name

_ADVICE = N_("Type a number, and press Tab for the next. Everything that you change is one action.")


class CorrectionDialog(RuleDialog):
    """Lets the GM correct any figures of the characters and the table, as one action."""

    def __init__(self, parent: QWidget, controller: AnyController, on_paper: bool = False) -> None:
        title = _("An evening played on paper") if on_paper else _("GM correction")
        super().__init__(parent, controller, title, 560)
        campaign, rules = controller.campaign, controller.rules
        playing, out = party.split_by_in_play(campaign, rules)
        rows = [
            (
                character.id,
                character.display_name,
                party.why_out_of_play(rules, character),
                with_labels(rules, gm.correctable_figures(campaign, rules, character.id)),
            )
            for character in (*playing, *out)
        ]
        # The session's number goes last, because it is corrected less often than the coffers.
        session, *others = with_labels(rules, gm.correctable_figures(campaign, rules, None))
        table = (None, corrections.subject_name(campaign, None), "", [*others, session])
        self.grid = CorrectionGrid([*rows, table], self._offer_follow_ups)
        self.grid.show_rare(False)
        self._area = in_scroll_area(in_frame(column(self.grid)))
        self._follow_up_switches: dict[int, CheckBox] = {}
        self._follow_up_box = column(gap=0)
        self.on_paper = CheckBox(_("This was an evening played on paper"), self._set_reason_hint)
        set_tooltip(
            self.on_paper, _("The journal then tells it as part of the story, not as a correction.")
        )
        self.everything = CheckBox(_("Show every figure"), self.grid.show_rare)
        self.reason = with_accessible_name(QLineEdit(), _("Reason"))
        self.on_paper.setChecked(on_paper)
        self._set_reason_hint(on_paper)
        self.lay_out(
            label(_(_ADVICE), "muted", wrap=True),
            in_frame(column(self._area, margin=(14, 8, 6, 4)), "card"),
            self._follow_up_box,
            row(self.on_paper, STRETCH, self.everything),
            self.reason,
        )
        self.everything.setVisible(self.grid.has_rare)
        abandon = self.add_button(
            _("Abandon the open roll"),
            lambda: self.attempt(lambda saved: gm.abandon_roll(saved, rules)),
        )
        enable_unless(abandon, why_not(gm.abandon_roll, campaign, rules))
        self.add_button(
            _("Enter the evening") if on_paper else pgettext("button", "Correct"),
            self._apply_corrections,
            main=True,
        )
        self._fit_to_window(parent.window().size())
        self._focus_cell(next(iter(self.grid.cells[controller.selected].values())))

    def _fit_to_window(self, window: QSize) -> None:
        """Size the dialog to show the whole grid, as far as the window allows."""
        has_items = any(
            cell.setting.item for cells in self.grid.cells.values() for cell in cells.values()
        )
        width = min(theme.scaled(1000 if has_items else 840), window.width() - 40)
        self.grid.ensurePolished()
        grid_height = max(self.grid.heightForWidth(width - 80), self.grid.sizeHint().height())
        self.resize(width, min(grid_height + theme.scaled(150) + 130, window.height() - 30))

    def _typed_values(self) -> dict[int | None, dict[str, SettingValue]]:
        """Return every figure as it is now set, by character's id and then by key."""
        return {
            who: {key: cell.value() for key, cell in cells.items()}
            for who, cells in self.grid.cells.items()
        }

    def _offer_follow_ups(self) -> None:
        """Show a switch for each follow-up correction that the changed figures call for."""
        self.show_error("")
        offered = corrections.follow_up_corrections(
            self.controller.campaign, self.controller.rules, self._typed_values()
        )
        for who, follow_up in offered.items():
            if who not in self._follow_up_switches:
                self._follow_up_switches[who] = CheckBox(follow_up.text)
                self._follow_up_switches[who].setChecked(True)
                self._follow_up_box.addWidget(self._follow_up_switches[who])
        for who, switch in self._follow_up_switches.items():
            switch.setVisible(who in offered)

    def _set_reason_hint(self, on_paper: bool) -> None:
        """Make the reason field ask why or, for an evening on paper, what happened."""
        self.reason.setPlaceholderText(
            _("What happened? (optional; the chronicle tells it)")
            if on_paper
            else _("Why? (optional; the full ledger tells it)")
        )

    def _focus_cell(self, cell: FigureCell) -> None:
        """Give a cell the keyboard, and make sure that it can be seen."""
        if cell.setting.rare:
            self.everything.setChecked(True)
            self.grid.show_rare(True)
        cell.control.setFocus()
        bring_into_view(cell)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        bring_into_view(self.focusWidget())

    def _apply_corrections(self) -> None:
        """Apply all the changed figures, or go to the first one that the rules refuse."""
        campaign, rules = self.controller.campaign, self.controller.rules
        values = self._typed_values()
        for who, follow_up in corrections.follow_up_corrections(campaign, rules, values).items():
            if self._follow_up_switches[who].isChecked():
                values[who] |= follow_up.values
        if fault := corrections.first_refused_figure(campaign, rules, values):
            self.show_error(fault.reason)
            self._focus_cell(self.grid.cells[fault.who][fault.key])
            return
        reason = self.reason.text()
        on_paper = self.on_paper.isChecked()
        self.attempt(lambda saved: corrections.correct_all(saved, rules, values, reason, on_paper))
