"""Checks a declared roll and works out its dice, before the throw (A2 to A9, A24 to A29)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.ashes.state import (
    MOST_PRIMAL,
    POOLS,
    AshesCampaign,
    AshesCharacter,
    Die,
    Help,
    Knack,
    Pool,
    Roll,
    require_in_play,
    require_no_open_roll,
)
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import require
from pipkeeper.rules.shared_rolls import require_each_once

PAIN = range(1, 16)
RARE_PAIN = 13
MOST_BREAK = 6


class Declaration(Struct, frozen=True):
    """Holds what one roller chooses before the throw: extra dice, Knack, Edge and helpers."""

    who: int
    pain: int = 1
    add_primal: bool = False
    break_dice: int = 0
    knack: Knack | None = None
    # The GM's minimum, when the Edge is used.
    edge: int | None = None
    helpers: tuple[Help, ...] = ()
    # Which Knack is used, 1 or 2, if the player says.
    which_knack: int = 0
    # A shared roll takes `stakes`, `against` and `pain` from its first side.
    stakes: str = ""
    # The id of a notebook page, or 0.
    against: int = 0

    @property
    def raises_primal(self) -> bool:
        return self.add_primal or self.knack == "major"


def pain_allowed(opposed: bool) -> range:
    """Return the numbers of Pain dice that the GM may throw. An opposed roll may have none."""
    return range(PAIN.stop) if opposed else PAIN


def plan_shared_roll(campaign: AshesCampaign, sides: Sequence[Declaration], opposed: bool) -> Roll:
    """Return the unthrown roll for one roller or several, or refuse if it is not allowed."""
    first, *others = (
        plan_roll(campaign, replace(side, pain=sides[0].pain), opposed) for side in sides
    )
    plan = replace(first, others=tuple(others), opposed=opposed)
    require_each_once(campaign, plan.involved_ids)
    return plan


def plan_roll(campaign: AshesCampaign, declared: Declaration, opposed: bool = False) -> Roll:
    """Return one roller's unthrown roll, or refuse if it is not allowed.

    Every die is in place, with 0 for its face.
    """
    require_no_open_roll(campaign)
    actor = require_in_play(campaign, declared.who)
    allowed_pain = pain_allowed(opposed)
    require(
        declared.pain in allowed_pain,
        _("The GM throws {least} to {most} Pain dice.").format(
            least=allowed_pain[0], most=allowed_pain[-1]
        ),
    )
    primal, break_dice = _primal_and_break_dice(actor, declared)
    counts = {
        "discipline": actor.sheet.discipline,
        "primal": primal,
        "break": break_dice,
        "pain": declared.pain,
    }
    dice = [Die(pool, 0) for pool in POOLS for _die in range(counts[pool])]

    helper_ids = [helper.who for helper in declared.helpers]
    require(len(set(helper_ids)) == len(helper_ids), _("Each helper helps in one way."))
    require(
        sum(helper.way == "hit" for helper in declared.helpers) <= 1,
        _("Only one helper takes the hit."),
    )
    for helper in declared.helpers:
        dice += _lent_dice(campaign, actor, helper)
    dice.sort(key=lambda die: POOLS.index(die.pool))
    return Roll(
        actor.id,
        tuple(dice),
        primal,
        campaign.house_rules,
        declared.knack,
        declared.helpers,
        stakes=one_line(declared.stakes),
    )


def _primal_and_break_dice(actor: AshesCharacter, declared: Declaration) -> tuple[int, int]:
    """Return how many Primal and Break dice the roller throws, not counting lent dice."""
    sheet = actor.sheet
    if sheet.crashed:
        wants_more = (
            declared.add_primal
            or declared.break_dice
            or declared.knack
            or declared.edge is not None
        )
        require(
            not wants_more,
            _("{name} has Crashed, and throws only Discipline.").format(name=actor.display_name),
        )
        return 0, 0
    primal = sheet.primal + 1 if declared.raises_primal else sheet.primal
    require(
        primal <= MOST_PRIMAL,
        _("Primal is at {most}, and cannot be raised.").format(most=MOST_PRIMAL),
    )
    require(
        declared.knack != "minor" or primal >= 1, _("Minor use of a Knack needs Primal 1 or more.")
    )
    require(
        0 <= declared.break_dice <= MOST_BREAK,
        _("A roll takes 0 to {most} temporary Break dice.").format(most=MOST_BREAK),
    )
    if declared.edge is not None:
        _require_edge(actor, declared.break_dice, declared.edge)
    return primal, sheet.permanent_break + declared.break_dice


def _require_edge(user: AshesCharacter, dice: int, minimum: int) -> None:
    """Refuse a use of the Edge with too few or too many Break dice."""
    least = max(minimum, 1)
    require(
        dice >= least,
        ngettext(
            "The Edge of {name} needs at least {count} Break die.",
            "The Edge of {name} needs at least {count} Break dice.",
            least,
        ).format(name=user.display_name, count=least),
    )
    require(
        dice <= MOST_BREAK, _("An Edge takes {most} Break dice at most.").format(most=MOST_BREAK)
    )


def _lent_dice(campaign: AshesCampaign, actor: AshesCharacter, helper: Help) -> list[Die]:
    """Return the dice that a helper lends to the roller, or refuse if they cannot help."""
    require(helper.who != actor.id, _("Nobody helps themselves."))
    friend = require_in_play(campaign, helper.who)
    require(
        not friend.sheet.crashed,
        _("{name} has Crashed, and cannot help.").format(name=friend.display_name),
    )
    if helper.way == "hit":
        return []
    require(
        not actor.sheet.crashed,
        _("{name} has Crashed, and cannot be lent dice.").format(name=actor.display_name),
    )
    if helper.way == "knack":
        require(
            friend.sheet.primal >= 1,
            _("{name} has no Primal dice to lend.").format(name=friend.display_name),
        )
        return [Die("primal", 0, friend.id)] * friend.sheet.primal
    _require_edge(friend, helper.dice, helper.minimum)
    return [Die("break", 0, friend.id)] * helper.dice


def pool_sizes(roll: Roll) -> dict[Pool, int]:
    """Return the number of dice in each pool of a roll."""
    return {pool: len(roll.faces(pool)) for pool in POOLS}
