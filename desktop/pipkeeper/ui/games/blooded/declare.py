"""Declaring a risk: the sources of dice, then the wagers."""

from functools import partial

from msgspec.structs import replace

from pipkeeper.rules.blooded import odds, risks
from pipkeeper.rules.blooded.risks import Declaration
from pipkeeper.rules.blooded.state import TARGET, VIRTUES, BloodedCampaign, Virtue
from pipkeeper.rules.chance import about, percent
from pipkeeper.rules.prose import counted, dice, shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui.campaign.declaring import DECLARED, Declaring
from pipkeeper.ui.campaign.panels import Scene, Throw
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.blooded.dice import risk_spread, thrown_scene
from pipkeeper.ui.widgets.basics import STRETCH, Rows, ShortLabel, caption, column, label, row, tip
from pipkeeper.ui.widgets.flow import Flow, wrapping
from pipkeeper.ui.widgets.number_row import Bar, NumberRow
from pipkeeper.ui.widgets.pickers import Chip, Stepper, Switch

_MOST_TAGS, _MOST_EXTRA = 12, 30


class Declare(Declaring[Declaration]):
    _desk: Desk[BloodedCampaign]

    def __init__(self, desk: Desk[BloodedCampaign]) -> None:
        super().__init__(desk, Declaration)
        self.virtues = Rows(lambda: Chip(self._toggle_virtue, "tight"), Flow(gap=3))
        self.aspects = Rows(lambda: Chip(partial(self._toggle, "aspects")), Flow(gap=3))
        self.name = Switch("", lambda on: self._change(name=on))
        self.name.setAccessibleName("The name applies")
        self.tags = Stepper("Tags", lambda tags: self._change(tags=tags))
        self.extra_dice = Stepper(
            "Dice from the GM", lambda number: self._change(extra_dice=number)
        )
        self.wager = self.numbers = NumberRow("Wager", lambda wager: self._change(wager=wager))
        self._legend = ShortLabel("muted")
        self.lay_out(
            column(caption("One Virtue, and any aspects"), self.virtues, self.aspects, gap=4),
            wrapping(
                row(self.name, 14),
                row(label("Tags"), self.tags, 6, gap=5),
                row(label("From the GM"), self.extra_dice, gap=5),
            ),
            column(row(caption("Wagers"), STRETCH, self._legend), self.wager, gap=0),
        )

    def redraw(self) -> None:
        campaign, declared = self._desk.campaign, self._declared()
        sheet, house = campaign.character(declared.who).sheet, campaign.house_rules
        for chip, virtue in zip(self.virtues.take(len(VIRTUES)), VIRTUES, strict=True):
            chip.show_chip(
                virtue, f"{virtue.title()} {sheet.rating(virtue)}", virtue == declared.virtue
            )
        for chip, aspect in zip(self.aspects.take(len(sheet.aspects)), sheet.aspects, strict=True):
            chip.show_chip(
                aspect.id,
                f"{shortened(aspect.called, 34)} +{aspect.dice}",
                aspect.id in declared.aspects,
            )
            chip.hint = aspect.invoke
        self._give_keys([*self.virtues.shown, *self.aspects.shown])
        self.name.setText(f"Name +{house.name_dice}")
        self.name.setChecked(declared.name)
        tip(
            self.name,
            f"When its meaning applies: {sheet.meaning}"
            if sheet.meaning
            else "When its meaning applies.",
        )
        self.tags.show_value(declared.tags, 0, _MOST_TAGS)
        tip(self.tags, f"{dice(house.tag_dice)} for each aspect of someone else that is tagged.")
        self.extra_dice.show_value(declared.extra_dice, 0, _MOST_EXTRA)

        total = risks.gathered(campaign, declared)
        with_odds = self._desk.preferences.show_odds and total > 0
        bars = [_bar(total, wager) if with_odds else Bar() for wager in range(max(total, 1))]
        self.wager.show_bars(bars, declared.wager, 8)
        self._legend.setText(
            "Above: privilege. Below: facts, on average" if with_odds else "Each can become a fact"
        )

    def throw(self) -> Throw:
        campaign, declared = self._desk.campaign, self._declared()
        refusal = why_not(risks.dice_thrown, campaign, declared)
        thrown = 0 if refusal else risks.dice_thrown(campaign, declared)
        return Throw(
            self._roll_label(thrown),
            risk_spread([0] * thrown, declared.wager if thrown else 0, "To throw"),
            lambda now, faces: risks.roll(now, declared, faces),
            {DECLARED: None, "facts": None},
            refusal,
        )

    def scene(self) -> Scene:
        campaign, declared, throw = self._desk.campaign, self._declared(), self.throw()
        if campaign.table.roll and (not self._draft() or throw.why_not):
            return thrown_scene(campaign, campaign.table.roll)
        spread = throw.spread._replace(
            words="Gather dice from a Virtue and aspects." if throw.why_not else ""
        )
        facts = f", and {counted(declared.wager, 'fact')}" if declared.wager else ""
        name = campaign.character(declared.who).in_brief
        return Scene(
            spread, f"{name} takes a risk", f"A sum of {TARGET} or more wins privilege{facts}."
        )

    def _declared(self) -> Declaration:
        """The draft, less whatever the sheet no longer has."""
        campaign = self._desk.campaign
        draft = self._draft() or Declaration(self._desk.selected or 0)
        known = {aspect.id for aspect in campaign.character(draft.who).sheet.aspects}
        draft = replace(draft, aspects=tuple(aspect for aspect in draft.aspects if aspect in known))
        return replace(draft, wager=max(min(draft.wager, risks.gathered(campaign, draft) - 1), 0))

    def _toggle_virtue(self, virtue: Virtue, on: bool) -> None:
        self._change(virtue=virtue if on else None)


def _bar(gathered: int, wager: int) -> Bar:
    chance, facts = odds.privilege(gathered - wager), about(odds.expected_facts(gathered, wager))
    return Bar(
        float(chance),
        percent(chance),
        facts,
        f"{percent(chance)} privilege, {facts} facts on average",
    )
