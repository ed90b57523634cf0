"""Defines the base widget of the players' screen, which draws text as large as will fit."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.ui import theme
from pipkeeper.ui.widgets.paragraph import Paragraph

ContentT = TypeVar("ContentT")


class BoardLayout:
    """Collects the painting steps for text and boxes, placed from the top down.

    Sizes are in units, of which ordinary letters are about 20 high.
    """

    def __init__(self, unit: float, width: float) -> None:
        self.unit = unit
        self.width = width
        self.bottom = 0.0
        self.paint_steps: list[Callable[[QPainter], object]] = []

    def font(self, size: float, *, serif: bool = False, bold: bool = False) -> QFont:
        """Return a font whose size is given in this layout's units."""
        return theme.font(size * self.unit / theme.current().text_scale, serif=serif, bold=bold)

    def add_text(
        self,
        words: str,
        font: QFont,
        colour: str,
        position: QPointF,
        width: float,
        written: bool = False,
    ) -> float:
        """Add wrapped text at a position, and return the y of its bottom edge."""
        if not words:
            return position.y()
        paragraph = Paragraph(words, font, position.x(), position.y(), width, written)

        def paint(painter: QPainter) -> None:
            painter.setPen(theme.colour(colour))
            paragraph.paint(painter)

        self.paint_steps.append(paint)
        return paragraph.bottom

    def add_paragraph(
        self, words: str, font: QFont, colour: str, gap: float = 0, written: bool = False
    ) -> None:
        """Add a full-width paragraph under what is already there, and then a gap."""
        if words:
            position = QPointF(0, self.bottom)
            self.bottom = (
                self.add_text(words, font, colour, position, self.width, written) + gap * self.unit
            )

    def add_box(self, area: QRectF, fill: str, edge: str = "", under: int | None = None) -> None:
        """Add a rounded box. `under` puts it behind the painting steps from that index on."""

        def paint(painter: QPainter) -> None:
            painter.setPen(QPen(theme.colour(edge), 1.5 * self.unit) if edge else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
            radius = min(7 * self.unit, area.height() / 4, area.width() / 4)
            painter.drawRoundedRect(area, radius, radius)

        self.paint_steps.insert(len(self.paint_steps) if under is None else under, paint)


class Board(QWidget, Generic[ContentT]):
    """Paints its content at the largest size that fits, to be read across a room."""

    # The largest size of a unit, as a share of the window's height.
    largest_unit = 1 / 580
    # The share of any spare height that is left above the content.
    spare_room_above = 0.0

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.content: ContentT | None = None
        self._cached_layout: tuple[object, BoardLayout] | None = None

    def lay_out_content(self, layout: BoardLayout, content: ContentT) -> None:
        """Add the content's text and shapes to the layout."""
        raise NotImplementedError

    def screen_reader_lines(self, content: ContentT) -> Sequence[str]:
        """Return the content as lines of text for a screen reader."""
        raise NotImplementedError

    def show_content(self, content: ContentT | None) -> None:
        """Show this content, or hide the board for None."""
        self.setVisible(content is not None)
        if content != self.content:
            self.content = content
            self._cached_layout = None
            lines = () if content is None else self.screen_reader_lines(content)
            self.setAccessibleDescription("\n".join(filter(None, lines)))
            self.update()

    def fitted_layout(self) -> BoardLayout:
        """Return the content's layout at the largest size that fits, reusing the last if it can."""
        unit = self.window().height() * self.largest_unit
        cache_key = (self.size(), unit, theme.current())
        if self._cached_layout is None or self._cached_layout[0] != cache_key:
            for _ in range(14):
                layout = BoardLayout(unit, self.width())
                if self.content is not None:
                    self.lay_out_content(layout, self.content)
                if layout.bottom <= self.height():
                    break
                unit *= 0.93
            self._cached_layout = (cache_key, layout)
        return self._cached_layout[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        layout = self.fitted_layout()
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(0, max(self.height() - layout.bottom, 0) * self.spare_room_above)
            for paint in layout.paint_steps:
                paint(painter)
