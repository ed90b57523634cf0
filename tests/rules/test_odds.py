"""The odds against a count of every throw, played through the real rules, and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod

import icepool
import pytest

from adapters.ashes import AshesAdapter
from adapters.blooded import BloodedAdapter
from adapters.pool import PoolAdapter
from icepool_odds import as_joint, joint_odds
from pipkeeper.rules.ashes import odds as ashes_odds
from pipkeeper.rules.ashes import rolling
from pipkeeper.rules.ashes.state import Help
from pipkeeper.rules.ashes.verdict import judge
from pipkeeper.rules.blooded import odds as blooded_odds
from pipkeeper.rules.chance import about, percent
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import odds as pool_odds


def throws(dice):
    """Every throw, with its chance. Throws that differ only in order are played once."""
    for faces in combinations_with_replacement(range(1, 7), dice):
        orders = factorial(dice) // prod(map(factorial, Counter(faces).values()))
        yield faces, Fraction(orders, 6**dice)


@pytest.mark.parametrize("dice", range(1, 6))
def test_the_pool_by_counting(dice):
    game = PoolAdapter({"characters": {"Ada": {"pool": 9}}}, {})
    step = {"who": "Ada", "gm_dice": 1, "wager": dice - 1}
    won = sum(
        c for f, c in throws(dice) if game.roll(step | {"faces": f}).campaign.table.roll.success
    )
    assert pool_odds.success(dice) == won


@pytest.mark.parametrize("thrown", range(1, 6))
def test_houses_by_counting(thrown):
    game = BloodedAdapter({"characters": {"Ada": {}}}, {})
    step = {"who": "Ada", "extra_dice": thrown + 2, "wager": 2}
    risks = [(game.roll(step | {"faces": f}).campaign.table.roll, c) for f, c in throws(thrown)]
    assert blooded_odds.privilege(thrown) == sum(c for risk, c in risks if risk.privilege)
    assert blooded_odds.expected_facts(thrown + 2, 2) == sum(c * r.facts_allowed for r, c in risks)


@pytest.mark.parametrize("dice", [6, 9, 10, 14])
def test_the_pool_and_houses_against_icepool(dice):
    assert pool_odds.success(dice) == (dice @ (icepool.d6 == 1)).probability(">=", 1)
    assert blooded_odds.privilege(dice) == (dice @ icepool.d6).probability(">=", 10)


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
    declared = rolling.Declaration(1, **declared)
    question = ashes_odds.Question.about(rolling.planned(campaign, declared))
    counted = Counter()
    for pools in product(*(list(throws(size)) for size in question.sizes)):
        faces = Faces(tuple(face for own, _ in pools for face in own))
        verdict = judge(rolling.roll_in_order(campaign, declared, faces).campaign.table.roll)
        counted[verdict.dominant, verdict.success] += prod(chance for _, chance in pools)
    assert as_joint(ashes_odds.odds(question)) == counted


@pytest.mark.parametrize("sizes", [(3, 2, 2, 4), (2, 0, 4, 5), (1, 3, 3, 3)])
def test_ashes_against_icepool(sizes):
    assert as_joint(ashes_odds.odds(ashes_odds.Question(sizes))) == joint_odds(*sizes)


@pytest.mark.parametrize("knack", [None, "minor", "major"])
@pytest.mark.parametrize("sizes", [(3, 4, 2, 9), (3, 18, 24, 15)])
def test_large_rolls_add_up_and_agree_with_the_chart_for_pain(sizes, knack):
    question = ashes_odds.Question(sizes, knack, 4)
    odds = ashes_odds.odds(question)
    assert sum(as_joint(odds).values()) == 1
    assert odds.success == ashes_odds.success_against(question, sizes[3])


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
    assert list(map(percent, chances)) == ["0%", "<1%", "1%", "12%", "99%", ">99%", "100%"]
    assert [about(Fraction(0)), about(tiny)] == ["0.0", "<0.1"]
