"""Offers the ways in which other characters can help an Ashes of Gods roll (A24 to A27)."""

from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.play.ashes.declaring_stage import DeclaringPools
from pipkeeper.play.drafts import DraftUpdates
from pipkeeper.play.offers import NumberInput, Option, TextInput
from pipkeeper.rules.ashes.roll_declaration import MOST_BREAK, Declaration
from pipkeeper.rules.ashes.state import AshesCharacter, Help, HelpWay, characters_in_play
from pipkeeper.rules.prose import shortened

_WAYS: tuple[HelpWay, ...] = ("knack", "edge", "hit")


class HelpWording(NamedTuple):
    """Holds the words for one character's way of helping."""

    label: str
    # For the menu of those who could help.
    offered: str
    # For the players' screen.
    helping: str
    hint: str


class HelperControls(NamedTuple):
    """Holds the controls for one character who is helping a roll."""

    who: int
    name: str
    ways: list[Option]
    how: TextInput
    leave: Option
    # The GM's minimum and the dice lent, with an Edge.
    edge: tuple[NumberInput, NumberInput] | None


def help_wording(way: HelpWay, name: str) -> HelpWording:
    """Return the words for a way in which the character of this name helps."""
    if way == "knack":
        return HelpWording(
            _("Knack"),
            # Translators: in a menu of who could help a roll, and how.
            _("{name}, with a Knack").format(name=name),
            _("{name} helps with a Knack").format(name=name),
            _("Lends their Primal dice. If Primal dominates, it rises for both."),
        )
    if way == "edge":
        return HelpWording(
            _("Edge"),
            _("{name}, with their Edge").format(name=name),
            _("{name} helps with their Edge").format(name=name),
            _("Lends 1 to 6 Break dice. If Break dominates, both check a response."),
        )
    return HelpWording(
        _("Take the hit"),
        _("{name}, by taking the hit").format(name=name),
        _("{name} helps by taking the hit").format(name=name),
        _("Suffers the dominant pool in the roller's place, unless it is Discipline."),
    )


def current_helpers(stage: DeclaringPools) -> list[HelperControls]:
    """Return the controls for each character who is helping the current roller."""
    return [_helper_controls(stage, helper) for helper in stage.declared.helpers]


def why_not_add_helper(stage: DeclaringPools) -> str:
    """Return why no other helper can be added, or "" if one can."""
    return stage.why_out_of_play or ("" if _free_characters(stage) else _("Nobody else can help."))


def volunteers(stage: DeclaringPools) -> list[list[Option]]:
    """Return, for each character not yet in the roll, an option for each way to help."""
    return [
        [
            _help_option(
                stage,
                help_wording(way, shortened(friend.display_name)).offered,
                _new_help(friend.id, way),
            )
            for way in _WAYS
        ]
        for friend in _free_characters(stage)
    ]


def _helper_controls(stage: DeclaringPools, helper: Help) -> HelperControls:
    """Return the controls for one helper."""
    name = stage.campaign.character(helper.who).display_name

    def set_help(changed: Help | None) -> DraftUpdates:
        """Return the updates that replace this help, or remove it if given None."""
        return stage.set_side(_declaration_with_help(stage, helper.who, changed))

    ways = []
    for way in _WAYS:
        label, is_chosen = help_wording(way, name).label, way == helper.way
        option = _help_option(
            stage, label, helper if is_chosen else _new_help(helper.who, way, helper.how)
        )
        # Translators: read aloud for a button. {way} is its label, such as Knack.
        spoken = _("{name} helps: {way}").format(name=name, way=label)
        ways.append(option._replace(chosen=is_chosen, name=spoken))
    minimum = NumberInput(
        _("Minimum for {name}").format(name=name),
        helper.minimum,
        1,
        MOST_BREAK,
        lambda least: set_help(replace(helper, minimum=least, dice=max(least, helper.dice))),
    )
    lent = NumberInput(
        _("Break dice from {name}").format(name=name),
        helper.dice,
        max(helper.minimum, 1),
        MOST_BREAK,
        lambda dice: set_help(replace(helper, dice=dice)),
    )
    return HelperControls(
        helper.who,
        # Translators: a helper, and the character whom they help.
        _("{helper}, for {name}").format(helper=name, name=stage.name_of(stage.declared))
        if stage.is_shared
        else name,
        ways,
        TextInput(
            _("How {name} helps").format(name=name),
            helper.how,
            lambda how: set_help(replace(helper, how=how)),
            _("How?"),
        ),
        Option("×", set_help(None), name=_("{name} does not help").format(name=name)),
        (minimum, lent) if helper.way == "edge" else None,
    )


def _help_option(stage: DeclaringPools, label: str, helper: Help) -> Option:
    """Return the option that adds this help to the roll."""
    changed = _declaration_with_help(stage, helper.who, helper)
    hint = help_wording(helper.way, "").hint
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
