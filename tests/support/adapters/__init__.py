"""Turns the steps of a worked rule case into calls on the real rules.

An adapter holds no rule of its own. A method that takes a `step` is named by the case's "do".
"""

import msgspec

from pipkeeper.rules import gm, party, plain_dice
from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Faces


def joined_faces(sides, counts):
    """Join all the sides' faces in order, checking first that each side has the right number."""
    dealt = (
        Faces(tuple(side.get("faces", []))).deal([count])
        for side, count in zip(sides, counts, strict=True)
    )
    return Faces(tuple(face for (side_faces,) in dealt for face in side_faces))


class Adapter:
    """Holds a worked case's campaign, and plays the steps that all three games share."""

    rules = None

    def __init__(self, given, house_rules):
        self.campaign = Campaign(
            name="Case",
            house_rules=msgspec.convert(house_rules, self.rules.house_rules_type),
            table=self.given_table(given),
            characters=tuple(
                Character(id=who, name=name, sheet=self.given_sheet(values))
                for who, (name, values) in enumerate(given.get("characters", {}).items(), 1)
            ),
        )

    def given_table(self, given):
        """Build the table state that the case starts with."""
        return self.rules.table_type()

    def id(self, name):
        """Return the id of the named character, or 0, which the rules refuse, for a stranger."""
        return next(
            (character.id for character in self.campaign.characters if character.name == name), 0
        )

    def create(self, step):
        """Add a character to the party."""
        return party.create(self.campaign, self.rules, step["who"])

    def house_rules(self, step):
        """Set the house rules that the step gives."""
        return gm.set_house_rules(self.campaign, self.rules, step["to"])

    def correct(self, step):
        """Make a GM correction to a character's figures."""
        return gm.correct_figures(self.campaign, self.rules, self.id(step["who"]), step["to"])

    def abandon(self, step):
        """Abandon the open roll."""
        return gm.abandon_roll(self.campaign, self.rules)

    def plain(self, step):
        """Throw plain dice, with the faces that the step gives."""
        return plain_dice.throw(self.campaign, Faces(tuple(step["faces"])))

    def name(self, who):
        """Return the name of the character with this id."""
        return self.campaign.character(who).name

    def sheet(self, name):
        """Return the sheet of the named character."""
        return self.campaign.character(self.id(name)).sheet
