"""Tests that a sound file is read exactly, however its program happens to write it."""

import json
import random
from html import escape

import pytest

from support.character_files import FILES, KINDS, game_of, read_characters, trait_bonuses
from support.office_documents import (
    NO_UNDERLINE,
    UNDERLINE,
    docx_file,
    odt_file,
    odt_style,
    word_paragraph,
    word_run,
)

WORDS = ["river", "owes", "Zoë", "fears", "şarkı", "old", "R&D", "maps", "d’Or", "🐟fish", "ночь"]
_FIELD = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
# Each holds a piece of text at {}, and adds nothing that a reader would see.
WORD_WRAPPERS = [
    "{}",
    '<w:ins w:author="Sam">{}</w:ins>',
    "<w:moveTo>{}</w:moveTo><w:moveFrom>" + word_run("moved") + "</w:moveFrom>",
    "<w:del><w:r><w:delText>cut</w:delText></w:r></w:del>{}",
    '<w:proofErr w:type="spellStart"/><w:bookmarkStart w:name="a"/>{}<w:bookmarkEnd/>',
    "<w:sdt><w:sdtPr/><w:sdtContent>{}</w:sdtContent></w:sdt>",
    "<w:smartTag><w:customXml>{}</w:customXml></w:smartTag>",
    "<w:r><w:lastRenderedPageBreak/><w:softHyphen/></w:r>{}",
    "{}" + word_run("secret", "<w:vanish/>"),
    "<mc:AlternateContent><mc:Choice/><mc:Fallback>{}</mc:Fallback></mc:AlternateContent>",
    f"{_FIELD('begin')}<w:r><w:instrText>QUOTE x</w:instrText></w:r>{_FIELD('separate')}{{}}"
    + _FIELD("end"),
]
ODT_WRAPPERS = [
    "{}",
    "<text:span>{}</text:span>",
    "<text:change-start/>{}<text:change-end/><text:change/>",
    '<text:bookmark text:name="a"/><text:soft-page-break/>{}',
    '{}<text:span text:style-name="Hidden">secret</text:span>',
    "<text:ruby><text:ruby-base>{}</text:ruby-base><text:ruby-text>x</text:ruby-text></text:ruby>",
]
HTML_WRAPPERS = [
    "{}",
    "<SPAN lang=EN-GB>{}</SPAN><o:p></o:p>",
    "<!-- <u>note</u> -->{}",
    '<ins cite="mailto:Sam">{}</ins><del cite="mailto:Sam">cut</del>',
    '{}<span style="DISPLAY: none">secret</span>',
    '<font face="Georgia"><a name="here">{}</a></font><script>x = "<p>"</script>',
]
HTML_UNDERLINES = [
    "<u>{}</u>",
    '<span class="c1 C2">{}</span>',
    '<span style="text-decoration:underline wavy">{}</span>',
]


def random_story(chance):
    """Return a story, its traits with their bonuses, and its pieces, each marked if underlined."""
    story, traits, parts = "She", [], [("She", False)]
    for _ in range(chance.randint(1, 4)):
        lead = f" {' '.join(chance.sample(WORDS, 2))} "
        wording, bonus = " ".join(chance.sample(WORDS, 2)), chance.randint(0, 3)
        story += lead + wording
        traits.append((wording, bonus))
        parts += [(lead, False), (wording, True), (f" (+{bonus})" if bonus else "", False)]
    pieces = []
    for text, is_trait in [*parts, (".", False)]:
        # A word processor breaks a run wherever the text was edited.
        cut = chance.randint(0, len(text))
        pieces += [(escape(half), is_trait) for half in (text[:cut], text[cut:]) if half]
    return f"{story}.", traits, pieces


