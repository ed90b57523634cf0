"""Laying chapters out on paper, and painting the pages on any device."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from pipkeeper.pages.blocks import columns, height_of, paint_strips
from pipkeeper.pages.fonts import load_fonts
from pipkeeper.pages.text import Block, Strip, Style, text, unprintable
from pipkeeper.rules.prose import shortened

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# 15 mm.
MARGIN = 42.5
_FOOTER = Style(7.5, grey=True)
_FOOTER_ROOM = 20
_LETTER_COUNTRIES = {
    "US",
    "CA",
    "MX",
    "PR",
    "PH",
    "CL",
    "CO",
    "CR",
    "DO",
    "GT",
    "NI",
    "PA",
    "SV",
    "VE",
    "BZ",
}


class Chapter(NamedTuple):
    """Something that starts on a new page, such as one character's sheet."""

    title: str
    content: Block
    # Stands at the foot of the first page, and the content flows on to the next one above it.
    foot: Block | None = None
    # The same content, each time with less room to spare, for when that keeps it to one page.
    tighter: Sequence[Block] = ()


def local_paper(locale: QLocale | None = None) -> str:
    territory = QLocale.territoryToCode((locale or QLocale.system()).territory())
    return "letter" if territory in _LETTER_COUNTRIES else "a4"


class Book:
    def __init__(self, title: str, chapters: Sequence[Chapter], paper: str) -> None:
        load_fonts()
        self.title = title
        self.page_size = QPageSize(PAPERS[paper])
        self.size: QSizeF = self.page_size.size(QPageSize.Unit.Point)
        self._width = self.size.width() - 2 * MARGIN
        self._height = self.size.height() - 2 * MARGIN - _FOOTER_ROOM
        self.pages: list[list[Strip]] = []
        self._footers: list[tuple[str, str]] = []
        for chapter in chapters:
            pages = self._lay_out(chapter)
            self.pages += pages
            for number in range(1, len(pages) + 1):
                self._footers.append(
                    (chapter.title, f"{number} of {len(pages)}" if len(pages) > 1 else "")
                )
        printed = [strip.text for page in self.pages for strip in page]
        self.unprintable = unprintable(
            "".join([*printed, *(chapter.title for chapter in chapters)])
        )

    @property
    def warning(self) -> str:
        if not self.unprintable:
            return ""
        named = ", ".join(f"{c} (U+{ord(c):04X})" for c in self.unprintable[:6])
        more = " and others" if len(self.unprintable) > 6 else ""
        return f"No font on this computer has {named}{more}; a box is printed instead."

    def paint_page(self, painter: QPainter, number: int) -> None:
        """The painter's unit must be the point."""
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        paint_strips(painter, self.pages[number], MARGIN, MARGIN)
        title, count = self._footers[number]
        left = text(shortened(title, 90), _FOOTER)
        right = text(count or "Pipkeeper", _FOOTER, Qt.AlignmentFlag.AlignRight)
        footer = columns(left, right, widths=(1, 60))(self._width)
        paint_strips(painter, footer, MARGIN, self.size.height() - MARGIN - height_of(footer))

    def print_on(self, device: QPagedPaintDevice, numbers: Sequence[int] | None = None) -> bool:
        """False if the device would not start or finish."""
        painter = QPainter()
        if not painter.begin(device):
            return False
        # A printer may have been given other paper than the pages were laid out for.
        scale = min(device.width() / self.size.width(), device.height() / self.size.height())
        try:
            for index, number in enumerate(range(len(self.pages)) if numbers is None else numbers):
                if index:
                    device.newPage()
                painter.save()
                painter.scale(scale, scale)
                self.paint_page(painter, number)
                painter.restore()
        finally:
            # A painter that is left open writes to its device later, when that may be gone.
            ended = painter.end()
        return ended

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setPageSize(self.page_size)
        writer.setPageMargins(QMarginsF())
        writer.setTitle(self.title)
        writer.setCreator("Pipkeeper")
        if not self.print_on(writer):
            raise RuntimeError("Qt could not paint a PDF in memory")
        return bytes(buffer.data().data())

    def _lay_out(self, chapter: Chapter) -> list[list[Strip]]:
        foot = chapter.foot(self._width) if chapter.foot else []
        first = self._height - height_of(foot)
        pages = list(self._paginate(chapter.content(self._width), first))
        if len(pages) == 2:
            tries = (list(self._paginate(block(self._width), first)) for block in chapter.tighter)
            pages = next((tried for tried in tries if len(tried) == 1), pages)
        return [[*pages[0], *foot], *pages[1:]]

    def _paginate(self, strips: Sequence[Strip], room: float) -> Iterator[list[Strip]]:
        """`room` is the height of the first page."""
        needed = max((at + 1 for at, strip in enumerate(strips) if not strip.spare), default=0)
        page: list[Strip] = []
        used = 0.0
        for at, strip in enumerate(strips):
            if page and used + strip.height > room:
                cut = len(page)
                while cut and page[cut - 1].keep_with_next:
                    cut -= 1
                if height_of([*page[cut:], strip]) > self._height / 2:
                    cut = len(page)
                if at >= needed:
                    page = [kept for n, kept in enumerate(page) if n < cut or not kept.spare]
                    break
                yield _filled(page[:cut], room)
                page, room = page[cut:], self._height
                used = height_of(page)
            page.append(strip)
            used += strip.height
        yield _filled(page, room)


def _filled(page: list[Strip], room: float) -> list[Strip]:
    left, stretching = room - height_of(page), sum(strip.stretches for strip in page)
    if not stretching:
        return [*page, Strip(left, lambda painter, _: None)]
    return [s._replace(height=s.height + left / stretching) if s.stretches else s for s in page]
