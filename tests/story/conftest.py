"""Gives the tests of the story an open campaign."""

import pytest

from pipkeeper.games import RULESETS
from pipkeeper.store.campaign_file import CampaignFile
from support.campaign_files import create_sample


@pytest.fixture
def file(tmp_path, request):
    """Yield the open sample campaign of the test's game, or else of The Pool."""
    game = request.getfixturevalue("game") if "game" in request.fixturenames else "pool"
    create_sample(tmp_path / "play.pipkeeper", RULESETS[game])
    with CampaignFile(tmp_path / "play.pipkeeper", RULESETS) as opened:
        # These tests make thousands of writes, and none is about a power cut.
        opened._database.execute("PRAGMA synchronous = OFF")
        yield opened
