"""Judges a roll: who won, which pool dominates, and why (A5 to A8, A10, A20, A28, A29)."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.ashes.state import AshesCampaign, HouseRules, Knack, Pool, Roll
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.rules.prose import join_sentences

RollOutcome = Literal["success", "failure", "standoff"]
# When pools are tied, the one that comes first here dominates.
RANKING: tuple[Pool, ...] = ("discipline", "break", "primal", "pain")


class Verdict(NamedTuple):
    """Holds one roller's result against Pain: the successes, the dominant pool and why."""

    successes: int
    pain_successes: int
    success: bool
    dominant: Pool
    # The index, highest first, of the die in the dominant pool that decided dominance.
    deciding_die: int
    reason: str
    # The part of the reason that says why that pool dominates.
    dominance: str

    @property
    def headline(self) -> str:
        """Return the result in a few words, such as "Success, 3 against 2"."""
        if self.success:
            return _("Success, {successes} against {pain}").format(
                successes=self.successes, pain=self.pain_successes
            )
        return _("Failure, {successes} against {pain}").format(
            successes=self.successes, pain=self.pain_successes
        )


def is_success(face: int) -> bool:
    """Return whether a die's face counts as a success, as 1, 2 and 3 do."""
    return face <= 3


def with_knack(successes: int, knack: Knack | None, primal: int) -> int:
    """Return the number of successes after any minor or major use of a Knack."""
    if knack == "minor":
        return max(successes, primal)
    return successes + primal if knack == "major" else successes


def wins(successes: int, pain_successes: int, house_rules: HouseRules) -> bool:
    """Return whether the player's successes beat Pain's. The house rules decide a tie."""
    return successes > pain_successes or (
        successes == pain_successes and house_rules.success_ties == "player"
    )


def judge(roll: Roll) -> Verdict:
    """Return the verdict on one roller against Pain, ignoring any other rollers."""
    has_pain = roll.was_thrown("pain")
    hits = {pool: sum(map(is_success, roll.faces(pool))) for pool in RANKING}
    thrown = sum(hits.values()) - hits["pain"]
    successes = with_knack(thrown, roll.knack, roll.primal)
    success = wins(successes, hits["pain"], roll.house_rules) or not has_pain
    dominant, deciding_die, dominance = _dominant_pool(roll)
    knack = (
        _("The Knack adds {count}.").format(count=roll.primal)
        if roll.knack == "major"
        else _("The Knack lifts {before} to {after}.").format(before=thrown, after=successes)
    )
    tie = _("A tie goes to the player.") if success else _("A tie goes to the GM.")
    # The tie comes before the dominant pool, or it would read as a tie between pools.
    reason = join_sentences(
        knack if successes != thrown else "",
        tie if successes == hits["pain"] and has_pain else "",
        dominance,
    )
    return Verdict(successes, hits["pain"], success, dominant, deciding_die, reason, dominance)


def outcomes(roll: Roll) -> dict[int, RollOutcome]:
    """Return whether each roller succeeds, fails or is in a standoff, by their id."""
    verdicts = {side.who: judge(side) for side in roll.sides}
    most = max(verdict.successes for verdict in verdicts.values()) if roll.opposed else 0
    leaders = [
        who for who, verdict in verdicts.items() if verdict.success and verdict.successes >= most
    ]
    leaders_outcome: RollOutcome = "standoff" if roll.opposed and len(leaders) > 1 else "success"
    return {who: leaders_outcome if who in leaders else "failure" for who in verdicts}


def pays_loss(roll: Roll) -> bool:
    """Return whether settling the roll adds a coin to Loss. A shared roll adds only one (A30)."""
    return any(map(_side_pays_loss, roll.sides))


def _side_pays_loss(roll: Roll) -> bool:
    """Return whether Pain dominates one roller both with and without the Loss coins' changes."""
    untouched = tuple(replace(die, removed=False) for die in roll.dice if die.coin != "loss")
    without_coins = replace(roll, dice=untouched)
    return judge(roll).dominant == "pain" and judge(without_coins).dominant == "pain"


