"""Measures a character's story in The Pool against the number of words allowed (P2, P3)."""

from pipkeeper.i18n import N_, _, ngettext
from pipkeeper.rules.pool.sheet import HouseRules
from pipkeeper.rules.pool.state import PoolCharacter
from pipkeeper.rules.pool.word_count import Span, word_spans, word_spans_without_name
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import require

FREE_NAME_LABEL = N_("The character's name is not counted")


def counted_spans(character: PoolCharacter, house_rules: HouseRules) -> tuple[Span, ...]:
    """Return the start and end of each word of the story that counts towards its limit."""
    story = character.sheet.description
    return (
        word_spans_without_name(story, character.name)
        if house_rules.free_name
        else word_spans(story)
    )


def counted_words(character: PoolCharacter, house_rules: HouseRules) -> int:
    """Return how many words of the story count towards its limit."""
    return len(counted_spans(character, house_rules))


def words_left(character: PoolCharacter, house_rules: HouseRules) -> int:
    """Return how many more words the story may have, which is negative if it is too long."""
    return character.sheet.words_allowed - counted_words(character, house_rules)


def words_over(character: PoolCharacter, house_rules: HouseRules) -> int:
    """Return by how many words the story is too long, or 0 if it fits."""
    return max(-words_left(character, house_rules), 0)


def span_over_limit(character: PoolCharacter, house_rules: HouseRules) -> Span | None:
    """Return the start and end of the part of the story that is past the limit, or None."""
    extra = counted_spans(character, house_rules)[character.sheet.words_allowed :]
    return (extra[0][0], extra[-1][1]) if extra else None


def free_name_advice(character: PoolCharacter, house_rules: HouseRules) -> str:
    """Suggest the house rule that does not count the name, if the story would then fit."""
    if words_over(character, house_rules) and not words_over(character, HouseRules(free_name=True)):
        return _("It would fit under the house rule “{rule}”.").format(rule=_(FREE_NAME_LABEL))
    return ""


def require_story_fits(character: PoolCharacter, house_rules: HouseRules) -> None:
    """Refuse to let a character roll while their story has too many words."""
    over = words_over(character, house_rules)
    require(
        not over,
        join_sentences(
            ngettext(
                "{name} cannot roll: the description is {count} word too long.",
                "{name} cannot roll: the description is {count} words too long.",
                over,
            ).format(name=character.display_name, count=over),
            free_name_advice(character, house_rules),
        ),
    )
