"""Reads the labelled fields of an imported text sheet, such as “Edge: sees ghosts”."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pipkeeper.exchange.rich_text import unguarded
from pipkeeper.exchange.written.character_text import text_of
from pipkeeper.exchange.written.lines import DocumentLine, normalise
from pipkeeper.exchange.written.vocabulary import TRAITS, make_label_matcher

_PAIR = re.compile(
    r"(\b[^\W\d]+(?: [^\W\d]+)?) ?(?:[:=(×]|[-–—](?= ))? ?([+-]?\d+(?: ?(?:of|/) ?\d+)?)"
)
_NUMBER_FIRST = re.compile(r"(\d+) ?[x×]? ([^\W\d]+)")
_FILLERS = re.compile(r"\b(checked|dice|die|and|boxes|responses?)\b|[\W_]", re.IGNORECASE)
_FILLED = r"[●■◼☑☒✓✔✗✘]|\[[xX]\]"
_EMPTY = r"[○□◻☐]|\[ ?\]"
_MARKS = re.compile(rf"(?:(?:{_FILLED}|{_EMPTY}) ?)+")
_GROUP_HEADINGS = re.compile(
    "stats|dice|details|virtues|question(s|naire)|talents|knacks|responses"
)
_QUESTION = re.compile(r"(what|why|who|where|how|when)\b")


class FieldLabels:
    """Recognises the labels of one game's text and number fields on the lines of a document."""

    def __init__(
        self, texts: Mapping[str, str], numbers: Mapping[str, str], groups: str, zero: str = "none"
    ) -> None:
        """Store, for each field of the sheet, a pattern for the labels that it may have.

        `groups` matches the label of a line of several numbers, and `zero` a word that means 0.
        """
        self.texts = texts
        self.numbers = numbers
        self.groups = groups
        self.zero = rf"\b({zero})\b"
        self.field_named = make_label_matcher({**texts, **numbers})

    def text_field_on(self, line: DocumentLine) -> str:
        """Return the key of the text field that the line begins, or an empty string."""
        key = self.field_named(line.label)
        is_bare_name = line.level == 1 and not line.has_colon and not _QUESTION.match(line.label)
        return key if key in self.texts and not is_bare_name else ""

    def numbers_on(self, line: DocumentLine) -> dict[str, str]:
        """Return the numbers on the line by field, or nothing unless all of it is understood."""
        if line.literal or not 0 < len(line.text) <= 300:
            return {}
        key = self.field_named(line.label)
        value = line.value.text.strip(" .")
        if key in self.numbers and (boxes := _count_boxes(value)):
            return {key: boxes}
        text = value if re.fullmatch(self.groups, line.label) else (line.item or line.rich).text
        text = _MARKS.sub(lambda marks: f"{_count_boxes(marks[0])} ", " ".join(text.split()))
        text = re.sub(r"(?<= )x(?=\d)", "", re.sub(self.zero, "0", text, flags=re.IGNORECASE))
        for pattern, name_group, number_group in ((_PAIR, 1, 2), (_NUMBER_FIRST, 2, 1)):
            numbers = {
                self._number_field_named(match[name_group]): match[number_group]
                for match in pattern.finditer(text)
            }
            has_unknown_label = "" in numbers
            if numbers and not has_unknown_label and not _FILLERS.sub("", pattern.sub("", text)):
                return numbers
        return {key: value} if key in self.numbers and re.fullmatch(r"[+-]?\d+", value) else {}

    def _number_field_named(self, words: str) -> str:
        """Return the key of the number field that the words name, or an empty string."""
        label = normalise(words)
        keys = (self.field_named(spelling) for spelling in (label, _FILLERS.sub("", label)))
        return next((key for key in keys if key in self.numbers), "")


class FieldBlock(NamedTuple):
    """Holds the lines of one text field or, with an empty key, lines that are in no field."""

    key: str
    lines: list[DocumentLine]

    @property
    def text(self) -> str:
        """Return the text of the lines, without the field's label."""
        first, *rest = self.lines
        filled = [line for line in rest if line.text]
        if self.key and not first.value.text and len(filled) == 1 and filled[0].item:
            return text_of([DocumentLine(filled[0].item)])
        return text_of([DocumentLine(first.value) if self.key else first, *rest])


