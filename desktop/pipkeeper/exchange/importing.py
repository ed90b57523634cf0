"""Telling what a file is, and reading the characters in it."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange import own_json, roll20
from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.decoding import (
    PASTE_INSTEAD,
    ZIP,
    Unreadable,
    check_count,
    decode,
    parse_json,
    read_bytes,
)
from pipkeeper.exchange.documents.archive import text_parts
from pipkeeper.exchange.documents.html import from_html
from pipkeeper.exchange.documents.plain import from_markdown, from_plain
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.json_fields import Fields
from pipkeeper.exchange.rich_text import UNDERLINED, RichText
from pipkeeper.exchange.written.lines import Line, normal
from pipkeeper.exchange.written.passage import Passage, passages_of
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.soundness import check_sound
from pipkeeper.store.errors import FileProblem

IMPORT_FILES = "Characters (*.docx *.odt *.md *.markdown *.txt *.html *.htm *.json);;All files (*)"
_READERS: dict[str, Callable[[str], RichText]] = {
    **dict.fromkeys((".md", ".markdown"), from_markdown),
    **dict.fromkeys((".html", ".htm"), from_html),
    **dict.fromkeys((".txt", ".text", ""), from_plain),
}
_ZIPPED = (".docx", ".odt")


class Importer:
    """Reads characters for a campaign of one game. It knows the others so that it can name them."""

    def __init__(self, games: Mapping[str, GameFormats], game: str, house_rules: Any) -> None:
        self._games = games
        self._own = games[game]
        self._house_rules = house_rules

    def read_files(self, paths: Sequence[Path]) -> list[Arrival]:
        """All or none."""
        arrivals = []
        for path in paths:
            try:
                arrivals += self._checked(self._file(path))
            except Unreadable as error:
                raise FileProblem(path, str(error)) from error
        return arrivals

    def read_pasted(self, html: str, text: str) -> list[Arrival]:
        if not html or _is_json(text):
            return self._checked(self._text(text, Path()))
        rich = from_html(html)
        # A code editor puts HTML on the clipboard too, in which typed marks are only text.
        if UNDERLINED not in rich.looks and re.search(r"</(u|ins)>|\w__(?!_)", text):
            rich = from_plain(text)
        return self._checked(self._written(rich, ""))

    def _file(self, path: Path) -> list[Arrival]:
        if export := own_json.read_export(path):
            return self._json(export)
        content = read_bytes(path)
        if content.startswith(ZIP) or (content and path.suffix.lower() in _ZIPPED):
            return self._written(_from_archive(content), one_line(path.stem))
        return self._text(decode(content), path)

    def _text(self, text: str, path: Path) -> list[Arrival]:
        suffix = path.suffix.lower()
        if not text.strip():
            raise Unreadable("it is empty")
        if suffix == ".json" or _is_json(text):
            parsed = parse_json(text)
            documents = parsed if isinstance(parsed, list) else [parsed]
            check_count(len(documents))
            return [a for document in documents for a in self._json(Fields(document))]
        if suffix not in _READERS:
            raise Unreadable(
                f"{suffix} files cannot be imported, only .docx, .odt, .md, .txt, .html and .json"
            )
        is_page = re.match(r"\s*(<(!doctype|html|meta)|Version:\S+\s+StartHTML)", text, re.I)
        reader = from_html if is_page else _READERS[suffix]
        return self._written(reader(text), one_line(path.stem))

    def _written(self, written: RichText, name: str) -> list[Arrival]:
        passages = passages_of(written, name, self._own.grammar)
        for passage in passages:
            self._require_own(self._game_of(passage))
        return [self._own.read(passage, self._house_rules) for passage in passages]

    def _game_of(self, passage: Passage) -> GameFormats:
        named = passage.details.get("game", "")
        for formats in self._games.values():
            if normal(named) == normal(formats.rules.title):
                return formats
        if named:
            passage.strays.append(Line(RichText.of(f"Game: {named}")))
        if self._own.grammar.fields_in(passage.body):
            return self._own
        likely = (own for own in self._games.values() if own.grammar.fits(passage.body))
        return self._own if self._own.grammar.fits(passage.body) else next(likely, self._own)

    def _json(self, document: Fields) -> list[Arrival]:
        if own_json.is_own(document):
            rules = own_json.game_of(document, {key: f.rules for key, f in self._games.items()})
            self._require_own(self._games[rules.key])
            return own_json.read_characters(document, rules)
        for formats in self._games.values():
            for tool in formats.tools:
                if tool.recognises(document):
                    if formats is not self._own:
                        # It may not be for that game either, which its reader will say.
                        tool.read(document, formats.rules.new_campaign("").house_rules)
                    self._require_own(formats)
                    return tool.read(document, self._house_rules)
        if roll20.is_roll20(document):
            raise Unreadable("it is a Roll20 character, but its sheet is empty or for another game")
        if "system" in document and "type" in document:
            raise Unreadable("it is a Foundry export, but for a game that Pipkeeper does not play")
        raise Unreadable("it is JSON, but not a character from Pipkeeper, Roll20, Foundry or Fari")

    def _require_own(self, formats: GameFormats) -> None:
        if formats is not self._own:
            raise Unreadable(
                f"it is for {formats.rules.title}, and this campaign plays {self._own.rules.title}"
            )

    def _checked(self, arrivals: list[Arrival]) -> list[Arrival]:
        if not arrivals:
            raise Unreadable("there is no character in it")
        check_count(len(arrivals))
        empty = self._own.rules.new_campaign("")
        for arrival in arrivals:
            try:
                check_sound(replace(empty, characters=(arrival.character,)), self._own.rules)
            except Refusal as error:
                raise Unreadable(str(error).rstrip(".")) from error
            if arrival.portrait:
                _check_portrait(arrival.character.called, arrival.portrait)
        return arrivals


def _from_archive(content: bytes) -> RichText:
    # Each format's library takes a tenth of a second to load, so only the one needed does.
    parts = text_parts(content)
    if any(name.startswith("word/") for name in parts):
        from pipkeeper.exchange.documents.word import from_docx

        return from_docx(parts)
    if b"opendocument.text" in parts.get("mimetype", b""):
        from pipkeeper.exchange.documents.open_document import from_odt

        return from_odt(parts)
    raise Unreadable(PASTE_INSTEAD)


def _is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', text))


def _check_portrait(name: str, portrait: bytes) -> None:
    # Qt's picture readers load only for a file that has a picture.
    from pipkeeper.exchange.pictures import read_picture

    try:
        read_picture(portrait)
    except ValueError as error:
        raise Unreadable(f"the portrait of {name} cannot be used: {error}") from error
