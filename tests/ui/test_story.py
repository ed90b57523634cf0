"""Tests scenes, notes, facts, recaps and taking an entry back, through the window."""

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from pipkeeper.exchange.story_markdown import journal_markdown
from pipkeeper.play.handout import current_handout
from support.player import LEFT_BUTTON


def rows(player):
    """Return the heading or the first text of each row in the journal."""
    return [row.heading or row.parts[0].text for row in player.view.journal.model.rows]


def chronicle(player):
    """Return the story as the players get it, in Markdown."""
    return journal_markdown(player.controller.snapshot())


def write(player, keys, words):
    """Press a shortcut, type these words and press Enter."""
    player.key(keys)
    player.type(words)
    player.key("Return")


def click_in_row(player, row, part):
    """Click the "link" or the "dots" in one row of the journal."""
    entries = player.view.journal.list
    index = entries.model().index(row)
    entries.scrollTo(index)
    place = (
        entries.painter.link_rectangle(index)
        if part == "link"
        else entries.painter.menu_dots_rectangle()
    )
    point = place.center() + QPointF(entries.visualRect(index).topLeft())
    QTest.mouseClick(entries.viewport(), LEFT_BUTTON, pos=point.toPoint())
    player.process_events()


def test_a_roll_with_its_settlement_is_one_entry_and_edits_fold_away(ashes):
    ashes.throw("111 666")
    ashes.click("Settle")
    ashes.fill("Notes", "Tired.")
    ashes.throw("112 445")
    ashes.click("Undo")
    (entry,) = ashes.entries
    assert [line.kind for line in entry.lines] == ["roll", "settle"]
    ashes.use_menu("Show edits")
    assert [(entry.kind, entry.is_struck) for entry in ashes.entries] == [
        ("roll", True),
        ("edit", False),
        ("roll", False),
    ]


def test_entries_stand_under_their_scenes_newest_first(pool):
    write(pool, "Ctrl+J", "Before")
    write(pool, "Ctrl+Shift+B", "The quay")
    write(pool, "Ctrl+J", "First")
    write(pool, "Ctrl+J", "Second")
    write(pool, "Ctrl+Shift+B", "The boat")
    assert rows(pool) == ["The boat", "The quay", "Second", "First", "Session 1", "Before"]
    assert chronicle(pool).endswith("Before\n\n### The quay\n\nFirst\n\nSecond\n\n### The boat\n")


def test_what_happened_is_added_after_the_roll_and_edited_later(ashes):
    ashes.throw("112 445")
    ashes.click("Settle")
    click_in_row(ashes, 0, "link")
    ashes.type("The bar lifts.")
    ashes.key("Return")
    assert rows(ashes) == ["The bar lifts."]
    write(ashes, "Ctrl+J", "Later")
    ashes.key("Ctrl+4", "End", "Return")
    ashes.choose_from_menu("Edit the words")
    ashes.type("to cross")
    ashes.fill("What happened", "The bar breaks.")
    ashes.key("Return")
    assert "To cross. *Junia Hale succeeds, at a price.*\n\nThe bar breaks." in chronicle(ashes)
    ashes.restart()
    ashes.click("Undo")
    assert rows(ashes) == ["Later", "The bar lifts."]


def test_a_few_words_between_rolls_give_the_keyboard_back(ashes):
    ashes.throw("112 445")
    ashes.key("Return")
    focused = ashes.window.focusWidget()
    write(ashes, "Ctrl+Shift+J", "It works.")
    assert ashes.window.focusWidget() is focused


def test_a_note_has_several_lines_and_can_be_private_until_it_is_edited(pool):
    pool.key("Ctrl+J")
    pool.type("One")
    pool.key("Shift+Return")
    pool.type("Two")
    pool.click("Private")
    pool.click("Add")
    assert pool.view.journal.model.index(0).data() == "Private One\nTwo"
    assert "One" not in chronicle(pool)
    pool.key("Ctrl+4", "F2")
    pool.click("Private")
    pool.click("Keep these words")
    assert "One  \nTwo" in chronicle(pool)


