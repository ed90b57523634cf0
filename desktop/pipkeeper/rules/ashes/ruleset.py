"""Defines the `Ruleset` of Ashes of Gods: its house rules, checks and what a GM can correct."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.rules.ashes.consequences import describe_danger
from pipkeeper.rules.ashes.downtime import refit_responses
from pipkeeper.rules.ashes.record import record_roll, rejudge, usual_effects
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
from pipkeeper.rules.ashes.terms import pool_name, response_name
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import require
from pipkeeper.rules.roll_record import FigureChange, FigureId, RollRecord
from pipkeeper.rules.ruleset import (
    FollowUpCorrection,
    PartyChange,
    Ruleset,
    Setting,
)
from pipkeeper.rules.shared_rolls import require_each_once

MOST_RESPONSES = 12


class AshesRules(Ruleset[Sheet, Table, HouseRules]):
    """Tells shared code about the sheets, table and house rules of Ashes of Gods."""

    key = "ashes"
    english_title = "Ashes of Gods"
    sheet_type = Sheet
    table_type = Table
    house_rules_type = HouseRules

    @property
    def title(self) -> str:
        return pgettext("game", "Ashes of Gods")

    def new_sheet(self, house_rules: HouseRules) -> Sheet:
        flight = house_rules.responses // 2
        return Sheet(fight=house_rules.responses - flight, flight=flight)

    def house_rule_settings(self, house_rules: HouseRules) -> list[Setting]:
        return [
            Setting("responses", _("Break responses"), house_rules.responses, 1, MOST_RESPONSES),
            Setting(
                "success_ties",
                _("A tie in successes goes to"),
                house_rules.success_ties,
                # Translators: the choices that complete "A tie in successes goes to".
                choices=(("player", _("the player")), ("gm", _("the GM"))),
            ),
            Setting(
                "dominance_ties",
                _("Pools with the same highest face"),
                house_rules.dominance_ties,
                # Translators: the choices that complete "Pools with the same highest face".
                choices=(("next_die", _("compare next dice")), ("order", _("go by rank"))),
            ),
            Setting(
                "redemption_expires",
                _("Redemption empties when a session ends"),
                house_rules.redemption_expires,
            ),
        ]

    def roll_is_open(self, campaign: AshesCampaign) -> bool:
        return campaign.table.open_roll is not None

    def without_roll(self, campaign: AshesCampaign) -> AshesCampaign:
        return campaign.with_table(roll=None)

    def record_roll(
        self, throw: Any, earlier: RollRecord | None, changes: Sequence[FigureChange]
    ) -> RollRecord | None:
        return record_roll(throw, changes)

    def rejudge(self, record: RollRecord, throw: Any) -> RollRecord:
        return rejudge(record, throw)

    def usual_effects(self, record: RollRecord, throw: Any) -> dict[FigureId, int]:
        return usual_effects(record, throw)

    def page_figures(self, page: Page) -> list[Setting]:
        return [Setting("dice", pool_name("pain"), page.dice, high=15)]

    def party_change(self, before: HouseRules, after: HouseRules) -> PartyChange | None:
        """Offer to refit the party's responses, if the house rule for their number changed."""
        if before.responses == after.responses:
            return None
        question = join_sentences(
            ngettext(
                "New characters now have {count} response.",
                "New characters now have {count} responses.",
                after.responses,
            ).format(count=after.responses),
            _("The present ones can have as many, each keeping their own mix of Fight and Flight."),
        )
        return PartyChange(question, refit_responses)

    def check_sheet(self, sheet: Sheet) -> None:
        for kind in RESPONSES:
            require(
                sheet.checked(kind) <= sheet.boxes(kind),
                _("There cannot be more {response} responses checked than there are boxes.").format(
                    response=response_name(kind)
                ),
            )

    def check_table(self, campaign: AshesCampaign) -> None:
        roll = campaign.table.roll
        if not roll:
            return
        require_each_once(campaign, roll.involved_ids)
        pain = [die for die in roll.dice if die.pool == "pain"]
        for side in roll.sides:
            named_ids = [
                *side.involved_ids,
                *(die.helper for die in side.dice if die.helper is not None),
            ]
            require(
                all(map(campaign.find_character, named_ids)) and not side.others,
                _("The last roll names someone who is not in the party."),
            )
            require(
                side.was_thrown("discipline")
                and (side.was_thrown("pain") or (roll.opposed and roll.others)),
                _("The last roll lacks Discipline or Pain."),
            )
            require(
                [die for die in side.dice if die.pool == "pain"] == pain,
                _("The rollers of the last roll do not face the same Pain."),
            )

    def figures(self, campaign: AshesCampaign, who: int | None) -> list[Setting]:
        if who is None:
            return [
                Setting("loss", _("Loss coins"), campaign.table.loss, grows=True),
                Setting("redemption", _("Redemption coins"), campaign.table.redemption, grows=True),
            ]
        sheet = campaign.character(who).sheet
        growing_setting = partial(Setting, grows=True)
        return [
            Setting("primal", pool_name("primal"), sheet.primal, high=MOST_PRIMAL),
            *(
                growing_setting(
                    f"{kind}_checked",
                    _("Checked {response}").format(response=response_name(kind)),
                    sheet.checked(kind),
                    high=MOST_RESPONSES,
                )
                for kind in RESPONSES
            ),
            Setting("discipline", pool_name("discipline"), sheet.discipline, high=FULL_DISCIPLINE),
            growing_setting("crashes", _("Crashes so far"), sheet.crashes),
            growing_setting("recovery_days", _("Days until recovery"), sheet.recovery_days),
            *(
                growing_setting(
                    kind,
                    _("{response} boxes").format(response=response_name(kind)),
                    sheet.boxes(kind),
                    high=MOST_RESPONSES,
                )
                for kind in RESPONSES
            ),
        ]

    def follow_up(
        self, character: AshesCharacter, values: Mapping[str, Any]
    ) -> FollowUpCorrection | None:
        """Suggest setting Primal to 0, if a correction leaves a Crashed character with some."""
        sheet = replace(character.sheet, **values)
        if sheet.crashed and sheet.primal and values.keys() & {"primal", "recovery_days"}:
            text = _("{name} has Crashed, so set their Primal to 0").format(
                name=character.short_name
            )
            return FollowUpCorrection(text, {"primal": 0})
        return None

    def fate(self, sheet: Sheet) -> str:
        # Translators: a label that must fit a character of any gender.
        return pgettext("status of a character", "Broken") if sheet.broken else ""

    def describe_fate(self, name: str) -> str:
        return describe_danger(name, "Break")

    def with_figures(
        self, campaign: AshesCampaign, who: int | None, values: Mapping[str, Any]
    ) -> AshesCampaign:
        if who is None:
            return campaign.with_table(**values)
        after = campaign.with_sheet(who, **values)
        sheet = after.character(who).sheet
        self.check_sheet(sheet)
        roll = after.table.open_roll
        if roll and sheet.broken and who in roll.involved_ids:
            return after.with_table(roll=None)
        return after


RULES = AshesRules()
