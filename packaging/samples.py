"""Helps to translate the samples, so that nobody has to count letters or dice.

python packaging/samples.py open CODE      copy the English if need be, and mark the traits
python packaging/samples.py close CODE     take the marks out, and apply the language's edition

While they are open, each trait in a story of The Pool stands between marks with its id, as in
"She <2>reads the weather</2>."
"""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import msgspec

from pipkeeper.bundled import resource_path
from pipkeeper.exchange.adventure.contents import MANIFEST
from pipkeeper.games import RULESETS
from pipkeeper.i18n.languages import ENGLISH, language_codes, use_language
from pipkeeper.labels.lookup import labels_of

_MARKED_TRAIT = re.compile(r"<(\d+)>(.+?)</\1>")
_MARK = re.compile(r"</?\d+>")


@contextmanager
def edited(path: Path) -> Iterator[Any]:
    """Yield a file's JSON, and write it back unless something goes wrong."""
    try:
        document = json.loads(path.read_bytes())
        yield document
    except ValueError as error:
        raise click.ClickException(f"{path}: {error}") from error
    path.write_bytes((json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode())


def mark_traits(sheet: dict[str, Any]) -> None:
    """Put marks around each trait in a story, unless they are there already."""
    story = sheet["description"]
    if not _MARK.search(story):
        for trait in reversed(sheet["traits"]):
            start, end, number = trait["start"], trait["end"], trait["id"]
            story = f"{story[:start]}<{number}>{story[start:end]}</{number}>{story[end:]}"
    sheet["description"] = story


def place_traits(sheet: dict[str, Any]) -> None:
    """Move each trait to the words between its marks, and take the marks out."""
    story = sheet["description"]
    if not _MARK.search(story):
        return
    traits = {trait["id"]: trait for trait in sheet["traits"]}
    found = list(_MARKED_TRAIT.finditer(story))
    if sorted(int(match[1]) for match in found) != sorted(traits):
        raise ValueError(f"the story must mark each of the traits {sorted(traits)} once")
    sheet["traits"] = []
    for match in found:
        start = len(_MARK.sub("", story[: match.start()]))
        sheet["traits"].append(
            traits[int(match[1])] | {"start": start, "end": start + len(match[2])}
        )
    sheet["description"] = _MARK.sub("", story)


def open_samples(folder: Path) -> None:
    """Copy each English sample that a language lacks, without portraits, and mark the traits."""
    for game in RULESETS:
        if not (folder / game).exists():
            shutil.copytree(resource_path("samples", game), folder / game)
        for path in (folder / game).glob("characters/*.json"):
            with edited(path) as document:
                document.pop("portraits", None)
                document["characters"][0]["portrait"] = ""
                if game == "pool":
                    mark_traits(document["characters"][0]["sheet"])


def close_samples(folder: Path) -> None:
    """Place the traits, and put the samples under the present language's first editions."""
    for game, rules in RULESETS.items():
        if editions := labels_of(rules).editions:
            with edited(folder / game / MANIFEST) as manifest:
                manifest["house_rules"] = msgspec.to_builtins(editions[0].house_rules)
    house_rules = labels_of(RULESETS["pool"]).editions[0].house_rules
    for path in sorted(folder.glob("pool/characters/*.json")):
        with edited(path) as document:
            sheet = document["characters"][0]["sheet"]
            place_traits(sheet)
            spent = sum(trait["paid"] for trait in sheet["traits"])
            sheet["pool"] = house_rules.starting_dice - spent
            sheet["words_allowed"] = house_rules.starting_words


@click.command(help=__doc__)
@click.argument("step", type=click.Choice(["open", "close"]))
@click.argument("code")
def main(step: str, code: str) -> None:
    if code == ENGLISH or code not in language_codes():
        raise click.ClickException(f"“{code}” has no catalogue. Start one with catalogues.py.")
    use_language(code)
    (open_samples if step == "open" else close_samples)(resource_path("languages", code, "samples"))


if __name__ == "__main__":
    main()
