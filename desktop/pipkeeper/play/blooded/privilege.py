"""Offers the choices after winning privilege: facts to add, then success or failure (H5, H7)."""

from collections.abc import Mapping
from functools import partial

from pipkeeper.play.blooded.drafts import FACTS
from pipkeeper.play.blooded.roll_display import face_corrections, thrown_display
from pipkeeper.play.drafts import DraftUpdates
from pipkeeper.play.offers import Offer, Prompt, PromptItem, RollDisplay, TextInput
from pipkeeper.play.session_end import ENDING
from pipkeeper.play.stage import Correction, Stage
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.state import BloodedCampaign, Risk, side_name
from pipkeeper.rules.prose import shortened


class PrivilegeStage(Stage[BloodedCampaign]):
    """Lets the winner of a risk add facts and decide whether the action succeeds."""

    has_open_roll = True

    @property
    def risk(self) -> Risk:
        """Return the risk that is waiting to be decided."""
        return risks.require_open_roll(self.campaign)

    @property
    def actor(self) -> int | None:
        return self.risk.privileged_id

    @property
    def heading(self) -> str:
        """Return the panel's heading, which says who decides."""
        if not self.risk.others:
            return "The player decides"
        return f"{shortened(risks.decider_name(self.campaign, self.risk))} decides"

    def advice(self) -> str:
        """Return the instructions for adding facts."""
        if not self.risk.fact_turns:
            return "Say how it goes."
        if self.risk.others:
            whose = shortened(side_name(self.campaign, self.risk))
            return (
                "Take turns to add a fact, or leave a line empty to pass. Then "
                f"say whether what {whose} is trying succeeds."
            )
        return "Each wager may add one fact about the result."

    def facts(self) -> list[TextInput]:
        """Return a text input for each fact that may be added."""
        names = {side.who: shortened(side_name(self.campaign, side)) for side in self.risk.sides}
        inputs = []
        for index, (who, fact_index) in enumerate(self.risk.fact_turns):
            name = f"Fact {fact_index + 1}"
            if self.risk.others:
                name += f" of {names[who]}"
            inputs.append(
                TextInput(name, self._typed_facts()[index], partial(self._set_fact, index), name)
            )
        return inputs

    def display(self) -> RollDisplay:
        return thrown_display(self.campaign, self.risk)

    def finishing_offers(self) -> list[Offer]:
        facts: dict[int, list[str]] = {}
        for (who, _), fact in zip(self.risk.fact_turns, self._typed_facts(), strict=True):
            facts.setdefault(who, []).append(fact)
        return [
            Offer(
                label, partial(risks.decide, succeeds=succeeds, facts=facts), "", (FACTS.cleared,)
            )
            for label, succeeds in (("It succeeds", True), ("It fails", False))
        ]

    def clear_stale_drafts(self) -> DraftUpdates:
        return (ENDING.cleared,)

    def corrections(self) -> Mapping[str, Correction]:
        return face_corrections(self.risk)

    def prompts(self) -> list[Prompt]:
        decider = shortened(risks.decider_name(self.campaign, self.risk))
        endings = [
            PromptItem("It succeeds", "The action works."),
            PromptItem("It fails", "It does not, on terms that are theirs to tell."),
        ]
        facts = [
            PromptItem(fact.name, shortened(fact.text, 160) or "still to be said", bool(fact.text))
            for fact in self.facts()
        ]
        prompts = [Prompt(f"{decider} decides", endings)]
        if facts:
            text = "Each is one thing that is now true of the result."
            prompts.append(Prompt("Facts", facts, text))
        return prompts

    def _typed_facts(self) -> list[str]:
        """Return the facts typed so far, cut or padded to one for each input."""
        turns = len(self.risk.fact_turns)
        facts = list(self.drafts[FACTS][:turns])
        return facts + [""] * (turns - len(facts))

    def _set_fact(self, index: int, text: str) -> DraftUpdates:
        """Return the updates that set the text of one fact."""
        written = self._typed_facts()
        return (FACTS.to((*written[:index], text, *written[index + 1 :])),)