def as_docx(pieces, chance):
    plain = ["", NO_UNDERLINE, "<w:u/>", '<w:u w:color="000000"/>', '<w:strike w:val="false"/>']
    underlined = [UNDERLINE, '<w:u w:val="double" w:color="FF0000"/><w:noProof/>']
    paragraphs = [""]
    for text, is_trait in pieces:
        run = word_run(text, chance.choice(underlined if is_trait else plain))
        paragraphs[-1] += chance.choice(WORD_WRAPPERS).format(run)
        if chance.random() < 0.1:
            paragraphs.append("")
    *joined, last = paragraphs
    return docx_file(
        word_paragraph(word_run("Name: Ilsa"))
        + "".join(word_paragraph(runs, "", "<w:rPr><w:del/></w:rPr>") for runs in joined)
        + word_paragraph(last)
        + word_paragraph(word_run("Pool: 7"))
    )


def as_odt(pieces, chance):
    story = ""
    for text, is_trait in pieces:
        spaced = text.replace(" ", chance.choice([" ", "<text:s/>", "\n  "]))
        style = "Line" if is_trait else chance.choice(["NoLine", "Missing"])
        span = f'<text:span text:style-name="{style}">{spaced}</text:span>'
        story += chance.choice(ODT_WRAPPERS).format(span)
    return odt_file(
        f"<text:p>Name: Ilsa</text:p><text:p>{story}</text:p><text:p>Pool: 7</text:p>",
        odt_style("Line", "text", "", 'style:text-underline-style="solid"')
        + odt_style("NoLine", "text", "Line", 'style:text-underline-style="none"')
        + odt_style("Hidden", "text", "", 'text:display="none"'),
    )


def as_html(pieces, chance):
    story = ""
    for text, is_trait in pieces:
        spaced = text.replace(" ", chance.choice([" ", "\r\n", " \t "]))
        marked = chance.choice(HTML_UNDERLINES).format(spaced) if is_trait else spaced
        story += chance.choice(HTML_WRAPPERS).format(marked)
    charset = chance.choice(["utf-8", "utf-16", "windows-1252", "windows-1251"])
    page = (
        f'<html><meta charset="{charset}"><style>.c1.c2{{text-decoration:underline}}</style>'
        f"<body><p>Name: Ilsa<p>{story}<p>Pool: 7"
    )
    return page.encode(charset, "xmlcharrefreplace")


@pytest.mark.parametrize(
    ("suffix", "write"), [("docx", as_docx), ("odt", as_odt), ("html", as_html)]
)
def test_a_story_is_read_exactly_however_it_is_marked_up(load, suffix, write):
    chance = random.Random(suffix)
    for _ in range(40):
        story, traits, pieces = random_story(chance)
        (imported,) = load(write(pieces, chance), f"a.{suffix}")
        character, sheet = imported.character, imported.character.sheet
        assert (sheet.description, trait_bonuses(sheet)) == (story, traits)
        assert (character.name, character.notes, sheet.pool) == ("Ilsa", "", 7)


def respelled(value, chance):
    """Return a JSON value with some numbers as text or decimals, and some keys in capitals."""
    if isinstance(value, dict):
        return {
            key.upper()
            if key in ("name", "type", "current", "value") and chance.random() < 0.3
            else key: respelled(child, chance)
            for key, child in value.items()
        }
    if isinstance(value, list):
        return [respelled(child, chance) for child in value]
    return chance.choice([value, str(value), float(value)]) if type(value) is int else value


@pytest.mark.parametrize(
    "path",
    [*sorted(FILES.glob("*.json")), KINDS / "foundry-awake.json"],
    ids=lambda path: path.name,
)
def test_json_is_read_the_same_however_it_is_spelled(load, path):
    chance, game = random.Random(path.name), game_of(path.name)
    expected = [imported.character.sheet for imported in read_characters(game, path)]
    for _ in range(15):
        text = json.dumps(
            respelled(json.loads(path.read_bytes()), chance),
            indent=chance.choice([None, 2, "\t"]),
            ensure_ascii=chance.random() < 0.5,
        )
        content = text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
        assert [imported.character.sheet for imported in load(content, "a.json", game)] == expected
