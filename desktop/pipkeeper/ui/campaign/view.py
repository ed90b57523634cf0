"""Lays out an open campaign: the party, sheet, notebook, journal and roll column."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QHelpEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QSplitter, QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.notebook import current_page, is_notebook_in_front
from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import shortened
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import Game
from pipkeeper.ui.campaign.not_saved_banner import NotSavedBanner
from pipkeeper.ui.campaign.party_list import PartyList
from pipkeeper.ui.campaign.reading_pane import ReadingPane
from pipkeeper.ui.campaign.roll_column import RollColumn
from pipkeeper.ui.campaign.sheet import SheetPage
from pipkeeper.ui.campaign.teaching.character_guide import MakingGuide
from pipkeeper.ui.campaign.teaching.hints import Hints
from pipkeeper.ui.campaign.teaching.lesson_card import LessonPanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.journal.panel import JournalPanel
from pipkeeper.ui.notebook.panel import NotebookPanel, PinnedPages
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.labels import ElidedLabel, caption
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    bring_into_view,
    column,
    in_frame,
    row,
    with_stretch,
)
from pipkeeper.ui.widgets.notices import Toast
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name

if TYPE_CHECKING:
    from pipkeeper.ui.campaign.teaching.rules_card import RulesCard

_DEFAULT_SPLITS = {"pages": (345, 280), "columns": (570, 465)}
# In a window this tall the journal has room enough, and the sheet and the notebook get the rest.
_TALL = 900
_SPLIT_WHEN_TALL = (640, 360)
_SPLIT_FOR_PAGE = (690, 310)
_SPLIT_FOR_SEARCH = (175, 450)
_COMMAND_KEYS = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier


class CampaignView(Panel):
    """Builds and redraws all the parts of an open campaign in the main window."""

    # The user has chosen what to do about a campaign that cannot be saved.
    copy_wanted = Signal()
    reopen_wanted = Signal()
    import_wanted = Signal()

    def __init__(self, controller: AnyController, game: Game) -> None:
        super().__init__()
        self.controller = controller
        self.game = game
        self._is_tall = False
        controller.setParent(self)
        parts = game.view()
        self.game_view = parts
        self.party = PartyList(controller, parts.play.character_status)
        self.sheet = SheetPage(controller, parts.sheet(controller))
        fields = {
            "name": [self.sheet.name, self.sheet.player],
            **parts.making_fields(self.sheet.body),
        }
        self.guide = MakingGuide(controller, parts.teaching, fields)
        self.sheet.add_below(self.guide)
        self.journal = JournalPanel(controller, parts.play.dice, parts.has_facts)
        self.roll_column = RollColumn(controller, parts)
        self.notebook = NotebookPanel(controller, self.roll_column)
        self.notebook.entry_wanted.connect(self.journal.show_entry)
        self.pinned = PinnedPages(controller, self.notebook)
        self.reading = ReadingPane(controller, self.sheet, self.notebook)
        self.aside = parts.aside(controller) if parts.aside else None
        self.banner = LazyWidget(
            lambda: NotSavedBanner(controller, self.copy_wanted.emit, self.reopen_wanted.emit)
        )
        self.lesson = LessonPanel(controller, parts.teaching, lambda: self.roll_column.stage)
        self.hints = Hints(self, parts.teaching)
        self._rules: RulesCard | None = None
        self._guide_has_room = False
        self._search_has_room = False
        self._page_has_room = False
        self.title = ElidedLabel("title", min_scale=0.75)
        self.status = ElidedLabel("muted")
        self._tools = row(gap=0)
        self._tool_buttons: list[tuple[Button, QAction, bool]] = []
        self._invites_import = False

        self.add_button = Button(_("+ New character"), self.sheet.add_character)
        # Otherwise a double click's second half would take the focus from the new name field.
        self.add_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        import_button = with_accessible_name(
            Button(pgettext("button, in little room", "Import"), self.import_wanted.emit, "quiet"),
            _("Bring in characters from files"),
        )
        set_tooltip(
            import_button, _("Bring in characters from Word, Markdown or other files (Ctrl+I)")
        )
        side = column(
            row(8, caption(_("Party")), STRETCH, import_button, gap=0),
            self.party,
            self.add_button,
            self.pinned,
            gap=6,
            margin=(8, 6, 8, 10),
        )
        if self.aside:
            side.addWidget(self.aside)
        # The party takes what it needs first, and the pinned pages have the rest.
        with_stretch(side, self.pinned).setStretchFactor(self.party, 100)
        self._side = in_frame(side, "side")

        # The status has a line of its own, so that large buttons cannot crowd it out.
        head = with_stretch(row(self.title, self._tools, gap=0), self.title)
        pages = self._make_splitter("pages", Qt.Orientation.Vertical, self.reading, self.journal)
        self._pages = pages
        middle = in_frame(
            with_stretch(
                column(
                    column(head, self.status, gap=0, margin=(6, 0, 0, 0)),
                    self.banner,
                    pages,
                    self.lesson,
                    gap=4,
                ),
                pages,
            )
        )
        columns = self._make_splitter(
            "columns", Qt.Orientation.Horizontal, middle, self.roll_column
        )
        self.roll_column.setMinimumWidth(theme.scaled(200) + 160)
        self.roll_column.setMaximumWidth(theme.scaled(200) + 300)
        table = in_frame(column(columns, margin=(12, 8, 12, 10)), "desk")
        self.setLayout(with_stretch(row(self._side, table, gap=0), table))

        self.toast = Toast(self, self.journal)
        controller.notice.connect(self.toast.show_message)
        controller.action_saved.connect(self.toast.hide)
        controller.changed.connect(self.redraw)
        self.party.clicked.connect(self.reading.show_sheet)
        self.party.activated.connect(self.reading.show_sheet)
        self.lesson.focus_lost.connect(self.roll_column.take_focus)
        self.guide.toggled.connect(self._make_room_for_guide)
        self.reading.focus_lost.connect(self.party.setFocus)
        self.journal.page_wanted.connect(self.notebook.open)
        self.journal.sheet_wanted.connect(self._show_sheet_of)
        self.journal.room_wanted.connect(self._make_room_for_search)
        self.journal.summary_wanted.connect(self.notebook.show_summary)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._save_typing)

    def add_tool_button(self, text: str, action: QAction, only_if_enabled: bool = False) -> None:
        """Add a button above the sheet that triggers this menu action."""
        button = Button(text, action.trigger, "quiet")
        button.accepts_double_click = action.autoRepeat()
        button.setCheckable(action.isCheckable())
        button.setChecked(action.isChecked())
        action.toggled.connect(button.setChecked)
        self._tools.addWidget(button)
        self._tool_buttons.append((button, action, only_if_enabled))

    def update_tool_buttons(self) -> None:
        """Give each button above the sheet its menu action's enabled state and tooltip."""
        for button, action, only_if_enabled in self._tool_buttons:
            button.setEnabled(action.isEnabled())
            button.setToolTip(action.toolTip())
            if only_if_enabled:
                button.setVisible(action.isEnabled())

    def focus_area(self, area: str) -> None:
        """Move the keyboard focus to an area: "party", "sheet", "roll" or "journal"."""
        if area == "roll":
            first_control = self.roll_column.panel.first_control()
            if first_control and not self.roll_column.is_typing_dice:
                first_control.setFocus()
                bring_into_view(first_control)
            else:
                self.roll_column.take_focus()
        elif area == "sheet":
            self.reading.show_sheet()
            if self.controller.selected is None:
                self.sheet.invitation.content.setFocus()
            else:
                self.sheet.name.setFocus()
        else:
            {"party": self.party, "journal": self.journal.list}[area].setFocus()

    def go_to_pinned(self) -> None:
        """Focus the pinned pages, or open the notebook's list if none is pinned."""
        if self.pinned.list.pages:
            self.pinned.list.setFocus()
        else:
            self.notebook.show_contents()

    @property
    def accepts_picture(self) -> bool:
        """Return whether there is a character or a page to receive a dropped picture."""
        return self.controller.selected is not None or self._page_in_front() is not None

    def set_picture(self, path: Path) -> None:
        """Give a dropped picture to the notebook page in front, or else to the character."""
        if page := self._page_in_front():
            self.notebook.commands.set_picture(page, path)
        else:
            self.sheet.set_portrait(path)

    def _page_in_front(self) -> Page | None:
        """Return the open notebook page, if the notebook is in front of the sheet."""
        situation = self.controller.situation
        return current_page(situation) if is_notebook_in_front(situation) else None

    def toggle_rules(self) -> None:
        """Show or hide the rules in brief."""
        self.controller.change_drafts(SHOW_RULES.to(not self.controller.drafts[SHOW_RULES]))

    def event(self, event: QEvent) -> bool:
        # It comes this far only if nothing under the pointer has a hint of its own.
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self.hints.show_hint_at(event.globalPos())
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (is_tall := self.height() >= _TALL) != self._is_tall:
            self._is_tall = is_tall
            self._divide_height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Not a shortcut, because on some keyboards Alt and a digit types a letter.
        number = event.key() - Qt.Key.Key_0
        if event.modifiers() & Qt.KeyboardModifier.AltModifier and 1 <= number <= 9:
            if not event.isAutoRepeat():
                self.roll_column.panel.handle_alt_digit(number)
        elif event.text().isdecimal() and not event.modifiers() & _COMMAND_KEYS:
            self.roll_column.handle_digit(event)
        elif event.key() == Qt.Key.Key_Escape and self.roll_column.is_typing_dice:
            self.roll_column.stop_typing()
        else:
            super().keyPressEvent(event)

    def redraw(self) -> None:
        """Make every part agree with the campaign and its drafts, unless dice are in the air."""
        controller = self.controller
        if controller.dice_in_the_air:
            return
        self.lesson.redraw()
        if controller.problem:
            save_status = _("Not saved")
        elif controller.is_typing:
            save_status = _("Saving…")
        else:
            save_status = _("Saved")
        self.title.setText(controller.campaign.name)
        scene = controller.story.scene
        session = _("Session {number}").format(number=controller.campaign.session)
        status = f"{session} · {save_status}"
        self.status.setText(f"{status} · {shortened(scene.name, 60)}" if scene else status)
        self._side.setFixedWidth(theme.scaled(110) + 112)
        if banner := self.banner.show_if(controller.problem is not None):
            banner.redraw()
        self.party.redraw()
        # No window has room for more rows than these.
        heights = map(self.party.sizeHintForRow, range(min(self.party.count(), 40)))
        self.party.setMaximumHeight(sum(heights) + 4)
        self.roll_column.redraw()
        for panel in (self.reading, self.pinned, self.journal, self.aside):
            if panel is not None:
                panel.redraw()
        self.guide.redraw()
        if (has_page := self._page_in_front() is not None) != self._page_has_room:
            self._page_has_room = has_page
            self._divide_height()
        if controller.selected is None and not self._invites_import:
            self._invite_import()
        if self._rules is None and controller.drafts[SHOW_RULES]:
            from pipkeeper.ui.campaign.teaching.rules_card import RulesCard

            self._rules = RulesCard(self, self._pages, controller, self.game_view.teaching.glossary)
        if self._rules:
            self._rules.redraw()

    def _invite_import(self) -> None:
        """Add importing to the foot of the invitation that an empty party shows."""
        self._invites_import = True
        button = Button(_("Or import characters from files…"), self.import_wanted.emit, "quiet")
        layout = self.sheet.invitation.content.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(layout.count() - 1, button, alignment=Qt.AlignmentFlag.AlignHCenter)

    def _show_sheet_of(self, who: int) -> None:
        """Select a character, and bring their sheet in front of the notebook."""
        self.controller.select(who)
        self.reading.show_sheet()

    def _make_room_for_guide(self, guide_is_shown: bool) -> None:
        """Shrink the journal while the guide to making a character shows, or restore it."""
        self._guide_has_room = guide_is_shown
        self._divide_height()

    def _make_room_for_search(self, is_searching: bool) -> None:
        """Enlarge the journal while it lists a search's results, or restore it."""
        self._search_has_room = is_searching
        self._divide_height()

    def _divide_height(self) -> None:
        """Share the height between the sheet and the journal. A search comes before the guide."""
        is_small = self._guide_has_room and not self._search_has_room
        self.journal.setMaximumHeight(theme.scaled(100) if is_small else self.maximumHeight())
        self._restore_splitter_sizes("pages", self._pages)
        above, below = self._pages.sizes()
        if self._search_has_room and below * _SPLIT_FOR_SEARCH[0] <= above * _SPLIT_FOR_SEARCH[1]:
            self._pages.setSizes([size * 10 for size in _SPLIT_FOR_SEARCH])

    def _restore_splitter_sizes(self, name: str, splitter: QSplitter) -> None:
        """Divide a splitter's room as the user last left it, or by the default."""
        # Only the proportions count; large numbers keep minimum sizes from distorting them.
        default = _SPLIT_WHEN_TALL if name == "pages" and self._is_tall else _DEFAULT_SPLITS[name]
        if name == "pages" and self._page_has_room and not self._is_tall:
            default = _SPLIT_FOR_PAGE
        sizes = self.controller.preferences.splits.get(name, default)
        splitter.setSizes([size * 10 for size in sizes])

    def _save_typing(self) -> None:
        if self.controller.is_typing:
            self.controller.save()

    def _make_splitter(self, name: str, direction: Qt.Orientation, *parts: QWidget) -> QSplitter:
        """Return a splitter of these widgets that keeps its position in the preferences."""
        splits = self.controller.preferences.splits
        splitter = QSplitter(direction, childrenCollapsible=False, handleWidth=10)
        for part in parts:
            splitter.addWidget(part)
        self._restore_splitter_sizes(name, splitter)

        def remember_sizes() -> None:
            """Keep the splitter's present sizes in the preferences."""
            first, second = splitter.sizes()
            # The room that a search borrows is not how the user likes the window.
            if not (name == "pages" and self._search_has_room):
                splits[name] = (first, second)

        splitter.splitterMoved.connect(remember_sizes)
        return splitter
