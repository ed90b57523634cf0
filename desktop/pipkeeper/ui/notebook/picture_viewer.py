"""Shows the GM one of a page's pictures as large as the window, without showing the players."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from pipkeeper.exchange.pictures import PAGE_PICTURE_SIDE, read_picture
from pipkeeper.i18n import _
from pipkeeper.rules.notebook_page import Page
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.portraits import grounded_pixmap
from pipkeeper.ui.widgets.dialogs import Dialog, show_message_box
from pipkeeper.ui.widgets.layouts import column


class _FittedPicture(QWidget):
    """Paints a picture as large as fits, in the middle."""

    def __init__(self, picture: QPixmap) -> None:
        super().__init__()
        self._picture = picture
        self.setAccessibleName(_("The page's picture"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRect(QPoint(), size)
        place.moveCenter(self.rect().center())
        # The painter's own scaling would drop a map's fine lines.
        smooth = self._picture.scaled(
            size * self.devicePixelRatioF(), mode=Qt.TransformationMode.SmoothTransformation
        )
        with QPainter(self) as painter:
            painter.drawPixmap(place, smooth)


def enlarge_picture(parent: QWidget, controller: AnyController, page: Page, key: str) -> None:
    """Open a dialog with the stored picture that has this key, or say why it cannot be read."""
    try:
        picture = read_picture(controller.portrait(key), PAGE_PICTURE_SIDE)
    except ValueError as problem:
        show_message_box(parent, _("That picture cannot be used"), str(problem))
        return
    dialog = Dialog(parent, page.short_title)
    dialog.setLayout(column(_FittedPicture(grounded_pixmap(picture)), dialog.buttons, margin=10))
    dialog.add_cancel(_("Close")).setFocus()
    dialog.resize(parent.window().size() * 0.94)
    dialog.open()
