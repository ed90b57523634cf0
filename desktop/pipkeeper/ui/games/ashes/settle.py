"""Settling a roll: every consequence, the choices still open, and the coins that can be spent."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from pipkeeper.rules.ashes import coffers, settling
from pipkeeper.rules.ashes.settling import Choices
from pipkeeper.rules.ashes.state import BURDENS, RESPONSES, AshesCampaign, Response, open_roll
from pipkeeper.rules.ashes.strain import BEFALLS, FATES, Consequence
from pipkeeper.rules.ashes.verdict import judge
from pipkeeper.rules.prose import listed, shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui.campaign.panels import Confirm, Play, Scene
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.ashes.dice import thrown_scene
from pipkeeper.ui.games.ashes.offers import Offers
from pipkeeper.ui.widgets.basics import (
    Rows,
    ShortLabel,
    allow,
    column,
    label,
    restyle,
)
from pipkeeper.ui.widgets.flow import Flow
from pipkeeper.ui.widgets.pickers import Segments


class Question(QWidget):
    def __init__(
        self, options: Mapping[Any, str], chosen: Callable[["Question", Any], None]
    ) -> None:
        super().__init__()
        self.who = 0
        self.asking = ShortLabel("strong")
        self.options = Segments("", list(options.items()), lambda value: chosen(self, value))
        self.setLayout(Flow(self.asking, self.options, spread=True))

    def ask(self, text: str, value: object, refusals: Mapping[Any, str]) -> None:
        self.asking.setText(text)
        self.options.show_value(value)
        for option, button in self.options.buttons.items():
            button.setAccessibleName(f"{text}: {button.text()}")
            allow(button, refusals.get(option, ""))


class Settle(Play):
    def __init__(self, desk: Desk[AshesCampaign]) -> None:
        super().__init__(desk)
        self._desk = desk
        self._heading = ShortLabel("caption")
        self.consequences = Rows(lambda: label(wrap=True), column(gap=1))
        self.relief = Question(
            {None: "None", "primal": "Primal −1", "fight": "Fight −1", "flight": "Flight −1"},
            lambda _, relief: self._choose(relief=relief),
        )
        self.responses = Rows(
            lambda: Question({kind: kind.title() for kind in RESPONSES}, self._respond)
        )
        self.failure = Question(
            {None: "Nothing", "primal": "Primal +1", "fight": "Fight +1", "flight": "Flight +1"},
            lambda _, failure: self._choose(failure=failure),
        )
        self.loss, self.redemption = Offers(desk), Offers(desk)
        for offers in (self.loss, self.redemption):
            offers.spent.connect(self.answered)
        self.lay_out(
            self._heading,
            self.consequences,
            self.relief,
            self.responses,
            self.failure,
            self.redemption,
            self.loss,
            gap=5,
        )

    def redraw(self) -> None:
        campaign, choices = self._desk.campaign, self._choices()
        roll = open_roll(campaign)
        verdict, name = judge(roll), campaign.character(roll.who).in_brief
        self._heading.setText(f"What follows for {name}".upper())
        goal = (
            "The goal moves forward."
            if verdict.success
            else "The goal stalls or slips, and the opposition gains."
        )
        lines = [(goal, ""), *((c.text, c.danger) for c in settling.forecast(campaign, choices))]
        if verdict.dominant == "discipline" and not choices.relief:
            lines.insert(
                1, ("Discipline costs nothing, and may lower Primal or uncheck a response.", "")
            )
        for widget, (text, danger) in zip(self.consequences.take(len(lines)), lines, strict=True):
            widget.setText(f"Warning: {text}" if danger else text)
            restyle(widget, "role", "warning" if danger else "")

        for question, field, text in (
            (self.relief, "relief", "Relief"),
            (self.failure, "failure", "The GM adds"),
        ):
            earlier = choices if field == "failure" else replace(choices, failure=None)
            refusals = {
                b: why_not(
                    settling.forecast,
                    campaign,
                    replace(earlier, relief=b)
                    if field == "relief"
                    else replace(earlier, failure=b),
                )
                for b in BURDENS
            }
            question.ask(text, getattr(choices, field), refusals)
            question.setVisible(not all(refusals.values()))
        torn = [who for who, kinds in self._open_responses().items() if len(kinds) > 1]
        for question, who in zip(self.responses.take(len(torn)), torn, strict=True):
            question.who = who
            question.ask(
                f"{campaign.character(who).in_brief} checks", choices.responses.get(who), {}
            )

        # A helper's other spends are on their own sheet.
        for_helpers = [
            offer._replace(
                label=f"{shortened(campaign.character(helper.who).called, 12)}: {offer.label}"
            )
            for helper in roll.helpers
            for offer in coffers.redemption_offers(campaign, helper.who)
            if offer.tells
        ]
        own = coffers.redemption_offers(campaign, roll.who)
        self.redemption.show_offers(f"{name} may spend Redemption", own + for_helpers)
        self.loss.show_offers("The GM may spend Loss", coffers.loss_offers(campaign))

    def scene(self) -> Scene:
        scene = thrown_scene(self._desk.campaign, open_roll(self._desk.campaign))
        fates = self._told(self._dangers(self._choices()))
        return scene._replace(reason=f"{scene.reason} {fates}.") if fates else scene

    def endings(self) -> list[Confirm]:
        campaign, choices = self._desk.campaign, self._choices()
        dangers = self._dangers(choices)
        # Several names would not fit on the button. They are in the warnings above it.
        fates = (
            listed(FATES[c.danger] for c in dangers) if len(dangers) > 1 else self._told(dangers)
        )
        forgone = not self.relief.isHidden() and not choices.relief
        usual = "Settle, with no relief" if forgone else "Settle"
        return [
            Confirm(
                f"Settle: {fates}" if fates else usual,
                lambda now: settling.settle(now, choices),
                {"choices": None},
                why_not(settling.settle, campaign, choices),
            )
        ]

    def first_choice(self) -> QWidget | None:
        unanswered = (q for q in self.responses.shown if q.who not in self._choices().responses)
        return next((question.options.buttons["fight"] for question in unanswered), None)

    def _dangers(self, choices: Choices) -> list[Consequence]:
        return [c for c in settling.forecast(self._desk.campaign, choices) if c.danger]

    def _told(self, dangers: list[Consequence]) -> str:
        character = self._desk.campaign.character
        return listed(f"{character(c.who).in_brief} {BEFALLS[c.danger]}" for c in dangers if c.who)

    def _open_responses(self) -> dict[int, list[Response]]:
        campaign = self._desk.campaign
        roll = open_roll(campaign)
        who_checks = settling.bearers(roll, "break") if judge(roll).dominant == "break" else []
        return {who: campaign.character(who).sheet.open_responses for who in who_checks}

    def _choices(self) -> Choices:
        """The draft, less what a coin has since ruled out, plus any response that has no rival."""
        draft = self._desk.draft("choices", Choices, Choices())
        responses = {
            who: kinds[0] if len(kinds) == 1 else draft.responses[who]
            for who, kinds in self._open_responses().items()
            if len(kinds) == 1 or draft.responses.get(who) in kinds
        }
        choices = Choices(responses=responses)
        parts: list[dict[str, Any]] = [{"relief": draft.relief}, {"failure": draft.failure}]
        for part in parts:
            if not why_not(
                settling.forecast, self._desk.campaign, tried := replace(choices, **part)
            ):
                choices = tried
        return choices

    def _choose(self, **changes: Any) -> None:
        self._desk.set_draft("choices", replace(self._choices(), **changes))

    def _respond(self, question: Question, kind: Response) -> None:
        self._choose(responses=self._choices().responses | {question.who: kind})
        self.answered.emit()
