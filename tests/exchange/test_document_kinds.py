"""Tests that Word, OpenDocument and HTML files are read as their own programs show them."""

import pytest

from pipkeeper.exchange.import_plan import default_choices, plan_import
from pipkeeper.store.errors import FileProblem
from support.character_files import (
    DOCUMENTS,
    FORMATS,
    campaign_with,
    read_characters,
    trait_bonuses,
)
from support.office_documents import (
    UNDERLINE,
    docx_file,
    odt_file,
    odt_style,
    word_paragraph,
    word_run,
    word_style,
)

PILOT = "She is a river pilot"
FEARS = f"{PILOT} who fears deep water."
UNDERLINE_STYLE = f"<w:rPr>{UNDERLINE}</w:rPr>"


@pytest.mark.parametrize(
    ("name", "story", "remark"),
    [
        ("u-without-val.docx", FEARS, ""),
        ("deleted-paragraph-mark.docx", FEARS, ""),
        ("word-tracked.html", f"{PILOT}. Last winter she moved north.", ""),
        ("emoji.docx", f"{FEARS} Her flag shows 🐟 and points north.", "1 symbol"),
        ("double-strike.docx", f"{FEARS} She sings.", "“owes the ferryman”"),
        ("hidden.odt", f"{PILOT}.", "“She sank the mail boat”"),
        ("placeholder.docx", FEARS, "“Type a name in this box”"),
        ("field-link.docx", f"{FEARS} She sails the Grey Delta.", ""),
        ("dropcap.docx", f"{PILOT}.", ""),
        ("strict.docx", FEARS, ""),
    ],
)
def test_each_example(name, story, remark):
    (imported,) = read_characters("pool", DOCUMENTS / name)
    character, sheet = imported.character, imported.character.sheet
    assert (character.name, character.notes, sheet.description) == ("Ilsa Brand", "", story)
    assert (trait_bonuses(sheet), sheet.pool) == ([("river pilot", 2)], 7)
    assert [remark in each for each in imported.remarks] == ([True] if remark else [])


def test_underlines_with_no_value_leave_a_paid_trait_alone(load):
    campaign = campaign_with(
        "pool",
        load(
            f"# Ilsa Brand\n\n{FEARS}\n\nPool: 7".replace("river pilot", "<u>river pilot</u> (+2)")
        ),
    )
    back = read_characters("pool", DOCUMENTS / "u-without-val.docx")
    assert (
        plan_import(campaign, FORMATS["pool"], default_choices(campaign, back, True)).campaign
        == campaign
    )


@pytest.mark.parametrize(
    ("charset", "codec", "name"),
    [
        ("windows-1254", "cp1254", "Ayşe"),
        ("ISO-8859-7", "iso8859-7", "Ελένη"),
        ("koi8-r", "koi8-r", "Ирина"),
        ("Shift_JIS", "cp932", "花子①"),
        ("euc-kr", "cp949", "민서"),
        ("iso-8859-1", "cp1252", "D’Œuf"),
    ],
)
@pytest.mark.parametrize(
    "meta",
    ['<meta charset="{}">', '<META HTTP-EQUIV=Content-Type CONTENT="text/html; charset={}">'],
)
def test_a_declared_charset_holds(load, meta, charset, codec, name):
    page = f"<html><head>{meta.format(charset)}</head><h1>{name}</h1><p>A <u>pilot</u> (+2).</p>"
    (imported,) = load(page.encode(codec), "a.html")
    assert (imported.character.name, imported.remarks) == (name, ())


def test_a_word_file_with_a_password_is_told_so(load):
    locked = (
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(1200) + "EncryptedPackage".encode("utf-16-le")
    )
    with pytest.raises(FileProblem, match="password"):
        load(locked, "a.docx")


def sheet_of(load, content, name):
    """Return the story and the wording of each trait in a file."""
    sheet = load(content, name)[0].character.sheet
    return sheet.description, [wording for wording, _bonus in trait_bonuses(sheet)]


