"""Plays the steps of worked cases through the rules of Ashes of Gods."""

import msgspec

from pipkeeper.rules.ashes import coffers, downtime, roll_actions, settlement
from pipkeeper.rules.ashes.roll_declaration import Declaration
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import Help, Sheet, Table
from pipkeeper.rules.ashes.verdict import judge, outcomes
from pipkeeper.rules.dice import Faces
from support.adapters import Adapter


class AshesAdapter(Adapter):
    """Turns a worked case's steps into calls on the rules of Ashes of Gods."""

    rules = RULES

    def given_sheet(self, values):
        """Build a starting sheet from the case's values."""
        return Sheet(**values)

    def given_table(self, given):
        return Table(given.get("loss", 0), given.get("redemption", 0))

    def declared(self, side, pain):
        """Build the declaration of one roller in a step."""
        helpers = tuple(
            Help(
                self.id(helper["who"]),
                helper["as"],
                helper.get("dice", 0),
                helper.get("minimum", 0),
            )
            for helper in side.get("help", [])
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
        """Return the faces that one roller throws, by pool."""
        return {pool: Faces(tuple(faces)) for pool, faces in side.get("faces", {}).items()}

    def roll(self, step):
        return roll_actions.roll(
            self.campaign, self.declared(step, step.get("pain", 0)), self.faces(step)
        )

    def share(self, step):
        """Make a roll that several characters take part in."""
        sides = step.get("rolls", [])
        pain = {"pain": Faces(tuple(step.get("pain_faces", [])))}
        return roll_actions.roll_shared(
            self.campaign,
            [self.declared(side, step.get("pain", 0)) for side in sides],
            step.get("opposed", False),
            [self.faces(side) | pain for side in sides],
        )

    def spend_loss(self, step):
        spend = {"add": coffers.add_six, "remove": coffers.remove_six}[step["change"]]
        return spend(self.campaign, step["pool"], self.id(step["who"]) if step.get("who") else None)

    def redeem(self, step):
        """Spend Redemption coins on what the step names."""
        who = self.id(step["who"])
        if step["for"] == "one":
            return coffers.add_one(self.campaign, who)
        if step["for"] == "discipline":
            return coffers.restore_discipline(self.campaign, who)
        return coffers.spend_on_relief(self.campaign, who, step["for"])

    def settle(self, step):
        """Settle the open roll with the step's choices."""
        responses = {self.id(name): kind for name, kind in step.get("responses", {}).items()}
        chosen = {getattr(self.campaign.table.roll, "who", 0): step}
        chosen |= {self.id(name): choices for name, choices in step.get("choices", {}).items()}
        relief, failure = (
            {who: choices[key] for who, choices in chosen.items() if choices.get(key)}
            for key in ("relief", "failure")
        )
        return settlement.settle(
            self.campaign, settlement.SettleChoices(relief, responses, failure)
        )

    def day(self, step):
        """Let a day pass."""
        return downtime.pass_day(self.campaign)

    def end_session(self, step):
        return downtime.end_session(self.campaign)

    def sheet_values(self, sheet):
        """Return a sheet's values under the names that cases expect."""
        return msgspec.to_builtins(sheet) | {
            "permanent_break": sheet.permanent_break,
            "broken": sheet.broken,
        }

    def table_values(self):
        """Return the verdict and the coins under the names that cases expect."""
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
