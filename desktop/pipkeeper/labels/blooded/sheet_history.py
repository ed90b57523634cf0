"""Turns a sheet of Houses of the Blooded into the numbers and texts that its history shows."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import with_label
from pipkeeper.labels.sheet_history import HistoryText, SheetHistory, compare_text
from pipkeeper.rules.blooded.state import VIRTUES, Aspect, Sheet
from pipkeeper.rules.blooded.terms import aspect_note_name, virtue_name


def sheet_history(sheet: Sheet, earlier: Sheet) -> SheetHistory:
    """Return the sheet's numbers and texts, with the texts changed since `earlier` marked."""
    earlier_aspects = {aspect.id: aspect for aspect in earlier.aspects}
    return SheetHistory(
        [
            (_("Style"), str(sheet.style)),
            *((virtue_name(virtue), str(sheet.rating(virtue))) for virtue in VIRTUES),
        ],
        [
            compare_text(pgettext("noble house", "House"), sheet.house, earlier.house),
            compare_text(_("The name means"), sheet.meaning, earlier.meaning),
            *(_compare_aspect(aspect, earlier_aspects.get(aspect.id)) for aspect in sheet.aspects),
        ],
    )


def _compare_aspect(aspect: Aspect, earlier: Aspect | None) -> HistoryText:
    """Return an aspect as the history shows it, marked if it differs from its earlier version.

    A new aspect gets no sentence of news here, because the sheet's gains already name it.
    """
    compared = compare_text(
        ngettext("Aspect, {count} die", "Aspect, {count} dice", aspect.dice).format(
            count=aspect.dice
        ),
        _aspect_text(aspect),
        _aspect_text(earlier) if earlier else "",
    )
    news = (
        _("Rewritten: the aspect “{aspect}”").format(aspect=aspect.display_phrase)
        if earlier and compared.new
        else ""
    )
    return compared._replace(underlines=((0, len(aspect.display_phrase), ""),), change_note=news)


def _aspect_text(aspect: Aspect) -> str:
    """Return an aspect's phrase, and its notes on invoking, tagging and compelling, as lines."""
    notes = (("invoke", aspect.invoke), ("tag", aspect.tag), ("compel", aspect.compel))
    return "\n".join(
        [
            aspect.display_phrase,
            *(with_label(aspect_note_name(use), note) for use, note in notes if note.strip()),
        ]
    )
