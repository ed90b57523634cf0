"""The end of a session in a game that has nothing to roll for it: say what follows, and ask."""

from functools import partial

from pipkeeper.play.spread import Spread
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.ui.campaign.panels import Confirm, Play, Scene
from pipkeeper.ui.desk import AnyDesk, Rule
from pipkeeper.ui.widgets.basics import STRETCH, Button, caption, label, row

# The draft that holds the number of the session that is about to end.
_ENDING = "ending"


class SessionEnd(Play):
    def __init__(self, desk: AnyDesk, rule: Rule[AnyCampaign]) -> None:
        super().__init__(desk)
        self._desk = desk
        self._rule = rule
        self._what_follows = label(wrap=True)
        self._cancel = Button("Not yet", partial(desk.set_draft, _ENDING, None), "second")
        self.lay_out(caption("End of session"), self._what_follows, row(self._cancel, STRETCH))

    @staticmethod
    def ask(desk: AnyDesk) -> None:
        desk.set_draft(_ENDING, desk.campaign.session)

    @staticmethod
    def is_asked(desk: AnyDesk) -> bool:
        """The question lapses once it is answered, or an undo has reopened a roll."""
        campaign = desk.campaign
        asked = desk.draft(_ENDING, int, 0) == campaign.session
        if asked and not desk.file.rules.roll_is_open(campaign):
            return True
        desk.set_draft(_ENDING, None, redraw=False)
        return False

    def redraw(self) -> None:
        self._what_follows.setText(self._rule(self._desk.campaign).entry.text)

    def scene(self) -> Scene:
        headline = f"Ending session {self._desk.campaign.session}"
        return Scene(Spread(words="The dice rest until next time."), headline)

    def back_out(self) -> None:
        self._cancel.click()

    def endings(self) -> list[Confirm]:
        return [Confirm("End the session", self._rule, {})]
