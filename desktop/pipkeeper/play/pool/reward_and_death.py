"""Offers the choices after a roll in The Pool: taking a reward, or facing death."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from pipkeeper.i18n import N_, _, ngettext, pgettext
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.drafts import DraftUpdates
from pipkeeper.play.offers import (
    NumberInput,
    Offer,
    Prompt,
    PromptItem,
    RollDisplay,
    SideOdds,
    TextInput,
    Throw,
)
from pipkeeper.play.pool.drafts import MONOLOGUE, RAGE
from pipkeeper.play.pool.roll_display import (
    blank_rage_tray,
    face_corrections,
    rage_corrections,
    thrown_display,
)
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import Correction, Stage
from pipkeeper.rules.pool import death, odds, roll_actions
from pipkeeper.rules.pool.state import (
    PoolCampaign,
    Roll,
    SharedRoll,
    characters_in_play,
)
from pipkeeper.rules.prose import join_sentences

_MONOLOGUE_LIMITS = N_(
    "With a Monologue, the player tells the victory. Keep it short, keep to the story's facts and "
    "tone, and neither kill nor directly change another player's character."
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

    def display(self) -> RollDisplay:
        return thrown_display(self.campaign, self._whole_roll)

    def corrections(self) -> Mapping[str, Correction]:
        # The blank dice of the next rage take the place of the last one's.
        throw = self.throw()
        is_covered = throw is not None and throw.tray_contents.dice
        rage = {} if is_covered else rage_corrections(self.campaign)
        return face_corrections(self.campaign) | rage

    def _monologue_input(self, name: str, hint: str) -> TextInput:
        """Return a text input for the Monologue."""
        return TextInput(name, self.drafts[MONOLOGUE], lambda text: (MONOLOGUE.to(text),), hint)


class RewardStage(_ChoiceAfterRoll):
    """Offers the two rewards for a success: a die, or the Monologue of Victory."""

    @property
    def heading(self) -> str:
        """Return the panel's heading, which names the character if several rolled."""
        return (
            _("{name} chooses a reward").format(name=self.character.short_name)
            if self.is_shared
            else _("Choose one reward")
        )

    def monologue_input(self) -> TextInput:
        """Return the text input for the Monologue of Victory."""
        return self._monologue_input(
            _("Monologue"), _("Write it down, if you like. The journal keeps it.")
        )

    def take_die(self) -> Offer:
        """Return the offer to take one more die for the pool."""
        pool = self.character.sheet.pool
        effect = join_sentences(
            _("With a die, the pool goes from {before} to {after}, and the GM narrates.").format(
                before=pool, after=pool + 1
            ),
            _("The Monologue is then not kept.") if self.drafts[MONOLOGUE] else "",
        )
        return Offer(_("Take a die"), roll_actions.take_die, effect, _CLEAR_DRAFTS)

    def take_monologue(self) -> Offer:
        """Return the offer to take the Monologue of Victory."""
        whole = self._whole_roll
        beaten = isinstance(whole, SharedRoll) and whole.opposed and self.actor not in whole.winners
        return Offer(
            _("Take the Monologue of Victory"),
            partial(roll_actions.take_monologue, words=self.drafts[MONOLOGUE]),
            join_sentences(
                _(_MONOLOGUE_LIMITS), _("It cannot overturn who prevailed.") if beaten else ""
            ),
            _CLEAR_DRAFTS,
        )

    def prompts(self) -> list[Prompt]:
        pool = self.character.sheet.pool
        monologue = self.take_monologue()
        die = PromptItem(
            _("Take a die"),
            _("The pool goes from {before} to {after}, and the GM narrates.").format(
                before=pool, after=pool + 1
            ),
        )
        title = _("{name} chooses one reward").format(name=self.character.short_name)
        return [Prompt(title, [die, PromptItem(monologue.label, monologue.effect)])]


class RageGiver(NamedTuple):
    """Holds the input for the dice that one character puts into a rage against death."""

    name: str
    keeps: str
    dice: NumberInput


