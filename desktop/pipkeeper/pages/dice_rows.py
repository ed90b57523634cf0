"""Prints dice: each roller's row of a roll, and all of an entry's dice for the ledger."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import with_label
from pipkeeper.labels.dice_names import dice_kind_name
from pipkeeper.pages.blocks import columns, paint_strips
from pipkeeper.pages.pips import pips_path
from pipkeeper.pages.text import (
    INK,
    Block,
    Strip,
    TextStyle,
    app_text,
    text_width,
)
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.roll_record import unnamed_opponent
from pipkeeper.story.entries import Entry
from pipkeeper.story.roll_telling import RollRow

_DIE_SIZE, _DIE_PITCH, _ROW_HEIGHT = 9.5, 11.0, 13.0
_POOL_NAME = TextStyle(7, grey=True, leading=_ROW_HEIGHT / 7)
_ROW = TextStyle(8.5, grey=True, leading=_ROW_HEIGHT / 8.5)
_PAPER = QColor("white")


class _RowItem(NamedTuple):
    """Holds one item in a printed row of dice: a pool's name, a die, or a gap."""

    width: float
    name: str = ""
    face: int = 0
    is_black: bool = False


def roll_row(row: RollRow) -> Block:
    """Return one row of a roll: who threw, their dice, and the verdict with its effects."""
    items = [
        item for handful in row.dice for item in _pool_items(handful, dice_kind_name(handful.kind))
    ]
    effects = f"  {row.effects}" if row.verdict else row.effects
    verdict = app_text([(row.verdict, _ROW._replace(bold=True)), (effects, _ROW)], _ROW)
    name = app_text(shortened(row.name, 30), _ROW)
    return columns(name, _wrapped(items), verdict, widths=(72, 1, 118), between=6)


def entry_dice(entry: Entry, campaign: AnyCampaign) -> Block:
    """Return all of an entry's dice, each pool after its name."""
    items = [
        item
        for handful in entry.dice
        for item in _pool_items(handful, _owner_and_pool(handful, entry, campaign))
    ]
    if items and entry.typed:
        # Translators: follows dice that were thrown on the table, and not by the app.
        items.append(_name_item(_("typed in")))
    return _wrapped(items)


def _owner_and_pool(handful: Handful, entry: Entry, campaign: AnyCampaign) -> str:
    """Return a label for some dice: their pool, and whose they are where several threw."""
    pool = dice_kind_name(handful.kind)
    owners = {other.who for other in entry.dice} - {None}
    # One of the GM's cast throws the same kind of dice as a character, but they have no owner.
    unowned = {other.who is None for other in entry.dice if other.kind == handful.kind}
    if len(unowned) > 1 and handful.who is None:
        return f"{unnamed_opponent(-1)}, {pool}"
    owner = campaign.find_character(handful.who) if len(owners) > 1 or len(unowned) > 1 else None
    return f"{owner.short_name}, {pool}" if owner else pool


def _pool_items(handful: Handful, name: str) -> list[_RowItem]:
    """Return a pool's name and dice. The opposition's are black, so that no colour is needed."""
    if handful.reading:
        return [_name_item(with_label(name, handful.reading.describe())), _RowItem(6)]
    if not handful.faces:
        return []
    is_black = handful.who is None and handful.kind != "plain"
    dice = (_RowItem(_DIE_PITCH, "", face, is_black) for face in handful.faces)
    return [_name_item(name), *dice, _RowItem(6)]


@cache
def _name_item(name: str) -> _RowItem:
    return _RowItem(text_width(name, _POOL_NAME) + 3, name)


def _wrapped(items: Sequence[_RowItem]) -> Block:
    """Return the items on as many lines as they need."""

    def strips(width: float) -> list[Strip]:
        lines: list[list[_RowItem]] = [[]]
        used_width = 0.0
        for item in items:
            # A name stays with its first die, and a gap never starts a line.
            needed = item.width + (_DIE_PITCH if item.name else 0)
            if (item.name or item.face) and used_width + needed > width:
                lines.append([])
                used_width = 0
            lines[-1].append(item)
            used_width += item.width
        return [Strip(_ROW_HEIGHT, partial(_paint_line, line)) for line in lines if line]

    return strips


def _paint_line(items: Sequence[_RowItem], painter: QPainter, _height: float) -> None:
    x = 0.0
    for width, name, face, is_black in items:
        paint_strips(painter, app_text(name, _POOL_NAME)(width + 20), x)
        if face:
            square = QRectF(x + 0.3, (_ROW_HEIGHT - _DIE_SIZE) / 2, _DIE_SIZE, _DIE_SIZE)
            painter.setPen(QPen(INK, 0.5))
            painter.setBrush(INK if is_black else _PAPER)
            painter.drawRoundedRect(square, 2, 2)
            painter.fillPath(pips_path(face, "round", square), _PAPER if is_black else INK)
        x += width
