"""Finds the notebook's pages, the sheets and the summaries that have the words of a search."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from pipkeeper.i18n import _
from pipkeeper.notes.document import parse_page, plain_text
from pipkeeper.notes.secrets import split_secrets
from pipkeeper.play.notebook import FoldedPage, PageFilter, PageFinder
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter, SessionSummary
from pipkeeper.rules.notebook_page import Page, page_kind_name
from pipkeeper.rules.prose import one_line
from pipkeeper.store.journal import LineFilter
from pipkeeper.story.search import fold, search_words

Source = Page | AnyCharacter | SessionSummary

# A sheet keeps these only so that an edit can be reversed, and does not show them.
_UNSHOWN_FIELDS = ("cut_traits",)
_WORDS_BEFORE_A_MATCH = 4
_LONGEST_EXCERPT = 40


class SearchResult(NamedTuple):
    """Holds a page, a sheet or a summary that a search found, as it is listed."""

    kind: Literal["page", "sheet", "summary"]
    # The page's id, the character's id, or the session's number.
    id: int
    title: str
    # What it is, such as "Notebook · Person".
    label: str
    excerpt: str


class _Folded(NamedTuple):
    """Holds a character or a summary with its title and all its words folded."""

    source: AnyCharacter | SessionSummary
    title: str
    all_words: str


class CampaignFinder:
    """Searches pages, sheets and summaries, keeping their words folded between searches."""

    def __init__(self) -> None:
        self._pages = PageFinder()
        self._sheets: dict[int, _Folded] = {}
        self._summaries: dict[int, _Folded] = {}

    def prepare(self, campaign: AnyCampaign) -> None:
        """Fold all the campaign's words now, so that the first search is quick."""
        self._pages.folded(campaign.notebook)
        _folded(campaign.characters, self._sheets)
        _folded(campaign.summaries, self._summaries)

    def find(self, campaign: AnyCampaign, search: LineFilter) -> list[Source]:
        """Return what has all the words. The best match comes first.

        A search of one character finds only their sheet, and one of a session only its summary.
        """
        words = search_words(search.words)
        if not words:
            return []
        found: list[FoldedPage | _Folded] = []
        if not search.who and not search.session:
            found += self._pages.matches(campaign.notebook, PageFilter(search.words))
        others: list[_Folded] = []
        if not search.session:
            party = [one for one in campaign.characters if search.who in (None, one.id)]
            others += _folded(party, self._sheets)
        if not search.who:
            summaries = [one for one in campaign.summaries if search.session in (None, one.id)]
            summaries.sort(key=lambda summary: -summary.id)
            others += _folded(summaries, self._summaries)
        for word in words:
            others = [folded for folded in others if word in folded.all_words]
        phrase = " ".join(words)

        def rank(folded: FoldedPage | _Folded) -> tuple[int, int]:
            """Put first what the words name, then what has them side by side."""
            if words[0] in folded.title and all(word in folded.title for word in words):
                return 0, len(folded.title)
            return 1, len(words) > 1 and phrase not in folded.all_words

        return [source for source, _title, _words in sorted([*found, *others], key=rank)]


def describe_result(source: Source, query: str) -> SearchResult:
    """Return how a page, a character or a summary is listed among a search's results."""
    words = search_words(query)
    if isinstance(source, Page):
        # Players may be looking over the GM's shoulder, so a secret is never quoted.
        public = split_secrets(source.text).public
        shown = fold(" ".join((source.title, *source.aliases, public, *source.aspects)))
        labels = [_("Notebook"), page_kind_name(source.kind)]
        if not all(word in shown for word in words):
            # Translators: a search found its words in the secret part of a page.
            labels.append(_("Found in its secret"))
        excerpt = _excerpt(
            [plain_text(parse_page(public)), *source.aspects, *source.aliases], words
        )
        return SearchResult("page", source.id, source.display_title, " · ".join(labels), excerpt)
    excerpt = _excerpt(_texts_of(source)[1:], words)
    if isinstance(source, SessionSummary):
        session = _("Session {number}").format(number=source.id)
        label = " · ".join((_("Summary"), session))
        return SearchResult("summary", source.id, one_line(source.title) or session, label, excerpt)
    return SearchResult("sheet", source.id, source.display_name, _("Character sheet"), excerpt)


def _folded(
    sources: Sequence[AnyCharacter | SessionSummary], known: dict[int, _Folded]
) -> list[_Folded]:
    """Return characters or summaries with their words folded, folding only those that changed."""
    for source in sources:
        if source.id not in known or known[source.id].source is not source:
            texts = _texts_of(source)
            known[source.id] = _Folded(source, fold(texts[0]), fold("\n".join(texts)))
    return [known[source.id] for source in sources]


def _texts_of(source: AnyCharacter | SessionSummary) -> list[str]:
    """Return all that is written on a sheet or in a summary, beginning with its name or title."""
    if isinstance(source, SessionSummary):
        return [source.title, source.text]
    return [source.name, *_written_in(source.sheet), source.notes, source.player]


def _written_in(part: Struct) -> Iterator[str]:
    """Yield the free text in any game's sheet, or in a part of one such as an aspect."""
    for field in structs.fields(part):
        value = getattr(part, field.name)
        if field.type is str:
            yield value
        elif isinstance(value, tuple) and field.name not in _UNSHOWN_FIELDS:
            for item in value:
                if isinstance(item, Struct):
                    yield from _written_in(item)


def _excerpt(texts: Sequence[str], words: Sequence[str]) -> str:
    """Return some of the text that has most of the words, from just before the first of them."""
    written = filter(str.strip, texts)
    best = max(written, key=lambda text: sum(word in fold(text) for word in words), default="")
    pieces = best.split()
    matches = (at for at, piece in enumerate(pieces) if any(word in fold(piece) for word in words))
    start = max(next(matches, 0) - _WORDS_BEFORE_A_MATCH, 0)
    end = start + _LONGEST_EXCERPT
    return ("…" if start else "") + " ".join(pieces[start:end]) + ("…" if pieces[end:] else "")
