"""Offers the choices before an Ashes of Gods roll: Pain, Primal, Break, Knack and Edge."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.ashes import danger_wording
from pipkeeper.play.ashes.drafts import CHOICES, DECLARED, PAIN, SHARED_ROLL
from pipkeeper.play.ashes.roll_display import thrown_display, tray_contents_of
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import AGAINST, STAKES, Draft, DraftUpdates
from pipkeeper.play.offers import (
    NumberInput,
    OddsBar,
    OddsLadder,
    Option,
    RollDisplay,
    SideOdds,
    Throw,
)
from pipkeeper.play.roll_wording import describe_win
from pipkeeper.play.tray_contents import TrayContents
from pipkeeper.rules.ashes import odds, roll_actions, roll_declaration
from pipkeeper.rules.ashes.odds import OddsQuestion
from pipkeeper.rules.ashes.roll_declaration import MOST_BREAK, RARE_PAIN, Declaration
from pipkeeper.rules.ashes.settlement import dominance_dangers
from pipkeeper.rules.ashes.state import POOLS, AshesCampaign, Knack, Roll, Sheet, require_in_play
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.refusal import why_not

# Rivals seldom face Pain as well, so each opposed roll starts with none.
_OPPOSED_PAIN: Draft[int] = Draft("opposed_pain", int, 0)


@lru_cache(maxsize=64)
def _chances_by_pain(sides: tuple[OddsQuestion, ...], opposed: bool) -> list[Fraction]:
    """Return the first side's chance of winning against each allowed Pain."""
    return [
        odds.shared_roll_chances(sides, pain, opposed)[0].prevails
        for pain in roll_declaration.pain_allowed(opposed)
    ]


def _knack_wordings() -> dict[Knack, tuple[str, str]]:
    """Return the label and the hint for each use of a Knack."""
    return {
        "minor": (
            pgettext("use of a Knack", "Minor"),
            _("Successes are at least the character's Primal, which must be 1 or more."),
        ),
        "major": (
            pgettext("use of a Knack", "Major"),
            _("Raises Primal by one, then adds it to the successes."),
        ),
    }


def _describe_pools(plan: Roll, opposed: bool) -> str:
    """Return a sentence that says which dice are thrown against which."""
    sizes = roll_declaration.pool_sizes(plan)
    pain = sizes["pain"]
    if opposed and plan.was_thrown("pain"):
        return _("The most successes prevail, if they beat {pain} Pain.").format(pain=pain)
    if opposed:
        return _("The most successes prevail.")
    if plan.others:
        return _("Each is judged against the same {pain} Pain.").format(pain=pain)
    pools = join_list(
        # Translators: how many dice of a pool are thrown, such as "3 Discipline".
        pgettext("dice of a pool", "{count} {pool}").format(count=size, pool=pool_name(pool))
        for pool, size in sizes.items()
        if size and pool != "pain"
    )
    if pools:
        # Translators: {pools} is a list such as "3 Discipline and 1 Primal".
        thrown = _("{pools}, against {pain} Pain.").format(pools=pools, pain=pain)
    else:
        thrown = _("No dice, against {pain} Pain.").format(pain=pain)
    if plan.knack == "major":
        # Translators: {count} is a number of successes.
        return join_sentences(thrown, _("The Knack adds {count}.").format(count=plan.primal))
    # Translators: {count} is a number of successes.
    least = _("The Knack makes it at least {count}.").format(count=plan.primal)
    return join_sentences(thrown, least if plan.knack else "")


