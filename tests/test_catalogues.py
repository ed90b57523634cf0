"""Tests that every language's catalogue is whole and right, and that the checks can fail."""

import pytest
from babel.messages import Catalog

import catalogues
import messages
from pipkeeper.i18n.languages import ENGLISH, language_codes


def test_every_catalogue_has_each_message_with_its_slots_and_no_others():
    paths = catalogues.catalogue_paths()
    assert {path.parent.name for path in paths} == set(language_codes()) - {ENGLISH}
    assert {"de", "es", "fr", "it"} <= set(language_codes())
    template = messages.extract_messages()
    faults = [
        f"{path.parent.name}: {fault}"
        for path in paths
        for fault in catalogues.catalogue_faults(path, template)
    ]
    assert faults == []


def test_nothing_in_the_source_defeats_translation():
    faults = [
        f"{path}:{line}: {fault}"
        for path in messages.SOURCE.rglob("*.py")
        for line, fault in messages.source_faults(path.read_text(encoding="utf-8"))
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('TITLE = _("Roll")', "while the module loads"),
        ('def title(text=_("Roll")): ...', "while the module loads"),
        ("from i18n import _\ndef roll():\n  for _ in dice: ...", "hides the function"),
        ("def title(): return f\"{_('Roll')}!\"", "not extracted"),
        ('def title(): return _("{name} rolls").format(who=1)', "not the ones filled"),
    ],
)
def test_each_way_to_defeat_translation_is_found(source, fault):
    ((_line, found),) = messages.source_faults(source)
    assert fault in found


DICE = ("{name} has {count} die.", "{name} has {count} dice.")


@pytest.fixture
def template():
    english = Catalog()
    english.add("&Roll for {name}")
    english.add(DICE)
    return english


@pytest.fixture
def german(tmp_path, template):
    """Start a new catalogue, translate it without fault, and return its path."""
    path = tmp_path / "de" / "pipkeeper.po"
    catalogues.update_catalogue(path, template)
    translate(path, "&Roll for {name}", "Für {name} &würfeln")
    translate(path, DICE, ("{name} hat einen Würfel.", "{name} hat {count} Würfel."))
    assert list(catalogues.catalogue_faults(path, template)) == []
    return path


def translate(path, english, translation):
    catalogue = catalogues.read_catalogue(path)
    catalogue[english].string = translation
    catalogues.write_catalogue(path, catalogue)


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("&Roll for {name}", "", "not translated"),
        ("&Roll for {name}", "Für {Name} &würfeln", "wrong slots"),
        ("&Roll for {name}", "&Würfeln", "wrong slots"),
        ("&Roll for {name}", "Für {name &würfeln", "stray brace"),
        ("&Roll for {name}", "Für {name} würfeln", "Alt key"),
        (DICE, ("{name} hat einen Würfel.", ""), "not translated"),
        (DICE, ("{name} hat einen Würfel.", "{name} hat Würfel."), "wrong slots"),
    ],
)
def test_a_bad_translation_is_found(german, template, english, translation, fault):
    translate(german, english, translation)
    (found,) = catalogues.catalogue_faults(german, template)
    assert fault in found


def test_a_reworded_message_is_found_and_an_update_keeps_the_others(german, template):
    del template["&Roll for {name}"]
    template.add("&Throw for {name}")
    stale, missing = catalogues.catalogue_faults(german, template)
    assert "stale" in stale
    catalogues.update_catalogue(german, template)
    assert list(catalogues.catalogue_faults(german, template)) == [missing]


def test_a_catalogue_that_was_edited_but_not_compiled_is_found(german, template):
    german.write_bytes(german.read_bytes().replace(b"hat einen", b"besitzt einen"))
    (found,) = catalogues.catalogue_faults(german, template)
    assert "pipkeeper.mo is older" in found
