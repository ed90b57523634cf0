"""Paints the icon for each kind of notebook page, and a page's picture."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
    QPolygonF,
)
from PySide6.QtWidgets import QAbstractButton

from pipkeeper.exchange.pictures import read_picture
from pipkeeper.i18n import _
from pipkeeper.rules.notebook_page import Page, PageKind
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.portraits import grounded_pixmap
from pipkeeper.ui.widgets.properties import set_tooltip

_LONGEST_SIDE = 1000
# Each icon's lines, as "x,y" points on a grid of 16 by 16.
_STROKES: dict[PageKind, list[str]] = {
    "person": [],
    "threat": ["8,2 14.5,13.5 1.5,13.5 8,2", "8,6.5 8,9.3", "8,11.4 8,11.5"],
    "place": ["2.5,7.5 8,2.2 13.5,7.5 13.5,14 2.5,14 2.5,7.5", "6.3,14 6.3,9.7 9.7,9.7 9.7,14"],
    "scene": ["3.5,14.5 3.5,2.5 13.5,2.5 11,5.8 13.5,9 3.5,9"],
    "note": ["3,2 13,2 13,14 3,14 3,2", "5.7,6 10.3,6", "5.7,9.5 10.3,9.5"],
}


@cache
def _icon_outline(kind: PageKind) -> QPainterPath:
    """Return the lines of the icon for a kind of page, on a grid of 16 by 16."""
    path = QPainterPath()
    for stroke in _STROKES[kind]:
        points = [QPointF(*map(float, point.split(","))) for point in stroke.split()]
        path.addPolygon(QPolygonF(points))
    if kind == "person":
        path.addEllipse(QPointF(8, 4.9), 2.9, 2.9)
        path.moveTo(2.5, 14)
        path.cubicTo(2.5, 8.4, 13.5, 8.4, 13.5, 14)
    return path


def paint_page_icon(painter: QPainter, kind: PageKind, square: QRectF, colour: QColor) -> None:
    """Paint the icon for a kind of page, scaled to fill a square."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.topLeft())
    painter.scale(square.width() / 16, square.height() / 16)
    round_ends = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.strokePath(_icon_outline(kind), QPen(colour, 1.3, Qt.PenStyle.SolidLine, *round_ends))
    painter.restore()


def task_box_pixmap(is_ticked: bool, side: int) -> QPixmap:
    """Return the picture of a task's box, which looks like the window's check boxes."""
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / 16, side / 16)
        painter.setPen(QPen(theme.colour("accent" if is_ticked else "muted"), 1.2))
        painter.setBrush(theme.colour("accent") if is_ticked else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(0.7, 0.7, 14.6, 14.6), 3.5, 3.5)
        if is_ticked:
            painter.setPen(QPen(theme.colour("paper"), 2.2, c=Qt.PenCapStyle.RoundCap))
            painter.drawPolyline([QPointF(4, 8.4), QPointF(7, 11.3), QPointF(12, 5)])
    return pixmap


def load_page_picture(controller: AnyController, key: str) -> QPixmap | None:
    """Return the stored picture with this key, or None if there is none or it cannot be read."""
    picture = QPixmap()
    cache_key = f"page picture {key}"
    if key and not QPixmapCache.find(cache_key, picture):
        try:
            image = read_picture(controller.portrait(key), _LONGEST_SIDE)
        except ValueError:
            return None
        picture = grounded_pixmap(image)
        QPixmapCache.insert(cache_key, picture)
    return None if picture.isNull() else picture


class PictureButton(QAbstractButton):
    """Shows a page's picture, or else the icon for its kind, as a button."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._controller = controller
        self._page = Page(id=0)
        self.setAccessibleName(_("The page's picture"))
        set_tooltip(self, _("Choose a picture"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(QSize(1, 1) * 66)

    def show_page(self, page: Page) -> None:
        """Repaint the button if the page's picture or kind differs from the one shown."""
        if (page.kind, page.picture) != (self._page.kind, self._page.picture):
            self._page = page
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        square = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        outline = QPainterPath()
        outline.addRoundedRect(square, 9, 9)
        with QPainter(self) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.fillPath(outline, theme.colour("desk"))
            if picture := load_page_picture(self._controller, self._page.picture):
                side = min(picture.width(), picture.height())
                crop = QRectF(
                    (picture.width() - side) / 2, (picture.height() - side) / 4, side, side
                )
                painter.setClipPath(outline)
                painter.drawPixmap(square, picture, crop)
                painter.setClipping(False)
            else:
                inset = square.width() * 0.24
                inner = square.adjusted(inset, inset, -inset, -inset)
                paint_page_icon(painter, self._page.kind, inner, theme.colour("accent"))
            tone, weight = ("ink", 2) if self.hasFocus() else ("line", 1)
            painter.strokePath(outline, QPen(theme.colour(tone), weight))
