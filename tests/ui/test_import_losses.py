"""Tests that the import preview begins with what an update would take away."""

from pipkeeper.exchange.sheet_export import characters_markdown
from support.character_files import FORMATS, trait_bonuses
from support.file_drop import drop_files


def test_a_lost_trait_is_said_once_and_before_the_other_changes(pool, tmp_path):
    isaude = pool.saved.characters[0]
    wording, bonus = next(trait for trait in trait_bonuses(isaude.sheet) if trait[1])
    text = characters_markdown(FORMATS["pool"], [isaude])
    (tmp_path / "back.md").write_text(text.replace(f"<u>{wording}</u> (+{bonus})", "x"), "utf-8")
    drop_files(pool, tmp_path / "back.md")
    shown = pool.visible_text().casefold()
    assert shown.count("is no longer a trait") == 1
    order = ["this update takes away", "is no longer a trait", "what changes"]
    assert sorted(order, key=shown.index) == order
