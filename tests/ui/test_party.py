"""Tests deleting characters, and folding away those who are out of play."""

from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import sessions
from pipkeeper.story.for_players import for_players
from support.player import each_game
from support.random_story import entries_of


def listed(player):
    """Return the names in the party list."""
    party = player.view.party
    return [party.item(row).text().split(".")[0] for row in range(party.count())]


def selected(player):
    """Return the name of the selected character."""
    return player.controller.campaign.character(player.controller.selected).name


def may_delete(player):
    """Return whether "Delete this character" is enabled, and its tooltip."""
    action = player.action("Delete this character")
    action.parent().aboutToShow.emit()
    return action.isEnabled(), action.toolTip()


@each_game
def test_a_character_who_never_took_part_is_deleted_and_undo_brings_them_back(player, game):
    player.click(f"Try the sample of {game}")
    before = listed(player)
    player.key("Ctrl+N")
    player.type("Oops")
    assert may_delete(player)[0]
    player.use_menu("Delete this character")
    assert listed(player) == before
    assert selected(player) == before[-1]
    player.key("Ctrl+Z")
    assert (listed(player), selected(player)) == ([*before, "Oops"], "Oops")


def test_nobody_inherits_the_place_of_a_deleted_character_in_the_journal(pool):
    pool.key("Ctrl+N")
    gone = pool.controller.selected
    pool.use_menu("Delete this character")
    pool.restart()
    pool.key("Ctrl+N")
    assert pool.controller.selected == gone + 1


def test_a_character_who_has_rolled_cannot_be_deleted_until_that_is_undone(pool):
    pool.throw("23")
    allowed, reason = may_delete(pool)
    assert not allowed
    assert "Isaude Marrow has taken part in the story. They can retire instead." in reason
    pool.key("Ctrl+Z")
    assert may_delete(pool)[0]


def test_the_last_character_can_be_deleted(player):
    player.key("Return")
    player.type("Tides")
    player.key("Return", "Return")
    player.use_menu("Delete this character")
    assert player.saved.characters == ()
    assert "Nobody is here yet" in player.visible_text()


def test_the_retired_and_the_broken_fold_away(ashes):
    ashes.use_menu("Retire")
    assert listed(ashes) == ["Corvin Ash", "Pell", "Dov Static", "1 out of play", "Junia Hale"]
    ashes.pick("Pell")
    ashes.correct("Corvin", Discipline=0)
    ashes.pick("2 out of play")
    assert listed(ashes) == ["Pell", "Dov Static", "2 out of play"]
    ashes.pick("2 out of play")
    assert listed(ashes)[3:] == ["Junia Hale", "Corvin Ash"]
    ashes.pick("Corvin")
    ashes.pick("2 out of play")
    assert (listed(ashes), selected(ashes)) == (["Pell", "Dov Static", "2 out of play"], "Pell")


def test_the_arrow_keys_unfold_them_and_moves_pass_over_them(ashes):
    ashes.pick("Pell")
    ashes.use_menu("Retire")
    ashes.pick("Dov")
    ashes.pick("1 out of play")
    ashes.key("Alt+Shift+Up")
    assert listed(ashes) == ["Junia Hale", "Dov Static", "Corvin Ash", "1 out of play"]
    ashes.key("Ctrl+1", "Down", "Down")
    assert selected(ashes) == "Pell"
    ashes.key("Up")
    assert (selected(ashes), listed(ashes)[-1]) == ("Corvin Ash", "1 out of play")
    ashes.key("Ctrl+PgDown")
    assert selected(ashes) == "Junia Hale"


def test_sitting_through_the_end_of_a_session_is_not_taking_part(pool):
    pool.controller.apply_rule(lambda campaign: sessions.end_session(campaign, Faces((1, 2, 3, 4))))
    pool.use_menu("Delete this character")
    assert [character.name for character in pool.saved.characters] == [
        "Tobbin Quill",
        "Sister Oriel",
        "Wick",
    ]


def test_a_deleted_character_leaves_the_story(pool):
    pool.key("Ctrl+N")
    assert len(list(for_players(entries_of(pool.file), pool.saved))) == 1
    pool.use_menu("Delete this character")
    assert list(for_players(entries_of(pool.file), pool.saved)) == []
