"""Defines the arguments and options that several commands share, and looks up what they name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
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


def snapshot_at_session(file: CampaignFile, session: int | None) -> Snapshot:
    """Return the campaign as it is now or, given a session, as it was at that session's end."""
    if session is None:
        return file.snapshot()
    past = file.past()
    with refusals_as_file_problems(file.path):
        return past.snapshot_at(past.moment(session))


@contextmanager
def refusals_as_file_problems(path: Path) -> Iterator[None]:
    """Turn a Refusal into a FileProblem, so that the message names the file and the cause."""
    try:
        yield
    except Refusal as refusal:
        cause = str(refusal).rstrip(".")
        raise FileProblem(path, cause[0].lower() + cause[1:]) from refusal


def character_named(path: Path, campaign: AnyCampaign, name: str) -> AnyCharacter:
    """Return the one character with this name, or raise a FileProblem.

    Capitals are ignored if no name matches exactly.
    """
    everyone = campaign.characters
    matches = [character for character in everyone if character.display_name == name]
    if not matches:
        folded = name.strip().casefold()
        matches = [
            character for character in everyone if character.display_name.casefold() == folded
        ]
    if len(matches) > 1:
        raise FileProblem(path, f"{len(matches)} characters are called {name!r}; rename one")
    if not matches:
        names = join_list(character.display_name for character in everyone) or "nobody"
        raise FileProblem(path, f"no character is called {name!r}; it has {names}")
    return matches[0]
