"""Tests what players get of a page: which words and pictures, and how much of them."""

import pytest

from pipkeeper.notes.document import parse_page, plain_text
from pipkeeper.notes.secrets import split_secrets
from pipkeeper.notes.shown import opening, shown_to_players
from pipkeeper.rules.notebook_page import Page
from support.secret_marks import PARTLY_SECRET, SECRETS


def words_shown(text, title=""):
    return plain_text(shown_to_players(Page(id=1, title=title, text=text)).blocks)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_taken_out_whole_and_is_not_lost(secret):
    public, hidden = split_secrets(f"Before.\n\n{secret}\n\n## After\nRain.")
    assert public == "Before.\n\n## After\nRain."
    assert hidden.count("HUSH") == secret.count("HUSH")


@pytest.mark.parametrize("text", PARTLY_SECRET)
def test_the_words_beside_something_private_are_still_shown(text):
    assert "HUSH" not in repr(shown_to_players(Page(id=1, text=text)))
    assert "Open" in words_shown(text)


def test_a_stray_comment_mark_does_not_turn_a_comment_inside_out():
    assert words_shown("She is 100%% sure. %%HUSH%% Rain.") == "She is 100"


@pytest.mark.parametrize(
    "text",
    [
        "She has a secret: she sings.",
        "Secret doors line the hall.\nHidden: a ledger.",
        "The admiral's private: Tom.",
        "#1 in the fleet, 5 * 3 <b>oars</b>",
    ],
)
def test_ordinary_words_are_not_taken_for_a_secret(text):
    assert words_shown(text) == text


@pytest.mark.parametrize("heading", ["Secret door", "The secret stair", "Hidden Valley", "Dmitri"])
def test_a_heading_that_only_has_such_a_word_is_shown(heading):
    assert words_shown(f"## {heading}\nSteps.") == f"{heading}\nSteps."


def test_a_heading_that_repeats_the_title_is_left_out():
    assert words_shown("# Cinder Ford\nA town.", "Cinder Ford") == "A town."


def test_players_get_the_main_picture_unless_the_page_has_it_only_in_a_secret():
    def pictures(text, secret="", main="A"):
        named = (("a b.png", "A"), ("c.png", "C"))
        page = Page(id=1, text=text, secret=secret, picture=main, inline_pictures=named)
        return shown_to_players(page).pictures

    assert pictures("![[c.png]] ![[a b.png]]") == pictures("![[c.png]]") == ("A", "C")
    assert pictures("![[c.png]]\n\n> [!secret]\n> ![[a b.png]]") == ("C",)
    assert pictures("", "![](a%20b.png)") == ()
    assert pictures("%%![[c.png]]%%", main="M") == ("M",)


def test_an_opening_keeps_its_formatting_and_ends_after_a_whole_word_or_row():
    (cut,) = opening(parse_page("One **two three four** five"), 15)
    assert [(run.text, run.bold) for run in cut.runs] == [("One ", False), ("two three…", True)]
    assert plain_text(opening(parse_page("|a|b|\n|-|-|\n|c|d|\n|e|f|"), 5)) == "a · b\nc · d\n…"
