"""Plays any game with no window, by taking its stages' choices at random."""

from pipkeeper.exchange.samples import sample_campaign
from pipkeeper.games import RULESETS
from pipkeeper.play import real_dice
from pipkeeper.play.ashes.game import PLAY as ASHES
from pipkeeper.play.blooded.game import PLAY as BLOODED
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import SELECTED
from pipkeeper.play.offers import NumberInput, OddsLadder, Offer, TextInput
from pipkeeper.play.pending_settlement import pending_settlement_of
from pipkeeper.play.pool.game import PLAY as POOL
from pipkeeper.play.situation import Situation
from support.offer_sources import choices_in, offer_sources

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
