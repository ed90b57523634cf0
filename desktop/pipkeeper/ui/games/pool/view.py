"""The Pool's parts of the window, and which of its stages is showing."""

from functools import partial

from pipkeeper.rules.pool.length import words_over
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.prose import counted, dice
from pipkeeper.ui.campaign.game import GameView, Standing
from pipkeeper.ui.campaign.panels import Play, Stages
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.pool.choices import Death, Reward
from pipkeeper.ui.games.pool.declare import Declare
from pipkeeper.ui.games.pool.dice import STYLES
from pipkeeper.ui.games.pool.session_end import STEP, GiftStep, RefreshStep, WordsStep
from pipkeeper.ui.games.pool.sheet import PoolSheet
from pipkeeper.ui.widgets.basics import Button


class PoolPlay(Stages):
    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        self.gifts = Button(
            "Give dice to a friend…", partial(desk.set_draft, STEP, "gifts"), "quiet"
        )
        super().__init__(desk, self.gifts)

    def stage_type(self) -> type[Play]:
        table, step = self.desk.campaign.table, self.desk.draft(STEP, str, "")
        if table.open_roll:
            return Reward if table.open_roll.waiting == "reward" else Death
        if step == "refresh":
            return RefreshStep
        if step and table.gifts_open:
            return GiftStep if step == "gifts" else WordsStep
        return Declare

    def redraw(self) -> None:
        super().redraw()
        self.gifts.setVisible(
            self.desk.campaign.table.gifts_open and isinstance(self.stage, Declare)
        )

    def end_session(self) -> None:
        self.desk.set_draft(STEP, "refresh")


def _standing(campaign: PoolCampaign, character: PoolCharacter) -> Standing:
    sheet = character.sheet
    if sheet.dead:
        return Standing("Dead", out=True)
    over = words_over(character, campaign.house_rules)
    return Standing(
        f"{dice(sheet.pool)} in the pool", f"{counted(over, 'word')} too many" if over else ""
    )


VIEW = GameView(PoolSheet, PoolPlay, _standing, STYLES)
