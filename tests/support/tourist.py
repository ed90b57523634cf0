"""Drives the window while it is in the pseudo-language, and has what it shows proofread."""

import re

from PySide6.QtWidgets import QApplication, QComboBox, QDialog

from pipkeeper.games import RULESETS
from pipkeeper.store.campaign_file import CampaignFile
from support.campaign_files import create_sample
from support.evenings import Table, play_evening
from support.player import Player
from support.proofreader import SCREEN
from support.pseudo_language import accented, in_english, with_accented_texts


def name_of(kind):
    """Return a class's name, with its game's key before it if it belongs to one."""
    game = re.search(rf"\.({'|'.join(RULESETS)})\.", kind.__module__)
    return f"{game[1]}.{kind.__name__}" if game else kind.__name__


def select(choices, index):
    """Choose an item of a drop-down list, unless it is chosen already."""
    if choices.currentIndex() != index:
        choices.setCurrentIndex(index)
        choices.activated.emit(index)


class _AccentedTable(Table):
    """Plays with accents on the table's own words."""

    def do(self, rule, *arguments):
        def written(value):
            if isinstance(value, dict):
                return {who: written(words) for who, words in value.items()}
            is_key = isinstance(value, str) and value.islower()
            return value if is_key else with_accented_texts(value)

        return super().do(rule, *map(written, arguments))


class Tourist(Player):
    """Names controls in English, types with accents, and has each new sight proofread."""

    def __init__(self, qtbot, home, proofreader):
        self.proofreader = proofreader
        # The names of the stages and dialogs that have been looked at.
        self.seen = set()
        super().__init__(qtbot, home)

    def read(self, text):
        return in_english(text)

    def type(self, text):
        super().type(accented(text))

    def look(self):
        """Have every open window proofread."""
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible():
                self.seen |= {name_of(type(dialog)), getattr(dialog, "maker", "")}
        if self.view:
            self.seen.add(name_of(type(self.view.roll_column.stage)))
            if odds := getattr(self.stage, "odds", None):
                self.qtbot.waitUntil(lambda: not odds.is_calculating, timeout=60_000)
        self.proofreader.read_windows()

    def visit(self, *buttons):
        """Click each of these buttons, and look after each."""
        for name in buttons:
            self.click(name)
            self.look()

    def open_sample(self, game):
        """Open a game's sample, with the players' screen beside it."""
        self.click(f"Try the sample of {in_english(RULESETS[game].title)}")
        self.show_players_screen()

    def open_played_sample(self, game):
        """Open a game's sample after two evenings of play."""
        path = self.home.parent / f"{accented('story')}.pipkeeper"
        create_sample(path, RULESETS[game])
        with CampaignFile(path, RULESETS) as file:
            for evening in (1, 2):
                play_evening(file, evening, _AccentedTable)
        self.window.files.open(path)
        self.process_events()

    def see_dialog(self):
        """Look at the dialog that is open, also with the next choices of its lists. Close it."""
        dialog = self.top
        self.look()
        for choices in dialog.findChildren(QComboBox) if dialog is not self.window else ():
            for index in range(choices.count() if choices.isVisible() else 0)[1:3]:
                select(choices, index)
                self.look()
        self.close_dialogs()

    def show_players_screen(self):
        self.use_menu("Players' screen")
        self.window.menus.view_menu.players_screen.resize(*SCREEN)
        self.look()

    def see_dice(self, faces):
        """Look at a declared roll, throw these faces, and look at the result."""
        self.look()
        self.throw(faces)
        self.look()

    def close_dialogs(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        while popup := QApplication.activePopupWidget():
            popup.close()
        self.process_events()
