"""Builds the printed chronicle: the campaign's story as a small book, for the players."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from pipkeeper.i18n import _
from pipkeeper.i18n.dates import format_time
from pipkeeper.notes.shown import ShownPage
from pipkeeper.pages.blocks import (
    columns,
    drawing,
    gap,
    horizontal_line,
    indented,
    keep_together,
    narrowed,
    stack,
    with_bookmark,
)
from pipkeeper.pages.book import Chapter
from pipkeeper.pages.chronicle_front import (
    cast_block,
    contents_block,
    format_day,
    session_bookmark,
    title_block,
)
from pipkeeper.pages.dice_rows import entry_dice, roll_row
from pipkeeper.pages.page_text import formatted_text, printed_picture
from pipkeeper.pages.text import (
    BODY,
    GREY,
    INK,
    LABEL,
    NOTE,
    PENCIL,
    Block,
    Bookmark,
    Strip,
    TextStyle,
    app_text,
    text_width,
    user_text,
)
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import is_right_to_left
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.chronicle import (
    ChronicleItem,
    ChronicleSession,
    Detail,
    LedgerEntry,
    SceneStart,
    tell_chronicle,
)
from pipkeeper.story.entries import Entry, EntryPart
from pipkeeper.story.passages import Passage

# Wider margins than a sheet's keep the lines short enough to read with ease.
_INSET = 38.0
_INDENT = 16.0
_PARAGRAPH_GAP = 7.0
_SCENE_PICTURE_HEIGHT, _PAGE_PICTURE_SIZE = 150.0, 76.0
_MOST_PICTURES = 3
_LONGEST_CENTRED_SUMMARY = 160
_SESSION = TextStyle(20, serif=True, bold=True, leading=1.25)
_SCENE = TextStyle(14, serif=True, bold=True)
_WORDS = BODY._replace(size=11, leading=1.4)
_ITALIC = _WORDS._replace(italic=True)
_BOLD = _WORDS._replace(bold=True)
_RESULT = _WORDS._replace(grey=True)
_SMALL = NOTE._replace(size=8, leading=1.3)
# A deep red that is still dark on a printer with no colour.
_ACCENT = QColor("#7a2318")


def chronicle_chapter(
    snapshot: Snapshot, session: int | None = None, detail: Detail = "story"
) -> Chapter:
    """Return the chapter that tells the story of one session, or of all sessions."""
    campaign, pictures = snapshot.campaign, snapshot.portraits
    cast, sessions = tell_chronicle(snapshot, session, detail)
    items = (item for told in sessions for item in told.items)
    pages = (item.page if isinstance(item, SceneStart) else item for item in items)
    if any(isinstance(page, ShownPage) and set(page.pictures) - pictures.keys() for page in pages):
        pictures = snapshot.all_portraits()
    name = _("The full ledger") if detail == "ledger" else _("The chronicle")
    has_contents = len(sessions) > 1

    def book(picture_height: float, width: float) -> list[Strip]:
        blocks = [title_block(snapshot, name), cast_block(cast, pictures)]
        if has_contents:
            blocks.append(contents_block(sessions))
        for told in sessions:
            blocks.append(_session_opening(told, is_alone=not has_contents))
            blocks += [_item_block(item, campaign, pictures, picture_height) for item in told.items]
        if not sessions:
            blocks += [
                gap(24),
                app_text(_("Nothing has happened yet."), _RESULT, Qt.AlignmentFlag.AlignHCenter),
            ]
        return stack(*blocks)(width)

    return Chapter(
        f"{name} · {campaign.name}",
        partial(book, _SCENE_PICTURE_HEIGHT),
        tighter=[partial(book, _PAGE_PICTURE_SIZE)],
        inset=_INSET,
    )


def _session_opening(session: ChronicleSession, is_alone: bool) -> Block:
    """Return a session's number, date, title and summary. A one-shot needs no number."""
    number = (
        ""
        if is_alone and session.number == 1
        else _("Session {number}").format(number=session.number)
    )
    above = " · ".join(filter(None, (number if session.title else "", format_day(session.day))))
    heading = stack(
        horizontal_line(0.8, height=2),
        gap(9),
        app_text(above.upper(), LABEL._replace(grey=True), Qt.AlignmentFlag.AlignHCenter),
        user_text(session.title or number, _SESSION, centred=True),
        gap(4),
    )
    if not is_alone:
        heading = with_bookmark(heading, session_bookmark(session))
    is_brief = len(session.summary) <= _LONGEST_CENTRED_SUMMARY
    summary = user_text(session.summary, _ITALIC._replace(size=12), centred=is_brief)
    return stack(keep_together(gap(24), heading), summary)


def _item_block(
    item: ChronicleItem, campaign: AnyCampaign, pictures: Mapping[str, bytes], picture_height: float
) -> Block:
    if isinstance(item, SceneStart):
        return _scene_block(item, pictures, picture_height)
    if isinstance(item, ShownPage):
        body = _page_block(item, pictures)
    elif isinstance(item, LedgerEntry):
        body = _ledger_block(item.entry, campaign)
    else:
        body = _passage_block(item)
    return stack(keep_together(gap(_PARAGRAPH_GAP)), body)


