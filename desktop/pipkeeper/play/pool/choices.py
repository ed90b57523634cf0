"""The choices that follow a roll: the reward, or facing death."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from pipkeeper.play.drafts import Updates
from pipkeeper.play.offers import Display, Item, Number, Offer, Prompt, SideOdds, Throw, Words
from pipkeeper.play.pool.dice import corrections_of, rage_spread, thrown_display
from pipkeeper.play.pool.drafts import MONOLOGUE, RAGE
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import Correction, Stage
from pipkeeper.rules.chance import percent
from pipkeeper.rules.pool import death, odds, rolling
from pipkeeper.rules.pool.state import PoolCampaign, Roll, Share, SharedRoll, living
from pipkeeper.rules.prose import dice, sentences

_LIMITS = (
    "The player tells the victory instead. Keep it short, keep to the story's facts and tone, and "
    "neither kill nor directly change another player's character."
)
_USED_UP = (MONOLOGUE.cleared, RAGE.cleared)


class _Choosing(Stage[PoolCampaign]):
    has_open_roll = True

    def __init__(self, situation: Situation[PoolCampaign], thrown: Roll) -> None:
        super().__init__(situation)
        self.character = self.campaign.character(thrown.who)
        self._whole = self.campaign.table.roll or thrown

    @property
    def actor(self) -> int:
        return self.character.id

    @property
    def is_shared(self) -> bool:
        return isinstance(self._whole, SharedRoll)

    def display(self) -> Display:
        return thrown_display(self.campaign, self._whole)

    def corrections(self) -> Mapping[str, Correction]:
        return corrections_of(self.campaign)

    def _words(self, name: str, hint: str) -> Words:
        return Words(name, self.drafts[MONOLOGUE], lambda text: (MONOLOGUE.to(text),), hint)


class Reward(_Choosing):
    @property
    def heading(self) -> str:
        return (
            f"{self.character.in_brief} chooses a reward" if self.is_shared else "Choose one reward"
        )

    def words(self) -> Words:
        return self._words("Monologue", "Write it down, if you like. The journal keeps it.")

    def take_die(self) -> Offer:
        pool = self.character.sheet.pool
        effect = sentences(
            f"The pool goes from {pool} to {pool + 1}, and the GM narrates.",
            "The Monologue below is then not kept." * bool(self.drafts[MONOLOGUE]),
        )
        return Offer("Take a die", rolling.take_die, effect, _USED_UP)

    def take_monologue(self) -> Offer:
        whole = self._whole
        beaten = isinstance(whole, SharedRoll) and whole.opposed and self.actor not in whole.winners
        return Offer(
            "Take the Monologue of Victory",
            partial(rolling.take_monologue, words=self.drafts[MONOLOGUE]),
            sentences(_LIMITS, "It cannot overturn who prevailed." * beaten),
            _USED_UP,
        )

    def prompts(self) -> list[Prompt]:
        pool, monologue = self.character.sheet.pool, self.take_monologue()
        die = Item("Take a die", f"The pool goes from {pool} to {pool + 1}, and the GM narrates.")
        title = f"{self.character.in_brief} chooses one reward"
        return [Prompt(title, [die, Item(monologue.label, monologue.effect)])]


class Giver(NamedTuple):
    name: str
    keeps: str
    dice: Number


class Death(_Choosing):
    advice = "Anyone may put in dice. All are lost, and any 1 means survival."

    def words(self) -> Words:
        return self._words("Final Monologue", "A final Monologue (optional)")

    def accept(self) -> Offer:
        return Offer(
            "Accept death",
            partial(death.accept_death, last_words=self.drafts[MONOLOGUE]),
            f"{self.character.in_brief} dies, and their player tells it in a final Monologue.",
            _USED_UP,
        )

    @cached_property
    def wagers(self) -> dict[int, int]:
        """The dying character first."""
        draft = self.drafts[RAGE]
        givers = sorted(living(self.campaign), key=lambda character: character.id != self.actor)
        return {
            c.id: max(min(draft.get(c.id, 0), rolling.largest_wager(c.sheet)), 0) for c in givers
        }

    def givers(self) -> list[Giver]:
        found = []
        for who, number in self.wagers.items():
            giver = self.campaign.character(who)
            most = rolling.largest_wager(giver.sheet)
            stepper = Number(
                f"Dice from {giver.called}", number, 0, most, partial(self._put_in, who)
            )
            found.append(Giver(giver.called, f"keeps {giver.sheet.pool - number}", stepper))
        return found

    def survival(self) -> tuple[Fraction, str] | None:
        """The chance, and what one more die would make it. None if the odds are hidden."""
        total = sum(self.wagers.values())
        spare = any(giver.dice.value < giver.dice.high for giver in self.givers())
        more = f" · one more die: {percent(odds.success(total + 1))}" * spare
        return (odds.success(total), more) if self.situation.show_odds else None

    def throw(self) -> Throw:
        wagers, total = self.wagers, sum(self.wagers.values())
        # Raging with no dice is certain death, so it must not be one stray click away.
        unspent = any(character.sheet.pool for character in living(self.campaign))
        return Throw(
            f"Rage with {dice(total)}" if total or unspent else "Rage with no dice, and die",
            rage_spread(self.campaign, (Share(who, (0,) * n) for who, n in wagers.items())),
            lambda now, faces: death.rage(now, wagers, faces),
            _USED_UP,
            "Put in dice to rage, or accept death." if unspent and not total else "",
        )

    def display(self) -> Display:
        display, spread = super().display(), self.throw().spread
        if self.is_shared:
            reason = f"{display.headline}. {display.reason}"
            display = Display(
                display.spread, f"{self.character.in_brief} faces death", reason, "bad"
            )
        return display._replace(spread=spread) if spread.dice else display

    def prompts(self) -> list[Prompt]:
        accept, survival = self.accept(), self.survival()
        givers = [
            Item(giver.name, f"puts in {giver.dice.value}, {giver.keeps}", bool(giver.dice.value))
            for giver in self.givers()
        ]
        chances = [
            SideOdds("Survival", (float(chance), 0), f"{percent(chance)}{more}")
            for chance, more in ([survival] if survival else [])
        ]
        return [
            Prompt(f"{self.character.in_brief} may accept death", text=accept.effect),
            Prompt("Or rage against it", givers, self.advice, odds=chances),
        ]

    def _put_in(self, who: int, number: int) -> Updates:
        return (RAGE.to(self.wagers | {who: number}),)
