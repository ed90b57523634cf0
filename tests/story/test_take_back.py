"""Tests that Take back is all or nothing, and that every line stays with its own roll."""

from functools import partial

import pytest

from pipkeeper.rules import gm, notebook, party
from pipkeeper.rules.ashes import coffers, settlement
from pipkeeper.rules.ashes import roll_actions as ashes
from pipkeeper.rules.blooded import risks, sheet_edits
from pipkeeper.rules.blooded.risk_declaration import Declaration as RiskDeclaration
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import roll_actions as pool
from pipkeeper.rules.pool import sessions, traits
from pipkeeper.rules.pool.sheet import Underline
from pipkeeper.rules.refusal import Refusal
from pipkeeper.story.for_players import for_players
from support.random_story import act, entries_of, plan_take_back, take_back

in_ashes = pytest.mark.parametrize("game", ["ashes"])
in_houses = pytest.mark.parametrize("game", ["blooded"])


def traits_of(file, who=1):
    sheet = file.campaign.character(who).sheet
    return [(sheet.wording(trait), trait.bonus) for trait in sheet.traits]


def cut_from_story(file, words):
    """Cut a trait's words out of the first character's story, as the editor would."""
    sheet = file.campaign.character(1).sheet
    start = sheet.description.index(words)
    underlines = [
        Underline(trait.id, *(place - len(words) for place in (trait.start, trait.end)))
        if trait.start > start
        else trait
        for trait in sheet.traits
        if trait.start != start
    ]
    return act(file, traits.write_story, 1, sheet.description.replace(words, ""), underlines)


def add_to_story(file, words):
    sheet = file.campaign.character(1).sheet
    return act(file, traits.write_story, 1, sheet.description + words, sheet.traits)


def pool_roll(file, who, *faces, wager=0):
    declared = pool.Declaration(who, len(faces) - wager, wager=wager)
    return act(file, pool.roll, declared, Faces(faces))


def risk(file, who, face):
    declared = RiskDeclaration(who, extra_dice=2)
    return act(file, risks.roll, declared, Faces((5, face)))


def ashes_roll(file):
    faces = {"discipline": Faces((1, 1, 1)), "pain": Faces((6,))}
    return act(file, ashes.roll, ashes.Declaration(1, 1), faces)


def end_session(file):
    return act(file, sessions.end_session, Faces((1, 1, 1, 1)))


def test_a_cut_goes_back_whole_until_the_story_is_edited_again(file):
    before = file.campaign.character(1).sheet
    cut = cut_from_story(file, "reads weather like a letter")
    act(file, gm.add_note, "Rain.")
    take_back(file, cut)
    assert file.campaign.character(1).sheet == before
    file.undo()
    add_to_story(file, " She hums.")
    with pytest.raises(Refusal, match="changed again since"):
        plan_take_back(file, cut)


def test_words_and_a_bonus_from_one_action_are_not_parted_after_a_roll(file):
    def update(campaign):
        sheet = campaign.character(1).sheet
        moved = [Underline(trait.id, trait.start + 4, trait.end + 4) for trait in sheet.traits]
        written = traits.write_story(campaign, 1, f"Oh. {sheet.description}", moved).campaign
        return traits.set_bonus(written, 1, sheet.traits[-1].id, 1)

    updated = act(file, update)
    pool_roll(file, 1, 2)
    with pytest.raises(Refusal, match="changed again since"):
        plan_take_back(file, updated)


def test_a_bonus_goes_back_after_the_story_has_moved_but_not_after_its_trait_is_gone(file):
    before = traits_of(file), file.campaign.character(1).sheet.pool
    bought = act(file, traits.set_bonus, 1, file.campaign.character(1).sheet.traits[-1].id, 1)
    cut_from_story(file, "her father's brass spyglass")
    with pytest.raises(Refusal, match="changed again since"):
        plan_take_back(file, bought)
    file.undo()
    add_to_story(file, " She hums.")
    take_back(file, bought)
    assert (traits_of(file), file.campaign.character(1).sheet.pool) == before


