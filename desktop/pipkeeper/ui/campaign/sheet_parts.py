"""Defines the parts of a sheet that are read in play, and turn into fields when it is edited."""

import math
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextDocument,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from pipkeeper.play.sheet import SheetNumber, SheetText
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.sheet_fields import SheetLineField, SheetStepper, SheetTextField
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.layouts import bring_into_view, column
from pipkeeper.ui.widgets.tab_order import tab_stops

# The room that a field leaves around its text, so that words stay in place when it appears.
_SIDE, _TOP = 9, 2
# By a field's role: the size of its text, and whether that is serif and bold.
_FONTS = {
    "story": (18, True, False),
    "written": (15, True, False),
    "heading": (16, True, True),
    "plain": (14, False, False),
    "figure": (22, True, True),
}


def focus_field(part: QWidget) -> bool:
    """Focus and scroll to the first enabled control of a part. Return whether there is one."""
    if first := next((control for control in tab_stops(part) if control.isEnabled()), None):
        first.setFocus()
        bring_into_view(first)
    return first is not None


class WrittenText(QWidget):
    """Shows what a player has written on a sheet, wrapped, in the type of its field."""

    def __init__(self, role: str = "written", colour: str = "ink") -> None:
        super().__init__()
        self.text = ""
        self._role = role
        self._colour = colour
        self._document = QTextDocument(self, documentMargin=0, undoRedoEnabled=False)
        # A cache: Qt asks about the same widths many times in one layout pass.
        self._heights: dict[int, int] = {}
        self._natural_width = 0
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_text(self, text: str) -> None:
        """Show this text, and lay it out again only if it or the text size has changed."""
        font = self._font()
        if text == self.text and font == self._document.defaultFont():
            return
        self.text = text
        self.setAccessibleName(text)
        self._document.setDefaultFont(font)
        self._document.setPlainText(text)
        self._document.setTextWidth(-1)
        self._natural_width = math.ceil(self._document.idealWidth()) + 2 * _SIDE
        self._heights = {}
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._wrap_at(width)
            self._heights[width] = math.ceil(self._document.size().height()) + 2 * _TOP
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(self._natural_width, self.heightForWidth(self._natural_width))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self._natural_width, 60), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._wrap_at(self.width())
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, theme.colour(self._colour))
        context.palette = palette
        with QPainter(self) as painter:
            spare = max(self.width() - self._natural_width, 0) if self._role == "figure" else 0
            painter.translate(
                _SIDE + spare // 2, (self.height() - self._document.size().height()) // 2
            )
            self._document.documentLayout().draw(painter, context)

    def _wrap_at(self, width: int) -> None:
        """Wrap the text for a widget of this width."""
        text_width = max(width - 2 * _SIDE, 1)
        if text_width != self._document.textWidth():
            self._document.setTextWidth(text_width)

    def _font(self) -> QFont:
        size, serif, bold = _FONTS[self._role]
        return theme.font(size, serif=serif, bold=bold)


class SheetPart(QWidget):
    """Shows a value of a sheet as text, or in a field that is built when it is first edited."""

    # Where Enter leads. Without one, it leads to the next control.
    next_part: QWidget | None = None

    def __init__(self, written: WrittenText, field: QWidget) -> None:
        super().__init__()
        self.written = written
        self.setLayout(column(written, field, gap=0))

    def move_on(self) -> None:
        """Put the keyboard in whatever is filled in next."""
        if not (self.next_part and focus_field(self.next_part)):
            self.focusNextChild()

    def _show_written(self, text: str, is_editing: bool) -> None:
        """Show the value as text, unless its field is showing."""
        self.written.setVisible(not is_editing)
        if not is_editing:
            self.written.show_text(text)


def fill_in_order(*parts: SheetPart, then: QWidget | None = None) -> None:
    """Make Enter lead from each part to the next, and from the last one to `then`."""
    for part, following in pairwise(parts):
        part.next_part = following
    parts[-1].next_part = then


class SheetWords(SheetPart):
    """Shows a text of a sheet, which can be typed into while the sheet is edited."""

    def __init__(
        self,
        controller: AnyController,
        name: str,
        hint: str,
        role: str = "written",
        *,
        one_line: bool = False,
    ) -> None:
        def make_field() -> SheetLineField | SheetTextField:
            field: SheetLineField | SheetTextField
            if one_line:
                field = SheetLineField(controller, name, hint, role)
                field.returnPressed.connect(self.move_on)
            else:
                field = SheetTextField(controller, name, hint, role)
                field.on_enter = self.move_on
            self.setFocusProxy(field)
            return field

        lazy_field = LazyWidget(make_field)
        super().__init__(WrittenText(role), lazy_field)
        self._field = lazy_field

    def show_field(self, shown: SheetText, is_editing: bool) -> None:
        """Show a sheet's text, to be read or to be edited."""
        self._show_written(shown.text, is_editing)
        if field := self._field.show_if(is_editing):
            field.show_field(shown)


class SheetFigure(SheetPart):
    """Shows a number of a sheet, which stands between − and + while the sheet is edited."""

    def __init__(
        self,
        controller: AnyController,
        name: str,
        role: str,
        wording: Callable[[int], str] = str,
        *,
        waits_for_all_digits: bool = False,
    ) -> None:
        def make_stepper() -> SheetStepper:
            stepper = SheetStepper(controller, name)
            stepper.min_digits = 1
            # Each change is a line in the journal, so 12 must not pass through 1.
            stepper.number.setKeyboardTracking(not waits_for_all_digits)
            return stepper

        lazy_stepper = LazyWidget(make_stepper)
        super().__init__(WrittenText(role, "accent"), lazy_stepper)
        self._stepper = lazy_stepper
        self._name = name
        self._wording = wording

    def show_field(self, shown: SheetNumber, is_editing: bool) -> None:
        """Show a sheet's number, to be read or to be edited."""
        self._show_written(self._wording(shown.value), is_editing)
        self.written.setAccessibleDescription(shown.name or self._name)
        if stepper := self._stepper.show_if(is_editing):
            stepper.show_field(shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.move_on()
        else:
            event.ignore()
