"""Reads and writes Pipkeeper's JSON export: a whole campaign, or some of its characters."""

import codecs
import mmap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from pipkeeper.exchange.decoding import Unreadable, parse_json, read_text
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import JsonFields
from pipkeeper.i18n import _
from pipkeeper.rules.action import PageMention
from pipkeeper.rules.campaign import AnyCharacter, Character
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.format_2 import with_roll_data
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.snapshot import Snapshot, portrait_key

FORMAT = "pipkeeper"
VERSION = 3
_FIRST_WITH_ROLL_DATA = 3


class _FormatHeader(Struct):
    """Holds the one field that says whether a JSON file is a Pipkeeper export."""

    format: str = ""


def campaign_json(snapshot: Snapshot) -> Iterator[bytes]:
    """Yield a whole campaign as JSON in pieces, so that its journal is never all in memory."""
    # Every portrait, because an undo may bring an old one back.
    head = _encode_export(snapshot, campaign=snapshot.campaign, portraits=snapshot.all_portraits())
    yield head.removesuffix(b"\n}\n") + b',\n  "journal": ['
    for index, line in enumerate(snapshot.journal()):
        yield (b",\n    " if index else b"\n    ") + msgspec.json.encode(line)
    yield b"\n  ]\n}\n"


def characters_json(snapshot: Snapshot, characters: Sequence[AnyCharacter]) -> bytes:
    """Return a JSON export of these characters and their portraits."""
    used = {character.portrait for character in characters}
    portraits = {key: image for key, image in snapshot.portraits.items() if key in used}
    return _encode_export(snapshot, characters=characters, portraits=portraits)


def is_pipkeeper_export(document: JsonFields) -> bool:
    """Return whether a JSON document says that it is a Pipkeeper export."""
    return document.text("format").lower() == FORMAT


def read_export(path: Path) -> JsonFields | None:
    """Read a Pipkeeper export of any size, leaving its journal undecoded.

    Return None for any other file. That includes an export that is no longer strict JSON in UTF-8,
    which `read_text` may read.
    """
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        if path.is_file() and _format_name_of(path) == FORMAT:
            content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
            parts = msgspec.json.decode(content, type=dict[str, Raw])
            journal = msgspec.json.decode(parts.pop("journal", b"[]"), type=list[Raw])
            others = {key: msgspec.json.decode(part) for key, part in parts.items()}
            return JsonFields({"journal": journal, **others})
    return None


def ruleset_of(document: JsonFields, rulesets: Mapping[str, AnyRuleset]) -> AnyRuleset:
    """Return the rules of an export's game, refusing an unknown game or format version."""
    version = document.number("version", 0, 10**6)
    if not version:
        raise Unreadable(_("It does not say which version of the format it is."))
    if version > VERSION:
        raise Unreadable(
            _("It is from a newer Pipkeeper (format {version}; this one reads {known}).").format(
                version=version, known=VERSION
            )
        )
    return ruleset_named(document.text("game").lower(), rulesets)


def ruleset_named(game: str, rulesets: Mapping[str, AnyRuleset]) -> AnyRuleset:
    """Return the rules of the game that a file names by its key, or raise Unreadable."""
    if game not in rulesets:
        raise Unreadable(
            _("It is for a game that this Pipkeeper lacks (“{game}”).").format(game=game[:30])
        )
    return rulesets[game]


def read_characters(document: JsonFields, rules: AnyRuleset) -> list[ImportedCharacter]:
    """Return the characters in a Pipkeeper export, with their portraits."""
    holder = document.inner("campaign") if "campaign" in document else document
    generic: Any = Character
    portraits = convert(document.take("portraits") or {}, dict[str, bytes])
    imported_characters = []
    for written in convert(holder.take("characters") or [], list[dict[str, Any]]):
        character = convert({"id": 0, "sheet": {}} | written, generic[rules.sheet_type])
        image = portraits.get(character.portrait, b"")
        is_portrait_missing = character.portrait and not image
        remarks = (_("The portrait is missing from the file."),) if is_portrait_missing else ()
        character = replace(character, portrait=portrait_key(image) if image else "")
        imported_characters.append(ImportedCharacter(character, remarks, image))
    return imported_characters


def read_campaign(path: Path, rulesets: Mapping[str, AnyRuleset]) -> Snapshot:
    """Read and check a whole campaign from a JSON export, or raise FileProblem."""
    try:
        document = read_export(path) or JsonFields(parse_json(read_text(path)))
        if not is_pipkeeper_export(document) or "campaign" not in document:
            raise Unreadable(_("It is not a whole campaign. Characters are imported into one."))
        rules = ruleset_of(document, rulesets)
        campaign = convert(document.take("campaign"), rules.campaign_type)
        raw_lines = document.take("journal") or []
        if not isinstance(raw_lines, list):
            raise Unreadable(
                _("It does not have the shape of our JSON: its journal is not a list.")
            )

        def decode_journal() -> Iterator[JournalLine]:
            for number, line in enumerate(raw_lines, 1):
                yield convert(line, JournalLine, number)

        if not _are_unique_ids([character.id for character in campaign.characters]):
            raise Unreadable(_("Its characters do not each have an id of their own."))
        if not _are_unique_ids([line.id for line in decode_journal()]):
            raise Unreadable(_("Its journal lines do not each have an id of their own."))
        validate_campaign(campaign, rules)
        portraits = convert(document.take("portraits") or {}, dict[str, bytes])
        if document.number("version", 0, VERSION) >= _FIRST_WITH_ROLL_DATA:
            return Snapshot(rules, campaign, portraits, decode_journal)
        pages = [PageMention(page.id, page.display_title) for page in campaign.notebook]
        return Snapshot(
            rules, campaign, portraits, lambda: with_roll_data(decode_journal(), rules, pages)
        )
    except (Unreadable, Refusal) as error:
        raise FileProblem(path, str(error)) from error


def _format_name_of(path: Path) -> str:
    """Return a JSON file's "format" field, mapping the file so that a huge one is not loaded."""
    with path.open("rb") as file:
        content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    start = len(codecs.BOM_UTF8) if bytes(content[:3]) == codecs.BOM_UTF8 else 0
    return msgspec.json.decode(content[start:], type=_FormatHeader).format


def _are_unique_ids(ids: Sequence[int]) -> bool:
    """Return whether the ids are all different and within range."""
    return len({row_id for row_id in ids if 0 < row_id < 2**31}) == len(ids)


def convert(value: object, kind: Any, journal_line: int = 0) -> Any:
    """Convert a JSON value to the given type, or raise Unreadable if it does not fit."""
    try:
        # Through JSON again, which also refuses text that could not be stored.
        return msgspec.json.decode(msgspec.json.encode(value), type=kind, strict=False)
    except (msgspec.MsgspecError, UnicodeError, OverflowError, RecursionError) as error:
        if journal_line:
            # Translators: {detail} is a technical remark in English.
            cause = _(
                "It does not have the shape of our JSON in line {number} of the journal ({detail})."
            ).format(number=journal_line, detail=error)
        else:
            # Translators: {detail} is a technical remark in English.
            cause = _("It does not have the shape of our JSON ({detail}).").format(detail=error)
        raise Unreadable(cause) from error


def _encode_export(snapshot: Snapshot, **parts: object) -> bytes:
    """Return the parts as indented JSON, under the format's name, version and game."""
    whole = {"format": FORMAT, "version": VERSION, "game": snapshot.rules.key, **parts}
    return msgspec.json.format(msgspec.json.encode(whole), indent=2) + b"\n"
