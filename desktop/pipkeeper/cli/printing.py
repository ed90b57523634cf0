"""The `print` command."""

from pathlib import Path

import click

from pipkeeper.cli.options import PATH, campaign_argument, character_named, character_option
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import FileProblem


@click.command("print")
@campaign_argument
@click.option("-o", "--output", type=PATH, required=True, help="The PDF to write.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="By default, your country's.",
)
@character_option
@click.option("--blank", is_flag=True, help="A blank sheet for the campaign's game.")
def print_sheets(
    campaign: Path, output: Path, paper: str | None, character: str | None, blank: bool
) -> None:
    """Print the party's sheets to a PDF."""
    # Only this command needs Qt's graphics, and the system libraries that they need.
    from pipkeeper.pages.book import Book, local_paper
    from pipkeeper.pages.fonts import start_without_display
    from pipkeeper.pages.sheets import sheet_chapter

    if blank and character is not None:
        raise click.UsageError("--blank and --character cannot be used together")
    with CampaignFile(campaign, RULESETS, read_only=True) as file:
        party = [member for member in file.campaign.characters if not member.retired]
        chosen = (
            [None]
            if blank
            else party
            if character is None
            else [character_named(campaign, file.campaign, character)]
        )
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
