"""The journal's lines put together as entries, each with its words as they stand now.

The window calls a passage an entry. A line is never altered: later lines reword it or take it
back, so that undoing those needs nothing more.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.rules import story
from pipkeeper.rules.action import Action, Kind, Mention, Wording
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.party import joining
from pipkeeper.rules.prose import listed, sentences
from pipkeeper.rules.refusal import require
from pipkeeper.store import format_1
from pipkeeper.store.layout import CAMPAIGN
from pipkeeper.store.lines import EDITS, Line

# The lines that follow a roll as part of it. A coin does so only while the roll is open.
ROLL_PARTS = (Kind.REWARD, Kind.DEATH, Kind.SETTLE, Kind.OUTCOME, Kind.FACE, Kind.COIN)
# Those that can take an open roll off the table.
ROLL_ENDERS = (Kind.CORRECTION, Kind.PAPER, Kind.TAKE_BACK, Kind.SESSION)
FACT_KINDS = (Kind.OUTCOME, Kind.FACT)

Role = Literal["stakes", "words", "quote", "fact", "turn", "sentence", "mechanics"]


class Part(NamedTuple):
    role: Role
    text: str


class Passage(Struct, frozen=True):
    lines: tuple[Line, ...]
    outcome: str = ""
    taken_back: bool = False
    # Who made a roll, by their present names.
    rollers: str = ""

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def id(self) -> int:
        return self.first.id

    @property
    def kind(self) -> Kind:
        return self.first.kind

    @property
    def struck(self) -> bool:
        return self.taken_back or self.first.struck

    @property
    def is_throw(self) -> bool:
        """Whether it can have stakes and an outcome."""
        return self.kind in (Kind.ROLL, Kind.DICE)

    @property
    def who(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(who for line in self.lines for who in line.who))

    @property
    def dice(self) -> list[Handful]:
        """A corrected throw takes the place of the first."""
        shown: list[Handful] = []
        for line in self.lines:
            shown = (
                list(line.dice) if line.kind == Kind.FACE and line.dice else [*shown, *line.dice]
            )
        return [handful for handful in shown if handful.faces]

    @property
    def typed(self) -> bool:
        return any(line.typed for line in self.lines)

    @property
    def facts(self) -> list[str]:
        return [fact for line in self.lines if line.kind in FACT_KINDS for fact in line.quotes]

    @property
    def name(self) -> str:
        """Of a scene, or of a page that is revealed. Players may be given none."""
        first = self.first
        return first.quotes[0] if first.quotes else first.about.title if first.about else ""

    @property
    def headline(self) -> str:
        """Who rolled against what, and for what. Empty if the table has not said."""
        first = self.first
        against = listed(own.title for own in first.against)
        sides = f"{self.rollers or 'A roll'} against {against}" if against else self.rollers
        return ": ".join(filter(None, (sides, first.stakes))) if against or first.stakes else ""

    def wordings(self) -> list[Wording]:
        """One for each line, the first line's first."""
        first, *rest = (Wording(n.id, n.quotes, n.stakes, "", n.private) for n in self.lines)
        return [replace(first, outcome=self.outcome), *rest]

    def reworded(self, campaign: AnyCampaign, wordings: Iterable[Wording]) -> Action[AnyCampaign]:
        require(not self.struck, "That entry is struck out, so its words cannot be edited.")
        return story.reword(campaign, self.id, self.first.text, wordings)

    def parts(self) -> list[Part]:
        """In the order of reading: the table's own words first, and then the mechanics."""
        first = self.first
        if self.kind == Kind.NOTE and first.quotes:
            return [Part("words", quote) for quote in first.quotes]
        if self.kind == Kind.FACT and first.quotes:
            return [Part("fact", quote) for quote in first.quotes]
        if self.kind == Kind.SCENE:
            return [Part("sentence", f"A scene begins: {self.name}" if self.name else first.text)]
        told = [Part("stakes", self.headline)]
        told += [Part("quote", quote) for quote in first.quotes]
        told.append(Part("words", self.outcome))
        for line in self.lines:
            told += [Part("turn", turn) for turn in line.turning_points]
            role: Role = "fact" if line.kind in FACT_KINDS else "quote"
            told += [Part(role, quote) for quote in line.quotes if line is not first]
        told = [part for part in told if part.text]
        # A sentence that is a turning point is not said twice.
        rest = sentences(*(n.text for n in self.lines if n.text not in n.turning_points))
        if self.is_throw:
            is_named = self.headline or self.outcome
            return [*told, Part("mechanics", rest)] if is_named else [Part("sentence", rest), *told]
        return [Part("sentence", rest), *told] if rest else told

    def mentions(self, words: str) -> bool:
        said = [part.text for part in self.parts()] + [line.text for line in self.lines]
        whole = " ".join([*said, self.name]).casefold()
        return all(word in whole for word in words.casefold().split())