def group_into_blocks(
    lines: Sequence[DocumentLine],
    labels: FieldLabels,
    starts: set[DocumentLine],
    long_keys: Sequence[str] = (),
) -> list[FieldBlock]:
    """Group a sheet's lines into blocks, one for each field or stretch of unlabelled text.

    A text field runs to the end of its paragraph or, if its key is in `long_keys`, to the next
    label. Each line of `starts` begins a block of its own.
    """
    labelled = [line for line in lines if line in starts or _has_label(line, labels)]
    beginnings = set(labelled)
    blocks: list[FieldBlock] = []
    # Whether the last block takes the next line, and whether it would after an empty one.
    takes_more = False
    crosses_blank_line = False
    is_long = False
    for line in lines:
        if line in beginnings:
            key = "" if line in starts else labels.text_field_on(line)
            blocks.append(FieldBlock(key, [line]))
            takes_more = bool(key) or not (line in starts or labels.numbers_on(line) or line.part)
            is_long = key in long_keys and line is not labelled[-1]
            crosses_blank_line = is_long or bool(key and not line.value.text)
        elif (
            takes_more
            and (line.text or crosses_blank_line)
            and not _ends_a_list(blocks[-1], line, is_long)
        ):
            blocks[-1].lines.append(line)
            crosses_blank_line = crosses_blank_line and (
                is_long or not line.text or line.item is not None
            )
        elif line.text:
            blocks.append(FieldBlock("", [line]))
            takes_more = True
            crosses_blank_line = False
        else:
            takes_more = False
    return blocks


def _ends_a_list(block: FieldBlock, line: DocumentLine, is_long: bool) -> bool:
    """Return whether the line starts a new paragraph or another list after a field's bullets."""
    if line.item and block.lines[-1].item and not is_long:
        return line.bullet[-1] != block.lines[-1].bullet[-1]
    after_items = len(block.lines) > 2 and block.lines[-2].item and not block.lines[-1].text
    return bool(after_items and line.text and not line.item and not is_long)


def _has_label(line: DocumentLine, labels: FieldLabels) -> bool:
    """Return whether the line is a heading or has a label of its own, known or not."""
    if line.literal or not line.text:
        return False
    is_labelled = line.has_colon and len(line.label.split()) <= 3 and not line.text[0].islower()
    is_question = _QUESTION.match(line.label) and "?" in unguarded(line.text[:62])
    known = labels.text_field_on(line) or labels.numbers_on(line) or line.part
    return bool(known or is_labelled or is_question or line.level is not None)


def _count_boxes(value: str) -> str:
    """Return a row of filled and empty boxes as “2 of 3”, or an empty string for other text."""
    filled, empty = (len(re.findall(marks, value)) for marks in (_FILLED, _EMPTY))
    is_all_marks = (filled or empty) and not re.sub(rf"{_FILLED}|{_EMPTY}|\s", "", value)
    return f"{filled} of {filled + empty}" if is_all_marks else ""


def remark_on_last_field(blocks: Sequence[FieldBlock], long_keys: Sequence[str] = ()) -> str:
    """Return a remark if closing words may have been wrongly joined to the sheet's last field."""
    if not blocks:
        return ""
    key = blocks[-1].key
    first, *rest = blocks[-1].lines
    sentences = [line for line in rest if line.text[:1].isupper() and line.is_sentence]
    if key and key not in long_keys and first.value.text and sentences:
        return f"{sentences[0].quoted} was read as part of {first.quoted}."
    return ""


def is_group_heading(block: FieldBlock) -> bool:
    """Return whether the block is only a heading over other fields, such as “Virtues”."""
    first = block.lines[0]
    return not first.value.text and bool(
        first.part == TRAITS or _GROUP_HEADINGS.fullmatch(first.label)
    )


def first_number(written: str) -> str:
    """Return the first number of a value such as “2 of 3” or “2/3”, as text."""
    return re.split("of|/", written)[0].strip()
