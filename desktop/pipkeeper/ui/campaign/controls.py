"""Controls that draw what a stage of play offers, and hand each choice to the desk."""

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
    if isinstance(choice, Option):
        desk.change(*choice.updates)
    else:
        desk.do(choice.rule, updates=choice.updates, tell=tell)


class ChoiceButton(Button):
    """It hides when it has nothing to offer."""

    taken = Signal()

    def __init__(self, desk: AnyDesk, role: str = "", *, marks: bool = False) -> None:
        super().__init__("", self._take, role)
        self._desk = desk
        self.choice: Option | Offer | None = None
        self.setCheckable(marks)

    def show_choice(self, choice: Option | Offer | None) -> None:
        self.choice = choice
        self.setVisible(choice is not None)
        if choice is None:
            return
        self.set_label(choice.label)
        if isinstance(choice, Option):
            self.setChecked(choice.chosen)
            self.setAccessibleName(choice.name)
        allow(self, choice.why_not, choice.hint if isinstance(choice, Option) else choice.effect)

    def _take(self) -> None:
        if self.choice:
            take(self._desk, self.choice)
            self.taken.emit()


class Chips(Rows[ChoiceButton]):
    taken = Signal()

    def __init__(self, desk: AnyDesk, layout: QLayout | None = None, role: str = "chip") -> None:
        super().__init__(self._make_chip, layout if layout is not None else row(gap=3))
        self._desk = desk
        self._role = role

    def show_options(self, options: Sequence[Option]) -> None:
        for chip, option in zip(self.take(len(options)), options, strict=True):
            chip.show_choice(option)

    def _make_chip(self) -> ChoiceButton:
        chip = ChoiceButton(self._desk, self._role, marks=True)
        chip.taken.connect(self.taken)
        return chip


class Tick(Switch):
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
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__("", lambda value: desk.change(*self._offered.to(value)))
        self._offered = Number("", 0, 0, 0, lambda _: ())

    def show_number(self, number: Number) -> None:
        self._offered = number
        self.set_name(number.name)
        self.show_value(number.value, number.low, number.high)
        allow(self, number.why_not, number.hint)


class Line(LineField):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__("", lambda text: desk.change(*self._offered.to(text)))
        self._offered = Words("", "", lambda _: ())

    def show_words(self, words: Words) -> None:
        self._offered = words
        self.setAccessibleName(words.name)
        self.setPlaceholderText(words.hint)
        self.show_text(words.text, words.name)


def text_box(desk: AnyDesk, words: Words, lines: int = 1) -> TextField:
    return TextField(words.name, lambda text: desk.change(*words.to(text)), words.hint, lines=lines)


class LadderRow(QWidget):
    def __init__(self, desk: AnyDesk, title: str, *beside: QWidget) -> None:
        super().__init__()
        self._offered = Ladder("", "", (), 0, lambda _: ())
        self.numbers = NumberRow("", lambda value: desk.change(*self._offered.to(value)))
        self._note = ShortLabel("muted")
        heading = caption(title)
        head = (
            row(heading, self._note, STRETCH, *beside)
            if beside
            else row(heading, STRETCH, self._note)
        )
        self.setLayout(column(head, self.numbers, gap=0))

    def show_ladder(self, ladder: Ladder) -> None:
        self._offered = ladder
        numbers = self.numbers
        numbers.setAccessibleName(ladder.name)
        numbers.is_secret = ladder.is_secret
        allow(numbers, ladder.why_not)
        numbers.show_bars(ladder.bars, ladder.value, ladder.slots, ladder.first)
        self._note.setText(ladder.note)


def fill_menu(menu: QMenu, desk: AnyDesk, groups: Sequence[Sequence[Option | Offer]]) -> None:
    for group in groups:
        if not menu.isEmpty():
            menu.addSeparator()
        for choice in group:
            action = menu.addAction(literal(choice.label))
            action.triggered.connect(lambda _=False, own=choice: take(desk, own, tell=True))
            if isinstance(choice, Option) and choice.chosen:
                action.setCheckable(True)
                action.setChecked(True)
            hint = choice.hint if isinstance(choice, Option) else choice.effect
            allow(action, choice.why_not, hint)


class MenuButton(Button):
    """Its choices are worked out only when it is opened."""

    def __init__(self, text: str, fill: Callable[[QMenu], object], role: str = "quiet") -> None:
        super().__init__(text, role=role)
        self.choices = QMenu(self, toolTipsVisible=True)
        self.choices.aboutToShow.connect(lambda: refill(self.choices, fill))
        self.setMenu(self.choices)


def refill(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    menu.clear()
    for inner in menu.findChildren(QMenu):
        inner.deleteLater()
    fill(menu)
    if menu.isEmpty():
        menu.addAction("There is nothing to choose from").setEnabled(False)


class OddsBySide(QWidget):
    """For each side, a bar of winning, standing off and failing, and the same in figures."""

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
        pitch, width, left = theme.scaled(17), self.width(), Qt.AlignmentFlag.AlignLeft
        with QPainter(self) as painter:
            for place, side in enumerate(self.sides):
                top = place * pitch
                painter.setPen(theme.colour("ink"))
                painter.setFont(theme.font(13, bold=True))
                write(painter, QRectF(0, top, width * 0.23, pitch), side.name, left)
                painter.setFont(theme.font(13))
                write(painter, QRectF(width * 0.45, top, width * 0.55, pitch), side.told, left)
                bar = QRectF(width * 0.24, top + 4, width * 0.19, pitch - 8)
                for colour, share in (
                    ("line", 1),
                    ("faint", sum(side.shares)),
                    ("accent", side.shares[0]),
                ):
                    painter.fillRect(
                        bar.adjusted(0, 0, bar.width() * (share - 1), 0), theme.colour(colour)
                    )
