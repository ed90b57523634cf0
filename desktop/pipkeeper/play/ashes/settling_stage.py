"""Offers the choices after an Ashes of Gods roll: its consequences, relief and coins."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.lists import join_list, with_label
from pipkeeper.play.ashes import coins, danger_wording
from pipkeeper.play.ashes import settling_wording as wording
from pipkeeper.play.ashes.drafts import CHOICES, HAS_STOPPED
from pipkeeper.play.ashes.roll_display import die_key, thrown_display
from pipkeeper.play.drafts import DraftUpdates
from pipkeeper.play.offers import Offer, Option, Prompt, PromptItem, RollDisplay
from pipkeeper.play.session_end import ENDING
from pipkeeper.play.stage import Correction, Stage
from pipkeeper.rules.ashes import roll_actions, settlement
from pipkeeper.rules.ashes.consequences import Consequence
from pipkeeper.rules.ashes.settlement import SettleChoices
from pipkeeper.rules.ashes.state import (
    BURDENS,
    POOLS,
    AshesCampaign,
    Burden,
    Pool,
    Response,
    Roll,
    require_open_roll,
)
from pipkeeper.rules.ashes.terms import burden_name, response_name
from pipkeeper.rules.ashes.verdict import judge, outcomes, pays_loss
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import why_not


class SettlingChoice(NamedTuple):
    """Holds a choice that is made while settling a roll, with its options."""

    text: str
    options: list[Option]
    is_the_players: bool = True
    is_required: bool = False
    # The text with the roller's name, for places where it is shown away from that roller.
    name: str = ""

    @property
    def is_answered(self) -> bool:
        return any(option.chosen for option in self.options)


class RollerOutcome(NamedTuple):
    """Holds what a roll does to one roller and their helpers.

    No text here changes with an answer, so that answering moves no control.
    """

    # The roller with their result, and why their pool dominates. Both are empty for a lone roller,
    # because the verdict says so.
    heading: str
    reason: str
    lines: list[Consequence]


class RollerSettlement(NamedTuple):
    """Holds one roller's outcome, and the choices that it leaves open."""

    outcome: RollerOutcome
    questions: list[SettlingChoice]


def _with_choice(
    chosen: Mapping[int, Burden], who: int, burden: Burden | None
) -> dict[int, Burden]:
    """Return a copy with one character's choice replaced, or removed by None."""
    return {character_id: kept for character_id, kept in {**chosen, who: burden}.items() if kept}


def _correction_rule(who: int, pool: Pool, index: int) -> Correction:
    """Return the rule that corrects the face of one die."""
    return lambda campaign, face: roll_actions.correct_face(campaign, who, pool, index, face)


