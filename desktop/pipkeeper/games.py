"""The one list of games. Panels and pages load when first used, so commands start quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pipkeeper.rules.pool.ruleset import RULES as POOL
from pipkeeper.ui.game import Accent, Game, GameView

if TYPE_CHECKING:
    from pipkeeper.pages.sheets import GamePages


def _pool_view() -> GameView:
    from pipkeeper.ui.pool.view import VIEW

    return VIEW


def _pool_pages() -> GamePages:
    from pipkeeper.pages.pool import PAGES

    return PAGES


GAMES = {
    game.rules.key: game
    for game in (
        Game(
            POOL,
            "Fifty words make a hero. Wager dice from your pool, and any 1 wins the moment.",
            Accent(on_light="#1d6459", on_dark="#7fd0bf", felt="#22695a"),
            _pool_view,
            _pool_pages,
        ),
    )
}
RULESETS = {key: game.rules for key, game in GAMES.items()}
