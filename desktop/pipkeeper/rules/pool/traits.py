"""Defines the actions that edit a story and its traits, and that buy bonuses (P3 to P7)."""

from collections.abc import Iterable

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.pool.sheet import HouseRules, Sheet, Trait, Underline
from pipkeeper.rules.pool.state import PoolCampaign, require_in_play
from pipkeeper.rules.pool.story_length import counted_words
from pipkeeper.rules.prose import (
    join_sentences,
    one_line,
    storable_text,
)
from pipkeeper.rules.refusal import require


def write_story(
    campaign: PoolCampaign, who: int, text: str, underlines: Iterable[Underline]
) -> Action[PoolCampaign]:
    """Replace a character's story and its underlined traits, refunding any that are removed.

    An underline with a known id is still that trait, however it is now worded.
    """
    character = require_in_play(campaign, who)
    sheet = character.sheet
    underlines = sorted(underlines, key=lambda underline: underline.start)
    check_underlines(text, underlines)

    kept_ids = {underline.id for underline in underlines}
    require(
        kept_ids.isdisjoint(trait.id for trait in sheet.listed), _("That trait is already listed.")
    )
    removed = [trait for trait in sheet.underlined if trait.id not in kept_ids]
    pool = sheet.pool + sum(trait.paid for trait in removed)
    traits_by_id = {trait.id: trait for trait in sheet.traits}
    cut = {trait.id: trait for trait in (*sheet.cut_traits, *removed) if trait.bonus}
    traits = []
    for underline in underlines:
        trait = traits_by_id.get(underline.id, Trait(underline.id, 0, 0))
        if underline.id in cut:
            # Its unfixed dice were refunded when it was cut, so they are paid again if they can be.
            trait = cut.pop(underline.id)
            if trait.paid > pool:
                trait = replace(trait, bonus=trait.fixed, paid=0)
            pool -= trait.paid
        traits.append(replace(trait, start=underline.start, end=underline.end))
    traits += sheet.listed

    after = campaign.with_sheet(
        who, description=text, traits=tuple(traits), cut_traits=tuple(cut.values()), pool=pool
    )
    words = counted_words(after.character(who), campaign.house_rules)
    sentence = _("The description of {name} is edited. Words: {words}. Traits: {traits}.").format(
        name=character.display_name, words=words, traits=len(traits)
    )
    if pool != sheet.pool:
        # With no topic, so that later typing does not merge with it and hide the dice.
        moved = join_sentences(sentence, _describe_pool_change(sheet.pool, pool))
        return Action(after, LineContent(LineKind.EDIT, moved, (who,)))
    return Action(after, LineContent(LineKind.EDIT, sentence, (who,), topic=f"description:{who}"))


def list_trait(
    campaign: PoolCampaign, who: int, wording: str, trait_id: int = 0
) -> Action[PoolCampaign]:
    """Add a trait to the list below the story, in words of its own."""
    character = require_in_play(campaign, who)
    sheet = character.sheet
    wording = _checked_wording(wording)
    new = Trait(max(trait_id, sheet.next_trait_id()), 0, 0, wording=wording)
    return Action(
        campaign.with_sheet(who, traits=(*sheet.traits, new)),
        LineContent(
            LineKind.EDIT,
            _("{name} lists the trait “{trait}”.").format(
                name=character.display_name, trait=wording
            ),
            (who,),
        ),
    )


def reword_listed_trait(
    campaign: PoolCampaign, who: int, trait_id: int, wording: str
) -> Action[PoolCampaign]:
    """Change the words of a trait that is listed below the story."""
    character = require_in_play(campaign, who)
    sheet = character.sheet
    trait = _listed_trait(sheet, trait_id)
    wording = _checked_wording(wording)
    traits = tuple(
        replace(other, wording=wording) if other is trait else other for other in sheet.traits
    )
    sentence = _("A trait of {name} is reworded as “{trait}”.").format(
        name=character.display_name, trait=wording
    )
    return Action(
        campaign.with_sheet(who, traits=traits),
        LineContent(LineKind.EDIT, sentence, (who,), topic=f"trait:{who}:{trait_id}"),
    )


def remove_listed_trait(campaign: PoolCampaign, who: int, trait_id: int) -> Action[PoolCampaign]:
    """Remove a listed trait, and refund the dice paid for the unfixed part of its bonus."""
    character = require_in_play(campaign, who)
    sheet = character.sheet
    trait = _listed_trait(sheet, trait_id)
    traits = tuple(other for other in sheet.traits if other is not trait)
    pool = sheet.pool + trait.paid
    sentence = _("{name} gives up the trait “{trait}”.").format(
        name=character.display_name, trait=trait.wording
    )
    if trait.paid:
        sentence = join_sentences(sentence, _describe_pool_change(sheet.pool, pool))
    return Action(
        campaign.with_sheet(who, traits=traits, pool=pool),
        LineContent(LineKind.EDIT, sentence, (who,)),
    )


def _describe_pool_change(before: int, after: int) -> str:
    return _("The pool goes from {before} to {after}.").format(before=before, after=after)


