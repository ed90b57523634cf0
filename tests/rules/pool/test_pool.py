"""Corners of The Pool that the worked cases leave out."""

import pytest

from adapters.pool import PoolAdapter
from pipkeeper.rules import gm
from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import Underline
from pipkeeper.rules.pool.words import count_words, new_words
from pipkeeper.rules.refusal import Refusal


def ada(pool, bonus, **house_rules):
    given = {"characters": {"Ada": {"pool": pool, "traits": {"duelist": bonus}}}}
    return PoolAdapter(given, {"buy_any_time": True, **house_rules}).campaign


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1️⃣ ℹ️ go", 1),
        ("ひらがなカナ", 6),
        ("か\u3099", 1),
        ("a剑b", 3),
        ("a---b....c", 3),
        ("- _ '", 0),
    ],
)
def test_counting(text, words):
    assert count_words(text) == words


def test_new_words_ignore_changed_punctuation():
    text = "A bold duelist, and poet."
    assert [text[a:b] for a, b in new_words(text, "A duelist.")] == ["bold", "and poet."]


def test_a_changed_house_rule_refunds_what_was_paid_and_no_step_down_costs():
    campaign = traits.set_bonus(ada(20, 4, raise_cost="difference"), 1, 1, 6).campaign
    campaign = gm.set_house_rules(campaign, RULES, {"raise_cost": "full"}).campaign
    pools = [traits.set_bonus(campaign, 1, 1, to).campaign.character(1).sheet.pool for to in (5, 4)]
    assert pools == [0, 20]


def test_a_trait_pasted_back_keeps_only_its_fixed_bonus_if_the_refund_is_spent():
    campaign = traits.set_bonus(ada(4, 1), 1, 1, 2).campaign
    campaign = traits.write(campaign, 1, "maps", [Underline(2, 0, 4)]).campaign
    campaign = traits.set_bonus(campaign, 1, 2, 1).campaign
    back = traits.write(campaign, 1, "maps duelist", [Underline(2, 0, 4), Underline(1, 5, 12)])
    sheet = back.campaign.character(1).sheet
    assert (sheet.pool, [trait.bonus for trait in sheet.traits]) == (3, [1, 1])


def test_traits_cannot_overlap():
    with pytest.raises(Refusal, match="overlap"):
        traits.write(ada(1, 0), 1, "old maps", [Underline(1, 0, 5), Underline(2, 4, 8)])


@pytest.mark.parametrize("values", [{"pool": -1}, {"pool": "3"}, {"dead": 1}, {"luck": 3}])
def test_a_correction_sets_only_what_a_figure_can_hold(values):
    with pytest.raises(Refusal):
        gm.correct(ada(1, 0), RULES, 1, values)


@pytest.mark.parametrize("length", [50, 20_000])
def test_new_words_are_found_in_a_story_of_any_length(length):
    words = [f"w{number % 97}" for number in range(length)]
    text = " ".join([*words[:20], "a lamp", *words[20:], "w3 ends"])
    assert [text[a:b] for a, b in new_words(text, " ".join(words))] == ["a lamp", "w3 ends"]
