"""The choices that follow a roll: the reward, or facing death."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pipkeeper.rules.chance import percent
from pipkeeper.rules.pool import death, odds, rolling
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter, Share, living
from pipkeeper.rules.prose import dice
from pipkeeper.ui.campaign.panels import Play, Scene, Throw
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.pool.dice import rage_spread, thrown_scene
from pipkeeper.ui.widgets.basics import (
    Button,
    Rows,
    ShortLabel,
    caption,
    column,
    label,
    restyle,
    row,
    rule_line,
    wide,
)
from pipkeeper.ui.widgets.chance_bar import ChanceBar
from pipkeeper.ui.widgets.fields import TextField
from pipkeeper.ui.widgets.pickers import Stepper

_LIMITS = (
    "The player tells the victory instead. Keep it short, keep to the story's facts and tone, and "
    "neither kill nor directly change another player's character."
)


class Reward(Play):
    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__(desk)
        self._desk = desk
        self.take_die = Button(
            "Take a die", lambda: desk.do(rolling.take_die, drafts={"monologue": None}), "primary"
        )
        self._outcome = label(role="muted", wrap=True)
        self.words = TextField(
            "Monologue",
            lambda text: desk.set_draft("monologue", text),
            "Write it down, if you like. The journal keeps it.",
            lines=2,
        )
        self.take_monologue = Button("Take the Monologue of Victory", self._speak, "second")
        self.lay_out(
            caption("Choose one reward"),
            self.take_die,
            self._outcome,
            2,
            rule_line(),
            2,
            self.take_monologue,
            label(_LIMITS, "muted", wrap=True),
            self.words,
        )

    def redraw(self) -> None:
        campaign = self._desk.campaign
        pool = campaign.character(rolling.awaiting(campaign, "reward").who).sheet.pool
        words = self._desk.draft("monologue", str, "")
        self.words.show_text(words)
        dropped = " The Monologue below is then not kept." if words else ""
        self._outcome.setText(
            f"The pool goes from {pool} to {pool + 1}, and the GM narrates.{dropped}"
        )
        restyle(self.take_die, "role", "second" if words else "primary")
        restyle(self.take_monologue, "role", "primary" if words else "second")

    def scene(self) -> Scene:
        return thrown_scene(self._desk.campaign, rolling.awaiting(self._desk.campaign, "reward"))

    def first_choice(self) -> QWidget:
        return self.take_monologue if self.words.written() else self.take_die

    def _speak(self) -> None:
        words = self.words.written()
        self._desk.do(lambda now: rolling.take_monologue(now, words), drafts={"monologue": None})


class ShareRow(QWidget):
    def __init__(self, changed: Callable[[int, int], None]) -> None:
        super().__init__()
        self.who = 0
        self._name = ShortLabel()
        self._has = label(role="muted")
        self.stepper = Stepper("Dice", lambda number: changed(self.who, number))
        self.setLayout(wide(row(self._name, self._has, self.stepper), self._name))

    def show_share(self, character: PoolCharacter, number: int) -> None:
        self.who = character.id
        self._name.setText(character.called)
        self._has.setText(f"keeps {character.sheet.pool - number}")
        self.stepper.set_name(f"Dice from {character.called}")
        self.stepper.show_value(number, 0, rolling.largest_wager(character.sheet))


class Death(Play):
    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__(desk)
        self._desk = desk
        self.words = TextField(
            "Final Monologue",
            lambda text: desk.set_draft("monologue", text),
            "A final Monologue (optional)",
        )
        self.accept = Button("Accept death", self._accept, "second")
        self.shares = Rows(lambda: ShareRow(self._put_in), column(gap=1))
        self.survival = ChanceBar("Survival")
        advice = label(
            "Anyone may put in dice. All are lost, and any 1 means survival.", "muted", wrap=True
        )
        self.lay_out(
            wide(row(self.words, self.accept), self.words),
            rule_line(),
            caption("Or rage against it"),
            advice,
            self.shares,
            self.survival,
        )

    def redraw(self) -> None:
        campaign, wagers = self._desk.campaign, self._wagers()
        self.words.show_text(self._desk.draft("monologue", str, ""))
        for widget, (who, number) in zip(
            self.shares.take(len(wagers)), wagers.items(), strict=True
        ):
            widget.show_share(campaign.character(who), number)
        total = sum(wagers.values())
        spare = sum(rolling.largest_wager(campaign.character(who).sheet) for who in wagers) > total
        more = f" · one more die: {percent(odds.success(total + 1))}" if spare else ""
        self.survival.show_chance(odds.success(total), more)
        self.survival.setVisible(self._desk.preferences.show_odds)

    def throw(self) -> Throw:
        wagers = self._wagers()
        total = sum(wagers.values())
        # Raging with no dice is certain death, so it must not be one stray click away.
        unspent = any(character.sheet.pool for character in living(self._desk.campaign))
        return Throw(
            f"Rage with {dice(total)}" if total or unspent else "Rage with no dice, and die",
            rage_spread(self._desk.campaign, (Share(who, (0,) * n) for who, n in wagers.items())),
            lambda now, faces: death.rage(now, wagers, faces),
            {"rage": None, "monologue": None},
            "Put in dice to rage, or accept death." if unspent and not total else "",
        )

    def scene(self) -> Scene:
        scene = thrown_scene(self._desk.campaign, rolling.awaiting(self._desk.campaign, "death"))
        spread = self.throw().spread
        return scene._replace(spread=spread) if spread.dice else scene

    def first_choice(self) -> QWidget | None:
        # Not a button: one more press of Enter must not kill anybody.
        return self.shares.shown[0].stepper.number if self.shares.shown else self.words

    def _wagers(self) -> dict[int, int]:
        """The dying character first."""
        campaign = self._desk.campaign
        dying = rolling.awaiting(campaign, "death").who
        draft: dict[int, int] = self._desk.draft("rage", dict[int, int], {})
        givers = sorted(living(campaign), key=lambda character: character.id != dying)
        return {c.id: min(draft.get(c.id, 0), rolling.largest_wager(c.sheet)) for c in givers}

    def _put_in(self, who: int, number: int) -> None:
        self._desk.set_draft("rage", self._wagers() | {who: number})

    def _accept(self) -> None:
        words = self.words.written()
        self._desk.do(
            lambda now: death.accept_death(now, words), drafts={"rage": None, "monologue": None}
        )
