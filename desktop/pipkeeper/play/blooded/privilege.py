"""Using privilege: a fact for each wager that is kept, then success or failure (H5, H7)."""

from collections.abc import Mapping
from functools import partial

from pipkeeper.play.blooded.dice import corrections_of, thrown_display
from pipkeeper.play.blooded.drafts import FACTS
from pipkeeper.play.drafts import Updates
from pipkeeper.play.offers import Display, Item, Offer, Prompt, Words
from pipkeeper.play.session_end import ENDING
from pipkeeper.play.stage import Correction, Stage
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import BloodedCampaign, Risk, name_of
from pipkeeper.rules.prose import shortened


class Privilege(Stage[BloodedCampaign]):
    has_open_roll = True

    @property
    def risk(self) -> Risk:
        return risks.open_roll(self.campaign)

    @property
    def actor(self) -> int | None:
        return self.risk.privileged

    @property
    def heading(self) -> str:
        if not self.risk.others:
            return "The player's privilege"
        return f"{shortened(risks.decider(self.campaign, self.risk))} decides"

    def advice(self) -> str:
        if not self.risk.turns:
            return "Say how it goes. With no wagers, there are no facts to add."
        if self.risk.others:
            whose = shortened(name_of(self.campaign, self.risk))
            return (
                "Take turns to add a fact for each wager kept, or leave a line empty to pass. Then "
                f"say whether what {whose} is trying succeeds."
            )
        return "Each wager may add one fact about the result. Leave a line empty to add fewer."

    def facts(self) -> list[Words]:
        names = {side.who: shortened(name_of(self.campaign, side)) for side in self.risk.sides}
        lines = []
        for place, (who, nth) in enumerate(self.risk.turns):
            name = f"Fact {nth + 1}" + f" of {names[who]}" * bool(self.risk.others)
            lines.append(Words(name, self._written()[place], partial(self._write, place), name))
        return lines

    def display(self) -> Display:
        return thrown_display(self.campaign, self.risk)

    def endings(self) -> list[Offer]:
        facts: dict[int, list[str]] = {}
        for (who, _), fact in zip(self.risk.turns, self._written(), strict=True):
            facts.setdefault(who, []).append(fact)
        return [
            Offer(
                label, partial(risks.decide, succeeds=succeeds, facts=facts), "", (FACTS.cleared,)
            )
            for label, succeeds in (("It succeeds", True), ("It fails", False))
        ]

    def lapsed(self) -> Updates:
        return (ENDING.cleared,)

    def corrections(self) -> Mapping[str, Correction]:
        return corrections_of(self.risk)

    def prompts(self) -> list[Prompt]:
        decider = shortened(risks.decider(self.campaign, self.risk))
        ends = [
            Item("It succeeds", "The action works."),
            Item("It fails", "It does not, on terms that are theirs to tell."),
        ]
        facts = [
            Item(line.name, shortened(line.text, 160) or "still to be said", bool(line.text))
            for line in self.facts()
        ]
        text = "Each is one thing that is now true of the result."
        return [Prompt(f"{decider} decides", ends), *[Prompt("Facts", facts, text)] * bool(facts)]

    def _written(self) -> list[str]:
        turns = len(self.risk.turns)
        return [*self.drafts[FACTS], *[""] * turns][:turns]

    def _write(self, place: int, text: str) -> Updates:
        written = self._written()
        return (FACTS.to((*written[:place], text, *written[place + 1 :])),)
