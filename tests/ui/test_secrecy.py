"""Tests that a marker written in every private place reaches nothing that the players get."""

import io
import random
import zipfile
from functools import partial

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from pipkeeper.exchange.pipkeeper_json import characters_json
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.exchange.story_markdown import journal_markdown, notebook_markdown
from pipkeeper.exchange.word_export import characters_docx
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.pages.book import Book
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.pages.sheets import gm_chapter, notebook_chapter, sheet_chapter
from pipkeeper.play.dice_tray import why_not_bring_in
from pipkeeper.play.handout import current_handout, offer_show_picture, updates_to_show_players
from pipkeeper.play.session_summary import describe_summary
from pipkeeper.rules import narration, notebook
from pipkeeper.rules.action import Action
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.snapshot import portrait_key
from support.character_files import FORMATS, exported_json
from support.notebook_pages import add_page, open_page
from support.random_story import play_random_step
from support.secret_marks import PARTLY_SECRET, SECRETS, note_with, plain_picture

MARKER, OTHER_MARKER = "Qzxquokka", "Wwombat"


def printed(*chapters):
    """Print these chapters to PDF, and return its text, bookmarks and metadata without spaces."""
    pdf = PdfReader(io.BytesIO(Book("Test", chapters, "a4").pdf()))
    texts = [*(page.extract_text() for page in pdf.pages), str(pdf.outline), str(pdf.metadata)]
    # Without spaces, which a line's end or wide lettering could put inside the marker.
    return "".join(word for text in texts for word in text.split())


def unzipped(content):
    """Return the text of all the files in a zip archive."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "".join(archive.read(name).decode(errors="replace") for name in archive.namelist())


def on_screen(screen):
    """Return every text in a window, including tooltips and what a screen reader says."""
    widgets = [screen, *screen.findChildren(QWidget)]
    texts = [widget.text() for widget in widgets if isinstance(widget, QLabel | QAbstractButton)]
    for widget in widgets:
        texts += [
            widget.accessibleName(),
            widget.accessibleDescription(),
            widget.toolTip(),
            widget.windowTitle(),
        ]
    return "\n".join(texts)


def play_evening(player, folder, game, marker):
    """Play at random with the players' screen open, and return what it showed at each look."""
    path, chance = folder / marker / "play.pipkeeper", random.Random(game)
    path.parent.mkdir()
    create_campaign(path, sample_snapshot(RULESETS[game]))
    with CampaignFile(path, RULESETS) as file:
        file.commit(notebook.reveal(file.campaign, 1))
        for page in file.campaign.notebook:
            for part in ("secret",) if page.id % 2 else ("title", "text", "secret"):
                file.commit(notebook.write(file.campaign, page.id, part, marker))
    player.window.files.open(path)
    player.key("F5")
    screen, controller, looks = player.window.menus.view_menu.players_screen, player.controller, []
    for _ in range(40):
        for _ in range(5):
            play_random_step(chance, controller._file, marker)
        pages = controller._file.campaign.notebook
        page_id = chance.choice([page for page in pages if page.revealed] * 9 + list(pages)).id
        recap = chance.randint(1, controller._file.campaign.session)
        shown = chance.choice([{"page": page_id}, {"recap": recap}])
        controller.change_drafts(*updates_to_show_players(controller._file.campaign, **shown))
        page = controller.campaign.find_page(chance.choice(controller.campaign.notebook).id)
        if chance.random() < 0.4 and not why_not_bring_in(player.view.roll_column.stage):
            player.view.roll_column.bring_in(page)
        player.process_events()
        looks.append(
            (current_handout(controller.situation), on_screen(screen), screen.grab().toImage())
        )
    return looks


@pytest.mark.parametrize("game", RULESETS)
def test_nothing_private_reaches_the_players(player, tmp_path, game):
    other = play_evening(player, tmp_path, game, OTHER_MARKER)
    looks = play_evening(player, tmp_path, game, MARKER)
    assert looks == other
    assert {bool(shown.caption) for shown, _, _ in looks if shown} == {True, False}

    player.controller.apply_rule(
        lambda campaign: notebook.create(campaign, "note", MARKER, pinned=True)
    )
    snapshot, pages = player.controller.snapshot(), GAMES[game].pages()
    party = snapshot.campaign.characters
    player.use_menu("Copy the character")
    clipboard = QApplication.clipboard().mimeData()
    theirs = {
        "screen": str([(shown, words) for shown, words, _ in looks]),
        "clipboard": clipboard.text() + clipboard.html(),
        "sheets": printed(
            *(sheet_chapter(snapshot, pages, character) for character in (*party, None))
        ),
        "chronicle": printed(chronicle_chapter(snapshot), chronicle_chapter(snapshot, 1)),
        "dice": printed(chronicle_chapter(snapshot, detail="dice")),
        "ledger": printed(chronicle_chapter(snapshot, detail="ledger")),
        "recaps": "".join(
            describe_summary(player.controller.situation, session).recap
            for session in range(1, snapshot.campaign.session + 1)
        ),
        "story": journal_markdown(snapshot),
        "party": characters_markdown(FORMATS[game], party),
        "word": unzipped(characters_docx(FORMATS[game], snapshot.campaign, party)),
        "characters": characters_json(snapshot, party).decode(),
    }
    QApplication.clipboard().clear()
    assert [name for name, words in theirs.items() if MARKER.lower() in words.lower()] == []
    assert all(
        "told" in theirs[name]
        for name in ("screen", "chronicle", "dice", "ledger", "story", "recaps")
    )
    the_gms = [
        printed(gm_chapter(snapshot, pages)),
        printed(notebook_chapter(snapshot)),
        notebook_markdown(snapshot),
    ]
    for words in the_gms:
        assert MARKER in words
        assert "forthegmalone" in words.lower().replace(" ", "")
    assert MARKER.encode() in exported_json(player.file)


