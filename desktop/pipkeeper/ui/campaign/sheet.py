"""Shows a character's sheet: the portrait, name, player and notes around the game's own part."""

from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSlider, QApplication, QMenu, QWidget

from pipkeeper.exchange.pictures import PICTURE_FILES, PORTRAIT_SIDE
from pipkeeper.i18n import _, pgettext
from pipkeeper.play.offers import Option
from pipkeeper.play.sheet import edit_option, is_being_made, offer_new_character, shown_character
from pipkeeper.play.teaching import MAKING
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.campaign.sheet_fields import SheetLineField, SheetTextField
from pipkeeper.ui.campaign.sheet_parts import SheetWords, focus_field
from pipkeeper.ui.campaign.teaching.character_guide import MakingGuide
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.portraits import PortraitButton, paint_portrait, store_picture
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.dialogs import pick_files
from pipkeeper.ui.widgets.key_modifiers import is_unmodified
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

# The width of the portrait, the margins, and a short name of a player.
_PORTRAIT_AND_PLAYER = 200
_SCROLL_KEYS = {
    Qt.Key.Key_Up: QAbstractSlider.SliderAction.SliderSingleStepSub,
    Qt.Key.Key_Down: QAbstractSlider.SliderAction.SliderSingleStepAdd,
    Qt.Key.Key_PageUp: QAbstractSlider.SliderAction.SliderPageStepSub,
    Qt.Key.Key_PageDown: QAbstractSlider.SliderAction.SliderPageStepAdd,
}


