"""Declaring a roll: Pain, the Primal raise, temporary Break, Knack, Edge and helpers."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from pipkeeper.play.ashes.dice import spread_of, thrown_display
from pipkeeper.play.ashes.drafts import CHOICES, COMPANY, DECLARED, PAIN
from pipkeeper.play.declaring import Declaring
from pipkeeper.play.drafts import AGAINST, STAKES, Updates
from pipkeeper.play.offers import Bar, Display, Ladder, Number, Option, SideOdds, Throw
from pipkeeper.play.spread import Spread
from pipkeeper.rules.ashes import declaring, odds, rolling
from pipkeeper.rules.ashes.declaring import MOST_BREAK, RARE_PAIN, Declaration
from pipkeeper.rules.ashes.odds import Question
from pipkeeper.rules.ashes.settling import dangers
from pipkeeper.rules.ashes.state import POOLS, AshesCampaign, Knack, Roll, Sheet, in_play
from pipkeeper.rules.ashes.strain import FATES
from pipkeeper.rules.chance import percent
from pipkeeper.rules.page import Page
from pipkeeper.rules.prose import listed, sentences, shortened
from pipkeeper.rules.refusal import why_not

_KNACKS: dict[Knack | None, tuple[str, str]] = {
    None: ("None", "No Knack is used."),
    "minor": ("Minor", "Successes are at least the character's Primal, which must be 1 or more."),
    "major": ("Major", "Raises Primal by one, then adds it to the successes."),
}


@lru_cache(maxsize=64)
def _pain_bars(sides: tuple[Question, ...], opposed: bool) -> list[Bar]:
    """For the first of these sides."""
    aim = "to prevail" if opposed else "success"
    chances = (odds.shared(sides, p, opposed)[0].prevails for p in declaring.pain_allowed(opposed))
    return [Bar(float(c), percent(c), spoken=f"{percent(c)} {aim}") for c in chances]


class DeclaringPools(Declaring[AshesCampaign, Declaration]):
    alone, together = DECLARED, COMPANY

    def fresh(self, who: int) -> Declaration:
        allowed = declaring.pain_allowed(self.opposed)
        return Declaration(who, min(max(self.drafts[PAIN], allowed[0]), allowed[-1]))

    def allowed(self, draft: Declaration, earlier: Sequence[Declaration]) -> Declaration:
        kept, stored = self.fresh(draft.who), self.drafts[COMPANY]
        parts: list[dict[str, Any]] = [
            {"add_primal": draft.add_primal},
            {"knack": draft.knack, "which_knack": draft.which_knack},
            {"break_dice": draft.break_dice, "edge": draft.edge},
        ]
        for part in parts:
            if not self.why_not_alone(tried := replace(kept, **part)):
                kept = tried
        busy = {side.who for side in stored.sides} if stored else set()
        busy |= {helper.who for side in earlier for helper in side.helpers}
        for helper in draft.helpers:
            tried = replace(kept, helpers=(*kept.helpers, helper))
            if helper.who not in busy and not self.why_not_alone(tried):
                kept = tried
        return kept

    def why_not_alone(self, side: Declaration) -> str:
        return why_not(declaring.planned, self.campaign, side, self.opposed)

    def why_not_with(self, changed: Declaration) -> str:
        return why_not(self.plan_with, changed)

    def plan_with(self, changed: Declaration) -> Roll:
        sides = [changed if side.who == changed.who else side for side in self.sides]
        return declaring.planned_together(self.campaign, sides, self.opposed)

    def why_not_roll(self, who: int) -> str:
        sides = [*self.sides, self.fresh(who)]
        return why_not(declaring.planned_together, self.campaign, sides, self.opposed)

    def bring_in(self, page: Page) -> Updates:
        return *self.to(self.declared), AGAINST.to(page.id), PAIN.to(page.dice or self.drafts[PAIN])

    @cached_property
    def out(self) -> str:
        return why_not(in_play, self.campaign, self.declared.who)

    @cached_property
    def refusal(self) -> str:
        return self.why_not_with(self.declared)

    @property
    def has_odds(self) -> bool:
        return self.situation.show_odds and not self.refusal

    @property
    def sheet(self) -> Sheet:
        return self.campaign.character(self.declared.who).sheet

    def questions(self, changed: Declaration) -> tuple[Question, ...]:
        """One for each side, this side's first."""
        plans = sorted(self.plan_with(changed).sides, key=lambda side: side.who != changed.who)
        return tuple(map(Question.about, plans))

    def pain(self) -> Ladder:
        declared, allowed = self.declared, declaring.pain_allowed(self.opposed)
        bars, legend = [Bar()] * len(allowed), ""
        if self.has_odds:
            bars = _pain_bars(self.questions(declared), self.opposed)
            legend = f"% {'to prevail' if self.opposed else 'success'} for each"
        return Ladder(
            "Pain",
            sentences("More than 12 is rare." * (declared.pain >= RARE_PAIN), legend),
            bars,
            declared.pain,
            lambda pain: (*self.to(declared), PAIN.to(pain)),
            allowed[0],
            why_not=self.out,
        )

    def raise_primal(self) -> Option:
        declared = self.declared
        cannot = self._why_not(add_primal=True)
        major = "Major use of a Knack is this roll's one raise." * (declared.knack == "major")
        return Option(
            "Raise Primal" if cannot else f"Raise Primal to {self.sheet.primal + 1}",
            self.to(replace(declared, add_primal=not declared.add_primal)),
            declared.raises_primal,
            major or cannot,
            "One more die, now and from now on. If Primal would pass 6, they Crash.",
            "Raise Primal",
        )

    def knacks(self) -> list[Option]:
        declared = self.declared
        return [
            Option(
                label,
                self.to(replace(declared, knack=knack)),
                knack == declared.knack,
                self._why_not(knack=knack, add_primal=declared.add_primal),
                hint,
                f"Knack: {label}",
            )
            for knack, (label, hint) in _KNACKS.items()
        ]

    def which_knack(self) -> list[Option]:
        """Saying which is optional, and only for the story."""
        declared = self.declared
        return [
            Option(
                shortened(knack, 26),
                self.to(replace(declared, which_knack=number * (number != declared.which_knack))),
                bool(declared.knack) and number == declared.which_knack,
                hint=f"The journal will say that the Knack was “{knack}”.",
            )
            for number, knack in enumerate(self.sheet.knacks, 1)
            if knack
        ]

    def break_dice(self) -> Number:
        declared = self.declared
        return Number(
            "Temporary Break",
            declared.break_dice,
            declared.edge or 0,
            MOST_BREAK,
            lambda number: self.to(replace(declared, break_dice=number)),
            self._why_not(break_dice=1),
            "Dice for this roll only. If Break dominates, they check a response.",
        )

    def edge(self) -> Option:
        on = self.declared.edge is not None
        hint = "Their inhuman power. It needs as many temporary Break dice as the GM asks."
        refusal = self._why_not(edge=1, break_dice=1)
        return Option("Edge", self._to_edge(None if on else 1), on, refusal, hint)

    def minimum(self) -> Number | None:
        least = self.declared.edge
        hint = "The stronger the effect, the more Break dice the GM asks for."
        number = Number("The GM's minimum", least or 1, 1, MOST_BREAK, self._to_edge, hint=hint)
        return None if least is None else number

    def side_odds(self) -> list[SideOdds]:
        if not (self.is_shared and self.has_odds):
            return []
        questions = list(map(Question.about, self.plan_with(self.declared).sides))
        return self.told_odds(odds.shared(questions, self.declared.pain, self.opposed))

    def throw(self) -> Throw:
        first = replace(self.sides[0], stakes=self.drafts[STAKES], against=self.drafts[AGAINST])
        sides, opposed = (first, *self.sides[1:]), self.opposed
        spread = Spread() if self.refusal else spread_of(self.campaign, self.plan_with(first))
        return Throw(
            self.roll_label(len(spread.dice)),
            spread,
            lambda now, faces: rolling.roll_in_order(now, sides, opposed, faces),
            (*self.used_up(), CHOICES.cleared, *[PAIN.cleared] * bool(self.page)),
            self.refusal,
        )

    def display(self) -> Display:
        campaign, last = self.campaign, self.campaign.table.roll
        if last and (self.is_at_rest or self.refusal):
            return thrown_display(campaign, last)
        if self.refusal:
            return Display(Spread(), campaign.character(self.declared.who).called)
        plan = self.plan_with(self.declared)
        # Here as well as with the odds, which may be hidden or scrolled out of sight.
        risks = [
            f"{campaign.character(who).in_brief} risks {FATES[danger]}."
            for side in plan.sides
            for pool in POOLS
            if side.in_play(pool)
            for who, danger in dangers(
                campaign.with_sheet(side.who, primal=side.primal), side, pool
            ).items()
        ]
        reason = sentences(self._pools_told(plan), *risks)
        return Display(spread_of(campaign, plan), self.about_to_roll(), reason)

    def _pools_told(self, plan: Roll) -> str:
        *own, pain = (f"{size} {pool.title()}" for pool, size in declaring.sizes(plan).items())
        if self.opposed:
            return (
                "The most successes prevail" + f", if they beat {pain}" * plan.in_play("pain") + "."
            )
        if self.is_shared:
            return f"Each is judged against the same {pain}."
        knack = (
            f"The Knack {'adds' if plan.knack == 'major' else 'makes it at least'} {plan.primal}."
        )
        return sentences(f"{listed(own)}, against {pain}.", knack * bool(plan.knack))

    def _why_not(self, **only: Any) -> str:
        return self.why_not_alone(replace(self.fresh(self.declared.who), **only))

    def _to_edge(self, least: int | None) -> Updates:
        dice = max(self.declared.break_dice, least or 0)
        return self.to(replace(self.declared, edge=least, break_dice=dice))
