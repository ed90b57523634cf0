"""Splits an imported document into lines, and recognises headings, labels, items and names."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.rich_text import (
    ASIDE,
    BOLD,
    BULLET,
    GUARD,
    ITALIC,
    UNDERLINED,
    RichText,
    unguarded,
)
from pipkeeper.exchange.written import vocabulary
from pipkeeper.i18n import _
from pipkeeper.i18n.numbers import format_number
from pipkeeper.rules.prose import one_line, quoted, shortened

MOST_LINES = 20_000
_LONGEST_ITEM = 2_000

IsLabel = Callable[[str], bool]

# With the private letters that Word uses for bullets, and a notes app's checkbox.
_BULLET = re.compile(
    r"\s*(?:[•◦▪▫■□●○‣⁃·・►▸➤\uf0a7\uf0b7]\s*|(?:[-–*+]|\d{1,2}[.)])\s+|-(?=[^\W\d]))"
)
_LABEL = re.compile(
    r"([^:：=\t?…]{1,80}?)(?: ?([:：])|\t|\?[:：]?| ?=| (?:[-–—]|//) "
    r"| ?…[.:]?| ?\.{2,9}:?)[*_]{0,2}\s*"
)
# Prompts that need no colon, if only a few words follow them.
_OPENING = re.compile(
    r"(?i)(my name is(?!.* and )|and i am|played by) (?=\S+(?: \S+){0,3}(?<![.!])$)"
)
# A heading's number and a form's way of asking are no part of a label.
_NUMBERING = re.compile(r"\d{1,2}[.)] +")
_PROMPT = re.compile(
    r"^(?:how many|what(?:'s| is| are) your|(?:describe|tell us(?: about)?) (?:your|their)) "
    r"(?!character$)"
)
_NEXT_LABEL = re.compile(
    r"(?:\t|  |[,;:] |(?<=\.) | [|·•/–—-] |( ))(?=([^\W\d][\w ]{0,24})[:：\t])"
)
_ODD_SPACES = re.compile("[\u00a0\u2009\u202f\u3000]")
RULE = re.compile(r"[-=_*~─━—\s]{3,}")
_ASKING = re.compile(r"(what|why|who|where|how|when)(s|\b)")
_NUMBER = re.compile(r"\d{1,6}")
_SIGNED = re.compile(r"[+＋] ?\d")
_ENDS_A_SENTENCE = re.compile(r"(?<! [JS]r)[.!?…。！？,;][”\"’')»]?$")


def normalise(label: str) -> str:
    """Return a label or heading in lower case and without punctuation, for matching."""
    words = unicodedata.normalize("NFKC", label).casefold().replace("’", "'").replace("_", " ")
    return " ".join(re.sub(r"[^\w' ]", " ", words).split())


class DocumentLine:
    """Holds one line of an imported document, split into its label and value."""

    # Whether it stands for a horizontal rule, and whether it only labels a table's columns.
    is_rule = False
    is_head_row = False

    def __init__(self, rich: RichText, start: int = 0, level: int | None = None) -> None:
        self.rich = rich.part(0, len(rich.text.rstrip()))
        # Its range in the document. A label that stood elsewhere makes `rich` differ at the start.
        self.start, self.end = start, start + len(self.rich.text)
        self.text = one_line(rich.text)
        self.tabs = rich.text.strip().count("\t")
        self._looks = rich.looks_of_words() or set(rich.stripped().looks)
        digit = next(filter(str.isdigit, self._looks), None)
        self.level = level if digit is None else int(digit)
        # Whether it begins with a guard mark, by which our export says to take it as it is.
        self.literal = self.text.removeprefix(BULLET).startswith(GUARD)
        self.label, self.value, self.has_colon = self._split_label()

    @property
    def value_start(self) -> int:
        return self.start_of(self.value)

    @property
    def item_start(self) -> int:
        return self.start_of(self.item) if self.item else self.start

    def start_of(self, ending: RichText) -> int:
        """Return where in the document an ending of this line begins."""
        return max(self.end - len(ending.text), self.start)

    def cut(self, start: int, end: int | None = None) -> "DocumentLine":
        """Return a part of this line as a line of its own."""
        line = DocumentLine(self.rich.part(start, end))
        line.start = self.start_of(self.rich.part(start)) if start else self.start
        line.end = self.start_of(self.rich.part(start + len(line.rich.text)))
        return line

    def split(self, separator: str) -> list["DocumentLine"]:
        """Return the parts between the matches of a pattern, each as a line of its own."""
        return self.between(match.span() for match in re.finditer(separator, self.rich.text))

    def between(self, gaps: Iterable[tuple[int, int]]) -> list["DocumentLine"]:
        """Return the parts between some ranges of this line, each as a line of its own."""
        edges = [edge for gap in gaps for edge in gap]
        spans = zip([0, *edges[1::2]], [*edges[::2], len(self.rich.text)], strict=True)
        return [self.cut(start, end) for start, end in spans if self.rich.text[start:end].strip()]

    @property
    def words(self) -> str:
        """Return the line's text without guard marks."""
        return one_line(unguarded(self.text))

    @property
    def quoted(self) -> str:
        """Return the line's text, shortened and in quotation marks, for a message."""
        return quoted(shortened(self.words, 50))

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
    def is_question(self) -> bool:
        """Return whether the line is a short question, or begins with one that asks for facts."""
        asks_for_facts = _ASKING.match(normalise((self.item or self.rich).text[:20]))
        is_asked = "?" in self.text[:82] and (not self.value.text or asks_for_facts)
        return bool(is_asked and self.label and not self.text[0].islower())

    @property
    def has_brief_label(self) -> bool:
        """Return whether the line begins with a few words and a colon, known as a label or not."""
        return self.has_colon and len(self.label.split()) <= 4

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
        is_marked = self.shows_a_trait or self.item or self.literal or self.is_aside
        is_field = self.is_number or self.is_head_row or (self.has_colon and self.value.text)
        return not (is_marked or is_field) and 0 < words <= 8 and len(self.text) <= 60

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

    def as_aside(self, label: str | None = None) -> "DocumentLine":
        """Return a copy marked as side text, which goes to the notes, with this label if given."""
        line = DocumentLine(RichText.of(self.rich.text, ASIDE), self.start)
        line.end, line.label = self.end, line.label if label is None else label
        return line

    def _split_label(self) -> tuple[str, RichText, bool]:
        """Return the line's label, its value, and whether a colon separates them.

        A line with no value is all label.
        """
        rich = (self.item or self.rich).stripped()
        if self.literal:
            return "", RichText(), False
        if numbering := _NUMBERING.match(rich.text):
            rich = rich.part(numbering.end())
        start = _ODD_SPACES.sub(" ", rich.text[:200])
        match = _LABEL.match(start)
        if not match and len(start) < 60:
            match = _OPENING.match(start)
        if match:
            # “Story (50 words):” is the story's label too.
            label = normalise(re.sub(r"(?<=\w) \(.*\)", "", match[1]))
            has_colon = match.lastindex == 2
            # A question that a sentence answers may be part of a story.
            label = label if self.is_sentence and not has_colon else _PROMPT.sub("", label)
            return label, rich.part(match.end()).stripped(), has_colon
        emphasised = re.match(f"{BOLD}+|{ITALIC}+", rich.looks[:60])
        end = emphasised.end() if emphasised else len(rich.text)
        return normalise(rich.text[: min(end, 100)]), rich.part(end).stripped(), False


