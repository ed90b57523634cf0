"""Keeps imported characters in a temporary campaign, so they can be edited before the import."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import reporting_file_problems
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.ui.controller import AnyController, Controller


class PreviewCampaign:
    """Holds imported characters in a temporary campaign file while the import is previewed.

    Each character's id is their position among those imported, counting from 1.
    """

    def __init__(
        self, real_controller: AnyController, imported_characters: Sequence[ImportedCharacter]
    ) -> None:
        self._imported_characters = imported_characters
        rules = real_controller.rules
        self._rules = rules
        self._as_read = replace(
            rules.new_campaign("Preview"),
            house_rules=real_controller.campaign.house_rules,
            characters=tuple(
                replace(imported.character, id=who)
                for who, imported in enumerate(imported_characters, 1)
            ),
        )
        portraits = {
            imported.character.portrait: imported.portrait
            for imported in imported_characters
            if imported.portrait
        }
        with (
            reporting_file_problems(Path("The folder for temporary files")),
            ExitStack() as cleanup,
        ):
            folder = cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            path = Path(folder, f"preview{SUFFIX}")
            create_campaign(path, Snapshot(rules, self._as_read, portraits))
            self.controller: AnyController = Controller(
                CampaignFile(path, {rules.key: rules}), real_controller.preferences
            )
            cleanup.callback(self.controller.close)
            self._cleanup = cleanup.pop_all()

    def edited_character(self, index: int) -> ImportedCharacter:
        """Return an imported character with the edits made in the preview.

        A number that was set by hand counts as given by the file.
        """
        imported = self._imported_characters[index]
        edited = self.controller.campaign.characters[index]
        as_read = self._as_read.characters[index]
        if edited == as_read:
            return imported
        before = {
            figure.key: figure.value for figure in self._rules.figures(self._as_read, edited.id)
        }
        figures = self._rules.figures(self.controller.campaign, edited.id)
        changed = {figure.key for figure in figures if figure.value != before.get(figure.key)}
        return imported._replace(
            character=edited,
            portrait=self.controller.portrait(edited.portrait) if edited.portrait else b"",
            given=None if imported.given is None else imported.given | changed,
            objection=imported.objection if edited.sheet == as_read.sheet else "",
        )

    def close(self) -> None:
        """Close the temporary campaign, and delete its file."""
        self._cleanup.close()
