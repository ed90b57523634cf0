"""Tests The Pool's story editor, with real keys, the real clipboard and input-method events."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from pipkeeper.rules.pool.traits import check_underlines
from pipkeeper.ui.games.pool.underlined_text import UnderlinedText, find_edit


class Writer:
    """Selects and composes text in the story editor, and reads back what is saved."""

    def __init__(self, player):
        self.player = player

    @property
    def editor(self):
        """Return the editor of the selected character's story."""
        return self.player.find("Description")

    def select(self, words, edge=None):
        """Select these words in the story, or put the cursor at their "start" or "end"."""
        start = self.editor.storable_text().index(words)
        span = {
            None: (start, start + len(words)),
            "start": (start,) * 2,
            "end": (start + len(words),) * 2,
        }
        self.editor.setFocus()
        self.editor.setTextCursor(self.editor.cursor_selecting(*span[edge]))

    def compose(self, *stages):
        """Type through an input method: show each unfinished stage, and commit the last."""
        for stage in stages[:-1]:
            QApplication.sendEvent(self.editor, QInputMethodEvent(stage, []))
        commit = QInputMethodEvent()
        commit.setCommitString(stages[-1])
        QApplication.sendEvent(self.editor, commit)

    @property
    def sheet(self):
        """Save the typing, and return the newest character's sheet from the file."""
        self.player.controller.save()
        sheet = self.player.saved.characters[-1].sheet
        assert sheet.description == self.editor.storable_text()
        return sheet

    @property
    def traits(self):
        """Return the bonus of each saved trait, by its words."""
        sheet = self.sheet
        return {sheet.description[trait.start : trait.end]: trait.bonus for trait in sheet.traits}


@pytest.fixture
def ada(pool):
    """Return a writer for a new character whose one trait is a paid “duelist” +2."""
    writer = Writer(pool)
    pool.key("Ctrl+N")
    pool.fill("Description", "A duelist who reads maps.")
    writer.select("duelist")
    pool.key("Ctrl+U")
    pool.click("Raise duelist", 2)
    assert writer.traits == {"duelist": 2}
    return writer


def test_prices_and_the_live_count(ada, pool):
    assert "+3 costs 5 dice, leaves 3" in pool.visible_text()
    assert "5 / 50 words" in pool.visible_text()
    pool.click("Raise duelist")
    assert "+4 costs 7 dice, and the pool holds 3." in pool.button("Raise duelist").toolTip()
    pool.click("Remove the trait duelist")
    assert (ada.sheet.pool, ada.traits) == (12, {})


@pytest.mark.parametrize(
    ("words", "edge", "keys", "typed", "trait"),
    [
        ("duel", "end", [], "l", "duellist"),
        ("duelist", "end", [], "s", "duelists"),
        ("duelist", "end", [], " of note", "duelist"),
        ("duelist", "end", ["Backspace"] * 3, "er", "dueler"),
        ("duelist", "end", ["Backspace"] * 7, "fencer", "fencer"),
        ("duelist", "start", ["Delete"], "D", "Duelist"),
        ("duelist", "start", [], "bold ", "duelist"),
        ("duelist", "start", [], "🎲 ", "duelist"),
        ("duelist", None, [], "master of blades, retired", "master of blades"),
        ("A", "start", [], "🎲🎲 👩‍👩‍👧 ", "duelist"),
        ("duel", "end", [], "🗡", "duel🗡ist"),
        ("A", "end", ["Return"], "", "duelist"),
    ],
)
def test_an_underline_and_its_bonus_follow_the_typing(ada, pool, words, edge, keys, typed, trait):
    ada.select(words, edge)
    pool.key(*keys)
    pool.type(typed)
    assert ada.traits == {trait: 2}
    assert ada.sheet.pool == 8
    assert ada.editor.extraSelections()[0].cursor.selectedText() == trait


def test_cut_and_paste_moves_a_trait_and_a_copy_is_a_new_one(ada, pool):
    ada.select("duelist")
    pool.key("Ctrl+X")
    assert (ada.traits, ada.sheet.pool) == ({}, 12)
    pool.key("Ctrl+End", "Space", "Ctrl+V")
    assert (ada.traits, ada.sheet.pool) == ({"duelist": 2}, 8)
    pool.key("Ctrl+Home", "Ctrl+V")
    assert [trait.bonus for trait in ada.sheet.traits] == [0, 2]


