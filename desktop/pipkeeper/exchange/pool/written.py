"""Written descriptions: a name, the story with its underlines, and perhaps a Pool line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from pipkeeper.exchange.formats import Arrival
from pipkeeper.exchange.json_fields import whole_number
from pipkeeper.exchange.pool.arriving import arriving_sheet, remarks_on
from pipkeeper.exchange.pool.underlines import find_traits
from pipkeeper.exchange.rich_text import PLAIN, UNDERLINED, RichText
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.pool.sheet import MOST_DICE, MOST_WORDS, HouseRules
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.ruleset import ROOM_TO_GROW

_POOL = re.compile(
    r"[*_]{0,2}(?:dice )?pool[*_]{0,2} ?[:：][*_]{0,2} ?(\S*?)(?: ?(?:dice|die|d6))?\.?",
    re.IGNORECASE,
)
# Our own Markdown has these under the Pool line.
_DETAIL = re.compile(r"(words allowed|dead|player|retired): (.*)", re.IGNORECASE)
# Headings that are part of a character, and not the next one's name.
_PARTS = {"notes", "description", "story", "background", "traits"}


@dataclass
class _Written:
    name: str
    story: list[RichText] = field(default_factory=list)
    notes: list[RichText] = field(default_factory=list)


def read_written(written: RichText, file_name: str, house: HouseRules) -> list[Arrival]:
    lines = written.lines()
    found = _by_headings(lines) if any(map(_level, lines)) else _by_first_lines(lines, file_name)
    return [_arrival(one, house) for one in found]


def _level(line: RichText) -> int:
    look = line.stripped().looks[:1]
    return int(look) if look.isdigit() else 0


def _by_headings(lines: list[RichText]) -> list[_Written]:
    found: list[_Written] = []
    preface: list[RichText] = []
    writing, level = preface, 0
    for line in lines:
        title = one_line(line.text)
        if not _level(line):
            writing.append(line)
        elif (
            found
            and _level(line) > level
            and (title.lower().rstrip(":") in _PARTS or _says(found[-1].story))
        ):
            if title.lower().rstrip(":") in _PARTS - {"notes"}:
                writing = found[-1].story
            else:
                writing = found[-1].notes
                writing += [line] * (title.lower().rstrip(":") != "notes")
        else:
            # A heading with nothing under it but a smaller one is the document's title.
            if found and _level(line) > level and not _says(found[-1].notes):
                found.pop()
            found.append(_Written(title))
            writing, level = found[-1].story, _level(line)
    found[0].notes[:0] = preface
    return found


def _by_first_lines(lines: list[RichText], file_name: str) -> Iterator[_Written]:
    """A name may open the text, or follow another character's Pool line."""
    current, may_start = _Written(file_name), True
    for index, line in enumerate(lines):
        if may_start and _is_name(lines[index : index + 3]):
            if index:
                yield current
            current = _Written(one_line(line.text))
        else:
            current.story.append(line)
        if line.text.strip():
            may_start = bool(_POOL.fullmatch(one_line(line.text))) and _says(current.story[:-1])
    if lines:
        yield current


def _is_name(lines: list[RichText]) -> bool:
    if len(lines) < 3 or lines[1].text.strip():
        return False
    name, looks = one_line(lines[0].text), set(lines[0].stripped().looks)
    short = 0 < len(name) <= 60 and len(name.split()) <= 8
    sentence = (UNDERLINED in looks and PLAIN in looks) or (
        name[-1:] in ".!?" and len(name.split()) > 3
    )
    return short and not sentence and not _POOL.fullmatch(name) and not _DETAIL.fullmatch(name)


def _says(lines: list[RichText]) -> bool:
    return any(line.text.strip() for line in lines)


def _take_details(lines: list[RichText]) -> dict[str, str]:
    """Remove the last Pool line, and the details straight after it."""
    pools = [
        (at, found)
        for at, line in enumerate(lines)
        if (found := _POOL.fullmatch(one_line(line.text)))
    ]
    if not pools:
        return {}
    at, pool = pools[-1]
    details = {"pool": pool[1]}
    del lines[at]
    while at < len(lines):
        if detail := _DETAIL.fullmatch(one_line(lines[at].text)):
            details[detail[1].lower()] = detail[2]
        elif lines[at].text.strip():
            break
        del lines[at]
    return details


def _arrival(written: _Written, house: HouseRules) -> Arrival:
    details = _take_details(written.story) or _take_details(written.notes)
    text, traits = find_traits(RichText.joined(written.story).stripped())
    pool = (
        whole_number(details["pool"], "the pool", MOST_DICE * ROOM_TO_GROW)
        if details.get("pool")
        else None
    )
    sheet = arriving_sheet(written.name, text, traits, pool, house)
    allowed = whole_number(
        details.get("words allowed", str(sheet.words_allowed)),
        "words allowed",
        MOST_WORDS * ROOM_TO_GROW,
    )
    sheet = replace(sheet, words_allowed=allowed, dead=details.get("dead", "").lower() == "yes")
    character = Character(
        id=0,
        name=written.name,
        player=details.get("player", ""),
        notes=RichText.joined(written.notes).text.strip(),
        retired=details.get("retired", "").lower() == "yes",
        sheet=sheet,
    )
    moved = ("Text outside the description went into the notes.",) if character.notes else ()
    return Arrival(character, remarks_on(sheet) + moved)
