"""Shows the Luck dialog, which compares each player's rolled faces with those of fair dice."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import N_, _, ngettext, pgettext
from pipkeeper.i18n.numbers import format_number
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.tray_contents import PLAIN_DIE
from pipkeeper.rules import luck
from pipkeeper.rules.prose import join_sentences, one_line
from pipkeeper.rules.reading import Reading, average_figure
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    in_scroll_area,
    row,
    with_stretch,
)
from pipkeeper.ui.widgets.pickers import SegmentedButtons

_ABOUT = N_(
    "The line is what fair dice give on average, and a face falls within the band about 19 times "
    "in 20. Undone rolls count too: they were thrown."
)


class _Unnamed(Enum):
    """Lists those who have thrown dice, and have no sheet to take a name from."""

    GM = auto()
    UNDONE = auto()


_Roller = str | _Unnamed


def _name_of(roller: _Roller) -> str:
    """Return the heading of a roller's chart."""
    if isinstance(roller, str):
        return roller
    if roller is _Unnamed.GM:
        return _("The GM")
    # Translators: those whose making was undone after they had rolled.
    return _("Undone characters")


def _describe_faces(counts: Sequence[int]) -> str:
    """Return how unusual a tally of faces is for fair dice, or "" if it is empty."""
    total = sum(counts)
    if not total:
        return ""
    chance = Fraction(min(max(luck.chance_of_tally_this_uneven(counts), 0.001), 0.999))
    judgement = (
        _("Fair dice come out at least this uneven {percent} of the time.").format(
            percent=format_percent(chance)
        )
        if total >= luck.ENOUGH_DICE
        else _("That is too few to judge.")
    )
    expected = ngettext(
        "{count} die, so {average} of each face are expected.",
        "{count} dice, so {average} of each face are expected.",
        total,
    ).format(count=format_number(total), average=format_number(total / 6, 1))
    return join_sentences(expected, judgement)


def _describe_readings(readings: Sequence[Reading]) -> str:
    """Return what some figures that were read out come to, beside what fair dice would give."""
    if not readings:
        return ""
    total = Reading(
        readings[0].measure,
        sum(reading.figure for reading in readings),
        tuple(source for reading in readings for source in reading.dice),
    )
    average = average_figure(total.measure, total.count)
    # Translators: {figure} is what players reported of real dice, such as "31 on 9 dice".
    return _("Read out: {figure}. Fair dice give {average} on average.").format(
        figure=total.describe(), average=format_number(average, 1)
    )


class FaceChart(QWidget):
    """Paints a bar for how often each face came up, over the range expected of fair dice."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: Sequence[int] = [0] * 6
        self.setFixedSize(theme.scaled(270), theme.scaled(104))

    def paintEvent(self, event: QPaintEvent) -> None:
        total = sum(self.counts)
        line_height = theme.scaled(17)
        slot_width = self.width() / 6
        expected = total / 6
        margin = luck.usual_deviation(total)
        floor = self.height() - line_height - 4
        height_per_die = (floor - line_height) / max(*self.counts, expected + margin, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top = floor - (expected + margin) * height_per_die
            bottom = floor - max(expected - margin, 0) * height_per_die
            painter.fillRect(QRectF(0, top, self.width(), bottom - top), theme.colour("hover"))
            painter.setFont(theme.font(12))
            for index, count in enumerate(self.counts):
                bar = QRectF(
                    (index + 0.22) * slot_width,
                    floor - count * height_per_die,
                    slot_width * 0.56,
                    count * height_per_die,
                )
                painter.fillRect(bar, theme.colour("accent"))
                paint_flat_die(
                    painter,
                    PLAIN_DIE,
                    index + 1,
                    QRectF(bar.center().x() - line_height / 2, floor + 3, line_height, line_height),
                )
                painter.setPen(theme.colour("ink"))
                painter.drawText(
                    QRectF(index * slot_width, 0, slot_width, line_height),
                    Qt.AlignmentFlag.AlignCenter,
                    str(count),
                )
            painter.setPen(QPen(theme.colour("ink"), 1.2, Qt.PenStyle.DashLine))
            painter.drawLine(
                QLineF(
                    0,
                    floor - expected * height_per_die,
                    self.width(),
                    floor - expected * height_per_die,
                )
            )


class PlayerLuck(QWidget):
    """Shows one player's chart of faces, and how unusual it is for fair dice."""

    def __init__(self) -> None:
        super().__init__()
        self._name = ElidedLabel("title")
        self._verdict = label(wrap=True)
        self.chart = FaceChart()
        words = in_frame(column(self._name, self._verdict, STRETCH, gap=2))
        self.setLayout(
            column(in_frame(with_stretch(row(words, self.chart, gap=16, margin=10), words), "card"))
        )

    def show_counts(self, name: str, counts: Sequence[int], readings: Sequence[Reading]) -> None:
        """Show how often a player rolled each of the six faces, and what they read out."""
        self._name.setText(name)
        self._verdict.setText(join_sentences(_describe_faces(counts), _describe_readings(readings)))
        self.chart.setVisible(any(counts))
        self.chart.counts = counts
        # Translators: a chart of the faces that a player's dice have shown.
        self.chart.setAccessibleName(_("Faces of {name}").format(name=name))
        self.chart.setAccessibleDescription(
            ", ".join(
                # Translators: how many dice showed one face, from 1 to 6.
                _("{count} of face {face}").format(count=format_number(count), face=face)
                for face, count in enumerate(counts, 1)
            )
        )
        self.chart.update()


