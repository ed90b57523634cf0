"""The journal on paper, session by session."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from pipkeeper.pages.blocks import columns, gap, section, stack, together
from pipkeeper.pages.book import Chapter
from pipkeeper.pages.pips import pips
from pipkeeper.pages.sheets import title_block
from pipkeeper.pages.text import BODY, INK, NOTE, Block, Strip, text
from pipkeeper.store.lines import Line, story
from pipkeeper.store.snapshot import Snapshot

_DIE, _PITCH = 10.5, 12.5


def chronicle_chapter(snapshot: Snapshot, session: int | None = None) -> Chapter:
    told = (
        line
        for line in story(snapshot.journal(), snapshot.campaign)
        if session in (None, line.session)
    )
    sessions = [
        _session(number, list(lines)) for number, lines in groupby(told, lambda line: line.session)
    ]
    body = sessions or [gap(12), text("Nothing has happened yet.")]
    return Chapter(
        f"The chronicle · {snapshot.campaign.name}",
        stack(title_block(snapshot, "The chronicle"), *body),
    )


def _session(number: int, lines: list[Line]) -> Block:
    return section(f"Session {number} · {lines[0].at.astimezone():%Y-%m-%d}", *map(_line, lines))


def _line(line: Line) -> Block:
    quotes = (
        columns(gap(0), text(quote, BODY._replace(italic=True)), widths=(11, 1), between=0)
        for quote in line.quotes
    )
    faces = [face for handful in line.dice for face in (*handful.faces, 0)][:-1]
    when = stack(
        text(f"{line.at.astimezone():%H:%M}", NOTE._replace(leading=1.7)),
        text("typed in" * line.typed, NOTE),
    )
    return stack(
        together(gap(4)),
        columns(when, stack(text(line.text), *quotes, _dice(faces)), widths=(34, 1), between=6),
    )


def _dice(faces: list[int]) -> Block:
    """A 0 leaves a space between handfuls."""

    def paint(shown: Iterable[int], painter: QPainter, _: float) -> None:
        x = 0.5
        for face in shown:
            if face:
                square = QRectF(x, 1.5, _DIE, _DIE)
                painter.setPen(QPen(INK, 0.5))
                painter.drawRoundedRect(square, 2, 2)
                painter.fillPath(pips(face, "round", square), INK)
            x += _PITCH if face else _PITCH / 2

    def strips(width: float) -> list[Strip]:
        across = int(width / _PITCH)
        return [
            Strip(_PITCH + 1, partial(paint, faces[at : at + across]))
            for at in range(0, len(faces), across)
        ]

    return strips
