"""Imports a character from the Roll20 sheets for Don't Rest Your Head."""

from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange import roll20
from pipkeeper.exchange.ashes.dont_rest_your_head import (
    FIGURES,
    other_answers,
    scar,
    unknown_responses,
    with_responses,
)
from pipkeeper.exchange.ashes.text_sheet import remark_on_discipline
from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.formats import ExternalFormat
from pipkeeper.exchange.imported_character import ImportedCharacter, build_imported_character
from pipkeeper.exchange.json_fields import JsonFields
from pipkeeper.i18n import _
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.rules.ashes.state import FULL_DISCIPLINE, MOST_PRIMAL, HouseRules, Sheet

# A word that identifies a question, and the field that its answer belongs in.
_QUESTION_WORDS = {
    "surface": "surface",
    "beneath": "beneath",
    "path": "path",
    "cling": "clinging",
    "world ended": "ending",
}
_ROLL20_SIGNS = (
    r"exhaustion(tal)?|madnesstal|(toggle_)?response(use)?\d|discipline|q(surface|beneath|path)"
)


def _read_roll20(document: JsonFields, house_rules: HouseRules) -> list[ImportedCharacter]:
    """Return the Don't Rest Your Head character in a Roll20 export."""
    attributes = roll20.attributes(document)
    if attributes.text("sheetmode").lower() == "nightmare":
        raise Unreadable(_("It is the GM's sheet of nightmares from Roll20, not a character."))
    remarks: list[str] = []
    slots = [
        (
            attributes.text(f"response{number}"),
            attributes.flag(f"toggle_responseuse{number}", f"responseuse{number}"),
        )
        for number in (1, 2, 3)
    ]
    sheet = Sheet(
        concept=attributes.text("description"),
        first_knack=attributes.text("exhaustiontal"),
        edge=attributes.text("madnesstal"),
        discipline=_roll20_discipline(attributes, remarks),
        primal=attributes.clamped_number("exhaustion", 0, MOST_PRIMAL, remarks),
    )
    sheet, remark = with_responses(sheet, slots)

    unplaced = unknown_responses(slots)
    answers = [
        (_field_asked_for(row.text("query")), row.text("query"), row.text("response"))
        for row in roll20.repeating_rows(attributes, "questions", "query", "response")
    ]
    # The older sheet has fixed questions.
    answers += [
        (key, _(QUESTIONS[key]), attributes.text(f"q{key}"))
        for key in ("surface", "beneath", "path")
    ]
    for answer_field, question, answer in answers:
        if answer_field and getattr(sheet, answer_field) in ("", answer):
            answered: dict[str, Any] = {answer_field: answer}
            sheet = replace(sheet, **answered)
        else:
            unplaced.append((question, answer))
    unplaced += other_answers(attributes.text("qawake"), attributes.text("qhappening"))
    unplaced += [
        scar(row.text("description"))
        for row in roll20.repeating_rows(attributes, "scars", "description")
    ]
    unplaced += roll20.unread_texts(document, attributes)
    return [
        build_imported_character(
            roll20.name_of(document), sheet, FIGURES, unplaced, *remarks, remark
        )
    ]


def _field_asked_for(question: str) -> str:
    """Return the field that holds the answer to a question, or nothing if the sheet has none."""
    return next((field for word, field in _QUESTION_WORDS.items() if word in question.lower()), "")


def _roll20_discipline(attributes: JsonFields, remarks: list[str]) -> int:
    """Return the character's Discipline, allowing for Roll20's permanent Madness and crashes."""
    permanent = attributes.clamped_number("madness", 0, FULL_DISCIPLINE, remarks)
    expected = FULL_DISCIPLINE - permanent
    discipline = attributes.clamped_number("discipline", expected, FULL_DISCIPLINE, remarks)
    if not attributes.text("madness"):
        return discipline
    if discipline < expected:
        remarks.append(
            _(
                "Discipline was {written}, as Roll20's sheet leaves it after a crash. With "
                "{madness} permanent Madness that is not a lasting loss, so it is {kept}."
            ).format(written=discipline, madness=permanent, kept=expected)
        )
        return expected
    remarks.append(remark_on_discipline(discipline, permanent))
    return discipline


ROLL20 = ExternalFormat(
    lambda document: roll20.has_attribute(document, _ROLL20_SIGNS), _read_roll20
)
