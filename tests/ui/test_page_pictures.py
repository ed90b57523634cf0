"""Tests pasting and dropping pictures on a page, and showing them, through the window."""

import warnings

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from pipkeeper.play.handout import current_handout
from support.notebook_pages import PICTURE, add_page, click_words, open_page
from support.player import LEFT_BUTTON
from support.secret_marks import plain_picture

TEAL = QColor("teal")


@pytest.fixture
def clipboard(qapp):
    qapp.clipboard().setImage(QImage.fromData(plain_picture(TEAL)))
    yield qapp.clipboard()
    qapp.clipboard().clear()


def drop_on(player, widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    rest = (Qt.DropAction.CopyAction, data, LEFT_BUTTON, Qt.KeyboardModifier.NoModifier)
    # The only constructor that PySide 6.9 has is deprecated in later ones.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        QApplication.sendEvent(widget, QDragEnterEvent(QPoint(9, 9), *rest))
    QApplication.sendEvent(widget, QDropEvent(QPointF(9, 9), *rest))
    player.process_events()


def colours_of(widget):
    image = widget.grab().toImage()
    return {image.pixelColor(x, image.height() // 2).name() for x in range(image.width())}


def test_a_pasted_picture_becomes_the_pages_and_can_be_shown_alone(pool, clipboard):
    pool.open_pinned("The turning tide")
    pool.key("Ctrl+V")
    key = pool.saved.find_page(2).picture
    assert QImage.fromData(pool.controller.portrait(key)).pixelColor(5, 5) == TEAL
    pool.click("More for this page")
    pool.choose_from_menu("Reveal and show the picture alone")
    handout = current_handout(pool.controller.situation)
    assert (handout.pictures, handout.picture_size) == ((key,), "alone")
    pool.click("The page's picture")
    pool.choose_from_menu("Show the words too")
    assert current_handout(pool.controller.situation).text


def test_a_picture_pasted_in_a_secret_passage_stays_secret_and_is_one_undo(pool, clipboard):
    page = add_page(pool, text="Rain\n\n> [!secret]\n> The map is here", revealed=True)
    before = pool.saved
    text = open_page(pool, page)
    click_words(pool, text, "is here")
    pool.key("Ctrl+V")
    assert pool.saved.find_page(page).text.endswith("> The map is here\n> ![[picture-1.png]]")
    assert PICTURE in text.toPlainText()
    pool.click("Show to players")
    assert current_handout(pool.controller.situation).pictures == ()
    pool.click("Undo")
    assert pool.saved == before


def test_copied_words_that_come_with_a_picture_are_pasted_as_words(pool, clipboard):
    data = QMimeData()
    data.setText("Rain")
    data.setImageData(clipboard.image())
    clipboard.setMimeData(data)
    page = add_page(pool)
    open_page(pool, page).setFocus()
    pool.key("Ctrl+V")
    pool.controller.save()
    assert (pool.saved.find_page(page).text, pool.saved.find_page(page).picture) == ("Rain", "")


def test_a_clear_picture_dropped_on_the_text_has_a_light_ground_in_the_dark_theme(pool, tmp_path):
    (tmp_path / "ink.png").write_bytes(plain_picture(QColor(0, 0, 0, 0), 200, 120))
    pool.window.set_preferences(theme="dark")
    page = add_page(pool, text="Rain")
    text = open_page(pool, page)
    assert "#fcf9f1" not in colours_of(text)
    drop_on(pool, text.viewport(), tmp_path / "ink.png")
    pool.restart()
    assert pool.saved.find_page(page).text == "Rain\n![[picture-1.png]]"
    assert "#fcf9f1" in colours_of(pool.find("The page's text"))


def test_a_damaged_picture_is_refused_by_name_and_changes_nothing(pool, tmp_path):
    (tmp_path / "map.png").write_bytes(b"not a picture")
    text = open_page(pool, add_page(pool, text="Rain"))
    before = pool.saved
    drop_on(pool, text.viewport(), tmp_path / "map.png")
    assert "map.png" in pool.visible_text()
    assert pool.saved == before


def test_a_picture_that_the_campaign_lacks_is_named_and_never_read_from_disk(pool, tmp_path):
    (tmp_path / "map.png").write_bytes(plain_picture(TEAL))
    text = open_page(pool, add_page(pool, text=f"![map](<{(tmp_path / 'map.png').as_posix()}>)"))
    assert text.toPlainText() == "The picture “map” is not in the campaign."


@pytest.mark.parametrize("way", ["click", "keys", "menu"])
def test_a_secret_map_is_enlarged_for_the_gm_and_not_for_the_players(pool, clipboard, way):
    open_page(pool, add_page(pool, secret="The crypt", revealed=True))
    pool.click("Show to players")
    secret = pool.find("Secret")
    secret.setFocus()
    pool.key("Ctrl+V")
    before = pool.saved, current_handout(pool.controller.situation)
    if way == "click":
        click_words(pool, secret, PICTURE)
    elif way == "keys":
        pool.key("Down", "Return")
    else:
        pool.click("More for this page")
        pool.choose_from_menu("Enlarge the picture")
    assert pool.top is not pool.window
    assert pool.find("The page's picture").height() > pool.window.height() * 0.75
    assert TEAL.name() in colours_of(pool.top)
    assert (pool.saved, current_handout(pool.controller.situation)) == before
    pool.key("Escape")
    assert pool.top is pool.window
