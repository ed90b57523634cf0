"""What dominance may bring to a roll that is being declared, and what one more die would do."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.play.ashes.declaring import DeclaringPools
from pipkeeper.rules.ashes import settling
from pipkeeper.rules.ashes.declaring import Declaration
from pipkeeper.rules.ashes.odds import Odds, Question, odds_in_steps
from pipkeeper.rules.ashes.state import POOLS, Pool
from pipkeeper.rules.ashes.strain import BEFALLS
from pipkeeper.rules.chance import percent
from pipkeeper.rules.prose import listed

WORKING = "Working it out…"
_ANSWERS_KEPT = 200

# None if the answer is not ready yet.
Answer = Callable[[Question], Odds | None]


class Outlook(NamedTuple):
    odds: Odds | None = None
    dangers: str = ""
    is_dangerous: bool = False
    # For Primal, then Break.
    one_more: tuple[str, ...] = ()


class Calculator:
    """Works a little at a time, so that a large roll never holds up a window."""

    def __init__(self) -> None:
        self.is_unfinished = False
        self._answers: dict[Question, Odds] = {}
        self._working: tuple[Question, Generator[None, None, Odds]] | None = None

    def within(self, has_time: Callable[[], bool]) -> Answer:
        self.is_unfinished = False
        return lambda question: self._answer(question, has_time)

    def _answer(self, question: Question, has_time: Callable[[], bool]) -> Odds | None:
        if question in self._answers or self.is_unfinished:
            return self._answers.get(question)
        if self._working is None or self._working[0] != question:
            self._working = (question, odds_in_steps(question))
        try:
            next(self._working[1])
            while has_time():
                next(self._working[1])
        except StopIteration as finished:
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers.clear()
            self._answers[question], self._working = finished.value, None
            return self._answers[question]
        self.is_unfinished = True
        return None


def outlook(stage: DeclaringPools, answer: Answer) -> Outlook:
    odds = answer(stage.questions(stage.declared)[0])
    if odds is None:
        return Outlook()
    dangers = dangers_told(stage, stage.declared, odds)
    told = f"By dominance: {dangers}." if dangers else "No Crash or Snap can come of dominance."
    pools: tuple[Pool, ...] = () if stage.is_shared else ("primal", "break")
    return Outlook(odds, told, bool(dangers), tuple(_one_more(stage, p, answer) for p in pools))


def dangers_told(stage: DeclaringPools, declared: Declaration, odds: Odds) -> str:
    plan = stage.plan_with(declared).side(declared.who)
    raised = stage.campaign.with_sheet(plan.who, primal=plan.primal)
    return listed(
        f"{raised.character(who).in_brief} {BEFALLS[danger]} {percent(odds.dominates(pool))}"
        for pool in POOLS
        if odds.dominates(pool)
        for who, danger in settling.dangers(raised, plan, pool).items()
    )


def _one_more(stage: DeclaringPools, pool: Pool, answer: Answer) -> str:
    head, declared = f"One more {pool.title()} die:", stage.declared
    if pool == "primal" and declared.raises_primal:
        return f"{head} not allowed, after this roll's one raise."
    more = (
        replace(declared, add_primal=True)
        if pool == "primal"
        else replace(declared, break_dice=declared.break_dice + 1)
    )
    if stage.why_not_with(more):
        return f"{head} not allowed."
    odds = answer(stage.questions(more)[0])
    if odds is None:
        return f"{head} {WORKING.lower()}"
    figures = [
        f"success {percent(odds.success)}",
        f"{pool.title()} dominates {percent(odds.dominates(pool))}",
        dangers_told(stage, more, odds),
    ]
    return f"{head} {', '.join(filter(None, figures))}."
