"""Tests that the odds on screen follow the roll's controls."""

from fractions import Fraction

from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.ashes.drafts import DECLARED
from pipkeeper.rules import party
from pipkeeper.rules.ashes.odds import OddsQuestion, exact_odds, odds_in_steps
from pipkeeper.rules.ashes.roll_declaration import Declaration
from pipkeeper.rules.ashes.state import Help
from support.player import each_game


def finished_odds(player):
    """Wait until the odds are worked out, and return their panel."""
    player.qtbot.waitUntil(lambda: not player.stage.odds.is_calculating, timeout=60_000)
    return player.stage.odds


def test_the_pool_shows_every_wager_and_a_bar_picks_it(pool):
    pool.click("Odds")
    assert [bar.above for bar in pool.stage.wager.bars] == [
        "31%",
        "42%",
        "52%",
        "60%",
        "67%",
        "72%",
        "77%",
    ]
    pool.click("keeper of the Gannet Light +2")
    pool.wager(2)
    assert {"67% success", "2 dice of 6 at stake"} <= set(pool.visible_text().split("\n"))


def test_survival_rises_as_friends_add_dice(pool):
    pool.click("Lethal")
    pool.throw("22")
    assert pool.find("Survival").accessibleDescription() == "0% · one more die: 17%"
    pool.click("Dice from Wick: one more", 2)
    assert pool.find("Survival").accessibleDescription().startswith("31%")


def test_houses_shows_privilege_and_facts(blooded):
    blooded.click("Beauty 5")
    blooded.click("Odds")
    assert [(bar.above, bar.below) for bar in blooded.stage.wager.bars] == [
        ("98%", "0.0"),
        ("90%", "0.9"),
        ("62%", "1.3"),
        ("17%", "0.5"),
        ("0%", "0.0"),
    ]


def test_ashes_shows_pain_dangers_and_one_more_die(ashes):
    ashes.click("Odds")
    assert len(ashes.stage.pain.bars) == 15
    assert ashes.stage.pain.bars[2].above == "66%"
    assert finished_odds(ashes).chart.odds.success == Fraction(21, 32)
    ashes.correct("Junia", Primal=5)
    crash = format_percent(exact_odds(OddsQuestion((3, 6, 0, 3))).dominates("primal"))
    assert not finished_odds(ashes).dangers.isVisible()
    assert f"Junia Hale Crashes {crash}" in finished_odds(ashes).one_more.text()
    ashes.click("Raise Primal")
    assert finished_odds(ashes).dangers.text() == f"By dominance: Junia Hale Crashes {crash}."


def test_a_large_roll_is_worked_out_in_slices_and_never_shown_stale(ashes, monkeypatch):
    ashes.click("Odds")
    for _ in range(2):
        ashes.controller.apply_rule(lambda campaign: party.duplicate(campaign, 2))
    assert finished_odds(ashes).chart.odds
    monkeypatch.setattr("pipkeeper.ui.games.ashes.odds._SLICE_SECONDS", 0)
    helpers = tuple(Help(who, "edge", 6) for who in range(2, 7))
    ashes.controller.change_drafts(DECLARED.to(Declaration(1, break_dice=6, helpers=helpers)))
    panel = ashes.stage.odds
    assert (panel.is_calculating, panel.chart.odds, panel.one_more.text().strip()) == (
        True,
        None,
        "",
    )
    monkeypatch.undo()
    assert finished_odds(ashes).chart.odds == exact_odds(OddsQuestion((3, 0, 36, 3)))


def test_all_odds_can_be_hidden(player):
    player.use_menu("Show the odds")
    for game in ("The Pool", "Ashes", "Houses"):
        player.click(f"Try the sample of {game}")
        if game == "Houses":
            player.click("Beauty 5")
        row = player.stage.pain if game == "Ashes" else player.stage.wager
        assert not any(bar.above or bar.spoken for bar in row.bars)
        assert "%" not in player.visible_text()
        assert not player.controls("Odds")
        player.key("Ctrl+W")
    player.restart()
    assert not player.window.preferences.show_odds


@each_game
def test_a_roll_shows_one_chance_until_the_odds_are_unfolded_for_good(player, game):
    player.click(f"Try the sample of {game}")
    if game == "Houses":
        player.click("Beauty 5")
    assert player.visible_text().count("%") == 1
    assert not any(bar.above for bar in player.stage.numbers.bars)
    player.click("Odds")
    player.restart()
    assert all(bar.above for bar in player.stage.numbers.bars)
    player.click("Odds")
    assert not any(bar.above for bar in player.stage.numbers.bars)


def test_folded_odds_are_not_worked_out_but_a_real_danger_shows(ashes, monkeypatch):
    asked = []

    def recording(question):
        asked.append(question.sizes)
        return odds_in_steps(question)

    monkeypatch.setattr("pipkeeper.play.ashes.roll_forecast.odds_in_steps", recording)
    ashes.correct("Junia", Primal=5)
    assert not finished_odds(ashes).isVisible()
    assert asked == []
    ashes.click("Raise Primal")
    finished_odds(ashes)
    assert "By dominance: Junia Hale Crashes 63%." in ashes.visible_text()
    assert asked == [(3, 6, 0, 3)]
    ashes.choose_from("+ Roller", "Pell")
    finished_odds(ashes)
    assert "Junia Hale Crashes 63%" in ashes.visible_text()
