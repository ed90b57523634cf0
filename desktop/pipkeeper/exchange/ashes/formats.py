"""The formats of Ashes of Gods, and its Markdown."""

from pipkeeper.exchange.ashes.parent_game import FOUNDRY, ROLL20
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.markdown import escaped, field
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import QUESTIONS, RESPONSES, AshesCharacter
from pipkeeper.rules.ashes.strain import warnings


def _markdown(character: AshesCharacter) -> list[str]:
    sheet = character.sheet
    dice = (
        f"Discipline {sheet.discipline}, Primal {sheet.primal}, permanent Break "
        f"{sheet.permanent_break}"
    )
    responses = (f"{k.title()} {sheet.checked(k)} of {sheet.boxes(k)} checked" for k in RESPONSES)
    answers = ((question, getattr(sheet, key).strip()) for key, question in QUESTIONS.items())
    return [
        escaped(sheet.concept.strip()),
        field("Game", RULES.title),
        field("Dice", dice),
        field("Responses", ", ".join(responses)),
        field("Crashes", sheet.crashes or ""),
        field("Status", ", ".join(warnings(sheet))),
        field("Knack", sheet.first_knack),
        field("Knack", sheet.second_knack),
        field("Edge", sheet.edge),
        *(f"**{question}** {escaped(answer)}" for question, answer in answers if answer),
    ]


FORMATS = GameFormats(RULES, _markdown, (ROLL20, FOUNDRY))
