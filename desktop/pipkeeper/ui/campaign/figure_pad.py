"""Shows the field and the buttons that take one figure for a side's real dice."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from pipkeeper.i18n import N_, _
from pipkeeper.play.read_out import SideToRead
from pipkeeper.rules.reading import FIGURE_NAMES
from pipkeeper.rules.refusal import Refusal
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import column, row, with_stretch

_COLUMNS = 10
_HINT = N_("Type it and press Enter, or click it.")


class _FigureField(QLineEdit):
    """Takes a figure. While it is empty, it leaves Space and Backspace to the keypad."""

    submitted = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.submitted.emit()
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Backspace) and not self.text():
            event.ignore()
        else:
            super().keyPressEvent(event)


class FigurePad(QWidget):
    """Takes one side's figure, typed or clicked, and refuses one that its dice cannot make."""

    given = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._side: SideToRead | None = None
        self._message = label(_(_HINT), wrap=True)
        self.field = _FigureField(alignment=Qt.AlignmentFlag.AlignCenter)
        self.field.setInputMethodHints(Qt.InputMethodHint.ImhDigitsOnly)
        self.field.setFixedWidth(theme.scaled(64))
        self.field.submitted.connect(self._submit)
        self.field.textEdited.connect(lambda _text: self._message.setText(_(_HINT)))
        self._keys: list[Button] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        top = with_stretch(row(self.field, self._message, gap=10), self._message)
        self.setLayout(column(top, self._grid))

    def show_side(self, side: SideToRead | None) -> None:
        """Ask for this side's figure. With None, forget what was typed."""
        if side == self._side:
            return
        self._side = side
        self.field.clear()
        self._message.setText(_(_HINT))
        if side is None:
            return
        self.field.setAccessibleName(_(FIGURE_NAMES[side.measure]))
        figures = side.likeliest()
        while len(self._keys) < len(figures):
            self._add_key()
        for index, key in enumerate(self._keys):
            key.setVisible(index < len(figures))
            key.setText(str(figures[index]) if index < len(figures) else "")

    def _add_key(self) -> None:
        index = len(self._keys)
        key = Button("", partial(self._choose, index))
        # The field is the keyboard's way to every figure.
        key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        key.setStyleSheet("padding-left: 0; padding-right: 0;")
        self._grid.addWidget(key, *divmod(index, _COLUMNS))
        self._keys.append(key)

    def _choose(self, index: int) -> None:
        if self._side:
            self.given.emit(self._side.likeliest()[index])

    def _submit(self) -> None:
        """Report the typed figure, or say why it is refused and leave it to be typed over."""
        if self._side is None:
            return
        try:
            figure = self._side.parse(self.field.text())
        except Refusal as refusal:
            self._message.setText(str(refusal))
            self.field.setAccessibleDescription(str(refusal))
            self.field.selectAll()
        else:
            self.field.setAccessibleDescription("")
            self.given.emit(figure)
