"""Keeps imported characters in a temporary campaign, so they can be edited before the import."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import explained
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.ui.desk import AnyDesk, Desk


class PreviewCampaign:
    """Holds imported characters in a temporary campaign file while the import is previewed.

    Each character's id is their position among those imported, counting from 1.
    """

    def __init__(self, real_desk: AnyDesk, arrivals: Sequence[Arrival]) -> None:
        self._arrivals = arrivals
        rules = real_desk.rules
        self._rules = rules
        self._as_read = replace(
            rules.new_campaign("Preview"),
            house_rules=real_desk.campaign.house_rules,
            characters=tuple(
                replace(arrival.character, id=who) for who, arrival in enumerate(arrivals, 1)
            ),
        )
        portraits = {
            arrival.character.portrait: arrival.portrait for arrival in arrivals if arrival.portrait
        }
        with explained(Path("The folder for temporary files")), ExitStack() as cleanup:
            folder = cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            path = Path(folder, f"preview{SUFFIX}")
            create_campaign(path, Snapshot(rules, self._as_read, portraits))
            self.desk: AnyDesk = Desk(CampaignFile(path, {rules.key: rules}), real_desk.preferences)
            cleanup.callback(self.desk.close)
            self._cleanup = cleanup.pop_all()

    def edited_character(self, index: int) -> Arrival:
        """Return an imported character with the edits made in the preview.

        A number that was set by hand counts as given by the file.
        """
        arrival = self._arrivals[index]
        edited = self.desk.campaign.characters[index]
        as_read = self._as_read.characters[index]
        if edited == as_read:
            return arrival
        before = {
            figure.key: figure.value for figure in self._rules.figures(self._as_read, edited.id)
        }
        figures = self._rules.figures(self.desk.campaign, edited.id)
        changed = {figure.key for figure in figures if figure.value != before.get(figure.key)}
        return arrival._replace(
            character=edited,
            portrait=self.desk.portrait(edited.portrait) if edited.portrait else b"",
            given=None if arrival.given is None else arrival.given | changed,
            objection=arrival.objection if edited.sheet == as_read.sheet else "",
        )

    def close(self) -> None:
        """Close the temporary campaign, and delete its file."""
        self._cleanup.close()
