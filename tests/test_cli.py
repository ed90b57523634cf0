"""Tests the `pipkeeper` command: new, import, export, print and odds."""

import json
import subprocess
import sys
from pathlib import Path

import docx
import pytest
from pypdf import PdfReader

from pipkeeper.exchange.pipkeeper_json import VERSION
from pipkeeper.games import RULESETS
from pipkeeper.store.campaign_file import CampaignFile
from support.campaign_files import create_sample
from support.character_files import DOCUMENTS, FILES
from support.command_line import COMMAND, run_expecting_error, run_successfully


@pytest.fixture
def campaign(tmp_path):
    """Create The Pool's sample campaign, and return its path."""
    path = tmp_path / "Zoë’s game.pipkeeper"
    create_sample(path, RULESETS["pool"])
    return path


@pytest.mark.parametrize("game", RULESETS)
def test_new_export_and_print(tmp_path, game):
    path = tmp_path / "a.pipkeeper"
    run_successfully("new", path, "--game", game, "--sample")
    exported = json.loads(run_successfully("export", path))
    assert (exported["format"], exported["version"], exported["game"]) == (
        "pipkeeper",
        VERSION,
        game,
    )
    run_successfully("print", path, "-o", tmp_path / "a.pdf", "--paper", "letter")
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert len(pages) == len(exported["campaign"]["characters"]) > 2
    assert pages[0].mediabox[2:] == [612, 792]


def test_an_empty_campaign_takes_its_file_name_and_prints_only_blank(tmp_path):
    path = tmp_path / "Tides.pipkeeper"
    run_successfully("new", path, "--game", "pool")
    assert json.loads(run_successfully("export", path))["campaign"]["name"] == "Tides"
    assert "--blank" in run_expecting_error("print", path, "-o", tmp_path / "a.pdf")
    run_successfully("print", path, "-o", tmp_path / "a.pdf", "--blank")
    assert len(PdfReader(tmp_path / "a.pdf").pages) == 1


def test_printing_the_other_pages(campaign, tmp_path):
    def printed(*arguments):
        run_successfully("print", campaign, "-o", tmp_path / "a.pdf", "--what", *arguments)
        pages = PdfReader(tmp_path / "a.pdf").pages
        return " ".join(word for page in pages for word in page.extract_text().split())

    assert "Harbour master Crake" in printed("gm")
    assert "Captain Anneke" in printed("notebook")
    assert "The full ledger" in printed("chronicle", "--ledger")
    assert "The chronicle" in printed("chronicle", "--dice")
    both = ("--what", "chronicle", "--dice", "--ledger")
    assert "cannot be used together" in run_expecting_error(
        "print", campaign, "-o", tmp_path / "b.pdf", *both
    )
    for clash in (["--what", "gm", "--blank"], ["--ledger"], ["--dice"]):
        assert "only with --what" in run_expecting_error(
            "print", campaign, "-o", tmp_path / "b.pdf", *clash
        )


def test_one_character_is_exported_with_only_their_portrait(campaign, tmp_path):
    run_successfully("export", campaign, "--character", "wick", "-o", tmp_path / "wick.json")
    exported = json.loads((tmp_path / "wick.json").read_bytes())
    assert [character["name"] for character in exported["characters"]] == ["Wick"]
    assert list(exported["portraits"]) == [exported["characters"][0]["portrait"]]


def test_failures_name_the_file_and_change_nothing(campaign, tmp_path):
    before = campaign.read_bytes()
    missing = tmp_path / "none.pipkeeper"
    for arguments, path, cause in [
        (["new", campaign, "--game", "pool"], campaign, "already exists"),
        (["new", tmp_path / "a.txt", "--game", "pool"], "a.txt", "must end in .pipkeeper"),
        (["export", missing], missing, "no such file"),
        (["export", campaign, "--character", "Bo"], campaign, "No character is called “Bo”"),
        (["export", campaign, "-o", campaign], campaign, "will not be overwritten"),
        (["print", campaign, "-o", tmp_path / "no" / "a.pdf"], "a.pdf", "no such file or folder"),
        (["new", missing, "--game", "chess"], "--game", "chess"),
    ]:
        line = run_expecting_error(*arguments)
        assert str(path) in line
        assert cause in line
    assert campaign.read_bytes() == before
    assert [path for path in tmp_path.iterdir() if path.is_file()] == [campaign]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_says_so(campaign):
    assert "no display" in run_expecting_error(campaign)
    assert "no display" in run_expecting_error()


def test_the_odds_command_answers_for_each_game():
    assert json.loads(run_successfully("odds", "pool", "--dice", 2, "--json")) == {
        "success": "11/36"
    }
    assert run_successfully("odds", "pool", "--dice", 40) == "Success: >99%\n"
    wagered = run_successfully("odds", "blooded", "--dice", 5, "--wager", 2, "--json")
    assert json.loads(wagered) == {"success": "5/8"}
    ashes = ["odds", "ashes", "--discipline", 1, "--primal", 0, "--break", 0, "--pain", 1]
    assert json.loads(run_successfully(*ashes, "--json")) == {
        "success": "3/4",
        "dominant": {"discipline": "7/12", "primal": "0", "break": "0", "pain": "5/12"},
    }
    assert "--primal 1" in run_expecting_error(*ashes, "--knack", "minor")
    assert "--wager" in run_expecting_error("odds", "blooded", "--dice", 2, "--wager", 2)


