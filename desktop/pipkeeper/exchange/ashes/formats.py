"""Assembles the import and export formats of Ashes of Gods, and writes and updates its sheets."""

from pipkeeper.exchange.ashes.foundry import FOUNDRY
from pipkeeper.exchange.ashes.roll20_sheet import ROLL20
from pipkeeper.exchange.ashes.sheet_labels import sheet_labels
from pipkeeper.exchange.ashes.text_sheet import GRAMMAR, TEXTS, read_character
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.paragraph_writer import ParagraphWriter
from pipkeeper.exchange.revision import Revision
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.exchange.written.targets import Shape, Target
from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.ashes.warnings import sheet_warnings
from pipkeeper.rules.ashes.downtime import split_responses
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import RESPONSES, AshesCampaign, AshesCharacter


def _targets() -> list[Target]:
    """Return the fields to which the preview can send text."""
    labels = sheet_labels()
    numbers = ("discipline", "primal", *RESPONSES)
    return [
        *(Target(key, labels[key], Shape.PROSE) for key in TEXTS),
        *(Target(key, labels[key], Shape.NUMBER) for key in numbers),
    ]


def _write_sheet(character: AshesCharacter, writer: ParagraphWriter) -> list[RichText]:
    """Return the paragraphs of an exported sheet: concept, dice, responses and text fields."""
    sheet = character.sheet
    labels = sheet_labels()
    dice = {
        "discipline": sheet.discipline,
        "primal": sheet.primal,
        "permanent": sheet.permanent_break,
    }
    # Translators: it is read back, so keep {checked} first, and exactly one word between the two.
    boxes = pgettext("label in a written sheet", "{checked} of {boxes} checked")
    responses = (
        f"{labels[kind]} {boxes.format(checked=sheet.checked(kind), boxes=sheet.boxes(kind))}"
        for kind in RESPONSES
    )
    # Where neither can be empty, their order tells the two Knacks apart.
    if sheet.first_knack.strip() and not writer.blanks:
        labels["first_knack"] = labels["second_knack"] = labels["knack"]
    concept = writer.field(labels["concept"], sheet.concept)
    return [
        concept if writer.blanks else writer.prose(sheet.concept),
        writer.figure(pgettext("label in a written sheet", "Game"), RULES.title),
        writer.figure(labels["group"], ", ".join(f"{labels[key]} {dice[key]}" for key in dice)),
        writer.figure(labels["responses"], ", ".join(responses)),
        writer.figure(labels["crashes"], sheet.crashes or ""),
        writer.figure(labels["recovery_days"], sheet.recovery_days or ""),
        writer.figure(labels["status"], ", ".join(sheet_warnings(sheet))),
        *(writer.field(labels[key], getattr(sheet, key)) for key in TEXTS if key != "concept"),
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
    for key in TEXTS:
        revision.write_text(key, sheet_labels()[key], getattr(new, key))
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
    RULES,
    (ROLL20, FOUNDRY),
    GRAMMAR,
    read_character,
    _targets,
    sheet_labels,
    _write_sheet,
    _take_home_advice,
    _revise,
)
