"""Finds the journal's entries that have some words, whatever the case, accents or apostrophes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store.journal import Journal
from pipkeeper.story.entries import Entry

# Only the accents of Latin, Greek and Cyrillic letters: in other scripts a mark may be a vowel.
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'‘’‚‛ʼ`´′]")
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_OTHER_LETTERS = re.compile(f"[{''.join(_PLAIN_LETTERS)}]")


def fold(text: str) -> str:
    """Return text as a search compares it: in lower case, with no accents or apostrophes."""
    decomposed = unicodedata.normalize("NFKD", text.replace("´", "").casefold())
    plain = _ACCENTS_AND_APOSTROPHES.sub("", decomposed)
    return _OTHER_LETTERS.sub(lambda match: _PLAIN_LETTERS[match[0]], plain)


def search_words(query: str) -> list[str]:
    """Return the folded words of a search, without any quotation marks around them."""
    return re.findall(r'[^\s"“”„«»\\]+', fold(query))


def entry_has_words(entry: Entry, campaign: AnyCampaign, words: Sequence[str]) -> bool:
    """Return whether an entry, or the present name of anyone in it, has each folded word."""
    texts = [entry.outcome]
    for line in entry.lines:
        texts += (line.text, line.stakes, *line.quotes)
        texts += (mention.title for mention in (line.about, *line.against) if mention)
    texts += (character.name for character in map(campaign.find_character, entry.who) if character)
    whole = fold(" ".join(texts))
    return all(word in whole for word in words)


@dataclass
class _IndexedEntry:
    """Holds all the words that an entry's lines have ever had, and whom and what they name."""

    words: str = ""
    characters: set[int] = field(default_factory=set)
    pages: set[int] = field(default_factory=set)


class JournalIndex:
    """Keeps the journal's words folded in memory, so that a search reads only likely entries."""

    def __init__(self) -> None:
        self._entries: dict[int, _IndexedEntry] = {}
        self._last_line = 0

    def update(self, journal: Journal) -> None:
        """Add the lines written since the last update. Typing may have replaced its last one."""
        for line, words in journal.words_since(self._last_line):
            entry_ids = {line.entry_id}
            if line.kind == LineKind.REWORD:
                entry_ids.add(line.refers_to)
            for entry_id in entry_ids:
                indexed = self._entries.setdefault(entry_id, _IndexedEntry())
                indexed.words += f" {fold(words)}"
                indexed.characters.update(line.who)
                indexed.pages.update(
                    mention.page for mention in (line.about, *line.against) if mention
                )
            self._last_line = line.id

    def candidates(self, words: Sequence[str], campaign: AnyCampaign) -> Iterator[int]:
        """Yield the ids of the entries that may have the words, newest first."""
        names = {character.id: fold(character.name) for character in campaign.characters}
        titles = {page.id: fold(page.title) for page in campaign.notebook}
        entries = list(self._entries.items())
        for word in words:
            characters = {who for who, name in names.items() if word in name}
            pages = {page_id for page_id, title in titles.items() if word in title}
            entries = [
                (entry_id, indexed)
                for entry_id, indexed in entries
                if word in indexed.words
                or (characters and not characters.isdisjoint(indexed.characters))
                or (pages and not pages.isdisjoint(indexed.pages))
            ]
        return (entry_id for entry_id, _ in reversed(entries))
