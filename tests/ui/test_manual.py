"""Tests the manual that F1 opens, and the About dialog."""

import re

from PySide6.QtGui import QAction

from pipkeeper.bundled import resource_path
from pipkeeper.ui.dialogs.manual import ManualDialog, manual_page_titles


def test_f1_opens_the_manual_at_the_game_and_it_is_whole(ashes):
    ashes.key("F1")
    manual = ashes.window.findChild(ManualDialog)
    assert manual.reader.toPlainText().startswith("Ashes of Gods")
    pages = {path.stem: path.read_text("utf-8") for path in resource_path("manual").glob("*.md")}
    assert set(manual_page_titles()) == set(pages) - {"README"}
    assert {
        link for text in pages.values() for link in re.findall(r"\]\(([\w-]+)\.md", text)
    } <= set(pages)
    listed = set(re.split(r"[ ,|]+", pages["keyboard"]))
    shortcuts = [
        keys.toString()
        for action in ashes.window.findChildren(QAction)
        for keys in action.shortcuts()
    ]
    assert set(shortcuts) <= listed
    assert len(set(shortcuts)) == len(shortcuts)


def test_about_credits_the_designers_and_shows_the_licences(player):
    player.use_menu("About")
    text = player.top.reader.toPlainText()
    assert all(
        words in text for words in ("unofficial", "James V. West", "Fred Hicks", "John Wick")
    )
    player.choose("What to read", "Licence: Qt-LGPL")
    assert "LESSER GENERAL PUBLIC LICENSE" in player.top.reader.toPlainText()
