"""Makes labels that show their text as plain text, never as markup."""

import re

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
)

from pipkeeper.rules.prose import is_right_to_left
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text
from pipkeeper.ui.widgets.properties import (
    with_role,
)


class Label(QLabel):
    """Shows text, and keeps the app's sentences running from left to right."""

    def setText(self, text: str) -> None:
        super().setText(with_direction_mark(text))


def with_direction_mark(text: str) -> str:
    """Add a left-to-right mark if the text is an app sentence that starts right-to-left.

    Without it, Qt would reverse the layout of a sentence that begins with an Arabic name.
    """
    needs_mark = is_right_to_left(text) and re.search("[a-zß-ÿ] [A-Za-zÀ-ÿ]", text)
    return f"\N{LEFT-TO-RIGHT MARK}{text}" if needs_mark else text


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Return a plain-text label with the given style-sheet role."""
    widget = Label(with_direction_mark(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if wrap:
        # A long unbroken word must not widen the window.
        widget.setMinimumWidth(1)
    return with_role(widget, role)


def caption(text: str) -> QLabel:
    """Return a small heading label in capital letters."""
    return label(text.upper(), "caption")


def show_or_hide_text(text_label: QLabel, text: str) -> None:
    """Set a label's text, and hide the label if the text is empty."""
    text_label.setText(text)
    text_label.setVisible(bool(text))


class ElidedLabel(QLabel):
    """Shows one line of text, cut with an ellipsis instead of pushing its neighbours aside."""

    def __init__(self, role: str = "", min_scale: float = 1) -> None:
        """The text first shrinks, down to `min_scale` of its size."""
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._min_scale = min_scale
        with_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_fitted_text(
                painter, QRectF(self.rect()), self.text(), self.alignment(), self._min_scale
            )
