"""The story as players may have it, by session: what the chronicle and its Markdown both tell."""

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
    passage: Passage
    # The name of the scene that begins here.
    heading: str
    parts: list[Part]


class Session(NamedTuple):
    number: int
    title: str
    summary: str
    day: date | None
    mattered: list[str]
    told: list[Told]


def sessions(snapshot: Snapshot, only: int | None = None, ledger: bool = False) -> list[Session]:
    campaign, lines = snapshot.campaign, list(snapshot.journal())
    wanted = [
        p
        for p in for_players(passages(lines, campaign), campaign)
        if only in (None, p.first.session)
    ]
    # Sorted, because a correction can turn the session's number back.
    wanted.sort(key=lambda passage: passage.first.session)
    played = {n: list(own) for n, own in groupby(wanted, lambda passage: passage.first.session)}
    since = next((at for at, line in enumerate(lines) if only in (None, line.session)), len(lines))
    mattered = {} if ledger else what_mattered(snapshot.rules, campaign, lines[since:])
    written = {own.id for own in campaign.summaries if only in (None, own.id)}
    found = []
    for number in sorted(played.keys() | written):
        summary, own = campaign.summary(number), played.get(number, [])
        told = list(_told(campaign, own, ledger))
        # The day of play, and not the one on which the last session's dice were spent.
        dated = next((passage for passage in own if passage.is_throw), own[0] if own else None)
        day = dated.first.at.astimezone().date() if dated else None
        title, text = one_line(summary.title), summary.text.strip()
        if told or title or text or number < campaign.session:
            found.append(Session(number, title, text, day, mattered.get(number, []), told))
    return found


def dice_label(handful: Handful, passage: Passage, campaign: AnyCampaign) -> str:
    """Its pool, and whose it is where several threw."""
    pool = handful.kind.upper() if len(handful.kind) <= 2 else handful.kind.capitalize()
    owners = {own.who for own in passage.dice} - {None}
    # One of the GM's cast throws the same kind of dice as a character, but they have no owner.
    unowned = {own.who is None for own in passage.dice if own.kind == handful.kind}
    if len(unowned) > 1 and handful.who is None:
        return f"Opponent, {pool}"
    owner = campaign.find(handful.who) if len(owners) > 1 or len(unowned) > 1 else None
    return f"{owner.in_brief}, {pool}" if owner else pool


def _told(campaign: AnyCampaign, played: Sequence[Passage], ledger: bool) -> Iterator[Told]:
    as_scenes = {p.first.about.page for p in played if p.kind == Kind.SCENE and p.first.about}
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
    """In the story, all that the app itself says about dice and numbers is small, and last."""
    if passage.kind in (Kind.PARTY, Kind.DAY):
        return parts
    small = (Part("mechanics", own.text) for own in parts if own.role in ("sentence", "mechanics"))
    words = [own for own in parts if own.role not in ("sentence", "mechanics")]
    # A reason means nothing until one knows what it is for.
    return [*small, *words] if passage.kind == Kind.CORRECTION else [*words, *small]
