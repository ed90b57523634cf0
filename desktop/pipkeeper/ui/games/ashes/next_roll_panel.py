"""Shows the choices for the next Ashes roll and, under them, the last roll while it is open."""

from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.play.ashes.next_roll import NextRoll
from pipkeeper.ui.campaign.controls import ChoiceButton
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.games.ashes.declare_panel import DeclarePanel
from pipkeeper.ui.games.ashes.settle_panel import RollerResult
from pipkeeper.ui.games.ashes.spend_buttons import SpendMenus
from pipkeeper.ui.widgets.containers import LazyWidget, WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import caption
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch


class OpenRollCard(QWidget):
    """Shows what settling the open roll will do, its coins, and a button to settle it now."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self.spends = SpendMenus(controller, FlowLayout(gap=4))
        self.settle = ChoiceButton(controller, "quiet")
        self._parts = WidgetList(lambda: RollerResult(controller), column(gap=0))
        # The menus wrap, so that large text does not widen the panel.
        menus = in_frame(column(self.spends))
        head = with_stretch(row(caption(_("Last roll")), menus, self.settle, gap=8), menus)
        card = in_frame(column(head, self._parts, gap=0, margin=(12, 4, 12, 5)), "card")
        self.setLayout(column(card, margin=(0, 4, 0, 0)))

    def show_stage(self, stage: NextRoll) -> None:
        """Fill the card from a stage that has an open roll."""
        self.spends.show_spends(stage.spends())
        self.settle.show_choice(stage.settle())
        outcomes = stage.outcomes()
        for result, outcome in zip(self._parts.show_widgets(len(outcomes)), outcomes, strict=True):
            result.show_outcome(outcome)


class NextRollPanel(DeclarePanel):
    """Adds the open roll's card to the declaring panel: last, so that no choice moves for it."""

    stage: NextRoll

    def __init__(self, controller: AnyController, stage: NextRoll) -> None:
        super().__init__(controller, stage)
        self._open_roll = LazyWidget(self._make_card)
        layout = self.layout()
        assert layout is not None
        layout.addWidget(self._open_roll)

    def redraw(self) -> None:
        super().redraw()
        card = self._open_roll
        # Qt would hand the keyboard to Roll, where one more Enter would throw the dice.
        if not self.stage.has_open_roll and card.isAncestorOf(self.window().focusWidget()):
            self.answered.emit()
        if shown := card.show_if(self.stage.has_open_roll):
            shown.show_stage(self.stage)

    def initial_focus(self) -> QWidget | None:
        """Return Settle while the last roll is open, so that Enter closes it."""
        if self.stage.has_open_roll:
            return self._open_roll.content.settle
        return super().initial_focus()

    def first_control(self) -> QWidget | None:
        return super().initial_focus()

    def _make_card(self) -> OpenRollCard:
        """Make the open roll's card. After a spend, the keyboard goes back to Settle."""
        card = OpenRollCard(self.controller)
        card.spends.spent.connect(self.answered)
        return card
