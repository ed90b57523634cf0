"""Getting a campaign out of trouble: a copy with the unsaved work in it, or a backup restored."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from pipkeeper.rules import gm
from pipkeeper.rules.action import Action, Entry
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.backups import Backup, Backups
from pipkeeper.store.campaign_file import CampaignFile, Drafts, create_campaign
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import free_path
from pipkeeper.store.whole import written_whole


def save_copy(file: CampaignFile, shown: AnyCampaign, drafts: Drafts, path: Path) -> bool:
    """A copy of what is on screen. False if the original was too far gone to give its journal."""
    rulesets = {file.rules.key: file.rules}
    with written_whole(path, overwrite=False) as draft:
        try:
            file.copy_to(draft, overwrite=True)
            with CampaignFile(draft, rulesets) as copy:
                whole = copy.campaign == file.campaign
        except FileProblem:
            whole = False
        if not whole:
            draft.unlink()
            create_campaign(draft, file.rules, file.campaign, file.portraits_in_use)
        with CampaignFile(draft, rulesets) as copy:
            copy.commit(Action(shown, Entry("edit", "Typing that could not be saved is kept.")))
            copy.save_drafts(drafts)
    return whole


def good_backups(
    backups: Backups, rulesets: Mapping[str, AnyRuleset]
) -> Iterator[tuple[Backup, AnyCampaign]]:
    """Those that open, newest first."""
    for backup in backups.all():
        with suppress(FileProblem):
            with CampaignFile(backup.path, rulesets, read_only=True) as file:
                campaign = file.campaign
            yield backup, campaign


def restore(backup: Backup, folder: Path, rulesets: Mapping[str, AnyRuleset]) -> Path:
    """As a new campaign, so that restoring can never cost anyone the present one."""
    with CampaignFile(backup.path, rulesets, read_only=True) as source:
        name = f"{source.campaign.name} (restored from {backup.at.astimezone():%Y-%m-%d})"
        path = free_path(folder, name)
        source.copy_to(path)
    with CampaignFile(path, rulesets) as restored:
        restored.commit(gm.rename(restored.campaign, name))
    return path
