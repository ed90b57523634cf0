"""Defines `Situation`: the campaign and its drafts, from which the stage of play is worked out."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from pipkeeper.play.drafts import SELECTED, Drafts, DraftUpdate
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.story.reader import StoryReader

CampaignT = TypeVar("CampaignT", bound=AnyCampaign)


@dataclass(frozen=True)
class Situation(Generic[CampaignT]):
    """Holds a campaign with its drafts: all that is needed to work out the stage of play."""

    campaign: CampaignT
    drafts: Drafts = field(default_factory=Drafts)
    show_odds: bool = True
    # None where there is no journal to read.
    story: StoryReader | None = None

    @property
    def selected(self) -> int | None:
        """Return the selected character's id, or else the first's; None if there are none."""
        if character := self.campaign.find_character(self.drafts[SELECTED]):
            return character.id
        characters = self.campaign.characters
        return characters[0].id if characters else None

    def after(self, *updates: DraftUpdate) -> Self:
        """Return a copy with these updates applied to the drafts."""
        return replace(self, drafts=self.drafts.after(updates))


AnySituation = Situation[Any]
