"""Defines the three steps that end a session of The Pool: the refresh, gifts and new words."""

from functools import cached_property

from pipkeeper.i18n import _, ngettext, npgettext, pgettext
from pipkeeper.i18n.lists import with_label
from pipkeeper.play.drafts import AGAINST, SELECTED, STAKES, DraftUpdates
from pipkeeper.play.offers import NumberInput, Offer, Option, Prompt, PromptItem, RollDisplay, Throw
from pipkeeper.play.pool.drafts import DECLARED, GIFT, GM_DICE, SESSION_END_STEP, SHARED_ROLL
from pipkeeper.play.pool.roll_display import refresh_tray, thrown_display
from pipkeeper.play.stage import Stage
from pipkeeper.play.tray_contents import TrayContents
from pipkeeper.rules.pool import sessions
from pipkeeper.rules.pool.state import (
    CharacterDice,
    PoolCampaign,
    PoolCharacter,
    characters_in_play,
)
from pipkeeper.rules.pool.story_length import counted_words
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.refusal import why_not


class SessionEndStep(Stage[PoolCampaign]):
    """Holds what is common to the three steps that end a session."""

    number: int

    @property
    def title(self) -> str:
        """Return the step's name."""
        raise NotImplementedError

    @property
    def heading(self) -> str:
        """Return the panel's heading, with the step's number and title."""
        return _("End of session · step {number} of 3 · {title}").format(
            number=self.number, title=self.title
        )

    def advice(self) -> str:
        """Return the text that explains this step."""
        raise NotImplementedError

    def display(self) -> RollDisplay:
        last = self.campaign.table.roll
        return thrown_display(self.campaign, last) if last else RollDisplay(TrayContents())

    def prompts(self) -> list[Prompt]:
        return [Prompt(self.title, text=self.advice())]


class RefreshStep(SessionEndStep):
    """Offers to end the session and refill every pool."""

    number = 1
    ends_session = True

    @property
    def title(self) -> str:
        return pgettext("step in ending a session", "Refresh")

    @property
    def cancel(self) -> Option:
        """Return the option that goes back to play."""
        return Option(_("Not yet"), (SESSION_END_STEP.cleared,))

    def advice(self) -> str:
        gain = {
            "d6": _("Each pool gains one die's worth, but does not rise past 9."),
            "to_nine": _("Each pool that holds fewer than 9 dice rises to 9."),
            "none": _("By house rule, pools stay as they are."),
        }[self.campaign.house_rules.refresh]
        return join_sentences(
            gain,
            _("Bonuses bought so far become fixed."),
            ngettext(
                "Then come gifts, and {count} new word each.",
                "Then come gifts, and {count} new words each.",
                sessions.NEW_WORDS,
            ).format(count=sessions.NEW_WORDS),
            self._what_the_absent_miss(),
        )

    def _what_the_absent_miss(self) -> str:
        """Return the sentence that names those who are away, or "" if nobody is."""
        names = [
            character.short_name
            for character in self.campaign.characters
            if character.retired and not character.sheet.dead
        ]
        if not names:
            return ""
        if len(names) == 1:
            return _("{name} is away, and gets no dice and no new words.").format(name=names[0])
        return ngettext(
            "{count} character is away, and gets no dice and no new words.",
            "{count} characters are away, and get no dice and no new words.",
            len(names),
        ).format(count=len(names))

    def back_out(self) -> DraftUpdates:
        return self.cancel.updates

    def throw(self) -> Throw:
        rollers = sessions.refresh_rollers(self.campaign)
        return Throw(
            _("Roll the refresh dice") if rollers else _("End the session"),
            refresh_tray(
                self.campaign, (CharacterDice(character.id, (0,)) for character in rollers)
            ),
            sessions.end_session,
            (
                SESSION_END_STEP.to("gifts"),
                *(draft.cleared for draft in (DECLARED, SHARED_ROLL, STAKES, AGAINST, GM_DICE)),
            ),
        )

    def display(self) -> RollDisplay:
        pools = ", ".join(
            f"{character.display_name} {character.sheet.pool}"
            for character in characters_in_play(self.campaign)
        )
        headline = _("Ending session {number}").format(number=self.campaign.session)
        # Translators: {pools} lists names, each with a number of dice.
        reason = _("Pools now: {pools}.").format(pools=pools)
        return RollDisplay(self.throw().tray_contents, headline, reason if pools else "")


