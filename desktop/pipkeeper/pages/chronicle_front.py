"""Builds the opening of the chronicle: its title, the cast and the contents."""

from collections.abc import Mapping, Sequence
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from pipkeeper.exchange.pictures import square_portrait
from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.dates import format_date
from pipkeeper.pages.blocks import (
    as_one_strip,
    columns,
    drawing,
    gap,
    keep_together,
    narrowed,
    paint_strips,
    stack,
    with_link,
)
from pipkeeper.pages.sheets import masthead, paint_portrait
from pipkeeper.pages.text import (
    LABEL,
    NOTE,
    Block,
    Bookmark,
    TextStyle,
    app_text,
    text_width,
    user_text,
)
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.names import initial
from pipkeeper.rules.prose import shortened
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.chronicle import ChronicleSession

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_TITLE = TextStyle(28, serif=True, bold=True, leading=1.15)
_SUBTITLE = TextStyle(11.5, serif=True, italic=True, grey=True)
_NAME = TextStyle(10.5, serif=True, bold=True, leading=1.2)
_CONTENTS = TextStyle(11, serif=True, leading=1.5)
_PORTRAIT_SIZE = 56.0
_INITIAL = TextStyle(24, serif=True, grey=True, leading=_PORTRAIT_SIZE / 24)
_MOST_ACROSS = 5


def format_day(day: date | None) -> str:
    """Return a date such as "3 May 2025", or nothing if there is none."""
    return format_date(day) if day else ""


def session_bookmark(session: ChronicleSession) -> Bookmark:
    """Return the bookmark at a session's heading, which the contents lead to."""
    return Bookmark(session.full_title)


def title_block(snapshot: Snapshot, subtitle: str) -> Block:
    """Return the game's masthead, with the campaign's name and a subtitle centred under it."""
    name = snapshot.campaign.name
    style = _TITLE if len(name) <= 60 else _TITLE._replace(size=19)
    return stack(
        masthead(snapshot),
        gap(12),
        user_text(name, style, centred=True),
        gap(3),
        app_text(subtitle, _SUBTITLE, _CENTRE),
    )


def cast_block(cast: Sequence[AnyCharacter], pictures: Mapping[str, bytes]) -> Block:
    """Return the characters in centred rows of even length, with their portraits and players."""
    if not cast:
        return stack()
    row_count = -(-len(cast) // _MOST_ACROSS)
    across = -(-len(cast) // row_count)
    members = [_cast_member(character, pictures) for character in cast]

    def centred_row(cells: Sequence[Block]) -> Block:
        spare = (max(across, 4) - len(cells)) / 2
        widths = (spare, *[1] * len(cells), spare)
        return as_one_strip(
            stack(gap(14), columns(stack(), *cells, stack(), widths=widths, between=0))
        )

    return stack(*(centred_row(members[at : at + across]) for at in range(0, len(cast), across)))


def contents_block(sessions: Sequence[ChronicleSession]) -> Block:
    """Return a line for each session, which leads to it. The book adds the page numbers."""
    heading = keep_together(
        gap(20),
        app_text(pgettext("table of contents", "Contents").upper(), LABEL._replace(grey=True)),
        gap(3),
    )
    day_width = max(84, *(text_width(format_day(session.day), NOTE) for session in sessions))
    return stack(heading, *(_contents_line(session, day_width) for session in sessions))


def _contents_line(session: ChronicleSession, day_width: float) -> Block:
    detail = NOTE._replace(leading=_CONTENTS.size * _CONTENTS.leading / NOTE.size)
    line = columns(
        app_text(str(session.number), _CONTENTS._replace(grey=True)),
        app_text(shortened(session.title, 120) or session.full_title, _CONTENTS),
        app_text(format_day(session.day), detail, Qt.AlignmentFlag.AlignRight),
        stack(),
        widths=(20, 1, day_width, 24),
        between=4,
    )
    return with_link(line, session_bookmark(session))


def _cast_member(character: AnyCharacter, pictures: Mapping[str, bytes]) -> Block:
    """Return a character's portrait, or else their initial, over their name and their player's."""
    picture = square_portrait(pictures.get(character.portrait, b""), 320)
    letter = app_text(initial(character.name), _INITIAL, _CENTRE)

    def paint(painter: QPainter, width: float) -> None:
        painter.translate((width - _PORTRAIT_SIZE) / 2, 0)
        paint_portrait(painter, picture, _PORTRAIT_SIZE)
        if picture.isNull():
            paint_strips(painter, letter(_PORTRAIT_SIZE))

    player = shortened(character.player, 40)
    words = stack(
        user_text(shortened(character.display_name, 80), _NAME, centred=True),
        # Translators: under the name of a character of any gender.
        app_text(_("played by {player}").format(player=player) if player else "", NOTE, _CENTRE),
    )

    return stack(drawing(_PORTRAIT_SIZE + 4, paint), narrowed(words, 3))
