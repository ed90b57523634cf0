"""Tests a page's formatted text, its links and its lists of connections, through the window."""

from PySide6.QtGui import QFont, QTextCursor
from PySide6.QtWidgets import QApplication

from pipkeeper.rules import notebook
from pipkeeper.ui import theme
from support.notebook_pages import PICTURE, add_page, click_words, open_page


def test_a_page_is_formatted_until_a_click_edits_it_at_that_place(pool):
    page = add_page(pool, text="# Ford\nA **dry** <b>well</b>\nand a rope", secret="*Deep*")
    lines = len(pool.journal)
    text = open_page(pool, page)
    assert text.toPlainText() == "Ford\nA dry <b>well</b>\nand a rope"
    assert text.document().find("dry").charFormat().fontWeight() > QFont.Weight.Medium
    assert pool.find("Secret").toPlainText() == "Deep"
    click_words(pool, text, "rope")
    assert text.toPlainText().startswith("# Ford\nA **dry**")
    pool.controller.save()
    assert len(pool.journal) == lines
    pool.type("*long* ")
    pool.key("Escape")
    assert text.toPlainText().endswith("and a long rope")
    pool.key("Tab", "Return")
    pool.type("er")
    pool.restart()
    saved = pool.saved.find_page(page)
    assert (saved.text, saved.secret) == (
        "# Ford\nA **dry** <b>well</b>\nand a *long* rope",
        "*Deep*er",
    )


def test_a_page_that_shows_nothing_never_keeps_the_last_pages_words(pool):
    first, second = add_page(pool, text="Rain"), add_page(pool, text="%%%%")
    open_page(pool, first).edit()
    assert open_page(pool, second).toPlainText() == ""


def test_a_secret_in_the_text_is_pointed_out_and_set_apart(pool):
    text = open_page(pool, add_page(pool, text="%%The bell%% Rain"))
    assert text.toPlainText().split("\n")[:3] == [
        "Rain",
        "MARKED SECRET · THE PLAYERS NEVER SEE THIS",
        "The bell",
    ]
    click_words(pool, text, "Rain")
    assert "Part of this is marked secret" in pool.visible_text()
    pool.key("Escape")
    assert "Part of this is marked secret" not in pool.visible_text()


def test_task_boxes_are_ticked_by_mouse_and_keyboard_and_each_tick_is_one_undo(pool):
    page = add_page(pool, text="- [ ] one\n- [ ] two", secret="- [x] three")
    text = open_page(pool, page)
    click_words(pool, text, PICTURE, skip=1)
    assert pool.saved.find_page(page).text == "- [ ] one\n- [x] two"
    pool.key("Tab", "Down", "Space")
    assert pool.saved.find_page(page).secret == "- [ ] three"
    pool.key("Ctrl+Z")
    saved = pool.saved.find_page(page)
    assert (saved.text, saved.secret) == ("- [ ] one\n- [x] two", "- [x] three")


def test_a_link_opens_its_page_by_an_alias_and_at_a_heading(pool):
    filler = "Water.\n\n" * 40
    add_page(pool, title="Ford", aliases=("Crossing",), text=f"{filler}## Bank\n{filler}")
    inn = add_page(pool, title="Inn", text="See [[crossing#bank|the mud]] or [[Ford#Roof]].")
    text = open_page(pool, inn)
    click_words(pool, text, "the mud")
    assert pool.find("Title").text() == "Ford"
    heading = text.cursorRect(text.document().find("Bank"))
    pool.qtbot.waitUntil(lambda: text.viewport().visibleRegion().contains(heading.center()))
    notices = []
    pool.controller.notice.connect(notices.append)
    pool.click("‹ Inn")
    text.setFocus()
    pool.key("Left", "Return")
    assert (pool.find("Title").text(), notices) == ("Ford", ["This page has no heading “Roof”."])


def test_a_link_to_no_page_offers_to_make_it(pool):
    inn = add_page(pool, title="Inn", text="Ask [[People/Old Nan|her]].")
    click_words(pool, open_page(pool, inn), "her")
    pool.choose_from_menu("A person")
    pool.type("Knits.")
    pool.click("‹ Inn")
    click_words(pool, pool.find("The page's text"), "her")
    pool.controller.save()
    nan = pool.saved.notebook[-1]
    assert (nan.title, nan.kind, nan.text, nan.revealed) == ("Old Nan", "person", "Knits.", False)
    assert pool.find("Title").text() == "Old Nan"


def test_an_outside_address_is_copied_and_never_opened(pool):
    click_words(pool, open_page(pool, add_page(pool, text="[map](https://example.org/a)")), "map")
    assert QApplication.clipboard().text() == "https://example.org/a"
    QApplication.clipboard().clear()


