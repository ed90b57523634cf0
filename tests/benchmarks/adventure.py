"""Times importing 1,000 notes against 100: reading, planning and saving, then all again."""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from pipkeeper.exchange.adventure.plan import plan_adventure
from pipkeeper.games import RULESETS
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.snapshot import Snapshot
from support.vaults import png, read, write_vault

RUNS, LARGEST_RATIO = 5, 12
RULES = RULESETS["ashes"]
WORDS = ["the", "ferry", "lamp", "salt", "road", "well", "crypt", "père", "**copper**", "waits"]


def create_vault(path, notes):
    """Write notes of about 300 words with links and secrets, and a picture in every tenth."""
    chance = random.Random(notes)
    files = {}
    for number in range(notes):
        first, second, secret = (" ".join(chance.choices(WORDS, k=100)) for _ in range(3))
        picture = "" if number % 10 else f"![[{number}.png]]"
        if picture:
            files[f"art/{number}.png"] = png(f"#{number:06x}")
        files[f"Part {number % 7}/Note {number}.md"] = (
            f"---\ntype: npc\naliases: [N{number}]\n---\n{picture}\n\n## Looks\n{first}\n\n"
            f"## Wants\n{second} [[Note {chance.randrange(notes)}]]\n\n> [!secret]\n> {secret}\n"
        )
    return write_vault(path, files)


def time_imports(vault, path):
    """Return the processor's seconds for a first import, and for a second of the same notes."""
    create_campaign(path, Snapshot(RULES, RULES.new_campaign("Bench")))
    seconds = []
    with CampaignFile(path, RULESETS) as file:
        for _ in range(2):
            start = time.process_time()
            plan = plan_adventure(file.campaign, RULES, read(vault))
            if plan.changes_anything:
                file.commit(plan.action(), portraits=plan.pictures)
            seconds.append(time.process_time() - start)
            assert len(file.campaign.notebook) == len(plan.outcomes)
    return seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PIPKEEPER_HOME"] = folder
        vaults = {notes: create_vault(Path(folder, str(notes)), notes) for notes in (100, 1000)}
        runs = {notes: [] for notes in vaults}
        for run in range(RUNS):
            for notes, vault in vaults.items():
                runs[notes].append(time_imports(vault, Path(folder, f"{notes}-{run}.pipkeeper")))
    ratios = []
    for step, name in enumerate(("First import", "Second import")):
        few, many = (min(seconds[step] for seconds in runs[notes]) for notes in vaults)
        ratios.append(many / few)
        print(f"{name}: 100 notes {few:.2f} s, 1,000 notes {many:.2f} s, {many / few:.1f} times")
    return max(ratios) > LARGEST_RATIO


if __name__ == "__main__":
    sys.exit(main())
