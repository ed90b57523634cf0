"""Keeps imported characters in a temporary campaign, so they can be edited before the import."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

from msgspec.structs import asdict, replace

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.preview.corrections import ReadCharacter, Reading
from pipkeeper.i18n import _
from pipkeeper.play.drafts import SELECTED
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import reporting_file_problems
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.ui.controller import AnyController, Controller


class PreviewCampaign:
    """Holds imported characters in a temporary campaign file while the import is previewed.

    Each character's id is their position among those imported, counting from 1. The campaign's name
    is the number of the reading that it shows, so that Undo takes back a correction with its sheet.
    """

    def __init__(self, real_controller: AnyController, reading: Reading) -> None:
        self._readings = [reading]
        rules = real_controller.rules
        self._rules = rules
        read = [one.imported for one in reading.characters]
        as_read = replace(
            rules.new_campaign("0"),
            house_rules=real_controller.campaign.house_rules,
            characters=tuple(replace(one.character, id=who) for who, one in enumerate(read, 1)),
        )
        portraits = {one.character.portrait: one.portrait for one in read if one.portrait}
        with (
            reporting_file_problems(Path(gettempdir())),
            ExitStack() as cleanup,
        ):
            folder = cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            path = Path(folder, f"preview{SUFFIX}")
            create_campaign(path, Snapshot(rules, as_read, portraits))
            self.controller: AnyController = Controller(
                CampaignFile(path, {rules.key: rules}), real_controller.preferences
            )
            cleanup.callback(self.controller.close)
            self._cleanup = cleanup.pop_all()

    @property
    def reading(self) -> Reading:
        """Return how the files are read now."""
        return self._readings[int(self.controller.campaign.name)]

    @property
    def selected_index(self) -> int:
        """Return the position of the character whose sheet is shown."""
        return (self.controller.selected or 1) - 1

    @property
    def selected(self) -> ReadCharacter:
        return self.reading.characters[self.selected_index]

    def select_at(self, source: int, position: int) -> None:
        """Show the sheet of the character to whom a position in a file belongs."""
        who = _id_at(self.reading, source, position)
        if who != self.controller.selected:
            self.controller.select(who)

    def correct(self, correction: Callable[[], Reading], source: int, position: int) -> None:
        """Make a correction at a position in a file, keeping what was changed on the sheets."""
        try:
            reading = correction()
        except Unreadable as error:
            self.controller.notice.emit(str(error))
            return
        before = self.reading.characters
        overwritten: list[str] = []

        def read_again(campaign: AnyCampaign) -> Action[AnyCampaign]:
            """Put the sheets of the new reading in the campaign."""
            edits = dict(
                zip(
                    (one.key for one in before),
                    zip(before, campaign.characters, strict=True),
                    strict=True,
                )
            )
            characters = []
            for who, one in enumerate(reading.characters, 1):
                character = one.imported.character
                if one.key in edits:
                    old, edited = edits.pop(one.key)
                    character = _merged(old.imported.character, edited, character, overwritten)
                characters.append(replace(character, id=who))
            overwritten.extend(
                edited.name
                for old, edited in edits.values()
                if replace(old.imported.character, id=edited.id) != edited
            )
            after = replace(
                campaign, name=str(len(self._readings) - 1), characters=tuple(characters)
            )
            return Action(after, LineContent(LineKind.PARTY, _("The file is read another way.")))

        self._readings.append(reading)
        self.controller.apply_rule(
            read_again, updates=[SELECTED.to(_id_at(reading, source, position))]
        )
        if overwritten:
            self.controller.notice.emit(
                _("That replaced a change that you had made on the sheet. Undo brings it back.")
            )

    def edited_characters(self) -> list[ImportedCharacter]:
        """Return the imported characters with the edits made in the preview."""
        pairs = zip(self.reading.characters, self.controller.campaign.characters, strict=True)
        return [self._with_edits(one.imported, edited) for one, edited in pairs]

    def _with_edits(self, imported: ImportedCharacter, edited: AnyCharacter) -> ImportedCharacter:
        """Return an imported character as edited. A number set by hand counts as given."""
        as_read = replace(imported.character, id=edited.id)
        if edited == as_read:
            return imported
        alone = replace(self.controller.campaign, characters=(as_read,))
        before = {figure.key: figure.value for figure in self._rules.figures(alone, edited.id)}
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


def _id_at(reading: Reading, source: int, position: int) -> int:
    """Return the id of the character to whom a position in a file belongs."""
    return sum(one.key <= (source, position) for one in reading.characters)


def _merged(old: Any, edited: Any, new: Any, overwritten: list[str]) -> Any:
    """Return a character or a sheet as newly read, with the user's edits where those can stay.

    The name of each field in which they cannot is added to `overwritten`.
    """
    if new == old or edited == old:
        return edited if new == old else new
    # Traits are ranges of the story and are paid from the pool, so such a sheet is one whole.
    if hasattr(new, "traits"):
        overwritten.append("sheet")
        return new
    kept = {}
    for field, value in asdict(new).items():
        was, changed = getattr(old, field), getattr(edited, field)
        if field == "sheet":
            kept[field] = _merged(was, changed, value, overwritten)
        elif value == was:
            kept[field] = changed
        elif changed not in (was, value):
            overwritten.append(field)
    return replace(new, **kept)
