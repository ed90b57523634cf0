"""Shows the preview of notes or an adventure: each page as it will arrive, and what it changes."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.exchange import adventure_preview as wording
from pipkeeper.exchange.adventure.contents import Adventure
from pipkeeper.exchange.adventure.plan import AdventurePlan, NoteOutcome, plan_adventure
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.i18n import _, pgettext
from pipkeeper.play.notebook import updates_to_open_notebook
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.notebook_page import PAGE_KINDS, PageKind, page_kind_name
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import why_not
from pipkeeper.store.errors import FileProblem
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.transfer.page_preview import PagePreview
from pipkeeper.ui.transfer.read_as_switch import OtherPreview, ReadAsSwitch
from pipkeeper.ui.transfer.tick_list import TickList, TickRow
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.pickers import CheckBox, DropDown
from pipkeeper.ui.widgets.properties import enable_unless

# Reads the same files again, splitting these. It returns None if the user cancels.
ReadAgain = Callable[[Collection[str]], Adventure | None]

_LARGEST = QSize(1060, 720)
# A page's row has its note's source as its key, and a character's row its place among them.
_REMARKS_ROW = ("remarks",)


class PagesDialog(Dialog):
    """Previews an adventure's pages and characters, to be chosen among and then imported."""

    def __init__(
        self,
        parent: QWidget,
        controller: AnyController,
        formats: GameFormats,
        adventure: Adventure,
        read_again: ReadAgain,
        as_characters: OtherPreview | None = None,
    ) -> None:
        super().__init__(parent, _("Import “{name}”").format(name=shortened(adventure.name, 50)), 0)
        self._controller = controller
        self._formats = formats
        self._adventure = adventure
        self._read_again = read_again
        self._left_out: set[object] = set()
        self._kinds: dict[str, PageKind] = {}
        self._split_files: frozenset[str] = frozenset()

        self._summary = label(role="muted", wrap=True)
        self._warning = label(role="warning", wrap=True)
        self._filter = DropDown(_("Which pages"), lambda _filter: self._show_list())
        self._tick_all = Button("", self._tick_or_untick_listed, "quiet")
        self._list = TickList(_("Pages to import"), lambda key, on: self._tick([key], on))
        self._list.currentRowChanged.connect(self._show_chosen)
        self._title = ElidedLabel("title")
        self._kind = DropDown(_("Kind of page"), self._set_kind)
        self._kind.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._split = CheckBox(_("Split at its headings"), self._set_split)
        self._preview = PagePreview()

        tools = in_frame(with_stretch(row(self._filter, self._tick_all), self._filter))
        beside = in_frame(column(tools, self._list))
        beside.setFixedWidth(min(theme.scaled(300), 400))
        heading = with_stretch(row(self._title, self._split, self._kind, gap=12), self._title)
        page = in_frame(column(heading, self._preview))
        middle = in_frame(with_stretch(row(beside, page, gap=14), page))
        switch = [ReadAsSwitch(self, as_characters, as_pages=True)] if as_characters else []
        self.lay_out(*switch, self._summary, middle, self._warning)
        self.add_cancel()
        self._import_button = self.add_button(pgettext("button", "Import"), self._import, main=True)

        self._redraw()
        self._list.setCurrentRow(int(bool(self._plan.remarks and adventure.notes)))
        self.resize(
            (parent.window().size() - QSize(40, 40)).boundedTo(_LARGEST * theme.scaled(100) / 100)
        )
        self._list.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._warning.isVisible():
            # One stray Return must not replace edits, so it only goes to the button.
            self._import_button.setFocus()
        else:
            super().keyPressEvent(event)

    def _planned(self, campaign: AnyCampaign) -> AdventurePlan:
        """Return what the import would do to a campaign, given the choices made so far."""
        characters = tuple(
            imported
            for index, imported in enumerate(self._adventure.characters)
            if index not in self._left_out
        )
        return plan_adventure(
            campaign,
            self._controller.rules,
            self._adventure._replace(characters=characters),
            {key for key in self._left_out if isinstance(key, str)},
            self._kinds,
        )

    def _redraw(self) -> None:
        """Plan the import again, and show what it will do."""
        self.show_error("")
        plan = self._plan = self._planned(self._controller.campaign)
        self._outcomes: dict[object, NoteOutcome] = {one.note.source: one for one in plan.outcomes}
        self._summary.setText(wording.summary_of(plan))
        warning = wording.warning_of(plan, self._controller.campaign)
        show_or_hide_text(self._warning, warning)
        self._import_button.set_label(
            _("Import and replace my edits") if warning else pgettext("button", "Import")
        )
        enable_unless(self._import_button, why_not(AdventurePlan.action, plan))
        self._filter.show_choices(wording.filter_choices(plan), self._filter.value())
        self._show_list()

    def _show_list(self) -> None:
        """List the pages that the filter admits or, with none, the remarks and characters too."""
        chosen: wording.PageFilter | None = self._filter.value()
        rows = [
            TickRow(
                key,
                outcome.page.display_title,
                wording.row_details(outcome),
                not outcome.is_left_out,
                wording.replaces_edits(outcome),
            )
            for key, outcome in self._outcomes.items()
            if chosen is None or wording.FILTERS[chosen](outcome)
        ]
        if chosen is None:
            rows += map(self._character_row, range(len(self._adventure.characters)))
            if remarks := self._plan.remarks:
                details = wording.to_check(len(remarks))
                rows.insert(0, TickRow(_REMARKS_ROW, _("What is not imported"), details, None))
        self._list.show_rows(rows)
        self._tick_all.set_label(_("Tick all") if self._has_unticked_rows() else _("Untick all"))
        self._show_chosen()

    def _character_row(self, index: int) -> TickRow:
        imported = self._adventure.characters[index]
        joins = any(imported is joining for joining in self._plan.joining)
        can_join = joins or index in self._left_out
        if joins:
            details = _("Ready-made character · joins the party")
        elif can_join:
            details = _("Ready-made character · left out")
        elif self._adventure.game == self._controller.rules.key:
            details = _("Ready-made character · here already")
        else:
            details = _("Ready-made character · for another game")
        return TickRow(index, imported.character.display_name, details, joins if can_join else None)

    def _show_chosen(self) -> None:
        """Show the chosen page, character or remarks."""
        key = self._list.current_key
        outcome = self._outcomes.get(key)
        self._title.setText("" if key is None else self._list.rows[self._list.currentRow()].title)
        self._kind.setVisible(outcome is not None)
        self._split.setVisible(outcome is not None and outcome.note.can_split)
        if outcome:
            page = outcome.page
            self._kind.show_choices(
                [(kind, page_kind_name(kind)) for kind in PAGE_KINDS], page.kind
            )
            self._split.setChecked(outcome.note.file in self._split_files)
            figures = self._controller.rules.page_figures(page)
            self._preview.show_page(
                page,
                lambda key: outcome.note.pictures.get(key) or self._controller.portrait(key),
                wording.facts_of(outcome, figures),
                [*filter(None, [wording.fate_of(outcome)]), *outcome.remarks],
            )
        elif isinstance(key, int):
            character = self._adventure.characters[key].character
            if self._adventure.game == self._controller.rules.key:
                self._preview.show_sheet(characters_markdown(self._formats, [character]))
            else:
                self._preview.show_sentences([_("This character is for another game.")])
        else:
            self._preview.show_sentences(self._plan.remarks)

    def _has_unticked_rows(self) -> bool:
        return any(listed.is_ticked is False for listed in self._list.rows)

    def _tick_or_untick_listed(self) -> None:
        keys = [listed.key for listed in self._list.rows if listed.is_ticked is not None]
        self._tick(keys, self._has_unticked_rows())

    def _tick(self, keys: Collection[object], on: bool) -> None:
        """Take these rows into the import, or leave them out."""
        self._left_out = self._left_out - set(keys) if on else self._left_out | set(keys)
        self._redraw()

    def _set_kind(self, kind: PageKind) -> None:
        self._kinds[self._outcomes[self._list.current_key].note.source] = kind
        self._redraw()

    def _set_split(self, on: bool) -> None:
        """Read the chosen page's file again, as a page for each heading or as one page."""
        file = self._outcomes[self._list.current_key].note.file
        files = self._split_files | {file} if on else self._split_files - {file}
        try:
            adventure = self._read_again(files)
        except FileProblem as problem:
            self.show_error(str(problem))
            adventure = None
        if adventure is None:
            self._split.setChecked(not on)
            return
        self._adventure, self._split_files = adventure, files
        self._redraw()
        sources = {note.source for note in adventure.notes if note.file == file}
        places = (index for index, listed in enumerate(self._list.rows) if listed.key in sources)
        self._list.setCurrentRow(next(places, 0))

    def _import(self) -> None:
        """Close the dialog, import all that is ticked as one action, and list the pages."""
        self.accept()
        is_imported = self._controller.apply_rule(
            lambda campaign: self._planned(campaign).action(),
            portraits=self._plan.pictures,
            show_notice=True,
        )
        if is_imported:
            self._controller.change_drafts(*updates_to_open_notebook(self._controller.situation))