def _listed_trait(sheet: Sheet, trait_id: int) -> Trait:
    """Return the listed trait with this id, refusing one that is underlined in the story."""
    trait = sheet.trait(trait_id)
    require(trait.is_listed, _("That trait is part of the story, and is changed there."))
    return trait


def _checked_wording(wording: str) -> str:
    """Return a listed trait's words on one line, refusing if they are blank."""
    require(one_line(wording), _("A listed trait needs some words."))
    return one_line(wording)


def check_traits(sheet: Sheet) -> None:
    """Refuse a sheet whose traits have repeated ids, bad positions or impossible bonuses."""
    check_underlines(sheet.description, sheet.underlined)
    ids = [trait.id for trait in sheet.traits]
    require(len(set(ids)) == len(ids), _("Each trait needs an id of its own."))
    for trait in sheet.listed:
        require(trait.start == trait.end == 0, _("A listed trait has no place in the story."))
        require(trait.wording == one_line(trait.wording), _("A listed trait is one line of text."))
    for trait in (*sheet.traits, *sheet.cut_traits):
        paid_for = 0 <= trait.fixed <= trait.bonus and 0 <= trait.paid <= trait.bonus**2
        require(paid_for, _("A trait's bonus and the dice paid for it do not agree."))


def check_underlines(text: str, underlines: Iterable[Underline]) -> None:
    """Refuse underlines that overlap, repeat or leave the text, and text that cannot be stored."""
    require(text == storable_text(text), _("The description holds characters that cannot be kept."))
    previous_end = 0
    seen_ids = set()
    for underline in underlines:
        require(
            0 <= underline.start < underline.end <= len(text), _("A trait is part of the text.")
        )
        require(underline.start >= previous_end, _("Traits cannot overlap."))
        require(underline.id not in seen_ids, _("A trait is one unbroken stretch of the text."))
        previous_end = underline.end
        seen_ids.add(underline.id)


def bonus_price(trait: Trait, to: int, house_rules: HouseRules) -> int:
    """Return the cost in dice of changing a trait's bonus to `to`. A refund is negative."""
    if to <= trait.fixed:
        return -trait.paid
    total = to**2 - (trait.fixed**2 if house_rules.raise_cost == "difference" else 0)
    # After a change of house rule, a step down must still never cost, nor a step up pay.
    if to <= trait.bonus:
        return min(total - trait.paid, 0) if to < trait.bonus else 0
    return max(total - trait.paid, 0)


def require_can_buy_bonuses(campaign: PoolCampaign, who: int) -> None:
    """Refuse unless this character may buy or sell bonuses now."""
    character = require_in_play(campaign, who)
    require(not campaign.table.open_roll, _("Bonuses cannot change while a roll is open."))
    require(
        character.sheet.open or campaign.house_rules.buy_any_time,
        _("{name} has rolled, so bonuses are fixed until the session ends.").format(
            name=character.display_name
        ),
    )


def set_bonus(campaign: PoolCampaign, who: int, trait_id: int, to: int) -> Action[PoolCampaign]:
    """Raise or lower a trait's bonus, paying or refunding dice from the character's pool."""
    require_can_buy_bonuses(campaign, who)
    character = campaign.character(who)
    sheet = character.sheet
    trait = sheet.trait(trait_id)
    require(to >= 0, _("A bonus cannot go below +0."))
    require(
        to >= trait.fixed,
        _("This bonus is fixed at +{bonus}, and cannot go lower.").format(bonus=trait.fixed),
    )
    cost = bonus_price(trait, to, campaign.house_rules)
    require(
        cost <= sheet.pool,
        ngettext(
            "+{bonus} costs {count} die, and the pool holds {pool}.",
            "+{bonus} costs {count} dice, and the pool holds {pool}.",
            cost,
        ).format(bonus=to, count=cost, pool=sheet.pool),
    )

    changed = replace(trait, bonus=to, paid=trait.paid + cost)
    traits = tuple(changed if other is trait else other for other in sheet.traits)
    name, wording = character.display_name, sheet.wording(trait)
    if to >= trait.bonus:
        what_happened = ngettext(
            "{name} raises “{trait}” to +{bonus} for {count} die.",
            "{name} raises “{trait}” to +{bonus} for {count} dice.",
            cost,
        ).format(name=name, trait=wording, bonus=to, count=cost)
    else:
        what_happened = ngettext(
            "{name} lowers “{trait}” to +{bonus} and takes back {count} die.",
            "{name} lowers “{trait}” to +{bonus} and takes back {count} dice.",
            -cost,
        ).format(name=name, trait=wording, bonus=to, count=-cost)
    return Action(
        campaign.with_sheet(who, traits=traits, pool=sheet.pool - cost),
        LineContent(
            LineKind.BONUS,
            join_sentences(
                what_happened, _("The pool holds {pool}.").format(pool=sheet.pool - cost)
            ),
            (who,),
        ),
    )


def fix_bonuses(sheet: Sheet) -> Sheet:
    """Return the sheet with every bonus fixed, so that none can be sold back for dice."""
    traits = tuple(replace(trait, fixed=trait.bonus, paid=0) for trait in sheet.traits)
    return replace(sheet, traits=traits, cut_traits=())
