"""Tests that the words which mark a secret are read in every language, whichever is chosen."""

from gettext import NullTranslations

import pytest

from pipkeeper.i18n import languages
from pipkeeper.notes.secret_words import secret_patterns
from pipkeeper.notes.secrets import split_secrets


class Catalogue(NullTranslations):
    def __init__(self, nouns, phrases, gm):
        super().__init__()
        self._lists = {"Secret": nouns, "GM only": phrases, "GM": gm}

    def pgettext(self, context, message):
        return self._lists[message.partition(",")[0]]


@pytest.fixture(autouse=True)
def small_catalogues(monkeypatch):
    catalogues = {
        "en": NullTranslations(),
        "de": Catalogue(
            "Geheim, Geheimnis, Geheimnisse,", "Nur für die SL, Nur SL, S.L.-Notiz", "SL"
        ),
        "fr": Catalogue("Secret, Secrète", "Réservé au MJ, À l'usage du MJ", "MJ"),
    }
    monkeypatch.setattr(languages, "language_codes", lambda: list(catalogues))
    monkeypatch.setattr(languages, "catalogue_of", catalogues.__getitem__)
    secret_patterns.cache_clear()
    yield
    secret_patterns.cache_clear()


@pytest.mark.parametrize(
    "secret",
    [
        "## Geheimnisse\nHUSH",
        "## Die Mühle (nur für die SL)\nHUSH",
        "## NUR FU\u0308R DIE SL\nHUSH",
        "> [!geheim]\n> HUSH",
        "> [!note]- Reserve au MJ\n> HUSH",
        "## À l’usage du MJ\nHUSH",
        "**Geheimnis:** HUSH",
        "Secrète\u00a0: HUSH",
        "S.L.-Notiz: HUSH",
        "HUSH #nur-sl",
        "## GM only\nHUSH",
        "> [!sl]\n> HUSH",
        "MJ\u00a0: HUSH",
        "HUSH #mj",
    ],
)
def test_another_languages_mark_hides_its_passage_in_an_english_window(secret):
    public, hidden = split_secrets(f"Before.\n\n{secret}\n\n## After")
    assert (public, "HUSH" in hidden) == ("Before.\n\n## After", True)


def test_a_label_after_a_sentence_may_have_a_space_before_its_colon():
    assert split_secrets("Il pleut. Réservé au MJ\u202f: HUSH") == ("Il pleut.", "HUSH")


@pytest.mark.parametrize("text", ["## Geheimtür\nOffen", "Es ist geheim: ja", "SxLx-Notiz: ja"])
def test_the_same_words_in_ordinary_use_hide_nothing(text):
    assert split_secrets(text) == (text, "")
