"""Lays out The Pool's rolls in the tray, and puts their results into words."""

from collections.abc import Iterable, Mapping, Sequence

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.play.offers import RollDisplay
from pipkeeper.play.stage import Correction
from pipkeeper.play.tray_contents import (
    DiceGroup,
    DieStyle,
    Side,
    TrayContents,
    TrayDie,
    make_dice,
    stakes_line,
)
from pipkeeper.rules.pool.death import correct_rage_face, correct_rage_figure
from pipkeeper.rules.pool.roll_actions import correct_face, correct_figure, describe_winners
from pipkeeper.rules.pool.sessions import describe_refresh
from pipkeeper.rules.pool.state import CharacterDice, PoolCampaign, Rage, Refresh, Roll, SharedRoll
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.reading import Reading, describe_figure, ones_headline

GM_DIE = DieStyle("gm", lambda: pgettext("kind of dice", "GM"), "#f6efdd", "#221d18")
TRAIT_DIE = DieStyle("trait", lambda: _("Traits"), "#2f63b8", "#ffffff")
WAGER_DIE = DieStyle(
    "wager", lambda: pgettext("kind of dice", "Wager"), "#b8242c", "#fff6e6", "diamond"
)
STYLES = {"gm": GM_DIE, "wager": WAGER_DIE, "trait": TRAIT_DIE, "refresh": GM_DIE}
# Everyone's dice in a rage count as one side.
_RAGE_SIDE = Side(0, "ones")


def die_key(who: int, index: int) -> str:
    """Return the key that identifies one of a roller's dice in the tray."""
    return f"{who}:{index}"


def _groups_by_source(thrown: Roll) -> list[DiceGroup]:
    """Return a group each for the GM's dice, the traits' and the wager, with the 1s first."""
    groups = []
    start = 0
    side = Side(thrown.who, "ones")
    for kind, known in (
        ("gm", thrown.gm_faces),
        ("trait", thrown.trait_faces),
        ("wager", thrown.wager_faces),
    ):
        style = STYLES[kind]
        faces = (0,) * thrown.reading.count_of(kind) if thrown.reading else known
        source_dice = (
            TrayDie(die_key(thrown.who, index), style, face, ringed=face == 1, side=side)
            for index, face in enumerate(faces, start)
        )
        groups.append(DiceGroup(style.name, tuple(sorted(source_dice, key=lambda die: die.face))))
        start += len(faces)
    return groups


def roll_tray(
    gm: Sequence[int], traits: Sequence[int], wager: Sequence[int], who: int = 0
) -> TrayContents:
    """Return the tray for one roller, given the faces from each source."""
    return TrayContents(tuple(_groups_by_source(Roll(who, tuple(gm), tuple(traits), tuple(wager)))))


def shared_roll_tray(campaign: PoolCampaign, shared: SharedRoll) -> TrayContents:
    """Return the tray for a shared roll, with a line for each roller."""
    groups = (
        DiceGroup(
            campaign.character(roll.who).short_name,
            tuple(die for source in _groups_by_source(roll) for die in source.dice),
            roll.who in shared.winners,
            describe_figure("ones", roll.ones) if all(roll.faces) else "",
        )
        for roll in shared.rolls
    )
    return TrayContents(tuple(groups), stacked=True)


def _figure_text(reading: Reading | None) -> str:
    """Return the number of 1s that was read out, for the felt, or "" if the faces are known."""
    return ones_headline(reading.figure) if reading else ""


def _describe_lost_wagers(campaign: PoolCampaign, losers: Sequence[Roll]) -> str:
    """Return a sentence that names one loser of a wager or counts several, and "" for none."""
    count = len(losers)
    if count == 1:
        name, wager = campaign.character(losers[0].who).short_name, losers[0].wager
        return ngettext("{name} loses {count} die.", "{name} loses {count} dice.", wager).format(
            name=name, count=wager
        )
    if not count:
        return ""
    return ngettext("{count} wager is lost.", "{count} wagers are lost.", count).format(count=count)


def _describe_dying(campaign: PoolCampaign, dying: Sequence[Roll]) -> str:
    """Return a sentence that names one who will face death or counts several, and "" for none."""
    count = len(dying)
    if count == 1:
        name = campaign.character(dying[0].who).short_name
        return _("{name} will face death.").format(name=name)
    if not count:
        return ""
    # Translators: {count} is a number of characters.
    return ngettext("{count} will face death.", "{count} will face death.", count).format(
        count=count
    )


def _shared_display(campaign: PoolCampaign, shared: SharedRoll) -> RollDisplay:
    """Return the tray, headline and reason for a shared roll, or for the rage that it led to."""
    tray_contents = shared_roll_tray(campaign, shared)
    if shared.rage:
        rage = _rage_display(campaign, shared.rage)
        return rage._replace(
            tray_contents=rage.tray_contents._replace(covered=tray_contents.groups)
        )

    tied = shared.opposed and any(roll.success for roll in shared.rolls) and not shared.winners
    losers = [roll for roll in shared.rolls if roll.wager and not roll.success]
    later = [roll for roll in shared.rolls if roll.waiting][1:]
    dying = [roll for roll in later if roll.waiting == "death"]
    reason = join_sentences(
        _("It is a tie.") if tied else "",
        _describe_lost_wagers(campaign, losers),
        _describe_dying(campaign, dying),
    )
    return RollDisplay(
        tray_contents._replace(words=stakes_line(shared.rolls[0].stakes)),
        describe_winners(campaign, shared),
        reason,
        "good" if shared.winners else "bad",
    )


