"""Asks the user to confirm the end of a session, in games that roll no dice for it."""

from collections.abc import Sequence
from typing import Any

from pipkeeper.i18n import _
from pipkeeper.play.drafts import AGAINST, STAKES, Draft, DraftUpdates
from pipkeeper.play.offers import Offer, Option, Prompt, RollDisplay, Rule
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.tray_contents import TrayContents

# The number of the session that is about to end.
ENDING: Draft[int] = Draft("ending", int, 0, is_work=False)


def ask_to_end_session(situation: AnySituation) -> DraftUpdates:
    """Return the updates that ask whether to end the current session."""
    return (ENDING.to(situation.campaign.session),)


def is_confirming(situation: AnySituation) -> bool:
    """Return whether the user is being asked to end the current session."""
    return bool(situation.drafts[ENDING] == situation.campaign.session)


class SessionEndStage(AnyStage):
    """Shows what ending the session will do, and offers to end it or to cancel."""

    ends_session = True

    def __init__(
        self, situation: AnySituation, rule: Rule, roll_drafts: Sequence[Draft[Any]]
    ) -> None:
        """Take the rule that ends the session, and the roll's drafts to clear with it."""
        super().__init__(situation)
        self._rule = rule
        drafts: list[Draft[Any]] = [ENDING, STAKES, AGAINST, *roll_drafts]
        self._clear_drafts = tuple(draft.cleared for draft in drafts)
        self.what_follows = rule(self.campaign).line.text
        self.cancel = Option(_("Not yet"), self.back_out())

    def display(self) -> RollDisplay:
        headline = _("Ending session {number}").format(number=self.campaign.session)
        return RollDisplay(TrayContents(words=_("The dice rest until next time.")), headline)

    def finishing_offers(self) -> list[Offer]:
        return [Offer(_("End the session"), self._rule, updates=self._clear_drafts)]

    def back_out(self) -> DraftUpdates:
        return (ENDING.cleared,)

    def prompts(self) -> list[Prompt]:
        return [Prompt(_("What follows"), text=self.what_follows)]
