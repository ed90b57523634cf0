"""Choosing a backup to restore."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from pipkeeper.rules.prose import listed
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.backups import Backup, Backups
from pipkeeper.store.rescue import good_backups
from pipkeeper.ui.widgets.list_dialog import ListDialog


class RestoreDialog(ListDialog):
    def __init__(
        self,
        parent: QWidget,
        backups: Backups,
        rulesets: Mapping[str, AnyRuleset],
        restore: Callable[[Backup], object],
    ) -> None:
        super().__init__(
            parent,
            "Restore a backup",
            "The backup opens as a new campaign. The present file is kept as it is.",
        )
        self._restore = restore
        self._backups = []
        for backup, campaign in good_backups(backups, rulesets):
            party = (
                listed(c.called for c in campaign.characters if not c.retired) or "no characters"
            )
            self.add(f"{backup.when}, {backup.reason}", f"Session {campaign.session}: {party}")
            self._backups.append(backup)
        self.items.setCurrentRow(0)
        self.add_button("Restore", self._choose, main=True).setEnabled(bool(self._backups))

    def _choose(self) -> None:
        self.accept()
        self._restore(self._backups[max(self.items.currentRow(), 0)])
