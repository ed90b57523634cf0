"""What the players' screen shows between rolls, when the GM has something for them to read."""

from typing import NamedTuple

from pipkeeper.play.drafts import Draft, Update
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
    title: str
    text: str = ""
    # The key of a picture in the campaign's file.
    picture: str = ""
    # A few words above the title.
    caption: str = ""


def handout(situation: AnySituation) -> Handout | None:
    page = situation.campaign.page(situation.drafts[SHOWN_PAGE])
    if page and page.revealed:
        return Handout(page.called, page.text, page.picture)
    return recap(situation, session) if (session := recap_on_screen(situation)) else None


def recap_on_screen(situation: AnySituation) -> int:
    """Its session, or 0. Unless the GM chooses, it is the last one's, until play begins again."""
    now, story = situation.campaign.session, situation.story
    chosen_in, session = situation.drafts[SHOWN_RECAP]
    if chosen_in == now:
        return session
    return now - 1 if now > 1 and story and not story.play_has_begun else 0


def recap(situation: AnySituation, session: int) -> Handout | None:
    """None for a session of which there is nothing to tell."""
    summary = situation.campaign.summary(session)
    title, words = one_line(summary.title), summary.text.strip()
    mattered = situation.story.what_mattered(session) if situation.story else []
    points = [f"• {point}" for point in mattered[:_MOST_POINTS]]
    if more := mattered[_MOST_POINTS:]:
        points.append(f"The chronicle has {len(more)} more.")
    text = "\n\n".join(filter(None, (words, "\n".join(points))))
    if not title and not text:
        return None
    return Handout(title or "What happened", text, caption=f"Previously, in session {session}")


def showing(campaign: AnyCampaign, page: int = 0, recap: int = 0) -> list[Update]:
    """One thing takes the place of another. With neither, nothing is shown."""
    return [SHOWN_PAGE.to(page), SHOWN_RECAP.to((campaign.session, recap))]
