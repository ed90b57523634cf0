"""What mattered in each session, in words that players may read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pipkeeper.rules.action import Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import listed, sentences, shortened
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.changes import backwards, replayed
from pipkeeper.store.errors import Damaged
from pipkeeper.store.layout import layout_of
from pipkeeper.store.lines import Line
from pipkeeper.store.passages import Passage, for_players, passages

# The lines that show that a session's play has begun.
PLAY = (Kind.ROLL, Kind.SCENE, Kind.PAPER)
_QUOTED = 160


def what_mattered(
    rules: AnyRuleset, campaign: AnyCampaign, lines: Sequence[Line]
) -> dict[int, list[str]]:
    """By session. The lines run from the start of a session to the present."""
    found: dict[int, list[str]] = defaultdict(list)
    revealed: dict[int, list[str]] = defaultdict(list)
    for passage in for_players(passages(lines, campaign), campaign):
        found[passage.first.session] += _turns(passage)
        if passage.kind == Kind.REVEAL:
            revealed[passage.first.session].append(passage.name)
    for session, titles in revealed.items():
        found[session].append(f"Revealed: {'; '.join(titles)}.")
    # A journal that no longer leads back costs only this part of the list.
    with suppress(Damaged):
        for session, gain in _gains(rules, campaign, lines):
            found[session].append(gain)
    return found


def _turns(passage: Passage) -> Iterator[str]:
    for line in passage.lines:
        if line.turning_points:
            spoken = line.kind in (Kind.REWARD, Kind.DEATH)
            quotes = (f"“{shortened(quote, _QUOTED)}”" for quote in line.quotes if spoken)
            yield from line.turning_points[:-1]
            yield sentences(line.turning_points[-1], *quotes)
    yield from (f"Fact: {shortened(fact, _QUOTED)}" for fact in passage.facts)


def _gains(
    rules: AnyRuleset, campaign: AnyCampaign, lines: Sequence[Line]
) -> Iterator[tuple[int, str]]:
    """What is written between two sessions was earned in the first, and counts towards it."""
    spans: list[tuple[int, list[Line]]] = []
    for line in lines:
        if line.struck:
            continue
        begins = line.kind in (*PLAY, Kind.SESSION)
        if not spans:
            spans.append((line.session if begins else max(line.session - 1, 1), []))
        elif begins and line.session != spans[-1][0]:
            spans.append((line.session, []))
        spans[-1][1].append(line)
    after = campaign
    for session, own in reversed(spans):
        changes = backwards(change for line in own for change in line.changes)
        before = replayed(layout_of(rules), after, changes)
        for character in after.characters:
            if (was := before.find(character.id)) and (
                gained := rules.gains(was.sheet, character.sheet)
            ):
                yield session, f"{character.called} gains {listed(gained)}."
        after = before
