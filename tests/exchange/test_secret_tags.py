"""Tests that a secret tag in an imported note hides the note, or the passage that it heads."""

import pytest

from pipkeeper.exchange.adventure.note_text import read_note


@pytest.mark.parametrize(
    "note",
    [
        "---\ntags: [npc, secret]\n---\n# Plans\nHUSH",
        "---\ntags: '#gm-only #npc'\n---\nHUSH",
        "#npc #secret\n# Plans\nHUSH",
        "HUSH\n\n#npc #geheim\n",
    ],
)
def test_a_tag_of_the_whole_note_hides_all_of_it(note):
    page = read_note(note, "Miller.md").page
    assert (page.kind, page.text) == ("person", "")
    assert "HUSH" in page.secret


@pytest.mark.parametrize("tag", ["#secret", "#npc #secret", "#geheim", "#segreto"])
def test_a_tag_on_a_line_of_its_own_hides_what_follows(tag):
    page = read_note(f"Before.\n\n{tag}\nHUSH\n\n## After\nOpen.", "Miller.md").page
    assert page.text == "Before.\n\n## After\nOpen."
    assert "HUSH" in page.secret


def test_other_tags_hide_nothing():
    page = read_note("---\ntags: [secret-door]\n---\n#secretary\nOpen.", "Miller.md").page
    assert (page.text, page.secret) == ("Open.", "")
