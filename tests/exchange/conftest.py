"""Defines the fixture with which the import tests read a file."""

import json

import pytest

from support.character_files import read_characters


@pytest.fixture
def load(tmp_path):
    """Return a function that writes content to a file and imports the characters in it."""

    def write_and_import(content, name="Hero.md", game="pool"):
        content = json.dumps(content) if isinstance(content, dict | list) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_characters(game, tmp_path / name)

    return write_and_import
