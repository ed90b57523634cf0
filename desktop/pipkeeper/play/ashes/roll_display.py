"""Lays out an Ashes of Gods roll in the tray, and puts its result into words."""

from functools import partial
from typing import Literal

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.play.ashes import danger_wording
from pipkeeper.play.offers import RollDisplay
from pipkeeper.play.tray_contents import (
    DiceGroup,
    DieStyle,
    TrayContents,
    TrayDie,
    highest_first,
    stakes_line,
)
from pipkeeper.rules.ashes.consequences import Danger
from pipkeeper.rules.ashes.state import POOLS, AshesCampaign, AshesCharacter, Pool, Roll
from pipkeeper.rules.ashes.terms import pool_name
from pipkeeper.rules.ashes.verdict import RollOutcome, Verdict, is_success, judge, outcomes
from pipkeeper.rules.prose import join_sentences

# From light to dark, so that they differ in greyscale too.
STYLES = {
    "discipline": DieStyle("discipline", partial(pool_name, "discipline"), "#f6efdd", "#221d18"),
    "primal": DieStyle("primal", partial(pool_name, "primal"), "#e5a02d", "#2a1704", "triangle"),
    "break": DieStyle("break", partial(pool_name, "break"), "#9a35b0", "#ffffff", "diamond"),
    "pain": DieStyle("pain", partial(pool_name, "pain"), "#26242b", "#ff9a85", "square"),
}


def die_key(side: Roll, pool: Pool, index: int) -> str:
    """Return the key that identifies a die in the tray. All sides share the Pain dice."""
    return f"{pool}:{index}" if pool == "pain" else f"{side.who}:{pool}:{index}"


def _coin_mark(is_removed: bool, is_added: bool) -> Literal["", "added", "removed"]:
    """Return how a die is marked in the tray if a coin added it or removed it."""
    if is_removed:
        return "removed"
    return "added" if is_added else ""


def _pool_dice(
    campaign: AshesCampaign, side: Roll, pool: Pool, crown: bool = True
) -> tuple[TrayDie, ...]:
    """Return one pool's dice for the tray. With `crown`, mark the die that makes it dominate."""
    dice = [
        TrayDie(
            die_key(side, pool, index),
            STYLES[pool],
            die.face,
            ringed=bool(die.face) and is_success(die.face),
            coin=_coin_mark(die.removed, die.coin is not None),
            owner=campaign.character(die.helper).display_name if die.helper else "",
        )
        for index, die in enumerate(die for die in side.dice if die.pool == pool)
    ]
    lenders = list(dict.fromkeys(die.owner for die in dice))
    dice = list(highest_first(dice))
    if crown and any(side.faces(pool)):
        verdict = judge(side)
        if verdict.dominant == pool:
            dice[verdict.deciding_die] = dice[verdict.deciding_die]._replace(crowned=True)
    # Each lender's dice stay together, under one label.
    return tuple(sorted(dice, key=lambda die: lenders.index(die.owner)))


def successes_text(count: int) -> str:
    """Return a count of successes in words, such as "2 successes"."""
    return ngettext("{count} success", "{count} successes", count).format(count=count)


def tray_contents_of(campaign: AshesCampaign, roll: Roll) -> TrayContents:
    """Return the tray for a roll: a line per pool or, if it is shared, per roller and for Pain."""
    is_thrown = all(die.face for die in roll.dice)
    sides_with_lines = roll.sides if roll.others else ()
    pools_with_lines = POOLS[3:] if roll.others else POOLS
    groups = []
    for side in sides_with_lines:
        dice = tuple(die for pool in POOLS[:3] for die in _pool_dice(campaign, side, pool))
        group = DiceGroup(campaign.character(side.who).short_name, dice)
        if is_thrown:
            won = outcomes(roll)[side.who] == "success"
            group = group._replace(leading=won, note=successes_text(judge(side).successes))
        groups.append(group)
    for pool in pools_with_lines:
        dice = _pool_dice(campaign, roll, pool, crown=not roll.others)
        group = DiceGroup(pool_name(pool), dice)
        if is_thrown:
            leading = any(pool == judge(side).dominant for side in roll.sides)
            group = group._replace(
                leading=leading, note=successes_text(sum(die.ringed for die in dice))
            )
        groups.append(group)
    words = stakes_line(roll.stakes) if is_thrown and not roll.others else ""
    return TrayContents(tuple(groups), stacked=True, words=words)


