"""Tests choosing a language in the window, and playing on in it."""

import re
from collections import Counter

import pytest
from PySide6.QtWidgets import QAbstractButton, QDialogButtonBox, QMenu

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.languages import ENGLISH, language_codes, language_name, present_language
from pipkeeper.ui import language
from support.player import CLICKS_BEFORE_A_ROLL, each_game, rig_dice, submenu_of, without_mnemonics

TRANSLATED = [code for code in language_codes() if code != ENGLISH]


def choose_language(player, code):
    """Choose a language in the View menu, or with "" the system's."""
    menu = submenu_of(player.action(without_mnemonics(_("Lan&guage"))))
    menu.aboutToShow.emit()
    text = language_name(code) if code else pgettext("language", "Follow the &system")
    (action,) = [action for action in menu.actions() if action.text() == text]
    action.trigger()
    player.process_events()


def menu_titles(player):
    return [without_mnemonics(action.text()) for action in player.window.menuBar().actions()]


def cancel_button_text():
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    return without_mnemonics(buttons.buttons()[0].text())


@pytest.mark.parametrize(
    ("system", "code"),
    [(["de-AT", "en"], "de"), (["ja-JP", "fr-CA"], "fr"), (["en-US", "it"], "en"), (["ja"], "en")],
)
def test_the_window_follows_the_first_system_language_that_it_has(
    player, monkeypatch, system, code
):
    monkeypatch.setattr(language, "system_languages", lambda: system)
    player.restart()
    assert present_language() == code
    assert ("File" in menu_titles(player)) == (code == "en")


def test_the_menu_overrides_the_system_at_once_and_after_a_restart(player, monkeypatch):
    monkeypatch.setattr(language, "system_languages", lambda: ["fr-FR"])
    choose_language(player, "de")
    for _start in range(2):
        assert menu_titles(player)[0] == "Datei"
        assert cancel_button_text() == "Abbrechen"
        assert _("Already have a campaign?").casefold() in player.visible_text().casefold()
        player.restart()
    choose_language(player, "")
    assert (menu_titles(player)[0], cancel_button_text()) == ("Fichier", "Annuler")
    choose_language(player, "en")
    assert (menu_titles(player)[0], cancel_button_text()) == ("File", "Cancel")


def test_a_language_that_is_no_longer_there_gives_the_systems(player):
    player.window.set_preferences(language="tlh")
    player.restart()
    assert menu_titles(player)[0] == "File"


@each_game
def test_play_goes_on_when_the_language_changes_in_the_middle_of_a_roll(player, monkeypatch, game):
    rig_dice(monkeypatch, 1, 5, 6)
    player.click(f"Try the sample of {game}")
    player.pick({"The Pool": "Wick", "Ashes": "Junia", "Houses": "Maelis"}[game])
    for name in CLICKS_BEFORE_A_ROLL[game]:
        player.click(name)
    player.key("F5")
    player.window.activateWindow()
    declared = player.view.roll_column.stage.throw().tray_contents.dice
    choose_language(player, "es")
    assert player.window.menus.view_menu.players_screen.isVisible()
    assert len(player.view.roll_column.stage.throw().tray_contents.dice) == len(declared)

    before = player.saved
    player.key("Ctrl+R")
    rolled, spanish = player.saved, player.verdict
    assert rolled != before
    choose_language(player, "en")
    assert player.saved == rolled
    assert player.verdict != spanish
    # The old menus are gone, or the shortcut would be ambiguous and do nothing.
    player.key("Ctrl+Z")
    assert player.saved == before


def clashing_alt_keys(texts):
    """Return the texts that share their Alt key with another of them."""
    keys = {
        text: match[1].casefold()
        for text in texts
        if (match := re.search("&(.)", text.replace("&&", "")))
    }
    counts = Counter(keys.values())
    return [text for text, key in keys.items() if counts[key] > 1]


def test_a_clash_of_alt_keys_is_found():
    assert clashing_alt_keys(["&Open", "Cl&ose", "&Quit", "Q && A"]) == ["&Open", "Cl&ose"]


@pytest.mark.parametrize("code", language_codes())
def test_no_two_commands_in_a_menu_share_an_alt_key(blooded, code):
    choose_language(blooded, code)
    window = blooded.window
    clashes = []
    # Sitting out changes the Character menu.
    for _state in range(2):
        buttons = [button.text() for button in window.findChildren(QAbstractButton)]
        titles = [action.text() for action in window.menuBar().actions()]
        clashes += clashing_alt_keys(titles + buttons)
        for menu in window.findChildren(QMenu):
            menu.aboutToShow.emit()
            shown = [action.text() for action in menu.actions() if action.isVisible()]
            clashes += clashing_alt_keys(shown)
        blooded.key("Ctrl+Shift+O")
    assert clashes == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_language_menu_says_that_a_model_translated(player, code):
    choose_language(player, code)
    menu = submenu_of(player.action(without_mnemonics(_("Lan&guage"))))
    menu.aboutToShow.emit()
    notice = "Model-translated, not yet checked by native speakers"
    assert menu.actions()[-1].text() == _(notice) != notice
    assert [action.text() for action in menu.actions() if action.isChecked()] == [
        language_name(code)
    ]
