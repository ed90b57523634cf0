"""Builds the printed character sheet and GM's sheet for Ashes of Gods."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_with_semicolons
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
from pipkeeper.pages.sheets import (
    GamePages,
    PageFit,
    odds_table,
    party_table,
    present_value,
    starting_value,
)
from pipkeeper.pages.text import (
    BODY,
    INK,
    NOTE,
    Block,
    Strip,
    TextStyle,
    app_text,
    user_text,
)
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
from pipkeeper.rules.ashes.terms import coffer_name, pool_name
from pipkeeper.rules.prose import (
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
        return "" if blank else present_value(value)

    total = sheet.fight + sheet.flight
    # A blank sheet has every box under both kinds, and the player strikes some out.
    counts = [total if blank else sheet.boxes(kind) for kind in RESPONSES]
    side = _LARGE_BOX if max(counts) <= 4 else 22
    headings = {"fight": _("Fight responses"), "flight": _("Flight responses")}
    responses = [
        track(
            headings[kind],
            # Translators: how many response boxes are checked. There is little room.
            "" if blank else _("checked: {count}").format(count=sheet.checked(kind)),
            pencil_boxes(count, side)
            if count
            else app_text(pgettext("response boxes", "None"), NOTE),
        )
        for kind, count in zip(RESPONSES, counts, strict=True)
    ]
    primal = track(
        pool_name("primal"),
        value_label(sheet.primal),
        pencil_boxes(MOST_PRIMAL, _LARGE_BOX, numbered=True),
    )
    crash_boxes = min(sheet.crashes + 3, 6)
    small_tracks = (
        track(
            pool_name("discipline"),
            value_label(sheet.discipline) or starting_value(FULL_DISCIPLINE),
            pencil_boxes(FULL_DISCIPLINE, _SMALL_BOX),
        ),
        track(
            _("Permanent Break"),
            value_label(sheet.permanent_break),
            pencil_boxes(FULL_DISCIPLINE, _SMALL_BOX),
        ),
        track(
            pgettext("number of Crashes", "Crashes"),
            value_label(sheet.crashes),
            pencil_boxes(crash_boxes, _SMALL_BOX),
        ),
        track(
            _("Days to recover"),
            value_label(sheet.recovery_days),
            pencil_boxes(crash_boxes, _SMALL_BOX),
        ),
    )
    primal_width = MOST_PRIMAL * box_pitch(_LARGE_BOX) + 8
    advice = ngettext(
        "Keep {count} response box in all, and strike out the rest.",
        "Keep {count} response boxes in all, and strike out the rest.",
        total,
    ).format(count=total)
    return stack(
        gap(7),
        columns(
            primal,
            stack(
                columns(*responses, between=_COLUMN_GAP), app_text(advice if blank else "", NOTE)
            ),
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
            keep_together(gap(2), app_text(_(question), NOTE)),
            text_or_lines(getattr(sheet, key), count),
        )
        for (key, question), count in zip(QUESTIONS.items(), line_counts, strict=True)
    ]
    answer_rows = [columns(*answers[start : start + 2]) for start in range(0, len(answers), 2)]
    return stack(
        _tracks(sheet, character is None),
        columns(
            section(
                _("Knacks"), text_or_lines(sheet.first_knack), text_or_lines(sheet.second_knack)
            ),
            section(_("Edge"), text_or_lines(sheet.edge, 2)),
        ),
        section(_("Five questions"), *answer_rows),
    )


def _coffers(loss: int, redemption: int) -> Block:
    """Return the Loss and Redemption coffers, as two spaces to keep real coins on.

    They grow into whatever room the page has left.
    """

    def paint(width: float, painter: QPainter, height: float) -> None:
        dish_width = (width - 16) / 2
        for left, name, coins in (
            (0, coffer_name("loss"), loss),
            (width - dish_width, coffer_name("redemption"), redemption),
        ):
            dish = QRectF(left + 0.5, 0.5, dish_width - 1, height - 1)
            for inset, weight in ((0, 0.9), (3, 0.4)):
                painter.setPen(QPen(INK, weight))
                rim = dish.adjusted(inset, inset, -inset, -inset)
                painter.drawRoundedRect(rim, 22 - inset, 22 - inset)
            held = ngettext("{count} coin", "{count} coins", coins).format(count=coins)
            label_strips = stack(
                app_text(name, _COFFER_NAME, _CENTRE),
                app_text(present_value(held), NOTE, _CENTRE),
            )(dish_width)
            paint_strips(painter, label_strips, left, (height - height_of(label_strips)) / 2)

    return lambda width: [Strip(_COFFER_HEIGHT, partial(paint, width), stretches=True)]


def _party_row(character: AshesCharacter) -> list[str]:
    """Return the cells of a character's row in the party table of the GM's sheet."""
    sheet = character.sheet
    knacks = join_with_semicolons(
        filter(None, map(one_line, (sheet.first_knack, sheet.second_knack)))
    )
    status = " · ".join(sheet_warnings(sheet))
    # A column of its own would narrow the Knacks, and push the odds on to a second page.
    discipline = str(sheet.discipline)
    if sheet.permanent_break:
        # Translators: in a narrow column, the dice of Discipline and of permanent Break.
        discipline = _("{discipline}, and {count} Break").format(
            discipline=sheet.discipline, count=sheet.permanent_break
        )
    remarks = (
        f"{status}." if status else "",
        _("Knacks: {knacks}.").format(knacks=shortened(knacks, 90).rstrip(".")) if knacks else "",
        _("Edge: {edge}").format(edge=shortened(sheet.edge, 120)) if sheet.edge.strip() else "",
    )
    return [
        str(sheet.primal),
        *(
            pgettext("response boxes left", "{left} of {count}").format(
                left=sheet.boxes(kind) - sheet.checked(kind), count=sheet.boxes(kind)
            )
            for kind in RESPONSES
        ),
        discipline,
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
            [
                pool_name("primal"),
                # Translators: heads a narrow column: the Fight responses that are not yet checked.
                _("Fight left"),
                # Translators: heads a narrow column: the Flight responses that are not yet checked.
                _("Flight left"),
                pool_name("discipline"),
                pgettext("number of Crashes", "Crashes"),
                _("Knacks and Edge"),
            ],
            (25, 24, 24, 38, 30, 3.2),
            party,
        ),
        gap(8),
        _coffers(table.loss, table.redemption),
        odds_table(
            _("Chance of success, by the player's dice, with no Knack"),
            pool_name("pain"),
            PAIN,
            chances,
        ),
    )


def _status(character: AshesCharacter) -> str:
    """Return the character's warnings and permanent Break as one line, to print by the name."""
    sheet = character.sheet
    notices = sheet_warnings(sheet)
    if sheet.permanent_break and not sheet.broken:
        # Translators: the status of a character of any gender.
        notices.append(
            _("Snapped: permanent Break {count} in every roll").format(count=sheet.permanent_break)
        )
    return " · ".join(notices)


def _concept(character: AshesCharacter | None) -> tuple[str, str]:
    """Return the label and the text of the concept that is printed under the name."""
    return _("Concept"), character.sheet.concept if character else ""


PAGES = GamePages(_character_sheet, _gm_sheet, _status, _concept)
