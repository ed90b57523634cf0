"""Translates the app's messages with gettext. They are English until a language is chosen.

Translate a message when it is needed, never while a module loads: the language can change.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def use_catalogue(catalogue: NullTranslations) -> None:
    """Translate every later message with this catalogue."""
    global _catalogue
    _catalogue = catalogue


def present_catalogue() -> NullTranslations:
    """Return the catalogue in use, so that a cache of text can tell when it is out of date."""
    return _catalogue


def _(message: str) -> str:
    """Return a message in the present language."""
    # A catalogue keeps its own header under the empty message.
    return _catalogue.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    """Return the form of a message that the present language uses for `count`."""
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Return a message that could mean several things. `context` tells translators which."""
    return _catalogue.pgettext(context, message)


def npgettext(context: str, singular: str, plural: str, count: int) -> str:
    """Return the form for `count` of a message that could mean several things."""
    return _catalogue.npgettext(context, singular, plural, count)


def N_(message: str) -> str:
    """Mark a constant for the catalogues and return it unchanged. Pass it to `_` to show it."""
    return message
