"""Holds the glossary, character guide and guided first scene for The Pool."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.chance_text import chance_in_words
from pipkeeper.play.drafts import AGAINST, SELECTED
from pipkeeper.play.lesson import (
    MISSING,
    character_name,
    open_scene_page,
    open_threat_page,
    scene_title,
    threat_title,
)
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import LessonStep, MakingStep, Teaching, current_declaration, name_step
from pipkeeper.rules.pool import odds
from pipkeeper.rules.pool.roll_actions import largest_wager
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.pool.story_length import counted_words
from pipkeeper.rules.prose import join_sentences, shortened

_USUAL_GM_DICE = 2
# Fewer words than this leave nothing to underline.
_WORDS_TO_FINISH_STEP = 15
# The id of the first character's trait that the guided scene asks for.
_TAUGHT_TRAIT = 2


def _definitions() -> dict[str, str]:
    """Return the game's terms with their meanings."""
    return {
        # Translators: a term of the glossary. Other forms that should find it may follow, each
        # after a "|". Its definition comes next, and is shown after the term and a colon.
        pgettext("The Pool glossary", "Pool"): _(
            "a character's own stock of dice. They are wagered on rolls, and spent on bonuses."
        ),
        pgettext("The Pool glossary", "Trait"): _(
            "words from a character's story that can help in a roll."
        ),
        pgettext("The Pool glossary", "Bonus"): _(
            "the dice that a trait adds to a roll. +1 costs 1 die, +2 costs 4, and +3 costs 9."
        ),
        pgettext("The Pool glossary", "Wager"): _(
            "dice from the pool that are thrown too. They are lost only if the roll fails."
        ),
        pgettext("The Pool glossary", "GM dice"): _(
            "the dice that the GM gives to a roll, usually 1 to 3. More make it easier."
        ),
        pgettext("The Pool glossary", "Lethal"): _(
            "a roll so dangerous that failing it means facing death."
        ),
        pgettext("The Pool glossary", "Monologue"): _(
            "a few sentences in which the player, and not the GM, tells what happens."
        ),
        pgettext("The Pool glossary", "Rage"): _(
            "one last roll against death, with dice from anyone's pool. Any 1 means survival."
        ),
        pgettext("The Pool glossary", "Refresh"): _(
            "the dice that every pool usually regains between sessions, up to 9."
        ),
        pgettext("The Pool glossary", "Gift"): _(
            "dice that one player gives another between sessions."
        ),
        pgettext("The Pool glossary", "Prevail"): _(
            "to throw more 1s than anyone else in an opposed roll."
        ),
        pgettext("The Pool glossary", "Standoff"): _(
            "a tie for the most 1s, in which nobody prevails."
        ),
    }


def _making_steps(campaign: PoolCampaign, character: PoolCharacter) -> list[MakingStep]:
    """Return the steps of the guide to making a character. Empty once they have been played."""
    sheet = character.sheet
    if not sheet.open or sheet.earlier_description is not None:
        return []
    return [
        name_step(
            character,
            pgettext("example of a name", "Maud Ferrier"),
            pgettext("example of a name", "Brother Tansy"),
            pgettext("example of a name", "Kit, called the Heron"),
        ),
        MakingStep(
            "story",
            pgettext("step in making a character", "Story"),
            counted_words(character, campaign.house_rules) >= _WORDS_TO_FINISH_STEP
            or bool(sheet.traits),
            ngettext(
                "Say who they are, in {count} word at most: what they are good at, "
                "what they carry, and whom they love or owe.",
                "Say who they are, in {count} words at most: what they are good at, "
                "what they carry, and whom they love or owe.",
                sheet.words_allowed,
            ).format(count=sheet.words_allowed),
            (
                _("What did they do for a living, and why did they stop?"),
                _("“A ferrywoman who knows every shoal, Maud keeps her drowned brother's knife.”"),
                _("Who would they cross the world for? What are they afraid of?"),
            ),
        ),
        MakingStep(
            "traits",
            pgettext("step in making a character", "Traits"),
            len(sheet.traits) >= 2,
            _(
                "Select a few words that could help in a tight spot, and press Ctrl+U to "
                "make them a "
                "trait. Mark two to four. Marking them costs nothing."
            ),
            (
                _("A skill, such as “knows every shoal”."),
                _("A possession, such as “her drowned brother's knife”."),
                _("A tie or a flaw, such as “never backs down”."),
            ),
        ),
        MakingStep(
            "bonuses",
            pgettext("step in making a character", "Bonuses"),
            False,
            _(
                "Press + to buy a trait bonus dice from the pool. What you keep is what you "
                "can wager, "
                "so keep four or more."
            ),
            (_("One trait at +2 and two at +1 cost 6 dice in all."),),
            _describe_chances(sheet),
        ),
    ]


