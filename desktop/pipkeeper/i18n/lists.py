"""Joins names or phrases, with the words and punctuation of the present language."""

import re
from collections.abc import Iterable

from pipkeeper.i18n import pgettext


def join_list(items: Iterable[str]) -> str:
    """Join items as in "a, b and c"."""
    *others, last = list(items) or [""]
    if not others:
        return last
    # Translators: a regular expression for the beginnings of words before which "and" changes,
    # as Spanish "y" becomes "e" before "Isabel". Keep it as it is if your "and" never changes.
    if re.match(pgettext("list", "(?!)"), last, re.IGNORECASE):
        pattern = pgettext("list, with the changed 'and'", "{others} and {last}")
    else:
        pattern = pgettext("list", "{others} and {last}")
    return pattern.format(others=", ".join(others), last=last)


def join_alternatives(items: Iterable[str]) -> str:
    """Join items as in "a, b or c"."""
    *others, last = list(items) or [""]
    if not others:
        return last
    return pgettext("list", "{others} or {last}").format(others=", ".join(others), last=last)


def join_with_semicolons(items: Iterable[str]) -> str:
    """Join items that may have commas of their own, as in "a; b; c"."""
    return pgettext("between the items of a list", "; ").join(items)


def with_label(label: str, text: str) -> str:
    """Return a text after its label, as in "Pool: 7". If either is empty, return the other."""
    if not (label and text):
        return label or text
    return pgettext("a label and its text", "{label}: {text}").format(label=label, text=text)
