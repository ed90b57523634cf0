"""A throwaway campaign in which imported characters wait, to be put right on real sheets."""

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


class Waiting:
    """Each character's id is their place among the arrivals, counting from 1."""

    def __init__(self, real: AnyDesk, arrivals: Sequence[Arrival]) -> None:
        self._arrivals = arrivals
        self._rules = rules = real.rules
        self._as_read = replace(
            rules.new_campaign("Preview"),
            house_rules=real.campaign.house_rules,
            characters=tuple(replace(own.character, id=at) for at, own in enumerate(arrivals, 1)),
        )
        portraits = {own.character.portrait: own.portrait for own in arrivals if own.portrait}
        with explained(Path("The folder for temporary files")), ExitStack() as held:
            folder = held.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            path = Path(folder, f"preview{SUFFIX}")
            create_campaign(path, Snapshot(rules, self._as_read, portraits))
            self.desk: AnyDesk = Desk(CampaignFile(path, {rules.key: rules}), real.preferences)
            held.callback(self.desk.close)
            self._held = held.pop_all()

    def arrival(self, at: int) -> Arrival:
        """As it now stands. A number that was set by hand counts as given."""
        arrival, now = self._arrivals[at], self.desk.campaign.characters[at]
        read = self._as_read.characters[at]
        if now == read:
            return arrival
        before = {own.key: own.value for own in self._rules.figures(self._as_read, now.id)}
        figures = self._rules.figures(self.desk.campaign, now.id)
        changed = {own.key for own in figures if own.value != before.get(own.key)}
        return arrival._replace(
            character=now,
            portrait=self.desk.portrait(now.portrait) if now.portrait else b"",
            given=None if arrival.given is None else arrival.given | changed,
            objection=arrival.objection if now.sheet == read.sheet else "",
        )

    def close(self) -> None:
        self._held.close()
