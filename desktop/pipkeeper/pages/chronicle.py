"""Builds the printed chronicle: the campaign's story by session and scene, for the players."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from pipkeeper.pages.blocks import columns, gap, horizontal_line, keep_together, paint_strips, stack
from pipkeeper.pages.book import Chapter
from pipkeeper.pages.pips import pips_path
from pipkeeper.pages.sheets import title_block
from pipkeeper.pages.text import (
    BODY,
    INK,
    LABEL,
    NOTE,
    PENCIL,
    Block,
    Strip,
    TextStyle,
    app_text,
    font_for,
    user_text,
)
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.chronicle import (
    ChronicleEntry,
    ChronicleSession,
    chronicle_sessions,
    dice_label,
)
from pipkeeper.story.entries import Entry, EntryPart

_DIE_SIZE, _DIE_PITCH, _DICE_ROW_HEIGHT = 9.5, 11.0, 13.0
# The margin that holds a turning point's mark or, in the ledger, the time.
_MARGIN = 22.0
_SESSION = TextStyle(19, serif=True, bold=True, leading=1.25)
_SCENE = TextStyle(13.5, serif=True, bold=True)
_WORDS = BODY._replace(size=11)
_SMALL = NOTE._replace(size=8, leading=1.3)
_POOL_NAME = TextStyle(7, grey=True, leading=_DICE_ROW_HEIGHT / 7)
_PAPER = QColor("white")

# Paints a mark in the margin, given the height of the line that it stands beside.
_MarkPainter = Callable[[QPainter, float], None]


class _DiceRowItem(NamedTuple):
    """Holds one item in a printed row of dice: a pool's name, a die, or a gap."""

    width: float
    name: str = ""
    face: int = 0
    is_black: bool = False


def chronicle_chapter(
    snapshot: Snapshot, session: int | None = None, ledger: bool = False
) -> Chapter:
    """Return the chapter that tells the story of one session, or of all sessions.

    With `ledger`, it leaves out nothing that players may read, and gives the time of each entry.
    """
    session_blocks = [
        _session_block(session_story, snapshot.campaign, ledger)
        for session_story in chronicle_sessions(snapshot, session, ledger)
    ]
    name = "The full ledger" if ledger else "The chronicle"
    body = session_blocks or [gap(12), app_text("Nothing has happened yet.")]
    return Chapter(f"{name} · {snapshot.campaign.name}", stack(title_block(snapshot, name), *body))


def _session_block(session: ChronicleSession, campaign: AnyCampaign, ledger: bool) -> Block:
    """Return one session for printing: its heading, summary, what mattered, and entries."""
    day = f"{session.day.day} {session.day:%B %Y}" if session.day else ""
    # A session with no title has its number as the title, so the number is not repeated above.
    number_label = f"Session {session.number}" if session.title else ""
    above = " · ".join(filter(None, (number_label, day)))
    heading = keep_together(
        gap(20),
        app_text(above.upper(), LABEL._replace(grey=True)),
        user_text(session.title or f"Session {session.number}", _SESSION),
        horizontal_line(0.8, height=8),
    )
    points = [
        _indented(_paint_bullet, app_text(point, BODY._replace(size=10)))
        for point in session.highlights
    ]
    mattered = [
        keep_together(gap(6), app_text("WHAT MATTERED", LABEL), gap(2)),
        *points,
        gap(3),
        horizontal_line(0.4, PENCIL),
    ]
    return stack(
        heading,
        user_text(session.summary, _WORDS._replace(size=12, italic=True)),
        *(mattered if points else ()),
        *(_entry_block(story_entry, campaign, ledger) for story_entry in session.entries),
    )


def _entry_block(story_entry: ChronicleEntry, campaign: AnyCampaign, ledger: bool) -> Block:
    """Return one journal entry for printing: a scene's heading, or text with its dice."""
    entry = story_entry.entry
    if story_entry.heading:
        opening = (user_text(part.text, _WORDS._replace(italic=True)) for part in story_entry.parts)
        return stack(
            keep_together(gap(13), user_text(story_entry.heading, _SCENE), gap(1)), *opening
        )
    has_dice = entry.dice and (ledger or entry.kind != LineKind.SESSION)
    dice = _indented(None, _dice_block(entry, campaign)) if has_dice else stack()
    body = stack(*map(_part_block, story_entry.parts), dice)
    if ledger:
        when = app_text(f"{entry.first.at.astimezone():%H:%M}", NOTE._replace(leading=1.7))
        body = columns(when, body, widths=(24, 1), between=0)
    return stack(keep_together(gap(7)), _keep_on_one_page(body))