class SettlingStage(Stage[AshesCampaign]):
    """Offers the choices between throwing an Ashes of Gods roll and applying what it costs."""

    has_open_roll = True

    @property
    def roll(self) -> Roll:
        """Return the roll that is being settled."""
        return require_open_roll(self.campaign)

    @property
    def actor(self) -> int | None:
        return None if self.roll.others else self.roll.who

    @cached_property
    def choices(self) -> SettleChoices:
        """Return the drafted choices that are still allowed, plus any forced responses.

        A coin may have ruled out a choice since it was made. A response is forced if it is the only
        kind that is open.
        """
        draft = self.drafts[CHOICES]
        responses = {
            who: kinds[0] if len(kinds) == 1 else draft.responses[who]
            for side in self.roll.sides
            for who, kinds in self._open_responses(side).items()
            if len(kinds) == 1 or draft.responses.get(who) in kinds
        }
        kept = SettleChoices(responses=responses)
        for who, burden in draft.relief.items():
            tried = replace(kept, relief=kept.relief | {who: burden})
            if not self._why_not_choose(tried):
                kept = tried
        for who, burden in draft.failure.items():
            tried = replace(kept, failure=kept.failure | {who: burden})
            if not self._why_not_choose(tried):
                kept = tried
        return kept

    @property
    def needs_attention(self) -> bool:
        """Return whether the roll has ever asked a question, or brought a danger like a Crash."""
        return (
            self.drafts[HAS_STOPPED]
            or bool(self._dangers())
            or any(map(self._questions, self.roll.sides))
        )

    def settled_campaign(self) -> AshesCampaign:
        """Return the campaign as it will be once the roll is settled. No answer may be missing."""
        return settlement.settle(self.campaign, self.choices).campaign

    def settlements(self) -> list[RollerSettlement]:
        """Return the consequences and open choices for each roller, then a shared roll's coin."""
        parts = [self._settlement_of(side) for side in self.roll.sides]
        if self.roll.others and pays_loss(self.roll):
            coin = RollerOutcome("", "", [Consequence(_("A coin goes into Loss."))])
            parts.append(RollerSettlement(coin, []))
        return parts

    def chosen_dangers(self) -> list[Consequence]:
        """Return the dangers that come of the answers given, and not of the dice alone."""
        certain = [line for lines in self._before_answers.values() for line in lines]
        return [danger for danger in self._dangers() if danger not in certain]

    def redemption(self) -> list[coins.CoinOffers]:
        """Return the Redemption spends of each character who is involved in the roll."""
        return [
            coins.redemption_spends(
                self.campaign,
                who,
                _("{name} may spend Redemption").format(name=self._character_name(who)),
                for_roll=True,
            )
            for who in self.roll.involved_ids
        ]

    def spends(self) -> list[coins.CoinOffers]:
        """Return the coin spends for a lone roller: each character's Redemption, then Loss."""
        return self._with_loss(self.redemption())

    def spends_by_coffer(self) -> list[coins.CoinOffers]:
        """Return the spends that can be made now, as one list for each coffer that has any."""
        redemption = self.redemption()
        if len(redemption) > 1:
            useful = [
                offer._replace(label=with_label(self._character_name(who), offer.label))
                for who, spends in zip(self.roll.involved_ids, redemption, strict=True)
                for offer in spends.useful
            ]
            redemption = [coins.CoinOffers(_("The players may spend Redemption"), useful, [])]
        return [spends for spends in self._with_loss(redemption) if spends.useful or spends.idle]

    def display(self) -> RollDisplay:
        return thrown_display(self.campaign, self.roll)

    def finishing_offers(self) -> list[Offer]:
        return [self.settle()]

    def settle(self) -> Offer:
        """Return the offer to settle the roll, labelled with any danger that it brings."""
        dangers = self._dangers()
        choices = self.choices
        has_unused_relief = any(
            self._relief_question(side.who) and side.who not in choices.relief
            for side in self.roll.sides
        )
        fates = [(line.danger, line.who) for line in dangers if line.who]
        if len(fates) > 1:
            # Several names would not fit on the button. They are in the warnings above it.
            names = join_list(danger_wording.danger_name(danger) for danger, _who in fates)
            # Translators: a button. {dangers} is a list such as "Crash and Snap".
            label = _("Settle: {dangers}").format(dangers=names)
        elif fates:
            danger, who = fates[0]
            label = danger_wording.settle_label(danger, self._character_name(who))
        elif has_unused_relief:
            label = _("Settle, with no relief")
        else:
            # Translators: to apply what a roll costs, and so close it.
            label = pgettext("button", "Settle")
        return Offer(
            label,
            partial(settlement.settle, choices=choices),
            updates=(CHOICES.cleared, HAS_STOPPED.cleared),
            why_not=why_not(settlement.settle, self.campaign, choices),
        )

    def clear_stale_drafts(self) -> DraftUpdates:
        return ENDING.cleared, HAS_STOPPED.to(True)

    def corrections(self) -> Mapping[str, Correction]:
        return {
            die_key(side, pool, index): _correction_rule(side.who, pool, index)
            for side in self.roll.sides
            for pool in POOLS
            for index, die in enumerate(die for die in side.dice if die.pool == pool)
            if not die.coin
        }

    def prompts(self) -> list[Prompt]:
        parts = self.settlements()
        is_shared = bool(self.roll.others)
        title = _("If it is settled now")
        forecast = {
            who: join_sentences(*(line.text for line in lines))
            for who, lines in settlement.forecast(self.campaign, self.choices).items()
        }
        if is_shared:
            results = [
                PromptItem(
                    wording.result_heading(self._character_name(who), outcome), forecast[who]
                )
                for who, outcome in outcomes(self.roll).items()
            ]
            prompts = [Prompt(title, results)]
        else:
            goal = wording.describe_goal(outcomes(self.roll)[self.roll.who])
            prompts = [Prompt(title, [], join_sentences(goal, forecast[self.roll.who]))]
        for part in parts:
            for question in part.questions:
                if not question.is_the_players:
                    continue
                items = [
                    PromptItem(option.label, "" if is_shared else option.hint, option.chosen)
                    for option in question.options
                    if not option.why_not
                ]
                prompts.append(Prompt(question.name or question.text, items))
        return prompts + [
            Prompt(
                spends.heading if spends.useful else _("Out of reach"),
                [PromptItem(offer.label, offer.effect) for offer in spends.useful],
                spends.out_of_reach,
            )
            for spends in self.redemption()
            if spends.useful or spends.out_of_reach
        ]

    @cached_property
    def _before_answers(self) -> dict[int, list[Consequence]]:
        """Return each roller's consequences as they are before any question is answered."""
        forced = {
            who: kinds[0]
            for side in self.roll.sides
            for who, kinds in self._open_responses(side).items()
            if len(kinds) == 1
        }
        return settlement.forecast(self.campaign, SettleChoices(responses=forced))

    def _settlement_of(self, side: Roll) -> RollerSettlement:
        """Return one roller's consequences and open choices, without a shared roll's one coin."""
        verdict, questions = judge(side), self._questions(side)
        lines = self._before_answers[side.who]
        is_costly = verdict.dominant == "pain"
        if self.roll.others or not is_costly:
            # The others are asked as a question, are in the heading, or say that nothing happens.
            lines = [line for line in lines if line.sheet]
        if not self.roll.others:
            return RollerSettlement(RollerOutcome("", "", lines), questions)
        name, outcome = self._character_name(side.who), outcomes(self.roll)[side.who]
        heading = wording.result_heading(name, outcome)
        if is_costly:
            (bearer,) = settlement.who_suffers(side, "pain")
            helper = "" if bearer == side.who else self._character_name(bearer)
            heading = wording.costly_result_heading(name, outcome, helper)
        return RollerSettlement(RollerOutcome(heading, verdict.reason, lines), questions)

    def _with_loss(self, redemption: list[coins.CoinOffers]) -> list[coins.CoinOffers]:
        """Return these spends and then those of Loss, without any that has nothing to show."""
        all_spends = [*redemption, coins.loss_spends(self.campaign)]
        return [
            spends for spends in all_spends if spends.useful or spends.idle or spends.out_of_reach
        ]

    def _questions(self, side: Roll) -> list[SettlingChoice]:
        """Return the choices that one roller's result leaves open."""
        questions = (
            self._relief_question(side.who),
            *self._response_questions(side),
            self._failure_question(side.who),
        )
        return list(filter(None, questions))

    def _relief_question(self, who: int) -> SettlingChoice | None:
        """Return the choice of relief for a roller, or None if they can have none."""

        def choices_with(burden: Burden | None) -> SettleChoices:
            return replace(self.choices, relief=_with_choice(self.choices.relief, who, burden))

        options = [
            Option(
                f"{burden_name(burden)} −1" if burden else pgettext("choice of relief", "None"),
                (CHOICES.to(choices_with(burden)),),
                burden == self.choices.relief.get(who),
                self._why_not_choose(replace(choices_with(burden), failure={})),
                wording.relief_hint(burden),
            )
            for burden in (None, *BURDENS)
        ]
        named = _("Relief for {name}").format(name=self._character_name(who))
        return self._question(_("Relief"), named, options)

    def _failure_question(self, who: int) -> SettlingChoice | None:
        """Return the GM's choice of what a failure adds, or None if it can add nothing."""

        def choices_with(burden: Burden | None) -> SettleChoices:
            return replace(self.choices, failure=_with_choice(self.choices.failure, who, burden))

        options = [
            Option(
                f"{burden_name(burden)} +1" if burden else pgettext("what the GM adds", "Nothing"),
                (CHOICES.to(choices_with(burden)),),
                burden == self.choices.failure.get(who),
                self._why_not_choose(choices_with(burden)),
                _("After a failure, the GM may raise Primal or check a response."),
            )
            for burden in (None, *BURDENS)
        ]
        # Translators: it stands before the choices Nothing, Primal +1, Fight +1 and Flight +1.
        text = _("The GM adds")
        named = _("The GM adds for {name}").format(name=self._character_name(who))
        question = self._question(text, named, options)
        return question._replace(is_the_players=False) if question else None

    def _question(self, text: str, with_name: str, options: list[Option]) -> SettlingChoice | None:
        """Return a choice about one roller, or None if only its first option is allowed.

        The first option is always to do nothing.
        """
        if all(option.why_not for option in options[1:]):
            return None
        name = with_name if self.roll.others else text
        named = [option._replace(name=with_label(name, option.label)) for option in options]
        return SettlingChoice(text, named, name=name)

    def _response_questions(self, side: Roll) -> list[SettlingChoice]:
        """Return a choice of Fight or Flight for each character who may check either."""
        questions = []
        for who, kinds in self._open_responses(side).items():
            # Translators: it stands before the choice of a box to tick, Fight or Flight.
            text = _("{name} checks").format(name=self._character_name(who))
            responses = self.choices.responses
            options = [
                Option(
                    response_name(kind),
                    (CHOICES.to(replace(self.choices, responses=responses | {who: kind})),),
                    kind == responses.get(who),
                    hint=wording.response_hint(kind),
                    name=with_label(text, response_name(kind)),
                )
                for kind in kinds
            ]
            if len(kinds) > 1:
                questions.append(SettlingChoice(text, options, is_required=True))
        return questions

    def _open_responses(self, side: Roll) -> dict[int, list[Response]]:
        """Return the open kinds of response for each character who must check one."""
        who_checks = (
            settlement.who_suffers(side, "break") if judge(side).dominant == "break" else []
        )
        return {who: self.campaign.character(who).sheet.open_responses for who in who_checks}

    def _why_not_choose(self, choices: SettleChoices) -> str:
        """Return why these choices are not allowed, or ""."""
        return why_not(settlement.forecast, self.campaign, choices)

    def _dangers(self) -> list[Consequence]:
        """Return the consequences that are dangers, such as a Crash or a Snap."""
        forecast = settlement.forecast(self.campaign, self.choices)
        return [result for results in forecast.values() for result in results if result.danger]

    def _character_name(self, who: int) -> str:
        return self.campaign.character(who).short_name
