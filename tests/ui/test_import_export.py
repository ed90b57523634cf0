"""Tests import, export and the clipboard, through the window."""

import json
import struct

import pytest
from PySide6.QtCore import QBuffer, QMimeData, Qt
from PySide6.QtGui import QColor, QImage, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from pipkeeper.exchange.pictures import read_picture
from support.character_files import FILES, trait_bonuses
from support.file_drop import drop_files
from support.player import without_mnemonics


@pytest.fixture(autouse=True)
def clipboard(qapp):
    """Yield the clipboard, and clear it after the test."""
    yield qapp.clipboard()
    qapp.clipboard().clear()


def copy_html(clipboard, html):
    """Put this HTML on the clipboard."""
    data = QMimeData()
    data.setHtml(html)
    clipboard.setMimeData(data)


def test_import_previews_is_one_action_and_overwrites_nobody(pool):
    before = pool.saved
    pool.key("Ctrl+I")
    pool.pick_file(FILES / "mara.md")
    assert "disgraced duelist" in pool.visible_text()
    pool.click("Cancel")
    assert pool.saved == before

    drop_files(pool, FILES / "mara.md", FILES / "fari.json")
    pool.find("Characters to import").setCurrentRow(1)
    assert "is taken, so this is Zoë Voss (2)" in pool.visible_text()
    pool.click("Import")
    assert [character.name for character in pool.saved.characters[4:]] == [
        "Zoë Voss",
        "Zoë Voss (2)",
    ]
    pool.click("Undo")
    assert pool.saved == before


def test_one_bad_file_imports_nothing(pool):
    drop_files(pool, FILES / "mara.md", FILES / "foundry.json")
    assert (
        "foundry.json: It is for Ashes of Gods, and this campaign plays The Pool."
        in pool.visible_text()
    )
    assert len(pool.saved.characters) == 4


def test_pasting_from_a_word_processor_into_the_editor(pool, clipboard):
    pool.key("Ctrl+N")
    copy_html(
        clipboard,
        '<b style="font-weight:normal"><span>A </span><span style="text-decoration:underline">'
        "poet</span><span> (+2) who </span><i><u>sings</u></i></b>",
    )
    pool.find("Description").setFocus()
    pool.key("Ctrl+V")
    sheet = pool.saved.characters[-1].sheet
    assert (sheet.description, trait_bonuses(sheet), sheet.pool) == (
        "A poet who sings",
        [("poet", 2), ("sings", 0)],
        8,
    )


def test_copy_as_rich_text_and_paste_as_a_new_character(pool, clipboard):
    pool.key("Ctrl+Shift+C")
    assert "<u>never forgets a debt</u> (+1)" in clipboard.mimeData().html()
    pool.key("Ctrl+Shift+I")
    pool.click("Import")
    first, *_, last = pool.saved.characters
    assert (trait_bonuses(last.sheet), last.sheet.pool, last.notes) == (
        trait_bonuses(first.sheet),
        6,
        first.notes,
    )


def test_an_exported_campaign_opens_as_a_new_one_with_its_journal(ashes, tmp_path):
    ashes.throw("444 611")
    before, path = ashes.saved, ashes.controller.path
    ashes.use_menu("As JSON")
    ashes.pick_file(tmp_path / "all.json")
    ashes.key("Ctrl+O")
    ashes.pick_file(tmp_path / "all.json")
    assert ashes.controller.path != path
    assert ashes.saved == before
    ashes.click("Undo")
    assert ashes.saved.table.roll is None


def test_exporting_one_character(blooded, tmp_path):
    blooded.use_menu("Export as JSON")
    blooded.pick_file(tmp_path / "one.json")
    assert (
        json.loads((tmp_path / "one.json").read_bytes())["characters"][0]["name"] == "Ysolde Varr"
    )
    blooded.use_menu("Export as Markdown")
    blooded.pick_file(tmp_path / "one.md")
    assert "## Keeps every letter (3 dice)" in (tmp_path / "one.md").read_text("utf-8")


