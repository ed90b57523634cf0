"""Defines a scroll area whose contents keep their width when its scroll bar appears."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QScrollBar, QWidget

from pipkeeper.ui.widgets.properties import with_role


class SteadyScrollArea(QScrollArea):
    """Scrolls up and down with a bar that lies over the right margin of its contents.

    Qt's own bar would narrow the contents, which would then wrap and move under the pointer.
    """

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(with_role(content, "scrolled"))
        content.setAutoFillBackground(False)
        self._bar = QScrollBar(Qt.Orientation.Vertical, self)
        self._bar.hide()
        hidden_bar = self.verticalScrollBar()
        hidden_bar.rangeChanged.connect(self._place_bar)
        hidden_bar.valueChanged.connect(self._bar.setValue)
        self._bar.valueChanged.connect(hidden_bar.setValue)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_bar()

    def _place_bar(self) -> None:
        """Show the bar along the right edge if there is anything to scroll to."""
        hidden_bar = self.verticalScrollBar()
        self._bar.setRange(0, hidden_bar.maximum())
        self._bar.setPageStep(hidden_bar.pageStep())
        self._bar.setSingleStep(hidden_bar.singleStep())
        width = self._bar.sizeHint().width()
        self._bar.setGeometry(self.width() - width, 0, width, self.contentsRect().height())
        content = self.widget()
        is_empty = content is None or content.isHidden()
        self._bar.setVisible(hidden_bar.maximum() > 0 and not is_empty)
