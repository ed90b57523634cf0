"""Telling the story: scenes, facts, sessions' summaries, and new words for an old entry."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind, Mention, Wording
from pipkeeper.rules.campaign import AnyCampaign, Summary
from pipkeeper.rules.gm import quoted
from pipkeeper.rules.notebook import page_of
from pipkeeper.rules.prose import one_line, shortened, storable
from pipkeeper.rules.refusal import require

_BEGINS = "A scene begins."


def start_scene(campaign: AnyCampaign, name: str) -> Action[AnyCampaign]:
    require(one_line(name), "Give the scene a name first.")
    return Action(campaign, Entry(Kind.SCENE, _BEGINS, quotes=(one_line(name),)))


def start_page(campaign: AnyCampaign, number: int) -> Action[AnyCampaign]:
    """It reveals nothing: players see the scene's name only while its page is revealed."""
    page = page_of(campaign, number)
    return Action(campaign, Entry(Kind.SCENE, _BEGINS, about=Mention(page.id, page.called)))


def add_fact(campaign: AnyCampaign, words: str) -> Action[AnyCampaign]:
    require(quoted(words), "Write the fact first.")
    return Action(campaign, Entry(Kind.FACT, "The GM adds a fact.", quotes=quoted(words)))


def summarise(
    campaign: AnyCampaign, session: int, part: Literal["title", "text"], words: str
) -> Action[AnyCampaign]:
    change: dict[str, Any] = {part: storable(words)}
    summary = replace(campaign.summary(session), **change)
    kept = [other for other in campaign.summaries if other.id != session]
    kept += [summary] if summary != Summary(session) else []
    name = "title" if part == "title" else "summary"
    return Action(
        replace(campaign, summaries=tuple(sorted(kept, key=lambda own: own.id))),
        Entry(Kind.EDIT, f"The {name} of session {session} is edited.", topic=f"{name}:{session}"),
    )


def reword(
    campaign: AnyCampaign, first_line: int, sentence: str, wordings: Iterable[Wording]
) -> Action[AnyCampaign]:
    """`sentence` is the entry's own, by which this line names it."""
    tidied = tuple(
        replace(
            own,
            quotes=quoted(*own.quotes),
            stakes=one_line(own.stakes),
            outcome=storable(own.outcome).strip(),
        )
        for own in wordings
    )
    text = f"An entry is reworded: {shortened(sentence, 60)}"
    return Action(
        campaign, Entry(Kind.REWORD, text, private=True, refers_to=first_line, wordings=tidied)
    )
