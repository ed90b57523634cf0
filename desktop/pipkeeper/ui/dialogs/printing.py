"""Shows the print dialog, which previews pages and sends them to a printer or a PDF."""

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import N_, _, ngettext, npgettext, pgettext
from pipkeeper.i18n.numbers import format_number
from pipkeeper.pages.book import Book, Chapter, local_paper
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.pages.sheets import GamePages, gm_chapter, notebook_chapter, sheet_chapter
from pipkeeper.rules import party
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem, HistoryLost
from pipkeeper.store.home import file_name
from pipkeeper.store.past import Past
from pipkeeper.store.snapshot import NO_JOURNAL, Snapshot
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.dialogs import Dialog, confirm, pick_new_file
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import STRETCH, in_scroll_area, row
from pipkeeper.ui.widgets.pickers import DropDown
from pipkeeper.ui.widgets.properties import enable_unless, set_tooltip, with_accessible_name

_GUTTER = 12
_OTHER_PAGES = [
    ("blank", N_("A blank sheet")),
    ("gm", N_("The GM's sheet, with pinned secrets")),
    ("notebook", N_("The notebook, with its secrets")),
    ("chronicle", N_("The chronicle")),
]
_DETAILS = [
    ("story", N_("The story")),
    ("dice", N_("With the dice")),
    ("ledger", N_("Full ledger")),
]
# Elsewhere the system's dialog will not open without a printer, and says nothing.
_DIALOG_NEEDS_A_PRINTER = sys.platform != "linux"


