"""One line of a written sheet, and what it could be: a heading, a label, an item or a name."""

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


def normal(label: str) -> str:
    """A label or a heading as the vocabularies spell it."""
    words = unicodedata.normalize("NFKC", label).casefold().replace("’", "'").replace("_", " ")
    return " ".join(re.sub(r"[^\w' ]", " ", words).split())


class Line:
    # Whether it stands for a line that was ruled across the page.
    is_rule = False

    def __init__(self, rich: RichText, level: int | None = None, end_look: str = PLAIN) -> None:
        self.rich = rich
        self.end_look = end_look
        self.text = one_line(rich.text)
        self._looks = rich.looks_of_words() or set(rich.stripped().looks)
        digit = next(filter(str.isdigit, self._looks), None)
        self.level = level if digit is None else int(digit)
        # Our own export has marked it to be taken as it is.
        self.literal = self.text.removeprefix(BULLET).startswith(GUARD)
        self.label, self.value, self.has_colon = self._labelled()

    @property
    def words(self) -> str:
        return one_line(unguarded(self.text))

    @property
    def quoted(self) -> str:
        return f"“{shortened(self.words, 50)}”"

    @property
    def is_aside(self) -> bool:
        return ASIDE in self._looks

    @property
    def is_bold(self) -> bool:
        return self._looks == {BOLD}

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))

    @property
    def is_sentence(self) -> bool:
        return bool(_ENDS_A_SENTENCE.search(self.text[-5:]))

    @property
    def is_partly_underlined(self) -> bool:
        return UNDERLINED in self._looks and len(self._looks) > 1

    @property
    def is_marked(self) -> bool:
        """Whether it has the marks of a trait: an underline among other words, or a bonus."""
        return self.is_partly_underlined or bool(_SIGNED.search(self.text))

    @property
    def ends_in_a_bonus(self) -> bool:
        return bool(_SIGNED.search(self.text[-5:])) and not self.is_sentence

    @property
    def is_short(self) -> bool:
        """Short and bare enough to be a name or a heading."""
        words = len(self.text.split())
        bare = not (self.is_marked or self.item or self.literal or self.is_aside or self.is_number)
        labelled = self.has_colon and self.value.text.strip()
        return bare and not labelled and 0 < words <= 8 and len(self.text) <= 60

    @property
    def stands_out(self) -> bool:
        return self.level is not None or (
            self.is_short and (self._looks <= {BOLD, UNDERLINED} or self.text[-1] in ":：")
        )

    @cached_property
    def item(self) -> RichText | None:
        """What follows its bullet, if it has one."""
        bullet = _BULLET.match(self.rich.text) if self.level is None else None
        return self.rich.part(bullet.end()) if bullet else None

    @property
    def bullet(self) -> str:
        """With its indent, and with any number as 0, so that items of one list have the same."""
        found = _BULLET.match(self.rich.text) if self.item else None
        return re.sub(r"\d+", "0", found[0].rstrip()) if found else ""

    @cached_property
    def part(self) -> str:
        """The part of a sheet that it begins, if it is a heading or a label for one."""
        bare = not self.value.text.strip()
        heads = self.level is not None or (bare and self.is_short and not self.is_sentence)
        if self.literal or self.is_aside or not (heads or self.has_colon):
            return ""
        return vocabulary.part_named(self.label if bare or not heads else normal(self.text))

    @classmethod
    def blank(cls) -> "Line":
        return cls(RichText())

    def set_aside(self) -> "Line":
        return Line(RichText.of(self.rich.text, ASIDE))

    def _labelled(self) -> tuple[str, RichText, bool]:
        """A line with no value is all label."""
        rich = (self.item or self.rich).stripped()
        if self.literal:
            return "", RichText(), False
        start = _ODD_SPACES.sub(" ", rich.text[:200])
        if found := _LABEL.match(start) or (len(start) < 60 and _OPENING.match(start)):
            value = rich.part(found.end()).stripped()
            # “Story (50 words):” is the story's label too.
            return normal(re.sub(r"(?<=\w) \(.*\)", "", found[1])), value, found.lastindex == 2
        emphasised = re.match(f"{BOLD}+|{ITALIC}+", rich.looks[:60])
        end = emphasised.end() if emphasised else len(rich.text)
        return normal(rich.text[: min(end, 100)]), rich.part(end).stripped(), False


