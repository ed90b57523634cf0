"""Arranges the players' story by session, for the printed chronicle and its Markdown export."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from pipkeeper.rules.action import Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.prose import one_line, shortened
from pipkeeper.store.passages import Part, Passage, for_players, passages
from pipkeeper.store.recap import what_mattered
from pipkeeper.store.snapshot import Snapshot

# The story leaves these to the ledger, unless somebody wrote something with them.
_BOOKKEEPING = (
    Kind.HOUSE,
    Kind.CORRECTION,
    Kind.SESSION,
    Kind.DICE,
    Kind.COIN,
    Kind.BONUS,
    Kind.GIFT,
    Kind.STYLE,
)
# A page may run to pages, and the story quotes only its opening.
_OPENING = 600


class Told(NamedTuple):
    """Holds one journal entry as the chronicle tells it."""

    passage: Passage
    # The name of the scene that begins here.
    heading: str
    parts: list[Part]


class Session(NamedTuple):
    """Holds one session of the chronicle."""

    number: int
    title: str
    summary: str
    day: date | None
    mattered: list[str]
    told: list[Told]


def sessions(snapshot: Snapshot, only: int | None = None, ledger: bool = False) -> list[Session]:
    """Return the chronicle's sessions, or just the session `only`. A ledger keeps every entry."""
    campaign, lines = snapshot.campaign, list(snapshot.journal())
    entries = [
        passage
        for passage in for_players(passages(lines, campaign), campaign)
        if only in (None, passage.first.session)
    ]
    # Sorted, because a correction can turn the session's number back.
    entries.sort(key=lambda passage: passage.first.session)
    by_session = groupby(entries, lambda passage: passage.first.session)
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
        dated = [passage for passage in session_entries if passage.is_throw] or session_entries
        day = dated[0].first.at.astimezone().date() if dated else None
        title, text = one_line(summary.title), summary.text.strip()
        if told or title or text or number < campaign.session:
            chapters.append(Session(number, title, text, day, mattered.get(number, []), told))
    return chapters


def dice_label(handful: Handful, passage: Passage, campaign: AnyCampaign) -> str:
    """Return a label for some dice: their pool, and whose they are where several threw."""
    pool = handful.kind.upper() if len(handful.kind) <= 2 else handful.kind.capitalize()
    owners = {other.who for other in passage.dice} - {None}
    # One of the GM's cast throws the same kind of dice as a character, but they have no owner.
    unowned = {other.who is None for other in passage.dice if other.kind == handful.kind}
    if len(unowned) > 1 and handful.who is None:
        return f"Opponent, {pool}"
    owner = campaign.find(handful.who) if len(owners) > 1 or len(unowned) > 1 else None
    return f"{owner.in_brief}, {pool}" if owner else pool


def _tell_entries(campaign: AnyCampaign, played: Sequence[Passage], ledger: bool) -> Iterator[Told]:
    as_scenes = {
        passage.first.about.page
        for passage in played
        if passage.kind == Kind.SCENE and passage.first.about
    }
    scenes = 0
    for passage in played:
        about, parts = passage.first.about, passage.parts()
        page = campaign.page(about.page) if about and not ledger else None
        opening = (
            [Part("quote", shortened(page.text, _OPENING))] if page and page.text.strip() else []
        )
        if passage.kind == Kind.SCENE:
            scenes += 1
            yield Told(passage, passage.name or f"Scene {scenes}", opening)
        elif ledger:
            yield Told(passage, "", parts)
        elif passage.kind == Kind.REVEAL:
            if about and about.page not in as_scenes:
                yield Told(passage, "", parts + opening)
        elif passage.kind not in _BOOKKEEPING or len(parts) > 1:
            yield Told(passage, "", _words_first(passage, parts))


def _words_first(passage: Passage, parts: list[Part]) -> list[Part]:
    """Order an entry's parts so that what the app says about dice is small, and last."""
    if passage.kind in (Kind.PARTY, Kind.DAY):
        return parts
    small = (
        Part("mechanics", part.text) for part in parts if part.role in ("sentence", "mechanics")
    )
    words = [part for part in parts if part.role not in ("sentence", "mechanics")]
    # A reason means nothing until one knows what it is for.
    return [*small, *words] if passage.kind == Kind.CORRECTION else [*words, *small]
