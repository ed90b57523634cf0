"""Tests the remarks that an import makes when a sheet of The Pool could be read in two ways."""

import pytest

from support.character_files import trait_bonuses


def test_a_penalty_is_no_bonus(load):
    (gil,) = load("# Gil\n\nHe rides.\n\nTraits:\nKnight - 2\nBad knee -1\n\nPool: six")
    assert trait_bonuses(gil.character.sheet) == [("Knight", 2), ("Bad knee -1", 0)]
    assert gil.character.sheet.pool == 6
    assert gil.remarks == ("The Pool has no penalties, so “Bad knee -1” is a trait at +0.",)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("# Hana\n\nShe heals.\nPool: 5\nGM only: She poisoned him.", "went into the notes"),
        ("# Hana\n\nShe heals.\nPool: 5\nRumour: She poisoned him.", "kept in the story"),
        ("# Hana (Chris)\n\nShe heals.", "Are they the player?"),
    ],
)
def test_what_may_not_belong_where_it_stands_is_pointed_out(load, text, remark):
    (hana,) = load(text)
    assert any(remark in sentence for sentence in hana.remarks)


def test_a_roll20_name_with_a_no_break_space_is_still_the_public_name(load):
    attributes = [{"name": "concept-public-name", "current": "Zoë Voss"}]
    (imported,) = load({"name": "Zoë\u00a0Voss", "attribs": attributes}, "a.json", "blooded")
    assert (imported.character.sheet.meaning, imported.remarks) == ("", ())
