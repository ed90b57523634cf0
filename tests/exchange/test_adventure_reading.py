"""Tests how notes, folders and zips are read, and that nothing outside them is."""

import sys
import zipfile

import pytest

from pipkeeper.exchange.adventure import note_text, sources, vocabulary
from pipkeeper.exchange.adventure.judgement import is_plainly_a_note, looks_like_note
from pipkeeper.exchange.samples import sample_campaign
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.notes.links import PageDirectory
from pipkeeper.store.errors import FileProblem
from support.vaults import NOTES, pages_by_title, png, read, write_vault

either_container = pytest.mark.parametrize("container", ["Vault", "Vault.zip"])


@pytest.fixture
def note_of(tmp_path):
    """Return a function that reads one note, in a folder with two pictures."""

    def note_of(content, name="Ansel.md"):
        files = {name: content, "art/a.png": png("red"), "art/b b.png": png("blue")}
        (note,) = read(write_vault(tmp_path / "Vault", files)).notes
        return note

    return note_of


def test_the_example_vault():
    adventure = read(NOTES / "vault")
    pages = pages_by_title(adventure)
    assert {title: page.kind for title, page in pages.items()} == {
        "Ash Hounds": "threat",
        "Cinder Ford": "place",
        "Mother Sallow": "person",
        "Session 1 prep": "note",
        "The Glass Cathedral": "place",
    }
    assert pages["Ash Hounds"].dice == 6
    assert [title for title, page in pages.items() if page.picture] == ["Cinder Ford"]
    assert pages["Cinder Ford"].secret.startswith("The well is dry because")
    assert pages["Mother Sallow"].secret == (
        "She is Wren's mother and burned the old village.\n\nreveal in session 2"
    )
    public = " ".join(page.text for page in pages.values())
    assert not any(words in public for words in ("sells the water", "Wren", "session 2", "#threat"))
    directory = PageDirectory(pages.values())
    assert directory.find("Sallow").title == "Mother Sallow"
    assert directory.find("The Houndmaster") is None
    assert not adventure.remarks
    assert not any(note.remarks or note.page.revealed for note in adventure.notes)


def test_the_example_file_is_one_page_or_one_for_each_heading():
    (whole,) = read(NOTES / "one-file.md").notes
    assert whole.can_split
    assert whole.page.secret == "The miller opened the sluice on purpose."
    assert "miller" not in whole.page.text
    parts = pages_by_title(read(NOTES / "one-file.md", split={whole.file}))
    assert list(parts) == ["one-file", "The landing", "The weir"]
    assert parts["The weir"].secret == whole.page.secret
    assert parts["The weir"].text.startswith("White water")


@pytest.mark.parametrize(
    "hidden",
    [
        "%%\n## Plot\nMARK\n%%",
        "## Secret\nMARK\n### Plot\nMARK",
        "# GM only\n## Plot\nMARK\n# Three",
        "> [!secret]\n> ## Plot\n> MARK",
        "Secret:\n\nMARK",
        "## Three %%MARK%%",
    ],
)
def test_splitting_never_lets_a_secret_out(tmp_path, hidden):
    path = write_vault(tmp_path, {"a.md": f"## One\nx\n\n{hidden}\n\n## Two\ny"}) / "a.md"
    pages = pages_by_title(read(path, split={"a.md"}))
    assert {"One", "Two"} <= set(pages) <= {"One", "Two", "Three"}
    assert not any("MARK" in page.text for page in pages.values())
    assert any("MARK" in page.secret for page in pages.values())


@pytest.mark.parametrize(
    ("front_matter", "field", "value"),
    [
        ("Type: NPC", "kind", "person"),
        ("tags: [dnd, world/locations]", "kind", "place"),
        ("tags:\n  - '#monster'", "kind", "threat"),
        ("tags: #encounter", "kind", "scene"),
        ("tags: [#npc, #town]", "kind", "person"),
        ("NoteType: NPC", "kind", "person"),
        ("type:\xa0npc", "kind", "person"),
        ("aliases:\n\xa0\xa0-\xa0Boy", "aliases", ("Boy",)),
        ("kind: note\ntags: npc", "kind", "note"),
        ("pain: '4'", "dice", 4),
        ("lethal: Yes", "lethal", True),
        ("pinned: true", "pinned", True),
        ("aliases: No, 007", "aliases", ("No", "007")),
        ("aspects:\n- Old, and tired", "aspects", ("Old, and tired",)),
        ("title: 1984", "title", "1984"),
        ("title: The boy", "aliases", ("Ansel",)),
        ("title: Act 1: The boy", "title", "Act 1: The boy"),
        ("name: ansel", "secret", ""),
        ("aliases:\ncssclasses: wide\nrace: null", "secret", ""),
    ],
)
def test_front_matter(note_of, front_matter, field, value):
    note = note_of(f"---\n{front_matter}\n---\nWords.")
    assert (getattr(note.page, field), note.page.text, note.remarks) == (value, "Words.", ())


