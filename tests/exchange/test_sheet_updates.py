"""Tests updating a character from a sheet that a player has edited at home."""

import pytest
from msgspec.structs import replace

from pipkeeper.exchange.import_plan import default_choices, find_similar_character, plan_import
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.games import RULESETS
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.validation import validate_campaign
from support.character_files import FORMATS, campaign_with, trait_bonuses

ORLA = (
    "# Orla\n\nA <u>marsh pilot</u> (+2) who <u>owes a fortune</u> (+1) to the queen.\n\n"
    "- Afraid of deep water (+1)\n\nPool: 6\n\n## Notes\n\nHums.\n"
)
ORLA_TRAITS = [("marsh pilot", 2), ("owes a fortune", 1), ("Afraid of deep water", 1)]


class UpdateTrial:
    """Holds a campaign, and the plan for updating it from an edited file."""

    def __init__(self, load, game, campaign):
        self.load, self.game, self.campaign = load, game, campaign

    def import_edited(self, *edits, text=None, **choice):
        """Edit the first character's export, plan the update, and return the new sheet.

        `edits` alternates between words to find and words to put in their place.
        """
        text = text or characters_markdown(FORMATS[self.game], self.campaign.characters[:1])
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        choices = default_choices(self.campaign, self.load(text, "a.md", self.game), update=True)
        self.plan = plan_import(
            self.campaign,
            FORMATS[self.game],
            [initial_focus._replace(**choice) for initial_focus in choices],
        )
        validate_campaign(self.plan.campaign, RULESETS[self.game])
        self.outcome, self.character = self.plan.outcomes[0], self.plan.campaign.characters[0]
        return self.character.sheet


@pytest.fixture
def orla(load):
    """Return an update trial for a campaign whose only character is Orla."""
    return UpdateTrial(
        load, "pool", campaign_with("pool", load(ORLA)).with_character(1, portrait="face")
    )


def trial_with_sample(load, game):
    """Return an update trial for a game's sample campaign."""
    return UpdateTrial(load, game, sample_snapshot(RULESETS[game]).campaign)


@pytest.mark.parametrize("game", RULESETS)
def test_untouched_sheets_change_nothing(load, game):
    trial = trial_with_sample(load, game)
    trial.import_edited(text=characters_markdown(FORMATS[game], trial.campaign.characters))
    assert trial.plan.campaign == trial.campaign
    assert not any(
        outcome.changes or outcome.differences or outcome.refusals
        for outcome in trial.plan.outcomes
    )


def test_homework_is_charged_and_shown(orla):
    sheet = orla.import_edited("queen.", "queen. She <u>reads the tides</u> (+2) now.")
    assert (trait_bonuses(sheet), sheet.pool) == (
        [*ORLA_TRAITS[:2], ("reads the tides", 2), ORLA_TRAITS[2]],
        2,
    )
    assert [(trait.id, trait.paid) for trait in sheet.traits] == [(1, 0), (2, 0), (4, 4), (3, 0)]
    assert orla.outcome.changes == [
        "5 new words: “She reads the tides now”.",
        "“reads the tides” is a new trait at +2, which costs 4 dice.",
        "The pool goes from 6 to 2.",
    ]
    assert (orla.character.portrait, len(orla.plan.campaign.characters)) == ("face", 1)


def test_the_same_file_twice_is_charged_once(orla):
    homework = ORLA.replace("queen.", "<u>queen</u> (+1).")
    orla.import_edited(text=homework)
    orla.campaign = orla.plan.campaign
    assert orla.import_edited(text=homework).pool == 5
    assert not orla.plan.changes_anything


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ((" (+2)", "", " (+1)", ""), ORLA_TRAITS),
        (("marsh pilot", "famous marsh pilot"), [("famous marsh pilot", 2), *ORLA_TRAITS[1:]]),
        (("marsh pilot", "ferrywoman"), [("ferrywoman", 2), *ORLA_TRAITS[1:]]),
        (
            ("Afraid of deep", "Terrified of deep"),
            [*ORLA_TRAITS[:2], ("Terrified of deep water", 1)],
        ),
        (
            ("A <u>marsh pilot</u> (+2) who", "She", "queen.", "queen. <u>Marsh pilot</u> (+2)."),
            [ORLA_TRAITS[1], ("Marsh pilot", 2), ORLA_TRAITS[2]],
        ),
        (
            ("- Afraid of deep water (+1)", "", "queen.", "queen, <u>afraid of deep water</u>."),
            [*ORLA_TRAITS[:2], ("afraid of deep water", 1)],
        ),
        (
            ("A <u>marsh pilot</u> (+2) who", "She", "- Afraid", "- Marsh pilot +2\n- Afraid"),
            [ORLA_TRAITS[1], ("Marsh pilot", 2), ORLA_TRAITS[2]],
        ),
    ],
)
def test_traits_that_stayed_keep_their_bonuses_for_nothing(orla, edits, expected):
    sheet = orla.import_edited(*edits)
    assert (trait_bonuses(sheet), sheet.pool, orla.outcome.refusals) == (expected, 6, [])
    assert {trait.id for trait in sheet.traits} == {1, 2, 3}


