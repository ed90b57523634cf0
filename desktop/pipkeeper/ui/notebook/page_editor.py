"""Shows one page of the notebook, and lets the GM edit it in place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.lookup import LabelledSetting
from pipkeeper.notes.document import Run
from pipkeeper.notes.mentions import Mentions
from pipkeeper.notes.renaming import Renaming
from pipkeeper.play.notebook import current_page, updates_to_open_notebook
from pipkeeper.play.notebook_offers import (
    PagePart,
    edit_page_aliases,
    edit_page_aspects,
    edit_page_figure,
    edit_page_text,
    edit_page_title,
)
from pipkeeper.play.notebook_page import (
    advice_on_secrets,
    describe_page,
    matches_lines,
    possible_figures,
)
from pipkeeper.rules.notebook_page import PAGE_KINDS, Page, PageKind, page_kind_name
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.ruleset import SettingValue
from pipkeeper.ui.notebook.commands import NEW_PAGE_LABELS, PageCommands
from pipkeeper.ui.notebook.connections import PageConnections
from pipkeeper.ui.notebook.page_icons import PictureButton
from pipkeeper.ui.notebook.page_text import PageText
from pipkeeper.ui.notebook.pasted_pictures import has_picture, pasted_picture, picture_in
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.key_names import native_keys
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
from pipkeeper.ui.widgets.pickers import CheckBox, DropDown, Stepper
from pipkeeper.ui.widgets.popup_menu import PopupMenu
from pipkeeper.ui.widgets.properties import (
    enable_unless,
    escape_ampersands,
    set_tooltip,
    with_accessible_name,
)
from pipkeeper.ui.widgets.writing_area import writing_area


class _SingleClickButton(Button):
    """Ignores the second click of a double click.

    The first click may have opened the page, and the second must not reveal anything.
    """

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class PageEditor(Panel):
    """Shows one notebook page's title, text, secret, numbers and buttons for editing."""

    def __init__(self, commands: PageCommands, go_to_list: Callable[[], object]) -> None:
        super().__init__()
        self._commands = commands
        controller = commands.controller
        self._controller = controller
        self._page = Page(id=0)
        self._picture = PictureButton(controller)
        self._picture.clicked.connect(self._open_picture_menu)
        self._mentions = Mentions()
        # The change of title that is being typed, and the notebook as its last key left it.
        self._renaming: tuple[Renaming, tuple[Page, ...]] | None = None
        self.title = LineField(
            pgettext("part of a page", "Title"), self._rename, _("A name or title"), "name"
        )
        self.title.min_text_scale = 0.6
        self.title.installEventFilter(self)
        self.text = self._make_text(_("The page's text"), "text")
        self.secret = self._make_text(pgettext("part of a page", "Secret"), "secret")
        self.title.returnPressed.connect(self.text.edit)
        self.setAcceptDrops(True)
        self._kind = DropDown(_("Kind of page"), lambda kind: commands.set_kind(self._page, kind))
        self._kind.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._kind.setMinimumContentsLength(0)
        self._pinned = CheckBox(
            pgettext("state of a page", "Pinned"), lambda on: commands.pin(self._page, on)
        )
        set_tooltip(
            self._pinned, _("Pinned pages are listed under the party, and on the GM's sheet.")
        )
        self._revealed = CheckBox(
            pgettext("state of a page", "Revealed"), lambda on: commands.reveal(self._page, on)
        )
        set_tooltip(
            self._revealed, _("Players may see its title, picture and text, but never its secret.")
        )
        self._show_button = _SingleClickButton(
            "", lambda: commands.show_or_stop_showing(self._page), "chip"
        )
        set_tooltip(
            self._show_button,
            _("Its title, picture and text go on the players' screen, which F5 opens."),
        )
        self._start_button = _SingleClickButton(
            "", lambda: commands.start_scene(self._page), "chip"
        )
        self._roll_button = _SingleClickButton(
            _("Bring into the roll"), lambda: commands.rolls.bring_in(self._page), "chip"
        )
        self._figures: dict[str, tuple[QWidget, Stepper | CheckBox]] = {}
        for setting in possible_figures(controller.rules):
            changed = partial(self._set_figure, setting.key)
            control: Stepper | CheckBox
            box: QWidget
            if isinstance(setting.value, bool):
                control = CheckBox(setting.label, changed)
                box = control
            else:
                # Translators: a screen reader's name for a page's number, such as "Its Pain".
                control = Stepper(_("Its {label}").format(label=setting.label), changed)
                box = in_frame(row(label(setting.label), control, gap=6))
            set_tooltip(box, setting.hint)
            self._figures[setting.key] = (box, control)
        self._aspects = TextField(
            _("Their aspects"),
            self._set_aspects,
            _("One to a line. A player may tag them."),
            "written",
        )
        self._aspect_box = in_frame(column(row(8, caption(_("Aspects"))), self._aspects, gap=0))
        self._aliases = TextField(
            _("Its other names"),
            self._set_aliases,
            _("One to a line. A link may use any."),
            "written",
        )
        self._alias_box = in_frame(column(row(8, caption(_("Also called"))), self._aliases, gap=0))
        self.connections = PageConnections(controller, self._mentions)
        self.connections.page_wanted.connect(self._open_page)
        self._secrets_advice = label(role="muted", wrap=True)
        self._secrets_advice.setIndent(8)
        self._text_caption = caption("")
        self._advice = label(role="muted", wrap=True)
        self._advice.setIndent(8)

        back = Button(_("‹ All pages"), go_to_list, "quiet")
        self._more = with_accessible_name(
            Button(_("More"), self._open_page_menu, "quiet"), _("More for this page")
        )
        states = in_frame(FlowLayout(self._kind, self._pinned, self._revealed, gap=4))
        names = column(
            row(self.title, back, gap=0),
            with_stretch(row(8, states, self._more, gap=0), states),
            gap=1,
        )
        head = row(self._picture, names, gap=6, margin=(16, 8, 6, 7))
        figures = (box for box, _control in self._figures.values())
        actions = in_frame(
            FlowLayout(*figures, self._roll_button, self._start_button, self._show_button, gap=8)
        )
        secret = column(
            row(8, caption(_("Secret · only you ever see this"))),
            self.secret,
            gap=0,
            margin=(0, 7, 0, 3),
        )
        self._scroll = writing_area(
            column(
                row(8, actions, gap=0),
                self._advice,
                column(row(8, self._text_caption), self.text, self._secrets_advice, gap=0),
                in_frame(secret, "secret"),
                self._aspect_box,
                self._alias_box,
                self.connections,
                STRETCH,
                margin=(12, 8, 12, 8),
            )
        )
        self.setLayout(
            with_stretch(column(head, separator_line(), self._scroll, gap=0), self._scroll)
        )
        # Not a text field: the next digit may be meant for the roll.
        self.setFocusProxy(back)

    def redraw(self) -> None:
        controller = self._controller
        situation = controller.situation
        page = current_page(situation) or self._page
        is_another_page = page.id != self._page.id
        self._page = page
        display = describe_page(situation, controller.rules, self._commands.rolls.stage, page)
        if is_another_page:
            self._scroll.verticalScrollBar().setValue(0)
            self._renaming = None
        # Finding links looks at every page, so it waits until the writing is done.
        is_writing = any(box.is_editing and box.hasFocus() for box in (self.text, self.secret))
        if is_another_page or not (is_writing or controller.is_typing):
            self._mentions.update(controller.campaign.notebook)
        self.connections.show_page(page)
        self._picture.show_page(page)
        self.title.show_text(page.title, page.id)
        self.text.show_page(page, self._mentions.directory)
        if is_another_page or not controller.is_typing:
            self._advise_on_secrets()
        self.text.set_hint(display.text_hint)
        self.secret.show_page(page, self._mentions.directory)
        self.secret.set_hint(display.secret_hint)
        self._kind.show_choices([(kind, page_kind_name(kind)) for kind in PAGE_KINDS], page.kind)
        self._pinned.setChecked(page.pinned)
        self._revealed.setChecked(page.revealed)
        self._text_caption.setText(display.text_caption)
        self._show_figures(display.figures)
        self._aspect_box.setVisible(display.has_aspects)
        if is_another_page or not matches_lines(page.aspects, self._aspects.storable_text()):
            self._aspects.show_text("\n".join(page.aspects), page.id)
        if is_another_page or not matches_lines(page.aliases, self._aliases.storable_text()):
            self._aliases.show_text("\n".join(page.aliases), page.id)
        if not self.title.hasFocus() or is_another_page:
            self._alias_box.setVisible(bool(page.aliases) or self._aliases.hasFocus())
        self._roll_button.setVisible(display.offers_roll)
        if display.offers_roll:
            enable_unless(self._roll_button, display.why_not_roll, native_keys("Ctrl+Shift+A"))
        if start := display.start_scene:
            self._start_button.set_label(start.label)
            enable_unless(self._start_button, start.why_not, _("The journal is grouped under it."))
        self._start_button.setVisible(start is not None)
        self._show_button.set_label(display.show_to_players.label)
        show_or_hide_text(self._advice, display.advice)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take a picture that is pasted in the title as the page's picture."""
        if data := pasted_picture(event):
            self._commands.set_picture(self._page, picture_in(data))
        return data is not None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_picture(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self._commands.set_picture(self._page, picture_in(event.mimeData()))

    def _make_text(self, name: str, part: PagePart) -> PageText:
        """Create the box for the page's text or its secret."""
        box = PageText(name, partial(self._write_text, part), self._controller, part == "secret")
        box.link_chosen.connect(self._follow_link)
        box.task_ticked.connect(lambda text: self._commands.tick(self._page, part, text))
        box.picture_given.connect(lambda data: self._insert_picture(box, part, data))
        box.picture_chosen.connect(lambda key: self._commands.enlarge_picture(self._page, key))
        box.mode_changed.connect(self._advise_on_secrets)
        box.mode_changed.connect(self._list_connections)
        return box

    def _list_connections(self) -> None:
        self._mentions.update(self._controller.campaign.notebook)
        self.connections.show_page(self._page)

    def _advise_on_secrets(self) -> None:
        """Say under the Markdown if part of it is secret. Formatted, the text shows that itself."""
        advice = advice_on_secrets(self._page) if self.text.is_editing else ""
        show_or_hide_text(self._secrets_advice, advice)

    def _insert_picture(self, box: PageText, part: PagePart, data: QMimeData) -> None:
        """Put a pasted or dropped picture in the text or the secret, and show it."""
        self._commands.insert_picture(self._page, part, box.around_cursor(), picture_in(data))
        box.stop_editing()

    def _show_figures(self, figures: dict[str, LabelledSetting]) -> None:
        """Show the numbers and switches that the page brings to a roll, and hide the others."""
        for key, (box, control) in self._figures.items():
            setting = figures.get(key)
            box.setVisible(setting is not None)
            if setting is None:
                continue
            if isinstance(control, Stepper):
                value = int(setting.value)
                control.show_value(value, setting.low, max(setting.high, value))
            else:
                control.setChecked(bool(setting.value))

    def _follow_link(self, run: Run, point: QPoint) -> None:
        """Open a link's page at its heading, offer to make the page, or copy an outside address."""
        if run.link is None:
            QApplication.clipboard().setText(run.address)
            self._controller.notice.emit(_("The address is copied. Paste it into a browser."))
            return
        name, heading = run.link.page, run.link.heading
        if page := self._mentions.directory.find(name) if name else self._page:
            self._open_page(page.id)
            if heading:
                # The page must be laid out before it can be scrolled.
                QTimer.singleShot(0, self, partial(self._scroll_to_heading, heading))
            return
        title = run.link.title or name
        menu = PopupMenu(self)
        # Translators: it heads a menu of the kinds of page: "A person", "A threat" and so on.
        words = _("Make a page for “{title}”:").format(title=shortened(title, 30))
        menu.addAction(escape_ampersands(words)).setEnabled(False)
        for kind, text in NEW_PAGE_LABELS.items():
            menu.add_item(_(text), partial(self._make_page, kind, title))
        menu.open_at(point)

    def _make_page(self, kind: PageKind, title: str) -> None:
        if self._commands.create(kind, title, pinned=False):
            self.text.edit()

    def _scroll_to_heading(self, heading: str) -> None:
        """Bring a heading of the text or the secret to the top, or say that there is none."""
        # A new height passes up through the text's box, the page and the scroll area in turn.
        for _level in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for box in (self.text, self.secret):
            if (top := box.top_of_heading(heading.rpartition("#")[2])) is not None:
                bar = self._scroll.verticalScrollBar()
                bar.setValue(bar.value() + box.mapTo(self._scroll, QPoint(0, top)).y())
                return
        self._controller.notice.emit(
            _("This page has no heading “{heading}”.").format(heading=shortened(heading, 60))
        )

    def _open_page(self, page_id: int) -> None:
        self.setFocus()
        self._controller.change_drafts(
            *updates_to_open_notebook(self._controller.situation, page_id)
        )

    def _rename(self, title: str) -> None:
        """Save what was typed in the title, and keep the links to the page."""
        controller = self._controller
        pages = controller.campaign.notebook
        if self._renaming and self._renaming[1] == pages:
            renaming = self._renaming[0]
        else:
            renaming = Renaming(self._page, pages)
        controller.apply_typing(*edit_page_title(self._page, renaming, title))
        self._renaming = renaming, controller.campaign.notebook

    def _set_aliases(self, text: str) -> None:
        """Save the page's other names, one from each line that was typed."""
        self._controller.apply_typing(*edit_page_aliases(self._page, text))

    def _edit_aliases(self) -> None:
        self._alias_box.show()
        self._aliases.setFocus()
        QTimer.singleShot(0, self, partial(self._scroll.ensureWidgetVisible, self._aliases))

    def _write_text(self, part: PagePart, text: str) -> None:
        """Save what was typed in the page's text or secret."""
        self._controller.apply_typing(*edit_page_text(self._page, part, text))

    def _set_aspects(self, text: str) -> None:
        """Save the page's aspects, one from each line that was typed."""
        self._controller.apply_typing(*edit_page_aspects(self._page, text))

    def _set_figure(self, key: str, value: SettingValue) -> None:
        """Save a number or a switch that the page brings to a roll."""
        self._controller.apply_typing(
            *edit_page_figure(self._controller.rules, self._page, key, value)
        )

    def _open_picture_menu(self) -> None:
        """Offer to show, change or remove the page's picture, or ask for one if it has none."""
        if not self._page.picture and not self._page.inline_pictures:
            self._commands.choose_picture(self._page)
            return
        menu = PopupMenu(self)
        self._commands.add_picture_items(menu, self._page)
        menu.open_under(self._picture)

    def _open_page_menu(self) -> None:
        menu = self._commands.build_menu(self._page, self._commands.neighbour_in_notebook)
        menu.addSeparator()
        menu.add_item(_("&Other names for links"), self._edit_aliases)
        menu.open_under(self._more)
