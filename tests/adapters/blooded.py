from adapters import Adapter
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.blooded.ruleset import RULES
from pipkeeper.rules.blooded.state import Aspect, Sheet
from pipkeeper.rules.dice import Faces


class BloodedAdapter(Adapter):
    rules = RULES

    def given_sheet(self, values):
        aspects = enumerate(values.get("aspects", {}).items(), 1)
        return Sheet(
            aspects=tuple(Aspect(n, *own) for n, own in aspects), **values.get("virtues", {})
        )

    def roll(self, step):
        ids = {aspect.phrase: aspect.id for aspect in self.sheet(step["who"]).aspects}
        declared = risks.Declaration(
            self.id(step["who"]),
            tuple(ids.get(phrase, 0) for phrase in step.get("aspects", [])),
            step.get("virtue") or None,
            step.get("name", False),
            step.get("tags", 0),
            step.get("extra_dice", 0),
            step.get("wager", 0),
        )
        return risks.roll(self.campaign, declared, Faces(tuple(step.get("faces", []))))

    def decide(self, step):
        return risks.decide(self.campaign, step.get("succeeds", False), step.get("facts", []))

    def table_values(self):
        risk = self.campaign.table.roll
        thrown = risk and {
            "total": risk.total,
            "privilege": risk.privilege,
            "facts": risk.facts_allowed,
        }
        return {"waiting": "outcome" if self.campaign.table.open_roll else None, **(thrown or {})}
