"""Finds the underlined traits in an imported story, and the bonuses written beside them."""

import re
from typing import NamedTuple

from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.rich_text import BOLD, ITALIC, UNDERLINED, RichText, unguarded
from pipkeeper.i18n import _
from pipkeeper.rules.pool.sheet import MOST_BONUS, Trait

_GAP = "[ \t\u00a0\u202f\u3000]{0,3}"
_UNIT = rf"(?:{_GAP}(?:bonus )?(?:dice|die|bonus|d6?)\b)?"
_COST = r"(?:costs?|paid):? \d{1,4}(?: di(?:c?e))?"
_BRACKETED = (
    rf"[(\[{{（［【]{_GAP}(?:bonus:? ?)?(?:[+＋]{_GAP}(\d+)|(\d)){_UNIT}(?:[,;] {_COST})?"
    rf"{_GAP}[)\]}}）］】]"
)
_BARE = rf"(?:[:：=–—-]{_GAP})?[+＋](\d+){_UNIT}(?![a-z\d%]|[.,]\d)"
BONUS = re.compile(rf"{_GAP}(?:{_BRACKETED}|{_BARE})(?: \({_COST}\))?", re.IGNORECASE)
# Someone who drags the underline too far takes the bonus in with it.
_BONUS_AT_END = re.compile(rf"(?<=\S)(?:{BONUS.pattern})$", re.IGNORECASE)
_LONGEST_BONUS = 60
# Punctuation may stand between a trait and its bonus, and stays in the story.
_BONUS_AFTER_CLOSING = re.compile(rf'[,.;!”"’»」，。]{{1,2}}{BONUS.pattern}', re.IGNORECASE)
_SIGNED = re.compile(r"(?<![\d+])[+＋]\d+[)\]）]?|[(\[（][+＋] \d+[)\]）]?|[(\[（][-−] ?\d[)\]）]")
_LONGEST_IN_CAPITALS = 100


class ParsedStory(NamedTuple):
    """Holds an imported story's plain text, and the traits that were found in it."""

    # The story, with the bonuses taken out.
    text: str
    # Nothing is paid or fixed yet.
    traits: tuple[Trait, ...]
    # The ids of the traits beside which a bonus was written, even +0.
    ids_with_bonus: frozenset[int]
    # Each bonus that follows no trait, with the words before it.
    stray_bonuses: list[str]


def find_traits(written: RichText) -> ParsedStory:
    """Turn each underlined phrase of a story into a trait, with the bonus written after it."""
    traits: list[Trait] = []
    ids_with_bonus = set()
    stray_bonuses: list[str] = []
    pieces = []
    # The length of the story made so far, and how far the written text has been read.
    length = 0
    position = 0
    for start, end in written.spans(UNDERLINED):
        words = written.text[max(start, position) : end]
        start = end - len(words.lstrip())
        words = words.strip()
        if not unguarded(words).strip():
            continue
        before = unguarded(written.text[position:start])
        stray_bonuses += _stray_bonuses(written.text[position:start])
        position = start + len(words)
        closing = ""
        if bonus := BONUS.match(written.text, position):
            position = bonus.end()
        elif bonus := bonus_at_end(words.rstrip(",.;")):
            words, closing = words[: bonus.start()], words[bonus.end() :]
        elif bonus := _BONUS_AFTER_CLOSING.match(written.text, position):
            position, closing = bonus.end(), BONUS.split(bonus[0])[0]
        stray_bonuses += _stray_bonuses(words)
        words = unguarded(words)
        start = length + len(before)
        trait_id = len(traits) + 1
        traits.append(Trait(trait_id, start, start + len(words), bonus_value(bonus, words)))
        if bonus:
            ids_with_bonus.add(trait_id)
        pieces += [before, words, closing]
        length = start + len(words) + len(closing)
    text = "".join(pieces) + unguarded(written.text[position:])
    stray_bonuses += _stray_bonuses(written.text[position:])
    return ParsedStory(text, tuple(traits), frozenset(ids_with_bonus), stray_bonuses)


def bonus_at_end(words: str) -> re.Match[str] | None:
    """Return the match for a bonus such as “(+2)” at the end of the words, or None."""
    return _BONUS_AT_END.search(words, max(len(words) - _LONGEST_BONUS, 0))


def bonus_value(bonus: re.Match[str] | None, wording: str) -> int:
    """Return the number in a matched bonus, or 0 if there is no bonus."""
    digits = next(filter(None, bonus.groups()), "0") if bonus else "0"
    return whole_number(digits, _("The bonus of “{trait}”").format(trait=wording[:40]), MOST_BONUS)


def underline_emphasised_traits(written: RichText) -> tuple[RichText, list[str]]:
    """Underline the bold, italic or capital words before each bonus, so that they become traits.

    Return the new text, and the phrases that were underlined.
    """
    looks = list(written.looks)
    phrases = []
    position = 0
    for bonus in BONUS.finditer(written.text):
        end = bonus.start()
        look = written.looks[end - 1] if end > position else UNDERLINED
        if look in (BOLD, ITALIC):
            start = position + len(written.looks[position:end].rstrip(look))
            # Emphasis that goes on past the bonus is the whole sentence's.
            goes_on = look in written.part(bonus.end(), bonus.end() + 3).looks_of_words()
            start = end if goes_on and written.looks[bonus.end() - 1] == look else start
            start += written.text[start:end].rfind("\n") + 1
        else:
            start = end if look == UNDERLINED else _capitals_start(written, position, end)
        if written.text[start:end].strip():
            looks[start:end] = UNDERLINED * (end - start)
            phrases.append(written.text[start:end].strip())
        position = bonus.end()
    return RichText(written.text, "".join(looks)), phrases


def _stray_bonuses(text: str) -> list[str]:
    """Return each bonus in the text with the words before it, to quote in a remark."""
    return [
        " ".join(text[max(match.start() - 25, 0) : match.end()].split()[-3:])
        for match in _SIGNED.finditer(text)
    ]


def _capitals_start(written: RichText, position: int, end: int) -> int:
    """Return where the words in capitals that end at `end` begin, or `end` if there are none."""
    first = max(position, end - _LONGEST_IN_CAPITALS)
    start = end
    line = written.text[first:end].rpartition("\n")[2]
    for word in reversed(list(re.finditer(r"\S+", line))):
        word_start = end - len(line) + word.start()
        ends_a_phrase = start < end and not word[0][-1].isalnum()
        if not word[0].isupper() or ends_a_phrase or UNDERLINED in written.looks[word_start:end]:
            break
        # "A" and "I" are capitals anyway, so they cannot open the trait.
        start = word_start if len(word[0]) > 1 else start
    return start
