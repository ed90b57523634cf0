"""Builds the parts of printed sheets that all games share, and puts whole sheets together."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPolygonF

from pipkeeper.exchange.pictures import square_portrait
from pipkeeper.i18n import _
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.labels.game_labels import Brief
from pipkeeper.labels.lookup import labels_of
from pipkeeper.pages.blocks import (
    as_one_strip,
    at_least,
    columns,
    drawing,
    gap,
    height_of,
    horizontal_line,
    keep_together,
    only_if_room,
    section,
    stack,
    table,
    writing_lines,
)
from pipkeeper.pages.book import Chapter
from pipkeeper.pages.notebook import all_notebook_pages, pinned_pages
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
    TextStyle,
    app_text,
    fitted_text,
    text_width,
    user_text,
    widest_word,
)
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.party import AWAY
from pipkeeper.rules.prose import shortened
from pipkeeper.store.snapshot import Snapshot

_PORTRAIT_SIZE = 72.0
_GUTTER = 16
_WIDEST_GAME = 215
_NAME = TextStyle(27, serif=True, bold=True, leading=1.2)
_EPITHET = TextStyle(12.5, serif=True, italic=True)
_RULE = TextStyle(9, leading=1.22)
_PARTY_CELL = SMALL._replace(size=9, leading=1.35)
_GAME = TextStyle(11, serif=True, bold=True, tracking=2.2)


class PageFit(NamedTuple):
    """Says how compactly a printed sheet is laid out, so that it can fit on one page."""

    # Whether there are fewer empty lines to write on.
    tight: bool = False
    small_type: bool = False

    def sized(self, style: TextStyle) -> TextStyle:
        """Return the style for a character's own text, made smaller if small type is on."""
        if not self.small_type:
            return style
        return style._replace(
            size=max(style.size * 0.82, 9), leading=min(style.leading * 0.92, 1.4)
        )


_TIGHTER_FITS = (PageFit(tight=True), PageFit(tight=True, small_type=True))


class GamePages(NamedTuple):
    """Holds the functions that build one game's own parts of the printed sheets."""

    # The game's part of a character's sheet, or of a blank sheet if there is no character.
    character_sheet: Callable[[AnyCampaign, AnyCharacter | None, PageFit], Block]
    # The game's part of the GM's sheet: the party at a glance, and a table of odds.
    gm_sheet: Callable[[AnyCampaign, PageFit], Block]
    # A word or two beside the name, such as "Dead".
    status: Callable[[AnyCharacter], str] = lambda _character: ""
    # The label and the text of a phrase that is printed under the name, such as a concept.
    epithet: Callable[[AnyCharacter | None], tuple[str, str]] = lambda _character: ("", "")


def sheet_chapter(snapshot: Snapshot, pages: GamePages, character: AnyCharacter | None) -> Chapter:
    """Return the printed sheet of one character, or a blank sheet if there is none."""
    campaign = snapshot.campaign
    head = stack(masthead(snapshot), _identity(snapshot, pages, character))

    def content(fit: PageFit) -> Block:
        game_part = pages.character_sheet(campaign, character, fit)
        return stack(head, game_part, _notes(character.notes if character else "", fit))

    return Chapter(
        f"{character.display_name} · {campaign.name}" if character else campaign.name,
        content(PageFit()),
        rules_reminder(labels_of(snapshot.rules).brief(campaign.house_rules)),
        [content(fit) for fit in _TIGHTER_FITS],
    )


def gm_chapter(snapshot: Snapshot, pages: GamePages) -> Chapter:
    """Return the printed GM's sheet: pinned pages, the party, the odds and the rules in brief."""
    campaign = snapshot.campaign
    rules = rules_reminder(labels_of(snapshot.rules).brief(campaign.house_rules))
    title = _("The GM's sheet")
    # Tonight's pages come first, so the rules must not hold the foot of the first page.
    has_pinned = any(page.pinned for page in campaign.notebook)

    def content(fit: PageFit) -> Block:
        return stack(
            title_block(snapshot, f"{title} · {session_label(snapshot)}"),
            pinned_pages(snapshot, 8 if fit.small_type else 9),
            # Room that the tables are too tall for is ruled, to write on.
            writing_lines(0, stretches=True) if has_pinned else stack(),
            pages.gm_sheet(campaign, fit),
            rules if has_pinned else stack(),
            _notes("", fit),
        )

    return Chapter(
        f"{title} · {campaign.name}",
        content(PageFit()),
        None if has_pinned else rules,
        [content(fit) for fit in _TIGHTER_FITS],
    )


