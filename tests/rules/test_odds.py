"""Tests the odds against a count of every throw under the real rules, and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod

import icepool
import pytest

from pipkeeper.labels.chance_text import format_average, format_percent
from pipkeeper.rules.ashes import odds as ashes_odds
from pipkeeper.rules.ashes import roll_actions, roll_declaration
from pipkeeper.rules.ashes.state import Help
from pipkeeper.rules.ashes.verdict import judge, outcomes
from pipkeeper.rules.blooded import odds as blooded_odds
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import odds as pool_odds
from support.adapters.ashes import AshesAdapter
from support.adapters.blooded import BloodedAdapter
from support.adapters.pool import PoolAdapter
from support.icepool_odds import as_joint, joint_odds


def throws(dice):
    """Yield every throw with its chance. Throws that differ only in order are yielded once."""
    for faces in combinations_with_replacement(range(1, 7), dice):
        orders = factorial(dice) // prod(map(factorial, Counter(faces).values()))
        yield faces, Fraction(orders, 6**dice)


@pytest.mark.parametrize("dice", range(1, 6))
def test_the_pool_by_counting(dice):
    game = PoolAdapter({"characters": {"Ada": {"pool": 9}}}, {})
    step = {"who": "Ada", "gm_dice": 1, "wager": dice - 1}
    won = sum(
        chance
        for faces, chance in throws(dice)
        if game.roll(step | {"faces": faces}).campaign.table.roll.success
    )
    assert pool_odds.success_chance(dice) == won


@pytest.mark.parametrize("thrown", range(1, 6))
def test_houses_by_counting(thrown):
    game = BloodedAdapter({"characters": {"Ada": {}}}, {})
    step = {"who": "Ada", "extra_dice": thrown + 2, "wager": 2}
    risks = [
        (game.roll(step | {"faces": faces}).campaign.table.roll, chance)
        for faces, chance in throws(thrown)
    ]
    assert blooded_odds.privilege_chance(thrown) == sum(
        chance for risk, chance in risks if risk.has_privilege
    )
    assert blooded_odds.expected_facts(thrown + 2, 2) == sum(
        chance * risk.facts_allowed for risk, chance in risks
    )


@pytest.mark.parametrize("dice", [6, 9, 10, 14])
def test_the_pool_and_houses_against_icepool(dice):
    assert pool_odds.success_chance(dice) == (dice @ (icepool.d6 == 1)).probability(">=", 1)
    assert blooded_odds.privilege_chance(dice) == (dice @ icepool.d6).probability(">=", 10)


@pytest.mark.parametrize("success_ties", ["player", "gm"])
@pytest.mark.parametrize("dominance_ties", ["next_die", "order"])
@pytest.mark.parametrize(
    ("sheet", "declared"),
    [
        ({"discipline": 2, "primal": 1}, {"pain": 1}),
        ({"discipline": 2, "primal": 1}, {"pain": 1, "knack": "minor"}),
        ({"discipline": 2, "primal": 2}, {"pain": 1, "knack": "minor"}),
        ({"discipline": 3}, {"pain": 1, "break_dice": 2}),
        ({"discipline": 2, "recovery_days": 1}, {"pain": 3}),
        ({"discipline": 3}, {"pain": 1, "knack": "major", "helpers": (Help(2, "knack"),)}),
    ],
)
def test_ashes_by_counting(success_ties, dominance_ties, sheet, declared):
    house_rules = {"success_ties": success_ties, "dominance_ties": dominance_ties}
    campaign = AshesAdapter(
        {"characters": {"Ada": sheet, "Bo": {"primal": 1}}}, house_rules
    ).campaign
    declared = roll_declaration.Declaration(1, **declared)
    question = ashes_odds.OddsQuestion.for_roll(roll_declaration.plan_roll(campaign, declared))
    counted = Counter()
    for pools in product(*(list(throws(size)) for size in question.sizes)):
        faces = Faces(tuple(face for pool_faces, _ in pools for face in pool_faces))
        verdict = judge(
            roll_actions.roll_in_order(campaign, [declared], False, faces).campaign.table.roll
        )
        counted[verdict.dominant, verdict.success] += prod(chance for _, chance in pools)
    assert as_joint(ashes_odds.exact_odds(question)) == counted


@pytest.mark.parametrize("sizes", [(3, 2, 2, 4), (2, 0, 4, 5), (1, 3, 3, 3)])
def test_ashes_against_icepool(sizes):
    assert as_joint(ashes_odds.exact_odds(ashes_odds.OddsQuestion(sizes))) == joint_odds(*sizes)


@pytest.mark.parametrize("knack", [None, "minor", "major"])
@pytest.mark.parametrize("sizes", [(3, 4, 2, 9), (3, 18, 24, 15)])
def test_large_rolls_add_up_and_agree_with_the_chart_for_pain(sizes, knack):
    question = ashes_odds.OddsQuestion(sizes, knack, 4)
    odds = ashes_odds.exact_odds(question)
    assert sum(as_joint(odds).values()) == 1
    assert odds.success == ashes_odds.success_chance_against(question, sizes[3])


def test_only_certainty_is_0_or_100_percent():
    tiny = Fraction(1, 10**30)
    chances = [
        Fraction(0),
        tiny,
        Fraction(1, 100),
        Fraction(1, 8),
        Fraction(99, 100),
        1 - tiny,
        Fraction(1),
    ]
    assert list(map(format_percent, chances)) == ["0%", "<1%", "1%", "12%", "99%", ">99%", "100%"]
    assert [format_average(Fraction(0)), format_average(tiny)] == ["0.0", "<0.1"]


def ending(wins, is_level):
    """Return how a shared roll ends for one side."""
    if wins:
        return "success"
    return "standoff" if is_level else "failure"


def as_counted(counts, sides):
    """Return each side's counted chances of success, a standoff and failure."""
    return [
        tuple(counts[side, end] for end in ("success", "standoff", "failure")) for side in sides
    ]


