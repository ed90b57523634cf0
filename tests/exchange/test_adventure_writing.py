"""Tests that an exported adventure reads back the same, and never harms other files."""

import random
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from pipkeeper.bundled import resource_path
from pipkeeper.exchange.adventure.note_text import pictures_named_in
from pipkeeper.exchange.adventure.plan import adventure_snapshot
from pipkeeper.exchange.adventure.writing import write_adventure
from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.games import RULESETS
from pipkeeper.rules.notebook_page import PAGE_KINDS, Page
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.snapshot import Snapshot, portrait_key
from support.vaults import png, read, write_vault

TITLES = [
    *("Ansel", "ansel", "Ansel 2", "", " ", "Who? Me: yes/no", "CON", "nul.txt", ".hidden", ".."),
    *("../up", "Père", "Pe\u0300re", "城" * 200, "true", "null", "1984", "a.md", "#1 [x]", "'"),
    *("Templates", "a.excalidraw", " spaced ", "🎲", "---", "100%", "two\nlines", "a\tb", "~"),
]
LINES = [
    *("Words.", "", "", "  indented ", "# Ansel", "## Secret", "%%aside%%", "%%", "---", "```"),
    *("> [!secret]", "> quoted", ">", "#npc", "kind: threat", "Secret: yes", "- [ ] task", "\t"),
    *("![[map.png]]", "![[Map.png|20]]", "![a](art/my%20map.jpg)", "![](../up.png)", "é 城"),
    *("![[Templates/a#b.png]]", "![](blob)", "[[Ansel|him]]", "<!-- a -->"),
]
PHRASES = ["Sallow", "Old, tired", "no", "007", "a: b", "[[x]]", "#1", "null", "- x", "it's"]


def random_snapshot(chance):
    sample = sample_snapshot(chance.choice(list(RULESETS.values())))
    pictures = {portrait_key(image): image for image in map(png, ("red", "blue", "green"))}
    pages = []
    for page_id in range(1, 16):
        text, secret = ("\n".join(chance.choices(LINES, k=chance.randrange(5))) for _ in "ab")
        names = dict.fromkeys([*pictures_named_in(text), *pictures_named_in(secret)])
        pages.append(
            Page(
                id=page_id,
                kind=chance.choice(PAGE_KINDS),
                title=chance.choice(TITLES),
                text=text,
                secret=secret,
                picture=chance.choice(["", "", *pictures]),
                pinned=chance.random() < 0.3,
                dice=chance.randrange(4),
                lethal=chance.random() < 0.3,
                aspects=tuple(chance.sample(PHRASES, chance.randrange(3))),
                aliases=tuple(chance.sample(PHRASES, chance.randrange(3))),
                inline_pictures=tuple(
                    (name, chance.choice(list(pictures))) for name in names if chance.random() < 0.9
                ),
            )
        )
    campaign = replace(sample.campaign, notebook=tuple(pages))
    for character in campaign.characters:
        campaign = campaign.with_character(character.id, name=chance.choice(TITLES[:8]))
    return Snapshot(sample.rules, campaign, {**sample.portraits, **pictures})


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("seed", range(40))
def test_an_export_reads_back_as_the_same_campaign(tmp_path, seed):
    snapshot = random_snapshot(random.Random(seed))
    path = tmp_path / ("Out.zip" if seed % 2 else "Out")
    write_adventure(path, snapshot)
    adventure = read(path)
    again = adventure_snapshot(adventure, RULESETS[adventure.game])
    pages = [
        replace(page, source="", source_kind="note", source_digest="")
        for page in again.campaign.notebook
    ]
    for page, original in zip(pages, snapshot.campaign.notebook, strict=True):
        assert page == original
    assert replace(again.campaign, notebook=tuple(pages)) == snapshot.campaign
    assert again.portraits.items() <= snapshot.portraits.items()
    assert {page.picture for page in pages} <= {"", *again.portraits}
    if path.is_dir():
        names = list(files_in(path))
        assert len({name.casefold() for name in names}) == len(names)
        assert not any(re.search(r'[<>:"\\|?*#^\[\]]|(^|/)(\.|(?i:con|nul)\.)', n) for n in names)


@pytest.mark.parametrize("game", RULESETS)
def test_each_sample_is_just_what_its_export_would_be(tmp_path, game):
    write_adventure(tmp_path / "Out", sample_snapshot(RULESETS[game]))
    exported, shipped = files_in(tmp_path / "Out"), files_in(resource_path("samples", game))
    assert exported.keys() == shipped.keys()
    assert all(exported[name] == shipped[name] for name in shipped if name.endswith(".md"))


def test_a_page_is_written_as_obsidian_reads_it(tmp_path):
    rules, image = RULESETS["ashes"], png("red")
    page = Page(
        id=1, kind="threat", title="Toll", text="Grey.", secret="a\n\nb", picture="k", dice=3
    )
    campaign = replace(rules.new_campaign("Road"), notebook=(page,))
    write_adventure(tmp_path / "Out", Snapshot(rules, campaign, {"k": image}))
    files = files_in(tmp_path / "Out")
    assert files["pictures/Toll.png"] == image
    assert files["Toll.md"].decode() == (
        "---\nkind: threat\ndice: 3\norder: 1\npicture: '[[pictures/Toll.png]]'\n---\n"
        "![[pictures/Toll.png]]\n\nGrey.\n\n> [!secret]\n> a\n>\n> b\n"
    )


@pytest.mark.parametrize("name", ["Mine", "Mine.zip", "Mine/a.md"])
def test_other_files_are_never_overwritten(tmp_path, name):
    for container in ("Mine", "Mine.zip"):
        write_vault(tmp_path / "here" / container, {"a.md": "Mine."})
    before = files_in(tmp_path / "here")
    with pytest.raises(FileProblem):
        write_adventure(tmp_path / "here" / name, sample_snapshot(RULESETS["pool"]))
    assert files_in(tmp_path / "here") == before


def test_an_empty_folder_is_filled_and_an_earlier_zip_is_replaced(tmp_path, monkeypatch):
    (tmp_path / "Out").mkdir()
    monkeypatch.chdir(tmp_path / "Out")
    for name, game in (("Out", "ashes"), ("a.zip", "pool"), ("a.zip", "ashes")):
        write_adventure(tmp_path / name, sample_snapshot(RULESETS[game]))
    assert read(Path()).game == read(tmp_path / "a.zip").game == "ashes"


@pytest.mark.parametrize("name", ["Out", "Out.zip"])
def test_an_export_that_is_stopped_leaves_nothing(tmp_path, name):
    (tmp_path / "here").mkdir()
    snapshot = sample_snapshot(RULESETS["pool"])
    with pytest.raises(ZeroDivisionError):
        write_adventure(tmp_path / "here" / name, snapshot, progress=lambda done, _: 1 / (done - 5))
    assert not list((tmp_path / "here").iterdir())