def test_a_dropped_photograph_is_turned_upright_and_scaled_down(pool, tmp_path):
    lying = QImage(4000, 3000, QImage.Format.Format_RGB32)
    lying.fill(QColor("red"))
    buffer = QBuffer()
    lying.save(buffer, "JPEG")
    jpeg = bytes(buffer.data().data())
    # The camera's note that says "turn me a quarter to the right".
    exif = b"Exif\0\0MM\0*\0\0\0\x08" + struct.pack(">HHHIHHI", 1, 0x112, 3, 1, 6, 0, 0)
    (tmp_path / "me.JPG").write_bytes(
        jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]
    )
    drop_files(pool, tmp_path / "me.JPG")
    assert read_picture(pool.file.portrait(pool.saved.characters[0].portrait)).size().toTuple() == (
        480,
        640,
    )


def test_a_pdf_that_cannot_be_written_is_an_error_and_spares_the_old_one(
    pool, tmp_path, monkeypatch
):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "old.pdf").write_bytes(b"old")
    pool.key("Ctrl+P")
    monkeypatch.setattr("os.fsync", full)
    pool.top._save_pdf(tmp_path / "old.pdf")
    assert "old.pdf: The disk is full" in pool.visible_text()
    assert (tmp_path / "old.pdf").read_bytes() == b"old"
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("game", ["The Pool", "Ashes", "Houses"])
def test_what_users_write_is_never_taken_for_markup(player, game):
    awkward = "<b>*&amp;%s</b>"
    player.click(f"Try the sample of {game}")
    player.fill("Name", awkward)
    player.use_menu("Retire")
    labels = [label for label in player.window.findChildren(QLabel) if "%s" in label.text()]
    assert labels
    assert all(
        label.textFormat() == Qt.TextFormat.PlainText and awkward in label.text()
        for label in labels
    )
    assert awkward in player.journal[0].text
    tips = [
        widget.toolTip()
        for widget in player.window.findChildren(QWidget)
        if "%s" in widget.toolTip()
    ]
    assert tips
    for tip in tips:
        shown = QTextDocument()
        shown.setHtml(tip)
        assert awkward in shown.toPlainText()
    player.key("Ctrl+Shift+O")
    if game == "Ashes":
        player.pick("Pell")
        player.stage.helper_menu.aboutToShow.emit()
        assert without_mnemonics(player.stage.helper_menu.actions()[0].text()).startswith(awkward)
    if game == "Houses":
        player.click("Edit")
        player.fill("Aspect 1", awkward)
        assert player.find(f"{awkward} +3", QAbstractButton)


def test_the_journal_as_markdown_tells_the_story_as_it_stands(ashes, tmp_path):
    ashes.fill("Name", "*Ada* <b>")
    ashes.throw("666 555")
    ashes.click("Undo")
    ashes.throw("112 445")
    ashes.key("Return", "Ctrl+N")
    ashes.type("Bo")
    ashes.use_menu("End the session")
    ashes.key("Return", "Ctrl+J")
    ashes.type("# Rain & [ash](x)")
    ashes.key("Return")
    ashes.use_menu("As Markdown, the journal")
    ashes.pick_file(tmp_path / "story.md")
    shown = QTextDocument()
    shown.setMarkdown((tmp_path / "story.md").read_text(encoding="utf-8"))
    title, *_, session, roll, joins, later, note = shown.toPlainText().splitlines()
    assert (title, session, later) == ("The Road to Cinder Ford", "Session 1", "Session 2")
    assert roll == "*Ada* <b> succeeds, at a price."
    assert joins == "Bo joins the party."
    assert note == "# Rain & [ash](x)"


def test_a_dot_in_a_name_does_not_lose_the_suffix_or_replace_a_file_unasked(pool, tmp_path):
    pool.use_menu("Save a copy")
    pool.pick_file(tmp_path / "copy v1.2")
    assert (tmp_path / "copy v1.2.pipkeeper").exists()
    older = tmp_path / "v1.2.md"
    older.write_text("Mine")
    pool.use_menu("Export as Markdown")
    pool.pick_file(tmp_path / "v1.2")
    assert older.read_text() == "Mine"
    pool.click("Replace it")
    assert older.read_text(encoding="utf-8").startswith("# Isaude")


def test_a_campaign_made_from_an_export_says_so_and_can_be_told_from_its_twin(pool, tmp_path):
    pool.use_menu("As JSON")
    pool.pick_file(tmp_path / "all.json")
    pool.window.files.open(tmp_path / "all.json")
    assert pool.view.toast.text().startswith("A new campaign is made from all.json")
    pool.use_menu("Close the campaign")
    assert len({button.text() for button in pool.controls("The Drowned Lighthouse")}) == 2
