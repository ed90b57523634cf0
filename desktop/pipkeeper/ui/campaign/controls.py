"""Defines the buttons and fields that show a stage's choices and pass them to the controller."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from pipkeeper.i18n import _
from pipkeeper.play.offers import NumberInput, OddsLadder, Offer, Option, SideOdds, TextInput
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.fitted_text import paint_fitted_text
from pipkeeper.ui.widgets.labels import ElidedLabel, caption
from pipkeeper.ui.widgets.layouts import STRETCH, column, row
from pipkeeper.ui.widgets.number_row import NumberRow
from pipkeeper.ui.widgets.pickers import CheckBox, Stepper
from pipkeeper.ui.widgets.popup_menu import MenuInWindow, unlight
from pipkeeper.ui.widgets.properties import enable_unless, escape_ampersands


def apply_choice(
    controller: AnyController, choice: Option | Offer, *, show_notice: bool = False
) -> None:
    """Apply a choice: an option changes drafts, and an offer applies its rule."""
    if isinstance(choice, Option):
        controller.change_drafts(*choice.updates)
    else:
        controller.apply_rule(choice.rule, updates=choice.updates, show_notice=show_notice)


class ChoiceButton(Button):
    """Shows one option or offer as a button, and hides when it is given none."""

    chosen = Signal()

    def __init__(
        self, controller: AnyController, role: str = "", *, checkable: bool = False
    ) -> None:
        super().__init__("", self._apply_choice, role)
        self._controller = controller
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
        enable_unless(
            self, choice.why_not, choice.hint if isinstance(choice, Option) else choice.effect
        )

    def _apply_choice(self) -> None:
        if self.choice:
            apply_choice(self._controller, self.choice)
            self.chosen.emit()


class OptionChips(WidgetList[ChoiceButton]):
    """Shows a list of options as small toggle buttons."""

    chosen = Signal()

    def __init__(
        self, controller: AnyController, layout: QLayout | None = None, role: str = "chip"
    ) -> None:
        super().__init__(self._make_chip, layout if layout is not None else row(gap=3))
        self._controller = controller
        self._role = role

    def show_options(self, options: Sequence[Option]) -> None:
        for chip, option in zip(self.show_widgets(len(options)), options, strict=True):
            chip.show_choice(option)

    def _make_chip(self) -> ChoiceButton:
        chip = ChoiceButton(self._controller, self._role, checkable=True)
        chip.chosen.connect(self.chosen)
        return chip


class OptionCheckBox(CheckBox):
    """Shows one option as a check box."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__("", lambda _on: apply_choice(controller, self._option))
        self._option = Option("", ())

    def show_option(self, option: Option) -> None:
        self._option = option
        self.setText(escape_ampersands(option.label))
        self.setAccessibleName(option.name)
        self.setChecked(option.chosen)
        enable_unless(self, option.why_not, option.hint)


class NumberInputStepper(Stepper):
    """Shows a number that a stage asks for, with buttons for one more and one less."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__("", lambda value: controller.change_drafts(*self._input.to(value)))
        self._input = NumberInput("", 0, 0, 0, lambda _value: ())

    def show_number(self, number: NumberInput) -> None:
        self._input = number
        self.set_name(number.name)
        self.show_value(number.value, number.low, number.high)
        enable_unless(self, number.why_not, number.hint)


class TextInputLine(LineField):
    """Shows a one-line text field for words that a stage asks for."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__("", lambda text: controller.change_drafts(*self._input.to(text)))
        self._input = TextInput("", "", lambda _value: ())

    def show_words(self, words: TextInput) -> None:
        self._input = words
        self.setAccessibleName(words.name)
        self.set_hint(words.hint)
        self.show_text(words.text, words.name)


def text_input_box(controller: AnyController, words: TextInput, lines: int = 1) -> TextField:
    """Return a text field of several lines for words that a stage asks for."""
    return TextField(
        words.name, lambda text: controller.change_drafts(*words.to(text)), words.hint, lines=lines
    )


