"""A character from Fari, on its template for The Pool."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.formats import Arrival, Tool, arrival
from pipkeeper.exchange.json_fields import Fields, has_markup, whole_number, words_of
from pipkeeper.exchange.pool.arriving import arriving_sheet, remarks_on
from pipkeeper.exchange.pool.underlines import BONUS_AT_END, find_traits
from pipkeeper.exchange.rich_text import from_html, from_plain
from pipkeeper.rules.pool.sheet import MOST_DICE, HouseRules, Trait
from pipkeeper.rules.prose import listed, one_line


def _blocks(value: object) -> Iterator[Fields]:
    if isinstance(value, dict) and isinstance(Fields(value).values.get("type"), str):
        yield Fields(value)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _blocks(inner)


def _best(blocks: list[Fields], labelled: str) -> Fields:
    """The block with the likeliest label or, failing that, the most in it."""
    return max(
        blocks,
        key=lambda b: (bool(re.search(labelled, b.text("label").lower())), len(b.text("value"))),
        default=Fields(None),
    )


def _read(document: Fields, house: HouseRules) -> Arrival:
    if document.text("faritype").lower() != "character":
        raise Unreadable("it is from Fari, but is not a character")
    blocks = list(_blocks(document.take("pages")))
    texts, numbers, dice_pools = (
        [b for b in blocks if b.text("type").lower() == kind]
        for kind in ("text", "numeric", "dicepool")
    )
    dice = [
        words_of(die).lower()
        for block in dice_pools
        for die in block.inner("meta").items("commands")
    ]
    foreign = any(block.text("type").lower() in ("skill", "slottracker") for block in blocks)
    if (
        not (texts or dice_pools)
        or (foreign and not dice_pools)
        or any(re.search("d(?!6)[0-9f]", die) for die in dice)
    ):
        raise Unreadable("it is a Fari character, but not on the template for The Pool")

    story, pool = _best(texts, "story|descr"), _best(numbers, "pool")
    written = story.text("value")
    text, underlined = find_traits(
        from_html(written, "\n") if has_markup(written) else from_plain(written)
    )
    traits, added = list(underlined), []
    for block in dice_pools:
        if label := BONUS_AT_END.sub("", one_line(block.prose("label"))):
            place = _place(text, traits, label)
            if place is None:
                text = f"{text}\n{label}".lstrip()
                place = Trait(0, len(text) - len(label), len(text))
                added.append(f"“{label}”")
            bonus = len(block.inner("meta").items("commands"))
            traits = [*(t for t in traits if t != place), replace(place, bonus=bonus)]

    name = document.prose("name")
    in_order = [replace(t, id=n) for n, t in enumerate(sorted(traits, key=lambda t: t.start), 1)]
    held = whole_number(pool.prose("value"), "the pool", MOST_DICE) if pool.prose("value") else None
    sheet = arriving_sheet(name, text, in_order, held, house)
    others = [
        (one_line(b.prose("label")), b.prose("value"))
        for b in blocks
        if b not in (story, pool, *dice_pools) and isinstance(b.values.get("value"), str | int)
    ]
    appended = f"Not in the story, so added to its end: {listed(added)}." if added else ""
    strays = listed(
        f"“{one_line(b.prose('label'))}”"
        for b in blocks
        if b not in dice_pools and b.inner("meta").items("commands")
    )
    unread = f"Not a dice pool in Fari, so its dice give no bonus: {strays}." if strays else ""
    return arrival(name, sheet, others, appended, unread, *remarks_on(sheet))


def _place(text: str, traits: list[Trait], label: str) -> Trait | None:
    """The trait with these words, or where they stand free in the story."""
    pattern = r"\s+".join(map(re.escape, label.split()))
    spans = [found.span() for found in re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)]
    same = [trait for trait in traits if (trait.start, trait.end) in spans]
    free = [Trait(0, a, b) for a, b in spans if all(b <= t.start or t.end <= a for t in traits)]
    return next(iter(same + free), None)


FARI = Tool(lambda document: "faritype" in document, _read)