def _describe_chances(sheet: Sheet) -> str:
    """Return the chances of success, in words, with the character's best trait and a wager."""
    best = max(sheet.traits, key=lambda trait: trait.bonus, default=None)
    if best is None:
        return ""
    wager = min(largest_wager(sheet), 4)
    given = _USUAL_GM_DICE + best.bonus
    # Translators: {often} is a phrase such as "about two times in three" or "hardly ever".
    without_wager = _(
        "With “{trait}” +{bonus} and the GM's usual 2 dice, you succeed {often}."
    ).format(
        trait=shortened(sheet.wording(best), 30),
        bonus=best.bonus,
        often=chance_in_words(odds.success_chance(given)),
    )
    often = chance_in_words(odds.success_chance(given + wager))
    if not wager:
        with_wager = _("You have no dice left to wager.")
    elif wager == sheet.pool:
        # Translators: {often} says how often they then succeed, such as "nearly every time".
        with_wager = ngettext(
            "With your last {count} die wagered too, {often}.",
            "With your last {count} dice wagered too, {often}.",
            wager,
        ).format(count=wager, often=often)
    else:
        # Translators: {often} says how often they then succeed, such as "nearly every time".
        with_wager = ngettext(
            "With {count} die wagered too, {often}.",
            "With {count} dice wagered too, {often}.",
            wager,
        ).format(count=wager, often=often)
    return join_sentences(without_wager, with_wager)


def _taught_trait(stage: AnyStage) -> str:
    """Return the words of the trait that the guided scene asks for, as its button has them."""
    character = stage.campaign.find_character(1)
    sheet = character.sheet if character else Sheet()
    words = (sheet.wording(trait) for trait in sheet.traits if trait.id == _TAUGHT_TRAIT)
    return shortened(next(words, MISSING), 34)


_LESSON = (
    LessonStep(
        # Translators: {name} is Isaude, a woman, whom later steps call "she".
        lambda stage: _(
            "You are the GM. Read the first paragraph of “{scene}” aloud. Its secret part is for "
            "you alone: it says that {name} must find the way."
        ).format(scene=scene_title(stage), name=character_name(stage, 1)),
        opening=lambda stage: (SELECTED.to(1), *open_scene_page(stage)),
    ),
    LessonStep(
        lambda stage: _(
            "When something matters and might go wrong, roll. This page is what {name} is up "
            "against. Press “{button}”, and “{threat}” sets the GM's dice at 2."
        ).format(
            name=character_name(stage, 1),
            button=_("Bring into the roll"),
            threat=threat_title(stage),
        ),
        lambda stage: stage.drafts[AGAINST],
        open_threat_page,
    ),
    LessonStep(
        lambda stage: _(
            "Any 1 is a success, so more dice are better. Words from her story add some: under "
            "the tray, press “{trait}”."
        ).format(trait=_taught_trait(stage)),
        lambda stage: current_declaration(stage) and current_declaration(stage).traits,
    ),
    LessonStep(
        # Translators: {row} is the heading of a row of numbers.
        lambda _stage: _(
            "She can also wager dice from her own pool, and loses them only if she fails. Press 2 "
            "under {row}, and watch her chance rise."
        ).format(row=pgettext("noun", "Wager")),
        lambda stage: current_declaration(stage) and current_declaration(stage).wager,
    ),
    LessonStep(
        # Translators: Roll is the first word of the button that reads "Roll 5 dice for…". Ask for
        # the button "Throw the lesson's dice" in its own words.
        lambda _stage: _(
            "You would usually press Roll now. To see what a failure costs, throw the lesson's "
            "dice."
        ),
        lambda stage: stage.campaign.table.rolls and not stage.campaign.table.rolls[0].success,
        faces={"": (3, 5, 2, 6, 4)},
    ),
    LessonStep(
        # Translators: {name} is Tobbin, a man.
        lambda stage: _(
            "No 1, so the wager has left her pool, and you tell what goes wrong: the sea takes "
            "her spyglass. {name} wades after it. Choose {name} in the party, and then one of his "
            "traits."
        ).format(name=character_name(stage, 2)),
        lambda stage: (
            current_declaration(stage)
            and current_declaration(stage).who != 1
            and current_declaration(stage).traits
        ),
    ),
    LessonStep(
        # Translators: ask for the button "Throw the lesson's dice" in its own words.
        lambda _stage: _("Give him a wager if you like, and throw the lesson's dice again."),
        lambda stage: stage.has_open_roll and stage.campaign.table.open_roll.success,
        faces={"": (1, 4, 6, 2, 5, 3)},
    ),
    LessonStep(
        lambda _stage: _(
            "A 1! His player chooses a reward: one more die, while you narrate, or the Monologue, "
            "in which they tell how he gets it back. Choose either."
        ),
        lambda stage: not stage.has_open_roll,
    ),
    LessonStep(
        # Translators: Undo is the command in the Edit menu.
        lambda _stage: _(
            "That is an ordinary roll. Still to learn are lethal rolls, which risk death, and the "
            "end of a session, when pools refresh and stories grow. F3 shows those rules in "
            "brief. The adventure goes on in the notebook, and Undo takes back anything."
        ),
        opening=open_scene_page,
    ),
)

TEACHING = Teaching(_definitions, _making_steps, _LESSON)
