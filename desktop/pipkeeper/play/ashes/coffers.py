"""Works out what the Loss and Redemption coffers show: their coins, their ledgers, a new day."""

from collections.abc import Sequence
from typing import NamedTuple

from pipkeeper.i18n import N_, _, ngettext
from pipkeeper.play.ashes.next_roll import once_settled
from pipkeeper.play.offers import Offer
from pipkeeper.play.situation import Situation
from pipkeeper.rules.ashes.downtime import pass_day
from pipkeeper.rules.ashes.state import AshesCampaign
from pipkeeper.rules.ashes.terms import coffer_name
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import why_not

_USES = {
    "loss": N_(
        "A coin comes in when Pain dominates. During a roll, the GM may spend one to add or "
        "remove a 6."
    ),
    "redemption": N_(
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
        ShownCoffer(loss, _spoken("loss", loss)),
        ShownCoffer(redemption, _spoken("redemption", redemption)),
        Offer(
            _("A day passes"),
            pass_day,
            _("Each Crashed character recovers by a day."),
            why_not=why_not(pass_day, once_settled(situation)),
        ),
    )


def coffer_hint(coffer: str) -> str:
    """Return the tooltip that says how a coffer's coins come and go."""
    return join_sentences(_(_USES[coffer]), _("Click for the ledger."))


def read_ledger(situation: Situation[AshesCampaign], coffer: str) -> Ledger:
    """Read every change to the "loss" or "redemption" coffer from the journal."""
    changes = situation.story.ledger(coffer) if situation.story else []
    rows = [
        LedgerRow(
            join_sentences(
                # Translators: a change to a coffer, as in "+1, making 3."
                _("{change}, making {total}.").format(change=f"{after - before:+}", total=after),
                line.text,
            ),
            _("Session {number} · undone").format(number=line.session)
            if line.is_undone
            else _("Session {number}").format(number=line.session),
            line.is_undone,
        )
        for line, before, after in changes
    ]
    title = _("The ledger of Loss") if coffer == "loss" else _("The ledger of Redemption")
    return Ledger(title, _(_USES[coffer]), rows)


def _spoken(coffer: str, coins: int) -> str:
    """Return a coffer's name and its coins, for a screen reader."""
    return ngettext("{coffer}: {count} coin", "{coffer}: {count} coins", coins).format(
        coffer=coffer_name(coffer), count=coins
    )
