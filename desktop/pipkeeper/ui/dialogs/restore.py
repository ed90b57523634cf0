"""Shows the dialog for restoring a backup of this campaign, or of a deleted or moved one."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store.backups import Backup
from pipkeeper.store.lost_pictures import LostPictures, describe_loss
from pipkeeper.ui.widgets.list_dialog import ListDialog

BackupsWithCampaigns = Iterable[tuple[Backup, AnyCampaign]]

_MOST_NAMED = 5


class RestoreDialog(ListDialog):
    """Lists the open campaign's backups, then the latest of each deleted or moved campaign."""

    def __init__(
        self,
        parent: QWidget,
        backups: BackupsWithCampaigns,
        orphaned: BackupsWithCampaigns,
        restore: Callable[[Backup], object],
    ) -> None:
        super().__init__(
            parent,
            _("Restore a backup"),
            _("The backup opens as a new campaign. No present file is changed."),
        )
        self._restore = restore
        self._backups: list[Backup] = []
        self._lost_pictures = LostPictures()
        for backup, campaign in backups:
            self._add_backup(backup, campaign, backup.occasion)
        for backup, campaign in orphaned:
            self._add_backup(
                backup,
                campaign,
                _("“{campaign}”, which was deleted or moved").format(campaign=campaign.name),
            )
        self.items.setCurrentRow(0)
        self.add_button(pgettext("button", "Restore"), self._restore_chosen, main=True).setEnabled(
            bool(self._backups)
        )

    def _add_backup(self, backup: Backup, campaign: AnyCampaign, about: str) -> None:
        """Add a backup to the list, with its date, session, party and any lost pictures."""
        party = join_list(
            character.display_name for character in campaign.characters if not character.retired
        )
        if party:
            note = _("Session {number}: {names}").format(number=campaign.session, names=party)
        else:
            note = _("Session {number}: no characters").format(number=campaign.session)
        if lost := self._lost_pictures.of(backup):
            note = f"{note}\n{describe_loss(campaign, lost, _MOST_NAMED)}"
        self.add(f"{backup.when}, {about}", note)
        self._backups.append(backup)

    def _restore_chosen(self) -> None:
        """Close the dialog and restore the chosen backup."""
        self.accept()
        self._restore(self._backups[max(self.items.currentRow(), 0)])
