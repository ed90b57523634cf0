"""Holds the glossary, character guide and guided first scene for Houses of the Blooded."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.chance_text import chance_in_words
from pipkeeper.play.blooded.aspects import prized_virtue_name
from pipkeeper.play.blooded.dice_sources import rated_virtue
from pipkeeper.play.blooded.drafts import FACTS
from pipkeeper.play.blooded.virtue_uses import virtue_definitions
from pipkeeper.play.drafts import SELECTED
from pipkeeper.play.lesson import (
    MISSING,
    character_name,
    open_scene_page,
    scene_title,
    threat_title,
)
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import LessonStep, MakingStep, Teaching, current_declaration, name_step
from pipkeeper.rules.blooded import odds
from pipkeeper.rules.blooded.state import VIRTUES, BloodedCampaign, BloodedCharacter, Sheet
from pipkeeper.rules.prose import join_sentences, shortened

_USUAL_TOTAL = 15
# Throwing this many makes 10 nine times in ten.
_SAFE_THROW = 4
# The id of the first character's aspect that the guided scene asks for.
_TAUGHT_ASPECT = 2


def _definitions() -> dict[str, str]:
    """Return the game's terms with their meanings."""
    return {
        # Translators: a term of the glossary. Other forms that should find it may follow, each
        # after a "|". Its definition comes next, and is shown after the term and a colon.
        pgettext("Houses of the Blooded glossary", "Risk"): _(
            "a roll, made when something matters. It asks who gets to say what happens."
        ),
        pgettext("Houses of the Blooded glossary", "Privilege"): _(
            "the right to say whether the action succeeds. A sum of 10 or more wins it."
        ),
        pgettext("Houses of the Blooded glossary", "Wager"): _(
            "a die that is set aside, not thrown. With privilege, each one adds a fact."
        ),
        pgettext("Houses of the Blooded glossary", "Fact"): _(
            "something about the result that a player makes true by saying it."
        ),
        pgettext("Houses of the Blooded glossary", "Virtue"): _(
            "one of six ratings. The one that suits a risk adds that many dice."
        ),
        pgettext("Houses of the Blooded glossary", "Aspect"): _(
            "a phrase that is true of someone, and adds dice when it applies."
        ),
        pgettext("Houses of the Blooded glossary", "Invoke"): _("to use your own aspect for dice."),
        pgettext("Houses of the Blooded glossary", "Tag"): _(
            "to use an aspect of someone else against them, for dice."
        ),
        pgettext("Houses of the Blooded glossary", "Compel"): _(
            "to make someone act on their aspect, by paying them one Style."
        ),
        pgettext("Houses of the Blooded glossary", "Style"): _(
            "a count of a character's flair. It is handed over, or paid to compel."
        ),
        pgettext("Houses of the Blooded glossary", "House"): _(
            "one of six noble families. Each prizes a Virtue, which starts one higher."
        ),
        pgettext("Houses of the Blooded glossary", "Contest"): _(
            "a risk with several sides, who wager in secret. The highest sum has privilege."
        ),
        pgettext("Houses of the Blooded glossary", "Standoff"): _(
            "a tie for the highest sum, in which nobody has privilege."
        ),
        **virtue_definitions(),
    }


def _making_steps(campaign: BloodedCampaign, character: BloodedCharacter) -> list[MakingStep]:
    """Return the steps of the guide to making a character."""
    sheet = character.sheet
    prized = prized_virtue_name(sheet.house)
    total = sum(map(sheet.rating, VIRTUES))
    name_dice = campaign.house_rules.name_dice
    return [
        name_step(
            character,
            pgettext("example of a name", "Corisande Vell"),
            pgettext("example of a name", "Anselm Dray"),
            pgettext("example of a name", "Lady Ottoline Marsh"),
        ),
        MakingStep(
            "house",
            pgettext("step in making a character", "House and meaning"),
            bool(sheet.house.strip() and sheet.meaning.strip()),
            join_sentences(
                _("Choose one of the six noble houses, and say what your name means."),
                ngettext(
                    "When that meaning fits a risk, it adds {count} die.",
                    "When that meaning fits a risk, it adds {count} dice.",
                    name_dice,
                ).format(count=name_dice),
            ),
            (_("A name might mean “the door left open”, or “she who counts twice”."),),
            _("This house prizes {virtue}, so that Virtue starts one higher.").format(virtue=prized)
            if prized
            else "",
        ),
        MakingStep(
            "virtues",
            pgettext("step in making a character", "Virtues"),
            total >= _USUAL_TOTAL,
            _advise_on_virtues(prized, total),
            (_("Choose the 0 first: a weakness makes the best trouble."),),
            _describe_chances(sheet),
        ),
        MakingStep(
            "aspects",
            pgettext("step in making a character", "Aspects"),
            sum(bool(aspect.phrase.strip()) for aspect in sheet.aspects) >= 2,
            _(
                "Add two aspects: short phrases that are true of you. The best ones help in some "
                "scenes and can be used against you in others."
            ),
            (
                _("“Never forgives a slight”."),
                _("“Raised by the cook”."),
                _("“Half the court owes me”."),
            ),
            _describe_chances(sheet),
        ),
    ]


