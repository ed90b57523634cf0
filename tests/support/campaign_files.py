"""Creates, copies, reads and alters campaign files for tests."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.games import RULESETS
from pipkeeper.rules import gm
from pipkeeper.store.campaign_file import CampaignFile, create_campaign

SAVES = Path(__file__).parents[1] / "saves"


def create_sample(path, rules):
    """Create a game's sample campaign at this path."""
    create_campaign(path, sample_snapshot(rules))


def copy_old_save(folder, game="pool", version=1):
    """Copy the saved campaign of a released format into a folder, and return the copy's path."""
    return Path(shutil.copy(SAVES / str(version) / f"{game}.pipkeeper", folder))


def format_of(path):
    """Return the format version in a campaign file's header."""
    return int.from_bytes(path.read_bytes()[60:64])


def rename_campaign(file, name):
    """Give an open campaign a new name."""
    file.commit(gm.rename_campaign(file.campaign, name))


def campaign_name_in(path):
    """Return the name of the campaign in this file."""
    with CampaignFile(path, RULESETS, read_only=True) as file:
        return file.campaign.name


def sql_runner(statement):
    """Return a function that runs this SQL statement on the file at a path."""

    def run(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return run


@contextmanager
def as_an_ordinary_user():
    """Give up root's rights for a while, because root may write to read-only files."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
