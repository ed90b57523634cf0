"""Telling what a file is, and reading the characters in it."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pipkeeper.exchange import own_json, roll20
from pipkeeper.exchange.decoding import MOST_CHARACTERS, Unreadable, parse_json, read_text
from pipkeeper.exchange.formats import Arrival, GameFormats
from pipkeeper.exchange.json_fields import Fields
from pipkeeper.exchange.rich_text import RichText, from_html, from_markdown, from_plain
from pipkeeper.rules import party
from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.soundness import check_sound
from pipkeeper.store.errors import FileProblem

IMPORT_FILES = "Characters (*.json *.md *.markdown *.txt *.html *.htm);;All files (*)"
_READERS: dict[str, Callable[[str], RichText]] = {
    ".md": from_markdown,
    ".markdown": from_markdown,
    ".html": from_html,
    ".htm": from_html,
}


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
                if export := own_json.read_export(path):
                    arrivals += self._checked(self._json(export))
                else:
                    arrivals += self._read(read_text(path), path)
            except Unreadable as error:
                raise FileProblem(path, str(error)) from error
        return arrivals

    def read_pasted(self, html: str, text: str) -> list[Arrival]:
        if html and not _is_json(text) and not re.search("</(u|ins)>", text):
            return self._checked(self._written(from_html(html), ""))
        return self._read(text, Path())

    def _read(self, text: str, path: Path) -> list[Arrival]:
        suffix = path.suffix.lower()
        if not text.strip():
            raise Unreadable("it is empty")
        if suffix == ".json" or _is_json(text):
            parsed = parse_json(text)
            documents = parsed if isinstance(parsed, list) else [parsed]
            _check_count(len(documents))
            return self._checked(
                [a for document in documents for a in self._json(Fields(document))]
            )
        if suffix not in (*_READERS, ".txt", ".text", ""):
            raise Unreadable(f"{suffix} files cannot be imported, only .json, .md, .txt and .html")
        is_page = re.match(r"\s*<(!doctype|html|meta)", text, re.IGNORECASE)
        reader = from_html if is_page else _READERS.get(suffix, from_plain)
        return self._checked(self._written(reader(text), one_line(path.stem)))

    def _written(self, text: RichText, name: str) -> list[Arrival]:
        for formats in self._games.values():
            if f"\nGame: {formats.rules.title}\n" in text.text:
                if formats is self._own and not formats.written:
                    raise Unreadable(
                        "this game's Markdown is only for reading; import its JSON export"
                    )
                self._require_own(formats)
        if self._own.written is None:
            writers = " and ".join(f.rules.title for f in self._games.values() if f.written)
            raise Unreadable(
                f"written descriptions are for {writers}, and this campaign plays "
                f"{self._own.rules.title}"
            )
        return self._own.written(text, name, self._house_rules)

    def _json(self, document: Fields) -> list[Arrival]:
        if own_json.is_own(document):
            rules = own_json.game_of(document, {key: f.rules for key, f in self._games.items()})
            self._require_own(self._games[rules.key])
            return own_json.read_characters(document, rules)
        for formats in self._games.values():
            for tool in formats.tools:
                if tool.recognises(document):
                    self._require_own(formats)
                    return [tool.read(document, self._house_rules)]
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
        _check_count(len(arrivals))
        empty = self._own.rules.new_campaign("")
        for character, _, portrait in arrivals:
            try:
                check_sound(replace(empty, characters=(character,)), self._own.rules)
            except Refusal as error:
                raise Unreadable(str(error).rstrip(".")) from error
            if portrait:
                _check_portrait(character.called, portrait)
        return arrivals


def arrive(campaign: AnyCampaign, arrivals: Sequence[Arrival]) -> Action[AnyCampaign]:
    return party.welcome(campaign, [arrival.character for arrival in arrivals])


def portraits_of(arrivals: Sequence[Arrival]) -> dict[str, bytes]:
    return {a.character.portrait: a.portrait for a in arrivals if a.portrait}


def remarks_on(
    campaign: AnyCampaign, arrivals: Sequence[Arrival]
) -> list[tuple[str, tuple[str, ...]]]:
    """Each character's name as it will be, with all that the user should know."""
    added = arrive(campaign, arrivals).campaign.characters[len(campaign.characters) :]
    return [
        (
            new.called,
            old.remarks
            + (f"The name {old.character.name} is taken, so this is {new.name}.",)
            * (new.name != old.character.name),
        )
        for old, new in zip(arrivals, added, strict=True)
    ]


def _is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', text))


def _check_count(number: int) -> None:
    if number > MOST_CHARACTERS:
        raise Unreadable(f"it holds more than the limit of {MOST_CHARACTERS} characters")


def _check_portrait(name: str, portrait: bytes) -> None:
    # Qt's picture readers load only for a file that has a picture.
    from pipkeeper.exchange.pictures import read_picture

    try:
        read_picture(portrait)
    except ValueError as error:
        raise Unreadable(f"the portrait of {name} cannot be used: {error}") from error
