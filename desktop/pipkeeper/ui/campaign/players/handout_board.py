"""Draws a notebook page or a session's recap on the players' screen, with its pictures."""

import math
from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPainter,
    QPalette,
    QTextDocument,
)

from pipkeeper.exchange.picture_ground import on_clear_ground
from pipkeeper.exchange.pictures import PAGE_PICTURE_SIDE, read_picture
from pipkeeper.i18n import _
from pipkeeper.notes.document import Block
from pipkeeper.notes.html import HtmlLook, page_html
from pipkeeper.play.handout import Handout
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.players.board import Board, BoardLayout
from pipkeeper.ui.controller import AnyController

_LIGHT_GROUND = QColor("#fcf9f1")
# A page is set in letters of this size, which its margins suit, and painted larger.
_PAGE_FONT_PIXELS = 15
_TAB_STOP = 24


class HandoutBoard(Board[Handout]):
    """Shows the players a notebook page or a session's recap, with its pictures."""

    largest_unit = 1 / 540
    spare_room_above = 0.4

    def __init__(self, controller: AnyController) -> None:
        super().__init__(_("From the GM"))
        self._controller = controller
        self._pictures: dict[str, QImage] = {}

    def lay_out_content(self, layout: BoardLayout, content: Handout) -> None:
        pictures = self._read_pictures(content.pictures)
        width, height = layout.width, self.height() - 1
        if not pictures:
            layout.bottom = _add_words(layout, content, QRectF(width * 0.1, 0, width * 0.8, 0))
            return
        if content.picture_size == "alone":
            _add_pictures(layout, pictures, QRectF(0, 0, width, height))
            layout.bottom = self.height()
            return
        is_large = content.picture_size == "large"
        room = QSizeF(width * (1 if is_large else 0.44), height)
        size = _arranged(pictures, room)[1]
        if size.width() > width * 0.68:
            self._lay_out_with_words_below(layout, content, pictures)
            return
        left = size.width() + width * 0.03
        words_height = _add_words(
            BoardLayout(layout.unit, width), content, QRectF(left, 0, width - left, 0)
        )
        layout.bottom = max(size.height(), words_height)
        top = (layout.bottom - words_height) * self.spare_room_above
        _add_words(layout, content, QRectF(left, top, width - left, 0))
        _add_pictures(layout, pictures, QRectF(0, 0, size.width(), min(layout.bottom, height)))

    def screen_reader_lines(self, content: Handout) -> Sequence[str]:
        return content.caption, content.title, content.text

    def _lay_out_with_words_below(
        self, layout: BoardLayout, content: Handout, pictures: Sequence[QImage]
    ) -> None:
        """Add wide pictures, in all the room that a few small words under them leave."""
        width = layout.width
        # The words line up with the pictures, whose size depends on the words' height.
        for _attempt in range(3):
            words = BoardLayout(layout.unit * 0.7, width)
            words_room = QRectF((layout.width - width) / 2, 0, width, 0)
            words_height = _add_words(words, content, words_room)
            room = QSizeF(layout.width, max(self.height() - words_height - 1, 1))
            size = _arranged(pictures, room)[1]
            width, top = max(size.width(), layout.width / 2), size.height()
        _add_pictures(layout, pictures, QRectF(0, 0, layout.width, top))
        layout.paint_steps += [lambda painter: painter.translate(0, top), *words.paint_steps]
        layout.bottom = top + words_height

    def _read_pictures(self, keys: Sequence[str]) -> list[QImage]:
        """Return those of the stored pictures with these keys that can be read.

        They are kept, since the page is laid out several times to find the largest size that fits.
        """
        self._pictures = {key: self._pictures[key] for key in keys if key in self._pictures}
        for key in set(keys) - self._pictures.keys():
            with suppress(ValueError):
                picture = read_picture(self._controller.portrait(key), PAGE_PICTURE_SIDE)
                self._pictures[key] = on_clear_ground(picture, _LIGHT_GROUND)
        return [self._pictures[key] for key in keys if key in self._pictures]


