"""Tests the help for newcomers: editions, the character guide, the rules and the guided scene."""

import re

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from pipkeeper.games import GAMES
from pipkeeper.labels.lookup import labels_of
from support.lessons import DICE, LESSONS, make_move
from support.player import each_game


def start_campaign(player, game, edition=""):
    """Start a campaign of this game, and add a new character."""
    player.click(f"Start a campaign of {game}")
    if edition:
        player.click(f"Edition: {edition}")
    player.click("Start")
    player.key("Ctrl+N")


def guide_step(player):
    """Return the title of the character guide's step, or None if the guide is hidden."""
    guide = player.view.guide
    return guide.content.step.title if guide.isVisible() else None


def test_a_campaign_starts_in_the_edition_that_is_chosen(player):
    start_campaign(player, "The Pool", "The revised")
    assert (player.saved.house_rules.free_name, player.saved.characters[0].sheet.pool) == (True, 15)


def test_changing_the_responses_offers_to_change_the_party(ashes):
    ashes.use_menu("House rules")
    ashes.click("Edition: Three")
    ashes.click("Play by these")
    ashes.click("Change the party")
    sheets = [character.sheet for character in ashes.saved.characters]
    assert [(sheet.fight, sheet.flight) for sheet in sheets] == [(1, 2), (2, 1), (2, 1), (1, 2)]
    assert sheets[2].flight_checked == 1


def test_a_character_of_the_pool_is_led_from_a_name_to_what_a_bonus_means(player):
    start_campaign(player, "The Pool")
    assert guide_step(player) == "Name"
    player.type("Maud")
    player.click("Step: Story")
    player.click("Example")
    assert "What did they do for a living" in player.visible_text()
    player.type(
        "A ferrywoman who knows every shoal, and keeps her drowned brother's knife in her boot"
    )
    assert guide_step(player) == "Traits"
    player.key("Ctrl+U", "Ctrl+Home", "Ctrl+Right", "Right", "Ctrl+U")
    assert guide_step(player) == "Traits"
    player.click("Step: Bonuses")
    player.click("Raise ferrywoman", 2)
    player.click("Raise boot", 2)
    assert "With your last 4 dice wagered too, about three times in four." in player.visible_text()
    player.restart()
    assert guide_step(player) == "Bonuses"
    player.throw("22")
    assert not guide_step(player)


def test_the_guide_follows_the_field_and_goes_when_an_ashes_character_is_ready(player):
    start_campaign(player, "Ashes")
    player.type("Sparrow")
    for field in ("Concept", "First Knack", "Second Knack", "Edge"):
        player.view.sheet.body.fields[field.lower().replace(" ", "_")].setFocus()
        player.type("x")
    assert guide_step(player) == "Edge"
    player.click("Step: Responses")
    assert "they Fight (lash out) or take Flight" in player.visible_text()
    for field in list(player.view.sheet.body.fields.values())[4:]:
        field.setFocus()
        player.type("x")
    player.key("Ctrl+1")
    assert not guide_step(player)


def test_the_guide_can_be_put_away_or_turned_off(blooded):
    assert not guide_step(blooded)
    blooded.key("Ctrl+N")
    blooded.enter_number("Cunning", 6)
    assert (
        "you can wager 2, for 2 facts, and still win privilege about nine times in ten"
        in blooded.visible_text()
    )
    blooded.click("The character is ready")
    assert not guide_step(blooded)
    blooded.use_menu("Show hints")
    blooded.key("Ctrl+N")
    assert not guide_step(blooded)


@each_game
def test_the_rules_are_one_key_away_on_both_screens_and_are_the_printed_ones(player, game):
    player.click(f"Try the sample of {game}")
    player.key("F5", "Ctrl+3", "F3")
    screen = player.window.menus.view_menu.players_screen
    both = screen.rules.accessibleDescription() + screen.prompts.accessibleDescription()
    for _, words in labels_of(player.controller.rules).brief(player.saved.house_rules):
        assert words in player.find("The rules").toPlainText()
        assert words in both
    assert (
        not player.find("The rules")
        .parent()
        .geometry()
        .intersects(
            player.view.roll_column.rect().translated(
                player.view.roll_column.mapTo(player.view, QPoint())
            )
        )
    )
    player.key("Escape")
    assert not player.controls("The rules")
    assert player.view.roll_column.isAncestorOf(QApplication.focusWidget())
    assert screen.party.isVisible()


def test_the_games_words_explain_themselves_on_hover_and_on_focus(ashes):
    def hover(widget):
        QToolTip.hideText()
        point = QPoint(20, 20) if widget.height() > 40 else widget.rect().center()
        QApplication.sendEvent(
            widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point))
        )
        return QToolTip.text()

    assert "Primal: the animal drive" in hover(ashes.view.party.viewport())
    assert "Pain: the GM's dice" in hover(ashes.view.roll_column.reason)
    ashes.button("+ Helper").setFocus()
    ashes.key("Tab")
    ashes.qtbot.waitUntil(
        lambda: "Pain: the GM's dice" in QToolTip.text() and "Primal" not in QToolTip.text()
    )
    QToolTip.hideText()


@pytest.mark.parametrize("game", GAMES)
def test_every_capitalised_word_of_the_rules_is_explained(game):
    rules, teaching = GAMES[game].rules, GAMES[game].view().teaching
    brief = " ".join(words for _, words in labels_of(rules).brief(rules.house_rules_type()))
    terms = set(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", brief)) - {"Victory"}
    assert terms
    assert [term for term in terms if not teaching.explain_terms(term)] == []


def test_what_cannot_be_afforded_yet_is_shown_with_its_price(ashes):
    ashes.pick("Dov")
    ashes.click("Edit")
    assert "Mend a Break (3 coins)" in ashes.visible_text()


@each_game
def test_the_guided_scene_is_played_with_the_real_controls(player, game):
    player.click(f"Try the sample of {game}")
    player.click("Begin the guided scene")
    for index, move in enumerate(LESSONS[game]):
        assert "Those dice came out another way" not in player.visible_text()
        make_move(player, move)
        if index == 4:
            player.restart()
    player.click("Finish")
    assert not player.view.lesson.isVisible()
    assert player.saved.table.roll


def test_a_guided_scene_survives_other_dice_and_can_be_left(pool):
    pool.click("Begin the guided scene")
    for name in ("Next", "Bring into the roll", "reads weather"):
        pool.click(name)
    pool.wager(1)
    pool.throw("1111")
    assert "Those dice came out another way" in pool.visible_text()
    pool.key("Ctrl+Z")
    pool.click(DICE)
    assert "STEP 6 OF 9" in pool.visible_text()
    pool.click("Leave the guided scene")
    assert "STEP" not in pool.visible_text()


def test_enter_moves_on_from_a_phrase(ashes):
    ashes.click("Edit")
    ashes.fill("First Knack", "Driving")
    ashes.key("Return")
    ashes.type("x")
    assert ashes.controller.campaign.characters[0].sheet.first_knack == "Driving"
