"""Offers the next Ashes of Gods roll, even while the last is open, if that asks no question."""

from collections.abc import Mapping

from pipkeeper.i18n import _
from pipkeeper.play.ashes.coins import CoinOffers
from pipkeeper.play.ashes.drafts import DECLARED, HAS_STOPPED, PAIN, SHARED_ROLL
from pipkeeper.play.ashes.player_prompts import DeclaringRoll
from pipkeeper.play.ashes.settling_stage import RollerOutcome, SettlingStage
from pipkeeper.play.drafts import AGAINST, STAKES, TYPED, DraftUpdates
from pipkeeper.play.offers import Offer, Prompt, RollDisplay
from pipkeeper.play.pending_settlement import PendingSettlement
from pipkeeper.play.session_end import ENDING
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import Correction
from pipkeeper.rules.ashes.state import AshesCampaign

_NEXT_DRAFTS = (DECLARED, SHARED_ROLL, PAIN, STAKES, AGAINST, TYPED, ENDING)


def once_settled(situation: Situation[AshesCampaign]) -> AshesCampaign:
    """Return the campaign with its open roll settled, if that roll leaves nothing to decide."""
    if situation.campaign.table.open_roll:
        settling = SettlingStage(situation)
        if not settling.needs_attention:
            return settling.settled_campaign()
    return situation.campaign


class NextRoll(DeclaringRoll):
    """Declares a roll, and shows the last one for as long as it is open to coins.

    `campaign` is as it will be once that roll is settled, so the choices and odds are those that
    will hold. `situation.campaign` is as it stands. One class serves with and without an open
    roll, so that the control which settles it stays under the pointer and keeps the keyboard.
    """

    def __init__(self, situation: Situation[AshesCampaign]) -> None:
        super().__init__(situation)
        self._settling = SettlingStage(situation) if self.campaign.table.open_roll else None
        self.pending_settlement: PendingSettlement | None = None
        if self._settling:
            self.has_open_roll = True
            self.campaign = self._settling.settled_campaign()
            self.pending_settlement = PendingSettlement(self._settling.settle(), _NEXT_DRAFTS)

    @property
    def is_idle(self) -> bool:
        return not self._settling and super().is_idle

    @property
    def actor(self) -> int | None:
        return self._settling.actor if self._settling else super().actor

    def settle(self) -> Offer | None:
        """Return the offer to settle the open roll without beginning another."""
        if self.pending_settlement is None:
            return None
        hint = _("Close this roll now. Beginning the next one closes it too.")
        return self.pending_settlement.offer._replace(effect=hint)

    def outcomes(self) -> list[RollerOutcome]:
        """Return what settling the open roll will do to each roller."""
        parts = self._settling.settlements() if self._settling else []
        return [part.outcome for part in parts if part.outcome.heading or part.outcome.lines]

    def spends(self) -> list[CoinOffers]:
        """Return the coins that can still be spent on the open roll, by coffer."""
        return self._settling.spends_by_coffer() if self._settling else []

    def display(self) -> RollDisplay:
        return self._settling.display() if self._settling else super().display()

    def prompts(self) -> list[Prompt]:
        return self._settling.prompts() if self._settling else super().prompts()

    def corrections(self) -> Mapping[str, Correction]:
        if self._settling is None:
            return super().corrections()
        return self._settling.corrections()

    def clear_stale_drafts(self) -> DraftUpdates:
        # Undo can open the last roll again while the next one's dice are being typed.
        typed = (TYPED.cleared,) if self._settling else ()
        return *super().clear_stale_drafts(), HAS_STOPPED.cleared, *typed
