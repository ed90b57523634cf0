"""Splits an imported document into lines, and recognises headings, labels, items and names."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.rich_text import (
    ASIDE,
    BOLD,
    BULLET,
    GUARD,
    ITALIC,
    PLAIN,
    UNDERLINED,
    RichText,
    unguarded,
)
from pipkeeper.exchange.written import vocabulary
from pipkeeper.rules.prose import one_line, shortened

MOST_LINES = 20_000

IsLabel = Callable[[str], bool]

# With the private letters that Word uses for bullets, and a notes app's checkbox.
_BULLET = re.compile(
    r"\s*(?:[•◦▪▫■□●○‣⁃·・►▸➤\uf0a7\uf0b7]\s*|(?:[-–*+]|\d{1,2}[.)])\s+|-(?=[^\W\d]))"
)
_LABEL = re.compile(
    r"([^:：=\t?…]{1,60}?)(?: ?([:：])|\t|\?[:：]?| ?=| [-–—] | ?…| ?\.{3})[*_]{0,2}\s*"
)
# Prompts that need no colon, if only a few words follow them.
_OPENING = re.compile(
    r"(?i)(my name is(?!.* and )|and i am|played by|house(?= of )) (?=\S+(?: \S+){0,3}(?<![.!])$)"
)
_NEXT_LABEL = re.compile(r"(?:\t|  |[,;] |(?<=\.) | [|·•/] )(?=([^\W\d][\w ]{0,24})[:：\t])")
_ODD_SPACES = re.compile("[\u00a0\u2009\u202f\u3000]")
_RULE = re.compile(r"[-=_*~─━—\s]{3,}")
_NUMBER = re.compile(r"\d{1,6}")
_SIGNED = re.compile(r"[+＋] ?\d")
_ENDS_A_SENTENCE = re.compile(r"(?<! [JS]r)[.!?…。！？,;][”\"’')»]?$")


def normalise(label: str) -> str:
    """Return a label or heading in lower case and without punctuation, for matching."""
    words = unicodedata.normalize("NFKC", label).casefold().replace("’", "'").replace("_", " ")
    return " ".join(re.sub(r"[^\w' ]", " ", words).split())


class DocumentLine:
    """Holds one line of an imported document, split into its label and value."""

    # Whether it stands for a horizontal rule.
    is_rule = False

    def __init__(self, rich: RichText, level: int | None = None, end_look: str = PLAIN) -> None:
        self.rich = rich
        self.end_look = end_look
        self.text = one_line(rich.text)
        self._looks = rich.looks_of_words() or set(rich.stripped().looks)
        digit = next(filter(str.isdigit, self._looks), None)
        self.level = level if digit is None else int(digit)
        # Whether it begins with a guard mark, by which our export says to take it as it is.
        self.literal = self.text.removeprefix(BULLET).startswith(GUARD)
        self.label, self.value, self.has_colon = self._split_label()

    @property
    def words(self) -> str:
        """Return the line's text without guard marks."""
        return one_line(unguarded(self.text))

    @property
    def quoted(self) -> str:
        """Return the line's text, shortened and in quotation marks, for a message."""
        return f"“{shortened(self.words, 50)}”"

    @property
    def is_aside(self) -> bool:
        """Return whether the line is side text, such as a page header or a footnote."""
        return ASIDE in self._looks

    @property
    def is_bold(self) -> bool:
        return self._looks == {BOLD}

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))

    @property
    def is_sentence(self) -> bool:
        """Return whether the line ends with punctuation, as a sentence or a clause does."""
        return bool(_ENDS_A_SENTENCE.search(self.text[-5:]))

    @property
    def is_partly_underlined(self) -> bool:
        return UNDERLINED in self._looks and len(self._looks) > 1

    @property
    def shows_a_trait(self) -> bool:
        """Return whether the line shows a trait: an underline among other words, or a bonus."""
        return self.is_partly_underlined or bool(_SIGNED.search(self.text))

    @property
    def ends_in_a_bonus(self) -> bool:
        """Return whether the line ends with a bonus such as “+2”, and is not a sentence."""
        return bool(_SIGNED.search(self.text[-5:])) and not self.is_sentence

    @property
    def is_short(self) -> bool:
        """Return whether the line is short and plain enough to be a name or a heading."""
        words = len(self.text.split())
        bare = not (
            self.shows_a_trait or self.item or self.literal or self.is_aside or self.is_number
        )
        labelled = self.has_colon and self.value.text.strip()
        return bare and not labelled and 0 < words <= 8 and len(self.text) <= 60

    @property
    def stands_out(self) -> bool:
        """Return whether the line is a heading, or is short and formatted like one."""
        return self.level is not None or (
            self.is_short and (self._looks <= {BOLD, UNDERLINED} or self.text[-1] in ":：")
        )

    @cached_property
    def item(self) -> RichText | None:
        """Return the text after the line's bullet, or None if the line is not a list item."""
        bullet = _BULLET.match(self.rich.text) if self.level is None else None
        return self.rich.part(bullet.end()) if bullet else None

    @property
    def bullet(self) -> str:
        """Return the line's indent and bullet, with any number as 0, so that one list's match."""
        match = _BULLET.match(self.rich.text) if self.item else None
        return re.sub(r"\d+", "0", match[0].rstrip()) if match else ""

    @cached_property
    def part(self) -> str:
        """Return the part of a sheet (story, traits, notes) that this line heads, if any."""
        bare = not self.value.text.strip()
        heads = self.level is not None or (bare and self.is_short and not self.is_sentence)
        if self.literal or self.is_aside or not (heads or self.has_colon):
            return ""
        return vocabulary.part_named(self.label if bare or not heads else normalise(self.text))

    @classmethod
    def blank(cls) -> "DocumentLine":
        """Return an empty line."""
        return cls(RichText())

    def as_aside(self) -> "DocumentLine":
        """Return a copy of the line marked as side text, which goes into the notes."""
        return DocumentLine(RichText.of(self.rich.text, ASIDE))

    def _split_label(self) -> tuple[str, RichText, bool]:
        """Return the line's label, its value, and whether a colon separates them.

        A line with no value is all label.
        """
        rich = (self.item or self.rich).stripped()
        if self.literal:
            return "", RichText(), False
        start = _ODD_SPACES.sub(" ", rich.text[:200])
        match = _LABEL.match(start)
        if not match and len(start) < 60:
            match = _OPENING.match(start)
        if match:
            # “Story (50 words):” is the story's label too.
            label = normalise(re.sub(r"(?<=\w) \(.*\)", "", match[1]))
            has_colon = match.lastindex == 2
            return label, rich.part(match.end()).stripped(), has_colon
        emphasised = re.match(f"{BOLD}+|{ITALIC}+", rich.looks[:60])
        end = emphasised.end() if emphasised else len(rich.text)
        return normalise(rich.text[: min(end, 100)]), rich.part(end).stripped(), False


