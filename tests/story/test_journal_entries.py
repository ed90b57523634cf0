"""Tests reading the journal's lines as entries, and taking an entry back."""

import random
from functools import partial

import pytest
from msgspec.structs import replace

from pipkeeper.games import RULESETS
from pipkeeper.rules import gm, notebook, party, plain_dice
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.ashes import coffers, roll_actions, settlement
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import roll_actions as pool_rolling
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.journal import LineFilter
from pipkeeper.store.journal_line import EDITS, ROLL_PARTS
from pipkeeper.story.entries import is_about_deleted_characters
from pipkeeper.story.for_players import for_players
from pipkeeper.story.reader import StoryReader
from pipkeeper.story.search import entry_has_words, search_words
from support.campaign_files import copy_old_save
from support.random_play import random_action
from support.random_story import entries_of, plan_take_back, play_random_step

each_game = pytest.mark.parametrize("game", RULESETS)


def chronicle(file):
    """Return the id and the parts of each entry that the players get."""
    return [(entry.id, entry.parts()) for entry in for_players(entries_of(file), file.campaign)]


def correct(file, who, **values):
    """Commit a GM correction, and return its journal entry."""
    file.commit(gm.correct_figures(file.campaign, file.rules, who, values))
    return entries_of(file)[-1]


@each_game
def test_taking_back_the_latest_entry_equals_undoing_it(file, game):
    chance, kinds = random.Random(game), set()
    for _ in range(110):
        if (LineKind.ROLL, True) in kinds:
            play_random_step(chance, file, shared=0.25)
        else:
            # Left to chance, something else nearly always comes between a roll and its end.
            actions = (random_action(chance, file.campaign, file.rules, 0) for _ in range(500))
            file.commit(
                next(
                    action for action in actions if action.line.kind in (LineKind.ROLL, *ROLL_PARTS)
                )
            )
        last = file.journal.line_to_undo()
        entry = last and next(entry for entry in entries_of(file) if entry.lines[-1].id == last.id)
        if not entry or len(file.journal.done_since(entry.id)) != len(entry.lines):
            continue
        played = file.campaign, chronicle(file)
        for _ in entry.lines:
            file.undo()
        undone = file.campaign, chronicle(file)
        for _ in entry.lines:
            file.redo()
        file.commit(plan_take_back(file, entry).action(file.campaign, {}))
        # Unlike Undo, it leaves the id of whatever it removes marked as used.
        same_ids = replace(
            file.campaign,
            highest_deleted_character=undone[0].highest_deleted_character,
            highest_deleted_page=undone[0].highest_deleted_page,
        )
        assert (same_ids, chronicle(file)) == undone, entry.first.text
        file.undo()
        assert (file.campaign, chronicle(file)) == played
        kinds.add((entry.kind, len(entry.lines) > 1))
    assert (LineKind.ROLL, True) in kinds
    assert len(kinds) > 6


@each_game
def test_reading_from_the_end_gives_the_same_entries_as_reading_it_all(file, game):
    chance = random.Random(game)
    for _ in range(180):
        play_random_step(chance, file)
    while not any(entry.outcome for entry in entries_of(file)):
        play_random_step(chance, file)
    whole, reader = entries_of(file)[::-1], StoryReader(file)
    standing = [
        entry
        for entry in whole
        if not entry.first.is_undone
        and entry.kind not in EDITS
        and not is_about_deleted_characters(entry, file.campaign)
    ]
    assert list(reader.read(LineFilter())) == whole
    assert list(reader.read(LineFilter(story_only=True))) == standing
    outcomes = [entry.outcome for entry in standing if entry.outcome]
    assert outcomes
    for words in ("told1", "secret", *outcomes):
        found_ids = sorted(entry.id for entry in reader.read(LineFilter(words, story_only=True)))
        assert found_ids == sorted(
            entry.id
            for entry in standing
            if entry_has_words(entry, file.campaign, search_words(words))
        ), words


@pytest.mark.parametrize("game", ["ashes"])
def test_a_roll_holds_only_what_was_done_to_it_while_it_was_open(file, game):
    def commit_all(*rules):
        for rule in rules:
            file.commit(rule(file.campaign))

    faces = {"discipline": Faces((1, 1, 1)), "pain": Faces((6,))}
    roll = partial(roll_actions.roll, declared=roll_actions.Declaration(1, 1), faces=faces)
    ease = partial(coffers.spend_on_relief, who=2, burden="primal")
    correct(file, None, loss=1, redemption=5)
    commit_all(
        roll,
        partial(plain_dice.throw, faces=Faces((4,))),
        partial(coffers.add_six, pool="pain"),
        lambda campaign: roll_actions.correct_face(campaign, 1, "discipline", 0, 2),
        partial(settlement.settle, choices=settlement.SettleChoices()),
        ease,
        roll,
        partial(gm.abandon_roll, rules=file.rules),
        ease,
    )
    entries = entries_of(file)[1:]
    assert [" ".join(line.kind for line in entry.lines) for entry in entries] == [
        "roll coin face settle",
        "dice",
        "coin",
        "roll",
        "correction",
        "coin",
    ]
    assert [handful.faces for handful in entries[0].dice] == [(2, 1, 1), (6,)]
    commit_all(roll)
    still_open = file.campaign.table.roll
    file.commit(plan_take_back(file, entries[0]).action(file.campaign, {}))
    table = file.campaign.table
    assert (table.loss, table.redemption, table.roll) == (1, 3, still_open)


