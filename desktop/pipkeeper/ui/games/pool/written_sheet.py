"""The sheet in an import's preview, where bonuses and the pool are put right and not bought."""

from collections.abc import Callable

from msgspec.structs import replace

from pipkeeper.rules.action import Action
from pipkeeper.rules.pool import as_written, traits
from pipkeeper.rules.pool.sheet import MOST_DICE, Trait
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.pool.sheet import PoolSheet
from pipkeeper.ui.widgets.basics import STRETCH, boxed, caption, column, row
from pipkeeper.ui.widgets.pickers import Stepper


class WrittenSheet(PoolSheet):
    warns_of_lost_bonuses = False

    def __init__(
        self, desk: Desk[PoolCampaign], updated: Callable[[], PoolCharacter | None]
    ) -> None:
        super().__init__(desk)
        self._updated = updated
        self._dice = Stepper("Dice in the pool", self._set_pool)
        self._dice.digits, self._dice.number.replaces = 4, False
        self._heap = self.corner
        title = row(STRETCH, caption("Pool"), STRETCH)
        self.corner = boxed(column(STRETCH, self._dice, title, STRETCH, gap=2))

    def redraw(self) -> None:
        super().redraw()
        pool = self.character().sheet.pool
        self._dice.show_value(pool, 0, max(pool, MOST_DICE))
        self.corner.setVisible(self._updated() is None)

    def character(self) -> PoolCharacter:
        """An update is measured against the sheet that it changes."""
        written, updated = super().character(), self._updated()
        if updated is None:
            return written
        sheet = replace(
            written.sheet,
            words_allowed=updated.sheet.words_allowed,
            earlier_description=updated.sheet.description,
        )
        return replace(written, sheet=sheet)

    def bonus_rule(self, now: PoolCampaign, who: int, trait: int, to: int) -> Action[PoolCampaign]:
        return (traits.set_bonus if self._pays(now) else as_written.correct_bonus)(
            now, who, trait, to
        )

    def price_of(self, trait: Trait) -> str:
        return super().price_of(trait) if self._pays(self._desk.campaign) else ""

    def advice_on_bonuses(self) -> str:
        return ""

    def redraw_words(self, character: PoolCharacter) -> None:
        super().redraw_words(character)
        if self._updated():
            self.allow_words.hide()

    def _pays(self, campaign: PoolCampaign) -> bool:
        return self._updated() is None and as_written.is_new(campaign, self._who)

    def _set_pool(self, dice: int) -> None:
        who = self._who
        self._desk.do(lambda now: as_written.correct_pool(now, who, dice))
