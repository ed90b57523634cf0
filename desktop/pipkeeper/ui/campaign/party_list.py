"""Shows the party list: each character's portrait, name and most important numbers."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QDropEvent,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.play.away import LISTS_OUT_OF_PLAY, offer_away_or_back
from pipkeeper.play.offers import Offer
from pipkeeper.play.stage import CharacterStatus
from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.portraits import paint_portrait
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text, text_fits
from pipkeeper.ui.widgets.properties import ModelIndex

# A character, and the status that is shown beside their portrait.
PartyRow = tuple[AnyCharacter, CharacterStatus]

_CHARACTER_ROW_FLAGS = (
    Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
)


def _status_to_show(character: AnyCharacter, standing: CharacterStatus) -> CharacterStatus:
    """Return the game's status for a character, unless they are away."""
    is_away = character.retired and not standing.out
    return CharacterStatus(_(party.AWAY), out=True) if is_away else standing


def _paint_character_row(
    painter: QPainter,
    controller: AnyController,
    character: AnyCharacter,
    standing: CharacterStatus,
    area: QRectF,
    link_width: float,
) -> None:
    """Paint one row of the party list: a portrait, a name, numbers and any warning."""
    side = theme.scaled(30 if standing.out else 40)
    painter.setOpacity(0.45 if standing.out else 1)
    paint_portrait(
        painter,
        controller,
        character,
        QRectF(area.left(), area.center().y() - side / 2, side, side),
    )
    painter.setOpacity(1)
    left = area.left() + side * 1.22
    painter.setFont(theme.font(13))
    numbers = [standing.numbers]
    if not text_fits(painter, QRectF(0, 0, area.right() - left, 0), standing.numbers):
        numbers = standing.numbers.rsplit(" · ", 1)
    lines = [
        (
            character.display_name,
            "side_muted" if standing.out else "side_ink",
            theme.font(15, serif=True, bold=True),
        ),
        *((text, "side_muted", theme.font(13)) for text in numbers),
        (standing.warning, "side_alarm", theme.font(12, bold=True)),
    ]
    lines = [line for line in lines if line[0]]
    line_height = min(theme.scaled(17), (area.height() - 2) / len(lines))
    top = area.center().y() - line_height * len(lines) / 2
    for index, (text, colour, font) in enumerate(lines):
        painter.setFont(font)
        painter.setPen(theme.colour(colour))
        width = area.right() - left - (0 if index else link_width)
        line_area = QRectF(left, top + (index - 0.5) * line_height, width, line_height * 2)
        paint_fitted_text(painter, line_area, text, Qt.AlignmentFlag.AlignLeft)