def test_a_trait_pasted_to_someone_else_brings_no_bonus(ada, pool):
    ada.select("duelist")
    pool.key("Ctrl+C", "Ctrl+N")
    ada.editor.setFocus()
    pool.key("Ctrl+V")
    assert (ada.traits, ada.sheet.pool) == ({"duelist": 0}, 12)


def test_pasted_line_ends_and_controls_shift_nothing(ada, pool):
    data = QMimeData()
    data.setText("one\r\ntwo\x00\u00a0")
    QApplication.clipboard().setMimeData(data)
    ada.select("A", "start")
    pool.key("Ctrl+V")
    QApplication.clipboard().clear()
    assert ada.sheet.description.startswith("one\ntwo\u00a0A")
    assert ada.traits == {"duelist": 2}


def test_undo_and_redo_in_the_editor(ada, pool):
    ada.editor.setFocus()
    pool.key("Ctrl+A", "Delete")
    assert ada.traits == {}
    pool.key("Ctrl+Z")
    assert (ada.traits, ada.sheet.pool) == ({"duelist": 2}, 8)
    pool.key("Ctrl+Shift+Z", "Ctrl+Z", "Ctrl+Y")
    assert (ada.sheet.description, ada.sheet.pool) == ("", 12)


def test_input_methods(ada, pool):
    pool.throw("22")
    ada.select("A", "start")
    ada.compose("y", "yong", "勇敢")
    assert ada.traits == {"duelist": 2}
    ada.select("duelist")
    ada.compose("j", "jian", "剑客")
    assert pool.top is pool.window
    assert ada.traits == {"剑客": 2}


@pytest.mark.parametrize("keys", ["Delete", "Ctrl+U", "Ctrl+X", "Ctrl+Z"])
def test_removing_a_fixed_bonus_warns_first(ada, pool, keys):
    pool.throw("22")
    pool.click("Edit")
    ada.select("duelist")
    pool.key(keys)
    assert "“duelist” (+2) is fixed" in pool.visible_text()
    pool.click("Cancel")
    assert ada.traits == {"duelist": 2}
    ada.select("duelist")
    pool.key(keys)
    pool.click("Remove it")
    assert (ada.traits, ada.sheet.pool) == ({}, 8)


@pytest.mark.parametrize(
    ("selected", "trait"),
    [
        ("alks to the dea", "talks to the dead"),
        ("ather's ghost. ", "father's ghost"),
        ("fath", "father's"),
    ],
)
def test_a_selection_grows_to_whole_words_without_its_full_stop(selected, trait):
    text = "She talks to the dead and her father's ghost. Often."
    start = text.index(selected)
    marked = UnderlinedText.from_underlines(text, ())
    toggled = marked.after_toggle(start, start + len(selected), lambda: 1, lambda _: 0)
    assert [text[line.start : line.end] for line in toggled.underlines()] == [trait]


def test_a_paid_trait_is_not_split_unasked(ada, pool):
    ada.select("duelist who reads maps")
    pool.key("Ctrl+U")
    ada.select("uelist who reads")
    pool.key("Ctrl+U")
    assert "only “maps” would keep the bonus" in pool.visible_text()
    pool.click("Cancel")
    assert ada.traits == {"duelist who reads maps": 2}
    ada.select("aps")
    pool.key("Ctrl+U")
    assert ada.traits == {"duelist who reads": 2}


@pytest.mark.parametrize(
    ("typed", "listed", "dice"),
    [
        ("talks to the dead +2", ("talks to the dead", 2), 4),
        ("talks to the dead (+1).", ("talks to the dead", 1), 7),
        ("talks to the dead +3", ("talks to the dead", 0), 8),
        ("Agent 47", ("Agent 47", 0), 8),
    ],
)
def test_a_bonus_typed_after_a_listed_trait_is_bought_if_it_can_be(ada, pool, typed, listed, dice):
    pool.click("List a trait")
    pool.type(typed)
    pool.key("Return")
    assert [(trait.wording, trait.bonus) for trait in ada.sheet.listed] == [listed]
    assert ada.sheet.pool == dice


