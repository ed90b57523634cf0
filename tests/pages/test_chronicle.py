"""Tests what the chronicle tells and leaves out, in print and in Markdown."""

import io
import subprocess
import sys

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from contents import UNUSED_MODULES
from pipkeeper.exchange.story_markdown import journal_markdown
from pipkeeper.games import RULESETS
from pipkeeper.pages.book import Book, Chapter
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.pages.text import BODY, user_text
from pipkeeper.rules import gm, narration, notebook, party, plain_dice
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.chronicle import SceneStart, tell_chronicle
from pipkeeper.story.entries import group_entries
from support.campaign_files import copy_old_save, create_sample
from support.evenings import Table, faces, play_evening
from support.printed_pages import AWKWARD, inked_rows

pytestmark = pytest.mark.usefixtures("qapp")
DETAILS = ("story", "dice", "ledger")


@pytest.fixture
def played(tmp_path):
    """Yield a function that plays some evenings of a game's sample, and returns its table."""
    opened = []

    def play(game, evenings=2):
        create_sample(tmp_path / f"{game}.pipkeeper", RULESETS[game])
        opened.append(CampaignFile(tmp_path / f"{game}.pipkeeper", RULESETS))
        for number in range(1, evenings + 1):
            play_evening(opened[-1], number)
        return Table(opened[-1])

    yield play
    for file in opened:
        file.close()


def pdf_of(table, session=None, detail="story"):
    chapter = chronicle_chapter(table.file.snapshot(), session, detail)
    return PdfReader(io.BytesIO(Book("Test", [chapter], "a4").pdf()))


