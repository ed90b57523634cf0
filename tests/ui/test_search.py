"""Tests the search of the journal, facts, summaries, notebook and sheets, through the window."""

from functools import partial

import pytest

from pipkeeper.play.notebook import current_page, current_summary_session
from pipkeeper.rules import gm, narration, notebook
from support.player import each_game

WORDS = "Père Noël’s mill"


def apply(player, rule, *arguments, **options):
    """Prepare the campaign by a rule, without going through the window."""
    assert player.controller.apply_rule(lambda campaign: rule(campaign, *arguments, **options))


def add_page(player, title, **parts):
    """Add a person to the notebook, and return the page's id."""
    page_id = notebook.next_page_id(player.controller.campaign)
    apply(player, notebook.create, "person", title)
    for part, words in parts.items():
        apply(player, notebook.write, page_id, part, words)
    return page_id


def kinds(rows):
    return [row.result.kind if row.result else row.entry.kind for row in rows]


@pytest.fixture
def everywhere(ashes):
    """Return a player whose campaign has the same words in every kind of place."""
    ashes.pick("Pell")
    ashes.fill("Notes", f"Owes {WORDS}.")
    ashes.pick("Junia")
    add_page(ashes, "A debt", text=f"It is owed at {WORDS}.")
    apply(ashes, gm.add_note, f"They slept at {WORDS}.", private=False)
    apply(ashes, narration.edit_summary, 1, "text", f"{WORDS} burned.")
    ashes.key("Ctrl+E", "Return")
    apply(ashes, narration.add_fact, f"{WORDS} is haunted.")
    return ashes


@pytest.mark.parametrize("query", ["pere", "NOEL'S", "noels père", "Noël’s"])
def test_one_search_finds_every_kind_of_place(everywhere, query):
    rows = everywhere.search(query)
    assert kinds(rows) == ["page", "sheet", "summary", "fact", "note"]
    assert all(WORDS in row.result.excerpt for row in rows[:3])
    assert [rows[2].result.label, *(row.place for row in rows[3:])] == [
        "Summary · Session 1",
        "Session 2",
        "Session 1",
    ]


@pytest.mark.parametrize("by_mouse", [True, False])
def test_each_result_leads_to_its_place(everywhere, by_mouse):
    player, view = everywhere, everywhere.view

    def go_to(number):
        player.search("pere")
        if by_mouse:
            player.click_journal_row(number)
        else:
            player.key(*["Down"] * (number + 1), "Return")

    go_to(0)
    assert view.notebook.isVisible()
    assert current_page(player.controller.situation).title == "A debt"
    go_to(1)
    assert view.sheet.isVisible()
    assert view.sheet.name.text() == "Pell"
    go_to(2)
    assert view.notebook.isVisible()
    assert current_summary_session(player.controller.situation) == 1
    go_to(4)
    assert not player.controls("Search the campaign")
    assert [entry.kind for entry in player.entries] == ["fact", "session", "note"]
    assert view.journal.list.chosen_entry.kind == "note"


def test_a_search_of_one_character_or_session_keeps_to_it(everywhere):
    everywhere.search("pere")
    everywhere.choose("Which session", "Session 1")
    assert kinds(everywhere.view.journal.model.rows) == ["summary", "note"]
    everywhere.choose("Which session", "All")
    everywhere.choose("Whose lines", "Pell")
    assert kinds(everywhere.view.journal.model.rows) == ["sheet"]


def test_her_name_shows_her_page_and_the_last_meeting_without_scrolling(ashes):
    ashes.window.resize(1280, 720)
    for number in range(6):
        add_page(ashes, f"Rumour {number}", text="Mother Sedge knows. " * 30)
    ashes.open_pinned("Mother Sedge")
    ashes.click("Bring into the roll")
    ashes.fill("What is at stake", "Win her trust")
    ashes.key("Ctrl+R")
    ashes.click("Settle")
    ashes.key("Ctrl+E", "Return")
    height = ashes.view.journal.height()
    rows = ashes.search("sedge")
    assert rows[0].result.title == "Mother Sedge"
    assert (rows[3].roll.stakes, rows[3].place) == ("Win her trust", "Session 1")
    assert all(map(ashes.is_whole_in_journal, range(4)))
    assert ashes.view.journal.height() > height
    ashes.click_journal_row(2)
    titles = {row.result.title for row in ashes.view.journal.model.rows if row.result}
    assert {f"Rumour {number}" for number in range(6)} <= titles
    ashes.key("Escape")
    assert ashes.view.journal.height() == height


@pytest.mark.parametrize("later", [40, 260])
def test_an_old_entry_is_shown_among_its_neighbours(pool, later):
    note = partial(gm.add_note, private=False)
    for words in [*["Earlier"] * 20, "The needle", *["Hay"] * later]:
        pool.file.commit(note(pool.file.campaign, words))
    pool.search("needle")
    pool.key("Return", "Return")
    number = pool.view.journal.list.currentIndex().row()
    around = range(number - 1, number + 2)
    rows = pool.view.journal.model.rows
    assert [rows[index].parts[0].text for index in around] == ["Hay", "The needle", "Earlier"]
    assert all(map(pool.is_whole_in_journal, around))
    assert bool(pool.controls("Back to the newest")) == (later > 200)
    if later > 200:
        pool.click("Back to the newest")
    assert pool.entries[0].id == pool.journal[0].id


def test_a_secret_is_found_but_not_quoted(pool):
    add_page(pool, "The aunt", text="Kind.", secret="She is a selkie.")
    (row,) = pool.search("selkie")
    assert row.result[2:] == ("The aunt", "Notebook · Person · Found in its secret", "Kind.")


@each_game
def test_the_words_of_each_games_sheet_are_found(player, game):
    player.click(f"Try the sample of {game}")
    query = {"The Pool": "brass spyglass", "Ashes": "field surgery", "Houses": "every letter"}[game]
    sheets = [
        row.result for row in player.search(query) if row.result and row.result.kind == "sheet"
    ]
    assert [sheet.id for sheet in sheets] == [1]
    assert query in sheets[0].excerpt.lower()


def test_results_follow_undo_and_outlast_a_restart(pool):
    add_page(pool, "The aunt", text="Zither.")
    assert kinds(pool.search("zither")) == ["page"]
    pool.restart()
    assert kinds(pool.view.journal.model.rows) == ["page"]
    pool.click("Undo")
    assert "Nothing in the journal" in pool.visible_text()


@pytest.mark.parametrize("query", ["pere", "noel's"])
def test_the_notebooks_own_search_ignores_accents_and_apostrophes(pool, query):
    add_page(pool, WORDS)
    pool.key("Ctrl+B")
    pool.type(query)
    assert [page.title for page in pool.view.notebook.contents.content.list.pages] == [WORDS]
