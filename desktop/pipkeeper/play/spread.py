"""What lies in the tray, as plain data."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pipkeeper.rules.dice import PipShape
from pipkeeper.rules.prose import shortened


class DieStyle(NamedTuple):
    name: str
    body: str
    pip: str
    shape: PipShape = "round"


PLAIN_DIE = DieStyle("Dice", "#f6efdd", "#2a241d")


class Die(NamedTuple):
    # Dice with the same key in two spreads are one die, and it slides from place to place.
    key: str
    style: DieStyle
    # 0 until it is thrown.
    face: int = 0
    ringed: bool = False
    crowned: bool = False
    coin: Literal["", "added", "removed"] = ""
    owner: str = ""


class Group(NamedTuple):
    label: str
    dice: tuple[Die, ...]
    leading: bool = False
    note: str = ""


class Spread(NamedTuple):
    groups: tuple[Group, ...] = ()
    # One group to a line, for comparing them, and not side by side.
    stacked: bool = False
    # Dice set aside on the tray's rim, which are not thrown.
    rim: Group | None = None
    # Written on the felt: under the dice, or in their place.
    words: str = ""

    @property
    def dice(self) -> list[Die]:
        return [die for group in self.groups for die in group.dice]

    def with_faces(self, faces: Sequence[int]) -> "Spread":
        """The first dice showing these faces, and the next one ringed, as while they are typed."""
        known = dict(zip((die.key for die in self.dice), faces, strict=False))
        upcoming = self.dice[len(faces) : len(faces) + 1]

        def shown(die: Die) -> Die:
            return die._replace(face=known.get(die.key, 0), ringed=die in upcoming)

        groups = (group._replace(dice=tuple(map(shown, group.dice))) for group in self.groups)
        return self._replace(groups=tuple(groups))

    def spoken(self) -> str:
        said = [
            f"{group.label}: {', '.join(_spoken(die) for die in group.dice)}."
            for group in self.groups
            if group.dice
        ]
        if self.rim and self.rim.dice:
            said.append(f"{self.rim.label}: {len(self.rim.dice)}.")
        return " ".join([*said, self.words]).strip()


def _spoken(die: Die) -> str:
    return " ".join(filter(None, (str(die.face or "not thrown"), die.coin, die.owner)))


def dice_of(key: str, style: DieStyle, faces: Iterable[int]) -> tuple[Die, ...]:
    return tuple(Die(f"{key}:{index}", style, face) for index, face in enumerate(faces))


def highest_first(dice: Iterable[Die]) -> tuple[Die, ...]:
    return tuple(sorted(dice, key=lambda die: (die.coin == "removed", -die.face)))


def stakes_told(stakes: str) -> str:
    """For writing on the felt."""
    return stakes and shortened(f"At stake: {stakes}", 55)


def shorter_names(name: str, everyone: Iterable[str]) -> list[str]:
    """Ever shorter ways of writing a name, each of which still tells it from the others."""
    others = [other for other in everyone if other != name]
    shared = {word for other in others for word in other.split()}
    word = max((w for w in name.split() if w not in shared), key=len, default=name)
    starts = [word[:length] for length in range(len(word), 0, -1)]
    return [name, *(s for s in starts if not any(w.startswith(s) for w in shared))]
