"""A sheet for an imported character, who either brings a pool or pays for their bonuses."""

from msgspec.structs import replace

from pipkeeper.exchange.pool.underlines import Marks
from pipkeeper.rules.pool.length import free_name_advice, words_over
from pipkeeper.rules.pool.sheet import HouseRules, Sheet
from pipkeeper.rules.pool.state import PoolCharacter
from pipkeeper.rules.pool.traits import fix_bonuses, price
from pipkeeper.rules.pool.words import CANNOT_COUNT, can_be_counted
from pipkeeper.rules.prose import counted, dice, sentences


def arriving_sheet(
    name: str, marks: Marks, pool: int | None, house: HouseRules
) -> tuple[Sheet, str]:
    """Also the objection to a new character whose bonuses cost more than they have."""
    sheet = Sheet(house.starting_dice, house.starting_words, marks.text, marks.traits)
    if pool is not None:
        return replace(fix_bonuses(sheet), pool=pool), ""
    bought = [replace(t, paid=price(replace(t, bonus=0), t.bonus, house)) for t in marks.traits]
    cost = sum(trait.paid for trait in bought)
    if cost <= sheet.pool:
        return replace(sheet, traits=tuple(bought), pool=sheet.pool - cost), ""
    return replace(fix_bonuses(sheet), pool=0), (
        f"The bonuses of {name or 'the character'} cost {dice(cost)}, and a new character has "
        f"{sheet.pool}. If they have been played before, give their pool, as in “Pool: 7”."
    )


def given_by(marks: Marks) -> set[str]:
    return {f"bonus:{trait}" for trait in marks.priced}


def review(character: PoolCharacter, house: HouseRules) -> list[str]:
    paid = sum(trait.paid for trait in character.sheet.traits)
    remarks = [f"As a new character, they pay {dice(paid)} for their bonuses."] if paid else []
    remarks += [] if character.sheet.traits else ["Nothing is underlined, so there are no traits."]
    return remarks + remarks_on_length(character, house)


def remarks_on_length(character: PoolCharacter, house: HouseRules) -> list[str]:
    remarks = [] if can_be_counted(character.sheet.description) else [CANNOT_COUNT]
    if over := words_over(character, house):
        too_long = (
            f"The description is {counted(over, 'word')} over the limit. It is kept whole, but "
            "they cannot roll until it is cut or the GM allows it."
        )
        remarks.append(sentences(too_long, free_name_advice(character, house)))
    return remarks
