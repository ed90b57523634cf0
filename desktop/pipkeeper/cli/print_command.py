"""Defines the `print` command, which writes sheets, the chronicle or the notebook to a PDF."""

from pathlib import Path

import click

from pipkeeper.cli.options import (
    PATH,
    campaign_argument,
    character_named,
    character_option,
    language_option,
    refusals_as_file_problems,
    session_option,
    snapshot_at_session,
)
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.i18n import _
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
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
@session_option
@click.option("--blank", is_flag=True, help="A blank sheet for the campaign's game.")
@click.option(
    "--what",
    type=click.Choice(["sheets", "gm", "chronicle", "notebook"], case_sensitive=False),
    default="sheets",
    help="By default, sheets. The GM's sheet and the notebook hold secrets.",
)
@click.option("--dice", is_flag=True, help="The chronicle with the dice of each roll.")
@click.option("--ledger", is_flag=True, help="The chronicle with every coin and correction.")
@language_option
def print_sheets(
    campaign: Path,
    output: Path,
    paper: str | None,
    character: str | None,
    session: int | None,
    blank: bool,
    what: str,
    dice: bool,
    ledger: bool,
) -> None:
    """Print the party's sheets, the GM's sheet, the chronicle or the notebook to a PDF."""
    # Only this command needs Qt's graphics, and the system libraries that they need.
    from pipkeeper.pages.book import Book, local_paper
    from pipkeeper.pages.chronicle import chronicle_chapter
    from pipkeeper.pages.fonts import start_qt_without_display
    from pipkeeper.pages.sheets import gm_chapter, notebook_chapter, sheet_chapter
    from pipkeeper.story.chronicle import Detail

    if blank and character is not None:
        raise click.UsageError("--blank and --character cannot be used together")
    if what != "sheets" and (blank or character is not None):
        raise click.UsageError("--blank and --character go only with --what sheets")
    if dice and ledger:
        raise click.UsageError("--dice and --ledger cannot be used together")
    detail: Detail = "story"
    if dice or ledger:
        detail = "dice" if dice else "ledger"
        if what != "chronicle":
            raise click.UsageError(f"--{detail} goes only with --what chronicle")
    with CampaignFile(campaign, RULESETS, read_only=True) as file:
        start_qt_without_display()
        pages = GAMES[file.rules.key].pages()
        # A chronicle tells that one session, with whatever has been written about it since.
        snapshot = snapshot_at_session(file, None if what == "chronicle" else session)
        if what == "gm":
            chapters = [gm_chapter(snapshot, pages)]
        elif what == "chronicle":
            if session is not None:
                with refusals_as_file_problems(campaign):
                    file.past().moment(session)
            chapters = [chronicle_chapter(snapshot, session, detail)]
        elif what == "notebook":
            chapters = [notebook_chapter(snapshot)]
        else:
            chosen = (
                [None] if blank else _characters_to_print(campaign, snapshot.campaign, character)
            )
            chapters = [sheet_chapter(snapshot, pages, member) for member in chosen]
        book = Book(snapshot.campaign.name, chapters, paper or local_paper())
    write_file(output, book.pdf())
    if book.warning:
        click.echo(f"pipkeeper: {output}: {book.warning}", err=True)


def _characters_to_print(path: Path, campaign: AnyCampaign, name: str | None) -> list[AnyCharacter]:
    """Return the named character or, with no name, everyone who has not retired."""
    if name is not None:
        return [character_named(path, campaign, name)]
    party = [member for member in campaign.characters if not member.retired]
    if not party:
        raise FileProblem(
            path, _("It has no character in play to print. --blank prints a blank sheet.")
        )
    return party
