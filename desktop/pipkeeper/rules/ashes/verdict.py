"""Who won a roll, which pool dominates, and why (A5 to A8, A10, A20, A28, A29)."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from pipkeeper.rules.ashes.state import AshesCampaign, HouseRules, Knack, Pool, Roll
from pipkeeper.rules.prose import counted, sentences

Outcome = Literal["success", "failure", "standoff"]
BECOMES = {"success": "succeeds", "failure": "fails", "standoff": "is in a standoff"}
# Of pools that are level, the earlier dominates.
RANKING: tuple[Pool, ...] = ("discipline", "break", "primal", "pain")


class Verdict(NamedTuple):
    successes: int
    pain_successes: int
    success: bool
    dominant: Pool
    # Which of the dominant pool's dice, highest first, settled it.
    deciding_die: int
    reason: str

    @property
    def headline(self) -> str:
        result = "Success" if self.success else "Failure"
        return f"{result}, {self.successes} against {self.pain_successes}"


def is_success(face: int) -> bool:
    return face <= 3


def with_knack(successes: int, knack: Knack | None, primal: int) -> int:
    if knack == "minor":
        return max(successes, primal)
    return successes + primal if knack == "major" else successes


def wins(successes: int, pain_successes: int, house: HouseRules) -> bool:
    return successes > pain_successes or (
        successes == pain_successes and house.success_ties == "player"
    )


def judge(roll: Roll) -> Verdict:
    """One roller against Pain, whatever any others threw."""
    has_pain = roll.in_play("pain")
    hits = {pool: sum(map(is_success, roll.faces(pool))) for pool in RANKING}
    thrown = sum(hits.values()) - hits["pain"]
    successes = with_knack(thrown, roll.knack, roll.primal)
    success = wins(successes, hits["pain"], roll.house_rules) or not has_pain
    dominant, deciding_die, dominance = _dominance(roll)
    knack = (
        f"The Knack adds {roll.primal}."
        if roll.knack == "major"
        else f"The Knack lifts {thrown} to {successes}."
    )
    tie = f"A tie goes to the {'player' if success else 'GM'}."
    reason = sentences(
        dominance,
        knack if successes != thrown else "",
        tie if successes == hits["pain"] and has_pain else "",
    )
    return Verdict(successes, hits["pain"], success, dominant, deciding_die, reason)


def outcomes(roll: Roll) -> dict[int, Outcome]:
    """By roller."""
    verdicts = {side.who: judge(side) for side in roll.sides}
    most = max(verdict.successes for verdict in verdicts.values()) if roll.opposed else 0
    left = [who for who, own in verdicts.items() if own.success and own.successes >= most]
    won: Outcome = "standoff" if roll.opposed and len(left) > 1 else "success"
    return {who: won if who in left else "failure" for who in verdicts}


def pays_loss(roll: Roll) -> bool:
    """A shared roll pays one coin at most (A30)."""
    return any(map(_pays_loss, roll.sides))


def _pays_loss(roll: Roll) -> bool:
    """Pain pays a coin only if it dominates both with the Loss coins and without them."""
    untouched = tuple(replace(die, removed=False) for die in roll.dice if die.coin != "loss")
    return all(judge(r).dominant == "pain" for r in (roll, replace(roll, dice=untouched)))


def _dominance(roll: Roll) -> tuple[Pool, int, str]:
    depth = 1 if roll.house_rules.dominance_ties == "order" else None
    # Tuples compare die by die, and a longer one beats its own beginning. Ties stay ranked.
    strengths = {pool: roll.faces(pool)[:depth] for pool in RANKING if roll.in_play(pool)}
    if len(strengths) == 1:
        return "discipline", 0, "Discipline dominates: no other pool is thrown."
    first, second, *_ = sorted(strengths, key=strengths.__getitem__, reverse=True)
    ours, theirs = strengths[first], strengths[second]
    name, rival = first.title(), second.title()
    at = next((at for at, face in enumerate(ours) if theirs[at : at + 1] != (face,)), None)
    if at is None:
        level = f" at {_run(ours)}" if ours else ""
        return first, 0, f"{name} dominates: it is level with {rival}{level}, and ranks higher."
    if not theirs:
        return first, at, f"{name} dominates: no other pool has a die left."
    ran_out = ", with no die left" if at == len(theirs) else ""
    why = f"{_run(ours[: at + 1])} beats {rival}'s {_run(theirs[: at + 1])}{ran_out}"
    return first, at, f"{name} dominates: {why}."


def _run(faces: tuple[int, ...]) -> str:
    return "-".join(map(str, faces))


def told(campaign: AshesCampaign, roll: Roll) -> str:
    """The whole result, for the journal."""
    if not roll.others:
        verdict = judge(roll)
        return f"{verdict.headline}. {verdict.reason}"
    results, said = outcomes(roll), []
    for side in roll.sides:
        verdict, name = judge(side), campaign.character(side.who).called
        successes = counted(verdict.successes, "success", "successes")
        said.append(f"{name} has {successes} and {BECOMES[results[side.who]]}. {verdict.reason}")
    pain = counted(judge(roll).pain_successes, "success", "successes")
    opening = f"Pain has {pain}." if roll.in_play("pain") else "The most successes win."
    return "\n".join([opening, *said])
