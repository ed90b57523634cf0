"""Shows the dialog for stepping through one character's sheet, session by session."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from pipkeeper.i18n import _, npgettext
from pipkeeper.i18n.dates import format_date
from pipkeeper.i18n.numbers import format_number
from pipkeeper.play.history import CharacterHistory
from pipkeeper.play.tray_contents import DieStyle
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.past import SessionMoment
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.history.chart import SessionChart
from pipkeeper.ui.history.old_sheet import OldSheet
from pipkeeper.ui.widgets.buttons import StepButton
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    in_scroll_area,
    row,
    with_stretch,
)
from pipkeeper.ui.widgets.pickers import DropDown
from pipkeeper.ui.widgets.properties import enable_unless, with_accessible_name

_MOST_CHANGES = 60


def _session_name(moment: SessionMoment) -> str:
    """Return what the list of sessions calls one, which says if it is the present one."""
    if moment.at:
        return _("Session {number}").format(number=moment.session)
    return _("Session {number} (now)").format(number=moment.session)


class HistoryDialog(Dialog):
    """Shows a character's sheet as each session ended, with a chart and what changed."""

    def __init__(
        self,
        parent: QWidget,
        controller: AnyController,
        history: CharacterHistory,
        styles: Mapping[str, DieStyle],
        print_session: Callable[[int], object],
    ) -> None:
        name = shortened(controller.campaign.character(controller.selected or 0).display_name, 40)
        super().__init__(parent, _("The history of {name}").format(name=name), 600)
        self._history = history
        moments = history.past.moments
        self._moments = moments
        self.moment = moments[-1]
        self._earlier = with_accessible_name(
            StepButton("←", lambda: self._step_session(-1)), _("Earlier session")
        )
        self._later = with_accessible_name(
            StepButton("→", lambda: self._step_session(1)), _("Later session")
        )
        self.session = DropDown(_("Session"), self.go_to)
        self.session.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._choices = [(moment, _session_name(moment)) for moment in moments]
        self._date_label = label(role="strong", wrap=True)
        steps = row(self._earlier, self.session, self._later, 10, self._date_label, gap=4, margin=6)
        band = in_frame(with_stretch(steps, self._date_label), "past")

        self.sheet = OldSheet(controller)
        self._scroll_areas = [in_scroll_area(in_frame(column(self.sheet)))]
        paper = in_frame(column(self._scroll_areas[0], margin=1), "paper")
        self.chart = SessionChart(styles, self.go_to)
        self._changes_caption = label(role="caption", wrap=True)
        self.changes = WidgetList(lambda: label(wrap=True), column(gap=6))
        self._scroll_areas.append(
            in_scroll_area(in_frame(column(self.changes, STRETCH, margin=(0, 0, 4, 0))))
        )
        side = in_frame(
            column(
                caption(_("Session by session")),
                self.chart,
                6,
                self._changes_caption,
                self._scroll_areas[1],
                gap=4,
            )
        )
        side.setFixedWidth(theme.scaled(160) + 170)
        body = in_frame(with_stretch(row(paper, side, gap=16), paper))
        self.lay_out(band, body)
        body.setSizePolicy(body.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Expanding)

        self.add_button(_("Print this session…"), lambda: print_session(self.moment.session))
        self.add_cancel(_("Close"))
        for key, action in (
            ("Left", partial(self._step_session, -1)),
            ("Right", partial(self._step_session, 1)),
            ("PgUp", partial(self._scroll_pages, -1)),
            ("PgDown", partial(self._scroll_pages, 1)),
        ):
            QShortcut(QKeySequence(key), self).activated.connect(action)
        self.resize(QSize(theme.scaled(940), 640).boundedTo(parent.window().size() - QSize(40, 30)))
        # The present is on the sheet already, so it opens one step back.
        self.go_to(moments[max(len(moments) - 2, 0)])
        self.session.setFocus()

    def go_to(self, moment: SessionMoment) -> None:
        """Show the sheet, the chart and the changes for one session."""
        try:
            bars = self._history.chart(moment)
            step = self._history.step(moment)
        except FileProblem as problem:
            self.show_error(join_sentences(_("The journal cannot be read."), problem.cause))
            return
        self.moment = moment
        self.session.show_choices(self._choices, moment)
        is_first = moment == self._moments[0]
        is_last = moment == self._moments[-1]
        enable_unless(
            self._earlier, _("The journal goes back no further.") if is_first else "", _("Earlier")
        )
        enable_unless(self._later, _("This is the present.") if is_last else "", _("Later"))
        self._date_label.setText(
            _(
                "The past: as session {number} ended, on {date}. Nothing here can be changed."
            ).format(number=moment.session, date=format_date(moment.at.astimezone()))
            if moment.at
            else _("As things stand now. Each session joins this history when it ends.")
        )
        self.sheet.show_step(step)
        self.chart.show_sessions(bars, moment)
        self._changes_caption.setText(
            _("What changed in session {number}").format(number=moment.session).upper()
        )
        sentences = list(step.changes[:_MOST_CHANGES])
        if step.character and step.remark:
            sentences.append(step.remark)
        if (unlisted := len(step.changes) - _MOST_CHANGES) > 0:
            sentences.append(
                npgettext("changes", "And {count} more.", "And {count} more.", unlisted).format(
                    count=format_number(unlisted)
                )
            )
        for change_label, sentence in zip(
            self.changes.show_widgets(len(sentences)), sentences, strict=True
        ):
            change_label.setText(sentence)

    def _scroll_pages(self, pages: int) -> None:
        """Scroll the sheet and the list of changes by whole pages."""
        for area in self._scroll_areas:
            bar = area.verticalScrollBar()
            bar.setValue(bar.value() + pages * bar.pageStep())

    def _step_session(self, step: int) -> None:
        """Go to the previous session (step -1) or the next (step 1), if there is one."""
        index = self._moments.index(self.moment) + step
        if 0 <= index < len(self._moments):
            self.go_to(self._moments[index])
