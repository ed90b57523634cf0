import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if "WINDIR" in os.environ:
    # With no screen, Qt does not look for the fonts of Windows by itself.
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + r"\Fonts"

import pytest
from hypothesis import HealthCheck, settings

from pipkeeper.games import RULESETS
from player import Player
from storing import create_sample

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test, and no program that a test starts, sees the user's own data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PIPKEEPER_HOME", str(folder))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return folder


@pytest.fixture
def player(qtbot, home):
    """Someone at the welcome screen."""
    someone = Player(qtbot, home)
    yield someone
    someone.leave()


@pytest.fixture
def pool(player):
    """Someone with the sample of The Pool open, and Isaude Marrow (6 dice) selected."""
    player.click("Try the sample of The Pool")
    return player


@pytest.fixture
def ashes(player):
    """Someone with the sample of Ashes of Gods open, and Junia Hale (unharmed) selected."""
    player.click("Try the sample of Ashes of Gods")
    return player


@pytest.fixture
def blooded(player):
    """Someone with the sample of Houses of the Blooded open, and Ysolde Varr selected."""
    player.click("Try the sample of Houses")
    return player


@pytest.fixture
def path(tmp_path):
    """The sample of The Pool, under a name that needs quoting everywhere."""
    folder = tmp_path / "Zoë Ψυχή 剑 #1 %20 & 'co'"
    folder.mkdir()
    create_sample(folder / "Жанна #2.pipkeeper", RULESETS["pool"])
    return folder / "Жанна #2.pipkeeper"
