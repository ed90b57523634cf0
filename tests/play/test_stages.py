"""Tests, with no window, that the rules allow whatever a stage of play offers."""

import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from pipkeeper import play as play_package
from pipkeeper.games import RULESETS
from pipkeeper.play import dice_tray, real_dice
from pipkeeper.play.ashes.game import PLAY as ASHES
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import SELECTED, TYPED
from pipkeeper.play.pending_settlement import pending_settlement_of
from pipkeeper.play.players_view import players_view
from pipkeeper.play.pool.game import PLAY as POOL
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import Stage
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.pool import roll_actions
from pipkeeper.rules.validation import validate_campaign
from support.offer_sources import offer_sources, stage_classes
from support.random_choices import (
    PLAYS,
    apply_rule,
    start,
    start_with_rare_choices,
    take_random_step,
)


def sources_of(game):
    """Return every source of choices on the stages that a game defines."""
    package = f"{play_package.__name__}.{game}."
    # The base class's own methods offer nothing.
    always_empty = list(vars(Stage).values())
    if game != "ashes":
        # Only there does a roll wait to be settled by the next one.
        always_empty.append(pending_settlement_of)
    if game == "blooded":
        # Its risks are always opposed.
        always_empty.append(DeclaringStage.modes)
    return {
        source
        for stage_class in stage_classes()
        if stage_class.__module__.startswith(package)
        for source in offer_sources(stage_class)
        if source not in always_empty
    }


@pytest.mark.parametrize("game", PLAYS)
def test_whatever_is_offered_is_allowed_and_both_screens_can_show_it(game):
    chance = random.Random(game)
    play = PLAYS[game]
    kinds = set()
    shared = 0
    sources = sources_of(game)
    sources_used = set()
    for step in range(1500):
        has_done_everything = sources <= sources_used and shared and LineKind.SESSION in kinds
        if step >= 450 and has_done_everything:
            break
        if step % 300 == 0:
            situation = start(game)
        elif step % 300 == 150:
            situation = start_with_rare_choices(game)
        situation, line = take_random_step(chance, play, situation, sources_used)
        validate_campaign(situation.campaign, RULESETS[game])
        stage, seen = play.stage(situation), players_view(play, situation)
        assert stage.has_open_roll == RULESETS[game].roll_is_open(situation.campaign)
        assert seen.prompts if stage.has_open_roll else seen.party
        keys = [die.key for die in dice_tray.current_display(stage).tray_contents.dice]
        assert len(set(keys)) == len(keys)
        if line:
            kinds.add(line.kind)
            if line.kind == LineKind.ROLL and len(line.who) > 1:
                shared += 1
    assert {LineKind.ROLL, LineKind.SESSION} < kinds
    assert shared
    assert len(sources) > 10
    assert [source.__qualname__ for source in sources - sources_used] == []


@pytest.mark.parametrize("game", PLAYS)
def test_an_unrevealed_page_goes_into_a_roll_without_reaching_the_players(game):
    page = Page(id=9, kind="threat", title="Hush", dice=3, lethal=True, aspects=("Hushed",))
    campaign = start(game).campaign
    situation, play = Situation(replace(campaign, notebook=(page,))), PLAYS[game]
    situation = situation.after(*play.stage(situation).bring_in(page))
    if game == "blooded":
        situation = situation.after(*play.stage(situation).taggable()[0][0].updates)
        for side in play.stage(situation).sides:
            situation = situation.after(*play.stage(situation).for_side(side.who).wager().to(0))
    throw = play.stage(situation).throw()
    assert len(throw.tray_contents.dice) == {"pool": 3, "ashes": 6, "blooded": 5}[game]
    thrown, line = apply_rule(
        situation,
        *real_dice.complete_throw(throw, (5,) * len(throw.tray_contents.dice), lambda _: ()),
    )
    assert [mention.title for mention in line.against] == ["Hush"]
    assert "Hush" not in line.text + repr(
        [players_view(play, moment) for moment in (situation, thrown)]
    )


def test_a_half_made_declaration_sheds_what_the_rules_come_to_forbid():
    situation = start("ashes")
    situation = situation.after(*ASHES.stage(situation).knacks()[1].updates)
    assert ASHES.stage(situation).declared.knack == "major"
    crashed = Situation(situation.campaign.with_sheet(1, recovery_days=1), situation.drafts)
    assert ASHES.stage(crashed).declared.knack is None
    assert "throws only Discipline" in ASHES.stage(crashed).knacks()[1].why_not


def test_taking_back_dice_that_were_left_to_the_app_takes_back_the_whole_pool():
    situation = start("ashes").after(SELECTED.to(2), TYPED.to((1, 2, 3, 0, 0)))
    assert real_dice.dice_being_typed(ASHES.stage(situation)).without_last_face() == (1, 2, 3)


def facing_death(campaign):
    """Return the situation after the first character of The Pool has failed a lethal roll."""
    declared = roll_actions.Declaration(1, gm_dice=1, lethal=True)
    return Situation(roll_actions.roll(campaign, declared, Faces((2,))).campaign)


def test_raging_with_no_dice_is_refused_while_anyone_has_a_die_to_put_in():
    campaign = start("pool").campaign
    for who in (1, 2, 3):
        campaign = campaign.with_sheet(who, pool=0)
    situation = facing_death(campaign)
    assert POOL.stage(situation).throw().why_not == "Put in dice to rage, or accept death."
    friend = POOL.stage(situation).givers()[-1]
    throw = POOL.stage(situation.after(*friend.dice.to(1))).throw()
    assert (throw.label, throw.why_not) == ("Rage with 1 die", "")


def test_raging_with_no_dice_is_allowed_when_every_pool_is_empty_and_is_death():
    campaign = start("pool").campaign
    for character in campaign.characters:
        campaign = campaign.with_sheet(character.id, pool=0)
    situation = facing_death(campaign)
    throw = POOL.stage(situation).throw()
    assert (throw.label, throw.why_not) == ("Rage with no dice, and die", "")
    after, line = throw.rule(situation.campaign, Faces(()))
    assert after.character(1).sheet.dead
    assert line.text == "Isaude Marrow rages against death, and dies. Nobody puts in any dice."


def test_play_loads_no_qt():
    games = ", ".join(f"pipkeeper.play.{game}.game" for game in PLAYS)
    code = f"import sys, pipkeeper.play.players_view, {games}; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
