"""Tests the GM's notebook through the window."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtTest import QTest

from pipkeeper.exchange.pipkeeper_json import characters_json, read_campaign
from pipkeeper.exchange.samples import sample_campaign
from pipkeeper.games import RULESETS
from pipkeeper.play.handout import current_handout
from pipkeeper.store.errors import FileProblem
from pipkeeper.ui.notebook.page_list import roll_button_rectangle
from support.character_files import exported_json
from support.player import LEFT_BUTTON, each_game


def titles(pages):
    """Return the titles of these notebook pages."""
    return [page.title for page in pages]


def listed(player):
    """Return the titles in the notebook's list of pages."""
    return titles(player.view.notebook.contents.content.list.pages)


def test_a_threat_is_made_in_mid_play_by_keyboard_and_undone_like_anything_else(ashes):
    start = ashes.saved
    ashes.key("Ctrl+Shift+N")
    ashes.choose_from_menu("A threat")
    ashes.type("The <b>Dogs</b>")
    ashes.key("Return")
    ashes.type("Barking.")
    ashes.key("Tab")
    ashes.type("Only one is real.")
    ashes.enter_number("Its Pain", 5)
    ashes.key("Ctrl+Shift+A")
    ashes.restart()
    page = ashes.saved.notebook[-1]
    assert (page.kind, page.title, page.text) == ("threat", "The <b>Dogs</b>", "Barking.")
    assert (page.secret, page.dice, page.pinned, page.revealed) == (
        "Only one is real.",
        5,
        True,
        False,
    )
    assert ashes.view.pinned.list.pages[-1] == page
    assert ashes.find("Secret").storable_text() == page.secret
    assert not ashes.entries
    ashes.throw("111 44444")
    assert ashes.entries[0].headline == "Junia Hale against The <b>Dogs</b>"
    while ashes.button("Undo").isEnabled():
        ashes.click("Undo")
    assert ashes.saved == start


@each_game
def test_the_samples_first_threat_goes_into_the_roll_with_one_click(player, game):
    player.click(f"Try the sample of {game}")
    scene, threat = player.controller.campaign.notebook[:2]
    player.open_pinned(scene.title)
    player.click("Start this scene")
    player.click(f"{threat.title} ›")
    player.click("Bring into the roll")
    if game == "The Pool":
        player.click("keeper of the Gannet")
    if game == "Houses":
        player.choose_from("Dice of Ysolde", "Beauty 5")
        for wagers in player.controls("Wager for "):
            player.wager(0, wagers.accessibleName())
    player.key("Ctrl+R")
    heading, roll = player.view.journal.model.rows
    assert (heading.heading, heading.remark) == (scene.title, "Name not revealed")
    assert [mention.title for mention in roll.entry.first.against] == [threat.title]
    assert scene.title in player.view.status.text()


def test_a_pinned_threat_goes_into_the_roll_without_leaving_the_sheet(ashes):
    pages = ashes.view.pinned.list
    row = QRectF(pages.visualRect(pages.model().index(4)))
    QTest.mouseClick(
        pages.viewport(), LEFT_BUTTON, pos=roll_button_rectangle(row).center().toPoint()
    )
    assert ashes.button("Roll 10 dice")
    assert ashes.view.sheet.isVisible()


@pytest.mark.parametrize("game", RULESETS)
def test_each_sample_has_an_adventure(game):
    pages = sample_campaign(RULESETS[game]).notebook
    assert {page.kind for page in pages} == {"person", "threat", "place", "scene", "note"}
    assert all(page.text and page.secret and not page.revealed for page in pages)
    assert pages[0].pinned


def test_searching_finds_titles_first_and_secrets_too_and_can_make_the_missing_page(pool):
    pool.key("Ctrl+B")
    pool.type("CRAKE")
    assert listed(pool) == ["Harbour master Crake", "The stair of ninety steps", "The lamp room"]
    pool.choose("Which pages", "Scenes")
    assert listed(pool) == ["The stair of ninety steps", "The lamp room"]
    pool.find("Search the notebook").setFocus()
    pool.key("Down", "Down", "Return")
    assert pool.find("Title").text() == "The lamp room"
    pool.key("4")
    assert not pool.controller.is_typing
    pool.key("Ctrl+B")
    pool.type("Old Nan")
    pool.click("+ New page")
    pool.choose_from_menu("A person")
    assert (pool.saved.notebook[-1].title, pool.saved.notebook[-1].pinned) == ("Old Nan", False)


def test_pages_are_ordered_pinned_copied_and_deleted(ashes):
    ashes.key("Ctrl+5", "End", "Alt+Shift+PgUp")
    assert titles(ashes.view.pinned.list.pages)[-2:] == ["The Harvest", "Mother Sedge"]
    ashes.key("Ctrl+Shift+P")
    assert "The Harvest" not in titles(ashes.view.pinned.list.pages)
    ashes.open_pinned("Mother Sedge")
    ashes.click("More for this page")
    ashes.choose_from_menu("Make a copy")
    assert ashes.find("Title").text() == "Mother Sedge (copy)"
    ashes.click("More for this page")
    ashes.choose_from_menu("Delete")
    assert len(listed(ashes)) == len(ashes.saved.notebook) == 9
    ashes.click("Undo")
    assert ashes.find("Title").text() == "Mother Sedge (copy)"


