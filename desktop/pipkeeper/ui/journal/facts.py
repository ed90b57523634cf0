"""The list of every fact that play has established."""

from PySide6.QtWidgets import QWidget

from pipkeeper.rules.action import Kind
from pipkeeper.store.journal import Search
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.list_dialog import ListDialog


def show_facts(parent: QWidget, desk: AnyDesk) -> None:
    dialog = ListDialog(
        parent, "Established facts", "All that wagers have made true, newest first."
    )
    for line in desk.file.journal.page(-1, search=Search(kind=Kind.OUTCOME)):
        author = desk.campaign.find(next(iter(line.who), None))
        for fact in () if line.struck else reversed(line.quotes):
            dialog.add(fact, f"{author.called if author else 'Someone'} · Session {line.session}")
    dialog.open_or_say("None yet. Win privilege with a wager to add one.")