def split_into_lines(document: RichText, is_label: IsLabel) -> list[DocumentLine]:
    """Split a document into lines, giving each label and its value a line of their own."""
    if document.text.count("\n") > MOST_LINES:
        raise Unreadable(f"it is longer than the limit of {MOST_LINES:,} lines")
    ends = [document.looks[match.start()] for match in re.finditer("\n", document.text)]
    lines = [
        _horizontal_rule(rich, end)
        if _RULE.fullmatch(rich.text)
        else DocumentLine(rich, end_look=end)
        for rich, end in zip(document.split("\n"), [*ends, PLAIN], strict=True)
    ]
    lines = _join_wrapped_items(lines)
    highest = min((line.level for line in lines if line.level is not None), default=0)
    for first, second in _neighbour_indices(lines):
        top = lines[first]
        is_name = first == 0 or (top.level == highest and not is_label(top.label))
        if pairs := _pair_labels_with_values(top, lines[second], is_label, is_name):
            lines[first] = DocumentLine(RichText.joined(pairs, "\t"))
            lines[second] = DocumentLine.blank()
    return [split_line for line in lines for split_line in _split_at_labels(line, is_label)]


def _horizontal_rule(rich: RichText, end_look: str) -> DocumentLine:
    """Return an empty line in place of a row of dashes or the like, marked as a rule."""
    line = DocumentLine(RichText(), end_look=end_look)
    line.is_rule = bool(rich.text.strip())
    return line


