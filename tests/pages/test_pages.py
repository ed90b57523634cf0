"""Tests the printed pages, by reading them back out of their PDFs."""

import io
import random
import re

import pytest
from msgspec.structs import asdict
from pypdf import PdfReader
from PySide6.QtCore import QLocale

from pipkeeper.games import RULESETS
from pipkeeper.pages.book import Book, Chapter, local_paper
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.pages.text import app_text
from pipkeeper.rules import gm
from support.printed_pages import AWKWARD, chapters_by_kind, inked_rows, open_filled_campaign

pytestmark = pytest.mark.usefixtures("qapp")
each_game = pytest.mark.parametrize("game", RULESETS)
each_paper = pytest.mark.parametrize("paper", ["a4", "letter"])


@pytest.fixture
def campaign(tmp_path):
    """Yield a function that opens a campaign file to print, and close those files afterwards."""
    opened = []

    def make(game, fill):
        opened.append(open_filled_campaign(tmp_path, game, fill, random.Random(1)))
        return opened[-1]

    yield make
    for file in opened:
        file.close()


def printed(chapter, paper="a4"):
    """Print a chapter to PDF, and return its pages and all of its text."""
    pages = PdfReader(io.BytesIO(Book("Test", [chapter], paper).pdf())).pages
    return pages, " ".join(" ".join(page.extract_text() for page in pages).split())


@each_game
@each_paper
@pytest.mark.parametrize("fill", ["empty", "ordinary"])
def test_ordinary_pages_are_exactly_one_page_with_no_dead_half(campaign, game, paper, fill):
    for kind, chapter in chapters_by_kind(campaign(game, fill)).items():
        if kind not in ("chronicle", "notebook"):
            book = Book("Test", [chapter], paper)
            # The sample's pinned pages may run on to the back of the GM's sheet.
            most_pages = 2 if (kind, fill) == ("gm", "ordinary") else 1
            assert len(book.pages) <= most_pages, kind
            blank = "".join("." if min(row) > 250 else "x" for row in inked_rows(book, 0))
            assert "." * 60 not in blank, kind


@each_game
@each_paper
def test_long_text_flows_on_whole_and_within_the_margins(campaign, game, paper):
    file = campaign(game, "overfull")
    character = file.campaign.characters[0]
    pages, words = printed(chapters_by_kind(file)["sheet"], paper)
    assert len(pages) > 2
    written = " ".join(
        [
            character.notes[:-310],
            *(value for value in asdict(character.sheet).values() if isinstance(value, str)),
        ]
    )
    assert set(re.findall(r"[a-z]+\d+x", written)) <= set(words.split())
    assert AWKWARD in words
    for chapter in chapters_by_kind(file).values():
        book = Book("Test", [chapter], paper)
        for page_index in range(len(book.pages)):
            rows = inked_rows(book, page_index)
            # 34 points is 12 mm.
            assert (
                min(map(min, [*rows[:34], *rows[-34:], *(row[:34] + row[-34:] for row in rows)]))
                == 255
            )


@each_game
def test_text_is_real_and_in_the_bundled_fonts(campaign, game):
    file = campaign(game, "overfull")
    pages, _ = printed(chapters_by_kind(file)["sheet"])
    fonts = [
        font.get_object()["/DescendantFonts"][0]["/FontDescriptor"]
        for page in pages
        for font in page["/Resources"]["/Font"].values()
    ]
    assert all("/FontFile2" in font and "Source" in font["/FontName"] for font in fonts)


def test_no_ligature_damages_copied_text():
    assert printed(Chapter("", app_text("The first office flag")))[1].startswith(
        "The first office flag"
    )


def test_the_reminder_follows_the_house_rules(campaign):
    file = campaign("ashes", "empty")
    assert "you win a tie" in printed(chapters_by_kind(file)["blank"])[1]
    file.commit(gm.set_house_rules(file.campaign, file.rules, {"success_ties": "gm"}))
    assert "the GM wins a tie" in printed(chapters_by_kind(file)["gm"])[1]


@each_game
def test_the_gm_sheet_and_the_chronicle(campaign, game):
    file = campaign(game, "ordinary")
    words = printed(chapters_by_kind(file)["gm"])[1]
    assert all(character.name in words for character in file.campaign.characters)
    assert "%" in words
    lines = [line for line in file.journal.lines() if line.kind != "edit"]
    ledger = printed(chronicle_chapter(file.snapshot(), detail="ledger"))[1].replace(" ", "")
    chronicle = printed(chapters_by_kind(file)["chronicle"])[1].replace(" ", "")
    assert lines
    for line in lines:
        letters = "".join(line.text.split())
        assert letters in ledger
        assert letters not in chronicle or line.kind in ("reward", "death", "day")
    while file.journal.line_to_undo():
        file.undo()
    assert "Nothing has happened yet." in printed(chapters_by_kind(file)["chronicle"])[1]


def test_a_character_with_no_font_is_reported():
    assert Book("", [Chapter("", app_text("Zoë Ψυχή Жанна\u200d"))], "a4").warning == ""
    assert "U+10FFFD" in Book("", [Chapter("", app_text("a \U0010fffd"))], "a4").warning


def test_paper_follows_the_locale():
    assert [local_paper(QLocale(name)) for name in ("en_US", "fr_CA", "en_GB", "de_DE")] == [
        "letter",
        "letter",
        "a4",
        "a4",
    ]
