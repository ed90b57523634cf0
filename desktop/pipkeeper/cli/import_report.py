"""Words what the `import` command did to each character, or why it could not."""

from collections.abc import Iterator, Sequence

from pipkeeper.exchange.import_plan import ImportOutcome
from pipkeeper.i18n import _
from pipkeeper.rules.prose import join_sentences


def report_lines(outcomes: Sequence[ImportOutcome]) -> Iterator[str]:
    """Yield a warning for each character who lost something, and then a line for everyone."""
    for outcome in outcomes:
        if outcome.losses:
            yield join_sentences(
                _("Warning: this update takes something from {name}.").format(name=outcome.name),
                *outcome.losses,
                _("Undo, in the window, takes the import back."),
            )
    for outcome in outcomes:
        kept = (difference.remark for difference in outcome.differences)
        yield join_sentences(
            _what_happened(outcome), *outcome.other_changes, *outcome.remarks, *kept
        )


def describe_obstacle(outcome: ImportOutcome) -> str:
    """Return sentences saying why a character cannot be updated, and what can be done."""
    way_out = _("The window can accept it as a GM correction.") if outcome.refusals else ""
    return join_sentences(outcome.why_not, way_out)


def _what_happened(outcome: ImportOutcome) -> str:
    if outcome.is_new:
        return _("Added {name}.").format(name=outcome.name)
    if outcome.changes:
        return _("Updated {name}.").format(name=outcome.name)
    return _("{name} is unchanged.").format(name=outcome.name)
