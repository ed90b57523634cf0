"""Houses of the Blooded as shared code sees it: its house rules, and what a GM can correct."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from pipkeeper.rules.blooded.brief import brief
from pipkeeper.rules.blooded.likeness import likeness
from pipkeeper.rules.blooded.state import (
    HIGHEST_VIRTUE,
    MOST_ASPECT_DICE,
    MOST_STYLE,
    VIRTUES,
    BloodedCampaign,
    HouseRules,
    Sheet,
    Table,
)
from pipkeeper.rules.likeness import Bar, Likeness
from pipkeeper.rules.page import Page
from pipkeeper.rules.refusal import require
from pipkeeper.rules.ruleset import Brief, Ruleset, Setting
from pipkeeper.rules.sharing import require_once


class BloodedRules(Ruleset[Sheet, Table, HouseRules]):
    key = "blooded"
    title = "Houses of the Blooded"
    credit = "by John Wick"
    sheet_type = Sheet
    table_type = Table
    house_type = HouseRules
    pages_have_aspects = True

    def new_sheet(self, house: HouseRules) -> Sheet:
        return Sheet()

    def house_rules(self, house: HouseRules) -> list[Setting]:
        return [
            Setting(
                "aspect_dice", "Dice for a new aspect", house.aspect_dice, high=MOST_ASPECT_DICE
            ),
            Setting("name_dice", "Dice when the name applies", house.name_dice, high=6),
            Setting("tag_dice", "Dice for each tag", house.tag_dice, high=6),
        ]

    def brief(self, house: HouseRules) -> Brief:
        return brief(house)

    def roll_is_open(self, campaign: BloodedCampaign) -> bool:
        return campaign.table.open_roll is not None

    def without_roll(self, campaign: BloodedCampaign) -> BloodedCampaign:
        return campaign.with_table(roll=None)

    def page_figures(self, page: Page) -> list[Setting]:
        return [
            Setting(
                "dice", "Dice", page.dice, high=30, hint="What they gather for a contested risk."
            )
        ]

    def gains(self, before: Sheet, after: Sheet) -> list[str]:
        known = {aspect.id for aspect in before.aspects}
        return [f"the aspect “{a.called}”" for a in after.aspects if a.id not in known]

    def likeness(self, sheet: Sheet, earlier: Sheet) -> Likeness:
        return likeness(sheet, earlier)

    def charted(self, sheet: Sheet) -> list[Bar]:
        return [Bar("Style", sheet.style)]

    def check_sheet(self, sheet: Sheet) -> None:
        ids = {aspect.id for aspect in sheet.aspects}
        require(len(ids) == len(sheet.aspects), "Each aspect needs an id of its own.")

    def check_table(self, campaign: BloodedCampaign) -> None:
        sides = campaign.table.roll.sides if campaign.table.roll else ()
        require_once(campaign, (side.who for side in sides))
        for side in sides:
            require(
                campaign.find(side.who) or (side.who < 0 < len(sides) - 1 and side.opponent),
                "The last risk names someone who is not in the party.",
            )
            require(0 <= side.wager < 10_000, "The last risk has an impossible wager.")

    def figures(self, campaign: BloodedCampaign, who: int | None) -> list[Setting]:
        if who is None:
            return []
        sheet = campaign.character(who).sheet
        return [
            Setting("style", "Style", sheet.style, high=MOST_STYLE, column="Style"),
            *(
                Setting(v, v.title(), sheet.rating(v), high=HIGHEST_VIRTUE, column=v.title())
                for v in VIRTUES
            ),
            *(
                Setting(
                    f"aspect:{a.id}",
                    f"Dice of “{a.called}”",
                    a.dice,
                    high=MOST_ASPECT_DICE,
                    item=a.called,
                    rare=True,
                )
                for a in sheet.aspects
            ),
        ]

    def with_figures(
        self, campaign: BloodedCampaign, who: int | None, values: Mapping[str, Any]
    ) -> BloodedCampaign:
        if who is None:
            return campaign
        rest = dict(values)
        aspects = tuple(
            replace(a, dice=rest.pop(f"aspect:{a.id}", a.dice))
            for a in campaign.character(who).sheet.aspects
        )
        return campaign.with_sheet(who, aspects=aspects, **rest)


RULES = BloodedRules()
