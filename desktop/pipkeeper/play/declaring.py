"""What the games' first stages share: who rolls, with or against whom, and for what (G6)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.play.drafts import AGAINST, SELECTED, STAKES, Draft, Updates
from pipkeeper.play.offers import Option, Prompt, SideOdds, Words
from pipkeeper.play.session_end import ENDING
from pipkeeper.play.situation import CampaignT
from pipkeeper.play.stage import Stage
from pipkeeper.rules.chance import percent
from pipkeeper.rules.page import Page
from pipkeeper.rules.prose import dice, listed, one_line, shortened
from pipkeeper.rules.sharing import Prospects

# The odds of a side with more dice than this would be slow, and all but certain.
MOST_FOR_ODDS = 100


class Side(Protocol):
    @property
    def who(self) -> int: ...


SideT = TypeVar("SideT", bound=Side)


class Company(Struct, Generic[SideT], frozen=True):
    """The sides of a shared roll that is being declared."""

    sides: tuple[SideT, ...]
    opposed: bool = False
    # Whose choices are showing, for as long as `selected` stays the selected character.
    current: int = 0
    selected: int = 0
    # The sides that have made their secret choice.
    ready: tuple[int, ...] = ()


class Declaring(Stage[CampaignT], Generic[CampaignT, SideT]):
    alone: Draft[SideT | None]
    together: Draft[Company[SideT] | None]
    always_opposed = False
    sharing_hint = "Add someone who rolls at the same time, together or opposed."

    def fresh(self, who: int) -> SideT:
        raise NotImplementedError

    def allowed(self, draft: SideT, earlier: Sequence[SideT]) -> SideT:
        """The draft, less whatever the rules have come to forbid since it was made."""
        raise NotImplementedError

    def why_not_roll(self, who: int) -> str:
        """Why a character cannot join this roll as a roller."""
        raise NotImplementedError

    def bring_in(self, page: Page) -> Updates:
        """Put a person or a threat from the notebook into the roll."""
        raise NotImplementedError

    def side_odds(self) -> list[SideOdds]:
        """Empty for one roller, or when the odds are hidden."""
        raise NotImplementedError

    @cached_property
    def company(self) -> Company[SideT]:
        """With one side, an ordinary roll by the selected character."""
        who, stored = self.situation.selected or 0, self.drafts[self.together]
        drafts = {s.who: s for s in (stored.sides if stored else ()) if self._exists(s)}
        characters = [own for own in drafts if own > 0]
        if stored is None or len(drafts) < 2 or not characters:
            draft = self.drafts[self.alone]
            side = self.allowed(draft if draft and draft.who == who else self.fresh(who), [])
            return Company((side,), current=who)
        if len(characters) == 1 and who not in drafts:
            # Against the GM's cast alone, the roller follows the selection as usual.
            drafts[characters[0]] = self.fresh(who)
        sides: list[SideT] = []
        for side in drafts.values():
            sides.append(self.allowed(side, sides))
        present = [side.who for side in sides]
        wanted = (stored.current if stored.selected == who else who, stored.current, present[0])
        current = next(own for own in wanted if own in present)
        return replace(stored, sides=tuple(sides), current=current, selected=who)

    @property
    def sides(self) -> tuple[SideT, ...]:
        return self.company.sides

    @property
    def is_shared(self) -> bool:
        return len(self.sides) > 1

    @property
    def opposed(self) -> bool:
        """Asked while the sides are still being worked out, so it reads only the draft."""
        stored = self.drafts[self.together]
        return bool(stored and stored.opposed and sum(map(self._exists, stored.sides)) > 1)

    @property
    def declared(self) -> SideT:
        """The side whose choices are showing."""
        return next(side for side in self.sides if side.who == self.company.current)

    @property
    def page(self) -> Page | None:
        return self.campaign.page(self.drafts[AGAINST])

    @property
    def is_at_rest(self) -> bool:
        draft = self.drafts[self.alone]
        begun = draft and draft.who == self.situation.selected
        return not (begun or self.is_shared or self.page or self.drafts[STAKES])

    @property
    def actor(self) -> int | None:
        return self.declared.who if self.declared.who > 0 else None

    def lapsed(self) -> Updates:
        return (ENDING.cleared,)

    def used_up(self) -> Updates:
        """For when the dice are thrown."""
        return self.alone.cleared, self.together.cleared, STAKES.cleared, AGAINST.cleared

    def to(self, changed: SideT) -> Updates:
        return self.to_sides([changed if s.who == changed.who else s for s in self.sides])

    def to_sides(self, sides: Sequence[SideT], **changes: Any) -> Updates:
        characters = [side for side in sides if side.who > 0]
        if len(sides) > 1 and characters:
            opposed = self.opposed or self.always_opposed
            company = replace(self.company, sides=tuple(sides), opposed=opposed)
            company = replace(company, selected=self.situation.selected or 0)
            return self.together.to(replace(company, **changes)), self.alone.cleared
        left = characters[0] if characters else None
        chosen = (SELECTED.to(left.who),) if left else ()
        return self.alone.to(left), self.together.cleared, *chosen

    def turning_to(self, who: int, sides: Sequence[SideT]) -> Updates:
        selected = who if who > 0 else self.situation.selected or 0
        return *self.to_sides(sides, current=who, selected=selected), SELECTED.to(selected)

    def name_of(self, side: SideT) -> str:
        """As the players may know it."""
        return self.campaign.character(side.who).in_brief

    def tab_label(self, side: SideT) -> str:
        return shortened(self.name_of(side), 12 if len(self.sides) > 3 else 18)

    def tabs(self) -> list[Option]:
        return [
            Option(
                self.tab_label(side),
                self.turning_to(side.who, self.sides),
                side.who == self.company.current,
                name=f"Side: {self.tab_label(side)}",
            )
            for side in self.sides
        ]

    def modes(self) -> list[Option]:
        hints = {
            "Together": "They face the same trouble, each with dice of their own.",
            "Opposed": "They roll against each other, and one of them may prevail.",
        }
        return [
            Option(label, self.to_sides(self.sides, opposed=mode), mode == self.opposed, "", hint)
            for mode, (label, hint) in zip((False, True), hints.items(), strict=True)
            if not self.always_opposed
        ]

    def leave(self) -> Option:
        name = f"Take {self.name_of(self.declared)} out of the roll"
        rest = [side for side in self.sides if side.who != self.declared.who]
        return Option("×", self.to_sides(rest), hint=f"{name}.", name=name)

    def joiners(self) -> list[Option]:
        present = {side.who for side in self.sides}
        free = [c for c in self.campaign.characters if c.id not in present and not c.retired]
        options = [
            Option(
                shortened(c.called),
                self.turning_to(c.id, [*self.sides, self.fresh(c.id)]),
                why_not=self.why_not_roll(c.id),
            )
            for c in free
        ]
        able = [self.fresh(c.id) for c, o in zip(free, options, strict=True) if not o.why_not]
        if len(able) > 1:
            options.append(Option("Everyone", self.to_sides([*self.sides, *able])))
        return options

    def stakes(self) -> Words:
        return Words(
            "What is at stake",
            self.drafts[STAKES],
            lambda text: (STAKES.to(text),),
            "What is at stake? (optional)",
        )

    def against(self) -> Option | None:
        """For the GM's eyes only. Choosing it takes the page out of the roll."""
        if self.page is None:
            return None
        name = f"Against {self.page.called}"
        hint = f"{name}. Click to take it out of the roll."
        return Option(
            f"× {shortened(self.page.called, 16)}", (AGAINST.cleared,), True, "", hint, name
        )

    def roll_label(self, count: int) -> str:
        if not count:
            return "Roll"
        wholes = {1: self.name_of(self.declared), 2: "both"}
        whom = wholes.get(len(self.sides), f"all {len(self.sides)}")
        return f"Roll {dice(count)} for {whom}"

    def about_to_roll(self) -> str:
        if not self.is_shared:
            return f"{self.name_of(self.declared)} is about to roll"
        names = listed(map(self.name_of, self.sides))
        names = names if len(names) < 28 else f"{len(self.sides)} characters"
        return f"{names} roll {'against each other' if self.opposed else 'together'}"

    def opening_prompts(self) -> list[Prompt]:
        against = self.page.called if self.page and self.page.revealed else ""
        said = (("At stake", shortened(one_line(self.drafts[STAKES]), 200)), ("Against", against))
        return [Prompt(title, text=text) for title, text in said if text]

    def told_odds(self, found: Sequence[Prospects]) -> list[SideOdds]:
        told = []
        for side, (prevails, standoff, fails) in zip(self.sides, found, strict=True):
            words = (
                f"prevails {percent(prevails)} · standoff {percent(standoff)}"
                if self.opposed
                else f"succeeds {percent(prevails)}"
            )
            shares = float(prevails), float(standoff)
            told.append(SideOdds(self.name_of(side), shares, f"{words} · fails {percent(fails)}"))
        return told

    def _exists(self, side: SideT) -> bool:
        return (side.who < 0 and self.always_opposed) or bool(self.campaign.find(side.who))


AnyDeclaring = Declaring[Any, Any]
