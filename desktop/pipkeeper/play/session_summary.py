"""Works out what the notebook shows and offers for one session's summary."""

from typing import Literal, NamedTuple

from pipkeeper.i18n import N_, _
from pipkeeper.play.handout import SHOWN_PAGE, recap_on_screen, updates_to_show_players
from pipkeeper.play.notebook import NotebookEdit
from pipkeeper.play.offers import Offer, Option
from pipkeeper.play.situation import AnySituation
from pipkeeper.rules import narration, notebook
from pipkeeper.rules.notebook_page import Page
from pipkeeper.story.recap import recap_text

SummaryPart = Literal["title", "text"]

_NOTHING_MATTERED = N_(
    "Nothing yet. Deaths, Monologues, facts, new traits and revealed pages are listed here."
)
NO_RECAP = N_("This session has no recap yet. Write its summary first.")
_MOST_REVEALS_OFFERED = 12


class SummaryDisplay(NamedTuple):
    """Holds what the notebook shows for one session's summary."""

    # Each session's number and label, newest first.
    sessions: list[tuple[int, str]]
    title: str
    text: str
    # The sentences of "What mattered", and the same as the text to show.
    points: list[str]
    points_text: str
    show_to_players: Option
    # The recap as plain text for the group's chat, which is empty if there is none.
    recap: str
    # By page id, for the pages that came up in the session and are still hidden.
    reveals: dict[int, Offer]


def describe_summary(
    situation: AnySituation, session: int, points: list[str] | None = None
) -> SummaryDisplay:
    """Return what the notebook shows for a session's summary.

    Give the `points` of an earlier result, if they cannot have changed, to save reading the
    journal again.
    """
    campaign = situation.campaign
    summary = campaign.summary(session)
    if points is None:
        points = situation.story.what_mattered(session) if situation.story else []
    recap = recap_text(campaign, session, points)
    return SummaryDisplay(
        sessions=[
            (number, _("Session {number}").format(number=number))
            for number in range(campaign.session, 0, -1)
        ],
        title=summary.title,
        text=summary.text,
        points=points,
        points_text="\n".join(f"• {point}" for point in points) or _(_NOTHING_MATTERED),
        show_to_players=_offer_show_recap(situation, session, bool(recap)),
        recap=recap,
        reveals={page.id: _offer_reveal(page) for page in _hidden_pages_met(situation, session)},
    )


def last_played_session(situation: AnySituation) -> int:
    """Return this session's number, or the last one's if play has not yet begun."""
    session = situation.campaign.session
    return session if situation.story and situation.story.play_has_begun else max(session - 1, 1)


def edit_summary(session: int, part: SummaryPart, words: str) -> NotebookEdit:
    """Return the edit that sets a session's title or its summary."""
    return NotebookEdit(
        f"summary {part}:{session}",
        lambda campaign: narration.edit_summary(campaign, session, part, words),
    )


def _offer_show_recap(situation: AnySituation, session: int, has_recap: bool) -> Option:
    """Return the option that puts a session's recap on the players' screen, or takes it off."""
    campaign = situation.campaign
    if has_recap and _is_recap_on_screen(situation, session):
        return Option(_("Stop showing"), tuple(updates_to_show_players(campaign)), chosen=True)
    return Option(
        _("Show to players"),
        tuple(updates_to_show_players(campaign, recap=session)),
        why_not="" if has_recap else _("There is nothing to show yet."),
    )


def _is_recap_on_screen(situation: AnySituation, session: int) -> bool:
    """Return whether the players' screen is set to this recap, with no page in front of it."""
    page = situation.campaign.find_page(situation.drafts[SHOWN_PAGE])
    return recap_on_screen(situation) == session and not (page and page.revealed)


def _hidden_pages_met(situation: AnySituation, session: int) -> list[Page]:
    """Return the first unrevealed pages that a session played as a scene or rolled against."""
    page_ids = situation.story.pages_met(session) if situation.story else []
    pages = filter(None, map(situation.campaign.find_page, page_ids))
    return [page for page in pages if not page.revealed][:_MOST_REVEALS_OFFERED]


def _offer_reveal(page: Page) -> Offer:
    """Return the offer to reveal a page, labelled with its title."""
    return Offer(
        _("Reveal “{title}”").format(title=page.short_title),
        lambda campaign: notebook.reveal(campaign, page.id),
    )