def test_another_trait_does_not_inherit_a_lost_bonus(orla):
    sheet = orla.import_edited("<u>marsh pilot</u> (+2)", "woman", "queen.", "<u>queen</u> (+2).")
    assert sheet.pool == 2
    assert "the dice for its +2 do not come back" in " ".join(orla.outcome.changes)


def test_a_refund_pays_for_a_trait_that_stands_before_it(orla):
    orla.import_edited("queen.", "<u>queen</u> (+2).")
    orla.campaign = orla.plan.campaign
    sheet = orla.import_edited(
        "queen</u> (+2)", "queen</u> (+0)", "fortune</u> (+1)", "fortune</u> (+2)"
    )
    assert (sheet.pool, orla.outcome.refusals) == (2, [])


@pytest.mark.parametrize(
    ("state", "edits", "reason"),
    [
        ({}, ("(+2)", "(+3)"), "+3 costs 9 dice, and the pool holds 6"),
        ({}, ("(+2)", "(+1)"), "fixed at +2"),
        ({"open": False}, ("queen.", "<u>queen</u> (+1)."), "bonuses are fixed"),
        ({"dead": True}, ("queen", "king"), "is dead"),
        ({}, ("<u>", "", "</u>", "", "## Traits\n\n- Afraid of deep water (+1)", ""), "no traits"),
    ],
)
def test_what_the_rules_refuse_needs_a_correction(orla, state, edits, reason):
    orla.campaign = orla.campaign.with_sheet(1, **state)
    orla.import_edited(*edits)
    with pytest.raises(Refusal) as refusal:
        orla.plan.action()
    assert reason in str(refusal.value)
    sheet = orla.import_edited(*edits, overruled=True)
    assert orla.plan.action().line.kind == LineKind.CORRECTION
    assert sheet != orla.campaign.characters[0].sheet
    assert (sheet.pool, sheet.dead) == (6, state.get("dead", False))


def test_too_many_words_are_kept_and_remarked_on(orla):
    assert orla.import_edited("queen.", "queen. " + "Row. " * 41).description.endswith("Row.")
    assert "1 word over the limit" in orla.outcome.remarks[0]


def test_tracked_numbers_are_taken_only_when_asked(orla):
    edits = ("Pool: 6", "Pool: 40\n\nWords allowed: 900")
    assert orla.import_edited(*edits) == orla.campaign.characters[0].sheet
    assert [difference.key for difference in orla.outcome.differences] == ["pool", "words_allowed"]
    sheet = orla.import_edited(*edits, taken=frozenset({"pool"}))
    assert (sheet.pool, sheet.words_allowed) == (40, 50)
    assert orla.plan.action().line.kind == LineKind.CORRECTION


def test_what_a_file_leaves_out_is_kept(orla):
    sheet = orla.import_edited(text="Name: ORLA\nPlayer: Sam\nAge: 40")
    assert sheet == orla.campaign.characters[0].sheet
    assert (orla.character.name, orla.character.notes) == ("Orla", "Hums.\nAge: 40")
    assert orla.character.player == "Sam"


def test_ashes_takes_words_and_the_split_but_not_the_strain(load):
    trial = trial_with_sample(load, "ashes")
    before = trial.campaign.characters[0].sheet
    name = trial.campaign.characters[0].name
    sheet = trial.import_edited(
        text=f"# {name}\nEdge: Walks on ash\nFight: 1\nFlight: 4\nPrimal: 5"
    )
    assert sheet == replace(before, edge="Walks on ash", fight=1, flight=4)
    assert [difference.key for difference in trial.outcome.differences] == ["primal"]
    trial.campaign = trial.campaign.with_sheet(1, fight_checked=2)
    trial.import_edited(text=f"# {name}\nFight: 1\nFlight: 4")
    assert "No open Fight response" in trial.outcome.obstacle


