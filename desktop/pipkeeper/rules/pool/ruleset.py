"""Defines the `Ruleset` of The Pool: its house rules, checks and what a GM can correct."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules import gm
from pipkeeper.rules.action import Action
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.pool.record import record_roll, rejudge, usual_effects
from pipkeeper.rules.pool.sheet import MOST_BONUS, MOST_DICE, MOST_WORDS, HouseRules, Sheet
from pipkeeper.rules.pool.state import PoolCampaign, Rage, SharedRoll, Table
from pipkeeper.rules.pool.story_length import FREE_NAME_LABEL, counted_words
from pipkeeper.rules.pool.traits import check_traits
from pipkeeper.rules.prose import quoted
from pipkeeper.rules.reading import check_reading
from pipkeeper.rules.refusal import require
from pipkeeper.rules.roll_record import FigureChange, FigureId, RollRecord
from pipkeeper.rules.ruleset import Ruleset, Setting
from pipkeeper.rules.shared_rolls import require_each_once, require_two_sides


class PoolRules(Ruleset[Sheet, Table, HouseRules]):
    """Tells shared code about the sheets, table and house rules of The Pool."""

    key = "pool"
    english_title = "The Pool"
    sheet_type = Sheet
    table_type = Table
    house_rules_type = HouseRules
    linked_fields = ("description", "traits", "cut_traits", "earlier_description")

    @property
    def title(self) -> str:
        return pgettext("game", "The Pool")

    def new_sheet(self, house_rules: HouseRules) -> Sheet:
        return Sheet(pool=house_rules.starting_dice, words_allowed=house_rules.starting_words)

    def house_rule_settings(self, house_rules: HouseRules) -> list[Setting]:
        return [
            Setting("starting_dice", _("Starting dice"), house_rules.starting_dice, high=99),
            Setting("starting_words", _("Starting words"), house_rules.starting_words, low=1),
            Setting("free_name", _(FREE_NAME_LABEL), house_rules.free_name),
            Setting("buy_any_time", _("Buy bonuses at any time"), house_rules.buy_any_time),
            Setting(
                "raise_cost",
                _("Raising a fixed bonus costs"),
                house_rules.raise_cost,
                # Translators: the choices that complete "Raising a fixed bonus costs".
                choices=(("full", _("the full price")), ("difference", _("the difference"))),
            ),
            Setting("one_trait", _("One trait a roll"), house_rules.one_trait),
            Setting("gm_may_give_none", _("The GM may give no dice"), house_rules.gm_may_give_none),
            Setting(
                "refresh",
                _("Between sessions, pools"),
                house_rules.refresh,
                choices=(
                    # Translators: a choice that completes "Between sessions, pools".
                    ("d6", _("gain 1d6, up to 9")),
                    # Translators: a choice that completes "Between sessions, pools".
                    ("to_nine", _("rise to 9")),
                    # Translators: a choice that completes "Between sessions, pools".
                    ("none", _("stay as they are")),
                ),
            ),
        ]

    def roll_is_open(self, campaign: PoolCampaign) -> bool:
        return campaign.table.open_roll is not None

    def without_roll(self, campaign: PoolCampaign) -> PoolCampaign:
        return campaign.with_table(roll=None)

    def record_roll(
        self, throw: Any, earlier: RollRecord | None, changes: Sequence[FigureChange]
    ) -> RollRecord | None:
        return record_roll(throw, earlier)

    def rejudge(self, record: RollRecord, throw: Any) -> RollRecord:
        return rejudge(record)

    def usual_effects(self, record: RollRecord, throw: Any) -> dict[FigureId, int]:
        return usual_effects(record)

    def linked_words(self, sheet: Sheet) -> object:
        places = [(trait.id, trait.start, trait.end, trait.wording) for trait in sheet.traits]
        return sheet.description, places

    def page_figures(self, page: Page) -> list[Setting]:
        return [
            Setting("dice", _("GM dice"), page.dice, high=3),
            Setting("lethal", _("Lethal"), page.lethal),
        ]

    def gains(self, before: Sheet, after: Sheet) -> list[str]:
        old_ids = {trait.id for trait in before.traits}
        return [after.wording(trait) for trait in after.traits if trait.id not in old_ids]

    def describe_gains(self, name: str, gains: Sequence[str]) -> str:
        return ngettext(
            "{name} gains the trait {traits}.", "{name} gains the traits {traits}.", len(gains)
        ).format(name=name, traits=join_list(map(quoted, gains)))

    def gain_label(self, words: str, lost: bool = False) -> str:
        if lost:
            return _("Loses the trait “{trait}”").format(trait=words)
        return _("Gains the trait “{trait}”").format(trait=words)

    def check_sheet(self, sheet: Sheet) -> None:
        check_traits(sheet)

    def check_table(self, campaign: PoolCampaign) -> None:
        table = campaign.table
        require(
            all(map(campaign.find_character, table.involved_ids)),
            _("The last roll names someone who is not in the party."),
        )
        if isinstance(table.roll, SharedRoll):
            require_two_sides(table.rolls)
            require_each_once(campaign, (roll.who for roll in table.rolls))
        for roll in table.rolls:
            check_reading(roll.reading, "ones", roll.faces)
        rage = table.roll.rage if isinstance(table.roll, SharedRoll) else table.roll
        if isinstance(rage, Rage):
            check_reading(
                rage.reading, "ones", [face for share in rage.shares for face in share.faces]
            )

    def figures(self, campaign: PoolCampaign, who: int | None) -> list[Setting]:
        if who is None:
            return [Setting("gifts_open", _("Gifts are allowed"), campaign.table.gifts_open)]
        sheet = campaign.character(who).sheet
        return [
            Setting("pool", _("Dice in the pool"), sheet.pool, high=MOST_DICE, grows=True),
            Setting(
                "words_allowed",
                _("Words allowed"),
                sheet.words_allowed,
                high=MOST_WORDS,
                grows=True,
            ),
            *(
                Setting(
                    f"bonus:{trait.id}",
                    _("Bonus of “{trait}”").format(trait=sheet.wording(trait)),
                    trait.bonus,
                    high=MOST_BONUS,
                    grows=True,
                    item=sheet.wording(trait),
                )
                for trait in sheet.traits
            ),
            Setting("dead", pgettext("status of a character", "Dead"), sheet.dead),
            Setting("open", _("Sheet is open for bonuses"), sheet.open),
        ]

    def fate(self, sheet: Sheet) -> str:
        # Translators: a label that must fit a character of any gender.
        return pgettext("status of a character", "Dead") if sheet.dead else ""

    def describe_fate(self, name: str) -> str:
        return _("{name} dies.").format(name=name)

    def with_figures(
        self, campaign: PoolCampaign, who: int | None, values: Mapping[str, Any]
    ) -> PoolCampaign:
        if who is None:
            return campaign.with_table(**values)
        remaining = dict(values)
        traits = []
        for trait in campaign.character(who).sheet.traits:
            bonus = remaining.pop(f"bonus:{trait.id}", None)
            # A bonus that the GM sets is fixed, so it cannot be sold for dice never paid.
            traits.append(
                trait if bonus is None else replace(trait, bonus=bonus, fixed=bonus, paid=0)
            )
        after = campaign.with_sheet(who, traits=tuple(traits), **remaining)
        if any(roll.waiting and after.character(roll.who).sheet.dead for roll in after.table.rolls):
            return after.with_table(roll=None)
        return after


RULES = PoolRules()


def allow_extra_words(campaign: PoolCampaign, who: int) -> Action[PoolCampaign]:
    """Raise a character's word limit to the length of their story, as a GM correction (P3)."""
    written = counted_words(campaign.character(who), campaign.house_rules)
    return gm.correct_figures(campaign, RULES, who, {"words_allowed": written})
