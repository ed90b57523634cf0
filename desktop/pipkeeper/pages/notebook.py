"""The GM's notebook on paper: all of it, or what is pinned for the GM's sheet."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from pipkeeper.exchange.pictures import read_picture
from pipkeeper.pages.blocks import columns, drawing, gap, line, section, stack, together
from pipkeeper.pages.text import BODY, LABEL, NOTE, PENCIL, Block, Style, text, written
from pipkeeper.rules.notebook import GM_ONLY, particulars
from pipkeeper.rules.page import Page
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.snapshot import Snapshot

_PICTURE = 110.0
_TITLE = Style(14, serif=True, bold=True)
# The GM's sheet is for a glance. The notebook's own printout has the rest of a longer text.
_ON_THE_SHEET = 900


def every_page(snapshot: Snapshot) -> Block:
    pages, pictures = snapshot.campaign.notebook, snapshot.portraits
    if any(page.picture and page.picture not in pictures for page in pages):
        pictures = snapshot.all_portraits()
    body = [_in_full(snapshot.rules, page, pictures) for page in pages]
    return stack(gap(4), text(GM_ONLY, LABEL), *body or [gap(12), text("It has no pages yet.")])


def pinned_pages(snapshot: Snapshot, size: float) -> Block:
    """With none pinned, it takes no room."""
    cards = (_in_brief(snapshot.rules, p, size) for p in snapshot.campaign.notebook if p.pinned)
    return section("Pinned for tonight · with secrets, for the GM alone", *cards)


def _in_full(rules: AnyRuleset, page: Page, pictures: Mapping[str, bytes]) -> Block:
    heading = together(
        gap(13),
        written(page.called, _TITLE),
        text(particulars(rules, page), NOTE),
        line(0.4, PENCIL, 6),
    )
    words = written(page.text)
    if picture := _picture(pictures.get(page.picture, b"")):
        words = columns(words, picture, widths=(1, _PICTURE))
    return stack(heading, words, _aspects(page, BODY), _secret(page.secret))


def _in_brief(rules: AnyRuleset, page: Page, size: float) -> Block:
    style = Style(size, serif=True, leading=1.2)
    words = [(shortened(page.text, _ON_THE_SHEET), style)]
    if page.secret.strip():
        words.append(("  " * bool(page.text.strip()) + "SECRET  ", _label(style)))
        words.append((shortened(page.secret, _ON_THE_SHEET), style._replace(serif=False)))
    title = style._replace(size=size + 1, bold=True)
    details = (f"  {particulars(rules, page)}", NOTE._replace(size=size - 1))
    name = together(text([(shortened(page.called, 60), title), details], title))
    return stack(name, written(words, style), _aspects(page, style), gap(3))


def _aspects(page: Page, style: Style) -> Block:
    runs = [("ASPECTS  ", _label(style)), (" · ".join(page.aspects), style)]
    return text(runs, style) if page.aspects and page.can_oppose else stack()


def _secret(words: str) -> Block:
    runs = [("SECRET  ", LABEL), (words.strip(), BODY)]
    return stack(gap(4), written(runs)) if words.strip() else stack()


def _label(style: Style) -> Style:
    return LABEL._replace(size=min(LABEL.size, style.size - 1.5))


def _picture(content: bytes) -> Block | None:
    try:
        image = read_picture(content)
    except ValueError:
        return None
    size = QSizeF(image.size()).scaled(_PICTURE, _PICTURE, Qt.AspectRatioMode.KeepAspectRatio)

    def paint(painter: QPainter, width: float) -> None:
        painter.drawImage(QRectF(width - size.width(), 3, size.width(), size.height()), image)

    return drawing(size.height() + 6, paint)
