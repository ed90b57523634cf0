"""The players' window. It shows what `play/players.py` says that all may see."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QFrame

from pipkeeper.play.offers import Display
from pipkeeper.play.players import PlayersView, players_view, rules_view, showing_now
from pipkeeper.play.spread import Spread
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.players.party import HandoutBoard, PartyBoard
from pipkeeper.ui.campaign.players.prompts import PromptBoard, VerdictBoard
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.tray.skipping import MODIFIERS
from pipkeeper.ui.tray.tray import Tray
from pipkeeper.ui.widgets.basics import boxed, column, named, row, styled, wide

# How long a roll that was over at once stays up, unless the GM moves on sooner.
_LINGER_MS = 15_000


class PlayersScreen(QFrame):
    closed = Signal()

    def __init__(self, view: CampaignView) -> None:
        super().__init__()
        styled(named(self, "Players' screen"), "side")
        self.setWindowTitle("Players' screen – Pipkeeper")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._view, desk = view, view.desk
        self._theme: theme.Theme | None = None
        self.tray, self.verdict = Tray(ground="side"), VerdictBoard("Verdict")
        self.prompts, self.handout = PromptBoard("Choices"), HandoutBoard(desk)
        self.party, self.actor = PartyBoard(desk, in_full=True), PartyBoard(desk, in_full=False)
        self.rules = PromptBoard("The rules")
        self.aside = view.parts.players_aside(desk) if view.parts.players_aside else None

        self._foot = boxed(wide(row(self.actor, *filter(None, [self.aside])), self.actor))
        self._left = column(
            self.rules, self.party, self.handout, self.tray, self.verdict, self._foot
        )
        for widget, share in (
            (self.rules, 1),
            (self.party, 1),
            (self.handout, 1),
            (self.tray, 2),
            (self.verdict, 1),
        ):
            self._left.setStretchFactor(widget, share)
        self._box = row()
        self._box.addLayout(self._left, 1)
        self._box.addWidget(self.prompts, 1)
        self.setLayout(self._box)
        self.resize(960, 540)

        # The campaign and the selection as they were when the dice landed.
        self._just_thrown: object = None
        self._showing, self._just_shown = showing_now(view.parts.play, desk.situation), False
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self._move_on)
        self._connect(True)
        # By name: PySide discards its QScreen along with any window that has asked for it.
        self._display: str | None = None
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenRemoved.connect(self._unplugged)

    def follow(self, view: CampaignView) -> None:
        """The same campaign in a new view. A new window would lose its place, and take the keys."""
        self._connect(False)
        self._view = view
        self._connect(True)
        self.redraw()

    def redraw(self) -> None:
        desk = self._view.desk
        if desk.dice_in_the_air:
            return
        if self._theme != theme.current():
            self._theme = theme.current()
            theme.dress(self)
        if self._just_thrown != (desk.campaign.table, desk.selected):
            self._just_thrown = None
            self._linger.stop()
        play, (handout, roll) = self._view.parts.play, self._showing
        self._showing = now = showing_now(play, desk.situation)
        self._just_shown = roll == now[1] and (self._just_shown or handout != now[0])
        seen = players_view(play, desk.situation, self._just_thrown is not None, self._just_shown)
        left, right = rules_view(desk.rules.brief(desk.campaign.house_rules), desk.situation)
        seen = PlayersView([], None, right, None) if left else seen
        self.rules.show_content(left or None)
        actors = [member for member in seen.party if member.is_up and seen.prompts]
        self.tray.setVisible(seen.display is not None)
        self.verdict.show_content(seen.display)
        self.prompts.show_content(seen.prompts or None)
        self.handout.show_content(seen.handout)
        self.party.show_content(None if seen.display or seen.handout or left else seen.party)
        self.actor.show_content(actors or None)
        self._foot.setVisible(bool(actors or self.aside) and not (seen.handout or left))
        self.tray.pace = self._view.rolls.tray.pace
        if self.tray.tumbling:
            self.tray.skip()
        self.tray.show_spread(seen.display.spread if seen.display else Spread())
        if self.aside:
            self.aside.redraw()

    def show_on(self, screen: QScreen | None) -> None:
        """Full screen there or, with none, in an ordinary window."""
        self._display = screen.name() if screen else None
        if screen is None or self.isVisible():
            self.showNormal()
        if screen:
            self.setScreen(screen)
            self.setGeometry(screen.geometry())
            self.showFullScreen()
        self._view.rolls.skip_tumble()
        self._view.redraw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            QTimer.singleShot(0, self, self._return_keyboard)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Televisions often crop the very edge.
        margin = self.height() // 28
        self._box.setContentsMargins(margin, margin, margin, margin)
        for layout in (self._box, self._left):
            layout.setSpacing(margin * 2 // 3)
        self._foot.setFixedHeight(int(self.height() * (0.2 if self.aside else 0.13)))
        if self.aside:
            self.aside.setFixedWidth(int(self.height() * 0.34))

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
        self._connect(False)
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

    def _connect(self, on: bool) -> None:
        rolls = self._view.rolls
        slots = (
            (rolls.redrawn, self.redraw),
            (rolls.tumbling, self._tumble),
            (rolls.landed, self._land),
        )
        for signal, slot in slots:
            (signal.connect if on else signal.disconnect)(slot)

    def _tumble(self, spread: Spread, typed: set[str]) -> None:
        for board in (self.rules, self.party, self.handout):
            board.hide()
        self.tray.show()
        self.verdict.show_content(Display(spread, "Rolling…"))
        self._box.activate()
        self.tray.throw(spread, typed)

    def _land(self) -> None:
        self._just_thrown = (self._view.desk.campaign.table, self._view.desk.selected)
        self._linger.start()

    def _move_on(self) -> None:
        self._just_thrown = None
        self.redraw()
