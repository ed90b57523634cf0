"""Provides a pseudo-language: English with accents on its letters, and 40% longer.

A plain letter on show has therefore not been translated. Tests give users' words accents too, but
no padding, which tells them from the app's own.
"""

import math
import re
from functools import cache
from gettext import NullTranslations

from msgspec import Struct
from msgspec.structs import fields, replace
from PySide6.QtCore import QTranslator

from messages import extract_messages

GROWTH = 0.4
# It is about as wide as the average letter of English.
PADDING = "ē"
# The other letters have no accented form in the app's fonts.
_PLAIN, _ACCENTED = "acdeghijklmnorstuwyz", "áçḍéğĥíĵķḷṃñóŕšţúŵýž"
_ADD_ACCENTS = str.maketrans(_PLAIN + _PLAIN.upper(), _ACCENTED + _ACCENTED.upper())
_TO_ENGLISH = str.maketrans(
    _ACCENTED + _ACCENTED.upper(), _PLAIN + _PLAIN.upper(), PADDING + PADDING.upper()
)
# A slot, or a file filter's patterns.
_KEPT = r"\{[^{}]*\}|\(\*\.[^()]*\)"
_PICTURE_KEYS = ("portrait", "picture")


def accented(text):
    """Return text with accents on its letters."""
    return text.translate(_ADD_ACCENTS)


def in_english(text):
    """Return the English that a text in the pseudo-language was made from."""
    return text.translate(_TO_ENGLISH)


def pseudo_translation(message):
    """Return a message with accents, and with its words padded until it is 40% longer."""
    letters = len(re.findall("[A-Za-z]", re.sub(_KEPT, "", message)))
    length = len(re.sub(f"{_KEPT}|&", "", message))
    seen = 0

    def translate(match):
        nonlocal seen
        if not match["word"]:
            return match[0]
        added = -math.ceil(GROWTH * length * seen / letters)
        seen += len(match[0])
        added += math.ceil(GROWTH * length * seen / letters)
        return accented(match[0]) + PADDING * added

    return re.sub(f"{_KEPT}|(?P<word>[A-Za-z]+)", translate, message)


def untranslated_words(text):
    """Return the words that have a plain letter. One letter alone is a key, as in "F5"."""
    return [word for word in re.findall(r"[^\W\d_]{2,}", text) if word != accented(word)]


def has_app_words(text):
    """Return whether any of a text is the app's, and not a user's."""
    return PADDING in text.lower()


def with_accented_texts(value):
    """Return a campaign, or a part of one, with accents on all that users have written."""
    if isinstance(value, tuple | list):
        return type(value)(map(with_accented_texts, value))
    if isinstance(value, str):
        return accented(value)
    if not isinstance(value, Struct):
        return value
    texts = {
        field.name: with_accented_texts(part)
        for field in fields(value)
        if field.name not in _PICTURE_KEYS
        # Any other string is one of a few keys.
        and (not isinstance(part := getattr(value, field.name), str) or field.type is str)
    }
    return replace(value, **texts)


class PseudoLanguage(NullTranslations):
    """Translates only the messages that a translator is given."""

    def __init__(self):
        super().__init__()
        self._translations = _translations()

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, singular, plural, count):
        return self.npgettext(None, singular, plural, count)

    def pgettext(self, context, message):
        return self._translations.get((context, message), message)

    def npgettext(self, context, singular, plural, count):
        return self.pgettext(context, singular if count == 1 else plural)


class QtPseudoLanguage(QTranslator):
    """Translates Qt's own words, such as the names of keys."""

    def isEmpty(self):
        return False

    def translate(self, context, source, disambiguation=None, count=-1):
        return accented(source) if context in ("QShortcut", "QPlatformTheme") else None


@cache
def _translations():
    return {
        (message.context, text): pseudo_translation(text)
        for message in extract_messages()
        for text in (message.id if message.pluralizable else [message.id])
    }
