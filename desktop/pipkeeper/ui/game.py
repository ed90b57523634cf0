"""What the window needs from a game. Importing this loads no Qt, and no game's panels."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.ruleset import AnyRuleset

if TYPE_CHECKING:
    from pipkeeper.exchange.formats import GameFormats
    from pipkeeper.pages.sheets import GamePages
    from pipkeeper.ui.desk import Desk
    from pipkeeper.ui.panels import Panel, SheetBody, Stages
    from pipkeeper.ui.tray.spread import DieStyle


class Accent(NamedTuple):
    on_light: str
    on_dark: str
    felt: str


class Standing(NamedTuple):
    """A character at a glance: the numbers that matter now, and anything alarming."""

    numbers: str
    alarm: str = ""
    out: bool = False


class GameView(NamedTuple):
    sheet: Callable[[Desk[Any]], SheetBody]
    play: Callable[[Desk[Any]], Stages]
    standing: Callable[[AnyCharacter], Standing]
    # By the `kind` of a handful in the journal.
    dice: Mapping[str, DieStyle]
    # Shown under the party, for what belongs to the whole table.
    aside: Callable[[Desk[Any]], Panel] | None = None
    # The same for the players' screen, with no controls.
    players_aside: Callable[[Desk[Any]], Panel] | None = None
    # The kind of journal line whose quotes are facts of the story, if the game has such.
    facts_kind: str = ""


class Game(NamedTuple):
    rules: AnyRuleset
    blurb: str
    accent: Accent
    view: Callable[[], GameView]
    pages: Callable[[], GamePages]
    formats: Callable[[], GameFormats]
