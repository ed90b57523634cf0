"""Detects the format of a file or of pasted text, and reads the characters in it."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange import pipkeeper_json, roll20
from pipkeeper.exchange.decoding import (
    PASTE_INSTEAD,
    ZIP_SIGNATURE,
    Unreadable,
    check_character_count,
    decode,
    parse_json,
    read_bytes,
)
from pipkeeper.exchange.documents.archive import unzip_text_parts
from pipkeeper.exchange.documents.html import from_html
from pipkeeper.exchange.documents.plain_text import from_markdown, from_plain
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.json_fields import JsonFields
from pipkeeper.exchange.rich_text import UNDERLINED, RichText
from pipkeeper.exchange.written.character_text import CharacterText, split_into_characters
from pipkeeper.exchange.written.lines import DocumentLine, normalise
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.errors import FileProblem

IMPORT_FILES = "Characters (*.docx *.odt *.md *.markdown *.txt *.html *.htm *.json);;All files (*)"
_READERS: dict[str, Callable[[str], RichText]] = {
    **dict.fromkeys((".md", ".markdown"), from_markdown),
    **dict.fromkeys((".html", ".htm"), from_html),
    **dict.fromkeys((".txt", ".text", ""), from_plain),
}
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
        if not html or _is_json(text):
            return self._validated(self._read_text(text, Path()))
        rich = from_html(html)
        # A code editor puts HTML on the clipboard too, in which typed marks are only text.
        if UNDERLINED not in rich.looks and re.search(r"</(u|ins)>|\w__(?!_)", text):
            rich = from_plain(text)
        return self._validated(self._read_document(rich, ""))

    def _read_file(self, path: Path) -> list[ImportedCharacter]:
        """Return the characters in one file of any supported format."""
        if export := pipkeeper_json.read_export(path):
            return self._read_json(export)
        content = read_bytes(path)
        if content.startswith(ZIP_SIGNATURE) or (content and path.suffix.lower() in _ZIPPED):
            return self._read_document(_read_zipped_document(content), one_line(path.stem))
        return self._read_text(decode(content), path)

    def _read_text(self, text: str, path: Path) -> list[ImportedCharacter]:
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
        if suffix not in _READERS:
            raise Unreadable(
                f"{suffix} files cannot be imported, only .docx, .odt, .md, .txt, .html and .json"
            )
        is_html = re.match(r"\s*(<(!doctype|html|meta)|Version:\S+\s+StartHTML)", text, re.I)
        reader = from_html if is_html else _READERS[suffix]
        return self._read_document(reader(text), one_line(path.stem))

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


def _read_zipped_document(content: bytes) -> RichText:
    """Return the text of a .docx or .odt file."""
    # Each format's library takes a tenth of a second to load, so only the one needed does.
    parts = unzip_text_parts(content)
    if any(name.startswith("word/") for name in parts):
        from pipkeeper.exchange.documents.word import from_docx

        return from_docx(parts)
    if b"opendocument.text" in parts.get("mimetype", b""):
        from pipkeeper.exchange.documents.open_document import from_odt

        return from_odt(parts)
    raise Unreadable(PASTE_INSTEAD)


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
