"""What the first release wrote only inside its sentences, which can no longer change."""

import re

from msgspec.structs import replace

from pipkeeper.rules.action import Kind
from pipkeeper.store.lines import Line

_STAKES = re.compile(r"(.*? roll|.*? rolls) for “(.*)”( with \d (?:die|dice) from the GM.*)", re.S)
_TURNS = (" takes a Monologue of Victory.", ", with a final Monologue.", ", and dies.")
_FATES = (" Crashes", " Snaps")


def with_fields(line: Line) -> Line:
    """With its stakes and turning points in the fields that hold them now."""
    if line.kind == Kind.ROLL and " for “" in line.text and (found := _STAKES.match(line.text)):
        return replace(line, text=found[1] + found[3], stakes=line.stakes or found[2])
    if line.turning_points:
        return line
    if line.kind in (Kind.REWARD, Kind.DEATH) and line.text.endswith(_TURNS):
        return replace(line, turning_points=(line.text,))
    if line.kind == Kind.SETTLE:
        clauses = re.split(r"[.:] ", line.text)
        return replace(line, turning_points=tuple(f"{c}." for c in clauses if c.endswith(_FATES)))
    return line