def _dominant_pool(roll: Roll) -> tuple[Pool, int, str]:
    """Return the dominant pool, the index of its deciding die, and a sentence that says why."""
    depth = 1 if roll.house_rules.dominance_ties == "order" else None
    # Tuples compare die by die, and a longer one beats its own beginning. Ties stay ranked.
    strengths = {pool: roll.faces(pool)[:depth] for pool in RANKING if roll.was_thrown(pool)}
    if len(strengths) == 1:
        return "discipline", 0, _("Discipline dominates: no other pool is thrown.")
    first, second, *_rest = sorted(strengths, key=strengths.__getitem__, reverse=True)
    ours, theirs = strengths[first], strengths[second]
    name, rival = pool_name(first), pool_name(second)
    differing = (
        index for index, face in enumerate(ours) if index >= len(theirs) or theirs[index] != face
    )
    deciding = next(differing, None)
    if deciding is None:
        why = (
            _("{pool} dominates: it is level with {rival} at {faces}, and ranks higher.").format(
                pool=name, rival=rival, faces=_hyphenate_faces(ours)
            )
            if ours
            else _("{pool} dominates: it is level with {rival}, and ranks higher.").format(
                pool=name, rival=rival
            )
        )
        return first, 0, why
    if not theirs:
        return (
            first,
            deciding,
            _("{pool} dominates: no other pool has a die left.").format(pool=name),
        )
    our_faces = _hyphenate_faces(ours[: deciding + 1])
    their_faces = _hyphenate_faces(theirs[: deciding + 1])
    if deciding == len(theirs):
        # Translators: {rival} is the pool that has run out of dice to compare.
        why = _(
            "{pool} dominates: {faces} beats {rival}'s {rival_faces}, with no die left."
        ).format(pool=name, faces=our_faces, rival=rival, rival_faces=their_faces)
    else:
        # Translators: for example, "Primal dominates: 6-5 beats Pain's 6-3."
        why = _("{pool} dominates: {faces} beats {rival}'s {rival_faces}.").format(
            pool=name, faces=our_faces, rival=rival, rival_faces=their_faces
        )
    return first, deciding, why


def _hyphenate_faces(faces: tuple[int, ...]) -> str:
    """Return the faces joined by hyphens, such as "6-5-2"."""
    return "-".join(map(str, faces))


def describe_result(campaign: AshesCampaign, roll: Roll) -> str:
    """Describe a roll's whole result for the journal, roller by roller."""
    if not roll.others:
        verdict = judge(roll)
        return f"{verdict.headline}. {verdict.reason}"
    results = outcomes(roll)
    reports = []
    for side in roll.sides:
        verdict = judge(side)
        name = campaign.character(side.who).display_name
        result = _describe_outcome(name, results[side.who], verdict.successes)
        reports.append(join_sentences(result, verdict.reason))
    pain = judge(roll).pain_successes
    opening = (
        ngettext("Pain has {count} success.", "Pain has {count} successes.", pain).format(
            count=pain
        )
        if roll.was_thrown("pain")
        else _("The most successes win.")
    )
    return "\n".join([opening, *reports])


def describe_new_result(campaign: AshesCampaign, roll: Roll) -> str:
    """Describe a roll's result after a coin or a correction has changed its dice."""
    # Translators: {result} is one or more whole sentences.
    return _("Now: {result}").format(result=describe_result(campaign, roll))


def _describe_outcome(name: str, outcome: RollOutcome, successes: int) -> str:
    """Return the sentence that gives one roller's successes and outcome in a shared roll."""
    if outcome == "success":
        return ngettext(
            "{name} has {count} success and succeeds.",
            "{name} has {count} successes and succeeds.",
            successes,
        ).format(name=name, count=successes)
    if outcome == "failure":
        return ngettext(
            "{name} has {count} success and fails.",
            "{name} has {count} successes and fails.",
            successes,
        ).format(name=name, count=successes)
    return ngettext(
        "{name} has {count} success and is in a standoff.",
        "{name} has {count} successes and is in a standoff.",
        successes,
    ).format(name=name, count=successes)
