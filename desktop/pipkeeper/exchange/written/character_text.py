"""Splits a document into characters, and places what every game has: name, player and notes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pipkeeper.exchange.decoding import check_character_count
from pipkeeper.exchange.imported_character import quote_list
from pipkeeper.exchange.rich_text import STRUCK, RichText
from pipkeeper.exchange.written.lines import DocumentLine, looks_like_a_full_name, split_into_lines
from pipkeeper.exchange.written.placements import LABEL, CharacterText, Placement
from pipkeeper.exchange.written.section_splitter import split_into_sections
from pipkeeper.exchange.written.sections import (
    Grammar,
    Section,
    detail_on,
    flag_outside_notes,
    main_lines,
)
from pipkeeper.exchange.written.vocabulary import NOTES, fold, kind_of_word
from pipkeeper.i18n import N_, _

# Translators: keep the brackets, and "Pipkeeper:" within the first five words.
ADVICE_TEMPLATE = N_("[From Pipkeeper: {advice}]")
# A take-home sheet's instructions are known by their words: a word processor may drop a style.
_ADVICE = re.compile(r"\[[\w'’ \xa0]{0,30}Pipkeeper\s?:(?:[^\[\]]{0,2000}\]|(?:[^\n]+\n?){0,3})")
_PLAYED_BY = re.compile(r"(?i) ?[(,–—-] ?(?:played by|player:) ([^()]{1,100})\)?$")
_OWNER = re.compile(r"(\w.{0,60})['’]s (?:traits?|aspects|story|(?:character )?sheet):?", re.I)


class WrittenFile:
    """Holds the text of an imported document, less struck-through words, split into characters."""

    def __init__(self, document: RichText, name: str, grammar: Grammar) -> None:
        document = document.without(match.span() for match in _ADVICE.finditer(document.text))
        struck = document.spans(STRUCK)
        self.text = document.without_words(struck).stripped()
        self.name = name
        self.grammar = grammar
        self.lines = split_into_lines(self.text, grammar.is_label)
        has_text = any(line.text for line in self.lines)
        sections = split_into_sections(self.lines, grammar) if has_text else []
        check_character_count(len(sections))
        # Where each character seems to begin.
        self.starts = [section.start if index else 0 for index, section in enumerate(sections)]
        self._sections = dict(zip(self._ranges(self.starts), sections, strict=True))
        self.remarks: list[str] = []
        if quotes := quote_list(document.text[start:end] for start, end in struck):
            remark = _("Text that is struck through was left out: {quotes}.")
            self.remarks.append(remark.format(quotes=quotes))

    def characters(
        self, starts: Sequence[int] | None = None, sent: Sequence[Placement] = ()
    ) -> list[CharacterText]:
        """Place each character's text, given where they begin and the user's own placements."""
        texts = []
        for start, end in self._ranges(self.starts if starts is None else starts):
            text = CharacterText(self.text, start, end, self.name)
            section = self._sections.get((start, end)) or self._section_between(start, end)
            text.remarks += [*(self.remarks if not start else []), *section.remarks]
            _place_section(text, section, self.grammar)
            text.settle(sent)
            texts.append(text)
        return texts

    def _ranges(self, starts: Sequence[int]) -> list[tuple[int, int]]:
        return list(pairwise([*starts, len(self.text.text)]))

    def _section_between(self, start: int, end: int) -> Section:
        """Return the section for a range that the user made by a split or a join."""
        lines = [line for line in self.lines if start <= line.start < end]
        named = next((one for span, one in self._sections.items() if span[0] == start), None)
        heading = named.heading if named else next(iter(main_lines(lines)), None)
        if heading and (heading.start >= end or not (named or self.grammar.could_head(heading))):
            heading = None
        return Section(heading, [one for one in lines if not heading or one.start != heading.start])


def _place_section(text: CharacterText, section: Section, grammar: Grammar) -> None:
    """Place one character's details and notes, and let the game place the other lines."""
    details: dict[str, DocumentLine] = {}
    notes: list[DocumentLine] = []
    in_notes = False
    for line, is_outside_notes in flag_outside_notes(section.lines):
        detail = detail_on(line)
        if line.part == NOTES and (is_outside_notes or line.level is not None) and not in_notes:
            text.has_notes = in_notes = True
            text.place(NOTES, line, line.value_start)
            continue
        # Notes under a plain label end at the next part of the sheet.
        in_notes = not is_outside_notes or (in_notes and not (line.part or line.level is not None))
        if line.is_head_row or (line.has_colon and line.label in ("name", "player") and not detail):
            text.place(LABEL, line)
        elif in_notes and not line.is_aside and (detail != "player" or detail in details):
            notes.append(line)
        elif detail:
            details.setdefault(detail, line)
        elif not line.is_aside or (line.text and grammar.fields_on(line)):
            text.body.append(line)
    present = grammar.fields_in(text.body)
    for line in notes:
        # A field of the sheet falls into the notes by being written last.
        if line.text and (fields := grammar.fields_on(line)) and not fields & present:
            text.body.append(line)
        else:
            text.place(NOTES, line)
    for detail, line in details.items():
        if detail == "game":
            text.game = line.value.text
            if grammar.is_title(text.game):
                text.place(LABEL, line)
        elif detail != "retired" or kind_of_word(line.value.text) in ("yes", "no"):
            text.place(detail, line, line.value_start)
    _place_name(text, section, details)
    grammar.place(text)
    first = section.heading or next(iter(main_lines(text.body)), None)
    if first and "name" not in details and (owner := _OWNER.fullmatch(first.rich.text)):
        text.place(LABEL, first)
        text.place("name", first, end=first.start + owner.end(1))


def _place_name(text: CharacterText, section: Section, details: dict[str, DocumentLine]) -> None:
    """Place the heading as the name unless a label gives one, and any player named beside it."""
    heading, line = section.heading, details.get("name")
    start = line.value_start if line else 0
    if heading and line:
        name, title = fold(line.value.text), fold(section.title)
        is_full_name = looks_like_a_full_name(title.title()) and "," not in heading.text
        if is_full_name and name in title.split():
            text.place(LABEL, line)
            line = None
        elif set(title.split()) <= set(name.split()):
            text.place(LABEL, heading)
    if not line:
        if not heading:
            return
        line, start = heading, heading.start
        text.place("name", line)
    if not line.literal and (played := _PLAYED_BY.search(text.document.text, start, line.end)):
        field = LABEL if "player" in details else "player"
        text.placements += [Placement(LABEL, *played.span()), Placement(field, *played.span(1))]
    elif re.search(r"\([^\W\d][^()]*\)$", line.text[-200:]) and "player" not in details:
        text.doubts[line.end - 2] = _(
            "The words in brackets were kept in the name. Are they the player?"
        )
