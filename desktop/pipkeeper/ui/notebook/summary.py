"""A session's title and summary, beside the list of what mattered in it."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from pipkeeper.play.handout import SHOWN_PAGE, recap_on_screen, showing
from pipkeeper.play.notebook import OPEN_SUMMARY, open_summary
from pipkeeper.rules import notebook, story
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    Rows,
    allow,
    boxed,
    caption,
    column,
    label,
    row,
    rule_line,
    wide,
)
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.flow import Flow
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.pickers import Chip, Chooser
from pipkeeper.ui.widgets.writing_area import writing_area

_NOTHING = "Nothing yet. Deaths, Monologues, facts, new traits and revealed pages are listed here."
_MOST_OFFERED = 12


class SummaryPage(Panel):
    def __init__(self, desk: AnyDesk, close: Callable[[], object]) -> None:
        super().__init__()
        self._desk = desk
        self._session = 0
        self._points: list[str] = []
        self._which = Chooser("Which summary", lambda number: desk.change(OPEN_SUMMARY.to(number)))
        self._which.setMinimumContentsLength(9)
        self.title = LineField(
            "The session's title", partial(self._write, "title"), "A title, if you like", "name"
        )
        self.title.least = 0.6
        hint = "A few sentences for the chronicle, and for the recap that opens the next session."
        self.text = TextField(
            "The session's summary", partial(self._write, "text"), hint, "written", 3
        )
        self.title.returnPressed.connect(self.text.setFocus)
        self._show = Button("", self._toggle_screen, "quiet")
        self._mattered = label(role="story", wrap=True)
        self._hidden = Rows(lambda: Chip(self._reveal), Flow())
        about = "These came up, but the chronicle names them only once they are revealed."
        self._hidden_box = boxed(column(4, label(about, "muted", wrap=True), self._hidden, gap=4))

        tools = row(8, self._which, STRETCH, self._show, Button("Close", close, "quiet"), gap=0)
        head = column(tools, self.title, gap=2, margin=(12, 8, 6, 4))
        lists = column(
            caption("What mattered"), self._mattered, self._hidden_box, gap=3, margin=(8, 0, 8, 0)
        )
        summary = column(row(8, caption("Summary · players may read this")), self.text, gap=0)
        area = writing_area(column(summary, lists, STRETCH, margin=(12, 8, 12, 8)))
        self.setLayout(wide(column(head, rule_line(), area, gap=0), area))
        self.setFocusProxy(self.title)

    def redraw(self) -> None:
        desk = self._desk
        situation, campaign = desk.situation, desk.campaign
        last, session = self._session, open_summary(situation)
        self._session, summary = session, campaign.summary(session)
        sessions = [(number, f"Session {number}") for number in range(campaign.session, 0, -1)]
        self._which.show_choices(sessions, session)
        self.title.show_text(summary.title, session)
        self.text.show_text(summary.text, session)
        # For an old session it reads all of the journal since, and typing here cannot alter it.
        is_typing = self.title.hasFocus() or self.text.hasFocus()
        if last != session or not is_typing or session == campaign.session:
            self._points = desk.story.what_mattered(session)
        self._mattered.setText("\n".join(f"• {point}" for point in self._points) or _NOTHING)
        has_recap = self._points or summary.title.strip() or summary.text.strip()
        is_shown = has_recap and self._is_shown()
        self._show.set_label("Stop showing" if is_shown else "Show to players")
        allow(self._show, "" if has_recap else "There is nothing to show yet.")
        met = filter(None, map(campaign.page, desk.story.pages_met(session)))
        hidden = [page for page in met if not page.revealed][:_MOST_OFFERED]
        for chip, page in zip(self._hidden.take(len(hidden)), hidden, strict=True):
            chip.show_chip(page.id, f"Reveal “{page.in_brief}”", False)
        self._hidden_box.setVisible(bool(hidden))

    def _is_shown(self) -> bool:
        situation = self._desk.situation
        page = situation.campaign.page(situation.drafts[SHOWN_PAGE])
        return recap_on_screen(situation) == self._session and not (page and page.revealed)

    def _toggle_screen(self) -> None:
        session = 0 if self._is_shown() else self._session
        self._desk.change(*showing(self._desk.campaign, recap=session))

    def _write(self, part: Literal["title", "text"], words: str) -> None:
        rule = partial(story.summarise, session=self._session, part=part, words=words)
        self._desk.type(f"summary {part}:{self._session}", rule)

    def _reveal(self, number: int, _: bool) -> None:
        self._desk.do(lambda now: notebook.reveal(now, number))
