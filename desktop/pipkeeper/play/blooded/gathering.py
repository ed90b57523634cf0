"""Offers the first choices of a risk: who takes it against whom, and where their dice come from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from pipkeeper.play.blooded import aspects
from pipkeeper.play.blooded.drafts import COMPANY, DECLARED
from pipkeeper.play.declaring import Declaring
from pipkeeper.play.drafts import Updates
from pipkeeper.play.offers import MOST_LISTED, Number, Option, Words
from pipkeeper.rules.blooded import declaring
from pipkeeper.rules.blooded.declaring import MOST_EXTRA, MOST_TAGS, AspectOf, Declaration
from pipkeeper.rules.blooded.state import VIRTUES, BloodedCampaign, Sheet
from pipkeeper.rules.page import Page
from pipkeeper.rules.prose import dice, shortened
from pipkeeper.rules.refusal import why_not

_USUAL_OPPONENT_DICE = 5
VIRTUE_USES = {
    "strength": "force and endurance",
    "cunning": "quick wits and deceit",
    "courage": "facing fear and danger",
    "beauty": "charm, art and romance",
    "wisdom": "learning and memory",
    "prowess": "weapons and fighting",
}


class SheetDiceOptions(NamedTuple):
    """Holds the options that add dice from a character's sheet: Virtues, aspects and name."""

    virtues: list[Option]
    aspects: list[Option]
    name: Option


