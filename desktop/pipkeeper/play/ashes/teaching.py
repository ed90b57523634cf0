"""Holds the glossary, character guide and guided first scene for Ashes of Gods."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.labels.chance_text import chance_in_words
from pipkeeper.play.ashes.coins import add_six_label
from pipkeeper.play.ashes.drafts import PAIN
from pipkeeper.play.drafts import AGAINST, SELECTED
from pipkeeper.play.lesson import (
    character_name,
    open_scene_page,
    open_threat_page,
    scene_title,
    threat_title,
)
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import LessonStep, MakingStep, Teaching, current_declaration, name_step
from pipkeeper.rules.ashes.odds import OddsQuestion, success_chance_against
from pipkeeper.rules.ashes.state import AshesCampaign, AshesCharacter, Pool
from pipkeeper.rules.ashes.verdict import judge

_USUAL_PAIN, _HARD_PAIN = 3, 6


def _definitions() -> dict[str, str]:
    """Return the game's terms with their meanings."""
    return {
        # Translators: a term of the glossary. Other forms that should find it may follow, each
        # after a "|". Its definition comes next, and is shown after the term and a colon.
        pgettext("Ashes of Gods glossary", "Discipline"): _(
            "skill and self-control. These dice are always thrown, and never do harm."
        ),
        pgettext("Ashes of Gods glossary", "Primal"): _(
            "the animal drive to survive. Each point is one more die, but past 6 comes a Crash."
        ),
        pgettext("Ashes of Gods glossary", "Break"): _(
            "dice from the inhuman power inside. If they dominate, a response is checked."
        ),
        pgettext("Ashes of Gods glossary", "Pain"): _(
            "the GM's dice, for how hard the world pushes back."
        ),
        pgettext("Ashes of Gods glossary", "Success"): _(
            "a die that shows 1, 2 or 3. The side with more successes wins the roll."
        ),
        pgettext("Ashes of Gods glossary", "Dominate"): _(
            "the pool with the highest die does, win or lose, and decides what the roll costs."
        ),
        pgettext("Ashes of Gods glossary", "Dominant"): _(
            "the pool with the highest die, which decides what the roll costs."
        ),
        pgettext("Ashes of Gods glossary", "Knack"): _(
            "a human talent. With minor use, successes are at least Primal; major use adds it."
        ),
        pgettext("Ashes of Gods glossary", "Edge"): _(
            "the inhuman power that the Change left. Using it takes Break dice."
        ),
        pgettext("Ashes of Gods glossary", "Response"): _(
            "a box that is checked when Break takes over. With none open, the character Snaps."
        ),
        pgettext("Ashes of Gods glossary", "Fight"): _(
            "a response in which the character lashes out at whatever is in front of them."
        ),
        pgettext("Ashes of Gods glossary", "Flight"): _(
            "a response in which the character runs, hides or freezes."
        ),
        pgettext("Ashes of Gods glossary", "Crash"): _(
            "collapsing when Primal would pass 6. For some days they throw only Discipline."
        ),
        pgettext("Ashes of Gods glossary", "Snap"): _(
            "losing control with no response open. One Discipline becomes permanent Break."
        ),
        pgettext("Ashes of Gods glossary", "Broken"): _(
            "at Discipline 0, and lost to the story for good."
        ),
        pgettext("Ashes of Gods glossary", "Loss"): _(
            "the GM's coins. Each adds a 6 to a pool or removes one, and then becomes Redemption."
        ),
        pgettext("Ashes of Gods glossary", "Redemption"): _(
            "the players' coins. One lowers Primal, unchecks a response or adds a success. Three "
            "or four mend a permanent Break."
        ),
        pgettext("Ashes of Gods glossary", "Coffer"): _(
            "where coins are kept. There is one for Loss and one for Redemption."
        ),
        pgettext("Ashes of Gods glossary", "Relief"): _(
            "when Discipline dominates, the player may lower Primal or uncheck a response."
        ),
        pgettext("Ashes of Gods glossary", "Settle"): _(
            "to apply what a roll costs. Until then, coins can change it. If there is nothing to "
            "decide, beginning the next roll settles it."
        ),
        pgettext("Ashes of Gods glossary", "Standoff"): _(
            "a tie between opposed rollers. Their goals do not move."
        ),
    }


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
        name_step(
            character,
            pgettext("example of a name", "Marit Okafor"),
            pgettext("example of a name", "Sparrow"),
            pgettext("example of a name", "Old Lucan"),
        ),
        MakingStep(
            "concept",
            pgettext("step in making a character", "Concept"),
            bool(sheet.concept.strip()),
            _("The world has ended, and they came through it changed. Who are they, in a phrase?"),
            (
                _("A bus driver who still keeps to the timetable."),
                _("What was their job the day before?"),
            ),
            # Translators: {often} is a phrase such as "about two times in three".
            _("On Discipline alone, they beat an ordinary Pain of 3 {often}.").format(
                often=how_often(0, 0, _USUAL_PAIN)
            ),
        ),
        MakingStep(
            "responses",
            pgettext("step in making a character", "Responses"),
            any(sheet.knacks),
            _(
                "When they lose control, they Fight (lash out) or take Flight (run, hide or "
                "freeze). "
                "Use the arrows to share the boxes out, or leave them."
            ),
            (_("A hothead might have all Fight but one. A survivor might have mostly Flight."),),
            ngettext(
                "They can lose control {count} time. After that they Snap, and lose one "
                "Discipline.",
                "They can lose control {count} times. After that they Snap, and lose one "
                "Discipline.",
                sheet.fight + sheet.flight,
            ).format(count=sheet.fight + sheet.flight),
        ),
        MakingStep(
            "knacks",
            pgettext("step in making a character", "Knacks"),
            all(sheet.knacks),
            _("Write two human talents that keep them alive. Broad ones come up more often."),
            (
                _("Driving anything with wheels."),
                _("Knowing when someone lies."),
                _("Finding water."),
            ),
            _("When a Knack applies, they can turn their Primal into certain successes."),
        ),
        MakingStep(
            "edge",
            pgettext("step in making a character", "Edge"),
            bool(sheet.edge.strip()),
            _("Write the one inhuman thing that they can do. It can be as strong as you like."),
            (
                _("Every road leads where she wants it to."),
                _("Rust obeys him."),
                _("They can borrow a face."),
            ),
            # Translators: each slot is a phrase such as "about two times in three".
            _(
                "Against a hard Pain of 6 they win {often}. With 4 Break dice "
                "for the Edge, they win {with_edge}, but risk losing control."
            ).format(often=how_often(0, 0, _HARD_PAIN), with_edge=how_often(0, 4, _HARD_PAIN)),
        ),
        MakingStep(
            "questions",
            pgettext("step in making a character", "Questions"),
            all(getattr(sheet, key).strip() for key in QUESTIONS),
            _(
                "Answer the five questions in a line each. They change no dice: they tell "
                "the GM what "
                "to put in your way."
            ),
            (_("Name one small object, one person and one place, and use each in an answer."),),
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
        # Translators: {name} is Junia, a woman, whom later steps call "she".
        lambda stage: _(
            "You are the GM. Read the first paragraph of “{scene}” aloud. Its secret part is for "
            "you alone: it says that {name} must free the boy."
        ).format(scene=scene_title(stage), name=character_name(stage, 1)),
        opening=lambda stage: (SELECTED.to(1), *open_scene_page(stage)),
    ),
    LessonStep(
        lambda stage: _(
            "This page is what {name} is up against. Press “{button}”, and “{threat}” sets Pain, "
            "which is the number of dice that you throw against her."
        ).format(
            name=character_name(stage, 1),
            button=_("Bring into the roll"),
            threat=threat_title(stage),
        ),
        lambda stage: stage.drafts[AGAINST],
        open_threat_page,
    ),
    LessonStep(
        # Translators: {box} is the label of a check box.
        lambda _stage: _(
            "Each 1, 2 or 3 is a success, and she needs at least as many successes as your Pain "
            "dice show. She can push herself for one more die, which stays with her. Tick "
            "“{box}”, and watch her chance rise."
        ).format(box=_("Raise Primal")),
        lambda stage: current_declaration(stage) and current_declaration(stage).raises_primal,
    ),
    LessonStep(
        # Translators: Roll is the first word of the button that reads "Roll 5 dice for…". Ask for
        # the button "Throw the lesson's dice" in its own words.
        lambda _stage: _(
            "You would usually press Roll now. To see what a win can cost, throw the lesson's dice."
        ),
        lambda stage: _open_roll_is(stage, success=True, dominant="pain"),
        faces={"discipline": (1, 2, 5), "pain": (6, 4, 2, 5, 4), "": (3,)},
    ),
    LessonStep(
        lambda _stage: _(
            "She has more successes, so the boy is free. But the pool with the highest die "
            "dominates. That is Pain, so it costs her more, and you gain a coin. Beginning the "
            "next roll would settle this one. For now, press {button}."
        ).format(button=pgettext("button", "Settle")),
        lambda stage: not stage.has_open_roll,
    ),
    LessonStep(
        # Translators: {name} is Corvin, a man. Ask for the button "Throw the lesson's dice" in its
        # own words.
        lambda stage: _(
            "The coin is in Loss. Now {name} tries to stare the thing down. Throw the lesson's "
            "dice."
        ).format(name=character_name(stage, 2)),
        lambda stage: _open_roll_is(stage, success=False, dominant="discipline"),
        lambda stage: (SELECTED.to(2), PAIN.to(_USUAL_PAIN)),
        {"discipline": (5, 2, 4), "pain": (4, 1, 2), "": (4,)},
    ),
    LessonStep(
        lambda _stage: _(
            "He fails, though Discipline dominates and he keeps his head. Make it worse: spend "
            "your coin on “{button}”."
        ).format(button=add_six_label("pain")),
        lambda stage: not stage.has_open_roll or stage.campaign.table.redemption,
    ),
    LessonStep(
        # Translators: {name} is Corvin, a man. {button} and {settle} are buttons.
        lambda stage: _(
            "Every coin that you spend passes to the players, as Redemption. {name} can use it at "
            "once: press “{button}”, and then {settle}."
        ).format(
            name=character_name(stage, 2),
            button=_("Add a 1 to Discipline"),
            settle=pgettext("button", "Settle"),
        ),
        lambda stage: not stage.has_open_roll,
    ),
    LessonStep(
        lambda _stage: _(
            "That is the heart of it: more dice win more often, and cost more when they dominate. "
            "Knacks, the Edge, helping, Crashes and Snaps are still to learn: rest the pointer on "
            "a word to have it explained. The adventure goes on in the notebook, and F3 shows the "
            "rules in brief."
        ),
        opening=open_scene_page,
    ),
)

TEACHING = Teaching(_definitions, _making_steps, _LESSON)
