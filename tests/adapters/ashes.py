import msgspec

from adapters import Adapter
from pipkeeper.rules.ashes import between, coffers, rolling, settling
from pipkeeper.rules.ashes.declaring import Declaration
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import Help, Sheet, Table
from pipkeeper.rules.ashes.verdict import judge, outcomes
from pipkeeper.rules.dice import Faces


class AshesAdapter(Adapter):
    rules = RULES

    def given_sheet(self, values):
        return Sheet(**values)

    def given_table(self, given):
        return Table(given.get("loss", 0), given.get("redemption", 0))

    def declared(self, side, pain):
        helpers = tuple(
            Help(self.id(h["who"]), h["as"], h.get("dice", 0), h.get("minimum", 0))
            for h in side.get("help", [])
        )
        return Declaration(
            self.id(side["who"]),
            pain,
            side.get("add_primal", False),
            side.get("break_dice", 0),
            side.get("knack") or None,
            side.get("edge_minimum"),
            helpers,
        )

    def faces(self, side):
        return {pool: Faces(tuple(own)) for pool, own in side.get("faces", {}).items()}

    def roll(self, step):
        return rolling.roll(
            self.campaign, self.declared(step, step.get("pain", 0)), self.faces(step)
        )

    def share(self, step):
        sides = step.get("rolls", [])
        pain = {"pain": Faces(tuple(step.get("pain_faces", [])))}
        return rolling.share(
            self.campaign,
            [self.declared(side, step.get("pain", 0)) for side in sides],
            step.get("opposed", False),
            [self.faces(side) | pain for side in sides],
        )

    def spend_loss(self, step):
        spend = {"add": coffers.add_six, "remove": coffers.remove_six}[step["change"]]
        return spend(self.campaign, step["pool"], self.id(step["who"]) if step.get("who") else None)

    def redeem(self, step):
        who = self.id(step["who"])
        if spend := {"one": coffers.add_one, "discipline": coffers.mend}.get(step["for"]):
            return spend(self.campaign, who)
        return coffers.ease(self.campaign, who, step["for"])

    def settle(self, step):
        responses = {self.id(name): kind for name, kind in step.get("responses", {}).items()}
        chosen = {getattr(self.campaign.table.roll, "who", 0): step}
        chosen |= {self.id(name): own for name, own in step.get("choices", {}).items()}
        relief, failure = (
            {who: own[key] for who, own in chosen.items() if own.get(key)}
            for key in ("relief", "failure")
        )
        return settling.settle(self.campaign, settling.Choices(relief, responses, failure))

    def day(self, step):
        return between.pass_day(self.campaign)

    def end_session(self, step):
        return between.end_session(self.campaign)

    def sheet_values(self, sheet):
        return msgspec.to_builtins(sheet) | {
            "permanent_break": sheet.permanent_break,
            "broken": sheet.broken,
        }

    def table_values(self):
        table = self.campaign.table
        verdict = judge(table.open_roll)._asdict() if table.open_roll else {}
        verdict["sides"] = {
            self.name(side.who): {
                "successes": judge(side).successes,
                "dominant": judge(side).dominant,
                "outcome": outcomes(table.roll)[side.who],
            }
            for side in (table.roll.sides if table.open_roll else ())
        }
        waiting = "settle" if table.open_roll else None
        return verdict | {"waiting": waiting, "loss": table.loss, "redemption": table.redemption}