def split_into_lines(document: RichText, is_label: IsLabel) -> list[DocumentLine]:
    """Split a document into lines, giving each label and its value a line of their own."""
    if document.text.count("\n") > MOST_LINES:
        cause = _("It is longer than the limit of {count} lines.")
        raise Unreadable(cause.format(count=format_number(MOST_LINES)))
    lines: list[DocumentLine] = []
    for match in re.finditer("(?m)^.*$", document.text):
        is_rule = bool(RULE.fullmatch(match[0]) and match[0].strip())
        line = DocumentLine(RichText() if is_rule else document.part(*match.span()), match.start())
        line.is_rule = is_rule
        goes_on = line.text and (match[0][0].isspace() or line.text[0].islower())
        is_wrapped = goes_on and not (line.item or line.has_colon) and lines and lines[-1].item
        if is_wrapped and line.end - lines[-1].start < _LONGEST_ITEM:
            start = lines.pop().start
            text, looks = document.part(start, line.end)
            line = DocumentLine(RichText(text.replace("\n", " "), looks), start)
        lines.append(line)
    # A table is a run of lines with tabs. Empty lines do not end it, but another width does.
    runs = [lines[:1]]
    for line in lines[1:]:
        if line.text and line.tabs != runs[-1][0].tabs:
            runs.append([])
        runs[-1].append(line)
    lines = [line for run in runs for line in _read_table(run, is_label, lines[0])]
    highest = min((line.level for line in lines if line.level is not None), default=0)
    for first, second in pairwise([index for index, line in enumerate(lines) if line.text]):
        top, under = lines[first], lines[second]
        is_first = first == 0 and not (top.label == "name" and looks_like_a_name(under.text))
        is_name = is_first or (top.level == highest and not is_label(top.label))
        if _is_label_above(top, under, is_label, is_name):
            lines[first] = _labelled(top.rich, under, top.start)
            lines[second] = DocumentLine(RichText(), under.end)
    return [split_line for line in lines for split_line in _split_at_labels(line, is_label)]


