"""Pipkeeper's own JSON: a whole campaign with its journal, or some of its characters."""

import codecs
import mmap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.decoding import Unreadable, parse_json, read_text
from pipkeeper.exchange.json_fields import Fields
from pipkeeper.rules.campaign import AnyCharacter, Character
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.rules.soundness import check_sound
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.lines import Line
from pipkeeper.store.snapshot import Snapshot, portrait_key

FORMAT, VERSION = "pipkeeper", 2


class _Label(Struct):
    format: str = ""


def campaign_json(snapshot: Snapshot) -> Iterator[bytes]:
    """In pieces, with a row for each line of the journal, so that it is never all in memory."""
    # Every portrait, because an undo may bring an old one back.
    head = _document(snapshot, campaign=snapshot.campaign, portraits=snapshot.all_portraits())
    yield head.removesuffix(b"\n}\n") + b',\n  "journal": ['
    for number, line in enumerate(snapshot.journal()):
        yield (b",\n    " if number else b"\n    ") + msgspec.json.encode(line)
    yield b"\n  ]\n}\n"


def characters_json(snapshot: Snapshot, characters: Sequence[AnyCharacter]) -> bytes:
    used = {character.portrait for character in characters}
    portraits = {key: image for key, image in snapshot.portraits.items() if key in used}
    return _document(snapshot, characters=characters, portraits=portraits)


def is_own(document: Fields) -> bool:
    return document.text("format").lower() == FORMAT


def read_export(path: Path) -> Fields | None:
    """An export of any size, with its journal left undecoded. None for any other file.

    That includes an export that is no longer strict JSON in UTF-8, which `read_text` may read.
    """
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        if path.is_file() and _label_of(path) == FORMAT:
            content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
            parts = msgspec.json.decode(content, type=dict[str, Raw])
            journal = msgspec.json.decode(parts.pop("journal", b"[]"), type=list[Raw])
            others = {key: msgspec.json.decode(part) for key, part in parts.items()}
            return Fields({"journal": journal, **others})
    return None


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


def read_campaign(path: Path, rulesets: Mapping[str, AnyRuleset]) -> Snapshot:
    try:
        document = read_export(path) or Fields(parse_json(read_text(path)))
        if not is_own(document) or "campaign" not in document:
            raise Unreadable("it is not a whole campaign; characters are imported into one")
        rules = game_of(document, rulesets)
        campaign = _converted(document.take("campaign"), rules.campaign_type)
        written = document.take("journal") or []
        if not isinstance(written, list):
            raise Unreadable("it does not have the shape of our JSON (its journal is not a list)")

        def journal() -> Iterator[Line]:
            for number, line in enumerate(written, 1):
                yield _converted(line, Line, f" in line {number} of the journal")

        _require_ids([character.id for character in campaign.characters], "characters")
        _require_ids([line.id for line in journal()], "journal lines")
        check_sound(campaign, rules)
        portraits = _converted(document.take("portraits") or {}, dict[str, bytes])
        return Snapshot(rules, campaign, portraits, journal)
    except (Unreadable, Refusal) as error:
        raise FileProblem(path, str(error).rstrip(".")) from error


def _label_of(path: Path) -> str:
    """Through a map of the file, so that a huge one of another kind is never loaded."""
    with path.open("rb") as file:
        content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    start = len(codecs.BOM_UTF8) * (bytes(content[:3]) == codecs.BOM_UTF8)
    return msgspec.json.decode(content[start:], type=_Label).format


def _require_ids(ids: Sequence[int], things: str) -> None:
    if len({own for own in ids if 0 < own < 2**31}) < len(ids):
        raise Unreadable(f"its {things} do not each have an id of their own")


def _converted(value: object, kind: Any, where: str = "") -> Any:
    try:
        # Through JSON again, which also refuses text that could not be stored.
        return msgspec.json.decode(msgspec.json.encode(value), type=kind, strict=False)
    except (msgspec.MsgspecError, UnicodeError, OverflowError, RecursionError) as error:
        raise Unreadable(f"it does not have the shape of our JSON{where} ({error})") from error


def _document(snapshot: Snapshot, **parts: object) -> bytes:
    whole = {"format": FORMAT, "version": VERSION, "game": snapshot.rules.key, **parts}
    return msgspec.json.format(msgspec.json.encode(whole), indent=2) + b"\n"
