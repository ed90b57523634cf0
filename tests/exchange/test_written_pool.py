"""Tests importing characters of The Pool in the many ways that people write them.

In the expected stories, [brackets] stand for an underline.
"""

import pytest

from pipkeeper.exchange.importer import Importer
from pipkeeper.labels.pool.remarks import CANNOT_COUNT
from pipkeeper.rules.pool.sheet import HouseRules
from pipkeeper.rules.pool.story_length import counted_words
from support.character_files import FORMATS, KINDS, campaign_with, read_characters

ORLA = "A <u>marsh pilot</u> (+2) who owes a fortune."
HOB = "A <u>clock mender</u> (+1) who picks locks."
PILOT = "A [marsh pilot +2] who owes a fortune."
MENDER = "A [clock mender +1] who picks locks."
FARE = "A [marsh pilot +2] who [never refuses a fare +1]."
FERRY = "Orla ferries smugglers across the salt marsh and owes the harbour queen a fortune."


def summary(imported):
    """Return a character's name, their story with its traits marked, and their pool."""
    sheet, story = imported.character.sheet, imported.character.sheet.description
    for trait in reversed(sheet.underlined):
        marked = f"[{story[trait.start : trait.end]} +{trait.bonus}]"
        story = story[: trait.start] + marked + story[trait.end :]
    story += "".join(f" | {trait.wording} +{trait.bonus}" for trait in sheet.listed)
    return imported.character.name, story, sheet.pool


LISTED = (
    f"{FERRY} | Knows every channel of the marsh +2 | In debt to the harbour queen +0"
    " | Never refuses a fare +1"
)
EXAMPLES = {
    "trait-list.txt": [("Orla Venn", LISTED, 7)],
    "document.docx": [("Orla Venn", FARE.replace(".", ", café owner."), 7)],
    "document.odt": [("Orla Venn", FARE.replace(".", ", café owner."), 7)],
    "heading.md": [("Orla Venn", PILOT, 7)],
    "title-style.html": [("Orla Venn", PILOT, 7)],
    "name-line.txt": [("Orla Venn", PILOT, 7)],
    "party.txt": [("Orla Venn", PILOT, 8), ("Hob Larkin", MENDER, 11)],
    "pool-line.txt": [("Orla Venn", PILOT, 3)],
    "bonus-form.md": [("Orla Venn", FARE, 7)],
    "fullwidth-bonus.md": [("林小雨", "她是[沼泽领航员 +2]，从不拒绝乘客。", 7)],
    "discord.txt": [("Orla Venn", FARE, 7)],
    "notion.html": [("Orla Venn", PILOT, 7)],
    "emphasis.md": [("Orla Venn", FARE, 7)],
    "windows-clipboard.html": [("windows-clipboard", "[old maps +0]", 12)],
    "fari-backup.json": [
        ("Hob Larkin", "Hob [mends clocks +1] and [picks any lock +3]. | Afraid of bells +0", 5)
    ],
    "fari-unused-slot.json": [("Orla Venn", "Orla is a" + FARE[1:], 7)],
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_kind_is_read_with_nothing_left_over(name):
    imported_characters = read_characters("pool", KINDS / name)
    assert list(map(summary, imported_characters)) == EXAMPLES[name]
    assert [(imported.remarks, imported.character.notes) for imported in imported_characters] == [
        ((), "")
    ] * len(imported_characters)


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name.endswith((".txt", ".md"))])
def test_non_breaking_spaces_hide_nothing(load, name):
    imported_characters = load((KINDS / name).read_text("utf-8").replace(" ", "\u00a0"), name)
    summaries = [
        (who, story.replace("\u00a0", " "), pool)
        for who, story, pool in map(summary, imported_characters)
    ]
    assert summaries == EXAMPLES[name]


def test_listed_traits_are_not_counted():
    (imported,) = read_characters("pool", KINDS / "trait-list.txt")
    assert counted_words(imported.character, HouseRules()) == 14


