"""Defines the three steps that end a session of The Pool: the refresh, gifts and new words."""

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
    """Holds what is common to the three steps that end a session."""

    number: int
    title: str

    @property
    def heading(self) -> str:
        """Return the panel's heading, with the step's number and title."""
        return f"End of session · step {self.number} of 3 · {self.title}"

    def advice(self) -> str:
        """Return the text that explains this step."""
        raise NotImplementedError

    def display(self) -> Display:
        last = self.campaign.table.roll
        return thrown_display(self.campaign, last) if last else Display(Spread())

    def prompts(self) -> list[Prompt]:
        return [Prompt(self.title, text=self.advice())]


class RefreshStep(Step):
    """Offers to end the session and refill every pool."""

    number = 1
    title = "Refresh"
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
        pools = ", ".join(
            f"{character.called} {character.sheet.pool}" for character in living(self.campaign)
        )
        headline = f"Ending session {self.campaign.session}"
        return Display(self.throw().spread, headline, f"Pools now: {pools}." if pools else "")


class GiftStep(Step):
    """Lets the players give each other dice between sessions."""

    number = 2
    title = "Gifts"
    onward = Option("On to the new words", (STEP.to("words"),))

    def advice(self) -> str:
        return "Players may give each other dice, even past 9, until the next roll."

    @cached_property
    def gift(self) -> tuple[int, int, int]:
        """Return the drafted giver, receiver and amount, changed to what is allowed now.

        An id of 0 means that there is nobody.
        """
        giver, taker, count = self.drafts[GIFT]
        pools = {character.id: character.sheet.pool for character in living(self.campaign)}
        giver = giver if giver in pools else next(iter(pools), 0)
        others = [who for who in pools if who != giver]
        taker = taker if taker in others else next(iter(others), 0)
        return giver, taker, max(min(count, pools.get(giver, 1)), 1)

    def givers(self) -> list[Option]:
        """Return an option for each character who can give dice."""
        giver, taker, count = self.gift
        return [
            Option(
                self._label(character),
                (GIFT.to((character.id, taker, count)),),
                character.id == giver,
            )
            for character in living(self.campaign)
        ]

    def takers(self) -> list[Option]:
        """Return an option for each character who can receive the gift."""
        giver, taker, count = self.gift
        return [
            Option(
                self._label(character),
                (GIFT.to((giver, character.id, count)),),
                character.id == taker,
            )
            for character in living(self.campaign)
            if character.id != giver
        ]

    def amount(self) -> Number:
        """Return the input for the number of dice to give."""
        giver, taker, count = self.gift
        most = max(self.campaign.character(giver).sheet.pool if giver else 1, 1)
        return Number(
            "Dice to give", count, 1, most, lambda new_count: (GIFT.to((giver, taker, new_count)),)
        )

    def give(self) -> Offer:
        """Return the offer that makes the gift."""
        giver, taker, count = self.gift
        alone = "" if taker else "A gift needs two living characters."
        return Offer(
            f"Give {dice(count)}",
            lambda campaign: sessions.give(campaign, giver, taker, count),
            why_not=alone or why_not(sessions.give, self.campaign, giver, taker, count),
        )

    @staticmethod
    def _label(character: PoolCharacter) -> str:
        """Return a character's name with the size of their pool."""
        return f"{character.in_brief} ({character.sheet.pool})"


class WordsStep(Step):
    """Lets the players add words to their stories before the next session."""

    number = 3
    title = "New words"
    back = Option("Back to gifts", (STEP.to("gifts"),))

    def advice(self) -> str:
        return (
            "Pick a character and write on their sheet. New words are highlighted, unused ones "
            "carry over, and bonuses can be bought."
        )

    def writers(self) -> list[Option]:
        """Return an option to select each character, saying how many words they have left."""
        return [
            Option(
                f"{shortened(character.called)}: {self._words_left_text(character)}",
                (SELECTED.to(character.id),),
                character.id == self.situation.selected,
            )
            for character in living(self.campaign)
        ]

    def begin(self) -> Option:
        """Return the option that closes these steps and begins the next session."""
        return Option(f"Begin session {self.campaign.session}", (STEP.cleared,))

    def prompts(self) -> list[Prompt]:
        words_left = [
            Item(character.in_brief, self._words_left_text(character))
            for character in living(self.campaign)
        ]
        text = "Add to your story, mark new traits, and buy bonuses from your pool."
        return [Prompt(self.title, words_left, text)]

    def _words_left_text(self, character: PoolCharacter) -> str:
        """Return in words how many words a character has left, or has too many."""
        left = character.sheet.words_allowed - counted_words(character, self.campaign.house_rules)
        return f"{counted(left, 'word')} left" if left >= 0 else f"{-left} too many"
