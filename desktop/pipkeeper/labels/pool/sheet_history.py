"""Turns a sheet of The Pool into the numbers and texts that its history shows."""

from pipkeeper.i18n import _, ngettext
from pipkeeper.labels.sheet_history import HistoryText, SheetHistory
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.word_count import count_new_words, new_word_spans
from pipkeeper.rules.prose import shortened


def sheet_history(sheet: Sheet, earlier: Sheet) -> SheetHistory:
    """Return the sheet's pool, story and traits, with the words added since `earlier` marked."""
    story, before = sheet.description, earlier.description
    new = new_word_spans(story, before)
    quoted = shortened(" … ".join(story[start:end] for start, end in new), 160)
    if new:
        added = count_new_words(story, before)
        news = ngettext(
            "{count} new word: “{words}”", "{count} new words: “{words}”", added
        ).format(count=added, words=quoted)
    elif story != before:
        news = _("The story is edited.")
    else:
        news = ""
    underlines = tuple((trait.start, trait.end, f"+{trait.bonus}") for trait in sheet.underlined)
    listed = "\n".join(f"{trait.wording} +{trait.bonus}" for trait in sheet.listed)
    return SheetHistory(
        [(_("Pool"), str(sheet.pool))],
        [
            HistoryText(_("The story so far"), story, underlines, tuple(new), news),
            HistoryText(_("Other traits"), listed),
        ],
    )
