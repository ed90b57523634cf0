"""Carries out the commands that import, export, copy and paste characters and campaigns."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.plain import markdown_to_html
from pipkeeper.exchange.exporting import characters_markdown
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.importing import IMPORT_FILES, Importer
from pipkeeper.exchange.own_json import campaign_json, characters_json
from pipkeeper.exchange.story_markdown import journal_markdown
from pipkeeper.exchange.take_home import SUFFIX, a_file_each, characters_docx
from pipkeeper.exchange.updating import first_choices
from pipkeeper.rules.prose import counted, listed
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import file_name
from pipkeeper.store.snapshot import NO_JOURNAL, Snapshot, write_what_remains
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.transfer.past import PastExportDialog
from pipkeeper.ui.transfer.preview import ImportDialog
from pipkeeper.ui.transfer.waiting import PreviewCampaign
from pipkeeper.ui.widgets.dialogs import (
    confirm,
    pick_files,
    pick_folder,
    pick_new_file,
    tell,
)

FileContent = Callable[[Snapshot], bytes | Iterator[bytes]]

_NOT_IMPORTED = "Nothing was imported"
_NOT_EXPORTED = "Nothing was exported"


class Transfer:
    """Carries out the menu commands for import, export, copy and paste."""

    def __init__(
        self, parent: QWidget, desk: AnyDesk, view: GameView, formats: Mapping[str, GameFormats]
    ) -> None:
        self._view = view
        self._parent = parent
        self._desk = desk
        self._formats = formats
        self._game_formats = formats[desk.rules.key]

    def choose_files(self) -> None:
        """Ask for files of characters, and preview their import."""
        pick_files(
            self._parent,
            "Import characters",
            IMPORT_FILES,
            lambda paths: self.import_files(paths),
            many=True,
        )

    def import_files(self, paths: Sequence[Path]) -> None:
        """Read characters from files, and preview their import."""
        self._preview_import(lambda: self._importer().read_files(paths), update=True)

    def paste(self) -> None:
        """Read characters from the clipboard, and preview their import as new characters."""
        data = QGuiApplication.clipboard().mimeData() or QMimeData()
        self._preview_import(
            lambda: self._importer().read_pasted(data.html(), data.text()), update=False
        )

    def copy(self) -> None:
        """Copy the selected character to the clipboard, as Markdown and as HTML."""
        markdown = self._characters_markdown(whole=False)
        data = QMimeData()
        data.setHtml(markdown_to_html(markdown))
        data.setText(markdown)
        QGuiApplication.clipboard().setMimeData(data)
        self._desk.notice.emit("Copied. Paste it into a document or a message.")

    def export_json(self, whole: bool) -> None:
        """Export the whole campaign, or only the selected character, as JSON."""

        def content(snapshot: Snapshot) -> bytes | Iterator[bytes]:
            """Return the JSON file's content."""
            if whole:
                return campaign_json(snapshot)
            return characters_json(snapshot, [snapshot.campaign.character(self._selected_id())])

        self._export_file(whole, "JSON", ".json", content)

    def export_markdown(self, whole: bool) -> None:
        """Export all the characters, or only the selected one, as Markdown."""
        self._export_file(
            whole, "Markdown", ".md", lambda _: self._characters_markdown(whole).encode()
        )

    def export_journal(self) -> None:
        """Export the journal as Markdown."""

        def content(snapshot: Snapshot) -> bytes:
            """Return the journal as the content of a Markdown file."""
            return journal_markdown(snapshot).encode()

        self._export_file(True, "Markdown", ".md", content, " journal")

    def export_past(self) -> None:
        """Ask for an earlier session and a format, and export the campaign as it was then."""

        def party_markdown(snapshot: Snapshot) -> bytes:
            return characters_markdown(self._game_formats, snapshot.campaign.characters).encode()

        def party_word_file(snapshot: Snapshot) -> bytes:
            return characters_docx(
                self._game_formats, snapshot.campaign, snapshot.campaign.characters
            )

        def export(format_name: str, suffix: str, content: FileContent, snapshot: Snapshot) -> None:
            """Export an earlier session in one format, or say that its party was empty."""
            session = snapshot.campaign.session
            if content is campaign_json or snapshot.campaign.characters:
                self._export_file(
                    True, format_name, suffix, content, f" session {session}", snapshot
                )
            else:
                tell(self._parent, _NOT_EXPORTED, f"The party was empty in session {session}.")

        formats = {
            "JSON, with everything, secrets too": partial(export, "JSON", ".json", campaign_json),
            "Word, the party": partial(export, "Word", SUFFIX, party_word_file),
            "Markdown, the party": partial(export, "Markdown", ".md", party_markdown),
        }
        self._desk.save()
        try:
            past = self._desk.past()
        except FileProblem as problem:
            tell(self._parent, _NOT_EXPORTED, f"{problem}.")
            return
        if len(past.moments) > 1:
            PastExportDialog(self._parent, past, formats).open()
        else:
            tell(self._parent, _NOT_EXPORTED, "The journal has no earlier session.")

    def take_home(self) -> None:
        """Export the selected character's sheet as a Word file."""

        def content(snapshot: Snapshot) -> bytes:
            """Return the selected character's sheet as the content of a Word file."""
            campaign = snapshot.campaign
            return characters_docx(
                self._game_formats, campaign, [campaign.character(self._selected_id())]
            )

        self._export_file(False, "Word", SUFFIX, content)

    def take_party_home(self) -> None:
        """Ask for a folder, and save each character's sheet there as a Word file."""
        pick_folder(
            self._parent,
            "Choose a folder for the sheets",
            lambda folder: self._save_sheet_files(folder),
        )

    def _save_sheet_files(self, folder: Path) -> None:
        """Save a Word file for each character in a folder, asking before any is replaced."""
        campaign = self._desk.campaign
        present = [character for character in campaign.characters if not character.retired]
        files = a_file_each(folder, present or campaign.characters)

        def write_sheets() -> None:
            for saved_count, (path, character) in enumerate(files.items()):
                try:
                    write_file(path, characters_docx(self._game_formats, campaign, [character]))
                except FileProblem as problem:
                    title = f"{counted(saved_count, 'sheet')} of {len(files)} could be saved"
                    tell(self._parent, title if saved_count else _NOT_EXPORTED, f"{problem}.")
                    return
            self._desk.notice.emit(f"Saved {counted(len(files), 'sheet')} in {folder}")

        if existing := [path.name for path in files if os.path.lexists(path)]:
            names = listed(
                existing if len(existing) <= 6 else [*existing[:5], f"{len(existing) - 5} more"]
            )
            warning = f"The folder already has {names}. Anything written there would be lost."
            confirm(
                self._parent, "Replace the older sheets?", warning, "Replace them", write_sheets
            )
        else:
            write_sheets()

    def _preview_import(self, read: Callable[[], list[Arrival]], update: bool) -> None:
        """Read characters and open the import dialog, or say why they cannot be read."""
        desk = self._desk
        try:
            arrivals = read()
            preview = PreviewCampaign(desk, arrivals)
        except FileProblem as problem:
            tell(self._parent, _NOT_IMPORTED, f"{problem}.")
        except Unreadable as error:
            tell(self._parent, _NOT_IMPORTED, f"The clipboard cannot be used: {error}.")
        else:
            choices = first_choices(desk.campaign, arrivals, update)
            ImportDialog(
                self._parent, desk, self._view, self._game_formats, choices, preview
            ).open()

    def _importer(self) -> Importer:
        """Return a reader of characters for this campaign's game and house rules."""
        return Importer(self._formats, self._desk.rules.key, self._desk.campaign.house_rules)

    def _selected_id(self) -> int:
        """Return the selected character's id, or 0."""
        return self._desk.selected or 0

    def _characters_markdown(self, whole: bool) -> str:
        """Return all the characters, or only the selected one, as Markdown."""
        campaign = self._desk.campaign
        return characters_markdown(
            self._game_formats,
            campaign.characters if whole else [campaign.character(self._selected_id())],
        )

    def _export_file(
        self,
        whole: bool,
        format_name: str,
        suffix: str,
        content: FileContent,
        name_suffix: str = "",
        past: Snapshot | None = None,
    ) -> None:
        """Ask for a file name, and write an export of the campaign or one character there."""

        def write_export(path: Path) -> None:
            try:
                lost = write_what_remains(
                    past or self._desk.snapshot(),
                    lambda snapshot: write_file(path, content(snapshot)),
                )
            except FileProblem as problem:
                tell(self._parent, _NOT_EXPORTED, f"{problem}.")
                return
            if lost:
                text = f"{path} is saved. {NO_JOURNAL.format(lost)}"
                tell(self._parent, "The export has no journal", text)
            else:
                self._desk.notice.emit(f"Saved {path}")

        campaign = self._desk.campaign
        title = campaign.name if whole else campaign.character(self._selected_id()).called
        name = file_name(title + name_suffix, suffix)
        pick_new_file(
            self._parent,
            f"Export as {format_name}",
            f"{format_name} (*{suffix})",
            name,
            write_export,
        )
