"""Finds the languages that ship with the app, and switches between them.

Each has a folder in `resources/languages/`, named by its code, with its catalogue in it.
"""

from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from pipkeeper.bundled import resource_path
from pipkeeper.i18n import use_catalogue

ENGLISH = "en"
_CATALOGUE = "pipkeeper.mo"

_language = ENGLISH


def language_codes() -> list[str]:
    """Return the code of English, then of each language that has a catalogue."""
    catalogues = resource_path("languages").glob(f"*/{_CATALOGUE}")
    return [ENGLISH, *sorted(path.parent.name for path in catalogues)]


def present_language() -> str:
    """Return the code of the language that messages are now in."""
    return _language


def use_language(code: str) -> None:
    """Put every later message into the language with this code."""
    global _language
    use_catalogue(catalogue_of(code))
    _language = code


@cache
def catalogue_of(code: str) -> NullTranslations:
    """Return a language's catalogue."""
    if code == ENGLISH:
        return NullTranslations()
    with resource_path("languages", code, _CATALOGUE).open("rb") as file:
        return GNUTranslations(file)


def in_every_language(context: str, message: str) -> list[str]:
    """Return a message's wordings in all the languages, for reading what people have written."""
    wordings = (catalogue_of(code).pgettext(context, message) for code in language_codes())
    return list(dict.fromkeys(wordings))


def language_name(code: str) -> str:
    """Return what a language calls itself."""
    return catalogue_of(code).pgettext("the name of your language, in that language", "English")


def best_language(wanted: Iterable[str]) -> str:
    """Return the code for the first of these tags, such as "de-AT", that the app can speak."""
    codes = language_codes()
    for tag in wanted:
        whole = tag.replace("-", "_")
        for code in (whole, whole.partition("_")[0]):
            if code in codes:
                return code
    return ENGLISH


def translated_resource(*parts: str) -> Path:
    """Return the present language's copy of a resource, or the English one if it has none."""
    path = resource_path("languages", _language, *parts)
    return path if path.exists() else resource_path(*parts)
