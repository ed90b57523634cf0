"""Defines a stage of play, such as declaring or settling a roll, and how a game supplies stages."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from pipkeeper.i18n import _
from pipkeeper.play.drafts import DraftUpdates
from pipkeeper.play.offers import Offer, Prompt, RollDisplay, Throw
from pipkeeper.play.situation import AnySituation, CampaignT, Situation
from pipkeeper.play.tray_contents import DieStyle, TrayContents
from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter

# A rule that corrects one die. It is given the campaign and the right face.
Correction = Callable[[Any, int], Action[Any]]


class Stage(Generic[CampaignT]):
    """Describes one stage of play: what the tray shows, and what the user may do next.

    It is made afresh from each situation, and works out only what it is asked for.
    """

    has_open_roll = False
    ends_session = False

    def __init__(self, situation: Situation[CampaignT]) -> None:
        self.situation = situation
        self.campaign = situation.campaign
        self.drafts = situation.drafts

    @property
    def is_idle(self) -> bool:
        """Return whether no roll is open and none is being declared."""
        return False

    @property
    def actor(self) -> int | None:
        """Return the id of the character who is choosing now, if there is one."""
        return None

    def display(self) -> RollDisplay:
        """Return what the tray shows at this stage, with its headline and reason."""
        raise NotImplementedError

    def throw(self) -> Throw | None:
        """Return the roll that can be thrown at this stage, if any."""
        return None

    def finishing_offers(self) -> list[Offer]:
        """Return the offers that finish this stage: at most two, the usual one first."""
        return []

    def back_out(self) -> DraftUpdates:
        """Return the updates that cancel this stage. Empty if it cannot be cancelled."""
        return ()

    def clear_stale_drafts(self) -> DraftUpdates:
        """Return the updates that clear stale drafts, so that they cannot reappear later."""
        return ()

    def corrections(self) -> Mapping[str, Correction]:
        """Return a rule for each die whose face can be corrected, by the die's key."""
        return {}

    def prompts(self) -> list[Prompt]:
        """Return the sections of the players' screen that help them to choose."""
        return []


AnyStage = Stage[Any]


class EmptyPartyStage(AnyStage):
    """Shows an empty tray while the campaign has no characters."""

    @property
    def is_idle(self) -> bool:
        return True

    def display(self) -> RollDisplay:
        return RollDisplay(TrayContents(words=_("The dice are waiting for a character.")))


class BoxRow(NamedTuple):
    """Describes a row of boxes on the players' screen, of which the first are checked."""

    name: str
    checked: int
    boxes: int


class CharacterStatus(NamedTuple):
    """Holds a character's line in the party list: their main numbers, and any warning."""

    numbers: str
    warning: str = ""
    out: bool = False


class CharacterSummary(NamedTuple):
    """Holds a character's summary for the players' screen: numbers, assets and boxes."""

    numbers: str
    # What they can bring to a roll.
    assets: Sequence[str] = ()
    tracks: Sequence[BoxRow] = ()


class GamePlay(NamedTuple):
    """Holds the functions with which one game supplies its stages and character summaries."""

    # Returns the current stage of a campaign that has at least one character.
    stage_with_party: Callable[[AnySituation], AnyStage]
    # Begins the steps that end a session.
    end_session: Callable[[AnySituation], DraftUpdates]
    character_status: Callable[[AnyCampaign, AnyCharacter], CharacterStatus]
    character_summary: Callable[[AnyCharacter], CharacterSummary]
    # By the `kind` of a handful in the journal.
    dice: Mapping[str, DieStyle]

    def stage(self, situation: AnySituation) -> AnyStage:
        """Return the current stage of play."""
        return (
            EmptyPartyStage(situation)
            if situation.selected is None
            else self.stage_with_party(situation)
        )
