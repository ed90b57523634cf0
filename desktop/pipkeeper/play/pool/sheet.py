"""Works out what a Pool character's sheet shows and offers, in play and in an import's preview."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import N_, _, ngettext, npgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.labels.pool.remarks import CANNOT_COUNT
from pipkeeper.play.drafts import Draft, DraftUpdate
from pipkeeper.play.offers import MOST_LISTED, Offer, Rule, truncated_list_note
from pipkeeper.play.sheet import SheetNumber, SheetText
from pipkeeper.play.situation import Situation
from pipkeeper.rules.action import Action
from pipkeeper.rules.pool import import_corrections, traits
from pipkeeper.rules.pool.ruleset import allow_extra_words
from pipkeeper.rules.pool.sheet import MOST_DICE, HouseRules, Sheet, Trait, Underline
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter, require_in_play
from pipkeeper.rules.pool.story_length import (
    counted_words,
    free_name_advice,
    span_over_limit,
    words_over,
)
from pipkeeper.rules.pool.word_count import Span, can_be_counted, count_new_words
from pipkeeper.rules.prose import join_sentences, quoted
from pipkeeper.rules.refusal import why_not

# The character whose description holds the text cursor, and the cursor's position in it.
CURSOR: Draft[tuple[int, int]] = Draft("cursor", tuple[int, int], (0, 0), is_work=False)
_FIRST_STEP = N_(
    "Select words that matter about them, such as a skill or a bond, and underline them "
    "with Ctrl+U."
)


class ShownDescription(NamedTuple):
    """Holds what the story editor needs: the text with its traits, the cursor, and its rule."""

    sheet: Sheet
    # The stretch of the text that is past the word limit.
    too_many: Span | None
    cursor: int
    move_cursor: Callable[[int], DraftUpdate]
    field_key: str
    rule: Callable[[PoolCampaign, str, Iterable[Underline]], Action[PoolCampaign]]


class WordCount(NamedTuple):
    """Holds what the sheet says about the length of the description."""

    text: str
    is_too_long: bool
    advice: str
    # The GM's one-click correction for a description that is too long.
    allow_more: Offer | None


class TraitRemoval(NamedTuple):
    """Holds how a trait can be removed, and the warning to confirm first, if there is one."""

    label: str
    hint: str
    why_not: str
    # None for an underlined trait. The story editor removes that, so that it can undo it.
    rule: Rule | None = None
    warning: str = ""


class ShownTrait(NamedTuple):
    """Holds one trait's row on the sheet: its words, its bonus, and the ways to change them."""

    trait: Trait
    wording: str
    bonus: str
    # Of the next step up.
    price: str
    lower_bonus: Offer
    raise_bonus: Offer
    removal: TraitRemoval
    # Only a listed trait is reworded here. An underlined one is reworded in the story.
    listed_words: SheetText
    listed_words_hint: str


class ShownSheet(NamedTuple):
    """Holds everything that a Pool character's sheet shows and offers."""

    who: int
    # Its rule is for an import's preview. In play, the GM's corrections change the pool.
    pool: SheetNumber
    # The size of the pool in words, for a screen reader.
    spoken_pool: str
    is_dead: bool
    why_not_edit: str
    description: ShownDescription
    word_count: WordCount
    traits: Sequence[ShownTrait]
    advice: str
    # Takes the new trait's words and its id.
    list_trait: Callable[[PoolCampaign, str, int], Action[PoolCampaign]]
    # Takes a trait's id and its new bonus, and returns the rule that sets it.
    set_bonus: Callable[[int, int], Rule]


def shown_sheet(situation: Situation[PoolCampaign]) -> ShownSheet:
    """Return the selected character's sheet, as it is in play."""
    character = situation.campaign.character(situation.selected or 0)
    why_fixed = why_not(traits.require_can_buy_bonuses, situation.campaign, character.id)
    return _build_sheet(
        situation,
        character,
        buys_bonuses=True,
        warns=True,
        bonus_advice=why_fixed or _bonus_advice(character.sheet, situation.campaign.house_rules),
    )


def is_open_for_buying(situation: Situation[PoolCampaign]) -> bool:
    """Return whether the selected character has yet to roll, and so is invited to buy bonuses.

    A house rule may allow buying later too, but then the sheet is read until Edit is pressed.
    """
    campaign = situation.campaign
    character = campaign.character(situation.selected or 0)
    is_in_play = not why_not(require_in_play, campaign, character.id)
    return is_in_play and character.sheet.open


def split_bonus(typed: str) -> tuple[str, int | None]:
    """Return a listed trait's words, and the bonus that was typed after them, if any."""
    # The readers load when first needed, to keep the start quick.
    from pipkeeper.exchange.pool.underlines import bonus_at_end

    words = typed.strip().rstrip(",.;")
    bonus = bonus_at_end(words)
    if bonus is None or not words[: bonus.start()].strip():
        return typed, None
    return words[: bonus.start()], int(next(filter(None, bonus.groups())))


