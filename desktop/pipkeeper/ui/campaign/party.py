"""The party list: each character's portrait, name and the numbers that matter now."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import Standing
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.portraits import paint_portrait
from pipkeeper.ui.widgets.basics import Index
from pipkeeper.ui.widgets.lettering import write


def standing_of(character: AnyCharacter, own: Standing) -> Standing:
    return Standing("Retired", out=True) if character.retired and not own.out else own


def paint_member(
    painter: QPainter,
    desk: AnyDesk,
    character: AnyCharacter,
    standing: Standing,
    area: QRectF,
    zoom: float = 1,
) -> None:
    side = theme.scaled(40) * zoom
    painter.setOpacity(0.45 if standing.out else 1)
    paint_portrait(
        painter, desk, character, QRectF(area.left(), area.center().y() - side / 2, side, side)
    )
    painter.setOpacity(1)
    lines = [
        (
            character.called,
            "side_muted" if standing.out else "side_ink",
            theme.font(15 * zoom, serif=True, bold=True),
        ),
        (standing.numbers, "side_muted", theme.font(13 * zoom)),
        (standing.alarm, "side_alarm", theme.font(12 * zoom, bold=True)),
    ]
    lines = [line for line in lines if line[0]]
    pitch, left = theme.scaled(17) * zoom, area.left() + side * 1.22
    top = area.center().y() - pitch * len(lines) / 2
    for index, (text, colour, font) in enumerate(lines):
        painter.setFont(font)
        painter.setPen(theme.colour(colour))
        place = QRectF(left, top + index * pitch - pitch / 2, area.right() - left, pitch * 2)
        write(painter, place, text, Qt.AlignmentFlag.AlignLeft)


class PartyList(QListWidget):
    def __init__(
        self, desk: AnyDesk, standing: Callable[[AnyCampaign, AnyCharacter], Standing]
    ) -> None:
        super().__init__()
        self.desk = desk
        self._standing = standing
        self.members: list[tuple[AnyCharacter, Standing]] = []
        self.setAccessibleName("Party")
        self.setItemDelegate(_Member(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.currentRowChanged.connect(self._pick)

    def redraw(self) -> None:
        characters, shown = self.desk.campaign.characters, self.members
        self.members = []
        with QSignalBlocker(self):
            while self.count() > len(characters):
                self.takeItem(self.count() - 1)
            self.addItems([""] * (len(characters) - self.count()))
            for place, character in enumerate(characters):
                if place < len(shown) and shown[place][0] is character:
                    self.members.append(shown[place])
                    continue
                standing = standing_of(character, self._standing(self.desk.campaign, character))
                self.members.append((character, standing))
                self.item(place).setText(". ".join(filter(None, (character.called, *standing[:2]))))
                self.update(self.model().index(place, 0))
            selected = self.desk.selected
            self.setCurrentRow(
                next((at for at, c in enumerate(characters) if c.id == selected), -1)
            )

    def step(self, by: int) -> None:
        self.setCurrentRow((self.currentRow() + by) % self.count())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A digit is for the roll, and not the start of a name to look for.
        if event.text().isdecimal():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """The move is a rule like any other; the list itself is never rearranged."""
        who, target = self.desk.selected, self.indexAt(event.position().toPoint())
        place = target.row() if target.isValid() else self.count() - 1
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QListWidget.State.NoState)
        if who is not None and event.source() is self:
            self.desk.do(lambda now: party.move(now, who, place))

    def _pick(self, place: int) -> None:
        if 0 <= place < len(self.members):
            self.desk.select(self.members[place][0].id)


class _Member(QStyledItemDelegate):
    def __init__(self, view: PartyList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, theme.scaled(62))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.row() >= len(self._view.members):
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
        character, standing = self._view.members[index.row()]
        paint_member(painter, self._view.desk, character, standing, area.adjusted(7, 0, -4, 0))
        painter.restore()
