"""Tests rolls kept as data: how they are told, what old files gain, and what players may read."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from pipkeeper.exchange.pipkeeper_json import read_campaign
from pipkeeper.games import RULESETS
from pipkeeper.play.history import CharacterHistory
from pipkeeper.rules import gm, notebook, party
from pipkeeper.rules.ashes import roll_actions as ashes
from pipkeeper.rules.ashes import settlement
from pipkeeper.rules.blooded import risks, style
from pipkeeper.rules.blooded.risk_declaration import AspectReference, Declaration
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import roll_actions as pool
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.format_2 import with_roll_data
from pipkeeper.store.journal import LineFilter
from pipkeeper.story.entries import group_entries
from pipkeeper.story.for_players import for_players
from pipkeeper.story.reader import StoryReader
from pipkeeper.story.roll_telling import tell_roll
from support.campaign_files import SAVES
from support.random_story import act, entries_of, take_back

EVENINGS = Path(__file__).parent / "files" / "evenings-pool.pipkeeper"


def told(file, entry):
    return tell_roll(entry, file.campaign, file.rules)


def short_rows(roll):
    return [(row.name, row.verdict, row.effects) for row in roll.rows]


def as_format_2_wrote_it(file):
    """Return the journal's entries as an upgrade would give them, had format 2 written them."""

    def without_new_fields(line):
        for change in line.changes:
            for values in (change.before, change.after):
                throw = ((values or {}).get("table") or {}).get("roll") or {}
                for side in (throw, *throw.get("others", ())):
                    side.pop("page", None)
        return replace(line, roll=0, record=None, page_words=())

    lines = with_roll_data(map(without_new_fields, file.journal.lines()), file.rules, [])
    return group_entries(lines, file.campaign)


@pytest.mark.parametrize("game", ["ashes"])
def test_a_roll_is_a_row_and_a_sentence_under_the_present_names(file, game):
    threat = next(page for page in file.campaign.notebook if page.title == "The Tollkeeper")
    declared = ashes.Declaration(1, 3, stakes="Cross without paying", against=threat.id)
    act(file, ashes.roll, declared, {"discipline": Faces((1, 2, 2)), "pain": Faces((4, 4, 4))})
    roll = act(file, settlement.settle, settlement.SettleChoices())
    assert [line.roll for line in roll.lines] == [roll.id, roll.id]
    act(file, party.set_detail, 1, "name", "Juno")
    act(file, notebook.write, threat.id, "title", "The Keeper")
    for_gm = told(file, entries_of(file)[0])
    assert short_rows(for_gm) == [("Juno", "Success, at a price", "Loss +1")]
    assert [handful.faces for handful in for_gm.rows[0].dice] == [(1, 2, 2), (4, 4, 4)]
    assert for_gm.sentence == "Against The Keeper, Juno succeeds, at a price."
    (public,) = for_players(entries_of(file), file.campaign)
    assert told(file, public).sentence == "Juno succeeds, at a price."


@pytest.mark.parametrize("game", ["ashes"])
def test_a_crash_in_a_characters_first_session_is_in_their_history(file, game):
    (who,) = act(file, party.create, file.rules, "Wren").who
    act(file, gm.correct_figures, file.rules, who, {"primal": 6})
    faces = {"discipline": Faces((1, 1, 1)), "primal": Faces((6,) * 6), "pain": Faces((1,))}
    act(file, ashes.roll, ashes.Declaration(who, 1), faces)
    roll = act(file, settlement.settle, settlement.SettleChoices())

    def changes():
        history = CharacterHistory(file.past(), file.rules, who, StoryReader(file))
        return history.step(history.past.now).changes

    assert changes() == ("Wren joins the party.", "Wren Crashes.")
    take_back(file, roll)
    assert changes() == ("Wren joins the party.",)


