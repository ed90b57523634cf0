"""Carries out the commands that import, export, copy and paste characters and campaigns."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.plain_text import markdown_to_html
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.import_plan import default_choices
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.importer import IMPORT_FILES, Importer
from pipkeeper.exchange.pipkeeper_json import campaign_json, characters_json
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.exchange.story_markdown import journal_markdown
from pipkeeper.exchange.word_export import DOCX_SUFFIX, characters_docx, docx_path_for_each
from pipkeeper.rules.prose import count_with_noun, join_list
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import file_name
from pipkeeper.store.snapshot import NO_JOURNAL, Snapshot, write_what_remains
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.transfer.import_dialog import ImportDialog
from pipkeeper.ui.transfer.past_export_dialog import PastExportDialog
from pipkeeper.ui.transfer.preview_campaign import PreviewCampaign
from pipkeeper.ui.widgets.dialogs import (
    confirm,
    pick_files,
    pick_folder,
    pick_new_file,
    show_message_box,
)

FileContent = Callable[[Snapshot], bytes | Iterator[bytes]]

_NOT_IMPORTED = "Nothing was imported"
_NOT_EXPORTED = "Nothing was exported"


class TransferCommands:
    """Carries out the menu commands for import, export, copy and paste."""

    def __init__(
        self,
        parent: QWidget,
        controller: AnyController,
        view: GameView,
        formats: Mapping[str, GameFormats],
    ) -> None:
        self._view = view
        self._parent = parent
        self._controller = controller
        self._formats = formats
        self._game_formats = formats[controller.rules.key]

    def choose_files_to_import(self) -> None:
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
        self._controller.notice.emit("Copied. Paste it into a document or a message.")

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
                show_message_box(
                    self._parent, _NOT_EXPORTED, f"The party was empty in session {session}."
                )

        formats = {
            "JSON, with everything, secrets too": partial(export, "JSON", ".json", campaign_json),
            "Word, the party": partial(export, "Word", DOCX_SUFFIX, party_word_file),
            "Markdown, the party": partial(export, "Markdown", ".md", party_markdown),
        }
        self._controller.save()
        try:
            past = self._controller.past()
        except FileProblem as problem:
            show_message_box(self._parent, _NOT_EXPORTED, f"{problem}.")
            return
        if len(past.moments) > 1:
            PastExportDialog(self._parent, past, formats).open()
        else:
            show_message_box(self._parent, _NOT_EXPORTED, "The journal has no earlier session.")

    def export_sheet_as_word(self) -> None:
        """Export the selected character's sheet as a Word file."""

        def content(snapshot: Snapshot) -> bytes:
            """Return the selected character's sheet as the content of a Word file."""
            campaign = snapshot.campaign
            return characters_docx(
                self._game_formats, campaign, [campaign.character(self._selected_id())]
            )

        self._export_file(False, "Word", DOCX_SUFFIX, content)

    def export_party_as_word(self) -> None:
        """Ask for a folder, and save each character's sheet there as a Word file."""
        pick_folder(
            self._parent,
            "Choose a folder for the sheets",
            lambda folder: self._save_sheet_files(folder),
        )

    def _save_sheet_files(self, folder: Path) -> None:
        """Save a Word file for each character in a folder, asking before any is replaced."""
        campaign = self._controller.campaign
        present = [character for character in campaign.characters if not character.retired]
        files = docx_path_for_each(folder, present or campaign.characters)

        def write_sheets() -> None:
            for saved_count, (path, character) in enumerate(files.items()):
                try:
                    write_file(path, characters_docx(self._game_formats, campaign, [character]))
                except FileProblem as problem:
                    title = (
                        f"{count_with_noun(saved_count, 'sheet')} of {len(files)} could be saved"
                    )
                    show_message_box(
                        self._parent, title if saved_count else _NOT_EXPORTED, f"{problem}."
                    )
                    return
            self._controller.notice.emit(
                f"Saved {count_with_noun(len(files), 'sheet')} in {folder}"
            )

        if existing := [path.name for path in files if os.path.lexists(path)]:
            names = join_list(
                existing if len(existing) <= 6 else [*existing[:5], f"{len(existing) - 5} more"]
            )
            warning = f"The folder already has {names}. Anything written there would be lost."
            confirm(
                self._parent, "Replace the older sheets?", warning, "Replace them", write_sheets
            )
        else:
            write_sheets()

    def _preview_import(self, read: Callable[[], list[ImportedCharacter]], update: bool) -> None:
        """Read characters and open the import dialog, or say why they cannot be read."""
        controller = self._controller
        try:
            imported_characters = read()
            preview = PreviewCampaign(controller, imported_characters)
        except FileProblem as problem:
            show_message_box(self._parent, _NOT_IMPORTED, f"{problem}.")
        except Unreadable as error:
            show_message_box(self._parent, _NOT_IMPORTED, f"The clipboard cannot be used: {error}.")
        else:
            choices = default_choices(controller.campaign, imported_characters, update)
            ImportDialog(
                self._parent, controller, self._view, self._game_formats, choices, preview
            ).open()

    def _importer(self) -> Importer:
        """Return a reader of characters for this campaign's game and house rules."""
        return Importer(
            self._formats, self._controller.rules.key, self._controller.campaign.house_rules
        )

    def _selected_id(self) -> int:
        """Return the selected character's id, or 0."""
        return self._controller.selected or 0

    def _characters_markdown(self, whole: bool) -> str:
        """Return all the characters, or only the selected one, as Markdown."""
        campaign = self._controller.campaign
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
                    past or self._controller.snapshot(),
                    lambda snapshot: write_file(path, content(snapshot)),
                )
            except FileProblem as problem:
                show_message_box(self._parent, _NOT_EXPORTED, f"{problem}.")
                return
            if lost:
                text = f"{path} is saved. {NO_JOURNAL.format(lost)}"
                show_message_box(self._parent, "The export has no journal", text)
            else:
                self._controller.notice.emit(f"Saved {path}")

        campaign = self._controller.campaign
        title = campaign.name if whole else campaign.character(self._selected_id()).display_name
        name = file_name(title + name_suffix, suffix)
        pick_new_file(
            self._parent,
            f"Export as {format_name}",
            f"{format_name} (*{suffix})",
            name,
            write_export,
        )
