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

LEFT = Qt.MouseButton.LeftButton
each_game = pytest.mark.parametrize("game", ["The Pool", "Ashes", "Houses"])
# What to do after picking the character, for a roll that then needs a choice.
ORDINARY = {"The Pool": ["climbs anything"], "Ashes": [], "Houses": ["Wisdom 5"]}


def rig(monkeypatch, *faces):
    monkeypatch.setattr(roll_column, "random_faces", lambda count: (faces * count)[:count])


def plain(text):
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&")


class Player:
    def __init__(self, qtbot, home):
        self.qtbot = qtbot
        self.home = home
        self.start()

    def start(self, campaign=None):
        self.window = Window(GAMES, self.home, campaign)
        self.window.preferences.animation = "off"
        if self.view:
            self.view.redraw()
        self.window.show()
        self.settle()

    def leave(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        if self.view:
            self.desk.save()
            self.desk.discard()
        self.window.close()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        assert self.window.close()
        self.leave()
        self.start()

    def settle(self):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
        if self.top.isVisible() and not self.top.isActiveWindow():
            self.top.activateWindow()
        QApplication.processEvents()

    @property
    def view(self):
        return self.window.view

    @property
    def file(self):
        return self.desk._file

    @property
    def desk(self):
        return self.view.desk

    @property
    def stage(self):
        return self.view.rolls.panel

    @property
    def tray(self):
        return self.view.rolls.tray

    @property
    def top(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def verdict(self):
        return f"{self.view.rolls.headline.text()}. {self.view.rolls.reason.text()}"

    @property
    def saved(self):
        """The campaign as another program would read it from the file."""
        with CampaignFile(self.desk.path, RULESETS, read_only=True) as file:
            return file.campaign

    def sheet(self, name):
        (found,) = [c for c in self.saved.characters if c.name.startswith(name)]
        return found.sheet

    @property
    def journal(self):
        """Every line in the file, newest first."""
        return self.file.journal.page(-1)

    @property
    def entries(self):
        """The entries on screen, newest first."""
        return self.view.journal.model.passages

    def words(self):
        return "\n".join(t.text() for t in self.top.findChildren(QLabel) if t.isVisible())

    def controls(self, name, kind=QWidget):
        def names(widget):
            own = plain(widget.text()) if isinstance(widget, QAbstractButton) else ""
            return widget.accessibleName(), own

        shown = [w for w in self.top.findChildren(kind) if w.isVisible()]
        exact = [w for w in shown if name in names(w)]
        return exact or [w for w in shown if any(own.startswith(name) for own in names(w))]

    def find(self, name, kind=QWidget):
        found = self.controls(name, kind)
        assert len(found) == 1, f"{len(found)} controls are called {name!r}"
        return found[0]

    def button(self, name):
        return self.find(name, QAbstractButton)

    def click(self, name, times=1):
        for _ in range(times):
            self.press(self.button(name))

    def press(self, button):
        assert button.isEnabled(), f"{button.text()} is disabled: {button.toolTip()}"
        QTest.mouseClick(button, LEFT, pos=QPoint(10, button.height() // 2))
        self.settle()

    def action(self, text):
        actions = [a for menu in self.window.findChildren(QMenu) for a in menu.actions()]
        return next(action for action in actions if plain(action.text()).startswith(text))

    def menu(self, text):
        action = self.action(text)
        assert action.isEnabled(), action.toolTip()
        action.trigger()
        self.settle()

    def choose_from_menu(self, text):
        """From the menu that has just popped up."""
        menu = QApplication.activePopupWidget()
        action = next(own for own in menu.actions() if plain(own.text()).startswith(text))
        assert action.isEnabled(), action.toolTip()
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def open_pinned(self, title):
        pages = self.view.pinned.list
        index = pages.model().index([page.title for page in pages.pages].index(title))
        pages.scrollTo(index)
        QTest.mouseClick(pages.viewport(), LEFT, pos=pages.visualRect(index).center())
        self.settle()

    def key(self, *chords):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            target = QApplication.focusWidget() or self.top
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        for letter in text:
            target = QApplication.focusWidget() or self.top
            if letter.isascii():
                QTest.keyClicks(target, letter)
            else:
                press = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                QApplication.sendEvent(target, press)
        self.settle()

    def fill(self, name, text):
        self.find(name).setFocus()
        self.key("Ctrl+A", "Delete")
        self.type(str(text))

    def number(self, name, value):
        self.fill(name, value)
        self.key("Tab")

    def choose(self, name, text):
        chooser = self.find(name)
        chooser.setFocus()
        self.key("Home")
        for _ in range(chooser.count()):
            if not chooser.currentText().startswith(text):
                self.key("Down")
        assert chooser.currentText().startswith(text)

    def pick(self, name):
        party = self.view.party
        if not party.findItems(name, Qt.MatchFlag.MatchStartsWith):
            self.pick(party.item(party.rows.index(None)).text())
        (item,) = party.findItems(name, Qt.MatchFlag.MatchStartsWith)
        party.scrollToItem(item)
        QTest.mouseClick(party.viewport(), LEFT, pos=party.visualItemRect(item).center())
        self.settle()

    def wager(self, number, row="Wager"):
        bars = self.find(row, NumberRow)
        QTest.mouseClick(bars, LEFT, pos=bars.slot(number).center().toPoint())
        self.settle()

    def pain(self, number):
        self.wager(number, "Pain")

    def throw(self, faces):
        """Type real dice; spaces are only for the reader."""
        self.click("Type real dice")
        self.type(faces.replace(" ", ""))
        assert not self.view.rolls.keypad.isVisible(), "the roll wants more dice"

    def choose_from(self, button, *path):
        """Open a button's menu, and go down through items that begin with these words."""
        menu = self.button(button).menu()
        menu.popup(self.window.pos())
        for text in path:
            action = next(a for a in menu.actions() if plain(a.text()).startswith(text))
            assert action.isEnabled(), action.toolTip()
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = QApplication.activePopupWidget()
        self.settle()

    def pick_file(self, path: Path):
        dialog = self.top
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def cell(self, name, figure):
        """In the correction grid, by the start of a name and of a figure's label."""
        (found,) = [
            cell.control
            for cells in self.top.grid.cells.values()
            for cell in cells.values()
            if cell.control.accessibleName().startswith(name)
            and cell.setting.label.startswith(figure)
        ]
        if not found.isVisible():
            self.click("Show every figure")
        return found

    def set_figure(self, name, figure, value):
        self.cell(name, figure).setFocus()
        self.key("Ctrl+A")
        self.type(str(value))

    def correct(self, name, **figures):
        self.key("Ctrl+G")
        for figure, value in figures.items():
            self.set_figure(name, figure.replace("_", " "), value)
        self.click("Correct")
        assert self.top is self.window, self.words()