def test_the_evenings_of_format_2_are_told_from_what_their_lines_hold(tmp_path):
    with CampaignFile(Path(shutil.copy(EVENINGS, tmp_path)), RULESETS) as file:
        rolls = [roll for entry in entries_of(file) if (roll := told(file, entry))]
    assert len(rolls) == 9
    assert short_rows(rolls[0]) == [
        ("Bram Oakhand", "Failure", "Pool −5"),
        ("Sister Quill", "Success", ""),
        ("Pip", "Success", "Pool −1"),
        ("Ines Varga", "Success", "Pool +1"),
        ("Bram Oakhand", "Rages, and survives", ""),
    ]
    assert rolls[1].sentence == "Ines Varga and Pip contend, and nobody prevails."
    assert rolls[6].parts == [
        ("turn", "Bram Oakhand accepts death, with a final Monologue."),
        ("quote", "Take the captain to the sea for me, boy. And mind the geese."),
    ]


@pytest.mark.parametrize("version", ["1", "2"])
@pytest.mark.parametrize("game", RULESETS)
def test_every_old_roll_gains_a_record_from_a_file_or_an_export_and_no_text_changes(
    tmp_path, version, game
):
    save = SAVES / version / game
    with CampaignFile(
        Path(shutil.copy(save.with_suffix(".pipkeeper"), tmp_path)), RULESETS
    ) as file:
        file.prepare_to_write()
        lines = list(file.journal.lines())
    released = json.loads(save.with_suffix(".json").read_bytes())["journal"]
    assert [line.text for line in lines] == [line["text"] for line in released]
    rolls = [line for line in lines if line.kind == "roll" and not line.is_undone]
    assert len(rolls) > 5
    for line in rolls:
        faces = [face for dice in line.dice for face in dice.faces]
        recorded = [
            *(dice for side in line.record.rollers for dice in side.dice),
            *line.record.opposition,
        ]
        assert sorted(face for dice in recorded for face in dice.faces) == sorted(faces)
    assert list(read_campaign(save.with_suffix(".json"), RULESETS).journal()) == lines


def test_an_upgrade_gives_a_stray_monologue_back_to_its_own_roll(file):
    failed = act(file, pool.roll, pool.Declaration(1), Faces((2,)))
    take_back(file, act(file, pool.roll, pool.Declaration(2), Faces((3,))))
    act(file, pool.correct_face, 1, 0, 1)
    act(file, pool.take_monologue, "I hold the light.")
    (roll,) = for_players(as_format_2_wrote_it(file), file.campaign)
    assert (roll.id, told(file, roll).parts[-1].text) == (failed.id, "I hold the light.")


@pytest.mark.parametrize("game", ["blooded"])
@pytest.mark.parametrize("read", [entries_of, as_format_2_wrote_it])
def test_a_page_and_its_aspect_are_named_only_while_it_is_revealed(file, game, read):
    def public_words():
        entries = list(for_players(read(file), file.campaign))
        return repr(entries) + repr([told(file, entry) for entry in entries])

    page = act(file, notebook.create, "person", "Duke Hush").first.about.page
    act(file, notebook.set_aspects, page, ["Owes, and “forgets”"])
    act(file, notebook.reveal, page)
    aspect = AspectReference(0, 0, page)
    act(file, style.compel, 1, aspect)
    sides = [
        Declaration(1, extra_dice=1, tagged=(aspect,)),
        Declaration(-1, extra_dice=3, page=page),
    ]
    act(file, risks.roll_shared, sides, True, Faces((1, 1, 1, 6, 6, 6)))
    act(file, risks.decide, True, {})
    assert "Duke Hush's “Owes, and “forgets””" in public_words()
    act(file, notebook.reveal, page, False)
    assert "Hush" not in public_words()
    assert "forgets" not in public_words()
    assert "Opponent prevails over Ysolde Varr." in public_words()
    assert "Hush" not in risks.describe_result(file.campaign, file.campaign.table.roll)
    act(file, notebook.write, page, "title", "Duke Loud")
    act(file, notebook.reveal, page)
    assert "Hush" not in public_words()
    assert "Duke Loud decides that it succeeds." in public_words()


def test_a_deleted_blank_character_leaves_nothing_in_the_journal(file):
    (who,) = act(file, party.create, file.rules).who
    act(file, gm.correct_figures, file.rules, who, {"pool": 3})
    act(file, party.delete, file.rules, who, False)
    assert list(StoryReader(file).read(LineFilter(story_only=True))) == []
    file.undo()
    assert len(list(StoryReader(file).read(LineFilter(story_only=True)))) == 2
