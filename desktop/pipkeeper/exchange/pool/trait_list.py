"""Traits that are written as a list under the story, as in the game's own rulebook."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.pool.underlines import BONUS, Marks, bonus_at_end, level_of
from pipkeeper.exchange.rich_text import GUARD, unguarded
from pipkeeper.rules.pool.sheet import Trait
from pipkeeper.rules.prose import one_line

MOST_LISTED = 1000

# In a list, a number needs no plus sign if something sets it off from the words.
_UNSIGNED = re.compile(r"(?<=\S)(?: ?[:：=]| [-–](?= )| —|\t) ?(\d{1,2})(?: di(?:c?e))?$")
_PENALTY = re.compile(r"[ (\[][-–−]\d{1,2}(?: di(?:c?e))?[)\]]?$")
_CHECKBOX = re.compile(r"\[[ xX]\] ")


class Item(NamedTuple):
    wording: str
    # None if none was written.
    bonus: int | None = None
    # Whether it stays in the list even if the story has the same words.
    literal: bool = False


def items_in(text: str, *, inline: bool = False) -> list[Item]:
    """One, unless it runs several together: with a bonus each or, `inline`, with commas."""
    text = _CHECKBOX.sub("", text.strip(), count=1)
    if text.startswith(GUARD):
        return [_item(text)]
    if inline or len(BONUS.findall(text)) > 1:
        pieces = re.split(";" if ";" in text else r",(?![^()]{0,30}\))", text)
        return [_item(piece) for piece in pieces if piece.strip(" .")]
    return [_item(text)] if text else []


def with_items(marks: Marks, items: Iterable[Item], remarks: list[str]) -> Marks:
    """An item that quotes the story is underlined there. The others are listed."""
    traits, priced = list(marks.traits), set(marks.priced)
    items = [item for item in items if item.wording]
    if len(items) > MOST_LISTED:
        raise Unreadable(f"it lists more than the limit of {MOST_LISTED:,} traits")
    # Letter for letter, so that places in one are places in the other.
    story = "".join(map(_folded, marks.text))
    taken = bytearray(len(story))
    for trait in traits:
        taken[trait.start : trait.end] = b"\1" * (trait.end - trait.start)
    underlined = {one_line(story[own.start : own.end]): at for at, own in enumerate(traits)}
    for item in items:
        words = "".join(map(_folded, item.wording))
        at = None if item.literal else underlined.pop(words, None)
        if at is None:
            at, span = len(traits), None if item.literal else _free_place(story, words, taken)
            start, end = span or (0, 0)
            taken[start:end] = b"\1" * (end - start)
            traits.append(Trait(at + 1, start, end, wording="" if span else item.wording))
        if not item.literal and _PENALTY.search(item.wording[-20:]):
            remarks.append(f"The Pool has no penalties, so “{item.wording}” is a trait at +0.")
        if item.bonus is not None:
            if traits[at].id in priced and traits[at].bonus != item.bonus:
                remarks.append(
                    f"“{item.wording}” has +{traits[at].bonus} in the story and +{item.bonus} in "
                    "the list. The list was followed."
                )
            traits[at] = replace(traits[at], bonus=item.bonus)
            priced.add(traits[at].id)
    in_order = sorted(traits, key=lambda trait: (trait.is_listed, trait.start))
    return marks._replace(traits=tuple(in_order), priced=frozenset(priced))


def _item(text: str) -> Item:
    text, literal = text.strip(), text.startswith(GUARD)
    words = text if literal else text.replace("\u00a0", " ").rstrip(".,;").lstrip("—→>~ ")
    if bonus := bonus_at_end(words) or _UNSIGNED.search(words, max(len(words) - 20, 0)):
        words = words[: bonus.start()]
    elif bonus := BONUS.match(words):
        words = words[bonus.end() :].lstrip(" :–—-")
    elif bonus := BONUS.search(words):
        # What follows it explains the trait, and stays with it.
        words = words[: bonus.start()] + words[bonus.end() :]
    words = one_line(unguarded(words))
    if not literal:
        words = words.rstrip(" .:,…") if bonus else words
        words = words[1:-1] if re.fullmatch('["“][^"“”]+["”]', words) else words
    return Item(words, level_of(bonus, words) if bonus else None, literal)


def _folded(letter: str) -> str:
    return " " if letter.isspace() else "'" if letter == "’" else letter.lower()[0]


def _free_place(story: str, words: str, taken: bytearray) -> tuple[int, int] | None:
    start = story.find(words)
    for _ in range(100):
        if start < 0:
            break
        end = start + len(words)
        edges = story[start - 1 : start] + story[end : end + 1]
        # Only where a script has capitals does a letter beside the words make them another word.
        if not any(taken[start:end]) and not edges.islower():
            return start, end
        start = story.find(words, start + 1)
    return None
