"""Pipkeeper's own JSON: a whole campaign with its journal, or some of its characters."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from pipkeeper.exchange.decoding import Unreadable, parse_json, read_text
from pipkeeper.exchange.formats import Arrival
from pipkeeper.exchange.loose import Fields
from pipkeeper.rules import gm
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter, Character
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.campaign_file import CampaignFile, create_campaign, portrait_key
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal import Line

FORMAT, VERSION = "pipkeeper", 1


class Exported(NamedTuple):
    """A whole campaign, read back."""

    rules: AnyRuleset
    campaign: AnyCampaign
    portraits: dict[str, bytes]
    journal: list[Line]

    def create(self, path: Path) -> None:
        create_campaign(path, *self)


def campaign_json(file: CampaignFile) -> bytes:
    # Every portrait, because an undo may bring an old one back.
    return _document(
        file, campaign=file.campaign, portraits=file.portraits(), journal=list(file.journal.lines())
    )


def characters_json(file: CampaignFile, characters: Sequence[AnyCharacter]) -> bytes:
    portraits = {c.portrait: image for c in characters if (image := file.portrait(c.portrait))}
    return _document(file, characters=characters, portraits=portraits)


def is_own(document: Fields) -> bool:
    return document.text("format").lower() == FORMAT


def game_of(document: Fields, rulesets: Mapping[str, AnyRuleset]) -> AnyRuleset:
    version = document.number("version", 0, 10**6)
    if not version:
        raise Unreadable("it does not say which version of the format it is")
    if version > VERSION:
        raise Unreadable(
            f"it is from a newer Pipkeeper (format {version}; this one reads {VERSION})"
        )
    game = document.text("game").lower()
    if game not in rulesets:
        raise Unreadable(f"it is for a game that this Pipkeeper lacks ({game[:30]!r})")
    return rulesets[game]


def read_characters(document: Fields, rules: AnyRuleset) -> list[Arrival]:
    holder = document.inner("campaign") if "campaign" in document else document
    generic: Any = Character
    portraits = _converted(document.take("portraits") or {}, dict[str, bytes])
    arrivals = []
    for written in _converted(holder.take("characters") or [], list[dict[str, Any]]):
        character = _converted({"id": 0, "sheet": {}} | written, generic[rules.sheet_type])
        image = portraits.get(character.portrait, b"")
        remarks = (
            ("The portrait is missing from the file.",) if character.portrait and not image else ()
        )
        arrivals.append(
            Arrival(
                replace(character, portrait=portrait_key(image) if image else ""), remarks, image
            )
        )
    return arrivals


def read_campaign(path: Path, rulesets: Mapping[str, AnyRuleset]) -> Exported:
    try:
        document = Fields(parse_json(read_text(path)))
        if not is_own(document) or "campaign" not in document:
            raise Unreadable("it is not a whole campaign; characters are imported into one")
        rules = game_of(document, rulesets)
        campaign = _converted(document.take("campaign"), rules.campaign_type)
        journal = _converted(document.take("journal") or [], list[Line])
        for things, name in ((campaign.characters, "characters"), (journal, "journal lines")):
            if len({thing.id for thing in things if 0 < thing.id < 2**31}) < len(things):
                raise Unreadable(f"its {name} do not each have an id of their own")
        gm.check_whole(campaign, rules)
        return Exported(
            rules, campaign, _converted(document.take("portraits") or {}, dict[str, bytes]), journal
        )
    except (Unreadable, Refusal) as error:
        raise FileProblem(path, str(error).rstrip(".")) from error


def _converted(value: object, kind: Any) -> Any:
    try:
        # Through JSON again, which also refuses text that could not be stored.
        return msgspec.json.decode(msgspec.json.encode(value), type=kind, strict=False)
    except (msgspec.MsgspecError, UnicodeError, OverflowError) as error:
        raise Unreadable(f"it does not have the shape of our JSON ({error})") from error


def _document(file: CampaignFile, **parts: object) -> bytes:
    whole = {"format": FORMAT, "version": VERSION, "game": file.rules.key, **parts}
    return msgspec.json.format(msgspec.json.encode(whole), indent=2) + b"\n"
