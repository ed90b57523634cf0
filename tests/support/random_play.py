"""Makes random actions for each game. Many break the rules, which must then refuse them."""

from msgspec.structs import replace

from pipkeeper.rules import gm, party, plain_dice
from pipkeeper.rules.ashes import coffers, downtime, settlement
from pipkeeper.rules.ashes import roll_actions as ashes_rolling
from pipkeeper.rules.ashes import roll_declaration as ashes_declaring
from pipkeeper.rules.ashes.state import BURDENS, POOLS, RESPONSES, Help, require_open_roll
from pipkeeper.rules.blooded import risk_declaration, risks, sheet_edits, style
from pipkeeper.rules.blooded.state import VIRTUES
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import death, roll_actions, sessions, traits
from pipkeeper.rules.pool.sheet import Underline
from pipkeeper.rules.reading import possible_figures
from pipkeeper.rules.refusal import Refusal


def random_faces(chance, count):
    """Return this many random faces."""
    return Faces(tuple(chance.randint(1, 6) for _ in range(count)))


def random_throw(chance, measure, counts):
    """Return a throw for sides with these numbers of dice. Some are read out as a figure."""
    counts = [count for count in counts if count]
    figures = tuple(
        chance.choice(possible_figures(measure, count)) if chance.random() < 0.3 else None
        for count in counts
    )
    thrown = sum(count for count, figure in zip(counts, figures, strict=True) if figure is None)
    return Faces(random_faces(chance, thrown).values, thrown < sum(counts), figures)


def random_rollers(chance, campaign, who):
    """Return who rolls (usually one character, sometimes several) and whether they are opposed."""
    others = [chance.choice(campaign.characters).id for _ in range(chance.choice([0, 0, 0, 1, 2]))]
    return [who, *others], bool(others) and chance.random() < 0.5


def random_value(chance, setting):
    """Return a random value that a house rule or a figure could take."""
    if isinstance(setting.value, bool):
        return not setting.value
    if setting.choices:
        return chance.choice(setting.choices)[0]
    return chance.randint(setting.low, min(setting.high, max(setting.value, setting.low) + 6))


def shared_actions(chance, campaign, rules, who):
    """Return functions that each try a random action that all three games have."""

    def change_one(settings):
        """Return a new value for one of these settings, by its key."""
        return {
            setting.key: random_value(chance, setting)
            for setting in chance.sample(settings, min(len(settings), 1))
        }

    subject = chance.choice([who, None])
    return [
        lambda: party.create(campaign, rules, "Zoë 🎲"),
        lambda: party.duplicate(campaign, who),
        lambda: party.set_detail(
            campaign, who, chance.choice(["name", "notes"]), f"<{chance.random()}>"
        ),
        lambda: party.move(campaign, who, chance.randrange(5)),
        lambda: party.retire(campaign, rules, who, chance.random() < 0.3),
        lambda: gm.rename_campaign(campaign, f"Story {chance.random()}"),
        lambda: plain_dice.throw(campaign, random_faces(chance, chance.randint(1, 3))),
        lambda: gm.abandon_roll(campaign, rules),
        lambda: gm.set_house_rules(
            campaign, rules, change_one(rules.house_rule_settings(campaign.house_rules))
        ),
        lambda: gm.correct_figures(
            campaign, rules, subject, change_one(gm.correctable_figures(campaign, rules, subject))
        ),
    ]


def pool_actions(chance, campaign, who):
    """Return functions that each try a random action of The Pool."""
    friend = chance.choice(campaign.characters).id

    def declare(roller):
        used = tuple(
            trait.id for trait in campaign.character(roller).sheet.traits if chance.random() < 0.4
        )
        gm_dice = chance.choice(roll_actions.allowed_gm_dice(campaign.house_rules))
        return roll_actions.Declaration(
            roller, gm_dice, used, chance.randrange(4), chance.random() < 0.2
        )

    def roll():
        everyone, opposed = random_rollers(chance, campaign, who)
        sides = list(map(declare, everyone))
        thrown = random_throw(
            chance, "ones", [sum(roll_actions.dice_counts(campaign, side)) for side in sides]
        )
        if len(sides) == 1:
            return roll_actions.roll(campaign, sides[0], thrown)
        return roll_actions.roll_shared(campaign, sides, opposed, thrown)

    def write():
        underlines = [
            Underline(trait_id, trait_id * 3, trait_id * 3 + 2)
            for trait_id in range(1, 5)
            if chance.random() < 0.7
        ]
        return traits.write_story(campaign, who, "ab " * chance.randint(5, 52), underlines)

    wagers = {who: chance.randrange(3), friend: chance.randrange(3)}
    return [
        roll,
        roll,
        write,
        lambda: traits.set_bonus(campaign, who, chance.randint(1, 4), chance.randrange(4)),
        lambda: traits.list_trait(campaign, who, "Owes the guild"),
        lambda: roll_actions.take_die(campaign),
        lambda: roll_actions.correct_face(campaign, who, chance.randrange(6), chance.randint(1, 6)),
        lambda: roll_actions.correct_figure(campaign, who, chance.randrange(3)),
        lambda: roll_actions.take_monologue(campaign, "So it went."),
        lambda: death.accept_death(campaign),
        lambda: death.rage(campaign, wagers, random_throw(chance, "ones", [sum(wagers.values())])),
        lambda: sessions.end_session(
            campaign, random_faces(chance, len(sessions.refresh_rollers(campaign)))
        ),
        lambda: sessions.give_dice(campaign, who, friend, chance.randrange(3)),
    ]


