"""Groups the journal's lines into entries, each with its words as they now stand.

Later lines reword an entry or take it back, so that undoing those needs nothing more.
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
    """Holds one piece of an entry's text, with the role that decides how it is set."""

    role: Role
    text: str


class Passage(Struct, frozen=True):
    """Holds one entry of the journal: a line, with the later lines that complete it."""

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
        """Return whether the entry is undone or taken back."""
        return self.taken_back or self.first.struck

    @property
    def is_throw(self) -> bool:
        """Return whether the entry is a roll or plain dice, which may have stakes."""
        return self.kind in (Kind.ROLL, Kind.DICE)

    @property
    def who(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(who for line in self.lines for who in line.who))

    @property
    def dice(self) -> list[Handful]:
        """Return the entry's dice. A corrected throw takes the place of the first."""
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
        """Return the name of the scene or of the revealed page. Players may be given none."""
        first = self.first
        if first.quotes:
            return first.quotes[0]
        return first.about.title if first.about else ""

    @property
    def headline(self) -> str:
        """Return who rolled against what, and for what, or nothing if the table has not said."""
        first = self.first
        against = listed(mention.title for mention in first.against)
        sides = f"{self.rollers or 'A roll'} against {against}" if against else self.rollers
        return ": ".join(filter(None, (sides, first.stakes))) if against or first.stakes else ""

    def wordings(self) -> list[Wording]:
        """Return what people have written for each of the entry's lines, in order."""
        first, *rest = (
            Wording(line.id, line.quotes, line.stakes, "", line.private) for line in self.lines
        )
        return [replace(first, outcome=self.outcome), *rest]

    def reworded(self, campaign: AnyCampaign, wordings: Iterable[Wording]) -> Action[AnyCampaign]:
        """Return the action that gives the entry these new words."""
        require(not self.struck, "That entry is struck out, so its words cannot be edited.")
        return story.reword(campaign, self.id, self.first.text, wordings)

    def parts(self) -> list[Part]:
        """Return the entry's text in reading order: the table's words, and then the mechanics."""
        first = self.first
        if self.kind == Kind.NOTE and first.quotes:
            return [Part("words", quote) for quote in first.quotes]
        if self.kind == Kind.FACT and first.quotes:
            return [Part("fact", quote) for quote in first.quotes]
        if self.kind == Kind.SCENE:
            return [Part("sentence", f"A scene begins: {self.name}" if self.name else first.text)]
        parts = [Part("stakes", self.headline)]
        parts += [Part("quote", quote) for quote in first.quotes]
        parts.append(Part("words", self.outcome))
        for line in self.lines:
            parts += [Part("turn", turn) for turn in line.turning_points]
            role: Role = "fact" if line.kind in FACT_KINDS else "quote"
            parts += [Part(role, quote) for quote in line.quotes if line is not first]
        parts = [part for part in parts if part.text]
        # A sentence that is a turning point is not said twice.
        mechanics = sentences(
            *(line.text for line in self.lines if line.text not in line.turning_points)
        )
        if self.is_throw:
            is_named = self.headline or self.outcome
            return (
                [*parts, Part("mechanics", mechanics)]
                if is_named
                else [Part("sentence", mechanics), *parts]
            )
        return [Part("sentence", mechanics), *parts] if mechanics else parts

    def mentions(self, words: str) -> bool:
        """Return whether the entry has all these words."""
        texts = [part.text for part in self.parts()] + [line.text for line in self.lines]
        whole = " ".join([*texts, self.name]).casefold()
        return all(word in whole for word in words.casefold().split())


def passages(lines: Iterable[Line], campaign: AnyCampaign) -> list[Passage]:
    """Group lines, oldest first, into entries. Include every line that refers to any of them."""
    groups = _group_lines(lines)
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
            tuple(_with_present_words(line, wordings.get(line.id), campaign) for line in group),
            wordings[group[0].id].outcome if group[0].id in wordings else "",
            group[0].id in taken_back,
            listed(character.called for character in map(campaign.find, group[0].who) if character),
        )
        for group in groups
    ]


def for_players(all_entries: Iterable[Passage], campaign: AnyCampaign) -> Iterator[Passage]:
    """Yield only the entries, and parts of them, that players may see. All they get passes here.

    A page is named only while it is revealed, and by its present title: an earlier one may have
    been a secret.
    """
    revealed = {
        page.id: Mention(page.id, page.called) for page in campaign.notebook if page.revealed
    }
    announced: set[int] = set()
    for passage in all_entries:
        first = passage.first
        about = revealed.get(first.about.page) if first.about else None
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
                    against=tuple(
                        revealed[mention.page]
                        for mention in line.against
                        if mention.page in revealed
                    ),
                    changes=(),
                )
                for line in passage.lines
            )
            yield replace(passage, lines=tuple(lines))


def _group_lines(lines: Iterable[Line]) -> list[list[Line]]:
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
    tables = (
        (change.after or {}).get("table") for change in line.changes if change.table == CAMPAIGN
    )
    return any(isinstance(table, dict) and "roll" in table for table in tables)


def _with_present_words(line: Line, wording: Wording | None, campaign: AnyCampaign) -> Line:
    """Return a line with its latest wording, and with the present names of what it is about."""
    line = format_1.with_fields(line)
    if wording:
        line = replace(line, quotes=wording.quotes, stakes=wording.stakes, private=wording.private)
    # A character joins before they are named, and the naming is an edit.
    if line.text == joining("") and line.who and (newcomer := campaign.find(line.who[0])):
        line = replace(line, text=joining(newcomer.name))
    if line.kind == Kind.SCENE and line.about and (page := campaign.page(line.about.page)):
        line = replace(line, about=Mention(page.id, page.called))
    return line
