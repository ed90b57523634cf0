"""Holds the glossary, character guide and guided first scene for Ashes of Gods."""

from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.chance_text import chance_in_words
from pipkeeper.play.ashes.drafts import PAIN
from pipkeeper.play.drafts import AGAINST, SELECTED
from pipkeeper.play.lesson import open_scene_page, open_threat_page
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import LessonStep, MakingStep, Teaching, current_declaration, name_step
from pipkeeper.rules.ashes.odds import OddsQuestion, success_chance_against
from pipkeeper.rules.ashes.state import AshesCampaign, AshesCharacter, Pool
from pipkeeper.rules.ashes.verdict import judge

_GLOSSARY = {
    "Discipline": "skill and self-control. These dice are always thrown, and never do harm.",
    "Primal": "the animal drive to survive. Each point is one more die, but past 6 comes a Crash.",
    "Break": "dice from the inhuman power inside. If they dominate, a response is checked.",
    "Pain": "the GM's dice, for how hard the world pushes back.",
    "success": "a die that shows 1, 2 or 3. The side with more successes wins the roll.",
    "dominate": "the pool with the highest die does, win or lose, and decides what the roll costs.",
    "dominant": "the pool with the highest die, which decides what the roll costs.",
    "Knack": "a human talent. With minor use, successes are at least Primal; major use adds it.",
    "Edge": "the inhuman power that the Change left. Using it takes Break dice.",
    "response": "a box that is checked when Break takes over. With none open, the character Snaps.",
    "Fight": "a response in which the character lashes out at whatever is in front of them.",
    "Flight": "a response in which the character runs, hides or freezes.",
    "Crash": "collapsing when Primal would pass 6. For some days they throw only Discipline.",
    "Snap": "losing control with no response open. One Discipline becomes permanent Break.",
    "Broken": "at Discipline 0, and lost to the story for good.",
    "Loss": "the GM's coins. Each adds a 6 to a pool or removes one, and then becomes Redemption.",
    "Redemption": "the players' coins. One lowers Primal, unchecks a response or adds a success. "
    "Three or four mend a permanent Break.",
    "coffer": "where coins are kept. There is one for Loss and one for Redemption.",
    "relief": "when Discipline dominates, the player may lower Primal or uncheck a response.",
    "settle": "to apply what a roll costs. Until then, coins can change it. If there is nothing "
    "to decide, beginning the next roll settles it.",
    "standoff": "a tie between opposed rollers. Their goals do not move.",
}
_USUAL_PAIN, _HARD_PAIN = 3, 6


def _making_steps(campaign: AshesCampaign, character: AshesCharacter) -> list[MakingStep]:
    """Return the steps of the guide to making a character."""
    sheet = character.sheet

    def how_often(primal: int, break_dice: int, pain: int) -> str:
        """Return in words how often the character would succeed with these dice."""
        sizes = (sheet.discipline, primal, break_dice, pain)
        return chance_in_words(
            success_chance_against(OddsQuestion(sizes, house_rules=campaign.house_rules), pain)
        )

    return [
        name_step(character, "Marit Okafor", "Sparrow", "Old Lucan"),
        MakingStep(
            "concept",
            "Concept",
            bool(sheet.concept.strip()),
            "The world has ended, and they came through it changed. Who are they, in a phrase?",
            (
                "A bus driver who still keeps to the timetable.",
                "What was their job the day before?",
            ),
            f"On Discipline alone, they beat an ordinary Pain of 3 {how_often(0, 0, _USUAL_PAIN)}.",
        ),
        MakingStep(
            "responses",
            "Responses",
            any(sheet.knacks),
            "When they lose control, they Fight (lash out) or take Flight (run, hide or freeze). "
            "Use the arrows to share the boxes out, or leave them.",
            ("A hothead might have all Fight but one. A survivor might have mostly Flight.",),
            f"They can lose control {sheet.fight + sheet.flight} times. After that they Snap, and "
            "lose one Discipline.",
        ),
        MakingStep(
            "knacks",
            "Knacks",
            all(sheet.knacks),
            "Write two human talents that keep them alive. Broad ones come up more often.",
            ("Driving anything with wheels.", "Knowing when someone lies.", "Finding water."),
            "When a Knack applies, they can turn their Primal into certain successes.",
        ),
        MakingStep(
            "edge",
            "Edge",
            bool(sheet.edge.strip()),
            "Write the one inhuman thing that they can do. It can be as strong as you like.",
            (
                "Every road leads where she wants it to.",
                "Rust obeys him.",
                "They can borrow a face.",
            ),
            f"Against a hard Pain of 6 they win {how_often(0, 0, _HARD_PAIN)}. With 4 Break dice "
            f"for the Edge, they win {how_often(0, 4, _HARD_PAIN)}, but risk losing control.",
        ),
        MakingStep(
            "questions",
            "Questions",
            all(getattr(sheet, key).strip() for key in QUESTIONS),
            "Answer the five questions in a line each. They change no dice: they tell the GM what "
            "to put in your way.",
            ("Name one small object, one person and one place, and use each in an answer.",),
        ),
    ]


