"""Shows the row above the journal for searching the campaign by words, character and session."""

from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.drafts import Draft
from pipkeeper.store.journal import LineFilter
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.layouts import row, with_stretch
from pipkeeper.ui.widgets.pickers import DropDown
from pipkeeper.ui.widgets.properties import with_accessible_name

# This draft exists only while the row is open.
SEARCH: Draft[LineFilter | None] = Draft("search", LineFilter, None, is_work=False)


class SearchRow(QWidget):
    """Shows the fields for searching the campaign by words, character and session."""

    # Enter or Down was pressed in the field of words.
    results_wanted = Signal()

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._controller = controller
        self._search = LineFilter()
        # The search waits for a pause, so that the results do not flicker under the typing.
        self.typing_timer = QTimer(self, singleShot=True, interval=200)
        self.typing_timer.timeout.connect(controller.changed)
        self.words = LineField(
            _("Search the campaign"), self._type_words, _("A name, or any words")
        )
        self.words.short_hint = pgettext("in an empty field", "Search")
        self._who = DropDown(_("Whose lines"), lambda who: self._change_search(who=who))
        self._session = DropDown(
            _("Which session"), lambda session: self._change_search(session=session)
        )
        self._session.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        close = with_accessible_name(
            Button("×", lambda: controller.change_drafts(SEARCH.cleared), "quiet"),
            _("Close the search"),
        )
        self.setLayout(
            with_stretch(
                row(self.words, self._who, self._session, close, gap=4), self.words, self._who
            )
        )

    def show_search(self, search: LineFilter) -> LineFilter:
        """Show a search, and return it without any character or session that no longer exists."""
        campaign = self._controller.campaign
        self.words.show_text(search.words)
        characters = [(character.id, character.display_name) for character in campaign.characters]
        self._who.show_choices([(None, _("Everyone")), *characters], search.who)
        sessions = [
            (session, _("Session {number}").format(number=session))
            for session in range(campaign.session, 0, -1)
        ]
        self._session.show_choices([(None, _("All sessions")), *sessions], search.session)
        self._search = LineFilter(search.words, self._who.value(), self._session.value())
        return self._search

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down)
        if event.key() not in keys or not self.words.hasFocus():
            super().keyPressEvent(event)
            return
        self.typing_timer.stop()
        self._controller.refresh()
        self.results_wanted.emit()

    def _change_search(self, **changes: Any) -> None:
        """Change the words, the character or the session that is searched for."""
        self._controller.change_drafts(SEARCH.to(self._search._replace(**changes)))

    def _type_words(self, words: str) -> None:
        """Note the words typed so far, and search for them when the typing pauses."""
        self.typing_timer.start()
        self._change_search(words=words)
