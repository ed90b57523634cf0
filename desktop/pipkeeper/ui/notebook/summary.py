"""Shows a session's title and summary for editing, above the list of what mattered in it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.notebook import OPEN_SUMMARY, current_summary_session
from pipkeeper.play.offers import Offer
from pipkeeper.play.session_summary import NO_RECAP, SummaryPart, describe_summary, edit_summary
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    row,
    separator_line,
    with_stretch,
)
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.pickers import Chip, DropDown
from pipkeeper.ui.widgets.properties import enable_unless
from pipkeeper.ui.widgets.writing_area import writing_area


def copy_recap(controller: AnyController, session: int) -> None:
    """Put a session's recap on the clipboard as plain text, or say that it has none."""
    if recap := describe_summary(controller.situation, session).recap:
        QGuiApplication.clipboard().setText(recap)
        controller.notice.emit(
            _("The recap of session {number} is copied, ready to paste.").format(number=session)
        )
    else:
        controller.notice.emit(_(NO_RECAP))


class SummaryPage(Panel):
    """Shows one session's title, summary and what mattered, with offers to reveal its pages."""

    def __init__(self, controller: AnyController, close: Callable[[], object]) -> None:
        super().__init__()
        self._controller = controller
        self._session = 0
        self._points: list[str] = []
        self._reveals: dict[int, Offer] = {}
        self._session_chooser = DropDown(
            _("Which summary"), lambda session: controller.change_drafts(OPEN_SUMMARY.to(session))
        )
        self._session_chooser.setMinimumContentsLength(9)
        self.title = LineField(
            _("The session's title"),
            partial(self._write_text, "title"),
            _("A title, if you like"),
            "name",
        )
        self.title.min_text_scale = 0.6
        hint = _(
            "A few sentences for the chronicle, and for the recap that opens the next session."
        )
        self.text = TextField(
            _("The session's summary"), partial(self._write_text, "text"), hint, "written", 3
        )
        self.title.returnPressed.connect(self.text.setFocus)
        self._show_button = Button("", self._show_or_hide_recap, "quiet")
        self._copy_button = Button(
            _("Copy the recap"), lambda: copy_recap(controller, self._session), "quiet"
        )
        self._mattered = label(role="story", wrap=True)
        self._reveal_chips = WidgetList(lambda: Chip(self._reveal_page), FlowLayout())
        about = _("These came up, but the chronicle names them only once they are revealed.")
        self._reveal_box = in_frame(
            column(4, label(about, "muted", wrap=True), self._reveal_chips, gap=4)
        )

        tools = row(
            8,
            self._session_chooser,
            STRETCH,
            self._show_button,
            Button(pgettext("button", "Close"), close, "quiet"),
            gap=0,
        )
        head = column(tools, self.title, gap=2, margin=(12, 8, 6, 4))
        lists = column(
            caption(_("What mattered")),
            self._mattered,
            self._reveal_box,
            gap=3,
            margin=(8, 0, 8, 0),
        )
        summary = column(row(8, caption(_("Summary · players may read this"))), self.text, gap=0)
        area = writing_area(
            column(summary, lists, row(self._copy_button, STRETCH), STRETCH, margin=(12, 8, 12, 8))
        )
        self.setLayout(with_stretch(column(head, separator_line(), area, gap=0), area))
        self.setFocusProxy(self.title)

    def redraw(self) -> None:
        situation = self._controller.situation
        session = current_summary_session(situation)
        # For an old session, what mattered is read from all of the journal since then. Typing here
        # cannot alter it, so it is kept.
        is_typing = self.title.hasFocus() or self.text.hasFocus()
        is_old = session != situation.campaign.session
        keeps_points = is_typing and is_old and session == self._session
        display = describe_summary(situation, session, self._points if keeps_points else None)
        self._session = session
        self._points = display.points
        self._reveals = display.reveals
        self._session_chooser.show_choices(display.sessions, session)
        self.title.show_text(display.title, session)
        self.text.show_text(display.text, session)
        self._mattered.setText(display.points_text)
        self._show_button.set_label(display.show_to_players.label)
        enable_unless(self._show_button, display.show_to_players.why_not)
        enable_unless(self._copy_button, "" if display.recap else _(NO_RECAP))
        chips = self._reveal_chips.show_widgets(len(display.reveals))
        for chip, (page_id, offer) in zip(chips, display.reveals.items(), strict=True):
            chip.show_chip(page_id, offer.label, False)
        self._reveal_box.setVisible(bool(display.reveals))

    def _show_or_hide_recap(self) -> None:
        """Put this session's recap on the players' screen, or take it off if it is there."""
        display = describe_summary(self._controller.situation, self._session, self._points)
        self._controller.change_drafts(*display.show_to_players.updates)

    def _write_text(self, part: SummaryPart, words: str) -> None:
        """Save what was typed in the session's title or summary."""
        self._controller.apply_typing(*edit_summary(self._session, part, words))

    def _reveal_page(self, page_id: int, _checked: bool) -> None:
        """Reveal to the players a page that came up in this session."""
        self._controller.apply_rule(self._reveals[page_id].rule)
