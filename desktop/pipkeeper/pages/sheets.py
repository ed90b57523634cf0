"""What every game's printed sheet has: a head, the game's own part, notes and a rules reminder."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPolygonF

from pipkeeper.exchange.pictures import square_portrait
from pipkeeper.pages.blocks import (
    columns,
    drawing,
    gap,
    line,
    ruled,
    section,
    stack,
    table,
    together,
)
from pipkeeper.pages.book import Chapter
from pipkeeper.pages.text import INK, LABEL, NOTE, PENCIL, PLAIN, SMALL, STRONG, Block, Style, text
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.chance import percent
from pipkeeper.rules.prose import shortened
from pipkeeper.store.snapshot import Snapshot

_PORTRAIT = 84.0
_NAME = Style(27, serif=True, bold=True, leading=1.2)
_GAME = Style(11, serif=True, bold=True, tracking=2.2)


class GamePages(NamedTuple):
    # With no character, a blank sheet.
    sheet: Callable[[AnyCampaign, AnyCharacter | None], Block]
    # Headwords and their sentences, for the campaign's house rules.
    reminder: Callable[[Any], Sequence[tuple[str, str]]]
    # The game's part of the GM's sheet: the party at a glance, and a table of odds.
    gm: Callable[[AnyCampaign], Block]
    # A word or two beside the name, such as "Dead".
    status: Callable[[AnyCharacter], str] = lambda _: ""


def sheet_chapter(snapshot: Snapshot, pages: GamePages, character: AnyCharacter | None) -> Chapter:
    campaign = snapshot.campaign
    content = stack(
        masthead(snapshot),
        _identity(snapshot, pages, character),
        pages.sheet(campaign, character),
        section("Notes", text(character.notes if character else ""), ruled(1, stretches=True)),
        reminder(pages.reminder(campaign.house_rules)),
    )
    return Chapter(f"{character.called} · {campaign.name}" if character else campaign.name, content)


def gm_chapter(snapshot: Snapshot, pages: GamePages) -> Chapter:
    campaign = snapshot.campaign
    content = stack(
        title_block(snapshot, f"The GM's sheet · Session {campaign.session}"),
        pages.gm(campaign),
        section("Notes", ruled(1, stretches=True)),
        reminder(pages.reminder(campaign.house_rules)),
    )
    return Chapter(f"The GM's sheet · {campaign.name}", content)


def title_block(snapshot: Snapshot, subtitle: str) -> Block:
    return stack(
        masthead(snapshot),
        text(snapshot.campaign.name, _NAME._replace(size=21)),
        text(subtitle, PLAIN._replace(grey=True)),
    )


def party_table(
    heads: Sequence[str],
    widths: Sequence[float],
    rows: Sequence[tuple[AnyCharacter, Sequence[str]]],
) -> Block:
    """A line for each character, kept short so that the sheet stays one page, and some to spare."""
    lines: list[list[Block]] = [
        [
            text(
                [(shortened(c.called, 40), STRONG), (f"  {shortened(c.player, 20)}", NOTE)], STRONG
            ),
            *(text(shortened(cell, 400), SMALL._replace(size=9, leading=1.45)) for cell in cells),
        ]
        for c, cells in rows
    ]
    spare: list[list[Block]] = [[]] * max(4 - len(lines), 0)
    return section("The party", table(["Character", *heads], lines + spare, (1, *widths)))


def odds_table(
    title: str,
    corner: str,
    heads: Sequence[int],
    rows: Sequence[tuple[str, Sequence[Fraction | None]]],
) -> Block:
    def across(first: str, cells: Iterable[str], style: Style) -> Block:
        figures = [text(cell, style, Qt.AlignmentFlag.AlignRight) for cell in cells]
        return columns(
            text(first, style._replace(bold=True)),
            *figures,
            widths=(64, *[1] * len(figures)),
            between=0,
        )

    figure = SMALL._replace(leading=1.45)
    body = (
        stack(
            line(0.3, PENCIL, 2),
            across(name, ("" if c is None else percent(c) for c in chances), figure),
        )
        for name, chances in rows
    )
    return stack(
        together(
            section(title, across(corner, map(str, heads), figure._replace(bold=True)), *body)
        ),
        gap(0),
    )


def masthead(snapshot: Snapshot) -> Block:
    title = text(snapshot.rules.title.upper(), _GAME)
    credit = text(snapshot.rules.credit, NOTE._replace(leading=1.8), Qt.AlignmentFlag.AlignRight)
    return stack(columns(title, credit, widths=(215, 1)), drawing(12, _ornament), gap(8))


def reminder(points: Sequence[tuple[str, str]]) -> Block:
    paragraphs = [
        stack(text([(f"{head}. ", SMALL._replace(bold=True)), (words, SMALL)], SMALL), gap(3))
        for head, words in points
    ]
    lengths = [len(head) + len(words) + 30 for head, words in points]
    half = min(range(len(points) + 1), key=lambda at: abs(sum(lengths[:at]) - sum(lengths[at:])))
    halves = columns(stack(*paragraphs[:half]), stack(*paragraphs[half:]))
    return together(section("The rules in brief", halves))


def blank_field(name: str) -> Block:
    return stack(gap(20), line(0.4, PENCIL, 2), text(name, NOTE))


def _identity(snapshot: Snapshot, pages: GamePages, character: AnyCharacter | None) -> Block:
    if character is None:
        fields = stack(
            gap(8), blank_field("Name"), columns(blank_field("Player"), blank_field("Campaign"))
        )
        return columns(_portrait(QImage()), fields, widths=(_PORTRAIT, 1))
    campaign = snapshot.campaign
    player = f"Played by {character.player}" if character.player.strip() else ""
    details = " · ".join(filter(None, (player, campaign.name, f"Session {campaign.session}")))
    status = " · ".join(filter(None, (pages.status(character), "Retired" * character.retired)))
    name = text(character.name, _NAME) if character.name.strip() else blank_field("Name")
    words = stack(
        gap(10 if status else 16),
        name,
        text(details, PLAIN._replace(grey=True)),
        gap(3),
        text(status.upper(), LABEL),
    )
    picture = square_portrait(snapshot.portraits.get(character.portrait, b""), 480)
    return columns(_portrait(picture), words, widths=(_PORTRAIT, 1))


def _portrait(picture: QImage) -> Block:
    def paint(painter: QPainter, width: float) -> None:
        outer = QRectF(0.5, 0.5, _PORTRAIT - 1, _PORTRAIT - 1)
        inner = outer.adjusted(3, 3, -3, -3)
        if not picture.isNull():
            circle = QPainterPath()
            circle.addEllipse(inner)
            painter.setClipPath(circle)
            painter.drawImage(inner, picture)
            painter.setClipping(False)
        for ring, weight in ((outer, 0.9), (inner, 0.4)):
            painter.setPen(QPen(INK, weight))
            painter.drawEllipse(ring)

    return drawing(_PORTRAIT, paint)


def _ornament(painter: QPainter, width: float) -> None:
    """A double rule, broken by three lozenges."""
    middle = width / 2
    for y, weight in ((4.6, 1.1), (7.2, 0.4)):
        painter.setPen(QPen(INK, weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(0, y), QPointF(middle - 20, y))
        painter.drawLine(QPointF(middle + 20, y), QPointF(width, y))
    painter.setBrush(INK)
    for x, reach in ((middle - 11, 2.2), (middle, 4), (middle + 11, 2.2)):
        corners = [(-1, 0), (0, -1), (1, 0), (0, 1)]
        painter.drawPolygon(
            QPolygonF([QPointF(x + dx * reach, 5.7 + dy * reach) for dx, dy in corners])
        )
