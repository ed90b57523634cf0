"""A written sheet for The Pool: the story with its traits, perhaps a list, and the pool."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.pool import pool_line
from pipkeeper.exchange.pool.arriving import arriving_sheet, given_by
from pipkeeper.exchange.pool.trait_list import Item, items_in, with_items
from pipkeeper.exchange.pool.underlines import (
    BONUS,
    Marks,
    bonus_at_end,
    emphasis_underlined,
    find_traits,
)
from pipkeeper.exchange.rich_text import BOLD, ITALIC, UNDERLINED
from pipkeeper.exchange.written.lines import Line, looks_like_a_name, normal
from pipkeeper.exchange.written.passage import Passage, joined, some_quoted
from pipkeeper.exchange.written.sections import Grammar
from pipkeeper.exchange.written.vocabulary import OTHER, STORY, TRAITS
from pipkeeper.rules.pool.sheet import MOST_WORDS, HouseRules
from pipkeeper.rules.ruleset import ROOM_TO_GROW

GRAMMAR = Grammar(pool_line.field_named, pool_line.fields_on, is_prose=True)

_TABLE_HEADING = re.compile(r"(traits?|name|description)( (bonus|dice|cost|value))+")
_LONGEST_ITEM = 25


class _Part(NamedTuple):
    heading: Line | None
    lines: list[Line]


def read_passage(passage: Passage, house: HouseRules) -> Arrival:
    figures = _take_figures(passage)
    story: list[Line] = []
    items: list[Item] = []
    for part in _parts(passage.body):
        _sort(part, story, items, passage)
    if "pool" not in figures:
        figures |= _guess_pool(passage)
    _remark_on_story(story, passage, has_pool="pool" in figures)
    marks = with_items(_marks(story, passage), items, passage.remarks)
    if noted := some_quoted(own.words for own in passage.notes or [] if own.is_partly_underlined):
        passage.remarks.append(f"This is in the notes, so its underline makes no trait: {noted}.")

    written = figures.get("pool")
    pool = pool_line.dice_in(written, passage.name, passage.remarks) if written else None
    sheet, objection = arriving_sheet(passage.name, marks, pool, house)
    if "words_allowed" in figures:
        most = MOST_WORDS * ROOM_TO_GROW
        allowed = whole_number(figures["words_allowed"], "words allowed", most)
        sheet = replace(sheet, words_allowed=allowed)
    sheet = replace(sheet, dead=normal(figures.get("dead", "")) in ("yes", "true"))
    return passage.arrival(sheet, {*figures, *given_by(marks)})._replace(objection=objection)


def _take_figures(passage: Passage) -> dict[str, str]:
    """Of two lines for the same number, the last counts, and the other goes into the notes."""
    found: dict[str, tuple[str, Line]] = {}
    rest = []
    for line in (own for whole in passage.body for own in _pool_split_off(whole)):
        if not (figure := pool_line.figure_on(line)):
            rest.append(line)
        elif "starting" in line.label and figure[0] in found:
            passage.strays.append(line)
        elif figure[1]:
            passage.strays += [found[figure[0]][1]] if figure[0] in found else []
            found[figure[0]] = (figure[1], line)
    passage.body = rest
    return {key: value for key, (value, _) in found.items()}


def _pool_split_off(line: Line) -> list[Line]:
    """When it is written on after the story's last sentence."""
    *_, last = line.rich.split(r"(?<=[.!?]) +(?=\S)")
    if 0 < len(last.text) < len(line.rich.text) and not line.literal:
        tail = Line(last)
        if tail.has_colon and pool_line.figure_on(tail):
            return [Line(line.rich.part(0, -len(last.text)).stripped()), tail]
    return [line]


def _guess_pool(passage: Passage) -> dict[str, str]:
    likely = [line for line in passage.strays if pool_line.could_be_the_pool(line)]
    if len(likely) != 1 or likely[0].is_aside:
        return {}
    passage.strays.remove(likely[0])
    passage.remarks.append(f"{likely[0].quoted} was taken to be the pool.")
    return {"pool": likely[0].value.text.split()[0].rstrip(".")}


def _parts(lines: Sequence[Line]) -> Iterator[_Part]:
    part = _Part(None, [])
    filled = [line for line in lines if line.text]
    following = dict(pairwise(filled))
    for line in lines:
        after = following.get(line)
        over_a_list = line.is_short and not line.is_sentence and after and after.item
        is_heading = line.level is not None or line.part or (after and line.stands_out)
        if not (is_heading or (over_a_list and any(own.text for own in part.lines))):
            part.lines.append(line)
        elif line.part == OTHER and line.level is None and line.value.text:
            # One labelled line, and not the start of a part.
            part.lines.append(line.set_aside() if not line.is_marked else line)
        else:
            yield part
            part = _Part(line, [])
    yield part


def _sort(part: _Part, story: list[Line], items: list[Item], passage: Passage) -> None:
    """Send each line of one part to the story, the list of traits or the notes."""
    heading, lines = part
    kind = heading.part if heading else STORY
    if heading and kind and heading.value.text:
        if kind == TRAITS:
            items += items_in(heading.value.text, inline=not re.match(r"trait\b", heading.label))
        else:
            lines = [Line(heading.value, end_look=heading.end_look), *lines]
    filled = [line for line in lines if line.text]
    has_story = any(line.text for line in story)
    if heading and kind in ("", OTHER):
        is_list = not kind and all(line.item for line in filled) and has_story and not items
        if not filled or (has_story and not is_list and not any(own.is_marked for own in filled)):
            passage.strays += [heading, *lines]
            return
        passage.remarks.append(f"The heading {heading.quoted} is not counted as part of the story.")
    listed = _list_lines(filled, kind == TRAITS, has_story)
    for line in lines:
        if line in listed:
            if not _TABLE_HEADING.fullmatch(normal(line.text)):
                items += items_in((line.item or line.rich).text)
        elif line.is_aside or _is_labelled(line) or (kind == TRAITS and line.text and has_story):
            passage.strays.append(line)
        else:
            story.append(line)
    story += [Line.blank()]


