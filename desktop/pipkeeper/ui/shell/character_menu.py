"""The Character menu, which is also the party list's own."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QPoint, Qt

from pipkeeper.play.drafts import SELECTED
from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.errors import FileProblem
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.desk import Rule
from pipkeeper.ui.shell import transfer_menus
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.menu_bar import MenuBar, needs_character
from pipkeeper.ui.widgets.dialogs import tell


def _move(view: CampaignView, by: int) -> Rule[AnyCampaign]:
    who, rules = view.desk.selected or 0, view.desk.rules
    return lambda now: party.move(now, who, party.neighbour(now, rules, who, by))


def _retire(view: CampaignView) -> Rule[AnyCampaign]:
    who, rules = view.desk.selected or 0, view.desk.rules
    return lambda now: party.retire(now, rules, who, not now.character(who).retired)


def _duplicate(view: CampaignView) -> None:
    who, desk = view.desk.selected or 0, view.desk
    desk.do(
        lambda now: party.duplicate(now, who), updates=[SELECTED.to(party.next_id(desk.campaign))]
    )


def _deletion(view: CampaignView) -> Rule[AnyCampaign]:
    who, desk = view.desk.selected or 0, view.desk
    return lambda now: party.delete(now, desk.rules, who, desk.story.has_taken_part(who))


def _delete(view: CampaignView) -> None:
    desk = view.desk
    who = desk.selected or 0
    name = desk.campaign.character(who).called
    listed = [member[0].id for member in view.party.rows if member]
    beside = listed[max(listed.index(who) - 1, 0)]
    if desk.do(_deletion(view), updates=[SELECTED.to(beside)]):
        desk.notice.emit(f"{name} is deleted. Undo brings them back.")


def _show_history(view: CampaignView) -> None:
    # With printing, it is loaded when it is first wanted, to keep the start quick.
    from pipkeeper.play.history import History
    from pipkeeper.ui.dialogs.printing import PrintDialog
    from pipkeeper.ui.history.dialog import HistoryDialog

    desk = view.desk
    desk.save()
    try:
        history = History(desk.past(), desk.rules, desk.selected or 0)
    except FileProblem as problem:
        tell(view, "The history cannot be read", f"{problem}.")
        return

    def print_session(session: int) -> None:
        dialog.accept()
        PrintDialog(view, desk, view.game.pages(), session).open()

    dialog = HistoryDialog(view, desk, history, view.parts.play.dice, print_session)
    dialog.open()


class CharacterMenu:
    def __init__(self, window: Frame, bar: MenuBar) -> None:
        self._window = window
        self._menu = menu = bar.menu("&Character")
        bar.command(menu, "&New character", lambda v: v.sheet.add_character(), "Ctrl+N")
        bar.command(menu, "&Duplicate", _duplicate, "Ctrl+D", needs_character)
        bar.command(
            menu, "Choose a &portrait…", lambda v: v.sheet.choose_portrait(), "", needs_character
        )
        self._history = bar.command(
            menu, "Hi&story…", _show_history, "Ctrl+Shift+H", needs_character
        )
        bar.command(
            menu, "Ne&xt character", lambda v: v.party.step(1), "Ctrl+PgDown", needs_character
        )
        bar.command(
            menu, "Pre&vious character", lambda v: v.party.step(-1), "Ctrl+PgUp", needs_character
        )
        bar.rule(menu, "Move &up", partial(_move, by=-1), "Alt+Shift+Up")
        bar.rule(menu, "Move do&wn", partial(_move, by=1), "Alt+Shift+Down")
        self._retire = bar.rule(menu, "&Retire", _retire)
        self._delete = bar.command(menu, "De&lete this character", _delete, "", needs_character)
        menu.aboutToShow.connect(partial(self._ask_about_deleting, bar))
        menu.addSeparator()
        transfer_menus.add_to_character_menu(window, bar, menu)
        window.view_shown.connect(self._attach)
        window.redrawn.connect(self._redraw)

    def _attach(self, view: CampaignView) -> None:
        view.sheet.history.clicked.connect(self._history.trigger)
        view.party.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.party.customContextMenuRequested.connect(partial(self._pop_up, view))

    def _redraw(self) -> None:
        if view := self._window.view:
            character = view.desk.campaign.find(view.desk.selected)
            self._retire.setText(
                "&Return to play" if character and character.retired else "&Retire"
            )

    def _ask_about_deleting(self, bar: MenuBar) -> None:
        """Not at every redraw, because the answer may take a reading of the whole journal."""
        if (view := self._window.view) and view.desk.selected is not None:
            with suppress(FileProblem):
                bar.allow(self._delete, why_not(_deletion(view), view.desk.campaign))

    def _pop_up(self, view: CampaignView, at: QPoint) -> None:
        self._menu.popup(view.party.viewport().mapToGlobal(at))
