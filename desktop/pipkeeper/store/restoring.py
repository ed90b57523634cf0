"""Makes backups that are known to open, finds the good ones, and restores one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from itertools import islice
from pathlib import Path

from pipkeeper.i18n import _
from pipkeeper.rules import gm
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.atomic_write import put_in_place, temporary_file_in
from pipkeeper.store.backup_folders import all_backup_folders
from pipkeeper.store.backups import Backup, Backups, backups_in
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import free_path
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.lost_pictures import describe_loss
from pipkeeper.store.packed_backups import (
    PackedBackup,
    pack,
    pictures_listed_in,
    share_pictures,
    unpack,
)
from pipkeeper.store.shared_pictures import SharedPictures

Rulesets = Mapping[str, AnyRuleset]


def back_up(backups: Backups, rulesets: Rulesets, reason: str) -> list[JournalLine]:
    """Make a backup unless the latest holds the same, and return the journal's damaged lines.

    It uses connections of its own, so it may run on any thread. If the backup is made but for
    some pictures, it raises PicturesNotSaved.
    """
    shared = SharedPictures(backups.folder)
    with backups.temporary_copy() as temporary:
        try:
            with CampaignFile(temporary, rulesets) as copy:
                damaged = [line for line in copy.journal.lines() if line.damaged]
                earlier = backups.all()
                is_new = not earlier or _differs(copy, damaged, earlier[0], rulesets)
            # Pictures go first, so that a kill leaves no backup without them. Even when nothing
            # is new, this mends those that earlier backups have lost.
            pictures = (
                share_pictures(temporary, shared)
                if is_new or any(backup.is_packed for backup in earlier)
                else {}
            )
        except FileProblem as problem:
            culprit = backups.campaign if problem.path == temporary else problem.path
            raise FileProblem(culprit, problem.cause) from problem
        if is_new:
            with temporary_file_in(backups.folder) as packed:
                pack(temporary, pictures, packed)
                with unpack(packed, rulesets):
                    put_in_place(packed, backups.next_path(reason, packed=True))
    if shared.problem:
        # Nothing is pruned, because an older whole file may have the only copy of a picture.
        raise shared.problem
    backups.prune()
    return damaged


def open_backup(
    backup: Backup, rulesets: Rulesets
) -> AbstractContextManager[CampaignFile | PackedBackup]:
    """Open a backup of either kind, or raise FileProblem if it fails any check."""
    return (
        unpack(backup.path, rulesets) if backup.is_packed else CampaignFile(backup.path, rulesets)
    )


def _differs(
    current: CampaignFile, damaged: list[JournalLine], latest: Backup, rulesets: Rulesets
) -> bool:
    """Return whether the campaign differs from its latest backup.

    That backup is marked to be kept if it has something that the campaign has lost.
    """
    try:
        with open_backup(latest, rulesets) as backup:
            same = (backup.campaign, backup.journal.end_marker()) == (
                current.campaign,
                current.journal.end_marker(),
            )
            last = backup.journal.last()
            had_whole = any(
                (old := backup.journal.line(line.id)) and not old.damaged for line in damaged
            )
    except FileProblem:
        return True
    # Lines are never removed, so if one is gone, an older file has taken the campaign's place.
    was_replaced = False
    if last:
        ours = current.journal.line(last.id)
        was_replaced = ours is None or (ours.at, ours.kind) != (last.at, last.kind)
    if had_whole or was_replaced:
        latest.keep()
    return not same


def good_backups(
    backups: Iterable[Backup], rulesets: Rulesets
) -> Iterator[tuple[Backup, AnyCampaign]]:
    """Yield the backups that open and pass every check, each with its campaign."""
    for backup in backups:
        with suppress(FileProblem):
            with open_backup(backup, rulesets) as file:
                campaign = file.campaign
            yield backup, campaign


def orphaned_backups(home: Path, rulesets: Rulesets) -> Iterator[tuple[Backup, AnyCampaign]]:
    """Yield the latest good backup of each campaign that is no longer where it was."""
    for series in all_backup_folders(home):
        if series.is_orphaned:
            yield from islice(good_backups(backups_in(series.folder), rulesets), 1)


def restore(backup: Backup, folder: Path, rulesets: Rulesets) -> Path:
    """Restore a backup as a new campaign, so that the present one is never lost.

    If pictures are lost, a note in its journal says whose.
    """
    with open_backup(backup, rulesets) as source:
        snapshot = source.snapshot()
        listed = pictures_listed_in(backup.path) if backup.is_packed else {}
        if lost := listed.keys() - snapshot.portraits.keys():
            # Private, because it may name hidden pages.
            loss = describe_loss(source.campaign, lost)
            snapshot = snapshot.after(gm.add_note(source.campaign, loss, private=True))
        # Translators: the name of a campaign and its file. {date} is such as 2027-03-31.
        name = _("{name} (restored from {date})").format(
            name=source.campaign.name, date=backup.at.astimezone().date().isoformat()
        )
        path = free_path(folder, name)
        renamed = snapshot.after(gm.rename_campaign(source.campaign, name))
        create_campaign(path, renamed, source.drafts())
    return path
