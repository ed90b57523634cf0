"""Sets a widget's tooltip, accessible name, style role and enabled state."""

from typing import TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QWidget,
)

WidgetT = TypeVar("WidgetT", bound=QWidget)

ModelIndex = QModelIndex | QPersistentModelIndex
_HTML_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escape_ampersands(text: str) -> str:
    """Escape text for a button or a menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def tooltip_html(text: str) -> str:
    """Return the text as tooltip HTML, escaped so that it is shown exactly as it is."""
    if not text:
        return ""
    # Qt guesses whether a tooltip is HTML, so always make it HTML.
    return f"<p style='white-space:pre-wrap'>{text.translate(_HTML_ESCAPES)}</p>"


def set_tooltip(control: QWidget | QAction, text: str) -> None:
    """Set a control's tooltip, and give screen readers the same text."""
    control.setToolTip(tooltip_html(text))
    if isinstance(control, QWidget):
        control.setAccessibleDescription(text)


def enable_unless(control: QWidget | QAction, why_not: str, hint: str = "") -> None:
    """Enable a control unless `why_not` gives a reason, and show that or `hint` as its tooltip."""
    control.setEnabled(not why_not)
    set_tooltip(control, why_not or hint)


def with_accessible_name(widget: WidgetT, name: str) -> WidgetT:
    """Set the name that screen readers give a widget, and return the widget."""
    widget.setAccessibleName(name)
    return widget


def with_role(widget: WidgetT, role: str) -> WidgetT:
    """Set the `role` property that the style sheet selects on, and return the widget."""
    if role:
        widget.setProperty("role", role)
    return widget


def set_style_property(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the style sheet selects on, and make Qt apply the new style."""
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        # Setting a sheet of its own, even an empty one, makes Qt match the selectors again.
        widget.setStyleSheet(f"/* {value} */")
