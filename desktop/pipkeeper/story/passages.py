"""Tells one entry as a passage of the story, and sums up runs that nobody wrote about."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import N_, _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences, one_line
from pipkeeper.rules.roll_record import Roller, RollRecord
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.story.entries import Entry, EntryPart
from pipkeeper.story.roll_telling import RollRow, tell_roll

_BOOKKEEPING = (LineKind.CORRECTION, LineKind.COIN)
_APP_ROLES = ("sentence", "mechanics")
# By whether a character's rolls in a run went well.
_FORTUNES = {
    frozenset([True]): N_("Things go well for {names}."),
    frozenset([True, False]): N_("Fortunes are mixed for {names}."),
    frozenset([False]): N_("Things go badly for {names}."),
}


class Passage(NamedTuple):
    """Holds a piece of the story: what was at stake, how it went, and what the table wrote."""

    stakes: str = ""
    result: str = ""
    parts: Sequence[EntryPart] = ()
    # Only where the dice are asked for.
    rows: Sequence[RollRow] = ()
    # The entry that it tells, if it tells just one.
    entry: Entry | None = None


def tell_entry(
    entry: Entry, campaign: AnyCampaign, rules: AnyRuleset, with_dice: bool
) -> Passage | None:
    """Return an entry as the story tells it, or None if it is only bookkeeping."""
    if entry.kind in _BOOKKEEPING:
        return None
    if entry.kind == LineKind.DAY:
        return Passage(result=_("A day passes."), entry=entry)
    stakes = _as_sentence(entry.first.stakes)
    # The table's own figures are its coins.
    amounts = {figure: amount for figure, amount in entry.amounts.items() if figure[0] is not None}
    if told := tell_roll(replace(entry, amounts=amounts), campaign, rules):
        return Passage(stakes, told.sentence, told.parts, told.rows if with_dice else (), entry)
    lines = tuple(line for line in entry.lines if line.kind not in _BOOKKEEPING)
    parts = replace(entry, lines=lines).parts()
    written = [part for part in parts if part.role not in (*_APP_ROLES, "stakes")]
    if entry.kind == LineKind.PAPER:
        # What the GM wrote about the evening is narration, and nobody's speech.
        written = [
            EntryPart("words", part.text) if part.role == "quote" else part for part in written
        ]
    result = ""
    if entry.kind == LineKind.ROLL:
        result = join_sentences(*(part.text for part in parts if part.role in _APP_ROLES))
    rows = []
    if with_dice and entry.is_throw and entry.dice:
        rows = [RollRow(entry.rollers or _("The GM"), tuple(entry.dice))]
    if not (stakes or result or written or rows):
        return None
    return Passage(stakes, result, written, rows, entry)


def can_be_summed_up(earlier: Passage, later: Passage) -> bool:
    """Return whether two passages are both days, or both wordless rolls against the same foe."""
    first, second = earlier.entry, later.entry
    if not first or not second or earlier.stakes or earlier.parts or later.stakes or later.parts:
        return False
    if first.kind == second.kind == LineKind.DAY:
        return True
    return bool(first.record and second.record) and first.first.against == second.first.against


def sum_up(run: Sequence[Passage], campaign: AnyCampaign) -> Passage:
    """Return a run of passages as one, which says how many days passed or how each roller fared."""
    if len(run) == 1:
        return run[0]
    entries = [passage.entry for passage in run if passage.entry]
    if entries[0].kind == LineKind.DAY:
        days = ngettext("{count} day passes.", "{count} days pass.", len(run)).format(
            count=len(run)
        )
        return Passage(result=days)
    fortunes: dict[int, set[bool]] = defaultdict(set)
    for record in filter(None, (entry.record for entry in entries)):
        for roller in record.rollers:
            fortunes[roller.who].add(_went_well(roller, record))
    against = join_list(mention.title for mention in entries[0].first.against)
    # Translators: {opponents} are the titles of the pages that several rolls were against.
    sentences = [
        _("The struggle is with {opponents}.").format(opponents=against) if against else ""
    ]
    for fortune, sentence in _FORTUNES.items():
        names = [
            character.display_name
            for character in campaign.characters
            if frozenset(fortunes[character.id]) == fortune
        ]
        sentences.append(_(sentence).format(names=join_list(names)) if names else "")
    rows = [row for passage in run for row in passage.rows]
    return Passage(result=join_sentences(*sentences), rows=rows)


def _went_well(roller: Roller, record: RollRecord) -> bool:
    if record.opposed:
        return roller.prevails
    if record.succeeds is not None:
        return record.succeeds
    return roller.verdict in ("success", "privilege")


def _as_sentence(stakes: str) -> str:
    """Return the stakes with a capital and a full stop, so that a sentence can follow them."""
    stakes = one_line(stakes)
    first_word = stakes.partition(" ")[0]
    if first_word.islower():
        stakes = stakes[0].title() + stakes[1:]
    return f"{stakes}." if stakes[-1:].isalnum() else stakes
