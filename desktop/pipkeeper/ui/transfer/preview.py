"""The preview of an import: each sheet as it was read, beside what will be done with it."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from pipkeeper.exchange import updating
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.updating import Choice, Outcome, Plan
from pipkeeper.play.drafts import SELECTED
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.prose import counted, shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.sheet import SheetPage
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.transfer.report import Report
from pipkeeper.ui.transfer.waiting import Waiting
from pipkeeper.ui.widgets.basics import (
    allow,
    boxed,
    column,
    label,
    named,
    row,
    scrolled,
    styled,
    wide,
)
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.pickers import Chooser

_MOST_LISTED_AT_ONCE = 4
_LARGEST = QSize(1060, 720)


class ImportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: AnyDesk,
        view: GameView,
        formats: GameFormats,
        choices: Sequence[Choice],
        waiting: Waiting,
    ) -> None:
        super().__init__(parent, f"Import {counted(len(choices), 'character')}", 0)
        self._desk = desk
        self._formats = formats
        self._choices = list(choices)
        self._waiting = waiting
        own = waiting.desk

        self.people = named(styled(QListWidget(), "index"), "Characters to import")
        self.people.addItems([""] * len(choices))
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.people.currentRowChanged.connect(lambda at: own.select(at + 1))
        self.fate = Chooser("What to do", self._choose)
        self.report = Report(self._overrule, self._take)
        body = view.written_sheet(own, self._updated) if view.written_sheet else view.sheet(own)
        self.sheet = SheetPage(own, body)
        beside = boxed(column(self.people, self.fate, scrolled(self.report)))
        beside.setFixedWidth(min(theme.scaled(300), 380))
        about = (
            "This is how it was read. Put anything right on the sheet itself. Undo takes the whole "
            "import back."
        )
        middle = boxed(wide(row(beside, self.sheet, gap=14), self.sheet))
        self.lay_out(label(about, "muted", wrap=True), middle)
        self.add_cancel()
        self._go = self.add_button("Import", self._import, main=True)
        QShortcut(QKeySequence.StandardKey.Undo, self, own.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, own.redo)
        own.changed.connect(self._redraw)
        own.notice.connect(self.complain)
        self.finished.connect(lambda _: waiting.close())

        self._redraw()
        self.people.setVisible(len(choices) > 1)
        rows = min(len(choices), _MOST_LISTED_AT_ONCE + 0.5)
        self.people.setFixedHeight(round(rows * (self.people.fontMetrics().height() + 15)) + 4)
        self.resize(
            (parent.window().size() - QSize(40, 40)).boundedTo(_LARGEST * theme.scaled(100) / 100)
        )
        (self._go if self._go.isEnabled() else self.fate).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Return in one of the sheet's fields must not end the preview.
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    @property
    def _at(self) -> int:
        return (self._waiting.desk.selected or 1) - 1

    def _updated(self) -> AnyCharacter | None:
        campaign: AnyCampaign = self._desk.campaign
        return campaign.find(self._choices[self._at].who)

    def _chosen(self) -> list[Choice]:
        """With the sheets as they have been put right."""
        return [
            choice._replace(arrival=self._waiting.arrival(at))
            for at, choice in enumerate(self._choices)
        ]

    def _redraw(self) -> None:
        self.complain("")
        choices, campaign = self._chosen(), self._desk.campaign
        plan = updating.plan(campaign, self._formats, choices)
        choice, outcome = choices[self._at], plan.outcomes[self._at]
        with QSignalBlocker(self.people):
            for at, own in enumerate(plan.outcomes):
                self.people.item(at).setText(_in_brief(own))
            self.people.setCurrentRow(self._at)
        others = [(own.id, f"Update {shortened(own.called, 40)}") for own in campaign.characters]
        self.fate.show_choices([(None, "Add as a new character"), *others], choice.who)
        remarks = list(outcome.remarks)
        if outcome.is_new and choice.arrival.objection:
            remarks.insert(0, f"{choice.arrival.objection} Until then, their pool is empty.")
        if outcome.is_new and updating.namesakes(campaign, choice.arrival):
            remarks.append("To change the one who is already here, choose Update in the box above.")
        elif outcome.is_new and (
            like := updating.look_alike(campaign, self._formats, choice.arrival)
        ):
            remarks.append(
                f"This is much like {like.called}. If only the name is new, choose Update in the "
                "box above."
            )
        self.report.show_outcome(choice, outcome._replace(remarks=remarks))
        self.sheet.redraw()
        # An update leaves the portrait alone.
        self.sheet.portrait.setVisible(outcome.is_new)
        self._go.set_label("Import" if any(own.is_new for own in plan.outcomes) else "Update")
        allow(self._go, why_not(Plan.action, plan))

    def _choose(self, who: int | None) -> None:
        self._set(Choice(self._choices[self._at].arrival, who))

    def _overrule(self, on: bool) -> None:
        self._set(self._choices[self._at]._replace(overruled=on))

    def _take(self, key: str, on: bool) -> None:
        choice = self._choices[self._at]
        self._set(choice._replace(taken=choice.taken | {key} if on else choice.taken - {key}))

    def _set(self, choice: Choice) -> None:
        self._choices[self._at] = choice
        self._redraw()

    def _import(self) -> None:
        desk, formats, choices = self._desk, self._formats, self._chosen()
        first = updating.plan(desk.campaign, formats, choices).outcomes[0].who
        self.accept()
        desk.do(
            lambda now: updating.plan(now, formats, choices).action(),
            updates=[SELECTED.to(first)],
            portraits=updating.portraits_of(choices),
            tell=True,
        )


def _in_brief(outcome: Outcome) -> str:
    fate = "new" if outcome.is_new else "update" if outcome.changes else "unchanged"
    checks = f", {len(outcome.remarks)} to check" if outcome.remarks else ""
    return f"{shortened(outcome.name)}: {'refused' if outcome.obstacle else fate}{checks}"
