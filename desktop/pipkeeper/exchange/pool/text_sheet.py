"""Reads a character for The Pool from a text document: story, traits and dice pool."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.pool import pool_line
from pipkeeper.exchange.pool.imported_sheet import build_sheet, given_bonus_keys
from pipkeeper.exchange.pool.trait_list import TraitListItem, add_list_items, parse_list_items
from pipkeeper.exchange.pool.underlines import (
    BONUS,
    ParsedStory,
    bonus_at_end,
    find_traits,
    underline_emphasised_traits,
)
from pipkeeper.exchange.rich_text import BOLD, ITALIC, UNDERLINED
from pipkeeper.exchange.written.character_text import CharacterText, join_lines, quote_list
from pipkeeper.exchange.written.lines import DocumentLine, looks_like_a_name, normalise
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.exchange.written.vocabulary import OTHER, STORY, TRAITS
from pipkeeper.rules.pool.sheet import MOST_WORDS, HouseRules
from pipkeeper.rules.ruleset import ROOM_TO_GROW

GRAMMAR = Grammar(pool_line.field_named, pool_line.fields_on, is_prose=True)

_TABLE_HEADING = re.compile(r"(traits?|name|description)( (bonus|dice|cost|value))+")
_LONGEST_ITEM = 25


class _SheetPart(NamedTuple):
    """Holds one part of an imported sheet, such as the story: its heading and its lines."""

    heading: DocumentLine | None
    lines: list[DocumentLine]


def read_character(character_text: CharacterText, house_rules: HouseRules) -> ImportedCharacter:
    """Build a character for The Pool from their text in a document."""
    figures = _take_figures(character_text)
    story: list[DocumentLine] = []
    items: list[TraitListItem] = []
    for part in _split_into_parts(character_text.body):
        _sort_part_lines(part, story, items, character_text)
    if "pool" not in figures:
        figures |= _guess_pool(character_text)
    _remark_on_story(story, character_text, has_pool="pool" in figures)
    parsed_story = add_list_items(
        _find_story_traits(story, character_text), items, character_text.remarks
    )
    underlined_notes = (
        line.words for line in character_text.notes or [] if line.is_partly_underlined
    )
    if noted := quote_list(underlined_notes):
        character_text.remarks.append(
            f"This is in the notes, so its underline makes no trait: {noted}."
        )

    written = figures.get("pool")
    pool = (
        pool_line.parse_pool_size(written, character_text.name, character_text.remarks)
        if written
        else None
    )
    sheet, objection = build_sheet(character_text.name, parsed_story, pool, house_rules)
    if "words_allowed" in figures:
        most = MOST_WORDS * ROOM_TO_GROW
        allowed = whole_number(figures["words_allowed"], "words allowed", most)
        sheet = replace(sheet, words_allowed=allowed)
    sheet = replace(sheet, dead=normalise(figures.get("dead", "")) in ("yes", "true"))
    return character_text.to_imported_character(
        sheet, {*figures, *given_bonus_keys(parsed_story)}
    )._replace(objection=objection)


def _take_figures(character_text: CharacterText) -> dict[str, str]:
    """Remove the lines that give the pool and other figures, and return their values by key.

    Of two lines for the same figure, the last counts, and the other goes into the notes.
    """
    values: dict[str, str] = {}
    source_lines: dict[str, DocumentLine] = {}
    rest = []
    lines = [piece for line in character_text.body for piece in _split_off_pool(line)]
    for line in lines:
        figure = pool_line.figure_on(line)
        if not figure:
            rest.append(line)
            continue
        key, value = figure
        if "starting" in line.label and key in values:
            character_text.unplaced.append(line)
        elif value:
            if key in values:
                character_text.unplaced.append(source_lines[key])
            values[key] = value
            source_lines[key] = line
    character_text.body = rest
    return values


def _split_off_pool(line: DocumentLine) -> list[DocumentLine]:
    """Split a line in two if “Pool: 7” or the like follows the story's last sentence on it."""
    *_, last = line.rich.split(r"(?<=[.!?]) +(?=\S)")
    if 0 < len(last.text) < len(line.rich.text) and not line.literal:
        tail = DocumentLine(last)
        if tail.has_colon and pool_line.figure_on(tail):
            return [DocumentLine(line.rich.part(0, -len(last.text)).stripped()), tail]
    return [line]


def _guess_pool(character_text: CharacterText) -> dict[str, str]:
    """Take the pool from the unplaced lines, if exactly one of them could give it."""
    likely = [line for line in character_text.unplaced if pool_line.could_be_the_pool(line)]
    if len(likely) != 1 or likely[0].is_aside:
        return {}
    character_text.unplaced.remove(likely[0])
    character_text.remarks.append(f"{likely[0].quoted} was taken to be the pool.")
    return {"pool": likely[0].value.text.split()[0].rstrip(".")}


def _split_into_parts(lines: Sequence[DocumentLine]) -> Iterator[_SheetPart]:
    """Split a character's lines into parts, at headings and at lines that act as headings."""
    part = _SheetPart(None, [])
    filled = [line for line in lines if line.text]
    following = dict(pairwise(filled))
    for line in lines:
        after = following.get(line)
        over_a_list = line.is_short and not line.is_sentence and after and after.item
        is_heading = line.level is not None or line.part or (after and line.stands_out)
        if not (is_heading or (over_a_list and any(earlier.text for earlier in part.lines))):
            part.lines.append(line)
        elif line.part == OTHER and line.level is None and line.value.text:
            # One labelled line, and not the start of a part.
            part.lines.append(line.as_aside() if not line.shows_a_trait else line)
        else:
            yield part
            part = _SheetPart(line, [])
    yield part