@pytest.mark.parametrize("opposed", [False, True])
@pytest.mark.parametrize("dice", [(2, 3), (1, 2, 1)])
def test_shared_rolls_of_the_pool_by_counting(dice, opposed):
    names, counts = "ABC"[: len(dice)], Counter()
    game = PoolAdapter({"characters": {name: {} for name in names}}, {})
    for thrown in product(*(list(throws(count)) for count in dice)):
        rolls = [
            {"who": name, "gm_dice": len(faces), "faces": faces}
            for name, (faces, _) in zip(names, thrown, strict=True)
        ]
        shared = game.share({"rolls": rolls, "opposed": opposed}).campaign.table.roll
        for roll in shared.rolls:
            level = roll.success and roll.ones == max(other.ones for other in shared.rolls)
            end = ending(roll.who in shared.winners, level)
            counts[roll.who, end] += prod(chance for _, chance in thrown)
    assert pool_odds.shared_roll_chances(dice, opposed) == as_counted(
        counts, range(1, len(dice) + 1)
    )


@pytest.mark.parametrize("dice", [(3, 2), (2, 2, 1)])
def test_contested_risks_by_counting(dice):
    names, counts = "ABC"[: len(dice)], Counter()
    game = BloodedAdapter({"characters": {name: {} for name in names}}, {})
    for thrown in product(*(list(throws(count)) for count in dice)):
        rolls = [
            {"who": name, "extra_dice": len(faces), "faces": faces}
            for name, (faces, _) in zip(names, thrown, strict=True)
        ]
        risk = game.share({"rolls": rolls, "opposed": True}).campaign.table.roll
        for side in risk.sides:
            level = risk.ranked_sides and side.total == risk.ranked_sides[0].total
            end = ending(side.who == risk.privileged_id, level)
            counts[side.who, end] += prod(chance for _, chance in thrown)
    assert blooded_odds.contested_risk_chances(dice) == as_counted(counts, range(1, len(dice) + 1))


@pytest.mark.parametrize("ties", ["player", "gm"])
@pytest.mark.parametrize(("pain", "opposed"), [(3, False), (2, True), (0, True)])
def test_shared_rolls_of_ashes_by_counting(ties, pain, opposed):
    sheets = {"A": {"primal": 1}, "B": {}, "C": {"discipline": 1, "recovery_days": 1}}
    campaign = AshesAdapter({"characters": sheets}, {"success_ties": ties}).campaign
    sides = [
        roll_declaration.Declaration(1, pain, knack="minor"),
        roll_declaration.Declaration(2, knack="major" if pain == 3 else None),
        roll_declaration.Declaration(3),
    ]
    plans = roll_declaration.plan_shared_roll(campaign, sides, opposed).sides
    dice_count, counts = sum(len(plan.dice) - pain for plan in plans) + pain, Counter()
    # Only whether a die is a success matters here, so a 1 and a 4 stand for three faces each.
    for faces in product((1, 4), repeat=dice_count):
        roll = roll_actions.roll_in_order(
            campaign, sides, opposed, Faces(faces)
        ).campaign.table.roll
        for side_and_end in outcomes(roll).items():
            counts[side_and_end] += Fraction(1, 2**dice_count)
    questions = [ashes_odds.OddsQuestion.for_roll(plan) for plan in plans]
    assert ashes_odds.shared_roll_chances(questions, pain, opposed) == as_counted(counts, (1, 2, 3))
