"""A part of the window that follows the campaign."""

from PySide6.QtWidgets import QWidget


class Panel(QWidget):
    def redraw(self) -> None:
        """Make every control agree with the desk."""
        raise NotImplementedError
