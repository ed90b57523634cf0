"""The party list: each character's portrait, name and the numbers that matter now."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from pipkeeper.play.stage import Standing
from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.portraits import paint_portrait
from pipkeeper.ui.widgets.basics import Index
from pipkeeper.ui.widgets.lettering import write

Member = tuple[AnyCharacter, Standing]

_MEMBER = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


def standing_of(character: AnyCharacter, own: Standing) -> Standing:
    return Standing("Retired", out=True) if character.retired and not own.out else own


def paint_member(
    painter: QPainter,
    desk: AnyDesk,
    character: AnyCharacter,
    standing: Standing,
    area: QRectF,
) -> None:
    side = theme.scaled(40)
    painter.setOpacity(0.45 if standing.out else 1)
    paint_portrait(
        painter, desk, character, QRectF(area.left(), area.center().y() - side / 2, side, side)
    )
    painter.setOpacity(1)
    lines = [
        (
            character.called,
            "side_muted" if standing.out else "side_ink",
            theme.font(15, serif=True, bold=True),
        ),
        (standing.numbers, "side_muted", theme.font(13)),
        (standing.alarm, "side_alarm", theme.font(12, bold=True)),
    ]
    lines = [line for line in lines if line[0]]
    pitch, left = theme.scaled(17), area.left() + side * 1.22
    top = area.center().y() - pitch * len(lines) / 2
    for index, (text, colour, font) in enumerate(lines):
        painter.setFont(font)
        painter.setPen(theme.colour(colour))
        place = QRectF(left, top + index * pitch - pitch / 2, area.right() - left, pitch * 2)
        write(painter, place, text, Qt.AlignmentFlag.AlignLeft)


class PartyList(QListWidget):
    """Those who are out of play come last, folded under one row unless one of them is selected."""

    def __init__(
        self, desk: AnyDesk, standing: Callable[[AnyCampaign, AnyCharacter], Standing]
    ) -> None:
        super().__init__()
        self.desk = desk
        self._standing = standing
        # Everyone, in the campaign's order.
        self.members: list[Member] = []
        # What each row shows. None is the row that folds and unfolds.
        self.rows: list[Member | None] = []
        self.unfolded = self._kept_open = False
        self.setAccessibleName("Party")
        self.setItemDelegate(_Member(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.currentRowChanged.connect(self._pick)

    def redraw(self) -> None:
        campaign, selected = self.desk.campaign, self.desk.selected
        known = {id(member[0]): member for member in self.members}
        self.members = [
            known.get(id(c)) or (c, standing_of(c, self._standing(campaign, c)))
            for c in campaign.characters
        ]
        out = [member for member in self.members if member[1].out]
        self.unfolded = self._kept_open or any(character.id == selected for character, _ in out)
        rows: list[Member | None] = [member for member in self.members if not member[1].out]
        rows += [None, *(out if self.unfolded else ())] if out else []
        shown, self.rows = self.rows, rows
        with QSignalBlocker(self):
            while self.count() > len(rows):
                self.takeItem(self.count() - 1)
            self.addItems([""] * (len(rows) - self.count()))
            for place, member in enumerate(rows):
                if member is None or place >= len(shown) or shown[place] is not member:
                    self._fill(place, member, len(out))
            ids = [member and member[0].id for member in rows]
            self.setCurrentRow(ids.index(selected) if selected is not None else -1)

    def step(self, by: int) -> None:
        ids = [member[0].id for member in self.rows if member]
        self.desk.select(ids[(ids.index(self.desk.selected or 0) + by) % len(ids)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A digit is for the roll, and not the start of a name to look for.
        if event.text().isdecimal():
            event.ignore()
        elif event.key() == Qt.Key.Key_Down and self.rows[self.currentRow() + 1 :] == [None]:
            self.desk.select(next(c.id for c, standing in self.members if standing.out))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.indexAt(event.position().toPoint()).row()
        if place < 0 or self.rows[place]:
            super().mousePressEvent(event)
            return
        self._kept_open = not self.unfolded
        if self.currentRow() > place and (first := self.rows[0]):
            self.desk.select(first[0].id)
        self.redraw()

    def dropEvent(self, event: QDropEvent) -> None:
        """The move is a rule like any other; the list itself is never rearranged."""
        who, target = self.desk.selected, self.indexAt(event.position().toPoint())
        member = self.rows[target.row()] if target.isValid() else None
        place = self.members.index(member) if member else len(self.members) - 1
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QListWidget.State.NoState)
        if who is not None and event.source() is self:
            self.desk.do(lambda now: party.move(now, who, place))

    def _fill(self, place: int, member: Member | None, out: int) -> None:
        item = self.item(place)
        if member:
            item.setText(". ".join(filter(None, (member[0].called, *member[1][:2]))))
        else:
            item.setText(f"{out} out of play")
        # The arrow keys pass over the row that folds.
        item.setFlags(_MEMBER if member else Qt.ItemFlag.NoItemFlags)
        item.setSizeHint(QSize(100, theme.scaled(62 if member else 28)))
        self.update(self.model().index(place, 0))

    def _pick(self, place: int) -> None:
        if 0 <= place < len(self.rows) and (member := self.rows[place]):
            self.desk.select(member[0].id)


class _Member(QStyledItemDelegate):
    def __init__(self, view: PartyList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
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
            paint_member(painter, self._view.desk, *member, inside)
        else:
            self._paint_fold(painter, inside, index.data())
        painter.restore()

    def _paint_fold(self, painter: QPainter, area: QRectF, text: str) -> None:
        painter.setPen(QPen(theme.colour("side_muted"), 1.5))
        painter.setFont(theme.font(13))
        write(painter, area.adjusted(theme.scaled(18), 0, 0, 0), text, Qt.AlignmentFlag.AlignLeft)
        painter.translate(area.left() + theme.scaled(6), area.center().y())
        painter.rotate(90 if self._view.unfolded else 0)
        corners = ((-2, -4), (2, 0), (-2, 4))
        painter.drawPolyline([QPointF(theme.scaled(x), theme.scaled(y)) for x, y in corners])
