"""Finds the pictures that a backup has lost, and says whose they were."""

from pathlib import Path

from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import count_with_noun
from pipkeeper.store.backups import Backup
from pipkeeper.store.packed_backups import pictures_listed_in
from pipkeeper.store.shared_pictures import SharedPictures


class LostPictures:
    """Finds the pictures that backups have lost, reading each shared picture only once."""

    def __init__(self) -> None:
        self._is_whole: dict[tuple[Path, str], bool] = {}

    def of(self, backup: Backup) -> set[str]:
        """Return the keys of a backup's pictures that are missing or damaged."""
        if not backup.is_packed:
            return set()
        folder, listed = backup.path.parent, pictures_listed_in(backup.path)
        for name in listed.values():
            if (folder, name) not in self._is_whole:
                self._is_whole[folder, name] = SharedPictures(folder).read(name) is not None
        return {key for key, name in listed.items() if not self._is_whole[folder, name]}


def describe_loss(campaign: AnyCampaign, lost: set[str], most_named: int | None = None) -> str:
    """Say how many of a backup's pictures are lost, and which characters and pages had them."""
    owners = [each.display_name for each in campaign.characters if each.portrait in lost]
    owners += [
        f"“{page.display_title}”"
        for page in campaign.notebook
        if lost & {page.picture, *(key for _, key in page.inline_pictures)}
    ]
    pictures = count_with_noun(len(lost), "picture")
    if not owners:
        return (
            f"The backup has lost {pictures} that the campaign no longer showed. The rest is whole."
        )
    if most_named and len(owners) > most_named:
        owners[most_named:] = [count_with_noun(len(owners) - most_named, "other")]
    return f"The backup has lost {pictures}, from {join_list(owners)}. The rest is whole."
