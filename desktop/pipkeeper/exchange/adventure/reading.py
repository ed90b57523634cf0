"""Reads the chosen files, folders and zips into an `Adventure`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from pipkeeper.exchange.adventure import sources
from pipkeeper.exchange.adventure.contents import MANIFEST, Adventure, Note, Progress
from pipkeeper.exchange.adventure.note_text import (
    NoteText,
    pictures_named_in,
    read_note,
    some,
    split_at_headings,
)
from pipkeeper.exchange.adventure.picture_finder import PictureFinder
from pipkeeper.exchange.adventure.ready_made import (
    Manifest,
    is_character_file,
    read_manifest,
    read_ready_made,
)
from pipkeeper.exchange.adventure.sources import Listing, SourceFile
from pipkeeper.exchange.decoding import Unreadable, decode
from pipkeeper.i18n import _
from pipkeeper.i18n.numbers import format_number
from pipkeeper.notes.links import is_picture_name
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import join_sentences, one_line, shortened, storable_text
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.errors import FileProblem


def read_adventure(
    paths: Sequence[Path],
    rulesets: Mapping[str, AnyRuleset],
    split: Collection[str] = (),
    progress: Progress | None = None,
) -> Adventure:
    """Read notes, pictures and ready-made characters, or raise FileProblem.

    `split` holds the `Note.file` of each note that is to become a page for each heading.
    """
    with sources.open_sources(paths) as listing:
        files = sorted(listing.files, key=_natural_order)
        manifest = read_manifest(files, rulesets)
        finder = PictureFinder(files, as_they_are=manifest is not None)
        name, game, house_rules = manifest or Manifest()
        remarks = list(_passed_over(listing))
        game, characters = read_ready_made(files, rulesets, game, remarks)
        note_files = list({file.path: file for file in files if file.is_note}.values())
        ordered: list[tuple[int | None, Note]] = []
        taken: Counter[str] = Counter()
        for done, file in enumerate(note_files):
            if progress:
                progress(done, len(note_files))
            try:
                text = storable_text(decode(file.read()))
            except Unreadable as error:
                if not file.root:
                    raise FileProblem(file.path, str(error)) from error
                left_out = _("The file {name} is left out.").format(name=file.name)
                remarks.append(join_sentences(left_out, str(error)))
                continue
            whole = _unused(file.source, taken)
            parts = split_at_headings(text)
            for source, note in _parts(text, file, whole, parts if whole in split else [], taken):
                found = _with_pictures(note, file, finder)
                ordered.append((note.order, Note(source, *found, bool(parts), whole)))
            if len(ordered) > sources.MOST_PAGES:
                cause = _("It holds more than the limit of {limit} pages.").format(
                    limit=format_number(sources.MOST_PAGES)
                )
                raise FileProblem(file.path, cause)
    if not ordered and not characters and not manifest:
        raise FileProblem(paths[0], _("There are no Markdown notes in it."))
    if progress:
        progress(len(note_files), len(note_files))
    ordered.sort(key=lambda pair: (pair[0] is None, pair[0] or 0))
    name = name or one_line(files[0].root or paths[0].stem) or _("Untitled campaign")
    notes = tuple(note for _order, note in ordered)
    return Adventure(name, notes, tuple(characters), tuple(remarks), game, house_rules)


def _natural_order(file: SourceFile) -> tuple[str, str]:
    """Return a key that puts "Session 2" before "Session 10"."""
    stem = file.source.casefold().rpartition(".")[0]
    return re.sub(r"\d+", lambda number: number[0].zfill(12), stem), file.source


def _unused(source: str, taken: Counter[str]) -> str:
    """Return a source, with a number after it if another note has it already."""
    taken[source] += 1
    return source if taken[source] == 1 else _unused(f"{source} ({taken[source]})", taken)


def _parts(
    text: str, file: SourceFile, whole: str, parts: Sequence[tuple[str, str]], taken: Counter[str]
) -> Iterator[tuple[str, NoteText]]:
    """Yield a file's note with its source or, given its parts, a note for each."""
    opening = read_note(parts[0][1] if parts else text, file.source)
    page = opening.page
    if not parts or page.text or page.secret or opening.picture or page.dice or page.aspects:
        yield whole, opening
    for title, part in parts[1:]:
        note = read_note(part, "part.md", title)
        note = note._replace(order=opening.order, picture_paths=opening.picture_paths)
        yield _unused(f"{whole}#{title}", taken), note


def _with_pictures(
    note: NoteText, file: SourceFile, finder: PictureFinder
) -> tuple[Page, dict[str, bytes], tuple[str, ...]]:
    """Return a note's page with its pictures' keys, those pictures, and all remarks on it."""
    page = note.page
    inline = dict.fromkeys([*pictures_named_in(page.text), *pictures_named_in(page.secret)])
    paths = dict(note.picture_paths)
    keys: dict[str, str] = {}
    pictures: dict[str, bytes] = {}
    remarks = list(note.remarks)
    for name in filter(None, dict.fromkeys([note.picture, *inline])):
        if paths.get(name) == "":
            # The page had no picture of this name, so another page's must not stand in.
            continue
        try:
            keys[name], pictures[keys[name]] = finder.load(paths.get(name, name), file)
        except Unreadable as error:
            left_out = _("The picture “{name}” is left out.").format(name=shortened(name, 60))
            remarks.append(join_sentences(left_out, str(error)))
    page = replace(
        page,
        text=page.text if note.picture in keys else note.whole_text,
        picture=keys.get(note.picture, ""),
        inline_pictures=tuple((name, keys[name]) for name in inline if name in keys),
    )
    return page, pictures, tuple(remarks)


def _passed_over(listing: Listing) -> Iterator[str]:
    """Yield a sentence for each sort of file that is not read."""
    if listing.templates:
        yield _("Templates and drawings are left out: {names}.").format(
            names=some(sorted(listing.templates))
        )
    if listing.outside:
        yield _("Links and paths that may lead out are left out: {names}.").format(
            names=some(sorted(listing.outside))
        )
    others = [
        file.name
        for file in listing.files
        if not (file.is_note or is_picture_name(file.name) or is_character_file(file))
        and file.name != MANIFEST
    ]
    if others:
        yield _("Files that are not notes or pictures are left out: {names}.").format(
            names=some(sorted(others))
        )
