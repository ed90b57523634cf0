"""Ashes of Gods on paper."""

from pipkeeper.pages.blocks import boxes, columns, gap, ruled, section, stack, together
from pipkeeper.pages.sheets import GamePages
from pipkeeper.pages.text import BODY, NOTE, STRONG, Block, Style, text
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
)
from pipkeeper.rules.ashes.strain import warnings

_CONCEPT = Style(12.5, serif=True, italic=True)


def _written(words: str, style: Style = BODY) -> Block:
    """The words, or a line to write them on."""
    return text(words, style) if words.strip() else ruled(1)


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
    return stack(first, gap(5), columns(*responses, crashes))


def _sheet(campaign: AshesCampaign, character: AshesCharacter | None) -> Block:
    sheet = character.sheet if character else RULES.new_sheet(campaign.house_rules)
    answers = [
        stack(together(gap(3), text(question, NOTE)), _written(getattr(sheet, key)))
        for key, question in QUESTIONS.items()
    ]
    return stack(
        stack(gap(8), text(sheet.concept, _CONCEPT))
        if sheet.concept.strip()
        else section("Concept", ruled(1)),
        section("Dice and responses", _tracks(sheet, character is None)),
        columns(
            section("Knacks", _written(sheet.first_knack), _written(sheet.second_knack)),
            section("Edge", text(sheet.edge) if sheet.edge.strip() else ruled(2)),
        ),
        section("Five questions", columns(*answers[:2]), columns(*answers[2:4]), answers[4]),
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


PAGES = GamePages(_sheet, _reminder, _status)
