"""Ashes of Gods on paper."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from pipkeeper.pages.blocks import (
    box_pitch,
    boxes,
    columns,
    gap,
    height_of,
    paint_strips,
    ruled,
    section,
    stack,
    together,
    track,
)
from pipkeeper.pages.sheets import Fit, GamePages, odds_table, party_table
from pipkeeper.pages.text import BODY, INK, NOTE, Block, Strip, Style, text, written
from pipkeeper.rules.ashes.declaring import PAIN
from pipkeeper.rules.ashes.odds import Question, success_against
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import (
    FULL_DISCIPLINE,
    MOST_PRIMAL,
    QUESTIONS,
    RESPONSES,
    AshesCampaign,
    AshesCharacter,
    Sheet,
    survivors,
)
from pipkeeper.rules.ashes.strain import warnings
from pipkeeper.rules.prose import counted, dice, one_line, sentences, shortened

_COFFER = 56
_COFFER_NAME = Style(16, serif=True, italic=True)
_CENTRE = Qt.AlignmentFlag.AlignHCenter
_APART = 10
# What changes in most rolls is large, and what changes in few is small.
_LARGE, _SMALL = 30, 14


def _tracks(sheet: Sheet, blank: bool) -> Block:
    def now(words: object) -> str:
        return "" if blank else f"now: {words}"

    total = sheet.fight + sheet.flight
    # A blank sheet has every box under both kinds, and the player strikes some out.
    counts = [total if blank else sheet.boxes(kind) for kind in RESPONSES]
    side = _LARGE if max(counts) <= 4 else 22
    responses = [
        track(
            f"{kind.title()} responses",
            "" if blank else f"checked: {sheet.checked(kind)}",
            boxes(count, side) if count else text("None", NOTE),
        )
        for kind, count in zip(RESPONSES, counts, strict=True)
    ]
    primal = track("Primal", now(sheet.primal), boxes(MOST_PRIMAL, _LARGE, numbered=True))
    crashes = min(sheet.crashes + 3, 6)
    small = (
        track(
            "Discipline",
            now(sheet.discipline) or f"start: {FULL_DISCIPLINE}",
            boxes(FULL_DISCIPLINE, _SMALL),
        ),
        track("Permanent Break", now(sheet.permanent_break), boxes(FULL_DISCIPLINE, _SMALL)),
        track("Crashes", now(sheet.crashes), boxes(crashes, _SMALL)),
        track("Days to recover", now(sheet.recovery_days), boxes(crashes, _SMALL)),
    )
    wide = MOST_PRIMAL * box_pitch(_LARGE) + 8
    advice = f"Keep {total} response boxes in all, and strike out the rest." if blank else ""
    return stack(
        gap(7),
        columns(
            primal,
            stack(columns(*responses, between=_APART), text(advice, NOTE)),
            widths=(wide, 1),
            between=_APART,
        ),
        gap(4),
        columns(*small, widths=(wide * 0.42, wide * 0.58 - _APART, 1, 1), between=_APART),
    )


def _sheet(campaign: AshesCampaign, character: AshesCharacter | None, fit: Fit) -> Block:
    sheet = character.sheet if character else RULES.new_sheet(campaign.house_rules)

    def own(words: str, lines: int = 1) -> Block:
        return written(words, fit.sized(BODY)) if words.strip() else ruled(lines)

    # The last question has the width of the page to itself.
    lines = [1 if fit.tight else 2] * (len(QUESTIONS) - 1) + [1]
    answers = [
        stack(together(gap(2), text(question, NOTE)), own(getattr(sheet, key), count))
        for (key, question), count in zip(QUESTIONS.items(), lines, strict=True)
    ]
    return stack(
        _tracks(sheet, character is None),
        columns(
            section("Knacks", own(sheet.first_knack), own(sheet.second_knack)),
            section("Edge", own(sheet.edge, 2)),
        ),
        section(
            "Five questions", *(columns(*answers[at : at + 2]) for at in range(0, len(answers), 2))
        ),
    )


def _coffers(loss: int, redemption: int) -> Block:
    """Two spaces to keep real coins on. They grow into whatever room the page has left."""

    def paint(width: float, painter: QPainter, height: float) -> None:
        across = (width - 16) / 2
        for left, name, coins in ((0, "Loss", loss), (width - across, "Redemption", redemption)):
            dish = QRectF(left + 0.5, 0.5, across - 1, height - 1)
            for inset, weight in ((0, 0.9), (3, 0.4)):
                painter.setPen(QPen(INK, weight))
                rim = dish.adjusted(inset, inset, -inset, -inset)
                painter.drawRoundedRect(rim, 22 - inset, 22 - inset)
            words = stack(
                text(name, _COFFER_NAME, _CENTRE),
                text(f"now: {counted(coins, 'coin')}", NOTE, _CENTRE),
            )(across)
            paint_strips(painter, words, left, (height - height_of(words)) / 2)

    return lambda width: [Strip(_COFFER, partial(paint, width), stretches=True)]


def _at_a_glance(character: AshesCharacter) -> list[str]:
    """Responses are counted by how many are open, as the party list counts them."""
    sheet = character.sheet
    knacks = "; ".join(filter(None, map(one_line, (sheet.first_knack, sheet.second_knack))))
    said = (
        _status(character) and f"{_status(character)}.",
        knacks and f"Knacks: {shortened(knacks, 90).rstrip('.')}.",
        sheet.edge.strip() and f"Edge: {shortened(sheet.edge, 120)}",
    )
    return [
        str(sheet.primal),
        *(f"{sheet.boxes(k) - sheet.checked(k)} of {sheet.boxes(k)}" for k in RESPONSES),
        str(sheet.discipline),
        str(sheet.crashes),
        sentences(*said),
    ]


def _gm(campaign: AshesCampaign, fit: Fit) -> Block:
    party = [(character, _at_a_glance(character)) for character in survivors(campaign)]
    chances = [
        (
            dice(own),
            [
                success_against(Question((own, 0, 0, 1), house_rules=campaign.house_rules), pain)
                for pain in PAIN
            ],
        )
        for own in ((3, 4, 6, 8, 10) if fit.tight else (3, 4, 5, 6, 8, 10, 12))
    ]
    table = campaign.table
    return stack(
        party_table(
            ["Primal", "Fight open", "Flight open", "Discipline", "Crashes", "Knacks and Edge"],
            (25, 24, 24, 38, 30, 3.2),
            party,
        ),
        gap(8),
        _coffers(table.loss, table.redemption),
        odds_table("Chance of success, by the player's dice, with no Knack", "Pain", PAIN, chances),
    )


def _status(character: AshesCharacter) -> str:
    return " · ".join(warnings(character.sheet))


def _concept(character: AshesCharacter | None) -> tuple[str, str]:
    return "Concept", character.sheet.concept if character else ""


PAGES = GamePages(_sheet, _gm, _status, _concept)
