"""Keeps the languages' catalogues in step with the source.

python packaging/catalogues.py update [CODE]...    add new messages, drop stale ones, and compile
python packaging/catalogues.py check [CODE]...     list what is missing, stale or wrong
python packaging/catalogues.py lint [PATH]...      list code that would defeat translation
"""

import sys
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

import click
from babel.messages import Catalog, Message
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po

from messages import SOURCE, extract_messages, slots_of, source_faults, unmarked_words

LANGUAGES = SOURCE.parent.parent / "resources" / "languages"


def catalogue_paths(codes: Iterable[str] = ()) -> list[Path]:
    """Return the catalogues of these languages, or of all of them."""
    paths = [LANGUAGES / code / "pipkeeper.po" for code in codes]
    return paths or sorted(LANGUAGES.glob("*/pipkeeper.po"))


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write_catalogue(path: Path, catalogue: Catalog) -> None:
    """Write a catalogue for translators, and compile it for the app."""
    for message in catalogue:
        # Babel takes a percent sign for a slot.
        message.flags.discard("python-format")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(_compiled(catalogue))


def update_catalogue(path: Path, template: Catalog) -> None:
    """Give a catalogue the template's messages and no others. Make it if it is new."""
    if path.exists():
        catalogue = read_catalogue(path)
    else:
        catalogue = Catalog(
            locale=path.parent.name, project="Pipkeeper", header_comment="#", fuzzy=False
        )
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    write_catalogue(path, catalogue)


def catalogue_faults(path: Path, template: Catalog) -> Iterator[str]:
    """Yield a sentence for each message that is missing, stale or wrong in a catalogue."""
    catalogue = read_catalogue(path)
    translated = _by_key(catalogue)
    wanted = _by_key(template)
    for key in translated.keys() - wanted.keys():
        yield f"{key[1]!r} is stale: the source no longer has it."
    for key in wanted:
        message = translated.get(key)
        if message is None or message.fuzzy or not all(_forms(message.string)):
            yield f"{key[1]!r} is not translated."
        else:
            yield from (f"{key[1]!r} {fault}" for fault in _translation_faults(message))
    compiled = path.with_suffix(".mo")
    if not compiled.exists() or _strings(compiled.read_bytes()) != _strings(_compiled(catalogue)):
        yield f"{compiled.name} is older than {path.name}."


def _translation_faults(message: Message) -> Iterator[str]:
    """Yield the end of a sentence for each way in which a translation does not fit its English."""
    english = _forms(message.id)
    allowed = set().union(*map(slots_of, english))
    for number, form in enumerate(_forms(message.string)):
        # "One die" may spell its number out, but a plural must have every slot.
        needed = allowed - {"count"} if message.pluralizable and number == 0 else allowed
        try:
            if not needed <= slots_of(form) <= allowed:
                yield f"has the wrong slots in {form!r}."
        except ValueError:
            yield f"has a stray brace in {form!r}."
        if _count_alt_keys(form) != _count_alt_keys(english[0]):
            yield f"and {form!r} must both have an Alt key, or neither."


def _count_alt_keys(text: str) -> int:
    return text.replace("&&", "").replace("& ", "").count("&")


def _forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """Return a message's one text, or its plural forms."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _by_key(catalogue: Catalog) -> dict[tuple[object, tuple[str, ...]], Message]:
    return {(message.context, _forms(message.id)): message for message in catalogue if message.id}


def _compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def _strings(compiled: bytes) -> dict[object, tuple[str, ...]]:
    """Return a compiled catalogue's translations. Its bytes differ from one tool to another."""
    messages = _by_key(read_mo(BytesIO(compiled)))
    return {key: _forms(message.string) for key, message in messages.items()}


def _report(faults: Iterable[str]) -> None:
    """Print the faults, and exit with 1 if there are any."""
    lines = list(faults)
    for line in lines:
        click.echo(line)
    sys.exit(1 if lines else 0)


@click.group()
def main() -> None:
    """Keep the languages' catalogues in step with the source."""


@main.command()
@click.argument("codes", nargs=-1)
def update(codes: tuple[str, ...]) -> None:
    """Add new messages, drop stale ones, and compile. A new code starts a new catalogue."""
    template = extract_messages()
    for path in catalogue_paths(codes):
        update_catalogue(path, template)


@main.command()
@click.argument("codes", nargs=-1)
def check(codes: tuple[str, ...]) -> None:
    """List the messages that are missing, stale or wrong."""
    template = extract_messages()
    _report(
        f"{path.parent.name}: {fault}"
        for path in catalogue_paths(codes)
        for fault in catalogue_faults(path, template)
    )


@main.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--unmarked", is_flag=True, help="Also list literals that look like words.")
def lint(paths: tuple[Path, ...], unmarked: bool) -> None:
    """List code that would defeat translation."""
    finders = [source_faults, unmarked_words] if unmarked else [source_faults]
    _report(
        f"{file}:{line}: {fault}"
        for path in paths or [SOURCE]
        for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])
        for find in finders
        for line, fault in find(file.read_text(encoding="utf-8"))
    )


if __name__ == "__main__":
    main()
