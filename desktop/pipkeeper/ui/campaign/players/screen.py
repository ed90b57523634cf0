"""Shows the players' window, with only what `play/players.py` says that everyone may see."""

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

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.lookup import labels_of
from pipkeeper.play.offers import RollDisplay
from pipkeeper.play.players_view import (
    PlayersView,
    handout_and_roll_state,
    players_view,
    rules_view,
)
from pipkeeper.play.tray_contents import TrayContents
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.players.handout_board import HandoutBoard
from pipkeeper.ui.campaign.players.party_boards import PartyBoard
from pipkeeper.ui.campaign.players.roll_boards import PromptBoard, VerdictBoard
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.tray.skip_on_input import MODIFIER_KEYS
from pipkeeper.ui.tray.tray import Tray
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.properties import with_accessible_name, with_role

# How long a roll that was over at once stays up, unless the GM moves on sooner.
_LINGER_MS = 15_000


class PlayersScreen(QFrame):
    """Shows the party, the dice and the players' choices in a second window."""

    closed = Signal()

    def __init__(self, view: CampaignView) -> None:
        super().__init__()
        with_role(with_accessible_name(self, _("Players' screen")), "side")
        self.setWindowTitle(_("Players' screen – Pipkeeper"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._view = view
        controller = view.controller
        self._theme: theme.Theme | None = None
        self.tray = Tray(ground="side")
        self.verdict = VerdictBoard(pgettext("of a roll", "Verdict"))
        self.prompts = PromptBoard(_("Choices"))
        self.handout = HandoutBoard(controller)
        self.party = PartyBoard(controller, in_full=True)
        self.actor = PartyBoard(controller, in_full=False)
        self.rules = PromptBoard(_("The rules"))
        self.aside = (
            view.game_view.players_aside(controller) if view.game_view.players_aside else None
        )

        foot = row(self.actor, self.aside) if self.aside else row(self.actor)
        self._foot = in_frame(with_stretch(foot, self.actor))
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
        # The chosen handout and the state of the roll at the last redraw.
        self._showing = handout_and_roll_state(view.game_view.play, controller.situation)
        # Whether the handout has changed more recently than the roll.
        self._just_shown = False
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self._clear_finished_roll)
        self._set_connected(True)
        # By name: PySide discards its QScreen along with any window that has asked for it.
        self._display_name: str | None = None
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenRemoved.connect(self._close_if_unplugged)

    def attach_to_view(self, view: CampaignView) -> None:
        """Attach to a rebuilt view of the same campaign.

        A new window would lose its position, and take the keyboard focus.
        """
        self._set_connected(False)
        self._view = view
        self._set_connected(True)
        self.redraw()

    def redraw(self) -> None:
        """Show what the players may see now, unless dice are in the air."""
        controller = self._view.controller
        if controller.dice_in_the_air:
            return
        if self._theme != theme.current():
            self._theme = theme.current()
            theme.apply_style_sheet(self)
        if self._just_thrown != (controller.campaign.table, controller.selected):
            self._just_thrown = None
            self._linger.stop()
        play = self._view.game_view.play
        previous_handout, previous_roll = self._showing
        self._showing = handout_and_roll_state(play, controller.situation)
        handout, roll = self._showing
        if roll != previous_roll:
            self._just_shown = False
        elif handout != previous_handout:
            self._just_shown = True
        content = players_view(
            play, controller.situation, self._just_thrown is not None, self._just_shown
        )
        left_rules, right_rules = rules_view(
            labels_of(controller.rules).brief(controller.campaign.house_rules), controller.situation
        )
        if left_rules:
            # The rules take the whole screen.
            content = PlayersView([], None, right_rules, None)
        self.rules.show_content(left_rules or None)
        actors = [member for member in content.party if member.is_active and content.prompts]
        self.tray.setVisible(content.display is not None)
        self.verdict.show_content(content.display)
        self.prompts.show_content(content.prompts or None)
        self.handout.show_content(content.handout)
        self.party.show_content(
            None if content.display or content.handout or left_rules else content.party
        )
        self.actor.show_content(actors or None)
        self._foot.setVisible(bool(actors or self.aside) and not (content.handout or left_rules))
        self.tray.pace = self._view.roll_column.tray.pace
        if self.tray.tumbling:
            self.tray.skip_animation()
        self.tray.show_contents(
            content.display.tray_contents if content.display else TrayContents()
        )
        if self.aside:
            self.aside.redraw()

    def show_on(self, screen: QScreen | None) -> None:
        """Show the window full screen on this display, or as an ordinary window for None."""
        self._display_name = screen.name() if screen else None
        if screen is None or self.isVisible():
            self.showNormal()
        if screen:
            self.setScreen(screen)
            self.setGeometry(screen.geometry())
            self.showFullScreen()
        self._view.roll_column.skip_tumble()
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
        elif event.key() not in MODIFIER_KEYS:
            self._pass_shortcut_to_gm(QKeySequence(event.keyCombination()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._set_connected(False)
        self.closed.emit()

    def _pass_shortcut_to_gm(self, keys: QKeySequence) -> None:
        """Activate the GM's window, and trigger its command that has this shortcut."""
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
        """Give the focus back to the GM's window, if this one fills another display.

        It is done afterwards, because window managers focus a full screen whatever they are asked.
        """
        if self.isFullScreen() and self.screen() is not self._view.screen():
            self._view.activateWindow()

    def _close_if_unplugged(self, screen: QScreen) -> None:
        """Close the window if the display that was removed is the one it is on."""
        # The system would move it to the laptop, over the GM's window.
        if screen.name() == self._display_name:
            self.close()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _set_connected(self, connected: bool) -> None:
        """Connect to the signals of the GM's roll column, or disconnect from them."""
        rolls = self._view.roll_column
        connections = (
            (rolls.redrawn, self.redraw),
            (rolls.tumbling, self._start_tumble),
            (rolls.landed, self._keep_roll_on_show),
        )
        for signal, slot in connections:
            if connected:
                signal.connect(slot)
            else:
                signal.disconnect(slot)

    def _start_tumble(self, tray_contents: TrayContents, typed_keys: set[str]) -> None:
        """Start the animation of a throw, with _("Rolling…") in place of its verdict."""
        for board in (self.rules, self.party, self.handout):
            board.hide()
        self.tray.show()
        self.verdict.show_content(RollDisplay(tray_contents, _("Rolling…")))
        self._box.activate()
        self.tray.throw(tray_contents, typed_keys)

    def _keep_roll_on_show(self) -> None:
        """Keep the roll that has just landed on show for a while."""
        self._just_thrown = (self._view.controller.campaign.table, self._view.controller.selected)
        self._linger.start()

    def _clear_finished_roll(self) -> None:
        """Stop showing a finished roll, once its time is up."""
        self._just_thrown = None
        self.redraw()
