import msgspec

from adapters import Adapter
from pipkeeper.rules.ashes import between, coffers, rolling, settling
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import Help, Sheet, Table
from pipkeeper.rules.ashes.verdict import judge
from pipkeeper.rules.dice import Faces


class AshesAdapter(Adapter):
    rules = RULES

    def given_sheet(self, values):
        return Sheet(**values)

    def given_table(self, given):
        return Table(given.get("loss", 0), given.get("redemption", 0))

    def roll(self, step):
        helpers = tuple(
            Help(self.id(h["who"]), h["as"], h.get("dice", 0), h.get("minimum", 0))
            for h in step.get("help", [])
        )
        declared = rolling.Declaration(
            self.id(step["who"]),
            step.get("pain", 0),
            step.get("add_primal", False),
            step.get("break_dice", 0),
            step.get("knack") or None,
            step.get("edge_minimum"),
            helpers,
        )
        faces = {pool: Faces(tuple(own)) for pool, own in step.get("faces", {}).items()}
        return rolling.roll(self.campaign, declared, faces)

    def spend_loss(self, step):
        spend = {"add": coffers.add_six, "remove": coffers.remove_six}[step["change"]]
        return spend(self.campaign, step["pool"])

    def redeem(self, step):
        who = self.id(step["who"])
        if spend := {"one": coffers.add_one, "discipline": coffers.mend}.get(step["for"]):
            return spend(self.campaign, who)
        return coffers.ease(self.campaign, who, step["for"])

    def settle(self, step):
        responses = {self.id(name): kind for name, kind in step.get("responses", {}).items()}
        return settling.settle(
            self.campaign, settling.Choices(step.get("relief"), responses, step.get("failure"))
        )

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
        waiting = "settle" if table.open_roll else None
        return verdict | {"waiting": waiting, "loss": table.loss, "redemption": table.redemption}
