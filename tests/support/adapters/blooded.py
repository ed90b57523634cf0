"""Plays the steps of worked cases through the rules of Houses of the Blooded."""

import msgspec

from pipkeeper.rules.blooded import risks, style
from pipkeeper.rules.blooded.risk_declaration import AspectReference, Declaration, dice_thrown
from pipkeeper.rules.blooded.ruleset import RULES
from pipkeeper.rules.blooded.state import Aspect, Sheet, side_name
from support.adapters import Adapter, given_dice, joined_faces


class BloodedAdapter(Adapter):
    """Turns a worked case's steps into calls on the rules of Houses of the Blooded."""

    rules = RULES

    def given_sheet(self, values):
        """Build a starting sheet from the case's values."""
        aspects = enumerate(values.get("aspects", {}).items(), 1)
        return Sheet(
            aspects=tuple(Aspect(aspect_id, phrase, dice) for aspect_id, (phrase, dice) in aspects),
            **values.get("virtues", {}),
        )

    def declared(self, step, place=1):
        """Build the declaration of one side in a risk: a character or a named opponent."""
        if "opponent" in step:
            return Declaration(
                -place,
                extra_dice=step.get("dice", 0),
                wager=step.get("wager", 0),
                opponent=step["opponent"],
            )
        ids = {aspect.phrase: aspect.id for aspect in self.sheet(step["who"]).aspects}
        return Declaration(
            self.id(step["who"]),
            tuple(ids.get(phrase, 0) for phrase in step.get("aspects", [])),
            step.get("virtue") or None,
            step.get("name", False),
            step.get("tags", 0),
            step.get("extra_dice", 0),
            step.get("wager", 0),
        )

    def roll(self, step):
        return risks.roll(self.campaign, self.declared(step), given_dice(step))

    def share(self, step):
        """Take a risk that has several sides."""
        sides = step.get("rolls", [])
        declared = [self.declared(side, place) for place, side in enumerate(sides, 1)]
        faces = joined_faces(
            sides, [dice_thrown(self.campaign, declaration) for declaration in declared]
        )
        return risks.roll_shared(self.campaign, declared, step.get("opposed", False), faces)

    def sides(self):
        """Return the id of each side in the latest risk, by name."""
        risk = self.campaign.table.roll
        return {side_name(self.campaign, side): side.who for side in (risk.sides if risk else ())}

    def decide(self, step):
        """Decide whether the open risk succeeds, and add each side's facts."""
        facts = {getattr(self.campaign.table.roll, "who", 0): step.get("facts", [])}
        facts |= {
            self.sides().get(name, 0): side_facts
            for name, side_facts in step.get("facts_by", {}).items()
        }
        return risks.decide(self.campaign, step.get("succeeds", False), facts)

    def hand_style(self, step):
        return style.hand_over(
            self.campaign, self.id(step["from"]), self.id(step["to"]), step["style"]
        )

    def compel(self, step):
        by = self.id(step["by"]) if "by" in step else None
        return style.compel(self.campaign, by, AspectReference(self.id(step["who"]), 1))

    def sheet_values(self, sheet):
        """Return a sheet's values under the names that cases expect."""
        return msgspec.to_builtins(sheet)

    def table_values(self):
        """Return the latest risk's result under the names that cases expect."""
        risk = self.campaign.table.roll
        values = {"waiting": "outcome" if self.campaign.table.open_roll else None}
        if not risk:
            return values
        return values | {
            "total": risk.total,
            "privilege": risk.has_privilege,
            "facts": risk.facts_allowed,
            "winners": [name for name, who in self.sides().items() if who == risk.privileged_id],
            "kept": {name: risk.wagers_kept[who] for name, who in self.sides().items()},
        }