def thrown_display(campaign: AshesCampaign, roll: Roll) -> RollDisplay:
    """Return the tray, headline and reason for a roll that has been thrown."""
    fates = _describe_fates(campaign, roll) if roll.settled else []
    if roll.others:
        headline, reason = _describe_shared_result(campaign, roll)
    else:
        verdict = judge(roll)
        headline = _solo_headline(verdict, campaign.character(roll.who).short_name)
        reason = verdict.dominance if fates else verdict.reason
    results = outcomes(roll).values()
    tone: Literal["", "good", "bad"] = "bad"
    if "success" in results:
        tone = "good"
    elif "standoff" in results:
        tone = ""
    return RollDisplay(
        tray_contents_of(campaign, roll),
        headline,
        join_sentences(reason, *fates),
        tone,
        pending=not roll.settled,
    )


def _solo_headline(verdict: Verdict, name: str) -> str:
    """Return a lone roller's result, with their successes and Pain's."""
    own, pain = verdict.successes, verdict.pain_successes
    if verdict.success:
        # Translators: {own} and {pain} are the successes of the character and of Pain.
        return _("Success, {own} against {pain}, for {name}").format(own=own, pain=pain, name=name)
    return _("Failure, {own} against {pain}, for {name}").format(own=own, pain=pain, name=name)


def _describe_fates(campaign: AshesCampaign, roll: Roll) -> list[str]:
    """Return a sentence for each fate that a settled roll brought: it names one, or counts more."""
    involved = [campaign.character(who) for who in roll.involved_ids]
    broken = [character for character in involved if character.sheet.broken]
    crashed = [
        character for character in involved if character.sheet.crashed and character not in broken
    ]
    snapped = [character for character in involved if character.id in roll.snapped]
    fates: dict[Danger, list[AshesCharacter]] = {"Break": broken, "Crash": crashed, "Snap": snapped}
    return [
        danger_wording.describe_struck(danger, [character.short_name for character in struck])
        for danger, struck in fates.items()
        if struck
    ]


def _describe_shared_result(campaign: AshesCampaign, roll: Roll) -> tuple[str, str]:
    """Return the headline and the reason for the result of a shared roll."""
    results = outcomes(roll)

    def names_with(outcome: RollOutcome) -> list[str]:
        """Return the names of the rollers who had this outcome."""
        return [
            campaign.character(who).short_name
            for who, result in results.items()
            if result == outcome
        ]

    winners, tied = names_with("success"), names_with("standoff")
    if len(tied) == 2:
        # Translators: two characters have equally many successes.
        return _("A standoff"), _("{names} are level.").format(names=join_list(tied))
    if tied:
        count = len(tied)
        # Translators: {count} characters have equally many successes.
        level = ngettext("{count} is level.", "{count} are level.", count).format(count=count)
        return _("A standoff"), level
    if not winners:
        return _("Everyone fails"), ""
    if roll.opposed:
        return _("{name} prevails").format(name=winners[0]), ""
    if len(winners) == len(results):
        return _("Everyone succeeds"), ""
    if len(winners) == 1:
        return _("Only {name} succeeds").format(name=winners[0]), ""
    some = ngettext(
        "{count} of {rollers} succeeds", "{count} of {rollers} succeed", len(winners)
    ).format(count=len(winners), rollers=len(results))
    return some, ""
