"""Plays the steps of worked cases through the rules of The Pool."""

from itertools import count

from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import death, roll_actions, sessions, traits
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import Sheet, Trait, Underline
from pipkeeper.rules.pool.story_length import counted_words
from support.adapters import Adapter, given_dice, joined_faces


class PoolAdapter(Adapter):
    """Turns a worked case's steps into calls on the rules of The Pool."""

    rules = RULES
    new_ids = count(1000)

    def given_sheet(self, values):
        """Build a starting sheet whose story is the case's traits, one after another."""
        marked, start = [], 0
        for trait_id, (text, bonus) in enumerate(values.get("traits", {}).items(), 1):
            marked.append(Trait(trait_id, start, start + len(text), bonus, bonus))
            start += len(text) + 1
        return Sheet(
            pool=values.get("pool", 0),
            description=" ".join(values.get("traits", {})),
            traits=tuple(marked),
            open=False,
            dead=values.get("dead", False),
        )

    def trait_id(self, name, text):
        """Return the id of the character's trait with these words, or else a new id."""
        sheet = self.sheet(name)
        known = (
            trait.id for trait in sheet.traits if sheet.description[trait.start : trait.end] == text
        )
        return next(known, None) or next(self.new_ids)

    def write(self, step):
        """Write a character's story, and underline the traits that the step names."""
        text, underlines = step.get("text", ""), []
        for stretch in step.get("traits", []):
            places = [index for index in range(len(text)) if text.startswith(stretch, index)]
            free = (
                index
                for index in places
                if all(
                    index >= underline.end or index + len(stretch) <= underline.start
                    for underline in underlines
                )
            )
            start = next(free, text.find(stretch))
            trait = self.trait_id(step["who"], stretch)
            underlines.append(Underline(trait, start, start + len(stretch)))
        return traits.write_story(self.campaign, self.id(step["who"]), text, underlines)

    def bonus(self, step):
        """Set the bonus of a trait."""
        trait = self.trait_id(step["who"], step["trait"])
        return traits.set_bonus(self.campaign, self.id(step["who"]), trait, step.get("to", 0))

    def declared(self, step):
        """Build the declaration of one roller in a step."""
        return roll_actions.Declaration(
            self.id(step["who"]),
            step.get("gm_dice", 0),
            tuple(self.trait_id(step["who"], text) for text in step.get("traits", [])),
            step.get("wager", 0),
            step.get("lethal", False),
        )

    def roll(self, step):
        return roll_actions.roll(self.campaign, self.declared(step), given_dice(step))

    def share(self, step):
        """Make a roll that several characters take part in."""
        sides = step.get("rolls", [])
        declared = [self.declared(side) for side in sides]
        faces = joined_faces(
            sides,
            [sum(roll_actions.dice_counts(self.campaign, declaration)) for declaration in declared],
        )
        return roll_actions.roll_shared(self.campaign, declared, step.get("opposed", False), faces)

    def reward(self, step):
        """Take the reward for a success: a die or the Monologue."""
        take = {"die": roll_actions.take_die, "monologue": roll_actions.take_monologue}[
            step["choice"]
        ]
        return take(self.campaign)

    def accept_death(self, step):
        return death.accept_death(self.campaign)

    def rage(self, step):
        """Rage against death with the dice that each character puts in."""
        wagers = {self.id(name): dice for name, dice in step.get("wagers", {}).items()}
        return death.rage(self.campaign, wagers, given_dice(step))

    def end_session(self, step):
        faces = step.get("faces", {})
        in_party_order = tuple(faces[name] for name in sorted(faces, key=self.id))
        return sessions.end_session(self.campaign, Faces(in_party_order))

    def transfer(self, step):
        """Give dice from one character's pool to another's."""
        giver, taker = self.id(step["from"]), self.id(step["to"])
        return sessions.give_dice(self.campaign, giver, taker, step.get("dice", 0))

    def sheet_values(self, sheet):
        """Return a sheet's values under the names that cases expect."""
        character = next(
            candidate for candidate in self.campaign.characters if candidate.sheet is sheet
        )
        return {
            "pool": sheet.pool,
            "traits": {
                trait.wording or sheet.description[trait.start : trait.end]: trait.bonus
                for trait in sheet.traits
            },
            "dead": sheet.dead,
            "words": counted_words(character, self.campaign.house_rules),
            "words_allowed": sheet.words_allowed,
        }

    def table_values(self):
        """Return the latest roll's result under the names that cases expect."""
        roll, waiting = self.campaign.table.roll, self.campaign.table.open_roll
        return {
            "waiting": waiting and waiting.waiting,
            "waiting_for": waiting and self.name(waiting.who),
            "success": getattr(getattr(roll, "rage", roll), "success", None),
            "winners": [self.name(who) for who in getattr(roll, "winners", ())],
        }
