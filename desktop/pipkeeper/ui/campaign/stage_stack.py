"""Shows the panel for the present stage of play, building each one when it is first needed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pipkeeper.play.stage import AnyStage
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.panels import AnyStagePanel, StagePanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.layouts import STRETCH, column


class StageStack(QWidget):
    """Holds a panel for each kind of stage, and shows only the present one."""

    answered = Signal()

    def __init__(self, controller: AnyController, game: GameView) -> None:
        super().__init__()
        self._controller = controller
        self._makers = game.panels
        self._panels: dict[type[AnyStage], AnyStagePanel] = {}
        self._box = column(STRETCH, gap=4)
        self.setLayout(self._box)

    def show_stage(self, stage: AnyStage) -> AnyStagePanel:
        """Show and redraw the panel for this stage, hide the others, and return it."""
        kind = type(stage)
        if kind not in self._panels:
            make_panel = self._makers.get(kind, StagePanel)
            new_panel = make_panel(self._controller, stage)
            self._panels[kind] = new_panel
            self._box.insertWidget(0, new_panel)
            new_panel.hide()
            new_panel.answered.connect(self.answered)
        current = self._panels[kind]
        current.stage = stage
        current.redraw()
        for panel in self._panels.values():
            panel.setVisible(panel is current)
        return current