class _Portrait(QWidget):
    """Shows the portrait on a sheet that is being read."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._controller = controller
        self._character: AnyCharacter | None = None

    def show_character(self, character: AnyCharacter) -> None:
        self._character = character
        self.setFixedSize(theme.scaled(74), theme.scaled(74))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._character:
            with QPainter(self) as painter:
                circle = QRectF(self.rect()).adjusted(4, 4, -4, -4)
                paint_portrait(painter, self._controller, self._character, circle)


class SheetPage(Panel):
    """Shows the selected character's whole sheet, or an invitation to make the first one."""

    def __init__(
        self, controller: AnyController, body: SheetBody, *, always_edited: bool = False
    ) -> None:
        super().__init__()
        self._controller = controller
        self._always_edited = always_edited
        self.body = body
        self._guide: MakingGuide | None = None
        self._option = Option("", ())
        # Whether the character is new, and the state for which the journal was last asked.
        self._is_new = False
        self._asked_at: object = None
        self._shown_id = 0
        self._picture = _Portrait(controller)
        self._has_history = False
        self.portrait = PortraitButton(controller)
        self.portrait.clicked.connect(self._on_portrait_clicked)
        self.name = SheetLineField(controller, _("Name"), role="name")
        self.name.min_text_scale = 0.6
        self.player = SheetWords(
            controller, _("Player"), _("Who plays them?"), "plain", one_line=True
        )
        self.player.next_part = body.first_field
        # Translators: the player's name follows, in a field of its own.
        self._played_by = label(_("Played by"), "muted")
        self.notes = SheetTextField(
            controller, _("Notes"), _("Anything to remember. The player may read it."), "written"
        )
        self.name.returnPressed.connect(self._leave_name)
        self.edit = Button("", lambda: apply_choice(controller, self._option), "quiet")
        # A click leaves the keyboard where it was, so that the next digit is still for the roll.
        self.edit.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._retired = label(role="warning", wrap=True)

        self.history = Button(pgettext("of a sheet", "History"), role="quiet")
        set_tooltip(self.history, _("See this sheet as each session ended."))

        byline = row(self.edit, 4, self._played_by, self.player, self.history, gap=0)
        with_stretch(byline, self.player).addStretch()
        names = column(STRETCH, self.name, byline, STRETCH, gap=0)
        head = row(self._picture, self.portrait, names, body.corner, margin=(14, 8, 18, 6))
        self.name.setMinimumWidth(140)
        head.setStretchFactor(names, 1)
        notes = column(row(8, caption(_("Notes")), gap=0), self.notes, gap=0)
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
        is_editing = self._redraw_edit_button()
        self.portrait.setVisible(is_editing)
        self._picture.setVisible(not is_editing)
        (self.portrait if is_editing else self._picture).show_character(shown.character)
        self.name.show_field(shown.name)
        self.player.show_field(shown.player, is_editing)
        self.player.setVisible(is_editing or bool(shown.player.text.strip()))
        self.notes.show_field(shown.notes)
        show_or_hide_text(self._retired, shown.retirement)
        self._has_history = shown.has_history
        self.body.is_editing = is_editing
        self.body.redraw()
        self._fit_byline()
        if self._guide:
            self._guide.is_sheet_edited = is_editing

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A sheet that is being read has few controls for Tab to scroll to.
        action = _SCROLL_KEYS.get(Qt.Key(event.key()))
        if action and is_unmodified(event):
            self._scroll.verticalScrollBar().triggerAction(action)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_byline()

    def add_below(self, guide: MakingGuide) -> None:
        """Add the guide under the sheet, where it stays in view however the sheet is scrolled."""
        self._guide = guide
        self._parts.addWidget(guide)

    def add_character(self) -> None:
        """Add a blank character, and put the keyboard in their name."""
        offer = offer_new_character(self._controller.situation, self._controller.rules)
        if self._controller.apply_rule(offer.rule, updates=offer.updates):
            self.name.setFocus()

    def choose_portrait(self) -> None:
        """Ask for a picture file, and make it the selected character's portrait."""
        pick_files(
            self,
            _("Choose a portrait"),
            _(PICTURE_FILES),
            lambda paths: self.set_portrait(paths[0]),
        )

    def set_portrait(self, path: Path) -> None:
        """Make the picture in this file the selected character's portrait."""
        if shown := shown_character(self._controller.situation):
            store_picture(self, self._controller, path, PORTRAIT_SIDE, shown.set_portrait)

    def _redraw_edit_button(self) -> bool:
        """Show Edit or Done, and return whether the sheet is being edited."""
        self.edit.setVisible(not self._always_edited)
        if self._always_edited:
            return True
        situation = self._controller.situation
        campaign = situation.campaign
        # The journal may be long, so it is not asked again for each letter that is typed.
        state = self._shown_id, situation.drafts[MAKING], campaign.table.roll, campaign.session
        if state != self._asked_at:
            self._asked_at = state
            self._is_new = is_being_made(situation)
        option = edit_option(situation, self.body.is_open(), self._is_new)
        focused = QApplication.focusWidget()
        if self._option.chosen and not option.chosen and focused and self.isAncestorOf(focused):
            # Qt would hand the keyboard from a hidden field to the notes.
            self.edit.setFocus()
        self._option = option
        self.edit.set_label(option.label)
        set_tooltip(self.edit, option.hint)
        return option.chosen

    def _leave_name(self) -> None:
        """Move on from the name: to the player's name, or to Edit if the sheet is being read."""
        focus_field(self.player if self.body.is_editing else self.edit)

    def _fit_byline(self) -> None:
        """Show "Played by" and the History button only if the player's name leaves room."""
        is_wide = self.width() >= theme.scaled(470)
        self.history.setVisible(is_wide and self._has_history)
        words = [self._played_by, self.edit, *([self.history] if self._has_history else [])]
        taken = sum(widget.sizeHint().width() for widget in (*words, self.body.corner))
        has_room = self.width() - taken >= theme.scaled(_PORTRAIT_AND_PLAYER)
        self._played_by.setVisible(is_wide and has_room and not self.player.isHidden())

    def _make_invitation(self) -> QWidget:
        """Make the page that invites the user to make the first character."""
        make_button = Button(_("Make a character"), self.add_character, "primary")
        heading = label(_("Nobody is here yet"), "title")
        advice = label(
            _("Make one character for each player. A name is enough to begin."), wrap=True
        )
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
        menu.addAction(_("Choose another picture…"), self.choose_portrait)
        menu.addAction(removal.label, lambda: apply_choice(self._controller, removal))
        menu.popup(self.portrait.mapToGlobal(self.portrait.rect().bottomLeft()))
