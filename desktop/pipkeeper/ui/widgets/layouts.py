"""Arranges widgets in rows, columns, frames and scroll areas."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from pipkeeper.ui.widgets.properties import (
    with_role,
)

BoxT = TypeVar("BoxT", bound=QBoxLayout)


# Among the items of a row or a column, a number is a gap, and STRETCH takes the spare room.
STRETCH = None


LayoutItem = QWidget | QLayout | int | None


def bring_into_view(widget: QWidget | None) -> None:
    """Scroll the nearest enclosing scroll area so that the widget is visible.

    Qt does this by itself only for a Tab between two controls in the same area.
    """
    area = widget.parentWidget() if widget else None
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if widget and isinstance(area, QScrollArea):
        area.ensureWidgetVisible(widget, 0, 8)


def row(*items: LayoutItem, gap: int = 8, margin: int | Sequence[int] = 0) -> QHBoxLayout:
    """Return a horizontal layout of the items."""
    return _fill_layout(QHBoxLayout(), items, gap, margin)


def column(*items: LayoutItem, gap: int = 8, margin: int | Sequence[int] = 0) -> QVBoxLayout:
    """Return a vertical layout of the items."""
    return _fill_layout(QVBoxLayout(), items, gap, margin)


def _fill_layout(
    box: BoxT, items: Sequence[LayoutItem], gap: int, margin: int | Sequence[int]
) -> BoxT:
    """Set a layout's spacing and margins, add the items to it, and return it."""
    box.setSpacing(gap)
    box.setContentsMargins(*([margin] * 4 if isinstance(margin, int) else margin))
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def with_stretch(box: BoxT, *widgets: QWidget) -> BoxT:
    """Give the spare room of a row or a column to these widgets, and return the layout."""
    for widget in widgets:
        box.setStretchFactor(widget, 1)
    return box


def set_common_width(*widgets: QWidget, least: int) -> None:
    """Give widgets one fixed width, so that they line up and the longest text still fits."""
    width = max(least, *(widget.sizeHint().width() for widget in widgets))
    for widget in widgets:
        widget.setFixedWidth(width)


def in_frame(layout: QLayout, role: str = "") -> QFrame:
    """Return a frame widget that holds the layout."""
    frame = with_role(QFrame(), role)
    frame.setLayout(layout)
    return frame


def separator_line() -> QFrame:
    """Return a horizontal line that separates two parts of a panel."""
    line = with_role(QFrame(), "rule")
    line.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return line


def in_scroll_area(content: QWidget) -> QScrollArea:
    """Return a scroll area that holds the widget."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(with_role(content, "scrolled"))
    content.setAutoFillBackground(False)
    return area
