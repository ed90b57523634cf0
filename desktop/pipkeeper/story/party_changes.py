"""Finds who joined the party, retired or came back, from the values that each line changed."""

from collections.abc import Iterable
from typing import NamedTuple

from pipkeeper.i18n import _
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.party import ATTENDANCE, describe_joining
from pipkeeper.rules.prose import join_sentences
from pipkeeper.store.layout import CHARACTERS
from pipkeeper.story.entries import Entry


class PartyChange(NamedTuple):
    """Holds the ids of those who came and went in one entry."""

    session: int
    # Whether it came before the first session's first roll.
    is_set_up: bool
    joined: list[int]
    retired: list[int]
    returned: list[int]


def party_changes(entries: Iterable[Entry]) -> dict[int, PartyChange]:
    """Return the comings and goings by entry id. Give the entries before `for_players` has them."""
    found = {}
    has_begun = False
    sitting_out: set[int] = set()
    for entry in entries:
        if entry.is_struck:
            continue
        session = entry.first.session
        has_begun = has_begun or session > 1 or entry.kind in (LineKind.ROLL, LineKind.PAPER)
        # An import that corrects one character may bring in another.
        if entry.kind not in (LineKind.PARTY, LineKind.CORRECTION):
            continue
        party_change = PartyChange(session, not has_begun, [], [], [])
        for change in entry.first.changes:
            if change.table != CHARACTERS or change.after is None:
                continue
            if change.before is None:
                party_change.joined.append(change.id)
            elif "retired" in change.after and entry.kind == LineKind.PARTY:
                # A night away is no part of the story, but a return from retirement is.
                if not change.after["retired"]:
                    if change.id not in sitting_out:
                        party_change.returned.append(change.id)
                    sitting_out.discard(change.id)
                elif entry.first.topic.startswith(ATTENDANCE):
                    sitting_out.add(change.id)
                else:
                    party_change.retired.append(change.id)
        found[entry.id] = party_change
    return found


def describe_party_change(change: PartyChange, campaign: AnyCampaign) -> str:
    """Return the sentences for a change, with present names, or nothing if it is not story."""

    def names(ids: Iterable[int]) -> list[str]:
        characters = filter(None, map(campaign.find_character, ids))
        return [character.display_name for character in characters if character.name.strip()]

    if change.is_set_up:
        return ""
    newcomers = names(change.joined)
    return join_sentences(
        describe_joining(*newcomers) if newcomers else "",
        *(_("{name} retires from the story.").format(name=name) for name in names(change.retired)),
        *(_("{name} returns to the story.").format(name=name) for name in names(change.returned)),
    )
