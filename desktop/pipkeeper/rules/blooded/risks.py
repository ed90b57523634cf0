"""Throws a risk in Houses of the Blooded, alone or contested, and decides it (H4 to H7)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.blooded.declaring import (
    Declaration,
    dice_thrown,
    gathered,
    opponent_name,
    require_no_open_roll,
    sources,
)
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign, Risk, name_of
from pipkeeper.rules.dice import Faces, Handful, with_face
from pipkeeper.rules.gm import quoted
from pipkeeper.rules.prose import counted, dice, listed, one_line, sentences
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.sharing import mentions, require_once, require_sides


def roll(campaign: BloodedCampaign, declared: Declaration, faces: Faces) -> Action[BloodedCampaign]:
    """Throw one character's declared risk with these faces."""
    return _throw(campaign, [declared], faces)


def share(
    campaign: BloodedCampaign, sides: Sequence[Declaration], opposed: bool, faces: Faces
) -> Action[BloodedCampaign]:
    """Throw a contested risk, dealing the faces to its sides in order."""
    require(opposed, "In this game, a shared roll is always opposed.")
    require_sides(sides)
    return _throw(campaign, sides, faces)


def _throw(
    campaign: BloodedCampaign, sides: Sequence[Declaration], faces: Faces
) -> Action[BloodedCampaign]:
    """Deal the faces to the sides, and put the risk on the table with its journal line."""
    require(any(side.who >= 0 for side in sides), "At least one side of a risk is a character.")
    require_once(campaign, (side.who for side in sides))
    dealt = faces.deal(dice_thrown(campaign, side) for side in sides)
    parts = []
    for side, side_faces in zip(sides, dealt, strict=True):
        opponent = opponent_name(campaign, side) if side.who < 0 else ""
        parts.append(Risk(side.who, side_faces, side.wager, opponent=opponent))
    risk = replace(parts[0], stakes=one_line(sides[0].stakes), others=tuple(parts[1:]))
    names = [name_of(campaign, part) for part in parts]
    reports = []
    for name, side in zip(names, sides, strict=True):
        origins = listed(f"{number} from {source}" for source, number in sources(campaign, side))
        verb = "gathers" if risk.others else "takes a risk with"
        wager = f"They wager {side.wager}." if side.wager else ""
        reports.append(
            sentences(f"{name} {verb} {dice(gathered(campaign, side))}: {origins}.", wager)
        )
    reports.append(told(campaign, risk))
    contest = "\n".join([f"{listed(names)} contest a risk.", *reports])
    line = Entry(
        Kind.ROLL,
        contest if risk.others else sentences(*reports),
        _character_ids(risk),
        _handfuls(risk),
        faces.typed,
        stakes=risk.stakes,
        against=mentions(campaign, (side.page for side in sides)),
    )
    return Action(campaign.with_table(roll=risk), line)


def told(campaign: BloodedCampaign, risk: Risk) -> str:
    """Describe a risk's result for the journal: the sums, and who has privilege."""
    if not risk.others:
        result = "privilege." if risk.privilege else "no privilege, and the GM narrates."
        return f"The sum is {risk.total} against {TARGET}: {result}"
    sums = listed(f"{side.total} for {name_of(campaign, side)}" for side in risk.sides)
    return f"The sums are {sums}. {why_privilege(campaign, risk)}"


def why_privilege(campaign: BloodedCampaign, risk: Risk) -> str:
    """Explain who has privilege in a contested risk, and how many wagers each side keeps."""
    if not risk.ranked:
        return f"Nobody reaches {TARGET}, so the wagers give nothing and the GM narrates."
    leader = risk.ranked[0]
    keeping = (
        f"{name_of(campaign, side)} keeps {risk.kept[side.who]} of {counted(side.wager, 'wager')}."
        for side in (*risk.ranked, *(side for side in risk.sides if side.total < TARGET))
        if side.wager
    )
    first = (
        f"The highest sum is a tie at {leader.total}, so nobody has privilege."
        if risk.privileged is None
        else f"{name_of(campaign, leader)} has the highest sum, and so privilege."
    )
    return sentences(first, *keeping)