def test_a_bonus_typed_while_rewording_a_listed_trait_is_bought(ada, pool):
    pool.click("List a trait")
    pool.type("sly")
    pool.key("Return")
    pool.fill("Listed trait sly", "very sly +2")
    pool.key("Return")
    assert [(trait.wording, trait.bonus) for trait in ada.sheet.listed] == [("very sly", 2)]


def test_underlining_more_or_less_keeps_the_bonus(ada, pool):
    ada.select("list who read")
    pool.click("Underline a trait")
    assert ada.traits == {"duelist who reads": 2}
    ada.select("who")
    pool.key("Ctrl+U")
    pool.click("Split it")
    assert ada.traits == {"duelist": 2, "reads": 0}
    ada.select("ma", "end")
    pool.key("Ctrl+U")
    assert ada.traits == {"duelist": 2, "reads": 0, "maps": 0}


def test_words_past_the_limit_are_marked_and_can_be_allowed(ada, pool):
    ada.select("maps.", "end")
    pool.type(" w" * 45 + " too many")
    assert ada.editor.extraSelections()[-1].cursor.selectedText() == "too many"
    assert "2 words too long" in pool.button("Roll").toolTip()
    pool.click("GM correction: allow 2 more words")
    assert ada.sheet.words_allowed == 52
    assert pool.button("Roll").isEnabled()


def test_quitting_in_the_middle_of_a_sentence(ada, pool):
    ada.select("reads", "end")
    pool.type(" ol")
    pool.restart()
    ada.editor.setFocus()
    pool.type("d")
    assert ada.sheet.description == "A duelist who reads old maps."
    assert ada.traits == {"duelist": 2}


LETTERS = st.text("ab 🎲,剑\n", max_size=4)
PLACE = st.integers(0, 14)


@given(
    st.lists(
        st.tuples(st.sampled_from("ttttup"), PLACE, PLACE, LETTERS, st.booleans()), max_size=30
    )
)
@settings(max_examples=600)
def test_any_editing_leaves_underlines_that_the_rules_accept(steps):
    marked, ids = UnderlinedText.from_underlines("ab ab ab", ()), iter(range(1, 999))
    for kind, first_index, second_index, typed, go_on in steps:
        start, end = sorted(min(index, len(marked.text)) for index in (first_index, second_index))
        if go_on and marked.caret >= 0:
            start, end = max(marked.caret - first_index % 2, 0), marked.caret
        if kind == "t":
            marked = marked.after_edit(start, end, typed)
        elif kind == "u":
            marked = marked.after_toggle(start, end, ids.__next__, abs)
        else:
            marked = marked.after_paste(
                start, end, UnderlinedText(marked.text[:5], marked.ids[:5]), ids.__next__
            )
        assert len(marked.ids) == len(marked.text)
        check_underlines(marked.text, marked.underlines())


@given(LETTERS, LETTERS, st.integers(0, 5), st.none() | st.tuples(PLACE, PLACE))
def test_the_edit_found_always_gives_the_new_text(old, new, cursor, selection):
    selection = selection and tuple(min(index, len(old)) for index in selection)
    start, end, typed = find_edit(old, new, selection, min(cursor, len(new)))
    assert old[:start] + typed + old[end:] == new


def test_a_selection_does_not_hide_an_underline(pool):
    editor = pool.view.sheet.body.editor
    editor.setFocus()
    trait = editor.sheet.traits[0]
    editor.setTextCursor(editor.cursor_selecting(0, trait.end))
    picture = editor.grab().toImage()

    def has_underline(start, end):
        left, right = (
            editor.cursorRect(editor.cursor_selecting(index, index)) for index in (start, end)
        )
        area = (
            left.united(right).translated(editor.contentsRect().topLeft()).adjusted(2, 14, -2, -2)
        )
        across = range(area.left(), area.right())
        return any(
            all(picture.pixelColor(x, y).lightness() > 240 for x in across)
            for y in range(area.top(), area.bottom())
        )

    assert has_underline(trait.start, trait.end)
    assert not has_underline(0, trait.start)
