"""Defines the arguments and options that several commands share, and looks up what they name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.languages import ENGLISH, language_codes, use_language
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
language_option = click.option(
    "--language",
    type=click.Choice(language_codes(), case_sensitive=False),
    default=ENGLISH,
    expose_value=False,
    callback=lambda _context, _option, code: use_language(code),
    help="The language of what is written. By default, English.",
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
        raise FileProblem(path, str(refusal)) from refusal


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
        cause = ngettext(
            "{count} character is called “{name}”. Rename one.",
            "{count} characters are called “{name}”. Rename one.",
            len(matches),
        ).format(count=len(matches), name=name)
        raise FileProblem(path, cause)
    if not everyone:
        raise FileProblem(
            path, _("No character is called “{name}”. The campaign has none.").format(name=name)
        )
    if not matches:
        names = join_list(character.display_name for character in everyone)
        cause = _("No character is called “{name}”. The campaign has {names}.")
        raise FileProblem(path, cause.format(name=name, names=names))
    return matches[0]
