"""Groups the journal's lines into entries, each with its words as they now stand.

Later lines reword an entry, correct it or take it back, so that undoing those needs nothing more.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import join_list, with_label
from pipkeeper.rules import narration
from pipkeeper.rules.action import Action, LineKind, PageMention, Wording
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.party import describe_joining
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import require
from pipkeeper.rules.roll_record import FigureId, RollRecord
from pipkeeper.store.changes import figure_changes
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.layout import CHARACTERS
from pipkeeper.story import format_1

FACT_KINDS = (LineKind.OUTCOME, LineKind.FACT)

Role = Literal["stakes", "words", "quote", "fact", "turn", "sentence", "mechanics"]


class EntryPart(NamedTuple):
    """Holds one piece of an entry's text, with the role that decides how it is set."""

    role: Role
    text: str


class Entry(Struct, frozen=True):
    """Holds one entry of the journal: a line, with the later lines that complete it."""

    lines: tuple[JournalLine, ...]
    outcome: str = ""
    taken_back: bool = False
    # Who made a roll, by their present names.
    rollers: str = ""
    # What its lines add to each figure, all told. A switch counts as 0 or 1.
    amounts: dict[FigureId, int] = {}

    @property
    def first(self) -> JournalLine:
        return self.lines[0]

    @property
    def id(self) -> int:
        return self.first.id

    @property
    def kind(self) -> LineKind:
        return self.first.kind

    @property
    def is_struck(self) -> bool:
        """Return whether the entry is undone or taken back."""
        return self.taken_back or self.first.is_undone

    @property
    def is_corrected(self) -> bool:
        """Return whether the GM has put the entry's dice or figures right."""
        return any(line.kind == LineKind.CORRECTION for line in self.lines[1:])

    @property
    def record(self) -> RollRecord | None:
        """Return a roll's record as it now stands. A roll that was undone is told by its text."""
        if self.kind != LineKind.ROLL or self.first.is_undone:
            return None
        return next((line.record for line in reversed(self.lines) if line.record), None)

    @property
    def is_throw(self) -> bool:
        """Return whether the entry is a roll or plain dice, which may have stakes."""
        return self.kind in (LineKind.ROLL, LineKind.DICE)

    @property
    def who(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(who for line in self.lines for who in line.who))

    @property
    def dice(self) -> list[Handful]:
        """Return the entry's dice. A corrected throw takes the place of the first."""
        shown: list[Handful] = []
        for line in self.lines:
            shown = (
                list(line.dice)
                if line.kind == LineKind.FACE and line.dice
                else [*shown, *line.dice]
            )
        rollers = self.record.rollers if self.record else ()
        rage_dice = [handful for roller in rollers for handful in roller.rage_dice]
        if rage_dice and any(line.kind == LineKind.FACE for line in self.lines):
            # A correction's line has at most one of the two throws. The record has both.
            shown = [*(handful for roller in rollers for handful in roller.dice), *rage_dice]
        return [handful for handful in shown if handful.count]

    @property
    def typed(self) -> bool:
        return any(line.typed for line in self.lines)

    @property
    def facts(self) -> list[str]:
        return [fact for line in self.lines if line.kind in FACT_KINDS for fact in line.quotes]

    @property
    def name(self) -> str:
        """Return the name of the scene or of the revealed page. Players may be given none."""
        first = self.first
        if first.quotes:
            return first.quotes[0]
        return first.about.title if first.about else ""

    @property
    def headline(self) -> str:
        """Return who rolled against what, and for what, or nothing if the table has not said."""
        first = self.first
        against = join_list(mention.title for mention in first.against)
        sides = self.rollers
        if against and sides:
            # Translators: a heading for a roll. {opponents} are titles of notebook pages.
            sides = _("{names} against {opponents}").format(names=sides, opponents=against)
        elif against:
            sides = _("A roll against {opponents}").format(opponents=against)
        return with_label(sides, first.stakes) if against or first.stakes else ""

    def wordings(self) -> list[Wording]:
        """Return what people have written for each of the entry's lines, in order."""
        first, *rest = (
            Wording(line.id, line.quotes, line.stakes, "", line.private) for line in self.lines
        )
        return [replace(first, outcome=self.outcome), *rest]

    def reworded(self, campaign: AnyCampaign, wordings: Iterable[Wording]) -> Action[AnyCampaign]:
        """Return the action that gives the entry these new words."""
        require(not self.is_struck, _("That entry is struck out, so its words cannot be edited."))
        return narration.reword(campaign, self.id, self.first.gist, wordings)

    def parts(self) -> list[EntryPart]:
        """Return the entry's text in reading order: the table's words, and then the mechanics."""
        first = self.first
        if self.kind == LineKind.NOTE and first.quotes:
            return [EntryPart("words", quote) for quote in first.quotes]
        if self.kind == LineKind.FACT and first.quotes:
            return [EntryPart("fact", quote) for quote in first.quotes]
        if self.kind == LineKind.SCENE:
            text = _("A scene begins: {name}").format(name=self.name) if self.name else first.text
            return [EntryPart("sentence", text)]
        parts = [EntryPart("stakes", self.headline)]
        parts += [EntryPart("quote", quote) for quote in first.quotes]
        parts.append(EntryPart("words", self.outcome))
        for line in self.lines:
            parts += [EntryPart("turn", turn) for turn in line.turning_points]
            role: Role = "fact" if line.kind in FACT_KINDS else "quote"
            parts += [EntryPart(role, quote) for quote in line.quotes if line is not first]
        parts = [part for part in parts if part.text]
        # A sentence that is a turning point is not said twice.
        mechanics = join_sentences(
            *(line.text for line in self.lines if line.text not in line.turning_points)
        )
        if self.is_throw:
            is_named = self.headline or self.outcome
            return (
                [*parts, EntryPart("mechanics", mechanics)]
                if is_named
                else [EntryPart("sentence", mechanics), *parts]
            )
        return [EntryPart("sentence", mechanics), *parts] if mechanics else parts


