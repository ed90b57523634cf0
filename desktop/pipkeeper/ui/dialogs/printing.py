"""The print dialog: choose what to print, see it, and send it to a printer or a PDF."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from pipkeeper.pages.book import Book, Chapter, local_paper
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.pages.sheets import GamePages, gm_chapter, notebook_chapter, sheet_chapter
from pipkeeper.rules.prose import counted
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem, HistoryLost
from pipkeeper.store.home import file_name
from pipkeeper.store.snapshot import NO_JOURNAL, Snapshot
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import STRETCH, label, named, row, scrolled, tip
from pipkeeper.ui.widgets.dialogs import Dialog, pick_new_file
from pipkeeper.ui.widgets.pickers import Chooser, Switch

_GUTTER = 12
_OTHER_PAGES = [
    ("blank", "A blank sheet"),
    ("gm", "The GM's sheet, with pinned secrets"),
    ("notebook", "The notebook, with its secrets"),
    ("session ", "The whole chronicle"),
]


class Preview(QWidget):
    """The pages one under another, painted by the very code that prints them."""

    def __init__(self) -> None:
        super().__init__()
        self._book: Book | None = None

    def show_book(self, book: Book) -> None:
        self._book = book
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._book is None:
            return
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor("#6f695f"))
            for number in range(len(self._book.pages)):
                page = self._place(self._book, number)
                if page.intersects(QRectF(event.rect())):
                    painter.save()
                    painter.fillRect(page, QColor("white"))
                    painter.translate(page.topLeft())
                    scale = page.width() / self._book.size.width()
                    painter.scale(scale, scale)
                    self._book.paint_page(painter, number)
                    painter.restore()

    def _place(self, book: Book, number: int) -> QRectF:
        width = self.width() - 2 * _GUTTER
        height = width * book.size.height() / book.size.width()
        return QRectF(_GUTTER, _GUTTER + number * (height + _GUTTER), width, height)

    def _fit(self) -> None:
        if self._book:
            self.setMinimumHeight(int(self._place(self._book, len(self._book.pages)).top()))


class PrintDialog(Dialog):
    def __init__(self, parent: QWidget, desk: AnyDesk, pages: GamePages) -> None:
        super().__init__(parent, "Print", 600)
        self._desk = desk
        self._pages = pages
        self.what = Chooser("What to print", self._build)
        self.what.setMinimumContentsLength(22)
        characters = [(c.id, c.called) for c in desk.campaign.characters]
        party = [("party", "The whole party")] * any(
            not c.retired for c in desk.campaign.characters
        )
        sessions = [
            (f"session {n}", f"The chronicle of session {n}")
            for n in range(desk.campaign.session, 0, -1)
        ]
        self.what.show_choices([*characters, *party, *_OTHER_PAGES, *sessions], desk.selected)
        self.paper = Chooser("Paper", self._set_paper)
        self.paper.show_choices(
            [("a4", "A4"), ("letter", "Letter")], desk.preferences.paper or local_paper()
        )
        self.ledger = Switch("Full ledger", self._build)
        tip(self.ledger, "Every coin, correction and purchase too, each with its time.")
        self._count = label(role="muted")
        self.preview = named(Preview(), "Preview")
        area = scrolled(self.preview)
        self.lay_out(row(self.what, self.paper, self.ledger, STRETCH, self._count), area)
        self.add_cancel("Close")
        self.add_button("Save a PDF…", self._choose_pdf)
        self.add_button("Print…", self._choose_printer, main=True)
        self.resize(QSize(700, 900).boundedTo(parent.window().size() - QSize(0, 40)))
        self._build()

    def _chapters(self, snapshot: Snapshot) -> list[Chapter]:
        what = self.what.value()
        if what == "blank":
            return [sheet_chapter(snapshot, self._pages, None)]
        if what == "gm":
            return [gm_chapter(snapshot, self._pages)]
        if what == "notebook":
            return [notebook_chapter(snapshot)]
        if str(what).startswith("session "):
            session = int(what.removeprefix("session ") or 0) or None
            return [chronicle_chapter(snapshot, session, self.ledger.isChecked())]
        chosen = (
            c
            for c in snapshot.campaign.characters
            if c.id == what or (what == "party" and not c.retired)
        )
        return [sheet_chapter(snapshot, self._pages, character) for character in chosen]

    def _set_paper(self, paper: str) -> None:
        self._desk.preferences.paper = "a4" if paper == "a4" else "letter"
        self._build()

    def _build(self, _: object = None) -> None:
        title = f"{self._desk.campaign.name} - {self.what.currentText()}"
        self.ledger.setVisible(str(self.what.value()).startswith("session "))
        snapshot = self._desk.snapshot()
        try:
            chapters, trouble = self._chapters(snapshot), ""
        except HistoryLost as lost:
            chapters = self._chapters(replace(snapshot, journal=tuple, old_portraits=dict))
            trouble = NO_JOURNAL.format(lost.cause)
        self.book = Book(title, chapters, self.paper.value())
        self.preview.show_book(self.book)
        self._count.setText(counted(len(self.book.pages), "page"))
        self.complain(trouble or self.book.warning)

    def _choose_pdf(self) -> None:
        pick_new_file(
            self, "Save a PDF", "PDF (*.pdf)", file_name(self.book.title, ".pdf"), self._save_pdf
        )

    def _save_pdf(self, path: Path) -> None:
        try:
            write_file(path, self.book.pdf())
        except FileProblem as problem:
            self.complain(f"The PDF was not saved. {problem}.")
        else:
            self._desk.notice.emit(f"Saved {path}")
            self.accept()

    def _choose_printer(self) -> None:
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self.printer.setPageSize(self.book.page_size)
        self.printer.setDocName(self.book.title)
        dialog = QPrintDialog(self.printer, self)
        dialog.setMinMax(1, len(self.book.pages))
        dialog.accepted.connect(self._print)
        dialog.setModal(True)
        dialog.show()

    def _print(self, *_: object) -> None:
        self.printer.setFullPage(True)
        ranges = self.printer.pageRanges()
        numbers = [
            n for n in range(len(self.book.pages)) if ranges.isEmpty() or ranges.contains(n + 1)
        ]
        if self.book.print_on(self.printer, numbers):
            self.accept()
        else:
            self.complain("The printer did not take the pages. Check it, or save a PDF.")
