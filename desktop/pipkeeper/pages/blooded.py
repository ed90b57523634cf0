"""Houses of the Blooded on paper."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from pipkeeper.pages.blocks import (
    boxes,
    columns,
    drawing,
    gap,
    line,
    paint_strips,
    ruled,
    section,
    stack,
    together,
)
from pipkeeper.pages.sheets import GamePages, odds_table, party_table
from pipkeeper.pages.text import BODY, INK, NOTE, PENCIL, STRONG, Block, Style, text
from pipkeeper.rules.blooded.odds import privilege
from pipkeeper.rules.blooded.state import (
    TARGET,
    VIRTUES,
    Aspect,
    BloodedCampaign,
    BloodedCharacter,
    HouseRules,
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


def _aspect(aspect: Aspect | None) -> Block:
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
        text(aspect.called, _PHRASE),
        text(dice(aspect.dice), STRONG, Qt.AlignmentFlag.AlignRight),
        widths=(1, 40),
    )
    notes = [
        stack(text(word, NOTE), text(note, BODY._replace(size=9.5)))
        for word, note in (
            ("Invoke", aspect.invoke),
            ("Tag", aspect.tag),
            ("Compel", aspect.compel),
        )
        if note.strip()
    ]
    return stack(together(gap(2), head), columns(*notes) if notes else gap(0), line(0.4, PENCIL, 7))


def _sheet(campaign: BloodedCampaign, character: BloodedCharacter | None) -> Block:
    sheet = character.sheet if character else Sheet()
    house, meaning = (
        text(words) if words.strip() else ruled(1) for words in (sheet.house, sheet.meaning)
    )
    style = stack(
        boxes(10, sheet.style if sheet.style <= 10 else 0, 13),
        text(f"{sheet.style} now" if character else "", NOTE),
    )
    ratings = (_virtue(v.title(), str(sheet.rating(v)) if character else "") for v in VIRTUES)
    spare = [None] * max(_ASPECTS_ON_A_PAGE - len(sheet.aspects), 0)
    return stack(
        columns(
            section("House", house),
            section("The name means", meaning),
            section("Style", style),
            widths=(1, 1.5, 160),
        ),
        section("Virtues", gap(2), columns(*ratings, between=4)),
        section("Aspects", *map(_aspect, (*sheet.aspects, *spare))),
    )


def _gm(campaign: BloodedCampaign) -> Block:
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
        for total in range(2, 13)
    ]
    return stack(
        party_table(
            [*(virtue.title()[:3] for virtue in VIRTUES), "Style", "Aspects"],
            (*[16] * 6, 20, 1.6),
            party,
        ),
        odds_table("Chance of privilege, by dice gathered", "Wagers", wagers, chances),
    )


def _reminder(house: HouseRules) -> list[tuple[str, str]]:
    return [
        (
            "Gather",
            f"Take the dice of one Virtue and of each aspect that applies, {house.name_dice} for "
            f"your name, {house.tag_dice} for each aspect of another that you tag, and any from "
            "the GM.",
        ),
        ("Wager", "Set any dice aside, keeping at least one to throw."),
        (
            "Privilege",
            f"If the thrown dice sum to {TARGET} or more, you say whether you succeed or fail, "
            "and may add one fact for each wager.",
        ),
        ("Otherwise", "The wagers give nothing, and the GM narrates."),
    ]


PAGES = GamePages(_sheet, _reminder, _gm)
