"""Places the labelled fields of an imported text sheet, such as “Edge: sees ghosts”."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from pipkeeper.exchange.written.lines import DocumentLine
from pipkeeper.exchange.written.placements import LABEL, CharacterText, Placement
from pipkeeper.exchange.written.vocabulary import TRAITS, Vocabulary, detail_named, fold
from pipkeeper.i18n import _
from pipkeeper.i18n.languages import catalogue_of, in_every_language, language_codes

# The key of a heading over other fields, such as “Virtues”.
GROUP = "group"
_FILLED = r"[●■◼☑☒✓✔✗✘★]|[(\[][xX*•][)\]]"
_EMPTY = r"[○□◻☐☆]|[(\[] ?[)\]]"


@cache
def filler_words() -> frozenset[str]:
    """Return the words that may stand beside a number, in every language: “dice”, “of”…"""
    catalogues = map(catalogue_of, language_codes())
    texts = [
        *(one.ngettext("{count} die", "{count} dice", n) for one in catalogues for n in (1, 2)),
        *in_every_language("label in a written sheet", "{checked} of {boxes} checked"),
        # Translators: single words that may stand between numbers, as in "2 Fight and 1 Flight".
        *in_every_language("synonyms", "and, boxes, response, responses"),
    ]
    return frozenset(fold(re.sub(r"\{\w+\}", " ", text)) for text in " ".join(texts).split()) - {""}


_NUMBER = re.compile(
    rf"(?P<boxes>(?:{_FILLED}|{_EMPTY})(?: ?(?:{_FILLED}|{_EMPTY}))*)"
    r"|(?:(?<!\w)[+-])?\d+(?:\s?/\s?\d+)?|\b(?i:w|weak(?:ness)?|none)\b"
)
_OUT_OF = re.compile(r"\s([^\W\d]+)\s\d+")


def find_numbers(text: str) -> list[tuple[int, int]]:
    """Return the range of each number: digits, “2 of 3”, a row of boxes, or a word for none."""
    spans: list[tuple[int, int]] = []
    for match in _NUMBER.finditer(text):
        out_of = _OUT_OF.match(text, match.end())
        if not spans or match.start() >= spans[-1][1]:
            is_out_of = out_of and fold(out_of[1]) in filler_words() - {"and"}
            spans.append((match.start(), out_of.end() if out_of and is_out_of else match.end()))
    return spans


def digits_in(number: str) -> list[str]:
    """Return a number's digits: two runs for “2 of 3” or a row of boxes, and otherwise one."""
    filled, empty = (len(re.findall(marks, number)) for marks in (_FILLED, _EMPTY))
    if filled or empty:
        return [str(filled), str(filled + empty)]
    return re.findall(r"[+-]?\d+", number) or ["0"]


