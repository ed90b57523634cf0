"""Arranges the players' story by session, for the printed chronicle and its Markdown export."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.prose import one_line, shortened
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.entries import Entry, EntryPart, group_entries
from pipkeeper.story.for_players import for_players
from pipkeeper.story.recap import what_mattered

# The story leaves these to the ledger, unless somebody wrote something with them.
_BOOKKEEPING = (
    LineKind.HOUSE,
    LineKind.CORRECTION,
    LineKind.SESSION,
    LineKind.DICE,
    LineKind.COIN,
    LineKind.BONUS,
    LineKind.GIFT,
    LineKind.STYLE,
)
# A page may run to pages, and the story quotes only its opening.
_OPENING = 600


class ChronicleEntry(NamedTuple):
    """Holds one journal entry as the chronicle tells it."""

    entry: Entry
    # The name of the scene that begins here.
    heading: str
    parts: list[EntryPart]


class ChronicleSession(NamedTuple):
    """Holds one session of the chronicle."""

    number: int
    title: str
    summary: str
    day: date | None
    highlights: list[str]
    entries: list[ChronicleEntry]


def chronicle_sessions(
    snapshot: Snapshot, only: int | None = None, ledger: bool = False
) -> list[ChronicleSession]:
    """Return the chronicle's sessions, or just the session `only`. A ledger keeps every entry."""
    campaign, lines = snapshot.campaign, list(snapshot.journal())
    entries = [
        entry
        for entry in for_players(group_entries(lines, campaign), campaign)
        if only in (None, entry.first.session)
    ]
    # Sorted, because a correction can turn the session's number back.
    entries.sort(key=lambda entry: entry.first.session)
    by_session = groupby(entries, lambda entry: entry.first.session)
    played = {number: list(group) for number, group in by_session}
    wanted_lines = (index for index, line in enumerate(lines) if only in (None, line.session))
    start = next(wanted_lines, len(lines))
    mattered = {} if ledger else what_mattered(snapshot.rules, campaign, lines[start:])
    summarised = {summary.id for summary in campaign.summaries if only in (None, summary.id)}
    chapters = []
    for number in sorted(played.keys() | summarised):
        summary, session_entries = campaign.summary(number), played.get(number, [])
        told = list(_tell_entries(campaign, session_entries, ledger))
        # The day of play, and not the one on which the last session's dice were spent.
        dated = [entry for entry in session_entries if entry.is_throw] or session_entries
        day = dated[0].first.at.astimezone().date() if dated else None
        title, text = one_line(summary.title), summary.text.strip()
        if told or title or text or number < campaign.session:
            chapters.append(
                ChronicleSession(number, title, text, day, mattered.get(number, []), told)
            )
    return chapters


def dice_label(handful: Handful, entry: Entry, campaign: AnyCampaign) -> str:
    """Return a label for some dice: their pool, and whose they are where several threw."""
    pool = handful.kind.upper() if len(handful.kind) <= 2 else handful.kind.capitalize()
    owners = {other.who for other in entry.dice} - {None}
    # One of the GM's cast throws the same kind of dice as a character, but they have no owner.
    unowned = {other.who is None for other in entry.dice if other.kind == handful.kind}
    if len(unowned) > 1 and handful.who is None:
        return f"Opponent, {pool}"
    owner = campaign.find_character(handful.who) if len(owners) > 1 or len(unowned) > 1 else None
    return f"{owner.short_name}, {pool}" if owner else pool


def _tell_entries(
    campaign: AnyCampaign, played: Sequence[Entry], ledger: bool
) -> Iterator[ChronicleEntry]:
    as_scenes = {
        entry.first.about.page
        for entry in played
        if entry.kind == LineKind.SCENE and entry.first.about
    }
    scenes = 0
    for entry in played:
        about, parts = entry.first.about, entry.parts()
        page = campaign.find_page(about.page) if about and not ledger else None
        opening = (
            [EntryPart("quote", shortened(page.text, _OPENING))]
            if page and page.text.strip()
            else []
        )
        if entry.kind == LineKind.SCENE:
            scenes += 1
            yield ChronicleEntry(entry, entry.name or f"Scene {scenes}", opening)
        elif ledger:
            yield ChronicleEntry(entry, "", parts)
        elif entry.kind == LineKind.REVEAL:
            if about and about.page not in as_scenes:
                yield ChronicleEntry(entry, "", parts + opening)
        elif entry.kind not in _BOOKKEEPING or len(parts) > 1:
            yield ChronicleEntry(entry, "", _words_first(entry, parts))


def _words_first(entry: Entry, parts: list[EntryPart]) -> list[EntryPart]:
    """Order an entry's parts so that what the app says about dice is small, and last."""
    if entry.kind in (LineKind.PARTY, LineKind.DAY):
        return parts
    small = (
        EntryPart("mechanics", part.text)
        for part in parts
        if part.role in ("sentence", "mechanics")
    )
    words = [part for part in parts if part.role not in ("sentence", "mechanics")]
    # A reason means nothing until one knows what it is for.
    return [*small, *words] if entry.kind == LineKind.CORRECTION else [*words, *small]
