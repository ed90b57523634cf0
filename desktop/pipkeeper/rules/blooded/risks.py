"""Taking a risk, alone or contested, and using privilege (H4 to H7)."""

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
    return _throw(campaign, [declared], faces)


def share(
    campaign: BloodedCampaign, sides: Sequence[Declaration], opposed: bool, faces: Faces
) -> Action[BloodedCampaign]:
    require(opposed, "In this game, a shared roll is always opposed.")
    require_sides(sides)
    return _throw(campaign, sides, faces)


def _throw(
    campaign: BloodedCampaign, sides: Sequence[Declaration], faces: Faces
) -> Action[BloodedCampaign]:
    require(any(side.who >= 0 for side in sides), "At least one side of a risk is a character.")
    require_once(campaign, (side.who for side in sides))
    dealt = faces.deal(dice_thrown(campaign, side) for side in sides)
    parts = [
        Risk(side.who, own, side.wager, opponent=opponent_name(campaign, side) * (side.who < 0))
        for side, own in zip(sides, dealt, strict=True)
    ]
    risk = replace(parts[0], stakes=one_line(sides[0].stakes), others=tuple(parts[1:]))
    names, said = [name_of(campaign, part) for part in parts], []
    for name, side in zip(names, sides, strict=True):
        origins = listed(f"{number} from {source}" for source, number in sources(campaign, side))
        verb = "gathers" if risk.others else "takes a risk with"
        wager = f"They wager {side.wager}." * bool(side.wager)
        said.append(sentences(f"{name} {verb} {dice(gathered(campaign, side))}: {origins}.", wager))
    said.append(told(campaign, risk))
    contest = "\n".join([f"{listed(names)} contest a risk.", *said])
    entry = Entry(
        Kind.ROLL,
        contest if risk.others else sentences(*said),
        _characters(risk),
        _handfuls(risk),
        faces.typed,
        stakes=risk.stakes,
        against=mentions(campaign, (side.page for side in sides)),
    )
    return Action(campaign.with_table(roll=risk), entry)


def told(campaign: BloodedCampaign, risk: Risk) -> str:
    if not risk.others:
        result = "privilege." if risk.privilege else "no privilege, and the GM narrates."
        return f"The sum is {risk.total} against {TARGET}: {result}"
    sums = listed(f"{side.total} for {name_of(campaign, side)}" for side in risk.sides)
    return f"The sums are {sums}. {why_privilege(campaign, risk)}"


def why_privilege(campaign: BloodedCampaign, risk: Risk) -> str:
    """Of a contested risk."""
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
    if campaign.table.open_roll is None:
        raise Refusal("Nobody has privilege to use.")
    return campaign.table.open_roll


def decider(campaign: BloodedCampaign, risk: Risk) -> str:
    return "The GM" if risk.privileged is None else name_of(campaign, risk.ranked[0])


def decide(
    campaign: BloodedCampaign, succeeds: bool, facts: Mapping[int, Sequence[str]]
) -> Action[BloodedCampaign]:
    """`facts` are by side."""
    risk = open_roll(campaign)
    require(facts.keys() <= risk.kept.keys(), "Only the sides of the risk add facts.")
    sides = {s.who: replace(s, facts=quoted(*facts.get(s.who, ()))) for s in risk.sides}
    for who, side in sides.items():
        whose = f" of {name_of(campaign, side)}" * bool(risk.others)
        allowed = counted(risk.kept[who], "fact")
        require(len(side.facts) <= risk.kept[who], f"The wagers{whose} allow {allowed}.")
    kept = tuple(sides[who].facts[nth] for who, nth in risk.turns if nth < len(sides[who].facts))
    decision = f"{decider(campaign, risk)} decides that it {'succeeds' if succeeds else 'fails'}"
    if risk.others:
        adding = (
            f"{name_of(campaign, side)} adds {counted(len(side.facts), 'fact')}."
            for side in sides.values()
            if side.facts
        )
        text = sentences(f"{decision}.", *adding)
    else:
        text = f"{decision}, and adds {counted(len(kept), 'fact')}." if kept else f"{decision}."
    decided = replace(risk.with_sides(list(sides.values())), succeeds=succeeds)
    return Action(
        campaign.with_table(roll=decided), Entry(Kind.OUTCOME, text, _characters(risk), quotes=kept)
    )


def correct_face(
    campaign: BloodedCampaign, who: int, index: int, face: int
) -> Action[BloodedCampaign]:
    """Until it is decided. A risk that fell short left nothing to decide, so it can be too."""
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
        Entry(Kind.FACE, text, _characters(risk), _handfuls(changed)),
    )


def end_session(campaign: BloodedCampaign) -> Action[BloodedCampaign]:
    require_no_open_roll(campaign)
    return Action(
        replace(campaign, session=campaign.session + 1).with_table(roll=None),
        Entry(Kind.SESSION, f"Session {campaign.session} ends."),
    )


def _characters(risk: Risk) -> tuple[int, ...]:
    return tuple(side.who for side in risk.sides if side.who > 0)


def _handfuls(risk: Risk) -> tuple[Handful, ...]:
    return tuple(Handful("risk", s.faces, s.who if s.who > 0 else None) for s in risk.sides)
