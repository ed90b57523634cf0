"""Builds the printed character sheet and GM's sheet for The Pool."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.pages.blocks import (
    BOXES_ACROSS,
    gap,
    keep_together,
    rows_of_boxes,
    section,
    stack,
    table,
    track,
    writing_lines,
)
from pipkeeper.pages.sheets import (
    GamePages,
    PageFit,
    odds_table,
    party_table,
    present_value,
    starting_value,
)
from pipkeeper.pages.text import (
    BODY,
    NOTE,
    PLAIN,
    STRONG,
    Block,
    TextRun,
    TextStyle,
    app_text,
    text_width,
    user_text,
)
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.pool import odds
from pipkeeper.rules.pool.roll_actions import MOST_WAGERED, allowed_gm_dice
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sessions import NEW_WORDS
from pipkeeper.rules.pool.sheet import HouseRules, Sheet, Trait
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter, characters_in_play
from pipkeeper.rules.pool.story_length import counted_words
from pipkeeper.rules.pool.traits import bonus_price, fix_bonuses
from pipkeeper.rules.pool.word_count import can_be_counted
from pipkeeper.rules.prose import format_dice_count, join_sentences

_STORY = TextStyle(13.5, serif=True, leading=1.6)
_BONUS = TextStyle(10, bold=True)
_TRAITS_ON_A_PAGE = 6


def _story_runs(sheet: Sheet, style: TextStyle) -> list[TextRun]:
    """Return the character's story as styled text, each trait underlined and with its bonus."""
    runs = []
    position = 0
    for trait in sheet.underlined:
        runs.append((sheet.description[position : trait.start], style))
        runs.append((sheet.description[trait.start : trait.end], style._replace(underline=True)))
        runs.append((f"\u00a0+{trait.bonus}", _BONUS))
        position = trait.end
    return [*runs, (sheet.description[position:], style)]


def _pool_track(sheet: Sheet, blank: bool) -> Block:
    """Return the pencil boxes for the dice pool, with a second row if it may soon need one."""
    rows = 1 if sheet.pool <= BOXES_ACROSS - 3 else 2
    dice = format_dice_count(sheet.pool)
    value_label = starting_value(dice) if blank else present_value(dice)
    return track(_("The pool"), value_label, rows_of_boxes(rows))


def _story_block(character: PoolCharacter, house_rules: HouseRules, fit: PageFit) -> Block:
    """Return the character's story with its word count, and lines to continue it on."""
    sheet = character.sheet
    if not sheet.description.strip():
        advice = ngettext(
            "Up to {count} word. Underline each trait.",
            "Up to {count} words. Underline each trait.",
            sheet.words_allowed,
        ).format(count=sheet.words_allowed)
        return stack(app_text(advice, NOTE), writing_lines(6 if fit.tight else 7))
    style = fit.sized(_STORY)
    return stack(
        user_text(_story_runs(sheet, style), style),
        keep_together(gap(2), app_text(_describe_length(character, house_rules), NOTE)),
        writing_lines(1 if fit.small_type else 2),
    )


def _describe_length(character: PoolCharacter, house_rules: HouseRules) -> str:
    """Say how many words the story has, and how many may be added."""
    allowed = character.sheet.words_allowed
    if not can_be_counted(character.sheet.description):
        return ngettext(
            "Up to {count} word, as the GM judges; {more} more each session.",
            "Up to {count} words, as the GM judges; {more} more each session.",
            allowed,
        ).format(count=allowed, more=NEW_WORDS)
    used = counted_words(character, house_rules)
    more = max(allowed + NEW_WORDS - used, 0)
    return join_sentences(
        ngettext("{used} of {count} word.", "{used} of {count} words.", allowed).format(
            used=used, count=allowed
        ),
        ngettext(
            "When this session is over, you may add {count} more word.",
            "When this session is over, you may add {count} more words.",
            more,
        ).format(count=more),
    )


def _traits_block(sheet: Sheet, house_rules: HouseRules, fit: PageFit) -> Block:
    """Return the character's traits, each with its bonus and the price of raising it.

    Prices are as they will be when the session is over, which is when a player raises them.
    """
    traits = fix_bonuses(sheet).traits

    def raise_price(trait: Trait) -> str:
        price = bonus_price(trait, trait.bonus + 1, house_rules)
        return ngettext("+{bonus} costs {count} die", "+{bonus} costs {count} dice", price).format(
            bonus=trait.bonus + 1, count=price
        )

    if fit.small_type and len(traits) > _TRAITS_ON_A_PAGE:
        # The story shows each bonus, and the same bonus always has the same price.
        raise_prices = dict.fromkeys(
            raise_price(trait) for trait in sorted(traits, key=lambda trait: trait.bonus)
        )
        listed_traits = ", ".join(f"{trait.wording}\u00a0+{trait.bonus}" for trait in sheet.listed)
        # Translators: {prices} lists labels such as "+2 costs 3 dice".
        prices = _("To raise a bonus by one after this session: {prices}.").format(
            prices=", ".join(raise_prices)
        )
        return stack(user_text(listed_traits, fit.sized(BODY)), app_text(prices, PLAIN))
    rows: list[list[Block]] = [
        [
            user_text(sheet.wording(trait), fit.sized(BODY)),
            app_text(f"+{trait.bonus}", STRONG),
            app_text(raise_price(trait), PLAIN),
        ]
        for trait in traits
    ]
    headings = [_("Trait"), _("Bonus"), _("After this session") if rows else _("Price to raise it")]
    wanted_rows = _TRAITS_ON_A_PAGE - 2 if fit.tight else _TRAITS_ON_A_PAGE
    empty_rows: list[list[Block]] = [[] for _index in range(max(wanted_rows - len(rows), 1))]
    price_width = max(
        84,
        text_width(headings[-1], NOTE),
        *(text_width(raise_price(trait), PLAIN) for trait in traits),
    )
    return table(headings, rows + empty_rows, (1, 26, price_width))


def _character_sheet(
    campaign: PoolCampaign, character: PoolCharacter | None, fit: PageFit
) -> Block:
    """Return this game's part of a character's printed sheet, or of a blank sheet."""
    house_rules = campaign.house_rules
    sheet = (
        character.sheet
        if character
        else Sheet(house_rules.starting_dice, house_rules.starting_words)
    )
    return stack(
        gap(8),
        _pool_track(sheet, character is None),
        section(
            _("The story so far"),
            _story_block(character or Character(id=0, sheet=sheet), house_rules, fit),
        ),
        section(_("Traits"), _traits_block(sheet, house_rules, fit)),
    )


def _gm_sheet(campaign: PoolCampaign, fit: PageFit) -> Block:
    """Return this game's part of the GM's sheet: the party and the odds."""
    party = [
        (
            character,
            [
                str(character.sheet.pool),
                ", ".join(
                    f"{character.sheet.wording(trait)}\u00a0+{trait.bonus}"
                    for trait in character.sheet.traits
                ),
            ],
        )
        for character in characters_in_play(campaign)
    ]
    wagers = range(MOST_WAGERED + 1)
    fewest = allowed_gm_dice(campaign.house_rules).start
    chances = [
        (format_dice_count(given), [odds.success_chance(given + wager) for wager in wagers])
        for given in range(fewest, fewest + (6 if fit.tight else 8))
    ]
    return stack(
        party_table([_("Pool"), _("Traits")], (30, 2.6), party),
        odds_table(
            _("Chance of success, by dice from the GM and traits"),
            pgettext("kind of dice", "Wager"),
            wagers,
            chances,
        ),
    )


PAGES = GamePages(_character_sheet, _gm_sheet, lambda character: RULES.fate(character.sheet))
