"""Tests sending an imported file's words to other fields, and splitting and joining characters."""

import re
from contextlib import suppress
from random import Random

import pytest

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.written.placements import LABEL, NOWHERE
from pipkeeper.exchange.written.targets import Shape, field_names
from support.character_files import KINDS, corrected, game_of, open_reading, sheet_facts

EXAMPLES = sorted(KINDS.with_name("layouts").iterdir())


@pytest.fixture
def mend(tmp_path):
    """Return a function that reads a text, sends words to fields, and returns the sheet's facts."""

    def read_and_correct(game, text, *corrections):
        (tmp_path / "a.txt").write_text(text, "utf-8")
        reading = open_reading(game, tmp_path / "a.txt")
        for words, field in corrections:
            reading = corrected(reading, words, field)
        return sheet_facts(reading.characters[0].imported.character)

    return read_and_correct


def test_a_value_that_is_replaced_goes_to_the_notes(mend):
    text = "Name: Ilsa\nAlias: The Heron\nA __pilot__.\nPool: 7\nLuck: 3\nGrit: 4"
    sent = [("Alias: The Heron", "Name"), ("Luck: 3", "Pool"), ("Grit: 4", "Pool")]
    facts = mend("pool", text, *sent)
    assert (facts["name"], facts["pool"]) == ("The Heron", 4)
    assert facts["notes"] == "Name: Ilsa\nPool: 7\nLuck: 3"


def test_only_a_label_is_left_off_a_line_that_is_sent(mend):
    text = "Name: Dov\nPrimal: 1\n\n**Salt** obeys him\n\nHe has fled from 2 towns this year"
    facts = mend("ashes", text, ("Salt obeys him", "Edge"), (text[-34:], "Flight"))
    assert (facts["edge"], facts["flight"]) == ("Salt obeys him", 2)
    assert facts["notes"] == "He has fled from towns this year"


def test_a_bonus_goes_to_the_trait_above_it(mend):
    text = "Name: Ilsa\n\nA river pilot who sings.\n\nRank: 2\n\nPool: 7"
    facts = mend("pool", text, ("river pilot", "Trait"), ("Rank: 2", "Bonus"))
    assert (facts["traits"], facts["notes"]) == ([("river pilot", 2)], "")
    assert facts["description"] == "A river pilot who sings."


def test_each_aspect_keeps_its_own_notes(mend):
    text = "Name: Ilvane\nCunning: 3\n\nBold\nUse: in a fight\n\nSly\nUse: at court"
    sent = [("Bold", "Aspect"), ("Sly", "Aspect")]
    facts = mend("blooded", text, *sent, ("Use: at court", "Invoke"), ("Use: in a fight", "Tag"))
    assert facts["aspects"] == [("Bold", "", "in a fight", ""), ("Sly", "at court", "", "")]


@pytest.mark.parametrize(
    ("words", "field", "cause"),
    [
        ("Proud", "Style", "takes 1 number, and the selection has 0"),
        ("Cunning: 3", "All six Virtues, in order", "takes 6 numbers, and the selection has 1"),
        ("Proud", "Invoke", "Send that one first"),
        ("\n", "Name", "Select some words"),
        ("Proud\nName: Doran", "Notes", "two characters"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why(mend, words, field, cause):
    with pytest.raises(Unreadable, match=cause):
        mend("blooded", "Name: Ilvane\nCunning: 3\nProud\nName: Doran\nCunning: 2", (words, field))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_no_run_of_corrections_loses_a_word(path):
    random = Random(path.name)
    reading = open_reading(game_of(path.name), path)
    formats = reading.importer.formats
    targets = formats.all_targets()
    names = field_names(targets, formats.labels())
    numbers = [target.field for target in targets if target.shape is Shape.NUMBER]
    not_shown = {LABEL, NOWHERE, "responses", *numbers}
    document = reading.sources[0].file.text.text
    words = [word.span() for word in re.finditer(r"\S+", document)]
    lines = [line.span() for line in re.finditer(r"(?m)^.*\S", document)]
    for _step in range(60):
        start, end = random.choice(random.choice([words, lines]))
        with suppress(Unreadable):
            if random.random() < 0.1:
                reading = random.choice([reading.split, reading.join])(0, random.choice(lines)[0])
            else:
                reading = reading.send(0, start, end, random.choice(targets))
        placed = ""
        for one in reading.characters:
            shown = repr(sheet_facts(one.imported.character)).casefold()
            for field, start, end, _is_sent in one.text.placements:
                placed += document[start:end]
                assert field == LABEL or field in names
                if field not in not_shown:
                    long_words = re.findall(r"[a-z]{5,}", document[start:end].casefold())
                    assert all(word in shown for word in long_words)
        assert re.findall(r"[^\W_]", placed) == re.findall(r"[^\W_]", document)
