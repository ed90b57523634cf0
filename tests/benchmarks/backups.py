"""Weighs a year of weekly backups against their campaign of 200 pictures, and restores each."""

import io
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from PIL import Image

from pipkeeper.games import RULESETS
from pipkeeper.store.backups import Backups
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.database import SHORT_WAIT
from pipkeeper.store.restoring import back_up
from support.campaign_files import create_sample, rename_campaign
from support.year_of_backups import play_year, restored_contents, size_of

PICTURES, ACTIONS_A_WEEK, LARGEST_RATIO = 200, 100, 3


def photograph(number):
    """Return a JPEG of a page's size, with about as much detail as a photograph."""
    noise = Image.frombytes("RGB", (384, 216), random.Random(number).randbytes(384 * 216 * 3))
    content = io.BytesIO()
    noise.resize((1920, 1080)).save(content, "jpeg", quality=80)
    return content.getvalue()


def saves_during_a_backup(backups):
    """Return how long each save took, of those made twice a second while a backup ran."""
    times = []
    with (
        CampaignFile(backups.campaign, RULESETS, wait=SHORT_WAIT) as file,
        ThreadPoolExecutor() as pool,
    ):
        rename_campaign(file, "Playing on")
        backup = pool.submit(back_up, backups, RULESETS, "on opening")
        time.sleep(0.02)
        while not backup.done():
            start = time.perf_counter()
            rename_campaign(file, f"Playing on {len(times)}")
            times.append(time.perf_counter() - start)
            time.sleep(0.5)
        backup.result()
    return times


def main():
    """Print the figures, and return whether any target was missed."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PIPKEEPER_HOME"] = folder
        home, path = Path(folder), Path(folder, "A year.pipkeeper")
        create_sample(path, RULESETS["ashes"])
        # All in the first week, which is the worst case: every backup needs every picture.
        held = play_year(home, path, [photograph(n) for n in range(PICTURES)], ACTIONS_A_WEEK)
        backups = Backups(home, path)
        taken, own, kept = size_of(home / "backups"), path.stat().st_size, backups.all()
        print(
            f"{len(kept)} backups take {taken / own:.2f} times the campaign's size "
            f"({taken / 1e6:.0f} / {own / 1e6:.0f} MB; at most {LARGEST_RATIO})",
            flush=True,
        )
        path.rename(aside := path.with_suffix(".lost"))
        whole = sum(restored_contents(each, home / "new") == held[each.number] for each in kept)
        print(f"{whole} of {len(kept)} restore whole without the campaign's file", flush=True)
        aside.rename(path)
        saves = saves_during_a_backup(backups)
        print(f"The slowest of {len(saves)} saves during a backup took {max(saves) * 1000:.0f} ms")
    return taken > LARGEST_RATIO * own or whole < len(kept)


if __name__ == "__main__":
    sys.exit(main())
