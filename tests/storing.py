"""Small dealings with campaign files, for the tests of the store."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from pipkeeper.exchange.samples import sample
from pipkeeper.games import RULESETS
from pipkeeper.rules import gm
from pipkeeper.store.campaign_file import CampaignFile, create_campaign

SAVES = Path(__file__).parent / "saves"


def create_sample(path, rules):
    create_campaign(path, sample(rules))


def released(folder, game="pool"):
    """A copy of a campaign of format 1."""
    return Path(shutil.copy(SAVES / "1" / f"{game}.pipkeeper", folder))


def format_of(path):
    return int.from_bytes(path.read_bytes()[60:64])


def rename(file, name):
    file.commit(gm.rename(file.campaign, name))


def name_in(path):
    with CampaignFile(path, RULESETS, read_only=True) as file:
        return file.campaign.name


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return run


@contextmanager
def as_an_ordinary_user():
    """Root may write to anything."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
