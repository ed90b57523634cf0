"""Defines what every rule returns: the new campaign, and the journal line that tells of it."""

from enum import StrEnum, auto
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from pipkeeper.rules.dice import Handful
from pipkeeper.rules.roll_record import RollRecord

CampaignT = TypeVar("CampaignT")


class LineKind(StrEnum):
    """Says what a journal line is about. The values are stored, so none may change."""

    EDIT = auto()
    NOTE = auto()
    PARTY = auto()
    HOUSE = auto()
    CORRECTION = auto()
    # The numbers after an evening that was played on paper.
    PAPER = auto()
    SESSION = auto()
    ROLL = auto()
    # Plain dice, which belong to no character.
    DICE = auto()
    # A correction to one die of the open roll.
    FACE = auto()
    REWARD = auto()
    DEATH = auto()
    COIN = auto()
    SETTLE = auto()
    # How a risk was decided. Its quotes are facts of the story.
    OUTCOME = auto()
    BONUS = auto()
    GIFT = auto()
    DAY = auto()
    STYLE = auto()
    # A scene begins. The quote is the scene's name, unless the scene is a notebook page.
    SCENE = auto()
    REVEAL = auto()
    # Its quotes are facts that the GM adds.
    FACT = auto()
    # These two refer to an earlier entry, whose own lines stay as they were written.
    REWORD = auto()
    TAKE_BACK = auto()


class PageMention(Struct, frozen=True):
    """Refers to a notebook page, with the title that it had when the line was written.

    Players see the title only if the page is revealed.
    """

    page: int
    title: str


class PageWords(Struct, frozen=True):
    """Marks words in a line's text that name a revealed page, in case it is hidden or renamed."""

    page: int
    # The page's title at the time, which is all or part of `words`.
    title: str
    words: str
    # What players read in place of `words` while the page is hidden.
    stand_in: str


class Wording(Struct, frozen=True, omit_defaults=True):
    """Holds the current version of the words that people wrote for one journal line."""

    line: int
    quotes: tuple[str, ...] = ()
    stakes: str = ""
    # What happened, for a roll.
    outcome: str = ""
    private: bool = False


class LineContent(Struct, frozen=True):
    """Holds what a rule gives the journal for one line: its kind, text, characters and dice."""

    kind: LineKind
    text: str
    who: tuple[int, ...] = ()
    dice: tuple[Handful, ...] = ()
    typed: bool = False
    # The players' own words: a Monologue, a note, facts.
    quotes: tuple[str, ...] = ()
    # Consecutive lines with the same topic merge into one, so that typing makes a single line.
    topic: str = ""
    # What a roll was for, in the table's words.
    stakes: str = ""
    # Whom or what a roll was against. Unrevealed titles are here, and never in `text`.
    against: tuple[PageMention, ...] = ()
    # A sentence for each thing that a recap should name, such as a death.
    turning_points: tuple[str, ...] = ()
    # For the GM alone.
    private: bool = False
    # The page that is changed, revealed, or played as a scene.
    about: PageMention | None = None
    # The first line of the entry that this one rewords, corrects or takes back.
    refers_to: int = 0
    wordings: tuple[Wording, ...] = ()
    page_words: tuple[PageWords, ...] = ()
    # The first line of the roll that this line belongs to or, for a take-back, that it puts back
    # on the table. The store fills in this and `record` for the lines that the games' rules write.
    roll: int = 0
    record: RollRecord | None = None


class Action(NamedTuple, Generic[CampaignT]):
    """Holds the result of a rule: the new campaign, and the content of its journal line."""

    campaign: CampaignT
    line: LineContent
