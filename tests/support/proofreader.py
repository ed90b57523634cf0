"""Finds untranslated and clipped words in windows and on pages that are in the pseudo-language."""

import re

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import (
    QFontMetrics,
    QFontMetricsF,
    QImage,
    QPainter,
    QTextDocument,
    QTextDocumentFragment,
    QTextLayout,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QMenu,
    QMenuBar,
    QPushButton,
    QScrollArea,
    QStyle,
    QStyleOptionButton,
    QStyleOptionComboBox,
    QTextEdit,
    QWidget,
)

from pipkeeper.i18n.languages import language_codes, language_name
from pipkeeper.ui.campaign.roller_row import ChosenMenu
from pipkeeper.ui.dialogs.manual import ManualDialog, ManualReader
from pipkeeper.ui.widgets.buttons import ElidedButton
from pipkeeper.ui.widgets.labels import ElidedLabel
from support.player import submenu_of, without_mnemonics
from support.pseudo_language import has_app_words, untranslated_words

SCREEN = (1280, 720)
# The names of the app, of file formats, of licences and of languages are never translated.
NAMES = re.compile(
    r"[Pp]ipkeeper|JSON|Markdown|Word|Zip|\S*(Munk2D|Qt-|GPL|LICENSE)\S*|"
    + "|".join(re.escape(language_name(code)) for code in language_codes())
)
_ITEM_TEXTS = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ToolTipRole,
    Qt.ItemDataRole.AccessibleTextRole,
)
# Widths are rounded to whole pixels.
_SLACK = 1


class Proofreader:
    """Collects faults from widgets, and from all text that is painted or laid out while it reads.

    Users' words may be cut short, but not the app's.
    """

    def __init__(self, monkeypatch):
        self.faults = set()
        # Texts that are rightly not translated, such as paths.
        self.foreign = []
        self._is_reading = False
        self._watch(monkeypatch, QPainter, "drawText", self._check_painted)
        # The whole of each text that has lost some of the app's words, by what is left of it.
        self._shortened = {}
        for metrics in (QFontMetrics, QFontMetricsF):
            self._watch(monkeypatch, metrics, "elidedText", self._note_shortened, always=True)
        self._watch(monkeypatch, QTextLayout, "draw", self._check_layout)
        self._watch(monkeypatch, QTextLayout, "lineAt", self._check_layout)
        self._watch(monkeypatch, QTextDocument, "documentLayout", self._check_document)
        self._watch(monkeypatch, QTextDocument, "drawContents", self._check_document)

    def read_windows(self):
        """Read every window that is open."""
        # A change of size rises through the layouts by one level in each round.
        for _ in range(20):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QApplication.processEvents()
        for window in QApplication.topLevelWidgets():
            if window.isVisible():
                self.read_window(window)

    def read_window(self, window):
        """Read a window, with what is scrolled out of sight in it."""
        self.check_words(window.windowTitle(), window)
        if isinstance(window, QFileDialog):
            # "All Files", and the rest of it, are Qt's.
            filters = re.sub(r"All Files|\(.*?\)", "", " ".join(window.nameFilters()))
            self.check_words(filters, window)
            return
        if window.width() > SCREEN[0] or window.height() > SCREEN[1]:
            self._report(f"Too large, at {window.size().toTuple()}", window.windowTitle(), window)
        self._is_reading = True
        for widget in (window, *window.findChildren(QWidget)):
            if widget.isVisible() and widget.window() is window:
                for text in _texts_of(widget):
                    self.check_words(text, widget)
                self._check_fit(widget)
                if isinstance(widget, QScrollArea) and widget.verticalScrollBar().maximum():
                    widget.widget().grab()
        window.grab()
        self._is_reading = False

    def read_book(self, book):
        """Read every printed page of a book."""
        image = QImage(book.size.toSize(), QImage.Format.Format_Grayscale8)
        self._is_reading = True
        for index in range(len(book.pages)):
            with QPainter(image) as painter:
                book.paint_page(painter, index)
        self._is_reading = False

    def check_words(self, text, place=None):
        """Report a text if any of it is not translated."""
        rest = text
        for foreign in self.foreign:
            rest = re.sub(foreign, "", rest)
        if words := untranslated_words(NAMES.sub("", rest)):
            self._report(f"Untranslated {words[:4]}", text, place)

    def _watch(self, monkeypatch, owner, name, check, always=False):
        """Have each call of one of Qt's methods checked, with its result and its arguments."""
        method = getattr(owner, name)

        def watched(*arguments):
            result = method(*arguments)
            if always:
                check(result, *arguments)
            # Until the reading, widgets may not have their final sizes.
            elif self._is_reading:
                self._is_reading = False
                check(result, *arguments)
                self._is_reading = True
            return result

        monkeypatch.setattr(owner, name, watched)

    def _report(self, fault, text, place=None):
        where = f" in {type(place).__name__}" if place is not None else ""
        self.faults.add(f"{fault}{where}: {text[:120]!r}")

    def _clipped(self, how, text, place=None):
        if has_app_words(text):
            self._report(how, text, place)

    def _check_painted(self, _result, painter, place, *arguments):
        text = next(argument for argument in arguments if isinstance(argument, str))
        self.check_words(text, painter.device())
        if isinstance(place, QRect | QRectF):
            flags = 0 if arguments[0] is text else int(arguments[0])
            needed = painter.boundingRect(QRectF(place), flags, text)
            # A line's box has some room above and below its letters.
            spare = painter.fontMetrics().height() / 4
            if needed.width() > place.width() + _SLACK or needed.height() > place.height() + spare:
                self._clipped("Painted beyond its box", text, painter.device())
        self._check_whole(text, painter.device())

    def _note_shortened(self, result, _metrics, text, *_arguments):
        if result != text and has_app_words(text[len(result.rstrip("…")) :]):
            self._shortened[result] = text

    def _check_whole(self, text, place):
        if text in self._shortened:
            self._report("Cut short", self._shortened[text], place)

    def _check_layout(self, _result, layout, *_arguments):
        text = layout.text()
        self.check_words(text, layout)
        self._check_whole(text, layout)
        units = text.encode("utf-16-le")
        for index in range(1, layout.lineCount()):
            start = 2 * layout.lineAt(index).textStart()
            before, after = units[:start].decode("utf-16-le"), units[start:].decode("utf-16-le")
            if before[-1].isalpha() and after[:1].isalpha():
                self._clipped("Broken across lines", before.split()[-1] + after.split()[0])

    def _check_document(self, _result, document, *_arguments):
        self.check_words(document.toPlainText(), document)

    def _check_fit(self, widget):
        """Report a widget whose words do not fit in it, or that does not fit in its parent."""
        text = _shown_text(widget)
        if isinstance(widget, QAbstractScrollArea) and widget.horizontalScrollBar().maximum():
            self._report("Scrolls sideways", widget.accessibleName(), widget)
        # A list of what is chosen has no greatest length, and is whole in the tooltip.
        is_list = isinstance(widget, ChosenMenu) and widget.toolTip()
        if isinstance(widget, ElidedButton) and not is_list:
            self._check_whole(widget.elided_style_option().text, widget)
        if type(widget) is QListWidget and not _is_english(widget):
            for item in map(widget.item, range(widget.count())):
                needed = widget.sizeHintForIndex(widget.indexFromItem(item)).width()
                if needed > widget.viewport().width() and not widget.wordWrap():
                    self._clipped("Clipped", item.text(), widget)
        if text and not _holds(widget, text):
            self._clipped("Clipped", text, widget)
        if text and not _is_within_parents(widget):
            self._clipped("Partly outside its parent", text, widget)