def open_roll(campaign: BloodedCampaign) -> Risk:
    """Return the risk that is waiting to be decided, or refuse if there is none."""
    if campaign.table.open_roll is None:
        raise Refusal("Nobody has privilege to use.")
    return campaign.table.open_roll


def decider(campaign: BloodedCampaign, risk: Risk) -> str:
    """Return the name of whoever decides the risk: the side with privilege, or else the GM."""
    return "The GM" if risk.privileged is None else name_of(campaign, risk.ranked[0])


def decide(
    campaign: BloodedCampaign, succeeds: bool, facts: Mapping[int, Sequence[str]]
) -> Action[BloodedCampaign]:
    """Close the open risk as a success or a failure, with the facts that each side adds."""
    risk = open_roll(campaign)
    require(facts.keys() <= risk.kept.keys(), "Only the sides of the risk add facts.")
    sides = {side.who: replace(side, facts=quoted(*facts.get(side.who, ()))) for side in risk.sides}
    for who, side in sides.items():
        whose = f" of {name_of(campaign, side)}" if risk.others else ""
        allowed = counted(risk.kept[who], "fact")
        require(len(side.facts) <= risk.kept[who], f"The wagers{whose} allow {allowed}.")
    facts_in_turn = tuple(
        sides[who].facts[nth] for who, nth in risk.turns if nth < len(sides[who].facts)
    )
    decision = f"{decider(campaign, risk)} decides that it {'succeeds' if succeeds else 'fails'}"
    if risk.others:
        adding = (
            f"{name_of(campaign, side)} adds {counted(len(side.facts), 'fact')}."
            for side in sides.values()
            if side.facts
        )
        text = sentences(f"{decision}.", *adding)
    else:
        text = (
            f"{decision}, and adds {counted(len(facts_in_turn), 'fact')}."
            if facts_in_turn
            else f"{decision}."
        )
    decided = replace(risk.with_sides(list(sides.values())), succeeds=succeeds)
    return Action(
        campaign.with_table(roll=decided),
        Entry(Kind.OUTCOME, text, _character_ids(risk), quotes=facts_in_turn),
    )


def correct_face(
    campaign: BloodedCampaign, who: int, index: int, face: int
) -> Action[BloodedCampaign]:
    """Change the face of one die in the latest risk, unless the risk has been decided.

    A risk that missed the target is never decided, so it can still be corrected.
    """
    risk = campaign.table.roll
    if risk is None or risk.succeeds is not None:
        raise Refusal("No risk is open.")
    old = next((side for side in risk.sides if side.who == who), None)
    if old is None:
        raise Refusal("That die is not in the roll.")
    new = replace(old, faces=with_face(old.faces, index, face))
    changed = risk.with_sides([new if side.who == who else side for side in risk.sides])
    text = (
        f"A die of {name_of(campaign, old)} is put right: it shows {face}, not "
        f"{old.faces[index]}. {told(campaign, changed)}"
    )
    return Action(
        campaign.with_table(roll=changed),
        Entry(Kind.FACE, text, _character_ids(risk), _handfuls(changed)),
    )


def end_session(campaign: BloodedCampaign) -> Action[BloodedCampaign]:
    require_no_open_roll(campaign)
    return Action(
        replace(campaign, session=campaign.session + 1).with_table(roll=None),
        Entry(Kind.SESSION, f"Session {campaign.session} ends."),
    )


def _character_ids(risk: Risk) -> tuple[int, ...]:
    """Return the ids of the characters in a risk, leaving out the GM's opponents."""
    return tuple(side.who for side in risk.sides if side.who > 0)


def _handfuls(risk: Risk) -> tuple[Handful, ...]:
    """Return each side's dice, as the journal keeps them."""
    return tuple(
        Handful("risk", side.faces, side.who if side.who > 0 else None) for side in risk.sides
    )
