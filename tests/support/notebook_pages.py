"""Adds pages to the notebook of an open campaign, and clicks on their formatted text."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from pipkeeper.rules import notebook
from pipkeeper.rules.action import Action
from support.player import LEFT_BUTTON

# What stands for a picture, or for a task's box, in the plain text of a formatted page.
PICTURE = "\ufffc"


def add_page(player, **fields):
    """Add a page with these fields, and return its id."""

    def add(campaign):
        after, line = notebook.create(campaign, "note")
        page = replace(after.notebook[-1], **fields)
        return Action(replace(after, notebook=(*campaign.notebook, page)), line)

    assert player.controller.apply_rule(add)
    return player.controller.campaign.notebook[-1].id


def open_page(player, page_id):
    """Open a page, and return the box that has its text."""
    player.view.notebook.open(page_id)
    player.process_events()
    return player.find("The page's text")


def click_words(player, box, words, skip=0):
    """Click the start of some words in a page's text or secret, after `skip` others like them."""
    cursor = box.document().find(words)
    for _ in range(skip):
        cursor = box.document().find(words, cursor)
    assert not cursor.isNull(), box.toPlainText()
    cursor.setPosition(cursor.selectionStart())
    QTest.mouseClick(
        box.viewport(), LEFT_BUTTON, pos=box.cursorRect(cursor).center() + QPoint(2, 0)
    )
    player.process_events()
