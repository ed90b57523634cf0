"""Tests the edge cases of The Pool's rules that the worked cases leave out."""

import pytest

from pipkeeper.rules import gm
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.pool import roll_actions, story_length, traits
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import HouseRules, Sheet, Underline
from pipkeeper.rules.pool.word_count import count_words, new_word_spans
from pipkeeper.rules.refusal import Refusal, why_not
from support.adapters.pool import PoolAdapter


def campaign_with_ada(pool, bonus, **house_rules):
    """Return a campaign whose one character has this pool, and one trait with this bonus."""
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
def test_words_are_counted_across_emoji_scripts_and_punctuation(text, words):
    assert count_words(text) == words


def test_new_words_ignore_changed_punctuation():
    text = "A bold duelist, and poet."
    assert [text[start:end] for start, end in new_word_spans(text, "A duelist.")] == [
        "bold",
        "and poet.",
    ]


def test_a_changed_house_rule_refunds_what_was_paid_and_no_step_down_costs():
    campaign = traits.set_bonus(campaign_with_ada(20, 4, raise_cost="difference"), 1, 1, 6).campaign
    campaign = gm.set_house_rules(campaign, RULES, {"raise_cost": "full"}).campaign
    pools = [traits.set_bonus(campaign, 1, 1, to).campaign.character(1).sheet.pool for to in (5, 4)]
    assert pools == [0, 20]


def test_a_trait_pasted_back_keeps_only_its_fixed_bonus_if_the_refund_is_spent():
    campaign = traits.set_bonus(campaign_with_ada(4, 1), 1, 1, 2).campaign
    campaign = traits.write_story(campaign, 1, "maps", [Underline(2, 0, 4)]).campaign
    campaign = traits.set_bonus(campaign, 1, 2, 1).campaign
    back = traits.write_story(
        campaign, 1, "maps duelist", [Underline(2, 0, 4), Underline(1, 5, 12)]
    )
    sheet = back.campaign.character(1).sheet
    assert (sheet.pool, [trait.bonus for trait in sheet.traits]) == (3, [1, 1])


def test_traits_cannot_overlap():
    with pytest.raises(Refusal, match="overlap"):
        traits.write_story(
            campaign_with_ada(1, 0), 1, "old maps", [Underline(1, 0, 5), Underline(2, 4, 8)]
        )


@pytest.mark.parametrize("values", [{"pool": -1}, {"pool": "3"}, {"dead": 1}, {"luck": 3}])
def test_a_correction_sets_only_what_a_figure_can_hold(values):
    with pytest.raises(Refusal):
        gm.correct_figures(campaign_with_ada(1, 0), RULES, 1, values)


@pytest.mark.parametrize("length", [50, 20_000])
def test_new_words_are_found_in_a_story_of_any_length(length):
    words = [f"w{index % 97}" for index in range(length)]
    text = " ".join([*words[:20], "a lamp", *words[20:], "w3 ends"])
    assert [text[start:end] for start, end in new_word_spans(text, " ".join(words))] == [
        "a lamp",
        "w3 ends",
    ]


@pytest.mark.parametrize(
    ("story", "words"),
    [
        ("Elle porte l'épée qu’il n’a pas", 6),
        ("Qui ? Moi ! Deux choses : « la mer » ; le vent", 8),
        ("Qui\u202f? «\u00a0Moi\u00a0»\u202f! Saint\u00a0Malo", 4),
        ("Un po’ dell'acqua d’un’amica", 4),
        ("¿Quién? ¡Yo! —dijo—y se fue", 6),
        ("„Geht's?“ – Kapitäns- und Lotsenpatent", 4),
    ],
)
def test_an_apostrophe_joins_words_and_spaced_punctuation_is_no_word(story, words):
    assert story_length.counted_words(character_with_story("", story), HouseRules()) == words


def character_with_story(name, story, allowed=50):
    """Return a character with this name, story and word limit."""
    return Character(id=1, name=name, sheet=Sheet(description=story, words_allowed=allowed))


@pytest.mark.parametrize(
    ("name", "story", "words"),
    [
        ("Orla Venn", "Orla Venn keeps Orla's maps, and “Venn’s” debts.", 4),
        ("Rose the Bold", "Rose rose, the bold one. ROSE!", 4),
        ("Jean-Luc O'Hara", "Jean-Luc met Jean and O’Hara.", 3),
        ("Zoë", "Zoe\u0308 and Zoëlla", 2),
        ("Орла", "Орла спит", 1),
        ("Inès", "«\u202fInès\u202f!\u202f» dit l’ami d’Inès", 3),
        ("", "Nobody here", 2),
    ],
)
def test_a_free_name_is_not_counted(name, story, words):
    assert (
        story_length.counted_words(character_with_story(name, story), HouseRules(free_name=True))
        == words
    )
    assert story_length.counted_words(
        character_with_story(name, story), HouseRules()
    ) == count_words(story)


@pytest.mark.parametrize(("allowed", "advised"), [(2, True), (1, False)])
def test_a_story_too_long_only_by_its_name_is_told_of_the_house_rule(allowed, advised):
    refusal = why_not(
        story_length.require_story_fits,
        character_with_story("Ada", "Ada fights on", allowed),
        HouseRules(),
    )
    assert "too long" in refusal
    assert (story_length.FREE_NAME_LABEL in refusal) == advised


def test_a_listed_trait_is_bought_rolled_reworded_and_removed_like_any_other():
    campaign = traits.list_trait(campaign_with_ada(9, 1), 1, " Owes  the guild ").campaign
    campaign = traits.set_bonus(campaign, 1, 2, 2).campaign
    campaign = traits.write_story(campaign, 1, "a duelist", [Underline(1, 2, 9)]).campaign
    campaign = traits.reword_listed_trait(campaign, 1, 2, "Owes nobody").campaign
    sheet = campaign.character(1).sheet
    assert [(sheet.wording(trait), trait.bonus) for trait in sheet.traits] == [
        ("duelist", 1),
        ("Owes nobody", 2),
    ]
    assert story_length.counted_words(campaign.character(1), campaign.house_rules) == 2
    assert roll_actions.dice_counts(campaign, roll_actions.Declaration(1, traits=(1, 2))) == (
        1,
        3,
        0,
    )
    RULES.check_sheet(sheet)
    assert (
        sheet.pool,
        traits.remove_listed_trait(campaign, 1, 2).campaign.character(1).sheet.pool,
    ) == (
        5,
        9,
    )
    assert "needs some words" in why_not(traits.reword_listed_trait, campaign, 1, 2, " ")
    assert "part of the story" in why_not(traits.remove_listed_trait, campaign, 1, 1)
