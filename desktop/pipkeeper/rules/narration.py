"""Defines the actions that tell the story: scenes, facts, summaries and rewording an entry."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from pipkeeper.i18n import N_, _
from pipkeeper.rules.action import Action, LineContent, LineKind, PageMention, Wording
from pipkeeper.rules.campaign import AnyCampaign, SessionSummary
from pipkeeper.rules.gm import clean_quotes
from pipkeeper.rules.notebook import require_page
from pipkeeper.rules.prose import one_line, shortened, storable_text
from pipkeeper.rules.refusal import require

_SCENE_BEGINS = N_("A scene begins.")


def start_scene(campaign: AnyCampaign, name: str) -> Action[AnyCampaign]:
    """Record in the journal that a scene with this name begins."""
    require(one_line(name), _("Give the scene a name first."))
    return Action(campaign, LineContent(LineKind.SCENE, _(_SCENE_BEGINS), quotes=(one_line(name),)))


def start_scene_from_page(campaign: AnyCampaign, page_id: int) -> Action[AnyCampaign]:
    """Record that the scene on a notebook page begins.

    This reveals nothing: players see the scene's name only while its page is revealed.
    """
    page = require_page(campaign, page_id)
    return Action(
        campaign,
        LineContent(
            LineKind.SCENE, _(_SCENE_BEGINS), about=PageMention(page.id, page.display_title)
        ),
    )


def add_fact(campaign: AnyCampaign, words: str) -> Action[AnyCampaign]:
    """Record a fact that the GM adds to the story."""
    require(clean_quotes(words), _("Write the fact first."))
    return Action(
        campaign, LineContent(LineKind.FACT, _("The GM adds a fact."), quotes=clean_quotes(words))
    )


def edit_summary(
    campaign: AnyCampaign, session: int, part: Literal["title", "text"], words: str
) -> Action[AnyCampaign]:
    """Set the title or the text of a session's summary."""
    change: dict[str, Any] = {part: storable_text(words)}
    summary = replace(campaign.summary(session), **change)
    summaries = [other for other in campaign.summaries if other.id != session]
    if summary != SessionSummary(session):
        summaries.append(summary)
    summaries.sort(key=lambda summary: summary.id)
    if part == "title":
        text, topic = (
            _("The title of session {session} is edited.").format(session=session),
            f"title:{session}",
        )
    else:
        text, topic = (
            _("The summary of session {session} is edited.").format(session=session),
            f"summary:{session}",
        )
    return Action(
        replace(campaign, summaries=tuple(summaries)),
        LineContent(LineKind.EDIT, text, topic=topic),
    )


def reword(
    campaign: AnyCampaign, first_line: int, sentence: str, wordings: Iterable[Wording]
) -> Action[AnyCampaign]:
    """Record new words for an earlier journal entry, whose own lines stay as they are.

    `first_line` is the id of the entry's first line, and `sentence` is the entry's text, which the
    new line quotes.
    """
    tidied = tuple(
        replace(
            wording,
            quotes=clean_quotes(*wording.quotes),
            stakes=one_line(wording.stakes),
            outcome=storable_text(wording.outcome).strip(),
        )
        for wording in wordings
    )
    text = _("An entry is reworded: {entry}").format(entry=shortened(sentence, 60))
    return Action(
        campaign,
        LineContent(LineKind.REWORD, text, private=True, refers_to=first_line, wordings=tidied),
    )
