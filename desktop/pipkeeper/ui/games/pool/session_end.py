"""The end of a session, in three steps: the refresh, gifts, and new words."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pipkeeper.play.spread import Spread
from pipkeeper.rules.pool import sessions
from pipkeeper.rules.pool.length import words_left
from pipkeeper.rules.pool.state import PoolCampaign, Share, living
from pipkeeper.rules.prose import counted, dice, shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui.campaign.declaring import DECLARED
from pipkeeper.ui.campaign.panels import Play, Scene, Throw
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.pool.dice import refresh_spread, thrown_scene
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    Item,
    Rows,
    allow,
    caption,
    column,
    label,
    row,
    wide,
)
from pipkeeper.ui.widgets.pickers import Chip, Chooser, Stepper

# The draft that says which step is showing.
STEP = "session_step"


class _Step(Play):
    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__(desk)
        self._desk = desk

    def scene(self) -> Scene:
        campaign = self._desk.campaign
        return (
            thrown_scene(campaign, campaign.table.roll) if campaign.table.roll else Scene(Spread())
        )

    def _lay_out(self, number: int, title: str, *items: Item) -> None:
        heading = caption(f"End of session · step {number} of 3 · {title}")
        self.lay_out(heading, *items, gap=9)

    def _go(self, text: str, step: str | None, role: str = "second") -> Button:
        return Button(text, partial(self._desk.set_draft, STEP, step), role)


class RefreshStep(_Step):
    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__(desk)
        self._advice = label(wrap=True)
        self.cancel = self._go("Not yet", None)
        self._lay_out(1, "Refresh", self._advice, row(self.cancel, STRETCH))

    def redraw(self) -> None:
        by_die = self._desk.campaign.house_rules.refresh == "d6"
        gain = (
            "gains one die's worth, but does not rise past 9"
            if by_die
            else "that holds fewer than 9 dice rises to 9"
        )
        self._advice.setText(
            f"Each pool {gain}. Bonuses bought so far become fixed. Then come gifts, and "
            f"{sessions.NEW_WORDS} new words each."
        )

    def back_out(self) -> None:
        self.cancel.click()

    def throw(self) -> Throw:
        campaign = self._desk.campaign
        rollers = sessions.refresh_rollers(campaign)
        return Throw(
            "Roll the refresh dice" if rollers else "End the session",
            refresh_spread(campaign, (Share(character.id, (0,)) for character in rollers)),
            sessions.end_session,
            {STEP: "gifts", DECLARED: None},
        )

    def scene(self) -> Scene:
        campaign = self._desk.campaign
        pools = ", ".join(f"{c.called} {c.sheet.pool}" for c in living(campaign))
        return Scene(
            self.throw().spread,
            f"Ending session {campaign.session}",
            f"Pools now: {pools}." if pools else "",
        )


class GiftStep(_Step):
    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__(desk)
        self.giver = Chooser("Who gives", self._keep)
        self.taker = Chooser("Who receives", self._keep)
        self.number = Stepper("Dice to give", self._keep)
        self.give = Button("Give", self._give, "second")
        self.next = self._go("On to the new words", "words", "primary")
        advice = label(
            "Players may give each other dice, even past 9, until the next roll.", wrap=True
        )
        who = wide(row(self.giver, label("to"), self.taker), self.giver, self.taker)
        self._lay_out(2, "Gifts", advice, who, row(self.number, self.give, STRETCH, self.next))

    def redraw(self) -> None:
        campaign = self._desk.campaign
        people = [(c.id, f"{c.in_brief} ({c.sheet.pool})") for c in living(campaign)]
        wanted_giver, wanted_taker, number = self._desk.draft(
            "gift", tuple[int, int, int], (0, 0, 1)
        )
        self.giver.show_choices(people, wanted_giver)
        giver = campaign.find(self.giver.value())
        self.taker.show_choices([p for p in people if p[0] != self.giver.value()], wanted_taker)
        self.number.show_value(number, 1, max(giver.sheet.pool if giver else 1, 1))
        self.give.set_label(f"Give {dice(self.number.value())}")
        alone = "A gift needs two living characters." if len(people) < 2 else ""
        allow(self.give, alone or why_not(sessions.give, campaign, *self._gift()))

    def first_choice(self) -> QWidget:
        return self.next

    def _gift(self) -> tuple[int, int, int]:
        return self.giver.value(), self.taker.value(), self.number.value()

    def _keep(self, _: object) -> None:
        self._desk.set_draft("gift", self._gift())

    def _give(self) -> None:
        gift = self._gift()
        self._desk.do(lambda now: sessions.give(now, *gift))


class WordsStep(_Step):
    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__(desk)
        self.writers = Rows(lambda: Chip(self._pick), column(gap=3))
        self.done = self._go("", None, "primary")
        advice = (
            "Pick a character and write on their sheet. New words are highlighted, unused ones "
            "carry over, and bonuses can be bought."
        )
        self._lay_out(
            3,
            "New words",
            label(advice, wrap=True),
            self.writers,
            row(self._go("Back to gifts", "gifts"), STRETCH, self.done),
        )

    def redraw(self) -> None:
        party = living(self._desk.campaign)
        for chip, character in zip(self.writers.take(len(party)), party, strict=True):
            left = words_left(character, self._desk.campaign.house_rules)
            room = f"{counted(left, 'word')} left" if left >= 0 else f"{-left} too many"
            chip.show_chip(
                character.id,
                f"{shortened(character.called)}: {room}",
                character.id == self._desk.selected,
            )
        self.done.set_label(f"Begin session {self._desk.campaign.session}")

    def first_choice(self) -> QWidget:
        return self.done

    def _pick(self, who: int, _: bool) -> None:
        self._desk.select(who)
