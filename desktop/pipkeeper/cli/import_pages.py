"""Carries out `import --as pages`, and reports what it did."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from pipkeeper.exchange.adventure.plan import AdventurePlan, NoteOutcome, plan_adventure
from pipkeeper.exchange.adventure.reading import read_adventure
from pipkeeper.games import RULESETS
from pipkeeper.i18n import _
from pipkeeper.i18n.numbers import format_number
from pipkeeper.rules.prose import join_sentences
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.home import find_home
from pipkeeper.store.locks import lock_campaign

_PROGRESS_STEP = 50


def import_pages(campaign: Path, paths: Sequence[Path], replace_edits: bool) -> None:
    """Import notes as one action. A page that was edited here stays, unless `replace_edits`."""
    with ExitStack() as cleanup:
        cleanup.callback(lock_campaign(find_home(), campaign).unlock)
        file = cleanup.enter_context(CampaignFile(campaign, RULESETS))
        progress = _show_progress if sys.stderr and sys.stderr.isatty() else None
        adventure = read_adventure(paths, RULESETS, progress=progress)
        plan = plan_adventure(file.campaign, file.rules, adventure)
        edited = {one.note.source for one in plan.outcomes if one.status == "replaces_edits"}
        if edited and not replace_edits:
            plan = plan_adventure(file.campaign, file.rules, adventure, left_out=edited)
        if plan.changes_anything:
            file.commit(plan.action(), portraits=plan.pictures)
    # The import is done, so a report that cannot be written must not say that it failed.
    with suppress(OSError):
        for line in _report(plan):
            click.echo(line)


def _show_progress(done: int, total: int) -> None:
    if total > _PROGRESS_STEP and (done == total or not done % _PROGRESS_STEP):
        text = _("Notes read: {done} of {total}").format(
            done=format_number(done), total=format_number(total)
        )
        click.echo(f"\r{text}", err=True, nl=done == total)


def _report(plan: AdventurePlan) -> Iterator[str]:
    for outcome in plan.outcomes:
        yield join_sentences(_what_happened(outcome), *outcome.remarks)
    for imported in plan.joining:
        added = _("Added {name} to the party.").format(name=imported.character.display_name)
        yield join_sentences(added, *imported.remarks)
    yield from plan.remarks


def _what_happened(outcome: NoteOutcome) -> str:
    title = outcome.page.display_title
    if outcome.is_left_out:
        return _(
            "“{title}” was edited here, so it stays. Add --update to replace it with the note."
        ).format(title=title)
    if outcome.status == "new":
        return {
            "person": _("Added the person “{title}”.").format(title=title),
            "threat": _("Added the threat “{title}”.").format(title=title),
            "place": _("Added the place “{title}”.").format(title=title),
            "scene": _("Added the scene “{title}”.").format(title=title),
            "note": _("Added the note “{title}”.").format(title=title),
        }[outcome.page.kind]
    if outcome.status == "unchanged":
        return _("“{title}” is unchanged.").format(title=title)
    if outcome.status == "update":
        return _("Updated “{title}”.").format(title=title)
    return _("Updated “{title}”, replacing the edits that were made here.").format(title=title)
