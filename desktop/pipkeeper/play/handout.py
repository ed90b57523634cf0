"""Works out the page or the recap that the players' screen shows between rolls."""

from typing import Literal, NamedTuple

from pipkeeper.i18n import _, ngettext
from pipkeeper.notes.document import Block, Run, plain_text
from pipkeeper.notes.shown import opening, shown_to_players
from pipkeeper.play.drafts import Draft, DraftUpdate
from pipkeeper.play.offers import Offer, Option
from pipkeeper.play.situation import AnySituation
from pipkeeper.rules import notebook
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import one_line

# The id of the notebook's page that is on the players' screen.
SHOWN_PAGE: Draft[int] = Draft("shown_page", int, 0, is_work=False)
# The key of that page's picture that is shown alone, if one is.
SHOWN_PICTURE: Draft[str] = Draft("shown_picture", str, "", is_work=False)
# The session in which the GM chose, and the one whose recap they chose to show, or 0 for none.
SHOWN_RECAP: Draft[tuple[int, int]] = Draft("shown_recap", tuple[int, int], (0, 0), is_work=False)

# More would be too small to read across a room.
_MOST_POINTS, _MOST_LETTERS, _MOST_PICTURES = 10, 3000, 4
# A page with no more letters and lines than these is mostly its picture.
_FEW_LETTERS, _FEW_LINES = 120, 2


class Handout(NamedTuple):
    """Holds the title, text and pictures that the players' screen shows between rolls."""

    title: str
    # The words of `blocks`, for a screen reader.
    text: str = ""
    blocks: tuple[Block, ...] = ()
    # The keys of pictures in the campaign's file.
    pictures: tuple[str, ...] = ()
    picture_size: Literal["beside", "large", "alone"] = "beside"
    # A few words above the title.
    caption: str = ""


def current_handout(situation: AnySituation) -> Handout | None:
    """Return the revealed page or the recap that the players' screen shows, if there is one."""
    page = situation.campaign.find_page(situation.drafts[SHOWN_PAGE])
    if page and page.revealed:
        return _page_handout(page, situation.drafts[SHOWN_PICTURE])
    session = recap_on_screen(situation)
    return recap_handout(situation, session) if session else None


def _page_handout(page: Page, picture_alone: str) -> Handout:
    title, blocks, pictures = shown_to_players(page)
    if picture_alone in pictures:
        return Handout(title, pictures=(picture_alone,), picture_size="alone")
    blocks = opening(blocks, _MOST_LETTERS)
    text = plain_text(blocks)
    is_brief = len(text) <= _FEW_LETTERS and text.count("\n") < _FEW_LINES
    size: Literal["beside", "large"] = "large" if pictures and is_brief else "beside"
    return Handout(title, text, blocks, pictures[:_MOST_PICTURES], size)


def offer_show_picture(situation: AnySituation, page: Page) -> Offer | Option:
    """Return the choice that fills the players' screen with a page's picture.

    Chosen again, it goes on to the page's next picture, and after the last back to its words.
    """
    campaign, drafts = situation.campaign, situation.drafts
    pictures = shown_to_players(page).pictures
    label = _("Show the picture alone")
    if not pictures:
        return Option(label, (), why_not=_("This page has no picture that players may see."))
    show_page = tuple(updates_to_show_players(campaign, page.id))
    if page.revealed and drafts[SHOWN_PAGE] == page.id and drafts[SHOWN_PICTURE] in pictures:
        label = _("Show the next picture alone")
        pictures = pictures[pictures.index(drafts[SHOWN_PICTURE]) + 1 :]
        if not pictures:
            return Option(_("Show the words too"), show_page)
    updates = tuple(updates_to_show_players(campaign, page.id, picture=pictures[0]))
    if page.revealed:
        return Option(label, updates)
    return Offer(
        _("Reveal and show the picture alone"),
        lambda campaign: notebook.reveal(campaign, page.id),
        updates=updates,
    )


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
    if left_out := len(mattered[_MOST_POINTS:]):
        # Translators: it ends a list of the things that mattered in a session.
        points.append(
            ngettext(
                "The chronicle has {count} more.", "The chronicle has {count} more.", left_out
            ).format(count=left_out)
        )
    text = "\n\n".join(filter(None, (words, "\n".join(points))))
    if not title and not text:
        return None
    blocks = opening([Block("paragraph", (Run(text),))], _MOST_LETTERS)
    caption = _("Previously, in session {number}").format(number=session)
    return Handout(title or _("What happened"), text, blocks, caption=caption)


def updates_to_show_players(
    campaign: AnyCampaign, page: int = 0, recap: int = 0, picture: str = ""
) -> list[DraftUpdate]:
    """Return the draft updates that show the players a page or its picture, a recap, or nothing."""
    return [
        SHOWN_PAGE.to(page),
        SHOWN_PICTURE.to(picture),
        SHOWN_RECAP.to((campaign.session, recap)),
    ]
