"""Builds the printed character sheet and GM's sheet for Ashes of Gods."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.ashes.warnings import sheet_warnings
from pipkeeper.pages.blocks import (
    box_pitch,
    columns,
    gap,
    height_of,
    keep_together,
    paint_strips,
    pencil_boxes,
    section,
    stack,
    track,
    writing_lines,
)
from pipkeeper.pages.sheets import GamePages, PageFit, odds_table, party_table
from pipkeeper.pages.text import BODY, INK, NOTE, Block, Strip, TextStyle, app_text, user_text
from pipkeeper.rules.ashes.odds import OddsQuestion, success_chance_against
from pipkeeper.rules.ashes.roll_declaration import PAIN
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import (
    FULL_DISCIPLINE,
    MOST_PRIMAL,
    RESPONSES,
    AshesCampaign,
    AshesCharacter,
    Sheet,
    characters_in_play,
)
from pipkeeper.rules.prose import (
    count_with_noun,
    format_dice_count,
    join_sentences,
    one_line,
    shortened,
)

_COFFER_HEIGHT = 56
_COFFER_NAME = TextStyle(16, serif=True, italic=True)
_CENTRE = Qt.AlignmentFlag.AlignHCenter
_COLUMN_GAP = 10
# Values that change in most rolls get large boxes, and those that seldom change get small ones.
_LARGE_BOX, _SMALL_BOX = 30, 14


def _tracks(sheet: Sheet, blank: bool) -> Block:
    """Return the pencil boxes for Primal, responses, Discipline, Permanent Break and crashes."""

    def value_label(value: object) -> str:
        return "" if blank else f"now: {value}"

    total = sheet.fight + sheet.flight
    # A blank sheet has every box under both kinds, and the player strikes some out.
    counts = [total if blank else sheet.boxes(kind) for kind in RESPONSES]
    side = _LARGE_BOX if max(counts) <= 4 else 22
    responses = [
        track(
            f"{kind.title()} responses",
            "" if blank else f"checked: {sheet.checked(kind)}",
            pencil_boxes(count, side) if count else app_text("None", NOTE),
        )
        for kind, count in zip(RESPONSES, counts, strict=True)
    ]
    primal = track(
        "Primal", value_label(sheet.primal), pencil_boxes(MOST_PRIMAL, _LARGE_BOX, numbered=True)
    )
    crash_boxes = min(sheet.crashes + 3, 6)
    small_tracks = (
        track(
            "Discipline",
            value_label(sheet.discipline) or f"start: {FULL_DISCIPLINE}",
            pencil_boxes(FULL_DISCIPLINE, _SMALL_BOX),
        ),
        track(
            "Permanent Break",
            value_label(sheet.permanent_break),
            pencil_boxes(FULL_DISCIPLINE, _SMALL_BOX),
        ),
        track("Crashes", value_label(sheet.crashes), pencil_boxes(crash_boxes, _SMALL_BOX)),
        track(
            "Days to recover",
            value_label(sheet.recovery_days),
            pencil_boxes(crash_boxes, _SMALL_BOX),
        ),
    )
    primal_width = MOST_PRIMAL * box_pitch(_LARGE_BOX) + 8
    advice = f"Keep {total} response boxes in all, and strike out the rest." if blank else ""
    return stack(
        gap(7),
        columns(
            primal,
            stack(columns(*responses, between=_COLUMN_GAP), app_text(advice, NOTE)),
            widths=(primal_width, 1),
            between=_COLUMN_GAP,
        ),
        gap(4),
        columns(
            *small_tracks,
            widths=(primal_width * 0.42, primal_width * 0.58 - _COLUMN_GAP, 1, 1),
            between=_COLUMN_GAP,
        ),
    )


def _character_sheet(
    campaign: AshesCampaign, character: AshesCharacter | None, fit: PageFit
) -> Block:
    """Return this game's part of a character's printed sheet, or of a blank sheet."""
    sheet = character.sheet if character else RULES.new_sheet(campaign.house_rules)

    def text_or_lines(words: str, lines: int = 1) -> Block:
        return user_text(words, fit.sized(BODY)) if words.strip() else writing_lines(lines)

    # The last question has the width of the page to itself.
    line_counts = [1 if fit.tight else 2] * (len(QUESTIONS) - 1) + [1]
    answers = [
        stack(
            keep_together(gap(2), app_text(question, NOTE)),
            text_or_lines(getattr(sheet, key), count),
        )
        for (key, question), count in zip(QUESTIONS.items(), line_counts, strict=True)
    ]
    answer_rows = [columns(*answers[start : start + 2]) for start in range(0, len(answers), 2)]
    return stack(
        _tracks(sheet, character is None),
        columns(
            section("Knacks", text_or_lines(sheet.first_knack), text_or_lines(sheet.second_knack)),
            section("Edge", text_or_lines(sheet.edge, 2)),
        ),
        section("Five questions", *answer_rows),
    )


def _coffers(loss: int, redemption: int) -> Block:
    """Return the Loss and Redemption coffers, as two spaces to keep real coins on.

    They grow into whatever room the page has left.
    """

    def paint(width: float, painter: QPainter, height: float) -> None:
        dish_width = (width - 16) / 2
        for left, name, coins in (
            (0, "Loss", loss),
            (width - dish_width, "Redemption", redemption),
        ):
            dish = QRectF(left + 0.5, 0.5, dish_width - 1, height - 1)
            for inset, weight in ((0, 0.9), (3, 0.4)):
                painter.setPen(QPen(INK, weight))
                rim = dish.adjusted(inset, inset, -inset, -inset)
                painter.drawRoundedRect(rim, 22 - inset, 22 - inset)
            label_strips = stack(
                app_text(name, _COFFER_NAME, _CENTRE),
                app_text(f"now: {count_with_noun(coins, 'coin')}", NOTE, _CENTRE),
            )(dish_width)
            paint_strips(painter, label_strips, left, (height - height_of(label_strips)) / 2)

    return lambda width: [Strip(_COFFER_HEIGHT, partial(paint, width), stretches=True)]


def _party_row(character: AshesCharacter) -> list[str]:
    """Return the cells of a character's row in the party table of the GM's sheet."""
    sheet = character.sheet
    knacks = "; ".join(filter(None, map(one_line, (sheet.first_knack, sheet.second_knack))))
    status = " · ".join(sheet_warnings(sheet))
    # A column of its own would narrow the Knacks, and push the odds on to a second page.
    permanent_break = f", and {sheet.permanent_break} Break" if sheet.permanent_break else ""
    remarks = (
        f"{status}." if status else "",
        f"Knacks: {shortened(knacks, 90).rstrip('.')}." if knacks else "",
        f"Edge: {shortened(sheet.edge, 120)}" if sheet.edge.strip() else "",
    )
    return [
        str(sheet.primal),
        *(
            f"{sheet.boxes(kind) - sheet.checked(kind)} of {sheet.boxes(kind)}"
            for kind in RESPONSES
        ),
        f"{sheet.discipline}{permanent_break}",
        str(sheet.crashes),
        join_sentences(*remarks),
    ]


def _gm_sheet(campaign: AshesCampaign, fit: PageFit) -> Block:
    """Return this game's part of the GM's sheet: the party, the coffers and the odds."""
    party = [(character, _party_row(character)) for character in characters_in_play(campaign)]
    dice_counts = (3, 4, 6, 8, 10) if fit.tight else (3, 4, 5, 6, 8, 10, 12)
    chances = []
    for count in dice_counts:
        question = OddsQuestion((count, 0, 0, 1), house_rules=campaign.house_rules)
        chances.append(
            (format_dice_count(count), [success_chance_against(question, pain) for pain in PAIN])
        )
    table = campaign.table
    return stack(
        party_table(
            ["Primal", "Fight left", "Flight left", "Discipline", "Crashes", "Knacks and Edge"],
            (25, 24, 24, 38, 30, 3.2),
            party,
        ),
        gap(8),
        _coffers(table.loss, table.redemption),
        odds_table("Chance of success, by the player's dice, with no Knack", "Pain", PAIN, chances),
    )


def _status(character: AshesCharacter) -> str:
    """Return the character's warnings and permanent Break as one line, to print by the name."""
    sheet = character.sheet
    notices = sheet_warnings(sheet)
    if sheet.permanent_break and not sheet.broken:
        notices.append(f"Snapped: permanent Break {sheet.permanent_break} in every roll")
    return " · ".join(notices)


def _concept(character: AshesCharacter | None) -> tuple[str, str]:
    """Return the label and the text of the concept that is printed under the name."""
    return "Concept", character.sheet.concept if character else ""


PAGES = GamePages(_character_sheet, _gm_sheet, _status, _concept)
