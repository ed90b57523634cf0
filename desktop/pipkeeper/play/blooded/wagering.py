"""Declaring a risk: the wagers, which in a contest stay secret until the throw (H3, H7)."""

from collections.abc import Mapping

from msgspec.structs import replace

from pipkeeper.play.blooded.dice import corrections_of, dice_for, risk_spread, thrown_display
from pipkeeper.play.blooded.drafts import FACTS
from pipkeeper.play.blooded.gathering import Gathering
from pipkeeper.play.declaring import MOST_FOR_ODDS
from pipkeeper.play.drafts import STAKES, Updates
from pipkeeper.play.offers import Bar, Display, Item, Ladder, Prompt, SideOdds, Throw, items_of
from pipkeeper.play.spread import Group, Spread
from pipkeeper.play.stage import Correction
from pipkeeper.rules.action import Action
from pipkeeper.rules.blooded import declaring, odds, risks
from pipkeeper.rules.blooded.declaring import Declaration
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign
from pipkeeper.rules.chance import about, percent
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.prose import counted, dice, listed
from pipkeeper.rules.refusal import why_not

_SECRET = "Press its number while the others look away."


class DeclaringRisk(Gathering):
    def wager(self) -> Ladder:
        declared, total = self.declared, self.gathered(self.declared)
        with_odds = self._has_odds() and total > 0
        bars = [self._bar(total, wager) if with_odds else Bar() for wager in range(max(total, 1))]
        if not self.is_shared:
            legend = "Above: privilege. Below: facts, on average"
            note = legend if with_odds else "Each can become a fact"
            return Ladder("Wager", note, bars, declared.wager, self._to_wager, slots=8)
        note = "It is set. Another number replaces it." if self._is_ready(declared) else _SECRET
        return Ladder("Wager", note, bars, 0, self._to_wager, slots=8, is_secret=True)

    def side_odds(self) -> list[SideOdds]:
        """With every gathered die thrown, since the real odds would give the wagers away."""
        if not (self.is_shared and self._has_odds()):
            return []
        return self.told_odds(odds.contested([self.gathered(side) for side in self.sides]))

    @property
    def odds_note(self) -> str:
        return "The odds suppose that the others wager nothing." * bool(self.side_odds())

    def throw(self) -> Throw:
        sides = (replace(self.sides[0], stakes=self.drafts[STAKES]), *self.sides[1:])

        def rule(now: BloodedCampaign, faces: Faces) -> Action[BloodedCampaign]:
            if len(sides) > 1:
                return risks.share(now, sides, True, faces)
            return risks.roll(now, sides[0], faces)

        updates = (*self.used_up(), FACTS.cleared)
        for side in sides:
            if refusal := why_not(declaring.dice_thrown, self.campaign, side):
                whose = f"{self.name_of(side)}: " * self.is_shared
                empty = risk_spread(side.who, [], 0, "To throw")
                return Throw("Roll", empty, rule, updates, whose + refusal)
        if waiting := self._still_to_wager():
            # Typing real dice would show how many each side throws.
            return Throw("Roll the contest", Spread(), rule, updates, waiting)
        blanks = [[0] * declaring.dice_thrown(self.campaign, side) for side in sides]
        if self.is_shared:
            pairs = zip(sides, blanks, strict=True)
            groups = (Group(self.name_of(side), dice_for(side.who, own)) for side, own in pairs)
            return Throw("Roll the contest", Spread(tuple(groups), stacked=True), rule, updates)
        spread = risk_spread(sides[0].who, blanks[0], sides[0].wager, "To throw")
        return Throw(self.roll_label(len(blanks[0])), spread, rule, updates)

    def display(self) -> Display:
        if self.is_shared:
            return self._contest()
        declared, throw, last = self.declared, self.throw(), self.campaign.table.roll
        if last and self.is_at_rest:
            return thrown_display(self.campaign, last)
        words = "Gather dice from a Virtue and aspects." * bool(throw.why_not)
        facts = f", and {counted(declared.wager, 'fact')}" * bool(declared.wager)
        return Display(
            throw.spread._replace(words=words),
            f"{self.name_of(declared)} takes a risk",
            f"A sum of {TARGET} or more wins privilege{facts}.",
        )

    def corrections(self) -> Mapping[str, Correction]:
        return corrections_of(self.campaign.table.roll) if self.is_at_rest else {}

    def prompts(self) -> list[Prompt]:
        name, own, prompts = self.name_of(self.declared), self.own(), self.opening_prompts()
        if own:
            tags = [
                Item(f"Tag: {declaring.aspect_told(self.campaign, tag)}", chosen=True)
                for tag in self.declared.tagged
            ]
            prompts += [
                Prompt(f"Which one Virtue does {name} use?", items_of(own.virtues)),
                Prompt("What else applies?", items_of([*own.aspects, own.name]) + tags),
            ]
        if self.gathered(self.declared):
            asked = f"How many dice will {name} set aside{' in secret' * self.is_shared}?"
            text = "They are not thrown. With privilege, each one adds a fact to the story."
            prompts.append(Prompt(asked, text=text, ladder=self.wager()))
        if side_odds := self.side_odds():
            prompts.append(Prompt("The odds, if nobody wagers", odds=side_odds))
        return prompts

    def _contest(self) -> Display:
        groups = (
            Group(
                self.name_of(side),
                dice_for(side.who, [0] * self.gathered(side)),
                note="has wagered" if self._is_ready(side) else dice(self.gathered(side)),
            )
            for side in self.sides
        )
        reason = f"The highest sum of {TARGET} or more wins privilege."
        return Display(Spread(tuple(groups), stacked=True), "A contested risk", reason)

    def _bar(self, gathered: int, wager: int) -> Bar:
        if self.is_shared:
            rivals = [self.gathered(side) for side in self.sides if side is not self.declared]
            chance = odds.contested([gathered - wager, *rivals])[0].prevails
            return Bar(float(chance), percent(chance))
        chance, facts = (
            odds.privilege(gathered - wager),
            about(odds.expected_facts(gathered, wager)),
        )
        spoken = f"{percent(chance)} privilege, {facts} facts on average"
        return Bar(float(chance), percent(chance), facts, spoken)

    def _has_odds(self) -> bool:
        too_many = self.is_shared and max(map(self.gathered, self.sides)) > MOST_FOR_ODDS // 2
        return self.situation.show_odds and not too_many

    def _is_ready(self, side: Declaration) -> bool:
        return side.who in self.company.ready or self.gathered(side) == 1

    def _still_to_wager(self) -> str:
        waiting = [self.name_of(side) for side in self.sides if not self._is_ready(side)]
        return f"Still to wager in secret: {listed(waiting)}." * bool(waiting and self.is_shared)

    def _to_wager(self, wager: int) -> Updates:
        changed = replace(self.declared, wager=wager)
        sides = [changed if side.who == changed.who else side for side in self.sides]
        return self.to_sides(sides, ready=tuple({*self.company.ready, changed.who}))
