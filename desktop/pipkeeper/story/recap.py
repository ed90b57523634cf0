"""Lists what mattered in each session, in words that players may read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import join_with_semicolons, with_label
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences, one_line, quoted, shortened
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.changes import apply_changes, reverse_changes
from pipkeeper.store.errors import Damaged
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.layout import layout_of
from pipkeeper.story.entries import Entry, group_entries
from pipkeeper.story.for_players import for_players
from pipkeeper.story.roll_telling import story_parts

# The lines that show that a session's play has begun.
PLAY_KINDS = (LineKind.ROLL, LineKind.SCENE, LineKind.PAPER)
_LONGEST_QUOTE = 160


def what_mattered(
    rules: AnyRuleset, campaign: AnyCampaign, lines: Sequence[JournalLine]
) -> dict[int, list[str]]:
    """Return each session's highlights, given the lines from a session's start to the present."""
    highlights: dict[int, list[str]] = defaultdict(list)
    revealed: dict[int, list[str]] = defaultdict(list)
    for entry in for_players(group_entries(lines, campaign), campaign):
        highlights[entry.first.session] += _highlights_of(entry, campaign)
        if entry.kind == LineKind.REVEAL:
            revealed[entry.first.session].append(entry.name)
    for session, titles in revealed.items():
        highlights[session].append(
            _("Revealed: {titles}.").format(titles=join_with_semicolons(titles))
        )
    for session, gains in gains_by_session(rules, campaign, lines).items():
        highlights[session] += gains
    return highlights


def gains_by_session(
    rules: AnyRuleset, campaign: AnyCampaign, lines: Sequence[JournalLine]
) -> dict[int, list[str]]:
    """Return a sentence for each character who gained a trait or an aspect in each session."""
    gains: dict[int, list[str]] = defaultdict(list)
    # A journal that no longer leads back costs only these sentences.
    with suppress(Damaged):
        for session, gain in _gains(rules, campaign, lines):
            gains[session].append(gain)
    return gains


def recap_text(campaign: AnyCampaign, session: int, highlights: Sequence[str]) -> str:
    """Return a session's recap as plain text for a chat, or nothing if there is none."""
    summary = campaign.summary(session)
    title, text = one_line(summary.title), summary.text.strip()
    if not (title or text or highlights):
        return ""
    heading = _("{campaign}, session {number}").format(campaign=campaign.name, number=session)
    points = "\n".join(f"• {one_line(point)}" for point in highlights)
    return "\n\n".join(filter(None, (with_label(heading, title), text, points)))


def _highlights_of(entry: Entry, campaign: AnyCampaign) -> list[str]:
    """Return an entry's turning points, with what was said at them, and its facts."""
    highlights: list[str] = []
    follows_turn = False
    for role, text in story_parts(entry, campaign) if entry.record else entry.parts():
        if role == "turn":
            highlights.append(text)
        elif role == "fact":
            highlights.append(_("Fact: {fact}").format(fact=shortened(text, _LONGEST_QUOTE)))
        elif role == "quote" and follows_turn:
            highlights[-1] = join_sentences(highlights[-1], quoted(shortened(text, _LONGEST_QUOTE)))
        follows_turn = role == "turn"
    return highlights


def _gains(
    rules: AnyRuleset, campaign: AnyCampaign, lines: Sequence[JournalLine]
) -> Iterator[tuple[int, str]]:
    """Yield what each character gained, with the session that it counts towards.

    What is written between two sessions was earned in the first.
    """
    spans: list[tuple[int, list[JournalLine]]] = []
    for line in lines:
        if line.is_undone:
            continue
        begins = line.kind in (*PLAY_KINDS, LineKind.SESSION)
        if not spans:
            spans.append((line.session if begins else max(line.session - 1, 1), []))
        elif begins and line.session != spans[-1][0]:
            spans.append((line.session, []))
        spans[-1][1].append(line)
    after = campaign
    for session, session_lines in reversed(spans):
        changes = reverse_changes(change for line in session_lines for change in line.changes)
        before = apply_changes(layout_of(rules), after, changes)
        for character in after.characters:
            if (earlier := before.find_character(character.id)) and (
                gained := rules.gains(earlier.sheet, character.sheet)
            ):
                yield session, rules.describe_gains(character.display_name, gained)
        after = before
