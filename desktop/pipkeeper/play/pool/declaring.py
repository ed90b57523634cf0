"""Declaring a roll: the GM's dice, traits and a wager."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import prod

from msgspec.structs import replace

from pipkeeper.play.declaring import MOST_FOR_ODDS, Declaring
from pipkeeper.play.drafts import AGAINST, STAKES, Updates
from pipkeeper.play.offers import (
    MOST_LISTED,
    Bar,
    Display,
    Ladder,
    Offer,
    Option,
    Prompt,
    SideOdds,
    Throw,
    items_of,
)
from pipkeeper.play.pool.dice import corrections_of, roll_spread, shared_spread, thrown_display
from pipkeeper.play.pool.drafts import COMPANY, DECLARED, GM_DICE, RAGE, STEP
from pipkeeper.play.spread import Spread
from pipkeeper.play.stage import Correction
from pipkeeper.rules.action import Action
from pipkeeper.rules.chance import percent
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.page import Page
from pipkeeper.rules.pool import odds, rolling
from pipkeeper.rules.pool.length import words_over
from pipkeeper.rules.pool.rolling import Declaration
from pipkeeper.rules.pool.ruleset import allow_extra_words
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.state import PoolCampaign, Refresh, Roll, SharedRoll, in_play
from pipkeeper.rules.prose import counted, dice, sentences, shortened
from pipkeeper.rules.refusal import why_not


class DeclaringRoll(Declaring[PoolCampaign, Declaration]):
    alone, together = DECLARED, COMPANY

    def fresh(self, who: int) -> Declaration:
        return Declaration(who, self.drafts[GM_DICE], lethal=bool(self.page and self.page.lethal))

    def allowed(self, draft: Declaration, earlier: Sequence[Declaration]) -> Declaration:
        sheet = self._sheet(draft)
        known = {trait.id for trait in sheet.traits}
        traits = tuple(trait for trait in draft.traits if trait in known)
        traits = traits[-1:] if self.campaign.house_rules.one_trait else traits
        wager = max(min(draft.wager, rolling.largest_wager(sheet)), 0)
        return replace(draft, traits=traits, wager=wager)

    def why_not_roll(self, who: int) -> str:
        return why_not(rolling.dice_for, self.campaign, Declaration(who))

    def bring_in(self, page: Page) -> Updates:
        given = page.dice if page.dice in rolling.GM_DICE else self.declared.gm_dice
        sides = [replace(side, gm_dice=given, lethal=page.lethal) for side in self.sides]
        return *self.to_sides(sides), AGAINST.to(page.id), GM_DICE.to(given)

    @property
    def out(self) -> str:
        return why_not(in_play, self.campaign, self.declared.who)

    def gm_dice(self) -> list[Option]:
        declared = self.declared
        return [
            Option(
                str(number),
                (*self.to(replace(declared, gm_dice=number)), GM_DICE.to(number)),
                number == declared.gm_dice,
                self.out,
                "The GM gives 1 die if it is hard, 2 as a rule, and 3 if it is easy.",
                f"GM dice: {number}",
            )
            for number in rolling.GM_DICE
        ]

    def lethal(self) -> Option:
        on, hint = self.declared.lethal, "Failing this roll means facing death."
        return Option("Lethal", self.to(replace(self.declared, lethal=not on)), on, self.out, hint)

    def traits(self) -> list[Option]:
        declared, sheet, out, options = self.declared, self._sheet(self.declared), self.out, []
        for trait in sheet.traits[:MOST_LISTED]:
            on, wording = trait.id in declared.traits, sheet.wording(trait)
            others = tuple(other for other in declared.traits if other != trait.id)
            toggled = self.to(replace(declared, traits=others if on else (*others, trait.id)))
            hint = f"If “{wording}” helps here, it adds {dice(trait.bonus)}."
            label = f"{shortened(wording, 34)} +{trait.bonus}"
            options.append(Option(label, toggled, on, out, hint))
        return options

    def wager(self) -> Ladder:
        declared, sheet = self.declared, self._sheet(self.declared)
        wagers = range(rolling.largest_wager(sheet) + 1)
        with_odds = self.situation.show_odds and not self.out and self._has_odds()
        bars = [self._bar(wager) if with_odds else Bar() for wager in wagers]
        note = f"{dice(declared.wager)} of {sheet.pool} at stake"
        aim = "to prevail" if self.opposed else "success"
        return Ladder(
            "Wager",
            f"{bars[declared.wager].above} {aim} · {note}" if with_odds else note,
            bars,
            declared.wager,
            lambda wager: self.to(replace(declared, wager=wager)),
            slots=rolling.MOST_WAGERED + 1,
            why_not=self.out,
        )

    def extra_words(self) -> Offer | None:
        who = self.declared.who
        over = (
            0 if self.out else words_over(self.campaign.character(who), self.campaign.house_rules)
        )
        label = f"GM correction: allow {counted(over, 'more word')}"
        return Offer(label, partial(allow_extra_words, who=who)) if over else None

    def gifts(self) -> Option | None:
        offered = Option("Give dice to a friend…", (STEP.to("gifts"),))
        return offered if self.campaign.table.gifts_open else None

    def side_odds(self) -> list[SideOdds]:
        if not (self.is_shared and self.situation.show_odds and self._has_odds()):
            return []
        found = odds.shared([self._dice(side) for side in self.sides], self.opposed)
        if self.opposed:
            return self.told_odds(found)
        anyone = 1 - Fraction(prod(side.fails for side in found))
        group = SideOdds("The group", (float(anyone), 0), f"wins its goal {percent(anyone)}")
        return [group, *self.told_odds(found)]

    def throw(self) -> Throw:
        campaign, opposed = self.campaign, self.opposed
        first = replace(self.sides[0], stakes=self.drafts[STAKES], against=self.drafts[AGAINST])
        sides = (first, *self.sides[1:])

        def rule(now: PoolCampaign, faces: Faces) -> Action[PoolCampaign]:
            if len(sides) > 1:
                return rolling.share(now, sides, opposed, faces)
            return rolling.roll(now, first, faces)

        refusal = next(filter(None, (why_not(rolling.dice_for, campaign, s) for s in sides)), "")
        spread = Spread() if refusal else self._spread()
        updates = (
            *self.used_up(),
            RAGE.cleared,
            STEP.cleared,
            *[GM_DICE.cleared] * bool(self.page),
        )
        return Throw(self.roll_label(len(spread.dice)), spread, rule, updates, refusal)

    def display(self) -> Display:
        throw, last = self.throw(), self.campaign.table.roll
        if last and not isinstance(last, Refresh) and (self.is_at_rest or throw.why_not):
            return thrown_display(self.campaign, last)
        if throw.why_not:
            return Display(Spread(), self.name_of(self.declared))
        aim = "Any 1 is a success."
        if self.is_shared:
            aim = "The most 1s prevail." if self.opposed else "Any 1 wins the group its goal."
        danger = "Failure means facing death." * any(side.lethal for side in self.sides)
        return Display(throw.spread, self.about_to_roll(), sentences(aim, danger))

    def corrections(self) -> Mapping[str, Correction]:
        return corrections_of(self.campaign) if self.is_at_rest else {}

    def prompts(self) -> list[Prompt]:
        name, traits = self.name_of(self.declared), items_of(self.traits())
        which = "Which trait helps" if self.campaign.house_rules.one_trait else "Which traits help"
        return [
            *self.opening_prompts(),
            *[Prompt(f"{which} {name}?", traits)] * bool(traits),
            Prompt(
                f"How many dice will {name} wager?",
                text="They are thrown too, and are lost only if the roll fails.",
                ladder=self.wager(),
            ),
            *[Prompt("The odds", odds=self.side_odds())] * bool(self.side_odds()),
        ]

    def _spread(self) -> Spread:
        blanks = [
            Roll(side.who, (0,) * gm, (0,) * traits, (0,) * wager)
            for side in self.sides
            for gm, traits, wager in [rolling.dice_for(self.campaign, side)]
        ]
        if self.is_shared:
            return shared_spread(self.campaign, SharedRoll(tuple(blanks)))
        (own,) = blanks
        return roll_spread(own.gm_faces, own.trait_faces, own.wager_faces, own.who)

    def _bar(self, wager: int) -> Bar:
        own = self._dice(replace(self.declared, wager=wager))
        rivals = [self._dice(side) for side in self.sides if side is not self.declared]
        chance = (
            odds.shared([own, *rivals], True)[0].prevails if self.opposed else odds.success(own)
        )
        aim = "to prevail" if self.opposed else "success"
        spoken = f"{percent(chance)} {aim}, with {dice(wager)} at stake"
        return Bar(float(chance), percent(chance), spoken=spoken)

    def _has_odds(self) -> bool:
        return not self.is_shared or max(map(self._dice, self.sides)) <= MOST_FOR_ODDS

    def _dice(self, side: Declaration) -> int:
        sheet = self._sheet(side)
        return side.gm_dice + sum(sheet.trait(trait).bonus for trait in side.traits) + side.wager

    def _sheet(self, side: Declaration) -> Sheet:
        return self.campaign.character(side.who).sheet
