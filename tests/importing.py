from pathlib import Path

from pipkeeper.exchange.importing import Importer
from pipkeeper.exchange.own_json import campaign_json
from pipkeeper.exchange.updating import Choice, plan
from pipkeeper.games import GAMES

FILES = Path(__file__).parent / "exchange" / "files"
# One example of each way in which people write a character.
KINDS = FILES.with_name("kinds")
FORMATS = {key: game.formats() for key, game in GAMES.items()}


def game_of(name):
    if "blooded" in name:
        return "blooded"
    return "ashes" if any(word in name for word in ("ashes", "foundry", "roll20")) else "pool"


SAMPLES = {path.name: game_of(path.name) for path in sorted(FILES.iterdir())}


def read(game, path):
    return Importer(FORMATS, game, GAMES[game].rules.house_type()).read_files([path])


def joined(game, arrivals):
    """A new campaign with these in its party."""
    campaign = GAMES[game].rules.new_campaign("Trial")
    return plan(campaign, FORMATS[game], [Choice(own) for own in arrivals]).action().campaign


def exported(file):
    return b"".join(campaign_json(file.snapshot()))


def traits(sheet):
    return [(sheet.wording(trait), trait.bonus) for trait in sheet.traits]
