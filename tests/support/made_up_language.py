"""Provides made-up languages, in which every word differs from English and is 40% longer."""

import re
from contextlib import contextmanager
from gettext import NullTranslations

from pipkeeper.i18n import present_catalogue, use_catalogue


class MadeUpLanguage(NullTranslations):
    """Ends each word with `mark`, so that text shows which language it was written in."""

    def __init__(self, mark, wordings=None):
        """`wordings` has the translations of any messages that a test words itself."""
        super().__init__()
        self._mark, self._wordings = mark, wordings or {}

    def gettext(self, message):
        return self._wordings.get(message) or re.sub(r"\{\w+\}|[A-Za-z]+", self._word, message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)

    def npgettext(self, context, singular, plural, count):
        return self.ngettext(singular, plural, count)

    def _word(self, match):
        word = match[0]
        if word.startswith("{"):
            return word
        added = max(round(len(word) * 0.4), 1)
        return word + word[len(word) - added + 1 :].lower() + self._mark


@contextmanager
def speaking(catalogue):
    """Use a catalogue within a block."""
    before = present_catalogue()
    use_catalogue(catalogue)
    try:
        yield
    finally:
        use_catalogue(before)
