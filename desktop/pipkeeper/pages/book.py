"""Splits chapters into pages, and paints the pages for a preview, a printer or a PDF."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.languages import ENGLISH, present_language
from pipkeeper.pages.blocks import columns, height_of, paint_strips
from pipkeeper.pages.text import (
    Block,
    Place,
    Strip,
    TextStyle,
    app_text,
    text_width,
    unprintable_characters,
)
from pipkeeper.rules.prose import shortened

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# 15 mm.
MARGIN = 42.5
_FOOTER = TextStyle(7.5, grey=True)
_FOOTER_HEIGHT = 20
_PAGE_NUMBER = TextStyle(11, serif=True, leading=1.5)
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
    """Holds content that starts on a new page, such as one character's sheet."""

    title: str
    content: Block
    # Stands at the foot of the first page, and the content flows on to the next one above it.
    foot: Block | None = None
    # Ever more compact versions of the content. The first that turns two pages into one is used.
    tighter: Sequence[Block] = ()
    # How much wider than usual its side margins are.
    inset: float = 0


class _PageFrame(NamedTuple):
    """Holds a page's side margin, and what its footer says."""

    title: str
    # Within its chapter.
    number: int
    page_count: int
    margin: float


def local_paper(locale: QLocale | None = None) -> str:
    """Return the usual paper size in the locale's country: "letter" or "a4"."""
    territory = QLocale.territoryToCode((locale or QLocale.system()).territory())
    return "letter" if territory in _LETTER_COUNTRIES else "a4"


