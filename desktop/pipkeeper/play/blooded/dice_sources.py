"""Offers the first choices of a risk: who takes it against whom, and where their dice come from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.play.blooded import aspects
from pipkeeper.play.blooded.drafts import DECLARED, SHARED_ROLL
from pipkeeper.play.blooded.virtue_uses import describe_use
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import AGAINST, DraftUpdates
from pipkeeper.play.offers import MOST_LISTED, NumberInput, Option, TextInput
from pipkeeper.rules.blooded import risk_declaration
from pipkeeper.rules.blooded.risk_declaration import (
    MOST_EXTRA,
    MOST_TAGS,
    AspectReference,
    Declaration,
)
from pipkeeper.rules.blooded.state import VIRTUES, BloodedCampaign, Sheet, Virtue
from pipkeeper.rules.blooded.terms import virtue_name
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.refusal import why_not

_USUAL_OPPONENT_DICE = 5


def rated_virtue(sheet: Sheet, virtue: Virtue) -> str:
    """Return a Virtue's name with its rating, such as "Beauty 5"."""
    return f"{virtue_name(virtue)} {sheet.rating(virtue)}"


class SheetDiceOptions(NamedTuple):
    """Holds the options that add dice from a character's sheet: Virtues, aspects and name."""

    virtues: list[Option]
    aspects: list[Option]
    name: Option


