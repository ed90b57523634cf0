"""One page of the notebook, edited in place like a sheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.notebook import named_in, open_page, turning_to
from pipkeeper.rules import notebook
from pipkeeper.rules.page import Page, PageKind
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.ruleset import Value
from pipkeeper.ui.notebook.commands import PageCommands
from pipkeeper.ui.notebook.emblems import KIND_NAMES, PictureButton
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

_HINTS: dict[PageKind, tuple[str, str]] = {
    "person": ("How they look and speak, and what is said of them.", "What they really want."),
    "threat": ("What the characters see and hear of it.", "What it will do, and its weakness."),
    "place": ("What anyone would notice on arriving.", "What is hidden here."),
    "scene": ("A few lines to read aloud.", "What is really going on, and what may follow."),
    "note": ("Anything that the players may learn one day.", "Anything that they may not."),
}


class _Once(Button):
    """The first of two quick clicks may have opened the page, and a second must reveal nothing."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class PageEditor(Panel):
    def __init__(self, commands: PageCommands, go_to_list: Callable[[], object]) -> None:
        super().__init__()
        self._commands = commands
        self._desk = desk = commands.desk
        self._page = Page(id=0)
        self._picture = PictureButton(desk)
        self._picture.clicked.connect(self._offer_picture)
        self.title = LineField("Title", partial(self._write, "title"), "A name or title", "name")
        self.title.least = 0.6
        self.text = TextField("The page's text", partial(self._write, "text"), "", "written", 2)
        self.secret = TextField("Secret", partial(self._write, "secret"), "", "written", 2)
        self.title.returnPressed.connect(self.text.setFocus)
        self._kind = Chooser("Kind of page", self._set_kind)
        self._kind.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self._kind.setMinimumContentsLength(0)
        self._pinned = Switch("Pinned", lambda on: commands.pin(self._page, on))
        tip(self._pinned, "Pinned pages are listed under the party, and on the GM's sheet.")
        self._revealed = Switch("Revealed", lambda on: commands.reveal(self._page, on))
        tip(self._revealed, "Players may see its title, picture and text, but never its secret.")
        self._show = _Once("", lambda: commands.show(self._page), "chip")
        self._start = _Once("Start this scene", lambda: commands.start(self._page), "chip")
        self._bring = _Once(
            "Bring into the roll", lambda: commands.rolls.bring_in(self._page), "chip"
        )
        self._figures: dict[str, tuple[QWidget, Stepper | Switch]] = {}
        for setting in desk.rules.page_figures(self._page):
            changed = partial(self._set_figure, setting.key)
            control: Stepper | Switch
            whole: QWidget
            if isinstance(setting.value, bool):
                control = whole = Switch(setting.label, changed)
            else:
                control = Stepper(f"Its {setting.label}", changed)
                whole = boxed(row(label(setting.label), control, gap=6))
            tip(whole, setting.hint)
            self._figures[setting.key] = (whole, control)
        self._aspects = TextField(
            "Their aspects", self._set_aspects, "One to a line. A player may tag them.", "written"
        )
        self._aspect_box = boxed(column(row(8, caption("Aspects")), self._aspects, gap=0))
        self._links = Rows(lambda: Chip(self._follow_link, "quiet"), Flow(gap=0))
        self._linked: object = None
        self._named: list[Page] = []
        self._who_sees = caption("")
        self._advice = label(role="muted", wrap=True)
        self._advice.setIndent(8)

        back = Button("‹ All pages", go_to_list, "quiet")
        self._more = named(Button("More", self._offer_menu, "quiet"), "More for this page")
        states = boxed(Flow(self._kind, self._pinned, self._revealed, gap=4))
        names = column(
            row(self.title, back, gap=0), wide(row(8, states, self._more, gap=0), states), gap=1
        )
        head = row(self._picture, names, gap=6, margin=(16, 8, 6, 7))
        figures = (whole for whole, _ in self._figures.values())
        actions = boxed(Flow(*figures, self._bring, self._start, self._show, gap=8))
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
                column(row(8, self._who_sees), self.text, gap=0),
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
        commands, rules = self._commands, self._desk.rules
        last, self._page = self._page, open_page(self._desk.situation) or self._page
        page = self._page
        if last.id != page.id:
            self._scroll.verticalScrollBar().setValue(0)
        # Each key would otherwise look for every title in the whole text.
        if last.id != page.id or not self._desk.is_typing:
            self._show_links()
        self._picture.show_page(page)
        self.title.show_text(page.title, page.id)
        for field, text, hint in zip(
            (self.text, self.secret), (page.text, page.secret), _HINTS[page.kind], strict=True
        ):
            field.show_text(text, page.id)
            field.set_hint(hint)
        self._kind.show_choices(list(KIND_NAMES.items()), page.kind)
        self._pinned.setChecked(page.pinned)
        self._revealed.setChecked(page.revealed)
        self._who_sees.setText(
            "THE PLAYERS KNOW THIS" if page.revealed else "FOR THE PLAYERS, ONCE REVEALED"
        )
        settings = {setting.key: setting for setting in notebook.figures(rules, page)}
        for key, (whole, control) in self._figures.items():
            whole.setVisible(key in settings)
            if (setting := settings.get(key)) and isinstance(control, Stepper):
                value = int(setting.value)
                control.show_value(value, setting.low, max(setting.high, value))
            elif setting and isinstance(control, Switch):
                control.setChecked(bool(setting.value))
        self._aspect_box.setVisible(page.can_oppose and rules.pages_have_aspects)
        typed = tuple(filter(None, map(one_line, self._aspects.written().split("\n"))))
        if last.id != page.id or typed != page.aspects:
            self._aspects.show_text("\n".join(page.aspects), page.id)
        self._bring.setVisible(page.can_oppose)
        if page.can_oppose:
            allow(self._bring, commands.rolls.why_not_bring_in(page), "Ctrl+Shift+A")
        self._start.setVisible(page.kind in ("scene", "place"))
        allow(self._start, commands.why_not_start(page), "The journal is grouped under it.")
        is_shown = commands.is_shown(page)
        self._show.set_label(
            "Stop showing"
            if is_shown
            else "Show to players"
            if page.revealed
            else "Reveal and show"
        )
        tip(self._show, "Its title, picture and text go on the players' screen, which F5 opens.")
        is_nameless = page.id == commands.playing and not page.revealed
        say(self._advice, "The chronicle names this scene only once it is revealed." * is_nameless)

    def _show_links(self) -> None:
        pages = self._desk.campaign.notebook
        if self._linked != (self._page.id, pages):
            self._linked, self._named = (self._page.id, pages), named_in(self._page, pages)
        for link, page in zip(self._links.take(len(self._named)), self._named, strict=True):
            link.show_chip(page.id, f"{page.in_brief} ›", False)

    def _follow_link(self, number: int, _: bool) -> None:
        self.setFocus()
        self._desk.change(*turning_to(self._desk.situation, number))

    def _write(self, part: notebook.Part, text: str) -> None:
        number = self._page.id
        self._desk.type(
            f"page {part}:{number}", lambda now: notebook.write(now, number, part, text)
        )

    def _set_aspects(self, text: str) -> None:
        rule = partial(notebook.set_aspects, number=self._page.id, phrases=text.split("\n"))
        self._desk.type(f"page aspects:{self._page.id}", rule)

    def _set_kind(self, kind: PageKind) -> None:
        self._desk.do(partial(notebook.set_kind, number=self._page.id, kind=kind))

    def _set_figure(self, key: str, value: Value) -> None:
        number, rules = self._page.id, self._desk.rules
        self._desk.type(
            f"page {key}:{number}", lambda now: notebook.set_figure(now, rules, number, key, value)
        )

    def _offer_picture(self) -> None:
        if not self._page.picture:
            self._commands.choose_picture(self._page)
            return
        menu = Popup(self)
        self._commands.offer_pictures(menu, self._page)
        menu.open_under(self._picture)

    def _offer_menu(self) -> None:
        self._commands.menu(self._page, self._commands.in_the_notebook).open_under(self._more)
