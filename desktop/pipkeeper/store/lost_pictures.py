"""Finds the pictures that a backup has lost, and says whose they were."""

from pathlib import Path

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences, quoted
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
        quoted(page.display_title)
        for page in campaign.notebook
        if lost & {page.picture, *(key for _name, key in page.inline_pictures)}
    ]
    return join_sentences(_describe_lost(len(lost), owners, most_named), _("The rest is whole."))


def _describe_lost(count: int, owners: list[str], most_named: int | None) -> str:
    if not owners:
        return ngettext(
            "The backup has lost {count} picture that the campaign no longer showed.",
            "The backup has lost {count} pictures that the campaign no longer showed.",
            count,
        ).format(count=count)
    if most_named and (others := len(owners) - most_named) > 0:
        # Translators: the last item in a list of characters and pages: "Ana, Bo and 3 others".
        rest = ngettext("{count} other", "{count} others", others).format(count=others)
        owners = [*owners[:most_named], rest]
    # Translators: {names} lists the characters and pages that had the pictures.
    return ngettext(
        "The backup has lost {count} picture, from {names}.",
        "The backup has lost {count} pictures, from {names}.",
        count,
    ).format(count=count, names=join_list(owners))
