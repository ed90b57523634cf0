"""Works out the page or the recap that the players' screen shows between rolls."""

from typing import NamedTuple

from pipkeeper.play.drafts import Draft, DraftUpdate
from pipkeeper.play.situation import AnySituation
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import one_line

# The id of the notebook's page that is on the players' screen.
SHOWN_PAGE: Draft[int] = Draft("shown_page", int, 0, is_work=False)
# The session in which the GM chose, and the one whose recap they chose to show, or 0 for none.
SHOWN_RECAP: Draft[tuple[int, int]] = Draft("shown_recap", tuple[int, int], (0, 0), is_work=False)

# More would be too small to read across a room.
_MOST_POINTS = 10


class Handout(NamedTuple):
    """Holds the title, text and picture that the players' screen shows between rolls."""

    title: str
    text: str = ""
    # The key of a picture in the campaign's file.
    picture: str = ""
    # A few words above the title.
    caption: str = ""


def current_handout(situation: AnySituation) -> Handout | None:
    """Return the revealed page or the recap that the players' screen shows, if there is one."""
    page = situation.campaign.find_page(situation.drafts[SHOWN_PAGE])
    if page and page.revealed:
        return Handout(page.display_title, page.text, page.picture)
    session = recap_on_screen(situation)
    return recap_handout(situation, session) if session else None


def recap_on_screen(situation: AnySituation) -> int:
    """Return the number of the session whose recap the players see, or 0.

    Unless the GM chooses, it is the previous session, until play begins again.
    """
    current_session: int = situation.campaign.session
    story = situation.story
    chosen_in, session = situation.drafts[SHOWN_RECAP]
    if chosen_in == current_session:
        return session
    if current_session > 1 and story and not story.play_has_begun:
        return current_session - 1
    return 0


def recap_handout(situation: AnySituation, session: int) -> Handout | None:
    """Return a session's recap for the players, or None if there is nothing to tell."""
    summary = situation.campaign.summary(session)
    title, words = one_line(summary.title), summary.text.strip()
    mattered = situation.story.what_mattered(session) if situation.story else []
    points = [f"• {point}" for point in mattered[:_MOST_POINTS]]
    if left_out := mattered[_MOST_POINTS:]:
        points.append(f"The chronicle has {len(left_out)} more.")
    text = "\n\n".join(filter(None, (words, "\n".join(points))))
    if not title and not text:
        return None
    return Handout(title or "What happened", text, caption=f"Previously, in session {session}")


def updates_to_show_players(
    campaign: AnyCampaign, page: int = 0, recap: int = 0
) -> list[DraftUpdate]:
    """Return the draft updates that show the players a page, a recap, or else nothing."""
    return [SHOWN_PAGE.to(page), SHOWN_RECAP.to((campaign.session, recap))]
