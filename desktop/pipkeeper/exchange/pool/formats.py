"""Assembles the import and export formats of The Pool, and writes its sheets as text."""

from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.paragraph_writer import ParagraphWriter
from pipkeeper.exchange.pool.fari import FARI
from pipkeeper.exchange.pool.imported_sheet import review
from pipkeeper.exchange.pool.sheet_labels import sheet_labels
from pipkeeper.exchange.pool.sheet_update import revise
from pipkeeper.exchange.pool.text_sheet import (
    GRAMMAR,
    TRAIT,
    TRAIT_BONUS,
    UNDERLINE,
    read_character,
)
from pipkeeper.exchange.rich_text import BULLET, UNDERLINED, RichText
from pipkeeper.exchange.written.targets import Shape, Target
from pipkeeper.exchange.written.vocabulary import STORY
from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.pool.remarks import CANNOT_COUNT
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import HouseRules, Sheet, Trait
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.pool.story_length import counted_words, words_left
from pipkeeper.rules.pool.word_count import can_be_counted
from pipkeeper.rules.prose import join_sentences


def _bonus_text(trait: Trait) -> RichText:
    """Return a trait's bonus as it is written after the trait, or empty text if it has none."""
    return RichText.of(f" (+{trait.bonus})" if trait.bonus else "")


def _story_text(sheet: Sheet, writer: ParagraphWriter) -> RichText:
    """Return the character's story with each trait underlined and followed by its bonus."""
    text = sheet.description
    if not text.strip():
        return RichText()
    runs = []
    position = len(text) - len(text.lstrip())
    for trait in sheet.underlined:
        words = writer.text(text[trait.start : trait.end], UNDERLINED)
        runs += [writer.text(text[position : trait.start]), words, _bonus_text(trait)]
        position = trait.end
    return RichText.joined([*runs, writer.text(text[position:].rstrip())])


def _targets() -> list[Target]:
    """Return the fields to which the preview can send text."""
    return [
        Target(STORY, pgettext("label in a written sheet", "Story"), Shape.PROSE),
        Target(TRAIT, pgettext("field of a sheet", "Trait"), Shape.ITEM, in_story=UNDERLINE),
        Target(
            TRAIT_BONUS, pgettext("field of a sheet", "Bonus"), Shape.NUMBER, (TRAIT, UNDERLINE)
        ),
        *(Target(key, sheet_labels()[key], Shape.NUMBER) for key in ("pool", "words_allowed")),
    ]


def _write_sheet(character: PoolCharacter, writer: ParagraphWriter) -> list[RichText]:
    """Return the paragraphs of an exported sheet: the story, listed traits and the pool."""
    sheet = character.sheet
    story = _story_text(sheet, writer)
    items = [
        RichText.joined([RichText.of(BULLET), writer.text(trait.wording), _bonus_text(trait)])
        for trait in sheet.listed
    ]
    allowed = "" if sheet.words_allowed == Sheet().words_allowed else sheet.words_allowed
    labels = sheet_labels()
    pool = writer.figure(labels["pool"], sheet.pool)
    traits = writer.heading(pgettext("label in a written sheet", "Traits"), 2)
    return [
        story if story.text else writer.field(pgettext("label in a written sheet", "Story"), ""),
        *([traits, *items] if items else []),
        pool if writer.blanks else RichText.of(pool.text),
        writer.figure(labels["words_allowed"], allowed),
        writer.figure(
            labels["dead"], pgettext("label in a written sheet", "yes") if sheet.dead else ""
        ),
    ]


def _take_home_advice(campaign: PoolCampaign, character: PoolCharacter) -> str:
    """Return the instructions for a player who edits their sheet in a Word file."""
    marking = _("To make a trait, underline its words.")
    length = _advice_on_length(character, campaign.house_rules)
    return f"{length} {marking}\n{_advice_on_bonuses(character.sheet, campaign.house_rules)}"


def _advice_on_length(character: PoolCharacter, house_rules: HouseRules) -> str:
    """Return sentences that tell a player how many words they may add, or must cut."""
    allowed = character.sheet.words_allowed
    if not can_be_counted(character.sheet.description):
        limit = ngettext(
            "Your story may have {count} word.", "Your story may have {count} words.", allowed
        ).format(count=allowed)
        return join_sentences(limit, _(CANNOT_COUNT))
    left = words_left(character, house_rules)
    if left >= 0:
        room = ngettext(
            "Your story has {used} of its {count} word, so you can add {words}.",
            "Your story has {used} of its {count} words, so you can add {words}.",
            allowed,
        )
    else:
        room = ngettext(
            "Your story has {used} of its {count} word, so you need to cut {words}.",
            "Your story has {used} of its {count} words, so you need to cut {words}.",
            allowed,
        )
    return join_sentences(
        room.format(used=counted_words(character, house_rules), count=allowed, words=abs(left)),
        _("Your own name is not counted.") if house_rules.free_name else "",
    )


def _advice_on_bonuses(sheet: Sheet, house_rules: HouseRules) -> str:
    """Return sentences that tell a player whether they may buy bonuses, and how."""
    if not sheet.open and not house_rules.buy_any_time:
        return ngettext(
            "You have {count} die, but bonuses cannot change until the session is ended.",
            "You have {count} dice, but bonuses cannot change until the session is ended.",
            sheet.pool,
        ).format(count=sheet.pool)
    return join_sentences(
        ngettext(
            "You have {count} die to spend.", "You have {count} dice to spend.", sheet.pool
        ).format(count=sheet.pool),
        _(
            "To buy a bonus, write it after its trait, like this: (+1). A bonus of +1 costs 1 die, "
            "+2 costs 4 and +3 costs 9."
        ),
        _("Raising an old one costs the difference.")
        if house_rules.raise_cost == "difference"
        else _("Raising an old one costs the new price in full."),
        # Translators: "Pool" is the label in a written sheet.
        _("Leave the Pool line alone: the dice are taken off for you."),
    )


FORMATS = GameFormats(
    RULES,
    (FARI,),
    GRAMMAR,
    read_character,
    _targets,
    sheet_labels,
    _write_sheet,
    _take_home_advice,
    revise,
    review,
)
