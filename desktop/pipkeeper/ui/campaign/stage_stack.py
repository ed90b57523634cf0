"""The panel of whichever stage of play it is. Each is built when it is first needed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pipkeeper.play.stage import AnyStage
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.panels import AnyStagePanel, StagePanel
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import STRETCH, column


class StageStack(QWidget):
    answered = Signal()

    def __init__(self, desk: AnyDesk, game: GameView) -> None:
        super().__init__()
        self._desk = desk
        self._makers = game.panels
        self._panels: dict[type[AnyStage], AnyStagePanel] = {}
        self._box = column(STRETCH, gap=4)
        self.setLayout(self._box)

    def show_stage(self, stage: AnyStage) -> AnyStagePanel:
        kind = type(stage)
        if kind not in self._panels:
            made = self._panels[kind] = self._makers.get(kind, StagePanel)(self._desk, stage)
            self._box.insertWidget(0, made)
            made.hide()
            made.answered.connect(self.answered)
        current = self._panels[kind]
        current.stage = stage
        current.redraw()
        for panel in self._panels.values():
            panel.setVisible(panel is current)
        return current
