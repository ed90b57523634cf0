"""Turns the journal's entries into the rows of its list, reading more as the list is scrolled."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.dates import format_time
from pipkeeper.i18n.lists import with_label
from pipkeeper.i18n.numbers import format_number
from pipkeeper.play.search import SearchResult, Source, describe_result
from pipkeeper.play.tray_contents import PLAIN_DIE, DieStyle
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.prose import join_sentences, one_line, shortened
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import LineFilter
from pipkeeper.story.entries import Entry, EntryPart
from pipkeeper.story.reader import StoryReader
from pipkeeper.story.roll_telling import RollRow, ToldRoll, tell_roll
from pipkeeper.ui.widgets.properties import ModelIndex

_BATCH = 16
# More pages, sheets and summaries than these would push the newest entry out of sight.
_FIRST_RESULTS = 3
_ROOT = QModelIndex()


class JournalRow(NamedTuple):
    """Holds one row of the journal's list: an entry, a heading, both, or a search's result.

    A scene, and the end of a session, are both.
    """

    entry: Entry | None
    heading: str = ""
    parts: tuple[EntryPart, ...] = ()
    # A few words on who sees it, or why it is struck out.
    remark: str = ""
    roll: ToldRoll | None = None
    # For an entry that a search found: its session and scene.
    place: str = ""
    result: SearchResult | None = None
    # The label of a row that stands for the results that are not listed yet.
    more: str = ""

    @property
    def leads_somewhere(self) -> bool:
        """Return whether the row is one of a search's results, which lead to their places."""
        return bool(self.place or self.result or self.more)

    def details(self) -> list[str]:
        """Return what opening a roll adds: when it was made, and every sentence."""
        if self.entry is None or self.roll is None:
            return []
        when = join_sentences(
            _("Rolled at {time}.").format(time=format_time(self.entry.first.at)),
            _("The dice were typed in.") if self.entry.typed else "",
        )
        return [when, *(line.text for line in self.entry.lines if line.text)]

    def accessible_text(self, styles: Mapping[str, DieStyle], is_open: bool) -> str:
        """Return the row as text for a screen reader."""
        if result := self.result:
            return _as_sentences(result.title, result.label, result.excerpt)
        entry, roll = self.entry, self.roll
        texts = [_as_sentences(self.place), self.remark, self.heading, self.more]
        if roll:
            texts.append(
                _as_sentences(
                    roll.stakes, roll.against and _("Against {names}").format(names=roll.against)
                )
            )
            texts += (_spoken_row(row, styles) for row in roll.rows)
        texts += (part.text for part in self.parts)
        if entry and entry.dice and not roll:
            faces = " ".join(map(_spoken_dice, entry.dice))
            if entry.typed:
                texts.append(_("Typed dice: {faces}.").format(faces=faces))
            else:
                texts.append(_("Dice: {faces}.").format(faces=faces))
        if entry and entry.is_corrected:
            texts.append(pgettext("journal entry", "Corrected."))
        return join_sentences(*texts, *(self.details() if is_open else ()))


def _session_name(number: int) -> str:
    return _("Session {number}").format(number=number)


def _as_sentences(*texts: str) -> str:
    """Join texts with a full stop after each, so that a screen reader pauses between them."""
    return join_sentences(*(text if text[-1] in ".!?…" else f"{text}." for text in texts if text))


def _spoken_dice(handful: Handful) -> str:
    """Return some dice for a screen reader: their faces, or the figure that was read out."""
    return handful.reading.describe() if handful.reading else " ".join(map(str, handful.faces))


def _spoken_row(row: RollRow, styles: Mapping[str, DieStyle]) -> str:
    """Return one roller's row for a screen reader, with the verdict before the dice."""
    dice = (
        with_label(styles.get(handful.kind, PLAIN_DIE).name, _spoken_dice(handful))
        for handful in row.dice
        if handful.count
    )
    who = with_label(row.name, row.verdict)
    return _as_sentences(who, row.effects.replace(" · ", ", "), *dice)


def result_rows(found: Sequence[Source], query: str, lists_all: bool) -> Iterator[JournalRow]:
    """Yield the rows for the pages, sheets and summaries that a search found, or the first few."""
    listed = found if lists_all or len(found) <= _FIRST_RESULTS else found[: _FIRST_RESULTS - 1]
    for source in listed:
        yield JournalRow(None, result=describe_result(source, query))
    if unlisted := len(found) - len(listed):
        more = ngettext(
            "Show {count} more from the notebook, sheets and summaries",
            "Show {count} more from the notebook, sheets and summaries",
            unlisted,
        ).format(count=format_number(unlisted))
        yield JournalRow(None, more=more)


def found_entry_rows(
    story: StoryReader, campaign: AnyCampaign, rules: AnyRuleset, search: LineFilter
) -> Iterator[JournalRow]:
    """Yield the rows for the entries that a search finds, newest first, each with its session."""
    for entry in story.read(search):
        place = _session_name(entry.first.session)
        scene = None if entry.kind in (LineKind.SCENE, LineKind.SESSION) else story.scene_at(entry)
        if scene and scene.name:
            place = f"{place} · {shortened(scene.name, 60)}"
        yield _entry_row(entry, campaign, rules)._replace(place=place)


