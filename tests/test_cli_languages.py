"""Tests `--language`, and that without it the command line is English on any system."""

import json

import pytest
from pypdf import PdfReader

from pipkeeper.i18n.languages import ENGLISH, catalogue_of, language_codes
from support.command_line import run_command, run_expecting_error, run_successfully


def keys_in(value):
    """Return every key in a JSON value, at any depth."""
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def printed_text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_it_is_english_whatever_the_system_and_the_window_are(path, home, monkeypatch):
    english = run_successfully("export", path, "--format", "markdown")
    for variable in ("LANGUAGE", "LANG", "LC_MESSAGES"):
        monkeypatch.setenv(variable, "de_DE.UTF-8")
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text('{"language": "de"}')
    assert run_successfully("export", path, "--format", "markdown") == english
    assert run_successfully("export", path, "--format", "markdown", "--language", "de") != english


def test_the_json_of_a_campaign_is_the_same_in_every_language(path):
    assert run_successfully("export", path, "--language", "it") == run_successfully("export", path)


@pytest.mark.parametrize("code", [code for code in language_codes() if code != ENGLISH])
def test_a_sample_is_made_and_printed_in_a_language(path, tmp_path, code):
    sample, pdf = tmp_path / "sample.pipkeeper", tmp_path / "sheets.pdf"
    run_successfully("new", sample, "--game", "pool", "--sample", "--language", code)
    translated, english = (json.loads(run_successfully("export", file)) for file in (sample, path))
    assert translated != english
    assert keys_in(translated) == keys_in(english)
    run_successfully("print", sample, "--what", "gm", "--language", code, "-o", pdf)
    heading = catalogue_of(code).gettext("The rules in brief")
    assert heading != "The rules in brief"
    assert heading.casefold() in printed_text(pdf).casefold()


def test_an_error_is_translated_and_keeps_its_exit_code(tmp_path):
    missing = tmp_path / "missing.pipkeeper"
    english, french = (run_command("export", missing, "--language", code) for code in ("en", "fr"))
    assert french.returncode == english.returncode == 1
    assert french.stderr != english.stderr


def test_an_unknown_language_is_refused_with_the_choices(path):
    assert "'de'" in run_expecting_error("export", path, "--language", "tlh")
