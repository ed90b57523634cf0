"""Turns the steps of a worked rule case into calls on the real rules.

An adapter holds no rule of its own. A method that takes a `step` is named by the case's "do".
"""

import msgspec

from pipkeeper.rules import gm, party, plain_dice
from pipkeeper.rules.campaign import Campaign, Character
from pipkeeper.rules.dice import Faces


def joined_faces(sides, counts):
    """Join all the sides' faces or figures in order, checking each side's number of faces."""
    values, figures = [], []
    for side, count in zip(sides, counts, strict=True):
        faces = tuple(side.get("faces", []))
        figure = side.get("ones", side.get("sum"))
        Faces(faces).deal([count if figure is None else 0])
        values += faces
        figures += [figure] if count or figure is not None else []
    is_read = any(figure is not None for figure in figures)
    return Faces(tuple(values), figures=tuple(figures) if is_read else ())


def given_dice(step):
    """Return the faces of a step that has one side, or the figure that is read out for it."""
    figures = tuple(step[key] for key in ("ones", "sum") if key in step)
    return Faces(tuple(step.get("faces", [])), figures=figures)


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