def _list_lines(filled: Sequence[Line], under_heading: bool, has_story: bool) -> set[Line]:
    if under_heading:
        # A paragraph after the list is not one of its items.
        bulleted = any(line.item for line in filled)
        return {
            line
            for line in filled
            if line.item or _has_only_a_bonus(line) or not (bulleted or _is_long(line))
        }
    listed: set[Line] = set()
    last = None
    for could_be, run in groupby(filled, _could_be_an_item):
        lines = list(run)
        if not could_be:
            last = lines[-1]
            continue
        # A story that is wrapped by hand has short lines too, but they go on from the last.
        while lines and last and not last.is_sentence and not _surely_begins(lines[0]):
            last = lines.pop(0)
        if not (has_story or last) and lines and not lines[0].item:
            lines = lines if sum(map(_has_only_a_bonus, lines)) > 1 else lines[1:]
        # One sentence that ends in a bonus is story; several are a list.
        priced = [line for line in lines if _has_only_a_bonus(line)]
        if len(priced) > 1 or any(not line.is_sentence for line in priced):
            listed.update(lines)
        else:
            listed.update(line for line in lines if line.item)
        last = lines[-1] if lines else last
    return listed


def _surely_begins(line: Line) -> bool:
    return bool(line.item) or not line.text[0].islower()


def _could_be_an_item(line: Line) -> bool:
    if line.item:
        return not _is_story(line)
    if line.literal or line.is_aside:
        return False
    bare = not (line.is_sentence or line.is_marked or _is_labelled(line))
    return _has_only_a_bonus(line) or (bare and len(line.text.split()) <= _LONGEST_ITEM // 2)


def _has_only_a_bonus(line: Line) -> bool:
    """Whether it is a few words with one bonus at either end, and nothing underlined in them."""
    text = (line.item or line.rich).text.strip().rstrip(".")
    has_bonus = bonus_at_end(text) or (text[:1] in "+＋" and BONUS.match(text))
    marked = UNDERLINED in line.rich.looks or _is_story(line)
    return bool(has_bonus) and len(BONUS.findall(text)) == 1 and not (marked or _is_long(line))


def _is_story(line: Line) -> bool:
    """Whether traits are marked within it, so that it cannot be one trait itself."""
    rich = line.item or line.rich
    looks = rich.without(found.span() for found in BONUS.finditer(rich.text)).looks_of_words()
    return len(looks) > 1 and (UNDERLINED in looks or (not line.item and bool(_emphasised(line))))


def _emphasised(line: Line) -> list[str]:
    return emphasis_underlined(line.rich)[1]


def _is_long(line: Line) -> bool:
    return len(line.text.split()) > _LONGEST_ITEM


def _is_labelled(line: Line) -> bool:
    """Such as “Age: 34”, which is about the character but is not their story."""
    if not line.has_colon or line.is_marked or len(line.label.split()) > 4 or not line.value.text:
        return False
    is_brief = len(line.value.text.split()) <= 6 and not line.is_sentence
    return is_brief or pool_line.could_be_the_pool(line) or line.rich.looks.startswith(BOLD)


def _remark_on_story(story: Sequence[Line], passage: Passage, has_pool: bool) -> None:
    lines = [line for line in story if line.text and not line.literal]
    if not has_pool:
        texts = (passage.name, *(BONUS.sub("", line.text) for line in lines))
        if quoted := some_quoted(own[-50:] for own in texts if pool_line.may_hide_the_pool(own)):
            passage.remarks.append(f"No line gives the pool. If this does, reword it: {quoted}.")
    labelled = (
        line.words
        for line in lines[1:]
        if line.has_colon and line.value.text and len(line.label.split()) <= 2
        if line.text[0].isupper() and not line.is_marked
    )
    if quoted := some_quoted(labelled):
        passage.remarks.append(f"This has a label, but was kept in the story: {quoted}.")
    alone = (
        line
        for before, line, after in zip([Line.blank(), *story], story, story[1:], strict=False)
        if line.is_short and not (line.is_sentence or before.text or line is lines[-1])
        if not after.text or looks_like_a_name(line.text)
    )
    if quoted := some_quoted(line.words for line in alone):
        passage.remarks.append(f"This was kept in the story, but could be a name: {quoted}.")


def _marks(story: Sequence[Line], passage: Passage) -> Marks:
    written = joined(story)
    underlined, emphasised = emphasis_underlined(written)
    if emphasised and UNDERLINED in written.looks:
        passage.remarks.append(
            f"Not underlined, but taken as a trait for its bonus: {some_quoted(emphasised)}."
        )
    elif emphasised:
        spans = [*underlined.spans(BOLD), *underlined.spans(ITALIC)]
        others = (written.text[start:end] for start, end in spans)
        if quoted := some_quoted(own for own in others if not BONUS.match(own)):
            passage.remarks.append(f"With no bonus after it, this is not a trait: {quoted}.")
    marks = find_traits(underlined)
    if marks.strays:
        passage.remarks.append(
            "A bonus that follows no underlined words was left in the story, and gives no dice: "
            f"{some_quoted(marks.strays)}."
        )
    return marks
