"""Defines the stage at which a roll is declared: who rolls, with whom and for what (G6)."""

import dataclasses
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play import last_result, roll_wording
from pipkeeper.play.drafts import AGAINST, AGAINST_SCENE, SELECTED, STAKES, Draft, DraftUpdates
from pipkeeper.play.offers import Option, Prompt, SideOdds, TextInput
from pipkeeper.play.session_end import ENDING
from pipkeeper.play.sheet import stop_editing
from pipkeeper.play.situation import CampaignT
from pipkeeper.play.stage import Stage
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import one_line, shortened
from pipkeeper.rules.shared_rolls import SideChances

# The odds of a side with more dice than this would be slow, and all but certain.
MOST_FOR_ODDS = 100


class RollerDeclaration(Protocol):
    """Describes one roller's declaration. `who` is negative for an opponent played by the GM."""

    @property
    def who(self) -> int: ...


SideT = TypeVar("SideT", bound=RollerDeclaration)


class SharedRollDraft(Struct, Generic[SideT], frozen=True):
    """Holds the draft of a roll with several rollers, while it is being declared."""

    sides: tuple[SideT, ...]
    opposed: bool = False
    # Who has the number keys and the players' screen, while `selected` stays selected.
    current: int = 0
    selected: int = 0
    # The sides that have made their secret choice.
    ready: tuple[int, ...] = ()
    # The side whose open choice was dropped, because it must now be made in secret.
    chooses_again: int = 0


