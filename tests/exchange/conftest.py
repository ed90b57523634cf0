import json

import pytest

from importing import read


@pytest.fixture
def load(tmp_path):
    def arrivals(content, name="Hero.md", game="pool"):
        content = json.dumps(content) if isinstance(content, dict | list) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read(game, tmp_path / name)

    return arrivals
