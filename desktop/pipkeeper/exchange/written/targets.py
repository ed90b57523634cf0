"""Defines the fields to which the preview can send a stretch of text."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pipkeeper.exchange.written.placements import NOWHERE, UNPLACED
from pipkeeper.exchange.written.vocabulary import NOTES
from pipkeeper.i18n import _, pgettext


class Shape(Enum):
    """Says what a field takes from the text that is sent to it."""

    # One short value, which replaces the last.
    VALUE = auto()
    PROSE = auto()
    NUMBER = auto()
    # Each line is one more, as with traits and aspects.
    ITEM = auto()
    # Whole lines, labels and all.
    ASIDE = auto()


class Target(NamedTuple):
    """Holds a field that text can be sent to, with its name in the present language."""

    field: str
    label: str
    shape: Shape
    # The fields of the item that it belongs to, as an Invoke belongs to the aspect above it.
    owners: tuple[str, ...] = ()
    # For an item, the fields that the lines under it fill. For numbers, those filled in order.
    parts: tuple[str, ...] = ()
    # For an item, the field that it has while it stays inside the story.
    in_story: str = ""


def common_targets() -> tuple[list[Target], list[Target]]:
    """Return the fields that every game has: those before the game's own, and those after."""
    # Translators: a choice for words in an imported file that are not wanted.
    nowhere = pgettext("field of a sheet", "Nowhere")
    return (
        [Target("name", _("Name"), Shape.VALUE), Target("player", _("Player"), Shape.VALUE)],
        [Target(NOTES, _("Notes"), Shape.ASIDE), Target(NOWHERE, nowhere, Shape.ASIDE)],
    )


def field_names(targets: Sequence[Target], labels: Mapping[str, str]) -> dict[str, str]:
    """Return the name of every field that text can be placed in, given the game's own labels."""
    names = {
        **labels,
        UNPLACED: _("Notes"),
        "retired": pgettext("label in a written sheet", "Retired"),
    }
    for target in targets:
        if not target.parts:
            names |= dict.fromkeys((target.field, target.in_story), target.label)
    return names
