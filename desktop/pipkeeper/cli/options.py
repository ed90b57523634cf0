"""What several commands take."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.prose import listed
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.snapshot import Snapshot

# Unchecked here, so that every file problem is worded in one place.
PATH = click.Path(path_type=Path, readable=False)
campaign_argument = click.argument("campaign", type=PATH)
character_option = click.option("--character", metavar="NAME", help="Only this character.")
session_option = click.option(
    "--session",
    type=int,
    metavar="N",
    help="As things stood just before that session was ended. A chronicle: only that session.",
)


def snapshot_of(file: CampaignFile, session: int | None) -> Snapshot:
    if session is None:
        return file.snapshot()
    past = file.past()
    with naming(file.path):
        return past.snapshot_at(past.moment(session))


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Word a refusal as every other failure is: the file, and then the cause."""
    try:
        yield
    except Refusal as refusal:
        cause = str(refusal).rstrip(".")
        raise FileProblem(path, cause[0].lower() + cause[1:]) from refusal


def character_named(path: Path, campaign: AnyCampaign, name: str) -> AnyCharacter:
    everyone = campaign.characters
    found = [c for c in everyone if c.called == name] or [
        c for c in everyone if c.called.casefold() == name.strip().casefold()
    ]
    if len(found) > 1:
        raise FileProblem(path, f"{len(found)} characters are called {name!r}; rename one")
    if not found:
        known = listed(character.called for character in everyone) or "nobody"
        raise FileProblem(path, f"no character is called {name!r}; it has {known}")
    return found[0]
