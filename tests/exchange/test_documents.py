"""Tests importing and exporting characters as Word and LibreOffice files."""

from io import BytesIO

import docx
import pytest

from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.exchange.word_export import characters_docx, docx_path_for_each
from pipkeeper.games import RULESETS
from pipkeeper.rules.campaign import Character
from pipkeeper.store.errors import FileProblem
from support.character_files import FORMATS, trait_bonuses
from support.office_documents import (
    ORLA_DOCX,
    ORLA_ODT,
    document_bytes,
    docx_file,
    odt_file,
    unpacked,
    word_paragraph,
    word_run,
    zipped,
)

HI = word_paragraph(word_run("Hi"))


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.docx", ORLA_DOCX), ("a.odt", ORLA_ODT), ("misnamed.odt", ORLA_DOCX)],
    ids=lambda value: str(value)[:12],
)
def test_styles_tracked_changes_tables_boxes_and_comments(load, name, content):
    ((character, remarks, *_),) = load(content, name)
    sheet = character.sheet
    assert (character.name, character.player, sheet.pool) == ("Orla Venn", "Sam", 7)
    assert sheet.description == "A marsh pilot who never refuses a fare at night."
    assert trait_bonuses(sheet) == [
        ("marsh pilot", 2),
        ("never refuses a fare", 1),
        ("Afraid of bells", 1),
    ]
    assert character.notes == "Is this allowed?"
    assert (
        remarks[-1] == "With no place on the sheet, this went into the notes: “Is this allowed?”."
    )
    assert ["“hidden”" in remark for remark in remarks[:-1]] == [True] * (content == ORLA_DOCX)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda: docx_file(HI + " " * 11_000_000),
            "Unpacked, its text is larger than the limit of 10",
        ),
        (lambda: docx_file("<w:p/>" * 200_000), "limit of 200,000 XML tags"),
        (lambda: docx_file(word_paragraph(word_run("x" * 300_001))), "300,000 characters"),
        (lambda: zipped({f"word/{index}": "" for index in range(2001)}), "limit of 2,000 parts"),
        (lambda: docx_file("<w:sdt>" * 300 + "</w:sdt>" * 300), "damaged"),
        (
            lambda: docx_file(HI, prolog='<!DOCTYPE a [<!ENTITY e SYSTEM "beside.txt">]>'),
            "entities",
        ),
        (lambda: docx_file("<w:p>"), "damaged"),
        (lambda: docx_file(HI)[:-200], "cut short"),
        (lambda: docx_file(""), "no character in it"),
        (lambda: odt_file("<text:p>"), "damaged"),
        (lambda: zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        (lambda: zipped({"xl/workbook.xml": "<a/>"}), "Paste as new characters"),
    ],
)
def test_limits_and_damage_are_named(load, make, cause):
    with pytest.raises(FileProblem, match=cause):
        load(make(), "a.docx")


def test_pictures_are_not_unpacked_and_do_not_count(load):
    parts = unpacked(docx_file(HI)) | {"word/media/huge.bmp": bytes(60_000_000)}
    assert load(zipped(parts), "a.docx")[0].character.sheet.description == "Hi"


def export_to_word(game):
    """Export a sample's first character to Word, and return the character and the document."""
    campaign = sample_snapshot(RULESETS[game]).campaign
    content = characters_docx(FORMATS[game], campaign, campaign.characters[:1])
    return campaign.characters[0], docx.Document(BytesIO(content))


def test_the_advice_gives_the_words_and_dice_and_how_to_mark_a_trait():
    character, document = export_to_word("pool")
    advice = document.paragraphs[1].text
    assert f"of its {character.sheet.words_allowed} words" in advice
    assert f"{character.sheet.pool} dice" in advice
    assert "underline" in advice


@pytest.mark.parametrize("game", RULESETS)
def test_the_advice_does_not_come_back_even_without_its_style(load, game):
    character, document = export_to_word(game)
    document.paragraphs[1].style = "Normal"
    ((back, remarks, *_),) = load(document_bytes(document), "a.docx", game)
    assert (back.name, back.notes, remarks) == (character.name, character.notes, ())
    assert "Pipkeeper" not in repr(back)


def test_words_that_are_typed_after_the_advice_do_come_back(load):
    _, document = export_to_word("pool")
    document.paragraphs[1].add_run(" At last.")
    assert load(document_bytes(document), "a.docx")[0].character.sheet.description.startswith(
        "At last."
    )


def test_namesakes_get_a_file_each(tmp_path):
    party = [
        Character(id=who, name=name, sheet=None) for who, name in enumerate(["A/l", "a l", "A:L"])
    ]
    names = [path.name for path in docx_path_for_each(tmp_path, party)]
    assert names == ["A l.docx", "a l 2.docx", "A L 3.docx"]
