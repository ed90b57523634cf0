"""Detects the format of a file or of pasted text, and reads the characters in it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange import pipkeeper_json, roll20
from pipkeeper.exchange.decoding import (
    ZIP_SIGNATURE,
    Unreadable,
    check_character_count,
    parse_json,
    read_bytes,
)
from pipkeeper.exchange.documents.reading import (
    decode_document,
    read_pasted_document,
    read_text_document,
    read_zipped_document,
)
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import JsonFields
from pipkeeper.exchange.rich_text import RichText
from pipkeeper.exchange.written.character_text import CharacterText, split_into_characters
from pipkeeper.exchange.written.lines import DocumentLine, normalise
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.errors import FileProblem

IMPORT_FILES = "Characters (*.docx *.odt *.md *.markdown *.txt *.html *.htm *.json);;All files (*)"
_ZIPPED = (".docx", ".odt")


class Importer:
    """Reads characters from files or the clipboard for a campaign of one game.

    It knows the other games too, so that it can say which game a wrong file is for.
    """

    def __init__(self, games: Mapping[str, GameFormats], game: str, house_rules: Any) -> None:
        self._games = games
        self._formats = games[game]
        self._house_rules = house_rules

    def read_files(self, paths: Sequence[Path]) -> list[ImportedCharacter]:
        """Return the characters in all the files, or raise FileProblem if any cannot be read."""
        imported_characters = []
        for path in paths:
            try:
                imported_characters += self._validated(self._read_file(path))
            except Unreadable as error:
                raise FileProblem(path, str(error)) from error
        return imported_characters

    def read_pasted(self, html: str, text: str) -> list[ImportedCharacter]:
        """Return the characters in the clipboard's HTML or plain text."""
        remarks: list[str] = []
        if not html or _is_json(text):
            characters = self._read_text(text, Path(), remarks)
        else:
            characters = self._read_document(read_pasted_document(html, text, remarks), "")
        return self._validated(_with_remarks(characters, remarks))

    def _read_file(self, path: Path) -> list[ImportedCharacter]:
        """Return the characters in one file of any supported format."""
        if export := pipkeeper_json.read_export(path):
            return self._read_json(export)
        content = read_bytes(path)
        suffix = path.suffix.lower()
        remarks: list[str] = []
        if content.startswith(ZIP_SIGNATURE) or (content and suffix in _ZIPPED):
            document = read_zipped_document(content, remarks)
            characters = self._read_document(document, one_line(path.stem))
        else:
            characters = self._read_text(decode_document(content, suffix, remarks), path, remarks)
        return _with_remarks(characters, remarks)

    def _read_text(self, text: str, path: Path, remarks: list[str]) -> list[ImportedCharacter]:
        """Return the characters in JSON, HTML, Markdown or plain text."""
        suffix = path.suffix.lower()
        if not text.strip():
            raise Unreadable("it is empty")
        if suffix == ".json" or _is_json(text):
            parsed = parse_json(text)
            documents = parsed if isinstance(parsed, list) else [parsed]
            check_character_count(len(documents))
            return [
                imported
                for document in documents
                for imported in self._read_json(JsonFields(document))
            ]
        return self._read_document(read_text_document(text, suffix, remarks), one_line(path.stem))

    def _read_document(self, document: RichText, file_name: str) -> list[ImportedCharacter]:
        """Return the characters in a text document, using `file_name` for one with no name."""
        character_texts = split_into_characters(document, file_name, self._formats.grammar)
        for character_text in character_texts:
            self._require_same_game(self._detect_game(character_text))
        return [
            self._formats.read(character_text, self._house_rules)
            for character_text in character_texts
        ]

    def _detect_game(self, character_text: CharacterText) -> GameFormats:
        """Return the formats of the game that a character's text names or seems to be for."""
        named = character_text.details.get("game", "")
        for formats in self._games.values():
            if normalise(named) == normalise(formats.rules.title):
                return formats
        if named:
            character_text.unplaced.append(DocumentLine(RichText.of(f"Game: {named}")))
        grammar = self._formats.grammar
        if grammar.fields_in(character_text.body) or grammar.fits(character_text.body):
            return self._formats
        likely = (
            formats for formats in self._games.values() if formats.grammar.fits(character_text.body)
        )
        return next(likely, self._formats)

    def _read_json(self, document: JsonFields) -> list[ImportedCharacter]:
        """Return the characters in JSON from Pipkeeper or from another program."""
        if pipkeeper_json.is_pipkeeper_export(document):
            rules = pipkeeper_json.ruleset_of(
                document, {key: formats.rules for key, formats in self._games.items()}
            )
            self._require_same_game(self._games[rules.key])
            return pipkeeper_json.read_characters(document, rules)
        for formats in self._games.values():
            for external_format in formats.external_formats:
                if external_format.recognises(document):
                    if formats is not self._formats:
                        # It may not be for that game either, which its reader will say.
                        external_format.read(document, formats.rules.new_campaign("").house_rules)
                    self._require_same_game(formats)
                    return external_format.read(document, self._house_rules)
        if roll20.is_roll20(document):
            raise Unreadable("it is a Roll20 character, but its sheet is empty or for another game")
        if "system" in document and "type" in document:
            raise Unreadable("it is a Foundry export, but for a game that Pipkeeper does not play")
        raise Unreadable("it is JSON, but not a character from Pipkeeper, Roll20, Foundry or Fari")

    def _require_same_game(self, formats: GameFormats) -> None:
        """Raise Unreadable unless the formats are those of this campaign's game."""
        if formats is not self._formats:
            raise Unreadable(
                f"it is for {formats.rules.title}, "
                f"and this campaign plays {self._formats.rules.title}"
            )

    def _validated(self, imported_characters: list[ImportedCharacter]) -> list[ImportedCharacter]:
        """Return the imported characters after checking their number, sheets and portraits."""
        if not imported_characters:
            raise Unreadable("there is no character in it")
        check_character_count(len(imported_characters))
        empty = self._formats.rules.new_campaign("")
        for imported in imported_characters:
            try:
                validate_campaign(
                    replace(empty, characters=(imported.character,)), self._formats.rules
                )
            except Refusal as error:
                raise Unreadable(str(error).rstrip(".")) from error
            if imported.portrait:
                _check_portrait(imported.character.display_name, imported.portrait)
        return imported_characters


def _with_remarks(
    characters: list[ImportedCharacter], remarks: list[str]
) -> list[ImportedCharacter]:
    """Return the characters with the remarks on their whole file given to the first."""
    first = [one._replace(remarks=(*remarks, *one.remarks)) for one in characters[:1]]
    return [*first, *characters[1:]]


def _is_json(text: str) -> bool:
    """Return whether the text begins like a JSON object, or like an array of objects."""
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', text))


def _check_portrait(name: str, portrait: bytes) -> None:
    """Raise Unreadable if an imported portrait cannot be read as a picture."""
    # Qt's picture readers load only for a file that has a picture.
    from pipkeeper.exchange.pictures import read_picture

    try:
        read_picture(portrait)
    except ValueError as error:
        raise Unreadable(f"the portrait of {name} cannot be used: {error}") from error
