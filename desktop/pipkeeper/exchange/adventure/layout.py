"""Lays a campaign out as an adventure's files, with names that every system allows."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace

import msgspec
import yaml

from pipkeeper.exchange.adventure.contents import FORMAT, MANIFEST, VERSION, Progress
from pipkeeper.exchange.adventure.matching import digest_of
from pipkeeper.exchange.adventure.note_text import SECRET_CALLOUT, pictures_named_in, read_note
from pipkeeper.exchange.picture_formats import readable_format
from pipkeeper.exchange.pipkeeper_json import characters_json
from pipkeeper.i18n import pgettext
from pipkeeper.notes.links import is_picture_name, title_key
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import one_line
from pipkeeper.store.snapshot import Snapshot

# What Windows forbids in a name, and what Obsidian cannot link to.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\]%]')
_RESERVED = re.compile(
    r"(con|prn|aux|nul|com\d|lpt\d|logseq|node_modules|__macosx)(?= *(\.|$))", re.I
)
_LONGEST_NAME = 120


def adventure_files(
    snapshot: Snapshot, picture: Callable[[str], bytes | None], progress: Progress | None
) -> Iterator[tuple[str, bytes]]:
    """Yield the path and content of each file of the adventure."""
    campaign = snapshot.campaign
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "name": campaign.name,
        "game": snapshot.rules.key,
        "house_rules": campaign.house_rules,
    }
    yield MANIFEST, msgspec.json.format(msgspec.json.encode(manifest), indent=2) + b"\n"
    names = _FileNames()
    pictures = _PictureFiles(picture, names)
    for order, page in enumerate(campaign.notebook, 1):
        if progress:
            progress(order - 1, len(campaign.notebook))
        name = names.unused("", page.display_title, ".md")
        yield name, _note(page, order, name, pictures).encode()
        yield from pictures.take_new()
    for order, character in enumerate(campaign.characters, 1):
        image = picture(character.portrait)
        with_portrait = replace(snapshot, portraits={character.portrait: image} if image else {})
        # The ids give the party's order.
        content = characters_json(with_portrait, [msgspec.structs.replace(character, id=order)])
        yield names.unused("characters", character.display_name, ".json"), content


def _safe(name: str) -> str:
    name = one_line(_FORBIDDEN.sub(" ", unicodedata.normalize("NFC", name)))
    name = name.encode()[:_LONGEST_NAME].decode(errors="ignore").strip(". ") or pgettext(
        "file name", "Untitled"
    )
    name = re.sub(r"(?i)\.(excalidraw)$", r" \1", name)
    return f"_{name}" if _RESERVED.match(name) else name


class _FileNames:
    """Gives out paths that differ even where capitals do not count."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def unused(self, folder: str, stem: str, suffix: str) -> str:
        start = posixpath.join(folder, _safe(stem))
        first = title_key(start + suffix)
        path = start + suffix
        while title_key(path) in self._counts:
            self._counts[first] += 1
            path = f"{start} {self._counts[first]}{suffix}"
        self._counts[title_key(path)] = 1
        return path


class _PictureFiles:
    """Gives each picture a file, under the name that the text uses wherever that can be."""

    def __init__(self, picture: Callable[[str], bytes | None], names: _FileNames) -> None:
        self._picture = picture
        self._names = names
        self._paths: dict[tuple[str, str], str] = {}
        self._new: list[tuple[str, bytes]] = []

    def path(self, name: str, key: str) -> str:
        """Return the path of a picture's file, or "" if the campaign lacks the picture."""
        if key and (name, key) not in self._paths and (content := self._picture(key)):
            *folders, last = name.split("/")
            stem, suffix = posixpath.splitext(last)
            if not is_picture_name(last):
                stem, suffix = last, ".jpg" if readable_format(content) == b"jpeg" else ".png"
            plain = [part for part in folders[-3:] if part == _safe(part) and "." not in part]
            folder = "/".join(plain if plain[:1] == ["pictures"] else ["pictures", *plain])
            self._paths[name, key] = self._names.unused(folder.lower(), stem, suffix)
            self._new.append((self._paths[name, key], content))
        return self._paths.get((name, key), "")

    def take_new(self) -> list[tuple[str, bytes]]:
        """Return the files that were named since this was last called."""
        new, self._new = self._new, []
        return new


def _note(page: Page, order: int, name: str, pictures: _PictureFiles) -> str:
    """Return a page as a note, marked as verbatim if reading it would otherwise tidy it."""
    main = pictures.path(_safe(page.display_title), page.picture) if page.picture else ""
    shown = {*pictures_named_in(page.text), *pictures_named_in(page.secret)}
    keys = dict(page.inline_pictures)
    paths = {used: pictures.path(used, keys.get(used, "")) for used in sorted(shown)}
    optional = {
        "dice": page.dice,
        "lethal": page.lethal,
        "aspects": list(page.aspects),
        "aliases": list(page.aliases),
        "pinned": page.pinned,
        "order": order,
        "picture": main and f"[[{main}]]",
        "pictures": {used: path for used, path in paths.items() if path != f"pictures/{used}"},
    }
    properties: dict[str, object] = {"kind": page.kind}
    if name != f"{page.title}.md":
        properties["title"] = page.title
    properties |= {key: value for key, value in optional.items() if value}
    embed = f"![[{main}]]\n\n" if main else ""
    quoted = "".join(f"> {line}\n" if line else ">\n" for line in page.secret.split("\n"))
    callout = f"\n{SECRET_CALLOUT}\n{quoted}"
    plain = f"{_front_matter(properties)}{embed}{page.text}\n{callout if page.secret else ''}"
    again = read_note(plain, name)
    bare = msgspec.structs.replace(page, picture="", inline_pictures=())
    if digest_of(again.page) == digest_of(bare) and again.picture == main:
        return plain
    return f"{_front_matter(properties | {'verbatim': True})}{embed}{page.text}\n{callout}"


def _front_matter(properties: dict[str, object]) -> str:
    written = yaml.safe_dump(properties, allow_unicode=True, sort_keys=False, width=10**6)
    return f"---\n{written}---\n"