class FieldLabels:
    """Recognises the labels of one game's text and number fields on the lines of a document."""

    def __init__(self, vocabulary: Vocabulary, numbers: Collection[str]) -> None:
        self._vocabulary = vocabulary
        self.numbers = numbers

    def field_named(self, label: str) -> str:
        """Return the key of the field that a label names exactly, or an empty string."""
        key = self._vocabulary(label)
        return "" if key == GROUP else key

    def key_on(self, line: DocumentLine) -> str:
        """Return the key of the line's label. A word may stand before it, or many in a question."""
        is_loose = not (line.part or detail_named(line.label))
        is_asked = line.is_question or (line.label.startswith("wh") and line.stands_out)
        return self._vocabulary(line.label, is_loose * (20 if is_asked else line.has_colon))

    def text_field_on(self, line: DocumentLine) -> str:
        """Return the key of the text field that the line begins, or an empty string."""
        key = self.key_on(line)
        is_bare_name = line.level == 1 and not (line.has_colon or line.is_question)
        return "" if key in (GROUP, *self.numbers) or is_bare_name else key

    def numbers_on(self, line: DocumentLine) -> dict[str, tuple[int, int]]:
        """Return the range of each number on the line by field, if all of them are understood."""
        if line.literal or not 0 < len(line.text) <= 300 or not line.label:
            return {}
        key = self.key_on(line)
        rich = line.value if key == GROUP and line.value.text else line.item or line.rich
        text, offset = rich.text, line.end - len(rich.text)
        spans = find_numbers(text)
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        if spans and (not key or key in (GROUP, *self.numbers)):
            for labels, rest in ((between[:-1], between[-1]), (between[1:], between[0])):
                keys = set(fields := [self._number_field_named(label) for label in labels]) - {""}
                if len(keys) == len(spans) and set(fold(rest).split()) <= filler_words():
                    shifted = ((offset + start, offset + end) for start, end in spans)
                    return dict(zip(fields, shifted, strict=True))
        # A remark may follow the number, as in “Cunning: 5 (4, and 1 for her house)”.
        start, end = next(iter(find_numbers(line.value.text)), (1, 1))
        is_set_off = re.match(r"\W\D|\(.*[^\W\d]|\W?$", line.value.text[end:].lstrip())
        if key in self.numbers and start == 0 and is_set_off:
            return {key: (line.value_start, line.value_start + end)}
        return {}

    def _number_field_named(self, label: str) -> str:
        """Return the key of the number field that the words beside a number name, or ""."""
        words = [word for word in fold(label).split() if word != "x"]
        bare = [word for word in words if word not in filler_words()]
        # “Great Beauty (3 dice)” is not a rating.
        words_before = int(not label.rstrip().endswith(("(", "[")) and "temporary" not in words)
        keys = (self._vocabulary(" ".join(some), words_before) for some in (words, bare))
        return next((key for key in keys if key in self.numbers), "")

    def is_labelled(self, line: DocumentLine) -> bool:
        """Return whether the line is a heading, a question, or has a label, known or not."""
        if line.literal or not line.text:
            return False
        has_label = line.has_brief_label and not line.text[0].islower()
        is_known = self.key_on(line) or self.numbers_on(line) or line.part
        return bool(is_known or has_label or line.is_question or line.level is not None)

    def place_numbers(self, text: CharacterText, line: DocumentLine) -> bool:
        """Place the numbers on a line, or a heading over other fields. Return whether it is one."""
        numbers = self.numbers_on(line)
        key = self.key_on(line)
        if numbers:
            last = max(end for _start, end in numbers.values())
            rest = set(fold(text.document.text[last : line.end]).split()) - filler_words()
            text.place(LABEL, line, end=last if rest and key in numbers else line.end)
            text.placements += [Placement(field, *span) for field, span in numbers.items()]
        elif not line.value.text and (key in (GROUP, *self.numbers) or line.part == TRAITS):
            text.place(LABEL, line)
            return True
        return bool(numbers)


def group_into_blocks(
    lines: Sequence[DocumentLine],
    labels: FieldLabels,
    starts: Collection[DocumentLine] = (),
    long_keys: Collection[str] = (),
) -> list[list[DocumentLine]]:
    """Group the lines that have text into blocks, one for each field or unlabelled paragraph.

    A text field runs to the end of its paragraph or, if its key is in `long_keys`, to the next
    label. Each line of `starts` is a block of its own.
    """
    labelled = [line for line in lines if line in starts or labels.is_labelled(line)]
    beginnings = set(labelled)
    blocks: list[list[DocumentLine]] = []
    takes_more = is_long = is_empty = after_blank = False
    for line in lines:
        last = blocks[-1][-1] if blocks else line
        is_same_list = bool(line.item and last.item) and line.bullet[-1] == last.bullet[-1]
        goes_on = is_same_list if line.item and last.item else not after_blank
        if not line.text:
            pass
        elif line not in beginnings and takes_more and (is_long or is_empty or goes_on):
            blocks[-1].append(line)
            is_empty = False
        else:
            blocks.append([line])
            key = labels.text_field_on(line) if line not in starts else ""
            takes_more = bool(key) or line not in beginnings
            is_long = key in long_keys and line is not labelled[-1]
            is_empty = bool(key and not line.value.text)
        after_blank = not line.text
    return blocks


def place_block(text: CharacterText, field: str, block: Sequence[DocumentLine]) -> None:
    """Place a text field's value, and remark on a closing sentence that may not be part of it."""
    first, *rest = block
    text.place(field, first, first.value_start)
    for line in rest:
        text.place(field, line, line.item_start if len(rest) == 1 and not first.value.text else 0)
    sentences = [line for line in rest if line.text[0].isupper() and line.is_sentence]
    is_last = block[-1] is next(line for line in reversed(text.body) if line.text)
    if sentences and is_last and first.value.text and not first.is_question:
        remark = _("{line} was read as part of {field}.")
        line = sentences[0]
        text.doubts[line.start] = remark.format(line=line.quoted, field=first.quoted)