def rage_tray(campaign: PoolCampaign, shares: Iterable[CharacterDice]) -> TrayContents:
    """Return the tray for a rage against death, with a group for each giver's dice."""
    groups = []
    for share in shares:
        dice = make_dice(f"rage {share.who}", WAGER_DIE, share.faces, _RAGE_SIDE)
        ringed = tuple(die._replace(ringed=die.face == 1) for die in dice)
        groups.append(DiceGroup(campaign.character(share.who).display_name, ringed))
    return TrayContents(tuple(groups))


def blank_rage_tray(campaign: PoolCampaign, given: Mapping[int, int]) -> TrayContents:
    """Return the tray for a rage with no faces, given how many dice each character puts in."""
    return rage_tray(campaign, (CharacterDice(who, (0,) * count) for who, count in given.items()))


def _rage_display(campaign: PoolCampaign, rage: Rage) -> RollDisplay:
    """Return the tray, headline and reason for a rage that has been thrown."""
    name = campaign.character(rage.who).short_name
    if rage.reading:
        tray_contents = blank_rage_tray(campaign, rage.given)._replace(
            figure=_figure_text(rage.reading)
        )
    else:
        tray_contents = rage_tray(campaign, rage.shares)
    if rage.success:
        headline = _("{name} survives").format(name=name)
        return RollDisplay(tray_contents, headline, _("The GM tells how."), "good")
    headline = _("{name} dies").format(name=name)
    return RollDisplay(tray_contents, headline, _("The GM tells the end."), "bad")


def refresh_tray(campaign: PoolCampaign, shares: Iterable[CharacterDice]) -> TrayContents:
    """Return the tray for the refresh, with a group for each character."""
    return TrayContents(
        tuple(
            DiceGroup(
                campaign.character(share.who).display_name,
                make_dice(f"refresh {share.who}", GM_DIE, share.faces),
            )
            for share in shares
        )
    )


def thrown_display(
    campaign: PoolCampaign, thrown: Roll | SharedRoll | Rage | Refresh
) -> RollDisplay:
    """Return the tray, headline and reason for a roll, rage or refresh that was thrown."""
    if isinstance(thrown, Refresh):
        tray_contents = refresh_tray(campaign, thrown.shares)
        return RollDisplay(
            tray_contents, _("The session has ended"), describe_refresh(campaign, thrown)
        )
    if isinstance(thrown, SharedRoll):
        return _shared_display(campaign, thrown)
    if isinstance(thrown, Rage):
        return _rage_display(campaign, thrown)
    name = campaign.character(thrown.who).short_name
    tray_contents = TrayContents(
        tuple(_groups_by_source(thrown)),
        words=stakes_line(thrown.stakes),
        figure=_figure_text(thrown.reading),
    )
    if thrown.success:
        endings = {
            "die": _("{name} took a die.").format(name=name),
            "monologue": _("{name} took the Monologue.").format(name=name),
        }
        ending = endings.get(thrown.ending or "", "")
        return RollDisplay(tray_contents, pgettext("result of a roll", "Success"), ending, "good")
    lost = _("The wager of {count} is lost.").format(count=thrown.wager) if thrown.wager else ""
    if thrown.lethal:
        headline = (
            _("{name} faces death").format(name=name)
            if thrown.waiting
            else _("{name} accepts death").format(name=name)
        )
        return RollDisplay(tray_contents, headline, lost, "bad")
    reason = join_sentences(lost, _("The GM tells how {name} fails.").format(name=name))
    return RollDisplay(tray_contents, pgettext("result of a roll", "Failure"), reason, "bad")


def _correction_rule(roll: Roll, index: int) -> Correction:
    """Return the rule that corrects the face of one die, or the figure that was read out."""
    if roll.reading:
        return lambda campaign, ones: correct_figure(campaign, roll.who, ones)
    return lambda campaign, face: correct_face(campaign, roll.who, index, face)


def _rage_correction_rule(rage: Rage, giver: int, index: int) -> Correction:
    """Return the rule that corrects one die of a rage, or the figure that was read out for it."""
    if rage.reading:
        return correct_rage_figure
    return lambda campaign, face: correct_rage_face(campaign, giver, index, face)


def rage_corrections(campaign: PoolCampaign) -> dict[str, Correction]:
    """Return a rule to correct each die of the rage that lies on the table, by key."""
    rage = campaign.table.rage
    if rage is None:
        return {}
    groups = blank_rage_tray(campaign, rage.given).groups
    return {
        die.key: _rage_correction_rule(rage, giver, index)
        for giver, group in zip(rage.given, groups, strict=True)
        for index, die in enumerate(group.dice)
    }


def face_corrections(campaign: PoolCampaign) -> dict[str, Correction]:
    """Return a rule to correct each die, by key, for rollers who have not yet chosen."""
    return {
        die_key(roll.who, index): _correction_rule(roll, index)
        for roll in campaign.table.rolls
        for index in range(roll.reading.count if roll.reading else len(roll.faces))
        if not roll.ending
    }
