"""Who helps a roll that is being declared, and how (A24 to A27)."""

from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.play.ashes.declaring import DeclaringPools
from pipkeeper.play.drafts import Updates
from pipkeeper.play.offers import Number, Option, Words
from pipkeeper.rules.ashes.declaring import MOST_BREAK, Declaration
from pipkeeper.rules.ashes.state import AshesCharacter, Help, Way, survivors
from pipkeeper.rules.prose import shortened

# A label, how it reads after a name, and what it means.
WAYS: dict[Way, tuple[str, str, str]] = {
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


class Helper(NamedTuple):
    who: int
    name: str
    ways: list[Option]
    how: Words
    leave: Option
    # The GM's minimum and the dice lent, with an Edge.
    edge: tuple[Number, Number] | None


def helpers(stage: DeclaringPools) -> list[Helper]:
    return [_helper(stage, own) for own in stage.declared.helpers]


def why_no_more(stage: DeclaringPools) -> str:
    return stage.out or ("" if _free(stage) else "Nobody else can help.")


def volunteers(stage: DeclaringPools) -> list[list[Option]]:
    """For each character who is free, their ways of helping."""
    return [
        [
            _option(stage, f"{shortened(friend.called)}, {wording}", _helping(friend.id, way))
            for way, (_, wording, _) in WAYS.items()
        ]
        for friend in _free(stage)
    ]


def _helper(stage: DeclaringPools, own: Help) -> Helper:
    name = stage.campaign.character(own.who).called

    def to(changed: Help | None) -> Updates:
        return stage.to(_with(stage, own.who, changed))

    ways = [
        _option(stage, label, own if way == own.way else _helping(own.who, way, own.how))._replace(
            chosen=way == own.way, name=f"{name} helps: {label}"
        )
        for way, (label, _, _) in WAYS.items()
    ]
    minimum = Number(
        f"Minimum for {name}",
        own.minimum,
        1,
        MOST_BREAK,
        lambda least: to(replace(own, minimum=least, dice=max(least, own.dice))),
    )
    lent = Number(
        f"Break dice from {name}",
        own.dice,
        max(own.minimum, 1),
        MOST_BREAK,
        lambda dice: to(replace(own, dice=dice)),
    )
    return Helper(
        own.who,
        name,
        ways,
        Words(f"How {name} helps", own.how, lambda how: to(replace(own, how=how)), "How?"),
        Option("×", to(None), name=f"{name} does not help"),
        (minimum, lent) if own.way == "edge" else None,
    )


def _option(stage: DeclaringPools, label: str, helper: Help) -> Option:
    changed = _with(stage, helper.who, helper)
    return Option(label, stage.to(changed), False, stage.why_not_with(changed), WAYS[helper.way][2])


def _helping(who: int, way: Way, how: str = "") -> Help:
    least = 1 if way == "edge" else 0
    return Help(who, way, least, least, how)


def _with(stage: DeclaringPools, who: int, new: Help | None) -> Declaration:
    everyone = {helper.who: helper for helper in stage.declared.helpers} | {who: new}
    return replace(stage.declared, helpers=tuple(filter(None, everyone.values())))


def _free(stage: DeclaringPools) -> list[AshesCharacter]:
    busy = {who for side in stage.sides for who in (side.who, *(h.who for h in side.helpers))}
    return [character for character in survivors(stage.campaign) if character.id not in busy]