def _advise_on_virtues(prized: str, total: int) -> str:
    """Return how to share out the Virtues, given the name of the house's and their total."""
    if prized:
        sharing = _(
            "Share out 4, 3, 3, 2, 2 and 0 among the Virtues, and add one to {virtue}."
        ).format(virtue=prized)
    else:
        sharing = _(
            "Share out 4, 3, 3, 2, 2 and 0 among the Virtues, and add one to the Virtue of your "
            "house."
        )
    return join_sentences(
        sharing,
        _("So far they make {total} of {usual}.").format(total=total, usual=_USUAL_TOTAL),
        _("Other numbers are allowed, if your GM agrees.") if total >= _USUAL_TOTAL else "",
    )


def _describe_chances(sheet: Sheet) -> str:
    """Return a sentence on what the character's best Virtue and aspect mean in a risk."""
    best = max(VIRTUES, key=sheet.rating)
    bonus = max((aspect.dice for aspect in sheet.aspects), default=0)
    gathered = sheet.rating(best) + bonus
    if not sheet.rating(best):
        return ""
    wager = max(gathered - _SAFE_THROW, 0)
    virtue = rated_virtue(sheet, best)
    often = chance_in_words(odds.privilege_chance(gathered - wager))
    if wager and bonus:
        # Translators: {virtue} is as in "Beauty 5", and {often} as in "about two times in three".
        return ngettext(
            "With {virtue} and one aspect, you can wager {count}, for {count} fact, and still win "
            "privilege {often}.",
            "With {virtue} and one aspect, you can wager {count}, for {count} facts, and still win "
            "privilege {often}.",
            wager,
        ).format(virtue=virtue, count=wager, often=often)
    if wager:
        return ngettext(
            "With {virtue}, you can wager {count}, for {count} fact, and still win privilege "
            "{often}.",
            "With {virtue}, you can wager {count}, for {count} facts, and still win privilege "
            "{often}.",
            wager,
        ).format(virtue=virtue, count=wager, often=often)
    if bonus:
        return _("With {virtue} and one aspect, you win privilege {often}.").format(
            virtue=virtue, often=often
        )
    return _("With {virtue}, you win privilege {often}.").format(virtue=virtue, often=often)


def _taught_virtue(stage: AnyStage) -> str:
    """Return the label of the Virtue that the guided scene asks for."""
    character = stage.campaign.find_character(1)
    return rated_virtue(character.sheet, "beauty") if character else MISSING


def _taught_aspect(stage: AnyStage) -> str:
    """Return the words of the aspect that the guided scene asks for, as its button has them."""
    character = stage.campaign.find_character(1)
    aspects = character.sheet.aspects if character else ()
    phrases = (aspect.display_phrase for aspect in aspects if aspect.id == _TAUGHT_ASPECT)
    return shortened(next(phrases, MISSING), 34)


_LESSON = (
    LessonStep(
        # Translators: {name} is Ysolde, a woman, whom later steps call "she". {threat} is Steward
        # Pellam, a man.
        lambda stage: _(
            "You are the GM. Read the first paragraph of “{scene}” aloud. Its secret part is for "
            "you alone: it says that {name} must talk her way past {threat}."
        ).format(
            scene=scene_title(stage), threat=threat_title(stage), name=character_name(stage, 1)
        ),
        opening=lambda stage: (SELECTED.to(1), *open_scene_page(stage)),
    ),
    LessonStep(
        lambda stage: _(
            "That is a risk, so she gathers dice. Under the tray, press the Virtue “{virtue}”, "
            "and the aspect “{aspect}”."
        ).format(virtue=_taught_virtue(stage), aspect=_taught_aspect(stage)),
        lambda stage: (
            current_declaration(stage)
            and current_declaration(stage).virtue
            and current_declaration(stage).aspects
        ),
    ),
    LessonStep(
        # Translators: {row} is the heading of a row of numbers.
        lambda _stage: _(
            "Her dice must add up to 10, and she has more than she needs. She may set some aside "
            "as wagers: each is worth a fact, if the rest still make 10. Press 3 under {row}."
        ).format(row=_("Wagers")),
        lambda stage: current_declaration(stage) and current_declaration(stage).wager,
    ),
    LessonStep(
        # Translators: Roll is the first word of the button that reads "Roll 5 dice for…". Ask for
        # the button "Throw the lesson's dice" in its own words.
        lambda _stage: _(
            "You would usually press Roll now. To see what a win gives her, throw the lesson's "
            "dice."
        ),
        lambda stage: stage.has_open_roll,
        faces={"": (6, 4, 2, 3, 1)},
    ),
    LessonStep(
        lambda _stage: _(
            "She has privilege: her player, not you, says what happens. Each wager makes one "
            "thing true. Write a fact, such as “The letter is in her sister's handwriting.”"
        ),
        lambda stage: not stage.has_open_roll or any(stage.drafts[FACTS]),
    ),
    LessonStep(
        # Translators: {succeeds} and {fails} are the labels of two buttons.
        lambda _stage: _(
            "Add more facts if you like. Her player then chooses whether she gets in at all, "
            "since a failure on her own terms can be the better story. Press “{succeeds}” or "
            "“{fails}”."
        ).format(succeeds=_("It succeeds"), fails=_("It fails")),
        lambda stage: not stage.has_open_roll,
    ),
    LessonStep(
        lambda _stage: _(
            "That is the heart of the game. Under 10, you would have told it instead. Still to "
            "learn are Style, tagging aspects, and contests, which begin with “{button}”. F3 "
            "shows those rules in brief. The adventure goes on in the notebook."
        ).format(button=_("+ Opponent")),
        opening=open_scene_page,
    ),
)

TEACHING = Teaching(_definitions, _making_steps, _LESSON)