def show_every_way(player, marker, colour):
    """Show a page for each way to hide something, and return every view that the players get.

    Each page has the marker as an alias and in its pictures' names, and a secret picture.
    """
    controller, screen = player.controller, player.window.menus.view_menu.players_screen
    open_picture, secret_picture = plain_picture(QColor("teal")), plain_picture(QColor(colour))
    pictures = {portrait_key(picture): picture for picture in (open_picture, secret_picture)}
    names = tuple(zip((f"{marker}.png", f"{marker}2.png"), pictures, strict=True))
    looks = []

    def add_secret_page(campaign, way):
        after, line = notebook.create(campaign, "place", "Ford")
        page = replace(
            after.notebook[-1],
            text=note_with(marker, [way]) + f"![[{marker}.png]] %%![[{marker}2.png]]%%",
            aliases=(marker,),
            picture=names[1][1],
            inline_pictures=names,
        )
        return Action(replace(after, notebook=(*campaign.notebook, page)), line)

    for way in SECRETS + PARTLY_SECRET:
        assert controller.apply_rule(partial(add_secret_page, way=way), portraits=pictures)
        page = controller.campaign.notebook[-1]
        offer = offer_show_picture(controller.situation, page)
        assert controller.apply_rule(offer.rule, updates=offer.updates)
        for _ in ("alone", "with its words"):
            player.process_events()
            looks.append((screen.handout.content, on_screen(screen), screen.grab().toImage()))
            page = controller.campaign.find_page(page.id)
            controller.change_drafts(*offer_show_picture(controller.situation, page).updates)
    snapshot = controller.snapshot()
    pdf = PdfReader(io.BytesIO(Book("Test", [chronicle_chapter(snapshot)], "a4").pdf()))
    on_paper = [
        (
            page.extract_text(),
            [
                image.get_object().get_data()
                for image in page["/Resources"].get("/XObject", {}).values()
            ],
        )
        for page in pdf.pages
    ]
    return looks, on_paper, journal_markdown(snapshot)


def test_no_way_to_write_a_secret_reaches_any_view_that_players_get(player, tmp_path):
    views = []
    for marker, colour in ((OTHER_MARKER, "red"), (MARKER, "blue")):
        path = tmp_path / marker / "play.pipkeeper"
        path.parent.mkdir()
        create_campaign(path, sample_snapshot(RULESETS["pool"]))
        player.window.files.open(path)
        player.key("F5")
        player.window.menus.view_menu.players_screen.resize(320, 180)
        views.append(show_every_way(player, marker, colour))
    looks, on_paper, story = views[1]
    ways = SECRETS + PARTLY_SECRET
    for words in (str([look[:2] for look in looks]), str([page[0] for page in on_paper]), story):
        assert MARKER not in words
        assert words.count("told") >= len(ways)
        assert words.count("Open") >= len(PARTLY_SECRET)
    teal = portrait_key(plain_picture(QColor("teal")))
    assert {shown.pictures for shown, _, _ in looks} == {(teal,)}
    assert views[0] == views[1]


def test_a_note_that_is_pasted_and_shown_keeps_its_secrets(pool):
    open_page(pool, add_page(pool, title="Ford")).setFocus()
    QApplication.clipboard().setText(note_with(MARKER, SECRETS))
    pool.key("Ctrl+V", "F6", "F5")
    QApplication.clipboard().clear()
    words = on_screen(pool.window.menus.view_menu.players_screen)
    assert MARKER in pool.saved.notebook[-1].text
    assert ("told" in words, MARKER in words) == (True, False)


def test_links_and_their_lists_never_give_players_a_hidden_pages_title(pool):
    stranger = add_page(pool, title="A stranger", text="Waits at the [[Inn]].", kind="person")
    links = "told [[A stranger]], [[A stranger|him]], [a man](A%20stranger.md) ![[A stranger]]"
    inn = add_page(pool, title="Inn", text=links, kind="place")
    open_page(pool, stranger)
    pool.fill("Title", MARKER)
    open_page(pool, inn)
    assert pool.controls(f"{MARKER} ›")
    assert pool.controls(f"‹ {MARKER}")
    pool.click("Start this scene")
    pool.click("Reveal and show")
    pool.key("F5")
    snapshot = pool.controller.snapshot()
    views = [
        on_screen(pool.window.menus.view_menu.players_screen),
        str(current_handout(pool.controller.situation)),
        printed(chronicle_chapter(snapshot), chronicle_chapter(snapshot, detail="ledger")),
        journal_markdown(snapshot),
    ]
    assert pool.saved.find_page(inn).text.count(MARKER) == 4
    assert [("stranger" in words, MARKER in words) for words in views] == [(True, False)] * 4


def test_players_get_a_pages_present_title_and_only_while_it_is_revealed(ashes):
    def story_after(rule, *arguments):
        assert ashes.controller.apply_rule(lambda campaign: rule(campaign, *arguments))
        return journal_markdown(ashes.controller.snapshot())

    story_after(notebook.write, 2, "title", MARKER)
    ashes.view.roll_column.bring_in(ashes.controller.campaign.find_page(2))
    ashes.throw("111 444")
    assert "###" not in story_after(narration.start_scene_from_page, 2)
    story_after(notebook.write, 2, "title", "A tall man")
    markdown = story_after(notebook.reveal, 2)
    assert "*Against A tall man, Junia Hale succeeds" in markdown
    assert "### A tall man\n\n> Three metres" in markdown
    assert MARKER not in markdown
    assert "tall" not in story_after(notebook.reveal, 2, False)
    story_after(notebook.reveal, 2)
    assert "tall" not in story_after(notebook.delete, 2)