class Book:
    """Holds chapters laid out as pages, ready to preview, print or save as a PDF."""

    def __init__(self, title: str, chapters: Sequence[Chapter], paper: str) -> None:
        self.title = title
        self.page_size = QPageSize(PAPERS[paper])
        self.size: QSizeF = self.page_size.size(QPageSize.Unit.Point)
        self._height = self.size.height() - 2 * MARGIN - _FOOTER_HEIGHT
        self.pages: list[list[Strip]] = []
        self._frames: list[_PageFrame] = []
        for chapter in chapters:
            pages = self._lay_out(chapter)
            self.pages += pages
            self._frames += [
                _PageFrame(chapter.title, number, len(pages), MARGIN + chapter.inset)
                for number in range(1, len(pages) + 1)
            ]
        self._bookmarks = [
            (strip.bookmark, place)
            for page_index in range(len(self.pages))
            for strip, place in self._places(page_index)
            if strip.bookmark
        ]
        self._bookmark_places = dict(self._bookmarks)
        printed_texts = [strip.text for page in self.pages for strip in page]
        self.unprintable = unprintable_characters(
            "".join([*printed_texts, *(chapter.title for chapter in chapters)])
        )

    @property
    def warning(self) -> str:
        """Return a warning about characters that no font can print, or "" if there are none."""
        if not self.unprintable:
            return ""
        examples = ", ".join(f"{char} (U+{ord(char):04X})" for char in self.unprintable[:6])
        # Translators: {characters} are letters or signs, such as "☃ (U+2603)".
        warning = _("No font on this computer has {characters}; a box is printed instead.")
        if len(self.unprintable) > 6:
            warning = _(
                "No font on this computer has {characters} and others; a box is printed instead."
            )
        return warning.format(characters=examples)

    def paint_page(self, painter: QPainter, page_index: int) -> None:
        """Paint one page with its footer. The painter's unit must be the point."""
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        title, number, page_count, margin = self._frames[page_index]
        width = self.size.width() - 2 * margin
        paint_strips(painter, self.pages[page_index], margin, MARGIN)
        for source, target in self._links(page_index):
            target_number = str(self._frames[target.page].number)
            numeral = app_text(target_number, _PAGE_NUMBER, Qt.AlignmentFlag.AlignRight)
            paint_strips(painter, numeral(width), margin, source.top)
        page_label = "Pipkeeper"
        if page_count > 1:
            page_label = pgettext("page number", "{number} of {count}").format(
                number=number, count=page_count
            )
        left = app_text(shortened(title, 90), _FOOTER)
        right = app_text(page_label, _FOOTER, Qt.AlignmentFlag.AlignRight)
        footer = columns(left, right, widths=(1, max(60, text_width(page_label, _FOOTER))))(width)
        paint_strips(painter, footer, margin, self.size.height() - MARGIN - height_of(footer))

    def print_on(
        self, device: QPagedPaintDevice, page_indices: Sequence[int] | None = None
    ) -> bool:
        """Print all pages, or the given ones. Return False if the device fails."""
        painter = QPainter()
        if not painter.begin(device):
            return False
        # A printer may have been given other paper than the pages were laid out for.
        scale = min(device.width() / self.size.width(), device.height() / self.size.height())
        if page_indices is None:
            page_indices = range(len(self.pages))
        try:
            for position, page_index in enumerate(page_indices):
                if position > 0:
                    device.newPage()
                painter.save()
                painter.scale(scale, scale)
                self.paint_page(painter, page_index)
                painter.restore()
        finally:
            # A painter that is left open writes to its device later, when that may be gone.
            ended = painter.end()
        return ended

    def pdf(self) -> bytes:
        """Return the pages as the bytes of a PDF file."""
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setPageSize(self.page_size)
        writer.setPageMargins(QMarginsF())
        writer.setTitle(self.title)
        writer.setCreator("Pipkeeper")
        if not self.print_on(writer):
            raise RuntimeError("Qt could not paint a PDF in memory")
        pdf = bytes(buffer.data().data())
        links = [link for page_index in range(len(self.pages)) for link in self._links(page_index)]
        if not links and present_language() == ENGLISH:
            return pdf
        # pypdf is slow to load, and nothing else needs it.
        from pipkeeper.pages.pdf_navigation import with_navigation

        # Only a book with contents has bookmarks.
        return with_navigation(pdf, self._bookmarks if links else [], links, present_language())

    def _places(self, page_index: int) -> Iterator[tuple[Strip, Place]]:
        """Yield each strip of a page, with where it is printed."""
        top = MARGIN
        for strip in self.pages[page_index]:
            yield strip, Place(page_index, self._frames[page_index].margin, top, strip.height)
            top += strip.height

    def _links(self, page_index: int) -> list[tuple[Place, Place]]:
        """Return the place of each link on a page, with the place that it leads to."""
        return [
            (place, self._bookmark_places[strip.link])
            for strip, place in self._places(page_index)
            if strip.link
        ]

    def _lay_out(self, chapter: Chapter) -> list[list[Strip]]:
        """Return a chapter's pages, using a tighter version if that turns two pages into one."""
        width = self.size.width() - 2 * (MARGIN + chapter.inset)
        foot = chapter.foot(width) if chapter.foot else []
        first_page_height = self._height - height_of(foot)
        pages = list(self._paginate(chapter.content(width), first_page_height))
        if len(pages) == 2:
            attempts = (
                list(self._paginate(block(width), first_page_height)) for block in chapter.tighter
            )
            pages = next((attempt for attempt in attempts if len(attempt) == 1), pages)
        return [[*pages[0], *foot], *pages[1:]]

    def _paginate(self, strips: Sequence[Strip], room: float) -> Iterator[list[Strip]]:
        """Split strips into pages and yield each. `room` is the height of the first page."""
        # Only optional strips come at or after this index.
        required_end = max(
            (index + 1 for index, strip in enumerate(strips) if not strip.is_optional), default=0
        )
        page: list[Strip] = []
        used_height = 0.0
        for index, strip in enumerate(strips):
            if page and used_height + strip.height > room:
                cut = len(page)
                while cut and page[cut - 1].keep_with_next:
                    cut -= 1
                if height_of([*page[cut:], strip]) > self._height / 2:
                    cut = len(page)
                if index >= required_end:
                    page = page[:cut] + [kept for kept in page[cut:] if not kept.is_optional]
                    break
                yield _fill_page(page[:cut], room)
                page = page[cut:]
                room = self._height
                used_height = height_of(page)
            page.append(strip)
            used_height += strip.height
        yield _fill_page(page, room)


def _fill_page(page: list[Strip], room: float) -> list[Strip]:
    """Return the page filled to its height, by growing its stretching strips or adding a gap."""
    free_height = room - height_of(page)
    stretching_count = sum(1 for strip in page if strip.stretches)
    if not stretching_count:
        return [*page, Strip(free_height, lambda painter, _height: None)]
    extra = free_height / stretching_count
    return [
        strip._replace(height=strip.height + extra) if strip.stretches else strip for strip in page
    ]
