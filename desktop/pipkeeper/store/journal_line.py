"""Defines a line of the journal: an action in words, with its time and what it changed."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from pipkeeper.i18n import _
from pipkeeper.rules.action import LineContent, LineKind
from pipkeeper.rules.prose import join_sentences, quoted
from pipkeeper.store.changes import Change

# An undone line can be redone until a new action is taken; then it is dropped.
Status = Literal["done", "undone", "dropped"]

# What changes only how things are written, and so is no part of the story.
EDITS = (LineKind.EDIT, LineKind.REWORD)
# The lines that can follow a roll as part of it.
ROLL_PARTS = (
    LineKind.REWARD,
    LineKind.DEATH,
    LineKind.SETTLE,
    LineKind.OUTCOME,
    LineKind.FACE,
    LineKind.COIN,
)


class JournalLine(LineContent, frozen=True, kw_only=True):
    """Holds one stored action: what the rule said of it, when it was taken, and what it changed."""

    id: Annotated[int, Meta(ge=1, lt=2**31)]
    at: Annotated[datetime, Meta(tz=True)]
    session: Annotated[int, Meta(ge=0, le=2**31)]
    status: Status = "done"
    changes: tuple[Change, ...] = ()
    # The fields that could not be read from the file, and so hold stand-ins.
    damaged: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, line_content: LineContent, line_id: int, session: int, changes: tuple[Change, ...]
    ) -> "JournalLine":
        """Return a new line for an action that is being taken now."""
        now = datetime.now(UTC).replace(microsecond=0)
        return cls(**asdict(line_content), id=line_id, at=now, session=session, changes=changes)

    @property
    def entry_id(self) -> int:
        """Return the id of its entry's first line: its roll's, what it corrects, or its own."""
        if self.kind == LineKind.CORRECTION:
            return self.refers_to or self.id
        return self.roll if self.roll and self.kind in ROLL_PARTS else self.id

    @property
    def is_undone(self) -> bool:
        """Return whether the line is undone."""
        return self.status != "done"

    @property
    def damage(self) -> str:
        """Return sentences that name the line's damaged parts, or nothing if it is whole."""
        if not self.damaged:
            return ""
        return join_sentences(
            _("Line {number} of the journal is damaged.").format(number=self.id),
            *map(_describe_unreadable, self.damaged),
        )

    @property
    def gist(self) -> str:
        """Return the line's sentence with the words that it stands for, to name it in a notice."""
        if self.kind in (LineKind.NOTE, LineKind.SCENE, LineKind.FACT):
            words = self.quotes or ((self.about.title,) if self.about else ())
            return join_sentences(self.text, *map(quoted, words))
        return self.text


def _describe_unreadable(field: str) -> str:
    """Return a sentence that says which part of a line cannot be read."""
    sentences = {
        "at": _("Its time cannot be read."),
        "who": _("Its list of characters cannot be read."),
        "text": _("Its text cannot be read."),
        "dice": _("Its dice cannot be read."),
        "changes": _("Its record of what changed cannot be read."),
        "record": _("Its record of the roll cannot be read."),
    }
    # Translators: "it" is a line of the journal, and {name} is a column of the file, in English.
    return sentences.get(field) or _("Its field “{name}” cannot be read.").format(name=field)
