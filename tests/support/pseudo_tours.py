"""Lists the tours of the app that are made in the pseudo-language, with what each must show."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton
from shiboken6 import isValid

from pipkeeper.games import RULESETS
from pipkeeper.i18n import _
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.ui.notebook.picture_viewer import enlarge_picture
from pipkeeper.ui.transfer.progress import PATIENCE, ProgressDialog
from support.campaign_files import sql_runner
from support.file_drop import drop_files
from support.lessons import LESSONS, make_move
from support.player import submenu_of
from support.pseudo_language import accented, in_english
from support.random_choices import PLAYS, start_with_rare_choices, take_random_step
from support.random_story import entries_of
from support.tourist import Tourist, select

_RANDOM_STEPS = 40
_LESSON_NAMES = {"pool": "The Pool", "ashes": "Ashes", "blooded": "Houses"}
# For each game, a button that makes a roll possible.
_FIRST_CHOICE = {"pool": "keeper of the Gannet", "ashes": "Raise Primal", "blooded": "Beauty 5"}


class Tour(NamedTuple):
    name: str
    walk: Callable[[Tourist], None]
    # The names of the dialogs and stages that it must pass.
    sights: tuple[str, ...]


TOURS = []


def tour(*sights):
    """List a function as a tour."""
    return lambda walk: TOURS.append(Tour(walk.__name__, walk, sights))


def tour_of_each_game(*sights):
    """List a function as a tour for each game, whose key it is given."""
    return lambda walk: TOURS.extend(
        Tour(f"{walk.__name__}-{game}", partial(walk, game=game), sights) for game in RULESETS
    )


@tour_of_each_game("NewCampaignDialog", "EmptyPartyStage")
def a_new_campaign(gm, game):
    gm.look()
    gm.visit(f"Start a campaign of {in_english(RULESETS[game].title)}", "Start")
    gm.show_players_screen()
    gm.visit("+ New character")
    for step in range(len(gm.controls("Step: "))):
        gm.press(gm.controls("Step: ")[step])
        gm.look()
        if gm.controls("Example"):
            gm.visit("Example")


@tour_of_each_game()
def real_and_plain_dice(gm, game):
    gm.open_sample(game)
    gm.visit(_FIRST_CHOICE[game])
    for each_face in (False, True):
        gm.open_keypad(each_face)
        gm.look()
        gm.click("Cancel")
    gm.choose_from("Plain dice", "2 dice")
    gm.look()


@tour("pool.DeclaringRoll", "pool.RewardStage")
def rolls_of_the_pool(gm):
    gm.open_sample("pool")
    gm.click("keeper of the Gannet")
    gm.wager(2)
    gm.see_dice("1" * len(gm.tray.tray_contents.dice))
    gm.visit("Take the Monologue")


@tour("pool.DeathStage", "pool.RewardStage")
def a_shared_roll_of_the_pool(gm):
    gm.open_sample("pool")
    gm.visit("Lethal")
    gm.choose_from("+ Roller", "Everyone")
    gm.see_dice("22 33 44 15")
    gm.click("Dice from Wick: one more")
    gm.see_dice("1")


@tour("pool.RefreshStep", "pool.GiftStep", "pool.WordsStep")
def ending_a_session_of_the_pool(gm):
    gm.open_sample("pool")
    gm.click("End session")
    gm.see_dice("1234")
    gm.visit("On to the new words", "Begin session 2")


@tour("ashes.NextRoll", "ashes.SettlingStage")
def rolls_of_ashes(gm):
    gm.open_sample("ashes")
    gm.see_dice("111 644")
    gm.choose_from("+ Roller", "Pell")
    gm.click("Opposed")
    gm.pain(0)
    gm.see_dice("124  126 5")


@tour("blooded.DeclaringRisk", "blooded.PrivilegeStage")
def risks_of_houses(gm):
    gm.open_sample("blooded")
    gm.click("Beauty 5")
    gm.choose_from("+ Opponent", "Taddeo")
    gm.look()
    gm.choose_from("Dice of Taddeo", "Prowess 5")
    gm.choose_from("Tag for Taddeo", "Ysolde Varr: Never seen")
    gm.wager(3, "Wager for Taddeo")
    gm.look()
    gm.wager(2, "Wager for Ysolde")
    gm.see_dice("666  4321")


@tour("SessionEndStage", "_open_ledger")
def the_coffers_and_the_end_of_a_session(gm):
    gm.open_sample("ashes")
    gm.see_dice("111 644")
    gm.click("Loss")
    gm.see_dialog()
    gm.visit("End session", "End the session")


@tour_of_each_game()
def random_play(gm, game):
    gm.open_sample(game)
    gm.proofreader.foreign.append("Zoë <b>")
    chance, sources_used, controller = random.Random(game), set(), gm.controller
    start = start_with_rare_choices(game).campaign
    controller.apply_rule(lambda _campaign: Action(start, LineContent(LineKind.EDIT, "…")))
    for step in range(_RANDOM_STEPS):
        controller.preferences.odds_unfolded = step % 2 == 0
        after, line = take_random_step(chance, PLAYS[game], controller.situation, sources_used)
        if line:
            gm.file.commit(Action(after.campaign, line))
        controller.drafts = after.drafts
        controller.refresh()
        gm.look()


@tour("ProgressDialog")
def waiting_and_trouble(gm):
    gm.open_sample("pool")
    with ProgressDialog(gm.window, _("Reading the notes")) as progress:
        gm.qtbot.wait(PATIENCE + 50)
        progress.report(1200, 3400)
        gm.look()
    sql_runner("UPDATE characters SET name = 'Ž'")(gm.controller.path)
    gm.use_menu("Duplicate")
    assert gm.controller.problem
    gm.visit("Open the changed file")
    gm.see_dialog()
    gm.use_menu("Close the campaign")
    gm.look()


@tour_of_each_game()
def the_guided_scene(gm, game):
    gm.open_sample(game)
    gm.visit("Begin the guided scene")
    for move in LESSONS[_LESSON_NAMES[game]]:
        make_move(gm, move)
        gm.look()
    gm.visit("Finish")


@tour_of_each_game()
def each_sheet_and_the_rules(gm, game):
    gm.open_sample(game)
    for character in gm.saved.characters:
        gm.pick(in_english(character.name))
        gm.look()
    if gm.controls("Edit", QAbstractButton):
        gm.visit("Edit")
    for command in ("Sit out", "The rules in brief"):
        gm.use_menu(command)
        gm.look()


@tour_of_each_game()
def the_notebook(gm, game):
    gm.open_sample(game)
    gm.use_menu("Find a page")
    gm.look()
    for page in {page.kind: page for page in gm.saved.notebook}.values():
        gm.view.notebook.open(page.id)
        gm.click("More for this page")
        gm.see_dialog()
    gm.use_menu("Show the page to the players")
    gm.look()


def _commands(menu):
    for action in menu.actions():
        submenu = submenu_of(action)
        yield from _commands(submenu) if submenu else [action]


@tour_of_each_game(
    *("AboutDialog", "CorrectionDialog", "FactsDialog", "HistoryDialog", "HouseRulesDialog"),
    *("LuckDialog", "ManualDialog", "PastExportDialog", "PrintDialog", "RenameDialog"),
    *("RestoreDialog", "show_message_box"),
)
def each_menu_command(gm, game):
    gm.open_played_sample(game)
    gm.look()
    view_menu = gm.action("Show the odds").parent()
    left_out = [*view_menu.findChildren(QAction), gm.action("Quit"), gm.action("Close the camp")]
    # What it pastes has a tour of its own.
    left_out.append(gm.action("Paste as new"))
    for action in list(_commands(gm.window.menuBar())):
        if isValid(action) and action.isEnabled() and action.text() and action not in left_out:
            action.trigger()
            gm.process_events()
            gm.see_dialog()


@tour_of_each_game("RewordDialog", "CorrectEntryDialog", "TakeBackDialog")
def the_journal(gm, game):
    gm.open_played_sample(game)
    gm.show_players_screen()
    journal = gm.view.journal
    entries = {(entry.kind, len(entry.who)): entry for entry in entries_of(gm.file)}
    for entry in entries.values():
        journal.model.opened.add(entry.id)
        journal.show_entry(entry)
        gm.look()
        gm.key("Return")
        gm.see_dialog()
        for command in (journal.edit, journal.correct, journal.take_back):
            command(entry)
            gm.process_events()
            gm.see_dialog()
    for words in ("the", "xylophone"):
        gm.search(words)
        gm.look()


@tour_of_each_game("ImportDialog")
def importing_characters(gm, game):
    gm.open_sample(game)
    folder = gm.home.parent
    gm.use_menu("As JSON, with everything")
    gm.pick_file(folder / "ž.json")
    gm.fill("Name", "Orla")
    sheet = "# Orla\n\nA pilot who *sings* (+2).\n\n- Poor +1\n\nAge: 9\n\n# Hob\n\nA **giant** +9."
    (folder / "ž.md").write_text(accented(sheet), "utf-8")
    gm.proofreader.foreign.append(r"ž\.(json|md)")
    for name in ("ž.json", "ž.md"):
        drop_files(gm, folder / name)
        gm.see_dialog()


@tour("PagesDialog", "_ask_for_game", "enlarge_picture")
def importing_notes(gm):
    folder = gm.home.parent / accented("River")
    folder.mkdir()
    notes = {
        "Ansel": "A **ferryman** at the [[Ford]].\n\n%%He cannot swim.%%\n",
        "Ford": "Shallow water, by the [[Mill]].\n\n![[lost]]\n",
        "Plot": "Dusk.\n\n# The landing\n\nA jetty.\n\n# The weir\n\nWhite water.\n",
    }
    for title, text in notes.items():
        (folder / f"{accented(title)}.md").write_text(accented(text), "utf-8")
    (folder / accented("rules.doc")).touch()
    gm.proofreader.foreign.append(r"\.md")
    drop_files(gm, folder)
    gm.see_dialog()
    gm.open_played_sample("pool")
    drop_files(gm, folder)
    for key in ("Home", *["Down"] * len(notes)):
        gm.key(key)
        gm.look()
    gm.visit("Import")
    for page in gm.saved.notebook[-len(notes) :]:
        gm.view.notebook.open(page.id)
        gm.look()
    page = gm.saved.notebook[0]
    enlarge_picture(gm.view, gm.controller, page, page.picture)
    gm.see_dialog()


@tour_of_each_game()
def each_printout(gm, game):
    gm.open_played_sample(game)
    gm.key("Ctrl+P")
    dialog = gm.top
    for paper in range(dialog.paper.count()):
        for what in range(dialog.what.count()):
            select(dialog.paper, paper)
            select(dialog.what, what)
            for detail in range(dialog.detail.count() if dialog.detail.isVisible() else 1):
                select(dialog.detail, detail)
                gm.proofreader.read_book(dialog.preview._book)
    gm.look()
