"""Assembles the import and export formats of Ashes of Gods, and writes and updates its sheets."""

from pipkeeper.exchange.ashes.foundry import FOUNDRY
from pipkeeper.exchange.ashes.roll20_sheet import ROLL20
from pipkeeper.exchange.ashes.text_sheet import GRAMMAR, read_character
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.paragraph_writer import ParagraphWriter
from pipkeeper.exchange.revision import Revision
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.i18n import _
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.ashes.warnings import sheet_warnings
from pipkeeper.rules.ashes.downtime import split_responses
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import RESPONSES, AshesCampaign, AshesCharacter

_TEXTS = {"first_knack": "First Knack", "second_knack": "Second Knack", "edge": "Edge", **QUESTIONS}


def _write_sheet(character: AshesCharacter, writer: ParagraphWriter) -> list[RichText]:
    """Return the paragraphs of an exported sheet: concept, dice, responses and text fields."""
    sheet = character.sheet
    dice = (
        f"Discipline {sheet.discipline}, Primal {sheet.primal}, permanent Break "
        f"{sheet.permanent_break}"
    )
    responses = (
        f"{kind.title()} {sheet.checked(kind)} of {sheet.boxes(kind)} checked" for kind in RESPONSES
    )
    # Where neither can be empty, their order tells the two Knacks apart.
    is_ordered = sheet.first_knack.strip() and not writer.blanks
    labels = _TEXTS | {"first_knack": "Knack", "second_knack": "Knack"} if is_ordered else _TEXTS
    return [
        writer.field("Concept", sheet.concept) if writer.blanks else writer.prose(sheet.concept),
        writer.figure("Game", RULES.title),
        writer.figure("Dice", dice),
        writer.figure("Responses", ", ".join(responses)),
        writer.figure("Crashes", sheet.crashes or ""),
        writer.figure("Status", ", ".join(sheet_warnings(sheet))),
        *(writer.field(label, getattr(sheet, key)) for key, label in labels.items()),
    ]


def _take_home_advice(campaign: AshesCampaign, character: AshesCharacter) -> str:
    """Return the instructions for a player who edits their sheet in a Word file."""
    return _(
        "Write after any label, and leave the labels as they are. Knacks are two human talents "
        "that keep you alive, and your Edge is the inhuman power that the Change left in you. You "
        "may move open responses between Fight and Flight. The other numbers are kept at the table."
    )


def _revise(revision: Revision, imported: ImportedCharacter) -> None:
    """Update the character's texts and their split of responses from the imported sheet."""
    old, new = revision.before.sheet, imported.character.sheet
    labels = {
        "concept": _("Concept"),
        "first_knack": _("First Knack"),
        "second_knack": _("Second Knack"),
        "edge": _("Edge"),
        **{key: _(question) for key, question in QUESTIONS.items()},
    }
    for key, label in labels.items():
        revision.write_text(key, label, getattr(new, key))
    # How they are split is the player's choice. How many there are is not.
    if imported.gives("fight") and new.fight + new.flight == old.fight + old.flight:
        revision.handled_keys |= {*RESPONSES}
        if new.fight != old.fight:
            split = {"fight": new.fight, "flight": new.flight}
            if refusal := revision.try_apply(split_responses, new.fight):
                refused = _("The responses cannot be {fight} Fight and {flight} Flight.").format(
                    **split
                )
                revision.refusals.append(f"{refused} {refusal}")
                revision.campaign = revision.campaign.with_sheet(
                    revision.who,
                    fight=new.fight,
                    flight=new.flight,
                    fight_checked=min(old.fight_checked, new.fight),
                    flight_checked=min(old.flight_checked, new.flight),
                )
            revision.changes.append(
                _("The responses are now {fight} Fight and {flight} Flight.").format(**split)
            )


FORMATS = GameFormats(
    RULES, (ROLL20, FOUNDRY), GRAMMAR, read_character, _write_sheet, _take_home_advice, _revise
)