def _scene_block(scene: SceneStart, pictures: Mapping[str, bytes], picture_height: float) -> Block:
    """Return a scene's heading with its page's picture and opening, or else a plain break."""
    if not scene.title:
        return keep_together(gap(_PARAGRAPH_GAP), drawing(16, _paint_break))
    heading = with_bookmark(user_text(scene.title, _SCENE), Bookmark(scene.title, is_nested=True))
    blocks = [keep_together(gap(15), heading, gap(2))]
    if scene.page:
        if readable := _pictures(scene.page, pictures, picture_height):
            blocks += [keep_together(gap(3)), columns(*readable, between=8), gap(6)]
        blocks.append(formatted_text(scene.page.blocks, _ITALIC))
    return stack(*blocks)


def _page_block(page: ShownPage, pictures: Mapping[str, bytes]) -> Block:
    """Return a revealed page between two fine lines, with its picture beside its words."""
    body = stack(
        user_text(page.title, _BOLD), formatted_text(page.blocks, _ITALIC._replace(size=10.5))
    )
    if readable := _pictures(page, pictures, _PAGE_PICTURE_SIZE):
        beside = stack(readable[0], *(stack(gap(3), picture) for picture in readable[1:]))
        body = columns(beside, body, widths=(_PAGE_PICTURE_SIZE, 1), between=12)
    line = horizontal_line(0.4, PENCIL, 10)
    return _keep_on_one_page(narrowed(stack(line, body, line), _INDENT))


def _passage_block(passage: Passage) -> Block:
    """Return the stakes and the result as one paragraph, then any dice and the table's words."""
    stakes, result = passage.stakes, passage.result
    if is_right_to_left(stakes):
        lead = stack(user_text(stakes, _WORDS), app_text(result, _RESULT))
    else:
        lead = app_text([(f"{stakes} " if stakes else "", _WORDS), (result, _RESULT)], _WORDS)
    rows = indented(stack(gap(2), *map(roll_row, passage.rows), gap(2)), _INDENT)
    return _keep_on_one_page(
        stack(lead, rows if passage.rows else stack(), *map(_part_block, passage.parts))
    )


def _ledger_block(entry: Entry, campaign: AnyCampaign) -> Block:
    """Return all of an entry, with its time in the margin."""
    time = format_time(entry.first.at)
    when = app_text(time, NOTE._replace(leading=1.8))
    body = stack(*map(_part_block, entry.parts()), entry_dice(entry, campaign))
    return _keep_on_one_page(
        columns(when, body, widths=(max(30, text_width(time, NOTE) + 4), 1), between=0)
    )


def _part_block(part: EntryPart) -> Block:
    """Return one part of an entry, such as a quote or a fact, in the style for its role."""
    role, words = part
    if role == "turn":
        return stack(gap(4), indented(app_text(words, _BOLD), _INDENT, _paint_diamond))
    if role == "quote":
        quote = user_text(words, _ITALIC)
        return stack(
            gap(2),
            indented(
                quote, _INDENT, _paint_quote_bar, every_line=True, on_right=is_right_to_left(words)
            ),
        )
    if role == "fact":
        return indented(
            user_text(words, _WORDS), _INDENT, _paint_bullet, on_right=is_right_to_left(words)
        )
    styles = {"stakes": _BOLD, "sentence": _WORDS, "mechanics": _SMALL}
    return app_text(words, styles[role]) if role in styles else user_text(words, _WORDS)


def _pictures(page: ShownPage, pictures: Mapping[str, bytes], height: float) -> list[Block]:
    """Return those of a page's first few pictures that can be read."""
    contents = (pictures.get(key, b"") for key in page.pictures[:_MOST_PICTURES])
    return [picture for content in contents if (picture := printed_picture(content, height))]


def _keep_on_one_page(block: Block) -> Block:
    """Return the block marked to stay on one page. A long one is still split."""

    def strips(width: float) -> list[Strip]:
        whole = block(width)
        return [strip._replace(keep_with_next=True) for strip in whole[:-1]] + whole[-1:]

    return strips


def _paint_diamond(painter: QPainter, height: float) -> None:
    """Paint the diamond that marks a turning point in the margin."""
    centre = QPointF(5, height / 2)
    corners = ((-1, 0), (0, -1), (1, 0), (0, 1))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_ACCENT)
    painter.drawPolygon(QPolygonF([centre + QPointF(*corner) * 4.5 for corner in corners]))


def _paint_bullet(painter: QPainter, height: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(INK)
    painter.drawEllipse(QPointF(5, height / 2), 1.4, 1.4)


def _paint_quote_bar(painter: QPainter, height: float) -> None:
    # A little too tall, or a viewer shows a seam between two lines.
    painter.fillRect(QRectF(4.4, 0, 1.2, height + 0.4), _ACCENT)


def _paint_break(painter: QPainter, width: float) -> None:
    """Paint the three dots that stand between two scenes."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(GREY)
    for offset in (-14, 0, 14):
        painter.drawEllipse(QPointF(width / 2 + offset, 8), 1.3, 1.3)
