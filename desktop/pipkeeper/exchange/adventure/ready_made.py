"""Reads an adventure's JSON files: its manifest, and its ready-made characters."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange import pipkeeper_json
from pipkeeper.exchange.adventure.contents import FORMAT, MANIFEST, VERSION
from pipkeeper.exchange.adventure.sources import MOST_TEXT, SourceFile
from pipkeeper.exchange.decoding import (
    LARGEST_FILE,
    Unreadable,
    check_character_count,
    decode,
    parse_json,
)
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import JsonFields
from pipkeeper.i18n import _
from pipkeeper.rules.prose import join_sentences, one_line
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.errors import FileProblem


class Manifest(NamedTuple):
    """Holds what an adventure says about itself."""

    name: str = ""
    game: str = ""
    house_rules: Any = None


def read_manifest(
    files: Sequence[SourceFile], rulesets: Mapping[str, AnyRuleset]
) -> Manifest | None:
    """Return the first manifest among the files, if there is one."""
    for file in files:
        if file.name != MANIFEST:
            continue
        with _naming(file):
            document = _read_json(file)
            if document.text("format") != FORMAT:
                continue
            if document.number("version", 0, 10**6) > VERSION:
                raise Unreadable(_("It is from a newer Pipkeeper."))
            name, game = one_line(document.text("name")), document.text("game")
            if not game:
                return Manifest(name)
            rules = pipkeeper_json.ruleset_named(game, rulesets)
            empty = rules.new_campaign("")
            given = document.take("house_rules") or {}
            house_rules = pipkeeper_json.convert(given, type(empty.house_rules))
            validate_campaign(replace(empty, house_rules=house_rules), rules)
            return Manifest(name, game, house_rules)
    return None


def is_character_file(file: SourceFile) -> bool:
    name = file.name.lower()
    return name.startswith("characters/") and name.endswith(".json")


def read_ready_made(
    files: Sequence[SourceFile], rulesets: Mapping[str, AnyRuleset], game: str, remarks: list[str]
) -> tuple[str, list[ImportedCharacter]]:
    """Return the characters' game and the characters, adding a remark for each file left out."""
    characters: list[ImportedCharacter] = []
    total = 0
    for file in filter(is_character_file, files):
        total += file.size
        if total > MOST_TEXT:
            cause = _("It holds more than the limit of {limit} MB of characters' sheets.").format(
                limit=MOST_TEXT // 10**6
            )
            raise FileProblem(file.path.parent, cause)
        with _naming(file):
            document = _read_json(file)
            if not pipkeeper_json.is_pipkeeper_export(document):
                remarks.append(
                    _("The file {name} is left out, as it is not in Pipkeeper's own JSON.").format(
                        name=file.name
                    )
                )
                continue
            rules = pipkeeper_json.ruleset_of(document, rulesets)
            game = game or rules.key
            if rules.key != game:
                remarks.append(
                    _("The file {name} is left out, as it is for {game}.").format(
                        name=file.name, game=rules.title
                    )
                )
                continue
            for imported in pipkeeper_json.read_characters(document, rules):
                _check(imported, rules)
                characters.append(imported)
            check_character_count(len(characters))
    return game, sorted(characters, key=lambda imported: imported.character.id)


def _check(imported: ImportedCharacter, rules: AnyRuleset) -> None:
    validate_campaign(replace(rules.new_campaign(""), characters=(imported.character,)), rules)
    if imported.portrait:
        # Qt's picture readers load only for a file that has a picture.
        from pipkeeper.exchange.pictures import read_picture

        try:
            read_picture(imported.portrait)
        except ValueError as error:
            raise Unreadable(
                join_sentences(_("Its portrait cannot be used."), str(error))
            ) from error


def _read_json(file: SourceFile) -> JsonFields:
    if file.size > LARGEST_FILE:
        raise Unreadable(
            _("It is larger than the limit of {limit} MB.").format(limit=LARGEST_FILE // 10**6)
        )
    return JsonFields(parse_json(decode(file.read())))


@contextmanager
def _naming(file: SourceFile) -> Iterator[None]:
    try:
        yield
    except (Unreadable, Refusal) as error:
        raise FileProblem(file.path, str(error)) from error
