"""Throws a risk in Houses of the Blooded, alone or contested, and decides it (H4 to H7)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.action import Action, LineContent, LineKind, PageWords
from pipkeeper.rules.blooded.risk_declaration import (
    Declaration,
    dice_gathered,
    dice_thrown,
    opponent_name,
    page_words_of_aspects,
    require_no_open_roll,
    sources_of_dice,
)
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign, Risk, side_name
from pipkeeper.rules.dice import Faces, Handful, with_corrected_face
from pipkeeper.rules.gm import clean_quotes
from pipkeeper.rules.prose import count_with_noun, format_dice_count, join_sentences, one_line
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.roll_record import unnamed_opponent
from pipkeeper.rules.shared_rolls import page_mentions, require_each_once, require_two_sides


def roll(campaign: BloodedCampaign, declared: Declaration, faces: Faces) -> Action[BloodedCampaign]:
    """Throw one character's declared risk with these faces."""
    return _throw(campaign, [declared], faces)


def roll_shared(
    campaign: BloodedCampaign, sides: Sequence[Declaration], opposed: bool, faces: Faces
) -> Action[BloodedCampaign]:
    """Throw a contested risk, dealing the faces to its sides in order."""
    require(opposed, "In this game, a shared roll is always opposed.")
    require_two_sides(sides)
    return _throw(campaign, sides, faces)


def _throw(
    campaign: BloodedCampaign, sides: Sequence[Declaration], faces: Faces
) -> Action[BloodedCampaign]:
    """Deal the faces to the sides, and put the risk on the table with its journal line."""
    require(any(side.who >= 0 for side in sides), "At least one side of a risk is a character.")
    require_each_once(campaign, (side.who for side in sides))
    dealt = faces.deal_sides("sum", [(("risk", dice_thrown(campaign, side)),) for side in sides])
    parts = []
    for side, ((side_faces,), reading) in zip(sides, dealt, strict=True):
        opponent = opponent_name(campaign, side) if side.who < 0 else ""
        parts.append(
            Risk(
                side.who, side_faces, side.wager, opponent=opponent, page=side.page, reading=reading
            )
        )
    risk = replace(parts[0], stakes=one_line(sides[0].stakes), others=tuple(parts[1:]))
    names = [side_name(campaign, part) for part in parts]
    reports = []
    for name, side in zip(names, sides, strict=True):
        origins = join_list(
            f"{number} from {source}" for source, number in sources_of_dice(campaign, side)
        )
        verb = "gathers" if risk.others else "takes a risk with"
        wager = f"They wager {side.wager}." if side.wager else ""
        reports.append(
            join_sentences(
                f"{name} {verb} {format_dice_count(dice_gathered(campaign, side))}: {origins}.",
                wager,
            )
        )
    reports.append(describe_result(campaign, risk))
    contest = "\n".join([f"{join_list(names)} contest a risk.", *reports])
    line = LineContent(
        LineKind.ROLL,
        contest if risk.others else join_sentences(*reports),
        _character_ids(risk),
        _handfuls(risk),
        faces.typed,
        stakes=risk.stakes,
        against=page_mentions(campaign, (side.page for side in sides)),
        page_words=(
            *page_words_of_aspects(campaign, (tag for side in sides for tag in side.tagged)),
            *_page_words(campaign, risk),
        ),
    )
    return Action(campaign.with_table(roll=risk), line)


def describe_result(campaign: BloodedCampaign, risk: Risk) -> str:
    """Describe a risk's result for the journal: the sums, and who has privilege."""
    if not risk.others:
        result = "privilege." if risk.has_privilege else "no privilege, and the GM narrates."
        return f"The sum is {risk.total} against {TARGET}: {result}"
    sums = join_list(f"{side.total} for {side_name(campaign, side)}" for side in risk.sides)
    return f"The sums are {sums}. {_explain_privilege(campaign, risk)}"


def _explain_privilege(campaign: BloodedCampaign, risk: Risk) -> str:
    """Explain who has privilege in a contested risk, and how many wagers each side keeps."""
    if not risk.ranked_sides:
        return f"Nobody reaches {TARGET}, so the wagers give nothing and the GM narrates."
    leader = risk.ranked_sides[0]
    keeping = (
        f"{side_name(campaign, side)} keeps {risk.wagers_kept[side.who]} "
        f"of {count_with_noun(side.wager, 'wager')}."
        for side in (*risk.ranked_sides, *(side for side in risk.sides if side.total < TARGET))
        if side.wager
    )
    first = (
        f"The highest sum is a tie at {leader.total}, so nobody has privilege."
        if risk.privileged_id is None
        else f"{side_name(campaign, leader)} has the highest sum, and so privilege."
    )
    return join_sentences(first, *keeping)


def require_open_roll(campaign: BloodedCampaign) -> Risk:
    """Return the risk that is waiting to be decided, or refuse if there is none."""
    if campaign.table.open_roll is None:
        raise Refusal("Nobody has privilege to use.")
    return campaign.table.open_roll


def decider_name(campaign: BloodedCampaign, risk: Risk) -> str:
    """Return the name of whoever decides the risk: the side with privilege, or else the GM."""
    return "The GM" if risk.privileged_id is None else side_name(campaign, risk.ranked_sides[0])


