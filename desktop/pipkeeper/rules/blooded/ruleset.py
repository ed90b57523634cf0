"""Defines the `Ruleset` of Houses of the Blooded: house rules, checks and what a GM can correct."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.blooded.record import record_roll, rejudge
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
from pipkeeper.rules.blooded.terms import virtue_name
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import quoted
from pipkeeper.rules.reading import check_reading
from pipkeeper.rules.refusal import require
from pipkeeper.rules.roll_record import FigureChange, RollRecord
from pipkeeper.rules.ruleset import Ruleset, Setting
from pipkeeper.rules.shared_rolls import require_each_once


class BloodedRules(Ruleset[Sheet, Table, HouseRules]):
    """Tells shared code about the sheets, table and house rules of Houses of the Blooded."""

    key = "blooded"
    english_title = "Houses of the Blooded"
    sheet_type = Sheet
    table_type = Table
    house_rules_type = HouseRules
    linked_fields = ("aspects",)
    pages_have_aspects = True

    @property
    def title(self) -> str:
        return pgettext("game", "Houses of the Blooded")

    def new_sheet(self, house_rules: HouseRules) -> Sheet:
        return Sheet()

    def house_rule_settings(self, house_rules: HouseRules) -> list[Setting]:
        return [
            Setting(
                "aspect_dice",
                _("Dice for a new aspect"),
                house_rules.aspect_dice,
                high=MOST_ASPECT_DICE,
            ),
            Setting("name_dice", _("Dice when the name applies"), house_rules.name_dice, high=6),
            Setting("tag_dice", _("Dice for each tag"), house_rules.tag_dice, high=6),
        ]

    def roll_is_open(self, campaign: BloodedCampaign) -> bool:
        return campaign.table.open_roll is not None

    def without_roll(self, campaign: BloodedCampaign) -> BloodedCampaign:
        return campaign.with_table(roll=None)

    def record_roll(
        self, throw: Any, earlier: RollRecord | None, changes: Sequence[FigureChange]
    ) -> RollRecord | None:
        return record_roll(throw, earlier)

    def rejudge(self, record: RollRecord, throw: Any) -> RollRecord:
        return rejudge(record)

    def linked_words(self, sheet: Sheet) -> object:
        return [replace(aspect, dice=0) for aspect in sheet.aspects]

    def page_figures(self, page: Page) -> list[Setting]:
        return [Setting("dice", _("Dice"), page.dice, high=30)]

    def gains(self, before: Sheet, after: Sheet) -> list[str]:
        old_ids = {aspect.id for aspect in before.aspects}
        return [aspect.display_phrase for aspect in after.aspects if aspect.id not in old_ids]

    def describe_gains(self, name: str, gains: Sequence[str]) -> str:
        return ngettext(
            "{name} gains the aspect {aspects}.", "{name} gains the aspects {aspects}.", len(gains)
        ).format(name=name, aspects=join_list(map(quoted, gains)))

    def gain_label(self, words: str, lost: bool = False) -> str:
        if lost:
            return _("Loses the aspect “{aspect}”").format(aspect=words)
        return _("Gains the aspect “{aspect}”").format(aspect=words)

    def check_sheet(self, sheet: Sheet) -> None:
        ids = {aspect.id for aspect in sheet.aspects}
        require(len(ids) == len(sheet.aspects), _("Each aspect needs an id of its own."))

    def check_table(self, campaign: BloodedCampaign) -> None:
        sides = campaign.table.roll.sides if campaign.table.roll else ()
        require_each_once(campaign, (side.who for side in sides))
        for side in sides:
            is_opponent = side.who < 0 and len(sides) > 1
            require(
                campaign.find_character(side.who) or is_opponent,
                _("The last risk names someone who is not in the party."),
            )
            require(0 <= side.wager < 10_000, _("The last risk has an impossible wager."))
            check_reading(side.reading, "sum", side.faces)

    def figures(self, campaign: BloodedCampaign, who: int | None) -> list[Setting]:
        if who is None:
            return []
        sheet = campaign.character(who).sheet
        return [
            Setting("style", _("Style"), sheet.style, high=MOST_STYLE),
            *(
                Setting(virtue, virtue_name(virtue), sheet.rating(virtue), high=HIGHEST_VIRTUE)
                for virtue in VIRTUES
            ),
            *(
                Setting(
                    f"aspect:{aspect.id}",
                    _("Dice of “{aspect}”").format(aspect=aspect.display_phrase),
                    aspect.dice,
                    high=MOST_ASPECT_DICE,
                    item=aspect.display_phrase,
                )
                for aspect in sheet.aspects
            ),
        ]

    def with_figures(
        self, campaign: BloodedCampaign, who: int | None, values: Mapping[str, Any]
    ) -> BloodedCampaign:
        if who is None:
            return campaign
        remaining = dict(values)
        aspects = tuple(
            replace(aspect, dice=remaining.pop(f"aspect:{aspect.id}", aspect.dice))
            for aspect in campaign.character(who).sheet.aspects
        )
        return campaign.with_sheet(who, aspects=aspects, **remaining)


RULES = BloodedRules()
