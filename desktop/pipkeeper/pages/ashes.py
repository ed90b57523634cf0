"""Ashes of Gods on paper."""

from msgspec.structs import astuple
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from pipkeeper.pages.blocks import (
    boxes,
    columns,
    drawing,
    gap,
    paint_strips,
    ruled,
    section,
    stack,
    together,
)
from pipkeeper.pages.sheets import GamePages, odds_table, party_table
from pipkeeper.pages.text import INK, NOTE, STRONG, Block, Style, text
from pipkeeper.rules.ashes.odds import Question, success_against
from pipkeeper.rules.ashes.rolling import PAIN
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import (
    FULL_DISCIPLINE,
    MOST_PRIMAL,
    QUESTIONS,
    RESPONSES,
    AshesCampaign,
    AshesCharacter,
    HouseRules,
    Sheet,
    survivors,
)
from pipkeeper.rules.ashes.strain import warnings
from pipkeeper.rules.prose import counted, dice

_COFFER = 96
_CONCEPT = Style(12.5, serif=True, italic=True)


def _track(title: str, places: int, marked: int, note: str, crossed: bool = False) -> Block:
    return stack(text(title, STRONG), boxes(places, marked, 16, crossed=crossed), text(note, NOTE))


def _tracks(sheet: Sheet, blank: bool) -> Block:
    total = sheet.fight + sheet.flight
    responses = [
        _track(kind.title(), total if blank else sheet.boxes(kind), sheet.checked(kind), note, True)
        for kind, note in zip(
            RESPONSES, (f"Keep {total} in all." if blank else "None open: Snap.", ""), strict=True
        )
    ]
    recovery = f"Days left: {sheet.recovery_days}" if sheet.crashed else "Days left: ____"
    first = columns(
        _track("Discipline", FULL_DISCIPLINE, sheet.discipline, "At 0: Broken."),
        _track("Permanent Break", FULL_DISCIPLINE, sheet.permanent_break, "3 less Discipline."),
        _track("Primal", MOST_PRIMAL, sheet.primal, "Past 6: Crash."),
    )
    crashes = _track("Crashes", min(max(sheet.crashes + 1, 4), 14), sheet.crashes, recovery, True)
    return stack(together(first, gap(5)), columns(*responses, crashes))


def _sheet(campaign: AshesCampaign, character: AshesCharacter | None) -> Block:
    sheet = character.sheet if character else RULES.new_sheet(campaign.house_rules)
    # A sheet with nothing written yet is one to fill in by hand; on any other, gaps close up.
    unwritten = not any(words.strip() for words in astuple(sheet) if isinstance(words, str))

    def written(words: str, lines: int = 1) -> Block:
        return ruled(lines) if unwritten else text(words)

    answers = [
        stack(together(gap(3), text(question, NOTE)), written(getattr(sheet, key)))
        for key, question in QUESTIONS.items()
        if unwritten or getattr(sheet, key).strip()
    ]
    return stack(
        section("Concept", ruled(1)) if unwritten else stack(gap(8), text(sheet.concept, _CONCEPT)),
        section("Dice and responses", _tracks(sheet, character is None)),
        columns(
            section("Knacks", written(sheet.first_knack), written(sheet.second_knack)),
            section("Edge", written(sheet.edge, 2)),
        ),
        section(
            "Five questions", *(columns(*answers[at : at + 2]) for at in range(0, len(answers), 2))
        ),
    )


def _coffer(name: str, coins: int) -> Block:
    """A space to keep real coins on."""

    def paint(painter: QPainter, width: float) -> None:
        dish = QRectF(0.5, 0.5, width - 1, _COFFER - 1)
        for inset, weight in ((0, 0.9), (3, 0.4)):
            painter.setPen(QPen(INK, weight))
            painter.drawRoundedRect(
                dish.adjusted(inset, inset, -inset, -inset), 22 - inset, 22 - inset
            )
        for words, style, y in (
            (name, _CONCEPT._replace(size=16), 30),
            (f"{counted(coins, 'coin')} now", NOTE, 52),
        ):
            paint_strips(painter, text(words, style, Qt.AlignmentFlag.AlignHCenter)(width), 0, y)

    return drawing(_COFFER, paint)


def _gm(campaign: AshesCampaign) -> Block:
    party = []
    for character in survivors(campaign):
        sheet = character.sheet
        checks = [f"{sheet.checked(kind)} of {sheet.boxes(kind)}" for kind in RESPONSES]
        powers = (sheet.first_knack, sheet.second_knack)
        party.append(
            (
                character,
                [
                    str(sheet.discipline),
                    str(sheet.primal),
                    *checks,
                    _status(character) or "; ".join(filter(None, powers)),
                ],
            )
        )
    chances = [
        (
            dice(own),
            [
                success_against(Question((own, 0, 0, 1), house_rules=campaign.house_rules), pain)
                for pain in PAIN
            ],
        )
        for own in (3, 4, 5, 6, 8, 10, 12)
    ]
    table = campaign.table
    return stack(
        party_table(
            ["Discipline", "Primal", "Fight", "Flight", "Status, or Knacks"],
            (38, 26, 30, 30, 1.6),
            party,
        ),
        gap(10),
        columns(_coffer("Loss", table.loss), _coffer("Redemption", table.redemption)),
        odds_table("Chance of success, by the player's dice, with no Knack", "Pain", PAIN, chances),
    )


def _reminder(house: HouseRules) -> list[tuple[str, str]]:
    tie = "you win a tie" if house.success_ties == "player" else "the GM wins a tie"
    level = (
        "ties compare next dice, then rank" if house.dominance_ties == "next_die" else "ties rank"
    )
    expiry = " It empties when a session ends." if house.redemption_expires else ""
    return [
        (
            "Roll",
            "Discipline, Primal (you may raise it by 1) and Break (add up to 6) against Pain. "
            f"Each 1, 2 or 3 is a success; {tie}. On a failure the GM may raise Primal or check a "
            "response, unless dominance did.",
        ),
        (
            "Dominance",
            f"The highest face dominates; {level} Discipline, Break, Primal, Pain. Discipline: "
            "lower Primal or uncheck. Primal: it rises. Break: check a response. Pain: a coin to "
            "Loss.",
        ),
        (
            "Knack and Edge",
            "Minor: successes are at least your Primal. Major: raise Primal, then add it. An "
            "Edge takes 1 to 6 Break dice.",
        ),
        (
            "Crash and Snap",
            "Crash: Primal to 0, and only Discipline for a day per Crash. Snap: clear responses, "
            "and one Discipline becomes Break.",
        ),
        (
            "Coins",
            "Loss adds or removes a 6, then becomes Redemption. That lowers Primal, unchecks, or "
            f"adds a 1; 5 less Discipline mends a Break.{expiry}",
        ),
        ("Help", "Lend Primal or Break and share its cost, or take the hit."),
    ]


def _status(character: AshesCharacter) -> str:
    return " · ".join(warnings(character.sheet))


PAGES = GamePages(_sheet, _reminder, _gm, _status)