@pytest.mark.parametrize(
    "entry",
    [
        "motive: revenge",
        "dice: 2d6",
        "dice: -1",
        "name: The Duke",
        "lethal: maybe",
        "a: [b",
        "x: !!python/name:id z",
    ],
)
def test_a_property_that_is_not_understood_is_kept_in_the_secret(note_of, entry):
    note = note_of(f"---\n{entry}\nkind: place\n---\nWords.")
    assert (note.page.kind, note.page.text, note.page.secret) == ("place", "Words.", entry)
    assert entry.partition(":")[0] in note.remarks[0]


@pytest.mark.parametrize(
    ("body", "text", "secret"),
    [
        (
            "Tall.\n\n## The traitor\n%%Yes.%%\n## Hat\nRed.",
            "Tall.\n\n## Hat\nRed.",
            "## The traitor\n\nYes.",
        ),
        (
            "Tall.\n# Ties\n## Kin\n```dataview\nLIST\n```",
            "Tall.",
            "# Ties\n## Kin\n```dataview\nLIST\n```",
        ),
        (
            "Tall.\n\n```statblock\nhp: 9\n```\n\nThin.",
            "Tall.\n\nThin.",
            "```statblock\nhp: 9\n```",
        ),
        ("<!-- IQ: =this.age -->Nine<!-- /IQ --> <!-- or ten -->", "Nine", "or ten"),
        ("# Ansel\n%%Yes.%%", "", "Yes."),
        ("Tall.\n## Act 1\n## Act 2", "Tall.\n## Act 1\n## Act 2", ""),
        ("A.\n## Hat\n%%Yes.%%\n## Hat\nRed.", "A.\n## Hat\n## Hat\nRed.", "Yes."),
        ("```\nA riddle.\n```", "```\nA riddle.\n```", ""),
    ],
)
def test_players_get_no_plugins_code_and_no_heading_of_a_secret(note_of, body, text, secret):
    page = note_of(body).page
    assert (page.text, page.secret) == (text, secret)


def test_a_line_with_a_query_is_kept_in_the_secret_with_a_remark(note_of):
    note = note_of("- Tall\n- Race: `= this.race`\n- `= 3` dice\n- Seen: `$= dv.current().day`")
    assert note.page.text == "- Tall\n- `= 3` dice"
    assert note.page.secret == "- Race: `= this.race`\n\n- Seen: `$= dv.current().day`"
    assert "dataview" in note.remarks[0]


def test_kinds_and_templates_are_read_in_every_language(tmp_path, monkeypatch):
    french = {
        "kind, type": "Catégorie, type",
        "scene, encounter, event": "scène, rencontre, place",
        "template, templates": "modèle",
    }
    monkeypatch.setattr(
        vocabulary, "in_every_language", lambda _, words: [words, french.get(words, words)]
    )
    for name, function in vars(vocabulary).copy().items():
        if hasattr(function, "cache_clear"):
            monkeypatch.setattr(vocabulary, name, function.__wrapped__)
    monkeypatch.setattr(note_text, "kind_keys", vocabulary.kind_keys)
    files = {
        "a.md": "---\ncatégorie: Rencontre\n---\n",
        "02 Scènes/b.md": "",
        "c.md": "#place",
        "z_Modeles/d.md": "",
    }
    pages = pages_by_title(read(write_vault(tmp_path / "Vault", files)))
    assert {title: page.kind for title, page in pages.items()} == {
        "a": "scene",
        "b": "scene",
        "c": "place",
    }


@pytest.mark.parametrize(
    "properties",
    [
        "dice: 4\nlethal: yes\naspects: Proud, Old",
        "Würfel: 4\nTödlich: Ja\nAspekte: Proud, Old",
        "dolor: 4\nletal: sí\naspectos: Proud, Old",
        "Dés: 4\nMortel: oui\nAspects: Proud, Old",
        "dadi: 4\nletale: si\naspetti: Proud, Old",
    ],
)
def test_what_a_page_brings_into_a_roll_is_read_in_every_language(note_of, properties):
    page = note_of(f"---\nkind: threat\n{properties}\n---\nIt waits.").page
    assert (page.dice, page.lethal, page.aspects, page.secret) == (4, True, ("Proud", "Old"), "")


def test_a_dividing_line_is_not_front_matter(note_of):
    assert note_of("---\nIt rains.\n\n---\nIt stops.").page.text.count("---") == 2


def test_a_folder_names_the_kind_if_nothing_else_does(note_of):
    assert note_of("Words.", "02 NPCs/Ansel.md").page.kind == "person"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_windows_line_ends(note_of, encoding):
    text = "---\r\nkind: person\r\n---\r\nLe père Noël est déjà là.\r\n%%Très méchant.%%"
    page = note_of(text.encode(encoding)).page
    assert (page.kind, page.text) == ("person", "Le père Noël est déjà là.")
    assert page.secret == "Très méchant."


def test_pictures_in_the_text_and_the_secret(note_of):
    note = note_of("See ![[A.png|200]] here.\n\n> [!secret]\n> ![map](art/b%20b.png)")
    assert [name for name, _ in note.page.inline_pictures] == ["A.png", "art/b b.png"]
    assert {key for _, key in note.page.inline_pictures} == set(note.pictures)
    assert (len(note.pictures), note.page.picture) == (2, "")


