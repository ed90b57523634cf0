"""The odds of the roll being declared: outcomes by dominant pool, dangers, and one more die."""

import time
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.play.ashes.declaring import DeclaringPools
from pipkeeper.play.ashes.dice import STYLES
from pipkeeper.play.ashes.outlook import WORKING, Calculator, outlook
from pipkeeper.rules.ashes.odds import Odds
from pipkeeper.rules.ashes.state import POOLS
from pipkeeper.rules.chance import percent
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.basics import column, label, restyle
from pipkeeper.ui.widgets.lettering import fits, write

# A thread would contend with the window for the interpreter; short slices never do.
_SLICE_SECONDS = 0.008
_AFTER_OPENING_MS = 250


class OutcomeChart(QWidget):
    """Success and failure down the side, the dominant pool across the top, a bar in each cell."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Odds by dominant pool")
        self.odds: Odds | None = None

    def show_odds(self, odds: Odds | None) -> None:
        self.odds = odds
        self.setFixedHeight(theme.scaled(18) * 3)
        spoken = [
            f"{pool.title()} dominates: success {percent(odds.successes[pool])}, failure "
            f"{percent(odds.failures[pool])}."
            for pool in POOLS
            if odds
        ]
        self.setAccessibleDescription(" ".join(spoken) or WORKING)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, width, left = self.height() / 3, self.width() / 5.15, Qt.AlignmentFlag.AlignLeft
        odds = self.odds

        def cell(across: int, down: int) -> QRectF:
            return QRectF(
                (across + 0.15 * (across > 0)) * width,
                down * line,
                width * (1 if across else 1.15) - 4,
                line,
            )

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            painter.setPen(theme.colour("muted"))
            write(painter, cell(0, 0), "Dominant:" if odds else WORKING, left)
            if odds is None:
                return
            for across, pool in enumerate(POOLS, 1):
                chance, name = percent(odds.dominates(pool)), pool.title()
                if not fits(painter, cell(across, 0), f"{name} {chance}"):
                    # Lose letters of the name, and never the figure.
                    name = f"{name[:4]}."
                write(painter, cell(across, 0), f"{name} {chance}", left)
            largest = max(*odds.successes.values(), *odds.failures.values())
            for down, (name, chances) in enumerate(
                (("Success", odds.successes), ("Failure", odds.failures)), 1
            ):
                painter.setFont(theme.font(13, bold=True))
                painter.setPen(theme.colour("good" if down == 1 else "danger"))
                write(
                    painter,
                    cell(0, down),
                    f"{name} {percent(sum(chances.values(), Fraction()))}",
                    left,
                )
                painter.setFont(theme.font(12))
                for across, pool in enumerate(POOLS, 1):
                    place = cell(across, down)
                    length = (place.width() - theme.scaled(34)) * float(chances[pool] / largest)
                    if chances[pool]:
                        painter.setPen(QPen(theme.colour("edge"), 1))
                        painter.setBrush(
                            theme.mixed(
                                QColor(STYLES[pool].body),
                                theme.colour("ink"),
                                0.3 * theme.current().dark,
                            )
                        )
                        painter.drawRoundedRect(
                            QRectF(place.left() + 0.5, place.top() + 3.5, length + 1, line - 7),
                            2,
                            2,
                        )
                    painter.setPen(theme.colour("ink" if chances[pool] else "muted"))
                    write(
                        painter,
                        place.adjusted(length + 5 * bool(chances[pool]), 0, 3, 0),
                        percent(chances[pool]),
                        left,
                    )


class OddsPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart = OutcomeChart()
        self.dangers = label(role="muted", wrap=True)
        self.one_more = label(role="muted", wrap=True)
        self.setLayout(column(self.chart, self.dangers, self.one_more, gap=1))
        self._calculator = Calculator()
        self._stage: DeclaringPools | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def show_stage(self, stage: DeclaringPools) -> None:
        self._stage = stage if stage.has_odds else None
        self.setVisible(stage.has_odds)
        # A shared roll has odds for each side in their place.
        self.chart.setVisible(not stage.is_shared)
        self.one_more.setVisible(not stage.is_shared)
        if self.window().isVisible():
            self._work()
        else:
            # Drawing the window for the first time comes first.
            self.chart.show_odds(None)
            self._timer.start(_AFTER_OPENING_MS)

    def _work(self) -> None:
        self._timer.stop()
        if self._stage is None:
            return
        deadline = time.perf_counter() + _SLICE_SECONDS
        found = outlook(
            self._stage, self._calculator.within(lambda: time.perf_counter() < deadline)
        )
        self.chart.show_odds(found.odds)
        # Empty lines keep their room, so that nothing slides when the answer comes.
        self.dangers.setText(found.dangers or " ")
        restyle(self.dangers, "role", "warning" if found.is_dangerous else "muted")
        self.one_more.setText("\n".join(found.one_more) or " \n ")
        if self._calculator.is_unfinished:
            self._timer.start(0)
