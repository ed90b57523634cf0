"""Shows the odds of the Ashes roll being declared: outcomes, dangers, and one more die."""

import time
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.ashes.declaring_stage import DeclaringPools
from pipkeeper.play.ashes.roll_display import STYLES
from pipkeeper.play.ashes.roll_forecast import WORKING, OddsCalculator, forecast_roll
from pipkeeper.rules.ashes.odds import Odds
from pipkeeper.rules.ashes.state import POOLS, Pool
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text, text_fits
from pipkeeper.ui.widgets.labels import label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column

# The odds are worked out in short slices of time. A thread would slow the window down, because
# only one can run Python at once.
_SLICE_SECONDS = 0.008
_AFTER_OPENING_MS = 250
_LEFT = Qt.AlignmentFlag.AlignLeft


class OutcomeChart(QWidget):
    """Draws the chances of success and failure, with a bar for each pool that may dominate."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Odds by dominant pool"))
        self.odds: Odds | None = None
        # The least that the first column needs, so that no total is cut short.
        self._totals_width = 0.0

    def show_odds(self, odds: Odds | None) -> None:
        """Show these odds, or with None say that they are being worked out."""
        self.odds = odds
        self.setFixedHeight(theme.scaled(18) * 3)
        metrics = QFontMetricsF(theme.font(13, bold=True))
        widest = max(map(metrics.horizontalAdvance, _totals(Fraction(1), Fraction(1))))
        # Fitted text may shrink a little.
        self._totals_width = widest * 0.85 + 4
        spoken = [
            _("{pool} dominates: success {success}, failure {failure}.").format(
                pool=pool_name(pool),
                success=format_percent(odds.successes[pool]),
                failure=format_percent(odds.failures[pool]),
            )
            for pool in POOLS
            if odds
        ]
        self.setAccessibleDescription(" ".join(spoken) or _(WORKING))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            painter.setPen(theme.colour("muted"))
            if self.odds is None:
                line = QRectF(0, 0, self.width(), self.height() / 3)
                paint_fitted_text(painter, line, _(WORKING), _LEFT)
            else:
                # Translators: each pool's chance of dominating follows. Keep it short.
                paint_fitted_text(painter, self._cell(0, 0), _("Dominant:"), _LEFT)
                self._paint_headings(painter, self.odds)
                self._paint_outcomes(painter, self.odds)

    def _cell(self, across: int, down: int) -> QRectF:
        """Return the area of one cell of the chart. The first column is a little wider."""
        first_width = max(self.width() * 1.15 / 5.15, self._totals_width)
        width = (self.width() - first_width) / len(POOLS)
        height = self.height() / 3
        if across == 0:
            return QRectF(0, down * height, first_width - 4, height)
        return QRectF(first_width + (across - 1) * width, down * height, width - 4, height)

    def _paint_headings(self, painter: QPainter, odds: Odds) -> None:
        """Write each pool's name and its chance of dominating across the top."""
        for across, pool in enumerate(POOLS, 1):
            name = pool_name(pool)
            chance = format_percent(odds.dominates(pool))
            if not text_fits(painter, self._cell(across, 0), f"{name} {chance}"):
                # Shorten the name, and never the figure.
                name = f"{name[:4]}."
            paint_fitted_text(painter, self._cell(across, 0), f"{name} {chance}", _LEFT)

    def _paint_outcomes(self, painter: QPainter, odds: Odds) -> None:
        """Draw the rows for success and failure: a total, then a bar for each pool."""
        largest = max(*odds.successes.values(), *odds.failures.values())
        success, failure = _totals(
            sum(odds.successes.values(), Fraction()), sum(odds.failures.values(), Fraction())
        )
        for down, total, colour, chances in (
            (1, success, "good", odds.successes),
            (2, failure, "danger", odds.failures),
        ):
            painter.setFont(theme.font(13, bold=True))
            painter.setPen(theme.colour(colour))
            paint_fitted_text(painter, self._cell(0, down), total, _LEFT)
            painter.setFont(theme.font(12))
            for across, pool in enumerate(POOLS, 1):
                _paint_bar(painter, self._cell(across, down), pool, chances[pool], largest)


def _totals(success: Fraction, failure: Fraction) -> tuple[str, str]:
    """Return the headings of the chart's two rows, each with its chance."""
    return (
        # Translators: the heading of a row in a small chart. Keep it short.
        _("Success {percent}").format(percent=format_percent(success)),
        # Translators: the heading of a row in a small chart. Keep it short.
        _("Failure {percent}").format(percent=format_percent(failure)),
    )


def _paint_bar(
    painter: QPainter, cell: QRectF, pool: Pool, chance: Fraction, largest: Fraction
) -> None:
    """Draw a chance as a bar in its pool's colour, followed by its percentage."""
    indent = 0.0
    if chance:
        length = (cell.width() - theme.scaled(34)) * float(chance / largest)
        ink_share = 0.3 if theme.current().dark else 0.0
        painter.setPen(QPen(theme.colour("edge"), 1))
        painter.setBrush(
            theme.mix_colours(QColor(STYLES[pool].body), theme.colour("ink"), ink_share)
        )
        bar = QRectF(cell.left() + 0.5, cell.top() + 3.5, length + 1, cell.height() - 7)
        painter.drawRoundedRect(bar, 2, 2)
        indent = length + 5
    painter.setPen(theme.colour("ink" if chance else "muted"))
    paint_fitted_text(painter, cell.adjusted(indent, 0, 3, 0), format_percent(chance), _LEFT)


class OddsPanel(QWidget):
    """Shows a declared roll's odds and dangers, which it works out a little at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.chart = OutcomeChart()
        self.dangers = label(role="warning", wrap=True)
        self.one_more = label(role="muted", wrap=True)
        self.setLayout(column(self.dangers, self.chart, self.one_more, gap=1))
        self._calculator = OddsCalculator()
        self._stage: DeclaringPools | None = None
        self._in_full = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._calculate_slice)

    @property
    def is_calculating(self) -> bool:
        """Return whether the odds are still being worked out."""
        return self._timer.isActive()

    def show_stage(self, stage: DeclaringPools, *, is_unfolded: bool) -> None:
        """Begin to work out and show the roll's dangers, and its other odds if unfolded."""
        # A shared roll has odds for each side in their place.
        self._in_full = is_unfolded and not stage.is_shared
        is_wanted = stage.has_odds and (self._in_full or bool(stage.risks()))
        self._stage = stage if is_wanted else None
        self.setVisible(is_wanted)
        self.chart.setVisible(self._in_full)
        self.one_more.setVisible(self._in_full)
        if self.window().isVisible() or not is_wanted:
            self._calculate_slice()
        else:
            # Wait, so that the window's first drawing is not delayed.
            self.chart.show_odds(None)
            self._timer.start(_AFTER_OPENING_MS)

    def _calculate_slice(self) -> None:
        """Work on the odds for a few milliseconds, show what is known, and go on later."""
        self._timer.stop()
        if self._stage is None:
            return
        deadline = time.perf_counter() + _SLICE_SECONDS
        forecast = forecast_roll(
            self._stage,
            self._calculator.with_time_limit(lambda: time.perf_counter() < deadline),
            in_full=self._in_full,
        )
        self.chart.show_odds(forecast.odds)
        show_or_hide_text(self.dangers, forecast.dangers)
        self.one_more.setText("\n".join(forecast.one_more))
        if self._calculator.is_unfinished:
            self._timer.start(0)