class LuckDialog(Dialog):
    """Shows a chart of rolled faces for each player, for the app's dice or for real ones."""

    def __init__(self, parent: QWidget, controller: AnyController) -> None:
        super().__init__(parent, _("Luck"), 640)
        self._controller = controller
        self._source = SegmentedButtons(
            _("Dice"),
            [(False, pgettext("dice", "Thrown by the app")), (True, pgettext("dice", "Typed in"))],
            self._show_counts,
        )
        self._players = WidgetList(PlayerLuck, column(gap=6))
        self._empty = label(wrap=True)
        area = in_scroll_area(in_frame(column(self._empty, self._players, STRETCH)))
        area.setMinimumHeight(400)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName(_("Charts"))
        self.lay_out(label(_(_ABOUT), "muted", wrap=True), self._source, area)
        self.add_cancel(_("Close"))
        # Each count reads the whole journal, which cannot change while this is open.
        self._face_counts = cache(controller.story.face_counts)
        self._readings = controller.story.readings()
        self._show_counts(
            typed=not self._face_counts(False) and bool(self._readings or self._face_counts(True))
        )

    def _show_counts(self, typed: bool) -> None:
        """Show each player's chart for the dice that were typed in, or thrown by the app."""
        self._source.show_value(typed)
        everyone = [0] * 6
        tallies: dict[_Roller, list[int]] = defaultdict(lambda: [0] * 6)
        for who, face, count in self._face_counts(typed):
            tallies[self._roller(who)][face - 1] += count
            everyone[face - 1] += count
        readings = self._readings if typed else []
        read_by: dict[_Roller, list[Reading]] = defaultdict(list)
        for who, reading in readings:
            read_by[self._roller(who)].append(reading)
        charts = [
            (_name_of(roller), tallies[roller], read_by[roller])
            for roller in {**tallies, **read_by}
        ]
        if len(charts) > 1:
            charts.insert(
                0, (_("The whole table"), everyone, [reading for _who, reading in readings])
            )
        for widget, chart in zip(self._players.show_widgets(len(charts)), charts, strict=True):
            widget.show_counts(*chart)
        show_or_hide_text(
            self._empty, "" if charts else _("No such dice yet. Make a roll, and come back.")
        )

    def _roller(self, who: int | None) -> _Roller:
        """Return whose a character's dice are counted as: their player's, if that is known."""
        if character := self._controller.campaign.find_character(who):
            return one_line(character.player) or character.display_name
        return _Unnamed.GM if who is None else _Unnamed.UNDONE
