"""Finds the journal's entries that have some words, whatever the case, accents or apostrophes."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.store.journal import Journal, LineFilter
from pipkeeper.store.journal_line import EDITS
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


class JournalIndex:
    """Keeps in memory which entries have ever had each word, so that a search reads few others."""

    def __init__(self) -> None:
        # The ids of entries: by folded word, by character's id and by page's id.
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._by_character: dict[int, set[int]] = defaultdict(set)
        self._by_page: dict[int, set[int]] = defaultdict(set)
        self._edits: set[int] = set()
        self._last_line = 0

    def update(self, journal: Journal) -> None:
        """Add the lines written since the last update. Typing may have replaced its last one."""
        for line, words in journal.words_since(self._last_line):
            entry_ids = {line.entry_id}
            if line.kind == LineKind.REWORD:
                entry_ids.add(line.refers_to)
            for word in search_words(words):
                self._by_word[word] |= entry_ids
            for who in line.who:
                self._by_character[who] |= entry_ids
            for mention in filter(None, (line.about, *line.against)):
                self._by_page[mention.page] |= entry_ids
            if line.kind in EDITS:
                self._edits.add(line.id)
            else:
                self._edits.discard(line.id)
            self._last_line = line.id

    def candidates(self, search: LineFilter, campaign: AnyCampaign) -> set[int]:
        """Return the ids of the entries that may have a search's words and character."""
        matches = [self._entries_with(word, campaign) for word in search_words(search.words)]
        if search.who:
            matches.append(self._by_character[search.who])
        found = set.intersection(*matches)
        return found - self._edits if search.story_only else found

    def _entries_with(self, word: str, campaign: AnyCampaign) -> set[int]:
        """Return the entries that have a word in their text, or in a present name or title."""
        found = [entries for known, entries in self._by_word.items() if word in known]
        for character in campaign.characters:
            if word in _folded_name(character.name):
                found.append(self._by_character[character.id])
        for page in campaign.notebook:
            if page.id in self._by_page and word in _folded_name(page.title):
                found.append(self._by_page[page.id])
        return set().union(*found)


_folded_name = lru_cache(maxsize=4096)(fold)
