"""Shows the controls for declaring a risk: the sources of dice, then the wagers."""

from pipkeeper.play.blooded.wagering import DeclaringRisk
from pipkeeper.ui.campaign.controls import (
    Chips,
    Counter,
    LadderRow,
    Line,
    MenuButton,
    Tick,
    fill_menu,
)
from pipkeeper.ui.campaign.declaring import DeclaringPanel
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import caption, column, label, row, say, tip
from pipkeeper.ui.widgets.flow import Flow, wrapping


class DeclarePanel(DeclaringPanel[DeclaringRisk]):
    """Shows the controls for declaring a risk in Houses of the Blooded."""

    def __init__(self, desk: AnyDesk, stage: DeclaringRisk) -> None:
        super().__init__(desk, stage)
        self.virtues = Chips(desk, Flow(gap=3), "tight")
        self.aspects = Chips(desk, Flow(gap=3))
        self._heading = caption("One Virtue, and any aspects")
        self.opponent = Line(desk)
        self.name = Tick(desk)
        self.tag = MenuButton("+ Tag", lambda menu: fill_menu(menu, desk, self.stage.taggable()))
        tip(self.tag, "Turn an aspect of someone else against them, for more dice.")
        self.tagged = Chips(desk, Flow(gap=3))
        self.tags, self.extra_dice = Counter(desk), Counter(desk)
        self._whose_dice = label()
        self._ladder = LadderRow(desk, "Wagers")
        self.numbers = self._ladder.numbers
        self.wager = self.numbers
        self._odds_note = label(role="muted", wrap=True)
        self.lay_out(
            column(self._heading, self.virtues, self.aspects, self.opponent, gap=4),
            wrapping(
                row(self.name),
                row(self.tag, self.tags, 6, gap=2),
                row(self._whose_dice, self.extra_dice, gap=5),
            ),
            self.tagged,
            self._ladder,
            self._odds_note,
            gap=5,
        )

    def redraw(self) -> None:
        super().redraw()
        stage = self.stage
        sources = stage.own()
        opponent = stage.opponent()
        self._heading.setVisible(not stage.is_shared)
        self.virtues.show_options(sources.virtues if sources else ())
        self.aspects.show_options(sources.aspects if sources else ())
        self.give_keys([*self.virtues.shown, *self.aspects.shown])
        self.name.setVisible(sources is not None)
        if sources:
            self.name.show_option(sources.name)
        self.opponent.setVisible(opponent is not None)
        if opponent:
            self.opponent.show_words(opponent)
        self.tagged.show_options(stage.tagged())
        self.tags.show_number(stage.tags())
        self._whose_dice.setText("From the GM" if sources else "Their dice")
        self.extra_dice.show_number(stage.extra_dice())
        self._ladder.show_ladder(stage.wager())
        say(self._odds_note, stage.odds_note)
