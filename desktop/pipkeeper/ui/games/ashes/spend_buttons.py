"""Shows buttons and menus for spending Ashes coins, each saying what it would change."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import with_label
from pipkeeper.play.ashes.coins import CoinOffers
from pipkeeper.play.offers import Offer
from pipkeeper.rules.ashes.state import AshesCampaign
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import MenuButton, apply_choice, fill_menu
from pipkeeper.ui.controller import Controller
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.flow_layout import EqualColumns
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import STRETCH, column, row

_LEAST_WIDTH = 170
# A spend's words take no more than this part of the window's width. Its tooltip has the rest.
_MENU_SHARE = 0.6


def _list_spends(
    menu: QMenu, controller: Controller[AshesCampaign], offers: Sequence[Offer], window: QWidget
) -> None:
    """Add each spend to a menu, labelled with what it would change."""
    room = int(window.width() * _MENU_SHARE)

    def labelled(offer: Offer) -> Offer:
        text = with_label(offer.label, offer.effect)
        fitted = menu.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        return offer._replace(label=fitted)

    # The tray and the panel show what a coin did, so a notice would only say it all again.
    fill_menu(menu, controller, [list(map(labelled, offers))], show_notice=False)


class SpendButton(Button):
    """Shows one way to spend coins, with what it would change written under it."""

    def __init__(self, spend: Callable[[Offer], object]) -> None:
        super().__init__("", self._take_offer)
        self._spend = spend
        self.offer: Offer | None = None
        self._label = ElidedLabel("strong")
        self._effect = label(role="muted", wrap=True)
        for text in (self._label, self._effect):
            text.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._box = column(self._label, self._effect, STRETCH, gap=0, margin=(9, 2, 7, 3))
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def show_offer(self, offer: Offer) -> None:
        """Put a spend's label and its effect on the button."""
        self.offer = offer
        self._label.setText(offer.label)
        self._effect.setText(offer.effect)
        self.setAccessibleName(with_label(offer.label, offer.effect))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        width = max(theme.scaled(_LEAST_WIDTH), self._label.sizeHint().width() + 18)
        return QSize(width, self._box.heightForWidth(width))

    def minimumSizeHint(self) -> QSize:
        # The height follows from the width that the button is given.
        return QSize(self.sizeHint().width(), 0)

    def _take_offer(self) -> None:
        """Spend the coins for the offer that is shown."""
        if self.offer:
            self._spend(self.offer)


class SpendButtons(QWidget):
    """Shows the ways to spend one coffer's coins. Those that change nothing are in a menu."""

    spent = Signal()

    def __init__(self, controller: Controller[AshesCampaign]) -> None:
        super().__init__()
        self._controller = controller
        self._heading = ElidedLabel("caption")
        self._useful = WidgetList(lambda: SpendButton(self._spend), EqualColumns(gap=4))
        self._spends = CoinOffers("", [], [])
        self._more = MenuButton(
            _("Other spends…"),
            lambda menu: _list_spends(menu, controller, self._spends.idle, self.window()),
        )
        self._out_of_reach = label(role="muted", wrap=True)
        self._more.choices.triggered.connect(self.spent)
        head = row(self._heading, STRETCH, self._more)
        self.setLayout(column(head, self._useful, self._out_of_reach, gap=3))

    def show_spends(self, spends: CoinOffers) -> None:
        """Show a button for each useful spend, and a menu for the others."""
        self._spends = spends
        self.setVisible(bool(spends.useful or spends.idle or spends.out_of_reach))
        show_or_hide_text(
            self._heading, spends.heading.upper() if spends.useful or spends.idle else ""
        )
        for button, offer in zip(
            self._useful.show_widgets(len(spends.useful)), spends.useful, strict=True
        ):
            button.show_offer(offer)
        self._more.setVisible(bool(spends.idle))
        show_or_hide_text(self._out_of_reach, spends.out_of_reach)

    def _spend(self, offer: Offer) -> None:
        """Take a spend, and signal that coins were spent."""
        apply_choice(self._controller, offer)
        self.spent.emit()


class SpendMenu(MenuButton):
    """Shows the ways to spend one coffer's coins as a drop-down menu."""

    def __init__(self, controller: Controller[AshesCampaign]) -> None:
        super().__init__("", self._fill_menu, "chip")
        self._controller = controller
        self._spends = CoinOffers("", [], [])

    def show_spends(self, spends: CoinOffers) -> None:
        """Name the coffer on the button, and keep its spends for when the menu opens."""
        self._spends = spends
        # Translators: {coffer} is Loss or Redemption.
        self.set_label(_("Spend {coffer}…").format(coffer=spends.coffer))

    def _fill_menu(self, menu: QMenu) -> None:
        """List the useful spends. Those that change nothing go in a submenu, if there are both."""
        useful, idle = self._spends.useful, self._spends.idle
        _list_spends(menu, self._controller, useful or idle, self.window())
        if useful and idle:
            menu.addSeparator()
            _list_spends(menu.addMenu(_("Other spends…")), self._controller, idle, self.window())


class SpendMenus(WidgetList[SpendMenu]):
    """Shows a menu for each coffer whose coins can be spent."""

    spent = Signal()

    def __init__(self, controller: Controller[AshesCampaign], layout: QLayout) -> None:
        super().__init__(self._make_menu, layout)
        self._controller = controller

    def show_spends(self, by_coffer: Sequence[CoinOffers]) -> None:
        for menu, spends in zip(self.show_widgets(len(by_coffer)), by_coffer, strict=True):
            menu.show_spends(spends)

    def _make_menu(self) -> SpendMenu:
        menu = SpendMenu(self._controller)
        menu.choices.triggered.connect(self.spent)
        return menu
