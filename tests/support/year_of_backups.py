"""Plays a campaign weekly for a year, with the backups that the app would make."""

import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from pipkeeper.games import RULESETS
from pipkeeper.rules import notebook
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.backups import Backups
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.restoring import back_up, restore
from pipkeeper.store.snapshot import portrait_key
from support.random_play import random_action

WEEKS = 52


def add_picture(file, image, title="A map"):
    """Add a page with this picture to an open campaign, and return the picture's key."""
    page, key = notebook.next_page_id(file.campaign), portrait_key(image)
    file.commit(notebook.create(file.campaign, "place", title))
    file.commit(notebook.set_picture(file.campaign, page, key), portraits={key: image})
    return key


def contents(path, *, restored=False):
    """Return all that a campaign file holds, but for the renaming that a restore adds."""
    with CampaignFile(path, RULESETS) as file:
        campaign, lines = file.campaign, [(line.id, line.text) for line in file.journal.lines()]
        pictures = {key: hash(image) for key, image in file.snapshot().all_portraits().items()}
        journal = hash(tuple(lines[:-1] if restored else lines))
        return campaign.characters, campaign.notebook, journal, pictures, file.drafts()


def play_year(home, path, pictures, actions_a_week, weeks_to_add_them=1):
    """Play and back up each week, and return what the campaign held at each backup, by number."""
    chance, backups, held = random.Random(1), Backups(home, path), {}
    with patch("pipkeeper.store.backups.datetime", wraps=datetime) as clock:
        for week in range(WEEKS):
            with CampaignFile(path, RULESETS) as file:
                file._database.execute("PRAGMA synchronous = OFF")
                for image in pictures[week::weeks_to_add_them] if week < weeks_to_add_them else ():
                    add_picture(file, image)
                goal = file.revision + actions_a_week
                while file.revision < goal:
                    with suppress(Refusal):
                        file.commit(random_action(chance, file.campaign, file.rules))
            clock.now.return_value = datetime(2027, 1, 5, 22, tzinfo=UTC) + timedelta(weeks=week)
            back_up(backups, RULESETS, "at the end of a session")
            held[backups.all()[0].number] = contents(path)
    return held


def size_of(folder):
    """Return the bytes in all the files under a folder."""
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def restored_contents(backup, folder):
    """Restore a backup, and return what the new campaign holds."""
    path = restore(backup, folder, RULESETS)
    held = contents(path, restored=True)
    path.unlink()
    return held
