"""Defines the base of a roller's row in a shared roll, and the menu that holds its choices."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from pipkeeper.i18n.numbers import with_percent_sign
from pipkeeper.play.declaring_stage import AnyDeclaring
from pipkeeper.play.offers import Option
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import ChoiceButton, Ladder, attach_menu
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import ElidedButton
from pipkeeper.ui.widgets.labels import ElidedLabel, label
from pipkeeper.ui.widgets.layouts import column, row
from pipkeeper.ui.widgets.properties import set_style_property, set_tooltip

# With larger text than this, the name needs a line of its own.
_MOST_PERCENT_BESIDE_NAME = 115
_CHIP_PADDING = 10

DeclaringT = TypeVar("DeclaringT", bound=AnyDeclaring)


class ChosenMenu(ElidedButton):
    """Opens a menu of a roller's choices, and is labelled with those that are chosen."""

    def __init__(self, fill: Callable[[QMenu], object]) -> None:
        super().__init__("", role="chip")
        attach_menu(self, fill)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_chosen(self, name: str, options: Sequence[Option], placeholder: str) -> None:
        """Label the button with the chosen options, or with the placeholder if there are none."""
        chosen = ", ".join(option.label for option in options if option.chosen)
        self.set_label(chosen or placeholder)
        self.ensurePolished()
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance(placeholder) + _CHIP_PADDING)
        self.setAccessibleName(name)
        set_tooltip(self, chosen)


def wager_line(menu: ChosenMenu, title: QWidget, wagers: Ladder) -> QLayout:
    """Return a row's second line: a menu of choices, and a titled row of wagers."""
    line = row(menu, title, wagers, gap=5)
    for widget in (menu, title):
        line.setAlignment(widget, Qt.AlignmentFlag.AlignBottom)
    title.setMinimumHeight(theme.scaled(26))
    line.setStretchFactor(menu, 2)
    line.setStretchFactor(wagers, 3)
    return line


class RollerRow(QWidget, Generic[DeclaringT]):
    """Shows one roller's name, choices and chance. Each game adds its choices and lays it out."""

    # The stage as it offers this roller's choices.
    stage: DeclaringT
    # The roller's own row of numbers, if the game gives each roller one.
    numbers: Ladder | None = None

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self.controller = controller
        self.name = ElidedLabel("strong")
        # The controls beside it keep their places, however long the name is.
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.heading = row(self.name, gap=0)
        self.chance = label(role="strong")
        self.chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.leave = ChoiceButton(controller, "quiet")

    def lay_out(self, *choices: QWidget, under: QLayout | None = None) -> None:
        """Arrange the row as the name, these choices and the chance, over any second line."""
        if theme.scaled(100) > _MOST_PERCENT_BESIDE_NAME:
            lines = [row(self.heading, self.chance, self.leave, gap=5), row(*choices, gap=5)]
        else:
            lines = [row(self.heading, *choices, self.chance, self.leave, gap=5)]
        lines[0].setStretchFactor(self.heading, 2)
        menus = [choice for choice in choices if isinstance(choice, ChosenMenu)]
        for menu in menus:
            lines[-1].setStretchFactor(menu, 3)
        if len(lines) > 1 and not menus:
            lines[-1].addStretch(1)
        self.setLayout(column(*lines, *([under] if under else []), gap=1))

    def show_roller(self, stage: DeclaringT, chance: str, is_current: bool) -> None:
        """Fill the row with the roller who is choosing in this stage."""
        self.stage = stage
        name = stage.row_name(stage.declared)
        self.name.setText(name)
        set_tooltip(self.name, name)
        set_style_property(self.name, "role", "strong" if is_current else "")
        self.chance.setText(chance)
        self.chance.ensurePolished()
        widest = self.chance.fontMetrics().horizontalAdvance(with_percent_sign(100))
        self.chance.setFixedWidth(max(theme.scaled(38), widest))
        self.leave.show_choice(stage.leave_option())
        self.leave.setFixedHeight(theme.scaled(26))
        self.show_choices(name)

    def show_choices(self, name: str) -> None:
        """Make the game's controls agree with `stage`, and name them after this roller."""
        raise NotImplementedError
