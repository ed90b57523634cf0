"""Tests playing Houses of the Blooded through the window."""


def test_making_a_sheet(blooded):
    blooded.key("Ctrl+N")
    blooded.type("Ada")
    assert "The usual start is 4, 3, 3, 2, 2 and 0" in blooded.visible_text()
    blooded.fill("House", "Elk")
    blooded.fill("Meaning of the name", "Quiet")
    blooded.enter_number("Cunning", 6)
    assert not blooded.button("Cunning: one more").isEnabled()
    blooded.click("Style: one more", 2)
    blooded.click("+ Aspect")
    blooded.type("Old debts")
    blooded.click("Dice of aspect 1: one less")
    blooded.fill("Compel aspect 1", "Pays late")
    blooded.click("+ Aspect")
    blooded.click("Remove the aspect Unnamed")
    sheet = blooded.sheet("Ada")
    assert (sheet.house, sheet.meaning, sheet.cunning, sheet.style) == ("Elk", "Quiet", 6, 2)
    assert [(aspect.phrase, aspect.dice, aspect.compel) for aspect in sheet.aspects] == [
        ("Old debts", 2, "Pays late")
    ]


def test_a_risk_with_every_source_and_its_facts(blooded):
    assert "Choose where the dice come from" in blooded.button("Roll").toolTip()
    for source in (
        "Cunning 3",
        "Beauty 5",
        "Keeps every letter +3",
        "The name applies",
        "Dice from the GM: one more",
    ):
        blooded.click(source)
    blooded.choose_from("+ Tag", "An aspect that is not written down")
    blooded.wager(9)
    assert (len(blooded.tray.tray_contents.dice), len(blooded.tray.tray_contents.rim.dice)) == (
        3,
        9,
    )
    blooded.wager(3)
    blooded.throw("111 111 112")
    assert blooded.verdict.startswith("Privilege, 10 against 10")
    blooded.type("The groom has a twin.")
    blooded.key("Return", "Tab")
    blooded.type("It <b>rains")
    blooded.restart()
    blooded.click("It fails")
    assert blooded.journal[0].text == "Ysolde Varr decides that it fails, and adds 2 facts."

    blooded.click("Facts")
    facts = blooded.find("Established facts")
    assert [facts.item(row).text().split("\n")[0] for row in range(facts.count())] == [
        "It <b>rains",
        "The groom has a twin.",
    ]
    blooded.click("Close")
    blooded.click("Undo")
    blooded.click("Facts")
    assert blooded.find("Established facts").item(0).text().startswith("None yet")


def test_a_total_of_nine_wins_no_privilege(blooded):
    blooded.click("Beauty 5")
    blooded.wager(2)
    blooded.throw("333")
    assert blooded.verdict == "No privilege, 9 against 10. The GM narrates."
    assert blooded.saved.table.open_roll is None


def test_wagers_stay_on_the_rim_during_the_throw(blooded):
    blooded.click("Beauty 5")
    blooded.wager(2)
    before = blooded.tray.poses()
    blooded.window.preferences.animation = "normal"
    blooded.view.redraw()
    blooded.view.roll_column.roll()
    blooded.tray.seek(0.4)
    during = blooded.tray.poses()
    assert [pose[:3] for _, pose in during[3:]] == [pose[:3] for _, pose in before[3:]]
    assert all(
        thrown.y < before[3][1].y and thrown.rotation != (1, 0, 0, 0) for _, thrown in during[:3]
    )


def test_corrections_house_rules_and_sessions(blooded):
    blooded.correct("Ysolde", Strength=4)
    blooded.use_menu("House rules")
    blooded.enter_number("Dice for each tag", 3)
    blooded.click("Play by these")
    blooded.click("Strength 4")
    blooded.choose_from("+ Tag", "An aspect that is not written down")
    assert blooded.button("Roll").text() == "Roll 7 dice for Ysolde Varr"
    blooded.click("End session")
    blooded.click("End the session")
    assert blooded.saved.session == 2


def test_a_contest_says_that_an_open_wager_must_be_made_again(blooded):
    blooded.click("Beauty 5")
    blooded.wager(2)
    blooded.choose_from("+ Opponent", "Taddeo")
    blooded.restart()
    assert "Ysolde Varr must wager again" in blooded.verdict
    blooded.wager(1, "Wager for Ysolde")
    assert "must wager again" not in blooded.verdict
