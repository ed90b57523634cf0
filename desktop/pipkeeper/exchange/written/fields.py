"""A sheet that is written as labelled lines."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pipkeeper.exchange.rich_text import unguarded
from pipkeeper.exchange.written.lines import Line, normal
from pipkeeper.exchange.written.passage import text_of
from pipkeeper.exchange.written.vocabulary import TRAITS, namer

_PAIR = re.compile(
    r"(\b[^\W\d]+(?: [^\W\d]+)?) ?(?:[:=(×]|[-–—](?= ))? ?([+-]?\d+(?: ?(?:of|/) ?\d+)?)"
)
_NUMBER_FIRST = re.compile(r"(\d+) ?[x×]? ([^\W\d]+)")
_FILLERS = re.compile(r"\b(checked|dice|die|and|boxes|responses?)\b|[\W_]", re.IGNORECASE)
_FILLED, _EMPTY = r"[●■◼☑☒✓✔✗✘]|\[[xX]\]", r"[○□◻☐]|\[ ?\]"
_MARKS = re.compile(rf"(?:(?:{_FILLED}|{_EMPTY}) ?)+")
_OVER_FIELDS = re.compile("stats|dice|details|virtues|question(s|naire)|talents|knacks|responses")
_QUESTION = re.compile(r"(what|why|who|where|how|when)\b")


class Labels:
    def __init__(
        self, texts: Mapping[str, str], numbers: Mapping[str, str], groups: str, zero: str = "none"
    ) -> None:
        """By the sheet's field: a pattern for each label that it may be written under.

        `groups` label a line of several numbers, and `zero` is written in place of a 0.
        """
        self.texts, self.numbers, self.groups = texts, numbers, groups
        self.zero = rf"\b({zero})\b"
        self.field_named = namer({**texts, **numbers})

    def text_on(self, line: Line) -> str:
        """The field of text that the line begins, if any."""
        key = self.field_named(line.label)
        is_bare_name = line.level == 1 and not line.has_colon and not _QUESTION.match(line.label)
        return key if key in self.texts and not is_bare_name else ""

    def numbers_on(self, line: Line) -> dict[str, str]:
        """Empty unless all of the line is understood."""
        if line.literal or not 0 < len(line.text) <= 300:
            return {}
        key, value = self.field_named(line.label), line.value.text.strip(" .")
        if key in self.numbers and (boxes := _boxes(value)):
            return {key: boxes}
        text = value if re.fullmatch(self.groups, line.label) else (line.item or line.rich).text
        text = _MARKS.sub(lambda marks: f"{_boxes(marks[0])} ", " ".join(text.split()))
        text = re.sub(r"(?<= )x(?=\d)", "", re.sub(self.zero, "0", text, flags=re.IGNORECASE))
        for pattern, (name, number) in ((_PAIR, (1, 2)), (_NUMBER_FIRST, (2, 1))):
            pairs = [(self._number_named(own[name]), own[number]) for own in pattern.finditer(text)]
            if (
                pairs
                and all(own for own, _ in pairs)
                and not _FILLERS.sub("", pattern.sub("", text))
            ):
                return dict(pairs)
        return {key: value} if key in self.numbers and re.fullmatch(r"[+-]?\d+", value) else {}

    def _number_named(self, words: str) -> str:
        label = normal(words)
        keys = (self.field_named(own) for own in (label, _FILLERS.sub("", label)))
        return next((key for key in keys if key in self.numbers), "")


class Entry(NamedTuple):
    """A field of text with all of its lines or, with no key, some lines that are in no field."""

    key: str
    lines: list[Line]

    @property
    def text(self) -> str:
        first, *rest = self.lines
        filled = [line for line in rest if line.text]
        if self.key and not first.value.text and len(filled) == 1 and filled[0].item:
            return text_of([Line(filled[0].item)])
        return text_of([Line(first.value) if self.key else first, *rest])


def entries_in(
    lines: Sequence[Line], labels: Labels, starts: set[Line], long: Sequence[str] = ()
) -> list[Entry]:
    """A text runs to the end of its paragraph, or if it is `long`, to the next label.

    Each line of `starts` begins an entry of its own.
    """
    labelled = [line for line in lines if line in starts or _begins(line, labels)]
    beginnings = set(labelled)
    entries: list[Entry] = []
    # Whether the last entry takes the next line, and whether it would after an empty one.
    takes_more = bridges = is_long = False
    for line in lines:
        if line in beginnings:
            key = "" if line in starts else labels.text_on(line)
            entries.append(Entry(key, [line]))
            takes_more = bool(key) or not (line in starts or labels.numbers_on(line) or line.part)
            is_long = key in long and line is not labelled[-1]
            bridges = is_long or bool(key and not line.value.text)
        elif takes_more and (line.text or bridges) and not _ends_a_list(entries[-1], line, is_long):
            entries[-1].lines.append(line)
            bridges = bridges and (is_long or not line.text or line.item is not None)
        elif line.text:
            entries.append(Entry("", [line]))
            takes_more, bridges = True, False
        else:
            takes_more = False
    return entries


def _ends_a_list(entry: Entry, line: Line, is_long: bool) -> bool:
    """Whether it is a new paragraph, or another list, after a field's bullets."""
    if line.item and entry.lines[-1].item and not is_long:
        return line.bullet[-1] != entry.lines[-1].bullet[-1]
    after_items = len(entry.lines) > 2 and entry.lines[-2].item and not entry.lines[-1].text
    return bool(after_items and line.text and not line.item and not is_long)


def _begins(line: Line, labels: Labels) -> bool:
    """Whether it has a label of its own, known or not."""
    if line.literal or not line.text:
        return False
    is_labelled = line.has_colon and len(line.label.split()) <= 3 and not line.text[0].islower()
    is_question = _QUESTION.match(line.label) and "?" in unguarded(line.text[:62])
    known = labels.text_on(line) or labels.numbers_on(line) or line.part
    return bool(known or is_labelled or is_question or line.level is not None)


def _boxes(value: str) -> str:
    """Dots or boxes as “2 of 3”, or empty if it is anything else."""
    filled, empty = (len(re.findall(marks, value)) for marks in (_FILLED, _EMPTY))
    is_all_marks = (filled or empty) and not re.sub(rf"{_FILLED}|{_EMPTY}|\s", "", value)
    return f"{filled} of {filled + empty}" if is_all_marks else ""


def run_on(entries: Sequence[Entry], long: Sequence[str] = ()) -> str:
    """A remark if a sheet's closing words were joined to its last field, perhaps wrongly."""
    key, (first, *rest) = entries[-1] if entries else Entry("", [Line.blank()])
    apart = [line for line in rest if line.text[:1].isupper() and line.is_sentence]
    if key and key not in long and first.value.text and apart:
        return f"{apart[0].quoted} was read as part of {first.quoted}."
    return ""


def heads_fields(entry: Entry) -> bool:
    """Whether it is only a heading such as “Virtues”, which says nothing by itself."""
    first = entry.lines[0]
    return not first.value.text and bool(
        first.part == TRAITS or _OVER_FIELDS.fullmatch(first.label)
    )


def first_number(written: str) -> str:
    return re.split("of|/", written)[0].strip()
