"""Arranges the players' story by session, for the printed chronicle and its Markdown export."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from pipkeeper.i18n import _
from pipkeeper.notes.shown import ShownPage, opening, shown_to_players
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.party import why_out_of_play
from pipkeeper.rules.prose import one_line
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.entries import Entry, EntryPart, group_entries
from pipkeeper.story.for_players import for_players
from pipkeeper.story.party_changes import PartyChange, describe_party_change, party_changes
from pipkeeper.story.passages import Passage, can_be_summed_up, sum_up, tell_entry
from pipkeeper.story.recap import gains_by_session

# The story alone, the story with each roll's rows, or every line that players may read.
Detail = Literal["story", "dice", "ledger"]

# A page may run to pages, and the story quotes only its opening.
_OPENING = 600


class SceneStart(NamedTuple):
    """Holds the start of a scene. One with no title is a plain break."""

    title: str
    page: ShownPage | None = None


class LedgerEntry(NamedTuple):
    """Holds an entry that is given in full, with its time and its dice."""

    entry: Entry


ChronicleItem = SceneStart | ShownPage | Passage | LedgerEntry


class ChronicleSession(NamedTuple):
    """Holds one session of the chronicle."""

    number: int
    title: str
    summary: str
    day: date | None
    items: list[ChronicleItem]

    @property
    def full_title(self) -> str:
        """Return the session's number, with its title if it has one."""
        if self.title:
            return _("Session {number}: {title}").format(number=self.number, title=self.title)
        return _("Session {number}").format(number=self.number)


class Chronicle(NamedTuple):
    """Holds the cast, and the sessions in which there is something to tell."""

    cast: list[AnyCharacter]
    sessions: list[ChronicleSession]


def tell_chronicle(
    snapshot: Snapshot, only: int | None = None, detail: Detail = "story"
) -> Chronicle:
    """Return the chronicle of all sessions, or of the session `only`."""
    campaign, lines = snapshot.campaign, list(snapshot.journal())
    entries = group_entries(lines, campaign)
    changes = party_changes(entries)
    played: dict[int, list[Entry]] = defaultdict(list)
    for entry in for_players(entries, campaign):
        if only in (None, entry.first.session):
            played[entry.first.session].append(entry)
    wanted_lines = (index for index, line in enumerate(lines) if only in (None, line.session))
    since = [] if detail == "ledger" else lines[next(wanted_lines, len(lines)) :]
    gains = gains_by_session(snapshot.rules, campaign, since)
    summarised = {summary.id for summary in campaign.summaries if only in (None, summary.id)}
    teller = _StoryTeller(snapshot, changes, with_dice=detail == "dice")
    sessions = []
    for number in sorted(played.keys() | summarised):
        summary, session_entries = campaign.summary(number), played[number]
        if detail == "ledger":
            items = list(map(_ledger_item, session_entries))
        else:
            items = teller.tell_session(session_entries, gains.get(number, []))
        title, text = one_line(summary.title), summary.text.strip()
        if items or title or text:
            sessions.append(ChronicleSession(number, title, text, _day(session_entries), items))
    return Chronicle(_cast(snapshot, played, changes, only), sessions)


def _day(entries: Sequence[Entry]) -> date | None:
    """Return the day of play, and not the one on which the last session's dice were spent."""
    dated = [entry for entry in entries if entry.is_throw] or entries
    return dated[0].first.at.astimezone().date() if dated else None


def _cast(
    snapshot: Snapshot,
    played: Mapping[int, Sequence[Entry]],
    changes: Mapping[int, PartyChange],
    only: int | None,
) -> list[AnyCharacter]:
    """Return those who rolled in these sessions, and those in play who had joined by then."""
    took_part = {
        who
        for entries in played.values()
        for entry in entries
        if entry.kind in (LineKind.ROLL, LineKind.PAPER)
        for who in entry.who
    }
    came_later = {
        who
        for change in changes.values()
        if only is not None and change.session > only
        for who in change.joined
    }
    return [
        character
        for character in snapshot.campaign.characters
        if character.id in took_part
        or (
            character.name.strip()
            and character.id not in came_later
            and not why_out_of_play(snapshot.rules, character)
        )
    ]


def _ledger_item(entry: Entry) -> ChronicleItem:
    is_heading = entry.kind == LineKind.SCENE and entry.name
    return SceneStart(entry.name) if is_heading else LedgerEntry(entry)


class _StoryTeller:
    """Tells sessions one after another, and gives each revealed page only once."""

    def __init__(
        self, snapshot: Snapshot, changes: Mapping[int, PartyChange], with_dice: bool
    ) -> None:
        self._campaign: AnyCampaign = snapshot.campaign
        self._rules = snapshot.rules
        self._changes = changes
        self._with_dice = with_dice
        self._pages_to_give = {
            page.id: page for page in snapshot.campaign.notebook if page.revealed
        }

    def tell_session(self, entries: Sequence[Entry], gains: Sequence[str]) -> list[ChronicleItem]:
        """Return the story of a session's entries, which must have passed `for_players`."""
        runs: list[list[Passage] | ChronicleItem] = []
        for item in self._tell_entries(entries):
            last = runs[-1] if runs else None
            if not isinstance(item, Passage):
                runs.append(item)
            elif isinstance(last, list) and can_be_summed_up(last[-1], item):
                last.append(item)
            else:
                runs.append([item])
        items = _without_needless_breaks(
            [sum_up(run, self._campaign) if isinstance(run, list) else run for run in runs]
        )
        if gains:
            items.append(Passage(parts=[EntryPart("sentence", gain) for gain in gains]))
        return items

    def _give_page(self, page_id: int) -> ShownPage | None:
        """Return the opening of a revealed page, unless it has been given already."""
        if page_id not in self._pages_to_give:
            return None
        shown = shown_to_players(self._pages_to_give.pop(page_id))
        return shown._replace(blocks=opening(shown.blocks, _OPENING))

    def _tell_entries(self, entries: Sequence[Entry]) -> Iterator[ChronicleItem]:
        scene_pages = {
            entry.first.about.page
            for entry in entries
            if entry.kind == LineKind.SCENE and entry.first.about
        }
        for entry in entries:
            about = entry.first.about
            if entry.kind == LineKind.SCENE:
                page = self._give_page(about.page) if about else None
                yield SceneStart(entry.name, page)
                continue
            is_reveal = entry.kind == LineKind.REVEAL
            for mention in (about,) if is_reveal else entry.first.against:
                if (
                    mention
                    and mention.page not in scene_pages
                    and (page := self._give_page(mention.page))
                ):
                    yield page
            if change := self._changes.get(entry.id):
                if sentence := describe_party_change(change, self._campaign):
                    yield Passage(parts=[EntryPart("sentence", sentence)])
            elif passage := tell_entry(entry, self._campaign, self._rules, self._with_dice):
                yield passage


def _without_needless_breaks(items: Sequence[ChronicleItem]) -> list[ChronicleItem]:
    """Return the items with a plain break only where it stands between two pieces of story."""
    kept: list[ChronicleItem] = []
    break_is_due = False
    for item in items:
        if isinstance(item, SceneStart) and not item.title:
            break_is_due = bool(kept)
            continue
        if break_is_due and not isinstance(item, SceneStart):
            kept.append(SceneStart(""))
        kept.append(item)
        break_is_due = False
    return kept