def test_a_missing_main_picture_keeps_its_place_in_the_text(note_of):
    note = note_of("![[lost.png]]\n\nWords.")
    assert note.page.text == "![[lost.png]]\n\nWords."
    assert "lost.png" in note.remarks[0]


@either_container
def test_an_apps_own_folders_and_templates_are_skipped(tmp_path, container):
    skipped = [".obsidian/a.md", ".trash/a.md", "__MACOSX/a.md", "._a.md", "z_Templates/a.md"]
    files = dict.fromkeys([*skipped, "Moulds/a.md", "Temple/Altar.md", "Ansel.md"], "Words.")
    files[".obsidian/templates.json"] = '{"folder": "Moulds"}'
    adventure = read(write_vault(tmp_path / container, files))
    assert [note.source for note in adventure.notes] == ["Vault/Ansel.md", "Vault/Temple/Altar.md"]
    assert adventure.remarks == (
        "Templates and drawings are left out: Moulds/a.md and z_Templates/a.md.",
    )


@either_container
@pytest.mark.parametrize(
    "name", ["../out.png", "{}/out.png", "file://{}/out.png", "a/../../out.png"]
)
def test_no_picture_is_read_from_outside(tmp_path, container, name):
    (tmp_path / "out.png").write_bytes(png("red"))
    name = name.format(tmp_path.as_posix())
    files = {"a.md": f"![[{name}]] and ![](<{name}>)"}
    (note,) = read(write_vault(tmp_path / container, files)).notes
    assert not note.pictures
    assert "outside what was chosen" in note.remarks[0]


def test_a_note_chosen_alone_brings_only_the_pictures_chosen_with_it(tmp_path):
    write_vault(tmp_path, {"a.md": "![[a.png]]", "a.png": png("red")})
    assert not read(tmp_path / "a.md").notes[0].pictures
    assert read(tmp_path / "a.md", tmp_path / "a.png").notes[0].page.picture


@pytest.mark.skipif(sys.platform == "win32", reason="Making a link needs special rights.")
def test_symbolic_links_are_not_followed(tmp_path):
    outside = write_vault(tmp_path / "outside", {"b.md": "Private.", "b.png": png("red")})
    vault = write_vault(tmp_path / "Vault", {"a.md": "![[b.png]]"})
    for name, target in (("b.md", "b.md"), ("b.png", "b.png"), ("more", ".")):
        (vault / name).symlink_to(outside / target)
    adventure = read(vault)
    assert [(note.page.title, note.pictures) for note in adventure.notes] == [("a", {})]
    assert "b.md, b.png and more" in adventure.remarks[0]


def test_a_zips_links_and_paths_that_lead_out_are_left_out(tmp_path):
    link = zipfile.ZipInfo("link.md")
    link.external_attr = 0o120777 << 16
    files = dict.fromkeys(["a.md", "../b.md", "/c.md", "C:\\d.md", link], "Words.")
    assert list(pages_by_title(read(write_vault(tmp_path / "a.zip", files)))) == ["a"]


@pytest.mark.parametrize(
    "limit", ["MOST_PAGES", "MOST_FILES", "LARGEST_NOTE", "MOST_TEXT", "LARGEST_UNPACKED"]
)
def test_a_limit_is_refused_before_any_note_is_read(tmp_path, monkeypatch, limit):
    path = write_vault(tmp_path / "a.zip", {f"{n}.md": "Words." for n in range(4)})
    monkeypatch.setattr(sources, limit, 3)
    with pytest.raises(FileProblem, match="more than the limit"):
        read(path, progress=lambda *_: pytest.fail("A note was read."))


def test_the_limit_on_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MOST_PICTURE_BYTES", 10)
    with pytest.raises(FileProblem, match="MB of pictures"):
        read(write_vault(tmp_path, {"a.md": "![[a.png]]", "a.png": png("red")}))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", b"PK\x03\x04 cut short", "The zip is damaged"),
        ("a.pdf", b"%PDF", "only from .md"),
        ("a.md", png("red"), "not text"),
        ("a.png", png("red"), "no Markdown notes"),
    ],
    ids=["zip", "pdf", "binary", "picture"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FileProblem, match=cause):
        read(tmp_path / name)


def test_progress_is_told_and_may_cancel():
    steps = []
    read(NOTES / "vault", progress=lambda *step: steps.append(step))
    assert steps == [(done, 5) for done in range(6)]
    with pytest.raises(ZeroDivisionError):
        read(NOTES / "vault", progress=lambda done, _: 1 / (done - 2))


@pytest.mark.parametrize("game", GAMES)
def test_notes_are_told_from_characters(tmp_path, game):
    formats = GAMES[game].formats()
    assert all(looks_like_note(path, formats) for path in NOTES.rglob("*.md"))
    sheet = characters_markdown(formats, sample_campaign(RULESETS[game]).characters[:1])
    write_vault(tmp_path, {"a.md": sheet, "b.md": f"{sheet}\nSee [[Ansel]]."})
    assert not looks_like_note(tmp_path / "a.md", formats)
    assert not is_plainly_a_note(tmp_path / "b.md", formats)
