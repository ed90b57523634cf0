"""Shows the import dialog: each sheet as it was read, beside what will be done with it."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from pipkeeper.exchange import import_plan
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.import_plan import ImportChoice, ImportOutcome, ImportPlan
from pipkeeper.play.drafts import SELECTED
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.prose import count_with_noun, shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.sheet import SheetPage
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.transfer.import_report import ImportReport
from pipkeeper.ui.transfer.preview_campaign import PreviewCampaign
from pipkeeper.ui.transfer.read_as_switch import OtherPreview, ReadAsSwitch
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import column, in_frame, in_scroll_area, row, with_stretch
from pipkeeper.ui.widgets.pickers import DropDown
from pipkeeper.ui.widgets.properties import enable_unless, with_accessible_name, with_role

_MOST_LISTED_AT_ONCE = 4
_LARGEST = QSize(1060, 720)


class ImportDialog(Dialog):
    """Previews imported characters on real sheets, to be corrected and then added or merged."""

    def __init__(
        self,
        parent: QWidget,
        controller: AnyController,
        view: GameView,
        formats: GameFormats,
        choices: Sequence[ImportChoice],
        preview: PreviewCampaign,
        as_pages: OtherPreview | None = None,
    ) -> None:
        super().__init__(parent, f"Import {count_with_noun(len(choices), 'character')}", 0)
        self._controller = controller
        self._formats = formats
        self._choices = list(choices)
        self._preview = preview
        preview_controller = preview.controller

        self.people = with_accessible_name(
            with_role(QListWidget(), "index"), "Characters to import"
        )
        self.people.addItems([""] * len(choices))
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.people.currentRowChanged.connect(lambda index: preview_controller.select(index + 1))
        self.fate = DropDown("What to do", self._choose_target)
        self.report = ImportReport(self._set_overruled, self._set_figure_taken)
        body = (
            view.written_sheet(preview_controller, self._character_to_update)
            if view.written_sheet
            else view.sheet(preview_controller)
        )
        self.sheet = SheetPage(preview_controller, body, always_edited=True)
        beside = in_frame(column(self.people, self.fate, in_scroll_area(self.report)))
        beside.setFixedWidth(min(theme.scaled(300), 380))
        about = (
            "This is how it was read. Put anything right on the sheet itself. Undo takes the whole "
            "import back."
        )
        middle = in_frame(with_stretch(row(beside, self.sheet, gap=14), self.sheet))
        switch = [ReadAsSwitch(self, as_pages, as_pages=False)] if as_pages else []
        self.lay_out(*switch, label(about, "muted", wrap=True), middle)
        self.add_cancel()
        self._import_button = self.add_button("Import", self._import, main=True)
        QShortcut(QKeySequence.StandardKey.Undo, self, preview_controller.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, preview_controller.redo)
        preview_controller.changed.connect(self._redraw)
        preview_controller.notice.connect(self.show_error)
        self.finished.connect(lambda _: preview.close())

        self._redraw()
        self.people.setVisible(len(choices) > 1)
        rows = min(len(choices), _MOST_LISTED_AT_ONCE + 0.5)
        self.people.setFixedHeight(round(rows * (self.people.fontMetrics().height() + 15)) + 4)
        self.resize(
            (parent.window().size() - QSize(40, 40)).boundedTo(_LARGEST * theme.scaled(100) / 100)
        )
        first_control = self._import_button if self._import_button.isEnabled() else self.fate
        first_control.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Return in one of the sheet's fields must not end the preview.
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    @property
    def _current_index(self) -> int:
        """Return the index of the imported character whose sheet is shown."""
        return (self._preview.controller.selected or 1) - 1

    def _character_to_update(self) -> AnyCharacter | None:
        """Return the campaign's character that the shown sheet will update, if any."""
        campaign: AnyCampaign = self._controller.campaign
        return campaign.find_character(self._choices[self._current_index].who)

    def _edited_choices(self) -> list[ImportChoice]:
        """Return what to do with each imported character, with any edits made to their sheets."""
        return [
            choice._replace(imported=self._preview.edited_character(index))
            for index, choice in enumerate(self._choices)
        ]

    def _redraw(self) -> None:
        """Plan the import again, and show what it will do with the current character."""
        self.show_error("")
        choices = self._edited_choices()
        campaign = self._controller.campaign
        plan = import_plan.plan_import(campaign, self._formats, choices)
        choice, outcome = choices[self._current_index], plan.outcomes[self._current_index]
        with QSignalBlocker(self.people):
            for index, listed_outcome in enumerate(plan.outcomes):
                self.people.item(index).setText(_list_label(listed_outcome))
            self.people.setCurrentRow(self._current_index)
        others = [
            (character.id, f"Update {shortened(character.display_name, 40)}")
            for character in campaign.characters
        ]
        self.fate.show_choices([(None, "Add as a new character"), *others], choice.who)
        remarks = list(outcome.remarks)
        if outcome.is_new and choice.imported.objection:
            remarks.insert(0, f"{choice.imported.objection} Until then, their pool is empty.")
        if outcome.is_new:
            if import_plan.characters_with_same_name(campaign, choice.imported):
                remarks.append(
                    "To change the one who is already here, choose Update in the box above."
                )
            elif similar := import_plan.find_similar_character(
                campaign, self._formats, choice.imported
            ):
                remarks.append(
                    f"This is much like {similar.display_name}. If "
                    "only the name is new, choose Update "
                    "in the box above."
                )
        self.report.show_outcome(choice, outcome._replace(remarks=remarks))
        self.sheet.redraw()
        # An update leaves the portrait alone.
        self.sheet.portrait.setVisible(outcome.is_new)
        self._import_button.set_label(
            "Import" if any(planned.is_new for planned in plan.outcomes) else "Update"
        )
        enable_unless(self._import_button, why_not(ImportPlan.action, plan))

    def _choose_target(self, who: int | None) -> None:
        """Choose which character the current sheet updates. None adds it as a new one."""
        self._replace_choice(ImportChoice(self._choices[self._current_index].imported, who))

    def _set_overruled(self, on: bool) -> None:
        """Choose whether a sheet that the rules refuse is accepted as a GM correction."""
        self._replace_choice(self._choices[self._current_index]._replace(overruled=on))

    def _set_figure_taken(self, key: str, on: bool) -> None:
        """Choose whether one number is taken from the file, in place of the campaign's."""
        choice = self._choices[self._current_index]
        self._replace_choice(
            choice._replace(taken=choice.taken | {key} if on else choice.taken - {key})
        )

    def _replace_choice(self, choice: ImportChoice) -> None:
        """Replace the choice for the current character, and redraw."""
        self._choices[self._current_index] = choice
        self._redraw()

    def _import(self) -> None:
        """Close the dialog, and import all the characters as one action."""
        controller, formats = self._controller, self._formats
        choices = self._edited_choices()
        first_character_id = (
            import_plan.plan_import(controller.campaign, formats, choices).outcomes[0].who
        )
        self.accept()
        controller.apply_rule(
            lambda campaign: import_plan.plan_import(campaign, formats, choices).action(),
            updates=[SELECTED.to(first_character_id)],
            portraits=import_plan.new_portraits(choices),
            show_notice=True,
        )


def _list_label(outcome: ImportOutcome) -> str:
    """Return an imported character's line in the list: their name and what happens to them."""
    if outcome.obstacle:
        status = "refused"
    elif outcome.is_new:
        status = "new"
    elif outcome.changes:
        status = "update"
    else:
        status = "unchanged"
    checks = f", {len(outcome.remarks)} to check" if outcome.remarks else ""
    return f"{shortened(outcome.name)}: {status}{checks}"
