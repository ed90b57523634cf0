"""Declaring a roll: Pain, the Primal raise, temporary Break, Knack, Edge and helpers."""

from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.play.spread import Spread
from pipkeeper.rules.ashes import rolling
from pipkeeper.rules.ashes.odds import Question, success_against
from pipkeeper.rules.ashes.rolling import MOST_BREAK, PAIN, Declaration
from pipkeeper.rules.ashes.settling import dangers
from pipkeeper.rules.ashes.state import POOLS, AshesCampaign, Help, Knack, in_play, survivors
from pipkeeper.rules.ashes.strain import FATES
from pipkeeper.rules.chance import percent
from pipkeeper.rules.prose import listed, sentences, shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui.campaign.declaring import DECLARED, Declaring
from pipkeeper.ui.campaign.panels import Scene, Throw
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.ashes.dice import planned_spread, thrown_scene
from pipkeeper.ui.games.ashes.helpers import WAYS, HelperRow, helping
from pipkeeper.ui.games.ashes.odds import OddsPanel
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    Rows,
    ShortLabel,
    allow,
    boxed,
    caption,
    column,
    label,
    literal,
    row,
)
from pipkeeper.ui.widgets.flow import wrapping
from pipkeeper.ui.widgets.number_row import Bar, NumberRow
from pipkeeper.ui.widgets.pickers import Segments, Stepper, Switch

_KNACKS: dict[Knack | None, tuple[str, str]] = {
    None: ("None", "No Knack is used."),
    "minor": ("Minor", "Successes are at least the character's Primal, which must be 1 or more."),
    "major": ("Major", "Raises Primal by one, then adds it to the successes."),
}


@lru_cache(maxsize=64)
def _pain_bars(question: Question | None) -> list[Bar]:
    if question is None:
        return [Bar() for _ in PAIN]
    chances = (success_against(question, pain) for pain in PAIN)
    return [Bar(float(c), percent(c), spoken=f"{percent(c)} success") for c in chances]


