"""Tests that the modules which a bundle leaves out are not needed to import any file."""

import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parent
# A module that is None in `sys.modules` cannot be imported.
READ_WITHOUT_THEM = """
import sys
sys.path[:0] = sys.argv[1:]
from contents import UNUSED_MODULES
sys.modules.update(dict.fromkeys(UNUSED_MODULES))
from support.character_files import DOCUMENTS, FILES, KINDS, game_of, read_characters
for path in (*DOCUMENTS.iterdir(), *FILES.iterdir(), KINDS / "front-matter.md"):
    assert read_characters(game_of(path.name), path)
"""


def test_every_format_is_read_without_the_modules_that_are_left_out():
    folders = [TESTS, TESTS.with_name("packaging")]
    process = subprocess.run(
        [sys.executable, "-c", READ_WITHOUT_THEM, *folders], capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr
