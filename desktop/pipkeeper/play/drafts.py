"""Defines drafts: unfinished input, such as a declared roll, saved outside the journal."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

ValueT = TypeVar("ValueT")


class DraftUpdate(NamedTuple):
    """Holds a draft's new value as JSON, or None to clear the draft."""

    draft: "Draft[Any]"
    encoded: str | None


@dataclass(frozen=True, eq=False)
class Draft(Generic[ValueT]):
    """Identifies one draft, with its type and default. Annotate it with the type in `kind`."""

    name: str
    kind: Any
    default: ValueT
    # Whether to warn before it is lost. False for drafts that only record what is showing.
    is_work: bool = True
    # Whether undoing the action that cleared it restores it. Applies only if `is_work`.
    restored_by_undo: bool = True

    def to(self, value: ValueT) -> DraftUpdate:
        """Return the update that sets this draft to a value."""
        return DraftUpdate(self, None if value is None else msgspec.json.encode(value).decode())

    @property
    def cleared(self) -> DraftUpdate:
        """Return the update that clears this draft."""
        return DraftUpdate(self, None)


DraftUpdates = tuple[DraftUpdate, ...]


class Drafts:
    """Holds the current values of all drafts, as JSON by name."""

    def __init__(self, encoded: Mapping[str, str] | None = None) -> None:
        self.encoded = dict(encoded or {})

    def __getitem__(self, draft: Draft[ValueT]) -> ValueT:
        """Return a draft's value, or its default if it is unset or cannot be decoded.

        Another release may have stored a value of a different shape.
        """
        if draft.name in self.encoded:
            with suppress(msgspec.DecodeError, TypeError):
                value: ValueT = msgspec.json.decode(self.encoded[draft.name], type=draft.kind)
                return value
        return draft.default

    def restoring_update(self, draft: Draft[Any]) -> DraftUpdate:
        """Return the update that would restore a draft to its current value."""
        return DraftUpdate(draft, self.encoded.get(draft.name))

    def after(self, updates: Iterable[DraftUpdate]) -> "Drafts":
        """Return a copy with these updates applied."""
        merged = {**self.encoded, **updates_by_name(updates)}
        return Drafts({name: value for name, value in merged.items() if value is not None})


def updates_by_name(updates: Iterable[DraftUpdate]) -> dict[str, str | None]:
    """Return the updates' JSON values, keyed by the name of the draft."""
    return {update.draft.name: update.encoded for update in updates}


SELECTED: Draft[int] = Draft("selected", int, 0, is_work=False)
# The faces typed so far. It exists only while real dice are being typed.
TYPED: Draft[tuple[int, ...] | None] = Draft("typed", tuple[int, ...], None, restored_by_undo=False)
STAKES: Draft[str] = Draft("stakes", str, "")
# The id of the notebook page that rolls are against, until the scene ends.
AGAINST: Draft[int] = Draft("against", int, 0)
# The id of the scene in which that page was brought in, or 0 if no scene had been started.
AGAINST_SCENE: Draft[int | None] = Draft("against_scene", int, None, is_work=False)