def _part_block(part: EntryPart) -> Block:
    """Return one part of an entry, such as a quote or a fact, in the style for its role."""
    role, words = part
    if role == "turn":
        return _indented(_paint_diamond, app_text(words, _WORDS._replace(bold=True)))
    if role == "quote":
        quote = user_text(words, _WORDS._replace(italic=True))
        return _indented(None, _indented(_paint_quote_bar, quote, margin=10, every_line=True))
    if role == "fact":
        runs = [("FACT  ", LABEL), (words, _WORDS._replace(italic=True))]
        return _indented(None, app_text(runs, _WORDS))
    styles = {"stakes": _WORDS._replace(bold=True), "sentence": BODY, "mechanics": _SMALL}
    return _indented(
        None, app_text(words, styles[role]) if role in styles else user_text(words, _WORDS)
    )


def _keep_on_one_page(block: Block) -> Block:
    """Return the block marked to stay on one page. A long one is still split."""

    def strips(width: float) -> list[Strip]:
        block_strips = block(width)
        return [strip._replace(keep_with_next=True) for strip in block_strips[:-1]] + block_strips[
            -1:
        ]

    return strips


def _indented(
    mark: _MarkPainter | None, block: Block, margin: float = _MARGIN, every_line: bool = False
) -> Block:
    """Return the block indented, with a mark in the margin beside its first or every line."""

    def paint(strip: Strip, is_marked: bool, painter: QPainter, height: float) -> None:
        if mark and is_marked:
            mark(painter, height)
        paint_strips(painter, [strip], margin)

    return lambda width: [
        strip._replace(paint=partial(paint, strip, every_line or index == 0))
        for index, strip in enumerate(block(width - margin))
    ]


def _paint_diamond(painter: QPainter, height: float) -> None:
    """Paint the diamond that marks a turning point in the margin."""
    centre = QPointF(12, height / 2)
    corners = ((-1, 0), (0, -1), (1, 0), (0, 1))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(INK)
    painter.drawPolygon(QPolygonF([centre + QPointF(*corner) * 4 for corner in corners]))


def _paint_bullet(painter: QPainter, height: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(INK)
    painter.drawEllipse(QPointF(12, height / 2), 1.4, 1.4)


def _paint_quote_bar(painter: QPainter, height: float) -> None:
    painter.fillRect(QRectF(1, 0, 1.2, height), PENCIL)


def _dice_block(entry: Entry, campaign: AnyCampaign) -> Block:
    """Return an entry's dice for printing, each pool after its name.

    The GM's dice are black and the others white, so that no colour is needed.
    """
    items: list[_DiceRowItem] = []
    for handful in entry.dice:
        name = dice_label(handful, entry, campaign)
        items.append(_DiceRowItem(_pool_name_width(name) + 3, name))
        is_gms = handful.who is None and entry.kind != LineKind.DICE
        items += [_DiceRowItem(_DIE_PITCH, "", face, is_gms) for face in handful.faces]
        items.append(_DiceRowItem(7))
    if entry.typed:
        items.append(_DiceRowItem(_pool_name_width("typed in") + 3, "typed in"))

    def paint(row: Sequence[_DiceRowItem], painter: QPainter, _: float) -> None:
        x = 0.0
        for item_width, name, face, is_black in row:
            paint_strips(painter, app_text(name, _POOL_NAME)(item_width + 20), x)
            if face:
                square = QRectF(x + 0.3, (_DICE_ROW_HEIGHT - _DIE_SIZE) / 2, _DIE_SIZE, _DIE_SIZE)
                painter.setPen(QPen(INK, 0.5))
                painter.setBrush(INK if is_black else _PAPER)
                painter.drawRoundedRect(square, 2, 2)
                painter.fillPath(pips_path(face, "round", square), _PAPER if is_black else INK)
            x += item_width

    def strips(width: float) -> list[Strip]:
        rows: list[list[_DiceRowItem]] = [[]]
        used_width = 0.0
        for item in items:
            # A name stays with its first die.
            first_die_width = _DIE_PITCH if item.name else 0
            if used_width + item.width + first_die_width > width:
                rows.append([])
                used_width = 0
            rows[-1].append(item)
            used_width += item.width
        return [Strip(_DICE_ROW_HEIGHT, partial(paint, row)) for row in rows]

    return strips


def _pool_name_width(words: str) -> float:
    """Return the width in points of a label in a row of dice."""
    font = font_for(_POOL_NAME)
    return QFontMetricsF(font).horizontalAdvance(words) * _POOL_NAME.size / font.pixelSize()