def passages(lines: Iterable[Line], campaign: AnyCampaign) -> list[Passage]:
    """Oldest first, as the lines must be. They must include whatever refers to any of them."""
    groups = _grouped(lines)
    taken_back: set[int] = set()
    wordings: dict[int, Wording] = {}
    for first, *_ in reversed(groups):
        if not first.struck and first.id not in taken_back:
            if first.kind == Kind.TAKE_BACK:
                taken_back.add(first.refers_to)
            for wording in first.wordings:
                wordings.setdefault(wording.line, wording)
    return [
        Passage(
            tuple(_as_it_stands(line, wordings.get(line.id), campaign) for line in group),
            wordings[group[0].id].outcome if group[0].id in wordings else "",
            group[0].id in taken_back,
            listed(c.called for c in map(campaign.find, group[0].who) if c),
        )
        for group in groups
    ]


def for_players(told: Iterable[Passage], campaign: AnyCampaign) -> Iterator[Passage]:
    """The one gate between the journal and whatever players get.

    A page is named only while it is revealed, and by its present title: an earlier one may have
    been a secret.
    """
    known = {page.id: Mention(page.id, page.called) for page in campaign.notebook if page.revealed}
    announced: set[int] = set()
    for passage in told:
        first = passage.first
        about = known.get(first.about.page) if first.about else None
        if passage.struck or passage.kind in (*EDITS, Kind.TAKE_BACK):
            continue
        if first.who and passage.kind != Kind.SESSION and not any(map(campaign.find, first.who)):
            # A character who was deleted never took part.
            continue
        if passage.kind == Kind.REVEAL:
            if about and about.page not in announced:
                announced.add(about.page)
                text = f"Revealed: {about.title}"
                yield Passage((replace(first, text=text, about=about, changes=()),))
        elif not first.private:
            lines = (
                replace(
                    line,
                    about=about,
                    against=tuple(known[own.page] for own in line.against if own.page in known),
                    changes=(),
                )
                for line in passage.lines
            )
            yield replace(passage, lines=tuple(lines))


def _grouped(lines: Iterable[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    roll: list[Line] = []
    is_open = False
    for line in lines:
        if line.struck:
            groups.append([line])
        elif line.kind == Kind.ROLL:
            roll, is_open = [line], True
            groups.append(roll)
        elif roll and line.kind in ROLL_PARTS and (is_open or line.kind != Kind.COIN):
            roll.append(line)
            is_open = is_open and line.kind != Kind.SETTLE
        else:
            groups.append([line])
            is_open = is_open and not (line.kind in ROLL_ENDERS and _replaces_the_roll(line))
    return groups


def _replaces_the_roll(line: Line) -> bool:
    tables = ((own.after or {}).get("table") for own in line.changes if own.table == CAMPAIGN)
    return any(isinstance(table, dict) and "roll" in table for table in tables)


def _as_it_stands(line: Line, wording: Wording | None, campaign: AnyCampaign) -> Line:
    line = format_1.with_fields(line)
    if wording:
        line = replace(line, quotes=wording.quotes, stakes=wording.stakes, private=wording.private)
    # A character joins before they are named, and the naming is an edit.
    if line.text == joining("") and line.who and (newcomer := campaign.find(line.who[0])):
        line = replace(line, text=joining(newcomer.name))
    if line.kind == Kind.SCENE and line.about and (page := campaign.page(line.about.page)):
        line = replace(line, about=Mention(page.id, page.called))
    return line
