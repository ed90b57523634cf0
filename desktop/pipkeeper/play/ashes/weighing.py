"""A roll that is being declared, as the player sees it: each way of pushing, with its odds."""

from functools import lru_cache

from msgspec.structs import replace

from pipkeeper.play.ashes.declaring import DeclaringPools
from pipkeeper.play.ashes.helpers import WAYS
from pipkeeper.play.ashes.outlook import dangers_told
from pipkeeper.play.offers import Item, Prompt, SideOdds, items_of
from pipkeeper.rules.ashes import odds
from pipkeeper.rules.ashes.declaring import Declaration
from pipkeeper.rules.ashes.state import POOLS, Pool
from pipkeeper.rules.chance import percent
from pipkeeper.rules.prose import counted, one_line, shortened

# Up to here, dominance is worked out in a few milliseconds.
_MOST_DICE_AT_ONCE = 30
_joint_odds = lru_cache(maxsize=64)(odds.odds)


class DeclaringRoll(DeclaringPools):
    def prompts(self) -> list[Prompt]:
        name, declared, edge = self.name_of(self.declared), self.declared, one_line(self.sheet.edge)
        powers = items_of(self.which_knack())
        powers += [Item(f"Edge: {shortened(edge, 90)}", chosen=self.edge().chosen)] * bool(edge)
        helping = [
            Item(f"{self.campaign.character(own.who).in_brief} helps {WAYS[own.way][1]}", "", True)
            for own in declared.helpers
        ]
        prompts = [
            *self.opening_prompts(),
            Prompt(f"Knacks and Edge of {name}", powers + helping),
            Prompt(f"Will {name} reach for more?", self._pushes()),
            Prompt("As it stands", text=self._dominance(), odds=self._standing_odds()),
        ]
        return [prompt for prompt in prompts if prompt.items or prompt.text or prompt.odds]

    def _pushes(self) -> list[Item]:
        declared, raising = self.declared, self.raise_primal()
        more_break = replace(declared, break_dice=declared.break_dice + 1)
        taken = counted(declared.break_dice, "Break die", "Break dice")
        pushes: list[tuple[str, Declaration, bool, Pool]] = [
            (raising.label, replace(declared, add_primal=True), raising.chosen, "primal"),
            ("Minor Knack", replace(declared, knack="minor"), declared.knack == "minor", "primal"),
            ("Major Knack", replace(declared, knack="major"), declared.knack == "major", "primal"),
            *[(f"Take {taken}", declared, True, POOLS[2])] * bool(declared.break_dice),
            ("One more Break die", more_break, False, "break"),
        ]
        items = []
        for label, changed, chosen, pool in pushes:
            refusal = self.why_not_with(changed)
            detail = refusal or ("" if chosen else self._chances(changed, pool))
            items.append(Item(label, detail, chosen, not refusal))
        return items

    def _chances(self, changed: Declaration, pool: Pool) -> str:
        if not self.has_odds:
            return ""
        questions = self.questions(changed)
        chance = odds.shared(questions, changed.pain, self.opposed)[0].prevails
        said = [f"{'prevails' if self.opposed else 'success'} {percent(chance)}"]
        if joint := self._joint(changed):
            danger = dangers_told(self, changed, joint)
            said.append(danger or f"{pool.title()} dominates {percent(joint.dominates(pool))}")
        return " · ".join(said)

    def _standing_odds(self) -> list[SideOdds]:
        if self.is_shared or not self.has_odds:
            everyone, name = self.side_odds(), self.name_of(self.declared)
            return everyone if len(everyone) <= 4 else [own for own in everyone if own.name == name]
        return self.told_odds(odds.shared(self.questions(self.declared), self.declared.pain, False))

    def _dominance(self) -> str:
        if not (self.has_odds and (joint := self._joint(self.declared))):
            return ""
        pools = (f"{p.title()} {percent(joint.dominates(p))}" for p in POOLS if joint.dominates(p))
        danger = dangers_told(self, self.declared, joint)
        return f"What dominates: {', '.join(pools)}." + f" {danger}." * bool(danger)

    def _joint(self, declared: Declaration) -> odds.Odds | None:
        question = self.questions(declared)[0]
        return _joint_odds(question) if sum(question.sizes) <= _MOST_DICE_AT_ONCE else None
