"""Shows the controls for declaring a Pool roll: GM dice, traits, wager and stakes."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.offers import OddsLadder, Option
from pipkeeper.play.pool.declaring_stage import DeclaringRoll
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import (
    ChoiceButton,
    Ladder,
    LadderRow,
    OptionCheckBox,
    OptionChips,
    fill_menu,
)
from pipkeeper.ui.campaign.declaring_panel import DeclaringPanel
from pipkeeper.ui.campaign.roller_row import ChosenMenu, RollerRow, wager_line
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import caption, label
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row
from pipkeeper.ui.widgets.properties import set_tooltip


class GmDice(Ladder):
    """Shows the GM's dice as a short row of numbers, which the arrow keys move along."""

    def show_ladder(self, ladder: OddsLadder) -> None:
        super().show_ladder(ladder)
        set_tooltip(self, ladder.why_not or ladder.note)
        self.setFixedWidth(theme.scaled(31) * len(ladder.bars))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            # A digit is the wager, wherever the keyboard is.
            event.ignore()
        else:
            super().keyPressEvent(event)


class PoolRollerRow(RollerRow[DeclaringRoll]):
    """Shows one roller's GM dice, traits and wager in a shared roll."""

    numbers: Ladder

    def __init__(self, controller: AnyController) -> None:
        super().__init__(controller)
        self._gm_dice = GmDice(controller)
        self._lethal = OptionCheckBox(controller)
        self._traits = ChosenMenu(lambda menu: fill_menu(menu, controller, [self.stage.traits()]))
        self.numbers = Ladder(controller)
        wagers = wager_line(self._traits, label(pgettext("noun", "Wager"), "muted"), self.numbers)
        self.lay_out(label(_("GM dice"), "muted"), self._gm_dice, self._lethal, under=wagers)

    def show_choices(self, name: str) -> None:
        stage = self.stage
        self._gm_dice.show_ladder(
            stage.gm_dice()._replace(name=_("GM dice for {name}").format(name=name))
        )
        self._lethal.show_option(
            stage.lethal()._replace(name=_("Lethal for {name}").format(name=name))
        )
        self._traits.show_chosen(
            _("Traits of {name}").format(name=name), stage.traits(), _("Traits…")
        )
        self.numbers.show_ladder(
            stage.wager()._replace(name=_("Wager for {name}").format(name=name))
        )


class DeclarePanel(DeclaringPanel[DeclaringRoll]):
    """Shows the controls for declaring a roll in The Pool."""

    def __init__(self, controller: AnyController, stage: DeclaringRoll) -> None:
        super().__init__(controller, stage, PoolRollerRow)
        self.gm_dice = GmDice(controller)
        self.lethal = OptionCheckBox(controller)
        self.traits = OptionChips(controller, FlowLayout())
        self._no_traits = label(_("No traits are underlined yet."), "muted", wrap=True)
        self._ladder = LadderRow(controller, pgettext("noun", "Wager"))
        self.numbers = self._ladder.numbers
        self.wager = self.numbers
        self.allow_words = ChoiceButton(controller)
        self.gifts = ChoiceButton(controller, "quiet")
        self.solo = in_frame(
            column(
                row(caption(_("GM dice")), self.gm_dice, STRETCH, self.lethal),
                column(caption(_("Traits")), self.traits, self._no_traits, gap=4),
                self._ladder,
                gap=7,
            )
        )
        self.lay_out(self.solo, self.rollers, self.allow_words)
        if layout := self.layout():
            layout.addWidget(self.gifts)

    def redraw(self) -> None:
        super().redraw()
        stages = (self.stage.for_side(side.who) for side in self.stage.sides)
        self.allow_words.show_choice(
            next(filter(None, (stage.extra_words() for stage in stages)), None)
        )
        self.gifts.show_choice(self.stage.gifts())

    def show_solo(self, stage: DeclaringRoll) -> None:
        self.gm_dice.show_ladder(stage.gm_dice())
        self.lethal.show_option(stage.lethal())
        self.traits.show_options(stage.traits())
        self.assign_number_keys(self.traits.shown)
        self._no_traits.setVisible(not self.traits.shown)
        self._ladder.show_ladder(stage.wager())

    def keyed_options(self) -> list[Option]:
        return self.stage.traits()

    def first_control(self) -> QWidget | None:
        """Return the GM's dice, where the keyboard goes first."""
        if self.stage.is_shared:
            return self.initial_focus()
        return self.gm_dice if self.gm_dice.isEnabled() else None