def notebook_chapter(snapshot: Snapshot) -> Chapter:
    """Return the GM's whole notebook for printing, with its secrets."""
    subtitle = _("The GM's notebook")
    if snapshot.is_past:
        subtitle += f" · {session_label(snapshot)}"
    content = stack(title_block(snapshot, subtitle), all_notebook_pages(snapshot))
    title = _("The GM's notebook, with its secrets")
    return Chapter(f"{title} · {snapshot.campaign.name}", content)


def session_label(snapshot: Snapshot) -> str:
    """Return the words that say which session a printout shows."""
    session = snapshot.campaign.session
    if snapshot.is_past:
        return _("As session {number} ended").format(number=session)
    return _("Session {number}").format(number=session)


def present_value(value: object) -> str:
    """Return the label for what some pencil boxes stood at when they were printed."""
    # Translators: beside pencil boxes, in little room. {value} is such as "3" or "12 dice".
    return _("now: {value}").format(value=value)


def starting_value(value: object) -> str:
    """Return the label for what some pencil boxes stand at for a new character."""
    # Translators: beside pencil boxes, in little room. {value} is such as "3" or "12 dice".
    return _("start: {value}").format(value=value)


def title_block(snapshot: Snapshot, subtitle: str) -> Block:
    """Return the top of a page: the game's title, the campaign's name and a subtitle."""
    return stack(
        masthead(snapshot),
        user_text(snapshot.campaign.name, _NAME._replace(size=21)),
        app_text(subtitle, PLAIN._replace(grey=True)),
    )


def party_table(
    headings: Sequence[str],
    widths: Sequence[float],
    rows: Sequence[tuple[AnyCharacter, Sequence[str]]],
) -> Block:
    """Return the GM's table with a row for each character, and blank rows up to four.

    Each row is kept short, so that the sheet stays on one page.
    """
    table_rows: list[list[Block]] = [
        [
            app_text(
                [
                    (shortened(character.display_name, 40), STRONG),
                    (f"  {shortened(character.player, 20)}", NOTE),
                ],
                STRONG,
            ),
            *(app_text(shortened(cell, 400), _PARTY_CELL) for cell in cells),
        ]
        for character, cells in rows
    ]
    widths = [
        at_least(
            size, widest_word((shortened(cells[index]) for _character, cells in rows), _PARTY_CELL)
        )
        for index, size in enumerate(widths)
    ]
    empty_rows: list[list[Block]] = [[]] * max(4 - len(table_rows), 0)
    return section(
        _("The party"), table([_("Character"), *headings], table_rows + empty_rows, (1, *widths))
    )


def odds_table(
    title: str,
    corner: str,
    headings: Sequence[int],
    rows: Sequence[tuple[str, Sequence[Fraction | None]]],
) -> Block:
    """Return a titled table of percentages, with `corner` as its top left cell."""

    def table_row(first: str, cells: Iterable[str], style: TextStyle) -> Block:
        figures = [fitted_text(cell, style, Qt.AlignmentFlag.AlignRight) for cell in cells]
        return columns(
            fitted_text(first, style._replace(bold=True)),
            *figures,
            widths=(64, *[1] * len(figures)),
            between=0,
        )

    figure_style = SMALL._replace(leading=1.45)
    body = (
        stack(
            horizontal_line(0.3, PENCIL, 2),
            table_row(
                name,
                ("" if chance is None else format_percent(chance) for chance in chances),
                figure_style,
            ),
        )
        for name, chances in rows
    )
    return stack(
        keep_together(
            section(
                title,
                table_row(corner, map(str, headings), figure_style._replace(bold=True)),
                *body,
            )
        ),
        gap(0),
    )


def masthead(snapshot: Snapshot) -> Block:
    """Return the game's title and credit above an ornamental line, for the top of a page."""
    name = snapshot.rules.title.upper()
    credit = app_text(
        labels_of(snapshot.rules).credit, NOTE._replace(leading=1.8), Qt.AlignmentFlag.AlignRight
    )
    widths = (min(text_width(name, _GAME), _WIDEST_GAME), 1)
    return stack(
        columns(fitted_text(name, _GAME), credit, widths=widths),
        drawing(12, _paint_ornament),
        gap(6),
    )


