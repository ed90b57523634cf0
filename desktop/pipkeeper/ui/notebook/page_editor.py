"""Shows one page of the notebook, and lets the GM edit it in place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.notebook import KIND_NAMES, open_page, turning_to
from pipkeeper.play.notebook_offers import (
    PagePart,
    edit_page_aspects,
    edit_page_figure,
    edit_page_text,
)
from pipkeeper.play.notebook_page import (
    describe_page,
    matches_aspects,
    page_links,
    possible_figures,
)
from pipkeeper.rules.page import Page
from pipkeeper.rules.ruleset import Setting, Value
from pipkeeper.ui.notebook.commands import PageCommands
from pipkeeper.ui.notebook.emblems import PictureButton
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    Rows,
    allow,
    boxed,
    caption,
    column,
    label,
    named,
    row,
    rule_line,
    say,
    tip,
    wide,
)
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.flow import Flow
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.pickers import Chip, Chooser, Stepper, Switch
from pipkeeper.ui.widgets.popup import Popup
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
        desk = commands.desk
        self._desk = desk
        self._page = Page(id=0)
        self._picture = PictureButton(desk)
        self._picture.clicked.connect(self._open_picture_menu)
        self.title = LineField(
            "Title", partial(self._write_text, "title"), "A name or title", "name"
        )
        self.title.least = 0.6
        self.text = TextField(
            "The page's text", partial(self._write_text, "text"), "", "written", 2
        )
        self.secret = TextField("Secret", partial(self._write_text, "secret"), "", "written", 2)
        self.title.returnPressed.connect(self.text.setFocus)
        self._kind = Chooser("Kind of page", lambda kind: commands.set_kind(self._page, kind))
        self._kind.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self._kind.setMinimumContentsLength(0)
        self._pinned = Switch("Pinned", lambda on: commands.pin(self._page, on))
        tip(self._pinned, "Pinned pages are listed under the party, and on the GM's sheet.")
        self._revealed = Switch("Revealed", lambda on: commands.reveal(self._page, on))
        tip(self._revealed, "Players may see its title, picture and text, but never its secret.")
        self._show_button = _SingleClickButton("", lambda: commands.show(self._page), "chip")
        tip(
            self._show_button,
            "Its title, picture and text go on the players' screen, which F5 opens.",
        )
        self._start_button = _SingleClickButton(
            "", lambda: commands.start_scene(self._page), "chip"
        )
        self._roll_button = _SingleClickButton(
            "Bring into the roll", lambda: commands.rolls.bring_in(self._page), "chip"
        )
        self._figures: dict[str, tuple[QWidget, Stepper | Switch]] = {}
        for setting in possible_figures(desk.rules):
            changed = partial(self._set_figure, setting.key)
            control: Stepper | Switch
            box: QWidget
            if isinstance(setting.value, bool):
                control = Switch(setting.label, changed)
                box = control
            else:
                control = Stepper(f"Its {setting.label}", changed)
                box = boxed(row(label(setting.label), control, gap=6))
            tip(box, setting.hint)
            self._figures[setting.key] = (box, control)
        self._aspects = TextField(
            "Their aspects", self._set_aspects, "One to a line. A player may tag them.", "written"
        )
        self._aspect_box = boxed(column(row(8, caption("Aspects")), self._aspects, gap=0))
        self._links = Rows(lambda: Chip(self._follow_link, "quiet"), Flow(gap=0))
        # The page's id and the notebook that the links were worked out from.
        self._links_source: object = None
        self._text_caption = caption("")
        self._advice = label(role="muted", wrap=True)
        self._advice.setIndent(8)

        back = Button("‹ All pages", go_to_list, "quiet")
        self._more = named(Button("More", self._open_page_menu, "quiet"), "More for this page")
        states = boxed(Flow(self._kind, self._pinned, self._revealed, gap=4))
        names = column(
            row(self.title, back, gap=0), wide(row(8, states, self._more, gap=0), states), gap=1
        )
        head = row(self._picture, names, gap=6, margin=(16, 8, 6, 7))
        figures = (box for box, _ in self._figures.values())
        actions = boxed(
            Flow(*figures, self._roll_button, self._start_button, self._show_button, gap=8)
        )
        secret = column(
            row(8, caption("Secret · only you ever see this")),
            self.secret,
            gap=0,
            margin=(0, 7, 0, 3),
        )
        self._scroll = writing_area(
            column(
                row(8, actions, gap=0),
                self._advice,
                column(row(8, self._text_caption), self.text, gap=0),
                boxed(secret, "secret"),
                self._aspect_box,
                self._links,
                STRETCH,
                margin=(12, 8, 12, 8),
            )
        )
        self.setLayout(wide(column(head, rule_line(), self._scroll, gap=0), self._scroll))
        # Not a text field: the next digit may be meant for the roll.
        self.setFocusProxy(back)

    def redraw(self) -> None:
        desk = self._desk
        situation = desk.situation
        page = open_page(situation) or self._page
        is_another_page = page.id != self._page.id
        self._page = page
        display = describe_page(situation, desk.rules, self._commands.rolls.stage, page)
        if is_another_page:
            self._scroll.verticalScrollBar().setValue(0)
        # Each key would otherwise look for every title in the whole text.
        if is_another_page or not desk.is_typing:
            self._show_links()
        self._picture.show_page(page)
        self.title.show_text(page.title, page.id)
        self.text.show_text(page.text, page.id)
        self.text.set_hint(display.text_hint)
        self.secret.show_text(page.secret, page.id)
        self.secret.set_hint(display.secret_hint)
        self._kind.show_choices(list(KIND_NAMES.items()), page.kind)
        self._pinned.setChecked(page.pinned)
        self._revealed.setChecked(page.revealed)
        self._text_caption.setText(display.text_caption)
        self._show_figures(display.figures)
        self._aspect_box.setVisible(display.has_aspects)
        if is_another_page or not matches_aspects(page, self._aspects.written()):
            self._aspects.show_text("\n".join(page.aspects), page.id)
        self._roll_button.setVisible(display.offers_roll)
        if display.offers_roll:
            allow(self._roll_button, display.why_not_roll, "Ctrl+Shift+A")
        if start := display.start_scene:
            self._start_button.set_label(start.label)
            allow(self._start_button, start.why_not, "The journal is grouped under it.")
        self._start_button.setVisible(start is not None)
        self._show_button.set_label(display.show_to_players.label)
        say(self._advice, display.advice)

    def _show_figures(self, figures: dict[str, Setting]) -> None:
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

    def _show_links(self) -> None:
        """Show a link to each other page that this page names, if any page has changed."""
        pages = self._desk.campaign.notebook
        if self._links_source == (self._page.id, pages):
            return
        self._links_source = (self._page.id, pages)
        links = page_links(self._page, pages)
        for chip, link in zip(self._links.take(len(links)), links, strict=True):
            chip.show_chip(link.page_id, link.label, False)

    def _follow_link(self, page_id: int, _: bool) -> None:
        """Open the page whose link was clicked."""
        self.setFocus()
        self._desk.change(*turning_to(self._desk.situation, page_id))

    def _write_text(self, part: PagePart, text: str) -> None:
        """Save what was typed in the page's title, text or secret."""
        self._desk.type(*edit_page_text(self._page, part, text))

    def _set_aspects(self, text: str) -> None:
        """Save the page's aspects, one from each line that was typed."""
        self._desk.type(*edit_page_aspects(self._page, text))

    def _set_figure(self, key: str, value: Value) -> None:
        """Save a number or a switch that the page brings to a roll."""
        self._desk.type(*edit_page_figure(self._desk.rules, self._page, key, value))

    def _open_picture_menu(self) -> None:
        """Offer to change or remove the page's picture, or ask for one if it has none."""
        if not self._page.picture:
            self._commands.choose_picture(self._page)
            return
        menu = Popup(self)
        self._commands.add_picture_items(menu, self._page)
        menu.open_under(self._picture)

    def _open_page_menu(self) -> None:
        menu = self._commands.build_menu(self._page, self._commands.neighbour_in_notebook)
        menu.open_under(self._more)
