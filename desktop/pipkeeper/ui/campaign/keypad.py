"""Typing real dice."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from pipkeeper.rules.dice import SIDES
from pipkeeper.ui.widgets.basics import STRETCH, Button, column, label, named, row, styled


class Keypad(QFrame):
    """Takes real dice, one keystroke or click each."""

    face = Signal(int)
    erased = Signal()
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        styled(named(self, "Real dice"), "card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.keys = [Button(str(face), partial(self.face.emit, face), "second") for face in SIDES]
        for key in self.keys:
            key.repeats = True
        hint = label("Press 1 to 6 for each die. The last one makes the roll.", "muted", wrap=True)
        others = row(
            Button("Take one back", self.erased.emit),
            STRETCH,
            Button("Cancel", self.cancelled.emit),
        )
        self.setLayout(column(hint, row(*self.keys, gap=5), others, margin=12))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in map(str, SIDES):
            if not event.isAutoRepeat():
                self.face.emit(int(event.text()))
        elif event.key() == Qt.Key.Key_Backspace:
            self.erased.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)
