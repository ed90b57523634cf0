"""Tests a page's formatting on paper and in the Markdown exports."""

import io
from dataclasses import replace as replace_field

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtGui import QColor

from pipkeeper.exchange.page_markdown import page_markdown
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.exchange.story_markdown import journal_markdown, notebook_markdown
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.notes.document import parse_page
from pipkeeper.pages.book import Book
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.pages.sheets import gm_chapter, notebook_chapter
from pipkeeper.rules import notebook
from pipkeeper.rules.notebook_page import Page
from support.secret_marks import plain_picture

pytestmark = pytest.mark.usefixtures("qapp")

NOTE = """## Arrival
A **dry** and *cold* ~~wet~~ [[Ford|town]], <b>barred</b>.
Second line.

10. Ten
    - Nested `code`
- [x] Done

> Said aloud

| Pack | Pain |
|---|---|
| Scout | 3 |"""


def with_pages(*pages, game="pool"):
    snapshot = sample_snapshot(RULESETS[game])
    return replace_field(
        snapshot,
        campaign=replace(snapshot.campaign, notebook=pages),
        old_portraits=lambda: {"map": plain_picture(QColor("teal"))},
    )


def revealed(page):
    snapshot = with_pages(page)
    return snapshot.after(notebook.reveal(snapshot.campaign, page.id))


def pdf_pages(chapter, paper="a4"):
    return PdfReader(io.BytesIO(Book("Test", [chapter], paper).pdf())).pages


@pytest.mark.parametrize(
    ("chapter_of", "pictures"),
    [
        (notebook_chapter, 1),
        (chronicle_chapter, 1),
        (lambda snapshot: gm_chapter(snapshot, GAMES["pool"].pages()), 0),
    ],
)
def test_a_page_is_printed_with_its_formatting_and_not_its_marks(chapter_of, pictures):
    text = f"{NOTE}\n\n![[map.png]]"
    page = Page(id=1, text=text, pinned=True, inline_pictures=(("map.png", "map"),))
    snapshot = revealed(page)
    snapshot = replace_field(snapshot, portraits={})
    fonts = {}

    def note_font(words, _matrix, _text_matrix, font, _size):
        fonts[words.strip()] = font and font["/BaseFont"]

    first = pdf_pages(chapter_of(snapshot))[0]
    words = " ".join(first.extract_text(visitor_text=note_font).split())
    for expected in (
        "Arrival",
        "town, <b>barred</b>.",
        "Nested code",
        "Done",
        "Said aloud",
        "Scout",
    ):
        assert expected in words
    assert [mark for mark in ("*", "#", "[", "|", "~", "`", "Ford", "map") if mark in words] == []
    assert len({fonts["A"], fonts["dry"], fonts["cold"]}) == 3
    assert len(first["/Resources"].get("/XObject", {})) == pictures


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_tonights_pages_come_first_on_the_gms_sheet(game, paper):
    pages = (
        Page(id=n, title=f"Pinned{n}", text="Rain falls. " * 40, secret=f"Hush{n}", pinned=True)
        for n in range(1, 5)
    )
    printed = pdf_pages(gm_chapter(with_pages(*pages, game=game), GAMES[game].pages()), paper)
    assert "Hush4" in printed[0].extract_text()
    letters = "".join(word for page in printed for word in page.extract_text().split())
    places = [letters.index(part) for part in ("Hush4", "THEPARTY", "CHANCEOF", "THERULESINBRIEF")]
    assert places == sorted(places)


@pytest.mark.parametrize("export", [journal_markdown, notebook_markdown])
def test_the_markdown_exports_keep_formatting_and_raw_html_stays_text(export):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    html = reader.render(export(revealed(Page(id=1, text=NOTE))))
    assert "<strong>dry</strong> and <em>cold</em> <s>wet</s> town, &lt;b&gt;barred" in html
    for part in (".<br />\nSecond", '<ol start="10">', "<li>[x] Done", "<td>Scout", "Arrival</h"):
        assert part in html
    assert "<h2>Arrival" not in html


def test_exported_markdown_reads_back_as_the_same_blocks():
    def shape(text):
        return [block._replace(line=0) for block in parse_page(text)]

    text = NOTE.replace("[[Ford|town]]", "[town](https://example.org)") + "\n\n````\n```\n<i>\n````"
    assert shape(page_markdown(parse_page(text), 0)) == shape(text)


PASTED = "---\ntype: npc\n---\n# Nan\nKnits. %%Lies%%\n\n> [!secret]\n> Steals\n\nSmiles."


@pytest.mark.parametrize(
    "chapter_of", [notebook_chapter, lambda snapshot: gm_chapter(snapshot, GAMES["pool"].pages())]
)
def test_secrets_in_a_text_are_printed_apart_from_what_may_be_read_aloud(chapter_of):
    page = Page(id=1, title="Nan", text=PASTED, secret="%%Flees%%", pinned=True)
    letters = "".join(pdf_pages(chapter_of(with_pages(page)))[0].extract_text().split())
    assert "Knits.Smiles.SECRETtype:npcStealsLiesFlees" in letters
    assert letters.count("Nan") == 1


def test_secrets_in_a_text_are_exported_apart_from_what_may_be_read_aloud():
    markdown = notebook_markdown(with_pages(Page(id=1, title="Nan", text=PASTED)))
    public, _label, secret = markdown.partition("Smiles.")
    assert "Knits." in public
    assert all(word in secret for word in ("Secret", "npc", "Steals", "Lies"))
    assert "%%" not in markdown


def test_a_places_picture_is_printed_large_enough_to_read_as_a_map():
    def printed_height(kind):
        heights = []

        def note_picture(operator, _operands, matrix, _text_matrix):
            if operator == b"Do":
                heights.append(abs(matrix[3]))

        snapshot = with_pages(Page(id=1, kind=kind, picture="map"))
        pdf_pages(notebook_chapter(snapshot))[0].extract_text(visitor_operand_before=note_picture)
        return max(heights)

    assert printed_height("place") > 3 * printed_height("person")
