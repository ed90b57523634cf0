"""Creates, opens, copies, restores and deletes campaign files for the main window."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFile
from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.i18n import N_, _
from pipkeeper.play.drafts import updates_by_name
from pipkeeper.play.follow_up_drafts import follow_up_drafts
from pipkeeper.play.lesson import LESSON, LessonProgress
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences
from pipkeeper.store import restoring
from pipkeeper.store.backups import Backup, Backups
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.database import SHORT_WAIT
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.home import campaigns_folder, file_name, free_path
from pipkeeper.store.locks import lock_campaign
from pipkeeper.store.snapshot import NO_JOURNAL, Snapshot, write_what_remains
from pipkeeper.ui.campaign.view import CampaignView
from pipkeeper.ui.controller import AnyController, Controller
from pipkeeper.ui.shell.backup_schedule import BackupSchedule
from pipkeeper.ui.shell.base_window import BaseWindow
from pipkeeper.ui.shell.errors import log_error
from pipkeeper.ui.widgets.dialogs import (
    campaign_file_filter,
    confirm,
    pick_files,
    pick_new_file,
    show_message_box,
)

_CANNOT_OPEN = N_("This campaign cannot be opened")
_OUTSIDE_CHANGE_REASON = "before an outside change"


class FileCommands:
    """Carries out the File menu's commands on campaigns, and shows the welcome screen."""

    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self._rulesets = {key: game.rules for key, game in window.games.items()}
        self._folder = campaigns_folder(window.home)
        self.backup_schedule: BackupSchedule | None = None

    def make_adventure_menu(self, parent: QWidget) -> QMenu:
        """Return a menu that starts a campaign from an adventure."""
        menu = QMenu(parent)
        menu.setTitle(_("Start from an &adventure"))
        for text, folder in ((_("In a &folder…"), True), (_("In a &zip or a file…"), False)):
            menu.addAction(text, partial(self._choose_adventure, folder))
        return menu

    def connect_banner(self, view: CampaignView) -> None:
        """Connect the buttons of the view's "Not saved" banner to their commands."""
        view.copy_wanted.connect(self.continue_in_copy)
        view.reopen_wanted.connect(self.reopen)

    def show_welcome(self) -> None:
        """Close any open campaign and show the welcome screen, unless work is unsaved."""
        # Screens and dialogs are loaded when they are first wanted, to keep the start quick.
        from pipkeeper.ui.shell.welcome import WelcomeScreen, known_campaigns

        window = self._window
        if not self.save_before_leaving(self.show_welcome):
            return
        self.close()
        window.preferences.last_open = ""
        window.save_preferences()
        window.apply_theme()
        welcome = WelcomeScreen(
            window.games,
            known_campaigns(window.preferences, self._folder),
            self.make_adventure_menu,
        )
        welcome.start.connect(self.start)
        welcome.sample.connect(self.try_sample)
        welcome.open.connect(self.open)
        welcome.browse.connect(self.browse)
        window.show_screen(welcome)
        welcome.first_button.setFocus()

    def start(self, game: str) -> None:
        """Open the dialog that starts a new campaign of this game."""
        from pipkeeper.ui.shell.new_campaign import NewCampaignDialog

        rules = self._rulesets[game]

        def create(campaign: AnyCampaign, path: Path) -> None:
            """Write the new campaign's file, and open it."""
            create_campaign(path, Snapshot(rules, campaign))
            self.open(path)

        NewCampaignDialog(self._window, self._window.games[game], self._folder, create).open()

    def start_from_adventure(self, paths: Sequence[Path]) -> None:
        """Start a new campaign from the adventure or the notes at these paths."""
        from pipkeeper.ui.shell.adventure_start import start_from_adventure

        start_from_adventure(self._window, paths, self.open)

    def try_sample(self, game: str) -> None:
        """Make a new copy of this game's sample campaign, and open it."""

        def make() -> Path:
            """Write the sample to a new file with the lesson on offer, and return its path."""
            snapshot = sample_snapshot(self._rulesets[game])
            path = free_path(self._folder, snapshot.campaign.name)
            create_campaign(path, snapshot, updates_by_name([LESSON.to(LessonProgress())]))
            return path

        self._create_and_open(_("The sample cannot be made"), make)

    def browse(self) -> None:
        """Ask the user for a campaign file or a JSON export, and open it."""
        kinds = _("Campaigns and their exports") + f" (*{SUFFIX} *.json)"
        pick_files(
            self._window,
            _("Open a campaign"),
            kinds,
            lambda paths: self.open(paths[0]),
            folder=self._folder,
        )

    def open(self, path: Path) -> None:
        """Open a campaign file, or make a campaign from a JSON export, or say why not."""
        if path.suffix.lower() == ".json":
            self._create_and_open(
                _(_CANNOT_OPEN),
                partial(self._create_from_export, path),
                lambda new: _("A new campaign is made from {export}, as {file}.").format(
                    export=path.name, file=new.name
                ),
            )
            return
        path = Path(os.path.realpath(path))
        if self._window.view and self._controller.path == path:
            return
        if not self.save_before_leaving(partial(self.open, path)):
            return
        try:
            with ExitStack() as on_failure:
                lock = lock_campaign(self._window.home, path)
                on_failure.callback(lock.unlock)
                file = on_failure.enter_context(CampaignFile(path, self._rulesets, wait=SHORT_WAIT))
                # An older file is upgraded now. One that cannot be written still opens, to be read.
                with suppress(FileProblem):
                    file.prepare_to_write()
                game = self._window.games[file.rules.key].view()
                follow_ups = partial(follow_up_drafts, game.play, game.teaching)
                controller: AnyController = Controller(file, self._window.preferences, follow_ups)
                self.close()
                self._window.show_campaign(controller)
                on_failure.pop_all()
        except FileProblem as problem:
            self._report_cannot_open(problem)
        except Exception as error:
            # Whatever is in one file, the app must start and other campaigns must open.
            log_error(self._window.home, error)
            self._window.remove_view()
            cause = _("What it holds cannot be shown ({error}).").format(error=error)
            self._report_cannot_open(FileProblem(path, cause))
        else:
            self.backup_schedule = BackupSchedule(
                controller, Backups(self._window.home, path), self._rulesets, lock
            )

    def save_before_leaving(self, then: Callable[[], object]) -> bool:
        """Save, and return whether the campaign can be closed without losing work.

        If not, ask the user what to do. `then` runs if they try again or discard the work.
        """
        if (
            self._window.view is None
            or self._controller.save()
            or not self._controller.has_unsaved_work
        ):
            return True

        def discard() -> None:
            """Drop the unsaved work, and go on with what the user was doing."""
            self._controller.discard_unsaved()
            then()

        choices = {
            _("Try again"): then,
            _("Save a copy…"): self.continue_in_copy,
            _("Discard it"): discard,
        }
        show_message_box(
            self._window, _("Your typing is not saved"), str(self._controller.problem), **choices
        )
        return False

    def close(self) -> None:
        """Close the open campaign, if there is one, and release its lock."""
        self._window.remove_view()
        if self.backup_schedule:
            self.backup_schedule.close()
        self.backup_schedule = None

    def save_copy(self) -> None:
        """Ask where to save a copy of the campaign, and stay in the original."""
        message = _("A copy is saved, with the GM's secrets, as {file}")
        self._ask_and_save_copy(
            lambda path: self._controller.notice.emit(message.format(file=path))
        )

    def continue_in_copy(self) -> None:
        """Ask where to save a copy of the campaign, and open the copy in its place."""

        def open_copy(path: Path) -> None:
            """Drop the original's unsaved work, and open the copy."""
            self._controller.discard_unsaved()
            self.open(path)

        self._ask_and_save_copy(open_copy)

    def reopen(self) -> None:
        """Open the file again after an outside change, first keeping our version as a backup."""
        assert self.backup_schedule is not None
        controller = self._controller
        self.backup_schedule.wait_for_backup()
        try:
            journal_problem = self._write_copy(
                self.backup_schedule.backups.next_path(_OUTSIDE_CHANGE_REASON, kept=True)
            )
        except FileProblem as problem:
            show_message_box(
                self._window, _("Your version cannot be kept, so it stays open"), str(problem)
            )
            return
        self.close()
        self.open(controller.path)
        if self._window.view is None:
            self.show_welcome()
        if journal_problem:
            text = join_sentences(
                _(
                    "Your own version is under File > Restore a backup, with every character as it "
                    "was shown."
                ),
                _(NO_JOURNAL),
                journal_problem,
            )
            show_message_box(self._window, _("Your version is kept, but not its journal"), text)
        elif self._window.view:
            self._controller.notice.emit(
                _("Your own version is kept under File > Restore a backup.")
            )

    def choose_backup(self) -> None:
        """Open the dialog that lists backups to restore."""
        from pipkeeper.ui.dialogs.restore import RestoreDialog

        backups: list[Backup] = []
        if self.backup_schedule:
            self.backup_schedule.wait_for_backup()
            backups = self.backup_schedule.backups.all()
        RestoreDialog(
            self._window,
            restoring.good_backups(backups, self._rulesets),
            restoring.orphaned_backups(self._window.home, self._rulesets),
            self._restore_backup,
        ).open_with_placeholder(_("There is none yet."))

    def delete(self) -> None:
        """Ask whether to move the open campaign to the trash, and do so if the user agrees."""
        path = self._controller.path
        name = self._controller.campaign.name

        def move_to_trash() -> None:
            if not self.save_before_leaving(move_to_trash):
                return
            self.close()
            if QFile(str(path)).moveToTrash():
                self._window.preferences.forget(str(path))
                self.show_welcome()
            else:
                self.show_welcome()
                show_message_box(
                    self._window,
                    _("The campaign is still there"),
                    _("{file} could not be moved to the trash.").format(file=path),
                )

        confirm(
            self._window,
            _("Delete this campaign?"),
            _(
                "“{campaign}” goes to the trash. Its backups stay, under File > Restore a backup."
            ).format(campaign=name),
            _("Move it to the trash"),
            move_to_trash,
        )

    @property
    def _controller(self) -> AnyController:
        assert self._window.view is not None
        return self._window.view.controller

    def _choose_adventure(self, folder: bool) -> None:
        """Ask for an adventure's folder, or else its zip, and start a campaign from it."""
        from pipkeeper.ui.transfer.note_files import pick_notes

        title = _("Start from an adventure")
        pick_notes(self._window, title, self.start_from_adventure, folder=folder)

    def _ask_and_save_copy(self, then: Callable[[Path], object]) -> None:
        """Ask for a file name, save a copy of the campaign there, and call `then` with it."""

        def write(path: Path) -> None:
            """Save the copy at this path, and warn if it could not include the journal."""
            try:
                journal_problem = self._write_copy(path)
            except FileProblem as problem:
                show_message_box(self._window, _("No copy was saved"), str(problem))
                return
            then(path)
            if journal_problem:
                warning = join_sentences(
                    _("The copy has every character as shown."), _(NO_JOURNAL), journal_problem
                )
                show_message_box(self._window, _("The copy has no journal"), warning)

        name = file_name(
            _("{campaign} (copy)").format(campaign=self._controller.campaign.name), SUFFIX
        )
        pick_new_file(
            self._window, _("Save a copy"), campaign_file_filter(), name, write, may_replace=False
        )

    def _write_copy(self, path: Path) -> str:
        """Write the campaign as it is on screen. Return why its journal is missing, or ""."""
        controller = self._controller
        return write_what_remains(
            controller.snapshot(),
            lambda snapshot: create_campaign(path, snapshot, controller.drafts.encoded),
        )

    def _create_and_open(
        self,
        failure_title: str,
        make: Callable[[], Path],
        notice: Callable[[Path], str] | None = None,
    ) -> None:
        """Create a campaign file with `make` and open it, or show why that failed."""
        try:
            path = make()
        except FileProblem as problem:
            show_message_box(self._window, failure_title, str(problem))
        else:
            self.open(path)
            if notice and self._window.view and self._controller.path == path.resolve():
                self._controller.notice.emit(notice(path))

    def _create_from_export(self, path: Path) -> Path:
        """Create a campaign file from a JSON export, and return its path."""
        from pipkeeper.exchange.pipkeeper_json import read_campaign

        exported = read_campaign(path, self._rulesets)
        new_path = free_path(self._folder, exported.campaign.name)
        create_campaign(new_path, exported)
        return new_path

    def _restore_backup(self, backup: Backup) -> None:
        """Create a new campaign from a backup, and open it."""
        self._create_and_open(
            _("The backup cannot be restored"),
            partial(restoring.restore, backup, self._folder, self._rulesets),
            lambda new: _("A new campaign is made from the backup, as {file}.").format(
                file=new.name
            ),
        )

    def _report_cannot_open(self, problem: FileProblem) -> None:
        """Say why a campaign cannot be opened, and offer its latest good backup."""
        window = self._window
        if window.view is None:
            self.show_welcome()
        choices: dict[str, Callable[[], object]] = {}
        backups = Backups(window.home, problem.path)
        newest = next(iter(restoring.good_backups(backups.all(), self._rulesets)), None)
        if newest:
            backup = newest[0]
            offer = _("Restore the backup of {date}").format(date=backup.when)
            choices[offer] = partial(self._restore_backup, backup)
        is_listed = any(recent.path == str(problem.path) for recent in window.preferences.recent)
        if window.view is None and is_listed:
            choices[_("Take it off the list")] = partial(self._remove_from_recent, problem.path)
        text = join_sentences(str(problem), _("Nothing has been changed."))
        show_message_box(window, _(_CANNOT_OPEN), text, **choices)

    def _remove_from_recent(self, path: Path) -> None:
        """Take a campaign off the recent list, and show the welcome screen again."""
        self._window.preferences.forget(str(path))
        self.show_welcome()