class DeclaringPools(DeclaringStage[AshesCampaign, Declaration]):
    """Offers the choices that set the size of each pool in an Ashes of Gods roll."""

    solo_draft, shared_draft = DECLARED, SHARED_ROLL
    threat_drafts = (PAIN,)

    def blank_declaration(self, who: int) -> Declaration:
        allowed = roll_declaration.pain_allowed(self.opposed)
        return Declaration(who, min(max(self.drafts[self._pain_draft], allowed[0]), allowed[-1]))

    def allowed_declaration(
        self, draft: Declaration, earlier: Sequence[Declaration]
    ) -> Declaration:
        kept = self.blank_declaration(draft.who)
        stored = self.drafts[SHARED_ROLL]
        parts: list[dict[str, Any]] = [
            {"add_primal": draft.add_primal},
            {"knack": draft.knack, "which_knack": draft.which_knack},
            {"break_dice": draft.break_dice, "edge": draft.edge},
        ]
        for part in parts:
            tried = replace(kept, **part)
            if not self.why_not_for_side(tried):
                kept = tried
        busy = {side.who for side in stored.sides} if stored else set()
        busy |= {helper.who for side in earlier for helper in side.helpers}
        for helper in draft.helpers:
            tried = replace(kept, helpers=(*kept.helpers, helper))
            if helper.who not in busy and not self.why_not_for_side(tried):
                kept = tried
        return kept

    def why_not_for_side(self, side: Declaration) -> str:
        """Return why a declaration is not allowed, ignoring the other sides, or ""."""
        return why_not(roll_declaration.plan_roll, self.campaign, side, self.opposed)

    def why_not_change(self, changed: Declaration) -> str:
        """Return why the roll would not be allowed with this side changed, or ""."""
        return why_not(self.planned_roll, changed)

    def planned_roll(self, changed: Declaration) -> Roll:
        """Return the roll, with its dice not yet thrown, as it would be with a side changed."""
        sides = [changed if side.who == changed.who else side for side in self.sides]
        return roll_declaration.plan_shared_roll(self.campaign, sides, self.opposed)

    def why_not_roll(self, who: int) -> str:
        sides = [*self.sides, self.blank_declaration(who)]
        return why_not(roll_declaration.plan_shared_roll, self.campaign, sides, self.opposed)

    def bring_in(self, page: Page) -> DraftUpdates:
        return (
            *self.set_side(self.declared),
            AGAINST.to(page.id),
            PAIN.to(page.dice or self.drafts[PAIN]),
            self._pain_draft.to(page.dice or self.declared.pain),
        )

    def clear_stale_drafts(self) -> DraftUpdates:
        updates = super().clear_stale_drafts()
        return updates if self.opposed else (*updates, _OPPOSED_PAIN.cleared)

    @cached_property
    def why_out_of_play(self) -> str:
        """Return why the current character is out of play, or "" if they can roll."""
        return why_not(require_in_play, self.campaign, self.declared.who)

    @cached_property
    def refusal(self) -> str:
        """Return why the roll is not allowed as it is declared, or ""."""
        return self.why_not_change(self.declared)

    @property
    def has_odds(self) -> bool:
        """Return whether the odds should be shown."""
        return self.situation.show_odds and not self.refusal

    @property
    def sheet(self) -> Sheet:
        """Return the sheet of the character who is choosing now."""
        return self.campaign.character(self.declared.who).sheet

    def odds_questions(self, changed: Declaration) -> tuple[OddsQuestion, ...]:
        """Return what is needed to work out each side's odds, with the changed side first."""
        plans = sorted(self.planned_roll(changed).sides, key=lambda side: side.who != changed.who)
        return tuple(map(OddsQuestion.for_roll, plans))

    def pain(self) -> OddsLadder:
        """Return the row of Pain values to choose from, each with its odds."""
        declared = self.declared
        allowed = roll_declaration.pain_allowed(self.opposed)
        bars = [OddsBar()] * len(allowed)
        legend = ""
        if self.has_odds:
            bars = [
                OddsBar(
                    float(chance), format_percent(chance), spoken=describe_win(chance, self.opposed)
                )
                for chance in _chances_by_pain(self.odds_questions(declared), self.opposed)
            ]
            # Translators: it says what the figures over a row of numbers for Pain are.
            legend = _("% to prevail for each") if self.opposed else _("% success for each")
        return OddsLadder(
            pool_name("pain"),
            join_sentences(
                _("More than 12 is rare.") if declared.pain >= RARE_PAIN else "", legend
            ),
            bars,
            declared.pain,
            lambda pain: (*self.set_side(declared), self._pain_draft.to(pain)),
            allowed[0],
            why_not=self.why_out_of_play,
        )

    def raise_primal(self) -> Option:
        """Return the option that turns this roll's raise of Primal on or off."""
        declared = self.declared
        refusal = self._why_not_choose(add_primal=True)
        already_raised = (
            _("Major use of a Knack is this roll's one raise.") if declared.knack == "major" else ""
        )
        return Option(
            _("Raise Primal")
            if refusal
            else _("Raise Primal to {number}").format(number=self.sheet.primal + 1),
            self.set_side(replace(declared, add_primal=not declared.add_primal)),
            declared.raises_primal,
            already_raised or refusal,
            _("One more die, now and from now on. If Primal would pass 6, they Crash."),
            _("Raise Primal"),
        )

    def knacks(self) -> list[Option]:
        """Return the options for using a Knack, minor or major. Choosing one again undoes it."""
        declared = self.declared
        return [
            Option(
                label,
                self.set_side(replace(declared, knack=None if knack == declared.knack else knack)),
                knack == declared.knack,
                self._why_not_choose(knack=knack, add_primal=declared.add_primal),
                hint,
                # Translators: read aloud for a button. {use} is Minor or Major.
                _("Knack: {use}").format(use=label),
            )
            for knack, (label, hint) in _knack_wordings().items()
        ]

    def which_knack(self) -> list[Option]:
        """Return an option for each of the character's Knacks, to name it in the journal."""
        declared = self.declared
        return [
            Option(
                shortened(knack, 26),
                self.set_side(
                    replace(
                        declared, which_knack=0 if position == declared.which_knack else position
                    )
                ),
                bool(declared.knack) and position == declared.which_knack,
                hint=_("The journal will say that the Knack was “{knack}”.").format(knack=knack),
            )
            for position, knack in enumerate(self.sheet.knacks, 1)
            if knack
        ]

    def break_dice(self) -> NumberInput:
        """Return the input for the number of temporary Break dice."""
        declared = self.declared
        return NumberInput(
            _("Temporary Break"),
            declared.break_dice,
            declared.edge or 0,
            MOST_BREAK,
            lambda count: self.set_side(replace(declared, break_dice=count)),
            self._why_not_choose(break_dice=1),
            _("Dice for this roll only. If Break dominates, they check a response."),
        )

    def edge(self) -> Option:
        """Return the option that turns the use of the Edge on or off."""
        is_chosen = self.declared.edge is not None
        hint = _("Their inhuman power. It needs as many temporary Break dice as the GM asks.")
        refusal = self._why_not_choose(edge=1, break_dice=1)
        return Option(_("Edge"), self._set_edge(None if is_chosen else 1), is_chosen, refusal, hint)

    def edge_minimum(self) -> NumberInput | None:
        """Return the input for the fewest Break dice that the Edge needs, if it is used."""
        least = self.declared.edge
        if least is None:
            return None
        hint = _("The stronger the effect, the more Break dice the GM asks for.")
        name = (
            _("The GM's minimum for {name}").format(name=self.name_of(self.declared))
            if self.is_shared
            else _("The GM's minimum")
        )
        return NumberInput(name, least or 1, 1, MOST_BREAK, self._set_edge, hint=hint)

    def solo_chance(self) -> str:
        if not self.has_odds:
            return ""
        questions = self.odds_questions(self.declared)
        chance = odds.shared_roll_chances(questions, self.declared.pain, False)[0].prevails
        return describe_win(chance)

    def risks(self) -> list[str]:
        """Return a sentence for each Crash, Snap or Breaking that dominance could bring."""
        return [
            danger_wording.describe_risk(danger, self.campaign.character(who).short_name)
            for side in self.planned_roll(self.declared).sides
            for pool in POOLS
            if side.was_thrown(pool)
            for who, danger in dominance_dangers(
                self.campaign.with_sheet(side.who, primal=side.primal), side, pool
            ).items()
        ]

    def side_odds(self) -> list[SideOdds]:
        if not (self.is_shared and self.has_odds):
            return []
        questions = list(map(OddsQuestion.for_roll, self.planned_roll(self.declared).sides))
        return self.describe_side_odds(
            odds.shared_roll_chances(questions, self.declared.pain, self.opposed)
        )

    def throw(self) -> Throw:
        first = replace(self.sides[0], stakes=self.drafts[STAKES], against=self.drafts[AGAINST])
        sides = (first, *self.sides[1:])
        opposed = self.opposed
        tray_contents = (
            TrayContents()
            if self.refusal
            else tray_contents_of(self.campaign, self.planned_roll(first))
        )
        updates = (*self.clear_roll_drafts(), CHOICES.cleared, _OPPOSED_PAIN.cleared)
        return Throw(
            self.roll_label(len(tray_contents.dice)),
            tray_contents,
            lambda campaign, faces: roll_actions.roll_in_order(campaign, sides, opposed, faces),
            updates,
            self.refusal,
        )

    def display(self) -> RollDisplay:
        campaign = self.campaign
        last = campaign.table.roll
        if last and self.shows_last_result:
            return thrown_display(campaign, last)
        if self.refusal:
            return RollDisplay(TrayContents(), campaign.character(self.declared.who).display_name)
        plan = self.planned_roll(self.declared)
        # The risks are repeated here, because the odds may be hidden or scrolled out of sight.
        reason = join_sentences(_describe_pools(plan, self.opposed), *self.risks())
        return RollDisplay(tray_contents_of(campaign, plan), self.about_to_roll_headline(), reason)

    @property
    def _pain_draft(self) -> Draft[int]:
        return _OPPOSED_PAIN if self.opposed else PAIN

    def _why_not_choose(self, **only: Any) -> str:
        """Return why a declaration with only these choices is not allowed, or ""."""
        return self.why_not_for_side(replace(self.blank_declaration(self.declared.who), **only))

    def _set_edge(self, least: int | None) -> DraftUpdates:
        """Return the updates that set the Edge's minimum of Break dice; None for no Edge."""
        dice = max(self.declared.break_dice, least or 0)
        return self.set_side(replace(self.declared, edge=least, break_dice=dice))
