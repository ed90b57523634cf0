"""Defines the buttons and fields that show a stage's choices and pass them to the controller."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from pipkeeper.play.offers import Ladder, Number, Offer, Option, SideOdds, Words
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    Rows,
    ShortLabel,
    allow,
    caption,
    column,
    literal,
    row,
)
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.lettering import write
from pipkeeper.ui.widgets.number_row import NumberRow
from pipkeeper.ui.widgets.pickers import Stepper, Switch


def take(desk: AnyDesk, choice: Option | Offer, *, tell: bool = False) -> None:
    """Apply a choice: an option changes drafts, and an offer applies its rule."""
    if isinstance(choice, Option):
        desk.change(*choice.updates)
    else:
        desk.do(choice.rule, updates=choice.updates, tell=tell)


class ChoiceButton(Button):
    """Shows one option or offer as a button, and hides when it is given none."""

    taken = Signal()

    def __init__(self, desk: AnyDesk, role: str = "", *, checkable: bool = False) -> None:
        super().__init__("", self._apply_choice, role)
        self._desk = desk
        self.choice: Option | Offer | None = None
        self.setCheckable(checkable)

    def show_choice(self, choice: Option | Offer | None) -> None:
        """Label and enable the button for this choice, or hide it for None."""
        self.choice = choice
        self.setVisible(choice is not None)
        if choice is None:
            return
        self.set_label(choice.label)
        if isinstance(choice, Option):
            self.setChecked(choice.chosen)
            self.setAccessibleName(choice.name)
        allow(self, choice.why_not, choice.hint if isinstance(choice, Option) else choice.effect)

    def _apply_choice(self) -> None:
        if self.choice:
            take(self._desk, self.choice)
            self.taken.emit()


class Chips(Rows[ChoiceButton]):
    """Shows a list of options as small toggle buttons."""

    taken = Signal()

    def __init__(self, desk: AnyDesk, layout: QLayout | None = None, role: str = "chip") -> None:
        super().__init__(self._make_chip, layout if layout is not None else row(gap=3))
        self._desk = desk
        self._role = role

    def show_options(self, options: Sequence[Option]) -> None:
        for chip, option in zip(self.take(len(options)), options, strict=True):
            chip.show_choice(option)

    def _make_chip(self) -> ChoiceButton:
        chip = ChoiceButton(self._desk, self._role, checkable=True)
        chip.taken.connect(self.taken)
        return chip


class Tick(Switch):
    """Shows one option as a check box."""

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__("", lambda _: take(desk, self._option))
        self._option = Option("", ())

    def show_option(self, option: Option) -> None:
        self._option = option
        self.setText(literal(option.label))
        self.setAccessibleName(option.name)
        self.setChecked(option.chosen)
        allow(self, option.why_not, option.hint)


class Counter(Stepper):
    """Shows a number that a stage asks for, with buttons for one more and one less."""

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__("", lambda value: desk.change(*self._input.to(value)))
        self._input = Number("", 0, 0, 0, lambda _: ())

    def show_number(self, number: Number) -> None:
        self._input = number
        self.set_name(number.name)
        self.show_value(number.value, number.low, number.high)
        allow(self, number.why_not, number.hint)


class Line(LineField):
    """Shows a one-line text field for words that a stage asks for."""

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__("", lambda text: desk.change(*self._input.to(text)))
        self._input = Words("", "", lambda _: ())

    def show_words(self, words: Words) -> None:
        self._input = words
        self.setAccessibleName(words.name)
        self.setPlaceholderText(words.hint)
        self.show_text(words.text, words.name)


def text_box(desk: AnyDesk, words: Words, lines: int = 1) -> TextField:
    """Return a text field of several lines for words that a stage asks for."""
    return TextField(words.name, lambda text: desk.change(*words.to(text)), words.hint, lines=lines)


class LadderRow(QWidget):
    """Shows a titled row of numbers to choose from, such as a wager, each with its odds."""

    def __init__(self, desk: AnyDesk, title: str, *beside: QWidget) -> None:
        super().__init__()
        self._input = Ladder("", "", (), 0, lambda _: ())
        self.numbers = NumberRow("", lambda value: desk.change(*self._input.to(value)))
        self._note = ShortLabel("muted")
        heading = caption(title)
        if beside:
            head = row(heading, self._note, STRETCH, *beside)
        else:
            head = row(heading, STRETCH, self._note)
        self.setLayout(column(head, self.numbers, gap=0))

    def show_ladder(self, ladder: Ladder) -> None:
        self._input = ladder
        numbers = self.numbers
        numbers.setAccessibleName(ladder.name)
        numbers.is_secret = ladder.is_secret
        allow(numbers, ladder.why_not)
        numbers.show_bars(ladder.bars, ladder.value, ladder.slots, ladder.first)
        self._note.setText(ladder.note)


def fill_menu(menu: QMenu, desk: AnyDesk, groups: Sequence[Sequence[Option | Offer]]) -> None:
    """Add a menu item for each choice, with a separator between the groups."""
    for group in groups:
        if not menu.isEmpty():
            menu.addSeparator()
        for choice in group:
            action = menu.addAction(literal(choice.label))
            action.triggered.connect(lambda _=False, choice=choice: take(desk, choice, tell=True))
            if isinstance(choice, Option) and choice.chosen:
                action.setCheckable(True)
                action.setChecked(True)
            hint = choice.hint if isinstance(choice, Option) else choice.effect
            allow(action, choice.why_not, hint)


class MenuButton(Button):
    """Opens a menu whose items are worked out afresh each time."""

    def __init__(self, text: str, fill: Callable[[QMenu], object], role: str = "quiet") -> None:
        super().__init__(text, role=role)
        self.choices = QMenu(self, toolTipsVisible=True)
        self.choices.aboutToShow.connect(lambda: refill(self.choices, fill))
        self.setMenu(self.choices)


def refill(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    """Empty a menu and fill it again. If it stays empty, add an item that says so."""
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    fill(menu)
    if menu.isEmpty():
        menu.addAction("There is nothing to choose from").setEnabled(False)


class OddsBySide(QWidget):
    """Shows each side's chances to win, stand off or fail, as a bar and in figures."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Odds by side")
        self.sides: Sequence[SideOdds] = ()

    def show_odds(self, sides: Sequence[SideOdds]) -> None:
        self.sides = sides
        self.setVisible(bool(sides))
        self.setFixedHeight(theme.scaled(17) * len(sides))
        self.setAccessibleDescription(" ".join(f"{side.name} {side.told}." for side in sides))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        row_height = theme.scaled(17)
        width = self.width()
        left = Qt.AlignmentFlag.AlignLeft
        with QPainter(self) as painter:
            for index, side in enumerate(self.sides):
                top = index * row_height
                painter.setPen(theme.colour("ink"))
                painter.setFont(theme.font(13, bold=True))
                write(painter, QRectF(0, top, width * 0.23, row_height), side.name, left)
                painter.setFont(theme.font(13))
                write(painter, QRectF(width * 0.45, top, width * 0.55, row_height), side.told, left)
                bar = QRectF(width * 0.24, top + 4, width * 0.19, row_height - 8)
                for colour, share in (
                    ("line", 1),
                    ("faint", sum(side.shares)),
                    ("accent", side.shares[0]),
                ):
                    painter.fillRect(
                        bar.adjusted(0, 0, bar.width() * (share - 1), 0), theme.colour(colour)
                    )