def test_html_is_read_in_the_charset_that_it_declares():
    assert read_characters("pool", KINDS / "charset.html")[0].character.name == "Орла Венн"


@pytest.mark.parametrize(
    ("title", "name"), [("", "front-matter"), ('title: "Orla: a life"\n', "Orla: a life")]
)
def test_yaml_front_matter_gives_the_name_player_and_notes(load, title, name):
    text = (KINDS / "front-matter.md").read_text("utf-8").replace("tags", f"{title}tags")
    (imported,) = load(text, "front-matter.md")
    assert (*summary(imported), imported.character.player) == (name, PILOT, 7, "Sam")
    assert imported.character.notes == "tags: pc, thepool"


def test_a_script_without_spaces_is_left_to_the_gm():
    character = campaign_with("pool", read_characters("pool", KINDS / "thai.md")).characters[0]
    assert CANNOT_COUNT in FORMATS["pool"].review(character, HouseRules())


@pytest.mark.parametrize(
    "bonus",
    [
        *(" (+2)", " +2", "+2", " [+2]", " {+2}", ": +2", " - +2", " = +2", " (2)", " [2]"),
        *(" (+2 dice)", " (2 dice)", " +2d6", " ( + 2 )", "（＋２）", "【+2】", " (bonus +2)"),
        *("\u00a0(+2)", " (+2, cost 4)", " +2 (cost 4 dice)", " **(+2)**"),
    ],
)
@pytest.mark.parametrize("trait", ["<u>marsh pilot</u>", "**marsh pilot**", "__marsh pilot__"])
@pytest.mark.parametrize("suffix", ["md", "txt"])
def test_ways_to_write_a_bonus(load, trait, bonus, suffix):
    (imported,) = load(f"A {trait}{bonus} who owes a fortune.", f"Al.{suffix}")
    assert (summary(imported), imported.remarks) == (("Al", PILOT, 8), ())


@pytest.mark.parametrize(
    ("written", "story"),
    [
        ("A MARSH PILOT (+2) who SINGS +1.", "A [MARSH PILOT +2] who [SINGS +1]."),
        ("A *pilot* (+2) and a _poet_ +1.", "A [pilot +2] and a [poet +1]."),
        ("A **pilot (+2)** and a __**poet**__ (+1).", "A [pilot +2] and a [poet +1]."),
        ("A <u>pilot</u>, (+2) and a <u>poet (+1).</u>", "A [pilot +2], and a [poet +1]."),
        ("A <u>pilot</u> (1984) of <u>boats</u> (34).", "A [pilot +0] (1984) of [boats +0] (34)."),
        ("A **pilot** (+2)", "A [pilot +2]"),
        ("A <u>pilot\nof boats</u> (+2).", "A [pilot\nof boats +2]."),
        (
            "Her motto: never look back.\nShe <u>sings</u>.",
            "Her motto: never look back.\nShe [sings +0].",
        ),
        (
            "- A <u>pilot</u> (+2) at night\n- Fears <u>eels</u>",
            "• A [pilot +2] at night\n• Fears [eels +0]",
        ),
    ],
)
def test_underlines_bold_and_capitals_in_a_story_mark_traits(load, written, story):
    (imported,) = load(f"# Al\n\n{written}", "a.md")
    assert (summary(imported)[1], imported.remarks) == (story, ())


@pytest.mark.parametrize(
    "line",
    [
        *("Dice in pool: 4", "Dice pool = 4", "Pool 4", "Pool - 4 dice", "Pool (4)", "Dice: 4"),
        *("4 dice left", "4 dice", "Current pool: 4d6", "I have 4 dice in my pool.", "Pool\t4"),
        *("Starting Pool: 4 dice", "Pool remaining (after session 2): 4"),
        *(
            "Réserve : 4",
            "Re\u0301serve\u202f: 4",
            "Würfelpool: 4",
            "Reserva de dados: 4",
            "Пул: 4",
            "骰池：４",
            "- Pool: 4",
        ),
        *(
            "## Pool\n4",
            "**Dice left**\n\n4",
            "Pool:\n4 dice",
            "## Réserve\n\n4 dés",
            "**Pool**: 4",
        ),
        "| Pool | Player |\n|---|---|\n| 4 | Sam |",
    ],
)
@pytest.mark.parametrize("layout", ["# Orla Venn\n\n{0}\n\n{1}", "Orla Venn\n\n{1}\n\n{0}"])
def test_ways_to_write_the_pool(load, line, layout):
    (imported,) = load(layout.format(ORLA, line), "a.md")
    assert (summary(imported), imported.remarks) == (("Orla Venn", PILOT, 4), ())


