"""Houses of the Blooded on paper."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from pipkeeper.pages.blocks import (
    columns,
    drawing,
    gap,
    line,
    paint_strips,
    rows_of_boxes,
    ruled,
    section,
    spare,
    stack,
    together,
    track,
)
from pipkeeper.pages.sheets import Fit, GamePages, odds_table, party_table
from pipkeeper.pages.text import BODY, INK, NOTE, PENCIL, STRONG, Block, Style, text, written
from pipkeeper.rules.blooded.odds import privilege
from pipkeeper.rules.blooded.state import (
    VIRTUES,
    Aspect,
    BloodedCampaign,
    BloodedCharacter,
    Sheet,
)
from pipkeeper.rules.prose import dice

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_PHRASE = Style(12, serif=True, bold=True)
_RATING = Style(20, serif=True, bold=True, leading=2.1)
_ASPECTS_ON_A_PAGE = 4


def _virtue(name: str, rating: str) -> Block:
    def medallion(painter: QPainter, width: float) -> None:
        circle = QRectF(width / 2 - 20, 1, 40, 40)
        for inset, weight in ((0, 0.9), (2.5, 0.4)):
            painter.setPen(QPen(INK, weight))
            painter.drawEllipse(circle.adjusted(inset, inset, -inset, -inset))
        paint_strips(painter, text(rating, _RATING, _CENTRE)(width))

    return stack(drawing(44, medallion), text(name, STRONG, _CENTRE))


def _aspect(aspect: Aspect | None, fit: Fit) -> Block:
    """With no aspect, lines to write one on."""
    if aspect is None:
        heads = columns(*(text(word, NOTE) for word in ("Invoke", "Tag", "Compel")))
        return stack(
            together(
                columns(ruled(1), stack(gap(9), text("dice ____", NOTE)), widths=(1, 40)),
                heads,
                gap(9),
            ),
            line(0.4, PENCIL),
        )
    head = columns(
        written(aspect.called, fit.sized(_PHRASE)),
        text(dice(aspect.dice), STRONG, Qt.AlignmentFlag.AlignRight),
        widths=(1, 40),
    )
    notes = [
        stack(text(word, NOTE), written(note, fit.sized(BODY._replace(size=9.5))))
        for word, note in (
            ("Invoke", aspect.invoke),
            ("Tag", aspect.tag),
            ("Compel", aspect.compel),
        )
        if note.strip()
    ]
    return stack(together(gap(2), head), columns(*notes) if notes else gap(0), line(0.4, PENCIL, 7))


def _sheet(campaign: BloodedCampaign, character: BloodedCharacter | None, fit: Fit) -> Block:
    sheet = character.sheet if character else Sheet()
    house, meaning = (
        written(words, fit.sized(BODY)) if words.strip() else ruled(1)
        for words in (sheet.house, sheet.meaning)
    )
    rated = any(map(sheet.rating, VIRTUES))
    ratings = (_virtue(v.title(), str(sheet.rating(v)) if rated else "") for v in VIRTUES)
    aspects = [_aspect(aspect, fit) for aspect in sheet.aspects] or [_aspect(None, fit)]
    # Lines for more, unless they would push the character's own notes on to another page.
    more = _ASPECTS_ON_A_PAGE - len(aspects) - fit.tight - 2 * fit.small_type
    return stack(
        gap(8),
        track("Style", f"now: {sheet.style}" if character else "", rows_of_boxes(1)),
        columns(section("House", house), section("The name means", meaning), widths=(1, 2)),
        section("Virtues", gap(2), columns(*ratings, between=4)),
        section("Aspects", *aspects, *[spare(_aspect(None, fit))] * more),
    )


def _gm(campaign: BloodedCampaign, fit: Fit) -> Block:
    party = [
        (
            c,
            [
                *(str(c.sheet.rating(v)) for v in VIRTUES),
                str(c.sheet.style),
                "; ".join(a.called for a in c.sheet.aspects),
            ],
        )
        for c in campaign.characters
        if not c.retired
    ]
    wagers = range(10)
    chances = [
        (dice(total), [privilege(total - w) if w < total else None for w in wagers])
        for total in (range(3, 11) if fit.tight else range(2, 13))
    ]
    return stack(
        party_table(
            [*(virtue.title()[:3] for virtue in VIRTUES), "Style", "Aspects"],
            (*[16] * 6, 20, 1.6),
            party,
        ),
        odds_table("Chance of privilege, by dice gathered", "Wagers", wagers, chances),
    )


PAGES = GamePages(_sheet, _gm)
