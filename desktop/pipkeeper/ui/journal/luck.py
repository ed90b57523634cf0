"""The luck view: each player's faces against what fair dice would give."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.play.spread import PLAIN_DIE
from pipkeeper.rules import luck
from pipkeeper.rules.chance import percent
from pipkeeper.rules.prose import dice, one_line
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Rows,
    ShortLabel,
    boxed,
    column,
    label,
    row,
    say,
    scrolled,
    wide,
)
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.pickers import Segments

_ABOUT = (
    "The line is what fair dice give on average, and a face falls within the band about 19 times "
    "in 20. Undone rolls count too: they were thrown."
)


class FaceChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts: Sequence[int] = [0] * 6
        self.setFixedSize(theme.scaled(270), theme.scaled(104))

    def paintEvent(self, event: QPaintEvent) -> None:
        total, words, slot = sum(self.counts), theme.scaled(17), self.width() / 6
        expected, spread = total / 6, luck.usual_spread(total)
        floor = self.height() - words - 4
        unit = (floor - words) / max(*self.counts, expected + spread, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top, bottom = (
                floor - (expected + spread) * unit,
                floor - max(expected - spread, 0) * unit,
            )
            painter.fillRect(QRectF(0, top, self.width(), bottom - top), theme.colour("hover"))
            painter.setFont(theme.font(12))
            for index, count in enumerate(self.counts):
                bar = QRectF((index + 0.22) * slot, floor - count * unit, slot * 0.56, count * unit)
                painter.fillRect(bar, theme.colour("accent"))
                paint_flat_die(
                    painter,
                    PLAIN_DIE,
                    index + 1,
                    QRectF(bar.center().x() - words / 2, floor + 3, words, words),
                )
                painter.setPen(theme.colour("ink"))
                painter.drawText(
                    QRectF(index * slot, 0, slot, words), Qt.AlignmentFlag.AlignCenter, str(count)
                )
            painter.setPen(QPen(theme.colour("ink"), 1.2, Qt.PenStyle.DashLine))
            painter.drawLine(
                QLineF(0, floor - expected * unit, self.width(), floor - expected * unit)
            )


class PlayerLuck(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name = ShortLabel("title")
        self._verdict = label(wrap=True)
        self.chart = FaceChart()
        words = boxed(column(self._name, self._verdict, STRETCH, gap=2))
        self.setLayout(
            column(boxed(wide(row(words, self.chart, gap=16, margin=10), words), "card"))
        )

    def show_counts(self, name: str, counts: Sequence[int]) -> None:
        total = sum(counts)
        often = percent(Fraction(min(max(luck.as_uneven(counts), 0.001), 0.999)))
        judgement = (
            f"Fair dice come out at least this uneven {often} of the time."
            if total >= luck.ENOUGH_DICE
            else "That is too few to judge."
        )
        self._name.setText(name)
        self._verdict.setText(
            f"{dice(total)}, so {total / 6:.1f} of each face are expected. {judgement}"
        )
        self.chart.counts = counts
        self.chart.setAccessibleName(f"Faces of {name}")
        self.chart.setAccessibleDescription(
            ", ".join(f"{n} of face {f}" for f, n in enumerate(counts, 1))
        )
        self.chart.update()


class LuckDialog(Dialog):
    def __init__(self, parent: QWidget, desk: AnyDesk) -> None:
        super().__init__(parent, "Luck", 640)
        self._desk = desk
        self._source = Segments(
            "Dice", [(False, "Thrown by the app"), (True, "Typed in")], self._count
        )
        self._players = Rows(PlayerLuck, column(gap=6))
        self._empty = label(wrap=True)
        area = scrolled(boxed(column(self._empty, self._players, STRETCH)))
        area.setMinimumHeight(400)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName("Charts")
        self.lay_out(label(_ABOUT, "muted", wrap=True), self._source, area)
        self.add_cancel("Close")
        # Each count reads the whole journal, which cannot change while this is open.
        self._faces = cache(desk.story.face_counts)
        self._count(typed=not self._faces(False) and bool(self._faces(True)))

    def _count(self, typed: bool) -> None:
        self._source.show_value(typed)
        everyone = [0] * 6
        tallies: dict[str, list[int]] = defaultdict(lambda: [0] * 6)
        for who, face, count in self._faces(typed):
            character = self._desk.campaign.find(who)
            name = (
                one_line(character.player) or character.called
                if character
                else "The GM"
                if who is None
                else "Undone characters"
            )
            tallies[name][face - 1] += count
            everyone[face - 1] += count
        shown = [("The whole table", everyone)] * (len(tallies) > 1) + list(tallies.items())
        for widget, (name, counts) in zip(self._players.take(len(shown)), shown, strict=True):
            widget.show_counts(name, counts)
        say(self._empty, "" if shown else "No such dice yet. Make a roll, and come back.")
