"""Buttons for the coin spends that are allowed now, each saying what it would change."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from pipkeeper.rules.ashes.coffers import NO_CHANGE, Offer
from pipkeeper.rules.ashes.state import AshesCampaign
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.widgets.basics import Button, Rows, ShortLabel, column, label
from pipkeeper.ui.widgets.flow import Flow
from pipkeeper.ui.widgets.pickers import Chip


class OfferButton(Button):
    def __init__(self, spend: Callable[[Offer], object]) -> None:
        super().__init__("", lambda: self.offer and spend(self.offer))
        self.offer: Offer | None = None
        self._label = ShortLabel("strong")
        self._effect = label(role="muted", wrap=True)
        for text in (self._label, self._effect):
            text.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._box = column(self._label, self._effect, gap=0, margin=(9, 2, 7, 3))
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def show_offer(self, offer: Offer) -> None:
        self.offer = offer
        self._label.setText(offer.label)
        self._effect.setText(offer.effect)
        self.setAccessibleName(f"{offer.label}: {offer.effect}")
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("Mend a Break, for 4 coins") + 56
        return QSize(width, self._box.heightForWidth(width))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Offers(QWidget):
    """Spends that change nothing are still allowed, but take little room."""

    spent = Signal()

    def __init__(self, desk: Desk[AshesCampaign]) -> None:
        super().__init__()
        self._desk = desk
        self._heading = ShortLabel("caption")
        self._telling = Rows(lambda: OfferButton(self._spend), Flow(gap=4))
        self._idle_heading = label("Allowed too, but these change nothing:", "muted", wrap=True)
        self._idle = Rows(lambda: Chip(lambda offer, _: self._spend(offer)), Flow(gap=4))
        self.setLayout(column(self._heading, self._telling, self._idle_heading, self._idle, gap=3))

    def show_offers(self, heading: str, offers: Sequence[Offer]) -> None:
        self.setVisible(bool(offers))
        self._heading.setText(heading.upper())
        telling = [offer for offer in offers if offer.effect != NO_CHANGE]
        idle = [offer for offer in offers if offer.effect == NO_CHANGE]
        for button, offer in zip(self._telling.take(len(telling)), telling, strict=True):
            button.show_offer(offer)
        self._idle_heading.setVisible(bool(idle))
        for chip, offer in zip(self._idle.take(len(idle)), idle, strict=True):
            chip.show_chip(offer, offer.label, False)
            chip.setAccessibleName(f"{offer.label}: {offer.effect}")

    def _spend(self, offer: Offer) -> None:
        self._desk.do(offer.spend)
        self.spent.emit()
