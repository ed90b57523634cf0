"""Stepping through the sessions of one character."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from pipkeeper.play.history import History
from pipkeeper.play.spread import DieStyle
from pipkeeper.rules.prose import shortened
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.past import Moment
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.history.chart import Chart
from pipkeeper.ui.history.old_sheet import OldSheet
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Rows,
    allow,
    boxed,
    caption,
    column,
    label,
    named,
    row,
    scrolled,
    wide,
)
from pipkeeper.ui.widgets.buttons import StepButton
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.pickers import Chooser

_MOST_CHANGES = 60


class HistoryDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: AnyDesk,
        history: History,
        styles: Mapping[str, DieStyle],
        print_session: Callable[[int], object],
    ) -> None:
        name = shortened(desk.campaign.character(desk.selected or 0).called, 40)
        super().__init__(parent, f"The history of {name}", 600)
        self._history = history
        self._moments = moments = history.past.moments
        self.moment = moments[-1]
        self._earlier = named(StepButton("←", lambda: self._step(-1)), "Earlier session")
        self._later = named(StepButton("→", lambda: self._step(1)), "Later session")
        self.session = Chooser("Session", self.go_to)
        self.session.setMinimumContentsLength(13)
        self._choices = [(m, f"Session {m.session}{'' if m.at else ' (now)'}") for m in moments]
        self._mark = label(role="strong", wrap=True)
        steps = row(self._earlier, self.session, self._later, 10, self._mark, gap=4, margin=6)
        band = boxed(wide(steps, self._mark), "past")

        self.sheet = OldSheet(desk)
        self._areas = [scrolled(boxed(column(self.sheet)))]
        paper = boxed(column(self._areas[0], margin=1), "paper")
        self.chart = Chart(styles, self.go_to)
        self._changed = caption("")
        self.changes = Rows(lambda: label(wrap=True), column(gap=6))
        self._areas.append(scrolled(boxed(column(self.changes, STRETCH, margin=(0, 0, 4, 0)))))
        side = boxed(
            column(
                caption("Session by session"), self.chart, 6, self._changed, self._areas[1], gap=4
            )
        )
        side.setFixedWidth(theme.scaled(160) + 170)
        body = boxed(wide(row(paper, side, gap=16), paper))
        self.lay_out(band, body)
        body.setSizePolicy(body.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Expanding)

        self.add_button("Print this session…", lambda: print_session(self.moment.session))
        self.add_cancel("Close")
        for keys, move in ((("Left", "Right"), self._step), (("PgUp", "PgDown"), self._scroll)):
            for key, by in zip(keys, (-1, 1), strict=True):
                QShortcut(QKeySequence(key), self).activated.connect(partial(move, by))
        self.resize(QSize(theme.scaled(940), 640).boundedTo(parent.window().size() - QSize(40, 30)))
        # The present is on the sheet already, so it opens one step back.
        self.go_to(moments[max(len(moments) - 2, 0)])
        self.session.setFocus()

    def go_to(self, moment: Moment) -> None:
        try:
            bars, step = self._history.chart(moment), self._history.step(moment)
        except FileProblem as problem:
            self.complain(f"The journal cannot be read: {problem.cause}.")
            return
        self.moment = moment
        self.session.show_choices(self._choices, moment)
        first, last = self._moments[0], self._moments[-1]
        allow(self._earlier, "The journal goes back no further." * (moment == first), "Earlier")
        allow(self._later, "This is the present." * (moment == last), "Later")
        self._mark.setText(
            f"The past: as session {moment.session} ended, on {moment.at.astimezone():%Y-%m-%d}. "
            "Nothing here can be changed."
            if moment.at
            else "As things stand now. Each session joins this history when it ends."
        )
        self.sheet.show_step(step)
        self.chart.show_sessions(bars, moment)
        self._changed.setText(f"What changed in session {moment.session}".upper())
        said = [
            *step.changes[:_MOST_CHANGES],
            *filter(None, [step.remark if step.character else ""]),
        ]
        if len(step.changes) > _MOST_CHANGES:
            said.append(f"And {len(step.changes) - _MOST_CHANGES} more.")
        for line, words in zip(self.changes.take(len(said)), said, strict=True):
            line.setText(words)

    def _scroll(self, pages: int) -> None:
        for area in self._areas:
            bar = area.verticalScrollBar()
            bar.setValue(bar.value() + pages * bar.pageStep())

    def _step(self, by: int) -> None:
        place = self._moments.index(self.moment) + by
        if 0 <= place < len(self._moments):
            self.go_to(self._moments[place])