def test_a_monologue_left_unwritten_can_be_written_afterwards(pool):
    pool.throw("11")
    pool.click("Take the Monologue")
    pool.key("Ctrl+4", "F2")
    pool.fill("Monologue", "I was the light.")
    pool.key("Return")
    assert "> I was the light." in chronicle(pool)


def test_facts_are_added_searched_and_edited_in_any_game(pool):
    def facts():
        fact_list = pool.find("Established facts")
        return [fact_list.item(row).text().split("\n")[0] for row in range(fact_list.count())]

    pool.key("Ctrl+Shift+F")
    for fact in ("Gulls lie.", "The tide is late."):
        pool.fill("A new fact", fact)
        pool.key("Return")
    assert facts() == ["The tide is late.", "Gulls lie."]
    pool.fill("Search the facts", "GULL")
    pool.qtbot.waitUntil(lambda: facts() == ["Gulls lie."])
    pool.key("Tab", "Home")
    pool.click("Edit")
    pool.fill("Fact", "Gulls never lie.")
    pool.key("Return")
    assert facts() == ["Gulls never lie."]


def test_ending_a_session_offers_a_summary_and_the_next_begins_with_it(blooded):
    blooded.open_pinned("The gate of Harrowmere")
    blooded.click("Start this scene")
    blooded.key("Ctrl+Shift+F")
    blooded.fill("A new fact", "It never stops raining.")
    blooded.key("Return", "Escape", "Ctrl+2")
    blooded.click("Edit")
    blooded.click("+ Aspect")
    blooded.type("Soaked")
    blooded.click("End session")
    blooded.click("Reveal “The gate")
    mattered = (
        "• Fact: It never stops raining.\n• Revealed: The gate of Harrowmere.\n"
        "• Ysolde Varr gains the aspect “Soaked”."
    )
    assert mattered in blooded.visible_text()
    blooded.fill("The session's title", "Regrets")
    blooded.fill("The session's summary", "They got in.")
    assert current_handout(blooded.controller.situation) is None
    blooded.click("End the session")
    blooded.restart()
    assert blooded.view.sheet.isVisible()
    assert current_handout(blooded.controller.situation)[:2] == (
        "Regrets",
        f"They got in.\n\n{mattered}",
    )
    assert rows(blooded)[0] == "Session 1: Regrets"
    click_in_row(blooded, 0, "link")
    blooded.fill("The session's title", "No regrets")
    assert "## Session 1: No regrets\n\nThey got in.\n\n" in chronicle(blooded)
    assert chronicle(blooded).count("It never stops raining.") == 1
    write(blooded, "Ctrl+Shift+B", "Breakfast")
    assert current_handout(blooded.controller.situation) is None
    blooded.click("Show to players")
    assert current_handout(blooded.controller.situation).title == "No regrets"


def test_taking_back_an_old_roll_proposes_the_difference_and_can_be_undone(pool):
    pool.wager(3)
    pool.throw("22 345")
    pool.wager(1)
    pool.throw("22 3")
    played = pool.saved
    click_in_row(pool, 1, "dots")
    pool.choose_from_menu("Take back")
    assert "Isaude Marrow, Dice in the pool: 2 → 5" in pool.visible_text()
    assert pool.saved == played
    pool.enter_number("Isaude Marrow, Dice in the pool: 2 → 5", 4)
    pool.click("Take it back")
    assert (pool.sheet("Isaude").pool, pool.saved.table.roll) == (4, played.table.roll)
    assert [entry.is_struck for entry in pool.entries] == [False, False, True]
    assert "*Isaude Marrow fails.*" in chronicle(pool)
    pool.click("Undo")
    assert pool.saved == played
    assert "Things go badly for Isaude Marrow." in chronicle(pool)
