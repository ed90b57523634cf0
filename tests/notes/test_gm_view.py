"""Tests how a page's text is arranged for the GM, and how its task boxes are ticked."""

import subprocess
import sys

import pytest

from pipkeeper.notes.document import plain_text
from pipkeeper.notes.gm_view import opening_words, shown_text, with_picture, with_task_toggled
from pipkeeper.notes.secrets import split_secrets
from support.secret_marks import FRONT_MATTER, SECRETS


@pytest.mark.parametrize("secret", [*SECRETS, FRONT_MATTER])
def test_a_secret_is_set_apart_for_the_gm_and_stays_out_of_the_list_of_pages(secret):
    text = f"{secret}\n\n## After\nRain."
    shown = shown_text(text, is_secret=False)
    assert plain_text(shown.blocks) == "After\nRain."
    assert "HUSH" in plain_text(shown.withheld)
    assert opening_words(text) == "After Rain."


def test_the_box_that_is_ticked_is_the_one_that_was_shown():
    text = "> [!secret]\n> - [ ] go\n\n```\n- [ ] go\n```\n- [ ] go\n- [X] go"
    assert [with_task_toggled(text, False, number) for number in range(3)] == [
        "> [!secret]\n> - [ ] go\n\n```\n- [ ] go\n```\n- [x] go\n- [X] go",
        "> [!secret]\n> - [ ] go\n\n```\n- [ ] go\n```\n- [ ] go\n- [ ] go",
        "> [!secret]\n> - [x] go\n\n```\n- [ ] go\n```\n- [ ] go\n- [X] go",
    ]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_picture_put_anywhere_in_a_text_lets_no_secret_out(secret):
    text = f"Rain.\n\n{secret}\n\n## After"
    for place in range(len(text) + 1):
        pictured = with_picture(text[:place], text[place:], "map.png")
        public = split_secrets(pictured).public
        assert "![[map.png]]" in pictured
        assert "HUSH" not in public
        if text[place - 2 : place + 2] == "HUSH":
            assert "map.png" not in public
    assert with_picture(text[:2], text[2:], "map.png").startswith("Rain.\n![[map.png]]\n\n")


def test_the_list_of_pages_shows_words_without_marks_and_without_loading_the_parser():
    text = "# Ford\n![[a.png]]\n- [ ] Ask **[[Nan|her]]** _now_ to admit [it](It.md)\n\n---\n> a_b"
    script = (
        "import sys; from pipkeeper.notes.gm_view import opening_words; "
        f"print(opening_words({text!r}), 'markdown_it' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "Ford Ask her now to admit it a_b False"
