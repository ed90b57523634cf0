"""Shows the players their ways to add dice to an Ashes of Gods roll, with the odds of each."""

from functools import lru_cache

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.ashes.declaring_stage import DeclaringPools
from pipkeeper.play.ashes.helpers import help_wording
from pipkeeper.play.ashes.roll_forecast import describe_dangers, dominance_label, win_label
from pipkeeper.play.offers import Prompt, PromptItem, SideOdds, prompt_items
from pipkeeper.rules.ashes import odds
from pipkeeper.rules.ashes.roll_declaration import Declaration
from pipkeeper.rules.ashes.state import POOLS, Pool
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.rules.prose import join_sentences, one_line, shortened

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
            label = _("Edge: {edge}").format(edge=shortened(edge, 90))
            powers.append(PromptItem(label, chosen=self.edge().chosen))
        helping = [
            PromptItem(
                help_wording(helper.way, self.campaign.character(helper.who).short_name).helping,
                "",
                True,
            )
            for helper in declared.helpers
        ]
        prompts = [
            *self.opening_prompts(),
            Prompt(_("Knacks and Edge of {name}").format(name=name), powers + helping),
            Prompt(_("Will {name} reach for more?").format(name=name), self._push_items()),
            Prompt(_("As it stands"), text=self._describe_dominance(), odds=self._current_odds()),
        ]
        return [prompt for prompt in prompts if prompt.items or prompt.text or prompt.odds]

    def _push_items(self) -> list[PromptItem]:
        """Return a line for each way to strengthen the roll, with its odds or its refusal."""
        declared = self.declared
        raising = self.raise_primal()
        more_break = replace(declared, break_dice=declared.break_dice + 1)
        taken = ngettext(
            "Take {count} Break die", "Take {count} Break dice", declared.break_dice
        ).format(count=declared.break_dice)
        pushes: list[tuple[str, Declaration, bool, Pool]] = [
            (raising.label, replace(declared, add_primal=True), raising.chosen, "primal"),
            (
                _("Minor Knack"),
                replace(declared, knack="minor"),
                declared.knack == "minor",
                "primal",
            ),
            (
                _("Major Knack"),
                replace(declared, knack="major"),
                declared.knack == "major",
                "primal",
            ),
        ]
        if declared.break_dice:
            pushes.append((taken, declared, True, "break"))
        pushes.append((_("One more Break die"), more_break, False, "break"))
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
        parts = [win_label(chance, self.opposed)]
        if roll_odds := self._quick_odds(changed):
            danger = describe_dangers(self, changed, roll_odds)
            parts.append(danger or dominance_label(pool, roll_odds))
        return " · ".join(parts)

    def _current_odds(self) -> list[SideOdds]:
        """Return the odds as declared: every side's, or only this side's if there are many."""
        if self.is_shared or not self.has_odds:
            all_sides = self.side_odds()
            if len(all_sides) <= 4:
                return all_sides
            return [all_sides[self.sides.index(self.declared)]]
        return self.describe_side_odds(
            odds.shared_roll_chances(self.odds_questions(self.declared), self.declared.pain, False)
        )

    def _describe_dominance(self) -> str:
        """Return in words each pool's chance of dominating, and the dangers that follow."""
        roll_odds = self._quick_odds(self.declared) if self.has_odds else None
        if roll_odds is None:
            return ""
        pools = ", ".join(
            f"{pool_name(pool)} {format_percent(roll_odds.dominates(pool))}"
            for pool in POOLS
            if roll_odds.dominates(pool)
        )
        danger = describe_dangers(self, self.declared, roll_odds)
        # Translators: {pools} lists pools, each with a percentage.
        dominance = _("What dominates: {pools}.").format(pools=pools)
        return join_sentences(dominance, f"{danger}." if danger else "")

    def _quick_odds(self, declared: Declaration) -> odds.Odds | None:
        """Return the odds of success and dominance, or None if they would take too long."""
        question = self.odds_questions(declared)[0]
        return _cached_odds(question) if sum(question.sizes) <= _MOST_DICE_AT_ONCE else None