def test_where_later_play_moved_the_same_number_the_difference_is_proposed(file):
    mistake = correct(file, 1, pool=3)
    correct(file, 1, pool=4)
    correct(file, 2, pool=9)
    plan = plan_take_back(file, mistake)
    ((place, label, present, proposed, changed_since),) = plan.figures
    assert (label, present.value, proposed) == ("Isaude Marrow, Dice in the pool", 4, 7)
    assert changed_since
    with pytest.raises(Refusal, match="must be from 0"):
        plan.action(file.campaign, {place: -1})
    file.commit(plan.action(file.campaign, {place: 8}))
    assert [character.sheet.pool for character in file.campaign.characters] == [8, 9, 7, 6]
    assert file.journal.last().text.endswith("Dice in the pool: 4 → 8.")
    assert [entry_id for entry_id, _ in chronicle(file)] == [2, 3]
    with pytest.raises(Refusal, match="taken back already"):
        plan_take_back(file, entries_of(file)[0])


def test_a_number_that_cannot_go_back_by_the_whole_amount_is_refused(file):
    windfall = correct(file, 1, pool=20)
    correct(file, 1, pool=2)
    with pytest.raises(Refusal, match=r"Dice in the pool is 2 now.*would make it -12"):
        plan_take_back(file, windfall)


def test_a_character_who_has_changed_since_is_not_removed(file):
    file.commit(party.create(file.campaign, file.rules, "Mara"))
    correct(file, 5, pool=3)
    with pytest.raises(Refusal, match="changed again since"):
        plan_take_back(file, entries_of(file)[0])


def test_a_deleted_page_comes_back_to_its_place_and_its_id_is_never_reused(file):
    known = len(file.campaign.notebook)
    for rule in (
        *[partial(notebook.create, kind="note")] * 2,
        partial(notebook.delete, page_id=known + 2),
    ):
        file.commit(rule(file.campaign))
    deletion = entries_of(file)[-1]
    file.commit(notebook.create(file.campaign, "place"))
    file.commit(plan_take_back(file, deletion).action(file.campaign, {}))
    assert [page.id - known for page in file.campaign.notebook[known:]] == [1, 2, 3]


@each_game
def test_the_first_releases_rolls_are_grouped_and_can_be_reworded(tmp_path, game):
    with CampaignFile(copy_old_save(tmp_path, game), RULESETS) as file:
        rolls = [
            entry
            for entry in entries_of(file)
            if entry.kind == LineKind.ROLL and not entry.is_struck
        ]
        assert any(len(roll.lines) > 1 for roll in rolls)
        before = entries_of(file)
        new = replace(rolls[0].wordings()[0], stakes="the gate", outcome="It opens.")
        file.commit(rolls[0].reworded(file.campaign, [new]))
        (match,) = StoryReader(file).read(LineFilter("gate opens"))
        assert match.parts()[0].text.endswith(": the gate")
        file.undo()
        assert entries_of(file)[0].parts() == before[0].parts()
        assert not list(StoryReader(file).read(LineFilter("gate opens", story_only=True)))


def test_the_first_releases_stakes_leave_their_sentence(file):
    file.commit(gm.add_note(file.campaign, "x"))
    text = "Mara rolls for “the “lamp”” with 1 die from the GM. Failure."
    file.journal.write(replace(file.journal.last(), kind=LineKind.ROLL, text=text, quotes=()))
    first = entries_of(file)[0].first
    assert (first.stakes, first.text) == (
        "the “lamp”",
        "Mara rolls with 1 die from the GM. Failure.",
    )


def test_taking_back_a_first_roll_does_not_reopen_a_sheet_that_has_rolled_again(file):
    for _ in range(2):
        declared = pool_rolling.Declaration(1, 1, wager=1)
        file.commit(pool_rolling.roll(file.campaign, declared, Faces((2, 3))))
    before, taking = file.campaign.character(1).sheet, plan_take_back(file, entries_of(file)[-2])
    assert [figure.place for figure in taking.figures] == [(1, "pool")]
    file.commit(taking.action(file.campaign, {}))
    assert file.campaign.character(1).sheet == replace(before, pool=before.pool + 1)


def test_a_private_note_never_reaches_the_players(file):
    def notes_for_players():
        return [entry.first.quotes for entry in for_players(entries_of(file), file.campaign)]

    def set_private(entry, private):
        (wording,) = entry.wordings()
        file.commit(entry.reworded(file.campaign, [replace(wording, private=private)]))

    file.commit(gm.add_note(file.campaign, "Rain."))
    file.commit(gm.add_note(file.campaign, "Crake did it.", private=True))
    public_note, private_note = entries_of(file)
    assert notes_for_players() == [("Rain.",)]
    set_private(public_note, True)
    assert notes_for_players() == []
    set_private(private_note, False)
    assert notes_for_players() == [("Crake did it.",)]
    file.undo()
    assert notes_for_players() == []
