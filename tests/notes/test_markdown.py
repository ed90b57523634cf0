"""Tests reading a page's Markdown: its formatting, its links and its secrets."""

import pytest

from pipkeeper.notes.document import (
    all_runs,
    parse_for_players,
    parse_page,
    plain_text,
)
from pipkeeper.notes.links import PageDirectory, WikiLink
from pipkeeper.notes.secrets import split_secrets
from pipkeeper.rules.notebook_page import Page
from support.secret_marks import SECRETS


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_kept_from_the_players_and_not_lost(secret):
    text = f"Before.\n\n{secret}\n\n## After\nRain."
    public, hidden = split_secrets(text)
    assert public == "Before.\n\n## After\nRain."
    assert hidden.count("HUSH") == secret.count("HUSH")
    assert plain_text(parse_for_players(text)) == "Before.\nAfter\nRain."


@pytest.mark.parametrize("text", ["Rain %%HUSH\n\nHUSH", "Rain\n```\n# Secret\nHUSH"])
def test_an_unclosed_mark_hides_more_and_not_less(text):
    assert "HUSH" not in repr(parse_for_players(text))


def test_a_page_with_no_marks_reads_as_it_was_written():
    text = "A secret door, <b>barred</b> & 5% rust.\nThe key is lost."
    assert split_secrets(text) == (text, "")
    assert plain_text(parse_page(text)) == text
    assert split_secrets("# The secret stair\nNinety steps.").secret == ""


def test_a_line_of_speech_is_not_taken_for_a_links_definition():
    assert plain_text(parse_page("[Guard]: Halt!\n\n[Nan]: No.")) == "[Guard]: Halt!\n[Nan]: No."
    (block,) = parse_page("[the map][1]\n\n[1]: Map.md")
    assert (block.runs[0].text, block.runs[0].link.page) == ("the map", "Map.md")


def test_lists_tasks_quotations_and_tables_keep_their_shape():
    text = "# Ford\n3. one\n   - **two**\n- [ ] go\n\n> said\n\n|a|b|\n|-|-|\n|[[P\\|c]]|d|"
    heading, one, two, task, quote, table = parse_page(text)
    assert (heading.kind, heading.level, one.marker) == ("heading", 1, "3.")
    assert (two.marker, two.list_depth, two.runs[0].bold) == ("•", 2, True)
    assert (task.is_ticked, task.runs[0].text, quote.quote_depth) == (False, "go", 1)
    assert plain_text([table]) == "a · b\nc · d"


def test_players_get_a_links_words_and_never_its_target():
    text = "[[HUSH#Crypt|the crypt]], [a way](HUSH%20up.md), ![[map.png|200]] `[[x]]`"
    runs = list(all_runs(parse_page(text)))
    assert runs[0].link == WikiLink("HUSH", "Crypt", "the crypt")
    assert runs[2].link.page == "HUSH up.md"
    assert [run.picture for run in runs if run.picture] == ["map.png"]
    assert runs[-1].link is None
    assert "HUSH" not in repr(parse_for_players(text))


def test_a_link_finds_a_page_by_its_title_before_an_alias():
    mill = Page(id=1, title="The Miller's  Weir", aliases=("Weir", "Ford"))
    ford = Page(id=2, title="Ford")
    directory = PageDirectory([mill, ford, Page(id=3)])
    names = ["the miller’s weir", "Places/Weir.md", "ford", "", "Moor"]
    assert list(map(directory.find, names)) == [mill, mill, ford, None, None]
