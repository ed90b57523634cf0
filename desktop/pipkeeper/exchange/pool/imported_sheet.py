"""Builds and reviews the sheet of an imported character for The Pool."""

from msgspec.structs import replace

from pipkeeper.exchange.pool.underlines import ParsedStory
from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.pool.remarks import CANNOT_COUNT
from pipkeeper.rules.pool.sheet import HouseRules, Sheet
from pipkeeper.rules.pool.state import PoolCharacter
from pipkeeper.rules.pool.story_length import free_name_advice, words_over
from pipkeeper.rules.pool.traits import bonus_price, fix_bonuses
from pipkeeper.rules.pool.word_count import can_be_counted
from pipkeeper.rules.prose import join_sentences


def build_sheet(
    name: str, parsed_story: ParsedStory, pool: int | None, house_rules: HouseRules
) -> tuple[Sheet, str]:
    """Return the sheet of an imported character, and an objection if they cannot afford it.

    A character whose pool is given keeps their bonuses. Any other pays for them from the starting
    dice.
    """
    sheet = Sheet(
        house_rules.starting_dice,
        house_rules.starting_words,
        parsed_story.text,
        parsed_story.traits,
    )
    if pool is not None:
        return replace(fix_bonuses(sheet), pool=pool), ""
    bought = [
        replace(trait, paid=bonus_price(replace(trait, bonus=0), trait.bonus, house_rules))
        for trait in parsed_story.traits
    ]
    cost = sum(trait.paid for trait in bought)
    if cost <= sheet.pool:
        return replace(sheet, traits=tuple(bought), pool=sheet.pool - cost), ""
    too_dear = ngettext(
        "The bonuses of {name} cost {count} die, and a new character has {dice}.",
        "The bonuses of {name} cost {count} dice, and a new character has {dice}.",
        cost,
    ).format(name=name or pgettext("character", "Unnamed"), count=cost, dice=sheet.pool)
    # Translators: "Pool" is the label in a written sheet.
    advice = _("If they have been played before, give their pool, as in “Pool: 7”.")
    return replace(fix_bonuses(sheet), pool=0), join_sentences(too_dear, advice)


def given_bonus_keys(parsed_story: ParsedStory) -> set[str]:
    """Return the keys of the trait bonuses that the file states."""
    return {f"bonus:{trait_id}" for trait_id in parsed_story.ids_with_bonus}


def review(character: PoolCharacter, house_rules: HouseRules) -> list[str]:
    """Return remarks on a character who joins: dice paid, missing traits and story length."""
    paid = sum(trait.paid for trait in character.sheet.traits)
    remarks = []
    if paid:
        remarks.append(
            ngettext(
                "As a new character, they pay {count} die for their bonuses.",
                "As a new character, they pay {count} dice for their bonuses.",
                paid,
            ).format(count=paid)
        )
    if not character.sheet.traits:
        remarks.append(_("Nothing is underlined, so there are no traits."))
    return remarks + remarks_on_length(character, house_rules)


def remarks_on_length(character: PoolCharacter, house_rules: HouseRules) -> list[str]:
    """Return remarks if the story is over its word limit, or its words cannot be counted."""
    remarks = [] if can_be_counted(character.sheet.description) else [_(CANNOT_COUNT)]
    if over := words_over(character, house_rules):
        too_long = ngettext(
            "The description is {count} word over the limit.",
            "The description is {count} words over the limit.",
            over,
        ).format(count=over)
        kept = _("It is kept whole, but they cannot roll until it is cut or the GM allows it.")
        remarks.append(join_sentences(too_long, kept, free_name_advice(character, house_rules)))
    return remarks
