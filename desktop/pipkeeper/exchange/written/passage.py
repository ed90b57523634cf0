"""What every game's written sheet has: a name, a player and notes, around the game's own lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.decoding import check_count
from pipkeeper.exchange.rich_text import STRUCK, RichText, unguarded
from pipkeeper.exchange.written.lines import Line, lines_of, normal
from pipkeeper.exchange.written.outline import sections_of
from pipkeeper.exchange.written.sections import (
    Grammar,
    Section,
    detail_on,
    outside_notes,
)
from pipkeeper.exchange.written.vocabulary import NOTES
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.prose import listed, one_line, shortened

# What a sheet that is taken home tells its player. It is known by its words, not by a style, which
# a word processor may drop, or hand on to the next paragraph that the player writes.
ADVICE = "[From Pipkeeper: {}]"
_ADVICE = re.compile(r"\[From\sPipkeeper:(?:[^\[\]]{0,2000}\]|(?:[^\n]+\n?){0,3})")
_PLAYED_BY = re.compile(r"(?i) ?[(,–—-] ?(?:played by|player:) ([^()]+)\)?$")
_MOST_QUOTED = 4


@dataclass
class Passage:
    """One character's text. A game reads `body`, and adds to `strays` and `remarks`."""

    name: str = ""
    # The player, the game and so on, as labelled.
    details: dict[str, str] = field(default_factory=dict)
    body: list[Line] = field(default_factory=list)
    # None if there is no place for notes in it, which is not the same as an empty one.
    notes: list[Line] | None = None
    # Lines with no place on the sheet.
    strays: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def arrival(self, sheet: object, given: Iterable[str]) -> Arrival:
        notes = "\n\n".join(filter(None, map(text_of, (self.notes or [], self.strays))))
        character = Character(
            id=0,
            name=self.name,
            player=self.details.get("player", ""),
            notes=notes,
            retired=normal(self.details.get("retired", "")) in ("yes", "true"),
            sheet=sheet,
        )
        remarks = list(self.remarks)
        if strays := some_quoted(line.words for line in self.strays):
            remarks.append(f"With no place on the sheet, this went into the notes: {strays}.")
        stated = {*given, *(["notes"] if self.notes is not None else [])}
        return Arrival(character, tuple(filter(None, remarks)), given=frozenset(stated))


def passages_of(written: RichText, file_name: str, grammar: Grammar) -> list[Passage]:
    written = written.without(found.span() for found in _ADVICE.finditer(written.text))
    struck = written.spans(STRUCK)
    lines = lines_of(written.without(struck).stripped(), grammar.is_label)
    if not any(line.text for line in lines):
        return []
    sections = sections_of(lines, grammar)
    check_count(len(sections))
    passages = [_passage(section, file_name, grammar) for section in sections]
    if quoted := some_quoted(written.text[start:end] for start, end in struck):
        passages[0].remarks.append(f"Text that is struck through was left out: {quoted}.")
    return passages


def text_of(lines: Iterable[Line]) -> str:
    return unguarded(joined(lines).text)


def joined(lines: Iterable[Line]) -> RichText:
    """Where lines were taken out, the gaps around them become one."""
    parts: list[RichText] = []
    for line in lines:
        if line.text or (len(parts) > 1 and parts[-2].text.strip()):
            # An underline that runs over a line's end is one trait.
            parts += [line.rich, RichText.of("\n", line.end_look)]
    return RichText.joined(parts).stripped()


def some_quoted(texts: Iterable[str], longest: int = 50) -> str:
    quotes = [f"“{shortened(own, longest).removesuffix('.')}”" for own in texts if own.strip()]
    if len(quotes) > _MOST_QUOTED + 1:
        quotes[_MOST_QUOTED:] = [f"{len(quotes) - _MOST_QUOTED} more"]
    return listed(quotes)


def _passage(section: Section, file_name: str, grammar: Grammar) -> Passage:
    passage = Passage(remarks=section.remarks)
    notes: list[Line] = []
    in_notes = False
    for line, is_clear in outside_notes(section.lines):
        is_field = bool(detail_on(line) or (line.text and grammar.fields_on(line)))
        if line.part == NOTES and (is_clear or line.level is not None) and not in_notes:
            passage.notes, in_notes = notes, True
            notes += [Line(line.value)] if line.value.text else []
            continue
        # Notes under a plain label end at the next part of the sheet.
        in_notes = not is_clear or (in_notes and not (line.part or line.level is not None))
        if line.is_aside and not is_field:
            passage.strays.append(line)
        elif in_notes and not line.is_aside:
            notes.append(line)
        elif not _take_detail(passage, line):
            passage.body.append(line)
    _take_from_notes(passage, notes, grammar)
    _name(passage, section, file_name)
    return passage


def _take_detail(passage: Passage, line: Line) -> bool:
    detail = detail_on(line)
    if detail in passage.details:
        passage.strays.append(line)
    elif detail:
        passage.details[detail] = one_line(unguarded(line.value.text))
    # A label that was left unfilled says nothing.
    return bool(detail or (line.has_colon and line.label in ("name", "player")))


def _take_from_notes(passage: Passage, notes: list[Line], grammar: Grammar) -> None:
    """A field that was written at the very end has not become a note by that."""
    present, kept = grammar.fields_in(passage.body), []
    for line in notes:
        own = grammar.fields_on(line) if line.text else set()
        if own and not own & present:
            passage.body.append(line)
        elif detail_on(line) != "player" or "player" in passage.details:
            kept.append(line)
        else:
            _take_detail(passage, line)
    notes[:] = kept


def _name(passage: Passage, section: Section, file_name: str) -> None:
    labelled, heading = passage.details.get("name", ""), section.heading
    passage.name = labelled or section.title or file_name
    if heading and labelled and normal(labelled) != normal(section.title):
        passage.remarks.append(f"The heading {heading.quoted} was left out, as a name is given.")
    if (played := _PLAYED_BY.search(passage.name[:200])) and not (heading and heading.literal):
        passage.name = passage.name[: played.start()]
        passage.details.setdefault("player", played[1].strip())
    elif re.search(r"\([^\W\d][^()]*\)$", passage.name[-200:]) and "player" not in passage.details:
        passage.remarks.append("The words in brackets were kept in the name. Are they the player?")