class PartyList(QListWidget):
    """Lists the characters. Those out of play come last, under a row that folds them away.

    They are always unfolded while one of them is selected. The row under the pointer has a link
    to sit out, and the row of anyone who is away has one to rejoin.
    """

    def __init__(
        self,
        controller: AnyController,
        standing: Callable[[AnyCampaign, AnyCharacter], CharacterStatus],
    ) -> None:
        super().__init__()
        self.controller = controller
        self._standing = standing
        # Everyone, in the campaign's order.
        self.members: list[PartyRow] = []
        # What each row shows. None is the row that folds and unfolds.
        self.rows: list[PartyRow | None] = []
        self.unfolded = False
        self.pointer: QPoint | None = None
        self._link_is_pressed = False
        self._link_was_pressed = False
        self.setMouseTracking(True)
        self.setAccessibleName(pgettext("the characters", "Party"))
        self.setItemDelegate(_PartyRowPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.currentRowChanged.connect(self._select_row)

    def redraw(self) -> None:
        campaign = self.controller.campaign
        selected = self.controller.selected
        # An unchanged character is the same object as before, so their row is used again.
        previous_members = {id(member[0]): member for member in self.members}
        self.members = [
            previous_members.get(id(character))
            or (character, _status_to_show(character, self._standing(campaign, character)))
            for character in campaign.characters
        ]
        out = [member for member in self.members if member[1].out]
        is_open = self.controller.drafts[LISTS_OUT_OF_PLAY]
        if is_open is None:
            is_open = any(self._is_away(character) for character, _status in out)
        self.unfolded = is_open or any(character.id == selected for character, _status in out)
        rows: list[PartyRow | None] = [member for member in self.members if not member[1].out]
        if out:
            rows.append(None)
            if self.unfolded:
                rows += out
        previous_rows = self.rows
        self.rows = rows
        with QSignalBlocker(self):
            while self.count() > len(rows):
                self.takeItem(self.count() - 1)
            while self.count() < len(rows):
                self.addItem("")
            for index, member in enumerate(rows):
                is_unchanged = index < len(previous_rows) and previous_rows[index] is member
                if member is None or not is_unchanged:
                    self._fill_row(index, member, len(out))
            ids = [member[0].id if member else None for member in rows]
            self.setCurrentRow(ids.index(selected) if selected is not None else -1)

    def select_neighbour(self, by: int) -> None:
        """Select the character `by` rows further down, wrapping round at the ends."""
        ids = [member[0].id for member in self.rows if member]
        self.controller.select(ids[(ids.index(self.controller.selected or 0) + by) % len(ids)])

    def link(self, index: int) -> tuple[Offer, QRectF] | None:
        """Return the offer to sit out or rejoin that a row shows now, and its place, if any."""
        member = self.rows[index] if 0 <= index < len(self.rows) else None
        if member is None:
            return None
        character, standing = member
        area = self.visualItemRect(self.item(index))
        is_pointed_at = self.pointer is not None and area.contains(self.pointer)
        if not (self._is_away(character) if standing.out else is_pointed_at):
            return None
        offer = offer_away_or_back(
            self.controller.situation_once_settled, self.controller.rules, character.id
        )
        width = QFontMetrics(theme.font(12, bold=True)).horizontalAdvance(offer.label) + 14
        return offer, QRectF(area.right() - width - 4, area.top() + 5, width, theme.scaled(21))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        elif isinstance(event, QHelpEvent) and (offer := self._offer_at(event.pos())):
            QToolTip.showText(event.globalPos(), offer.why_not or offer.effect, self)
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position().toPoint())
        if not self._link_is_pressed:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._link_is_pressed:
            super().mouseReleaseEvent(event)
        self._link_is_pressed = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click may have put another character's link under the pointer.
        self._link_is_pressed = self._link_was_pressed
        if not self._link_is_pressed:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A digit is for the roll, and not the start of a name to look for.
        if event.text().isdecimal():
            event.ignore()
        elif event.key() == Qt.Key.Key_Down and self.rows[self.currentRow() + 1 :] == [None]:
            # Only the row that folds is below, so go on to the first character that it hides.
            first_out = next(character for character, standing in self.members if standing.out)
            self.controller.select(first_out.id)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point).row()
        offer = self._offer_at(point) if event.button() == Qt.MouseButton.LeftButton else None
        self._link_is_pressed = self._link_was_pressed = offer is not None
        if offer:
            apply_choice(self.controller, offer)
        elif index < 0 or self.rows[index]:
            super().mousePressEvent(event)
        else:
            is_opening = not self.unfolded
            if self.currentRow() > index and (first_row := self.rows[0]):
                # The selected character is about to be folded away.
                self.controller.select(first_row[0].id)
            self.controller.change_drafts(LISTS_OUT_OF_PLAY.to(is_opening))

    def dropEvent(self, event: QDropEvent) -> None:
        """Move the dragged character by a rule. Qt must not rearrange the list itself."""
        who = self.controller.selected
        target = self.indexAt(event.position().toPoint())
        member = self.rows[target.row()] if target.isValid() else None
        new_index = self.members.index(member) if member else len(self.members) - 1
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QListWidget.State.NoState)
        if who is not None and event.source() is self:
            self.controller.apply_rule(lambda campaign: party.move(campaign, who, new_index))

    def _is_away(self, character: AnyCharacter) -> bool:
        """Return whether a character could rejoin, which the dead and the Broken cannot."""
        return character.retired and not self.controller.rules.fate(character.sheet)

    def _offer_at(self, point: QPoint) -> Offer | None:
        """Return the offer of the link at this point, if one is there."""
        link = self.link(self.indexAt(point).row())
        return link[0] if link and link[1].contains(point) else None

    def _point_at(self, point: QPoint | None) -> None:
        """Note where the pointer is, and repaint the rows that it has left and entered."""
        for place in (self.pointer, point):
            if place is not None:
                self.update(self.indexAt(place))
        self.pointer = point

    def _fill_row(self, index: int, member: PartyRow | None, out_count: int) -> None:
        """Set a row's text, flags and height, for a character or for the row that folds."""
        item = self.item(index)
        if member:
            character, standing = member
            parts = (character.display_name, standing.numbers, standing.warning)
            item.setText(". ".join(filter(None, parts)))
        else:
            # Translators: the row that folds away the characters who are dead or away.
            item.setText(
                ngettext("{count} out of play", "{count} out of play", out_count).format(
                    count=out_count
                )
            )
        # The arrow keys pass over the row that folds.
        item.setFlags(_CHARACTER_ROW_FLAGS if member else Qt.ItemFlag.NoItemFlags)
        height = 28 if member is None else 44 if member[1].out else 62
        item.setSizeHint(QSize(100, theme.scaled(height)))
        self.update(self.model().index(index, 0))

    def _select_row(self, index: int) -> None:
        """Select the character in this row, if it holds one."""
        member = self.rows[index] if 0 <= index < len(self.rows) else None
        if member:
            self.controller.select(member[0].id)


