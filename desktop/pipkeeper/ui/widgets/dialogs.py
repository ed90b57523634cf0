"""Defines the base dialog, message boxes and file pickers.

None of them blocks. Each calls back, so the window's timers keep saving meanwhile.
"""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.store.header import SUFFIX
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.labels import label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import LayoutItem, column
from pipkeeper.ui.widgets.tab_order import move_focus_in_layout_order

_LAYOUT_EVENTS = (QEvent.Type.Show, QEvent.Type.LayoutRequest)


class Dialog(QDialog):
    """Shows a dialog with a heading, content, an error line and a row of buttons."""

    def __init__(self, parent: QWidget, title: str, width: int = 460) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(theme.scaled(width))
        self.buttons = QDialogButtonBox()
        self.error = label(role="warning", wrap=True)
        self.error.hide()

    def lay_out(self, *items: LayoutItem) -> None:
        """Place the items between the dialog's heading and its buttons."""
        heading = label(self.windowTitle(), "title", wrap=True)
        self.windowTitleChanged.connect(heading.setText)
        self.setLayout(column(heading, *items, self.error, 4, self.buttons, gap=10, margin=20))

    def add_button(self, text: str, clicked: Callable[[], object], *, main: bool = False) -> Button:
        """Add a button to the bottom row. The `main` button is the default one."""
        button = Button(text, clicked, "primary" if main else "second")
        roles = QDialogButtonBox.ButtonRole
        self.buttons.addButton(button, roles.AcceptRole if main else roles.ActionRole)
        button.setDefault(main)
        return button

    def add_cancel(self, text: str = "") -> Button:
        """Add a button that closes the dialog without accepting it, by default Cancel."""
        button = Button(text or _("Cancel"), self.reject, "second")
        self.buttons.addButton(button, QDialogButtonBox.ButtonRole.RejectRole)
        return button

    def event(self, event: QEvent) -> bool:
        is_handled = super().event(event)
        # Qt sizes a window as if its texts wrapped at their best width, and not at its own.
        if event.type() in _LAYOUT_EVENTS and (layout := self.layout()):
            needed = layout.minimumHeightForWidth(self.width())
            if needed > self.height():
                self.resize(self.width(), needed)
        return is_handled

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus_in_layout_order(self, super().focusNextPrevChild, forward)

    def show_error(self, message: str) -> None:
        """Show an error message above the buttons, or hide the error line if it is empty."""
        show_or_hide_text(self.error, message)


def show_message_box(
    parent: QWidget, title: str, text: str, **choices: Callable[[], object]
) -> Dialog:
    """Open a message box. Each keyword argument adds a button with that name and callback."""
    dialog = Dialog(parent, title)
    message = label(text, wrap=True)
    message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.lay_out(message)
    for name, callback in choices.items():
        button = dialog.add_button(name, dialog.accept)
        button.clicked.connect(lambda _checked=False, callback=callback: callback())
    dialog.add_cancel(_("Cancel") if choices else _("Close")).setFocus()
    dialog.open()
    return dialog


def confirm(parent: QWidget, title: str, text: str, yes: str, then: Callable[[], object]) -> Dialog:
    """Ask for confirmation, and call `then` if the user presses the button labelled `yes`."""
    return show_message_box(parent, title, text, **{yes: then})


def campaign_file_filter() -> str:
    """Return the filter with which a file picker lists only campaigns."""
    # Translators: a kind of file, in the dialogs that open and save files.
    kind = _("Pipkeeper campaigns")
    return f"{kind} (*{SUFFIX})"


def documents_folder() -> Path:
    """Return the user's Documents folder, or the home folder if there is none."""
    folder = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    )
    return folder if folder.is_dir() else Path.home()


def pick_files(
    parent: QWidget,
    title: str,
    name_filter: str,
    then: Callable[[list[Path]], object],
    *,
    folder: Path | None = None,
    many: bool = False,
) -> None:
    """Ask the user to choose existing files, and call `then` with their paths."""
    dialog = _file_dialog(parent, title, name_filter, folder)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFiles if many else modes.ExistingFile)
    dialog.filesSelected.connect(lambda names: then([Path(name) for name in names]))
    dialog.open()


def pick_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    """Ask the user to choose a folder, and call `then` with its path."""
    dialog = _file_dialog(parent, title, "", None)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()


def pick_new_file(
    parent: QWidget,
    title: str,
    name_filter: str,
    name: str,
    then: Callable[[Path], object],
    *,
    may_replace: bool = True,
) -> None:
    """Ask the user where to save a file, and call `then` with the path."""
    suffix = Path(name).suffix

    def on_file_selected(text: str) -> None:
        # Qt adds no suffix to a name that has a dot, and then Open would not list the file.
        path = Path(text if text.lower().endswith(suffix) else text + suffix)
        if may_replace and path != Path(text) and os.path.lexists(path):
            warning = _("{path} exists already.").format(path=path)
            confirm(parent, title, warning, pgettext("a file", "Replace it"), lambda: then(path))
        else:
            then(path)

    dialog = _file_dialog(parent, title, name_filter, None)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # Do not ask whether to replace a file if the caller would refuse to anyway.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.fileSelected.connect(on_file_selected)
    dialog.open()


def _file_dialog(parent: QWidget, title: str, name_filter: str, folder: Path | None) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, str(folder or documents_folder()), name_filter)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
