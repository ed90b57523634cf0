"""Tests The Pool's listed traits, the uncounted name, and traits among new or pasted words."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import sessions
from pipkeeper.rules.pool.state import characters_in_play
from pipkeeper.ui import theme
from support.character_files import trait_bonuses


@pytest.fixture
def ada(pool, qapp):
    """Yield a player with a new character who has “duelist” +2, “reads maps” +1 and 7 dice."""
    pool.key("Ctrl+N")
    pool.type("Ada")
    paste(pool, "A <u>duelist</u> (+2) who <u>reads maps</u> (+1).")
    yield pool
    qapp.clipboard().clear()


def paste(player, html):
    """Paste this HTML over the whole of the selected character's story."""
    data = QMimeData()
    data.setHtml(html)
    QApplication.clipboard().setMimeData(data)
    player.find("Description").setFocus()
    player.key("Ctrl+A", "Ctrl+V")


def sheet(player):
    """Save the typing, and return the newest character's sheet from the file."""
    player.controller.save()
    return player.saved.characters[-1].sheet


def end_session(player):
    """End the session by calling the rule, skipping the window's steps."""
    player.controller.apply_rule(
        lambda campaign: sessions.end_session(
            campaign, Faces((1,) * len(characters_in_play(campaign)))
        )
    )
    player.process_events()


def test_a_listed_trait_is_added_bought_reworded_and_removed(ada):
    ada.click("List a trait")
    ada.type("Owes the guild")
    ada.key("Return")
    ada.click("Raise Owes the guild")
    assert (trait_bonuses(sheet(ada))[-1], sheet(ada).pool) == (("Owes the guild", 1), 6)
    assert "5 / 50 words" in ada.visible_text()
    assert ada.button("Owes the guild +1").isEnabled()
    ada.fill("Listed trait", "Owes no one")
    assert trait_bonuses(sheet(ada))[-1] == ("Owes no one", 1)
    ada.fill("Listed trait", "")
    ada.key("Tab")
    assert ada.find("Listed trait").text() == "Owes no one"
    end_session(ada)
    ada.click("Remove the trait Owes no one")
    ada.click("Remove it")
    assert (len(sheet(ada).traits), sheet(ada).pool) == (2, 7)


@pytest.mark.parametrize("keys", [["Return"], ["a", "Escape"]])
def test_listing_can_be_left_with_nothing_added(ada, keys):
    ada.click("List a trait")
    ada.key(*keys)
    assert not ada.controls("New listed trait")
    assert len(sheet(ada).traits) == 2


def test_a_story_too_long_only_by_its_name_names_the_house_rule(ada):
    ada.find("Description").setFocus()
    ada.key("Ctrl+End")
    ada.type(" Ada" + " a" * 45)
    assert "would fit under the house rule" in ada.visible_text()
    ada.use_menu("House rules")
    ada.click("The character's name is not counted")
    ada.click("Play by these")
    assert "50 / 50 words" in ada.visible_text()
    assert ada.button("Roll").isEnabled()


def test_the_count_says_when_it_cannot_count_a_script(ada):
    ada.find("Description").setFocus()
    ada.key("Ctrl+End")
    ada.type(" เธอเป็นคนขับเรือ")
    assert "cannot count words in this script" in ada.visible_text()


@pytest.mark.parametrize("delete_first", [False, True])
def test_the_same_story_pasted_over_itself_keeps_its_traits(ada, delete_first):
    end_session(ada)
    if delete_first:
        ada.find("Description").setFocus()
        ada.key("Ctrl+A", "Delete")
        ada.click("Remove it")
    paste(ada, "A <u>duelist</u> (+2) who <u>reads old maps</u> (+1). She <u>sings</u> (+1).")
    assert ada.top is ada.window
    bonuses = [(trait.bonus, trait.fixed) for trait in sheet(ada).traits]
    assert (bonuses, sheet(ada).pool) == ([(2, 2), (1, 1), (1, 0)], 7)


def test_a_trait_among_new_words_shows_its_underline_on_the_highlight(ada):
    end_session(ada)
    paste(ada, "A <u>duelist</u> who <u>reads maps</u>. Now <u>runs an inn</u> as a cover.")
    editor, trait = ada.find("Description"), sheet(ada).traits[-1]
    picture = editor.grab().toImage()

    def rows_of_one_colour(start, end):
        left, right = (
            editor.cursorRect(editor.cursor_selecting(index, index)) for index in (start, end)
        )
        area = left.united(right).translated(editor.contentsRect().topLeft()).adjusted(2, 2, -2, -2)
        rows = (
            {picture.pixelColor(x, y).name() for x in range(area.left(), area.right())}
            for y in range(area.top(), area.bottom())
        )
        return {colours.pop() for colours in rows if len(colours) == 1}

    tint = theme.colour("new_tint").name()
    before, within = (
        rows_of_one_colour(index, index + 3) for index in (trait.start - 4, trait.start)
    )
    assert tint in before & within
    assert any(QColor(name).lightness() < 160 for name in within - before)
