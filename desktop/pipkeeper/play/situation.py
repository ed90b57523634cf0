"""All that the stages of play are worked out from."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from pipkeeper.play.drafts import SELECTED, Drafts, Update
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store.story_reader import StoryReader

CampaignT = TypeVar("CampaignT", bound=AnyCampaign)


@dataclass(frozen=True)
class Situation(Generic[CampaignT]):
    campaign: CampaignT
    drafts: Drafts = field(default_factory=Drafts)
    show_odds: bool = True
    # None where there is no journal to read.
    story: StoryReader | None = None

    @property
    def selected(self) -> int | None:
        characters = self.campaign.characters
        chosen = self.campaign.find(self.drafts[SELECTED])
        return chosen.id if chosen else characters[0].id if characters else None

    def after(self, *updates: Update) -> Self:
        return replace(self, drafts=self.drafts.after(updates))


AnySituation = Situation[Any]