def test_renaming_keeps_the_links_and_is_one_undo_however_slowly_it_is_typed(pool):
    ford = add_page(pool, title="Ford", revealed=True)
    inn = add_page(pool, title="Inn", text="[[Ford]]", secret="[[ford#Bank|there]]")
    before = pool.saved
    open_page(pool, ford)
    pool.fill("Title", "")
    for letter in "Inn yard":
        pool.controller.save()
        pool.type(letter)
    pool.restart()
    linking = pool.saved.find_page(inn)
    assert (linking.text, linking.secret) == ("[[Inn yard]]", "[[Inn yard#Bank|there]]")
    assert pool.saved.find_page(ford).aliases == ()
    pool.click("Undo")
    assert pool.saved == before


def test_an_alias_is_added_from_the_menu_and_links_are_listed_when_the_writing_ends(pool):
    ford, inn = add_page(pool, title="Ford"), add_page(pool, title="Inn")
    open_page(pool, ford)
    pool.click("More for this page")
    pool.choose_from_menu("Other names")
    pool.type("Crossing")
    open_page(pool, inn).setFocus()
    pool.type("[[Crossing]]")
    pool.key("Escape")
    pool.click("Ford ›")
    pool.controller.save()
    assert pool.saved.find_page(ford).aliases == ("Crossing",)
    assert pool.controls("‹ Inn")


def test_a_long_list_of_pages_that_link_here_shows_more_when_asked(pool):
    ford = add_page(pool, title="Ford")
    for number in range(8):
        add_page(pool, title=f"Inn {number}", text="[[Ford]]")
    open_page(pool, ford)
    assert len(pool.controls("‹ Inn")) == 6
    pool.click("Show more")
    assert len(pool.controls("‹ Inn")) == 8


def test_a_page_lists_the_rolls_in_which_it_came_up_while_they_stand(ashes):
    def roll_for(stakes):
        ashes.fill("What is at stake", stakes)
        ashes.throw("111 444")

    ashes.open_pinned("The Tollkeeper")
    assert "CAME UP IN" not in ashes.visible_text()
    ashes.click("Bring into the roll")
    roll_for("Slip past")
    assert ashes.button("Slip past")
    ashes.click("Undo")
    assert "CAME UP IN" not in ashes.visible_text()
    roll_for("Pay him")
    ashes.controller.apply_rule(lambda campaign: notebook.write(campaign, 2, "title", "Tall man"))
    ashes.restart()
    ashes.click("Pay him")
    assert ashes.view.journal.list.hasFocus()
    assert ashes.view.journal.list.currentIndex().data().count("Pay him")
    ashes.click("Session 1:")
    assert ashes.find("The session's summary")


def test_a_page_lists_the_scene_that_was_played_from_it(ashes):
    ashes.open_pinned("The toll bridge")
    ashes.click("Start this scene")
    assert ashes.button("Played as a scene")
    ashes.open_pinned("Mother Sedge")
    assert not ashes.controls("Played as a scene")


def test_links_take_the_colour_of_a_new_theme_at_once(pool):
    add_page(pool, title="Ford")
    text = open_page(pool, add_page(pool, text="[[Ford]]"))
    for name in ("dark", "light"):
        pool.window.set_preferences(theme=name)
        link = text.document().find("Ford").charFormat()
        assert link.foreground().color() == theme.colour("accent")


def test_a_page_borrows_room_from_the_journal_in_a_small_window(pool):
    pool.window.resize(1280, 720)
    pool.process_events()
    height = pool.view.reading.height()
    pool.open_pinned("The turning tide")
    assert pool.view.reading.height() > height + 60
    pool.view.focus_area("sheet")
    pool.process_events()
    assert pool.view.reading.height() == height


def test_formatted_words_cannot_be_cut_and_typing_outlasts_a_change_of_theme(pool):
    page = add_page(pool, text="**Dry** 😀 end")
    text = open_page(pool, page)
    text.setFocus()
    text.selectAll()
    pool.key("Ctrl+X", "Backspace", "Down")
    text.setTextCursor(QTextCursor(text.document()))
    click_words(pool, text, "end")
    pool.type("b")
    pool.window.set_preferences(theme="dark")
    pool.type("l")
    pool.restart()
    assert pool.saved.find_page(page).text == "**Dry** 😀 blend"


def test_a_roll_that_is_taken_back_leaves_the_pages_list(ashes):
    ashes.open_pinned("The Tollkeeper")
    ashes.click("Bring into the roll")
    ashes.throw("111 444")
    ashes.click("Settle")
    assert "CAME UP IN" in ashes.visible_text()
    ashes.view.journal.list.menu_wanted.emit(ashes.entries[-1], ashes.window.pos())
    ashes.choose_from_menu("Take back")
    ashes.click("Take it back")
    assert "CAME UP IN" not in ashes.visible_text()