@in_houses
def test_an_aspect_that_was_reworded_again_is_not_half_restored(file, game):
    edit = act(file, partial(sheet_edits.edit_aspect, phrase="Slow", dice=4), 1, 1)
    act(file, gm.add_note, "Rain.")
    act(file, partial(sheet_edits.edit_aspect, phrase="Slower"), 1, 1)
    with pytest.raises(Refusal, match="changed again since"):
        plan_take_back(file, edit)


def test_a_monologue_joins_its_own_roll_after_a_later_one_is_taken_back(file):
    failed = pool_roll(file, 1, 2)
    take_back(file, pool_roll(file, 2, 3))
    act(file, pool.correct_face, 1, 0, 1)
    act(file, pool.take_monologue, "I hold the light.")
    (told,) = for_players(entries_of(file), file.campaign)
    assert (told.id, told.record.rollers[0].verdict) == (failed.id, "success")
    assert told.lines[-1].quotes == ("I hold the light.",)


@in_houses
def test_facts_join_their_own_risk_after_a_later_one_is_taken_back(file, game):
    missed = risk(file, 1, 1)
    take_back(file, risk(file, 2, 1))
    act(file, risks.correct_face, 1, 1, 6)
    act(file, risks.decide, True, {})
    (told,) = for_players(entries_of(file), file.campaign)
    assert (told.id, told.record.succeeds, len(told.lines)) == (missed.id, True, 3)


def test_a_roll_that_was_taken_back_does_not_return_to_the_tray(file):
    first, second = pool_roll(file, 1, 2), pool_roll(file, 2, 3)
    take_back(file, first)
    take_back(file, second)
    assert file.campaign.table.roll is None


@in_ashes
def test_a_reinstated_roll_keeps_its_later_lines_and_is_never_struck_and_open(file, game):
    act(file, gm.correct_figures, file.rules, None, {"loss": 1})
    before = file.campaign
    roll = ashes_roll(file)
    reinstating = take_back(file, take_back(file, roll))
    act(file, coffers.add_six, "pain")
    act(file, settlement.settle, settlement.SettleChoices())
    with pytest.raises(Refusal, match="Take back the entry itself"):
        plan_take_back(file, reinstating)
    take_back(file, roll)
    assert file.campaign == before


@in_ashes
def test_an_open_roll_is_not_brought_back_over_a_later_one(file, game):
    removal = take_back(file, ashes_roll(file))
    ashes_roll(file)
    with pytest.raises(Refusal, match="would open a roll again"):
        plan_take_back(file, removal)


@in_houses
def test_a_character_who_has_rolled_is_not_removed_and_no_id_is_used_twice(file, game):
    joining = act(file, party.duplicate, 1)
    (copy,) = joining.who
    risk(file, copy, 1)
    risk(file, 2, 1)
    with pytest.raises(Refusal, match="has taken part in the story"):
        plan_take_back(file, joining)
    unused = act(file, party.duplicate, 1)
    take_back(file, unused)
    assert act(file, party.create, file.rules).who == (unused.who[0] + 1,)


def test_a_page_that_is_taken_back_does_not_give_up_its_id(file):
    added = act(file, notebook.create, "note")
    take_back(file, added)
    assert notebook.next_page_id(file.campaign) == added.first.about.page + 1


def test_a_sessions_end_can_be_taken_back_only_until_play_goes_on(file):
    first_end = end_session(file)
    second_end = end_session(file)
    with pytest.raises(Refusal, match="sessions would be muddled"):
        plan_take_back(file, first_end)
    pool_roll(file, 1, 2)
    with pytest.raises(Refusal, match="sessions would be muddled"):
        plan_take_back(file, second_end)
    file.undo()
    take_back(file, second_end)
    assert file.campaign.session == 2
