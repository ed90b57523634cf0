"""Turn a case's words into calls on the real rules. An adapter holds no rule of its own."""

import msgspec

from pipkeeper.rules import gm, party, plain_dice
from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Faces


def run_of(sides, counts):
    """The sides' faces as one run. Each side's are dealt first, so that none are borrowed."""
    dealt = (Faces(tuple(s.get("faces", []))).deal([n]) for s, n in zip(sides, counts, strict=True))
    return Faces(tuple(face for (own,) in dealt for face in own))


class Adapter:
    rules = None

    def __init__(self, given, house_rules):
        self.campaign = Campaign(
            name="Case",
            house_rules=msgspec.convert(house_rules, self.rules.house_type),
            table=self.given_table(given),
            characters=tuple(
                Character(id=number, name=name, sheet=self.given_sheet(values))
                for number, (name, values) in enumerate(given.get("characters", {}).items(), 1)
            ),
        )

    def given_table(self, given):
        return self.rules.table_type()

    def id(self, name):
        """An unknown name gets an id that nobody has, for the rules to refuse."""
        return next((c.id for c in self.campaign.characters if c.name == name), 0)

    def create(self, step):
        return party.create(self.campaign, self.rules, step["who"])

    def house_rules(self, step):
        return gm.set_house_rules(self.campaign, self.rules, step["to"])

    def correct(self, step):
        return gm.correct(self.campaign, self.rules, self.id(step["who"]), step["to"])

    def abandon(self, step):
        return gm.abandon_roll(self.campaign, self.rules)

    def plain(self, step):
        return plain_dice.throw(self.campaign, Faces(tuple(step["faces"])))

    def name(self, who):
        return self.campaign.character(who).name

    def sheet(self, name):
        return self.campaign.character(self.id(name)).sheet
