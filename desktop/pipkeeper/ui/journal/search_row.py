"""Shows the row above the journal for searching it by words, character and session."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from pipkeeper.play.drafts import Draft
from pipkeeper.store.journal import Search
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import Button, named, row, wide
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.pickers import Chooser

# This draft exists only while the row is open.
SEARCH: Draft[Search | None] = Draft("search", Search, None, is_work=False)


class SearchRow(QWidget):
    """Shows the fields for searching the journal by words, character and session."""

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self._desk = desk
        self._search = Search()
        # A search that finds little reads the whole journal, so it waits for a pause in typing.
        self.pause = QTimer(self, singleShot=True, interval=200)
        self.pause.timeout.connect(desk.changed)
        self.words = LineField("Search the journal", self._type_words, "Words to find")
        self._who = Chooser("Whose lines", lambda who: self._change_search(who=who))
        self._session = Chooser(
            "Which session", lambda session: self._change_search(session=session)
        )
        self._session.setMinimumContentsLength(9)
        close = named(Button("×", lambda: desk.change(SEARCH.cleared), "quiet"), "Close the search")
        self.setLayout(
            wide(row(self.words, self._who, self._session, close, gap=4), self.words, self._who)
        )

    def show_search(self, search: Search) -> Search:
        """Show a search, and return it without any character or session that no longer exists."""
        campaign = self._desk.campaign
        self.words.show_text(search.words)
        characters = [(character.id, character.called) for character in campaign.characters]
        self._who.show_choices([(None, "Everyone"), *characters], search.who)
        sessions = [(session, f"Session {session}") for session in range(campaign.session, 0, -1)]
        self._session.show_choices([(None, "All sessions"), *sessions], search.session)
        self._search = Search(search.words, self._who.value(), self._session.value())
        return self._search

    def _change_search(self, **changes: Any) -> None:
        """Change the words, the character or the session that is searched for."""
        self._desk.change(SEARCH.to(self._search._replace(**changes)))

    def _type_words(self, words: str) -> None:
        """Note the words typed so far, and search for them when the typing pauses."""
        self.pause.start()
        self._change_search(words=words)
