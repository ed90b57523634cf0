"""Shows a character's sheet: the portrait, name, player and notes around the game's own part."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.exchange.pictures import PICTURE_FILES, PORTRAIT_SIDE
from pipkeeper.play.sheet import offer_new_character, shown_character
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.campaign.sheet_fields import SheetLineField, SheetTextField
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.portraits import PortraitButton, store_picture
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.dialogs import pick_files
from pipkeeper.ui.widgets.labels import caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    row,
    separator_line,
    with_stretch,
)
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.properties import set_tooltip
from pipkeeper.ui.widgets.writing_area import writing_area


class SheetPage(Panel):
    """Shows the selected character's whole sheet, or an invitation to make the first one."""

    def __init__(self, controller: AnyController, body: SheetBody) -> None:
        super().__init__()
        self._controller = controller
        self.body = body
        self._shown_id = 0
        self._has_history = False
        self.portrait = PortraitButton(controller)
        self.portrait.clicked.connect(self._on_portrait_clicked)
        self.name = SheetLineField(controller, "Name", role="name")
        self.name.min_text_scale = 0.6
        self.player = SheetLineField(controller, "Player", "Who plays them?", "plain")
        self.notes = SheetTextField(
            controller, "Notes", "Anything to remember. The player may read it.", "written"
        )
        for field in (self.name, self.player):
            field.returnPressed.connect(field.focusNextChild)
        self._retired = label(role="warning", wrap=True)

        self.history = Button("History", role="quiet")
        set_tooltip(self.history, "See this sheet as each session ended.")

        played_by = row(7, label("Played by", "muted"), self.player, self.history, gap=0)
        names = column(STRETCH, self.name, played_by, STRETCH, gap=0)
        head = row(self.portrait, names, body.corner, margin=(14, 8, 18, 6))
        self.name.setMinimumWidth(140)
        head.setStretchFactor(names, 1)
        notes = column(row(8, caption("Notes"), gap=0), self.notes, gap=0)
        self._scroll = writing_area(
            column(self._retired, body, 2, notes, STRETCH, margin=(12, 6, 12, 8))
        )
        self._parts = column(head, separator_line(), self._scroll, gap=0)
        self._character_page = in_frame(with_stretch(self._parts, self._scroll))

        self.invitation = LazyWidget(self._make_invitation)
        self.setLayout(column(in_frame(column(self._character_page, self.invitation), "paper")))

    def redraw(self) -> None:
        shown = shown_character(self._controller.situation)
        self._character_page.setVisible(shown is not None)
        self.invitation.show_if(shown is None)
        if shown is None:
            return
        if shown.character.id != self._shown_id:
            self._shown_id = shown.character.id
            self._scroll.verticalScrollBar().setValue(0)
        self.portrait.show_character(shown.character)
        self.name.show_field(shown.name)
        self.player.show_field(shown.player)
        self.notes.show_field(shown.notes)
        show_or_hide_text(self._retired, shown.retirement)
        self._has_history = shown.has_history
        self._show_or_hide_history()
        self.body.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_or_hide_history()

    def add_below(self, widget: QWidget) -> None:
        """Add a widget under the sheet, where it stays in view however the sheet is scrolled."""
        self._parts.addWidget(widget)

    def add_character(self) -> None:
        """Add a blank character, and put the keyboard in their name."""
        offer = offer_new_character(self._controller.situation, self._controller.rules)
        if self._controller.apply_rule(offer.rule, updates=offer.updates):
            self.name.setFocus()

    def choose_portrait(self) -> None:
        """Ask for a picture file, and make it the selected character's portrait."""
        pick_files(
            self, "Choose a portrait", PICTURE_FILES, lambda paths: self.set_portrait(paths[0])
        )

    def set_portrait(self, path: Path) -> None:
        """Make the picture in this file the selected character's portrait."""
        if shown := shown_character(self._controller.situation):
            store_picture(self, self._controller, path, PORTRAIT_SIDE, shown.set_portrait)

    def _show_or_hide_history(self) -> None:
        """Show the History button if a session has ended and the player's name leaves room."""
        self.history.setVisible(self._has_history and self.width() >= theme.scaled(470))

    def _make_invitation(self) -> QWidget:
        """Make the page that invites the user to make the first character."""
        make_button = Button("Make a character", self.add_character, "primary")
        heading = label("Nobody is here yet", "title")
        advice = label("Make one character for each player. A name is enough to begin.", wrap=True)
        for text in (heading, advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        invitation = in_frame(
            column(
                STRETCH, heading, advice, 6, row(STRETCH, make_button, STRETCH), STRETCH, margin=20
            )
        )
        invitation.setFocusProxy(make_button)
        return invitation

    def _on_portrait_clicked(self) -> None:
        """Ask for a portrait or, if there is one, open a menu to change or remove it."""
        shown = shown_character(self._controller.situation)
        removal = shown.remove_portrait if shown else None
        if removal is None:
            self.choose_portrait()
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Choose another picture…", self.choose_portrait)
        menu.addAction(removal.label, lambda: apply_choice(self._controller, removal))
        menu.popup(self.portrait.mapToGlobal(self.portrait.rect().bottomLeft()))
