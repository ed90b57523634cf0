"""Filters the journal's entries down to what players may see. All that they get passes here."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.rules.action import LineKind, PageMention, PageWords
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store.journal_line import EDITS, JournalLine
from pipkeeper.story.entries import Entry, is_about_deleted_characters


def for_players(entries: Iterable[Entry], campaign: AnyCampaign) -> Iterator[Entry]:
    """Yield only the entries, and parts of them, that players may see.

    A page is named only while it is revealed, and by its present title: an earlier one may have
    been a secret.
    """
    revealed = {
        page.id: PageMention(page.id, page.display_title)
        for page in campaign.notebook
        if page.revealed
    }
    announced: set[int] = set()
    for entry in entries:
        if entry.is_struck or entry.kind in (*EDITS, LineKind.TAKE_BACK):
            continue
        if is_about_deleted_characters(entry, campaign):
            continue
        first = entry.first
        about = revealed.get(first.about.page) if first.about else None
        if entry.kind == LineKind.REVEAL:
            if about and about.page not in announced:
                announced.add(about.page)
                text = _("Revealed: {title}").format(title=about.title)
                yield Entry((replace(first, text=text, about=about, changes=()),))
        elif not first.private:
            page_words = [words for line in entry.lines for words in line.page_words]
            lines = (_public_line(line, about, page_words, revealed) for line in entry.lines)
            yield replace(entry, lines=tuple(lines))


def _public_line(
    line: JournalLine,
    about: PageMention | None,
    page_words: list[PageWords],
    revealed: Mapping[int, PageMention],
) -> JournalLine:
    """Return a line without its hidden pages, and without the values that it changed."""
    return replace(
        line,
        text=_with_public_names(line.text, page_words, revealed),
        about=about,
        against=tuple(
            revealed[mention.page] for mention in line.against if mention.page in revealed
        ),
        page_words=(),
        changes=(),
    )


def _with_public_names(
    text: str, page_words: list[PageWords], revealed: Mapping[int, PageMention]
) -> str:
    """Return a sentence with each page under its present title, or unnamed if it is hidden."""
    if not page_words:
        return text
    replacements = {}
    # Hidden pages come last, so that they decide if two pages had the same words.
    for named in sorted(page_words, key=lambda named: named.page not in revealed):
        if page := revealed.get(named.page):
            replacements[named.words] = _with_title(named, page.title)
        else:
            replacements[named.words] = named.stand_in
    return _whole_words(replacements).sub(lambda match: replacements[match[0]], text)


def _with_title(named: PageWords, title: str) -> str:
    """Return the words that name a page, with this title wherever the language put the old one."""
    if title == named.title:
        return named.words
    words, count = _whole_words([named.title]).subn(lambda _match: title, named.words)
    return words if count else named.stand_in


def _whole_words(phrases: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for any of these phrases. A genitive may add an "s", as in German."""
    longest_first = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{longest_first})(?=s?(?!\w))")
