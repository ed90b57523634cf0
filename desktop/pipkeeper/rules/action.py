"""What every rule returns: the new state, and the journal's line about it."""

from enum import StrEnum, auto
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from pipkeeper.rules.dice import Handful

CampaignT = TypeVar("CampaignT")


class Kind(StrEnum):
    """What a line of the journal is about. The values are stored, so none may change."""

    EDIT = auto()
    NOTE = auto()
    PARTY = auto()
    HOUSE = auto()
    CORRECTION = auto()
    # The figures that an evening played on paper has left.
    PAPER = auto()
    SESSION = auto()
    ROLL = auto()
    # Plain dice, which belong to no character.
    DICE = auto()
    # A face of the open roll is put right.
    FACE = auto()
    REWARD = auto()
    DEATH = auto()
    COIN = auto()
    SETTLE = auto()
    # Its quotes are facts of the story.
    OUTCOME = auto()
    BONUS = auto()
    GIFT = auto()
    DAY = auto()
    STYLE = auto()
    # Its quote is its name, unless it is about a page.
    SCENE = auto()
    REVEAL = auto()
    # Its quotes are facts that the GM adds.
    FACT = auto()
    # These two refer to an earlier entry, whose own lines stay as they were written.
    REWORD = auto()
    TAKE_BACK = auto()


class Mention(Struct, frozen=True):
    """A page of the notebook, with the title that it had. Players see it only if it is revealed."""

    page: int
    title: str


class Wording(Struct, frozen=True, omit_defaults=True):
    """All that people have written for one line of the journal, as it now stands."""

    line: int
    quotes: tuple[str, ...] = ()
    stakes: str = ""
    # What happened, for a roll.
    outcome: str = ""
    private: bool = False


class Entry(Struct, frozen=True):
    kind: Kind
    text: str
    who: tuple[int, ...] = ()
    dice: tuple[Handful, ...] = ()
    typed: bool = False
    # The players' own words: a Monologue, a note, facts.
    quotes: tuple[str, ...] = ()
    # Entries that follow each other with the same topic become one, as typing should.
    topic: str = ""
    # What a roll was for, in the table's words.
    stakes: str = ""
    # Whom or what a roll was against. Unrevealed titles are here, and never in `text`.
    against: tuple[Mention, ...] = ()
    # A sentence for each thing that a recap should name, such as a death.
    turning_points: tuple[str, ...] = ()
    # For the GM alone.
    private: bool = False
    # The page that is changed, revealed, or played as a scene.
    about: Mention | None = None
    # The first line of the entry that this one rewords or takes back.
    refers_to: int = 0
    wordings: tuple[Wording, ...] = ()


class Action(NamedTuple, Generic[CampaignT]):
    campaign: CampaignT
    entry: Entry