def test_import_is_all_or_none_and_markdown_imports_again(campaign, tmp_path):
    before = campaign.read_bytes()
    assert "foundry.json: It is for Ashes" in run_expecting_error(
        "import", campaign, FILES / "mara.md", FILES / "foundry.json"
    )
    assert campaign.read_bytes() == before
    assert run_successfully("import", campaign, FILES / "mara.md") == "Added Zoë Voss.\n"
    markdown = run_successfully(
        "export", campaign, "--format", "markdown", "--character", "Zoë Voss"
    )
    assert markdown == (FILES / "mara.md").read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
@pytest.mark.parametrize("command", [["export"], ["odds", "pool", "--dice", "2"], ["--help"]])
def test_a_full_standard_output_is_one_line(campaign, command):
    arguments = [*command, campaign] if command == ["export"] else command
    with Path("/dev/full").open("w") as full:
        process = subprocess.run(
            [*COMMAND, *arguments],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (process.returncode, process.stderr) == (
        1,
        "pipkeeper: standard output: The disk is full.\n",
    )


def test_a_sheet_goes_home_and_comes_back_as_an_update(tmp_path):
    path, home, other = (tmp_path / name for name in ("a.pipkeeper", "home.docx", "Bo.md"))
    other.write_text("A <u>giant</u> (+4).")
    run_successfully("new", path, "--game", "pool")
    assert "Bo.md: The bonuses of Bo cost 16 dice" in run_expecting_error(
        "import", path, other, "--update"
    )
    other.write_text("A giant.")
    run_successfully("import", path, FILES / "mara.md")
    run_successfully("export", path, "--format", "docx", "-o", home)
    assert run_successfully("import", path, home, "--update") == "Zoë Voss is unchanged.\n"

    document = docx.Document(home)
    document.paragraphs[2].add_run("Sings").underline = True
    bonus = document.paragraphs[2].add_run(" (+3)")
    document.save(home)
    before = path.read_bytes()
    assert "home.docx: Zoë Voss cannot be updated" in run_expecting_error(
        "import", path, other, home, "--update"
    )
    assert path.read_bytes() == before
    bonus.text = " (+2)"
    document.save(home)
    assert "The pool goes from 7 to 3." in run_successfully("import", path, other, home, "--update")
    assert "Added Zoë Voss (2)" in run_successfully("import", path, home)
    party = json.loads(run_successfully("export", path))["campaign"]["characters"]
    assert [character["sheet"]["pool"] for character in party] == [3, 12, 7]


def test_word_files_need_a_file_or_a_folder(campaign, tmp_path):
    assert "-o" in run_expecting_error("export", campaign, "--format", "docx")
    run_successfully("export", campaign, "--format", "docx", "-o", tmp_path)
    assert len(list(tmp_path.glob("*.docx"))) == 4


def test_an_update_that_loses_a_paid_trait_says_so_first(tmp_path):
    path, sheet, other = (tmp_path / name for name in ("a.pipkeeper", "Ilsa.md", "Bo.md"))
    run_successfully("new", path, "--game", "pool")
    sheet.write_text("She is a <u>pilot</u> (+2) who <u>sings</u>.\n\nPool: 7")
    run_successfully("import", path, sheet)
    sheet.write_text("She is a pilot who <u>sings</u>.")
    other.write_text("He is a <u>giant</u> from the north.")
    before = run_successfully("export", path, "--format", "markdown")
    assert run_successfully("import", path, other, sheet, "--update").splitlines() == [
        "Warning: this update takes something from Ilsa. “pilot” is no longer a trait, and the "
        "dice for its +2 do not come back. Undo, in the window, takes the import back.",
        "Added Bo.",
        "Updated Ilsa.",
    ]
    with CampaignFile(path, RULESETS) as file:
        file.undo()
    assert run_successfully("export", path, "--format", "markdown") == before


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.docx", (DOCUMENTS / "strict.docx").read_bytes()[:5000], "damaged or cut short"),
        ("cut.odt", (DOCUMENTS / "hidden.odt").read_bytes()[:5000], "damaged or cut short"),
        ("cut.json", (FILES / "fari.json").read_bytes()[:200], "JSON is broken"),
        ("deep.html", b"<div>" * 5000 + b"Ilsa", "nested deeper"),
        ("escape.md", b'---\ntitle: "\\UFFFFFFFF"\n---\nA pilot.', "not valid YAML"),
        ("noise.txt", bytes(range(256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause_and_changes_nothing(campaign, name, content, cause):
    before, bad = campaign.read_bytes(), campaign.with_name(name)
    bad.write_bytes(content)
    line = run_expecting_error("import", campaign, FILES / "mara.md", bad, "--update")
    assert f"{name}: " in line
    assert cause in line
    assert campaign.read_bytes() == before