def _join_wrapped_items(lines: list[DocumentLine]) -> list[DocumentLine]:
    """Join each list item that was wrapped by hand into one line."""
    groups: list[list[DocumentLine]] = []
    for line in lines:
        goes_on = line.text and (line.rich.text[0].isspace() or line.text[0].islower())
        if groups and groups[-1][0].item and goes_on and not (line.item or line.has_colon):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        DocumentLine(RichText.joined((line.rich.stripped() for line in group), " "))
        if len(group) > 1
        else group[0]
        for group in groups
    ]


def _neighbour_indices(lines: Sequence[DocumentLine]) -> Iterator[tuple[int, int]]:
    """Return the indices of each two consecutive lines, skipping empty lines."""
    filled = [index for index, line in enumerate(lines) if line.text]
    return pairwise(filled)


def _pair_labels_with_values(
    top: DocumentLine, under: DocumentLine, is_label: IsLabel, is_name: bool
) -> list[RichText]:
    """Return “label: value” for each label on `top` whose value is on the line under it.

    `top` may be a table's heading row, or one label. The list is empty if it is neither.
    """
    if not top.text or top.literal or top.is_aside or (is_name and top.level is not None):
        return []
    labels, values = (line.rich.stripped().split("\t") for line in (top, under))
    if len(labels) > 1:
        fits = len(labels) == len(values) and all(
            is_label(normalise(label.text)) for label in labels
        )
    else:
        is_something_else = (
            under.level is not None or under.part or is_label(under.label) or under.has_colon
        )
        is_known_label = is_label(top.label) and not is_something_else and not under.item
        labels_a_number = under.is_number and top.is_short and not top.is_sentence and not is_name
        fits = not top.value.text and (is_known_label or labels_a_number)
        values = [under.rich]
    if not fits:
        return []
    return [
        RichText.joined([RichText.of(f"{label.text.rstrip(':： ')}: "), value])
        for label, value in zip(labels, values, strict=False)
    ]


def _split_at_labels(line: DocumentLine, is_label: IsLabel) -> list[DocumentLine]:
    """Split a line that holds several labelled fields into one line for each."""
    if line.value.text.startswith(GUARD):
        return [line]
    text = _ODD_SPACES.sub(" ", line.rich.text)
    if not is_label(line.label):
        # A title may run on into its labels, as in “Bold - Invoke: this. Tag: that.”
        rest = DocumentLine(line.value)
        fields = _split_at_labels(rest, is_label) if rest.has_colon and is_label(rest.label) else []
        title = text[: line.rich.text.rfind(rest.rich.text)].rstrip(" :–—-")
        return [DocumentLine(line.rich.part(0, len(title))), *fields] if len(fields) > 1 else [line]
    parts = []
    start = 0
    for match in _NEXT_LABEL.finditer(text):
        if is_label(normalise(match[1])):
            parts.append(DocumentLine(line.rich.part(start, match.start())))
            start = match.end()
    return [*parts, DocumentLine(line.rich.part(start))] if parts else [line]


def looks_like_a_name(text: str) -> bool:
    """Return whether the text is a few capitalised words, allowing for “of”, “the” and so on.

    A word in a script that has no capitals counts as capitalised.
    """
    words = [
        word for word in re.sub(r"\(.*\)", "", text[:200]).split() if any(map(str.isalpha, word))
    ]
    small = [word for word in words if word.islower()]
    if not 0 < len(words) <= 6 or words[0] in small or words[-1] in small:
        return False
    return all(len(word) <= 3 for word in small) and not _ENDS_A_SENTENCE.search(text[-5:])


def looks_like_a_full_name(text: str) -> bool:
    """Return whether the text looks like a name of several words, with no article first."""
    first, *rest = normalise(text).split() or [""]
    return looks_like_a_name(text) and bool(rest) and first not in vocabulary.ARTICLES
