"""Shows how far a long import or export has got, and lets the user cancel it."""

from PySide6.QtCore import QCoreApplication, QElapsedTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from pipkeeper.i18n import pgettext
from pipkeeper.i18n.numbers import format_number
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.properties import with_accessible_name

# In milliseconds: how long work may go on unseen, and how often the window is then served.
PATIENCE = 300
_BETWEEN_UPDATES = 40


class Cancelled(Exception):
    """Signals that the user has cancelled the work."""


class ProgressDialog(Dialog):
    """Shows a bar and Cancel, but only once the work in its `with` block has proved slow.

    The work calls `report`. If the user has cancelled, that ends the block without an error.
    """

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self._bar = with_accessible_name(QProgressBar(textVisible=False), title)
        self._bar.setFixedHeight(theme.scaled(8))
        self._bar.setStyleSheet(
            f"QProgressBar {{ background: {theme.colour('line').name()}; border: none; }}"
            f"QProgressBar::chunk {{ background: {theme.colour('accent').name()}; }}"
        )
        self._count = label(role="muted")
        self.lay_out(self._bar, self._count)
        self.add_cancel()
        self._is_cancelled = False
        self._clock = QElapsedTimer()
        self._next_update = PATIENCE

    def __enter__(self) -> "ProgressDialog":
        self._clock.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        self.accept()
        return isinstance(error, Cancelled)

    def reject(self) -> None:
        # The dialog stays until the work has noticed, because the work still holds it.
        self._is_cancelled = True

    def report(self, done: int, total: int) -> None:
        """Show how much is done and keep the window alive, or raise Cancelled."""
        if self._clock.elapsed() >= self._next_update:
            self._bar.setRange(0, total)
            self._bar.setValue(done)
            # Translators: how many notes have been read or written so far.
            count = pgettext("progress", "{done} of {total}").format(
                done=format_number(done), total=format_number(total)
            )
            self._count.setText(count if total else "")
            if not self.isVisible():
                self.open()
            QCoreApplication.processEvents()
            self._next_update = self._clock.elapsed() + _BETWEEN_UPDATES
        if self._is_cancelled:
            raise Cancelled
