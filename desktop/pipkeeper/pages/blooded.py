"""Builds the printed character sheet and GM's sheet for Houses of the Blooded."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.lists import join_with_semicolons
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
from pipkeeper.pages.sheets import GamePages, PageFit, odds_table, party_table, present_value
from pipkeeper.pages.text import (
    BODY,
    INK,
    NOTE,
    PENCIL,
    STRONG,
    Block,
    TextStyle,
    app_text,
    fitted_text,
    text_width,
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
from pipkeeper.rules.blooded.terms import aspect_note_name, virtue_name
from pipkeeper.rules.prose import format_dice_count

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_PHRASE = TextStyle(12, serif=True, bold=True)
_RATING = TextStyle(20, serif=True, bold=True, leading=2.1)
_ASPECTS_ON_A_PAGE = 4
_ASPECT_NOTES = ("invoke", "tag", "compel")


def _virtue(name: str, rating: str) -> Block:
    """Return a virtue's rating in a circle, above its name."""

    def paint_circle(painter: QPainter, width: float) -> None:
        circle = QRectF(width / 2 - 20, 1, 40, 40)
        for inset, weight in ((0, 0.9), (2.5, 0.4)):
            painter.setPen(QPen(INK, weight))
            painter.drawEllipse(circle.adjusted(inset, inset, -inset, -inset))
        paint_strips(painter, app_text(rating, _RATING, _CENTRE)(width))

    return stack(drawing(44, paint_circle), fitted_text(name, STRONG, _CENTRE))


def _aspect(aspect: Aspect | None, fit: PageFit) -> Block:
    """Return an aspect with its dice and notes, or blank lines for one if it is None."""
    if aspect is None:
        headings = columns(*(app_text(aspect_note_name(note), NOTE) for note in _ASPECT_NOTES))
        # Translators: a blank in which to write an aspect's number of dice.
        blank = _("dice ____")
        widths = (1, max(40, text_width(blank, NOTE)))
        return stack(
            keep_together(
                columns(writing_lines(1), stack(gap(9), app_text(blank, NOTE)), widths=widths),
                headings,
                gap(9),
            ),
            horizontal_line(0.4, PENCIL),
        )
    dice = format_dice_count(aspect.dice)
    title_row = columns(
        user_text(aspect.display_phrase, fit.sized(_PHRASE)),
        app_text(dice, STRONG, Qt.AlignmentFlag.AlignRight),
        widths=(1, max(40, text_width(dice, STRONG))),
    )
    notes = [
        stack(
            app_text(aspect_note_name(key), NOTE),
            user_text(note, fit.sized(BODY._replace(size=9.5))),
        )
        for key in _ASPECT_NOTES
        if (note := getattr(aspect, key)).strip()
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
        _virtue(virtue_name(virtue), str(sheet.rating(virtue)) if rated else "")
        for virtue in VIRTUES
    )
    aspects = [_aspect(aspect, fit) for aspect in sheet.aspects] or [_aspect(None, fit)]
    # Add blank aspects, but fewer where they might push the character's notes on to another page.
    blank_count = _ASPECTS_ON_A_PAGE - len(aspects)
    if fit.tight:
        blank_count -= 1
    if fit.small_type:
        blank_count -= 2
    blank_aspects = [only_if_room(_aspect(None, fit)) for _index in range(blank_count)]
    return stack(
        gap(8),
        track(_("Style"), present_value(sheet.style) if character else "", rows_of_boxes(1)),
        columns(section(_("House"), house), section(_("The name means"), meaning), widths=(1, 2)),
        section(_("Virtues"), gap(2), columns(*ratings, between=4)),
        section(_("Aspects"), *aspects, *blank_aspects),
    )


def _short_virtue_name(virtue: str) -> str:
    """Return a Virtue's name for the head of a narrow column."""
    return {
        # Translators: Strength in three or four letters, unlike the other Virtues.
        "strength": pgettext("Virtue, shortened", "Str"),
        # Translators: Cunning in three or four letters, unlike the other Virtues.
        "cunning": pgettext("Virtue, shortened", "Cun"),
        # Translators: Courage in three or four letters, unlike the other Virtues.
        "courage": pgettext("Virtue, shortened", "Cou"),
        # Translators: Beauty in three or four letters, unlike the other Virtues.
        "beauty": pgettext("Virtue, shortened", "Bea"),
        # Translators: Wisdom in three or four letters, unlike the other Virtues.
        "wisdom": pgettext("Virtue, shortened", "Wis"),
        # Translators: Prowess in three or four letters, unlike the other Virtues.
        "prowess": pgettext("Virtue, shortened", "Pro"),
    }[virtue]


def _gm_sheet(campaign: BloodedCampaign, fit: PageFit) -> Block:
    """Return this game's part of the GM's sheet: the party and the odds."""
    party = [
        (
            character,
            [
                *(str(character.sheet.rating(virtue)) for virtue in VIRTUES),
                str(character.sheet.style),
                join_with_semicolons(aspect.display_phrase for aspect in character.sheet.aspects),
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
            [*map(_short_virtue_name, VIRTUES), _("Style"), _("Aspects")],
            (*[16] * 6, 20, 1.6),
            party,
        ),
        odds_table(_("Chance of privilege, by dice gathered"), _("Wagers"), wagers, chances),
    )


PAGES = GamePages(_character_sheet, _gm_sheet)