class DeathStage(_ChoiceAfterRoll):
    """Offers the choice after a failed lethal roll: accept death, or rage against it."""

    @property
    def advice(self) -> str:
        """Return the text that explains a rage."""
        return _("Anyone may put in dice. All are lost, and any 1 means survival.")

    def monologue_input(self) -> TextInput:
        """Return the text input for the final Monologue."""
        return self._monologue_input(_("Final Monologue"), _("A final Monologue (optional)"))

    def accept(self) -> Offer:
        """Return the offer to accept death."""
        return Offer(
            _("Accept death"),
            partial(death.accept_death, last_words=self.drafts[MONOLOGUE]),
            _("{name} dies, and their player tells it in a final Monologue.").format(
                name=self.character.short_name
            ),
            _CLEAR_DRAFTS,
        )

    @cached_property
    def wagers(self) -> dict[int, int]:
        """Return how many dice each living character puts in, the dying character first."""
        draft = self.drafts[RAGE]
        givers = sorted(
            characters_in_play(self.campaign), key=lambda character: character.id != self.actor
        )
        return {
            giver.id: max(min(draft.get(giver.id, 0), roll_actions.largest_wager(giver.sheet)), 0)
            for giver in givers
        }

    def givers(self) -> list[RageGiver]:
        """Return an input for each character who can put dice into the rage."""
        givers = []
        for who, count in self.wagers.items():
            giver = self.campaign.character(who)
            most = roll_actions.largest_wager(giver.sheet)
            stepper = NumberInput(
                _("Dice from {name}").format(name=giver.display_name),
                count,
                0,
                most,
                partial(self._set_rage_dice, who),
            )
            # Translators: after a name, how many dice stay in that character's pool.
            keeps = pgettext("dice in a pool", "keeps {count}").format(
                count=giver.sheet.pool - count
            )
            givers.append(RageGiver(giver.display_name, keeps, stepper))
        return givers

    def survival(self) -> tuple[Fraction, str] | None:
        """Return the chance to survive and a note on one more die; None if odds are hidden."""
        total = sum(self.wagers.values())
        spare = any(giver.dice.value < giver.dice.high for giver in self.givers())
        percent = format_percent(odds.success_chance(total + 1))
        more = " · " + _("one more die: {percent}").format(percent=percent) if spare else ""
        return (odds.success_chance(total), more) if self.situation.show_odds else None

    def throw(self) -> Throw:
        wagers = self.wagers
        total = sum(wagers.values())
        # Raging with no dice is certain death, so it must not be one stray click away.
        unspent = any(character.sheet.pool for character in characters_in_play(self.campaign))
        return Throw(
            # Translators: a button. To rage is to make one last roll against death.
            ngettext("Rage with {count} die", "Rage with {count} dice", total).format(count=total)
            if total or unspent
            else _("Rage with no dice, and die"),
            blank_rage_tray(self.campaign, wagers),
            lambda campaign, faces: death.rage(campaign, wagers, faces),
            _CLEAR_DRAFTS,
            _("Put in dice to rage, or accept death.") if unspent and not total else "",
        )

    def display(self) -> RollDisplay:
        display = super().display()
        tray_contents = self.throw().tray_contents
        whole = self._whole_roll
        if isinstance(whole, SharedRoll):
            name = self.character.short_name
            if whole.rage and not tray_contents.dice:
                # Another's rage has just been thrown, and its verdict comes first.
                return display._replace(reason=_("{name} faces death.").format(name=name))
            facing = _("{name} faces death").format(name=name)
            display = RollDisplay(display.tray_contents, facing, f"{display.headline}.", "bad")
        if not tray_contents.dice:
            return display
        covered = display.tray_contents.covered or display.tray_contents.groups
        return display._replace(tray_contents=tray_contents._replace(covered=covered))

    def prompts(self) -> list[Prompt]:
        accept = self.accept()
        givers = [
            PromptItem(
                self.campaign.character(who).display_name,
                # Translators: after a name, the dice that they give to a rage and the dice left.
                _("puts in {given}, keeps {kept}").format(
                    given=given, kept=self.campaign.character(who).sheet.pool - given
                ),
                bool(given),
            )
            for who, given in self.wagers.items()
        ]
        chances = []
        if survival := self.survival():
            chance, more = survival
            chances.append(
                SideOdds(_("Survival"), (float(chance), 0), f"{format_percent(chance)}{more}")
            )
        return [
            Prompt(
                _("{name} may accept death").format(name=self.character.short_name),
                text=accept.effect,
            ),
            Prompt(_("Or rage against it"), givers, self.advice, odds=chances),
        ]

    def _set_rage_dice(self, who: int, count: int) -> DraftUpdates:
        """Return the updates that set how many dice a character puts in."""
        return (RAGE.to(self.wagers | {who: count}),)
