"""Lists the games, and ties each one's rules to its view, printed pages and file formats.

All but the rules are imported when first used, so that the app starts quickly.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pipkeeper.i18n import N_
from pipkeeper.rules.ashes.ruleset import RULES as ASHES
from pipkeeper.rules.blooded.ruleset import RULES as BLOODED
from pipkeeper.rules.pool.ruleset import RULES as POOL
from pipkeeper.ui.accent import Accent
from pipkeeper.ui.campaign.game import Game, GameView

if TYPE_CHECKING:
    from pipkeeper.exchange.formats import GameFormats
    from pipkeeper.pages.sheets import GamePages


def _load_pool_view() -> GameView:
    from pipkeeper.ui.games.pool.view import VIEW

    return VIEW


def _load_pool_formats() -> GameFormats:
    from pipkeeper.exchange.pool.formats import FORMATS

    return FORMATS


def _load_pool_pages() -> GamePages:
    from pipkeeper.pages.pool import PAGES

    return PAGES


def _load_ashes_view() -> GameView:
    from pipkeeper.ui.games.ashes.view import VIEW

    return VIEW


def _load_ashes_formats() -> GameFormats:
    from pipkeeper.exchange.ashes.formats import FORMATS

    return FORMATS


def _load_ashes_pages() -> GamePages:
    from pipkeeper.pages.ashes import PAGES

    return PAGES


def _load_blooded_view() -> GameView:
    from pipkeeper.ui.games.blooded.view import VIEW

    return VIEW


def _load_blooded_formats() -> GameFormats:
    from pipkeeper.exchange.blooded.formats import FORMATS

    return FORMATS


def _load_blooded_pages() -> GamePages:
    from pipkeeper.pages.blooded import PAGES

    return PAGES


GAMES = {
    game.rules.key: game
    for game in (
        Game(
            POOL,
            N_("Fifty words make a hero. Wager dice from your pool, and any 1 wins the moment."),
            Accent(on_light="#1d6459", on_dark="#7fd0bf", felt="#22695a"),
            _load_pool_view,
            _load_pool_pages,
            _load_pool_formats,
        ),
        Game(
            ASHES,
            N_("The world has ended. Every power you reach for helps you win, and wears you away."),
            Accent(on_light="#a23f14", on_dark="#f5a877", felt="#515c68"),
            _load_ashes_view,
            _load_ashes_pages,
            _load_ashes_formats,
        ),
        Game(
            BLOODED,
            N_("Nobles, romance and revenge. Set dice aside, reach ten, and say what is true."),
            Accent(on_light="#8f1d42", on_dark="#f2a2b8", felt="#7a2238"),
            _load_blooded_view,
            _load_blooded_pages,
            _load_blooded_formats,
        ),
    )
}
RULESETS = {key: game.rules for key, game in GAMES.items()}
