"""What an import will do to a campaign: who joins, who is updated, and what the rules refuse."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.paragraphs import Pen
from pipkeeper.exchange.revision import Revision
from pipkeeper.rules import gm, party
from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.prose import one_line, sentences
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.ruleset import AnyRuleset, Value


class Choice(NamedTuple):
    """What is to be done with one character from a file."""

    arrival: Arrival
    # Whom they update. With None they join the party.
    who: int | None = None
    # Whether the GM accepts what the rules refuse, as a correction.
    overruled: bool = False
    # The keys of the tracked numbers that are taken from the file.
    taken: frozenset[str] = frozenset()


class Difference(NamedTuple):
    """A number that play keeps track of, and that the file has otherwise."""

    key: str
    label: str
    value: Value
    in_file: str
    here: str

    @property
    def remark(self) -> str:
        return f"{self.label}: {self.here} stays, though the file says {self.in_file}."


class Outcome(NamedTuple):
    who: int
    name: str
    is_new: bool
    changes: Sequence[str] = ()
    remarks: Sequence[str] = ()
    # What the rules refuse, whether or not the GM has accepted it.
    refusals: Sequence[str] = ()
    differences: Sequence[Difference] = ()
    # Why the import cannot go ahead as it is chosen.
    obstacle: str = ""
    is_correction: bool = False
    # The changes, with no quotation of a text that may be one player's secret.
    in_public: Sequence[str] = ()


class Plan(NamedTuple):
    campaign: AnyCampaign
    outcomes: Sequence[Outcome]

    @property
    def changes_anything(self) -> bool:
        return any(outcome.is_new or outcome.changes for outcome in self.outcomes)

    def action(self) -> Action[AnyCampaign]:
        """All of it as one action."""
        for outcome in self.outcomes:
            require(not outcome.obstacle, f"{outcome.name} cannot be updated. {outcome.obstacle}")
        require(self.changes_anything, "The campaign already has all that the file says.")
        new = [outcome.name for outcome in self.outcomes if outcome.is_new]
        updated = [outcome for outcome in self.outcomes if outcome.changes]
        text = sentences(
            *(
                f"{own.name} is updated from a file{', as a GM correction' * own.is_correction}. "
                + " ".join(own.in_public)
                for own in updated
            ),
            party.joining(*new) if new else "",
        )
        kind = Kind.CORRECTION if any(own.is_correction for own in updated) else Kind.PARTY
        who = tuple(own.who for own in self.outcomes if own.is_new or own.changes)
        return Action(self.campaign, Entry(kind, text, who))


def namesakes(campaign: AnyCampaign, arrival: Arrival) -> list[AnyCharacter]:
    """Those in the party whom a file could be for. The retired count only if nobody else does."""
    found = [own for own in campaign.characters if _is_called(own, arrival.character.called)]
    return [own for own in found if not own.retired] or found


def look_alike(
    campaign: AnyCampaign, formats: GameFormats, arrival: Arrival
) -> AnyCharacter | None:
    """Someone in the party whose sheet has most of the same words, as after a change of name."""

    def words(character: AnyCharacter) -> set[str]:
        written = formats.write(character, Pen())
        return {word for rich in written for word in re.findall(r"\w{3,}", rich.text)}

    blank = replace(arrival.character, sheet=formats.rules.new_sheet(campaign.house_rules))
    labels, new = words(blank), words(arrival.character)
    for character in campaign.characters:
        own = words(character) - labels
        if len(own) >= 6 and len(own & new) >= 0.7 * len(own):
            return character
    return None


def first_choices(campaign: AnyCampaign, arrivals: Sequence[Arrival], update: bool) -> list[Choice]:
    """With `update`, the first sheet for someone in the party updates them."""
    choices: list[Choice] = []
    for arrival in arrivals:
        found = {own.id for own in namesakes(campaign, arrival)} if update else set()
        choices.append(Choice(arrival, min(found - {own.who for own in choices}, default=None)))
    return choices


def portraits_of(choices: Sequence[Choice]) -> dict[str, bytes]:
    joining = (choice.arrival for choice in choices if choice.who is None)
    return {own.character.portrait: own.portrait for own in joining if own.portrait}


def plan(campaign: AnyCampaign, formats: GameFormats, choices: Sequence[Choice]) -> Plan:
    outcomes, updated = [], set()
    for choice in choices:
        if choice.who is None:
            campaign, outcome = _join(campaign, formats, choice.arrival)
        elif choice.who in updated:
            name = campaign.character(choice.who).called
            outcome = Outcome(choice.who, name, False, obstacle="Two of the sheets are for them.")
        else:
            campaign, outcome = _update(campaign, formats, choice, choice.who)
            updated.add(choice.who)
        outcomes.append(outcome)
    return Plan(campaign, outcomes)


def _is_called(character: AnyCharacter, name: str) -> bool:
    def spelling(own: str) -> str:
        return unicodedata.normalize("NFKC", one_line(own)).replace("’", "'").casefold()

    return spelling(character.called) == spelling(name)


def _join(
    campaign: AnyCampaign, formats: GameFormats, arrival: Arrival
) -> tuple[AnyCampaign, Outcome]:
    after = party.welcome(campaign, [arrival.character]).campaign
    new, name = after.characters[-1], arrival.character.name
    remarks = [*arrival.remarks, *formats.review(new, campaign.house_rules)]
    remarks += [f"The name {name} is taken, so this is {new.name}."] * (new.name != name)
    return after, Outcome(new.id, new.called, True, remarks=remarks)


def _update(
    campaign: AnyCampaign, formats: GameFormats, choice: Choice, who: int
) -> tuple[AnyCampaign, Outcome]:
    revision, arrival = Revision(campaign, who), choice.arrival
    _describe(revision, arrival)
    formats.revise(revision, arrival)
    differences = _differences(campaign, formats.rules, revision, arrival)
    obstacle = "" if choice.overruled else " ".join(revision.refusals)
    if taken := [own for own in differences if own.key in choice.taken]:
        try:
            values = {own.key: own.value for own in taken}
            revision.campaign = gm.correct(revision.campaign, formats.rules, who, values).campaign
        except Refusal as refusal:
            obstacle = str(refusal)
        revision.changes += [f"{own.label}: {own.in_file} (was {own.here})." for own in taken]
    return revision.campaign, Outcome(
        who,
        revision.before.called,
        False,
        revision.changes,
        [*arrival.remarks, *revision.remarks],
        revision.refusals,
        differences,
        obstacle,
        bool(taken or revision.refusals),
        [revision.in_public.get(change, change) for change in revision.changes],
    )


def _describe(revision: Revision, arrival: Arrival) -> None:
    old, new = revision.before, arrival.character
    notes = new.notes.strip()
    if not arrival.gives("notes"):
        # What only had no place on the sheet is added to the notes, once.
        fresh = [line for line in notes.split("\n") if line.strip() and line not in old.notes]
        notes = "\n".join([old.notes.strip(), *fresh]).strip()
    elif notes and one_line(old.notes).startswith(f"{one_line(notes)} "):
        revision.remarks.append("The campaign's notes go on further than the file's, so they stay.")
        notes = ""
    texts: dict[party.Detail, tuple[str, str]] = {
        "name": (old.name, "" if _is_called(old, new.called) else new.name),
        "player": (one_line(old.player), one_line(new.player)),
        "notes": (old.notes.strip(), notes),
    }
    for detail, (was, text) in texts.items():
        if text and text != was:
            revision.do(party.describe, detail, text)
            revision.tell(detail.title(), was, text)


def _differences(
    campaign: AnyCampaign, rules: AnyRuleset, revision: Revision, arrival: Arrival
) -> list[Difference]:
    written = replace(campaign, characters=(arrival.character,))
    in_file = {own.key: own.value for own in rules.figures(written, arrival.character.id)}
    before = {own.key: own.value for own in rules.figures(campaign, revision.who)}
    return [
        Difference(own.key, own.label, value, own.worded(value), own.worded(own.value))
        for own in rules.figures(revision.campaign, revision.who)
        if own.key not in revision.typed and arrival.gives(own.key)
        if (value := in_file.get(own.key, own.value)) not in (own.value, before.get(own.key))
    ]