def _open_roll_is(stage: AnyStage, *, success: bool, dominant: Pool) -> bool:
    """Return whether the open roll has this result and this dominant pool."""
    roll = stage.situation.campaign.table.open_roll
    if roll is None:
        return False
    verdict = judge(roll)
    return verdict.success == success and verdict.dominant == dominant


_LESSON = (
    LessonStep(
        "You are the GM. Read the first paragraph of “{scene}” aloud. Its secret part is for you "
        "alone: it says that Junia must free the boy.",
        opening=lambda stage: (SELECTED.to(1), *open_scene_page(stage)),
    ),
    LessonStep(
        "This page is what Junia is up against. Press “Bring into the roll”, and “{threat}” sets "
        "Pain, which is the number of dice that you throw against her.",
        lambda stage: stage.drafts[AGAINST],
        open_threat_page,
    ),
    LessonStep(
        "Each 1, 2 or 3 is a success, and she needs at least as many successes as your Pain dice "
        "show. She can push herself for one more die, which stays with her. Tick “Raise Primal”, "
        "and watch her chance rise.",
        lambda stage: current_declaration(stage) and current_declaration(stage).raises_primal,
    ),
    LessonStep(
        "You would usually press Roll now. To see what a win can cost, throw the lesson's dice.",
        lambda stage: _open_roll_is(stage, success=True, dominant="pain"),
        faces={"Discipline": (1, 2, 5), "Pain": (6, 4, 2, 5, 4), "": (3,)},
    ),
    LessonStep(
        "She has more successes, so the boy is free. But the pool with the highest die "
        "dominates. That is Pain, so it costs her more, and you gain a coin. "
        "Beginning the next roll would settle this one. For now, press Settle.",
        lambda stage: not stage.has_open_roll,
    ),
    LessonStep(
        "The coin is in Loss. Now Corvin tries to stare the thing down. Throw the lesson's dice.",
        lambda stage: _open_roll_is(stage, success=False, dominant="discipline"),
        lambda stage: (SELECTED.to(2), PAIN.to(_USUAL_PAIN)),
        {"Discipline": (5, 2, 4), "Pain": (4, 1, 2), "": (4,)},
    ),
    LessonStep(
        "He fails, though Discipline dominates and he keeps his head. Make it worse: spend your "
        "coin on “Add a 6 to Pain”.",
        lambda stage: not stage.has_open_roll or stage.campaign.table.redemption,
    ),
    LessonStep(
        "Every coin that you spend passes to the players, as Redemption. Corvin can use it "
        "at once: press “Add a 1 to Discipline”, and then Settle.",
        lambda stage: not stage.has_open_roll,
    ),
    LessonStep(
        "That is the heart of it: more dice win more often, and cost more when they dominate. "
        "Knacks, the Edge, helping, Crashes and Snaps are still to learn: rest the pointer on a "
        "word to have it explained. "
        "The adventure goes on in the notebook, and F3 shows the rules in brief.",
        opening=open_scene_page,
    ),
)

TEACHING = Teaching(_GLOSSARY, _making_steps, _LESSON)
