"""Defines a character's sheet in The Pool, its traits, and the game's house rules."""

from typing import Literal

from msgspec import Struct

from pipkeeper.i18n import _
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal

# No rule sets these. They only keep corrections and imports to what can be shown, and play may
# pass them.
MOST_DICE = 9999
MOST_BONUS = 99
MOST_WORDS = 9_999_999


class HouseRules(Struct, frozen=True):
    """Holds the house rules of The Pool."""

    starting_dice: int = 12
    starting_words: int = 50
    buy_any_time: bool = False
    raise_cost: Literal["full", "difference"] = "full"
    one_trait: bool = False
    refresh: Literal["d6", "to_nine", "none"] = "d6"
    free_name: bool = False
    gm_may_give_none: bool = False


class Underline(Struct, frozen=True):
    """Holds the start and end of a trait in the story, in code points."""

    id: int
    start: int
    end: int


class Trait(Underline, frozen=True):
    """Holds a trait and its bonus. It is either underlined in the story or listed below it."""

    bonus: int = 0
    # The part of the bonus that can no longer be sold back for dice.
    fixed: int = 0
    # Dice spent above the fixed level. Kept, not worked out, so a new house rule reprices nothing.
    paid: int = 0
    # Only a listed trait has words of its own. It has no place in the story: start and end are 0.
    wording: str = ""

    @property
    def is_listed(self) -> bool:
        """Return whether the trait is listed below the story, not underlined in it."""
        return bool(self.wording)


class Sheet(Struct, frozen=True):
    """Holds a character's sheet in The Pool: their dice, story and traits."""

    pool: int = 12
    words_allowed: int = 50
    description: str = ""
    # Those in the story come first, in its order.
    traits: tuple[Trait, ...] = ()
    # Whether bonuses may be bought, as they may until the character's first roll of a session.
    open: bool = True
    dead: bool = False
    # The description as the last session ended, until the next roll: it tells which words are new.
    earlier_description: str | None = None
    # Traits with a bonus that left the text since the last roll, in case they are pasted back.
    cut_traits: tuple[Trait, ...] = ()

    @property
    def underlined(self) -> tuple[Trait, ...]:
        """Return the traits that are underlined in the story."""
        return tuple(trait for trait in self.traits if not trait.is_listed)

    @property
    def listed(self) -> tuple[Trait, ...]:
        """Return the traits that are listed below the story."""
        return tuple(trait for trait in self.traits if trait.is_listed)

    def next_trait_id(self) -> int:
        return max((trait.id for trait in (*self.traits, *self.cut_traits)), default=0) + 1

    def wording(self, trait: Trait) -> str:
        """Return a trait's words, whether it is listed or underlined in the story."""
        return trait.wording or one_line(self.description[trait.start : trait.end])

    def trait(self, trait_id: int) -> Trait:
        """Return the trait with this id, or refuse if there is none."""
        for trait in self.traits:
            if trait.id == trait_id:
                return trait
        raise Refusal(_("That trait is not on the sheet."))