class _PartyRowPainter(QStyledItemDelegate):
    """Paints the rows of the party list."""

    def __init__(self, view: PartyList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        if index.row() >= len(self._view.rows):
            return
        area = QRectF(option.rect).adjusted(1, 1, -1, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.row() == self._view.currentRow():
            focused = self._view.hasFocus()
            painter.setPen(
                QPen(theme.colour("gold"), 1.5) if focused else QPen(theme.colour("edge"), 1)
            )
            painter.setBrush(theme.colour("side_pick"))
            painter.drawRoundedRect(area, 8, 8)
        inside = area.adjusted(7, 0, -4, 0)
        if member := self._view.rows[index.row()]:
            link = self._view.link(index.row())
            link_width = link[1].width() + 2 if link else 0
            _paint_character_row(painter, self._view.controller, *member, inside, link_width)
            if link:
                self._paint_link(painter, *link)
        else:
            self._paint_folding_row(painter, inside, index.data())
        painter.restore()

    def _paint_link(self, painter: QPainter, offer: Offer, area: QRectF) -> None:
        """Paint the small button with which a character sits out or rejoins."""
        pointer = self._view.pointer
        is_lit = pointer is not None and area.contains(pointer)
        colour = "faint" if offer.why_not else "gold" if is_lit else "side_ink"
        painter.setPen(QPen(theme.colour(colour), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setFont(theme.font(12, bold=True))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, offer.label)

    def _paint_folding_row(self, painter: QPainter, area: QRectF, text: str) -> None:
        """Paint the row that folds and unfolds those who are out of play, with its arrow."""
        painter.setPen(QPen(theme.colour("side_muted"), 1.5))
        painter.setFont(theme.font(13))
        paint_fitted_text(
            painter, area.adjusted(theme.scaled(18), 0, 0, 0), text, Qt.AlignmentFlag.AlignLeft
        )
        painter.translate(area.left() + theme.scaled(6), area.center().y())
        painter.rotate(90 if self._view.unfolded else 0)
        corners = ((-2, -4), (2, 0), (-2, 4))
        painter.drawPolyline([QPointF(theme.scaled(x), theme.scaled(y)) for x, y in corners])
