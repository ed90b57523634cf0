"""Defines the base of a roller's row in a shared roll, and the menu that holds its choices."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from pipkeeper.play.declaring_stage import AnyDeclaring
from pipkeeper.play.offers import Option
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import ChoiceButton, Ladder, attach_menu
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import ElidedButton
from pipkeeper.ui.widgets.labels import ElidedLabel, label
from pipkeeper.ui.widgets.layouts import column, row
from pipkeeper.ui.widgets.properties import set_style_property, set_tooltip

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
        self.setAccessibleName(name)
        set_tooltip(self, chosen)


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
        self.chance = label(role="strong")
        self.chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.leave = ChoiceButton(controller, "quiet")

    def lay_out_two_lines(
        self, top: QLayout, menu: QWidget, title: QWidget, wagers: Ladder
    ) -> None:
        """Arrange the row as this top line, over a menu of choices and a titled row of wagers."""
        bottom = row(menu, title, wagers, gap=5)
        for widget in (menu, title):
            bottom.setAlignment(widget, Qt.AlignmentFlag.AlignBottom)
        title.setMinimumHeight(theme.scaled(26))
        bottom.setStretchFactor(menu, 2)
        bottom.setStretchFactor(wagers, 3)
        self.setLayout(column(top, bottom, gap=1))

    def show_roller(self, stage: DeclaringT, chance: str, is_current: bool) -> None:
        """Fill the row with the roller who is choosing in this stage."""
        self.stage = stage
        name = stage.row_name(stage.declared)
        self.name.setText(name)
        set_tooltip(self.name, name)
        set_style_property(self.name, "role", "strong" if is_current else "")
        self.chance.setText(chance)
        self.chance.setFixedWidth(theme.scaled(38))
        self.leave.show_choice(stage.leave_option())
        self.leave.setFixedHeight(theme.scaled(26))
        self.show_choices(name)

    def show_choices(self, name: str) -> None:
        """Make the game's controls agree with `stage`, and name them after this roller."""
        raise NotImplementedError
