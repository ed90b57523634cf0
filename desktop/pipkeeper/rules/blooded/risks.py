"""Throws a risk in Houses of the Blooded, alone or contested, and decides it (H4 to H7)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.action import Action, LineContent, LineKind, PageWords
from pipkeeper.rules.blooded.risk_declaration import (
    Declaration,
    dice_gathered,
    dice_thrown,
    known_opponent_name,
    page_words_of_aspects,
    require_no_open_roll,
    sources_of_dice,
)
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign, Risk, side_name
from pipkeeper.rules.dice import Faces, Handful, with_corrected_face
from pipkeeper.rules.gm import clean_quotes
from pipkeeper.rules.prose import join_sentences, one_line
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
    require(opposed, _("In this game, a shared roll is always opposed."))
    require_two_sides(sides)
    return _throw(campaign, sides, faces)


def _throw(
    campaign: BloodedCampaign, sides: Sequence[Declaration], faces: Faces
) -> Action[BloodedCampaign]:
    """Deal the faces to the sides, and put the risk on the table with its journal line."""
    require(any(side.who >= 0 for side in sides), _("At least one side of a risk is a character."))
    require_each_once(campaign, (side.who for side in sides))
    dealt = faces.deal_sides("sum", [(("risk", dice_thrown(campaign, side)),) for side in sides])
    parts = []
    for side, ((side_faces,), reading) in zip(sides, dealt, strict=True):
        opponent = known_opponent_name(campaign, side) if side.who < 0 else ""
        parts.append(
            Risk(
                side.who, side_faces, side.wager, opponent=opponent, page=side.page, reading=reading
            )
        )
    risk = replace(parts[0], stakes=one_line(sides[0].stakes), others=tuple(parts[1:]))
    names = [side_name(campaign, part) for part in parts]
    reports = [
        _describe_gathering(campaign, name, side, contested=bool(risk.others))
        for name, side in zip(names, sides, strict=True)
    ]
    reports.append(describe_result(campaign, risk))
    contest = "\n".join([_("{names} contest a risk.").format(names=join_list(names)), *reports])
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


def _describe_gathering(
    campaign: BloodedCampaign, name: str, side: Declaration, contested: bool
) -> str:
    """Describe where one side's dice come from, and its wager."""
    sources = join_list(label for label, _dice in sources_of_dice(campaign, side))
    dice = dice_gathered(campaign, side)
    if contested:
        # Translators: {sources} is a list such as "3 from Beauty and 1 from the GM".
        gathering = ngettext(
            "{name} gathers {count} die: {sources}.",
            "{name} gathers {count} dice: {sources}.",
            dice,
        ).format(name=name, count=dice, sources=sources)
    else:
        # Translators: {sources} is a list such as "3 from Beauty and 1 from the GM".
        gathering = ngettext(
            "{name} takes a risk with {count} die: {sources}.",
            "{name} takes a risk with {count} dice: {sources}.",
            dice,
        ).format(name=name, count=dice, sources=sources)
    # Translators: "they" is one character, of any gender, and {count} is a number of dice.
    return join_sentences(
        gathering, _("They wager {count}.").format(count=side.wager) if side.wager else ""
    )


def describe_result(campaign: BloodedCampaign, risk: Risk) -> str:
    """Describe a risk's result for the journal: the sums, and who has privilege."""
    if not risk.others:
        if risk.has_privilege:
            return _("The sum is {sum} against {target}: privilege.").format(
                sum=risk.total, target=TARGET
            )
        return _("The sum is {sum} against {target}: no privilege, and the GM narrates.").format(
            sum=risk.total, target=TARGET
        )
    sums = join_list(
        _("{sum} for {name}").format(sum=side.total, name=side_name(campaign, side))
        for side in risk.sides
    )
    # Translators: {sums} is a list such as "12 for Ada and 9 for Bram".
    return join_sentences(
        _("The sums are {sums}.").format(sums=sums), _explain_privilege(campaign, risk)
    )


def _explain_privilege(campaign: BloodedCampaign, risk: Risk) -> str:
    """Explain who has privilege in a contested risk, and how many wagers each side keeps."""
    if not risk.ranked_sides:
        return _("Nobody reaches {target}, so the wagers give nothing and the GM narrates.").format(
            target=TARGET
        )
    leader = risk.ranked_sides[0]
    keeping = (
        ngettext(
            "{name} keeps {kept} of {count} wager.",
            "{name} keeps {kept} of {count} wagers.",
            side.wager,
        ).format(name=side_name(campaign, side), kept=risk.wagers_kept[side.who], count=side.wager)
        for side in (*risk.ranked_sides, *(side for side in risk.sides if side.total < TARGET))
        if side.wager
    )
    first = (
        _("The highest sum is a tie at {sum}, so nobody has privilege.").format(sum=leader.total)
        if risk.privileged_id is None
        else _("{name} has the highest sum, and so privilege.").format(
            name=side_name(campaign, leader)
        )
    )
    return join_sentences(first, *keeping)


