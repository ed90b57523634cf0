"""Offers the choices after winning privilege: facts to add, then success or failure (H5, H7)."""

from collections.abc import Mapping
from functools import partial

from pipkeeper.i18n import _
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
            return _("The player decides")
        return self._who_decides()

    def advice(self) -> str:
        """Return the instructions for adding facts."""
        if not self.risk.fact_turns:
            return _("Say how it goes.")
        if self.risk.others:
            whose = shortened(side_name(self.campaign, self.risk))
            return _(
                "Take turns to add a fact, or leave a line empty to pass. Then "
                "say whether what {name} is trying succeeds."
            ).format(name=whose)
        return _("Each wager may add one fact about the result.")

    def facts(self) -> list[TextInput]:
        """Return a text input for each fact that may be added."""
        names = {side.who: shortened(side_name(self.campaign, side)) for side in self.risk.sides}
        inputs = []
        for index, (who, fact_index) in enumerate(self.risk.fact_turns):
            if self.risk.others:
                name = _("Fact {number} of {name}").format(number=fact_index + 1, name=names[who])
            else:
                name = _("Fact {number}").format(number=fact_index + 1)
            inputs.append(
                TextInput(name, self._typed_facts()[index], partial(self._set_fact, index), name)
            )
        return inputs

    def display(self) -> RollDisplay:
        return thrown_display(self.campaign, self.risk)

    def finishing_offers(self) -> list[Offer]:
        facts: dict[int, list[str]] = {}
        for (who, _index), fact in zip(self.risk.fact_turns, self._typed_facts(), strict=True):
            facts.setdefault(who, []).append(fact)
        return [
            Offer(
                label, partial(risks.decide, succeeds=succeeds, facts=facts), "", (FACTS.cleared,)
            )
            for label, succeeds in ((_("It succeeds"), True), (_("It fails"), False))
        ]

    def clear_stale_drafts(self) -> DraftUpdates:
        return (ENDING.cleared,)

    def corrections(self) -> Mapping[str, Correction]:
        return face_corrections(self.risk)

    def prompts(self) -> list[Prompt]:
        endings = [
            PromptItem(_("It succeeds"), _("The action works.")),
            PromptItem(_("It fails"), _("It does not, on terms that are theirs to tell.")),
        ]
        facts = [
            PromptItem(
                fact.name, shortened(fact.text, 160) or _("still to be said"), bool(fact.text)
            )
            for fact in self.facts()
        ]
        prompts = [Prompt(self._who_decides(), endings)]
        if facts:
            text = _("Each is one thing that is now true of the result.")
            prompts.append(Prompt(_("Facts"), facts, text))
        return prompts

    def _who_decides(self) -> str:
        """Return a heading that names who decides."""
        name = shortened(risks.decider_name(self.campaign, self.risk))
        # Translators: {name} is a character's name, or "The GM".
        return _("{name} decides").format(name=name)

    def _typed_facts(self) -> list[str]:
        """Return the facts typed so far, cut or padded to one for each input."""
        turns = len(self.risk.fact_turns)
        facts = list(self.drafts[FACTS][:turns])
        return facts + [""] * (turns - len(facts))

    def _set_fact(self, index: int, text: str) -> DraftUpdates:
        """Return the updates that set the text of one fact."""
        written = self._typed_facts()
        return (FACTS.to((*written[:index], text, *written[index + 1 :])),)
