"""What the window needs from a game. Importing this loads no Qt, and no game's panels."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.ui.accent import Accent

if TYPE_CHECKING:
    from pipkeeper.exchange.formats import GameFormats
    from pipkeeper.pages.sheets import GamePages
    from pipkeeper.play.spread import DieStyle
    from pipkeeper.ui.campaign.panels import SheetBody, Stages
    from pipkeeper.ui.desk import Desk
    from pipkeeper.ui.widgets.panel import Panel


class Standing(NamedTuple):
    """A character at a glance: the numbers that matter now, and anything alarming."""

    numbers: str
    alarm: str = ""
    out: bool = False


class GameView(NamedTuple):
    sheet: Callable[[Desk[Any]], SheetBody]
    play: Callable[[Desk[Any]], Stages]
    standing: Callable[[AnyCampaign, AnyCharacter], Standing]
    # By the `kind` of a handful in the journal.
    dice: Mapping[str, DieStyle]
    # Shown under the party, for what belongs to the whole table.
    aside: Callable[[Desk[Any]], Panel] | None = None
    # The same for the players' screen, with no controls.
    players_aside: Callable[[Desk[Any]], Panel] | None = None
    # Whether play establishes facts, which the journal can list.
    has_facts: bool = False


class Game(NamedTuple):
    rules: AnyRuleset
    blurb: str
    accent: Accent
    view: Callable[[], GameView]
    pages: Callable[[], GamePages]
    formats: Callable[[], GameFormats]