def require_open_roll(campaign: BloodedCampaign) -> Risk:
    """Return the risk that is waiting to be decided, or refuse if there is none."""
    if campaign.table.open_roll is None:
        raise Refusal(_("Nobody has privilege to use."))
    return campaign.table.open_roll


def decider_name(campaign: BloodedCampaign, risk: Risk) -> str:
    """Return the name of whoever decides the risk: the side with privilege, or else the GM."""
    return _("The GM") if risk.privileged_id is None else side_name(campaign, risk.ranked_sides[0])


def decide(
    campaign: BloodedCampaign, succeeds: bool, facts: Mapping[int, Sequence[str]]
) -> Action[BloodedCampaign]:
    """Close the open risk as a success or a failure, with the facts that each side adds."""
    risk = require_open_roll(campaign)
    require(facts.keys() <= risk.wagers_kept.keys(), _("Only the sides of the risk add facts."))
    sides = {
        side.who: replace(side, facts=clean_quotes(*facts.get(side.who, ()))) for side in risk.sides
    }
    for who, side in sides.items():
        kept = risk.wagers_kept[who]
        require(
            len(side.facts) <= kept,
            ngettext(
                "The wagers of {name} allow {count} fact.",
                "The wagers of {name} allow {count} facts.",
                kept,
            ).format(name=side_name(campaign, side), count=kept)
            if risk.others
            else ngettext(
                "The wagers allow {count} fact.", "The wagers allow {count} facts.", kept
            ).format(count=kept),
        )
    facts_in_turn = tuple(
        sides[who].facts[nth] for who, nth in risk.fact_turns if nth < len(sides[who].facts)
    )
    decided = replace(risk.with_sides(list(sides.values())), succeeds=succeeds)
    return Action(
        campaign.with_table(roll=decided),
        LineContent(
            LineKind.OUTCOME,
            _describe_decision(campaign, decided),
            _character_ids(risk),
            quotes=facts_in_turn,
            page_words=_page_words(campaign, risk),
        ),
    )


def _describe_decision(campaign: BloodedCampaign, risk: Risk) -> str:
    """Describe who decides a risk and how, and how many facts each side adds."""
    name = decider_name(campaign, risk)
    if risk.facts and not risk.others:
        facts = len(risk.facts)
        if risk.succeeds:
            return ngettext(
                "{name} decides that it succeeds, and adds {count} fact.",
                "{name} decides that it succeeds, and adds {count} facts.",
                facts,
            ).format(name=name, count=facts)
        return ngettext(
            "{name} decides that it fails, and adds {count} fact.",
            "{name} decides that it fails, and adds {count} facts.",
            facts,
        ).format(name=name, count=facts)
    if risk.privileged_id is None:
        decision = (
            _("The GM decides that it succeeds.")
            if risk.succeeds
            else _("The GM decides that it fails.")
        )
    else:
        decision = (
            _("{name} decides that it succeeds.").format(name=name)
            if risk.succeeds
            else _("{name} decides that it fails.").format(name=name)
        )
    adding = (
        ngettext("{name} adds {count} fact.", "{name} adds {count} facts.", len(side.facts)).format(
            name=side_name(campaign, side), count=len(side.facts)
        )
        for side in risk.sides
        if side.facts
    )
    return join_sentences(decision, *adding)


def correct_face(
    campaign: BloodedCampaign, who: int, index: int, face: int
) -> Action[BloodedCampaign]:
    """Change the face of one die in the latest risk, unless the risk has been decided.

    A risk that missed the target is never decided, so it can still be corrected.
    """
    risk, old = _require_undecided(campaign, who)
    new = replace(old, faces=with_corrected_face(old.faces, index, face))
    name = side_name(campaign, old)
    change = _("A die of {name} is put right: it shows {new}, not {old}.").format(
        name=name, new=face, old=old.faces[index]
    )
    return _judge_again(campaign, risk, new, change)


def correct_figure(campaign: BloodedCampaign, who: int, total: int) -> Action[BloodedCampaign]:
    """Change the sum that was read out for one side, unless the risk has been decided."""
    risk, old = _require_undecided(campaign, who)
    name = side_name(campaign, old)
    if old.reading is None:
        raise Refusal(
            _("The dice of {name} have faces, so put one of those right.").format(name=name)
        )
    new = replace(old, reading=old.reading.corrected(total))
    change = _("The sum of {name} is put right: it is {new}, not {old}.").format(
        name=name, new=total, old=old.total
    )
    return _judge_again(campaign, risk, new, change)


def _require_undecided(campaign: BloodedCampaign, who: int) -> tuple[Risk, Risk]:
    """Return the latest risk and one side of it, or refuse if it has been decided."""
    risk = campaign.table.roll
    if risk is None or risk.succeeds is not None:
        raise Refusal(_("No risk is open."))
    for side in risk.sides:
        if side.who == who:
            return risk, side
    raise Refusal(_("That die is not in the roll."))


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
        LineContent(
            LineKind.SESSION, _("Session {session} ends.").format(session=campaign.session)
        ),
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
