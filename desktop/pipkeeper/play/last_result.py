"""Decides whether the last roll's dice and verdict still show, or have made way for the next."""

import zlib
from typing import NamedTuple

import msgspec

from pipkeeper.play.drafts import Draft, DraftUpdates
from pipkeeper.play.situation import AnySituation


class LastResult(NamedTuple):
    """Holds which roll's result came to rest in the tray, and whether it has been cleared since."""

    checksum: int
    # Who was selected when it came to rest.
    selected: int | None
    is_cleared: bool


LAST_RESULT: Draft[LastResult | None] = Draft("last_result", LastResult, None, is_work=False)


def is_showing(situation: AnySituation, is_idle: bool) -> bool:
    """Return whether there is a last roll, with nothing declared and nobody else picked since."""
    return situation.campaign.table.roll is not None and not _state(situation, is_idle).is_cleared


def remember(situation: AnySituation, is_idle: bool) -> DraftUpdates:
    """Return the updates that keep a result from coming back once it has been cleared."""
    if situation.campaign.table.roll is None:
        return (LAST_RESULT.cleared,)
    return (LAST_RESULT.to(_state(situation, is_idle)),)


def _state(situation: AnySituation, is_idle: bool) -> LastResult:
    checksum = zlib.crc32(msgspec.json.encode(situation.campaign.table.roll))
    stored = situation.drafts[LAST_RESULT]
    if stored is None or stored.checksum != checksum:
        return LastResult(checksum, situation.selected, not is_idle)
    has_moved_on = not is_idle or stored.selected != situation.selected
    return stored._replace(is_cleared=stored.is_cleared or has_moved_on)