def _read_table(
    lines: list[DocumentLine], is_label: IsLabel, title: DocumentLine
) -> list[DocumentLine]:
    """Return a table's lines. If it has a head row, that labels its cells and not the character."""
    if not lines[0].tabs:
        return lines
    head, *rows = (line for line in lines if line.text)
    labels = head.split("\t")
    known = [is_label(label.text) for label in labels]
    if all(vocabulary.kind_of_word(label.text) == "column" for label in labels):
        head.is_head_row, head.label = True, ""
    elif rows and all(known):
        head.is_head_row, head.label = True, ""
        return [head, *(cell for row in rows for cell in _labelled_cells(labels, row))]
    elif rows and known[0] and not any(is_label(row.label) for row in rows):
        # Two columns may be a label and its value, as in “Name | Orla Venn”.
        is_pair = len(labels) == 2 and (
            " " in labels[1].text or not title.is_short or title is head
        )
        if not (is_pair or any(known[2::2]) or re.search(r"\d", head.text)):
            return [line if line.shows_a_trait else line.as_aside("") for line in lines]
    return lines


def _labelled_cells(labels: list[DocumentLine], row: DocumentLine) -> list[DocumentLine]:
    """Return a line for each cell of a row, under the label of its column, if they fit."""
    cells = row.split("\t")
    if len(cells) != len(labels):
        return [row]
    return [_labelled(top.rich, cell, cell.start) for top, cell in zip(labels, cells, strict=True)]


def _labelled(label: RichText, value: DocumentLine, start: int) -> DocumentLine:
    """Return one line for a label and a value that stand apart in the document."""
    lead = RichText.of(f"{label.text.rstrip(':： ')}: ")
    line = DocumentLine(RichText.joined([lead, value.rich.stripped()]), start)
    line.end = value.end
    return line


def _is_label_above(
    top: DocumentLine, under: DocumentLine, is_label: IsLabel, is_name: bool
) -> bool:
    """Return whether `top` is only a label, and `under` is its value."""
    if top.literal or top.is_aside or top.value.text or (is_name and top.level is not None):
        return False
    is_other = under.level is not None or under.part or under.has_colon or under.is_question
    if is_label(top.label) and not (is_other or is_label(under.label) or under.item):
        # “Cunning 5” has its value already.
        return not (under.is_head_row or any(map(str.isdigit, top.label)))
    return under.is_number and top.is_short and not top.is_sentence and not is_name


def _split_at_labels(line: DocumentLine, is_label: IsLabel) -> list[DocumentLine]:
    """Split a line that holds several labelled fields into one line for each."""
    if line.value.text.startswith(GUARD) or not line.label:
        return [line]
    looks = line.rich.looks
    gaps = [
        gap.span()
        for gap in _NEXT_LABEL.finditer(_ODD_SPACES.sub(" ", line.rich.text))
        # After a mere space, only emphasis shows that a label begins.
        if not gap[1] or looks[gap.start() - 1] != looks[gap.end()] in (BOLD, ITALIC)
        if is_label(gap[2]) and gap.start() > len(line.bullet)
    ]
    # A title may run on into its labels, as in “Bold - Invoke: this. Tag: that.”
    return line.between(gaps) if len(gaps) >= (1 if is_label(line.label) else 2) else [line]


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
    return looks_like_a_name(text) and bool(rest) and vocabulary.kind_of_word(first) != "article"