def group_entries(lines: Iterable[JournalLine], campaign: AnyCampaign) -> list[Entry]:
    """Group lines, oldest first, into entries. Include every line that refers to any of them."""
    groups = _group_lines(lines)
    pages = {page.id: page for page in campaign.notebook}
    taken_back: set[int] = set()
    wordings: dict[int, Wording] = {}
    for first, *_rest in reversed(groups):
        if not first.is_undone and first.id not in taken_back:
            if first.kind == LineKind.TAKE_BACK:
                taken_back.add(first.refers_to)
            for wording in first.wordings:
                wordings.setdefault(wording.line, wording)
    return [
        Entry(
            tuple(
                _with_present_words(line, wordings.get(line.id), campaign, pages) for line in group
            ),
            wordings[group[0].id].outcome if group[0].id in wordings else "",
            group[0].id in taken_back,
            join_list(
                character.display_name
                for character in map(campaign.find_character, group[0].who)
                if character
            ),
            _amounts(group),
        )
        for group in groups
    ]


def is_about_deleted_characters(entry: Entry, campaign: AnyCampaign) -> bool:
    """Return whether everyone in an entry has been deleted, and so never took part."""
    if not entry.first.who or entry.kind in (LineKind.SESSION, LineKind.TAKE_BACK):
        return False
    return not any(map(campaign.find_character, entry.first.who))


def _group_lines(lines: Iterable[JournalLine]) -> list[list[JournalLine]]:
    """Put each line with the first line of its entry. A line that is undone stands alone."""
    groups: dict[int, list[JournalLine]] = {}
    for line in lines:
        if not line.is_undone and line.entry_id in groups:
            groups[line.entry_id].append(line)
        else:
            groups[line.id] = [line]
    return list(groups.values())


def _amounts(lines: Iterable[JournalLine]) -> dict[FigureId, int]:
    """Return what these lines add to each figure, leaving out those that end as they began."""
    amounts: dict[FigureId, int] = defaultdict(int)
    for line in lines:
        for who, key, before, after in figure_changes(line.changes):
            amounts[who, key] += after - before
    return {figure: amount for figure, amount in amounts.items() if amount}


def _with_present_words(
    line: JournalLine, wording: Wording | None, campaign: AnyCampaign, pages: Mapping[int, Page]
) -> JournalLine:
    """Return a line with its latest wording, and with the present names of what it is about."""
    line = format_1.with_fields_from_text(line)
    if wording:
        line = replace(line, quotes=wording.quotes, stakes=wording.stakes, private=wording.private)
    # A character joins before they are named, and the naming is an edit.
    if _adds_a_nameless_character(line) and (newcomer := campaign.find_character(line.who[0])):
        line = replace(line, text=describe_joining(newcomer.name))
    if line.kind == LineKind.SCENE and line.about:
        line = replace(line, about=_with_present_title(line.about, pages))
    if line.against:
        against = tuple(_with_present_title(mention, pages) for mention in line.against)
        line = replace(line, against=against)
    return line


def _adds_a_nameless_character(line: JournalLine) -> bool:
    if line.kind != LineKind.PARTY or len(line.who) != 1:
        return False
    return any(
        change.table == CHARACTERS
        and change.before is None
        and not str((change.after or {}).get("name", "")).strip()
        for change in line.changes
    )


def _with_present_title(mention: PageMention, pages: Mapping[int, Page]) -> PageMention:
    """Return a mention under its page's present title, or as it is if the page is deleted."""
    page = pages.get(mention.page)
    return PageMention(page.id, page.display_title) if page else mention
