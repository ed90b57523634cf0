"""Tests, with no window, that the rules allow whatever a stage of play offers."""

import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from pipkeeper import play as play_package
from pipkeeper.exchange.samples import sample_campaign
from pipkeeper.games import RULESETS
from pipkeeper.play import dice_tray, real_dice
from pipkeeper.play.ashes.game import PLAY as ASHES
from pipkeeper.play.blooded.game import PLAY as BLOODED
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import SELECTED, TYPED
from pipkeeper.play.offers import NumberInput, OddsLadder, Offer, TextInput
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
from support.offer_sources import choices_in, offer_sources, stage_classes

PLAYS = {"pool": POOL, "ashes": ASHES, "blooded": BLOODED}


def start(game):
    """Return the situation at the start of a game's sample campaign."""
    return Situation(sample_campaign(RULESETS[game]))


def start_with_rare_choices(game):
    """Return the sample's situation, altered so that choices which are rare in play come up."""
    campaign = start(game).campaign
    if game == "pool":
        campaign = campaign.with_sheet(1, words_allowed=5)
    if game == "ashes":
        campaign = campaign.with_table(loss=3, redemption=5)
    return Situation(campaign)


def allowed_choices(stage):
    """Return each choice that a stage allows now, paired with the function that gave it."""
    pairs = [
        (source, choice)
        for source in offer_sources(type(stage))
        # The window offers to leave a roll only when it is shared.
        if source is not DeclaringStage.leave_option or stage.is_shared
        for choice in choices_in(source(stage))
        if isinstance(choice, TextInput) or not choice.why_not
    ]
    # By label, so that renaming a source does not change the course of the random play.
    return sorted(pairs, key=lambda pair: pair[1][0])


def apply_rule(situation, rule, updates):
    """Return the situation after a rule and its updates to the drafts, and the journal line."""
    campaign, line = rule(situation.campaign)
    return Situation(campaign, situation.drafts.after(updates)), line


def take_random_step(chance, play, situation, sources_used):
    """Throw the dice or take a choice. Return the new situation, and any journal line.

    A source of choices that is not yet in `sources_used` is preferred, and is then added to it.
    """
    stage = play.stage(situation)
    throw = stage.throw()
    pairs = allowed_choices(stage)
    untried = [(source, choice) for source, choice in pairs if source not in sources_used]
    if untried:
        source, choice = chance.choice(untried)
        sources_used.add(source)
        return take_choice(chance, situation, choice)

    choices = [choice for _, choice in pairs]
    draw = chance.random()
    # Chance alone seldom gets every wager of a contest in.
    if throw and throw.why_not.startswith("Still to wager") and chance.random() < 0.5:
        choices = [stage.for_side(side.who).wager() for side in stage.sides]
    if draw < 0.15 and throw and not throw.why_not:
        entered = tuple(chance.randint(1, 6) for _ in throw.tray_contents.dice)
        if pending := pending_settlement_of(stage):
            situation, _ = apply_rule(situation, pending.offer.rule, pending.offer.updates)
        after, line = apply_rule(situation, *real_dice.complete_throw(throw, entered, lambda _: ()))
        assert tuple(face for handful in line.dice for face in handful.faces) == entered
        return after, line
    if draw < 0.2 or not choices:
        return situation.after(SELECTED.to(chance.choice(situation.campaign.characters).id)), None
    if draw < 0.21 and not stage.has_open_roll:
        return situation.after(*play.end_session(situation)), None
    if draw < 0.22 and isinstance(stage, DeclaringStage):
        threats = [page for page in situation.campaign.notebook if page.kind == "threat"]
        return situation.after(*stage.bring_in(chance.choice(threats))), None
    return take_choice(chance, situation, chance.choice(choices))


def take_choice(chance, situation, choice):
    """Take one choice, with a random value. Return the new situation, and any journal line."""
    match choice:
        case Offer():
            return apply_rule(situation, choice.rule, choice.updates)
        case NumberInput():
            updates = choice.to(chance.randint(choice.low, choice.high))
        case OddsLadder():
            updates = choice.to(choice.first + chance.randrange(len(choice.bars)))
        case TextInput():
            updates = choice.to("Zoë <b>")
        case _:
            updates = choice.updates
    return situation.after(*updates), None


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
    assert line.text == "Isaude Marrow rages against death with no dice, and dies."


def test_play_loads_no_qt():
    games = ", ".join(f"pipkeeper.play.{game}.game" for game in PLAYS)
    code = f"import sys, pipkeeper.play.players_view, {games}; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
