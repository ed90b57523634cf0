"""Carries out the commands that import, export, copy and paste characters and campaigns."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pipkeeper.exchange.adventure.contents import Adventure
from pipkeeper.exchange.adventure.judgement import looks_like_note
from pipkeeper.exchange.decoding import MOST_CHARACTERS, Unreadable
from pipkeeper.exchange.documents.plain_text import markdown_to_html
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.imported_character import list_the_first
from pipkeeper.exchange.importer import IMPORT_FILES, Importer, Source
from pipkeeper.exchange.pipkeeper_json import campaign_json, characters_json
from pipkeeper.exchange.preview.corrections import Reading
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.exchange.story_markdown import journal_markdown
from pipkeeper.exchange.word_export import DOCX_SUFFIX, characters_docx, docx_path_for_each
from pipkeeper.i18n import N_, _, ngettext, pgettext
from pipkeeper.rules.prose import join_sentences
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import file_name
from pipkeeper.store.snapshot import NO_JOURNAL, Snapshot, write_what_remains
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.transfer.adventures import export_adventure, read_with_progress
from pipkeeper.ui.transfer.import_dialog import ImportDialog
from pipkeeper.ui.transfer.note_files import is_folder_or_zip, is_text, may_hold_pages, pick_notes
from pipkeeper.ui.transfer.pages_dialog import PagesDialog
from pipkeeper.ui.transfer.past_export_dialog import PastExportDialog
from pipkeeper.ui.transfer.preview_campaign import PreviewCampaign
from pipkeeper.ui.transfer.read_as_switch import OtherPreview
from pipkeeper.ui.widgets.dialogs import (
    confirm,
    pick_files,
    pick_folder,
    pick_new_file,
    show_message_box,
)

FileContent = Callable[[Snapshot], bytes | Iterator[bytes]]

_NOT_IMPORTED = N_("Nothing was imported")
_NOT_EXPORTED = N_("Nothing was exported")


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
            _("Import characters"),
            _(IMPORT_FILES),
            lambda paths: self.import_files(paths),
            many=True,
        )

    def choose_notes_to_import(self, *, folder: bool) -> None:
        """Ask for a folder, or for notes and zips, and preview their import as pages."""
        pick_notes(self._parent, _("Import notes"), self._import_notes, folder=folder)

    def import_dropped(self, paths: Sequence[Path]) -> None:
        """Preview files as pages if any seems to be a note or a folder, or else as characters."""
        if not any(map(self._seems_to_hold_notes, paths)):
            self.import_files(paths)
        elif others := [path.name for path in paths if not may_hold_pages(path)]:
            text = _(
                "{file} cannot be read as a page, and the other files look like notes. Drop "
                "notes and characters separately."
            ).format(file=others[0])
            show_message_box(self._parent, _(_NOT_IMPORTED), text)
        else:
            self._import_notes(paths)

    def import_files(self, paths: Sequence[Path]) -> None:
        """Read characters from files, and preview their import."""
        choices = {_("Read as notebook pages"): partial(self._import_notes, paths)}
        self._open_preview(
            partial(self._preview_of_characters, paths), choices if _may_be_either(paths) else {}
        )

    def preview_adventure(self, adventure: Adventure, paths: Sequence[Path]) -> None:
        """Preview the import of an adventure that was read from these paths."""
        self._pages_dialog(adventure, paths, None).open()

    def paste(self) -> None:
        """Read characters from the clipboard, and preview their import as new characters."""
        data = QGuiApplication.clipboard().mimeData() or QMimeData()
        read = partial(self._importer().open_pasted, data.html(), data.text())
        self._open_preview(lambda: self._characters_dialog([read()], update=False), {})

    def export_adventure(self, *, as_zip: bool) -> None:
        """Export the notebook and the characters as an adventure, in a zip or a new folder."""
        export_adventure(self._parent, self._controller, as_zip=as_zip)

    def copy(self) -> None:
        """Copy the selected character to the clipboard, as Markdown and as HTML."""
        markdown = self._characters_markdown(whole=False)
        data = QMimeData()
        data.setHtml(markdown_to_html(markdown))
        data.setText(markdown)
        QGuiApplication.clipboard().setMimeData(data)
        self._controller.notice.emit(_("Copied. Paste it into a document or a message."))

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
            whole, "Markdown", ".md", lambda _snapshot: self._characters_markdown(whole).encode()
        )

    def export_journal(self) -> None:
        """Export the journal as Markdown."""

        def content(snapshot: Snapshot) -> bytes:
            """Return the journal as the content of a Markdown file."""
            return journal_markdown(snapshot).encode()

        self._export_file(True, "Markdown", ".md", content, pgettext("in a file's name", "journal"))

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
                    True,
                    format_name,
                    suffix,
                    content,
                    pgettext("in a file's name", "session {number}").format(number=session),
                    snapshot,
                )
            else:
                show_message_box(
                    self._parent,
                    _(_NOT_EXPORTED),
                    _("The party was empty in session {session}.").format(session=session),
                )

        formats = {
            _("JSON, with everything, secrets too"): partial(
                export, "JSON", ".json", campaign_json
            ),
            _("Word, the party"): partial(export, "Word", DOCX_SUFFIX, party_word_file),
            _("Markdown, the party"): partial(export, "Markdown", ".md", party_markdown),
        }
        self._controller.save()
        try:
            past = self._controller.past()
        except FileProblem as problem:
            show_message_box(self._parent, _(_NOT_EXPORTED), str(problem))
            return
        if len(past.moments) > 1:
            PastExportDialog(self._parent, past, formats).open()
        else:
            show_message_box(
                self._parent, _(_NOT_EXPORTED), _("The journal has no earlier session.")
            )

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
            _("Choose a folder for the sheets"),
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
                    title = ngettext(
                        "{count} sheet of {total} could be saved",
                        "{count} sheets of {total} could be saved",
                        saved_count,
                    ).format(count=saved_count, total=len(files))
                    show_message_box(
                        self._parent, title if saved_count else _(_NOT_EXPORTED), str(problem)
                    )
                    return
            self._controller.notice.emit(
                ngettext(
                    "Saved {count} sheet in {folder}",
                    "Saved {count} sheets in {folder}",
                    len(files),
                ).format(count=len(files), folder=folder)
            )

        if existing := [path.name for path in files if os.path.lexists(path)]:
            warning = _(
                "The folder already has {names}. Anything written there would be lost."
            ).format(names=list_the_first(existing, 5))
            confirm(
                self._parent,
                _("Replace the older sheets?"),
                warning,
                _("Replace them"),
                write_sheets,
            )
        else:
            write_sheets()

    def _seems_to_hold_notes(self, path: Path) -> bool:
        if is_text(path) and path.suffix.lower() != ".txt":
            return looks_like_note(path, self._game_formats)
        return is_folder_or_zip(path)

    def _import_notes(self, paths: Sequence[Path]) -> None:
        self._open_preview(partial(self._preview_of_pages, paths), {})

    def _open_preview(
        self, make: OtherPreview, choices: Mapping[str, Callable[[], object]]
    ) -> None:
        """Make a preview and open it, or say why that failed and offer the `choices`."""
        try:
            dialog = make()
        except FileProblem as problem:
            show_message_box(self._parent, _(_NOT_IMPORTED), str(problem), **choices)
        except Unreadable as error:
            show_message_box(
                self._parent,
                _(_NOT_IMPORTED),
                join_sentences(_("The clipboard cannot be used."), str(error)),
            )
        else:
            if dialog:
                dialog.open()

    def _preview_of_pages(self, paths: Sequence[Path]) -> PagesDialog | None:
        """Read files as pages, and return their preview, or None if the user cancels."""
        adventure = self._read_notes(paths)
        other = partial(self._preview_of_characters, paths) if _may_be_either(paths) else None
        return self._pages_dialog(adventure, paths, other) if adventure else None

    def _preview_of_characters(self, paths: Sequence[Path]) -> ImportDialog:
        """Read files as characters, and return their preview."""
        other = partial(self._preview_of_pages, paths) if _may_be_either(paths) else None
        return self._characters_dialog(self._importer().open_files(paths), True, other)

    def _read_notes(self, paths: Sequence[Path], split: Collection[str] = ()) -> Adventure | None:
        rulesets = {key: formats.rules for key, formats in self._formats.items()}
        return read_with_progress(self._parent, rulesets, paths, split)

    def _pages_dialog(
        self, adventure: Adventure, paths: Sequence[Path], as_characters: OtherPreview | None
    ) -> PagesDialog:
        read_again = partial(self._read_notes, paths)
        return PagesDialog(
            self._parent, self._controller, self._game_formats, adventure, read_again, as_characters
        )

    def _characters_dialog(
        self,
        sources: Sequence[Source],
        update: bool,
        as_pages: OtherPreview | None = None,
    ) -> ImportDialog:
        controller = self._controller
        preview = PreviewCampaign(controller, Reading(self._importer(), tuple(sources)))
        return ImportDialog(
            self._parent,
            controller,
            self._view,
            self._game_formats,
            preview,
            as_pages,
            update=update,
        )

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
                show_message_box(self._parent, _(_NOT_EXPORTED), str(problem))
                return
            if lost:
                text = join_sentences(_("{path} is saved.").format(path=path), _(NO_JOURNAL), lost)
                show_message_box(self._parent, _("The export has no journal"), text)
            else:
                self._controller.notice.emit(_("Saved {path}").format(path=path))

        campaign = self._controller.campaign
        title = campaign.name if whole else campaign.character(self._selected_id()).display_name
        name = file_name(join_sentences(title, name_suffix), suffix)
        pick_new_file(
            self._parent,
            _("Export as {format}").format(format=format_name),
            f"{format_name} (*{suffix})",
            name,
            write_export,
        )


def _may_be_either(paths: Sequence[Path]) -> bool:
    """Return whether the files could be read as pages or as characters."""
    return len(paths) <= MOST_CHARACTERS and all(map(is_text, paths))
