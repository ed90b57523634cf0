"""Tests that printed sheets suit a player who has only a pencil and no rulebook."""

import io
from pathlib import Path

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QImage, QPainter

from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.lookup import labels_of
from pipkeeper.pages.blocks import stack
from pipkeeper.pages.book import Book, Chapter
from pipkeeper.pages.sheets import gm_chapter, sheet_chapter
from pipkeeper.pages.text import app_text, user_text
from pipkeeper.rules import party
from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.sheet import HouseRules, Underline
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.ui.widgets.paragraph import Paragraph
from support.character_files import read_characters
from support.printed_pages import inked_rows, numbered_words

pytestmark = pytest.mark.usefixtures("qapp")
each_paper = pytest.mark.parametrize("paper", ["a4", "letter"])
FILES = Path(__file__).parent / "files"
ARABIC = "ليلى المراكبية"


def newcomer(game, **sheet):
    """Return a new campaign with one character, Mara, whose sheet has these values."""
    rules = RULESETS[game]
    return party.create(rules.new_campaign("New"), rules, "Mara").campaign.with_sheet(1, **sheet)


def campaign_from_file(name):
    """Return a new campaign of The Pool with the character from an example file."""
    (imported,) = read_characters("pool", FILES / name)
    return party.add_characters(RULESETS["pool"].new_campaign("New"), [imported.character]).campaign


def sheet_book(game, campaign, paper="a4", place=0):
    """Lay out one character's sheet as pages."""
    snapshot = Snapshot(RULESETS[game], campaign)
    chapter = sheet_chapter(snapshot, GAMES[game].pages(), campaign.characters[place])
    return Book("Test", [chapter], paper)


def words_by_page(book):
    """Return the text of each page of the book's PDF."""
    return [
        " ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(book.pdf())).pages
    ]


@pytest.mark.parametrize(
    ("game", "figures", "beside"),
    [
        ("pool", {"pool": 7}, "The pool now: 7 dice"),
        ("ashes", {"primal": 4}, "Primal now: 4"),
        ("ashes", {"fight_checked": 2}, "Fight responses checked: 2"),
        ("blooded", {"style": 5}, "Style now: 5"),
    ],
)
def test_a_value_is_printed_beside_its_boxes_and_never_in_them(game, figures, beside):
    plain, marked = (sheet_book(game, newcomer(game, **values)) for values in ({}, figures))
    assert beside in words_by_page(marked)[0]
    pairs = zip(inked_rows(plain, 0), inked_rows(marked, 0), strict=True)
    differing = [y for y, (plain_row, marked_row) in enumerate(pairs) if plain_row != marked_row]
    # One line of type.
    assert max(differing) - min(differing) < 11


def test_a_snap_is_printed_by_the_name_as_well_as_by_its_boxes():
    (words,) = words_by_page(sheet_book("ashes", newcomer("ashes", discipline=2)))
    assert "SNAPPED:PERMANENTBREAK1INEVERYROLL" in words.replace(" ", "")
    assert "Discipline now: 2 Permanent Break now: 1" in words
    (unharmed,) = words_by_page(sheet_book("ashes", newcomer("ashes")))
    assert "SNAPPED" not in unharmed.replace(" ", "")


def test_unanswered_questions_keep_their_lines():
    (words,) = words_by_page(sheet_book("ashes", newcomer("ashes", surface="A grin.")))
    assert all(question in words for question in QUESTIONS.values())
    assert "EDGE" in words.replace(" ", "")


@pytest.mark.parametrize("game", RULESETS)
def test_the_whole_brief_is_on_the_first_page(game):
    campaign = newcomer(game).with_character(1, notes=numbered_words("note", 900))
    first, *others = words_by_page(sheet_book(game, campaign))
    assert others
    for head, sentences in labels_of(RULESETS[game]).brief(campaign.house_rules):
        assert f"{head}.{sentences}".replace(" ", "") in first.replace(" ", "")


def test_the_brief_of_ashes_has_the_rules_that_change_a_result():
    brief = dict(labels_of(RULESETS["ashes"]).brief(newcomer("ashes").house_rules))
    assert "unless Loss coins made Pain dominate" in brief["Dominance"]
    assert "cannot be lent dice" in brief["Crash"]
    assert "Instead of rolling" in brief["Help"]
    assert "it stays raised" in brief["Roll"]


@pytest.mark.parametrize(("raise_cost", "price"), [("full", 9), ("difference", 5)])
def test_prices_are_those_that_hold_after_the_session(raise_cost, price):
    campaign = newcomer("pool")
    campaign = replace(campaign, house_rules=replace(campaign.house_rules, raise_cost=raise_cost))
    campaign = traits.write_story(campaign, 1, "A poet.", [Underline(1, 2, 6)]).campaign
    campaign = traits.set_bonus(campaign, 1, 1, 2).campaign
    (words,) = words_by_page(sheet_book("pool", campaign))
    assert f"+3 costs {price} dice" in words
    assert "you may add 63 more words" in words


@each_paper
@pytest.mark.parametrize("game", RULESETS)
def test_every_sample_character_takes_one_page(game, paper):
    campaign = sample_snapshot(RULESETS[game]).campaign
    for place in range(len(campaign.characters)):
        assert len(sheet_book(game, campaign, paper, place).pages) == 1


