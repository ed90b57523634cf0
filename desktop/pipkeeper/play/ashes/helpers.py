"""Offers the ways in which other characters can help an Ashes of Gods roll (A24 to A27)."""

from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.play.ashes.declaring_stage import DeclaringPools
from pipkeeper.play.drafts import DraftUpdates
from pipkeeper.play.offers import NumberInput, Option, TextInput
from pipkeeper.rules.ashes.roll_declaration import MOST_BREAK, Declaration
from pipkeeper.rules.ashes.state import AshesCharacter, Help, HelpWay, characters_in_play
from pipkeeper.rules.prose import shortened

# For each way to help: its label, its wording after a name, and its hint.
WAYS: dict[HelpWay, tuple[str, str, str]] = {
    "knack": (
        "Knack",
        "with a Knack",
        "Lends their Primal dice. If Primal dominates, it rises for both.",
    ),
    "edge": (
        "Edge",
        "with their Edge",
        "Lends 1 to 6 Break dice. If Break dominates, both check a response.",
    ),
    "hit": (
        "Take the hit",
        "by taking the hit",
        "Suffers the dominant pool in the roller's place, unless it is Discipline.",
    ),
}


class HelperControls(NamedTuple):
    """Holds the controls for one character who is helping a roll."""

    who: int
    name: str
    ways: list[Option]
    how: TextInput
    leave: Option
    # The GM's minimum and the dice lent, with an Edge.
    edge: tuple[NumberInput, NumberInput] | None


def current_helpers(stage: DeclaringPools) -> list[HelperControls]:
    """Return the controls for each character who is helping the current roller."""
    return [_helper_controls(stage, helper) for helper in stage.declared.helpers]


def why_not_add_helper(stage: DeclaringPools) -> str:
    """Return why no other helper can be added, or "" if one can."""
    return stage.why_out_of_play or ("" if _free_characters(stage) else "Nobody else can help.")


def volunteers(stage: DeclaringPools) -> list[list[Option]]:
    """Return, for each character not yet in the roll, an option for each way to help."""
    return [
        [
            _help_option(
                stage, f"{shortened(friend.display_name)}, {wording}", _new_help(friend.id, way)
            )
            for way, (_, wording, _) in WAYS.items()
        ]
        for friend in _free_characters(stage)
    ]


def _helper_controls(stage: DeclaringPools, helper: Help) -> HelperControls:
    """Return the controls for one helper."""
    name = stage.campaign.character(helper.who).display_name

    def set_help(changed: Help | None) -> DraftUpdates:
        """Return the updates that replace this help, or remove it if given None."""
        return stage.set_side(_declaration_with_help(stage, helper.who, changed))

    ways = [
        _help_option(
            stage, label, helper if way == helper.way else _new_help(helper.who, way, helper.how)
        )._replace(chosen=way == helper.way, name=f"{name} helps: {label}")
        for way, (label, _, _) in WAYS.items()
    ]
    minimum = NumberInput(
        f"Minimum for {name}",
        helper.minimum,
        1,
        MOST_BREAK,
        lambda least: set_help(replace(helper, minimum=least, dice=max(least, helper.dice))),
    )
    lent = NumberInput(
        f"Break dice from {name}",
        helper.dice,
        max(helper.minimum, 1),
        MOST_BREAK,
        lambda dice: set_help(replace(helper, dice=dice)),
    )
    return HelperControls(
        helper.who,
        f"{name}, for {stage.name_of(stage.declared)}" if stage.is_shared else name,
        ways,
        TextInput(
            f"How {name} helps", helper.how, lambda how: set_help(replace(helper, how=how)), "How?"
        ),
        Option("×", set_help(None), name=f"{name} does not help"),
        (minimum, lent) if helper.way == "edge" else None,
    )


def _help_option(stage: DeclaringPools, label: str, helper: Help) -> Option:
    """Return the option that adds this help to the roll."""
    changed = _declaration_with_help(stage, helper.who, helper)
    _, _, hint = WAYS[helper.way]
    return Option(label, stage.set_side(changed), False, stage.why_not_change(changed), hint)


def _new_help(who: int, way: HelpWay, how: str = "") -> Help:
    """Return a character's help of one kind, with the fewest dice that it needs."""
    least = 1 if way == "edge" else 0
    return Help(who, way, least, least, how)


def _declaration_with_help(stage: DeclaringPools, who: int, new: Help | None) -> Declaration:
    """Return the current declaration with one character's help replaced, or removed by None."""
    everyone = {helper.who: helper for helper in stage.declared.helpers} | {who: new}
    return replace(stage.declared, helpers=tuple(filter(None, everyone.values())))


def _free_characters(stage: DeclaringPools) -> list[AshesCharacter]:
    """Return the characters in play who are neither rolling nor helping."""
    busy = {
        who for side in stage.sides for who in (side.who, *(helper.who for helper in side.helpers))
    }
    return [
        character for character in characters_in_play(stage.campaign) if character.id not in busy
    ]
