"""Characters from Fari, on its template for The Pool: one, or all of those in a backup."""

import re
from collections.abc import Iterator

from pipkeeper.exchange.arrival import Arrival, from_tool
from pipkeeper.exchange.decoding import Unreadable, check_count
from pipkeeper.exchange.documents.html import from_html
from pipkeeper.exchange.documents.plain import from_plain
from pipkeeper.exchange.formats import Tool
from pipkeeper.exchange.json_fields import Fields, has_markup, whole_number, words_of
from pipkeeper.exchange.pool.arriving import arriving_sheet, given_by
from pipkeeper.exchange.pool.pool_line import field_named
from pipkeeper.exchange.pool.trait_list import Item, items_in, with_items
from pipkeeper.exchange.pool.underlines import find_traits
from pipkeeper.exchange.written.lines import normal
from pipkeeper.exchange.written.passage import some_quoted
from pipkeeper.exchange.written.vocabulary import STORY, part_named
from pipkeeper.rules.pool.sheet import MOST_DICE, HouseRules
from pipkeeper.rules.prose import one_line

_UNUSED_SLOT = re.compile(r"trait ?#?\d*", re.IGNORECASE)
_MOST_NUMBERS = 3


def _blocks(value: object) -> Iterator[Fields]:
    if isinstance(value, dict) and isinstance(Fields(value).values.get("type"), str):
        yield Fields(value)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _blocks(inner)


def _label(block: Fields) -> str:
    return one_line(block.prose("label"))


def _dice(block: Fields) -> list[str]:
    return [words_of(die).lower() for die in block.inner("meta").items("commands")]


class _Sheet:
    def __init__(self, document: Fields) -> None:
        self.name = document.prose("name")
        self.blocks = list(_blocks(document.take("pages")))
        texts, self.numbers, self.traits = (
            [block for block in self.blocks if block.text("type").lower() == kind]
            for kind in ("text", "numeric", "dicepool")
        )
        stories = [b for b in texts if part_named(normal(_label(b))) == STORY]
        pools = [b for b in self.numbers if field_named(normal(_label(b))) == "pool"]
        self.story = max(stories or texts, key=lambda b: len(b.text("value")), default=Fields(None))
        self.pool = next(iter(pools or self.numbers), Fields(None))
        story = normal(self.story.prose("value"))
        labels = [normal(_label(block)) for block in self.traits]
        self._signs = (
            bool(pools),
            any("story" in _label(block).lower().split() for block in stories),
            any(_UNUSED_SLOT.fullmatch(own) or (" " in own and own in story) for own in labels),
            "pool" in document.text("template").lower(),
        )
        self.has_a_pool_label = bool(pools)

    @property
    def is_for_the_pool(self) -> bool:
        """Many games have a story, or six-sided dice. It takes two signs, and none against."""
        labels = [_label(block) for block in self.traits]
        against = (
            len(self.numbers) > _MOST_NUMBERS,
            any(re.search("d(?!6)[0-9f]", die) for block in self.traits for die in _dice(block)),
            labels and all(re.fullmatch(r"(?i)\d*d\d*|roll|dice", own) for own in labels),
        )
        return sum(self._signs) >= 2 and not any(against)


def _read(document: Fields, house: HouseRules) -> list[Arrival]:
    kind = document.text("faritype").lower()
    if kind not in ("character", "full"):
        raise Unreadable("it is from Fari, but is not a character")
    documents = (
        [Fields(own) for own in document.items("characters")] if kind == "full" else [document]
    )
    sheets = [_Sheet(own) for own in documents]
    wanted = [sheet for sheet in sheets if sheet.is_for_the_pool]
    if not wanted:
        raise Unreadable(
            "it is a backup from Fari, but has no character for The Pool"
            if kind == "full"
            else "it is a Fari character, but not for The Pool"
        )
    check_count(len(wanted))
    first, *rest = (_arrival(sheet, house) for sheet in wanted)
    if others := some_quoted(own.name or "Unnamed" for own in sheets if not own.is_for_the_pool):
        first = first._replace(
            remarks=(*first.remarks, f"Not for The Pool, so left out: {others}.")
        )
    return [first, *rest]


def _arrival(sheet: _Sheet, house: HouseRules) -> Arrival:
    remarks: list[str] = []
    written = sheet.story.text("value")
    marks = find_traits(from_html(written, "\n") if has_markup(written) else from_plain(written))
    items = []
    for block in sheet.traits:
        if not _UNUSED_SLOT.fullmatch(_label(block)):
            dice = len(_dice(block))
            items += [Item(own.wording, dice or own.bonus or 0) for own in items_in(_label(block))]
        elif len(_dice(block)) > 1:
            remarks.append(f"“{_label(block)}” has dice but no words of its own, and was left out.")
    marks = with_items(marks, items, remarks)

    held = sheet.pool.prose("value")
    pool = whole_number(held, "the pool", MOST_DICE) if held else None
    if held and not sheet.has_a_pool_label:
        remarks.append(f"“{_label(sheet.pool)}: {held}” was taken to be the pool.")
    own, objection = arriving_sheet(sheet.name, marks, pool, house)
    placed = {sheet.story, sheet.pool, *sheet.traits}
    others = [block for block in sheet.blocks if block not in placed]
    if strays := some_quoted(_label(block) for block in others if _dice(block)):
        remarks.append(f"Not a dice pool in Fari, so its dice give no bonus: {strays}.")
    unplaced = [
        (_label(block), block.prose("value"))
        for block in others
        if isinstance(block.values.get("value"), str | int)
    ]
    given = given_by(marks) | ({"pool"} if held else set())
    return from_tool(sheet.name, own, given, unplaced, *remarks)._replace(objection=objection)


FARI = Tool(lambda document: "faritype" in document, _read)
