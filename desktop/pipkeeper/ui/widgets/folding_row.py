"""Defines a row that folds on to two lines when long words leave it too little room."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from pipkeeper.ui.widgets.layouts import row

_MEASURING_EVENTS = (QEvent.Type.Resize, QEvent.Type.LayoutRequest)


class FoldingRow(QWidget):
    """Shows two groups side by side if their least widths allow, or else one above the other."""

    def __init__(self, first: QLayout, second: QLayout, gap: int = 4) -> None:
        super().__init__()
        self._groups = first, second
        self._box = row(first, second, gap=gap)
        self.setLayout(self._box)
        # It takes the width that it is given, or it could never find that too little.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def event(self, event: QEvent) -> bool:
        if event.type() in _MEASURING_EVENTS:
            needed = sum(group.minimumSize().width() for group in self._groups)
            fits = needed + self._box.spacing() <= self.width()
            directions = QBoxLayout.Direction
            self._box.setDirection(directions.LeftToRight if fits else directions.TopToBottom)
        return super().event(event)
