"""Defines the ways to spend coins from the Loss and Redemption coffers (A19 to A22, A30)."""

from collections.abc import Callable

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.ashes import consequences
from pipkeeper.rules.ashes.state import (
    AshesCampaign,
    Burden,
    Die,
    Pool,
    require_in_play,
    require_open_roll,
)
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.rules.ashes.verdict import describe_new_result
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import require

Dice = tuple[Die, ...]


def add_six(campaign: AshesCampaign, pool: Pool, who: int | None = None) -> Action[AshesCampaign]:
    """Spend a Loss coin to add a 6 to a pool of the open roll.

    In a shared roll, `who` says whose pool it is. Pain is everyone's.
    """
    added = Die(pool, 6, coin="loss")
    return _spend_loss(campaign, pool, who, lambda dice: (*dice, added), adds=True)


def remove_six(
    campaign: AshesCampaign, pool: Pool, who: int | None = None
) -> Action[AshesCampaign]:
    """Spend a Loss coin to remove a 6 from a pool of the open roll."""

    def without_last_six(dice: Dice) -> Dice:
        sixes = [
            index
            for index, die in enumerate(dice)
            if die.pool == pool and die.face == 6 and not die.removed
        ]
        require(sixes, _("{pool} has no 6 to remove.").format(pool=pool_name(pool)))
        last = sixes[-1]
        return (*dice[:last], replace(dice[last], removed=True), *dice[last + 1 :])

    return _spend_loss(campaign, pool, who, without_last_six, adds=False)


def _spend_loss(
    campaign: AshesCampaign,
    pool: Pool,
    who: int | None,
    alter: Callable[[Dice], Dice],
    adds: bool,
) -> Action[AshesCampaign]:
    """Apply `alter` to the dice of the open roll, and move a coin from Loss to Redemption."""
    roll = require_open_roll(campaign)
    table = campaign.table
    require(who is not None or pool == "pain" or not roll.others, _("Say whose pool it is."))
    target = roll.side(roll.who if who is None or pool == "pain" else who)
    affected = [side.who for side in roll.sides if pool == "pain" or side.who == target.who]
    changed = roll.with_sides(
        [
            replace(side, dice=alter(side.dice)) if side.who in affected else side
            for side in roll.sides
        ]
    )
    require(table.loss > 0, _("The Loss coffer is empty."))
    require(
        target.was_thrown(pool),
        _("{pool} threw no dice, so it is not in play.").format(pool=pool_name(pool)),
    )
    owner = campaign.character(target.who).display_name if roll.others and pool != "pain" else ""
    text = join_sentences(
        _describe_loss_coin(pool, owner, adds), describe_new_result(campaign, changed)
    )
    return Action(
        campaign.with_table(loss=table.loss - 1, redemption=table.redemption + 1, roll=changed),
        LineContent(LineKind.COIN, text, tuple(affected)),
    )


def _describe_loss_coin(pool: Pool, owner: str, adds: bool) -> str:
    """Return the sentence that tells of a Loss coin, naming the pool's owner if one is given."""
    if owner and adds:
        return _(
            "The GM spends a Loss coin to add a 6 to {name}'s {pool}, and it moves to Redemption."
        ).format(name=owner, pool=pool_name(pool))
    if owner:
        return _(
            "The GM spends a Loss coin to remove a 6 from {name}'s {pool}, and it moves to "
            "Redemption."
        ).format(name=owner, pool=pool_name(pool))
    if adds:
        return _(
            "The GM spends a Loss coin to add a 6 to {pool}, and it moves to Redemption."
        ).format(pool=pool_name(pool))
    return _(
        "The GM spends a Loss coin to remove a 6 from {pool}, and it moves to Redemption."
    ).format(pool=pool_name(pool))


def add_one(campaign: AshesCampaign, who: int) -> Action[AshesCampaign]:
    """Spend a Redemption coin to add a 1 to a roller's Discipline pool."""
    roll = require_open_roll(campaign)
    name = require_in_play(campaign, who).display_name
    require(
        any(side.who == who for side in roll.sides), _("A 1 can be added only to your own roll.")
    )
    added = Die("discipline", 1, coin="redemption")
    changed = roll.with_sides(
        [
            replace(side, dice=(*side.dice, added)) if side.who == who else side
            for side in roll.sides
        ]
    )
    text = join_sentences(
        _("{name} spends a Redemption coin to add a 1 to Discipline.").format(name=name),
        describe_new_result(campaign, changed),
    )
    return Action(
        _pay_redemption(campaign, 1).with_table(roll=changed),
        LineContent(LineKind.COIN, text, (who,)),
    )


def spend_on_relief(campaign: AshesCampaign, who: int, burden: Burden) -> Action[AshesCampaign]:
    """Spend a Redemption coin to lower a character's Primal by 1, or to uncheck a response."""
    character = require_in_play(campaign, who)
    result = consequences.apply_relief(character, burden)
    assert result.sheet is not None
    return Action(
        _pay_redemption(campaign, 1).with_character(who, sheet=result.sheet),
        LineContent(
            LineKind.COIN,
            join_sentences(
                _("{name} spends a Redemption coin.").format(name=character.display_name),
                result.text,
            ),
            (who,),
        ),
    )


def restore_discipline_price(discipline: int) -> int:
    """Return how many Redemption coins it costs to win back one Discipline."""
    return 5 - discipline


def restore_discipline(campaign: AshesCampaign, who: int) -> Action[AshesCampaign]:
    """Spend Redemption coins to turn one permanent Break back into Discipline."""
    character = require_in_play(campaign, who)
    require(
        character.sheet.permanent_break > 0,
        _("{name} has no permanent Break.").format(name=character.display_name),
    )
    discipline = character.sheet.discipline
    price = restore_discipline_price(discipline)
    text = ngettext(
        "{name} spends {count} Redemption coin, and one permanent Break turns back into "
        "Discipline, making {discipline}.",
        "{name} spends {count} Redemption coins, and one permanent Break turns back into "
        "Discipline, making {discipline}.",
        price,
    ).format(name=character.display_name, count=price, discipline=discipline + 1)
    return Action(
        _pay_redemption(campaign, price).with_sheet(who, discipline=discipline + 1),
        LineContent(LineKind.COIN, text, (who,)),
    )


def _pay_redemption(campaign: AshesCampaign, coins: int) -> AshesCampaign:
    """Return the campaign with these coins taken from Redemption, or refuse if it has too few."""
    available = campaign.table.redemption
    require(
        coins <= available,
        ngettext(
            "This takes {count} Redemption coin, and the coffer holds {available}.",
            "This takes {count} Redemption coins, and the coffer holds {available}.",
            coins,
        ).format(count=coins, available=available),
    )
    return campaign.with_table(redemption=available - coins)
