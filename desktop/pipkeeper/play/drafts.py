"""Whatever is half done, such as a roll being declared. It is stored, but not in the journal."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

ValueT = TypeVar("ValueT")


class Update(NamedTuple):
    """A draft's new value, as JSON. None clears it."""

    draft: "Draft[Any]"
    encoded: str | None


@dataclass(frozen=True, eq=False)
class Draft(Generic[ValueT]):
    """The key of one draft. Annotate it with the same type that `kind` names."""

    name: str
    kind: Any
    default: ValueT
    # Whether losing it is worth a warning. Where the user is looking is not.
    is_work: bool = True
    # Whether undoing the action that used it up brings it back, if it is work.
    comes_back: bool = True

    def to(self, value: ValueT) -> Update:
        return Update(self, None if value is None else msgspec.json.encode(value).decode())

    @property
    def cleared(self) -> Update:
        return Update(self, None)


Updates = tuple[Update, ...]


class Drafts:
    def __init__(self, encoded: Mapping[str, str] | None = None) -> None:
        self.encoded = dict(encoded or {})

    def __getitem__(self, draft: Draft[ValueT]) -> ValueT:
        """The default if there is none, or if another release left one of another shape."""
        if draft.name in self.encoded:
            with suppress(msgspec.DecodeError, TypeError):
                value: ValueT = msgspec.json.decode(self.encoded[draft.name], type=draft.kind)
                return value
        return draft.default

    def present(self, draft: Draft[Any]) -> Update:
        """The update that would bring a draft back to what it is now."""
        return Update(draft, self.encoded.get(draft.name))

    def after(self, updates: Iterable[Update]) -> "Drafts":
        merged = {**self.encoded, **by_name(updates)}
        return Drafts({name: value for name, value in merged.items() if value is not None})


def by_name(updates: Iterable[Update]) -> dict[str, str | None]:
    return {update.draft.name: update.encoded for update in updates}


SELECTED: Draft[int] = Draft("selected", int, 0, is_work=False)
# The faces typed so far. It exists only while real dice are being typed.
TYPED: Draft[tuple[int, ...] | None] = Draft("typed", tuple[int, ...], None, comes_back=False)
STAKES: Draft[str] = Draft("stakes", str, "")
# The page of the notebook that the roll is against.
AGAINST: Draft[int] = Draft("against", int, 0)
