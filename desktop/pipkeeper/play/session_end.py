"""The end of a session in a game that has nothing to roll for it: say what follows, and ask."""

from collections.abc import Sequence
from typing import Any

from pipkeeper.play.drafts import AGAINST, STAKES, Draft, Updates
from pipkeeper.play.offers import Display, Offer, Option, Prompt, Rule
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.spread import Spread
from pipkeeper.play.stage import AnyStage

# The number of the session that is about to end.
ENDING: Draft[int] = Draft("ending", int, 0, is_work=False)


def ask(situation: AnySituation) -> Updates:
    return (ENDING.to(situation.campaign.session),)


def is_asked(situation: AnySituation) -> bool:
    return bool(situation.drafts[ENDING] == situation.campaign.session)


class SessionEnd(AnyStage):
    ends_session = True

    def __init__(self, situation: AnySituation, rule: Rule, declared: Sequence[Draft[Any]]) -> None:
        """`declared` are the game's drafts for a roll, which must not outlast the session."""
        super().__init__(situation)
        self._rule = rule
        drafts: list[Draft[Any]] = [ENDING, STAKES, AGAINST, *declared]
        self._used_up = tuple(draft.cleared for draft in drafts)
        self.what_follows = rule(self.campaign).entry.text
        self.cancel = Option("Not yet", self.back_out())

    def display(self) -> Display:
        headline = f"Ending session {self.campaign.session}"
        return Display(Spread(words="The dice rest until next time."), headline)

    def endings(self) -> list[Offer]:
        return [Offer("End the session", self._rule, updates=self._used_up)]

    def back_out(self) -> Updates:
        return (ENDING.cleared,)

    def prompts(self) -> list[Prompt]:
        return [Prompt("What follows", text=self.what_follows)]
