"""Shows the Loss and Redemption coffers under the party, with their ledgers and A day passes."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from pipkeeper.i18n import _
from pipkeeper.play.ashes.coffers import ShownCoffer, coffer_hint, read_ledger, shown_coffers
from pipkeeper.rules.ashes.state import AshesCampaign
from pipkeeper.rules.ashes.terms import coffer_name
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.controller import Controller
from pipkeeper.ui.games.ashes.coin_drawing import FlyingCoin, paint_stacks
from pipkeeper.ui.tray.tray import PACES, Tray
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text
from pipkeeper.ui.widgets.labels import caption
from pipkeeper.ui.widgets.layouts import column, row
from pipkeeper.ui.widgets.list_dialog import ListDialog
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.properties import enable_unless, set_tooltip

_FLIGHT_MS = 750


class CofferButton(QAbstractButton):
    """Draws one coffer as stacks of coins above their number. A click opens its ledger."""

    def __init__(self, coffer: str) -> None:
        super().__init__()
        self.coffer = coffer
        self.coins = 0
        # Counted in the number at once, but added to the stack only when they arrive.
        self.in_flight = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        set_tooltip(self, coffer_hint(coffer))

    def show_coins(self, shown: ShownCoffer) -> None:
        """Show how many coins the coffer holds."""
        self.coins = shown.coins
        self.setAccessibleName(shown.spoken)
        self.update()

    def land_coin(self) -> None:
        """Add a coin that has finished its flight to the stack."""
        self.in_flight -= 1
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(60, theme.scaled(46) + 62)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        zoom = min(area.height() / self.sizeHint().height(), area.width() / theme.scaled(84))
        text_height = theme.scaled(42) * zoom
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("gold" if self.hasFocus() else "side_pick"), 1.5))
            painter.setBrush(
                theme.mix_colours(theme.colour("side"), theme.colour("side_pick"), 0.5)
            )
            painter.drawRoundedRect(area, 8, 8)
            paint_stacks(
                painter,
                self.coffer,
                max(self.coins - self.in_flight, 0),
                area.adjusted(4, 6, -4, -text_height),
            )
            text_area = QRectF(
                area.left(), area.bottom() - text_height - 3, area.width(), text_height
            )
            painter.setPen(theme.colour("side_ink"))
            painter.setFont(theme.font(20 * zoom, serif=True, bold=True))
            centred = Qt.AlignmentFlag.AlignHCenter
            painter.drawText(text_area, centred | Qt.AlignmentFlag.AlignTop, str(self.coins))
            painter.setFont(theme.font(13 * zoom))
            text_area.setTop(text_area.bottom() - painter.fontMetrics().height())
            paint_fitted_text(painter, text_area, coffer_name(self.coffer), centred, 0.65)


class CoffersPanel(Panel):
    """Shows both coffers and the button that passes a day, and animates coins that move."""

    def __init__(self, controller: Controller[AshesCampaign], has_controls: bool = True) -> None:
        super().__init__()
        self._controller = controller
        self._has_been_drawn = False
        self.loss, self.redemption = CofferButton("loss"), CofferButton("redemption")
        self.day = Button(_("A day passes"), self._pass_day)
        heading = caption(_("Coffers"))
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
            control.setVisible(has_controls)
        for coffer in (self.loss, self.redemption):
            coffer.clicked.connect(partial(self._open_ledger, coffer.coffer))
            if not has_controls:
                coffer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                coffer.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def redraw(self) -> None:
        shown = shown_coffers(self._controller.situation)
        if self._has_been_drawn:
            self._animate_changes(
                shown.loss.coins - self.loss.coins, shown.redemption.coins - self.redemption.coins
            )
        self._has_been_drawn = True
        self.loss.show_coins(shown.loss)
        self.redemption.show_coins(shown.redemption)
        enable_unless(self.day, shown.pass_day.why_not, shown.pass_day.effect)

    def _animate_changes(self, loss_change: int, redemption_change: int) -> None:
        """Fly coins between the coffers if one gained what the other lost, or else via the tray."""
        if loss_change and loss_change == -redemption_change:
            if loss_change < 0:
                source, target = self.loss, self.redemption
            else:
                source, target = self.redemption, self.loss
            self._fly_coins(target.coffer, source, target, abs(loss_change))
            return
        tray = self.window().findChild(Tray)
        if not tray:
            return
        for button, change in ((self.loss, loss_change), (self.redemption, redemption_change)):
            if change > 0:
                self._fly_coins(button.coffer, tray, button, change)
            elif change < 0:
                self._fly_coins(button.coffer, button, tray, -change)

    def _fly_coins(self, coffer: str, source: QWidget, target: QWidget, coins: int) -> None:
        """Animate up to five of a coffer's coins from one widget to another."""
        pace = PACES[self._controller.preferences.animation]
        if not pace or not self.isVisible():
            return
        window = self.window()

        def middle(widget: QWidget) -> QPoint:
            return widget.mapTo(window, QPoint(widget.width() // 2, widget.height() // 3))

        for index in range(min(coins, 5)):
            duration_ms = round((_FLIGHT_MS + 110 * index) / pace)
            coin = FlyingCoin(window, coffer, (middle(source), middle(target)), duration_ms)
            if isinstance(target, CofferButton):
                target.in_flight += 1
                coin.destroyed.connect(target.land_coin)

    def _open_ledger(self, coffer: str, _checked: bool = False) -> None:
        """Open a dialog that lists every change to a coffer."""
        ledger = read_ledger(self._controller.situation, coffer)
        dialog = ListDialog(self, ledger.title, ledger.explanation)
        for change in ledger.rows:
            dialog.add(change.text, change.note, struck=change.is_undone)
        dialog.open_with_placeholder(_("No coin has come or gone yet."))

    def _pass_day(self) -> None:
        """Let a day pass in the story, and say who recovers."""
        apply_choice(
            self._controller, shown_coffers(self._controller.situation).pass_day, show_notice=True
        )
