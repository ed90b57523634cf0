"""Defines a snapshot: all that a campaign holds at one moment, to print, export or copy."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import msgspec

from pipkeeper.i18n import N_
from pipkeeper.rules.action import Action, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.changes import changes_between
from pipkeeper.store.errors import HistoryLost
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.layout import layout_of

# The cause that `write_what_remains` returns follows it.
NO_JOURNAL = N_(
    "The journal could not be read from the campaign's file. Earlier backups have it as far as "
    "they go."
)


def portrait_key(image: bytes) -> str:
    """Return the key of a picture: a hash of its content, so that one never replaces another."""
    return hashlib.sha256(image).hexdigest()[:24]


@dataclass(frozen=True)
class Snapshot:
    """Holds a campaign's state with its pictures, and can read its journal."""

    rules: AnyRuleset
    campaign: AnyCampaign
    # At least those of the present characters.
    portraits: Mapping[str, bytes] = field(default_factory=dict)
    # These two may be long, so they are read only when called, and may then raise HistoryLost.
    # The journal comes oldest first. The portraits are those that an undo could bring back.
    journal: Callable[[], Iterable[JournalLine]] = tuple
    old_portraits: Callable[[], Mapping[str, bytes]] = dict
    # Whether this is how an earlier session ended.
    is_past: bool = False

    def all_portraits(self) -> dict[str, bytes]:
        """Return every stored picture by key, with those that only an undo would bring back."""
        return dict(sorted({**self.old_portraits(), **self.portraits}.items()))

    def after(self, action: Action[AnyCampaign]) -> "Snapshot":
        """Return the snapshot after an unsaved action, with that action's line for undo."""
        changes = changes_between(layout_of(self.rules), self.campaign, action.campaign)

        def journal() -> Iterator[JournalLine]:
            last = 0
            for line in self.journal():
                last = max(last, line.id)
                yield msgspec.structs.replace(line, status="dropped") if line.is_undone else line
            yield JournalLine.of(action.line, last + 1, self.campaign.session, changes)

        if not changes and action.line.kind == LineKind.EDIT:
            return self
        return replace(self, campaign=action.campaign, journal=journal)


def write_what_remains(snapshot: Snapshot, write: Callable[[Snapshot], object]) -> str:
    """Write a snapshot whole or, if its journal is lost, without it. Return the cause if so."""
    try:
        write(snapshot)
    except HistoryLost as lost:
        write(replace(snapshot, journal=tuple, old_portraits=dict))
        return lost.cause
    return ""