def rules_reminder(brief: Brief) -> Block:
    """Return the rules in brief, in two columns that are as nearly level as possible."""
    points = [
        stack(
            app_text([(f"{heading}. ", _RULE._replace(bold=True)), (words, _RULE)], _RULE), gap(2.5)
        )
        for heading, words in brief
    ]

    def two_columns(width: float) -> list[Strip]:
        heights = [height_of(point((width - _GUTTER) / 2)) for point in points]
        split = min(
            range(len(points)), key=lambda index: max(sum(heights[:index]), sum(heights[index:]))
        )
        sides = (as_one_strip(stack(*side)) for side in (points[:split], points[split:]))
        return columns(*sides, between=_GUTTER)(width)

    return section(_("The rules in brief"), two_columns)


def _notes(words: str, fit: PageFit) -> Block:
    """Return the Notes section: any notes, then writing lines in the room that is left."""
    lines = only_if_room(writing_lines(1, stretches=True))
    if words.strip():
        return section(_("Notes"), user_text(words, fit.sized(BODY)), lines)
    return only_if_room(section(_("Notes"), lines))


def blank_field(name: str) -> Block:
    """Return a line to write on, with the field's name under it."""
    return stack(gap(20), horizontal_line(0.4, PENCIL, 2), app_text(name, NOTE))


def _identity(snapshot: Snapshot, pages: GamePages, character: AnyCharacter | None) -> Block:
    """Return the top of a character sheet: portrait, name, player, campaign and status."""
    epithet_label, epithet = pages.epithet(character)
    if character is None:
        first_row, second_row = [_("Name")], [_("Player"), _("Campaign")]
        if epithet_label:
            first_row, second_row = [_("Name"), _("Player")], [epithet_label]
        fields = stack(
            gap(3), *(columns(*map(blank_field, names)) for names in (first_row, second_row))
        )
        return columns(_portrait(QImage()), fields, widths=(_PORTRAIT_SIZE, 1))
    # Translators: under the name of a character of any gender.
    player = (
        _("Played by {player}").format(player=character.player) if character.player.strip() else ""
    )
    details = " · ".join(filter(None, (player, snapshot.campaign.name, session_label(snapshot))))
    away = _(AWAY) if character.retired else ""
    status = " · ".join(filter(None, (pages.status(character), away)))
    runs = [(details, PLAIN._replace(grey=True)), (f"   {status.upper()}", LABEL)]
    if epithet.strip():
        top_gap = 3
        epithet_block = stack(gap(2), user_text(epithet, _EPITHET))
    elif epithet_label:
        top_gap = 0
        epithet_block = blank_field(epithet_label)
    else:
        top_gap = 11
        epithet_block = gap(0)
    text_column = stack(
        gap(top_gap),
        user_text(character.name, _NAME) if character.name.strip() else blank_field(_("Name")),
        app_text(runs, PLAIN),
        epithet_block,
    )
    picture = square_portrait(snapshot.portraits.get(character.portrait, b""), 480)
    return columns(_portrait(picture), text_column, widths=(_PORTRAIT_SIZE, 1))


def _portrait(picture: QImage) -> Block:
    return drawing(
        _PORTRAIT_SIZE, lambda painter, _width: paint_portrait(painter, picture, _PORTRAIT_SIZE)
    )


def paint_portrait(painter: QPainter, picture: QImage, size: float) -> None:
    """Paint a portrait in a round frame, or the empty frame if the picture is null."""
    outer = QRectF(0.5, 0.5, size - 1, size - 1)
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


def _paint_ornament(painter: QPainter, width: float) -> None:
    """Paint a double line across the page, with three diamonds in the middle."""
    middle = width / 2
    for y, weight in ((4.6, 1.1), (7.2, 0.4)):
        painter.setPen(QPen(INK, weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(0, y), QPointF(middle - 20, y))
        painter.drawLine(QPointF(middle + 20, y), QPointF(width, y))
    painter.setBrush(INK)
    for x, radius in ((middle - 11, 2.2), (middle, 4), (middle + 11, 2.2)):
        corners = [(-1, 0), (0, -1), (1, 0), (0, 1)]
        painter.drawPolygon(
            QPolygonF([QPointF(x + dx * radius, 5.7 + dy * radius) for dx, dy in corners])
        )
