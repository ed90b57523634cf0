"""Declaring a roll: GM dice, traits, wager, and what is at stake."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from pipkeeper.play.spread import Spread
from pipkeeper.rules.chance import percent
from pipkeeper.rules.pool import odds, rolling
from pipkeeper.rules.pool.length import words_over
from pipkeeper.rules.pool.rolling import Declaration
from pipkeeper.rules.pool.ruleset import allow_extra_words
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.state import PoolCampaign, in_play
from pipkeeper.rules.prose import counted, dice, shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui.campaign.declaring import DECLARED, Declaring
from pipkeeper.ui.campaign.panels import Scene, Throw
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.pool.dice import roll_spread, thrown_scene
from pipkeeper.ui.games.pool.session_end import STEP
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    Rows,
    caption,
    column,
    label,
    row,
    tip,
)
from pipkeeper.ui.widgets.fields import LineField
from pipkeeper.ui.widgets.flow import Flow
from pipkeeper.ui.widgets.number_row import Bar, NumberRow
from pipkeeper.ui.widgets.pickers import Chip, Segments, Switch


class Declare(Declaring[Declaration]):
    _desk: Desk[PoolCampaign]

    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__(desk, Declaration)
        self.gm_dice = Segments(
            "GM dice", [(n, str(n)) for n in rolling.GM_DICE], self._set_gm_dice
        )
        self.lethal = Switch("Lethal", lambda on: self._change(lethal=on))
        tip(self.lethal, "Failing this roll means facing death.")
        self.traits = Rows(lambda: Chip(partial(self._toggle, "traits")), Flow())
        self._no_traits = label("No traits are underlined yet.", "muted")
        self.wager = self.numbers = NumberRow("Wager", lambda wager: self._change(wager=wager))
        self._wager_note = label(role="muted")
        self.stakes = LineField(
            "What is at stake",
            lambda text: self._change(stakes=text),
            "What is at stake? (optional)",
        )
        self.allow_words = Button(
            "", lambda: desk.do(lambda now: allow_extra_words(now, self._declared().who))
        )
        self.lay_out(
            row(caption("GM dice"), self.gm_dice, STRETCH, self.lethal),
            column(caption("Traits that apply"), self.traits, self._no_traits, gap=4),
            column(row(caption("Wager"), STRETCH, self._wager_note), self.wager, gap=2),
            self.stakes,
            self.allow_words,
            gap=9,
        )

    def redraw(self) -> None:
        declared, sheet = self._declared(), self._sheet()
        out = why_not(in_play, self._desk.campaign, declared.who)
        for control in (self.gm_dice, self.traits, self.wager, self.stakes, self.lethal):
            control.setEnabled(not out)
        self.gm_dice.show_value(declared.gm_dice)
        self.lethal.setChecked(declared.lethal)
        self.stakes.show_text(declared.stakes, declared.who)
        for chip, trait in zip(self.traits.take(len(sheet.traits)), sheet.traits, strict=True):
            wording = sheet.wording(trait)
            chip.show_chip(
                trait.id, f"{shortened(wording, 34)} +{trait.bonus}", trait.id in declared.traits
            )
            chip.hint = out or wording
        self._give_keys(self.traits.shown)
        self._no_traits.setVisible(not sheet.traits)
        self._show_wagers(declared, sheet, with_odds=self._desk.preferences.show_odds and not out)
        campaign = self._desk.campaign
        over = 0 if out else words_over(campaign.character(declared.who), campaign.house_rules)
        self.allow_words.set_label(f"GM correction: allow {counted(over, 'more word')}")
        self.allow_words.setVisible(over > 0)

    def throw(self) -> Throw:
        declared, campaign = self._declared(), self._desk.campaign
        refusal = why_not(rolling.dice_for, campaign, declared)
        counts = (0, 0, 0) if refusal else rolling.dice_for(campaign, declared)
        return Throw(
            self._roll_label(sum(counts)),
            roll_spread(*([0] * count for count in counts)),
            lambda now, faces: rolling.roll(now, declared, faces),
            {DECLARED: None, "rage": None, STEP: None},
            refusal,
        )

    def first_control(self) -> QWidget | None:
        return (
            self.gm_dice.buttons.get(self._declared().gm_dice) if self.gm_dice.isEnabled() else None
        )

    def scene(self) -> Scene:
        campaign, throw = self._desk.campaign, self.throw()
        name = campaign.character(self._declared().who).in_brief
        if campaign.table.roll and (not self._draft() or throw.why_not):
            return thrown_scene(campaign, campaign.table.roll)
        if throw.why_not:
            return Scene(Spread(), name)
        danger = "Failure means facing death." if self._declared().lethal else ""
        return Scene(throw.spread, f"{name} is about to roll", f"Any 1 is a success. {danger}")

    def _show_wagers(self, declared: Declaration, sheet: Sheet, with_odds: bool) -> None:
        given = declared.gm_dice + sum(sheet.trait(trait).bonus for trait in declared.traits)
        bars = []
        for wager in range(rolling.largest_wager(sheet) + 1):
            chance = odds.success(given + wager)
            spoken = f"{percent(chance)} success, with {dice(wager)} at stake"
            bars.append(Bar(float(chance), percent(chance), spoken=spoken) if with_odds else Bar())
        self.wager.show_bars(bars, declared.wager, rolling.MOST_WAGERED + 1)
        stake = f"{dice(declared.wager)} of {sheet.pool} at stake"
        self._wager_note.setText(
            f"{bars[declared.wager].above} success · {stake}" if with_odds else stake
        )

    def _sheet(self) -> Sheet:
        return self._desk.campaign.character(self._desk.selected or 0).sheet

    def _declared(self) -> Declaration:
        """The draft, less whatever the sheet no longer has."""
        sheet = self._sheet()
        draft = self._draft() or Declaration(
            self._desk.selected or 0, self._desk.draft("gm_dice", int, 2)
        )
        traits = tuple(t for t in draft.traits if any(t == trait.id for trait in sheet.traits))
        traits = traits[-1:] if self._desk.campaign.house_rules.one_trait else traits
        return replace(draft, traits=traits, wager=min(draft.wager, rolling.largest_wager(sheet)))

    def _set_gm_dice(self, number: int) -> None:
        self._desk.set_draft("gm_dice", number, redraw=False)
        self._change(gm_dice=number)