@each_paper
@pytest.mark.parametrize("game", RULESETS)
def test_no_page_is_begun_for_the_rules_or_for_empty_lines(game, paper):
    counts = set()
    for lines in range(40):
        notes = "\n".join(f"line{index}x" for index in range(lines))
        book = sheet_book(game, newcomer(game).with_character(1, notes=notes), paper)
        counts.add(len(book.pages))
        assert all(any("line" in strip.text for strip in page) for page in book.pages[1:])
    assert counts == {1, 2}


def test_a_page_of_notes_does_not_strand_the_rules():
    (words,) = words_by_page(sheet_book("pool", campaign_from_file("stranded-rules.md")))
    assert words.count("lost it twice") == (FILES / "stranded-rules.md").read_text().count("twice")
    assert "Monologue of Victory" in words


def test_the_gm_sheet_of_ashes_has_edges_and_crashes_and_counts_open_responses():
    campaign = newcomer(
        "ashes", edge="Walks in fire", crashes=7, fight_checked=1, primal=4, discipline=2
    )
    chapter = gm_chapter(Snapshot(RULESETS["ashes"], campaign), GAMES["ashes"].pages())
    (words,) = words_by_page(Book("Test", [chapter], "a4"))
    assert "Primal Fight left Flight left Discipline Crashes" in words
    assert "4 2 of 3 2 of 2 2, and 1 Break 7 Edge: Walks in fire" in words


def inked_columns(rows):
    """Return the x of each column of pixels that has ink in these rows."""
    return [x for x in range(len(rows[0])) if any(row[x] < 200 for row in rows)]


def test_each_paragraph_runs_the_way_that_its_first_letter_does():
    book = Book("", [Chapter("", user_text(f"{ARABIC}.\nMara."))], "a4")
    rows = inked_rows(book, 0)
    assert min(inked_columns(rows[42:55])) > 400
    assert max(inked_columns(rows[59:72])) < 200


def test_a_story_from_right_to_left_ends_at_the_right_margin():
    book = sheet_book("pool", campaign_from_file("rtl.md"))
    page = book.pages[0]
    first = next(index for index, strip in enumerate(page) if "ربانة المستنقع" in strip.text)
    top = round(42.5 + sum(strip.height for strip in page[: first + 1]))
    last_line = inked_columns(inked_rows(book, 0)[top + 4 : top + 18])
    assert min(last_line) > 100
    assert max(last_line) > 545


def test_a_sentence_of_the_app_begins_on_the_left_whatever_the_name():
    def on_paper(sentence):
        return [
            row[:70] for row in inked_rows(Book("", [Chapter("", app_text(sentence))], "a4"), 0)
        ]

    def on_screen(sentence):
        image = QImage(300, 30, QImage.Format.Format_Grayscale8)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            Paragraph(sentence, QFont(), 0, 0, 300).paint(painter)
        return image.copy(0, 0, 30, 30)

    for shown in (on_paper, on_screen):
        assert shown(f"{ARABIC} joins the party.") == shown(f"{ARABIC} retires.")


@each_paper
def test_a_veteran_of_ten_sessions_still_takes_one_page(paper):
    story = " ".join(["The last keeper of the light."] * 31)
    underlines = [Underline(index + 1, index * 30 + 9, index * 30 + 28) for index in range(12)]
    campaign = traits.write_story(newcomer("pool", pool=20), 1, story, underlines).campaign
    campaign = traits.set_bonus(campaign, 1, 1, 2).campaign
    (words,) = words_by_page(sheet_book("pool", campaign, paper))
    assert "after this session: +1 costs 1 die, +3 costs 9 dice." in words


def test_a_listed_trait_and_a_free_name_on_paper():
    campaign = newcomer("pool", description="Mara sails by night.")
    campaign = traits.list_trait(campaign, 1, "Owes the guild").campaign
    revised = replace(campaign, house_rules=labels_of(RULESETS["pool"]).editions[1].house_rules)
    ((plain,), (free,)) = (
        words_by_page(sheet_book("pool", variant)) for variant in (campaign, revised)
    )
    assert "Mara sails by night. 4 of 50 words" in plain
    assert "Owes the guild +0" in plain
    assert "3 of 50 words" in free
    assert "own name is not counted" in free


def test_the_gm_sheet_follows_house_rules_that_take_dice_away():
    usual = newcomer("pool")
    harsh = replace(usual, house_rules=HouseRules(gm_may_give_none=True, refresh="none"))
    before, after = (
        " ".join(words_by_page(Book("", [gm_chapter(snapshot, GAMES["pool"].pages())], "a4")))
        for snapshot in (Snapshot(RULESETS["pool"], campaign) for campaign in (usual, harsh))
    )
    for words in ("Take 0 to 3 dice", "no new dice for your pool", "0 dice 0%"):
        assert words in after
        assert words not in before


def test_no_line_of_a_paragraph_is_left_alone_on_a_page():
    for above in range(46, 54):
        content = stack(user_text("\n".join(["A line."] * above)), user_text("Long words. " * 45))
        pages = words_by_page(Book("", [Chapter("", content)], "a4"))
        # A line holds about nine of them.
        assert all(page.count("Long") == 0 or page.count("Long") > 9 for page in pages)