class DiceSourcesStage(Declaring[BloodedCampaign, Declaration]):
    """Offers the choices of opponents and sources of dice for a risk."""

    alone, together = DECLARED, COMPANY
    always_opposed = True
    sharing_hint = "Make it a contested risk, in which every side wagers in secret."

    def blank_declaration(self, who: int) -> Declaration:
        return Declaration(who, extra_dice=_USUAL_OPPONENT_DICE if who < 0 else 0)

    def allowed(self, draft: Declaration, earlier: Sequence[Declaration]) -> Declaration:
        known = {aspect.id for aspect in self._sheet(draft).aspects}
        kept = replace(
            draft,
            aspects=tuple(dict.fromkeys(aspect for aspect in draft.aspects if aspect in known)),
            tags=min(max(draft.tags, 0), MOST_TAGS),
            extra_dice=max(draft.extra_dice, 0),
            tagged=(),
        )
        for tag in draft.tagged:
            tried = replace(kept, tagged=(*kept.tagged, tag))
            if not self._why_not_gather(tried):
                kept = tried
        return replace(kept, wager=max(min(kept.wager, self.gathered(kept) - 1), 0))

    def why_not_roll(self, who: int) -> str:
        return why_not(declaring.dice_thrown, self.campaign, Declaration(who, extra_dice=1))

    def set_sides(self, sides: Sequence[Declaration], **changes: Any) -> Updates:
        if self.is_shared != (len(sides) > 1):
            # A wager that was open must not pass for a secret one, nor a secret one be shown.
            sides = [replace(side, wager=0) for side in sides]
        present = {side.who for side in sides}
        changes.setdefault("ready", tuple(who for who in self.company.ready if who in present))
        return super().set_sides(sides, **changes)

    def bring_in(self, page: Page) -> Updates:
        present = next((side for side in self.sides if side.page == page.id), None)
        if present:
            changed = replace(present, extra_dice=page.dice or present.extra_dice)
            sides = [changed if side is present else side for side in self.sides]
            return self.turning_to(present.who, sides)
        new = replace(self._new_opponent(), page=page.id)
        new = replace(new, extra_dice=page.dice or new.extra_dice)
        return self.set_sides([*self.sides, new], current=self.declared.who)

    def name_of(self, side: Declaration) -> str:
        if side.who > 0:
            return super().name_of(side)
        return shortened(declaring.opponent_name(self.campaign, side), 18)

    def tab_label(self, side: Declaration) -> str:
        page = self.campaign.page(side.page)
        return shortened(page.called, 18) if page else super().tab_label(side)

    def joiners(self) -> list[Option]:
        new = self._new_opponent()
        cast = (
            Option(page.in_brief, self.bring_in(page), hint="From the notebook.")
            for page in self.campaign.notebook
            if page.pinned and page.dice and all(side.page != page.id for side in self.sides)
        )
        hint = "Just a name and a number of dice."
        someone = Option("Someone else", self.turning_to(new.who, [*self.sides, new]), hint=hint)
        return [*super().joiners(), *cast, someone]

    def gathered(self, side: Declaration) -> int:
        """Return how many dice a side has before it wagers any."""
        return declaring.gathered(self.campaign, side)

    def own(self) -> SheetDiceOptions | None:
        """Return the options that add dice from the roller's sheet, or None for an opponent."""
        declared = self.declared
        sheet = self._sheet(declared)
        if declared.who < 0:
            return None
        virtues = [
            Option(
                f"{virtue.title()} {sheet.rating(virtue)}",
                self.to(replace(declared, virtue=None if virtue == declared.virtue else virtue)),
                virtue == declared.virtue,
                hint=f"For {VIRTUE_USES[virtue]}. One Virtue adds its rating in dice.",
            )
            for virtue in VIRTUES
        ]
        aspect_options = []
        for aspect in sheet.aspects[:MOST_LISTED]:
            is_chosen = aspect.id in declared.aspects
            others = tuple(other for other in declared.aspects if other != aspect.id)
            toggled = self.to(
                replace(declared, aspects=others if is_chosen else (*others, aspect.id))
            )
            hint = aspect.invoke or f"If this aspect applies, it adds {dice(aspect.dice)}."
            label = f"{shortened(aspect.called, 34)} +{aspect.dice}"
            aspect_options.append(Option(label, toggled, is_chosen, hint=hint))
        name = Option(
            f"Name +{self.campaign.house_rules.name_dice}",
            self.to(replace(declared, name=not declared.name)),
            declared.name,
            hint=f"When its meaning applies{': ' if sheet.meaning else '.'}{sheet.meaning}",
            name="The name applies",
        )
        return SheetDiceOptions(virtues, aspect_options, name)

    def opponent(self) -> Words | None:
        """Return the input for an opponent's name, if this side is one and has no page."""
        declared = self.declared
        if declared.who >= 0 or self.campaign.page(declared.page):
            return None
        return Words(
            "The opponent's name",
            declared.opponent,
            lambda name: self.to(replace(declared, opponent=name)),
            "Who is the opponent?",
        )

    def tags(self) -> Number:
        """Return the input for the number of tagged aspects that are not written down."""
        declared = self.declared
        return Number(
            "Tags",
            declared.tags,
            0,
            MOST_TAGS - len(declared.tagged),
            lambda tags: self.to(replace(declared, tags=tags)),
            hint=f"{dice(self.campaign.house_rules.tag_dice)} for each aspect of someone else that "
            "you turn against them. Count here the ones that are not written down.",
        )

    def taggable(self) -> list[list[Option]]:
        """Return the options to tag aspects, as a list for each owner, rivals first."""
        # An owner is a pair of a character's id and a page's id, one of which is 0.
        present = {(0, side.page) if side.who < 0 else (side.who, 0) for side in self.sides}
        owners = aspects.written(self.campaign, {side.page for side in self.sides})
        owners.sort(key=lambda owner: (owner[0].aspect.who, owner[0].aspect.page) not in present)
        return [
            [self._tag_option(listed.aspect, listed.label, listed.tag) for listed in owner]
            for owner in owners
            if not self._why_not_gather(replace(self.declared, tags=0, tagged=(owner[0].aspect,)))
        ]

    def tagged(self) -> list[Option]:
        """Return an option for each tagged aspect, which takes the tag back."""
        if not self.declared.tagged:
            return []
        pages = {tag.page for tag in self.declared.tagged}
        bonus = self.campaign.house_rules.tag_dice
        return [
            self._tag_option(
                listed.aspect, f"{listed.label} +{bonus}", "A tag. Click to take it back."
            )
            for owner in aspects.written(self.campaign, pages)
            for listed in owner
            if listed.aspect in self.declared.tagged
        ]

    def extra_dice(self) -> Number:
        """Return the input for the number of dice that the GM gives."""
        declared = self.declared
        return Number(
            "Dice from the GM",
            declared.extra_dice,
            0,
            MOST_EXTRA,
            lambda count: self.to(replace(declared, extra_dice=count)),
            hint="For anything else that helps." if declared.who > 0 else "All that they gather.",
        )

    def _tag_option(self, aspect: AspectOf, label: str, hint: str) -> Option:
        """Return the option that tags an aspect, or takes the tag back."""
        is_chosen = aspect in self.declared.tagged
        others = tuple(other for other in self.declared.tagged if other != aspect)
        toggled = replace(self.declared, tagged=others if is_chosen else (*others, aspect))
        return Option(label, self.to(toggled), is_chosen, self._why_not_gather(toggled), hint)

    def _new_opponent(self) -> Declaration:
        """Return a declaration for a new opponent, with the next free negative id."""
        return self.blank_declaration(min(0, *(side.who for side in self.sides)) - 1)

    def _why_not_gather(self, side: Declaration) -> str:
        """Return why a side's sources of dice are not allowed, or ""."""
        return why_not(declaring.sources, self.campaign, side)

    def _sheet(self, side: Declaration) -> Sheet:
        """Return a side's sheet, or a blank one for an opponent."""
        return self.campaign.character(side.who).sheet if side.who > 0 else Sheet()