@pytest.mark.parametrize(
    "items",
    [
        "- Knows the reeds +2\n- In debt\n- Owes the harbour queen (+1)",
        "Traits:\nKnows the reeds: 2\nIn debt\nOwes the harbour queen - 1",
        "## Her traits\n\n1. Knows the reeds (+2)\n2. In debt\n3. “owes the harbour queen” +1",
        "Knows the reeds +2\nIn debt\nOwes the harbour queen +1",
        "Knows the reeds +2 (cost 4 dice)\n\nIn debt\n\nOwes the harbour queen +1 (cost 1 die)",
        "**TRAITS**\n\n* +2 Knows the reeds\n* In debt\n* +1 Owes the harbour queen",
        "-Knows the reeds +2\n-In debt\n-Owes the harbour queen +1",
        "* Knows the\n  reeds +2\n* In debt\n* Owes the harbour queen, +1.",
        "Trait 1: Knows the reeds +2\nTrait 2: In debt\nTrait 3: Owes the harbour queen +1",
        "Traits: Knows the reeds +2, In debt, owes the harbour queen +1.",
        "• <u>Knows the reeds</u> +2\n• <u>In debt</u>\n• **Owes the harbour queen** +1",
        "| Trait | Bonus |\n|--|--|\n| Knows the reeds | +2 |\n| In debt | +0 |\n"
        "| Owes the harbour queen | +1 |",
    ],
)
@pytest.mark.parametrize("name", ["# Orla Venn\n\n", "Orla Venn\n", "Name: Orla Venn\nStory: "])
def test_ways_to_list_traits(load, name, items):
    (imported,) = load(f"{name}{FERRY}\n\n{items}\n\nPool: 7", "a.md")
    story = FERRY.replace("owes the harbour queen", "[owes the harbour queen +1]")
    assert summary(imported) == ("Orla Venn", f"{story} | Knows the reeds +2 | In debt +0", 7)
    assert imported.remarks == ()


@pytest.mark.parametrize(
    "text",
    [
        f"**Name:** Orla Venn\n**Player:** Sam\n**Story:** {ORLA}",
        f"{ORLA}\n\nPlayer: Sam\nCharacter name: Orla Venn",
        f"Name: Orla Venn | Player: Sam\n\nStory:\n{ORLA}",
        f"Name\nOrla Venn\n\nPlayed by Sam\n\n{ORLA}",
        f"# Orla Venn (played by Sam)\n\n---\n\n{ORLA}\n---",
        f"# Orla Venn\n\n## Player\nSam\n\n## Orla's story\n{ORLA}",
        f"# Orla Venn\n# Story\n{ORLA}\n# Notes\nPlayer: Sam",
        f"Nom : Orla Venn\nJoueur : Sam\n\n## Son histoire\n{ORLA}",
        f"---\nname: Orla Venn\nplayer: Sam\n---\n## Story\n{ORLA}",
        f"---\ntitle: Orla Venn\nplayer: Sam\n---\n# Orla Venn\n{ORLA}",
        f"| Name | Orla Venn |\n|--|--|\n| Player | Sam |\n\n{ORLA}",
        f"**Orla Venn**\n*Player:* Sam\n{ORLA}",
    ],
)
def test_ways_to_give_a_name_and_a_player(load, text):
    (imported,) = load(text, "a.md")
    assert (*summary(imported), imported.character.player) == ("Orla Venn", PILOT, 8, "Sam")
    assert (imported.remarks, imported.character.notes) == ((), "")


