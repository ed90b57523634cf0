"""Times opening, typing and searching in a notebook of 500 pages, against one of 50."""

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

os.environ["QT_QPA_PLATFORM"] = "offscreen"
sys.path.insert(0, str(Path(__file__).parents[1]))

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pipkeeper.games import GAMES, RULESETS
from pipkeeper.rules import notebook
from pipkeeper.rules.notebook_page import PAGE_KINDS
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.ui.shell.window import Window
from support.campaign_files import create_sample

RUNS, LARGEST_RATIO = 15, 1.5


def timed(work):
    """Return the work's processor time on this thread, which other programs hardly disturb."""
    start = time.thread_time()
    work()
    QApplication.processEvents()
    return time.thread_time() - start


def create_notebook(path, count):
    """Create a campaign with this many pages, by the rules, so that its journal is realistic."""
    create_sample(path, RULESETS["ashes"])
    chance = random.Random(1)
    with CampaignFile(path, RULESETS) as file:
        file._database.execute("PRAGMA synchronous = OFF")
        words = " ".join(page.text + " " + page.secret for page in file.campaign.notebook).split()
        while len(file.campaign.notebook) < count:
            page_id, title = notebook.next_page_id(file.campaign), " ".join(chance.sample(words, 3))
            file.commit(notebook.create(file.campaign, chance.choice(PAGE_KINDS), title))
            for part, length in (("text", 200), ("secret", 80)):
                text = " ".join(chance.choices(words, k=length))
                file.commit(notebook.write(file.campaign, page_id, part, text))
    return path


def measure(window, path):
    """Return the time taken to open a campaign, type in a page, save it and search."""
    window.files.show_welcome()
    QApplication.processEvents()
    times = {"Opening": timed(lambda: window.files.open(path))}
    window.files.backup_schedule.wait_for_backup()
    pages = window.view.notebook
    pages.open(20)
    text = pages.editor.content.text
    text.setFocus()
    times["A keystroke"] = median(timed(lambda: QTest.keyClicks(text, "a")) for _ in range(20))
    times["Saving the typing"] = timed(window.view.controller.save)
    window.view.controller.undo()
    pages.show_contents()
    QApplication.processEvents()
    search = pages.contents.content.search
    times["A search, letter by letter"] = sum(
        timed(lambda letter=letter: QTest.keyClicks(search, letter)) for letter in "the toll bridge"
    )
    assert pages.contents.content.list.pages[0].title == "The toll bridge"
    QTest.keyClick(search, "a", Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(search, Qt.Key.Key_Delete)
    pages.close_notebook()
    return times


def main():
    """Print each timing against its target, and return whether any target was missed."""
    app = QApplication([])
    app.setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PIPKEEPER_HOME"] = folder
        paths = [create_notebook(Path(folder, f"{count}.pipkeeper"), count) for count in (50, 500)]
        window = Window(GAMES, Path(folder))
        window.show()
        runs = [[measure(window, path) for path in paths] for _ in range(RUNS + 1)][1:]
        window.close()
    missed = False
    for what in runs[0][0]:
        few, many = (median(run[side][what] for run in runs) * 1000 for side in (0, 1))
        missed |= many / few > LARGEST_RATIO
        print(f"{what:28} {many / few:5.2f}  ({many:.1f} / {few:.1f} ms; at most {LARGEST_RATIO})")
    return missed


if __name__ == "__main__":
    sys.exit(main())
