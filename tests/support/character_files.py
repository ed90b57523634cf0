"""Finds the example character files, and imports and exports characters for tests."""

from pathlib import Path

from msgspec.structs import asdict

from pipkeeper.exchange.import_plan import ImportChoice, plan_import
from pipkeeper.exchange.importer import Importer
from pipkeeper.exchange.pipkeeper_json import campaign_json
from pipkeeper.exchange.preview.corrections import Reading
from pipkeeper.games import GAMES

FILES = Path(__file__).parents[1] / "exchange" / "files"
# One example of each way in which people write a character.
KINDS = FILES.with_name("kinds")
# One example of each thing that a word processor does to a sheet.
DOCUMENTS = FILES.with_name("documents")
FORMATS = {key: game.formats() for key, game in GAMES.items()}


def game_of(name):
    """Return the key of the game that an example file is for, judging by its name."""
    if "blooded" in name:
        return "blooded"
    return "ashes" if any(word in name for word in ("ashes", "foundry", "roll20")) else "pool"


SAMPLES = {path.name: game_of(path.name) for path in sorted(FILES.iterdir())}


def read_characters(game, path):
    """Import the characters in a file, as a campaign of this game would."""
    return Importer(FORMATS, game, GAMES[game].rules.house_rules_type()).read_files([path])


def campaign_with(game, imported_characters):
    """Return a new campaign with these imported characters in its party."""
    campaign = GAMES[game].rules.new_campaign("Trial")
    return (
        plan_import(
            campaign, FORMATS[game], [ImportChoice(imported) for imported in imported_characters]
        )
        .action()
        .campaign
    )


def exported_json(file):
    """Return the JSON export of an open campaign file."""
    return b"".join(campaign_json(file.snapshot()))


def trait_bonuses(sheet):
    """Return the wording and the bonus of each trait on a sheet of The Pool."""
    return [(sheet.wording(trait), trait.bonus) for trait in sheet.traits]


def sheet_facts(character):
    """Return the fields of a character and their sheet, with traits and aspects as plain tuples."""
    sheet = character.sheet
    facts = asdict(character) | asdict(sheet)
    del facts["sheet"]
    if "traits" in facts:
        facts["traits"] = trait_bonuses(sheet)
    if "aspects" in facts:
        facts["aspects"] = [(one.phrase, one.invoke, one.tag, one.compel) for one in sheet.aspects]
    return facts


def open_reading(game, path):
    """Read a file as the preview does."""
    importer = Importer(FORMATS, game, GAMES[game].rules.house_rules_type())
    return Reading(importer, tuple(importer.open_files([path])))


def corrected(reading, words, field):
    """Return the reading after the first file's `words` are sent to the field with this name."""
    start = reading.sources[0].file.text.text.index(words)
    (target,) = [one for one in reading.importer.formats.all_targets() if one.label == field]
    return reading.send(0, start, start + len(words), target)
