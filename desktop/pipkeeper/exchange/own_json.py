"""Pipkeeper's own JSON: a whole campaign with its journal, or some of its characters."""

from collections.abc import Sequence

import msgspec

from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.store.campaign_file import CampaignFile

FORMAT, VERSION = "pipkeeper", 1


def campaign_json(file: CampaignFile) -> bytes:
    # Every portrait, because an undo may bring an old one back.
    return _document(
        file, campaign=file.campaign, portraits=file.portraits(), journal=list(file.journal.lines())
    )


def characters_json(file: CampaignFile, characters: Sequence[AnyCharacter]) -> bytes:
    portraits = {c.portrait: image for c in characters if (image := file.portrait(c.portrait))}
    return _document(file, characters=characters, portraits=portraits)


def _document(file: CampaignFile, **parts: object) -> bytes:
    whole = {"format": FORMAT, "version": VERSION, "game": file.rules.key, **parts}
    return msgspec.json.format(msgspec.json.encode(whole), indent=2) + b"\n"
