"""A stage of play, such as declaring a roll or settling it, and what each game offers of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from pipkeeper.play.drafts import Updates
from pipkeeper.play.offers import Display, Offer, Prompt, Throw
from pipkeeper.play.situation import AnySituation, CampaignT, Situation
from pipkeeper.play.spread import DieStyle, Spread
from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter

# Given the campaign and the right face.
Correction = Callable[[Any, int], Action[Any]]


class Stage(Generic[CampaignT]):
    """It is made afresh from each situation, and works out only what it is asked for."""

    has_open_roll = ends_session = False

    def __init__(self, situation: Situation[CampaignT]) -> None:
        self.situation = situation
        self.campaign = situation.campaign
        self.drafts = situation.drafts

    @property
    def is_at_rest(self) -> bool:
        """No roll is open, and none has begun to be declared."""
        return False

    @property
    def actor(self) -> int | None:
        """The character whose choices these are."""
        return None

    def display(self) -> Display:
        raise NotImplementedError

    def throw(self) -> Throw | None:
        return None

    def endings(self) -> list[Offer]:
        """The last choice of a roll: at most two, the usual one first."""
        return []

    def back_out(self) -> Updates:
        return ()

    def lapsed(self) -> Updates:
        """Clears the drafts that no longer apply, so that they cannot come back by surprise."""
        return ()

    def corrections(self) -> Mapping[str, Correction]:
        """By the key of each die in the tray whose face can be put right."""
        return {}

    def prompts(self) -> list[Prompt]:
        """What the players need in order to make the choices that are theirs."""
        return []


AnyStage = Stage[Any]


class Nobody(AnyStage):
    @property
    def is_at_rest(self) -> bool:
        return True

    def display(self) -> Display:
        return Display(Spread(words="The dice are waiting for a character."))


class Track(NamedTuple):
    """A row of boxes, of which the first are checked."""

    name: str
    checked: int
    boxes: int


class Standing(NamedTuple):
    """A character at a glance: the numbers that matter now, and anything alarming."""

    numbers: str
    alarm: str = ""
    out: bool = False


class Glance(NamedTuple):
    """The same with more room, for the players' screen."""

    numbers: str
    # What they can bring to a roll.
    assets: Sequence[str] = ()
    tracks: Sequence[Track] = ()


class GamePlay(NamedTuple):
    stage_with_party: Callable[[AnySituation], AnyStage]
    # Begins the steps that end a session.
    end_session: Callable[[AnySituation], Updates]
    standing: Callable[[AnyCampaign, AnyCharacter], Standing]
    glance: Callable[[AnyCharacter], Glance]
    # By the `kind` of a handful in the journal.
    dice: Mapping[str, DieStyle]

    def stage(self, situation: AnySituation) -> AnyStage:
        return Nobody(situation) if situation.selected is None else self.stage_with_party(situation)
