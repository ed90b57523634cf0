"""Works out what an Ashes character's sheet shows and offers."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from pipkeeper.i18n import _, ngettext
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.ashes.warnings import sheet_warnings
from pipkeeper.play.ashes import coins
from pipkeeper.play.ashes.next_roll import once_settled
from pipkeeper.play.offers import Offer
from pipkeeper.play.sheet import SheetNumber, SheetText, free_text
from pipkeeper.play.situation import Situation
from pipkeeper.rules import gm
from pipkeeper.rules.action import Action
from pipkeeper.rules.ashes.downtime import split_responses
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.ashes.state import (
    FULL_DISCIPLINE,
    MOST_PRIMAL,
    RESPONSES,
    AshesCampaign,
    Response,
)
from pipkeeper.rules.refusal import why_not

_TEXT_FIELDS = ("concept", "first_knack", "second_knack", "edge", *QUESTIONS)


class ShownSheet(NamedTuple):
    """Holds everything that an Ashes character's sheet shows and offers."""

    # What is wrong, or one step from going wrong: one warning to a line.
    status: str
    crashes: str
    # Setting any of these four is a correction by the GM.
    discipline: SheetNumber
    permanent_break: SheetNumber
    primal: SheetNumber
    checked_responses: Mapping[Response, SheetNumber]
    more_fight: Offer
    more_flight: Offer
    spends: coins.CoinOffers
    # By the name of the sheet's field.
    texts: Mapping[str, SheetText]


def shown_sheet(situation: Situation[AshesCampaign]) -> ShownSheet:
    """Return the selected character's sheet."""
    campaign = situation.campaign
    character = campaign.character(situation.selected or 0)
    who, sheet = character.id, character.sheet

    def correct(field: str, saved: AshesCampaign, value: int) -> Action[AshesCampaign]:
        return gm.correct_figures(saved, RULES, who, {field: value})

    def offer_split(label: str, fight: int) -> Offer:
        rule = partial(split_responses, who=who, fight=fight)
        return Offer(label, rule, why_not=why_not(rule, once_settled(situation)))

    return ShownSheet(
        status="\n".join(sheet_warnings(sheet)),
        crashes=ngettext("{count} Crash so far", "{count} Crashes so far", sheet.crashes).format(
            count=sheet.crashes
        )
        if sheet.crashes
        else "",
        discipline=SheetNumber(sheet.discipline, FULL_DISCIPLINE, partial(correct, "discipline")),
        permanent_break=SheetNumber(
            sheet.permanent_break,
            FULL_DISCIPLINE,
            lambda saved, count: correct("discipline", saved, FULL_DISCIPLINE - count),
        ),
        primal=SheetNumber(sheet.primal, MOST_PRIMAL, partial(correct, "primal")),
        checked_responses={
            kind: SheetNumber(
                sheet.checked(kind), sheet.boxes(kind), partial(correct, f"{kind}_checked")
            )
            for kind in RESPONSES
        },
        more_fight=offer_split(_("Turn a Flight into a Fight"), sheet.fight + 1),
        more_flight=offer_split(_("Turn a Fight into a Flight"), sheet.fight - 1),
        spends=coins.spends_on_sheet(campaign, who),
        texts={field: free_text(character, field) for field in _TEXT_FIELDS},
    )
