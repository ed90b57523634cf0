"""Defines what each game must give the window. Importing it loads no Qt and no game's panels."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.ui.accent import Accent

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from pipkeeper.exchange.formats import GameFormats
    from pipkeeper.pages.sheets import GamePages
    from pipkeeper.play.stage import AnyStage, GamePlay
    from pipkeeper.play.teaching import Teaching
    from pipkeeper.ui.campaign.panels import SheetBody, StagePanel
    from pipkeeper.ui.controller import Controller
    from pipkeeper.ui.widgets.panel import Panel


class GameView(NamedTuple):
    """Holds one game's stages, teaching, and the makers of its sheet and panels."""

    play: GamePlay
    sheet: Callable[[Controller[Any]], SheetBody]
    teaching: Teaching
    # Given the sheet, returns the widgets for each step of making a character, by the step's key.
    making_fields: Callable[[Any], Mapping[str, Sequence[QWidget]]]
    # The panel that draws each kind of stage.
    panels: Mapping[type[AnyStage], Callable[[Controller[Any], Any], StagePanel[Any]]]
    # Shown under the party, for what belongs to the whole table.
    aside: Callable[[Controller[Any]], Panel] | None = None
    # The same for the players' screen, with no controls.
    players_aside: Callable[[Controller[Any]], Panel] | None = None
    # Whether play establishes facts, which the journal can list.
    has_facts: bool = False
    # In place of `sheet` in an import's preview. It can ask whom the file is to update.
    written_sheet: (
        Callable[[Controller[Any], Callable[[], AnyCharacter | None]], SheetBody] | None
    ) = None


class Game(NamedTuple):
    """Holds one game's rules and colours, and loads its view, pages and formats on demand."""

    rules: AnyRuleset
    # In English, marked for translation.
    blurb: str
    accent: Accent
    view: Callable[[], GameView]
    pages: Callable[[], GamePages]
    formats: Callable[[], GameFormats]
