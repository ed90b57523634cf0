"""Detects the format of a file or of pasted text, and reads the characters in it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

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
from pipkeeper.exchange.written.character_text import WrittenFile
from pipkeeper.exchange.written.placements import CharacterText, Placement
from pipkeeper.i18n import N_, _
from pipkeeper.rules.prose import join_sentences, one_line
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.errors import FileProblem

# Translators: a file picker's filters. Change only the two names.
IMPORT_FILES = N_(
    "Characters (*.docx *.odt *.md *.markdown *.txt *.html *.htm *.json);;All files (*)"
)
_ZIPPED = (".docx", ".odt")


class Source(NamedTuple):
    """Holds the characters of one file and, unless it is JSON, the text that each was read from."""

    characters: Sequence[ImportedCharacter]
    file: WrittenFile | None = None
    texts: Sequence[CharacterText] = ()
    # What the user has sent to fields, in the order that it was sent.
    sent: Sequence[Placement] = ()


class Importer:
    """Reads characters from files or the clipboard for a campaign of one game.

    It knows the other games too, so that it can say which game a wrong file is for.
    """

    def __init__(self, games: Mapping[str, GameFormats], game: str, house_rules: Any) -> None:
        self._games = games
        self.formats = games[game]
        self._house_rules = house_rules

    def read_files(self, paths: Sequence[Path]) -> list[ImportedCharacter]:
        """Return the characters in all the files, or raise FileProblem if any cannot be read."""
        return [imported for source in self.open_files(paths) for imported in source.characters]

    def open_files(self, paths: Sequence[Path]) -> list[Source]:
        """Read each file, or raise FileProblem if any cannot be read."""
        sources = []
        for path in paths:
            try:
                sources.append(self._open_file(path))
            except Unreadable as error:
                raise FileProblem(path, str(error)) from error
        return sources

    def open_pasted(self, html: str, text: str) -> Source:
        """Read the clipboard's HTML or plain text."""
        remarks: list[str] = []
        if not html or _is_json(text):
            return self._open_text(text, Path(), remarks)
        return self._open_document(read_pasted_document(html, text, remarks), "", remarks)

    def build(self, file: WrittenFile, texts: Sequence[CharacterText]) -> Source:
        """Build the characters of a written file from their placements, and check them."""
        characters = [self.formats.read(text, self._house_rules) for text in texts]
        return Source(self._validated(characters), file, texts)

    def _open_file(self, path: Path) -> Source:
        """Read one file of any supported format."""
        if export := pipkeeper_json.read_export(path):
            return Source(self._validated(self._read_json(export)))
        content = read_bytes(path)
        suffix = path.suffix.lower()
        remarks: list[str] = []
        if content.startswith(ZIP_SIGNATURE) or (content and suffix in _ZIPPED):
            return self._open_document(read_zipped_document(content, remarks), path.stem, remarks)
        return self._open_text(decode_document(content, suffix, remarks), path, remarks)

    def _open_text(self, text: str, path: Path, remarks: list[str]) -> Source:
        """Read JSON, HTML, Markdown or plain text."""
        suffix = path.suffix.lower()
        if not text.strip():
            raise Unreadable(_("It is empty."))
        if suffix != ".json" and not _is_json(text):
            return self._open_document(
                read_text_document(text, suffix, remarks), path.stem, remarks
            )
        parsed = parse_json(text)
        documents = parsed if isinstance(parsed, list) else [parsed]
        check_character_count(len(documents))
        first, *rest = self._validated(
            [one for document in documents for one in self._read_json(JsonFields(document))]
        )
        return Source([first._replace(remarks=(*remarks, *first.remarks)), *rest])

    def _open_document(self, document: RichText, file_name: str, remarks: list[str]) -> Source:
        """Read a text document, using `file_name` for a character with no name."""
        file = WrittenFile(document, one_line(file_name), self.formats.grammar)
        file.remarks[:0] = remarks
        texts = file.characters()
        for text in texts:
            self._require_same_game(self._detect_game(text))
        return self.build(file, texts)

    def _detect_game(self, text: CharacterText) -> GameFormats:
        """Return the formats of the game that a character's text names or seems to be for."""
        for formats in self._games.values():
            if formats.grammar.is_title(text.game):
                return formats
        if self.formats.grammar.fields_in(text.body) or self.formats.grammar.fits(text.body):
            return self.formats
        likely = (formats for formats in self._games.values() if formats.grammar.fits(text.body))
        return next(likely, self.formats)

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
                    if formats is not self.formats:
                        # It may not be for that game either, which its reader will say.
                        external_format.read(document, formats.rules.new_campaign("").house_rules)
                    self._require_same_game(formats)
                    return external_format.read(document, self._house_rules)
        if roll20.is_roll20(document):
            raise Unreadable(
                _("It is a Roll20 character, but its sheet is empty or for another game.")
            )
        if "system" in document and "type" in document:
            raise Unreadable(
                _("It is a Foundry export, but for a game that Pipkeeper does not play.")
            )
        raise Unreadable(
            _("It is JSON, but not a character from Pipkeeper, Roll20, Foundry or Fari.")
        )

    def _require_same_game(self, formats: GameFormats) -> None:
        """Raise Unreadable unless the formats are those of this campaign's game."""
        if formats is not self.formats:
            raise Unreadable(
                _("It is for {other_game}, and this campaign plays {game}.").format(
                    other_game=formats.rules.title, game=self.formats.rules.title
                )
            )

    def _validated(self, imported_characters: list[ImportedCharacter]) -> list[ImportedCharacter]:
        """Return the imported characters after checking their number, sheets and portraits."""
        if not imported_characters:
            raise Unreadable(_("There is no character in it."))
        check_character_count(len(imported_characters))
        empty = self.formats.rules.new_campaign("")
        for imported in imported_characters:
            try:
                validate_campaign(
                    replace(empty, characters=(imported.character,)), self.formats.rules
                )
            except Refusal as error:
                raise Unreadable(str(error)) from error
            if imported.portrait:
                _check_portrait(imported.character.display_name, imported.portrait)
        return imported_characters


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
        cause = _("The portrait of {name} cannot be used.").format(name=name)
        raise Unreadable(join_sentences(cause, str(error))) from error
