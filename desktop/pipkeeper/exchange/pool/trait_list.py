"""Reads traits that an imported sheet lists under its story, as The Pool's rulebook does."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.pool.underlines import BONUS, ParsedStory, bonus_at_end, bonus_value
from pipkeeper.exchange.rich_text import GUARD, unguarded
from pipkeeper.i18n import _
from pipkeeper.i18n.numbers import format_number
from pipkeeper.rules.pool.sheet import Trait
from pipkeeper.rules.prose import one_line

MOST_LISTED = 1000
_MOST_PLACES_TRIED = 100

# In a list, a number needs no plus sign if something sets it off from the words.
_UNSIGNED = re.compile(r"(?<=\S)(?: ?[:：=]| [-–](?= )| —|\t) ?(\d{1,2})(?: di(?:c?e))?$")
_PENALTY = re.compile(r"[ (\[][-–−]\d{1,2}(?: di(?:c?e))?[)\]]?$")
_CHECKBOX = re.compile(r"\[[ xX]\] ")


class TraitListItem(NamedTuple):
    """Holds one trait as an imported list gives it: its wording and any bonus."""

    wording: str
    # None if none was written.
    bonus: int | None = None
    # Whether it stays in the list even if the story has the same words.
    literal: bool = False


def parse_list_items(text: str) -> list[TraitListItem]:
    """Parse one line of a trait list into its traits.

    That is one trait, unless the line has several bonuses.
    """
    text = _CHECKBOX.sub("", text.strip(), count=1)
    if len(BONUS.findall(text)) > 1 and not text.startswith(GUARD):
        pieces = re.split(";" if ";" in text else r",(?![^()]{0,30}\))", text)
        return [_parse_item(piece) for piece in pieces if piece.strip(" .")]
    return [_parse_item(text)] if text else []


def add_list_items(
    parsed_story: ParsedStory, items: Iterable[TraitListItem], remarks: list[str]
) -> ParsedStory:
    """Add listed traits to a story's traits, underlining those whose words are in the story."""
    traits = list(parsed_story.traits)
    ids_with_bonus = set(parsed_story.ids_with_bonus)
    items = [item for item in items if item.wording]
    if len(items) > MOST_LISTED:
        cause = _("It lists more than the limit of {count} traits.")
        raise Unreadable(cause.format(count=format_number(MOST_LISTED)))
    # Folded letter by letter, so that a position in `story` is the same in the original text.
    story = "".join(map(_fold_letter, parsed_story.text))
    taken = bytearray(len(story))
    for trait in traits:
        taken[trait.start : trait.end] = b"\1" * (trait.end - trait.start)
    underlined = {
        one_line(story[trait.start : trait.end]): index for index, trait in enumerate(traits)
    }
    for item in items:
        words = "".join(map(_fold_letter, item.wording))
        index = None if item.literal else underlined.pop(words, None)
        if index is None:
            index = len(traits)
            span = None if item.literal else _find_free_span(story, words, taken)
            start, end = span or (0, 0)
            taken[start:end] = b"\1" * (end - start)
            traits.append(Trait(index + 1, start, end, wording="" if span else item.wording))
        if not item.literal and _PENALTY.search(item.wording[-20:]):
            remark = _("The Pool has no penalties, so “{trait}” is a trait at +0.")
            remarks.append(remark.format(trait=item.wording))
        if item.bonus is not None:
            if traits[index].id in ids_with_bonus and traits[index].bonus != item.bonus:
                remark = _(
                    "“{trait}” has +{old} in the story and +{new} in the list. "
                    "The list was followed."
                ).format(trait=item.wording, old=traits[index].bonus, new=item.bonus)
                remarks.append(remark)
            traits[index] = replace(traits[index], bonus=item.bonus)
            ids_with_bonus.add(traits[index].id)
    in_order = sorted(traits, key=lambda trait: (trait.is_listed, trait.start))
    return parsed_story._replace(traits=tuple(in_order), ids_with_bonus=frozenset(ids_with_bonus))


def _parse_item(text: str) -> TraitListItem:
    """Parse one listed trait into its wording and its bonus."""
    literal = text.startswith(GUARD)
    text = text.strip()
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
    return TraitListItem(words, bonus_value(bonus, words) if bonus else None, literal)


def _fold_letter(letter: str) -> str:
    """Return one letter in lower case, with all spaces alike and all apostrophes alike."""
    if letter.isspace():
        return " "
    return "'" if letter == "’" else letter.lower()[0]


def _find_free_span(story: str, words: str, taken: bytearray) -> tuple[int, int] | None:
    """Return the first range of the story that has these words and is in no trait, or None."""
    for match in islice(re.finditer(re.escape(words), story), _MOST_PLACES_TRIED):
        start, end = match.span()
        edges = story[start - 1 : start] + story[end : end + 1]
        # Only where a script has capitals does a letter beside the words make them another word.
        if not any(taken[start:end]) and not edges.islower():
            return start, end
    return None
