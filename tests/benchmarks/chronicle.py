"""Times a chronicle of 100 sessions against one of 10, from the open file to the PDF's bytes."""

import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from pipkeeper.games import RULESETS
from pipkeeper.pages.book import Book
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.pages.fonts import start_qt_without_display
from pipkeeper.rules import gm, narration, notebook
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.store.campaign_file import CampaignFile
from support.campaign_files import create_sample
from support.evenings import Table

SHORT, LONG, MOST = 10, 100, 12
RUNS = 3
SENTENCE = "The tide comes in over the causeway, and nobody will say who put out the lamp."


def play_session(table, chance):
    """Play three scenes with a revealed page, four rolls and a note in each."""
    file = table.file
    party = file.campaign.characters
    for scene in range(3):
        page = notebook.next_page_id(file.campaign)
        table.do(notebook.create, "scene", f"Scene {scene} of session {file.campaign.session}")
        table.do(notebook.write, page, "text", SENTENCE * 3)
        table.scene(page)
        for _ in range(4):
            who = chance.choice(party).id
            words = ("Reach the door", SENTENCE) if chance.random() < 0.6 else ()
            if file.rules.key == "pool":
                table.pool_roll([who], chance.choice(["14", "35"]), *words)
            elif file.rules.key == "ashes":
                table.ashes_roll([who], chance.choice(["114", "455"]), "26", *words)
            else:
                table.risk(who, chance.choice("15"), *words)
        table.do(gm.add_note, SENTENCE)
    table.do(narration.add_fact, SENTENCE)
    table.summary("An evening", SENTENCE * 2)
    # Everyone starts afresh, so that the last session is like the first.
    campaign = file.campaign
    for character in party:
        campaign = campaign.with_character(character.id, sheet=character.sheet)
    file.commit(Action(campaign, LineContent(LineKind.CORRECTION, "Everyone starts afresh.")))
    table.end_session()


def time_chronicle(file, detail):
    """Return the processor time that one chronicle takes, and its number of pages."""
    start = time.process_time()
    book = Book("Benchmark", [chronicle_chapter(file.snapshot(), None, detail)], "a4")
    book.pdf()
    return time.process_time() - start, len(book.pages)


def open_played(folder, game, sessions):
    """Return an open campaign in which this many sessions have been played."""
    path = Path(folder, f"{game}-{sessions}.pipkeeper")
    create_sample(path, RULESETS[game])
    file, chance = CampaignFile(path, RULESETS), random.Random(1)
    file._database.execute("PRAGMA synchronous = OFF")
    for _ in range(sessions):
        play_session(Table(file), chance)
    return file


def main(games):
    """Print each ratio against its target, and return whether any target was missed."""
    start_qt_without_display()
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for game in games:
            with open_played(folder, game, SHORT) as short, open_played(folder, game, LONG) as long:
                for detail in ("story", "dice", "ledger"):
                    runs = [
                        (time_chronicle(long, detail), time_chronicle(short, detail))
                        for _ in range(RUNS)
                    ]
                    (ours, pages), (baseline, few_pages) = map(min, zip(*runs, strict=True))
                    is_met = ours / baseline <= MOST
                    missed |= not is_met
                    print(
                        f"Chronicle: {detail}, {game}".ljust(30),
                        f"{ours / baseline:5.2f}  ({ours:.2f} / {baseline:.2f} s; "
                        f"{pages} / {few_pages} pages; at most {MOST})",
                        "" if is_met else " MISSED",
                        flush=True,
                    )
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or RULESETS))
