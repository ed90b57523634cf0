"""The story on paper, to hand round: by session and scene, with the table's own words first."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from pipkeeper.pages.blocks import columns, gap, line, paint_strips, stack, together
from pipkeeper.pages.book import Chapter
from pipkeeper.pages.pips import pips
from pipkeeper.pages.sheets import title_block
from pipkeeper.pages.text import (
    BODY,
    INK,
    LABEL,
    NOTE,
    PENCIL,
    Block,
    Strip,
    Style,
    font_for,
    text,
    written,
)
from pipkeeper.rules.action import Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store.passages import Part, Passage
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.store.telling import Session, Told, dice_label, sessions

_DIE, _PITCH, _DICE_LINE = 9.5, 11.0, 13.0
# The margin that holds a turning point's mark or, in the ledger, the time.
_MARGIN = 22.0
_SESSION = Style(19, serif=True, bold=True, leading=1.25)
_SCENE = Style(13.5, serif=True, bold=True)
_WORDS = BODY._replace(size=11)
_SMALL = NOTE._replace(size=8, leading=1.3)
_POOL = Style(7, grey=True, leading=_DICE_LINE / 7)
_PAPER = QColor("white")

# Given the height of the line that it stands beside.
_Mark = Callable[[QPainter, float], None]


class _Item(NamedTuple):
    """In a row of dice: a pool's name, a die, or a gap."""

    width: float
    name: str = ""
    face: int = 0
    is_black: bool = False


def chronicle_chapter(
    snapshot: Snapshot, session: int | None = None, ledger: bool = False
) -> Chapter:
    """The ledger leaves out nothing that players may read, and gives the time of each entry."""
    told = [_session(own, snapshot.campaign, ledger) for own in sessions(snapshot, session, ledger)]
    name = "The full ledger" if ledger else "The chronicle"
    body = told or [gap(12), text("Nothing has happened yet.")]
    return Chapter(f"{name} · {snapshot.campaign.name}", stack(title_block(snapshot, name), *body))


def _session(session: Session, campaign: AnyCampaign, ledger: bool) -> Block:
    day = f"{session.day.day} {session.day:%B %Y}" if session.day else ""
    above = " · ".join(filter(None, (f"Session {session.number}" * bool(session.title), day)))
    heading = together(
        gap(20),
        text(above.upper(), LABEL._replace(grey=True)),
        written(session.title or f"Session {session.number}", _SESSION),
        line(0.8, room=8),
    )
    points = [_marked(_bullet, text(point, BODY._replace(size=10))) for point in session.mattered]
    mattered = [
        together(gap(6), text("WHAT MATTERED", LABEL), gap(2)),
        *points,
        gap(3),
        line(0.4, PENCIL),
    ]
    return stack(
        heading,
        written(session.summary, _WORDS._replace(size=12, italic=True)),
        *(mattered if points else ()),
        *(_entry(told, campaign, ledger) for told in session.told),
    )


def _entry(told: Told, campaign: AnyCampaign, ledger: bool) -> Block:
    passage = told.passage
    if told.heading:
        opening = (written(part.text, _WORDS._replace(italic=True)) for part in told.parts)
        return stack(together(gap(13), written(told.heading, _SCENE), gap(1)), *opening)
    has_dice = passage.dice and (ledger or passage.kind != Kind.SESSION)
    dice = _marked(None, _dice(passage, campaign)) if has_dice else stack()
    body = stack(*map(_part, told.parts), dice)
    if ledger:
        when = text(f"{passage.first.at.astimezone():%H:%M}", NOTE._replace(leading=1.7))
        body = columns(when, body, widths=(24, 1), between=0)
    return stack(together(gap(7)), _kept_whole(body))


def _part(part: Part) -> Block:
    role, words = part
    if role == "turn":
        return _marked(_lozenge, text(words, _WORDS._replace(bold=True)))
    if role == "quote":
        return _marked(None, _marked(_bar, written(words, _WORDS._replace(italic=True)), 10, True))
    if role == "fact":
        runs = [("FACT  ", LABEL), (words, _WORDS._replace(italic=True))]
        return _marked(None, text(runs, _WORDS))
    styles = {"stakes": _WORDS._replace(bold=True), "sentence": BODY, "mechanics": _SMALL}
    return _marked(None, text(words, styles[role]) if role in styles else written(words, _WORDS))


def _kept_whole(block: Block) -> Block:
    """The book breaks it all the same, if it is long."""

    def strips(width: float) -> list[Strip]:
        made = block(width)
        return [strip._replace(keep_with_next=True) for strip in made[:-1]] + made[-1:]

    return strips


def _marked(
    mark: _Mark | None, block: Block, margin: float = _MARGIN, all_along: bool = False
) -> Block:
    """Indented, with a mark in the margin beside its first line, or all along it."""

    def paint(strip: Strip, is_marked: bool, painter: QPainter, height: float) -> None:
        if mark and is_marked:
            mark(painter, height)
        paint_strips(painter, [strip], margin)

    return lambda width: [
        strip._replace(paint=partial(paint, strip, all_along or not number))
        for number, strip in enumerate(block(width - margin))
    ]


def _lozenge(painter: QPainter, height: float) -> None:
    centre, corners = QPointF(12, height / 2), ((-1, 0), (0, -1), (1, 0), (0, 1))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(INK)
    painter.drawPolygon(QPolygonF([centre + QPointF(*corner) * 4 for corner in corners]))


def _bullet(painter: QPainter, height: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(INK)
    painter.drawEllipse(QPointF(12, height / 2), 1.4, 1.4)


def _bar(painter: QPainter, height: float) -> None:
    painter.fillRect(QRectF(1, 0, 1.2, height), PENCIL)


def _dice(passage: Passage, campaign: AnyCampaign) -> Block:
    """Each pool follows its name, and the GM's dice are black, so that no colour is needed."""
    items: list[_Item] = []
    for handful in passage.dice:
        name = dice_label(handful, passage, campaign)
        items.append(_Item(_width_of(name) + 3, name))
        is_gms = handful.who is None and passage.kind != Kind.DICE
        items += [_Item(_PITCH, "", face, is_gms) for face in handful.faces]
        items.append(_Item(7))
    items += [_Item(_width_of("typed in") + 3, "typed in")] * passage.typed

    def paint(shown: Sequence[_Item], painter: QPainter, _: float) -> None:
        x = 0.0
        for room, name, face, is_black in shown:
            paint_strips(painter, text(name, _POOL)(room + 20), x)
            if face:
                square = QRectF(x + 0.3, (_DICE_LINE - _DIE) / 2, _DIE, _DIE)
                painter.setPen(QPen(INK, 0.5))
                painter.setBrush(INK if is_black else _PAPER)
                painter.drawRoundedRect(square, 2, 2)
                painter.fillPath(pips(face, "round", square), _PAPER if is_black else INK)
            x += room

    def strips(width: float) -> list[Strip]:
        rows: list[list[_Item]] = [[]]
        used = 0.0
        for item in items:
            # A name stays with its first die.
            if used + item.width + _PITCH * bool(item.name) > width:
                rows.append([])
                used = 0
            rows[-1].append(item)
            used += item.width
        return [Strip(_DICE_LINE, partial(paint, row)) for row in rows]

    return strips


def _width_of(words: str) -> float:
    font = font_for(_POOL)
    return QFontMetricsF(font).horizontalAdvance(words) * _POOL.size / font.pixelSize()
