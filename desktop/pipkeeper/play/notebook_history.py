"""Finds the scenes and rolls in which a notebook page came up."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pipkeeper.i18n import _
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.prose import one_line, shortened
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import LineFilter
from pipkeeper.story.entries import Entry
from pipkeeper.story.reader import StoryReader
from pipkeeper.story.recap import PLAY_KINDS

_ENTRIES_AT_A_TIME = 60
_PLAY = LineFilter(kinds=PLAY_KINDS)


class PageHistory:
    """Reads through the journal once, a little at a time, noting where each page came up."""

    def __init__(self, story: StoryReader) -> None:
        self._story = story
        self._entry_ids: defaultdict[int, set[int]] = defaultdict(set)
        # Every entry from the oldest of these ids to the newest has been read.
        self._newest = 0
        self._oldest: int | None = None
        self.is_complete = False

    def read_more(self) -> None:
        """Read the entries that are new, and some more of the old ones."""
        was_complete, self.is_complete = self.is_complete, True
        # If the journal cannot be read, its own list says why.
        with suppress(FileProblem):
            if was_complete or self._oldest is not None:
                read_up_to = self._newest
                for entry in self._story.read(_PLAY):
                    if entry.id <= read_up_to:
                        break
                    self._note(entry)
            if not was_complete:
                older = list(islice(self._story.read(_PLAY, self._oldest), _ENTRIES_AT_A_TIME))
                for entry in older:
                    self._note(entry)
                    self._oldest = entry.id
                self.is_complete = len(older) < _ENTRIES_AT_A_TIME

    def entries(self, page_id: int) -> Iterator[Entry]:
        """Yield the entries about a page that are neither undone nor taken back, newest first."""
        for entry_id in sorted(self._entry_ids[page_id], reverse=True):
            entry = self._story.entry(entry_id)
            if entry and not entry.is_struck and page_id in _pages_of(entry):
                yield entry

    def _note(self, entry: Entry) -> None:
        for page_id in _pages_of(entry):
            self._entry_ids[page_id].add(entry.id)
        if not entry.first.is_undone:
            self._newest = max(self._newest, entry.id)


def describe_appearance(entry: Entry) -> str:
    """Return a few words for a scene or a roll in which a page came up."""
    if entry.kind == LineKind.SCENE:
        return _("Played as a scene")
    if stakes := one_line(entry.first.stakes):
        return shortened(stakes, 30)
    if entry.rollers:
        # Translators: "Roll" is a noun, and {names} are the characters who rolled.
        return _("Roll: {names}").format(names=shortened(entry.rollers, 24))
    return _("The party's roll")


def _pages_of(entry: Entry) -> list[int]:
    return [mention.page for mention in (entry.first.about, *entry.first.against) if mention]
