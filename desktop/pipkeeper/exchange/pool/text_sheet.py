"""Reads a character for The Pool from a text document: story, traits and dice pool."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, repeat, zip_longest

from msgspec.structs import replace

from pipkeeper.exchange.imported_character import ImportedCharacter, quote_list
from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.pool import pool_line
from pipkeeper.exchange.pool.imported_sheet import build_sheet, given_bonus_keys
from pipkeeper.exchange.pool.sheet_labels import sheet_labels
from pipkeeper.exchange.pool.trait_list import TraitListItem, add_list_items, parse_list_items
from pipkeeper.exchange.pool.underlines import (
    BONUS,
    ParsedStory,
    bonus_at_end,
    find_traits,
    underline_emphasised_traits,
)
from pipkeeper.exchange.rich_text import BOLD, ITALIC, UNDERLINED
from pipkeeper.exchange.written.fields import digits_in
from pipkeeper.exchange.written.lines import DocumentLine, looks_like_a_name
from pipkeeper.exchange.written.placements import LABEL, CharacterText
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.exchange.written.vocabulary import NOTES, OTHER, STORY, TRAITS
from pipkeeper.i18n import _
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import MOST_BONUS, MOST_WORDS, HouseRules
from pipkeeper.rules.ruleset import ROOM_TO_GROW

# The fields of a listed trait, of words that the user made a trait in the story, and of a bonus
# that the user gave to the trait before it.
TRAIT = "trait"
UNDERLINE = "underline"
TRAIT_BONUS = "bonus"
_LONGEST_ITEM = 25


def read_character(text: CharacterText, house_rules: HouseRules) -> ImportedCharacter:
    """Build a character for The Pool from the placements of their text."""
    figures = {key: value for key in sheet_labels() if (value := text.take_one(key))}
    _remark_on_story(text, has_pool="pool" in figures)
    story = add_list_items(_find_story_traits(text), _listed_traits(text), text.remarks)
    written = figures.get("pool")
    pool = pool_line.parse_pool_size(written, text.name, text.remarks) if written else None
    sheet, objection = build_sheet(text.name, story, pool, house_rules)
    if written := figures.get("words_allowed"):
        allowed = whole_number(written, sheet_labels()["words_allowed"], MOST_WORDS * ROOM_TO_GROW)
        sheet = replace(sheet, words_allowed=allowed)
    sheet = replace(sheet, dead=text.is_yes("dead"))
    imported = text.to_imported_character(sheet, {*figures, *given_bonus_keys(story)})
    return imported._replace(objection=objection)


def _listed_traits(text: CharacterText) -> list[TraitListItem]:
    """Return the traits that are listed, or that the user marked, with their bonuses."""
    items: list[TraitListItem] = []
    for one in text.placed_in(TRAIT, UNDERLINE, TRAIT_BONUS):
        # A bonus may stand under its trait.
        words = text.document.text[one.start : one.end].replace("\n", "\t")
        if one.field != TRAIT_BONUS:
            items += parse_list_items(re.sub(r"\t\s+", "\t", words))
        elif items:
            bonus = whole_number(digits_in(words)[0], _("The bonus"), MOST_BONUS)
            items[-1] = items[-1]._replace(bonus=bonus)
        else:
            text.reject([one])
    return items


def _place_lines(text: CharacterText) -> None:
    """Guess where each line goes. Of two lines for one figure, the last counts."""
    figures: dict[str, tuple[DocumentLine, int, int]] = {}
    rest = []
    for line in (piece for whole in text.body for piece in _split_off_pool(whole)):
        if not (figure := pool_line.figure_on(line)):
            rest.append(line)
        elif figure[1] == figure[2]:
            text.place(LABEL, line)
        elif not ("starting" in line.label and figure[0] in figures):
            figures[figure[0]] = (line, *figure[1:])
    for key, (line, start, end) in figures.items():
        text.place(LABEL, line)
        text.place(key, line, start, end)
    fields: set[str] = set()
    for heading, lines in _split_into_parts(rest):
        _place_part(text, heading, lines, fields)
    placed = {one.start for one in text.placements}
    likely = [one for one in rest if one.start not in placed and pool_line.could_be_the_pool(one)]
    if "pool" not in figures and len(likely) == 1:
        (line,) = likely
        text.place("pool", line, line.value_start)
        remark = _("{line} was taken to be the pool.")
        text.doubts[line.value_start] = remark.format(line=line.quoted)


GRAMMAR = Grammar(
    RULES.english_title, pool_line.field_named, pool_line.fields_on, _place_lines, is_prose=True
)


def _split_off_pool(line: DocumentLine) -> list[DocumentLine]:
    """Split a line in two if “Pool: 7” or the like follows the story's last sentence on it."""
    start = max((gap.end() for gap in re.finditer(r"[.!?] +", line.rich.text)), default=0)
    follows_words = any(map(str.isalpha, line.rich.text[:start]))
    if follows_words and not line.literal and (tail := line.cut(start)).has_colon:
        return [line.cut(0, start), tail] if pool_line.figure_on(tail) else [line]
    return [line]