def lines_of(written: RichText, is_label: IsLabel) -> list[Line]:
    """With each label and its value on a line of their own, however they were laid out."""
    if written.text.count("\n") > MOST_LINES:
        raise Unreadable(f"it is longer than the limit of {MOST_LINES:,} lines")
    ends = [written.looks[found.start()] for found in re.finditer("\n", written.text)]
    lines = [
        _ruled(rich, end) if _RULE.fullmatch(rich.text) else Line(rich, end_look=end)
        for rich, end in zip(written.split("\n"), [*ends, PLAIN], strict=True)
    ]
    lines = _unwrapped(lines)
    highest = min((line.level for line in lines if line.level is not None), default=0)
    for first, second in _neighbours(lines):
        top = lines[first]
        is_name = first == 0 or (top.level == highest and not is_label(top.label))
        if pairs := _labels_over_values(top, lines[second], is_label, is_name):
            lines[first], lines[second] = Line(RichText.joined(pairs, "\t")), Line(RichText())
    return [own for line in lines for own in _one_label_each(line, is_label)]


def _ruled(rich: RichText, end_look: str) -> Line:
    line = Line(RichText(), end_look=end_look)
    line.is_rule = bool(rich.text.strip())
    return line


def _unwrapped(lines: list[Line]) -> list[Line]:
    """An item of a list that was wrapped by hand becomes one line."""
    groups: list[list[Line]] = []
    for line in lines:
        goes_on = line.text and (line.rich.text[0].isspace() or line.text[0].islower())
        if groups and groups[-1][0].item and goes_on and not (line.item or line.has_colon):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        Line(RichText.joined((own.rich.stripped() for own in group), " "))
        if group[1:]
        else group[0]
        for group in groups
    ]


def _neighbours(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    filled = [at for at, line in enumerate(lines) if line.text]
    return pairwise(filled)


def _labels_over_values(top: Line, under: Line, is_label: IsLabel, is_name: bool) -> list[RichText]:
    """A table's heading row, or one label, over what belongs to it."""
    if not top.text or top.literal or top.is_aside or (is_name and top.level is not None):
        return []
    labels, values = (line.rich.stripped().split("\t") for line in (top, under))
    if len(labels) > 1:
        fits = len(labels) == len(values) and all(is_label(normal(own.text)) for own in labels)
    else:
        taken = under.level is not None or under.part or is_label(under.label) or under.has_colon
        known = is_label(top.label) and not taken and not under.item
        counted = under.is_number and top.is_short and not top.is_sentence and not is_name
        fits = not top.value.text and (known or counted)
        values = [under.rich]
    return [
        RichText.joined([RichText.of(f"{label.text.rstrip(':： ')}: "), value])
        for label, value in zip(labels, values, strict=False)
        if fits
    ]


def _one_label_each(line: Line, is_label: IsLabel) -> list[Line]:
    if line.value.text.startswith(GUARD):
        return [line]
    text = _ODD_SPACES.sub(" ", line.rich.text)
    if not is_label(line.label):
        # A title may run on into its labels, as in “Bold - Invoke: this. Tag: that.”
        rest = Line(line.value)
        fields = _one_label_each(rest, is_label) if rest.has_colon and is_label(rest.label) else []
        title = text[: line.rich.text.rfind(rest.rich.text)].rstrip(" :–—-")
        return [Line(line.rich.part(0, len(title))), *fields] if fields[1:] else [line]
    parts, start = [], 0
    for found in _NEXT_LABEL.finditer(text):
        if is_label(normal(found[1])):
            parts.append(Line(line.rich.part(start, found.start())))
            start = found.end()
    return [*parts, Line(line.rich.part(start))] if parts else [line]


def looks_like_a_name(text: str) -> bool:
    """Every word has a capital, as far as its script has them, but for the likes of “of the”."""
    words = [
        word for word in re.sub(r"\(.*\)", "", text[:200]).split() if any(map(str.isalpha, word))
    ]
    small = [word for word in words if word.islower()]
    if not 0 < len(words) <= 6 or words[0] in small or words[-1] in small:
        return False
    return all(len(word) <= 3 for word in small) and not _ENDS_A_SENTENCE.search(text[-5:])


def looks_like_a_full_name(text: str) -> bool:
    first, *rest = normal(text).split() or [""]
    return looks_like_a_name(text) and bool(rest) and first not in vocabulary.ARTICLES
