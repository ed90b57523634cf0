"""The odds of the roll being declared: outcomes by dominant pool, dangers, and one more die."""

import time
from collections.abc import Generator
from fractions import Fraction

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.rules.ashes import rolling, settling
from pipkeeper.rules.ashes.odds import Odds, Question, odds_in_steps
from pipkeeper.rules.ashes.state import POOLS, AshesCampaign
from pipkeeper.rules.ashes.strain import BEFALLS
from pipkeeper.rules.chance import percent
from pipkeeper.rules.prose import listed
from pipkeeper.rules.refusal import Refusal
from pipkeeper.ui import theme
from pipkeeper.ui.games.ashes.dice import STYLES
from pipkeeper.ui.widgets.basics import column, label, restyle
from pipkeeper.ui.widgets.lettering import fits, write

# A thread would contend with the window for the interpreter; short slices never do.
_SLICE_SECONDS = 0.008
_AFTER_OPENING_MS = 250
_ANSWERS_KEPT = 200
_WORKING = "Working it out…"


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
        self.setAccessibleDescription(" ".join(spoken) or _WORKING)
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
            write(painter, cell(0, 0), "Dominant:" if odds else _WORKING, left)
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
        self._answers: dict[Question, Odds] = {}
        self._working: tuple[Question, Generator[None, None, Odds]] | None = None
        self._declared: tuple[AshesCampaign, rolling.Declaration] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def show_roll(self, campaign: AshesCampaign, declared: rolling.Declaration | None) -> None:
        """With no declaration, it hides and does no work."""
        self._declared = None if declared is None else (campaign, declared)
        self.setVisible(declared is not None)
        if self.window().isVisible():
            self._work()
        else:
            # Drawing the window for the first time comes first.
            self.chart.show_odds(None)
            self._timer.start(_AFTER_OPENING_MS)

    def _work(self) -> None:
        self._timer.stop()
        if self._declared is None:
            return
        campaign, declared = self._declared
        deadline = time.perf_counter() + _SLICE_SECONDS
        now = self._answer(campaign, declared, deadline)
        self.chart.show_odds(now)
        dangers = _dangers(campaign, declared, now) if now else ""
        self.dangers.setText(
            f"By dominance: {dangers}."
            if dangers
            else "No Crash or Snap can come of dominance."
            if now
            else " "
        )
        restyle(self.dangers, "role", "warning" if dangers else "muted")
        lines = [
            self._one_more(campaign, declared, pool, deadline) if now else " "
            for pool in ("primal", "break")
        ]
        self.one_more.setText("\n".join(lines))

    def _one_more(
        self, campaign: AshesCampaign, declared: rolling.Declaration, pool: str, deadline: float
    ) -> str:
        head = f"One more {pool.title()} die:"
        more = (
            replace(declared, add_primal=True)
            if pool == "primal"
            else replace(declared, break_dice=declared.break_dice + 1)
        )
        if pool == "primal" and declared.raises_primal:
            return f"{head} not allowed, after this roll's one raise."
        try:
            odds = self._answer(campaign, more, deadline)
        except Refusal:
            return f"{head} not allowed."
        if odds is None:
            return f"{head} {_WORKING.lower()}"
        dominance = odds.dominates("primal" if pool == "primal" else "break")
        figures = [
            f"success {percent(odds.success)}",
            f"{pool.title()} dominates {percent(dominance)}",
            _dangers(campaign, more, odds),
        ]
        return f"{head} {', '.join(filter(None, figures))}."

    def _answer(
        self, campaign: AshesCampaign, declared: rolling.Declaration, deadline: float
    ) -> Odds | None:
        """None if it is not ready yet; then more work is scheduled."""
        question = Question.about(rolling.planned(campaign, declared))
        if question in self._answers or self.busy:
            return self._answers.get(question)
        if self._working is None or self._working[0] != question:
            self._working = (question, odds_in_steps(question))
        try:
            next(self._working[1])
            while time.perf_counter() < deadline:
                next(self._working[1])
        except StopIteration as finished:
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers.clear()
            self._answers[question], self._working = finished.value, None
            return self._answers[question]
        self._timer.start(0)
        return None


def _dangers(campaign: AshesCampaign, declared: rolling.Declaration, odds: Odds) -> str:
    plan = rolling.planned(campaign, declared)
    raised = campaign.with_sheet(plan.who, primal=plan.primal)
    return listed(
        f"{campaign.character(who).in_brief} {BEFALLS[danger]} {percent(odds.dominates(pool))}"
        for pool in POOLS
        if odds.dominates(pool)
        for who, danger in settling.dangers(raised, plan, pool).items()
    )
