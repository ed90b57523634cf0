"""The `import` and `export` commands."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from pipkeeper.cli.options import (
    PATH,
    campaign_argument,
    character_named,
    character_option,
    session_option,
    snapshot_of,
)
from pipkeeper.exchange.importing import Importer, arrive, portraits_of, remarks_on
from pipkeeper.exchange.markdown import characters_markdown
from pipkeeper.exchange.own_json import campaign_json, characters_json
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.home import find_home
from pipkeeper.store.locks import lock_campaign


@click.command("import")
@campaign_argument
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE...")
def import_files(campaign: Path, files: tuple[Path, ...]) -> None:
    """Add characters to a campaign: all of them, or none."""
    formats = {key: game.formats() for key, game in GAMES.items()}
    with ExitStack() as held:
        held.callback(lock_campaign(find_home(), campaign).unlock)
        file = held.enter_context(CampaignFile(campaign, RULESETS))
        arrivals = Importer(formats, file.rules.key, file.campaign.house_rules).read_files(files)
        report = remarks_on(file.campaign, arrivals)
        file.commit(arrive(file.campaign, arrivals), portraits=portraits_of(arrivals))
    # The import is done, so a report that cannot be written must not say that it failed.
    with suppress(OSError):
        for name, remarks in report:
            click.echo(" ".join((f"Added {name}.", *remarks)))


@click.command()
@campaign_argument
@click.option(
    "--format",
    "kind",
    type=click.Choice(["json", "markdown"], case_sensitive=False),
    default="json",
)
@character_option
@session_option
@click.option("-o", "--output", type=PATH, help="Write this file, not standard output.")
def export(
    campaign: Path, kind: str, character: str | None, session: int | None, output: Path | None
) -> None:
    """Write out a campaign, or one character."""
    with CampaignFile(campaign, RULESETS, read_only=True) as file:
        snapshot = snapshot_of(file, session)
        chosen = (
            snapshot.campaign.characters
            if character is None
            else (character_named(campaign, snapshot.campaign, character),)
        )
        content: Iterable[bytes]
        if kind == "markdown":
            content = [characters_markdown(GAMES[file.rules.key].formats(), chosen).encode()]
        elif character is None:
            content = campaign_json(snapshot)
        else:
            content = [characters_json(snapshot, chosen)]
        if output:
            write_file(output, content)
        else:
            for piece in content:
                click.echo(piece, nl=False)
