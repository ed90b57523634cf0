"""Tests, with no window, that the rules allow whatever a stage of play offers."""

import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from pipkeeper.exchange.samples import sample_campaign
from pipkeeper.games import RULESETS
from pipkeeper.play import real_dice, table
from pipkeeper.play.ashes import helpers
from pipkeeper.play.ashes.game import PLAY as ASHES
from pipkeeper.play.blooded.game import PLAY as BLOODED
from pipkeeper.play.declaring import Declaring
from pipkeeper.play.drafts import SELECTED, TYPED
from pipkeeper.play.offers import Ladder, Number, Offer, Option, Words
from pipkeeper.play.players import players_view
from pipkeeper.play.pool.game import PLAY as POOL
from pipkeeper.play.situation import Situation
from pipkeeper.rules.action import Kind
from pipkeeper.rules.page import Page
from pipkeeper.rules.soundness import check_sound

PLAYS = {"pool": POOL, "ashes": ASHES, "blooded": BLOODED}
# The stages' own ways of offering something.
ASKED = (
    "tabs modes joiners stakes against gm_dice lethal traits wager gifts take_die take_monologue "
    "accept givers takers amount give onward writers begin pain raise_primal knacks which_knack "
    "break_dice edge minimum parts spends own opponent tags taggable extra_dice facts endings"
)


def start(game):
    return Situation(sample_campaign(RULESETS[game]))


def leaves(value):
    if isinstance(value, Option | Offer | Number | Ladder | Words):
        yield value
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from leaves(inner)


def on_offer(stage):
    asked = [getattr(stage, name, None) for name in ASKED.split()]
    found = [own() if callable(own) else own for own in asked]
    if hasattr(stage, "pain"):
        found += [helpers.volunteers(stage), helpers.helpers(stage)]
    if isinstance(stage, Declaring) and stage.is_shared:
        found.append(stage.leave())
    return [own for own in leaves(found) if not getattr(own, "why_not", "")]


def taking(situation, rule, updates):
    campaign, entry = rule(situation.campaign)
    return Situation(campaign, situation.drafts.after(updates)), entry


def one_step(chance, play, situation):
    stage = play.stage(situation)
    throw, choices, draw = stage.throw(), on_offer(stage), chance.random()
    # Chance alone seldom gets every wager of a contest in.
    if throw and throw.why_not.startswith("Still to wager") and chance.random() < 0.5:
        choices = [*stage.tabs(), stage.wager()]
    if draw < 0.15 and throw and not throw.why_not:
        entered = tuple(chance.randint(1, 6) for _ in throw.spread.dice)
        after, entry = taking(situation, *real_dice.making(throw, entered, lambda _: ()))
        assert tuple(face for own in entry.dice for face in own.faces) == entered
        return after, entry
    if draw < 0.2 or not choices:
        return situation.after(SELECTED.to(chance.choice(situation.campaign.characters).id)), None
    if draw < 0.21 and not stage.has_open_roll:
        return situation.after(*play.end_session(situation)), None
    match choice := chance.choice(choices):
        case Offer():
            return taking(situation, choice.rule, choice.updates)
        case Number():
            updates = choice.to(chance.randint(choice.low, choice.high))
        case Ladder():
            updates = choice.to(choice.first + chance.randrange(len(choice.bars)))
        case Words():
            updates = choice.to("Zoë <b>")
        case _:
            updates = choice.updates
    return situation.after(*updates), None


@pytest.mark.parametrize("game", PLAYS)
def test_whatever_is_offered_is_allowed_and_both_screens_can_show_it(game):
    chance, play, kinds, shared = random.Random(game), PLAYS[game], set(), 0
    for step in range(450):
        if not step % 150:
            situation = start(game)
        situation, entry = one_step(chance, play, situation)
        check_sound(situation.campaign, RULESETS[game])
        stage, seen = play.stage(situation), players_view(play, situation)
        assert stage.has_open_roll == RULESETS[game].roll_is_open(situation.campaign)
        assert seen.prompts if stage.has_open_roll else seen.party
        keys = [die.key for die in table.shown(stage).spread.dice]
        assert len(set(keys)) == len(keys)
        if entry:
            kinds.add(entry.kind)
            shared += entry.kind == Kind.ROLL and len(entry.who) > 1
    assert {Kind.ROLL, Kind.SESSION} < kinds
    assert shared


@pytest.mark.parametrize("game", PLAYS)
def test_an_unrevealed_page_goes_into_a_roll_without_reaching_the_players(game):
    page = Page(id=9, kind="threat", title="Hush", dice=3, lethal=True, aspects=("Hushed",))
    campaign = start(game).campaign
    situation, play = Situation(replace(campaign, notebook=(page,))), PLAYS[game]
    situation = situation.after(*play.stage(situation).bring_in(page))
    if game == "blooded":
        situation = situation.after(*play.stage(situation).taggable()[0][0].updates)
        for side in (0, 1):
            situation = situation.after(*play.stage(situation).tabs()[side].updates)
            situation = situation.after(*play.stage(situation).wager().to(0))
    throw = play.stage(situation).throw()
    assert len(throw.spread.dice) == {"pool": 3, "ashes": 6, "blooded": 5}[game]
    thrown, entry = taking(
        situation, *real_dice.making(throw, (5,) * len(throw.spread.dice), lambda _: ())
    )
    assert [mention.title for mention in entry.against] == ["Hush"]
    assert "Hush" not in entry.text + repr([players_view(play, own) for own in (situation, thrown)])


def test_a_half_made_declaration_sheds_what_the_rules_come_to_forbid():
    situation = start("ashes")
    situation = situation.after(*ASHES.stage(situation).knacks()[2].updates)
    assert ASHES.stage(situation).declared.knack == "major"
    crashed = Situation(situation.campaign.with_sheet(1, recovery_days=1), situation.drafts)
    assert ASHES.stage(crashed).declared.knack is None
    assert "throws only Discipline" in ASHES.stage(crashed).knacks()[2].why_not


def test_taking_back_dice_that_were_left_to_the_app_takes_back_the_whole_pool():
    situation = start("ashes").after(SELECTED.to(2), TYPED.to((1, 2, 3, 0, 0)))
    assert real_dice.being_typed(ASHES.stage(situation)).erased() == (1, 2, 3)


def test_play_loads_no_qt():
    games = ", ".join(f"pipkeeper.play.{game}.game" for game in PLAYS)
    code = f"import sys, pipkeeper.play.players, {games}; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