def decide(
    campaign: BloodedCampaign, succeeds: bool, facts: Mapping[int, Sequence[str]]
) -> Action[BloodedCampaign]:
    """Close the open risk as a success or a failure, with the facts that each side adds."""
    risk = require_open_roll(campaign)
    require(facts.keys() <= risk.wagers_kept.keys(), "Only the sides of the risk add facts.")
    sides = {
        side.who: replace(side, facts=clean_quotes(*facts.get(side.who, ()))) for side in risk.sides
    }
    for who, side in sides.items():
        whose = f" of {side_name(campaign, side)}" if risk.others else ""
        allowed = count_with_noun(risk.wagers_kept[who], "fact")
        require(len(side.facts) <= risk.wagers_kept[who], f"The wagers{whose} allow {allowed}.")
    facts_in_turn = tuple(
        sides[who].facts[nth] for who, nth in risk.fact_turns if nth < len(sides[who].facts)
    )
    decision = (
        f"{decider_name(campaign, risk)} decides that it {'succeeds' if succeeds else 'fails'}"
    )
    if risk.others:
        adding = (
            f"{side_name(campaign, side)} adds {count_with_noun(len(side.facts), 'fact')}."
            for side in sides.values()
            if side.facts
        )
        text = join_sentences(f"{decision}.", *adding)
    else:
        text = (
            f"{decision}, and adds {count_with_noun(len(facts_in_turn), 'fact')}."
            if facts_in_turn
            else f"{decision}."
        )
    decided = replace(risk.with_sides(list(sides.values())), succeeds=succeeds)
    return Action(
        campaign.with_table(roll=decided),
        LineContent(
            LineKind.OUTCOME,
            text,
            _character_ids(risk),
            quotes=facts_in_turn,
            page_words=_page_words(campaign, risk),
        ),
    )


def correct_face(
    campaign: BloodedCampaign, who: int, index: int, face: int
) -> Action[BloodedCampaign]:
    """Change the face of one die in the latest risk, unless the risk has been decided.

    A risk that missed the target is never decided, so it can still be corrected.
    """
    risk, old = _require_undecided(campaign, who)
    new = replace(old, faces=with_corrected_face(old.faces, index, face))
    name = side_name(campaign, old)
    change = f"A die of {name} is put right: it shows {face}, not {old.faces[index]}."
    return _judge_again(campaign, risk, new, change)


def correct_figure(campaign: BloodedCampaign, who: int, total: int) -> Action[BloodedCampaign]:
    """Change the sum that was read out for one side, unless the risk has been decided."""
    risk, old = _require_undecided(campaign, who)
    name = side_name(campaign, old)
    if old.reading is None:
        raise Refusal(f"The dice of {name} have faces, so put one of those right.")
    new = replace(old, reading=old.reading.corrected(total))
    change = f"The sum of {name} is put right: it is {total}, not {old.total}."
    return _judge_again(campaign, risk, new, change)


def _require_undecided(campaign: BloodedCampaign, who: int) -> tuple[Risk, Risk]:
    """Return the latest risk and one side of it, or refuse if it has been decided."""
    risk = campaign.table.roll
    if risk is None or risk.succeeds is not None:
        raise Refusal("No risk is open.")
    for side in risk.sides:
        if side.who == who:
            return risk, side
    raise Refusal("That die is not in the roll.")


def _judge_again(
    campaign: BloodedCampaign, risk: Risk, corrected: Risk, change: str
) -> Action[BloodedCampaign]:
    """Replace one side of a risk with its corrected self. `change` says what was put right."""
    changed = risk.with_sides(
        [corrected if side.who == corrected.who else side for side in risk.sides]
    )
    text = join_sentences(change, describe_result(campaign, changed))
    return Action(
        campaign.with_table(roll=changed),
        LineContent(
            LineKind.FACE,
            text,
            _character_ids(risk),
            _handfuls(changed),
            page_words=_page_words(campaign, risk),
        ),
    )


def end_session(campaign: BloodedCampaign) -> Action[BloodedCampaign]:
    require_no_open_roll(campaign)
    return Action(
        replace(campaign, session=campaign.session + 1).with_table(roll=None),
        LineContent(LineKind.SESSION, f"Session {campaign.session} ends."),
    )


def _character_ids(risk: Risk) -> tuple[int, ...]:
    """Return the ids of the characters in a risk, leaving out the GM's opponents."""
    return tuple(side.who for side in risk.sides if side.who > 0)


def _page_words(campaign: BloodedCampaign, risk: Risk) -> tuple[PageWords, ...]:
    """Return the words with which a line names the revealed pages among a risk's sides."""
    return tuple(
        PageWords(page.id, page.display_title, page.display_title, unnamed_opponent(side.who))
        for side in risk.sides
        if side.who < 0 and (page := campaign.find_page(side.page)) and page.revealed
    )


def _handfuls(risk: Risk) -> tuple[Handful, ...]:
    """Return each side's dice, as the journal keeps them."""
    return tuple(side.handful for side in risk.sides)
