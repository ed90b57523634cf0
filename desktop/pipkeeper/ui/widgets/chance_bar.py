"""Shows one probability as a bar with a percentage."""

from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.labels.chance_text import format_percent
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text


class ChanceBar(QWidget):
    """Shows a named probability as a percentage above a partly filled bar."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._chance = Fraction()

    def show_chance(self, chance: Fraction, suffix: str = "") -> None:
        """Show the probability, with `suffix` written after the percentage."""
        self._chance = chance
        self.setAccessibleDescription(f"{format_percent(chance)}{suffix}")
        self.setFixedHeight(theme.scaled(20) + 10)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(14, bold=True))
            line = QRectF(0, 0, self.width(), painter.fontMetrics().height())
            text = f"{self.accessibleName()} {self.accessibleDescription()}"
            paint_fitted_text(painter, line, text, Qt.AlignmentFlag.AlignLeft)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, share in (("line", 1.0), ("accent", float(self._chance))):
                painter.setBrush(theme.colour(colour))
                painter.drawRoundedRect(QRectF(0, self.height() - 8, self.width() * share, 8), 4, 4)
