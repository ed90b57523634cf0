"""The coffer tracker under the party, each coffer's ledger, and the passing of a day."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from pipkeeper.rules.ashes.between import pass_day
from pipkeeper.rules.ashes.state import AshesCampaign
from pipkeeper.rules.prose import counted
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui import theme
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.ashes.coins import FlyingCoin, paint_stacks
from pipkeeper.ui.tray.tray import PACES, Tray
from pipkeeper.ui.widgets.basics import Button, allow, caption, column, row, tip
from pipkeeper.ui.widgets.list_dialog import ListDialog
from pipkeeper.ui.widgets.panel import Panel

_USES = {
    "loss": (
        "A coin comes in when Pain dominates. During a roll, the GM may spend one to add or "
        "remove a 6."
    ),
    "redemption": (
        "Spent Loss comes here. A player may spend a coin to lower Primal, uncheck a response or "
        "add a 1 to their roll, or several to mend a Break."
    ),
}
_FLIGHT_MS = 750


class Coffer(QAbstractButton):
    def __init__(self, coffer: str) -> None:
        super().__init__()
        self.coffer = coffer
        self.coins = 0
        # Counted in the number at once, but added to the stack only when they arrive.
        self.in_flight = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        tip(self, f"{_USES[coffer]} Click for the ledger.")

    def show_coins(self, coins: int) -> None:
        self.coins = coins
        self.setAccessibleName(f"{self.coffer.title()}: {counted(coins, 'coin')}")
        self.update()

    def arrived(self) -> None:
        self.in_flight -= 1
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(60, theme.scaled(46) + 62)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        zoom = min(area.height() / self.sizeHint().height(), area.width() / theme.scaled(84))
        words = theme.scaled(42) * zoom
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("gold" if self.hasFocus() else "side_pick"), 1.5))
            painter.setBrush(theme.mixed(theme.colour("side"), theme.colour("side_pick"), 0.5))
            painter.drawRoundedRect(area, 8, 8)
            paint_stacks(
                painter,
                self.coffer,
                max(self.coins - self.in_flight, 0),
                area.adjusted(4, 6, -4, -words),
            )
            below = QRectF(area.left(), area.bottom() - words - 3, area.width(), words)
            for text, font, edge in (
                (
                    str(self.coins),
                    theme.font(20 * zoom, serif=True, bold=True),
                    Qt.AlignmentFlag.AlignTop,
                ),
                (self.coffer.title(), theme.font(13 * zoom), Qt.AlignmentFlag.AlignBottom),
            ):
                painter.setPen(theme.colour("side_ink"))
                painter.setFont(font)
                painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | edge, text)


class Coffers(Panel):
    def __init__(self, desk: Desk[AshesCampaign], controls: bool = True) -> None:
        super().__init__()
        self._desk = desk
        self._drawn = False
        self.loss, self.redemption = Coffer("loss"), Coffer("redemption")
        self.day = Button("A day passes", self._pass_day)
        heading = caption("Coffers")
        self.setLayout(
            column(
                heading,
                row(self.loss, self.redemption, gap=4),
                self.day,
                gap=5,
                margin=(0, 6, 0, 0),
            )
        )
        heading.setIndent(8)
        for control in (heading, self.day):
            control.setVisible(controls)
        for coffer in (self.loss, self.redemption):
            coffer.clicked.connect(partial(self._open_ledger, coffer.coffer))
            if not controls:
                coffer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                coffer.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def redraw(self) -> None:
        table = self._desk.campaign.table
        if self._drawn:
            self._send_coins(table.loss - self.loss.coins, table.redemption - self.redemption.coins)
        self._drawn = True
        self.loss.show_coins(table.loss)
        self.redemption.show_coins(table.redemption)
        allow(
            self.day,
            why_not(pass_day, self._desk.campaign),
            "Each Crashed character recovers by a day.",
        )

    def _send_coins(self, loss: int, redemption: int) -> None:
        """Between the coffers if one gained what the other lost; otherwise to or from the tray."""
        if loss and loss == -redemption:
            source, target = (
                (self.loss, self.redemption) if loss < 0 else (self.redemption, self.loss)
            )
            self._fly(target.coffer, source, target, abs(loss))
            return
        tray = self.window().findChild(Tray)
        for coffer, change in ((self.loss, loss), (self.redemption, redemption)):
            if change and tray:
                self._fly(
                    coffer.coffer,
                    tray if change > 0 else coffer,
                    coffer if change > 0 else tray,
                    abs(change),
                )

    def _fly(self, metal: str, source: QWidget, target: QWidget, coins: int) -> None:
        pace, window = PACES[self._desk.preferences.animation], self.window()

        def middle(widget: QWidget) -> QPoint:
            return widget.mapTo(window, QPoint(widget.width() // 2, widget.height() // 3))

        for number in range(min(coins, 5) if pace and self.isVisible() else 0):
            ms = round((_FLIGHT_MS + 110 * number) / pace)
            coin = FlyingCoin(window, metal, (middle(source), middle(target)), ms)
            if isinstance(target, Coffer):
                target.in_flight += 1
                coin.destroyed.connect(target.arrived)

    def _open_ledger(self, coffer: str, _: bool = False) -> None:
        dialog = ListDialog(self, f"The ledger of {coffer.title()}", _USES[coffer])
        for line, before, after in self._desk.story.ledger(coffer):
            note = f"Session {line.session}{' · undone' * line.struck}"
            dialog.add(f"{after - before:+}, making {after}. {line.text}", note, struck=line.struck)
        dialog.open_or_say("No coin has come or gone yet.")

    def _pass_day(self) -> None:
        self._desk.do(pass_day, tell=True)
