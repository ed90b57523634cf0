"""Opens the menus' dialogs. Each is loaded when it is first wanted, to keep the start quick."""

from pipkeeper.ui.campaign.view import CampaignView


def print_pages(view: CampaignView) -> None:
    """Open the dialog for printing or saving a PDF."""
    from pipkeeper.ui.dialogs.printing import PrintDialog

    PrintDialog(view, view.controller, view.game.pages()).open()


def print_chronicle(view: CampaignView) -> None:
    """Open the dialog for printing, at the chronicle."""
    from pipkeeper.ui.dialogs.printing import PrintDialog

    PrintDialog(view, view.controller, view.game.pages(), what="chronicle").open()


def rename(view: CampaignView) -> None:
    """Open the dialog that renames the campaign."""
    from pipkeeper.ui.dialogs.rule_dialogs import RenameDialog

    RenameDialog(view, view.controller).open()


def house_rules(view: CampaignView) -> None:
    """Open the dialog that sets the house rules."""
    from pipkeeper.ui.dialogs.rule_dialogs import HouseRulesDialog

    HouseRulesDialog(view, view.controller).open()


def correct(view: CampaignView, on_paper: bool = False) -> None:
    """Open the dialog for a GM correction."""
    from pipkeeper.ui.dialogs.corrections import CorrectionDialog

    CorrectionDialog(view, view.controller, on_paper).open()


def paper_evening(view: CampaignView) -> None:
    """Open the dialog for copying in the figures of an evening that was played on paper."""
    correct(view, on_paper=True)