def test_houses_takes_aspects_and_virtues_but_not_style(load):
    trial = trial_with_sample(load, "blooded")
    before = trial.campaign.characters[0].sheet
    first, second, *rest = before.aspects
    sheet = trial.import_edited(
        *(first.phrase, "Burns nothing", f"Wisdom {before.wisdom}", "Wisdom 6"),
        *(f"Style:** {before.style}", "Style:** 30"),
        *(f"## {second.phrase}", f"Sore loser\n\nInvoke: At cards.\n\n## {second.phrase}"),
    )
    assert (sheet.wisdom, sheet.style) == (6, before.style)
    assert sheet.aspects[:-1] == (replace(first, phrase="Burns nothing"), second, *rest)
    assert (sheet.aspects[-1].phrase, sheet.aspects[-1].invoke) == ("Sore loser", "At cards.")


def test_the_journal_does_not_quote_a_players_secrets(load):
    trial = trial_with_sample(load, "ashes")
    trial.import_edited("She likes how", "HUSH how", "Game:", "Player: Sam\n\nGame:")
    assert any("HUSH" in change for change in trial.outcome.changes)
    text = trial.plan.action().line.text
    assert "“What lies beneath?” is rewritten." in text
    assert "HUSH" not in text
    assert "She likes" not in text


def test_what_was_written_after_the_sheet_went_home_is_kept_or_pointed_out(orla):
    at_home = characters_markdown(FORMATS["pool"], orla.campaign.characters)
    story = orla.campaign.characters[0].sheet.description
    orla.campaign = orla.campaign.with_character(1, notes="Hums. Owes the GM.")
    orla.campaign = orla.campaign.with_sheet(1, description=f"{story} She has a twin.")
    orla.import_edited("queen.", "queen. Rows well.", text=at_home)
    assert orla.character.notes == "Hums. Owes the GM."
    assert any("The file lacks “She has a twin”" in remark for remark in orla.outcome.remarks)


def test_rewording_the_last_sentence_raises_no_alarm(orla):
    story = orla.campaign.characters[0].sheet.description
    orla.campaign = orla.campaign.with_sheet(1, description=f"{story} She has a twin.")
    orla.import_edited("has a twin", "has a lost twin")
    assert not orla.outcome.remarks


@pytest.mark.parametrize("game", RULESETS)
def test_a_sheet_under_a_new_name_is_recognised(load, game):
    campaign, formats = sample_snapshot(RULESETS[game]).campaign, FORMATS[game]
    *others, last = campaign.characters
    text = characters_markdown(formats, [replace(last, name="Nobody")])
    (imported,) = load(text, "a.md", game)
    assert find_similar_character(campaign, formats, imported) == last
    assert (
        find_similar_character(replace(campaign, characters=tuple(others)), formats, imported)
        is None
    )


@pytest.mark.parametrize(
    ("edits", "loss", "pool"),
    [
        (("<u>queen</u> (+2)", "queen"), "the dice for its +2 come back", 6),
        (("queen</u> (+2)", "queen</u> (+1)"), "goes from +2 to +1, which gives back 3 dice", 5),
        (("<u>marsh pilot</u> (+2)", "marsh pilot"), "the dice for its +2 do not come back", 2),
        (("pilot</u> (+2)", "pilot</u> (+1)"), "goes from +2 to +1 by correction", 2),
    ],
)
def test_what_an_update_takes_away_is_set_apart(orla, edits, loss, pool):
    orla.import_edited("queen.", "<u>queen</u> (+2).")
    assert not orla.outcome.losses
    orla.campaign = orla.plan.campaign
    assert orla.import_edited(*edits, overruled=True).pool == pool
    (sentence,) = orla.outcome.losses
    assert loss in sentence
    assert sentence not in orla.outcome.other_changes
    assert sentence in orla.plan.action().line.text


def test_a_missing_aspect_is_a_loss(load):
    trial = trial_with_sample(load, "blooded")
    character = trial.campaign.characters[0]
    *kept, last = character.sheet.aspects
    fewer = replace(character, sheet=replace(character.sheet, aspects=tuple(kept)))
    trial.import_edited(text=characters_markdown(FORMATS["blooded"], [fewer]))
    assert trial.outcome.losses == [f"“{last.phrase}” is no longer an aspect."]