def _arranged(pictures: Sequence[QImage], room: QSizeF) -> tuple[list[QRectF], QSizeF]:
    """Return the pictures' places in the grid that shows them largest, and the grid's size."""
    gap = room.height() / 50

    def sizes(across: int) -> list[QSizeF]:
        down = math.ceil(len(pictures) / across)
        cell = QSizeF((room.width() + gap) / across - gap, (room.height() + gap) / down - gap)
        keep_shape = Qt.AspectRatioMode.KeepAspectRatio
        return [QSizeF(picture.size()).scaled(cell, keep_shape) for picture in pictures]

    across = max(
        range(1, len(pictures) + 1),
        key=lambda count: sum(size.width() * size.height() for size in sizes(count)),
    )
    fitted = sizes(across)
    width = max(size.width() for size in fitted) + gap
    height = max(size.height() for size in fitted) + gap
    places = []
    for index, size in enumerate(fitted):
        row, column = divmod(index, across)
        place = QRectF(QPointF(), size)
        place.moveCenter(QPointF((column + 0.5) * width - gap / 2, (row + 0.5) * height - gap / 2))
        places.append(place)
    return places, QSizeF(across * width - gap, math.ceil(len(fitted) / across) * height - gap)


def _add_pictures(layout: BoardLayout, pictures: Sequence[QImage], room: QRectF) -> None:
    """Add the pictures to the layout, as large as fits and in the middle of the room."""
    places, size = _arranged(pictures, room.size())
    corner = room.center() - QPointF(size.width(), size.height()) / 2

    def paint(painter: QPainter) -> None:
        for picture, place in zip(pictures, places, strict=True):
            # The painter's own scaling would drop a map's fine lines.
            pixels = (place.size() * painter.device().devicePixelRatioF()).toSize()
            smooth = picture.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
            painter.drawImage(place.translated(corner).toRect(), smooth)

    layout.paint_steps.append(paint)


def _add_words(layout: BoardLayout, content: Handout, room: QRectF) -> float:
    """Add the caption, the title and the text to the layout, and return their bottom y."""
    y = room.top()
    for words, font, colour in (
        (content.caption.upper(), layout.font(16, bold=True), "side_muted"),
        (content.title, layout.font(38, serif=True, bold=True), "gold"),
    ):
        y = layout.add_text(words, font, colour, QPointF(room.left(), y), room.width(), True)
        y += 4 * layout.unit
    return _add_page_text(layout, content.blocks, QPointF(room.left(), y), room.width())


def _add_page_text(
    layout: BoardLayout, blocks: Sequence[Block], position: QPointF, width: float
) -> float:
    """Add a page's formatted text to the layout, and return the y of its bottom edge."""
    if not blocks:
        return position.y()
    scale = 23 * layout.unit / _PAGE_FONT_PIXELS
    font = layout.font(23, serif=True)
    font.setPixelSize(_PAGE_FONT_PIXELS)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    muted = theme.colour("side_muted").name()
    document = QTextDocument()
    document.setDefaultFont(font)
    document.setDocumentMargin(0)
    document.setUseDesignMetrics(True)
    option = document.defaultTextOption()
    option.setTabStopDistance(_TAB_STOP)
    document.setDefaultTextOption(option)
    # A quotation is often the passage to be read aloud, so it is as bright as the rest.
    look = HtmlLook(theme.colour("side_ink").name(), muted, tab_stop=_TAB_STOP)
    document.setHtml(page_html(blocks, look))
    document.setTextWidth(width / scale)
    # A table may be wider than the room.
    scale = min(scale, width / max(document.size().width(), 1))

    def paint(painter: QPainter) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        for role in (QPalette.ColorRole.Text, QPalette.ColorRole.WindowText):
            palette.setColor(role, theme.colour("side_ink"))
        context.palette = palette
        painter.save()
        painter.translate(position)
        painter.scale(scale, scale)
        document.documentLayout().draw(painter, context)
        painter.restore()

    layout.paint_steps.append(paint)
    return position.y() + document.size().height() * scale
