"""Starts a new campaign from an adventure, or from a GM's own notes."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pipkeeper.exchange.adventure.contents import Adventure
from pipkeeper.exchange.adventure.plan import plan_adventure
from pipkeeper.i18n import _
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import shortened
from pipkeeper.store.campaign_file import create_campaign
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import campaigns_folder
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.new_campaign import NewCampaignDialog
from pipkeeper.ui.transfer.adventures import read_with_progress
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.dialogs import Dialog, show_message_box
from pipkeeper.ui.widgets.labels import label


def start_from_adventure(
    window: BaseWindow, paths: Sequence[Path], open_campaign: Callable[[Path], object]
) -> None:
    """Read an adventure, ask what it does not say, and make and open a campaign of it."""
    rulesets = {key: game.rules for key, game in window.games.items()}
    try:
        adventure = read_with_progress(window, rulesets, paths)
    except FileProblem as problem:
        show_message_box(window, _("No campaign was started"), str(problem))
        return
    if adventure is None:
        return

    def create(game: str, campaign: AnyCampaign, path: Path) -> None:
        """Write and open the campaign. Pages that need a look go through the preview first."""
        rules = rulesets[game]
        plan = plan_adventure(campaign, rules, adventure)
        has_remarks = plan.remarks or any(outcome.remarks for outcome in plan.outcomes)
        if adventure.game and not has_remarks:
            create_campaign(path, Snapshot(rules, plan.campaign, plan.pictures))
            open_campaign(path)
            return
        create_campaign(path, Snapshot(rules, campaign))
        open_campaign(path)
        if window.view and window.view.controller.path == path.resolve():
            window.transfer_commands().preview_adventure(adventure, paths)

    def ask_for_name(game: str) -> None:
        NewCampaignDialog(
            window,
            window.games[game],
            campaigns_folder(window.home),
            partial(create, game),
            name=adventure.name,
            house_rules=adventure.house_rules,
        ).open()

    if adventure.game:
        ask_for_name(adventure.game)
    else:
        _ask_for_game(window, adventure, ask_for_name)


def _ask_for_game(window: BaseWindow, adventure: Adventure, then: Callable[[str], object]) -> None:
    dialog = Dialog(window, _("Which game will you play?"))

    def choose(game: str) -> None:
        dialog.accept()
        then(game)

    buttons = [
        Button(game.rules.title, partial(choose, key), "second")
        for key, game in window.games.items()
    ]
    about = _("“{name}” does not say which game it is for.").format(
        name=shortened(adventure.name, 50)
    )
    dialog.lay_out(label(about, wrap=True), *buttons)
    dialog.add_cancel()
    buttons[0].setFocus()
    dialog.open()