def _split_into_parts(
    lines: Sequence[DocumentLine],
) -> Iterator[tuple[DocumentLine | None, list[DocumentLine]]]:
    """Yield each part's heading and its lines. A line may act as a heading without being one."""
    heading = None
    part: list[DocumentLine] = []
    filled = [line for line in lines if line.text]
    for line, after in zip_longest(filled, filled[1:]):
        over_a_list = line.is_short and not line.is_sentence and after and after.item and part
        if not (line.level is not None or line.part or (after and line.stands_out) or over_a_list):
            part.append(line)
        elif line.part == OTHER and line.level is None and line.value.text:
            # One labelled line, and not the start of a part.
            part.append(line if line.shows_a_trait else line.as_aside())
        else:
            yield heading, part
            heading, part = line, []
    yield heading, part


def _place_part(
    text: CharacterText, heading: DocumentLine | None, lines: list[DocumentLine], fields: set[str]
) -> None:
    """Place one part's lines in the story or the list of traits, and add to the `fields` used."""
    kind = heading.part if heading else STORY
    has_story = STORY in fields
    if heading and kind in ("", OTHER):
        is_list = not kind and all(line.item for line in lines) and TRAIT not in fields
        shows_traits = any(line.shows_a_trait for line in (*lines, heading))
        if has_story and not is_list and not shows_traits:
            return
    if heading and kind in (STORY, TRAITS):
        text.place(LABEL, heading)
    if heading and kind == TRAITS and heading.value.text:
        separator = ";" if ";" in heading.value.text else r",(?![^()]{0,30}\))"
        is_one = re.match(r"trait\b", heading.label)
        text.place_each([TRAIT] if is_one else repeat(TRAIT), heading, separator)
    elif heading and kind == STORY and heading.value.text:
        lines = [DocumentLine(heading.value, heading.value_start), *lines]
    listed = _list_lines(lines, kind == TRAITS, has_story)
    for line in lines:
        if line in listed:
            text.place(TRAIT, line, line.item_start)
            fields.add(TRAIT)
        elif not (line.is_aside or _is_labelled(line) or (kind == TRAITS and has_story)):
            text.place(STORY, line)
            fields.add(STORY)


def _list_lines(
    filled: Sequence[DocumentLine], under_heading: bool, has_story: bool
) -> set[DocumentLine]:
    """Return the lines that are items in a list of traits, rather than story."""
    if under_heading:
        # A paragraph after the list is not one of its items.
        bulleted = any(line.item for line in filled)
        return {
            line
            for line in filled
            if line.item or _has_only_a_bonus(line) or not (bulleted or _is_long(line))
        }
    listed: set[DocumentLine] = set()
    last = None
    for could_be, run in groupby(filled, _could_be_an_item):
        lines = list(run)
        if not could_be:
            last = lines[-1]
            continue
        # A story that is wrapped by hand has short lines too, but they go on from the last.
        while lines and last and not last.is_sentence and lines[0].text[0].islower():
            last = lines.pop(0)
        if not (has_story or last) and lines and not lines[0].item:
            lines = lines if sum(map(_has_only_a_bonus, lines)) > 1 else lines[1:]
        # One sentence that ends in a bonus is story; several are a list.
        with_bonus = [line for line in lines if _has_only_a_bonus(line)]
        if len(with_bonus) > 1 or any(not line.is_sentence for line in with_bonus):
            listed.update(lines)
        else:
            listed.update(line for line in lines if line.item)
        last = lines[-1] if lines else last
    return listed


