"""Defines text with simple formatting, into which every imported document is converted.

A "look" is the formatting of one letter, such as bold or underlined, written as a one-letter code.
Only the looks that can mean something on a sheet are kept.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pipkeeper.exchange.decoding import LONGEST_TEXT, Unreadable
from pipkeeper.i18n import _
from pipkeeper.i18n.numbers import format_number

PLAIN = "."
UNDERLINED = "_"
BOLD = "b"
ITALIC = "i"
STRUCK = "x"
# Only inside a reader: no document that it returns has hidden text.
HIDDEN = "h"
# Beside the main text: a page's header, a footnote, a comment, or front matter.
ASIDE = "a"
# A heading's look is the digit of its level. A document's title stands above them all.
TITLE = 0
BULLET = "• "
# An invisible word joiner. Our exports put it in text that would otherwise be read as a label, a
# list or a bonus, because it survives every format and word processor, as a style does not.
GUARD = "\u2060"

# Whether each look is on or off. A look that is absent is inherited.
Styles = Mapping[str, bool]


class RichText(NamedTuple):
    """Holds text together with a formatting code (a "look") for each of its letters."""

    text: str = ""
    # One code for each letter of `text`.
    looks: str = ""

    @classmethod
    def of(cls, text: str, look: str = PLAIN) -> "RichText":
        """Return rich text in which every letter has the same formatting."""
        return cls(text, look * len(text))

    @classmethod
    def joined(cls, parts: Iterable["RichText"], between: str = "") -> "RichText":
        """Join pieces of rich text, with unformatted `between` separating them."""
        parts = list(parts)
        return cls(
            between.join(part.text for part in parts),
            (PLAIN * len(between)).join(part.looks for part in parts),
        )

    @property
    def level(self) -> int | None:
        """Return the paragraph's heading level, or None if it is not a heading."""
        return int(self.looks[0]) if self.looks[:1].isdigit() else None

    def runs(self) -> list[tuple[str, str]]:
        """Split the text where its formatting changes, and return each piece with its look."""
        stretches = re.finditer(
            "|".join(f"{re.escape(look)}+" for look in set(self.looks)), self.looks
        )
        return [(self.text[run.start() : run.end()], run[0][:1]) for run in stretches]

    def part(self, start: int, end: int | None = None) -> "RichText":
        """Return the slice from `start` to `end`, keeping its formatting."""
        return RichText(self.text[start:end], self.looks[start:end])

    def stripped(self) -> "RichText":
        """Return the text without white space at either end, keeping its formatting."""
        start = len(self.text) - len(self.text.lstrip())
        return self.part(start, start + len(self.text.strip()))

    def split(self, pattern: str) -> list["RichText"]:
        """Split the text at each match of a regular expression, keeping its formatting."""
        parts = []
        start = 0
        for match in re.finditer(pattern, self.text):
            parts.append(self.part(start, match.start()))
            start = match.end()
        return [*parts, self.part(start)]

    def without(self, spans: Iterable[tuple[int, int]]) -> "RichText":
        """Return the text with the given (start, end) ranges removed."""
        parts = []
        position = 0
        for start, end in spans:
            parts.append(self.part(position, max(start, position)))
            position = end
        return RichText.joined([*parts, self.part(position)])

    def without_words(self, spans: Iterable[tuple[int, int]]) -> "RichText":
        """Return the text with these ranges removed, and one space left where each had two."""
        return self.without(
            (start, end + (self.text[start - 1 : start] == self.text[end : end + 1] == " "))
            for start, end in spans
        )

    def spans(self, look: str) -> list[tuple[int, int]]:
        """Return the (start, end) range of each stretch of text that has this formatting."""
        return [match.span() for match in re.finditer(f"{re.escape(look)}+", self.looks)]

    def looks_of_words(self) -> set[str]:
        """Return the formatting codes used on letters and digits, ignoring spaces and symbols."""
        return {look for letter, look in zip(*self, strict=True) if letter.isalnum()}


def look_of(styles: Styles) -> str:
    """Return the one formatting code that matters most among the styles that are on."""
    looks = (HIDDEN, STRUCK, UNDERLINED, BOLD, ITALIC)
    return next((look for look in looks if styles.get(look)), PLAIN)


def heading(rich: RichText, level: int) -> RichText:
    """Return the text formatted as a heading, unless it is partly underlined.

    Partly underlined text has a trait in it, so it is a story with a heading's style by accident.
    """
    looks = rich.looks_of_words()
    if UNDERLINED in looks and len(looks) > 1:
        return rich
    return RichText(rich.text, re.sub(f"[^{STRUCK}]", str(min(level, 9)), rich.looks))


def paragraph(runs: Iterable[RichText], level: int | None, in_list: bool) -> RichText:
    """Join runs of text into a heading, a bulleted list item or an ordinary paragraph."""
    rich = RichText.joined(runs)
    if level is not None:
        return heading(rich, level)
    return RichText.joined([RichText.of(BULLET), rich]) if in_list and rich.text.strip() else rich


def table_row(cells: Sequence[Sequence[RichText]]) -> list[RichText]:
    """Return a table row as one line with tabs, or as paragraphs if any cell has several."""
    filled = [[part for part in cell if part.text.strip()] for cell in cells]
    if any(len(cell) > 1 for cell in filled):
        return [part for cell in filled for part in cell]
    return [RichText.joined((cell[0] for cell in filled if cell), "\t")]


def aside(paragraphs: Iterable[RichText]) -> list[RichText]:
    """Mark paragraphs as side text (headers, footnotes), dropping page numbers and repeats."""
    texts = (part.text.strip() for part in paragraphs)
    worded = (text for text in texts if not re.fullmatch(r"(?i)(page)?[\W\d]*(of \d*)?", text))
    return [RichText.of(text, ASIDE) for text in dict.fromkeys(worded)]


def document(paragraphs: Iterable[RichText]) -> RichText:
    """Join the paragraphs that are not blank into one text, and check its length."""
    whole = RichText.joined((part for part in paragraphs if part.text.strip()), "\n\n")
    check_length(len(whole.text))
    return whole


def check_length(letters: int) -> None:
    """Raise Unreadable if a text has more letters than may be imported."""
    if letters > LONGEST_TEXT:
        raise Unreadable(
            # Translators: characters of text, not of the game.
            _("Its text is longer than the limit of {limit} characters.").format(
                limit=format_number(LONGEST_TEXT)
            )
        )


def guarded(text: str) -> str:
    """Insert invisible guard marks, so that import reads the text exactly as it is."""
    places = r"^|(?<=[\[^])|(?<=([%=|:]))(?=\1)|(?<!\d)(?=\d)|(?<=\s)$"
    return re.sub(places, GUARD, text, flags=re.MULTILINE)


def unguarded(text: str) -> str:
    """Remove the invisible guard marks that an export inserted."""
    return text.replace(GUARD, "")
