"""The GM's correction: every figure of the party and the table, in one grid and one action."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from pipkeeper.rules import corrections, gm, party
from pipkeeper.rules.refusal import why_not
from pipkeeper.rules.ruleset import Value
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.dialogs.correction_grid import Cell, Grid
from pipkeeper.ui.dialogs.gm import RuleDialog
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    allow,
    boxed,
    bring_into_view,
    column,
    label,
    named,
    row,
    scrolled,
    tip,
)
from pipkeeper.ui.widgets.pickers import Switch

_ADVICE = "Type a number, and press Tab for the next. Everything that you change is one action."


class CorrectionDialog(RuleDialog):
    def __init__(self, parent: QWidget, desk: AnyDesk) -> None:
        super().__init__(parent, desk, "GM correction", 560)
        campaign, rules = desk.campaign, desk.rules
        playing, out = party.by_standing(campaign, rules)
        rows = [
            (c.id, c.called, party.why_out(rules, c), gm.figures(campaign, rules, c.id))
            for c in (*playing, *out)
        ]
        # The coffers are copied from paper, and the session's number seldom is.
        session, *others = gm.figures(campaign, rules, None)
        table = (None, corrections.subject(campaign, None), "", [*others, session])
        self.grid = Grid([*rows, table], self._offer_sequels)
        self.grid.show_rare(False)
        self._area = scrolled(boxed(column(self.grid)))
        self._sequels: dict[int, Switch] = {}
        self._sequel_box = column(gap=0)
        self.on_paper = Switch("This was an evening played on paper", self._ask_why)
        tip(self.on_paper, "The journal then tells it as part of the story, not as a correction.")
        self.everything = Switch("Show every figure", self.grid.show_rare)
        self.reason = named(QLineEdit(), "Reason")
        self._ask_why(False)
        self.lay_out(
            label(_ADVICE, "muted", wrap=True),
            boxed(column(self._area, margin=(14, 8, 6, 4)), "card"),
            self._sequel_box,
            row(self.on_paper, STRETCH, self.everything),
            self.reason,
        )
        self.everything.setVisible(self.grid.has_rare)
        abandon = self.add_button(
            "Abandon the open roll", lambda: self.attempt(lambda now: gm.abandon_roll(now, rules))
        )
        allow(abandon, why_not(gm.abandon_roll, campaign, rules))
        self.add_button("Correct", self._correct, main=True)
        self._fit(parent.window().size())
        self._go_to(next(iter(self.grid.cells[desk.selected].values())))

    def _fit(self, window: QSize) -> None:
        items = any(c.setting.item for cells in self.grid.cells.values() for c in cells.values())
        width = min(theme.scaled(1000 if items else 840), window.width() - 40)
        self.grid.ensurePolished()
        rows = max(self.grid.heightForWidth(width - 80), self.grid.sizeHint().height())
        self.resize(width, min(rows + theme.scaled(150) + 130, window.height() - 30))

    def _typed(self) -> dict[int | None, dict[str, Value]]:
        return {
            who: {key: cell.value() for key, cell in cells.items()}
            for who, cells in self.grid.cells.items()
        }

    def _offer_sequels(self) -> None:
        self.complain("")
        offered = corrections.sequels(self.desk.campaign, self.desk.rules, self._typed())
        for who, sequel in offered.items():
            if who not in self._sequels:
                self._sequels[who] = Switch(sequel.text)
                self._sequels[who].setChecked(True)
                self._sequel_box.addWidget(self._sequels[who])
        for who, switch in self._sequels.items():
            switch.setVisible(who in offered)

    def _ask_why(self, on_paper: bool) -> None:
        self.reason.setPlaceholderText(
            f"{'What happened' if on_paper else 'Why'}? (optional; the chronicle tells it)"
        )

    def _go_to(self, cell: Cell) -> None:
        if cell.setting.rare:
            self.everything.setChecked(True)
            self.grid.show_rare(True)
        cell.control.setFocus()
        bring_into_view(cell)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        bring_into_view(self.focusWidget())

    def _correct(self) -> None:
        campaign, rules, values = self.desk.campaign, self.desk.rules, self._typed()
        for who, sequel in corrections.sequels(campaign, rules, values).items():
            if self._sequels[who].isChecked():
                values[who] |= sequel.values
        if fault := corrections.first_fault(campaign, rules, values):
            self.complain(fault.reason)
            self._go_to(self.grid.cells[fault.who][fault.key])
            return
        reason, on_paper = self.reason.text(), self.on_paper.isChecked()
        self.attempt(lambda now: corrections.correct_all(now, rules, values, reason, on_paper))
