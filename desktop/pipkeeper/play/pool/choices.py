"""Offers the choices after a roll in The Pool: taking a reward, or facing death."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from pipkeeper.play.drafts import Updates
from pipkeeper.play.offers import Display, Item, Number, Offer, Prompt, SideOdds, Throw, Words
from pipkeeper.play.pool.dice import face_corrections, rage_spread, thrown_display
from pipkeeper.play.pool.drafts import MONOLOGUE, RAGE
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import Correction, Stage
from pipkeeper.rules.chance import percent
from pipkeeper.rules.pool import death, odds, rolling
from pipkeeper.rules.pool.state import PoolCampaign, Roll, Share, SharedRoll, living
from pipkeeper.rules.prose import dice, sentences

_MONOLOGUE_LIMITS = (
    "The player tells the victory instead. Keep it short, keep to the story's facts and tone, and "
    "neither kill nor directly change another player's character."
)
_CLEAR_DRAFTS = (MONOLOGUE.cleared, RAGE.cleared)


class _ChoiceAfterRoll(Stage[PoolCampaign]):
    """Holds what is common to the stages at which a character chooses after a roll."""

    has_open_roll = True

    def __init__(self, situation: Situation[PoolCampaign], thrown: Roll) -> None:
        super().__init__(situation)
        self.character = self.campaign.character(thrown.who)
        self._whole_roll = self.campaign.table.roll or thrown

    @property
    def actor(self) -> int:
        return self.character.id

    @property
    def is_shared(self) -> bool:
        """Return whether the roll had more than one roller."""
        return isinstance(self._whole_roll, SharedRoll)

    def display(self) -> Display:
        return thrown_display(self.campaign, self._whole_roll)

    def corrections(self) -> Mapping[str, Correction]:
        return face_corrections(self.campaign)

    def _monologue_input(self, name: str, hint: str) -> Words:
        """Return a text input for the Monologue."""
        return Words(name, self.drafts[MONOLOGUE], lambda text: (MONOLOGUE.to(text),), hint)


class Reward(_ChoiceAfterRoll):
    """Offers the two rewards for a success: a die, or the Monologue of Victory."""

    @property
    def heading(self) -> str:
        """Return the panel's heading, which names the character if several rolled."""
        return (
            f"{self.character.in_brief} chooses a reward" if self.is_shared else "Choose one reward"
        )

    def words(self) -> Words:
        """Return the text input for the Monologue of Victory."""
        return self._monologue_input(
            "Monologue", "Write it down, if you like. The journal keeps it."
        )

    def take_die(self) -> Offer:
        """Return the offer to take one more die for the pool."""
        pool = self.character.sheet.pool
        effect = sentences(
            f"The pool goes from {pool} to {pool + 1}, and the GM narrates.",
            "The Monologue below is then not kept." if self.drafts[MONOLOGUE] else "",
        )
        return Offer("Take a die", rolling.take_die, effect, _CLEAR_DRAFTS)

    def take_monologue(self) -> Offer:
        """Return the offer to take the Monologue of Victory."""
        whole = self._whole_roll
        beaten = isinstance(whole, SharedRoll) and whole.opposed and self.actor not in whole.winners
        return Offer(
            "Take the Monologue of Victory",
            partial(rolling.take_monologue, words=self.drafts[MONOLOGUE]),
            sentences(_MONOLOGUE_LIMITS, "It cannot overturn who prevailed." if beaten else ""),
            _CLEAR_DRAFTS,
        )

    def prompts(self) -> list[Prompt]:
        pool = self.character.sheet.pool
        monologue = self.take_monologue()
        die = Item("Take a die", f"The pool goes from {pool} to {pool + 1}, and the GM narrates.")
        title = f"{self.character.in_brief} chooses one reward"
        return [Prompt(title, [die, Item(monologue.label, monologue.effect)])]


class Giver(NamedTuple):
    """Holds the input for the dice that one character puts into a rage against death."""

    name: str
    keeps: str
    dice: Number


class Death(_ChoiceAfterRoll):
    """Offers the choice after a failed lethal roll: accept death, or rage against it."""

    advice = "Anyone may put in dice. All are lost, and any 1 means survival."

    def words(self) -> Words:
        """Return the text input for the final Monologue."""
        return self._monologue_input("Final Monologue", "A final Monologue (optional)")

    def accept(self) -> Offer:
        """Return the offer to accept death."""
        return Offer(
            "Accept death",
            partial(death.accept_death, last_words=self.drafts[MONOLOGUE]),
            f"{self.character.in_brief} dies, and their player tells it in a final Monologue.",
            _CLEAR_DRAFTS,
        )

    @cached_property
    def wagers(self) -> dict[int, int]:
        """Return how many dice each living character puts in, the dying character first."""
        draft = self.drafts[RAGE]
        givers = sorted(living(self.campaign), key=lambda character: character.id != self.actor)
        return {
            giver.id: max(min(draft.get(giver.id, 0), rolling.largest_wager(giver.sheet)), 0)
            for giver in givers
        }

    def givers(self) -> list[Giver]:
        """Return an input for each character who can put dice into the rage."""
        givers = []
        for who, count in self.wagers.items():
            giver = self.campaign.character(who)
            most = rolling.largest_wager(giver.sheet)
            stepper = Number(
                f"Dice from {giver.called}", count, 0, most, partial(self._set_rage_dice, who)
            )
            givers.append(Giver(giver.called, f"keeps {giver.sheet.pool - count}", stepper))
        return givers

    def survival(self) -> tuple[Fraction, str] | None:
        """Return the chance to survive and a note on one more die; None if odds are hidden."""
        total = sum(self.wagers.values())
        spare = any(giver.dice.value < giver.dice.high for giver in self.givers())
        more = f" · one more die: {percent(odds.success(total + 1))}" if spare else ""
        return (odds.success(total), more) if self.situation.show_odds else None

    def throw(self) -> Throw:
        wagers = self.wagers
        total = sum(wagers.values())
        # Raging with no dice is certain death, so it must not be one stray click away.
        unspent = any(character.sheet.pool for character in living(self.campaign))
        return Throw(
            f"Rage with {dice(total)}" if total or unspent else "Rage with no dice, and die",
            rage_spread(self.campaign, (Share(who, (0,) * count) for who, count in wagers.items())),
            lambda campaign, faces: death.rage(campaign, wagers, faces),
            _CLEAR_DRAFTS,
            "Put in dice to rage, or accept death." if unspent and not total else "",
        )

    def display(self) -> Display:
        display = super().display()
        spread = self.throw().spread
        if self.is_shared:
            reason = f"{display.headline}. {display.reason}"
            display = Display(
                display.spread, f"{self.character.in_brief} faces death", reason, "bad"
            )
        return display._replace(spread=spread) if spread.dice else display

    def prompts(self) -> list[Prompt]:
        accept = self.accept()
        givers = [
            Item(giver.name, f"puts in {giver.dice.value}, {giver.keeps}", bool(giver.dice.value))
            for giver in self.givers()
        ]
        chances = []
        if survival := self.survival():
            chance, more = survival
            chances.append(SideOdds("Survival", (float(chance), 0), f"{percent(chance)}{more}"))
        return [
            Prompt(f"{self.character.in_brief} may accept death", text=accept.effect),
            Prompt("Or rage against it", givers, self.advice, odds=chances),
        ]

    def _set_rage_dice(self, who: int, count: int) -> Updates:
        """Return the updates that set how many dice a character puts in."""
        return (RAGE.to(self.wagers | {who: count}),)
