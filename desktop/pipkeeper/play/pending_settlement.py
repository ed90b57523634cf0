"""Describes an open roll that leaves nothing to decide, and so is settled when play moves on."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, runtime_checkable

from pipkeeper.play.drafts import Draft, DraftUpdate
from pipkeeper.play.offers import Offer, Rule
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.refusal import why_not


class PendingSettlement(NamedTuple):
    """Holds the offer that settles the open roll, and the drafts that move play on from it."""

    offer: Offer
    next_drafts: tuple[Draft[Any], ...]

    def is_due_before_updates(self, updates: Iterable[DraftUpdate]) -> bool:
        """Return whether these updates begin the next roll, or the end of the session."""
        return any(
            update.draft in self.next_drafts and update.encoded is not None for update in updates
        )

    def is_due_before_rule(self, rule: Rule, campaign: AnyCampaign) -> bool:
        """Return whether the open roll is all that stands in the way of a rule."""
        return bool(why_not(rule, campaign)) and not why_not(
            rule, self.offer.rule(campaign).campaign
        )


@runtime_checkable
class _MaySettle(Protocol):
    """Describes a stage at which play can move on from an open roll."""

    pending_settlement: PendingSettlement | None


def pending_settlement_of(stage: AnyStage) -> PendingSettlement | None:
    """Return the settlement that is made when play moves on from this stage, if there is one."""
    return stage.pending_settlement if isinstance(stage, _MaySettle) else None