class Declare(Declaring[Declaration]):
    _desk: Desk[AshesCampaign]

    def __init__(self, desk: Desk[AshesCampaign]) -> None:
        super().__init__(desk, Declaration)
        self.pain = self.numbers = NumberRow("Pain", self._set_pain, first=PAIN.start)
        self._pain_note = ShortLabel("muted")
        self.add_primal = Switch("Raise Primal", lambda on: self._change(add_primal=on))
        self.add_primal.setAccessibleName("Raise Primal")
        self.knack = Segments(
            "Knack",
            [(k, text) for k, (text, _) in _KNACKS.items()],
            lambda k: self._change(knack=k),
        )
        self.break_dice = Stepper("Temporary Break", lambda number: self._change(break_dice=number))
        self.edge = Switch("Edge", lambda on: self._set_edge(1 if on else None))
        self.minimum = Stepper("The GM's minimum", self._set_edge)
        self._minimum = boxed(row(label("GM's minimum", "muted"), self.minimum, gap=4))
        self.helpers = Rows(lambda: HelperRow(self._set_help))
        self.add_helper = Button("+ Helper", role="quiet")
        self.helper_menu = QMenu(self.add_helper, toolTipsVisible=True)
        self.helper_menu.aboutToShow.connect(self._list_helpers)
        self.add_helper.setMenu(self.helper_menu)
        self.odds = OddsPanel()
        self.lay_out(
            column(
                row(caption("Pain"), self._pain_note, STRETCH, self.add_helper), self.pain, gap=0
            ),
            wrapping(row(self.add_primal), row(label("Knack"), self.knack)),
            wrapping(
                row(self.edge, self._minimum, gap=5),
                row(label("Temp. Break"), self.break_dice, gap=5),
            ),
            self.helpers,
            self.odds,
            gap=5,
        )

    def redraw(self) -> None:
        campaign, declared = self._desk.campaign, self._declared()
        sheet, out = (
            campaign.character(declared.who).sheet,
            why_not(in_play, campaign, declared.who),
        )
        alone = Declaration(declared.who)

        def check(**changes: Any) -> str:
            return why_not(rolling.planned, campaign, replace(alone, **changes))

        allow(self.pain, out)
        with_odds = self._desk.preferences.show_odds and not out
        self.odds.show_roll(campaign, declared if with_odds else None)
        question = Question.about(rolling.planned(campaign, declared)) if with_odds else None
        self.pain.show_bars(_pain_bars(question), declared.pain, len(PAIN))
        legend = "% success for each" if with_odds else ""
        self._pain_note.setText(
            f"More than 12 is rare. {legend}" if declared.pain >= rolling.RARE_PAIN else legend
        )
        cannot_raise = check(add_primal=True)
        self.add_primal.setText(
            "Raise Primal" if cannot_raise else f"Raise Primal to {sheet.primal + 1}"
        )
        self.add_primal.setChecked(declared.raises_primal)
        major = (
            "Major use of a Knack is this roll's one raise." if declared.knack == "major" else ""
        )
        allow(self.add_primal, major or cannot_raise, "One more die, now and from now on.")
        self.knack.show_value(declared.knack)
        for knack, (_, hint) in _KNACKS.items():
            allow(
                self.knack.buttons[knack], check(knack=knack, add_primal=declared.add_primal), hint
            )
        self.break_dice.show_value(declared.break_dice, declared.edge or 0, MOST_BREAK)
        allow(self.break_dice, check(break_dice=1), "Dice for this roll only.")
        self.edge.setChecked(declared.edge is not None)
        allow(
            self.edge,
            check(edge=1, break_dice=1),
            "Needs at least as many temporary Break dice as the GM asks.",
        )
        self._minimum.setVisible(declared.edge is not None)
        self.minimum.show_value(declared.edge or 1, 1, MOST_BREAK)
        for widget, helper in zip(
            self.helpers.take(len(declared.helpers)), declared.helpers, strict=True
        ):
            widget.show_help(helper, campaign.character(helper.who).called, self._why_no_help)
        nobody = "" if self._free_friends() else "Nobody else can help."
        allow(self.add_helper, out or nobody, "Helping takes the place of the helper's own roll.")

    def throw(self) -> Throw:
        campaign, declared = self._desk.campaign, self._declared()
        refusal = why_not(rolling.planned, campaign, declared)
        spread = (
            Spread() if refusal else planned_spread(campaign, rolling.planned(campaign, declared))
        )
        return Throw(
            self._roll_label(len(spread.dice)),
            spread,
            lambda now, faces: rolling.roll_in_order(now, declared, faces),
            {DECLARED: None, "choices": None},
            refusal,
        )

    def first_control(self) -> QWidget | None:
        return self.first_choice()

    def scene(self) -> Scene:
        campaign, declared, throw = self._desk.campaign, self._declared(), self.throw()
        character = campaign.character(declared.who)
        if campaign.table.roll and (not self._draft() or throw.why_not):
            return thrown_scene(campaign, campaign.table.roll)
        if throw.why_not:
            return Scene(Spread(), character.called)
        plan = rolling.planned(campaign, declared)
        *own, pain = (f"{size} {pool.title()}" for pool, size in rolling.sizes(plan).items())
        knack = (
            f"The Knack {'adds' if plan.knack == 'major' else 'makes it at least'} {plan.primal}."
        )
        # Here as well as with the odds, which may be hidden or scrolled out of sight.
        risks = [
            f"{campaign.character(who).in_brief} risks {FATES[danger]}."
            for pool in POOLS
            if plan.in_play(pool)
            for who, danger in dangers(
                campaign.with_sheet(plan.who, primal=plan.primal), plan, pool
            ).items()
        ]
        reason = sentences(f"{listed(own)}, against {pain}.", knack if plan.knack else "", *risks)
        return Scene(throw.spread, f"{character.in_brief} is about to roll", reason)

    def _declared(self) -> Declaration:
        campaign = self._desk.campaign
        declared = Declaration(
            self._desk.selected or 0,
            min(max(self._desk.draft("pain", int, 3), PAIN.start), PAIN[-1]),
        )
        draft = self._draft() or declared
        parts: list[dict[str, Any]] = [
            {"add_primal": draft.add_primal},
            {"knack": draft.knack},
            {"break_dice": draft.break_dice, "edge": draft.edge},
        ]
        for part in parts:
            if not why_not(rolling.planned, campaign, tried := replace(declared, **part)):
                declared = tried
        for helper in draft.helpers:
            if not why_not(
                rolling.planned,
                campaign,
                tried := replace(declared, helpers=(*declared.helpers, helper)),
            ):
                declared = tried
        return declared

    def _set_pain(self, pain: int) -> None:
        self._desk.set_draft("pain", pain, redraw=False)
        self._change()

    def _set_edge(self, minimum: int | None) -> None:
        self._change(edge=minimum, break_dice=max(self._declared().break_dice, minimum or 0))

    def _with_help(self, who: int, new: Help | None) -> Declaration:
        declared = self._declared()
        helpers = {helper.who: helper for helper in declared.helpers} | {who: new}
        return replace(declared, helpers=tuple(filter(None, helpers.values())))

    def _set_help(self, who: int, new: Help | None) -> None:
        self._desk.set_draft(DECLARED, self._with_help(who, new))

    def _why_no_help(self, helper: Help) -> str:
        return why_not(rolling.planned, self._desk.campaign, self._with_help(helper.who, helper))

    def _free_friends(self) -> list[int]:
        declared = self._declared()
        busy = {declared.who, *(helper.who for helper in declared.helpers)}
        return [c.id for c in survivors(self._desk.campaign) if c.id not in busy]

    def _list_helpers(self) -> None:
        self.helper_menu.clear()
        wording = {"knack": "with a Knack", "edge": "with their Edge", "hit": "by taking the hit"}
        for who in self._free_friends():
            name = literal(shortened(self._desk.campaign.character(who).called))
            for way, (_, hint) in WAYS.items():
                action = self.helper_menu.addAction(f"{name}, {wording[way]}")
                action.triggered.connect(partial(self._add_help, helping(who, way)))
                allow(action, self._why_no_help(helping(who, way)), hint)
            self.helper_menu.addSeparator()

    def _add_help(self, helper: Help, _: bool = False) -> None:
        self._set_help(helper.who, helper)
