"""Defines the `import` and `export` commands."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import click
from msgspec.structs import replace

from pipkeeper.cli.import_report import describe_obstacle, report_lines
from pipkeeper.cli.options import (
    PATH,
    campaign_argument,
    character_named,
    character_option,
    language_option,
    session_option,
    snapshot_at_session,
)
from pipkeeper.exchange import import_plan
from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.import_plan import ImportChoice
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.importer import Importer
from pipkeeper.exchange.pipkeeper_json import campaign_json, characters_json
from pipkeeper.exchange.sheet_export import characters_markdown
from pipkeeper.games import GAMES, RULESETS
from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.store.atomic_write import write_file
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.home import find_home
from pipkeeper.store.locks import lock_campaign
from pipkeeper.store.snapshot import Snapshot


@click.command("import")
@campaign_argument
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--as",
    "what",
    type=click.Choice(["characters", "pages"], case_sensitive=False),
    help="What the files hold. Pages come from Markdown files, folders or zips.",
)
@click.option(
    "--update",
    is_flag=True,
    help="Change the characters of those names, and add the others. For pages: replace even "
    "those that were edited here.",
)
@language_option
def import_files(campaign: Path, files: tuple[Path, ...], what: str | None, update: bool) -> None:
    """Add characters or pages to a campaign: all of them, or none."""
    if what == "pages":
        # The readers of YAML and Markdown are slow to load, and other commands do not need them.
        from pipkeeper.cli.import_pages import import_pages

        import_pages(campaign, files, replace_edits=update)
        return
    formats = {key: game.formats() for key, game in GAMES.items()}
    with ExitStack() as cleanup:
        cleanup.callback(lock_campaign(find_home(), campaign).unlock)
        file = cleanup.enter_context(CampaignFile(campaign, RULESETS))
        importer = Importer(formats, file.rules.key, file.campaign.house_rules)
        if what is None:
            _refuse_notes(files, formats[file.rules.key])
        imports = [(path, imported) for path in files for imported in importer.read_files([path])]
        choices = [
            _import_choice(file.campaign, path, imported, update) for path, imported in imports
        ]
        plan = import_plan.plan_import(file.campaign, formats[file.rules.key], choices)
        for (path, _imported), outcome in zip(imports, plan.outcomes, strict=True):
            if outcome.obstacle:
                raise FileProblem(path, describe_obstacle(outcome))
        if plan.changes_anything:
            file.commit(plan.action(), portraits=import_plan.new_portraits(choices))
    # The import is done, so a report that cannot be written must not say that it failed.
    with suppress(OSError):
        for line in report_lines(plan.outcomes):
            click.echo(line)


def _refuse_notes(paths: Sequence[Path], formats: GameFormats) -> None:
    """Raise FileProblem for a file that is plainly a note, whose secrets a sheet would show."""
    for path in paths:
        if path.is_dir() and path.suffix.lower() != ".pages":
            raise FileProblem(
                path, _("It is a folder, not a file. To import its notes, add --as pages.")
            )
        if path.suffix.lower() in (".md", ".markdown"):
            from pipkeeper.exchange.adventure.judgement import is_plainly_a_note

            if is_plainly_a_note(path, formats):
                raise FileProblem(
                    path,
                    _("It looks like a note, not a character. Add --as pages or --as characters."),
                )


def _import_choice(
    campaign: AnyCampaign, path: Path, imported: ImportedCharacter, update: bool
) -> ImportChoice:
    """Decide whether an imported character is added, or updates the one with the same name."""
    namesakes = import_plan.characters_with_same_name(campaign, imported) if update else []
    if len(namesakes) > 1:
        cause = ngettext(
            "{count} character is called “{name}”. Rename one.",
            "{count} characters are called “{name}”. Rename one.",
            len(namesakes),
        ).format(count=len(namesakes), name=imported.character.display_name)
        raise FileProblem(path, cause)
    if imported.objection and not namesakes:
        raise FileProblem(path, imported.objection)
    return ImportChoice(imported, namesakes[0].id if namesakes else None)


@click.command()
@campaign_argument
@click.option(
    "--format",
    "kind",
    type=click.Choice(["json", "markdown", "docx", "adventure"], case_sensitive=False),
    default="json",
)
@character_option
@session_option
@click.option("-o", "--output", type=PATH, help="Write this file, not standard output.")
@language_option
def export(
    campaign: Path, kind: str, character: str | None, session: int | None, output: Path | None
) -> None:
    """Write out a campaign, or one character."""
    with CampaignFile(campaign, RULESETS, read_only=True) as file:
        snapshot = snapshot_at_session(file, session)
        chosen = (
            snapshot.campaign.characters
            if character is None
            else (character_named(campaign, snapshot.campaign, character),)
        )
        content: Iterable[bytes]
        if kind == "adventure":
            _export_adventure(file, snapshot, chosen, output)
            return
        if kind == "docx":
            _export_docx(campaign, snapshot, chosen, output)
            return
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


def _export_adventure(
    file: CampaignFile, snapshot: Snapshot, chosen: Sequence[AnyCharacter], output: Path | None
) -> None:
    """Write the notebook and the chosen characters to a folder or a zip."""
    from pipkeeper.exchange.adventure.writing import write_adventure

    if output is None:
        raise click.UsageError(_("An adventure is many files, so name a folder or a .zip with -o."))
    campaign = replace(snapshot.campaign, characters=tuple(chosen))
    write_adventure(output, Snapshot(snapshot.rules, campaign), file.portrait)


def _export_docx(
    campaign: Path, snapshot: Snapshot, chosen: Sequence[AnyCharacter], output: Path | None
) -> None:
    """Write the characters to one Word file or, if `output` is a folder, to one file each."""
    # Word's library is slow to load, and the other formats do not need it.
    from pipkeeper.exchange.word_export import characters_docx, docx_path_for_each

    if output is None:
        raise click.UsageError(_("A .docx is not text, so name its file or a folder with -o."))
    if not chosen:
        raise FileProblem(campaign, _("It has no characters to export."))
    formats = GAMES[snapshot.rules.key].formats()
    if output.is_dir():
        for path, character in docx_path_for_each(output, chosen).items():
            write_file(path, characters_docx(formats, snapshot.campaign, [character]))
    else:
        write_file(output, characters_docx(formats, snapshot.campaign, chosen))
