"""Gathers the command line's commands, defines `new`, and turns errors into exit statuses.

Scripts rely on the commands, so they may be added to, but never changed or removed.
"""

import io
import os
import sys
from pathlib import Path

import click
from msgspec.structs import replace

from pipkeeper import __version__
from pipkeeper.cli.import_export import export, import_files
from pipkeeper.cli.odds import odds
from pipkeeper.cli.options import campaign_argument, language_option
from pipkeeper.cli.print_command import print_sheets
from pipkeeper.exchange.samples import sample_snapshot as sample_of
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.i18n import _
from pipkeeper.labels.lookup import labels_of
from pipkeeper.play.drafts import updates_by_name
from pipkeeper.play.lesson import LESSON, LessonProgress
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.atomic_write import remove_abandoned_temporary_files
from pipkeeper.store.campaign_file import create_campaign
from pipkeeper.store.errors import FileProblem, reporting_file_problems
from pipkeeper.store.header import SUFFIX
from pipkeeper.store.home import find_home
from pipkeeper.store.snapshot import Snapshot


@click.group(no_args_is_help=False, subcommand_metavar="[CAMPAIGN] | COMMAND [ARGS]...")
@click.version_option(__version__, message="Pipkeeper %(version)s")
def pipkeeper() -> None:
    """Characters and dice for story games. With no command, opens the window."""


for command in (import_files, export, print_sheets, odds):
    pipkeeper.add_command(command)


@pipkeeper.command()
@campaign_argument
@click.option("--game", type=click.Choice(list(GAMES)), required=True)
@click.option("--sample", is_flag=True, help="Start with a ready party.")
@language_option
def new(campaign: Path, game: str, sample: bool) -> None:
    """Make a campaign file."""
    if campaign.suffix.lower() != SUFFIX:
        raise FileProblem(
            campaign, _("A campaign's file name must end in {suffix}.").format(suffix=SUFFIX)
        )
    rules = RULESETS[game]
    if sample:
        create_campaign(campaign, sample_of(rules), updates_by_name([LESSON.to(LessonProgress())]))
    else:
        name = one_line(campaign.stem) or _("Untitled campaign")
        empty = rules.new_campaign(name)
        if editions := labels_of(rules).editions:
            empty = replace(empty, house_rules=editions[0].house_rules)
        create_campaign(campaign, Snapshot(rules, empty))


def run() -> int:
    """Run the command on the command line, report any error, and return the exit status."""
    # A name that the terminal's encoding lacks must not fail a command that has done its work.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    remove_abandoned_temporary_files(find_home())
    try:
        # Every other file is explained where it is used.
        with reporting_file_problems(Path("standard output")):
            return pipkeeper.main(prog_name="pipkeeper", standalone_mode=False) or 0
    except click.ClickException as error:
        return _report_failure(error.format_message(), error.exit_code)
    except (FileProblem, Refusal) as error:
        return _report_failure(str(error), 1)
    except click.Abort:
        return 130
    finally:
        _discard_unwritable_output()


def _discard_unwritable_output() -> None:
    """Send standard output to the null device if it can no longer be written.

    Otherwise Python would try again as it exits, and print an error.
    """
    try:
        click.echo(nl=False)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _report_failure(message: str, status: int) -> int:
    """Print an error message on one line of standard error, and return `status`."""
    click.echo(f"pipkeeper: {' '.join(line.strip() for line in message.splitlines())}", err=True)
    return status
