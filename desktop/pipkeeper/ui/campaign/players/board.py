"""Boards of words that are set as large as their room allows, to be read across a room."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.ui import theme
from pipkeeper.ui.widgets.paragraph import Paragraph

ContentT = TypeVar("ContentT")


class Setting:
    """Things placed from the top down, in units of which the body of a letter has about 20."""

    def __init__(self, unit: float, width: float) -> None:
        self.unit = unit
        self.width = width
        self.bottom = 0.0
        self.strokes: list[Callable[[QPainter], object]] = []

    def font(self, size: float, *, serif: bool = False, bold: bool = False) -> QFont:
        return theme.font(size * self.unit / theme.current().text_scale, serif=serif, bold=bold)

    def text(
        self, words: str, font: QFont, colour: str, at: QPointF, width: float, written: bool = False
    ) -> float:
        """Returns where it ends."""
        if not words:
            return at.y()
        paragraph = Paragraph(words, font, at.x(), at.y(), width, written)

        def stroke(painter: QPainter) -> None:
            painter.setPen(theme.colour(colour))
            paragraph.paint(painter)

        self.strokes.append(stroke)
        return paragraph.bottom

    def line(
        self, words: str, font: QFont, colour: str, gap: float = 0, written: bool = False
    ) -> None:
        if words:
            at = QPointF(0, self.bottom)
            self.bottom = self.text(words, font, colour, at, self.width, written) + gap * self.unit

    def box(self, area: QRectF, fill: str, edge: str = "", under: int | None = None) -> None:
        """`under` puts it behind what has been set since there were that many strokes."""

        def stroke(painter: QPainter) -> None:
            painter.setPen(QPen(theme.colour(edge), 1.5 * self.unit) if edge else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
            radius = min(7 * self.unit, area.height() / 4, area.width() / 4)
            painter.drawRoundedRect(area, radius, radius)

        self.strokes.insert(len(self.strokes) if under is None else under, stroke)


class Board(QWidget, Generic[ContentT]):
    # The largest unit, as a share of the window's height; and how far down spare room is shared.
    largest = 1 / 580
    sinks = 0.0

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.content: ContentT | None = None
        self._set: tuple[object, Setting] | None = None

    def set_out(self, setting: Setting, content: ContentT) -> None:
        raise NotImplementedError

    def spoken(self, content: ContentT) -> Sequence[str]:
        raise NotImplementedError

    def show_content(self, content: ContentT | None) -> None:
        self.setVisible(content is not None)
        if content != self.content:
            self.content, self._set = content, None
            said = () if content is None else self.spoken(content)
            self.setAccessibleDescription("\n".join(filter(None, said)))
            self.update()

    def setting(self) -> Setting:
        unit = self.window().height() * self.largest
        look = (self.size(), unit, theme.current())
        if self._set is None or self._set[0] != look:
            for _ in range(14):
                setting = Setting(unit, self.width())
                if self.content is not None:
                    self.set_out(setting, self.content)
                if setting.bottom <= self.height():
                    break
                unit *= 0.93
            self._set = (look, setting)
        return self._set[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        setting = self.setting()
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(0, max(self.height() - setting.bottom, 0) * self.sinks)
            for stroke in setting.strokes:
                stroke(painter)
