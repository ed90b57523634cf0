"""Builds the printed character sheet and GM's sheet for Houses of the Blooded."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from pipkeeper.pages.blocks import (
    columns,
    drawing,
    gap,
    horizontal_line,
    keep_together,
    only_if_room,
    paint_strips,
    rows_of_boxes,
    section,
    stack,
    track,
    writing_lines,
)
from pipkeeper.pages.sheets import GamePages, PageFit, odds_table, party_table
from pipkeeper.pages.text import (
    BODY,
    INK,
    NOTE,
    PENCIL,
    STRONG,
    Block,
    TextStyle,
    app_text,
    user_text,
)
from pipkeeper.rules.blooded.odds import privilege_chance
from pipkeeper.rules.blooded.state import (
    VIRTUES,
    Aspect,
    BloodedCampaign,
    BloodedCharacter,
    Sheet,
)
from pipkeeper.rules.prose import format_dice_count

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_PHRASE = TextStyle(12, serif=True, bold=True)
_RATING = TextStyle(20, serif=True, bold=True, leading=2.1)
_ASPECTS_ON_A_PAGE = 4


def _virtue(name: str, rating: str) -> Block:
    """Return a virtue's rating in a circle, above its name."""

    def paint_circle(painter: QPainter, width: float) -> None:
        circle = QRectF(width / 2 - 20, 1, 40, 40)
        for inset, weight in ((0, 0.9), (2.5, 0.4)):
            painter.setPen(QPen(INK, weight))
            painter.drawEllipse(circle.adjusted(inset, inset, -inset, -inset))
        paint_strips(painter, app_text(rating, _RATING, _CENTRE)(width))

    return stack(drawing(44, paint_circle), app_text(name, STRONG, _CENTRE))


def _aspect(aspect: Aspect | None, fit: PageFit) -> Block:
    """Return an aspect with its dice and notes, or blank lines for one if it is None."""
    if aspect is None:
        headings = columns(*(app_text(heading, NOTE) for heading in ("Invoke", "Tag", "Compel")))
        return stack(
            keep_together(
                columns(
                    writing_lines(1), stack(gap(9), app_text("dice ____", NOTE)), widths=(1, 40)
                ),
                headings,
                gap(9),
            ),
            horizontal_line(0.4, PENCIL),
        )
    title_row = columns(
        user_text(aspect.display_phrase, fit.sized(_PHRASE)),
        app_text(format_dice_count(aspect.dice), STRONG, Qt.AlignmentFlag.AlignRight),
        widths=(1, 40),
    )
    notes = [
        stack(app_text(heading, NOTE), user_text(note, fit.sized(BODY._replace(size=9.5))))
        for heading, note in (
            ("Invoke", aspect.invoke),
            ("Tag", aspect.tag),
            ("Compel", aspect.compel),
        )
        if note.strip()
    ]
    return stack(
        keep_together(gap(2), title_row),
        columns(*notes) if notes else gap(0),
        horizontal_line(0.4, PENCIL, 7),
    )


def _character_sheet(
    campaign: BloodedCampaign, character: BloodedCharacter | None, fit: PageFit
) -> Block:
    """Return this game's part of a character's printed sheet, or of a blank sheet."""
    sheet = character.sheet if character else Sheet()
    house, meaning = (
        user_text(words, fit.sized(BODY)) if words.strip() else writing_lines(1)
        for words in (sheet.house, sheet.meaning)
    )
    rated = any(map(sheet.rating, VIRTUES))
    ratings = (
        _virtue(virtue.title(), str(sheet.rating(virtue)) if rated else "") for virtue in VIRTUES
    )
    aspects = [_aspect(aspect, fit) for aspect in sheet.aspects] or [_aspect(None, fit)]
    # Add blank aspects, but fewer where they might push the character's notes on to another page.
    blank_count = _ASPECTS_ON_A_PAGE - len(aspects)
    if fit.tight:
        blank_count -= 1
    if fit.small_type:
        blank_count -= 2
    blank_aspects = [only_if_room(_aspect(None, fit)) for _ in range(blank_count)]
    return stack(
        gap(8),
        track("Style", f"now: {sheet.style}" if character else "", rows_of_boxes(1)),
        columns(section("House", house), section("The name means", meaning), widths=(1, 2)),
        section("Virtues", gap(2), columns(*ratings, between=4)),
        section("Aspects", *aspects, *blank_aspects),
    )


def _gm_sheet(campaign: BloodedCampaign, fit: PageFit) -> Block:
    """Return this game's part of the GM's sheet: the party and the odds."""
    party = [
        (
            character,
            [
                *(str(character.sheet.rating(virtue)) for virtue in VIRTUES),
                str(character.sheet.style),
                "; ".join(aspect.display_phrase for aspect in character.sheet.aspects),
            ],
        )
        for character in campaign.characters
        if not character.retired
    ]
    wagers = range(10)
    chances = [
        (
            format_dice_count(total),
            [privilege_chance(total - wager) if wager < total else None for wager in wagers],
        )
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


PAGES = GamePages(_character_sheet, _gm_sheet)