def split_trait_warning(wording: str, bonus: int, kept: str) -> str:
    """Return the warning for taking the underline off the heart of a trait that has a bonus."""
    return _("Of “{trait}” (+{bonus}), only “{kept}” would keep the bonus.").format(
        trait=wording, bonus=bonus, kept=kept
    )


def preview_sheet(situation: Situation[PoolCampaign], updated: PoolCharacter | None) -> ShownSheet:
    """Return the selected character's sheet, as an import's preview shows it.

    `updated` is the existing character whom the import would change, if any. The words are then
    counted against that character's sheet. Only a brand-new character pays for bonuses.
    """
    character = situation.campaign.character(situation.selected or 0)
    if updated is None:
        is_new = import_corrections.is_new_character(situation.campaign, character.id)
        return _build_sheet(situation, character, buys_bonuses=is_new, warns=False)
    measured = replace(
        character.sheet,
        words_allowed=updated.sheet.words_allowed,
        earlier_description=updated.sheet.description,
    )
    shown = _build_sheet(
        situation, replace(character, sheet=measured), buys_bonuses=False, warns=False
    )
    return shown._replace(word_count=shown.word_count._replace(allow_more=None))


def lost_bonus_warning(sheet: Sheet, lost: Iterable[Trait]) -> str:
    """Return the warning for an edit of the story that would remove traits with fixed bonuses."""
    # Translators: {traits} lists one or more traits, each with its bonus.
    return _(
        "The bonus of {traits} is fixed, so the dice paid for it do not come back. To reword "
        "a trait, select it and type. To move it, cut it and paste it before the next roll."
    ).format(traits=_list_fixed(sheet, lost))


def _list_fixed(sheet: Sheet, fixed: Iterable[Trait]) -> str:
    """Return a list of these traits, each with the bonus that is fixed."""
    return join_list(f"{quoted(sheet.wording(trait))} (+{trait.fixed})" for trait in fixed)


def _build_sheet(
    situation: Situation[PoolCampaign],
    character: PoolCharacter,
    *,
    buys_bonuses: bool,
    warns: bool,
    bonus_advice: str = "",
) -> ShownSheet:
    """Put a sheet's parts together. Bonuses that are not bought are corrected, at no price."""
    campaign = situation.campaign
    who, sheet = character.id, character.sheet
    why_not_edit = why_not(require_in_play, campaign, who)
    bonus_rule = traits.set_bonus if buys_bonuses else import_corrections.correct_bonus
    has_prices = (
        buys_bonuses and not sheet.dead and (sheet.open or campaign.house_rules.buy_any_time)
    )

    def set_bonus(trait_id: int, bonus: int) -> Rule:
        return lambda saved: bonus_rule(saved, who, trait_id, bonus)

    def shown_trait(trait: Trait) -> ShownTrait:
        wording = sheet.wording(trait)

        def offer_step(label: str, step: int) -> Offer:
            rule = set_bonus(trait.id, trait.bonus + step)
            return Offer(label, rule, why_not=why_not(rule, campaign))

        # Translators: read aloud for the button that lowers a trait's bonus.
        lowering = _("Lower {trait}, now +{bonus}").format(trait=wording, bonus=trait.bonus)
        raising = _("Raise {trait}, now +{bonus}").format(trait=wording, bonus=trait.bonus)
        # Translators: a listed trait is kept in a list, and not underlined in the story.
        listed_hint = _("A listed trait. Its words are not counted.")
        return ShownTrait(
            trait,
            wording,
            bonus=f"+{trait.bonus}",
            price=_next_price(trait, sheet.pool, campaign.house_rules) if has_prices else "",
            lower_bonus=offer_step(lowering, -1),
            raise_bonus=offer_step(raising, 1),
            removal=_trait_removal(who, trait, wording, why_not_edit, warns),
            listed_words=SheetText(
                trait.wording,
                f"trait:{who}:{trait.id}",
                lambda saved, words: traits.reword_listed_trait(saved, who, trait.id, words),
                _("Listed trait {trait}").format(trait=wording),
            ),
            listed_words_hint=f"{wording}\n{listed_hint}",
        )

    next_step = bonus_advice if sheet.traits else _(_FIRST_STEP)
    return ShownSheet(
        who,
        pool=SheetNumber(
            sheet.pool,
            max(sheet.pool, MOST_DICE),
            lambda saved, count: import_corrections.correct_pool(saved, who, count),
        ),
        spoken_pool=ngettext("Pool: {count} die", "Pool: {count} dice", sheet.pool).format(
            count=sheet.pool
        ),
        is_dead=sheet.dead,
        why_not_edit=why_not_edit,
        description=_shown_description(situation, character),
        word_count=_word_count(character, campaign.house_rules),
        traits=[shown_trait(trait) for trait in sheet.traits[:MOST_LISTED]],
        advice=truncated_list_note(len(sheet.traits), "traits") or why_not_edit or next_step,
        list_trait=lambda saved, words, trait_id: traits.list_trait(saved, who, words, trait_id),
        set_bonus=set_bonus,
    )


