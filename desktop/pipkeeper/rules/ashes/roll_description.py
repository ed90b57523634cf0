"""Words the journal's line for a throw in Ashes of Gods."""

from collections.abc import Iterator, Sequence

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.ashes.roll_declaration import Declaration
from pipkeeper.rules.ashes.state import AshesCampaign, AshesCharacter, Help, Roll
from pipkeeper.rules.ashes.verdict import describe_result
from pipkeeper.rules.prose import join_sentences


def describe_roll(campaign: AshesCampaign, sides: Sequence[Declaration], thrown: Roll) -> str:
    """Return the journal's text for a throw: who rolled, how, with whose help, and the result."""
    names = [campaign.character(side.who).display_name for side in sides]
    extras = (
        sentence
        for side in sides
        for sentence in _describe_extras(campaign.character(side.who), side)
    )
    helping = (
        _describe_help(campaign, helper, name if len(sides) > 1 else "")
        for name, side in zip(names, sides, strict=True)
        for helper in side.helpers
    )
    opening = _describe_rollers(names, sides[0].pain, thrown.opposed)
    return join_sentences(opening, *extras, *helping, describe_result(campaign, thrown))


def _describe_rollers(names: Sequence[str], pain: int, opposed: bool) -> str:
    """Return the sentence that says who rolls, and against how much Pain."""
    if len(names) == 1:
        return _("{name} rolls against Pain {pain}.").format(name=names[0], pain=pain)
    if not opposed:
        return _("{names} roll together against Pain {pain}.").format(
            names=join_list(names), pain=pain
        )
    if pain:
        return _("{names} roll against each other, with Pain {pain}.").format(
            names=join_list(names), pain=pain
        )
    return _("{names} roll against each other, with no Pain.").format(names=join_list(names))


def _describe_help(campaign: AshesCampaign, helper: Help, roller: str) -> str:
    """Return a sentence that tells how a helper helps, naming the roller if a name is given."""
    name = campaign.character(helper.who).display_name
    if helper.way == "hit":
        return (
            _("{name} takes the hit for {roller}.").format(name=name, roller=roller)
            if roller
            else _("{name} takes the hit.").format(name=name)
        )
    if helper.way == "knack":
        return (
            _("{name} helps {roller} with a Knack.").format(name=name, roller=roller)
            if roller
            else _("{name} helps with a Knack.").format(name=name)
        )
    return (
        _("{name} helps {roller} with their Edge.").format(name=name, roller=roller)
        if roller
        else _("{name} helps with their Edge.").format(name=name)
    )


def _describe_extras(actor: AshesCharacter, declared: Declaration) -> Iterator[str]:
    """Yield a sentence for each thing that a roller adds: Primal, a Knack, the Edge, Break."""
    name = actor.display_name
    if declared.raises_primal:
        yield _("{name} raises Primal to {primal}.").format(
            name=name, primal=actor.sheet.primal + 1
        )
    knack = dict(enumerate(actor.sheet.knacks, 1)).get(declared.which_knack)
    if declared.knack == "minor":
        yield (
            _("{name} makes minor use of the Knack “{knack}”.").format(name=name, knack=knack)
            if knack
            else _("{name} makes minor use of a Knack.").format(name=name)
        )
    elif declared.knack == "major":
        yield (
            _("{name} makes major use of the Knack “{knack}”.").format(name=name, knack=knack)
            if knack
            else _("{name} makes major use of a Knack.").format(name=name)
        )
    if declared.edge is not None:
        yield _("{name} uses their Edge.").format(name=name)
    if declared.break_dice:
        yield ngettext(
            "{name} takes {count} temporary Break die.",
            "{name} takes {count} temporary Break dice.",
            declared.break_dice,
        ).format(name=name, count=declared.break_dice)
