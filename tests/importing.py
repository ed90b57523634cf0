from pathlib import Path

from pipkeeper.exchange.importing import Importer
from pipkeeper.exchange.own_json import campaign_json
from pipkeeper.games import GAMES

FILES = Path(__file__).parent / "exchange" / "files"
FORMATS = {key: game.formats() for key, game in GAMES.items()}
# Each sample file, and the game that it is for.
SAMPLES = {
    path.name: "blooded"
    if "blooded" in path.name
    else "ashes"
    if "ashes" in path.name or "foundry" in path.name
    else "pool"
    for path in sorted(FILES.iterdir())
}


def read(game, path):
    return Importer(FORMATS, game, GAMES[game].rules.house_type()).read_files([path])


def exported(file):
    return b"".join(campaign_json(file.snapshot()))


def traits(sheet):
    return [(sheet.wording(trait), trait.bonus) for trait in sheet.traits]
