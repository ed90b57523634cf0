"""Characters coming and going: import, export, and the clipboard."""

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
from pipkeeper.ui.transfer.waiting import Waiting
from pipkeeper.ui.widgets.dialogs import (
    confirm,
    pick_files,
    pick_folder,
    pick_new_file,
    tell,
)

Content = Callable[[Snapshot], bytes | Iterator[bytes]]

_REFUSED, _NOT_EXPORTED = "Nothing was imported", "Nothing was exported"


class Transfer:
    def __init__(
        self, parent: QWidget, desk: AnyDesk, view: GameView, formats: Mapping[str, GameFormats]
    ) -> None:
        self._view = view
        self._parent = parent
        self._desk = desk
        self._formats = formats
        self._own = formats[desk.rules.key]

    def choose_files(self) -> None:
        pick_files(
            self._parent,
            "Import characters",
            IMPORT_FILES,
            lambda paths: self.import_files(paths),
            many=True,
        )

    def import_files(self, paths: Sequence[Path]) -> None:
        self._preview(lambda: self._importer().read_files(paths), update=True)

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData() or QMimeData()
        self._preview(lambda: self._importer().read_pasted(data.html(), data.text()), update=False)

    def copy(self) -> None:
        markdown = self._markdown(whole=False)
        data = QMimeData()
        data.setHtml(markdown_to_html(markdown))
        data.setText(markdown)
        QGuiApplication.clipboard().setMimeData(data)
        self._desk.notice.emit("Copied. Paste it into a document or a message.")

    def export_json(self, whole: bool) -> None:
        def content(snapshot: Snapshot) -> bytes | Iterator[bytes]:
            if whole:
                return campaign_json(snapshot)
            return characters_json(snapshot, [snapshot.campaign.character(self._who())])

        self._export(whole, "JSON", ".json", content)

    def export_markdown(self, whole: bool) -> None:
        self._export(whole, "Markdown", ".md", lambda _: self._markdown(whole).encode())

    def export_journal(self) -> None:
        def content(snapshot: Snapshot) -> bytes:
            return journal_markdown(snapshot).encode()

        self._export(True, "Markdown", ".md", content, " journal")

    def export_past(self) -> None:
        def party(snapshot: Snapshot) -> bytes:
            return characters_markdown(self._own, snapshot.campaign.characters).encode()

        def word_file(snapshot: Snapshot) -> bytes:
            return characters_docx(self._own, snapshot.campaign, snapshot.campaign.characters)

        def export(kind: str, suffix: str, content: Content, then: Snapshot) -> None:
            session = then.campaign.session
            if content is campaign_json or then.campaign.characters:
                self._export(True, kind, suffix, content, f" session {session}", then)
            else:
                tell(self._parent, _NOT_EXPORTED, f"The party was empty in session {session}.")

        formats = {
            "JSON, with everything, secrets too": partial(export, "JSON", ".json", campaign_json),
            "Word, the party": partial(export, "Word", SUFFIX, word_file),
            "Markdown, the party": partial(export, "Markdown", ".md", party),
        }
        self._desk.save()
        try:
            past = self._desk.past()
        except FileProblem as problem:
            tell(self._parent, _NOT_EXPORTED, f"{problem}.")
            return
        if past.moments[1:]:
            PastExportDialog(self._parent, past, formats).open()
        else:
            tell(self._parent, _NOT_EXPORTED, "The journal has no earlier session.")

    def take_home(self) -> None:
        def content(snapshot: Snapshot) -> bytes:
            campaign = snapshot.campaign
            return characters_docx(self._own, campaign, [campaign.character(self._who())])

        self._export(False, "Word", SUFFIX, content)

    def take_party_home(self) -> None:
        pick_folder(self._parent, "Choose a folder for the sheets", lambda f: self._file_each(f))

    def _file_each(self, folder: Path) -> None:
        campaign = self._desk.campaign
        present = [character for character in campaign.characters if not character.retired]
        files = a_file_each(folder, present or campaign.characters)

        def write() -> None:
            for written, (path, character) in enumerate(files.items()):
                try:
                    write_file(path, characters_docx(self._own, campaign, [character]))
                except FileProblem as problem:
                    title = f"{counted(written, 'sheet')} of {len(files)} could be saved"
                    tell(self._parent, title if written else _NOT_EXPORTED, f"{problem}.")
                    return
            self._desk.notice.emit(f"Saved {counted(len(files), 'sheet')} in {folder}")

        if there := [path.name for path in files if os.path.lexists(path)]:
            names = listed(there if len(there) <= 6 else [*there[:5], f"{len(there) - 5} more"])
            warning = f"The folder already has {names}. Anything written there would be lost."
            confirm(self._parent, "Replace the older sheets?", warning, "Replace them", write)
        else:
            write()

    def _preview(self, read: Callable[[], list[Arrival]], update: bool) -> None:
        desk = self._desk
        try:
            arrivals = read()
            waiting = Waiting(desk, arrivals)
        except FileProblem as problem:
            tell(self._parent, _REFUSED, f"{problem}.")
        except Unreadable as error:
            tell(self._parent, _REFUSED, f"The clipboard cannot be used: {error}.")
        else:
            choices = first_choices(desk.campaign, arrivals, update)
            ImportDialog(self._parent, desk, self._view, self._own, choices, waiting).open()

    def _importer(self) -> Importer:
        return Importer(self._formats, self._desk.rules.key, self._desk.campaign.house_rules)

    def _who(self) -> int:
        return self._desk.selected or 0

    def _markdown(self, whole: bool) -> str:
        campaign = self._desk.campaign
        return characters_markdown(
            self._own,
            campaign.characters if whole else [campaign.character(self._who())],
        )

    def _export(
        self,
        whole: bool,
        kind: str,
        suffix: str,
        content: Content,
        part: str = "",
        past: Snapshot | None = None,
    ) -> None:
        def write(path: Path) -> None:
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
        title = campaign.name if whole else campaign.character(self._who()).called
        name = file_name(title + part, suffix)
        pick_new_file(self._parent, f"Export as {kind}", f"{kind} (*{suffix})", name, write)