class DeclaringStage(Stage[CampaignT], Generic[CampaignT, SideT]):
    """Offers the choices before a roll that all games share: rollers, stakes and opposition."""

    # The game's drafts for a roll with one roller, and for a roll with several.
    solo_draft: Draft[SideT | None]
    shared_draft: Draft[SharedRollDraft[SideT] | None]
    # The drafts that a threat sets, which go when it does.
    threat_drafts: tuple[Draft[Any], ...] = ()
    always_opposed = False

    @property
    def sharing_hint(self) -> str:
        """Return the tooltip of the button that adds a side to the roll."""
        return _("Add someone who rolls at the same time, together or opposed.")

    def blank_declaration(self, who: int) -> SideT:
        """Return a roller's declaration with nothing chosen yet."""
        raise NotImplementedError

    def allowed_declaration(self, draft: SideT, earlier: Sequence[SideT]) -> SideT:
        """Return the draft without any choices that the rules no longer allow."""
        raise NotImplementedError

    def why_not_roll(self, who: int) -> str:
        """Return why a character cannot join this roll as a roller, or "" if they can."""
        raise NotImplementedError

    def bring_in(self, page: Page) -> DraftUpdates:
        """Return the updates that put a person or threat from the notebook into the roll."""
        raise NotImplementedError

    def solo_chance(self) -> str:
        """Return in words the chance of a roll with one roller, or "" if there is none to show."""
        raise NotImplementedError

    def side_odds(self) -> list[SideOdds]:
        """Return each side's odds. Empty for one roller, or when the odds are hidden."""
        raise NotImplementedError

    @cached_property
    def roll_draft(self) -> SharedRollDraft[SideT]:
        """Return the roll's draft, without the sides and choices that are no longer valid.

        With only one side, it is an ordinary roll by the selected character.
        """
        who = self.situation.selected or 0
        stored = self.drafts[self.shared_draft]
        drafts = {side.who: side for side in (stored.sides if stored else ()) if self._exists(side)}
        characters = [side_id for side_id in drafts if side_id > 0]
        if stored is None or len(drafts) < 2 or not characters:
            draft = self.drafts[self.solo_draft]
            side = self.allowed_declaration(
                draft if draft and draft.who == who else self.blank_declaration(who), []
            )
            return SharedRollDraft((side,), current=who)
        if len(characters) == 1 and who not in drafts:
            # If all the other sides are the GM's, the selected character is the roller.
            drafts[characters[0]] = self.blank_declaration(who)
        sides: list[SideT] = []
        for side in drafts.values():
            sides.append(self.allowed_declaration(side, sides))
        present = [side.who for side in sides]
        wanted = (stored.current if stored.selected == who else who, stored.current, present[0])
        current = next(side_id for side_id in wanted if side_id in present)
        return replace(stored, sides=tuple(sides), current=current, selected=who)

    @property
    def sides(self) -> tuple[SideT, ...]:
        """Return the declaration of each roller."""
        return self.roll_draft.sides

    @property
    def is_shared(self) -> bool:
        """Return whether the roll has more than one roller."""
        return len(self.sides) > 1

    @property
    def opposed(self) -> bool:
        """Return whether the sides roll against each other.

        This is called while the sides are still being worked out, so it reads only the draft.
        """
        stored = self.drafts[self.shared_draft]
        return bool(stored and stored.opposed and sum(map(self._exists, stored.sides)) > 1)

    @property
    def declared(self) -> SideT:
        """Return the declaration of the side that is choosing now."""
        return next(side for side in self.sides if side.who == self.roll_draft.current)

    @property
    def page(self) -> Page | None:
        """Return the notebook page that the roll is against, if any."""
        return self.campaign.find_page(self.drafts[AGAINST])

    @property
    def is_idle(self) -> bool:
        draft = self.drafts[self.solo_draft]
        begun = draft and draft.who == self.situation.selected
        return not (begun or self.is_shared or self.drafts[STAKES])

    @property
    def shows_last_result(self) -> bool:
        """Return whether the tray still holds the last roll, because the next has not begun."""
        return last_result.is_showing(self.situation, self.is_idle)

    @property
    def is_refusal_obvious(self) -> bool:
        """Return whether the roll waits only for its first choice, which needs no saying."""
        return False

    @property
    def actor(self) -> int | None:
        return self.declared.who if self.declared.who > 0 else None

    def clear_stale_drafts(self) -> DraftUpdates:
        updates = (ENDING.cleared, *last_result.remember(self.situation, self.is_idle))
        if not self.drafts[AGAINST]:
            return *updates, AGAINST_SCENE.cleared
        scene = self._scene_id()
        if self.drafts[AGAINST_SCENE] in (None, scene):
            return *updates, AGAINST_SCENE.to(scene)
        return *updates, *self._drop_threat()

    def clear_roll_drafts(self) -> DraftUpdates:
        """Return the updates that clear the roll's drafts once the dice are thrown."""
        drafts = (self.solo_draft, self.shared_draft, STAKES, last_result.LAST_RESULT)
        cleared = tuple(draft.cleared for draft in drafts)
        return *cleared, *stop_editing(self.situation, [side.who for side in self.sides])

    def for_side(self, who: int) -> Self:
        """Return this stage as it offers the choices of one side of a shared roll."""
        stage = type(self)(self.situation)
        stage.roll_draft = replace(self.roll_draft, current=who)
        return stage

    def without_odds(self) -> Self:
        """Return this stage as it offers the same choices without working out any odds."""
        stage = copy(self)
        stage.situation = dataclasses.replace(self.situation, show_odds=False)
        return stage

    def chance(self) -> str:
        """Return in words the roll's one chance or, if it is shared, what its rows' chances are."""
        if not self.is_shared:
            return self.solo_chance()
        if not self.situation.show_odds:
            return ""
        return (
            _("Each row has its chance to prevail.")
            if self.opposed
            else _("Each row has its chance of success.")
        )

    def set_side(self, changed: SideT) -> DraftUpdates:
        """Return the updates that replace one side's declaration with `changed`."""
        return self.set_sides([changed if side.who == changed.who else side for side in self.sides])

    def set_sides(self, sides: Sequence[SideT], **changes: Any) -> DraftUpdates:
        """Return the updates that store these sides as the roll's draft.

        `changes` sets other fields of a shared roll's draft.
        """
        characters = [side for side in sides if side.who > 0]
        if len(sides) > 1 and characters:
            opposed = self.opposed or self.always_opposed
            roll_draft = replace(self.roll_draft, sides=tuple(sides), opposed=opposed)
            roll_draft = replace(roll_draft, selected=self.situation.selected or 0)
            return self.shared_draft.to(replace(roll_draft, **changes)), self.solo_draft.cleared
        last_roller = characters[0] if characters else None
        selection = (SELECTED.to(last_roller.who),) if last_roller else ()
        return self.solo_draft.to(last_roller), self.shared_draft.cleared, *selection

    def switch_to_side(self, who: int, sides: Sequence[SideT]) -> DraftUpdates:
        """Return the updates that store these sides and let `who` choose next."""
        selected = who if who > 0 else self.situation.selected or 0
        return *self.set_sides(sides, current=who, selected=selected), SELECTED.to(selected)

    def name_of(self, side: SideT) -> str:
        """Return a side's name, as the players may know it."""
        return self.campaign.character(side.who).short_name

    def row_name(self, side: SideT) -> str:
        """Return a side's name, as the GM knows it."""
        return self.name_of(side)

    def modes(self) -> list[Option]:
        """Return the options Together and Opposed, unless this game's rolls are all opposed."""
        if self.always_opposed:
            return []
        together = _("They face the same trouble, each with dice of their own.")
        opposed = _("They roll against each other, and one of them may prevail.")
        return [
            Option(label, self.set_sides(self.sides, opposed=mode), mode == self.opposed, "", hint)
            for mode, label, hint in (
                (False, pgettext("kind of roll", "Together"), together),
                (True, pgettext("kind of roll", "Opposed"), opposed),
            )
        ]

    def leave_option(self) -> Option:
        """Return the option that takes the current side out of the roll."""
        name = _("Take {name} out of the roll").format(name=self.row_name(self.declared))
        rest = [side for side in self.sides if side.who != self.declared.who]
        return Option("×", self.set_sides(rest), hint=name, name=name)

    def join_options(self) -> list[Option]:
        """Return an option for each character who could be added to the roll."""
        present = {side.who for side in self.sides}
        free = [
            character
            for character in self.campaign.characters
            if character.id not in present and not character.retired
        ]
        options = [
            Option(
                shortened(character.display_name),
                self.switch_to_side(
                    character.id, [*self.sides, self.blank_declaration(character.id)]
                ),
                why_not=self.why_not_roll(character.id),
            )
            for character in free
        ]
        able = [
            self.blank_declaration(character.id)
            for character, option in zip(free, options, strict=True)
            if not option.why_not
        ]
        if len(able) > 1:
            options.append(Option(_("Everyone"), self.set_sides([*self.sides, *able])))
        return options

    def stakes(self) -> TextInput:
        """Return the text input for what is at stake."""
        return TextInput(
            _("What is at stake"),
            self.drafts[STAKES],
            lambda text: (STAKES.to(text),),
            _("What is at stake? (optional)"),
        )

    def against_option(self) -> Option | None:
        """Return the option that takes the notebook page out of the roll. For the GM only."""
        if self.page is None:
            return None
        title = self.page.display_title
        name = _("Against {title}").format(title=title)
        hint = _("Against {title}, until the scene ends. Click to take it out of the roll.").format(
            title=title
        )
        return Option(f"× {shortened(title, 16)}", self._drop_threat(), True, "", hint, name)

    def roll_label(self, dice_count: int) -> str:
        """Return the label of the Roll button, such as "Roll 5 dice for Maud"."""
        return roll_wording.roll_label([self.name_of(side) for side in self.sides], dice_count)

    def about_to_roll_headline(self) -> str:
        """Return the headline that says who is about to roll."""
        return roll_wording.about_to_roll([self.name_of(side) for side in self.sides], self.opposed)

    def opening_prompts(self) -> list[Prompt]:
        """Return the first sections of the players' screen: the stakes and the opposition."""
        against = self.page.display_title if self.page and self.page.revealed else ""
        sections = (
            (_("At stake"), shortened(one_line(self.drafts[STAKES]), 200)),
            (pgettext("heading over what a roll is against", "Against"), against),
        )
        return [Prompt(title, text=text) for title, text in sections if text]

    def describe_side_odds(self, prospects: Sequence[SideChances]) -> list[SideOdds]:
        """Return each side's chances as a bar with a description."""
        return [
            SideOdds(
                self.name_of(side),
                (float(chances.prevails), float(chances.standoff)),
                roll_wording.describe_chances(chances, self.opposed),
                format_percent(chances.prevails),
            )
            for side, chances in zip(self.sides, prospects, strict=True)
        ]

    def _drop_threat(self) -> DraftUpdates:
        """Return the updates that forget the threat, and the dice that it set."""
        return (
            AGAINST.cleared,
            AGAINST_SCENE.cleared,
            *(draft.cleared for draft in self.threat_drafts),
        )

    def _scene_id(self) -> int:
        """Return the id of the scene that is being played, or 0 if none has been started."""
        scene = self.situation.story.scene if self.situation.story else None
        return scene.id if scene else 0

    def _exists(self, side: SideT) -> bool:
        """Return whether a side is a character in the campaign, or an allowed opponent."""
        return (side.who < 0 and self.always_opposed) or bool(
            self.campaign.find_character(side.who)
        )


AnyDeclaring = DeclaringStage[Any, Any]
