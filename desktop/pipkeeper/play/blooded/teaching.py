"""Holds the glossary, character guide and guided first scene for Houses of the Blooded."""

from pipkeeper.labels.chance_text import chance_in_words
from pipkeeper.play.blooded.aspects import house_virtue
from pipkeeper.play.blooded.dice_sources import VIRTUE_USES
from pipkeeper.play.blooded.drafts import FACTS
from pipkeeper.play.drafts import SELECTED
from pipkeeper.play.lesson import open_scene_page
from pipkeeper.play.teaching import LessonStep, MakingStep, Teaching, current_declaration, name_step
from pipkeeper.rules.blooded import odds
from pipkeeper.rules.blooded.state import VIRTUES, BloodedCampaign, BloodedCharacter, Sheet
from pipkeeper.rules.prose import count_with_noun, format_dice_count

_GLOSSARY = {
    "risk": "a roll, made when something matters. It asks who gets to say what happens.",
    "privilege": "the right to say whether the action succeeds. A sum of 10 or more wins it.",
    "wager": "a die that is set aside, not thrown. With privilege, each one adds a fact.",
    "fact": "something about the result that a player makes true by saying it.",
    "Virtue": "one of six ratings. The one that suits a risk adds that many dice.",
    "aspect": "a phrase that is true of someone, and adds dice when it applies.",
    "invoke": "to use your own aspect for dice.",
    "tag": "to use an aspect of someone else against them, for dice.",
    "compel": "to make someone act on their aspect, by paying them one Style.",
    "Style": "a count of a character's flair. It is handed over, or paid to compel.",
    "house": "one of six noble families. Each prizes a Virtue, which starts one higher.",
    "contest": "a risk with several sides, who wager in secret. The highest sum has privilege.",
    "standoff": "a tie for the highest sum, in which nobody has privilege.",
    **{virtue.title(): f"the Virtue for {uses}." for virtue, uses in VIRTUE_USES.items()},
}
_USUAL_TOTAL = 15
# Throwing this many makes 10 nine times in ten.
_SAFE_THROW = 4


def _making_steps(campaign: BloodedCampaign, character: BloodedCharacter) -> list[MakingStep]:
    """Return the steps of the guide to making a character."""
    sheet = character.sheet
    prized = house_virtue(sheet.house).title()
    total = sum(map(sheet.rating, VIRTUES))
    permission = " Other numbers are allowed, if your GM agrees." if total >= _USUAL_TOTAL else ""
    return [
        name_step(character, "Corisande Vell", "Anselm Dray", "Lady Ottoline Marsh"),
        MakingStep(
            "house",
            "House and meaning",
            bool(sheet.house.strip() and sheet.meaning.strip()),
            "Choose one of the six noble houses, and say what your name means. When that meaning "
            f"fits a risk, it adds {format_dice_count(campaign.house_rules.name_dice)}.",
            ("A name might mean “the door left open”, or “she who counts twice”.",),
            f"This house prizes {prized}, so that Virtue starts one higher." if prized else "",
        ),
        MakingStep(
            "virtues",
            "Virtues",
            total >= _USUAL_TOTAL,
            "Share out 4, 3, 3, 2, 2 and 0 among the Virtues, and add one to "
            f"{prized or 'the Virtue of your house'}. So far they make {total} of {_USUAL_TOTAL}."
            + permission,
            ("Choose the 0 first: a weakness makes the best trouble.",),
            _describe_chances(sheet),
        ),
        MakingStep(
            "aspects",
            "Aspects",
            sum(bool(aspect.phrase.strip()) for aspect in sheet.aspects) >= 2,
            "Add two aspects: short phrases that are true of you. The best ones help in some "
            "scenes and can be used against you in others.",
            ("“Never forgives a slight”.", "“Raised by the cook”.", "“Half the court owes me”."),
            _describe_chances(sheet),
        ),
    ]


def _describe_chances(sheet: Sheet) -> str:
    """Return a sentence on what the character's best Virtue and aspect mean in a risk."""
    best = max(VIRTUES, key=sheet.rating)
    bonus = max((aspect.dice for aspect in sheet.aspects), default=0)
    gathered = sheet.rating(best) + bonus
    if not sheet.rating(best):
        return ""
    wager = max(gathered - _SAFE_THROW, 0)
    sources = f"{best.title()} {sheet.rating(best)}"
    if bonus:
        sources += " and one aspect"
    how = (
        f"can wager {wager}, for {count_with_noun(wager, 'fact')}, and still win"
        if wager
        else "win"
    )
    return (
        f"With {sources}, you {how} privilege "
        f"{chance_in_words(odds.privilege_chance(gathered - wager))}."
    )


_LESSON = (
    LessonStep(
        "You are the GM. Read the first paragraph of “{scene}” aloud. Its secret part is for you "
        "alone: it says that Ysolde must talk her way past {threat}.",
        opening=lambda stage: (SELECTED.to(1), *open_scene_page(stage)),
    ),
    LessonStep(
        "That is a risk, so she gathers dice. Under the tray, press the Virtue “Beauty 5”, and the "
        "aspect “Keeps every letter”.",
        lambda stage: (
            current_declaration(stage)
            and current_declaration(stage).virtue
            and current_declaration(stage).aspects
        ),
    ),
    LessonStep(
        "Her dice must add up to 10, and she has more than she needs. She may set some aside as "
        "wagers: each is worth a fact, if the rest still make 10. Press 3 under Wagers.",
        lambda stage: current_declaration(stage) and current_declaration(stage).wager,
    ),
    LessonStep(
        "You would usually press Roll now. To see what a win gives her, throw the lesson's dice.",
        lambda stage: stage.has_open_roll,
        faces={"": (6, 4, 2, 3, 1)},
    ),
    LessonStep(
        "She has privilege: her player, not you, says what happens. Each wager makes one thing "
        "true. Write a fact, such as “The letter is in her sister's handwriting.”",
        lambda stage: not stage.has_open_roll or any(stage.drafts[FACTS]),
    ),
    LessonStep(
        "Add more facts if you like. Her player then chooses whether she gets in at all, since a "
        "failure on her own terms can be the better story. Press “It succeeds” or “It fails”.",
        lambda stage: not stage.has_open_roll,
    ),
    LessonStep(
        "That is the heart of the game. Under 10, you would have told it instead. Still to learn "
        "are Style, tagging aspects, and contests, which begin with “+ Opponent”. F3 shows those "
        "rules in brief. The adventure goes on in the notebook.",
        opening=open_scene_page,
    ),
)

TEACHING = Teaching(_GLOSSARY, _making_steps, _LESSON)