def test_aspects_are_typed_one_to_a_line(blooded):
    blooded.open_pinned("Steward Pellam")
    blooded.fill("Their aspects", "Limps ")
    blooded.key("Return", "Return")
    blooded.type("Hums")
    blooded.controller.save()
    assert blooded.saved.find_page(2).aspects == ("Limps", "Hums")
    assert blooded.find("Their aspects").storable_text() == "Limps \n\nHums"


def test_showing_reveals_a_page_and_hiding_it_takes_it_off_the_screen(pool):
    pool.open_pinned("The turning tide")
    page = pool.saved.find_page(2)
    button = pool.button("Reveal and show")
    point = button.mapTo(pool.window, button.rect().center())
    QTest.mouseDClick(pool.window.windowHandle(), LEFT_BUTTON, pos=point)
    pool.process_events()
    assert current_handout(pool.controller.situation)[:2] == (page.title, page.text)
    pool.click("Stop showing")
    assert (current_handout(pool.controller.situation), pool.saved.find_page(2).revealed) == (
        None,
        True,
    )
    pool.key("F6")
    assert current_handout(pool.controller.situation)
    pool.click("Revealed")
    assert current_handout(pool.controller.situation) is None


def test_a_picture_dropped_on_a_page_is_the_pages_and_stays_out_of_a_characters_export(
    pool, tmp_path
):
    picture = QImage(3200, 2000, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "map.png"))
    party = pool.saved.characters
    pool.open_pinned("The turning tide")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "map.png"))])
    copy, no_keys = Qt.DropAction.CopyAction, Qt.KeyboardModifier.NoModifier
    pool.window.dropEvent(QDropEvent(QPointF(), copy, data, LEFT_BUTTON, no_keys))
    pool.click("Pinned")
    pool.restart()
    key = pool.saved.find_page(2).picture
    assert QImage.fromData(pool.controller.portrait(key)).size().toTuple() == (1920, 1200)
    assert key
    assert pool.saved.characters == party
    assert key in json.loads(exported_json(pool.file))["portraits"]
    assert key.encode() not in characters_json(pool.controller.snapshot(), party)
    pool.click("The page's picture")
    pool.choose_from_menu("Remove")
    assert not pool.saved.find_page(2).picture


def test_a_narrow_window_shows_one_of_sheet_and_notebook_and_a_wide_one_both(ashes):
    def shown():
        return ashes.view.sheet.isVisible(), ashes.view.notebook.isVisible()

    ashes.open_pinned("The toll bridge")
    assert shown() == (False, True)
    ashes.pick("Junia")
    assert shown() == (True, False)
    ashes.key("Ctrl+B", "Ctrl+PgDown")
    assert shown() == (True, False)
    ashes.window.resize(1920, 1080)
    ashes.process_events()
    assert shown() == (True, True)
    assert ashes.view.roll_column.width() <= 600
    ashes.window.resize(1280, 720)
    ashes.process_events()
    assert (shown(), ashes.window.width()) == ((True, False), 1280)


@pytest.mark.parametrize("percent", [100, 150])
def test_the_notebook_and_the_journals_rows_fit_the_smallest_window(blooded, percent):
    blooded.window.set_preferences(text_percent=percent)
    for keys in (["Ctrl+B"], ["Down", "Down", "Return"], ["Ctrl+J"], ["Ctrl+F"], ["Ctrl+E"]):
        blooded.key(*keys)
        assert blooded.window.size().toTuple() == (1280, 720), keys
        assert blooded.window.minimumSizeHint().height() <= 720


def test_the_notebooks_export_has_the_secrets_and_says_so(ashes, tmp_path):
    ashes.use_menu("Export the notebook")
    ashes.pick_file(tmp_path / "notes.md")
    written = (tmp_path / "notes.md").read_text(encoding="utf-8")
    assert "For the GM alone" in written
    assert "## The Tollkeeper\n\n*Threat · Pain 3 · Not revealed*" in written
    assert "**Secret:** All that is left of a god of crossings." in written


@pytest.mark.parametrize(
    ("change", "cause"), [({"id": 1}, "id of its own"), ({"dice": 99}, "Pain")]
)
def test_an_export_with_an_impossible_page_is_refused(ashes, tmp_path, change, cause):
    document = json.loads(exported_json(ashes.file))
    document["campaign"]["notebook"][1] |= change
    (tmp_path / "bad.json").write_text(json.dumps(document))
    with pytest.raises(FileProblem, match=cause):
        read_campaign(tmp_path / "bad.json", RULESETS)
