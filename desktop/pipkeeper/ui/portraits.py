"""Paints characters' portraits in circles, and stores the pictures that the user chooses."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
    QTransform,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from pipkeeper.exchange.picture_ground import on_clear_ground
from pipkeeper.exchange.pictures import picture_to_store, portrait_from_file, square_portrait
from pipkeeper.i18n import _
from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.names import initial
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.snapshot import portrait_key
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.dialogs import show_message_box

_BACKGROUND_COLOURS = ["#3d6b73", "#8a4b38", "#5a5489", "#4f6b3a", "#8a3f5c", "#7a6128"]
_LIGHT_GROUND = "#fcf9f1"


def grounded_pixmap(picture: QImage) -> QPixmap:
    """Return a picture with a ground under its clear parts, so that it shows in any theme."""
    return QPixmap.fromImage(on_clear_ground(picture, QColor(_LIGHT_GROUND)))


def store_picture(
    parent: QWidget,
    controller: AnyController,
    picture: Path | bytes,
    longest: int,
    rule: Callable[[AnyCampaign, str], Action[AnyCampaign]],
) -> None:
    """Store a picture or its file in the campaign and apply `rule` with its key, or say why not."""
    try:
        if isinstance(picture, Path):
            image = portrait_from_file(picture, longest)
        else:
            image = picture_to_store(picture, longest)
    except (FileProblem, ValueError) as problem:
        show_message_box(parent, _("That picture cannot be used"), str(problem))
    else:
        key = portrait_key(image)
        controller.apply_rule(lambda campaign: rule(campaign, key), portraits={key: image})


def paint_portrait(
    painter: QPainter, controller: AnyController, character: AnyCharacter, circle: QRectF
) -> None:
    """Paint a character's picture in a circle, or their initial if they have none."""
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    ratio = painter.device().devicePixelRatioF()
    picture = _square_pixmap(controller, character.portrait, round(circle.width() * ratio))
    brush = QBrush(QColor(_BACKGROUND_COLOURS[character.id % len(_BACKGROUND_COLOURS)]))
    if picture:
        scale = circle.width() / picture.width()
        brush = QBrush(picture)
        brush.setTransform(QTransform(scale, 0, 0, scale, circle.left(), circle.top()))
    painter.setBrush(brush)
    painter.setPen(QPen(QColor("#b89b5e"), max(circle.width() / 40, 1.2)))
    painter.drawEllipse(circle)
    if not picture:
        font = theme.font(1, serif=True, bold=True)
        font.setPixelSize(round(circle.height() * 0.5))
        painter.setFont(font)
        painter.setPen(QColor("#fbf5e6"))
        painter.drawText(circle, Qt.AlignmentFlag.AlignCenter, initial(character.name))
    painter.restore()


def _square_pixmap(controller: AnyController, key: str, side: int) -> QPixmap | None:
    """Return a stored picture as a cached square pixmap, or None if there is none."""
    if not key:
        return None
    picture = QPixmap()
    name = f"portrait {key} {side}"
    if not QPixmapCache.find(name, picture):
        picture = grounded_pixmap(square_portrait(controller.portrait(key), side))
        QPixmapCache.insert(name, picture)
    return None if picture.isNull() else picture


class PortraitButton(QAbstractButton):
    """Shows a character's portrait as a button, for choosing another picture."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._controller = controller
        self._character: AnyCharacter | None = None
        self.setAccessibleName(_("Portrait"))
        self.setToolTip(_("Choose a portrait"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_character(self, character: AnyCharacter) -> None:
        self._character = character
        self.setFixedSize(QSize(1, 1) * theme.scaled(74))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._character is None:
            return
        with QPainter(self) as painter:
            paint_portrait(
                painter,
                self._controller,
                self._character,
                QRectF(self.rect()).adjusted(4, 4, -4, -4),
            )
            if self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour("ink"), 2))
                painter.drawEllipse(QRectF(self.rect()).adjusted(1, 1, -1, -1))
