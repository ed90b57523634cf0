"""Finding traits, and the bonuses written beside them, in rich text."""

import re
from typing import NamedTuple

from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.rich_text import BOLD, ITALIC, UNDERLINED, RichText, unguarded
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
# These may stand between a trait and its bonus, and stay in the story.
_CLOSING = re.compile('[,.;!”"’»」，。]{0,2}')
_SIGNED = re.compile(r"(?<![\d+])[+＋]\d+[)\]）]?|[(\[（][+＋] \d+[)\]）]?|[(\[（][-−] ?\d[)\]）]")
_LONGEST_IN_CAPITALS = 100


class Marks(NamedTuple):
    # Without its bonuses.
    text: str
    # Nothing is paid or fixed yet.
    traits: tuple[Trait, ...]
    # The ids of those beside which a bonus was written, even +0.
    priced: frozenset[int]
    # Each bonus that follows no trait, with the words before it.
    strays: list[str]


def find_traits(written: RichText) -> Marks:
    traits: list[Trait] = []
    priced = set()
    strays: list[str] = []
    pieces, length, reached = [], 0, 0
    for start, end in written.spans(UNDERLINED):
        words = written.text[max(start, reached) : end]
        start, words = end - len(words.lstrip()), words.strip()
        if not unguarded(words).strip():
            continue
        before = unguarded(written.text[reached:start])
        strays += _stray_bonuses(written.text[reached:start])
        reached, closing = start + len(words), ""
        bonus = BONUS.match(written.text, reached)
        if not bonus and (inside := bonus_at_end(words.rstrip(",.;"))):
            words, closing, bonus = words[: inside.start()], words[inside.end() :], inside
        else:
            if not bonus and (marks := _CLOSING.match(written.text, reached)):
                bonus = BONUS.match(written.text, marks.end())
                closing = marks[0] if bonus else ""
            reached = bonus.end() if bonus else reached
        strays += _stray_bonuses(words)
        words, start = unguarded(words), length + len(before)
        traits.append(Trait(len(traits) + 1, start, start + len(words), level_of(bonus, words)))
        priced |= {len(traits)} if bonus else set()
        pieces += [before, words, closing]
        length = start + len(words) + len(closing)
    text = "".join(pieces) + unguarded(written.text[reached:])
    strays += _stray_bonuses(written.text[reached:])
    return Marks(text, tuple(traits), frozenset(priced), strays)


def bonus_at_end(words: str) -> re.Match[str] | None:
    return _BONUS_AT_END.search(words, max(len(words) - _LONGEST_BONUS, 0))


def level_of(bonus: re.Match[str] | None, wording: str) -> int:
    digits = next(filter(None, bonus.groups()), "0") if bonus else "0"
    return whole_number(digits, f"the bonus of “{wording[:40]}”", MOST_BONUS)


def emphasis_underlined(written: RichText) -> tuple[RichText, list[str]]:
    """With an underline on bold, italic or capital words before a bonus. Also those words."""
    looks, found, reached = list(written.looks), [], 0
    for bonus in BONUS.finditer(written.text):
        end = bonus.start()
        look = written.looks[end - 1] if end > reached else UNDERLINED
        if look in (BOLD, ITALIC):
            start = reached + len(written.looks[reached:end].rstrip(look))
            # Emphasis that goes on past the bonus is the whole sentence's.
            goes_on = look in written.part(bonus.end(), bonus.end() + 3).looks_of_words()
            start = end if goes_on and written.looks[bonus.end() - 1] == look else start
            start += written.text[start:end].rfind("\n") + 1
        else:
            start = end if look == UNDERLINED else _capitals_start(written, reached, end)
        if written.text[start:end].strip():
            looks[start:end] = UNDERLINED * (end - start)
            found.append(written.text[start:end].strip())
        reached = bonus.end()
    return RichText(written.text, "".join(looks)), found


def _stray_bonuses(text: str) -> list[str]:
    return [
        " ".join(text[max(found.start() - 25, 0) : found.end()].split()[-3:])
        for found in _SIGNED.finditer(text)
    ]


def _capitals_start(written: RichText, reached: int, end: int) -> int:
    first, start = max(reached, end - _LONGEST_IN_CAPITALS), end
    line = written.text[first:end].rpartition("\n")[2]
    for word in reversed(list(re.finditer(r"\S+", line))):
        at = end - len(line) + word.start()
        ends_a_phrase = start < end and not word[0][-1].isalnum()
        if not word[0].isupper() or ends_a_phrase or UNDERLINED in written.looks[at:end]:
            break
        # "A" and "I" are capitals anyway, so they cannot open the trait.
        start = at if len(word[0]) > 1 else start
    return start
