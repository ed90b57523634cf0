"""The commands. Scripts rely on them, so they only ever gain."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from pipkeeper import __version__
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.odds_commands import odds
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.prose import listed, one_line
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.atomic_write import clear_abandoned_drafts, write_file
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.errors import FileProblem, explained
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.home import find_home
from pipkeeper.store.locks import lock_campaign
from pipkeeper.store.snapshot import Snapshot

# Unchecked here, so that every file problem is worded in one place.
_PATH = click.Path(path_type=Path, readable=False)
_campaign = click.argument("campaign", type=_PATH)
_character = click.option("--character", metavar="NAME", help="Only this character.")


@click.group(no_args_is_help=False, subcommand_metavar="[CAMPAIGN] | COMMAND [ARGS]...")
@click.version_option(__version__, message="Pipkeeper %(version)s")
def pipkeeper() -> None:
    """Characters and dice for story games. With no command, opens the window."""


pipkeeper.add_command(odds)


@pipkeeper.command()
@_campaign
@click.option("--game", type=click.Choice(list(GAMES)), required=True)
@click.option("--sample", is_flag=True, help="Start with a ready party.")
def new(campaign: Path, game: str, sample: bool) -> None:
    """Make a campaign file."""
    from pipkeeper.exchange.samples import create_sample

    if campaign.suffix.lower() != SUFFIX:
        raise FileProblem(campaign, f"a campaign's file name must end in {SUFFIX}")
    rules = RULESETS[game]
    if sample:
        create_sample(campaign, rules)
    else:
        name = one_line(campaign.stem) or "Untitled"
        create_campaign(campaign, Snapshot(rules, rules.new_campaign(name)))


@pipkeeper.command("import")
@_campaign
@click.argument("files", type=_PATH, nargs=-1, required=True, metavar="FILE...")
def import_files(campaign: Path, files: tuple[Path, ...]) -> None:
    """Add characters to a campaign: all of them, or none."""
    from pipkeeper.exchange.importing import Importer, arrive, portraits_of, remarks_on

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


@pipkeeper.command()
@_campaign
@click.option(
    "--format",
    "kind",
    type=click.Choice(["json", "markdown"], case_sensitive=False),
    default="json",
)
@_character
@click.option("-o", "--output", type=_PATH, help="Write this file, not standard output.")
def export(campaign: Path, kind: str, character: str | None, output: Path | None) -> None:
    """Write out a campaign, or one character."""
    from pipkeeper.exchange.markdown import characters_markdown
    from pipkeeper.exchange.own_json import campaign_json, characters_json

    with CampaignFile(campaign, RULESETS, read_only=True) as file:
        chosen = file.campaign.characters if character is None else (_named(file, character),)
        content: Iterable[bytes]
        if kind == "markdown":
            content = [characters_markdown(GAMES[file.rules.key].formats(), chosen).encode()]
        elif character is None:
            content = campaign_json(file.snapshot())
        else:
            content = [characters_json(file.snapshot(), chosen)]
        if output:
            write_file(output, content)
        else:
            for piece in content:
                click.echo(piece, nl=False)


@pipkeeper.command("print")
@_campaign
@click.option("-o", "--output", type=_PATH, required=True, help="The PDF to write.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="By default, your country's.",
)
@_character
@click.option("--blank", is_flag=True, help="A blank sheet for the campaign's game.")
def print_sheets(
    campaign: Path, output: Path, paper: str | None, character: str | None, blank: bool
) -> None:
    """Print the party's sheets to a PDF."""
    from pipkeeper.pages.book import Book, local_paper
    from pipkeeper.pages.fonts import start_without_display
    from pipkeeper.pages.sheets import sheet_chapter

    if blank and character is not None:
        raise click.UsageError("--blank and --character cannot be used together")
    with CampaignFile(campaign, RULESETS, read_only=True) as file:
        party = [member for member in file.campaign.characters if not member.retired]
        chosen = [None] if blank else party if character is None else [_named(file, character)]
        if not chosen:
            raise FileProblem(
                campaign, "it has no character in play to print; --blank prints a blank sheet"
            )
        start_without_display()
        pages = GAMES[file.rules.key].pages()
        chapters = [sheet_chapter(file.snapshot(), pages, member) for member in chosen]
        book = Book(file.campaign.name, chapters, paper or local_paper())
    write_file(output, book.pdf())
    if book.warning:
        click.echo(f"pipkeeper: {output}: {book.warning}", err=True)


def _named(file: CampaignFile, name: str) -> AnyCharacter:
    everyone = file.campaign.characters
    found = [c for c in everyone if c.called == name] or [
        c for c in everyone if c.called.casefold() == name.strip().casefold()
    ]
    if len(found) > 1:
        raise FileProblem(file.path, f"{len(found)} characters are called {name!r}; rename one")
    if not found:
        known = listed(character.called for character in everyone) or "nobody"
        raise FileProblem(file.path, f"no character is called {name!r}; it has {known}")
    return found[0]


def run() -> int:
    # A name that the terminal's encoding lacks must not fail a command that has done its work.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    clear_abandoned_drafts(find_home())
    try:
        # Every other file is explained where it is used.
        with explained(Path("standard output")):
            return pipkeeper.main(prog_name="pipkeeper", standalone_mode=False) or 0
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except (FileProblem, Refusal) as error:
        return _fail(str(error), 1)
    except click.Abort:
        return 130
    finally:
        _let_go_of_output()


def _let_go_of_output() -> None:
    """Python would try again at its exit to write what could not be written, and complain."""
    try:
        click.echo(nl=False)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    click.echo(f"pipkeeper: {' '.join(line.strip() for line in message.splitlines())}", err=True)
    return status
