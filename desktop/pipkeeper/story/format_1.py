"""Reads stakes and turning points out of the sentences that format 1 stored, all in English."""

import re

from msgspec.structs import replace

from pipkeeper.rules.action import LineKind
from pipkeeper.store.journal_line import JournalLine

_STAKES = re.compile(r"(.*? roll|.*? rolls) for “(.*)”( with \d (?:die|dice) from the GM.*)", re.S)
_TURNS = (" takes a Monologue of Victory.", ", with a final Monologue.", ", and dies.")
_FATES = (" Crashes", " Snaps")


def with_fields_from_text(line: JournalLine) -> JournalLine:
    """Return a line with its stakes and turning points moved from its text into their fields."""
    if line.kind == LineKind.ROLL and " for “" in line.text and (match := _STAKES.match(line.text)):
        return replace(line, text=match[1] + match[3], stakes=line.stakes or match[2])
    if line.turning_points:
        return line
    if line.kind in (LineKind.REWARD, LineKind.DEATH) and line.text.endswith(_TURNS):
        return replace(line, turning_points=(line.text,))
    if line.kind == LineKind.SETTLE:
        clauses = re.split(r"[.:] ", line.text)
        return replace(
            line,
            turning_points=tuple(f"{clause}." for clause in clauses if clause.endswith(_FATES)),
        )
    return line