def page_sequence(printer: QPrinter, count: int) -> list[int]:
    """Return the indexes of the pages to print, in order, with their copies.

    Qt leaves the range and the order to the program, and also the copies if it prints a file.
    """
    ranges = printer.pageRanges()
    indexes = [index for index in range(count) if ranges.isEmpty() or ranges.contains(index + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        indexes.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if printer.collateCopies():
        return indexes * copies
    return [index for index in indexes for _copy in range(copies)]


class PrintPreview(QWidget):
    """Shows the pages one under another, painted by the same code that prints them."""

    def __init__(self) -> None:
        super().__init__()
        self._book: Book | None = None

    def show_book(self, book: Book) -> None:
        """Preview these pages."""
        self._book = book
        self._fit_height()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._book is None:
            return
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor("#6f695f"))
            for index in range(len(self._book.pages)):
                page = self._page_rectangle(self._book, index)
                if page.intersects(QRectF(event.rect())):
                    painter.save()
                    painter.fillRect(page, QColor("white"))
                    painter.translate(page.topLeft())
                    scale = page.width() / self._book.size.width()
                    painter.scale(scale, scale)
                    self._book.paint_page(painter, index)
                    painter.restore()

    def _page_rectangle(self, book: Book, index: int) -> QRectF:
        """Return where one page is painted in the preview."""
        width = self.width() - 2 * _GUTTER
        height = width * book.size.height() / book.size.width()
        return QRectF(_GUTTER, _GUTTER + index * (height + _GUTTER), width, height)

    def _fit_height(self) -> None:
        """Make the preview tall enough for all its pages."""
        if self._book:
            self.setMinimumHeight(
                int(self._page_rectangle(self._book, len(self._book.pages)).top())
            )


class PrintDialog(Dialog):
    """Lets the user choose what to print, preview it, and print it or save it as a PDF."""

    def __init__(
        self,
        parent: QWidget,
        controller: AnyController,
        pages: GamePages,
        session: int | None = None,
        what: str = "",
    ) -> None:
        super().__init__(parent, pgettext("window title", "Print"), 600)
        self._controller = controller
        self._pages = pages
        self._present = controller.snapshot()
        self._past: Past | None = None
        with suppress(FileProblem):
            self._past = controller.past()
        self._lists_out_of_play = False
        self.what = DropDown(_("What to print"), self._rebuild_preview)
        self.what.setMaxVisibleItems(20)
        self.when = DropDown(_("Which session"), self._rebuild_preview)
        self.paper = DropDown(_("Paper"), self._set_paper)
        self.paper.show_choices(
            [("a4", "A4"), ("letter", pgettext("paper size", "Letter"))],
            controller.preferences.paper or local_paper(),
        )
        self.detail = DropDown(_("How much to tell"), self._rebuild_preview)
        for choices in (self.paper, self.when, self.detail):
            choices.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.detail.show_choices([(key, _(text)) for key, text in _DETAILS], "story")
        set_tooltip(
            self.detail,
            _("The story alone, with each roll's dice, or with every coin and correction."),
        )
        self._count = label(role="muted")
        self.preview = with_accessible_name(PrintPreview(), _("Preview"))
        area = in_scroll_area(self.preview)
        self.lay_out(self.what, row(self.paper, self.when, self.detail, STRETCH, self._count), area)
        self.when.setVisible(self._past is not None and len(self._past.moments) > 1)
        self.add_cancel(_("Close"))
        self._output_buttons = (
            self.add_button(_("Save a PDF…"), self._choose_pdf),
            self.add_button(_("Print…"), self._choose_printer, main=True),
        )
        self.resize(QSize(700, 900).boundedTo(parent.window().size() - QSize(0, 40)))
        self._build_preview(what or controller.selected or "blank", session)

    def _fill_session_choices(self, what: object, session: int | None) -> None:
        """List the sessions that can be printed.

        A chronicle covers one session. Anything else is printed as it was when a session ended.
        """
        moments = self._past.moments[::-1] if self._past else []
        choices: list[tuple[int | None, str]]
        if what == "chronicle":
            choices = [(None, _("Every session"))]
            choices += [
                (moment.session, _("Only session {number}").format(number=moment.session))
                for moment in moments
            ]
        else:
            choices = [(None, _("As things stand now"))]
            choices += [
                (moment.session, _("As session {number} ended").format(number=moment.session))
                for moment in moments[1:]
            ]
        self.when.show_choices(choices, session)

    def _fill_page_choices(self, snapshot: Snapshot, what: object) -> None:
        """List the characters and other pages that can be printed.

        Characters who are out of play share the last choice until it is chosen.
        """
        playing, out = party.split_by_in_play(snapshot.campaign, snapshot.rules)
        if what == "out" and out:
            what = out[0].id
        if any(character.id == what for character in out):
            self._lists_out_of_play = True
        # Translators: a choice that lists the characters who are dead or away.
        others = ngettext("{count} out of play…", "{count} out of play…", len(out)).format(
            count=len(out)
        )
        folded = [("out", others)] if out else []
        unfolded = [
            (
                character.id,
                f"{character.display_name} ({party.why_out_of_play(snapshot.rules, character)})",
            )
            for character in out
        ]
        choices: list[tuple[object, str]] = [
            *((character.id, character.display_name) for character in playing),
            *([("party", _("The whole party"))] if playing else []),
            *((key, _(text)) for key, text in _OTHER_PAGES),
            *(unfolded if self._lists_out_of_play else folded),
        ]
        # If the chosen character had not yet joined in that session, choose the whole party.
        self.what.show_choices(choices, what if what in dict(choices) else "party")

    def _chosen_snapshot(self, what: object) -> Snapshot:
        """Return the campaign as it is now, or as it was when the chosen session ended."""
        session = self.when.value()
        if self._past is None or session is None or what == "chronicle":
            return self._present
        return self._past.snapshot_at(self._past.moment(session))

    def _chosen_chapters(self, snapshot: Snapshot) -> list[Chapter]:
        """Return the chapters to print for the chosen character or kind of page."""
        what = self.what.value()
        if what == "blank":
            return [sheet_chapter(snapshot, self._pages, None)]
        if what == "gm":
            return [gm_chapter(snapshot, self._pages)]
        if what == "notebook":
            return [notebook_chapter(snapshot)]
        if what == "chronicle":
            return [chronicle_chapter(snapshot, self.when.value(), self.detail.value())]
        playing, _out = party.split_by_in_play(snapshot.campaign, snapshot.rules)
        chosen = playing if what == "party" else [snapshot.campaign.character(what)]
        return [sheet_chapter(snapshot, self._pages, character) for character in chosen]

    def _set_paper(self, paper: str) -> None:
        """Remember the chosen paper size, and lay out the preview again."""
        self._controller.preferences.paper = "a4" if paper == "a4" else "letter"
        self._rebuild_preview()

    def _rebuild_preview(self, _value: object = None) -> None:
        """Lay out the preview again after a choice has changed."""
        self._build_preview(self.what.value(), self.when.value())

    def _build_preview(self, what: object, session: int | None) -> None:
        """Fill the lists of choices, and preview what is chosen."""
        self._fill_session_choices(what, session)
        self.detail.setVisible(what == "chronicle")
        try:
            snapshot = self._chosen_snapshot(what)
        except (Refusal, FileProblem) as error:
            self._fill_page_choices(self._present, what)
            self._show_chapters([], str(error))
            return
        self._fill_page_choices(snapshot, what)
        try:
            self._show_chapters(self._chosen_chapters(snapshot), "")
        except HistoryLost as lost:
            remains = replace(snapshot, journal=tuple, old_portraits=dict)
            self._show_chapters(self._chosen_chapters(remains), NO_JOURNAL.format(lost.cause))

    def _show_chapters(self, chapters: list[Chapter], trouble: str) -> None:
        """Lay out chapters as pages and preview them, with a warning if anything is wrong."""
        names = [self._present.campaign.name, self.what.currentText()]
        if self.when.value():
            # Translators: the end of a file's name, as in "Campaign - The chronicle - session 3".
            names.append(_("session {number}").format(number=self.when.value()))
        self.book = Book(" - ".join(names), chapters, self.paper.value())
        self.preview.show_book(self.book)
        count = len(self.book.pages)
        self._count.setText(
            npgettext("of paper", "{count} page", "{count} pages", count).format(
                count=format_number(count)
            )
        )
        self.show_error(trouble or self.book.warning)
        for button in self._output_buttons:
            enable_unless(button, "" if chapters else trouble)

    def _choose_pdf(self) -> None:
        """Ask for a file name, and save the PDF there."""
        pick_new_file(
            self, _("Save a PDF"), "PDF (*.pdf)", file_name(self.book.title, ".pdf"), self._save_pdf
        )

    def _save_pdf(self, path: Path) -> None:
        try:
            write_file(path, self.book.pdf())
        except FileProblem as problem:
            self.show_error(join_sentences(_("The PDF was not saved."), str(problem)))
        else:
            self._controller.notice.emit(_("Saved {path}").format(path=path))
            self.accept()

    def _choose_printer(self) -> None:
        """Open the system's print dialog, or offer a PDF if no printer is installed."""
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if (
            _DIALOG_NEEDS_A_PRINTER
            and self.printer.outputFormat() != QPrinter.OutputFormat.NativeFormat
        ):
            text = _("Add one in your system's settings, or save a PDF and print that elsewhere.")
            confirm(self, _("No printer is installed"), text, _("Save a PDF…"), self._choose_pdf)
            return
        self.printer.setPageSize(self.book.page_size)
        self.printer.setDocName(self.book.title)
        dialog = QPrintDialog(self.printer, self)
        dialog.setMinMax(1, len(self.book.pages))
        dialog.accepted.connect(self._print)
        dialog.setModal(True)
        dialog.show()

    def _print(self, *_printer: object) -> None:
        """Send the pages to the chosen printer, and close if it takes them."""
        self.printer.setFullPage(True)
        if self.book.print_on(self.printer, page_sequence(self.printer, len(self.book.pages))):
            self.accept()
        else:
            self.show_error(_("The printer did not take the pages. Check it, or save a PDF."))
