"""Shows the keypad for typing in the faces of real dice."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from pipkeeper.rules.dice import SIDES
from pipkeeper.ui.widgets.buttons import Button, ElidedButton
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import STRETCH, column, row
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name, with_role


class Keypad(QFrame):
    """Takes the faces of real dice, with one keystroke or click for each."""

    face = Signal(int)
    erased = Signal()
    cancelled = Signal()
    # The index of the chosen way of letting the app throw some of the dice. -1 is the last.
    skipped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        with_role(with_accessible_name(self, "Real dice"), "card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.keys = [Button(str(face), partial(self.face.emit, face), "second") for face in SIDES]
        for key in self.keys:
            key.accepts_double_click = True
        hint = label("Press 1 to 6 for each die. The last one makes the roll.", "muted", wrap=True)
        back = Button("Take one back", self.erased.emit)
        back.accepts_double_click = True
        bottom_row = row(
            back,
            STRETCH,
            Button("Cancel", self.cancelled.emit),
        )
        self._skips = [ElidedButton("", partial(self.skipped.emit, index), "") for index in (0, 1)]
        for button, keys in zip(self._skips, ("Space", "Shift+Space"), strict=True):
            set_tooltip(button, f"For dice that nobody has to hand. {keys}")
        self.setLayout(
            column(hint, row(*self.keys, gap=5), row(*self._skips, gap=5), bottom_row, margin=12)
        )

    def show_skips(self, labels: Sequence[str]) -> None:
        """Show a button for each way of letting the app throw some of the dice."""
        for index, button in enumerate(self._skips):
            button.setVisible(index < len(labels))
            button.set_label(labels[index] if index < len(labels) else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in map(str, SIDES):
            if not event.isAutoRepeat():
                self.face.emit(int(event.text()))
        elif event.key() == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                with_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                self.skipped.emit(-1 if with_shift else 0)
        elif event.key() == Qt.Key.Key_Backspace:
            self.erased.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)
