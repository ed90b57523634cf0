"""Works out a declared roll's odds, its dangers, and what one more die would do."""

from collections.abc import Callable, Generator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import N_, _
from pipkeeper.i18n.lists import join_list, join_with_semicolons
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.ashes import danger_wording
from pipkeeper.play.ashes.declaring_stage import DeclaringPools
from pipkeeper.rules.ashes import settlement
from pipkeeper.rules.ashes.odds import Odds, OddsQuestion, odds_in_steps
from pipkeeper.rules.ashes.roll_declaration import Declaration
from pipkeeper.rules.ashes.state import POOLS, Pool
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.rules.prose import join_sentences

WORKING = N_("Working it out…")
_ANSWERS_KEPT = 200

# Returns the odds for a roll, or None if they are not ready yet.
Answer = Callable[[OddsQuestion], Odds | None]


class RollForecast(NamedTuple):
    """Holds a declared roll's odds, with text about its dangers and about one more die."""

    odds: Odds | None = None
    dangers: str = ""
    # What one more die would do: first for Primal, then for Break.
    one_more: tuple[str, ...] = ()


class OddsCalculator:
    """Works out odds a little at a time, so that a large roll never freezes the window."""

    def __init__(self) -> None:
        self.is_unfinished = False
        self._answers: dict[OddsQuestion, Odds] = {}
        self._working: tuple[OddsQuestion, Generator[None, None, Odds]] | None = None

    def with_time_limit(self, has_time: Callable[[], bool]) -> Answer:
        """Return a function that works out odds for as long as `has_time` returns true."""
        self.is_unfinished = False
        return lambda question: self._answer(question, has_time)

    def _answer(self, question: OddsQuestion, has_time: Callable[[], bool]) -> Odds | None:
        """Return the odds for a roll, or None if time ran out. The next call resumes."""
        if question in self._answers or self.is_unfinished:
            return self._answers.get(question)
        if self._working is None or self._working[0] != question:
            self._working = (question, odds_in_steps(question))
        _question, steps = self._working
        try:
            next(steps)
            while has_time():
                next(steps)
        except StopIteration as finished:
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers.clear()
            self._answers[question] = finished.value
            self._working = None
            return self._answers[question]
        self.is_unfinished = True
        return None


def forecast_roll(stage: DeclaringPools, answer: Answer, *, in_full: bool) -> RollForecast:
    """Return the roll's dangers and, if wanted in full, its odds. What is not ready is left out."""
    dangers = _describe_all_dangers(stage, answer)
    odds = answer(stage.odds_questions(stage.declared)[0]) if in_full else None
    if odds is None:
        return RollForecast(None, dangers)
    pools: tuple[Pool, ...] = ("primal", "break")
    one_more = (_describe_one_more_die(stage, pool, answer) for pool in pools)
    return RollForecast(odds, dangers, tuple(filter(None, one_more)))


def _describe_all_dangers(stage: DeclaringPools, answer: Answer) -> str:
    """Return a sentence about every roller's dangers, or "" if there are none."""
    risks = stage.risks()
    if not risks:
        return ""
    dangers = []
    for side in stage.sides:
        odds = answer(stage.odds_questions(side)[0])
        if odds is None:
            return join_sentences(*risks)
        if danger := describe_dangers(stage, side, odds):
            dangers.append(danger)
    # Translators: {chances} lists entries such as "Junia Crashes 12%".
    return (
        _("By dominance: {chances}.").format(chances=join_with_semicolons(dangers))
        if dangers
        else ""
    )


def describe_dangers(stage: DeclaringPools, declared: Declaration, odds: Odds) -> str:
    """Return a list in words of who may Crash, Snap or break, each with its chance."""
    plan = stage.planned_roll(declared).side(declared.who)
    raised = stage.campaign.with_sheet(plan.who, primal=plan.primal)
    return join_list(
        danger_wording.chance_label(
            danger, raised.character(who).short_name, format_percent(odds.dominates(pool))
        )
        for pool in POOLS
        if odds.dominates(pool)
        for who, danger in settlement.dominance_dangers(raised, plan, pool).items()
    )


def win_label(chance: Fraction, opposed: bool = False) -> str:
    """Return the chance of winning, as an entry in a list of chances."""
    if opposed:
        return _("prevails {percent}").format(percent=format_percent(chance))
    # Translators: an entry in a list of chances.
    return _("success {percent}").format(percent=format_percent(chance))


def dominance_label(pool: Pool, odds: Odds) -> str:
    """Return the chance that a pool dominates, as an entry in a list of chances."""
    percent = format_percent(odds.dominates(pool))
    return _("{pool} dominates {percent}").format(pool=pool_name(pool), percent=percent)


def _describe_one_more_die(stage: DeclaringPools, pool: Pool, answer: Answer) -> str:
    """Return a sentence about the odds with one more die in this pool, or "" if none can be."""
    declared = stage.declared
    if pool == "primal" and declared.raises_primal:
        return ""
    more = (
        replace(declared, add_primal=True)
        if pool == "primal"
        else replace(declared, break_dice=declared.break_dice + 1)
    )
    if stage.why_not_change(more):
        return ""
    odds = answer(stage.odds_questions(more)[0])
    if odds is None:
        if pool == "primal":
            return _("One more Primal die: working it out…")
        return _("One more Break die: working it out…")
    figures = (
        win_label(odds.success),
        dominance_label(pool, odds),
        describe_dangers(stage, more, odds),
    )
    chances = ", ".join(filter(None, figures))
    if pool == "primal":
        # Translators: {chances} lists entries such as "success 80%".
        return _("One more Primal die: {chances}.").format(chances=chances)
    return _("One more Break die: {chances}.").format(chances=chances)
