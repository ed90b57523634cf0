"""Finding traits, and the bonuses written beside them, in underlined text."""

import re

from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.rich_text import UNDERLINED, RichText
from pipkeeper.rules.pool.sheet import MOST_BONUS, Trait

BONUS = re.compile(r"[ \t\u00a0]?[ \t\u00a0]?(?:\( ?\+ ?(\d+) ?\)|\+(\d+)(?![\w%]|[.,]\d))")
# Someone who drags the underline too far takes the bonus in with it.
BONUS_AT_END = re.compile(rf"(?<=\S){BONUS.pattern}$")


def find_traits(written: RichText) -> tuple[str, tuple[Trait, ...]]:
    """The text without its bonuses, and the traits in it. Nothing is paid or fixed yet."""
    traits: list[Trait] = []
    text, reached = "", 0
    for stretch in re.finditer(f"{UNDERLINED}+", written.looks):
        start, end = max(stretch.start(), reached), stretch.end()
        words = written.text[start:end]
        start, words = end - len(words.lstrip()), words.strip()
        if not words:
            continue
        text += written.text[reached:start]
        reached = start + len(words)
        if bonus := BONUS.match(written.text, reached):
            reached = bonus.end()
        elif bonus := BONUS_AT_END.search(words):
            words = words[: bonus.start()]
        level = (
            whole_number(bonus[1] or bonus[2], f"the bonus of “{words[:40]}”", MOST_BONUS)
            if bonus
            else 0
        )
        traits.append(Trait(len(traits) + 1, len(text), len(text) + len(words), level))
        text += words
    return text + written.text[reached:], tuple(traits)
