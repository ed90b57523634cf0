"""Gives the lines of formats 1 and 2 the data about rolls that format 3 keeps.

Those formats stored each state of the table's roll in a line's `changes`, so the records follow
from that. No line's text is altered.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from pipkeeper.rules.action import LineKind, PageMention, PageWords
from pipkeeper.rules.roll_record import RollRecord
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.layout import CAMPAIGN
from pipkeeper.store.roll_lines import continues_roll, with_record

# These are the words that format 2 wrote, so they can no longer change.
_ASPECT_IN_USE = re.compile(r"(?:tagging|compels) (([^“”\n]+?)'s “.*?”)(?=[,.]| and )")
_HIDDEN_ASPECT = "an aspect of one of the GM's cast"
_HIDDEN_OPPONENT = re.compile(r"Opponent( \d+)?")


def with_roll_data(
    lines: Iterable[JournalLine], rules: AnyRuleset, pages: Iterable[PageMention]
) -> Iterator[JournalLine]:
    """Yield a whole journal's lines, oldest first, with their rolls, records and pages' words."""
    table = _TableFollower(rules)
    page_ids = {page.title: page.page for page in pages}
    for line in lines:
        for mention in filter(None, (line.about, *line.against)):
            page_ids[mention.title] = mention.page
        if line.status != "dropped":
            line = table.follow(line)
        if rules.pages_have_aspects and line.kind in (LineKind.ROLL, LineKind.STYLE):
            line = replace(line, page_words=(*line.page_words, *_aspects_named(line, page_ids)))
        yield line


class _TableFollower:
    """Follows which roll lies on the table, through a journal's lines in order."""

    def __init__(self, rules: AnyRuleset) -> None:
        self._rules = rules
        self._blank_campaign = rules.new_campaign("")
        self._throw: object = None
        self._roll_id = 0
        self._records: dict[int, RollRecord | None] = {}
        self._rolls_by_throw: dict[object, list[int]] = defaultdict(list)
        self._taken_back: set[int] = set()
        self._take_backs: dict[int, int] = {}

    def follow(self, line: JournalLine) -> JournalLine:
        """Return the line with its roll and record, if it has any."""
        was_open = self._rules.roll_is_open(self._blank_campaign.with_table(roll=self._throw))
        self._read_throw(line)
        if line.kind == LineKind.TAKE_BACK:
            return self._follow_take_back(line)
        if line.kind == LineKind.ROLL:
            self._roll_id = line.id
        elif not self._roll_id or not continues_roll(line.kind, was_open):
            return line
        earlier = self._records.get(self._roll_id)
        try:
            line = with_record(line, self._rules, self._throw, self._roll_id, earlier)
        except (ValueError, LookupError):
            # A throw that was edited by hand may be no roll at all. Its sentences still tell it.
            line = replace(line, roll=self._roll_id)
        if line.kind == LineKind.ROLL:
            line = _with_opponents_pages(line)
        self._records[self._roll_id] = line.record
        self._rolls_by_throw[self._throw].append(self._roll_id)
        return line

    def _read_throw(self, line: JournalLine) -> None:
        """Note what the line left on the table. A damaged line leaves nothing known."""
        if "changes" in line.damaged and line.kind == LineKind.ROLL:
            self._throw = None
        for change in line.changes:
            table = (change.after or {}).get("table") if change.table == CAMPAIGN else None
            if isinstance(table, dict) and "roll" in table:
                self._throw = None
                with suppress(msgspec.ValidationError):
                    decoded = msgspec.convert(table, self._rules.table_type, strict=False)
                    self._throw = decoded.roll

    def _follow_take_back(self, line: JournalLine) -> JournalLine:
        """Return the line with the id of the roll that it leaves on the table."""
        target = line.refers_to
        if target < line.id:
            self._take_backs[line.id] = target
        # Taking back a take-back reinstates its entry, and so on down the chain.
        while target:
            self._taken_back ^= {target}
            target = self._take_backs.get(target, 0)
        candidates = self._rolls_by_throw.get(self._throw, [])
        standing = [roll_id for roll_id in candidates if roll_id not in self._taken_back]
        self._roll_id = max(standing or candidates, default=0)
        return replace(line, roll=self._roll_id)


def _with_opponents_pages(line: JournalLine) -> JournalLine:
    """Return a roll's first line with its opponents named by their pages, where it can tell."""
    if not line.record:
        return line
    unmatched = {mention.title: mention.page for mention in line.against}
    pages, page_words = {}, []
    for roller in line.record.rollers:
        if roller.who < 0 and roller.name in unmatched:
            pages[roller.who] = unmatched.pop(roller.name)
            page_words.append(PageWords(pages[roller.who], roller.name, roller.name, "Opponent"))
    hidden = [
        roller.who
        for roller in line.record.rollers
        if roller.who not in pages and _HIDDEN_OPPONENT.fullmatch(roller.name)
    ]
    if len(hidden) == len(unmatched):
        pages.update(zip(hidden, unmatched.values(), strict=True))
    rollers = tuple(
        replace(roller, page=pages[roller.who], name="") if roller.who in pages else roller
        for roller in line.record.rollers
    )
    return replace(line, record=replace(line.record, rollers=rollers), page_words=tuple(page_words))


def _aspects_named(line: JournalLine, page_ids: dict[str, int]) -> Iterator[PageWords]:
    """Yield the words with which a line tags or compels an aspect of a page."""
    for words, owner in _ASPECT_IN_USE.findall(line.text):
        if owner in page_ids:
            yield PageWords(page_ids[owner], owner, words, _HIDDEN_ASPECT)
