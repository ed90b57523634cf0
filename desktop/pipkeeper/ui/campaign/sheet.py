"""The character sheet's frame: portrait, name, player and notes around the game's own part."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.exchange.pictures import PICTURE_FILES, PORTRAIT_SIDE
from pipkeeper.play.drafts import SELECTED
from pipkeeper.play.teaching import begin_making
from pipkeeper.rules import party
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.portraits import PortraitButton, take_picture
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    OnDemand,
    boxed,
    caption,
    column,
    label,
    row,
    rule_line,
    say,
    tip,
    wide,
)
from pipkeeper.ui.widgets.dialogs import pick_files
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.writing_area import writing_area


class SheetPage(Panel):
    def __init__(self, desk: AnyDesk, body: SheetBody) -> None:
        super().__init__()
        self._desk = desk
        self.body = body
        self._shown = 0
        self.portrait = PortraitButton(desk)
        self.portrait.clicked.connect(self._offer_portrait)
        self.name = LineField("Name", partial(self._edit, "name"), role="name")
        self.name.least = 0.6
        self.player = LineField("Player", partial(self._edit, "player"), "Who plays them?", "plain")
        self.notes = TextField(
            "Notes",
            partial(self._edit, "notes"),
            "Anything to remember. The player may read it.",
            "written",
        )
        for field in (self.name, self.player):
            field.returnPressed.connect(field.focusNextChild)
        self._retired = label(role="warning", wrap=True)

        self.history = Button("History", role="quiet")
        tip(self.history, "See this sheet as each session ended.")

        played_by = row(7, label("Played by", "muted"), self.player, self.history, gap=0)
        names = column(STRETCH, self.name, played_by, STRETCH, gap=0)
        head = row(self.portrait, names, body.corner, margin=(14, 8, 18, 6))
        self.name.setMinimumWidth(140)
        head.setStretchFactor(names, 1)
        notes = column(row(8, caption("Notes"), gap=0), self.notes, gap=0)
        self._scroll = writing_area(
            column(self._retired, body, 2, notes, STRETCH, margin=(12, 6, 12, 8))
        )
        self._parts = column(head, rule_line(), self._scroll, gap=0)
        self._filled = boxed(wide(self._parts, self._scroll))

        self.invitation = OnDemand(self._invite)
        self.setLayout(column(boxed(column(self._filled, self.invitation), "paper")))

    def redraw(self) -> None:
        character = self._desk.campaign.find(self._desk.selected)
        self._filled.setVisible(character is not None)
        self.invitation.shown_if(character is None)
        if character is None:
            return
        if character.id != self._shown:
            self._shown = character.id
            self._scroll.verticalScrollBar().setValue(0)
        self.portrait.show_character(character)
        self.name.show_text(character.name, character.id)
        self.player.show_text(character.player, character.id)
        self.notes.show_text(character.notes, character.id)
        retired = "Retired. The Character menu can bring them back."
        say(self._retired, retired if character.retired else "")
        self._offer_history()
        self.body.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_history()

    def add_below(self, widget: QWidget) -> None:
        """Where it stays in view, however the sheet is scrolled."""
        self._parts.addWidget(widget)

    def add_character(self) -> None:
        desk = self._desk
        who = party.next_id(desk.campaign)
        selection = [SELECTED.to(who), *begin_making(desk.situation, who)]
        if desk.do(lambda now: party.create(now, desk.rules), updates=selection):
            self.name.setFocus()

    def choose_portrait(self) -> None:
        pick_files(
            self, "Choose a portrait", PICTURE_FILES, lambda paths: self.set_portrait(paths[0])
        )

    def set_portrait(self, path: Path) -> None:
        if (who := self._desk.selected) is not None:
            take_picture(
                self,
                self._desk,
                path,
                PORTRAIT_SIDE,
                lambda now, key: party.set_portrait(now, who, key),
            )

    def _offer_history(self) -> None:
        """On a narrow sheet the player's name needs the room, and the menu has it too."""
        wanted = self._desk.campaign.session > 1 and self.width() >= theme.scaled(470)
        self.history.setVisible(wanted)

    def _invite(self) -> QWidget:
        first = Button("Make a character", self.add_character, "primary")
        heading = label("Nobody is here yet", "title")
        advice = label("Make one character for each player. A name is enough to begin.", wrap=True)
        for text in (heading, advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        invitation = boxed(
            column(STRETCH, heading, advice, 6, row(STRETCH, first, STRETCH), STRETCH, margin=20)
        )
        invitation.setFocusProxy(first)
        return invitation

    def _offer_portrait(self) -> None:
        character = self._desk.campaign.find(self._desk.selected)
        if not character.portrait:
            self.choose_portrait()
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Choose another picture…", self.choose_portrait)
        menu.addAction(
            "Remove the portrait",
            lambda: self._desk.do(lambda now: party.set_portrait(now, character.id, "")),
        )
        menu.popup(self.portrait.mapToGlobal(self.portrait.rect().bottomLeft()))

    def _edit(self, detail: party.Detail, text: str) -> None:
        if (who := self._desk.selected) is not None:
            self._desk.type(f"{detail}:{who}", lambda now: party.describe(now, who, detail, text))