class DiceSourcesStage(DeclaringStage[BloodedCampaign, Declaration]):
    """Offers the choices of opponents and sources of dice for a risk."""

    solo_draft, shared_draft = DECLARED, SHARED_ROLL
    always_opposed = True

    @property
    def sharing_hint(self) -> str:
        return _("Make it a contested risk, in which every side wagers in secret.")

    def blank_declaration(self, who: int) -> Declaration:
        return Declaration(who, extra_dice=_USUAL_OPPONENT_DICE if who < 0 else 0)

    def allowed_declaration(
        self, draft: Declaration, earlier: Sequence[Declaration]
    ) -> Declaration:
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
        return why_not(risk_declaration.dice_thrown, self.campaign, Declaration(who, extra_dice=1))

    def set_sides(self, sides: Sequence[Declaration], **changes: Any) -> DraftUpdates:
        if self.is_shared != (len(sides) > 1):
            # A wager that was open must not pass for a secret one, nor a secret one be shown.
            changes["chooses_again"] = next((side.who for side in sides if side.wager), 0)
            sides = [replace(side, wager=0) for side in sides]
        present = {side.who for side in sides}
        changes.setdefault("ready", tuple(who for who in self.roll_draft.ready if who in present))
        return super().set_sides(sides, **changes)

    def bring_in(self, page: Page) -> DraftUpdates:
        present = next((side for side in self.sides if side.page == page.id), None)
        if present:
            changed = replace(present, extra_dice=page.dice or present.extra_dice)
            sides = [changed if side is present else side for side in self.sides]
            return *self.switch_to_side(present.who, sides), AGAINST.to(page.id)
        new = replace(self._new_opponent(), page=page.id)
        new = replace(new, extra_dice=page.dice or new.extra_dice)
        return *self.set_sides([*self.sides, new], current=self.declared.who), AGAINST.to(page.id)

    @property
    def page(self) -> None:
        """Return nothing, because a page joins a risk as one of its sides."""

    def against_option(self) -> Option | None:
        """Return the option that brings the scene's opponent into this risk too."""
        page = self.campaign.find_page(self.drafts[AGAINST])
        if page is None or any(side.page == page.id for side in self.sides):
            return None
        name = _("Contest this risk with {name}").format(name=page.display_title)
        label = f"+ {shortened(page.display_title, 16)}"
        return Option(label, self.bring_in(page), hint=name, name=name)

    def name_of(self, side: Declaration) -> str:
        if side.who > 0:
            return super().name_of(side)
        return shortened(risk_declaration.opponent_name(self.campaign, side), 18)

    def row_name(self, side: Declaration) -> str:
        page = self.campaign.find_page(side.page)
        return shortened(page.display_title, 18) if page else super().row_name(side)

    def join_options(self) -> list[Option]:
        new = self._new_opponent()
        cast = (
            Option(page.short_title, self.bring_in(page), hint=_("From the notebook."))
            for page in self.campaign.notebook
            if page.pinned and page.dice and all(side.page != page.id for side in self.sides)
        )
        hint = _("Just a name and a number of dice.")
        someone = Option(
            _("Someone else"), self.switch_to_side(new.who, [*self.sides, new]), hint=hint
        )
        return [*super().join_options(), *cast, someone]

    def gathered(self, side: Declaration) -> int:
        """Return how many dice a side has before it wagers any."""
        return risk_declaration.dice_gathered(self.campaign, side)

    def sheet_options(self) -> SheetDiceOptions | None:
        """Return the options that add dice from the roller's sheet, or None for an opponent."""
        declared = self.declared
        sheet = self._sheet(declared)
        if declared.who < 0:
            return None
        virtues = [
            Option(
                rated_virtue(sheet, virtue),
                self.set_side(
                    replace(declared, virtue=None if virtue == declared.virtue else virtue)
                ),
                virtue == declared.virtue,
                hint=join_sentences(describe_use(virtue), _("One Virtue adds its rating in dice.")),
            )
            for virtue in VIRTUES
        ]
        aspect_options = []
        for aspect in sheet.aspects[:MOST_LISTED]:
            is_chosen = aspect.id in declared.aspects
            others = tuple(other for other in declared.aspects if other != aspect.id)
            toggled = self.set_side(
                replace(declared, aspects=others if is_chosen else (*others, aspect.id))
            )
            hint = aspect.invoke or ngettext(
                "If this aspect applies, it adds {count} die.",
                "If this aspect applies, it adds {count} dice.",
                aspect.dice,
            ).format(count=aspect.dice)
            label = f"{shortened(aspect.display_phrase, 34)} +{aspect.dice}"
            aspect_options.append(Option(label, toggled, is_chosen, hint=hint))
        name = Option(
            _("Name +{dice}").format(dice=self.campaign.house_rules.name_dice),
            self.set_side(replace(declared, name=not declared.name)),
            declared.name,
            hint=_("When its meaning applies: {meaning}").format(meaning=sheet.meaning)
            if sheet.meaning
            else _("When its meaning applies."),
            name=_("The name applies"),
        )
        return SheetDiceOptions(virtues, aspect_options, name)

    def opponent_name_input(self) -> TextInput | None:
        """Return the input for an opponent's name, if this side is one and has no page."""
        declared = self.declared
        if declared.who >= 0 or self.campaign.find_page(declared.page):
            return None
        return TextInput(
            _("The opponent's name"),
            declared.opponent,
            lambda name: self.set_side(replace(declared, opponent=name)),
            _("Who is the opponent?"),
        )

    def unwritten_tag(self) -> Option:
        """Return the option that tags one more aspect that is not written down."""
        declared = self.declared
        is_full = declared.tags + len(declared.tagged) >= MOST_TAGS
        dice = self.campaign.house_rules.tag_dice
        full = ngettext(
            "A risk can have at most {count} tag.",
            "A risk can have at most {count} tags.",
            MOST_TAGS,
        ).format(count=MOST_TAGS)
        return Option(
            _("An aspect that is not written down"),
            self.set_side(replace(declared, tags=declared.tags + 1)),
            why_not=full if is_full else "",
            hint=ngettext(
                "It adds {count} die, like any other tag.",
                "It adds {count} dice, like any other tag.",
                dice,
            ).format(count=dice),
        )

    def taggable(self) -> list[list[Option]]:
        """Return the options to tag aspects, as a list for each owner, rivals first."""
        # An owner is a pair of a character's id and a page's id, one of which is 0.
        present = {(0, side.page) if side.who < 0 else (side.who, 0) for side in self.sides}
        owners = aspects.aspects_by_owner(self.campaign, {side.page for side in self.sides})
        owners.sort(key=lambda owner: (owner[0].aspect.who, owner[0].aspect.page) not in present)
        return [
            [self._tag_option(listed.aspect, listed.label, listed.tag) for listed in owner]
            for owner in owners
            if not self._why_not_gather(replace(self.declared, tags=0, tagged=(owner[0].aspect,)))
        ]

    def tagged(self) -> list[Option]:
        """Return an option for each tagged aspect, which takes the tag back."""
        declared = self.declared
        bonus = self.campaign.house_rules.tag_dice
        hint = _("A tag. Click to take it back.")
        pages = {tag.page for tag in declared.tagged}
        owners = aspects.aspects_by_owner(self.campaign, pages) if declared.tagged else []
        written = [
            self._tag_option(listed.aspect, f"{listed.label} +{bonus}", hint)
            for owner in owners
            for listed in owner
            if listed.aspect in declared.tagged
        ]
        one_fewer = self.set_side(replace(declared, tags=declared.tags - 1))
        # Translators: a noun, for the use of someone else's aspect, with the dice that it adds.
        label = _("Tag +{dice}").format(dice=bonus)
        return written + [Option(label, one_fewer, True, hint=hint)] * declared.tags

    def extra_dice(self) -> NumberInput:
        """Return the input for the number of dice that the GM gives."""
        declared = self.declared
        return NumberInput(
            _("Dice from the GM"),
            declared.extra_dice,
            0,
            MOST_EXTRA,
            lambda count: self.set_side(replace(declared, extra_dice=count)),
            hint=_("For anything else that helps.")
            if declared.who > 0
            else _("All that they gather."),
        )

    def _tag_option(self, aspect: AspectReference, label: str, hint: str) -> Option:
        """Return the option that tags an aspect, or takes the tag back."""
        is_chosen = aspect in self.declared.tagged
        others = tuple(other for other in self.declared.tagged if other != aspect)
        toggled = replace(self.declared, tagged=others if is_chosen else (*others, aspect))
        return Option(label, self.set_side(toggled), is_chosen, self._why_not_gather(toggled), hint)

    def _new_opponent(self) -> Declaration:
        """Return a declaration for a new opponent, with the next free negative id."""
        return self.blank_declaration(min(0, *(side.who for side in self.sides)) - 1)

    def _why_not_gather(self, side: Declaration) -> str:
        """Return why a side's sources of dice are not allowed, or ""."""
        return why_not(risk_declaration.sources_of_dice, self.campaign, side)

    def _sheet(self, side: Declaration) -> Sheet:
        """Return a side's sheet, or a blank one for an opponent."""
        return self.campaign.character(side.who).sheet if side.who > 0 else Sheet()