def _sort_part_lines(
    part: _SheetPart,
    story: list[DocumentLine],
    items: list[TraitListItem],
    character_text: CharacterText,
) -> None:
    """Send each line of one part to the story, the list of traits or the notes."""
    heading, lines = part
    kind = heading.part if heading else STORY
    if heading and kind and heading.value.text:
        if kind == TRAITS:
            items += parse_list_items(
                heading.value.text, inline=not re.match(r"trait\b", heading.label)
            )
        else:
            lines = [DocumentLine(heading.value, end_look=heading.end_look), *lines]
    filled = [line for line in lines if line.text]
    has_story = any(line.text for line in story)
    if heading and kind in ("", OTHER):
        is_list = not kind and all(line.item for line in filled) and has_story and not items
        if not filled or (
            has_story and not is_list and not any(line.shows_a_trait for line in filled)
        ):
            character_text.unplaced += [heading, *lines]
            return
        character_text.remarks.append(
            f"The heading {heading.quoted} is not counted as part of the story."
        )
    listed = _list_lines(filled, kind == TRAITS, has_story)
    for line in lines:
        if line in listed:
            if not _TABLE_HEADING.fullmatch(normalise(line.text)):
                items += parse_list_items((line.item or line.rich).text)
        elif line.is_aside or _is_labelled(line) or (kind == TRAITS and line.text and has_story):
            character_text.unplaced.append(line)
        else:
            story.append(line)
    story += [DocumentLine.blank()]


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
        while lines and last and not last.is_sentence and not _surely_begins_an_item(lines[0]):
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


def _surely_begins_an_item(line: DocumentLine) -> bool:
    """Return whether the line has a bullet or does not start in lower case."""
    return bool(line.item) or not line.text[0].islower()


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
        UNDERLINED in looks or (not line.item and bool(_emphasised_phrases(line)))
    )


def _emphasised_phrases(line: DocumentLine) -> list[str]:
    """Return the line's bold, italic or capital phrases that have a bonus after them."""
    return underline_emphasised_traits(line.rich)[1]


def _is_long(line: DocumentLine) -> bool:
    """Return whether the line has too many words to be a listed trait."""
    return len(line.text.split()) > _LONGEST_ITEM


def _is_labelled(line: DocumentLine) -> bool:
    """Return whether the line is a labelled fact, such as “Age: 34”, rather than story."""
    if (
        not line.has_colon
        or line.shows_a_trait
        or len(line.label.split()) > 4
        or not line.value.text
    ):
        return False
    is_brief = len(line.value.text.split()) <= 6 and not line.is_sentence
    return is_brief or pool_line.could_be_the_pool(line) or line.rich.looks.startswith(BOLD)


def _remark_on_story(
    story: Sequence[DocumentLine], character_text: CharacterText, has_pool: bool
) -> None:
    """Add remarks on lines kept in the story that could be the pool, a field or a name."""
    lines = [line for line in story if line.text and not line.literal]
    if not has_pool:
        texts = (character_text.name, *(BONUS.sub("", line.text) for line in lines))
        if quoted := quote_list(text[-50:] for text in texts if pool_line.mentions_dice(text)):
            character_text.remarks.append(
                f"No line gives the pool. If this does, reword it: {quoted}."
            )
    labelled = (
        line.words
        for line in lines[1:]
        if line.has_colon and line.value.text and len(line.label.split()) <= 2
        if line.text[0].isupper() and not line.shows_a_trait
    )
    if quoted := quote_list(labelled):
        character_text.remarks.append(f"This has a label, but was kept in the story: {quoted}.")
    alone = (
        line
        for before, line, after in zip(
            [DocumentLine.blank(), *story], story, story[1:], strict=False
        )
        if line.is_short and not (line.is_sentence or before.text or line is lines[-1])
        if not after.text or looks_like_a_name(line.text)
    )
    if quoted := quote_list(line.words for line in alone):
        character_text.remarks.append(f"This was kept in the story, but could be a name: {quoted}.")


def _find_story_traits(story: Sequence[DocumentLine], character_text: CharacterText) -> ParsedStory:
    """Find the traits in the story's lines, and add remarks on any doubtful ones."""
    written = join_lines(story)
    underlined, emphasised = underline_emphasised_traits(written)
    if emphasised and UNDERLINED in written.looks:
        character_text.remarks.append(
            f"Not underlined, but taken as a trait for its bonus: {quote_list(emphasised)}."
        )
    elif emphasised:
        spans = [*underlined.spans(BOLD), *underlined.spans(ITALIC)]
        others = (written.text[start:end] for start, end in spans)
        if quoted := quote_list(phrase for phrase in others if not BONUS.match(phrase)):
            character_text.remarks.append(f"With no bonus after it, this is not a trait: {quoted}.")
    parsed_story = find_traits(underlined)
    if parsed_story.stray_bonuses:
        character_text.remarks.append(
            "A bonus that follows no underlined words was left in the story, and gives no dice: "
            f"{quote_list(parsed_story.stray_bonuses)}."
        )
    return parsed_story
