"""Drives the real window with clicks and keys, finding controls by the words that a person sees."""

from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QWidget,
)

from pipkeeper.games import GAMES, RULESETS
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.ui.campaign import roll_column
from pipkeeper.ui.shell.window import Window
from pipkeeper.ui.widgets.number_row import NumberRow

LEFT_BUTTON = Qt.MouseButton.LeftButton
each_game = pytest.mark.parametrize("game", ["The Pool", "Ashes", "Houses"])
# What to do after picking the character, for a roll that then needs a choice.
CLICKS_BEFORE_A_ROLL = {"The Pool": ["climbs anything"], "Ashes": [], "Houses": ["Wisdom 5"]}


def rig_dice(monkeypatch, *faces):
    """Make the app's dice show these faces, repeated as often as needed."""
    monkeypatch.setattr(roll_column, "random_faces", lambda count: (faces * count)[:count])


def submenu_of(action):
    """Return the menu that a menu's entry opens, or None."""
    # In PySide 6.9, `action.menu()` makes the menu unusable once Python lets go of the action.
    menu = action.parent()
    return menu if isinstance(menu, QMenu) and menu.menuAction() is action else None


def without_mnemonics(text):
    """Return a control's text without the ampersands that mark its shortcut letter."""
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&")


class Player:
    """Uses the app's window as a person would, and reads what the window shows."""

    def __init__(self, qtbot, home):
        self.qtbot = qtbot
        self.home = home
        self.start()

    def read(self, text):
        """Return words that are on show as a test names them."""
        return text

    def start(self, campaign=None):
        """Open the app's window, with the dice animation off."""
        self.window = Window(GAMES, self.home, campaign)
        self.window.preferences.animation = "off"
        if self.view:
            self.view.redraw()
        self.window.show()
        self.process_events()

    def leave(self):
        """Close the window and its dialogs, dropping anything that cannot be saved."""
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        if self.view:
            self.controller.save()
            self.controller.discard_unsaved()
        self.window.close()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        """Quit the app and start it again."""
        assert self.window.close()
        self.leave()
        self.start()

    def process_events(self):
        """Let Qt finish its pending work, and make the top window active."""
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
        if self.top.isVisible() and not self.top.isActiveWindow():
            self.top.activateWindow()
        QApplication.processEvents()

    @property
    def view(self):
        """Return the view of the open campaign, or None at the welcome screen."""
        return self.window.view

    @property
    def file(self):
        """Return the open campaign file."""
        return self.controller._file

    @property
    def controller(self):
        """Return the open campaign's controller."""
        return self.view.controller

    @property
    def stage(self):
        """Return the panel that shows the present stage of the roll."""
        return self.view.roll_column.panel

    @property
    def tray(self):
        """Return the dice tray."""
        return self.view.roll_column.tray

    @property
    def top(self):
        """Return the dialog that is in front, or else the main window."""
        return QApplication.activeModalWidget() or self.window

    @property
    def verdict(self):
        """Return the roll's headline and reason as one text."""
        return f"{self.view.roll_column.headline.text()}. {self.view.roll_column.reason.text()}"

    @property
    def saved(self):
        """Return the campaign as another program would read it from the file."""
        with CampaignFile(self.controller.path, RULESETS, read_only=True) as file:
            return file.campaign

    def sheet(self, name):
        """Return the saved sheet of the character whose name begins with this."""
        (character,) = [
            character for character in self.saved.characters if character.name.startswith(name)
        ]
        return character.sheet

    @property
    def journal(self):
        """Return every line of the journal in the file, newest first."""
        return self.file.journal.newest_lines(-1)

    @property
    def entries(self):
        """Return the journal entries that are on screen, newest first."""
        return self.view.journal.model.entries

    def visible_text(self):
        """Return the text of every visible label in the top window."""
        return "\n".join(
            label.text() for label in self.top.findChildren(QLabel) if label.isVisible()
        )

    def controls(self, name, kind=QWidget):
        """Return the visible controls with this name, or else those whose name begins so."""

        def names(widget):
            text = without_mnemonics(widget.text()) if isinstance(widget, QAbstractButton) else ""
            return self.read(widget.accessibleName()), self.read(text)

        shown = [widget for widget in self.top.findChildren(kind) if widget.isVisible()]
        exact = [widget for widget in shown if name in names(widget)]
        return exact or [
            widget for widget in shown if any(text.startswith(name) for text in names(widget))
        ]

    def find(self, name, kind=QWidget):
        """Return the one visible control with this name."""
        matches = self.controls(name, kind)
        assert len(matches) == 1, f"{len(matches)} controls are called {name!r}"
        return matches[0]

    def button(self, name):
        """Return the one visible button with this name."""
        return self.find(name, QAbstractButton)

    def click(self, name, times=1):
        """Click the button with this name."""
        for _ in range(times):
            self.press(self.button(name))

    def press(self, button):
        """Click this button, which must be enabled."""
        assert button.isEnabled(), f"{button.text()} is disabled: {button.toolTip()}"
        QTest.mouseClick(button, LEFT_BUTTON, pos=QPoint(10, button.height() // 2))
        self.process_events()

    def action(self, text):
        """Return the menu command whose text begins with this."""
        actions = [action for menu in self.window.findChildren(QMenu) for action in menu.actions()]
        return self._first_action(actions, text)

    def _first_action(self, actions, text):
        return next(
            action
            for action in actions
            if self.read(without_mnemonics(action.text())).startswith(text)
        )

    def use_menu(self, text):
        """Run the menu command whose text begins with this."""
        action = self.action(text)
        assert action.isEnabled(), action.toolTip()
        action.trigger()
        self.process_events()

    def choose_from_menu(self, text):
        """Click an item in the menu that has just popped up."""
        menu = QApplication.activePopupWidget()
        action = self._first_action(menu.actions(), text)
        assert action.isEnabled(), action.toolTip()
        QTest.mouseClick(menu, LEFT_BUTTON, pos=menu.actionGeometry(action).center())
        self.process_events()

    def open_pinned(self, title):
        """Click the pinned notebook page that has this title."""
        pages = self.view.pinned.list
        index = pages.model().index([page.title for page in pages.pages].index(title))
        pages.scrollTo(index)
        QTest.mouseClick(pages.viewport(), LEFT_BUTTON, pos=pages.visualRect(index).center())
        self.process_events()

    def click_journal_row(self, number):
        """Click a row of the journal's list, near its left edge."""
        entries = self.view.journal.list
        index = entries.model().index(number)
        entries.scrollTo(index)
        point = entries.visualRect(index).topLeft() + QPoint(40, 12)
        QTest.mouseClick(entries.viewport(), LEFT_BUTTON, pos=point)
        self.process_events()

    def is_whole_in_journal(self, number):
        """Return whether all of a row of the journal's list can be seen without scrolling."""
        entries = self.view.journal.list
        row = entries.visualRect(entries.model().index(number))
        return row.height() > 0 and 0 <= row.top() <= row.bottom() < entries.viewport().height()

    def search(self, words):
        """Search the campaign, wait for the results, and return their rows."""
        self.key("Ctrl+F")
        self.fill("Search the campaign", words)
        timer = self.view.journal.search.content.typing_timer
        self.qtbot.waitUntil(lambda: not timer.isActive())
        self.process_events()
        return self.view.journal.model.rows

    def key(self, *chords):
        """Press each key or combination in turn, such as "Ctrl+Z"."""
        for chord in chords:
            combination = QKeySequence(chord)[0]
            target = QApplication.focusWidget() or self.top
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.process_events()

    def type(self, text):
        """Type text into the control that has the keyboard focus."""
        for letter in text:
            target = QApplication.focusWidget() or self.top
            if letter.isascii():
                QTest.keyClicks(target, letter)
            else:
                press = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                QApplication.sendEvent(target, press)
        self.process_events()

    def fill(self, name, text):
        """Replace the text in the named field by typing."""
        self.find(name).setFocus()
        self.key("Ctrl+A", "Delete")
        self.type(str(text))

    def enter_number(self, name, value):
        """Type a number into the named field, and leave it with Tab."""
        self.fill(name, value)
        self.key("Tab")

    def choose(self, name, text):
        """Select the item that begins with this text in the named drop-down list."""
        chooser = self.find(name)
        chooser.setFocus()
        self.key("Home")
        for _ in range(chooser.count()):
            if not self.read(chooser.currentText()).startswith(text):
                self.key("Down")
        assert self.read(chooser.currentText()).startswith(text)

    def pick(self, name):
        """Click a character in the party list, unfolding those out of play if needed."""
        party = self.view.party

        def matches():
            items = map(party.item, range(party.count()))
            return [
                item for item in items if self.read(item.text()).lower().startswith(name.lower())
            ]

        if not matches():
            self.pick(self.read(party.item(party.rows.index(None)).text()))
        (item,) = matches()
        party.scrollToItem(item)
        QTest.mouseClick(party.viewport(), LEFT_BUTTON, pos=party.visualItemRect(item).center())
        self.process_events()

    def wager(self, dice, row="Wager"):
        """Click a number in the row of wagers, or in another named row."""
        bars = self.find(row, NumberRow)
        QTest.mouseClick(bars, LEFT_BUTTON, pos=bars.slot_rect(dice).center().toPoint())
        self.process_events()

    def pain(self, dice):
        """Click a number in the row that sets Pain."""
        self.wager(dice, "Pain")

    def open_keypad(self, each_face):
        """Begin to type real dice, either face by face or as one figure for each side."""
        self.click("Type real dice")
        switch = self.view.roll_column.keypad.content.each_face
        if switch.isChecked() != each_face:
            switch.click()
            self.process_events()

    def read_out(self, *figures):
        """Type one figure and Enter for each side's real dice."""
        self.open_keypad(each_face=False)
        for figure in figures:
            self.type(str(figure))
            self.key("Return")
        assert not self.view.roll_column.keypad.isVisible(), "the roll wants more figures"

    def throw(self, faces):
        """Type these faces as real dice. Spaces are ignored."""
        self.open_keypad(each_face=True)
        self.type(faces.replace(" ", ""))
        assert not self.view.roll_column.keypad.isVisible(), "the roll wants more dice"

    def choose_from(self, button, *path):
        """Open a button's menu, and go down through items that begin with these words."""
        menu = self.button(button).menu()
        menu.popup(self.window.pos())
        for text in path:
            action = self._first_action(menu.actions(), text)
            assert action.isEnabled(), action.toolTip()
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = QApplication.activePopupWidget()
        self.process_events()

    def pick_file(self, path: Path):
        """Choose this path in the file dialog that is open."""
        dialog = self.top
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.process_events()

    def cell(self, name, figure):
        """Return a control in the correction grid, by the start of its character and label."""
        (control,) = [
            cell.control
            for cells in self.top.grid.cells.values()
            for cell in cells.values()
            if self.read(cell.control.accessibleName()).startswith(name)
            and self.read(cell.setting.label).startswith(figure)
        ]
        if not control.isVisible():
            self.click("Show every figure")
        return control

    def set_figure(self, name, figure, value):
        """Type a value into one cell of the correction grid."""
        self.cell(name, figure).setFocus()
        self.key("Ctrl+A")
        self.type(str(value))

    def correct(self, name, **figures):
        """Make a GM correction to the named character's figures, through its dialog."""
        self.key("Ctrl+G")
        for figure, value in figures.items():
            self.set_figure(name, figure.replace("_", " "), value)
        self.click("Correct")
        assert self.top is self.window, self.visible_text()
