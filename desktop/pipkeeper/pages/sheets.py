"""What every game's printed sheet has: a head, the game's own part, notes and a rules reminder."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPolygonF

from pipkeeper.exchange.pictures import square_portrait
from pipkeeper.pages.blocks import (
    columns,
    drawing,
    gap,
    height_of,
    line,
    ruled,
    section,
    spare,
    stack,
    table,
    together,
    unbroken,
)
from pipkeeper.pages.book import Chapter
from pipkeeper.pages.notebook import every_page, pinned_pages
from pipkeeper.pages.text import (
    BODY,
    INK,
    LABEL,
    NOTE,
    PENCIL,
    PLAIN,
    SMALL,
    STRONG,
    Block,
    Strip,
    Style,
    text,
    written,
)
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.chance import percent
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.ruleset import Brief
from pipkeeper.store.snapshot import Snapshot

_PORTRAIT = 72.0
_GUTTER = 16
_NAME = Style(27, serif=True, bold=True, leading=1.2)
_EPITHET = Style(12.5, serif=True, italic=True)
_RULE = Style(9, leading=1.22)
_GAME = Style(11, serif=True, bold=True, tracking=2.2)


class Fit(NamedTuple):
    """How freely a sheet may use its page."""

    # With fewer empty lines to write on.
    tight: bool = False
    small_type: bool = False

    def sized(self, style: Style) -> Style:
        """For the character's own words."""
        if not self.small_type:
            return style
        return style._replace(
            size=max(style.size * 0.82, 9), leading=min(style.leading * 0.92, 1.4)
        )


_TIGHTER = (Fit(tight=True), Fit(tight=True, small_type=True))


class GamePages(NamedTuple):
    # With no character, a blank sheet.
    sheet: Callable[[AnyCampaign, AnyCharacter | None, Fit], Block]
    # The game's part of the GM's sheet: the party at a glance, and a table of odds.
    gm: Callable[[AnyCampaign, Fit], Block]
    # A word or two beside the name, such as "Dead".
    status: Callable[[AnyCharacter], str] = lambda _: ""
    # The name of a phrase that stands under the character's own, and its words.
    epithet: Callable[[AnyCharacter | None], tuple[str, str]] = lambda _: ("", "")


def sheet_chapter(snapshot: Snapshot, pages: GamePages, character: AnyCharacter | None) -> Chapter:
    campaign = snapshot.campaign
    head = stack(masthead(snapshot), _identity(snapshot, pages, character))

    def content(fit: Fit) -> Block:
        own = pages.sheet(campaign, character, fit)
        return stack(head, own, _notes(character.notes if character else "", fit))

    return Chapter(
        f"{character.called} · {campaign.name}" if character else campaign.name,
        content(Fit()),
        reminder(snapshot.rules.brief(campaign.house_rules)),
        [content(fit) for fit in _TIGHTER],
    )


def gm_chapter(snapshot: Snapshot, pages: GamePages) -> Chapter:
    campaign = snapshot.campaign

    def content(fit: Fit) -> Block:
        return stack(
            title_block(snapshot, f"The GM's sheet · {when(snapshot)}"),
            pages.gm(campaign, fit),
            pinned_pages(snapshot, 8 if fit.small_type else 9),
            _notes("", fit),
        )

    return Chapter(
        f"The GM's sheet · {campaign.name}",
        content(Fit()),
        reminder(snapshot.rules.brief(campaign.house_rules)),
        [content(fit) for fit in _TIGHTER],
    )


def notebook_chapter(snapshot: Snapshot) -> Chapter:
    subtitle = "The GM's notebook" + f" · {when(snapshot)}" * snapshot.is_past
    content = stack(title_block(snapshot, subtitle), every_page(snapshot))
    return Chapter(f"The GM's notebook, with its secrets · {snapshot.campaign.name}", content)


def when(snapshot: Snapshot) -> str:
    session = snapshot.campaign.session
    return f"As session {session} ended" if snapshot.is_past else f"Session {session}"


def title_block(snapshot: Snapshot, subtitle: str) -> Block:
    return stack(
        masthead(snapshot),
        written(snapshot.campaign.name, _NAME._replace(size=21)),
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
            *(text(shortened(cell, 400), SMALL._replace(size=9, leading=1.35)) for cell in cells),
        ]
        for c, cells in rows
    ]
    empty: list[list[Block]] = [[]] * max(4 - len(lines), 0)
    return section("The party", table(["Character", *heads], lines + empty, (1, *widths)))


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
    return stack(columns(title, credit, widths=(215, 1)), drawing(12, _ornament), gap(6))


def reminder(brief: Brief) -> Block:
    """In two columns, as nearly level as whole points allow."""
    points = [
        stack(text([(f"{head}. ", _RULE._replace(bold=True)), (words, _RULE)], _RULE), gap(2.5))
        for head, words in brief
    ]

    def halves(width: float) -> list[Strip]:
        heights = [height_of(point((width - _GUTTER) / 2)) for point in points]
        half = min(range(len(points)), key=lambda at: max(sum(heights[:at]), sum(heights[at:])))
        sides = (unbroken(stack(*side)) for side in (points[:half], points[half:]))
        return columns(*sides, between=_GUTTER)(width)

    return section("The rules in brief", halves)


def _notes(words: str, fit: Fit) -> Block:
    lines = spare(ruled(1, stretches=True))
    if words.strip():
        return section("Notes", written(words, fit.sized(BODY)), lines)
    return spare(section("Notes", lines))


def blank_field(name: str) -> Block:
    return stack(gap(20), line(0.4, PENCIL, 2), text(name, NOTE))


def _identity(snapshot: Snapshot, pages: GamePages, character: AnyCharacter | None) -> Block:
    phrase, epithet = pages.epithet(character)
    if character is None:
        first, second = ["Name"], ["Player", "Campaign"]
        if phrase:
            first, second = ["Name", "Player"], [phrase]
        fields = stack(gap(3), *(columns(*map(blank_field, names)) for names in (first, second)))
        return columns(_portrait(QImage()), fields, widths=(_PORTRAIT, 1))
    player = f"Played by {character.player}" if character.player.strip() else ""
    details = " · ".join(filter(None, (player, snapshot.campaign.name, when(snapshot))))
    status = " · ".join(filter(None, (pages.status(character), "Retired" * character.retired)))
    runs = [(details, PLAIN._replace(grey=True)), (f"   {status.upper()}", LABEL)]
    unwritten = blank_field(phrase) if phrase else gap(0)
    words = stack(
        gap(3 if epithet.strip() else 0 if phrase else 11),
        written(character.name, _NAME) if character.name.strip() else blank_field("Name"),
        text(runs, PLAIN),
        stack(gap(2), written(epithet, _EPITHET)) if epithet.strip() else unwritten,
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
