"""The Pool's formats, and how its sheet is written out."""

from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.paragraphs import Pen
from pipkeeper.exchange.pool.arriving import review
from pipkeeper.exchange.pool.fari import FARI
from pipkeeper.exchange.pool.homework import revise
from pipkeeper.exchange.pool.written import GRAMMAR, read_passage
from pipkeeper.exchange.rich_text import BULLET, UNDERLINED, RichText
from pipkeeper.rules.pool.length import counted_words, words_left
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.pool.words import CANNOT_COUNT, can_be_counted
from pipkeeper.rules.prose import counted, dice


def _bonus(trait: Trait) -> RichText:
    return RichText.of(f" (+{trait.bonus})" if trait.bonus else "")


def _story(sheet: Sheet, pen: Pen) -> RichText:
    text = sheet.description
    runs, reached = [], len(text) - len(text.lstrip())
    for trait in sheet.underlined:
        words = pen.text(text[trait.start : trait.end], UNDERLINED)
        runs += [pen.text(text[reached : trait.start]), words, _bonus(trait)]
        reached = trait.end
    return RichText.joined([*runs, pen.text(text[reached:].rstrip())] if text.strip() else [])


def _write(character: PoolCharacter, pen: Pen) -> list[RichText]:
    sheet = character.sheet
    story = _story(sheet, pen)
    items = [
        RichText.joined([RichText.of(BULLET), pen.text(trait.wording), _bonus(trait)])
        for trait in sheet.listed
    ]
    allowed = "" if sheet.words_allowed == Sheet().words_allowed else sheet.words_allowed
    return [
        story if story.text else pen.field("Story", ""),
        *([pen.heading("Traits", 2), *items] if items else []),
        pen.figure("Pool", sheet.pool) if pen.blanks else RichText.of(f"Pool: {sheet.pool}"),
        pen.figure("Words allowed", allowed),
        pen.figure("Dead", "yes" * sheet.dead),
    ]


def _advice(campaign: PoolCampaign, character: PoolCharacter) -> str:
    sheet, house = character.sheet, campaign.house_rules
    left = words_left(character, house)
    room = f"you can add {left}" if left >= 0 else f"you need to cut {-left}"
    length = (
        f"Your story has {counted_words(character, house)} of its {sheet.words_allowed} words, so "
        f"{room}{'; your own name is not counted' * house.free_name}."
        if can_be_counted(sheet.description)
        else f"Your story may have {counted(sheet.words_allowed, 'word')}. {CANNOT_COUNT}"
    )
    raising = "the difference" if house.raise_cost == "difference" else "the new price in full"
    buying = (
        f"You have {dice(sheet.pool)} to spend. To buy a bonus, write it after its trait, like "
        "this: (+1). A bonus of +1 costs 1 die, +2 costs 4 and +3 costs 9, and raising an old one "
        f"costs {raising}. Leave the Pool line alone: the dice are taken off for you."
        if sheet.open or house.buy_any_time
        else f"You have {dice(sheet.pool)}, but bonuses cannot change until the session is ended."
    )
    return f"{length} To make a trait, underline its words.\n{buying}"


FORMATS = GameFormats(RULES, (FARI,), GRAMMAR, read_passage, _write, _advice, revise, review)
