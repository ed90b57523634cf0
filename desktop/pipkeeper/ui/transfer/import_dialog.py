"""Shows the import dialog: the file's text, the sheet read from it, and what will be done."""

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from pipkeeper.exchange import import_plan
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.import_plan import ImportChoice, ImportOutcome, ImportPlan
from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.play.drafts import SELECTED
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.sheet import SheetPage
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.transfer.file_pane import FilePane
from pipkeeper.ui.transfer.import_report import ImportReport
from pipkeeper.ui.transfer.preview_campaign import PreviewCampaign
from pipkeeper.ui.transfer.read_as_switch import OtherPreview, ReadAsSwitch
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.layouts import column, in_frame, in_scroll_area, row, with_stretch
from pipkeeper.ui.widgets.pickers import DropDown
from pipkeeper.ui.widgets.properties import enable_unless, with_accessible_name, with_role

_MOST_LISTED_AT_ONCE = 4
_LIST_MARGINS = 36
_LARGEST = QSize(1400, 860)
_LARGEST_WITHOUT_TEXT = QSize(1060, 720)


class ImportDialog(Dialog):
    """Previews imported characters on real sheets, to be corrected and then added or merged."""

    def __init__(
        self,
        parent: QWidget,
        controller: AnyController,
        view: GameView,
        formats: GameFormats,
        preview: PreviewCampaign,
        as_pages: OtherPreview | None = None,
        *,
        update: bool,
    ) -> None:
        """With `update`, a sheet with the name of someone in the party updates them at first."""
        super().__init__(parent, "", 0)
        self._controller = controller
        self._formats = formats
        self._update = update
        # What the user has chosen, by the key of the character. The others get the default.
        self._chosen: dict[tuple[int, int], ImportChoice] = {}
        self._preview = preview
        preview_controller = preview.controller

        self.people = with_accessible_name(
            with_role(QListWidget(), "index"), _("Characters to import")
        )
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.people.setWordWrap(True)
        self.people.currentRowChanged.connect(lambda index: preview_controller.select(index + 1))
        self.fate = DropDown(_("What to do"), self._choose_target)
        self.report = ImportReport(self._set_overruled, self._set_figure_taken)
        body = (
            view.written_sheet(preview_controller, self._character_to_update)
            if view.written_sheet
            else view.sheet(preview_controller)
        )
        self.sheet = SheetPage(preview_controller, body, always_edited=True)
        self.file = FilePane(preview, formats)
        beside = in_frame(column(self.people, self.fate, in_scroll_area(self.report)))
        beside.setFixedWidth(_side_width())
        panes = row(self.file, self.sheet, beside, gap=14)
        panes.setStretchFactor(self.file, 7)
        panes.setStretchFactor(self.sheet, 10)
        switch = [ReadAsSwitch(self, as_pages, as_pages=False)] if as_pages else []
        self.lay_out(*switch, in_frame(panes))
        self._put_beside_buttons(self.file.hint)
        self.add_cancel()
        self._import_button = self.add_button(_("Import"), self._import, main=True)
        QShortcut(QKeySequence.StandardKey.Undo, self, preview_controller.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, preview_controller.redo)
        preview_controller.changed.connect(self._redraw)
        preview_controller.notice.connect(self.show_error)
        self.finished.connect(lambda _result: preview.close())

        self._redraw()
        # A sheet that would lose something is the one to see first.
        outcomes = import_plan.plan_import(
            controller.campaign, formats, self._edited_choices()
        ).outcomes
        if losing := [index for index, outcome in enumerate(outcomes) if outcome.losses]:
            preview_controller.select(losing[0] + 1)
        has_text = any(source.file for source in preview.reading.sources)
        largest = (_LARGEST if has_text else _LARGEST_WITHOUT_TEXT) * theme.scaled(100) / 100
        self.resize((parent.window().size() - QSize(40, 40)).boundedTo(largest))
        first_control = (
            self._import_button if self._import_button.isEnabled() and not losing else self.fate
        )
        first_control.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Return in one of the sheet's fields must not end the preview.
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _put_beside_buttons(self, hint: QWidget) -> None:
        """Put a hint in the row of the buttons, so that it takes no height from the sheet."""
        layout = self.layout()
        assert layout
        layout.removeWidget(self.buttons)
        layout.addWidget(in_frame(with_stretch(row(hint, self.buttons), hint)))

    @property
    def _current_index(self) -> int:
        """Return the index of the imported character whose sheet is shown."""
        return self._preview.selected_index

    def _character_to_update(self) -> AnyCharacter | None:
        """Return the campaign's character that the shown sheet will update, if any."""
        campaign: AnyCampaign = self._controller.campaign
        return campaign.find_character(self._choice.who)

    @property
    def _choice(self) -> ImportChoice:
        """Return what is to be done with the character whose sheet is shown."""
        return self._choices()[self._current_index]

    def _choices(self) -> list[ImportChoice]:
        """Return what to do with each character as they were read: as chosen, or by default."""
        read = self._preview.reading.characters
        imported = [one.imported for one in read]
        defaults = import_plan.default_choices(self._controller.campaign, imported, self._update)
        return [
            self._chosen.get(one.key, default) for one, default in zip(read, defaults, strict=True)
        ]

    def _edited_choices(self) -> list[ImportChoice]:
        """Return what to do with each imported character, with any edits made to their sheets."""
        pairs = zip(self._choices(), self._preview.edited_characters(), strict=True)
        return [choice._replace(imported=edited) for choice, edited in pairs]

    def _show_people(self, plan: ImportPlan) -> None:
        """List the characters if there are several, and count them in the title."""
        count = len(plan.outcomes)
        title = ngettext("Import {count} character", "Import {count} characters", count)
        self.setWindowTitle(title.format(count=count))
        with QSignalBlocker(self.people):
            if self.people.count() != count:
                self.people.clear()
                self.people.addItems([""] * count)
            for index, outcome in enumerate(plan.outcomes):
                self.people.item(index).setText(_list_label(outcome))
            self.people.setCurrentRow(self._current_index)
        self.people.setVisible(count > 1)
        metrics = QFontMetrics(theme.font(14))
        room = QRect(0, 0, _side_width() - _LIST_MARGINS, 0)
        heights = []
        for item in map(self.people.item, range(count)):
            words = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, item.text())
            heights.append(words.height() + 15)
            item.setSizeHint(QSize(10, heights[-1]))
        # Half a row shows that there are more.
        half_row = metrics.height() if count > _MOST_LISTED_AT_ONCE else 0
        self.people.setFixedHeight(sum(heights[:_MOST_LISTED_AT_ONCE]) + half_row + 4)

    def _redraw(self) -> None:
        """Plan the import again, and show what it will do with the current character."""
        self.show_error("")
        choices = self._edited_choices()
        campaign = self._controller.campaign
        plan = import_plan.plan_import(campaign, self._formats, choices)
        choice, outcome = choices[self._current_index], plan.outcomes[self._current_index]
        self._show_people(plan)
        others = [
            (character.id, _("Update {name}").format(name=shortened(character.display_name, 40)))
            for character in campaign.characters
        ]
        self.fate.show_choices([(None, _("Add as a new character")), *others], choice.who)
        remarks = list(outcome.remarks)
        if outcome.is_new and choice.imported.objection:
            remarks.insert(
                0, join_sentences(choice.imported.objection, _("Until then, their pool is empty."))
            )
        if outcome.is_new:
            if import_plan.characters_with_same_name(campaign, choice.imported):
                remarks.append(
                    _("To change the one who is already here, choose Update in the box above.")
                )
            elif similar := import_plan.find_similar_character(
                campaign, self._formats, choice.imported
            ):
                remarks.append(
                    _(
                        "This is much like {name}. If only the name is new, choose Update in the "
                        "box above."
                    ).format(name=similar.display_name)
                )
        self.report.show_outcome(choice, outcome._replace(remarks=remarks))
        self.sheet.redraw()
        self.file.redraw()
        # An update leaves the portrait alone.
        self.sheet.portrait.setVisible(outcome.is_new)
        adds = any(planned.is_new for planned in plan.outcomes)
        if any(planned.losses for planned in plan.outcomes):
            self._import_button.set_label(_("Import anyway") if adds else _("Update anyway"))
        else:
            self._import_button.set_label(_("Import") if adds else _("Update"))
        enable_unless(self._import_button, why_not(ImportPlan.action, plan))

    def _choose_target(self, who: int | None) -> None:
        """Choose which character the current sheet updates. None adds it as a new one."""
        self._replace_choice(ImportChoice(self._choice.imported, who))

    def _set_overruled(self, on: bool) -> None:
        """Choose whether a sheet that the rules refuse is accepted as a GM correction."""
        self._replace_choice(self._choice._replace(overruled=on))

    def _set_figure_taken(self, key: str, on: bool) -> None:
        """Choose whether one number is taken from the file, in place of the campaign's."""
        choice = self._choice
        self._replace_choice(
            choice._replace(taken=choice.taken | {key} if on else choice.taken - {key})
        )

    def _replace_choice(self, choice: ImportChoice) -> None:
        """Replace the choice for the current character, and redraw."""
        self._chosen[self._preview.selected.key] = choice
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


def _side_width() -> int:
    return min(theme.scaled(236), 340)


def _list_label(outcome: ImportOutcome) -> str:
    """Return an imported character's line in the list: their name and what happens to them."""
    if outcome.obstacle:
        line = pgettext("imported character", "{name}: refused")
    elif outcome.is_new:
        line = pgettext("imported character", "{name}: new")
    elif outcome.losses:
        line = pgettext("imported character", "{name}: loses something")
    elif outcome.changes:
        line = pgettext("imported character", "{name}: update")
    else:
        line = pgettext("imported character", "{name}: unchanged")
    count = len(outcome.remarks)
    checks = ngettext("{count} to check", "{count} to check", count).format(count=count)
    return line.format(name=shortened(outcome.name)) + (f", {checks}" if count else "")
