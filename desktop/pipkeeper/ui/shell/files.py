"""Making, opening, copying, restoring and deleting campaigns, for the window."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QFile

from pipkeeper.exchange.samples import sample
from pipkeeper.play.drafts import by_name
from pipkeeper.play.follow_up_drafts import follow_up_drafts
from pipkeeper.play.lesson import LESSON, Progress
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store import restoring
from pipkeeper.store.backups import Backup, Backups
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.database import BRIEF
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.home import campaigns_folder, file_name, free_path
from pipkeeper.store.locks import lock_campaign
from pipkeeper.store.snapshot import NO_JOURNAL, Snapshot, write_what_remains
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.desk import AnyDesk, Desk
from pipkeeper.ui.dialogs.restore import RestoreDialog
from pipkeeper.ui.shell.backup_schedule import BackupSchedule
from pipkeeper.ui.shell.errors import log_error
from pipkeeper.ui.shell.frame import Frame
from pipkeeper.ui.shell.new_campaign import NewCampaignDialog
from pipkeeper.ui.shell.welcome import Welcome, campaigns_known
from pipkeeper.ui.widgets.dialogs import CAMPAIGN_FILES, confirm, pick_files, pick_new_file, tell

_CANNOT_OPEN = "This campaign cannot be opened"
_RESCUED = "before an outside change"


class Files:
    def __init__(self, window: Frame) -> None:
        self._window = window
        self._rulesets = {key: game.rules for key, game in window.games.items()}
        self._folder = campaigns_folder(window.home)
        self.backup_schedule: BackupSchedule | None = None
        window.view_shown.connect(self._offer_ways_out)

    def show_welcome(self) -> None:
        window = self._window
        if not self.may_leave(self.show_welcome):
            return
        self.close()
        window.preferences.last_open = ""
        window.save_preferences()
        window.apply_theme()
        welcome = Welcome(window.games, campaigns_known(window.preferences, self._folder))
        welcome.start.connect(self.start)
        welcome.sample.connect(self.try_sample)
        welcome.open.connect(self.open)
        welcome.browse.connect(self.browse)
        window.show_page(welcome)
        welcome.first.setFocus()

    def start(self, game: str) -> None:
        rules = self._rulesets[game]

        def create(campaign: AnyCampaign, path: Path) -> None:
            create_campaign(path, Snapshot(rules, campaign))
            self.open(path)

        NewCampaignDialog(self._window, self._window.games[game], self._folder, create).open()

    def try_sample(self, game: str) -> None:
        def make() -> Path:
            snapshot = sample(self._rulesets[game])
            path = free_path(self._folder, snapshot.campaign.name)
            create_campaign(path, snapshot, by_name([LESSON.to(Progress())]))
            return path

        self._open_made("The sample cannot be made", make)

    def browse(self) -> None:
        kinds = f"Campaigns and their exports (*{SUFFIX} *.json)"
        pick_files(
            self._window,
            "Open a campaign",
            kinds,
            lambda paths: self.open(paths[0]),
            folder=self._folder,
        )

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".json":
            self._open_made(_CANNOT_OPEN, partial(self._from_export, path), path.name)
            return
        path = Path(os.path.realpath(path))
        if self._window.view and self._desk.path == path:
            return
        if not self.may_leave(partial(self.open, path)):
            return
        try:
            with ExitStack() as undo:
                lock = lock_campaign(self._window.home, path)
                undo.callback(lock.unlock)
                file = undo.enter_context(CampaignFile(path, self._rulesets, wait=BRIEF))
                # An older file is upgraded now. One that cannot be written still opens, to be read.
                with suppress(FileProblem):
                    file.prepare_to_write()
                game = self._window.games[file.rules.key].view()
                follow_ups = partial(follow_up_drafts, game.play, game.teaching)
                desk: AnyDesk = Desk(file, self._window.preferences, follow_ups)
                self.close()
                self._window.show_campaign(desk)
                undo.pop_all()
        except FileProblem as problem:
            self._refuse(problem)
        except Exception as error:
            # Whatever is in one file, the app must start and other campaigns must open.
            log_error(self._window.home, error)
            self._window.drop_view()
            self._refuse(FileProblem(path, f"what it holds cannot be shown ({error})"))
        else:
            self.backup_schedule = BackupSchedule(
                desk, Backups(self._window.home, path), self._rulesets, lock
            )

    def may_leave(self, then: Callable[[], object]) -> bool:
        """False if work is unsaved. The user is asked, and `then` runs once it is settled."""
        if self._window.view is None or self._desk.save() or not self._desk.has_unsaved_work:
            return True

        def discard() -> None:
            self._desk.discard()
            then()

        choices = {
            "Try again": then,
            "Save a copy…": self.carry_on_elsewhere,
            "Discard it": discard,
        }
        tell(self._window, "Your typing is not saved", f"{self._desk.problem}.", **choices)
        return False

    def close(self) -> None:
        self._window.drop_view()
        if self.backup_schedule:
            self.backup_schedule.close()
        self.backup_schedule = None

    def save_copy(self) -> None:
        saved = "A copy is saved, with the GM's secrets, as {}"
        self._copy(lambda path: self._desk.notice.emit(saved.format(path)))

    def carry_on_elsewhere(self) -> None:
        def switch(path: Path) -> None:
            self._desk.discard()
            self.open(path)

        self._copy(switch)

    def reopen(self) -> None:
        """Take the file as someone else left it, first keeping our own version as a backup."""
        assert self.backup_schedule is not None
        desk = self._desk
        self.backup_schedule.wait()
        try:
            lost = self._write_copy(self.backup_schedule.backups.next_path(_RESCUED, kept=True))
        except FileProblem as problem:
            tell(self._window, "Your version cannot be kept, so it stays open", f"{problem}.")
            return
        self.close()
        self.open(desk.path)
        if self._window.view is None:
            self.show_welcome()
        if lost:
            text = (
                "Your own version is under File > Restore a backup, with every character as it "
                f"was shown. {NO_JOURNAL.format(lost)}"
            )
            tell(self._window, "Your version is kept, but not its journal", text)
        elif self._window.view:
            self._desk.notice.emit("Your own version is kept under File > Restore a backup.")

    def choose_backup(self) -> None:
        own: list[Backup] = []
        if self.backup_schedule:
            self.backup_schedule.wait()
            own = self.backup_schedule.backups.all()
        RestoreDialog(
            self._window,
            restoring.good_backups(own, self._rulesets),
            restoring.orphaned_backups(self._window.home, self._rulesets),
            self._restore,
        ).open_or_say("There is none yet.")

    def delete(self) -> None:
        path, name = self._desk.path, self._desk.campaign.name

        def to_trash() -> None:
            if not self.may_leave(to_trash):
                return
            self.close()
            if QFile(str(path)).moveToTrash():
                self._window.preferences.forget(str(path))
                self.show_welcome()
            else:
                self.show_welcome()
                tell(
                    self._window,
                    "The campaign is still there",
                    f"{path} could not be moved to the trash.",
                )

        confirm(
            self._window,
            "Delete this campaign?",
            f"“{name}” goes to the trash. Its backups stay, under File > Restore a backup.",
            "Move it to the trash",
            to_trash,
        )

    @property
    def _desk(self) -> AnyDesk:
        assert self._window.view is not None
        return self._window.view.desk

    def _offer_ways_out(self, view: CampaignView) -> None:
        view.copy_wanted.connect(self.carry_on_elsewhere)
        view.reopen_wanted.connect(self.reopen)

    def _copy(self, then: Callable[[Path], object]) -> None:
        def write(path: Path) -> None:
            try:
                lost = self._write_copy(path)
            except FileProblem as problem:
                tell(self._window, "No copy was saved", f"{problem}.")
                return
            then(path)
            if lost:
                lacks = f"The copy has every character as shown. {NO_JOURNAL.format(lost)}"
                tell(self._window, "The copy has no journal", lacks)

        name = file_name(f"{self._desk.campaign.name} (copy)", SUFFIX)
        pick_new_file(self._window, "Save a copy", CAMPAIGN_FILES, name, write, may_replace=False)

    def _write_copy(self, path: Path) -> str:
        """Of what is on screen. Returns why the journal is not in it, if it is not."""
        desk = self._desk
        return write_what_remains(
            desk.snapshot(), lambda snapshot: create_campaign(path, snapshot, desk.drafts.encoded)
        )

    def _open_made(self, failure: str, make: Callable[[], Path], source: str = "") -> None:
        try:
            path = make()
        except FileProblem as problem:
            tell(self._window, failure, f"{problem}.")
        else:
            self.open(path)
            if source and self._window.view and self._desk.path == path.resolve():
                self._desk.notice.emit(f"A new campaign is made from {source}, as {path.name}.")

    def _from_export(self, path: Path) -> Path:
        from pipkeeper.exchange.own_json import read_campaign

        exported = read_campaign(path, self._rulesets)
        new = free_path(self._folder, exported.campaign.name)
        create_campaign(new, exported)
        return new

    def _restore(self, backup: Backup) -> None:
        self._open_made(
            "The backup cannot be restored",
            partial(restoring.restore, backup, self._folder, self._rulesets),
            "the backup",
        )

    def _refuse(self, problem: FileProblem) -> None:
        window = self._window
        if window.view is None:
            self.show_welcome()
        choices: dict[str, Callable[[], object]] = {}
        backups = Backups(window.home, problem.path)
        for backup, _ in islice(restoring.good_backups(backups.all(), self._rulesets), 1):
            choices[f"Restore the backup of {backup.when}"] = partial(self._restore, backup)
        if window.view is None and any(
            r.path == str(problem.path) for r in window.preferences.recent
        ):
            choices["Take it off the list"] = partial(self._forget, problem.path)
        tell(window, _CANNOT_OPEN, f"{problem}. Nothing has been changed.", **choices)

    def _forget(self, path: Path) -> None:
        self._window.preferences.forget(str(path))
        self.show_welcome()