class Ladder(NumberRow):
    """Shows the numbers that a stage offers to choose from, each with any odds."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__("", lambda value: controller.change_drafts(*self._input.to(value)))
        self._input = OddsLadder("", "", (), 0, lambda _value: ())

    def show_ladder(self, ladder: OddsLadder) -> None:
        self._input = ladder
        self.setAccessibleName(ladder.name)
        self.is_secret = ladder.is_secret
        enable_unless(self, ladder.why_not)
        self.show_bars(ladder.bars, ladder.value, ladder.slots, ladder.first)


class LadderRow(QWidget):
    """Shows a ladder of numbers, such as wagers, under a title and a note."""

    def __init__(self, controller: AnyController, title: str, *beside: QWidget) -> None:
        super().__init__()
        self.numbers = Ladder(controller)
        self._note = ElidedLabel("muted")
        heading = caption(title)
        if beside:
            head = row(heading, self._note, STRETCH, *beside)
        else:
            head = row(heading, STRETCH, self._note)
        self.setLayout(column(head, self.numbers, gap=0))

    def show_ladder(self, ladder: OddsLadder) -> None:
        self.numbers.show_ladder(ladder)
        # An empty label is a pixel shorter, which would move the numbers.
        self._note.setText(ladder.note or " ")


def fill_menu(
    menu: QMenu,
    controller: AnyController,
    groups: Sequence[Sequence[Option | Offer]],
    *,
    show_notice: bool = True,
) -> None:
    """Add a menu item for each choice, with a separator between the groups."""
    for group in groups:
        if group and not menu.isEmpty():
            menu.addSeparator()
        for choice in group:
            action = menu.addAction(escape_ampersands(choice.label))
            action.triggered.connect(
                lambda _checked=False, choice=choice: apply_choice(
                    controller, choice, show_notice=show_notice
                )
            )
            if isinstance(choice, Option) and choice.chosen:
                action.setCheckable(True)
                action.setChecked(True)
            hint = choice.hint if isinstance(choice, Option) else choice.effect
            enable_unless(action, choice.why_not, hint)


class MenuButton(Button):
    """Opens a menu whose items are worked out afresh each time."""

    def __init__(self, text: str, fill: Callable[[QMenu], object], role: str = "quiet") -> None:
        super().__init__(text, role=role)
        self.choices = attach_menu(self, fill)


def attach_menu(button: Button, fill: Callable[[QMenu], object]) -> QMenu:
    """Give a button a menu that is filled as it opens, and leaves the button unlit as it closes."""
    menu = MenuInWindow(button)
    menu.aboutToShow.connect(lambda: refill_menu(menu, fill))
    menu.aboutToHide.connect(lambda: unlight(button))
    button.setMenu(menu)
    # Otherwise a click would leave the ring of the keyboard's focus behind.
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return menu


def refill_menu(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    """Empty a menu and fill it again. If it stays empty, add an item that says so."""
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    fill(menu)
    if menu.isEmpty():
        menu.addAction(_("There is nothing to choose from")).setEnabled(False)


class OddsBySide(QWidget):
    """Shows each side's chances to win, stand off or fail, as a bar and in figures."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Odds by side"))
        self.sides: Sequence[SideOdds] = ()

    def show_odds(self, sides: Sequence[SideOdds]) -> None:
        self.sides = sides
        self.setVisible(bool(sides))
        self.setFixedHeight(theme.scaled(17) * len(sides))
        self.setAccessibleDescription(
            " ".join(f"{side.name} {side.description}." for side in sides)
        )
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
                paint_fitted_text(
                    painter, QRectF(0, top, width * 0.23, row_height), side.name, left
                )
                painter.setFont(theme.font(13))
                paint_fitted_text(
                    painter,
                    QRectF(width * 0.45, top, width * 0.55, row_height),
                    side.description,
                    left,
                )
                bar = QRectF(width * 0.24, top + 4, width * 0.19, row_height - 8)
                for colour, share in (
                    ("line", 1),
                    ("faint", sum(side.shares)),
                    ("accent", side.shares[0]),
                ):
                    painter.fillRect(
                        bar.adjusted(0, 0, bar.width() * (share - 1), 0), theme.colour(colour)
                    )
