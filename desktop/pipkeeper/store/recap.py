"""Lists what mattered in each session, in words that players may read."""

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
_LONGEST_QUOTE = 160


def what_mattered(
    rules: AnyRuleset, campaign: AnyCampaign, lines: Sequence[Line]
) -> dict[int, list[str]]:
    """Return each session's highlights, given the lines from a session's start to the present."""
    highlights: dict[int, list[str]] = defaultdict(list)
    revealed: dict[int, list[str]] = defaultdict(list)
    for passage in for_players(passages(lines, campaign), campaign):
        highlights[passage.first.session] += _highlights_of(passage)
        if passage.kind == Kind.REVEAL:
            revealed[passage.first.session].append(passage.name)
    for session, titles in revealed.items():
        highlights[session].append(f"Revealed: {'; '.join(titles)}.")
    # A journal that no longer leads back costs only this part of the list.
    with suppress(Damaged):
        for session, gain in _gains(rules, campaign, lines):
            highlights[session].append(gain)
    return highlights


def _highlights_of(passage: Passage) -> Iterator[str]:
    """Yield an entry's turning points, with what was said at them, and its facts."""
    for line in passage.lines:
        if line.turning_points:
            spoken = line.kind in (Kind.REWARD, Kind.DEATH)
            quotes = (f"“{shortened(quote, _LONGEST_QUOTE)}”" for quote in line.quotes if spoken)
            yield from line.turning_points[:-1]
            yield sentences(line.turning_points[-1], *quotes)
    yield from (f"Fact: {shortened(fact, _LONGEST_QUOTE)}" for fact in passage.facts)


def _gains(
    rules: AnyRuleset, campaign: AnyCampaign, lines: Sequence[Line]
) -> Iterator[tuple[int, str]]:
    """Yield what each character gained, with the session that it counts towards.

    What is written between two sessions was earned in the first.
    """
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
    for session, session_lines in reversed(spans):
        changes = backwards(change for line in session_lines for change in line.changes)
        before = replayed(layout_of(rules), after, changes)
        for character in after.characters:
            if (earlier := before.find(character.id)) and (
                gained := rules.gains(earlier.sheet, character.sheet)
            ):
                yield session, f"{character.called} gains {listed(gained)}."
        after = before
