"""Times a search in the window with 20,000 lines and 500 pages, against 2,000 lines and 50."""

import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

os.environ["QT_QPA_PLATFORM"] = "offscreen"
sys.path.insert(0, str(Path(__file__).parents[1]))

from notebook import timed
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from speed import Bench

from pipkeeper.games import GAMES, RULESETS
from pipkeeper.rules import gm, narration, notebook
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.ui.shell.window import Window

RUNS, LARGEST_RATIO = 15, 1.5
LINES_PER_PAGE = 40
RARE_NAME = "Zéphyrine"


def create_campaign(bench, game, lines):
    """Return a played campaign that has pages and summaries in step with its journal."""
    path = bench.played(game, 5, lines)
    chance = random.Random(1)
    with CampaignFile(path, RULESETS) as file:
        file._database.execute("PRAGMA synchronous = OFF")
        words = " ".join(f"{page.text} {page.secret}" for page in file.campaign.notebook).split()

        def prose(length):
            return " ".join(chance.choices(words, k=length))

        while len(file.campaign.notebook) < lines // LINES_PER_PAGE:
            page_id = notebook.next_page_id(file.campaign)
            file.commit(notebook.create(file.campaign, "person", prose(3)))
            file.commit(notebook.write(file.campaign, page_id, "text", prose(200)))
        for session in range(1, file.campaign.session):
            file.commit(narration.edit_summary(file.campaign, session, "text", prose(60)))
        file.commit(notebook.create(file.campaign, "person", RARE_NAME))
        file.commit(gm.add_note(file.campaign, f"{RARE_NAME} waits at the gate.", private=False))
    return path


def time_search(window, query):
    """Return the time from the end of the typing until the results are painted, and their count."""
    window.activateWindow()
    journal = window.view.journal
    journal.open_search()
    QApplication.processEvents()
    field = journal.search.content.words
    QTest.keyClicks(field, query)
    QApplication.processEvents()
    taken = timed(lambda: QTest.keyClick(field, Qt.Key.Key_Return))
    count = len(journal.model.rows)
    QTest.keyClick(field, Qt.Key.Key_Escape)
    QApplication.processEvents()
    return taken, count


def measure(bench, game):
    """Report each kind of search in one game, and the cost of building the index."""
    windows, first_times = [], []
    for lines in (20_000, 2_000):
        home = Path(tempfile.mkdtemp(dir=bench.folder))
        window = Window(GAMES, home, create_campaign(bench, game, lines))
        window.resize(1280, 720)
        window.show()
        window.files.backup_schedule.wait_for_backup()
        QApplication.processEvents()
        first_times.append(timed(window.view.journal.open_search) * 1000)
        windows.append(window)
    queries = {
        "a rare name": "zephyrine",
        "a character": windows[0].view.controller.campaign.characters[0].name,
        "a common word": "the",
        "nothing found": "xyzzy",
    }
    for what, query in queries.items():
        runs = [[time_search(window, query) for window in windows] for _ in range(RUNS)]
        assert all(bool(count) == (query != "xyzzy") for run in runs for _, count in run)
        large, small = (median(run[side][0] for run in runs) * 1000 for side in (0, 1))
        bench.report(f"Search: {what}, {game}", large, small, "ms", LARGEST_RATIO)
    # This reads the whole journal, once each time that the campaign is opened and searched.
    bench.report(f"Search: building the index, {game}", *first_times, "ms", 12)
    for window in windows:
        window.close()


def main(games):
    """Print each timing against its target, and return whether any target was missed."""
    app = QApplication([])
    app.setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PIPKEEPER_HOME"] = folder
        bench = Bench(Path(folder), None)
        for game in games:
            measure(bench, game)
    return bench.missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or RULESETS))