@pytest.mark.parametrize(
    ("properties", "styles", "is_trait"),
    [
        ('<w:u w:val="wave"/>', "", True),
        ('<w:u w:color="000000"/>', "", False),
        (f"<w:rPrChange>{UNDERLINE_STYLE}</w:rPrChange>", "", False),
        ('<w:rStyle w:val="T"/><w:u/>', word_style("T", "Trait", UNDERLINE_STYLE), True),
        ('<w:rStyle w:val="T"/>', word_style("T", "Blinking", UNDERLINE_STYLE), True),
        ('<w:rStyle w:val="T"/>', word_style("T", "FollowedHyperlink", UNDERLINE_STYLE), False),
        ('<w:rStyle w:val="T"/>', word_style("T", "Internet Link", UNDERLINE_STYLE), False),
        (f'{UNDERLINE}<w:dstrike w:val="0"/><w:vanish w:val="off"/><w:webHidden/>', "", True),
    ],
)
def test_what_underlines_in_word(load, properties, styles, is_trait):
    body = word_paragraph(
        word_run("She is a ") + word_run("river pilot", properties) + word_run(".")
    )
    expected = (f"{PILOT}.", ["river pilot"] if is_trait else [])
    assert sheet_of(load, docx_file(body, styles), "a.docx") == expected


def test_two_word_styles_that_strike_cancel_out(load):
    styles = "".join(word_style(key, key, "<w:rPr><w:strike/></w:rPr>") for key in "PC")
    runs = word_run("Gone. ") + word_run(f"{PILOT}.", '<w:rStyle w:val="C"/>')
    assert sheet_of(load, docx_file(word_paragraph(runs, "P"), styles), "a.docx") == (
        f"{PILOT}.",
        [],
    )


@pytest.mark.parametrize(
    ("attributes", "is_trait"),
    [
        ('text:style-name="Line"', True),
        ('text:style-name="NoType"', False),
        ('text:class-names="Missing Line"', True),
        ('text:style-name="Line" text:class-names="NoLine"', False),
    ],
)
def test_what_underlines_in_open_document(load, attributes, is_trait):
    styles = (
        odt_style("Line", "text", "", 'style:text-underline-style="dotted"')
        + odt_style("NoLine", "text", "", 'style:text-underline-style="none"')
        + odt_style("NoType", "text", "Line", 'style:text-underline-type="none"')
    )
    body = f"<text:p>She is a <text:span {attributes}>river pilot</text:span>.</text:p>"
    expected = (f"{PILOT}.", ["river pilot"] if is_trait else [])
    assert sheet_of(load, odt_file(body, styles), "a.odt") == expected


@pytest.mark.parametrize(
    "hidden",
    [
        '<text:section text:display="none"><text:p>A spy.</text:p></text:section>',
        '<text:p><text:hidden-paragraph text:is-hidden="true"/>A spy.</text:p>',
        '<text:p><text:hidden-text text:is-hidden="true" text:string-value="A spy."/></text:p>',
    ],
)
def test_what_open_document_hides_is_only_in_a_remark(load, hidden):
    (imported,) = load(odt_file(f"<text:p>{FEARS}</text:p>{hidden}"), "a.odt")
    assert (imported.character.sheet.description, imported.character.notes) == (FEARS, "")
    assert "“A spy”" in imported.remarks[0]


@pytest.mark.parametrize(
    ("css", "is_trait"),
    [
        ("p > .t { text-decoration: underline }", True),
        ("div .t { text-decoration: underline }", False),
        ("/* .t { text-decoration: underline } */", False),
        ("@media print { .t { text-decoration: underline } }", False),
        ("#one { text-decoration: none } .t { text-decoration: underline }", False),
        ("#one { text-decoration: none } .t { text-decoration: underline !important }", True),
        ("::nonsense(, .x {} ", False),
        ("a:unknown, .t { text-decoration-line: underline }", True),
    ],
)
def test_what_underlines_in_css(load, css, is_trait):
    page = f'<style>{css}</style><p>She is a <span id="one" class="t">river pilot</span>.</p>'
    assert sheet_of(load, page, "a.html") == (f"{PILOT}.", ["river pilot"] if is_trait else [])
