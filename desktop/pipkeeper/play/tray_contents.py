"""Describes the dice in the tray as plain data: their faces, colours and groups."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from pipkeeper.i18n import _, pgettext
from pipkeeper.rules.dice import PipShape
from pipkeeper.rules.prose import format_dice_count, shortened
from pipkeeper.rules.reading import Measure


class DieStyle(NamedTuple):
    """Holds the name, colours and pip shape of one kind of die."""

    # Identifies it within its game, in every language.
    kind: str
    # Styles are constants, so the name is translated each time that it is asked for.
    translate_name: Callable[[], str]
    body: str
    pip: str
    shape: PipShape = "round"

    @property
    def name(self) -> str:
        """Return what these dice are called."""
        return self.translate_name()


PLAIN_DIE = DieStyle("plain", lambda: _("Dice"), "#f6efdd", "#2a241d")


class Side(NamedTuple):
    """Identifies a side whose real dice can be read out as one figure, and what that figure is."""

    who: int
    measure: Measure


class TrayDie(NamedTuple):
    """Describes one die in the tray: its face, its style and how it is marked."""

    # Dice with the same key before and after a change are one die, which slides into place.
    key: str
    style: DieStyle
    # 0 until it is thrown, and also if only its side's figure was read out.
    face: int = 0
    ringed: bool = False
    crowned: bool = False
    coin: Literal["", "added", "removed"] = ""
    owner: str = ""
    # None if the game needs this die's own face.
    side: Side | None = None


class DiceGroup(NamedTuple):
    """Holds dice that lie together in the tray under one label."""

    label: str
    dice: tuple[TrayDie, ...]
    leading: bool = False
    note: str = ""

    @property
    def has_mixed_dice(self) -> bool:
        """Return whether the group holds more than one kind of die."""
        return len({die.style for die in self.dice}) > 1


class TrayContents(NamedTuple):
    """Holds everything in the tray: groups of dice, dice on the rim, and words on the felt."""

    groups: tuple[DiceGroup, ...] = ()
    # One group to a line, for comparing them, and not side by side.
    stacked: bool = False
    # Dice set aside on the tray's rim, which are not thrown.
    rim: DiceGroup | None = None
    # Written on the felt: under the dice, or in their place.
    words: str = ""
    # What was read out for the only side, written large above its dice.
    figure: str = ""
    # The dice of an open roll that are out of sight for now, but can still be put right.
    covered: tuple[DiceGroup, ...] = ()

    @property
    def dice(self) -> list[TrayDie]:
        """Return the dice of every group in order, without those on the rim."""
        return [die for group in self.groups for die in group.dice]

    def with_faces(self, faces: Sequence[int]) -> "TrayContents":
        """Return a copy in which the first dice show these faces, and the next is ringed."""
        faces_by_key = dict(zip((die.key for die in self.dice), faces, strict=False))
        next_die = self.dice[len(faces)] if len(faces) < len(self.dice) else None

        def with_face(die: TrayDie) -> TrayDie:
            return die._replace(face=faces_by_key.get(die.key, 0), ringed=die == next_die)

        groups = (group._replace(dice=tuple(map(with_face, group.dice))) for group in self.groups)
        return self._replace(groups=tuple(groups))

    def screen_reader_text(self) -> str:
        """Return a description of the tray for a screen reader."""
        parts = [f"{self.figure}."] if self.figure else []
        for group in self.groups:
            if not group.dice:
                continue
            if group.dice[0].face or not (self.figure or group.note):
                parts.append(f"{group.label}: {', '.join(map(_spoken, group.dice))}.")
            else:
                facts = (format_dice_count(len(group.dice)), group.note)
                parts.append(f"{group.label}: {', '.join(filter(None, facts))}.")
        if self.rim and self.rim.dice:
            parts.append(f"{self.rim.label}: {len(self.rim.dice)}.")
        return " ".join([*parts, self.words]).strip()


def _spoken(die: TrayDie) -> str:
    """Return a description of one die for a screen reader."""
    face = str(die.face) if die.face else pgettext("a die", "not thrown")
    marks = {"": "", "added": pgettext("a die", "added"), "removed": pgettext("a die", "removed")}
    return " ".join(filter(None, (face, marks[die.coin], die.owner)))


def make_dice(
    key: str, style: DieStyle, faces: Iterable[int], side: Side | None = None
) -> tuple[TrayDie, ...]:
    """Return a die for each face, with keys numbered from the prefix `key`."""
    return tuple(
        TrayDie(f"{key}:{index}", style, face, side=side) for index, face in enumerate(faces)
    )


def highest_first(dice: Iterable[TrayDie]) -> tuple[TrayDie, ...]:
    """Return the dice from highest to lowest, with any that a coin removed at the end."""
    return tuple(sorted(dice, key=lambda die: (die.coin == "removed", -die.face)))


def stakes_line(stakes: str) -> str:
    """Return the "At stake" line for the tray, or "" if there are no stakes."""
    return shortened(_("At stake: {stakes}").format(stakes=stakes), 400) if stakes else ""


def distinct_word(name: str, everyone: Iterable[str]) -> str:
    """Return a name's longest word that no other name has, or else the whole name."""
    taken = {word for other in everyone if other != name for word in other.split()}
    return max((word for word in name.split() if word not in taken), key=len, default=name)
