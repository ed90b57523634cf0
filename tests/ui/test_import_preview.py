"""Tests correcting how a written sheet was read, beside the file's text in the preview."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pipkeeper.ui import theme
from pipkeeper.ui.games.pool.story_view import StoryView
from pipkeeper.ui.transfer.file_pane import with_mnemonics
from support.character_files import FILES, FORMATS, trait_bonuses

LEFT = Qt.MouseButton.LeftButton
TOBIAS = "Tobias Wren\nCalling: A lighthouse cook\nPower: Salt obeys him\nPrimal: 2"


@pytest.fixture
def preview(tmp_path):
    """Return a function that previews the import of a text, and returns the view of that text."""

    def open_preview(player, text):
        (tmp_path / "sheet.txt").write_text(text, "utf-8")
        player.key("Ctrl+I")
        player.pick_file(tmp_path / "sheet.txt")
        return player.find("The file's text")

    return open_preview


def margin(view):
    """Return where each line went, as the margin says."""
    return [view.destination(number) for number in range(view.document().blockCount())]


def click_margin(player, view, words):
    """Click the margin beside the line with these words."""
    block = view.document().find(words).block()
    QTest.mouseClick(view.margin, LEFT, pos=view.margin.tag_rect(block).center())
    player.process_events()


def drag_over(player, view, words):
    """Select words with the mouse."""
    found = view.document().find(words)
    points = []
    for position in (found.selectionStart(), found.selectionEnd()):
        cursor = QTextCursor(view.document())
        cursor.setPosition(position)
        points.append(view.cursorRect(cursor).center() + QPoint(1, 0))
    QTest.mousePress(view.viewport(), LEFT, pos=points[0])
    QTest.mouseMove(view.viewport(), points[1])
    QTest.mouseRelease(view.viewport(), LEFT, pos=points[1])
    player.process_events()


def test_a_line_is_sent_to_a_field_in_two_clicks_or_two_keys(ashes, preview):
    view = preview(ashes, TOBIAS)
    assert margin(view) == ["Name", "Notes", "Notes", "Primal"]
    click_margin(ashes, view, "Calling")
    ashes.choose_from_menu("Concept")
    ashes.key("Down", "Return")
    QTest.keyClick(QApplication.activePopupWidget(), "e")
    ashes.process_events()
    assert margin(view) == ["Name", "Concept", "Edge", "Primal"]
    assert view.accessibleDescription() == "Edge"
    assert "Everything in it was understood." in ashes.visible_text()
    ashes.click("Import")
    tobias = ashes.saved.characters[-1]
    assert (tobias.sheet.concept, tobias.sheet.edge) == ("A lighthouse cook", "Salt obeys him")
    assert tobias.notes == ""


def test_selected_words_become_a_trait_that_the_rules_charge_for(pool, preview):
    view = preview(pool, "Name: Ilsa\n\n🐟🐟 A river pilot (+2) who sings (+4).")
    drag_over(pool, view, "river pilot")
    pool.choose_from_menu("Trait")
    assert "4 dice" in pool.visible_text()
    drag_over(pool, view, "sings")
    pool.choose_from_menu("Trait")
    assert "cost 20 dice" in pool.visible_text()
    pool.key("Ctrl+Z")
    pool.click("Import")
    sheet = pool.sheet("Ilsa")
    assert trait_bonuses(sheet) == [("river pilot", 2)]
    assert sheet.pool == pool.saved.house_rules.starting_dice - 4


def test_a_file_is_split_and_joined_at_a_line_and_undo_takes_that_back(pool, preview):
    view = preview(pool, "Ilsa Brand\nA __pilot__, and her brother\nodo\nA __cook__.")
    assert pool.top.windowTitle() == "Import 1 character"
    click_margin(pool, view, "odo")
    pool.choose_from_menu("Begin another character here")
    assert "Import 2 characters" in pool.visible_text()
    assert pool.find("Name").text() == "odo"
    pool.key("Up")
    assert pool.find("Name").text() == "Ilsa Brand"
    click_margin(pool, view, "odo")
    pool.choose_from_menu("Join to the character above")
    assert margin(view) == ["Name", "Story", "Story", "Story"]
    pool.key("Ctrl+Z")
    assert margin(view) == ["Name", "Story", "Name", "Story"]
    pool.click("Import")
    assert [one.name for one in pool.saved.characters[4:]] == ["Ilsa Brand", "odo"]


def test_what_was_typed_on_the_sheet_stays_unless_its_field_is_sent_to(ashes, preview):
    view = preview(ashes, TOBIAS)
    ashes.fill("Name", "Toby")
    click_margin(ashes, view, "Power")
    ashes.choose_from_menu("Edge")
    assert ashes.find("Name").text() == "Toby"
    assert "That replaced" not in ashes.visible_text()
    click_margin(ashes, view, "Calling")
    ashes.choose_from_menu("Name")
    assert "That replaced a change" in ashes.visible_text()
    ashes.key("Ctrl+Z")
    ashes.click("Import")
    assert ashes.sheet("Toby").edge == "Salt obeys him"


def test_a_correction_that_cannot_be_made_changes_nothing(ashes, preview):
    view = preview(ashes, TOBIAS)
    click_margin(ashes, view, "Power")
    ashes.choose_from_menu("Discipline")
    assert "That field takes 1 number" in ashes.visible_text()
    assert margin(view) == ["Name", "Notes", "Notes", "Primal"]


def test_a_loss_is_shown_first_and_a_corrected_name_finds_who_to_update(pool, preview):
    view = preview(
        pool, "Name: Odo\nA __cook__.\nName: Isaude Marrow\nA __keeper of the Gannet Light__."
    )
    assert "“never forgets a debt” is no longer a trait" in pool.visible_text()
    assert not pool.button("Import anyway").hasFocus()
    drag_over(pool, view, "Marrow")
    pool.choose_from_menu("Name")
    assert "no longer a trait" not in pool.visible_text()
    assert not pool.controls("Import anyway")


def test_a_tag_that_is_cut_short_is_whole_in_its_tooltip(ashes, preview):
    view = preview(ashes, "Name: Dov\nWorld ended: Asleep")
    point = view.margin.tag_rect(view.document().lastBlock()).center()
    QTest.mouseMove(ashes.top.windowHandle(), view.margin.mapTo(ashes.top, point))
    assert "What were you doing when the world ended?" in view.margin.toolTip()


def test_json_has_no_text_to_show(pool):
    pool.key("Ctrl+I")
    pool.pick_file(FILES / "fari.json")
    assert not pool.controls("The file's text")


@pytest.mark.parametrize("game", FORMATS)
def test_every_field_has_a_key_of_its_own(game):
    names = [target.label for target in FORMATS[game].all_targets()]
    keys = [text.partition("&")[2][0].lower() for text in with_mnemonics(names)]
    assert len(set(keys) - {" "}) == len(names)


def test_a_trait_that_begins_with_a_new_word_is_coloured_to_its_end(pool, preview):
    pool.window.resize(1280, 720)
    preview(
        pool, "Isaude Marrow\n\nThe last keeper of the Gannet Light, who __reads the weather__."
    )
    story = pool.top.findChild(StoryView)
    end = story.sheet.traits[0].end
    left, right = (story.cursorRect(story.cursor_selecting(at, at)) for at in (end - 3, end))
    image = story.viewport().grab().toImage().copy(left.united(right))
    colours = {image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}
    assert theme.colour("accent").rgb() in colours
