"""Making backups that are known to play, finding them, and restoring one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pipkeeper.rules import gm
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.atomic_write import put_in_place
from pipkeeper.store.backups import Backup, Backups, backups_in
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import free_path
from pipkeeper.store.lines import Line
from pipkeeper.store.series import all_series

Rulesets = Mapping[str, AnyRuleset]


def back_up(backups: Backups, rulesets: Rulesets, reason: str) -> list[Line]:
    """Unless the latest backup holds the same. Returns the journal's damaged lines.

    It uses connections of its own, so it may run on any thread.
    """
    with backups.copy() as draft:
        try:
            with CampaignFile(draft, rulesets) as copy:
                damaged = [line for line in copy.journal.lines() if line.damaged]
                is_new = all(_differs(copy, damaged, b, rulesets) for b in backups.all()[:1])
        except FileProblem as problem:
            culprit = backups.campaign if problem.path == draft else problem.path
            raise FileProblem(culprit, problem.cause) from problem
        if is_new:
            put_in_place(draft, backups.next_path(reason))
    backups.thin()
    return damaged


def _differs(now: CampaignFile, damaged: list[Line], latest: Backup, rulesets: Rulesets) -> bool:
    """Also keeps the latest backup for good, if it has something that the campaign has lost."""
    try:
        with CampaignFile(latest.path, rulesets) as then:
            same = (then.campaign, then.journal.ending()) == (now.campaign, now.journal.ending())
            last = then.journal.last()
            had_whole = any((old := then.journal.line(d.id)) and not old.damaged for d in damaged)
    except FileProblem:
        return True
    # Lines are never removed, so if one is gone, an older file has taken the campaign's place.
    ours = last and now.journal.line(last.id)
    if had_whole or (last and (not ours or (ours.at, ours.kind) != (last.at, last.kind))):
        latest.keep()
    return not same


def good_backups(
    backups: Iterable[Backup], rulesets: Rulesets
) -> Iterator[tuple[Backup, AnyCampaign]]:
    """Those that open, which is to say that they pass every check that play relies on."""
    for backup in backups:
        with suppress(FileProblem):
            with CampaignFile(backup.path, rulesets) as file:
                campaign = file.campaign
            yield backup, campaign


def orphaned_backups(home: Path, rulesets: Rulesets) -> Iterator[tuple[Backup, AnyCampaign]]:
    """The latest good backup of each campaign that is no longer where it was."""
    for series in all_series(home):
        if series.is_orphaned:
            yield from islice(good_backups(backups_in(series.folder), rulesets), 1)


def restore(backup: Backup, folder: Path, rulesets: Rulesets) -> Path:
    """As a new campaign, so that restoring can never cost anyone the present one."""
    with CampaignFile(backup.path, rulesets) as source:
        name = f"{source.campaign.name} (restored from {backup.at.astimezone():%Y-%m-%d})"
        path = free_path(folder, name)
        renamed = source.snapshot().after(gm.rename(source.campaign, name))
        create_campaign(path, renamed, source.drafts())
    return path
