"""A second window, for a TV or a projector. It shows what all may see, and no notes."""

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from pipkeeper.ui import theme
from pipkeeper.ui.campaign.panels import Scene
from pipkeeper.ui.campaign.party import paint_member
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.tray.skipping import MODIFIERS
from pipkeeper.ui.tray.tray import Tray
from pipkeeper.ui.widgets.basics import column, named, row, styled
from pipkeeper.ui.widgets.lettering import write

_TONES = {"": "side_ink", "good": "gold", "bad": "side_alarm"}


class Roster(QWidget):
    def __init__(self, view: CampaignView) -> None:
        super().__init__()
        self.view = view
        self.setAccessibleName("Party")

    def paintEvent(self, event: QPaintEvent) -> None:
        members = [member for member in self.view.party.members if not member[0].retired]
        across = 1 + len(members) // 13
        width, down = self.width() / across, max(-(-len(members) // across), 1)
        zoom = min(width / theme.scaled(205), self.height() / down / theme.scaled(58))
        pitch = min(self.height() / down, theme.scaled(66) * zoom)
        with QPainter(self) as painter:
            for place, (character, standing) in enumerate(members):
                area = QRectF(place // down * width + 2, place % down * pitch, width - 2, pitch)
                paint_member(painter, self.view.desk, character, standing, area, zoom)


class Verdict(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Verdict")
        self.scene: Scene | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene is None:
            return
        unit, area = self.height() / theme.scaled(150), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setFont(theme.font(52 * unit, serif=True, bold=True))
            painter.setPen(theme.colour(_TONES[self.scene.tone]))
            write(
                painter,
                area.adjusted(0, 0, 0, -area.height() * 0.52),
                self.scene.headline,
                Qt.AlignmentFlag.AlignHCenter,
            )
            below, flags = (
                area.adjusted(0, area.height() * 0.48, 0, 0),
                Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap,
            )
            for size in range(27, 9, -2):
                painter.setFont(theme.font(size * unit))
                if painter.boundingRect(below, flags, self.scene.reason).height() <= below.height():
                    break
            painter.setPen(theme.colour("side_ink"))
            painter.drawText(below, flags, self.scene.reason)


class PlayersScreen(QFrame):
    closed = Signal()

    def __init__(self, view: CampaignView) -> None:
        super().__init__()
        styled(named(self, "Players' screen"), "side")
        self.setWindowTitle("Players' screen – Pipkeeper")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._view = view
        self._theme: theme.Theme | None = None
        self.tray, self.verdict, self.roster = Tray(ground="side"), Verdict(), Roster(view)
        self.aside = view.parts.players_aside(view.desk) if view.parts.players_aside else None
        side, table = column(), column()
        side.addWidget(self.roster, 66)
        if self.aside:
            side.addWidget(self.aside, 34)
        table.addWidget(self.tray, 76)
        table.addWidget(self.verdict, 24)
        self._box = row()
        self._box.addLayout(side, 29)
        self._box.addLayout(table, 71)
        self.setLayout(self._box)
        self.resize(960, 540)
        view.rolls.scene_shown.connect(self._mirror)
        # By name: PySide discards its QScreen along with any window that has asked for it.
        self._display: str | None = None
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenRemoved.connect(self._unplugged)

    def follow(self, view: CampaignView) -> None:
        """The same campaign in a new view. A new window would lose its place, and take the keys."""
        self._view.rolls.scene_shown.disconnect(self._mirror)
        self._view = self.roster.view = view
        view.rolls.scene_shown.connect(self._mirror)
        view.rolls.redraw()

    def show_on(self, screen: QScreen | None) -> None:
        """Full screen there or, with none, in an ordinary window."""
        self._display = screen.name() if screen else None
        if screen is None or self.isVisible():
            self.showNormal()
        if screen:
            self.setScreen(screen)
            self.setGeometry(screen.geometry())
            self.showFullScreen()
        self._view.redraw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            QTimer.singleShot(0, self, self._return_keyboard)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Televisions often crop the very edge.
        margin = self.height() // 28
        self._box.setContentsMargins(margin, margin, margin, margin)
        self._box.setSpacing(margin)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F5):
            self.close()
        elif event.key() == Qt.Key.Key_F11:
            self._toggle_full_screen()
        elif event.key() not in MODIFIERS:
            self._hand_to_gm(QKeySequence(event.keyCombination()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._view.rolls.scene_shown.disconnect(self._mirror)
        self.closed.emit()

    def _hand_to_gm(self, keys: QKeySequence) -> None:
        if dialog := QApplication.activeModalWidget():
            dialog.activateWindow()
            return
        window = self._view.window()
        window.activateWindow()
        for action in window.findChildren(QAction):
            if keys in action.shortcuts() and action.isEnabled():
                action.trigger()
                return

    def _return_keyboard(self) -> None:
        """Afterwards, because window managers focus a full screen whatever they are asked."""
        if self.isFullScreen() and self.screen() is not self._view.screen():
            self._view.activateWindow()

    def _unplugged(self, screen: QScreen) -> None:
        # The system would move it to the laptop, over the GM's window.
        if screen.name() == self._display:
            self.close()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _mirror(self, scene: Scene, thrown: bool) -> None:
        if self._theme != theme.current():
            self._theme = theme.current()
            theme.dress(self)
        self.tray.pace = self._view.rolls.tray.pace
        self.verdict.scene = Scene(scene.spread, "Rolling…") if thrown else scene
        self.verdict.setAccessibleDescription(
            f"{self.verdict.scene.headline}. {self.verdict.scene.reason}"
        )
        self.verdict.update()
        if thrown:
            self.tray.throw(scene.spread)
            return
        if self.tray.tumbling:
            self.tray.skip()
        self.tray.show_spread(scene.spread)
        self.roster.update()
        if self.aside:
            self.aside.redraw()
