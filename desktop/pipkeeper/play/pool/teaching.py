"""Holds the glossary, character guide and guided first scene for The Pool."""

from pipkeeper.labels.chance_text import chance_in_words
from pipkeeper.play.drafts import AGAINST, SELECTED
from pipkeeper.play.lesson import open_scene_page, open_threat_page
from pipkeeper.play.teaching import LessonStep, MakingStep, Teaching, current_declaration, name_step
from pipkeeper.rules.pool import odds
from pipkeeper.rules.pool.roll_actions import largest_wager
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.rules.pool.story_length import counted_words
from pipkeeper.rules.prose import format_dice_count, shortened

_GLOSSARY = {
    "pool": "a character's own stock of dice. They are wagered on rolls, and spent on bonuses.",
    "trait": "words from a character's story that can help in a roll.",
    "bonus": "the dice that a trait adds to a roll. +1 costs 1 die, +2 costs 4, and +3 costs 9.",
    "wager": "dice from the pool that are thrown too. They are lost only if the roll fails.",
    "GM dice": "the 1 to 3 dice that the GM gives to every roll. More make it easier.",
    "lethal": "a roll so dangerous that failing it means facing death.",
    "Monologue": "a few sentences in which the player, and not the GM, tells what happens.",
    "rage": "one last roll against death, with dice from anyone's pool. Any 1 means survival.",
    "refresh": "the dice that every pool regains between sessions, up to 9.",
    "gift": "dice that one player gives another between sessions.",
    "prevail": "to throw more 1s than anyone else in an opposed roll.",
    "standoff": "a tie for the most 1s, in which nobody prevails.",
}
_USUAL_GM_DICE = 2
# Fewer words than this leave nothing to underline.
_WORDS_TO_FINISH_STEP = 15


def _making_steps(campaign: PoolCampaign, character: PoolCharacter) -> list[MakingStep]:
    """Return the steps of the guide to making a character. Empty once they have been played."""
    sheet = character.sheet
    if not sheet.open or sheet.earlier_description is not None:
        return []
    return [
        name_step(character, "Maud Ferrier", "Brother Tansy", "Kit, called the Heron"),
        MakingStep(
            "story",
            "Story",
            counted_words(character, campaign.house_rules) >= _WORDS_TO_FINISH_STEP
            or bool(sheet.traits),
            f"Say who they are, in {sheet.words_allowed} words at most: what they are good at, "
            "what they carry, and whom they love or owe.",
            (
                "What did they do for a living, and why did they stop?",
                "“A ferrywoman who knows every shoal, Maud keeps her drowned brother's knife.”",
                "Who would they cross the world for? What are they afraid of?",
            ),
        ),
        MakingStep(
            "traits",
            "Traits",
            len(sheet.traits) >= 2,
            "Select a few words that could help in a tight spot, and press Ctrl+U to make them a "
            "trait. Mark two to four. Marking them costs nothing.",
            (
                "A skill, such as “knows every shoal”.",
                "A possession, such as “her drowned brother's knife”.",
                "A tie or a flaw, such as “never backs down”.",
            ),
        ),
        MakingStep(
            "bonuses",
            "Bonuses",
            False,
            "Press + to buy a trait bonus dice from the pool. What you keep is what you can wager, "
            "so keep four or more.",
            ("One trait at +2 and two at +1 cost 6 dice in all.",),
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
    sources = f"With “{shortened(sheet.wording(best), 30)}” +{best.bonus} and the GM's usual 2 dice"
    without_wager = f"{sources}, you succeed {chance_in_words(odds.success_chance(given))}."
    if not wager:
        return f"{without_wager} You have no dice left to wager."
    wagered = (
        f"your last {format_dice_count(wager)}" if wager == sheet.pool else format_dice_count(wager)
    )
    return (
        f"{without_wager} With {wagered} wagered too, "
        f"{chance_in_words(odds.success_chance(given + wager))}."
    )


_LESSON = (
    LessonStep(
        "You are the GM. Read the first paragraph of “{scene}” aloud. Its secret part is for you "
        "alone: it says that Isaude must find the way.",
        opening=lambda stage: (SELECTED.to(1), *open_scene_page(stage)),
    ),
    LessonStep(
        "When something matters and might go wrong, roll. This page is what Isaude is up "
        "against. Press “Bring into the roll”, and “{threat}” sets the GM's dice at 2.",
        lambda stage: stage.drafts[AGAINST],
        open_threat_page,
    ),
    LessonStep(
        "Any 1 is a success, so more dice are better. Words from her story add some: under the "
        "tray, press “reads weather like a letter”.",
        lambda stage: current_declaration(stage) and current_declaration(stage).traits,
    ),
    LessonStep(
        "She can also wager dice from her own pool, and loses them only if she fails. Press 2 "
        "under Wager, and watch her chance rise.",
        lambda stage: current_declaration(stage) and current_declaration(stage).wager,
    ),
    LessonStep(
        "You would usually press Roll now. To see what a failure costs, throw the lesson's dice.",
        lambda stage: stage.campaign.table.rolls and not stage.campaign.table.rolls[0].success,
        faces={"": (3, 5, 2, 6, 4)},
    ),
    LessonStep(
        "No 1, so the wager has left her pool, and you tell what goes wrong: the sea takes her "
        "spyglass. Tobbin wades after it. Choose Tobbin in the party, and then one of his traits.",
        lambda stage: (
            current_declaration(stage)
            and current_declaration(stage).who != 1
            and current_declaration(stage).traits
        ),
    ),
    LessonStep(
        "Give him a wager if you like, and throw the lesson's dice again.",
        lambda stage: stage.has_open_roll and stage.campaign.table.open_roll.success,
        faces={"": (1, 4, 6, 2, 5, 3)},
    ),
    LessonStep(
        "A 1! His player chooses a reward: one more die, while you narrate, or the Monologue, in "
        "which they tell how he gets it back. Choose either.",
        lambda stage: not stage.has_open_roll,
    ),
    LessonStep(
        "That is an ordinary roll. Still to learn are lethal rolls, which risk death, and the end "
        "of a session, when pools refresh and stories grow. F3 shows those rules in brief. The "
        "adventure goes on in the notebook, and Undo takes back anything.",
        opening=open_scene_page,
    ),
)

TEACHING = Teaching(_GLOSSARY, _making_steps, _LESSON)
