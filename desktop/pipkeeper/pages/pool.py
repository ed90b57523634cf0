"""The Pool on paper."""

from pipkeeper.pages.blocks import boxes, columns, gap, ruled, section, stack, table
from pipkeeper.pages.sheets import GamePages, odds_table, party_table
from pipkeeper.pages.text import BODY, NOTE, PLAIN, STRONG, Block, Run, Style, text
from pipkeeper.rules.pool import odds
from pipkeeper.rules.pool.rolling import MOST_WAGERED
from pipkeeper.rules.pool.sessions import NEW_WORDS
from pipkeeper.rules.pool.sheet import HouseRules, Sheet
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter, living
from pipkeeper.rules.pool.traits import price
from pipkeeper.rules.pool.words import count_words
from pipkeeper.rules.prose import dice

_STORY = Style(13.5, serif=True, leading=1.6)
_BONUS = Style(10, bold=True)
_MOST_BOXES = 48


def story(sheet: Sheet) -> list[Run]:
    runs, reached = [], 0
    for trait in sheet.traits:
        runs.append((sheet.description[reached : trait.start], _STORY))
        runs.append((sheet.description[trait.start : trait.end], _STORY._replace(underline=True)))
        runs.append((f"\u00a0+{trait.bonus}", _BONUS))
        reached = trait.end
    return [*runs, (sheet.description[reached:], _STORY)]


def _sheet(campaign: PoolCampaign, character: PoolCharacter | None) -> Block:
    house = campaign.house_rules
    sheet = character.sheet if character else Sheet(house.starting_dice, house.starting_words)
    count = f"{count_words(sheet.description)} of {sheet.words_allowed} words"
    if sheet.description.strip():
        written = stack(text(story(sheet), _STORY), gap(2), text(count, NOTE))
    else:
        advice = f"Up to {sheet.words_allowed} words. Underline each trait."
        written = stack(text(advice, NOTE), ruled(5))

    traits = [
        [
            text(sheet.wording(t), BODY),
            text(f"+{t.bonus}", STRONG),
            text(dice(price(t, t.bonus + 1, house)), PLAIN),
        ]
        for t in sheet.traits
    ]
    spare: list[list[Block]] = [[]] * max(6 - len(traits), 1)
    held = f"{dice(sheet.pool)} {'now' if character else 'to start with'}. Mark one box for each."
    marked = sheet.pool if character and sheet.pool <= _MOST_BOXES else 0
    pool = section(
        "The pool", boxes(24 if marked <= 24 else _MOST_BOXES, marked, 20), gap(2), text(held, NOTE)
    )
    listing = section("Traits", table(["Trait", "Bonus", "Next step"], traits + spare, (1, 34, 48)))
    return stack(
        section("The story so far", written),
        section(f"The next {NEW_WORDS} words", ruled(2)),
        columns(listing, pool, widths=(1, 148), between=22)
        if len(traits) <= 7
        else stack(pool, listing),
    )


def _gm(campaign: PoolCampaign) -> Block:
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
        (dice(given), [odds.success(given + wager) for wager in wagers]) for given in range(1, 9)
    ]
    return stack(
        party_table(["Pool", "Traits"], (30, 2.6), party),
        odds_table("Chance of success, by dice from the GM and traits", "Wager", wagers, chances),
    )


def _reminder(house: HouseRules) -> list[tuple[str, str]]:
    traits = "the bonus of one trait" if house.one_trait else "the bonuses of the traits that apply"
    refresh = (
        "Add 1d6 to your pool, stopping at 9" if house.refresh == "d6" else "Fill your pool up to 9"
    )
    when = (
        "at any time between rolls" if house.buy_any_time else "before your first roll of a session"
    )
    raising = (
        "the difference between the two prices"
        if house.raise_cost == "difference"
        else "the new price in full"
    )
    return [
        (
            "Roll",
            f"Throw 1 to 3 dice from the GM, {traits}, and a wager of up to 9 from your pool. Any "
            "1 is a success.",
        ),
        ("Success", "Keep your wager. Add a die to your pool, or narrate a Monologue of Victory."),
        ("Failure", "Lose your wager. The GM tells what goes wrong."),
        (
            "Death",
            "If a lethal roll fails, accept death, or rage: anyone gives up to 9 dice, all are "
            "lost, and any 1 saves you.",
        ),
        (
            "Bonuses",
            f"+1 costs 1 die, +2 costs 4, +3 costs 9. Buy {when}. Raising an old bonus costs "
            f"{raising}.",
        ),
        ("Between sessions", f"{refresh}, give dice to friends, and write {NEW_WORDS} more words."),
    ]


PAGES = GamePages(_sheet, _reminder, _gm, lambda character: "Dead" if character.sheet.dead else "")
