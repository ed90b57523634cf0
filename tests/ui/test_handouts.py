"""Tests how a page and its pictures look on the players' screen."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

from pipkeeper.exchange.picture_ground import on_clear_ground
from pipkeeper.play.handout import offer_show_picture, updates_to_show_players
from pipkeeper.rules import notebook
from pipkeeper.rules.action import Action
from pipkeeper.store.snapshot import portrait_key
from support.secret_marks import plain_picture

TEAL, RED = QColor("teal"), QColor("red")


def show(player, text, *pictures):
    """Show a new page on the players' screen. Its pictures are named 0.png, 1.png and so on."""
    stored = {portrait_key(picture): picture for picture in pictures}

    def add_page(campaign):
        after, line = notebook.create(campaign, "place", "The ford")
        names = tuple((f"{index}.png", key) for index, key in enumerate(stored))
        page = replace(after.notebook[-1], text=text, revealed=True, inline_pictures=names)
        return Action(replace(after, notebook=(*campaign.notebook, page)), line)

    controller = player.controller
    assert controller.apply_rule(add_page, portraits=stored)
    if not player.window.menus.view_menu.players_screen:
        player.key("F5")
        player.window.menus.view_menu.players_screen.resize(960, 540)
    page = controller.campaign.notebook[-1]
    controller.change_drafts(*updates_to_show_players(controller.campaign, page.id))
    return page


def look(player):
    player.process_events()
    return player.window.menus.view_menu.players_screen.grab().toImage()


def share_of_screen(player, colour):
    image = look(player).scaled(96, 54)
    return sum(image.pixelColor(x, y) == colour for x in range(96) for y in range(54)) / (96 * 54)


def test_a_page_is_shown_with_its_formatting_and_not_its_marks(pool):
    looks = []
    for text in ("A dry well", "A **dry** well", "A *dry* well", "A [[Well|dry]] well"):
        show(pool, text)
        looks.append(look(pool))
        board = pool.window.menus.view_menu.players_screen.handout
        assert board.accessibleDescription() == "The ford\nA dry well"
    assert [other == looks[0] for other in looks[1:]] == [False, False, True]


def test_a_map_with_few_words_fills_the_screen_by_itself(pool):
    show(pool, "![[0.png]]\nNorth is up.", plain_picture(TEAL, 320, 180))
    assert share_of_screen(pool, TEAL) > 0.6


def test_each_picture_can_be_shown_alone_and_then_the_words_again(pool):
    pictures = (plain_picture(colour, 320, 180) for colour in (TEAL, RED))
    page = show(pool, "![[0.png]] ![[1.png]]\n" + "Rain falls. " * 20, *pictures)
    steps = []
    for _ in range(3):
        option = offer_show_picture(pool.controller.situation, page)
        pool.controller.change_drafts(*option.updates)
        steps.append((option.label, *(share_of_screen(pool, c) > 0.8 for c in (TEAL, RED))))
    assert steps == [
        ("Show the picture alone", True, False),
        ("Show the next picture alone", False, True),
        ("Show the words too", False, False),
    ]
    assert min(share_of_screen(pool, colour) for colour in (TEAL, RED)) > 0.1
    secret_only = show(pool, "%%![[0.png]]%%", plain_picture(TEAL))
    assert "no picture" in offer_show_picture(pool.controller.situation, secret_only).why_not


def test_a_clear_picture_is_shown_on_a_light_ground(pool):
    show(pool, "![[0.png]]", plain_picture(QColor(0, 0, 0, 0), 320, 180))
    image = look(pool)
    assert image.pixelColor(image.rect().center()).lightnessF() > 0.9


@pytest.mark.parametrize("ink", ["black", "white"])
def test_ink_of_either_shade_stands_out_from_its_ground(qapp, ink):
    drawing = QImage(100, 100, QImage.Format.Format_ARGB32)
    drawing.fill(0)
    for x in range(100):
        drawing.setPixelColor(x, 50, QColor(ink))
    shown = on_clear_ground(drawing, QColor("white"))
    assert abs(shown.pixelColor(9, 50).lightnessF() - shown.pixelColor(9, 9).lightnessF()) > 0.8
