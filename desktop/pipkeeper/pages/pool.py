"""The Pool on paper."""

from pipkeeper.pages.blocks import (
    BOXES_ACROSS,
    gap,
    rows_of_boxes,
    ruled,
    section,
    stack,
    table,
    together,
    track,
)
from pipkeeper.pages.sheets import Fit, GamePages, odds_table, party_table
from pipkeeper.pages.text import BODY, NOTE, PLAIN, STRONG, Block, Run, Style, text, written
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.pool import odds
from pipkeeper.rules.pool.length import counted_words
from pipkeeper.rules.pool.rolling import MOST_WAGERED
from pipkeeper.rules.pool.sessions import NEW_WORDS
from pipkeeper.rules.pool.sheet import HouseRules, Sheet, Trait
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter, living
from pipkeeper.rules.pool.traits import fix_bonuses, price
from pipkeeper.rules.pool.words import can_be_counted
from pipkeeper.rules.prose import counted, dice

_STORY = Style(13.5, serif=True, leading=1.6)
_BONUS = Style(10, bold=True)
_TRAITS_ON_A_PAGE = 6


def story(sheet: Sheet, style: Style) -> list[Run]:
    runs, reached = [], 0
    for trait in sheet.underlined:
        runs.append((sheet.description[reached : trait.start], style))
        runs.append((sheet.description[trait.start : trait.end], style._replace(underline=True)))
        runs.append((f"\u00a0+{trait.bonus}", _BONUS))
        reached = trait.end
    return [*runs, (sheet.description[reached:], style)]


def _pool(sheet: Sheet, blank: bool) -> Block:
    """A second row of boxes is only for a pool that may soon need it."""
    rows = 1 if sheet.pool <= BOXES_ACROSS - 3 else 2
    now = f"{'start' if blank else 'now'}: {dice(sheet.pool)}"
    return track("The pool", now, rows_of_boxes(rows))


def _story(character: PoolCharacter, house: HouseRules, fit: Fit) -> Block:
    sheet = character.sheet
    if not sheet.description.strip():
        advice = f"Up to {sheet.words_allowed} words. Underline each trait."
        return stack(text(advice, NOTE), ruled(6 if fit.tight else 7))
    style, used = fit.sized(_STORY), counted_words(character, house)
    more = counted(max(sheet.words_allowed + NEW_WORDS - used, 0), "more word")
    count = f"{used} of {sheet.words_allowed} words. When this session is over, you may add {more}."
    if not can_be_counted(sheet.description):
        count = (
            f"Up to {sheet.words_allowed} words, as the GM judges; {NEW_WORDS} more each session."
        )
    return stack(
        written(story(sheet, style), style),
        together(gap(2), text(count, NOTE)),
        ruled(1 if fit.small_type else 2),
    )


def _traits(sheet: Sheet, house: HouseRules, fit: Fit) -> Block:
    """Priced as they will be when the session is over, which is when a pencil raises them."""
    traits = fix_bonuses(sheet).traits

    def next_step(trait: Trait) -> str:
        return f"+{trait.bonus + 1} costs {dice(price(trait, trait.bonus + 1, house))}"

    if fit.small_type and len(traits) > _TRAITS_ON_A_PAGE:
        # The story shows each bonus, and the same bonus always has the same price.
        steps = dict.fromkeys(next_step(t) for t in sorted(traits, key=lambda t: t.bonus))
        others = ", ".join(f"{t.wording}\u00a0+{t.bonus}" for t in sheet.listed)
        prices = f"To raise a bonus by one after this session: {', '.join(steps)}."
        return stack(written(others, fit.sized(BODY)), text(prices, PLAIN))
    rows: list[list[Block]] = [
        [
            written(sheet.wording(t), fit.sized(BODY)),
            text(f"+{t.bonus}", STRONG),
            text(next_step(t), PLAIN),
        ]
        for t in traits
    ]
    heads = ["Trait", "Bonus", "After this session" if rows else "Price to raise it"]
    empty = max(_TRAITS_ON_A_PAGE - len(rows) - 2 * fit.tight, 1)
    return table(heads, rows + [[]] * empty, (1, 26, 84))


def _sheet(campaign: PoolCampaign, character: PoolCharacter | None, fit: Fit) -> Block:
    house = campaign.house_rules
    sheet = character.sheet if character else Sheet(house.starting_dice, house.starting_words)
    return stack(
        gap(8),
        _pool(sheet, character is None),
        section("The story so far", _story(character or Character(id=0, sheet=sheet), house, fit)),
        section("Traits", _traits(sheet, house, fit)),
    )


def _gm(campaign: PoolCampaign, fit: Fit) -> Block:
    party = [
        (
            c,
            [
                str(c.sheet.pool),
                ", ".join(f"{c.sheet.wording(t)}\u00a0+{t.bonus}" for t in c.sheet.traits),
            ],
        )
        for c in living(campaign)
    ]
    wagers = range(MOST_WAGERED + 1)
    chances = [
        (dice(given), [odds.success(given + wager) for wager in wagers])
        for given in range(1, 7 if fit.tight else 9)
    ]
    return stack(
        party_table(["Pool", "Traits"], (30, 2.6), party),
        odds_table("Chance of success, by dice from the GM and traits", "Wager", wagers, chances),
    )


PAGES = GamePages(_sheet, _gm, lambda character: "Dead" if character.sheet.dead else "")
