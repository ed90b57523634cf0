"""A sheet for an imported character, who either brings a pool or pays for their bonuses."""

from collections.abc import Sequence

from msgspec.structs import replace

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.rules.pool.sheet import HouseRules, Sheet, Trait
from pipkeeper.rules.pool.traits import fix_bonuses, price
from pipkeeper.rules.pool.words import count_words
from pipkeeper.rules.prose import counted, dice


def arriving_sheet(
    name: str, text: str, traits: Sequence[Trait], pool: int | None, house: HouseRules
) -> Sheet:
    sheet = Sheet(house.starting_dice, house.starting_words, text, tuple(traits))
    if pool is not None:
        return replace(fix_bonuses(sheet), pool=pool)
    bought = tuple(replace(t, paid=price(replace(t, bonus=0), t.bonus, house)) for t in traits)
    cost = sum(trait.paid for trait in bought)
    if cost > sheet.pool:
        raise Unreadable(
            f"the bonuses of {name or 'the character'} cost {dice(cost)}, and a new character has "
            f"{sheet.pool}; if they have been played before, give their pool, as in 'Pool: 7'"
        )
    return replace(sheet, traits=bought, pool=sheet.pool - cost)


def remarks_on(sheet: Sheet) -> tuple[str, ...]:
    paid, over = (
        sum(trait.paid for trait in sheet.traits),
        max(count_words(sheet.description) - sheet.words_allowed, 0),
    )
    remarks = (
        f"With no pool given, they are new, and pay {dice(paid)} for their bonuses."
        if paid
        else "",
        f"The description is {counted(over, 'word')} over the limit. It is kept whole."
        if over
        else "",
        "" if sheet.traits else "Nothing is underlined, so there are no traits yet.",
    )
    return tuple(filter(None, remarks))