def ashes_declaration(chance, campaign, who):
    """Return a random declaration for an Ashes roll, sometimes with helpers."""
    helpers = tuple(
        Help(
            character.id,
            chance.choice(["knack", "edge", "hit"]),
            chance.randint(1, 3),
            chance.randrange(3),
        )
        for character in campaign.characters
        if chance.random() < 0.6 / len(campaign.characters)
    )
    return ashes_declaring.Declaration(
        who,
        chance.choice([1, 2, 3, 4, 6, 15]),
        chance.random() < 0.4,
        chance.choice([0, 0, 1, 3, 6]),
        chance.choice([None, None, "minor", "major"]),
        chance.choice([None, None, None, 1, 3]),
        helpers,
    )


def ashes_actions(chance, campaign, who):
    """Return functions that each try a random action of Ashes of Gods."""

    def roll():
        everyone, opposed = random_rollers(chance, campaign, who)
        sides = [ashes_declaration(chance, campaign, roller) for roller in everyone]
        if opposed and chance.random() < 0.5:
            sides[0] = replace(sides[0], pain=0)
        plan = ashes_declaring.plan_shared_roll(campaign, sides, opposed)
        count = sum(len(side.dice) - sides[0].pain for side in plan.sides) + sides[0].pain
        return ashes_rolling.roll_in_order(campaign, sides, opposed, random_faces(chance, count))

    def settle():
        responses = {character.id: chance.choice(RESPONSES) for character in campaign.characters}
        sides = require_open_roll(campaign).sides
        relief, failure = (
            {
                side.who: chance.choice(BURDENS)
                for side in sides
                if chance.random() < 0.6 / len(sides)
            }
            for _ in range(2)
        )
        return settlement.settle(campaign, settlement.SettleChoices(relief, responses, failure))

    pool = chance.choice(POOLS)
    return [roll, settle] * 6 + [
        lambda: coffers.add_six(campaign, pool, who),
        lambda: coffers.remove_six(campaign, pool, who),
        lambda: ashes_rolling.correct_face(campaign, who, pool, 0, chance.randint(1, 6)),
        lambda: coffers.add_one(campaign, who),
        lambda: coffers.spend_on_relief(campaign, who, chance.choice(BURDENS)),
        lambda: coffers.restore_discipline(campaign, who),
        lambda: downtime.split_responses(campaign, who, chance.randint(-1, 6)),
        lambda: downtime.pass_day(campaign),
        lambda: downtime.end_session(campaign),
    ]


def blooded_actions(chance, campaign, who):
    """Return functions that each try a random action of Houses of the Blooded."""
    friend = chance.choice(campaign.characters).id

    def declare(roller):
        aspects = campaign.character(roller).sheet.aspects
        return risk_declaration.Declaration(
            roller,
            tuple(aspect.id for aspect in aspects if chance.random() < 0.5),
            chance.choice(VIRTUES),
            wager=chance.randrange(4),
            tagged=(risk_declaration.AspectReference(friend, 1),) if chance.random() < 0.2 else (),
        )

    def roll():
        sides = list(map(declare, random_rollers(chance, campaign, who)[0]))
        if chance.random() < 0.2:
            sides.append(
                risk_declaration.Declaration(-1, extra_dice=6, wager=2, opponent="The <Duke>")
            )
        thrown = random_throw(
            chance, "sum", [risk_declaration.dice_thrown(campaign, side) for side in sides]
        )
        if len(sides) == 1:
            return risks.roll(campaign, sides[0], thrown)
        return risks.roll_shared(campaign, sides, True, thrown)

    return [
        roll,
        roll,
        lambda: risks.decide(
            campaign,
            chance.random() < 0.5,
            {
                side: ["It *rains*."]
                * chance.randint(0, kept + 1 if chance.random() < 0.1 else kept)
                for side, kept in risks.require_open_roll(campaign).wagers_kept.items()
            },
        ),
        lambda: risks.correct_face(campaign, who, chance.randrange(6), chance.randint(1, 6)),
        lambda: risks.correct_figure(campaign, who, chance.randint(3, 18)),
        lambda: style.hand_over(campaign, who, friend, chance.randrange(3)),
        lambda: style.compel(
            campaign, chance.choice([who, None]), risk_declaration.AspectReference(friend, 1)
        ),
        lambda: risks.end_session(campaign),
        lambda: sheet_edits.set_virtue(campaign, who, chance.choice(VIRTUES), chance.randrange(8)),
        lambda: sheet_edits.set_style(campaign, who, chance.randrange(9)),
        lambda: sheet_edits.add_aspect(campaign, who),
        lambda: sheet_edits.edit_aspect(
            campaign, who, chance.randint(1, 3), phrase=str(chance.random())
        ),
        lambda: sheet_edits.remove_aspect(campaign, who, chance.randint(1, 4)),
    ]


GAME_ACTIONS = {"pool": pool_actions, "ashes": ashes_actions, "blooded": blooded_actions}


def random_action(chance, campaign, rules, shared=0.25):
    """Return a random action that the rules allow.

    `shared` is the chance of trying an action that all three games have.
    """
    for _ in range(5000):
        who = chance.choice(campaign.characters).id
        actions = GAME_ACTIONS[rules.key](chance, campaign, who)
        try:
            if chance.random() < shared:
                actions = shared_actions(chance, campaign, rules, who)
            return chance.choice(actions)()
        except Refusal:
            continue
    raise AssertionError("no action is allowed")
