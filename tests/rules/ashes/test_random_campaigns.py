"""Tests that long random campaigns of Ashes of Gods keep every promise of the rules."""

import random
from collections import Counter

import pytest

from pipkeeper.exchange.samples import sample_campaign
from pipkeeper.rules import gm, party
from pipkeeper.rules.ashes import settlement
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import POOLS, characters_in_play
from pipkeeper.rules.ashes.verdict import judge
from support.adapters.ashes import AshesAdapter
from support.random_play import random_action


def pain_dominates(dice):
    """Return whether Pain dominates, worked out from the rule's wording and not by the app."""
    faces = {
        pool: sorted((die.face for die in dice if die.pool == pool), reverse=True) for pool in POOLS
    }
    return all(faces["pain"] > faces[pool] for pool in POOLS[:3])


def coins_due(before, after, line):
    """Return how much an action must have changed Loss and Redemption."""
    roll = before.table.open_roll
    if line.kind == "settle":
        paying = (
            pain_dominates([die for die in side.dice if not die.removed])
            and pain_dominates([die for die in side.dice if die.coin != "loss"])
            for side in roll.sides
        )
        return int(any(paying)), 0
    if line.kind == "coin" and line.text.startswith("The GM"):
        return -1, 1
    if line.kind == "coin":
        old_discipline, new_discipline = (
            campaign.character(line.who[0]).sheet.discipline for campaign in (before, after)
        )
        return 0, {(2, 3): -3, (1, 2): -4}.get((old_discipline, new_discipline), -1)
    if line.kind == "session" and before.house_rules.redemption_expires:
        return 0, -before.table.redemption
    return 0, 0


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_counters_and_coins_right_and_every_roll_can_be_settled(seed):
    chance, campaign, seen = random.Random(seed), sample_campaign(RULES), Counter()
    for who in (1, 4):
        campaign = campaign.with_sheet(who, discipline=1, fight_checked=2, flight_checked=3)
    if seed % 2:
        campaign = gm.set_house_rules(campaign, RULES, {"redemption_expires": True}).campaign
    for _ in range(2500):
        if len(characters_in_play(campaign)) < 3:
            campaign = party.create(campaign, RULES).campaign
        before = campaign
        campaign, line = random_action(chance, before, RULES, shared=0)
        table = campaign.table
        moved = (table.loss - before.table.loss, table.redemption - before.table.redemption)
        assert moved == coins_due(before, campaign, line), line.text
        assert min(table.loss, table.redemption) >= 0
        for old, new in zip(before.characters, campaign.characters, strict=True):
            sheet = new.sheet
            assert 0 <= sheet.discipline <= 3
            assert 0 <= sheet.primal <= (0 if sheet.crashed else 6)
            assert 0 <= sheet.fight_checked <= sheet.fight
            assert 0 <= sheet.flight_checked <= sheet.flight == 5 - sheet.fight
            assert 0 <= sheet.recovery_days <= sheet.crashes
            assert new == old or not old.sheet.broken
        if table.open_roll:
            first_open = {
                character.id: kind
                for character in campaign.characters
                for kind in character.sheet.open_responses
            }
            settled = settlement.settle(
                campaign, settlement.SettleChoices(responses=first_open)
            ).campaign
            assert settled.table.open_roll is None
        seen.update(
            word
            for word in ("Crashes", "Snaps", "Broken", "recovers", "Loss coin")
            if word in line.text
        )
    assert len(seen) == 5, seen


@pytest.mark.parametrize(
    ("discipline", "pain", "reason", "deciding_die"),
    [
        ([6, 4, 1], [5, 6], "Pain dominates: 6-5 beats Discipline's 6-4.", 1),
        ([5, 4, 2], [5, 4], "Discipline dominates: 5-4-2 beats Pain's 5-4, with no die left.", 2),
        ([6, 1, 1], [4], "Discipline dominates: 6 beats Pain's 4.", 0),
        (
            [5, 4, 4],
            [4, 4, 5],
            "A tie goes to the player. Discipline dominates: it is level with Pain at 5-4-4, and "
            "ranks higher.",
            0,
        ),
    ],
)
def test_the_verdict_says_why(discipline, pain, reason, deciding_die):
    step = {"who": "Ada", "pain": len(pain), "faces": {"discipline": discipline, "pain": pain}}
    verdict = judge(AshesAdapter({"characters": {"Ada": {}}}, {}).roll(step).campaign.table.roll)
    assert (verdict.reason, verdict.deciding_die) == (reason, deciding_die)


def test_a_new_house_rule_does_not_rejudge_an_open_roll():
    step = {"who": "Ada", "pain": 1, "faces": {"discipline": [4, 5, 6], "pain": [4]}}
    campaign = AshesAdapter({"characters": {"Ada": {}}}, {}).roll(step).campaign
    campaign = gm.set_house_rules(campaign, RULES, {"success_ties": "gm"}).campaign
    assert judge(campaign.table.open_roll).success