def _could_be_an_item(line: DocumentLine) -> bool:
    """Return whether the line could be one item in a list of traits."""
    if line.item:
        return not _contains_traits(line)
    if line.literal or line.is_aside:
        return False
    bare = not (line.is_sentence or line.shows_a_trait or _is_labelled(line))
    return _has_only_a_bonus(line) or (bare and len(line.text.split()) <= _LONGEST_ITEM // 2)


def _has_only_a_bonus(line: DocumentLine) -> bool:
    """Return whether the line is a few words with one bonus at either end, and no underline."""
    text = (line.item or line.rich).text.strip().rstrip(".")
    has_bonus = bonus_at_end(text) or (text[:1] in "+＋" and BONUS.match(text))
    marked = UNDERLINED in line.rich.looks or _contains_traits(line)
    return bool(has_bonus) and len(BONUS.findall(text)) == 1 and not (marked or _is_long(line))


def _contains_traits(line: DocumentLine) -> bool:
    """Return whether traits are marked within the line, so that it cannot be one trait itself."""
    rich = line.item or line.rich
    looks = rich.without(match.span() for match in BONUS.finditer(rich.text)).looks_of_words()
    return len(looks) > 1 and (
        UNDERLINED in looks or (not line.item and bool(underline_emphasised_traits(line.rich)[1]))
    )


def _is_long(line: DocumentLine) -> bool:
    """Return whether the line has too many words to be a listed trait."""
    return len(line.text.split()) > _LONGEST_ITEM


def _is_labelled(line: DocumentLine) -> bool:
    """Return whether the line is a labelled fact, such as “Age: 34”, rather than story."""
    if line.shows_a_trait or not (line.has_brief_label and line.value.text):
        return False
    is_brief = len(line.value.text.split()) <= 6 and not line.is_sentence
    return is_brief or pool_line.could_be_the_pool(line) or line.rich.looks.startswith(BOLD)


def _remark_on_story(text: CharacterText, has_pool: bool) -> None:
    """Add remarks on guesses for the story that could be the pool, a field or a name."""
    guessed = {one.start for one in text.placed_in(STORY) if not one.is_sent}
    lines = [line for line in text.body if line.text and line.start in guessed and not line.literal]
    texts = () if has_pool else (text.name, *(BONUS.sub("", line.text) for line in lines))
    labelled = (
        line.words
        for line in lines[1:]
        if line.has_colon and line.value.text and len(line.label.split()) <= 2
        if line.text[0].isupper() and not line.shows_a_trait
    )
    source = text.document.text
    alone = (
        line.words
        for line in lines[:-1]
        if line.is_short and not (line.is_sentence or source[line.start - 2 : line.start].strip())
        if not source[line.end : line.end + 2].strip() or looks_like_a_name(line.text)
    )
    notes = (
        text.document.part(one.start, one.end) for one in text.placed_in(NOTES) if not one.is_sent
    )
    underlined = (line.words for line in map(DocumentLine, notes) if line.is_partly_underlined)
    with_dice = (words[-50:] for words in texts if pool_line.mentions_dice(words))
    for remark, doubted in (
        (_("No line gives the pool, but this mentions dice: {quotes}."), with_dice),
        (_("This has a label, but was kept in the story: {quotes}."), labelled),
        (_("This was kept in the story, but could be a name: {quotes}."), alone),
        (_("This is in the notes, so its underline makes no trait: {quotes}."), underlined),
    ):
        if quotes := quote_list(doubted):
            text.remarks.append(remark.format(quotes=quotes))


def _find_story_traits(text: CharacterText) -> ParsedStory:
    """Find the traits in the story, and add remarks on any doubtful ones."""
    written = text.rich_text(text.placed_in(STORY, UNDERLINE), underlined=UNDERLINE)
    underlined, emphasised = underline_emphasised_traits(written)
    remark = _("Not underlined, but taken as a trait for its bonus: {quotes}.")
    if emphasised and UNDERLINED not in written.looks:
        remark = _("With no bonus after it, this is not a trait: {quotes}.")
        spans = [*underlined.spans(BOLD), *underlined.spans(ITALIC)]
        others = (written.text[start:end] for start, end in spans)
        emphasised = [phrase for phrase in others if not BONUS.match(phrase)]
    if quotes := quote_list(emphasised):
        text.remarks.append(remark.format(quotes=quotes))
    story = find_traits(underlined)
    if quotes := quote_list(story.stray_bonuses):
        remark = _(
            "A bonus that follows no underlined words was left in the story, and gives no dice: "
            "{quotes}."
        )
        text.remarks.append(remark.format(quotes=quotes))
    return story
