"""Text with only the looks that can mean something on a sheet, whatever format it came in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pipkeeper.exchange.decoding import LONGEST_TEXT, Unreadable

PLAIN, UNDERLINED, BOLD, ITALIC, STRUCK = ".", "_", "b", "i", "x"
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
    text: str = ""
    # One for each character.
    looks: str = ""

    @classmethod
    def of(cls, text: str, look: str = PLAIN) -> "RichText":
        return cls(text, look * len(text))

    @classmethod
    def joined(cls, parts: Iterable["RichText"], between: str = "") -> "RichText":
        parts = list(parts)
        return cls(
            between.join(part.text for part in parts),
            (PLAIN * len(between)).join(part.looks for part in parts),
        )

    @property
    def level(self) -> int | None:
        """Of a paragraph that is a heading."""
        return int(self.looks[0]) if self.looks[:1].isdigit() else None

    def runs(self) -> list[tuple[str, str]]:
        """Each stretch of one look, and that look."""
        stretches = re.finditer(
            "|".join(f"{re.escape(own)}+" for own in set(self.looks)), self.looks
        )
        return [(self.text[run.start() : run.end()], run[0][:1]) for run in stretches]

    def part(self, start: int, end: int | None = None) -> "RichText":
        return RichText(self.text[start:end], self.looks[start:end])

    def stripped(self) -> "RichText":
        start = len(self.text) - len(self.text.lstrip())
        return self.part(start, start + len(self.text.strip()))

    def split(self, pattern: str) -> list["RichText"]:
        parts, start = [], 0
        for found in re.finditer(pattern, self.text):
            parts.append(self.part(start, found.start()))
            start = found.end()
        return [*parts, self.part(start)]

    def without(self, spans: Iterable[tuple[int, int]]) -> "RichText":
        parts, reached = [], 0
        for start, end in spans:
            parts.append(self.part(reached, max(start, reached)))
            reached = end
        return RichText.joined([*parts, self.part(reached)])

    def spans(self, look: str) -> list[tuple[int, int]]:
        return [found.span() for found in re.finditer(f"{re.escape(look)}+", self.looks)]

    def looks_of_words(self) -> set[str]:
        return {look for letter, look in zip(*self, strict=True) if letter.isalnum()}


def look_of(styles: Styles) -> str:
    return next((look for look in (STRUCK, UNDERLINED, BOLD, ITALIC) if styles.get(look)), PLAIN)


def heading(rich: RichText, level: int) -> RichText:
    """With a trait in it, it is a story that has a heading's style by accident."""
    looks = rich.looks_of_words()
    if UNDERLINED in looks and len(looks) > 1:
        return rich
    return RichText(rich.text, re.sub(f"[^{STRUCK}]", str(min(level, 9)), rich.looks))


def paragraph(runs: Iterable[RichText], level: int | None, in_list: bool) -> RichText:
    rich = RichText.joined(runs)
    if level is not None:
        return heading(rich, level)
    return RichText.joined([RichText.of(BULLET), rich]) if in_list and rich.text.strip() else rich


def table_row(cells: Sequence[Sequence[RichText]]) -> list[RichText]:
    """One line with tabs, unless the table only lays whole paragraphs out."""
    filled = [[part for part in cell if part.text.strip()] for cell in cells]
    if any(len(cell) > 1 for cell in filled):
        return [part for cell in filled for part in cell]
    return [RichText.joined((cell[0] for cell in filled if cell), "\t")]


def aside(paragraphs: Iterable[RichText]) -> list[RichText]:
    """Less page numbers."""
    texts = (part.text.strip() for part in paragraphs)
    worded = (text for text in texts if not re.fullmatch(r"(?i)(page)?[\W\d]*(of \d*)?", text))
    return [RichText.of(text, ASIDE) for text in dict.fromkeys(worded)]


def document(paragraphs: Iterable[RichText]) -> RichText:
    whole = RichText.joined((part for part in paragraphs if part.text.strip()), "\n\n")
    check_length(len(whole.text))
    return whole


def check_length(letters: int) -> None:
    if letters > LONGEST_TEXT:
        raise Unreadable(f"its text is longer than the limit of {LONGEST_TEXT:,} characters")


def guarded(text: str) -> str:
    """Text that is read back exactly as it is, its white space included."""
    return re.sub(r"^|(?<=\[)|(?<!\d)(?=\d)|(?<=\s)$", GUARD, text, flags=re.MULTILINE)


def unguarded(text: str) -> str:
    return text.replace(GUARD, "")
