"""What the players' screen shows between rolls, when the GM has something for them to read."""

from typing import NamedTuple

from pipkeeper.play.drafts import Draft
from pipkeeper.play.situation import AnySituation

# The id of the notebook's page that is on the players' screen.
SHOWN_PAGE: Draft[int] = Draft("shown_page", int, 0, is_work=False)


class Handout(NamedTuple):
    title: str
    text: str = ""
    # The key of a picture in the campaign's file.
    picture: str = ""
    # A few words above the title.
    caption: str = ""


def handout(situation: AnySituation) -> Handout | None:
    page = situation.campaign.page(situation.drafts[SHOWN_PAGE])
    return Handout(page.called, page.text, page.picture) if page and page.revealed else None
