"""Shows the players their ways to add dice to an Ashes of Gods roll, with the odds of each."""

from functools import lru_cache

from msgspec.structs import replace

from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.ashes.declaring_stage import DeclaringPools
from pipkeeper.play.ashes.helpers import WAYS
from pipkeeper.play.ashes.roll_forecast import describe_dangers
from pipkeeper.play.offers import Prompt, PromptItem, SideOdds, prompt_items
from pipkeeper.rules.ashes import odds
from pipkeeper.rules.ashes.roll_declaration import Declaration
from pipkeeper.rules.ashes.state import POOLS, Pool
from pipkeeper.rules.prose import count_with_noun, one_line, shortened

# With up to this many dice, dominance is worked out in a few milliseconds.
_MOST_DICE_AT_ONCE = 30
_cached_odds = lru_cache(maxsize=64)(odds.exact_odds)


class DeclaringRoll(DeclaringPools):
    """Adds the prompts for the players' screen to the declaring of an Ashes of Gods roll."""

    def prompts(self) -> list[Prompt]:
        declared = self.declared
        name = self.name_of(declared)
        powers = prompt_items(self.which_knack())
        if edge := one_line(self.sheet.edge):
            powers.append(PromptItem(f"Edge: {shortened(edge, 90)}", chosen=self.edge().chosen))
        helping = [
            PromptItem(
                f"{self.campaign.character(helper.who).short_name} helps {WAYS[helper.way][1]}",
                "",
                True,
            )
            for helper in declared.helpers
        ]
        prompts = [
            *self.opening_prompts(),
            Prompt(f"Knacks and Edge of {name}", powers + helping),
            Prompt(f"Will {name} reach for more?", self._push_items()),
            Prompt("As it stands", text=self._describe_dominance(), odds=self._current_odds()),
        ]
        return [prompt for prompt in prompts if prompt.items or prompt.text or prompt.odds]

    def _push_items(self) -> list[PromptItem]:
        """Return a line for each way to strengthen the roll, with its odds or its refusal."""
        declared = self.declared
        raising = self.raise_primal()
        more_break = replace(declared, break_dice=declared.break_dice + 1)
        taken = count_with_noun(declared.break_dice, "Break die", "Break dice")
        pushes: list[tuple[str, Declaration, bool, Pool]] = [
            (raising.label, replace(declared, add_primal=True), raising.chosen, "primal"),
            ("Minor Knack", replace(declared, knack="minor"), declared.knack == "minor", "primal"),
            ("Major Knack", replace(declared, knack="major"), declared.knack == "major", "primal"),
        ]
        if declared.break_dice:
            pushes.append((f"Take {taken}", declared, True, "break"))
        pushes.append(("One more Break die", more_break, False, "break"))
        items = []
        for label, changed, chosen, pool in pushes:
            refusal = self.why_not_change(changed)
            detail = refusal or ("" if chosen else self._describe_chances(changed, pool))
            items.append(PromptItem(label, detail, chosen, not refusal))
        return items

    def _describe_chances(self, changed: Declaration, pool: Pool) -> str:
        """Return in words a changed roll's chance of winning, and its risk from this pool."""
        if not self.has_odds:
            return ""
        questions = self.odds_questions(changed)
        chance = odds.shared_roll_chances(questions, changed.pain, self.opposed)[0].prevails
        parts = [f"{'prevails' if self.opposed else 'success'} {format_percent(chance)}"]
        if roll_odds := self._quick_odds(changed):
            danger = describe_dangers(self, changed, roll_odds)
            parts.append(
                danger or f"{pool.title()} dominates {format_percent(roll_odds.dominates(pool))}"
            )
        return " · ".join(parts)

    def _current_odds(self) -> list[SideOdds]:
        """Return the odds as declared: every side's, or only this side's if there are many."""
        if self.is_shared or not self.has_odds:
            all_sides = self.side_odds()
            if len(all_sides) <= 4:
                return all_sides
            return [side for side in all_sides if side.name == self.name_of(self.declared)]
        return self.describe_side_odds(
            odds.shared_roll_chances(self.odds_questions(self.declared), self.declared.pain, False)
        )

    def _describe_dominance(self) -> str:
        """Return in words each pool's chance of dominating, and the dangers that follow."""
        roll_odds = self._quick_odds(self.declared) if self.has_odds else None
        if roll_odds is None:
            return ""
        pools = ", ".join(
            f"{pool.title()} {format_percent(roll_odds.dominates(pool))}"
            for pool in POOLS
            if roll_odds.dominates(pool)
        )
        danger = describe_dangers(self, self.declared, roll_odds)
        return f"What dominates: {pools}. {danger}." if danger else f"What dominates: {pools}."

    def _quick_odds(self, declared: Declaration) -> odds.Odds | None:
        """Return the odds of success and dominance, or None if they would take too long."""
        question = self.odds_questions(declared)[0]
        return _cached_odds(question) if sum(question.sizes) <= _MOST_DICE_AT_ONCE else None
