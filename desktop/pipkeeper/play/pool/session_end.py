"""The end of a session, in three steps: the refresh, gifts, and new words."""

from functools import cached_property

from pipkeeper.play.drafts import AGAINST, SELECTED, STAKES, Updates
from pipkeeper.play.offers import Display, Item, Number, Offer, Option, Prompt, Throw
from pipkeeper.play.pool.dice import refresh_spread, thrown_display
from pipkeeper.play.pool.drafts import COMPANY, DECLARED, GIFT, GM_DICE, STEP
from pipkeeper.play.spread import Spread
from pipkeeper.play.stage import Stage
from pipkeeper.rules.pool import sessions
from pipkeeper.rules.pool.length import counted_words
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter, Share, living
from pipkeeper.rules.prose import counted, dice, shortened
from pipkeeper.rules.refusal import why_not


class Step(Stage[PoolCampaign]):
    number: int
    title: str

    @property
    def heading(self) -> str:
        return f"End of session · step {self.number} of 3 · {self.title}"

    def advice(self) -> str:
        raise NotImplementedError

    def display(self) -> Display:
        last = self.campaign.table.roll
        return thrown_display(self.campaign, last) if last else Display(Spread())

    def prompts(self) -> list[Prompt]:
        return [Prompt(self.title, text=self.advice())]


class RefreshStep(Step):
    number, title = 1, "Refresh"
    ends_session = True
    cancel = Option("Not yet", (STEP.cleared,))

    def advice(self) -> str:
        gain = (
            "gains one die's worth, but does not rise past 9"
            if self.campaign.house_rules.refresh == "d6"
            else "that holds fewer than 9 dice rises to 9"
        )
        return (
            f"Each pool {gain}. Bonuses bought so far become fixed. Then come gifts, and "
            f"{sessions.NEW_WORDS} new words each."
        )

    def back_out(self) -> Updates:
        return self.cancel.updates

    def throw(self) -> Throw:
        rollers = sessions.refresh_rollers(self.campaign)
        return Throw(
            "Roll the refresh dice" if rollers else "End the session",
            refresh_spread(self.campaign, (Share(character.id, (0,)) for character in rollers)),
            sessions.end_session,
            (
                STEP.to("gifts"),
                *(draft.cleared for draft in (DECLARED, COMPANY, STAKES, AGAINST, GM_DICE)),
            ),
        )

    def display(self) -> Display:
        pools = ", ".join(f"{c.called} {c.sheet.pool}" for c in living(self.campaign))
        headline = f"Ending session {self.campaign.session}"
        return Display(self.throw().spread, headline, pools and f"Pools now: {pools}.")


class GiftStep(Step):
    number, title = 2, "Gifts"
    onward = Option("On to the new words", (STEP.to("words"),))

    def advice(self) -> str:
        return "Players may give each other dice, even past 9, until the next roll."

    @cached_property
    def gift(self) -> tuple[int, int, int]:
        """The draft, brought within what the party now allows. Nobody is 0."""
        giver, taker, number = self.drafts[GIFT]
        pools = {character.id: character.sheet.pool for character in living(self.campaign)}
        giver = giver if giver in pools else next(iter(pools), 0)
        others = [who for who in pools if who != giver]
        taker = taker if taker in others else next(iter(others), 0)
        return giver, taker, max(min(number, pools.get(giver, 1)), 1)

    def givers(self) -> list[Option]:
        giver, taker, number = self.gift
        return [
            Option(self._label(c), (GIFT.to((c.id, taker, number)),), c.id == giver)
            for c in living(self.campaign)
        ]

    def takers(self) -> list[Option]:
        giver, taker, number = self.gift
        return [
            Option(self._label(c), (GIFT.to((giver, c.id, number)),), c.id == taker)
            for c in living(self.campaign)
            if c.id != giver
        ]

    def amount(self) -> Number:
        giver, taker, number = self.gift
        most = max(self.campaign.character(giver).sheet.pool if giver else 1, 1)
        return Number("Dice to give", number, 1, most, lambda n: (GIFT.to((giver, taker, n)),))

    def give(self) -> Offer:
        gift = self.gift
        alone = "" if gift[1] else "A gift needs two living characters."
        return Offer(
            f"Give {dice(gift[2])}",
            lambda now: sessions.give(now, *gift),
            why_not=alone or why_not(sessions.give, self.campaign, *gift),
        )

    @staticmethod
    def _label(character: PoolCharacter) -> str:
        return f"{character.in_brief} ({character.sheet.pool})"


class WordsStep(Step):
    number, title = 3, "New words"
    back = Option("Back to gifts", (STEP.to("gifts"),))

    def advice(self) -> str:
        return (
            "Pick a character and write on their sheet. New words are highlighted, unused ones "
            "carry over, and bonuses can be bought."
        )

    def writers(self) -> list[Option]:
        return [
            Option(
                f"{shortened(c.called)}: {self._room(c)}",
                (SELECTED.to(c.id),),
                c.id == self.situation.selected,
            )
            for c in living(self.campaign)
        ]

    def begin(self) -> Option:
        return Option(f"Begin session {self.campaign.session}", (STEP.cleared,))

    def prompts(self) -> list[Prompt]:
        rooms = [Item(c.in_brief, self._room(c)) for c in living(self.campaign)]
        text = "Add to your story, mark new traits, and buy bonuses from your pool."
        return [Prompt(self.title, rooms, text)]

    def _room(self, character: PoolCharacter) -> str:
        left = character.sheet.words_allowed - counted_words(character, self.campaign.house_rules)
        return f"{counted(left, 'word')} left" if left >= 0 else f"{-left} too many"
