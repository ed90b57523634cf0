"""Characters coming and going: import with its preview, export, and the clipboard."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QWidget

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.formats import Arrival, GameFormats
from pipkeeper.exchange.importing import IMPORT_FILES, Importer, arrive, portraits_of, remarks_on
from pipkeeper.exchange.markdown import characters_markdown
from pipkeeper.exchange.own_json import campaign_json, characters_json
from pipkeeper.exchange.rich_text import markdown_to_html
from pipkeeper.exchange.story_markdown import journal_markdown
from pipkeeper.play.drafts import SELECTED
from pipkeeper.rules import party
from pipkeeper.rules.prose import counted
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import file_name
from pipkeeper.store.snapshot import NO_JOURNAL, Snapshot, write_what_remains
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.widgets.basics import STRETCH, boxed, column, label, scrolled
from pipkeeper.ui.widgets.dialogs import Dialog, pick_files, pick_new_file, tell

_REFUSED = "Nothing was imported"
_PREVIEWED = 40


class ImportDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: AnyDesk, formats: GameFormats, arrivals: Sequence[Arrival]
    ) -> None:
        super().__init__(parent, f"Import {counted(len(arrivals), 'character')}", 600)
        self._desk = desk
        self._own = formats
        self._arrivals = arrivals
        notes = zip(arrivals[:_PREVIEWED], remarks_on(desk.campaign, arrivals), strict=False)
        cards: list[QWidget] = [
            self._card(arrival, name, remarks) for arrival, (name, remarks) in notes
        ]
        if len(arrivals) > _PREVIEWED:
            cards.append(label(f"And {len(arrivals) - _PREVIEWED} more."))
        area = scrolled(boxed(column(*cards, STRETCH)))
        area.setMinimumHeight(360)
        self.lay_out(
            label(
                "They join the party as shown. Nobody is replaced, and Undo takes it all back.",
                "muted",
                wrap=True,
            ),
            area,
        )
        self.add_cancel()
        self.add_button("Import", self._import, main=True).setFocus()

    def _card(self, arrival: Arrival, name: str, remarks: Sequence[str]) -> QWidget:
        # Our own Markdown escapes all of the user's text, so this markup can load nothing.
        paragraphs = self._own.markdown(arrival.character)
        sheet = QLabel(markdown_to_html("\n\n".join(paragraphs).replace("## ", "#### ")[:4000]))
        sheet.setTextFormat(Qt.TextFormat.RichText)
        sheet.setWordWrap(True)
        sheet.setMinimumWidth(1)
        said = (label(remark, "strong", wrap=True) for remark in remarks)
        return boxed(
            column(label(name, "title", wrap=True), *said, sheet, gap=4, margin=12), "card"
        )

    def _import(self) -> None:
        desk, arrivals = self._desk, self._arrivals
        self.accept()
        selection = [SELECTED.to(party.next_id(desk.campaign))]
        desk.do(
            lambda now: arrive(now, arrivals),
            updates=selection,
            portraits=portraits_of(arrivals),
            tell=True,
        )


class Transfer:
    def __init__(self, parent: QWidget, desk: AnyDesk, formats: Mapping[str, GameFormats]) -> None:
        self._parent = parent
        self._desk = desk
        self._formats = formats
        self._own = formats[desk.file.rules.key]

    def choose_files(self) -> None:
        pick_files(
            self._parent,
            "Import characters",
            IMPORT_FILES,
            lambda paths: self.import_files(paths),
            many=True,
        )

    def import_files(self, paths: Sequence[Path]) -> None:
        try:
            ImportDialog(
                self._parent, self._desk, self._own, self._importer().read_files(paths)
            ).open()
        except FileProblem as problem:
            tell(self._parent, _REFUSED, f"{problem}.")

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData() or QMimeData()
        try:
            ImportDialog(
                self._parent,
                self._desk,
                self._own,
                self._importer().read_pasted(data.html(), data.text()),
            ).open()
        except Unreadable as error:
            tell(self._parent, _REFUSED, f"The clipboard cannot be used: {error}.")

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

    def _importer(self) -> Importer:
        return Importer(self._formats, self._desk.file.rules.key, self._desk.campaign.house_rules)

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
        content: Callable[[Snapshot], bytes | Iterator[bytes]],
        part: str = "",
    ) -> None:
        def write(path: Path) -> None:
            try:
                lost = write_what_remains(
                    self._desk.snapshot(), lambda snapshot: write_file(path, content(snapshot))
                )
            except FileProblem as problem:
                tell(self._parent, "Nothing was exported", f"{problem}.")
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