def words_of(*pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


def printed(table, session=None, detail="story"):
    return words_of(*pdf_of(table, session, detail).pages)


def markdown(table):
    return journal_markdown(table.file.snapshot())


@pytest.mark.parametrize("game", RULESETS)
def test_the_tables_words_are_given_once_each(played, game):
    table = played(game)
    campaign = table.file.campaign
    written = [summary.text for summary in campaign.summaries]
    written += [page.text[:30] for page in campaign.notebook if page.revealed]
    for entry in group_entries(table.file.journal.lines(), campaign):
        written += [entry.first.stakes, entry.outcome]
        written += [quote for line in entry.lines for quote in line.quotes]
    written = list(filter(None, written))
    assert len(written) > 12
    for text in (printed(table), printed(table, detail="dice"), markdown(table)):
        assert [words for words in written if text.count(words) != 1] == []
        assert "played by Player A" in text


def test_bookkeeping_is_only_in_the_ledger(played):
    table = played("ashes")
    roll = table.ashes_roll([1], "112", "6", "Bar the door")
    for line in (
        LineContent(LineKind.CORRECTION, "Mended.", quotes=("Miscounted",), refers_to=roll),
        LineContent(LineKind.CORRECTION, "Put right.", quotes=("Forgotten",)),
        LineContent(LineKind.PARTY, "Pell is updated from a file.", (3,)),
        LineContent(
            LineKind.DICE,
            "Thrown.",
            dice=plain_dice.throw(table.file.campaign, faces("3")).line.dice,
            typed=True,
        ),
    ):
        table.file.commit(Action(table.file.campaign, line))
    marks = ["coin", "Loss", "dominates", "Miscounted", "Forgotten", "from a file", "typed in"]
    ledger = printed(table, detail="ledger")
    assert [mark for mark in marks if mark not in ledger] == []
    for text in (printed(table), printed(table, detail="dice"), markdown(table)):
        assert [mark for mark in marks if mark in text] == []
        assert "2 days pass." in text


def test_a_roll_is_one_sentence_and_wordless_rolls_are_summed_up(played):
    table = played("pool", 1)
    story, with_dice = printed(table), printed(table, detail="dice")
    assert "Cross before the tide turns. Isaude Marrow succeeds. Tobbin Quill fails." in story
    assert (
        "Things go well for Isaude Marrow. Fortunes are mixed for Sister Oriel. "
        "Things go badly for Tobbin Quill."
    ) in story
    assert (story.count("Failure"), with_dice.count("Failure"), with_dice.count("Success")) == (
        0,
        3,
        5,
    )


def test_a_roll_with_no_record_is_told_by_its_sentences(played):
    table = played("pool", 0)
    table.pool_roll([1], "15", "Light the lamp")
    lines = [replace(line, record=None) for line in table.file.journal.lines()]
    snapshot = Snapshot(table.file.rules, table.file.campaign, journal=lambda: lines)
    assert "Light the lamp. *Isaude Marrow rolls with 2 dice" in journal_markdown(snapshot)


@pytest.mark.parametrize("game", RULESETS)
def test_the_rolls_of_an_old_file_are_told_without_dice(tmp_path, game):
    with CampaignFile(copy_old_save(tmp_path, game), RULESETS) as file:
        rolls = [line.text for line in file.journal.lines() if line.kind == "roll"]
        story = printed(Table(file))
    assert rolls
    assert "Nothing has happened" not in story
    assert [text for text in rolls if text[:30] in story] == []


def test_a_newcomer_is_story_and_setting_up_is_not(played):
    table = played("pool", 0)
    table.do(party.create, table.file.rules, "Early")
    table.end_session()
    table.do(party.create, table.file.rules)
    table.do(party.set_detail, 6, "name", "Late")
    table.do(party.retire, table.file.rules, 2, True)
    story = markdown(table)
    assert story.endswith("Late joins the party.\n\nTobbin Quill retires from the story.\n")
    assert "Early joins" not in story
    names = [character.name for character in tell_chronicle(table.file.snapshot(), 1).cast]
    assert ("Early" in names, "Late" in names) == (True, False)


def test_a_hidden_scene_is_a_plain_break_between_two_pieces_of_story(played):
    table = played("pool", 0)
    for note in ("One", "", "Two", ""):
        table.scene(3, reveal=False)
        if note:
            table.do(gm.add_note, note)
    assert markdown(table).endswith("## Session 1\n\nOne\n\n* * *\n\nTwo\n")


def test_a_page_is_given_where_it_first_comes_up(played):
    table = played("pool", 1)
    table.do(notebook.reveal, 2)
    table.scene(1, reveal=False)
    first, second = tell_chronicle(table.file.snapshot()).sessions
    assert first.items[1].title == "The turning tide"
    assert second.items == [SceneStart("The causeway at dusk")]


def test_a_long_page_is_cut_after_a_word(played):
    table = played("pool", 0)
    table.do(notebook.write, 4, "text", "seventy " * 100)
    table.do(notebook.reveal, 4)
    assert markdown(table).endswith("> " + "seventy " * 74 + "seventy…\n")


def test_a_page_that_is_hidden_again_leaves_no_title_and_no_picture(played):
    table = played("pool")

    def count_pictures(detail):
        return sum(len(page.images) for page in pdf_of(table, detail=detail).pages)

    portraits = 4
    assert count_pictures("story") == portraits + 3
    for page in (1, 4, 7):
        table.do(notebook.reveal, page, False)
    for detail in DETAILS:
        pdf = pdf_of(table, detail=detail)
        text = words_of(*pdf.pages) + str(pdf.outline) + str(pdf.metadata)
        assert [title for title in ("causeway", "Harbour master", "Anneke") if title in text] == []
        assert count_pictures(detail) == portraits


def test_contents_and_bookmarks_lead_to_each_session(played):
    table = played("pool")
    table.do(narration.edit_summary, 2, "title", AWKWARD)
    pdf = pdf_of(table)
    first, first_scenes, second, _ = pdf.outline
    assert (first.title, second.title) == ("Session 1: The green light", f"Session 2: {AWKWARD}")
    assert [scene.title for scene in first_scenes] == ["The causeway at dusk"]
    assert [pdf.get_destination_page_number(mark) for mark in (first, second)] == [0, 1]
    assert "An old debt" in words_of(pdf.pages[1])
    targets = [link.get_object()["/Dest"][0] for link in pdf.pages[0]["/Annots"]]
    assert targets == [page.indirect_reference for page in pdf.pages]
    assert "1 2 The chronicle ·" in words_of(pdf.pages[0])
    assert pdf.metadata.title == "Test"


@pytest.mark.parametrize("game", RULESETS)
def test_a_one_shot_is_one_page_with_no_contents(played, game):
    pdf = pdf_of(played(game, 1))
    assert (len(pdf.pages), pdf.outline) == (1, [])
    assert "CONTENTS" not in words_of(*pdf.pages).replace(" ", "")


def test_arabic_is_set_upright_because_italic_fonts_lack_it():
    def ink(style):
        return inked_rows(Book("", [Chapter("", user_text("أنا الضوء", style))], "a4"), 0)

    assert ink(BODY._replace(italic=True)) == ink(BODY)


def test_pypdf_loads_late_and_needs_nothing_that_a_bundle_lacks(played, tmp_path):
    table = played("pool")
    table.file.close()
    script = f"""
import sys
sys.modules.update(dict.fromkeys({UNUSED_MODULES!r}))
import pipkeeper.ui.dialogs.printing
from pipkeeper.cli import main
assert "pypdf" not in sys.modules
main()
"""
    arguments = [
        "print",
        tmp_path / "pool.pipkeeper",
        "--what",
        "chronicle",
        "-o",
        tmp_path / "a.pdf",
    ]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True, timeout=120)
    assert PdfReader(tmp_path / "a.pdf").outline
