"""Tests finding the pages that a page leads to, and keeping links when a page is renamed."""

import pytest

from pipkeeper.notes.mentions import Mentions
from pipkeeper.notes.renaming import Renaming
from pipkeeper.rules.notebook_page import Page


def mentions_of(*pages):
    mentions = Mentions()
    mentions.update(pages)
    return mentions


@pytest.mark.parametrize(
    ("title", "text", "is_named"),
    [
        ("灰港", "他们到了灰港以后", True),
        ("등대", "그들은 등대에 갔다", True),
        ("Mother Sedge", "Ask Mother\nSedge.", True),
        ("Mother Sedge", "> Ask **Mother**\n> Sedge.", True),
        ("The Miller's weir", "at the miller’s weir", True),
        ("L’Écluse", "vers l'e\u0301cluse", True),
        ("Ford", "They cannot afford it, at Fordham.", False),
        ("Ford", "[[Inn|Ford]]", False),
    ],
)
def test_a_page_is_named_in_any_script_and_never_by_part_of_a_word(title, text, is_named):
    named, naming = Page(id=1, title=title), Page(id=2, title="Notes", text=text)
    mentions = mentions_of(named, naming)
    assert mentions.named_in(naming) == [named] * is_named
    assert mentions.leading_to(named) == [naming] * is_named


def test_links_come_before_mere_names_and_follow_changes():
    well, ford = Page(id=1, title="Well"), Page(id=2, title="Ford", aliases=("Crossing",))
    inn = Page(id=3, title="Inn", text="By the well.", secret="[[crossing#Bank|here]] [[Inn]]")
    mentions = mentions_of(well, ford, inn)
    assert (mentions.named_in(inn), mentions.leading_to(ford)) == ([ford, well], [inn])
    mentions.update((well, ford, Page(id=3, title="Inn", text="`[[Ford]]`")))
    assert mentions.leading_to(ford) == []


def renamed(text, title="Weir", revealed=True, part="text"):
    """Return a text that links to Ford once that has another title, and Ford's aliases."""
    ford = Page(id=1, title="Ford", aliases=("Crossing",), revealed=revealed)
    changes = Renaming(ford, [ford, Page(id=2, title="Inn", **{part: text})]).changes(title)
    return changes.get(2, {}).get(part, text), changes[1].get("aliases", ford.aliases)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[[ford]] and [[Ford#Bank|there]]", "[[Weir]] and [[Weir#Bank|there]]"),
        ("![[Places/Ford.md]] [here](Ford.md#Bank)", "![[Weir]] [here](Weir.md#Bank)"),
        ("| [[Ford\\|it]] | b |", "| [[Weir\\|it]] | b |"),
        ("[[Ford|Weir]]", "[[Weir]]"),
        ("Ford [[Crossing]] [[Fordham]] `[[Ford]]`", "Ford [[Crossing]] [[Fordham]] `[[Ford]]`"),
    ],
)
def test_renaming_rewrites_the_links_to_a_title_and_nothing_else(before, after):
    assert renamed(before) == (after, ("Crossing",))


def test_a_hidden_pages_new_title_is_not_put_into_words_that_players_may_read():
    assert renamed("[[Lair/Ford]]", revealed=False)[0] == "[[Weir|Ford]]"
    assert renamed("| [[Ford]] | b |", revealed=False)[0] == "| [[Weir\\|Ford]] | b |"
    assert renamed("[[Ford]]", revealed=False, part="secret")[0] == "[[Weir]]"


@pytest.mark.parametrize("title", ["", "Inn", "Ford #2", "A|B", "100%% true", "GM only"])
def test_a_title_that_no_link_can_name_keeps_the_old_one_as_an_alias(title):
    assert renamed("[[Ford]]", title) == ("[[Ford]]", ("Crossing", "Ford"))