@pytest.mark.parametrize(
    "headings",
    [
        ("Tarina", "Piirteet", "Nopat"),
        ("Her Life So Far", "What She Is Good At", "Stash Left"),
        ("이야기", "특성", "주사위"),
    ],
)
@pytest.mark.parametrize("mark", ["## {}", "**{}**", "{}:"])
def test_headings_in_an_unknown_language_are_known_by_what_is_under_them(load, headings, mark):
    story, traits, pool = map(mark.format, headings)
    (imported,) = load(f"# Orla Venn\n\n{story}\n\n{ORLA}\n\n{traits}\n\n- Brave +1\n\n{pool}\n\n5")
    assert summary(imported) == ("Orla Venn", f"{PILOT} | Brave +1", 5)
    assert all(any(heading in remark for remark in imported.remarks) for heading in headings)


@pytest.mark.parametrize(
    "layout",
    [
        "**Orla Venn**\n{}\n\n**Hob Larkin**\n{}",
        "Orla Venn\n{}\n\n\nHob Larkin\n{}",
        "The Party\n\nOrla Venn\n\n{}\n\n---\n\nHob Larkin\n\n{}",
        "# Our heroes\n\n**Orla Venn**\n\n{}\n\n**Hob Larkin**\n\n{}",
        "# The Drowned Lighthouse\n## Orla Venn\n{}\n## Hob Larkin\n{}",
        "# Salt Marsh\n## Orla Venn\n### Story\n{}\n## Hob Larkin\n### Story\n{}",
        "Orla Venn\n{}\nHob Larkin\n{}",
        "Orla Venn:\n{}\n\nHob Larkin:\n{}",
        "Name: Orla Venn\n{}\nName: Hob Larkin\n{}",
        "Player: Al\nName: Orla Venn\nStory: {}\n\nPlayer: Bo\nName: Hob Larkin\nStory: {}",
        "Orla Venn\n\nStory\n\n{}\n\nHob Larkin\n\nStory\n\n{}",
    ],
)
def test_ways_to_write_a_party(load, layout):
    imported_characters = load(layout.format(ORLA, HOB), "a.md")
    assert list(map(summary, imported_characters)) == EXAMPLES["party.txt"]
    assert [imported.character.player for imported in imported_characters] in (
        ["", ""],
        ["Al", "Bo"],
    )


def test_a_line_that_may_be_only_a_heading_is_not_made_a_name_in_silence(load):
    text = "Orla Venn\n\nOrla is a <u>pilot</u>.\n\n{}\n\n{} <u>sinks ships</u>."
    _, doubtful = load(text.format("No Mercy", "She"), "a.md")
    assert any("“No Mercy” was read as the name of" in remark for remark in doubtful.remarks)
    _, plain = load(text.format("Hob Larkin", "Hob"), "a.md")
    assert not any("was read as the name of" in remark for remark in plain.remarks)


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Al\n\nHe rows.\n\nBrave +1", [("Al", "He rows. | Brave +1", 11)]),
        ("Al\n\nHe rows. Pool: 3", [("Al", "He rows.", 3)]),
        (
            "My name is Al and I <u>row</u>\nall day.",
            [("a", "My name is Al and I [row +0]\nall day.", 12)],
        ),
        (
            "# Al\n## Kindheit\nEr <u>sang</u>.\n## Heute\nEr <u>rudert</u>.",
            [("Al", "Er [sang +0].\n\nEr [rudert +0].", 12)],
        ),
        ("# The Fen\n## Al\nAl rows.", [("Al", "Al rows.", 12)]),
        ("# The Fen\n## Al\nOne.\n## Bo\nTwo.", [("Al", "One.", 12), ("Bo", "Two.", 12)]),
    ],
)
def test_ambiguous_layouts_are_read_in_the_likeliest_way(load, text, people):
    assert list(map(summary, load(text, "a.md"))) == people