def _shown_description(
    situation: Situation[PoolCampaign], character: PoolCharacter
) -> ShownDescription:
    """Return a description for the editor, with the cursor where it was left, or at the end."""
    who = character.id
    cursor_owner, cursor = situation.drafts[CURSOR]
    return ShownDescription(
        character.sheet,
        too_many=span_over_limit(character, situation.campaign.house_rules),
        cursor=cursor if cursor_owner == who else len(character.sheet.description),
        move_cursor=lambda position: CURSOR.to((who, position)),
        field_key=f"description:{who}",
        rule=lambda campaign, text, underlines: traits.write_story(campaign, who, text, underlines),
    )


def _word_count(character: PoolCharacter, house_rules: HouseRules) -> WordCount:
    """Count a description's words against its limit, and say what to do if it is too long."""
    sheet = character.sheet
    most = sheet.words_allowed
    if can_be_counted(sheet.description):
        parts = [
            ngettext("{used} / {count} word", "{used} / {count} words", most).format(
                used=counted_words(character, house_rules), count=most
            )
        ]
        if sheet.earlier_description is not None:
            new = count_new_words(sheet.description, sheet.earlier_description)
            parts.append(npgettext("words", "{count} new", "{count} new", new).format(count=new))
        advice = free_name_advice(character, house_rules)
    else:
        parts = [ngettext("Up to {count} word", "Up to {count} words", most).format(count=most)]
        advice = _(CANNOT_COUNT)

    extra_words = words_over(character, house_rules)
    allow_more = None
    if extra_words:
        parts.append(
            npgettext("words", "{count} too many", "{count} too many", extra_words).format(
                count=extra_words
            )
        )
        label = ngettext(
            "GM: allow {count} more word", "GM: allow {count} more words", extra_words
        ).format(count=extra_words)
        allow_more = Offer(label, partial(allow_extra_words, who=character.id))
    return WordCount(" · ".join(parts), extra_words > 0, advice, allow_more)


def _bonus_advice(sheet: Sheet, house_rules: HouseRules) -> str:
    """Say which bonuses can move, which are fixed, and what that does to their prices."""
    fixed = [trait for trait in sheet.traits if trait.fixed]
    if not fixed:
        return _("Bonuses can move until this character's next roll.")
    pricing = (
        _("Dice spent on a fixed bonus do not count towards the next step, so that costs more.")
        if house_rules.raise_cost == "full"
        else ""
    )
    return join_sentences(
        _("Fixed, and cannot go lower: {traits}.").format(traits=_list_fixed(sheet, fixed)),
        pricing,
        _("What is bought now can move until this character's next roll."),
    )


def _next_price(trait: Trait, pool: int, house_rules: HouseRules) -> str:
    """Say what the next step of a bonus costs, and what that would leave in the pool."""
    cost = traits.bonus_price(trait, trait.bonus + 1, house_rules)
    if cost <= pool:
        # Translators: small print beside a trait. {left} dice would stay in the pool.
        return ngettext(
            "+{bonus} costs {count} die, leaves {left}",
            "+{bonus} costs {count} dice, leaves {left}",
            cost,
        ).format(bonus=trait.bonus + 1, count=cost, left=pool - cost)
    # Translators: small print beside a trait. The pool has {short} dice too few.
    return ngettext(
        "+{bonus} costs {count} die, {short} short",
        "+{bonus} costs {count} dice, {short} short",
        cost,
    ).format(bonus=trait.bonus + 1, count=cost, short=cost - pool)


def _trait_removal(
    who: int, trait: Trait, wording: str, why_not_edit: str, warns: bool
) -> TraitRemoval:
    """Return how a trait is removed: by taking its underline off, or by taking it off the list."""
    label = _("Remove the trait {trait}").format(trait=wording)
    if not trait.is_listed:
        return TraitRemoval(label, _("Take the underline off"), why_not_edit)
    warning = ""
    if trait.fixed and warns:
        warning = _(
            "The bonus of “{trait}” (+{bonus}) is fixed, so the dice paid for "
            "it do not come back. To reword it, click its words and type."
        ).format(trait=wording, bonus=trait.fixed)
    rule = partial(traits.remove_listed_trait, who=who, trait_id=trait.id)
    return TraitRemoval(label, _("Take it off the list"), why_not_edit, rule, warning)
