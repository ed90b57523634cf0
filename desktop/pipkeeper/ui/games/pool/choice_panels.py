"""Shows the choices that follow a Pool roll: taking a reward, or facing death."""

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QSizePolicy, QWidget

from pipkeeper.i18n import _
from pipkeeper.play.pool.reward_and_death import DeathStage, RageGiver, RewardStage
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import ChoiceButton, NumberInputStepper, text_input_box
from pipkeeper.ui.campaign.panels import StagePanel
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.chance_bar import ChanceBar
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.labels import ElidedLabel, caption, label
from pipkeeper.ui.widgets.layouts import column, row, separator_line, with_stretch
from pipkeeper.ui.widgets.properties import set_style_property

_BUTTON_PADDING = 42


class RewardPanel(StagePanel[RewardStage]):
    """Offers the two rewards for a success: a die for the pool, or a Monologue of Victory."""

    def __init__(self, controller: AnyController, stage: RewardStage) -> None:
        super().__init__(controller, stage)
        self._heading = ElidedLabel("caption")
        self.take_die, self.take_monologue = ChoiceButton(controller), ChoiceButton(controller)
        self._effects = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.words = text_input_box(controller, stage.monologue_input(), lines=2)
        buttons = row(gap=6)
        bold = QFontMetrics(theme.font(15, bold=True))
        # Shares by the width of the words, because a button's own width changes with its role.
        offers = stage.take_die(), stage.take_monologue()
        for button, offer in zip((self.take_die, self.take_monologue), offers, strict=True):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            buttons.addWidget(button, bold.horizontalAdvance(offer.label) + _BUTTON_PADDING)
        # The explanations come last, because they grow when a Monologue is typed.
        self.lay_out(self._heading, buttons, self.words, *self._effects)

    def redraw(self) -> None:
        stage = self.stage
        self._heading.setText(stage.heading.upper())
        self.words.show_text(stage.monologue_input().text, stage.actor)
        buttons = self.take_die, self.take_monologue
        offers = stage.take_die(), stage.take_monologue()
        for button, effect, offer in zip(buttons, self._effects, offers, strict=True):
            button.show_choice(offer)
            effect.setText(offer.effect)
            set_style_property(
                button, "role", "primary" if button is self.initial_focus() else "second"
            )

    def initial_focus(self) -> QWidget:
        """Return the monologue's button if any words are typed, or else the die's."""
        return self.take_monologue if self.stage.monologue_input().text else self.take_die


class GiverRow(QWidget):
    """Shows one character who may give dice to a rage against death, and how many."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._name = ElidedLabel()
        self._keeps = label(role="muted")
        self.dice = NumberInputStepper(controller)
        self.setLayout(with_stretch(row(self._name, self._keeps, self.dice), self._name))

    def show_giver(self, giver: RageGiver) -> None:
        """Fill the row with a character's name, the dice that they give and what they keep."""
        self._name.setText(giver.name)
        self._keeps.setText(giver.keeps)
        self.dice.show_number(giver.dice)


class DeathPanel(StagePanel[DeathStage]):
    """Offers the choice between accepting death and raging against it."""

    def __init__(self, controller: AnyController, stage: DeathStage) -> None:
        super().__init__(controller, stage)
        self.words = text_input_box(controller, stage.monologue_input())
        self.accept = ChoiceButton(controller, "second")
        self.givers = WidgetList(lambda: GiverRow(controller), column(gap=1))
        self.survival = ChanceBar(_("Survival"))
        self.lay_out(
            with_stretch(row(self.words, self.accept), self.words),
            separator_line(),
            # Translators: "it" is death.
            caption(_("Or rage against it")),
            label(stage.advice, "muted", wrap=True),
            self.givers,
            self.survival,
        )

    def redraw(self) -> None:
        stage = self.stage
        self.words.show_text(stage.monologue_input().text, stage.actor)
        self.accept.show_choice(stage.accept())
        givers = stage.givers()
        survival = stage.survival()
        for giver_row, giver in zip(self.givers.show_widgets(len(givers)), givers, strict=True):
            giver_row.show_giver(giver)
        self.survival.setVisible(survival is not None)
        if survival:
            self.survival.show_chance(*survival)

    def initial_focus(self) -> QWidget | None:
        """Return a field to focus, never a button: one more Enter must not kill anybody."""
        return self.givers.shown[0].dice.number if self.givers.shown else self.words