def _is_english(widget):
    """Return whether a widget shows the manual or lists its pages, which are not messages."""
    is_index = isinstance(widget.window(), ManualDialog) and widget is widget.window().index
    return is_index or isinstance(widget, ManualReader)


def _texts_of(widget):
    """Yield all that a widget says to the eye, on hover and to a screen reader."""
    if _is_english(widget):
        return
    yield from (_shown_text(widget), widget.accessibleName(), widget.accessibleDescription())
    yield _plain(widget.toolTip())
    if isinstance(widget, QLineEdit | QTextEdit):
        yield widget.placeholderText()
        yield widget.text() if isinstance(widget, QLineEdit) else widget.toPlainText()
    if isinstance(widget, QComboBox | QAbstractItemView):
        model = widget.model()
        for row in range(model.rowCount()):
            values = (model.index(row, 0).data(role) for role in _ITEM_TEXTS)
            yield from (_plain(value) for value in values if isinstance(value, str))
    if isinstance(widget, QMenu | QMenuBar):
        yield from _menu_texts(widget)
    if isinstance(widget, QPushButton) and widget.menu():
        widget.menu().aboutToShow.emit()
        yield from _menu_texts(widget.menu())
        widget.menu().aboutToHide.emit()


def _menu_texts(menu):
    for action in menu.actions():
        yield from (without_mnemonics(action.text()), _plain(action.toolTip()))
        if submenu := submenu_of(action):
            submenu.aboutToShow.emit()
            yield from _menu_texts(submenu)


def _plain(text):
    return QTextDocumentFragment.fromHtml(text).toPlainText() if text.startswith("<") else text


def _shown_text(widget):
    """Return the words that Qt paints on a widget."""
    match widget:
        case QLabel() if widget.textFormat() == Qt.TextFormat.PlainText:
            return widget.text()
        case QLabel():
            return QTextDocumentFragment.fromHtml(widget.text()).toPlainText()
        case QAbstractButton():
            return without_mnemonics(widget.text())
        case QComboBox():
            return widget.currentText()
        case QLineEdit() if not widget.text():
            return widget.placeholderText()
    return ""


def _holds(widget, text):
    """Return whether a widget is large enough for its words."""
    width_of = widget.fontMetrics().horizontalAdvance
    match widget:
        case ElidedLabel() | ElidedButton():
            # Only what they leave out matters.
            return True
        case QLabel() if widget.wordWrap():
            longest = max(map(width_of, filter(has_app_words, text.split())), default=0)
            is_tall_enough = widget.heightForWidth(widget.width()) <= widget.height() + _SLACK
            return is_tall_enough and longest <= widget.contentsRect().width() + _SLACK
        case QPushButton():
            option = QStyleOptionButton()
            widget.initStyleOption(option)
            inside = QStyle.SubElement.SE_PushButtonContents
            room = widget.style().subElementRect(inside, option, widget).width()
        case QComboBox():
            option = QStyleOptionComboBox()
            widget.initStyleOption(option)
            field = QStyle.SubControl.SC_ComboBoxEditField
            box = QStyle.ComplexControl.CC_ComboBox
            room = widget.style().subControlRect(box, option, field, widget).width()
        case QLineEdit():
            # An empty field's cursor stands at its left margin.
            room = widget.width() - 2 * widget.cursorRect().center().x()
        case _:
            return widget.sizeHint().width() <= widget.width() + _SLACK
    return max(map(width_of, text.split("\n"))) <= room + _SLACK


def _is_within_parents(widget):
    """Return whether all of a widget can be seen, if need be by scrolling."""
    parent = widget
    while not parent.isWindow():
        parent = parent.parentWidget()
        if isinstance(parent.parentWidget(), QAbstractScrollArea):
            break
        room = parent.rect().adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK)
        if not room.contains(QRect(widget.mapTo(parent, QPoint()), widget.size())):
            return False
    return True
