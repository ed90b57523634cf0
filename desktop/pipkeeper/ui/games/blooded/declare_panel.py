"""Shows the controls for declaring a risk: the sources of dice, then the wagers."""

from PySide6.QtWidgets import QMenu, QSizePolicy

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.play.blooded.wagers import DeclaringRisk
from pipkeeper.play.offers import Option
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import (
    Ladder,
    LadderRow,
    MenuButton,
    NumberInputStepper,
    OptionCheckBox,
    OptionChips,
    TextInputLine,
    fill_menu,
)
from pipkeeper.ui.campaign.declaring_panel import DeclaringPanel
from pipkeeper.ui.campaign.roller_row import ChosenMenu, RollerRow, wager_line
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.flow_layout import FlowLayout, wrapping_row
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import column, in_frame, row
from pipkeeper.ui.widgets.properties import set_tooltip

_TAG_HINT = N_("Turn an aspect of someone else against them, for more dice.")


def _list_tags(menu: QMenu, controller: AnyController, stage: DeclaringRisk) -> None:
    fill_menu(menu, controller, [*stage.taggable(), [stage.unwritten_tag()]])


class ContestantRow(RollerRow[DeclaringRisk]):
    """Shows one side's sources of dice and its secret wager in a contested risk."""

    numbers: Ladder

    def __init__(self, controller: AnyController) -> None:
        super().__init__(controller)
        self._opponent = TextInputLine(controller)
        # Translators: in a narrow field, for the name of an opponent.
        self._opponent.short_hint = pgettext("in an empty field", "Who?")
        self._opponent.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tag = MenuButton(
            pgettext("use of an aspect", "+ Tag"),
            lambda menu: _list_tags(menu, controller, self.stage),
        )
        set_tooltip(self._tag, _(_TAG_HINT))
        self._extra_dice = NumberInputStepper(controller)
        self._sources = ChosenMenu(lambda menu: fill_menu(menu, controller, self._source_groups()))
        self._wager_title = label(role="muted")
        self.numbers = Ladder(controller)
        self.heading.addWidget(self._opponent)
        wagers = wager_line(self._sources, self._wager_title, self.numbers)
        self.lay_out(self._tag, label(_("GM dice"), "muted"), self._extra_dice, under=wagers)

    def show_choices(self, name: str) -> None:
        stage = self.stage
        opponent = stage.opponent_name_input()
        self.name.setVisible(opponent is None)
        self._opponent.setVisible(opponent is not None)
        if opponent:
            self._opponent.show_words(opponent)
        for control in (self._opponent, self._tag):
            control.setFixedHeight(theme.scaled(28))
        self._tag.setAccessibleName(_("Tag for {name}").format(name=name))
        self._extra_dice.show_number(
            stage.extra_dice()._replace(name=_("GM dice for {name}").format(name=name))
        )
        sources = [option for group in self._source_groups() for option in group]
        placeholder = _("Virtue and aspects…") if sources else _("Only the GM's dice")
        self._sources.show_chosen(_("Dice of {name}").format(name=name), sources, placeholder)
        self._sources.setEnabled(bool(sources))
        # Translators: "Wagered" replaces "Wager" once a secret wager is made. Keep both short.
        titles = pgettext("noun", "Wager"), _("Wagered")
        self._wager_title.setText(titles[stage.has_wagered])
        self._wager_title.ensurePolished()
        widest = max(map(self._wager_title.fontMetrics().horizontalAdvance, titles))
        self._wager_title.setFixedWidth(max(theme.scaled(52), widest))
        self.numbers.show_ladder(
            stage.wager()._replace(name=_("Wager for {name}").format(name=name))
        )

    def _source_groups(self) -> list[list[Option]]:
        """Return the side's Virtues, its aspects and name, and the tags that it has made."""
        sheet = self.stage.sheet_options()
        from_sheet = [sheet.virtues, [*sheet.aspects, sheet.name]] if sheet else []
        return [*from_sheet, self.stage.tagged()]


class DeclarePanel(DeclaringPanel[DeclaringRisk]):
    """Shows the controls for declaring a risk in Houses of the Blooded."""

    def __init__(self, controller: AnyController, stage: DeclaringRisk) -> None:
        super().__init__(controller, stage, ContestantRow)
        self.virtues = OptionChips(controller, FlowLayout(gap=3), "tight")
        self.aspects = OptionChips(controller, FlowLayout(gap=3))
        self.name = OptionCheckBox(controller)
        self.tag = MenuButton(
            pgettext("use of an aspect", "+ Tag"),
            lambda menu: _list_tags(menu, controller, self.stage),
        )
        set_tooltip(self.tag, _(_TAG_HINT))
        self.tagged = OptionChips(controller, FlowLayout(gap=3))
        self.extra_dice = NumberInputStepper(controller)
        self._ladder = LadderRow(controller, _("Wagers"))
        self.numbers = self._ladder.numbers
        self.wager = self.numbers
        others = wrapping_row(
            row(self.name), row(self.tag), row(label(_("GM dice")), self.extra_dice, gap=5)
        )
        # Tags come last, so that nothing moves as they are added.
        self.solo = in_frame(
            column(self.virtues, self.aspects, others, self._ladder, self.tagged, gap=5)
        )
        self.lay_out(self.solo, self.rollers, gap=6)

    def show_solo(self, stage: DeclaringRisk) -> None:
        if sources := stage.sheet_options():
            self.virtues.show_options(sources.virtues)
            self.aspects.show_options(sources.aspects)
            self.name.show_option(sources.name)
        self.assign_number_keys([*self.virtues.shown, *self.aspects.shown])
        self.tagged.show_options(stage.tagged())
        self.extra_dice.show_number(stage.extra_dice())
        self._ladder.show_ladder(stage.wager())

    def keyed_options(self) -> list[Option]:
        sources = self.stage.sheet_options()
        return [*sources.virtues, *sources.aspects] if sources else []
