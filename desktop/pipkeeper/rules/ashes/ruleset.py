"""Defines the `Ruleset` of Ashes of Gods: its house rules, checks and what a GM can correct."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from pipkeeper.rules.ashes.between import refit_responses
from pipkeeper.rules.ashes.brief import brief
from pipkeeper.rules.ashes.likeness import likeness
from pipkeeper.rules.ashes.state import (
    FULL_DISCIPLINE,
    MOST_PRIMAL,
    RESPONSES,
    AshesCampaign,
    AshesCharacter,
    HouseRules,
    Sheet,
    Table,
)
from pipkeeper.rules.likeness import Bar, Likeness
from pipkeeper.rules.page import Page
from pipkeeper.rules.prose import counted
from pipkeeper.rules.refusal import require
from pipkeeper.rules.ruleset import Brief, Edition, PartyChange, Ruleset, Sequel, Setting
from pipkeeper.rules.sharing import require_once

MOST_RESPONSES = 12


class AshesRules(Ruleset[Sheet, Table, HouseRules]):
    """Tells shared code about the sheets, table and house rules of Ashes of Gods."""

    key = "ashes"
    title = "Ashes of Gods"
    credit = "a fan-made hack of Fred Hicks's Don't Rest Your Head"
    sheet_type = Sheet
    table_type = Table
    house_type = HouseRules
    editions = (
        Edition("Five responses", "Each character has five Break responses.", HouseRules()),
        Edition(
            "Three responses",
            "Each character has three, as in the parent game, and so Snaps sooner.",
            HouseRules(responses=3),
        ),
    )

    def new_sheet(self, house_rules: HouseRules) -> Sheet:
        flight = house_rules.responses // 2
        return Sheet(fight=house_rules.responses - flight, flight=flight)

    def house_rules(self, house_rules: HouseRules) -> list[Setting]:
        return [
            Setting(
                "responses",
                "Break responses",
                house_rules.responses,
                1,
                MOST_RESPONSES,
                hint="For new characters. The parent game has 3.",
            ),
            Setting(
                "success_ties",
                "A tie in successes goes to",
                house_rules.success_ties,
                choices=(("player", "the player"), ("gm", "the GM")),
            ),
            Setting(
                "dominance_ties",
                "Pools with the same highest face",
                house_rules.dominance_ties,
                choices=(("next_die", "compare next dice"), ("order", "go by rank")),
                hint="The ranking is Discipline, Break, Primal, Pain.",
            ),
            Setting(
                "redemption_expires",
                "Redemption empties when a session ends",
                house_rules.redemption_expires,
                hint="As in the parent game.",
            ),
        ]

    def brief(self, house_rules: HouseRules) -> Brief:
        return brief(house_rules)

    def roll_is_open(self, campaign: AshesCampaign) -> bool:
        return campaign.table.open_roll is not None

    def without_roll(self, campaign: AshesCampaign) -> AshesCampaign:
        return campaign.with_table(roll=None)

    def page_figures(self, page: Page) -> list[Setting]:
        return [
            Setting("dice", "Pain", page.dice, high=15, hint="The dice that the GM throws for it.")
        ]

    def likeness(self, sheet: Sheet, earlier: Sheet) -> Likeness:
        return likeness(sheet, earlier)

    def charted(self, sheet: Sheet) -> list[Bar]:
        return [
            Bar("Discipline", sheet.discipline, "discipline"),
            Bar("Permanent Break", sheet.permanent_break, "break"),
        ]

    def party_change(self, before: HouseRules, after: HouseRules) -> PartyChange | None:
        """Offer to refit the party's responses, if the house rule for their number changed."""
        if before.responses == after.responses:
            return None
        question = (
            f"New characters now have {counted(after.responses, 'response')}. The present ones can "
            "have as many, each keeping their own mix of Fight and Flight."
        )
        return PartyChange(question, refit_responses)

    def check_sheet(self, sheet: Sheet) -> None:
        for kind in RESPONSES:
            require(
                sheet.checked(kind) <= sheet.boxes(kind),
                f"There cannot be more {kind.title()} responses checked than there are boxes.",
            )

    def check_table(self, campaign: AshesCampaign) -> None:
        roll = campaign.table.roll
        if not roll:
            return
        require_once(campaign, roll.involved)
        pain = [die for die in roll.dice if die.pool == "pain"]
        for side in roll.sides:
            named_ids = [
                *side.involved,
                *(die.helper for die in side.dice if die.helper is not None),
            ]
            require(
                all(map(campaign.find, named_ids)) and not side.others,
                "The last roll names someone who is not in the party.",
            )
            require(
                side.in_play("discipline")
                and (side.in_play("pain") or (roll.opposed and roll.others)),
                "The last roll lacks Discipline or Pain.",
            )
            require(
                [die for die in side.dice if die.pool == "pain"] == pain,
                "The rollers of the last roll do not face the same Pain.",
            )

    def figures(self, campaign: AshesCampaign, who: int | None) -> list[Setting]:
        if who is None:
            return [
                Setting("loss", "Loss coins", campaign.table.loss, grows=True),
                Setting("redemption", "Redemption coins", campaign.table.redemption, grows=True),
            ]
        sheet = campaign.character(who).sheet
        growing_setting = partial(Setting, grows=True)
        return [
            Setting("primal", "Primal", sheet.primal, high=MOST_PRIMAL, column="Primal"),
            *(
                growing_setting(
                    f"{kind}_checked",
                    f"Checked {kind.title()}",
                    sheet.checked(kind),
                    high=MOST_RESPONSES,
                    column=f"{kind.title()}\nchecked",
                )
                for kind in RESPONSES
            ),
            Setting(
                "discipline",
                "Discipline",
                sheet.discipline,
                high=FULL_DISCIPLINE,
                hint="The rest of 3 is permanent Break. At 0 the character is Broken.",
                column="Discipline",
            ),
            growing_setting("crashes", "Crashes so far", sheet.crashes, column="Crashes"),
            growing_setting(
                "recovery_days",
                "Days until recovery",
                sheet.recovery_days,
                hint="Above 0, the character is Crashed.",
                column="Days to\nrecover",
            ),
            *(
                growing_setting(
                    kind,
                    f"{kind.title()} boxes",
                    sheet.boxes(kind),
                    high=MOST_RESPONSES,
                    column=f"{kind.title()}\nboxes",
                    rare=True,
                )
                for kind in RESPONSES
            ),
        ]

    def sequel(self, character: AshesCharacter, values: Mapping[str, Any]) -> Sequel | None:
        """Suggest setting Primal to 0, if a correction leaves a Crashed character with some."""
        sheet = replace(character.sheet, **values)
        if sheet.crashed and sheet.primal and values.keys() & {"primal", "recovery_days"}:
            text = f"{character.in_brief} has Crashed, so set their Primal to 0"
            return Sequel(text, {"primal": 0})
        return None

    def fate(self, sheet: Sheet) -> str:
        return "Broken" if sheet.broken else ""

    def with_figures(
        self, campaign: AshesCampaign, who: int | None, values: Mapping[str, Any]
    ) -> AshesCampaign:
        if who is None:
            return campaign.with_table(**values)
        after = campaign.with_sheet(who, **values)
        sheet = after.character(who).sheet
        self.check_sheet(sheet)
        roll = after.table.open_roll
        if roll and sheet.broken and who in roll.involved:
            return after.with_table(roll=None)
        return after


RULES = AshesRules()