def test_a_party_with_lists_of_traits(load):
    text = "Orla\n\nShe ferries.\n\n- Brave +1\n- Poor\n\nHob\n\nHe mends.\n\n- Deft +2"
    assert list(map(summary, load(text, "a.txt"))) == [
        ("Orla", "She ferries. | Brave +1 | Poor +0", 11),
        ("Hob", "He mends. | Deft +2", 8),
    ]


@pytest.mark.parametrize(
    ("more", "pool", "remark", "notes"),
    [
        ("Nopat: 5", 5, "“Nopat: 5” was taken to be the pool", ""),
        ("Age: 24", 8, "went into the notes: “Age: 24”", "Age: 24"),
        ("Età: 9", 8, "went into the notes: “Età: 9”", "Età: 9"),
        ("Pool: 9\nPool: 5", 5, "went into the notes: “Pool: 9”", "Pool: 9"),
        ("Pool: 5 of 12", 5, "was read as 5", ""),
        ("## Gear\n- A pole", 8, "“Gear”", "Gear\n\n• A pole"),
        ("Game: Fridays", 8, "“Game: Fridays”", "Game: Fridays"),
        ("~~She sings.~~", 8, "struck through was left out: “She sings”", ""),
        ("## Notes\nShe <u>sings</u> +1.", 8, "makes no trait", "She sings +1."),
    ],
)
def test_what_is_assumed_or_not_understood_is_said(load, more, pool, remark, notes):
    (imported,) = load(f"# Al\n\n{ORLA}\n\n{more}")
    assert (summary(imported), imported.character.notes) == (("Al", PILOT, pool), notes)
    assert remark in " ".join(imported.remarks)


@pytest.mark.parametrize(
    ("story", "remark"),
    [
        ("A marsh pilot (+2) who sings.", "gives no dice: “marsh pilot (+2)”"),
        ("She is a marsh pilot +2", "gives no dice"),
        ("A <u>pilot</u> (-1) who sings.", "gives no dice"),
        ("A <u>pilot</u> who **sings** (+1).", "taken as a trait for its bonus: “sings”"),
        ("A pilot. She has six dice left.", "No line gives the pool"),
        ("A pilot.\n\nold tom\n\nA drunk.", "could be a name: “old tom”"),
        ("A **pilot** who **sings** (+1).", "not a trait: “pilot”"),
        ("A <u>pilot</u> (+1).\n\n- Pilot +2", "+1 in the story and +2 in the list"),
    ],
)
def test_what_stays_in_the_story_in_doubt_is_remarked_on(load, story, remark):
    assert remark in " ".join(load(f"# Al\n\n{story}")[0].remarks)


def test_bonuses_that_a_new_character_cannot_afford_are_objected_to(load):
    (imported,) = load("<u>a</u> +3 <u>b</u> +2")
    assert "cost 13 dice, and a new character has 12" in imported.objection


@pytest.mark.parametrize(
    "title",
    [
        '<p><span style="font-size:26pt">Orla Venn</span></p>',
        "<p class=MsoTitle>Orla Venn<o:p></o:p></p>",
        "<div><b>Orla Venn</b></div>",
    ],
)
def test_a_pasted_title_above_headings_and_only_the_fragment(title):
    html = (
        f"<html><body>Menu<!--StartFragment-->{title}<h1>Tarina</h1><p>{ORLA}</p>"
        "<!--EndFragment--><p>Pool: 1</p></body></html>"
    )
    (imported,) = Importer(FORMATS, "pool", HouseRules()).open_pasted(html, "Orla Venn").characters
    assert summary(imported) == ("Orla Venn", PILOT, 8)


def test_a_border_under_a_block_or_an_invisible_one_is_no_underline(load):
    (imported,) = load(
        '<div style="border-bottom:1px solid">A <span style="border-bottom:0 solid">poet</span> '
        'who <span style="border-bottom:1px solid rgb(0, 0, 0)">sings</span>.</div>',
        "Al.html",
    )
    assert summary(imported)[1] == "A poet who [sings +0]."
