"""Works out what the Loss and Redemption coffers show: their coins, their ledgers, a new day."""

from collections.abc import Sequence
from typing import NamedTuple

from pipkeeper.play.ashes.next_roll import once_settled
from pipkeeper.play.offers import Offer
from pipkeeper.play.situation import Situation
from pipkeeper.rules.ashes.downtime import pass_day
from pipkeeper.rules.ashes.state import AshesCampaign
from pipkeeper.rules.prose import count_with_noun
from pipkeeper.rules.refusal import why_not

_USES = {
    "loss": (
        "A coin comes in when Pain dominates. During a roll, the GM may spend one to add or "
        "remove a 6."
    ),
    "redemption": (
        "Spent Loss comes here. A player may spend a coin to lower Primal, uncheck a response or "
        "add a 1 to their roll, or several to mend a Break."
    ),
}


class ShownCoffer(NamedTuple):
    """Holds one coffer's number of coins, and the same in words for a screen reader."""

    coins: int
    spoken: str


class ShownCoffers(NamedTuple):
    """Holds both coffers, and the offer to let a day pass."""

    loss: ShownCoffer
    redemption: ShownCoffer
    pass_day: Offer


class LedgerRow(NamedTuple):
    """Holds one change to a coffer, in words."""

    text: str
    note: str
    is_undone: bool


class Ledger(NamedTuple):
    """Holds the list of every change to one coffer, under a title and an explanation."""

    title: str
    explanation: str
    rows: Sequence[LedgerRow]


def shown_coffers(situation: Situation[AshesCampaign]) -> ShownCoffers:
    """Return the coins in both coffers, and whether a day can pass."""
    campaign = situation.campaign
    loss, redemption = campaign.table.loss, campaign.table.redemption
    return ShownCoffers(
        ShownCoffer(loss, f"Loss: {count_with_noun(loss, 'coin')}"),
        ShownCoffer(redemption, f"Redemption: {count_with_noun(redemption, 'coin')}"),
        Offer(
            "A day passes",
            pass_day,
            "Each Crashed character recovers by a day.",
            why_not=why_not(pass_day, once_settled(situation)),
        ),
    )


def coffer_hint(coffer: str) -> str:
    """Return the tooltip that says how a coffer's coins come and go."""
    return f"{_USES[coffer]} Click for the ledger."


def read_ledger(situation: Situation[AshesCampaign], coffer: str) -> Ledger:
    """Read every change to the "loss" or "redemption" coffer from the journal."""
    changes = situation.story.ledger(coffer) if situation.story else []
    rows = [
        LedgerRow(
            f"{after - before:+}, making {after}. {line.text}",
            f"Session {line.session} · undone" if line.is_undone else f"Session {line.session}",
            line.is_undone,
        )
        for line, before, after in changes
    ]
    return Ledger(f"The ledger of {coffer.title()}", _USES[coffer], rows)
