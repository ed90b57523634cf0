"""What every rule returns: the new state, and the journal's line about it."""

from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from pipkeeper.rules.dice import Handful

CampaignT = TypeVar("CampaignT")


class Entry(Struct, frozen=True):
    kind: str
    text: str
    who: tuple[int, ...] = ()
    dice: tuple[Handful, ...] = ()
    typed: bool = False
    # The players' own words: a Monologue, a note, facts.
    quotes: tuple[str, ...] = ()
    # Entries that follow each other with the same topic become one, as typing should.
    topic: str = ""


class Action(NamedTuple, Generic[CampaignT]):
    campaign: CampaignT
    entry: Entry
