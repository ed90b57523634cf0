"""How long a character's story is under the house rules, and whether it fits (P2, P3)."""

from pipkeeper.rules.pool.sheet import HouseRules
from pipkeeper.rules.pool.state import PoolCharacter
from pipkeeper.rules.pool.words import Span, spans_but_for_name, word_spans
from pipkeeper.rules.prose import counted, sentences
from pipkeeper.rules.refusal import require

FREE_NAME = "The character's name is not counted"


def counted_spans(character: PoolCharacter, house: HouseRules) -> tuple[Span, ...]:
    story = character.sheet.description
    return spans_but_for_name(story, character.name) if house.free_name else word_spans(story)


def counted_words(character: PoolCharacter, house: HouseRules) -> int:
    return len(counted_spans(character, house))


def words_left(character: PoolCharacter, house: HouseRules) -> int:
    """Below zero if the story is too long."""
    return character.sheet.words_allowed - counted_words(character, house)


def words_over(character: PoolCharacter, house: HouseRules) -> int:
    return max(-words_left(character, house), 0)


def excess(character: PoolCharacter, house: HouseRules) -> Span | None:
    """The stretch of the story that is past the limit."""
    extra = counted_spans(character, house)[character.sheet.words_allowed :]
    return (extra[0][0], extra[-1][1]) if extra else None


def free_name_advice(character: PoolCharacter, house: HouseRules) -> str:
    """Empty unless the story is too long only by the character's own name."""
    if words_over(character, house) and not words_over(character, HouseRules(free_name=True)):
        return f"It would fit under the house rule “{FREE_NAME}”."
    return ""


def require_story_fits(character: PoolCharacter, house: HouseRules) -> None:
    over = words_over(character, house)
    too_long = f"the description is {counted(over, 'word')} too long"
    require(
        not over,
        sentences(
            f"{character.called} cannot roll: {too_long}.", free_name_advice(character, house)
        ),
    )