class GiftStep(SessionEndStep):
    """Lets the players give each other dice between sessions."""

    number = 2

    @property
    def title(self) -> str:
        return pgettext("step in ending a session", "Gifts")

    @property
    def onward(self) -> Option:
        """Return the option that goes on to the last step."""
        return Option(_("On to the new words"), (SESSION_END_STEP.to("words"),))

    def advice(self) -> str:
        return _("Players may give each other dice, even past 9, until the next roll.")

    @cached_property
    def gift(self) -> tuple[int, int, int]:
        """Return the drafted giver, receiver and amount, changed to what is allowed now.

        An id of 0 means that there is nobody.
        """
        giver, taker, count = self.drafts[GIFT]
        pools = {
            character.id: character.sheet.pool for character in characters_in_play(self.campaign)
        }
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
            for character in characters_in_play(self.campaign)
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
            for character in characters_in_play(self.campaign)
            if character.id != giver
        ]

    def amount(self) -> NumberInput:
        """Return the input for the number of dice to give."""
        giver, taker, count = self.gift
        most = max(self.campaign.character(giver).sheet.pool if giver else 1, 1)
        return NumberInput(
            _("Dice to give"),
            count,
            1,
            most,
            lambda new_count: (GIFT.to((giver, taker, new_count)),),
        )

    def give(self) -> Offer:
        """Return the offer that makes the gift."""
        giver, taker, count = self.gift
        alone = "" if taker else _("A gift needs two living characters.")
        return Offer(
            ngettext("Give {count} die", "Give {count} dice", count).format(count=count),
            lambda campaign: sessions.give_dice(campaign, giver, taker, count),
            why_not=alone or why_not(sessions.give_dice, self.campaign, giver, taker, count),
        )

    @staticmethod
    def _label(character: PoolCharacter) -> str:
        """Return a character's name with the size of their pool."""
        return f"{character.short_name} ({character.sheet.pool})"


class WordsStep(SessionEndStep):
    """Lets the players add words to their stories before the next session."""

    number = 3

    @property
    def title(self) -> str:
        return pgettext("step in ending a session", "New words")

    @property
    def back(self) -> Option:
        """Return the option that goes back to the gifts."""
        return Option(_("Back to gifts"), (SESSION_END_STEP.to("gifts"),))

    def advice(self) -> str:
        return _(
            "Pick a character and write on their sheet. New words are highlighted, unused ones "
            "carry over, and bonuses can be bought."
        )

    def writers(self) -> list[Option]:
        """Return an option to select each character, saying how many words they have left."""
        return [
            Option(
                with_label(shortened(character.display_name), self._words_left_text(character)),
                (SELECTED.to(character.id),),
                character.id == self.situation.selected,
            )
            for character in characters_in_play(self.campaign)
        ]

    def begin(self) -> Option:
        """Return the "Begin session" option, which only closes the steps of a session's end."""
        label = _("Begin session {number}").format(number=self.campaign.session)
        return Option(label, (SESSION_END_STEP.cleared,))

    def prompts(self) -> list[Prompt]:
        words_left = [
            PromptItem(character.short_name, self._words_left_text(character))
            for character in characters_in_play(self.campaign)
        ]
        text = _("Add to your story, mark new traits, and buy bonuses from your pool.")
        return [Prompt(self.title, words_left, text)]

    def _words_left_text(self, character: PoolCharacter) -> str:
        """Return in words how many words a character has left, or has too many."""
        left = character.sheet.words_allowed - counted_words(character, self.campaign.house_rules)
        if left < 0:
            return npgettext("words", "{count} too many", "{count} too many", -left).format(
                count=-left
            )
        return ngettext("{count} word left", "{count} words left", left).format(count=left)
