"""Choosing a backup to restore."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import listed
from pipkeeper.store.backups import Backup
from pipkeeper.ui.widgets.list_dialog import ListDialog

Found = Iterable[tuple[Backup, AnyCampaign]]


class RestoreDialog(ListDialog):
    """The open campaign's backups, then the latest of each campaign that has gone."""

    def __init__(
        self, parent: QWidget, own: Found, orphaned: Found, restore: Callable[[Backup], object]
    ) -> None:
        super().__init__(
            parent,
            "Restore a backup",
            "The backup opens as a new campaign. No present file is changed.",
        )
        self._restore = restore
        self._backups: list[Backup] = []
        for backup, campaign in own:
            self._list(backup, campaign, backup.reason)
        for backup, campaign in orphaned:
            self._list(backup, campaign, f"“{campaign.name}”, which was deleted or moved")
        self.items.setCurrentRow(0)
        self.add_button("Restore", self._choose, main=True).setEnabled(bool(self._backups))

    def _list(self, backup: Backup, campaign: AnyCampaign, about: str) -> None:
        party = listed(c.called for c in campaign.characters if not c.retired) or "no characters"
        self.add(f"{backup.when}, {about}", f"Session {campaign.session}: {party}")
        self._backups.append(backup)

    def _choose(self) -> None:
        self.accept()
        self._restore(self._backups[max(self.items.currentRow(), 0)])
