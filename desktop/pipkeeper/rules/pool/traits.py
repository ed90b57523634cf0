"""Writing a description and paying for its traits (P3 to P7)."""

from collections.abc import Iterable

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.pool.sheet import HouseRules, Sheet, Trait, Underline
from pipkeeper.rules.pool.state import PoolCampaign, in_play
from pipkeeper.rules.pool.words import count_words
from pipkeeper.rules.prose import counted, dice, storable
from pipkeeper.rules.refusal import require


def write(
    campaign: PoolCampaign, who: int, text: str, underlines: Iterable[Underline]
) -> Action[PoolCampaign]:
    """An underline with a known id is that trait, however it is now worded."""
    character = in_play(campaign, who)
    sheet = character.sheet
    underlines = sorted(underlines, key=lambda underline: underline.start)
    check_underlines(text, underlines)

    kept = {underline.id for underline in underlines}
    removed = [trait for trait in sheet.traits if trait.id not in kept]
    pool = sheet.pool + sum(trait.paid for trait in removed)
    known = {trait.id: trait for trait in sheet.traits}
    cut = {trait.id: trait for trait in (*sheet.cut_traits, *removed) if trait.bonus}
    traits = []
    for underline in underlines:
        trait = known.get(underline.id, Trait(underline.id, 0, 0))
        if underline.id in cut:
            # Its unfixed dice were refunded when it was cut, so they are paid again if they can be.
            trait = cut.pop(underline.id)
            if trait.paid > pool:
                trait = replace(trait, bonus=trait.fixed, paid=0)
            pool -= trait.paid
        traits.append(replace(trait, start=underline.start, end=underline.end))

    after = campaign.with_sheet(
        who, description=text, traits=tuple(traits), cut_traits=tuple(cut.values()), pool=pool
    )
    sentence = (
        f"The description of {character.called} is edited: "
        f"{counted(count_words(text), 'word')}, {counted(len(traits), 'trait')}."
    )
    if pool != sheet.pool:
        # With no topic, so that later typing does not merge with it and hide the dice.
        moved = f"{sentence} The pool goes from {sheet.pool} to {pool}."
        return Action(after, Entry(Kind.EDIT, moved, (who,)))
    return Action(after, Entry(Kind.EDIT, sentence, (who,), topic=f"description:{who}"))


def check_underlines(text: str, underlines: Iterable[Underline]) -> None:
    require(text == storable(text), "The description holds characters that cannot be kept.")
    reached, seen = 0, set()
    for underline in underlines:
        require(0 <= underline.start < underline.end <= len(text), "A trait is part of the text.")
        require(underline.start >= reached, "Traits cannot overlap.")
        require(underline.id not in seen, "A trait is one unbroken stretch of the text.")
        reached = underline.end
        seen.add(underline.id)


def price(trait: Trait, to: int, house: HouseRules) -> int:
    """Dice that leave the pool to bring a bonus to this level; below zero, a refund."""
    if to <= trait.fixed:
        return -trait.paid
    total = to**2 - (trait.fixed**2 if house.raise_cost == "difference" else 0)
    # After a change of house rule, a step down must still never cost, nor a step up pay.
    if to <= trait.bonus:
        return min(total - trait.paid, 0) if to < trait.bonus else 0
    return max(total - trait.paid, 0)


def require_buying(campaign: PoolCampaign, who: int) -> None:
    character = in_play(campaign, who)
    require(not campaign.table.open_roll, "Bonuses cannot change while a roll is open.")
    require(
        character.sheet.open or campaign.house_rules.buy_any_time,
        f"{character.called} has rolled, so bonuses are fixed until the session ends.",
    )


def set_bonus(campaign: PoolCampaign, who: int, trait_id: int, to: int) -> Action[PoolCampaign]:
    require_buying(campaign, who)
    character = campaign.character(who)
    sheet = character.sheet
    trait = sheet.trait(trait_id)
    require(to >= 0, "A bonus cannot go below +0.")
    require(to >= trait.fixed, f"This bonus is fixed at +{trait.fixed}, and cannot go lower.")
    cost = price(trait, to, campaign.house_rules)
    require(cost <= sheet.pool, f"+{to} costs {dice(cost)}, and the pool holds {sheet.pool}.")

    changed = replace(trait, bonus=to, paid=trait.paid + cost)
    traits = tuple(changed if other is trait else other for other in sheet.traits)
    wording = f"“{sheet.wording(trait)}” to +{to}"
    deed = (
        f"raises {wording} for {dice(cost)}"
        if to >= trait.bonus
        else f"lowers {wording} and takes back {dice(-cost)}"
    )
    return Action(
        campaign.with_sheet(who, traits=traits, pool=sheet.pool - cost),
        Entry(
            Kind.BONUS, f"{character.called} {deed}. The pool holds {sheet.pool - cost}.", (who,)
        ),
    )


def fix_bonuses(sheet: Sheet) -> Sheet:
    traits = tuple(replace(trait, fixed=trait.bonus, paid=0) for trait in sheet.traits)
    return replace(sheet, traits=traits, cut_traits=())
