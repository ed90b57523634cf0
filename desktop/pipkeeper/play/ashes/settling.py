"""Settling a roll: every consequence, the choices still open, and the coins that can be spent."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.play.ashes import coins
from pipkeeper.play.ashes.dice import die_key, thrown_display
from pipkeeper.play.ashes.drafts import CHOICES
from pipkeeper.play.drafts import Updates
from pipkeeper.play.offers import Display, Item, Offer, Option, Prompt
from pipkeeper.play.session_end import ENDING
from pipkeeper.play.stage import Correction, Stage
from pipkeeper.rules.ashes import rolling, settling
from pipkeeper.rules.ashes.settling import Choices
from pipkeeper.rules.ashes.state import (
    BURDENS,
    POOLS,
    AshesCampaign,
    Burden,
    Pool,
    Response,
    Roll,
    open_roll,
)
from pipkeeper.rules.ashes.strain import BEFALLS, FATES, Consequence
from pipkeeper.rules.ashes.verdict import judge, outcomes
from pipkeeper.rules.prose import listed, sentences
from pipkeeper.rules.refusal import why_not

_GOALS = {
    "success": "The goal moves forward.",
    "failure": "The goal stalls or slips, and the opposition gains.",
    "standoff": "The goal does not move.",
}
_RESPONSES = {
    "fight": "They lash out at whatever is in front of them.",
    "flight": "They run, hide or freeze.",
}


class Question(NamedTuple):
    text: str
    options: list[Option]
    is_the_players: bool = True
    is_required: bool = False
    # For where it stands apart from its roller.
    name: str = ""

    @property
    def is_answered(self) -> bool:
        return any(option.chosen for option in self.options)


class Part(NamedTuple):
    """What settling means for one roller and their helpers."""

    heading: str
    lines: list[Consequence]
    questions: list[Question]


def _with(chosen: Mapping[int, Burden], who: int, burden: Burden | None) -> dict[int, Burden]:
    return {own: kept for own, kept in {**chosen, who: burden}.items() if kept}


def _correction(who: int, pool: Pool, index: int) -> Correction:
    return lambda now, face: rolling.correct_face(now, who, pool, index, face)


class Settling(Stage[AshesCampaign]):
    has_open_roll = True

    @property
    def roll(self) -> Roll:
        return open_roll(self.campaign)

    @property
    def actor(self) -> int | None:
        return None if self.roll.others else self.roll.who

    @cached_property
    def choices(self) -> Choices:
        """The draft, less what a coin has since ruled out, plus any response that has no rival."""
        draft = self.drafts[CHOICES]
        responses = {
            who: kinds[0] if len(kinds) == 1 else draft.responses[who]
            for side in self.roll.sides
            for who, kinds in self._open_responses(side).items()
            if len(kinds) == 1 or draft.responses.get(who) in kinds
        }
        kept = Choices(responses=responses)
        for who, burden in draft.relief.items():
            if not self._why_not(tried := replace(kept, relief=kept.relief | {who: burden})):
                kept = tried
        for who, burden in draft.failure.items():
            if not self._why_not(tried := replace(kept, failure=kept.failure | {who: burden})):
                kept = tried
        return kept

    def parts(self) -> list[Part]:
        forecast, ends = settling.forecast(self.campaign, self.choices), outcomes(self.roll)
        parts = []
        for side in self.roll.sides:
            verdict, name = judge(side), self._name(side.who)
            lines = [Consequence(_GOALS[ends[side.who]]), *forecast[side.who]]
            heading = f"What follows for {name}"
            if self.roll.others:
                heading, lines[0] = f"{name}: {ends[side.who]}", Consequence(verdict.reason)
            elif verdict.dominant == "discipline" and side.who not in self.choices.relief:
                hint = "Discipline costs nothing, and may lower Primal or uncheck a response."
                lines.insert(1, Consequence(hint))
            asked = (self._relief(side.who), *self._responses(side), self._failure(side.who))
            parts.append(Part(heading, lines, list(filter(None, asked))))
        return parts

    def redemption(self) -> list[coins.Spends]:
        return [
            coins.redemption(
                self.campaign, who, f"{self._name(who)} may spend Redemption", for_roll=True
            )
            for who in self.roll.involved
        ]

    def spends(self) -> list[coins.Spends]:
        redemption = self.redemption()
        if self.roll.others:
            useful = [
                offer._replace(label=f"{self._name(who)}: {offer.label}")
                for who, own in zip(self.roll.involved, redemption, strict=True)
                for offer in own.useful
            ]
            redemption = [coins.Spends("The players may spend Redemption", useful, [])]
        everyone = [*redemption, coins.loss(self.campaign)]
        return [own for own in everyone if own.useful or own.idle or own.out_of_reach]

    def display(self) -> Display:
        display, fates = thrown_display(self.campaign, self.roll), self._told(self._dangers())
        warning = fates and f"Unless something changes, {fates}."
        return display._replace(reason=sentences(display.reason, warning))

    def endings(self) -> list[Offer]:
        dangers, choices = self._dangers(), self.choices
        # Several names would not fit on the button. They are in the warnings above it.
        fates = listed(FATES[c.danger] for c in dangers) if dangers[1:] else self._told(dangers)
        forgone = any(self._relief(s.who) and s.who not in choices.relief for s in self.roll.sides)
        return [
            Offer(
                f"Settle: {fates}" if fates else "Settle, with no relief" if forgone else "Settle",
                partial(settling.settle, choices=choices),
                updates=(CHOICES.cleared,),
                why_not=why_not(settling.settle, self.campaign, choices),
            )
        ]

    def lapsed(self) -> Updates:
        return (ENDING.cleared,)

    def corrections(self) -> Mapping[str, Correction]:
        return {
            die_key(side, pool, index): _correction(side.who, pool, index)
            for side in self.roll.sides
            for pool in POOLS
            for index, die in enumerate(die for die in side.dice if die.pool == pool)
            if not die.coin
        }

    def prompts(self) -> list[Prompt]:
        parts, is_shared = self.parts(), bool(self.roll.others)
        # Of several rollers, the reason for each one's dominance would crowd out their choices.
        told = [Item(p.heading, sentences(*(own.text for own in p.lines[1:]))) for p in parts]
        alone = sentences(*(line.text for line in parts[0].lines))
        prompts = [Prompt("If it is settled now", told * is_shared, alone * (not is_shared))]
        for part in parts:
            for question in filter(lambda own: own.is_the_players, part.questions):
                allowed = (option for option in question.options if not option.why_not)
                items = [Item(o.label, o.hint * (not is_shared), o.chosen) for o in allowed]
                prompts.append(Prompt(question.name or question.text, items))
        return prompts + [
            Prompt(
                own.heading if own.useful else "Out of reach",
                [Item(offer.label, offer.effect) for offer in own.useful],
                own.out_of_reach,
            )
            for own in self.redemption()
            if own.useful or own.out_of_reach
        ]

    def _relief(self, who: int) -> Question | None:
        def chosen(burden: Burden | None) -> Choices:
            return replace(self.choices, relief=_with(self.choices.relief, who, burden))

        hints = ("", "Lower Primal by one.", "Uncheck a Fight.", "Uncheck a Flight.")
        options = [
            Option(
                f"{burden.title()} −1" if burden else "None",
                (CHOICES.to(chosen(burden)),),
                burden == self.choices.relief.get(who),
                self._why_not(replace(chosen(burden), failure={})),
                hint,
            )
            for burden, hint in zip((None, *BURDENS), hints, strict=True)
        ]
        return self._question("Relief", who, options)

    def _failure(self, who: int) -> Question | None:
        def chosen(burden: Burden | None) -> Choices:
            return replace(self.choices, failure=_with(self.choices.failure, who, burden))

        options = [
            Option(
                f"{burden.title()} +1" if burden else "Nothing",
                (CHOICES.to(chosen(burden)),),
                burden == self.choices.failure.get(who),
                self._why_not(chosen(burden)),
                "After a failure, the GM may raise Primal or check a response.",
            )
            for burden in (None, *BURDENS)
        ]
        question = self._question("The GM adds", who, options)
        return question and question._replace(is_the_players=False)

    def _question(self, text: str, who: int, options: list[Option]) -> Question | None:
        """None if the only answer is the first, which is to do nothing."""
        whose = f" for {self._name(who)}" * bool(self.roll.others)
        named = [option._replace(name=f"{text}{whose}: {option.label}") for option in options]
        asked = Question(text, named, name=f"{text}{whose}")
        return None if all(option.why_not for option in options[1:]) else asked

    def _responses(self, side: Roll) -> list[Question]:
        questions = []
        for who, kinds in self._open_responses(side).items():
            text, responses = f"{self._name(who)} checks", self.choices.responses
            options = [
                Option(
                    kind.title(),
                    (CHOICES.to(replace(self.choices, responses=responses | {who: kind})),),
                    kind == responses.get(who),
                    hint=_RESPONSES[kind],
                    name=f"{text}: {kind.title()}",
                )
                for kind in kinds
            ]
            questions += [Question(text, options, is_required=True)] * (len(kinds) > 1)
        return questions

    def _open_responses(self, side: Roll) -> dict[int, list[Response]]:
        who_checks = settling.bearers(side, "break") if judge(side).dominant == "break" else []
        return {who: self.campaign.character(who).sheet.open_responses for who in who_checks}

    def _why_not(self, choices: Choices) -> str:
        return why_not(settling.forecast, self.campaign, choices)

    def _dangers(self) -> list[Consequence]:
        forecast = settling.forecast(self.campaign, self.choices)
        return [result for own in forecast.values() for result in own if result.danger]

    def _told(self, dangers: list[Consequence]) -> str:
        return listed(f"{self._name(c.who)} {BEFALLS[c.danger]}" for c in dangers if c.who)

    def _name(self, who: int) -> str:
        return self.campaign.character(who).in_brief