def journal_rows(
    story: StoryReader,
    campaign: AnyCampaign,
    rules: AnyRuleset,
    search: LineFilter,
    before: int | None = None,
) -> Iterator[JournalRow]:
    """Yield the rows for the entries older than a line, newest first, under their headings.

    A scene's heading stands above its entries, though it is older than they are.
    """
    # The heading that the entries are now under: its session, and its scene's id or 0.
    heading_session = campaign.session
    heading_scene_id = 0
    for entry in story.read(search, before):
        session = entry.first.session
        if entry.kind == LineKind.SESSION and not entry.is_struck:
            heading_session = session
            heading_scene_id = 0
            yield _session_end_row(entry, campaign, rules, story)
            continue
        if not heading_scene_id or heading_session != session or entry.id < heading_scene_id:
            scene = story.scene_at(entry)
            scene_id = scene.id if scene else 0
            if (session, scene_id) != (heading_session, heading_scene_id):
                heading_session = session
                heading_scene_id = scene_id
                yield (
                    _scene_row(scene, campaign)
                    if scene
                    else JournalRow(None, _session_name(session))
                )
        if entry.id != heading_scene_id:
            yield _entry_row(entry, campaign, rules)


def _entry_row(entry: Entry, campaign: AnyCampaign, rules: AnyRuleset) -> JournalRow:
    """Return the row for an ordinary entry, marked if it is private, undone or taken back."""
    damage = [EntryPart("mechanics", line.damage) for line in entry.lines if line.damage]
    remark = (
        pgettext("a note", "Private") if entry.first.private and entry.kind == LineKind.NOTE else ""
    )
    if entry.is_struck:
        remark = (
            pgettext("journal entry", "Taken back")
            if entry.taken_back
            else pgettext("journal entry", "Undone")
        )
    roll = tell_roll(entry, campaign, rules)
    return JournalRow(entry, "", (*(roll.parts if roll else entry.parts()), *damage), remark, roll)


def _scene_row(scene: Entry, campaign: AnyCampaign) -> JournalRow:
    """Return the heading row for a scene."""
    first = scene.first
    page = campaign.find_page(first.about.page) if first.about else None
    remarks = []
    if not first.quotes and not (page and page.revealed):
        remarks.append(_("Name not revealed"))
    if first.session != campaign.session:
        remarks.append(_session_name(first.session))
    return JournalRow(scene, scene.name or _("A scene"), remark=" · ".join(remarks))


def _session_end_row(
    entry: Entry, campaign: AnyCampaign, rules: AnyRuleset, story: StoryReader
) -> JournalRow:
    """Return the heading row for a session that has ended, with its title and summary."""
    summary = campaign.summary(entry.first.session)
    heading = with_label(_session_name(summary.id), one_line(summary.title))
    parts = [EntryPart("words", summary.text.strip())]
    if summary.id == campaign.session - 1 and not story.play_has_begun:
        parts += (EntryPart("words", f"• {point}") for point in story.what_mattered(summary.id))
    parts += (part._replace(role="mechanics") for part in _entry_row(entry, campaign, rules).parts)
    return JournalRow(entry, heading, tuple(part for part in parts if part.text))


class JournalModel(QAbstractListModel):
    """Holds the journal's rows for its list, and reads older ones when they are needed."""

    def __init__(self, parent: QObject, styles: Mapping[str, DieStyle]) -> None:
        super().__init__(parent)
        self._styles = styles
        self._unread: Iterator[JournalRow] | None = None
        self.rows: list[JournalRow] = []
        self.problem = ""
        # The ids of the rolls that show their details.
        self.opened: set[int] = set()

    @property
    def entries(self) -> list[Entry]:
        """Return the entries in the rows that have been read so far."""
        return [row.entry for row in self.rows if row.entry]

    def reload(self, unread: Iterator[JournalRow], at_least: int = 0) -> None:
        """Replace all the rows with the first batch from a new source."""
        self.beginResetModel()
        self._unread = unread
        self.problem = ""
        self.rows = self._read_rows(max(at_least, _BATCH))
        self.endResetModel()

    def is_open(self, row: JournalRow) -> bool:
        """Return whether a row is a roll that shows its details."""
        return bool(row.roll and row.entry and row.entry.id in self.opened)

    def read_as_far_as(self, entry_id: int) -> int | None:
        """Read rows until an entry and a few older ones are listed, and return its row's number."""
        number = 0
        while True:
            if number + _BATCH // 2 >= len(self.rows):
                self.fetchMore(_ROOT)
            if number == len(self.rows):
                return None
            if (entry := self.rows[number].entry) and entry.id == entry_id:
                return number
            number += 1

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return row.accessible_text(self._styles, self.is_open(row))
        if role != Qt.ItemDataRole.AccessibleDescriptionRole:
            return None
        if row.leads_somewhere:
            return _("Press Enter to go there.")
        if self.is_open(row):
            return _("Press Space to hide the details.")
        return _("Press Space for the details.") if row.roll else None

    def canFetchMore(self, parent: ModelIndex) -> bool:
        return self._unread is not None and not parent.isValid()

    def fetchMore(self, parent: ModelIndex) -> None:
        if older := self._read_rows(2 * _BATCH):
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(older) - 1)
            self.rows += older
            self.endInsertRows()

    def _read_rows(self, count: int) -> list[JournalRow]:
        """Read up to `count` more rows. If the journal cannot be read, note the problem."""
        try:
            rows = list(islice(self._unread or (), count))
        except FileProblem as problem:
            rows = []
            self.problem = join_sentences(_("The journal cannot be read."), problem.cause)
        if len(rows) < count:
            self._unread = None
        return rows
