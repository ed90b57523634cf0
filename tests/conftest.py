"""Defines the fixtures that all tests share: a private data folder, a window and the samples."""

import os
import random

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if "WINDIR" in os.environ:
    # With no screen, Qt does not look for the fonts of Windows by itself.
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + r"\Fonts"
# Whatever the system's language is, windows that tests start in other processes are in English.
os.environ["LANGUAGE"] = "en"

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QCoreApplication

from pipkeeper.games import RULESETS
from pipkeeper.i18n.languages import ENGLISH, present_language, use_language
from pipkeeper.rules.dice import SIDES
from pipkeeper.ui import language
from pipkeeper.ui.campaign import roll_column
from support.campaign_files import create_sample
from support.player import Player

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
    """Give each test a private data folder, so that the user's own data is never seen."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PIPKEEPER_HOME", str(folder))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return folder


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Run each test on an English system, and go back to English after it."""
    monkeypatch.setattr(language, "system_languages", lambda: ["en-GB"])
    yield
    if present_language() != ENGLISH and QCoreApplication.instance():
        language.apply_language(ENGLISH)
    use_language(ENGLISH)


@pytest.fixture
def seeded_dice(monkeypatch):
    """Make the window's dice fall the same way in every run of a test."""
    dice = random.Random(1)
    monkeypatch.setattr(
        roll_column, "random_faces", lambda count: tuple(dice.choices(SIDES, k=count))
    )


@pytest.fixture
def player(qtbot, home, seeded_dice):
    """Open the app at its welcome screen, and yield a `Player` who drives it."""
    someone = Player(qtbot, home)
    yield someone
    someone.leave()


@pytest.fixture
def pool(player):
    """Return a player with The Pool's sample open, and Isaude Marrow (6 dice) selected."""
    player.click("Try the sample of The Pool")
    return player


@pytest.fixture
def ashes(player):
    """Return a player with the Ashes sample open, and Junia Hale (unharmed) selected."""
    player.click("Try the sample of Ashes of Gods")
    return player


@pytest.fixture
def blooded(player):
    """Return a player with the Houses sample open, and Ysolde Varr selected."""
    player.click("Try the sample of Houses")
    return player


@pytest.fixture
def path(tmp_path):
    """Create The Pool's sample at a path that needs quoting everywhere, and return the path."""
    folder = tmp_path / "Zoë Ψυχή 剑 #1 %20 & 'co'"
    folder.mkdir()
    create_sample(folder / "Жанна #2.pipkeeper", RULESETS["pool"])
    return folder / "Жанна #2.pipkeeper"
