"""Defines the base class for the parts of the window that redraw when the campaign changes."""

from PySide6.QtWidgets import QWidget


class Panel(QWidget):
    """Shows part of the campaign, and redraws when the campaign changes."""

    def redraw(self) -> None:
        """Update every control to match the controller's current state."""
        raise NotImplementedError
