"""Matches the labels on imported sheets, in every language, and lists those of any game."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache

from pipkeeper.i18n.languages import catalogue_of, in_every_language, language_codes

STORY = "story"
TRAITS = "traits"
NOTES = "notes"
OTHER = "other"

Wordings = Mapping[str, Sequence[str]]
# Has the arguments of `pgettext`.
Translate = Callable[[str, str], str]


@lru_cache(4096)
def fold(label: str) -> str:
    """Return a label without case, accents, punctuation or a remark in brackets, for matching."""
    letters = unicodedata.normalize("NFKD", re.sub(r"(?<=\w) \(.*\)", "", label[:200]).casefold())
    letters = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f'’]", "", letters))
    return " ".join(re.sub(r"[\W_]", " ", letters).split())


class Vocabulary:
    """Finds the key that a label stands for, whichever language it is written in.

    Each source gives, by key, texts that are one label or several with commas between.
    """

    def __init__(self, *sources: Callable[[], Wordings]) -> None:
        self.sources = sources

    def __call__(self, label: str, words_before: int = 0) -> str:
        """Return the label's key, or "". A number after it and `words_before` it are ignored."""
        keys = keys_by_label(self)
        words = fold(label).split()
        for skipped in range(min(words_before + 1, len(words))):
            rest = " ".join(words[skipped:])
            key = keys.get(rest) or keys.get(rest.rstrip("0123456789 "))
            # An abbreviation is too easily the end of something else.
            if key and (len(rest) > 3 or not skipped):
                return key
        return ""


@cache
def keys_by_label(vocabulary: Vocabulary) -> dict[str, str]:
    """Return a vocabulary's keys by folded label. Of two alike, the earlier source's counts."""
    keys: dict[str, str] = {}
    for source in vocabulary.sources:
        for key, texts in source().items():
            for label in (label for text in texts for label in (text, *text.split(","))):
                keys.setdefault(fold(label), key)
    return keys


def exported(labels: Callable[[Translate], Mapping[str, str]]) -> Callable[[], Wordings]:
    """Return a source of the labels that an export writes, so that they are always read back."""

    def wordings() -> Wordings:
        tables = [labels(catalogue_of(code).pgettext) for code in language_codes()]
        return {key: [table[key] for table in tables] for key in tables[0]}

    return wordings


def _exported_labels() -> Wordings:
    return {
        "player": in_every_language("label in a written sheet", "Player"),
        "game": in_every_language("label in a written sheet", "Game"),
        "retired": in_every_language("label in a written sheet", "Retired"),
        STORY: in_every_language("label in a written sheet", "Story"),
        TRAITS: in_every_language("label in a written sheet", "Traits"),
        NOTES: in_every_language("label in a written sheet", "Notes"),
    }


def _synonyms() -> Wordings:
    return {
        # Translators: each message in the context "synonyms" lists, with commas between, the
        # labels that players might write for one part of a sheet. Give as many as are usual in
        # your language. They are only read, never shown. Case and accents do not matter.
        "name": in_every_language("synonyms", "name, character name, full name, my name is"),
        "player": in_every_language("synonyms", "player, player name, player's name, played by"),
        "game": in_every_language("synonyms", "game, system"),
        STORY: in_every_language("synonyms", "story, description, background, biography, history"),
        TRAITS: in_every_language("synonyms", "traits, trait, bonuses, aspects"),
        NOTES: in_every_language("synonyms", "notes, note, GM notes, other notes, session notes"),
        # Translators: headings over things that have no place on the sheet, and go to the notes.
        OTHER: in_every_language("synonyms", "appearance, equipment, goals, secrets, secret name"),
    }


def _rarer_labels() -> Wordings:
    """Return more English labels, and some in languages that have no catalogue."""
    return {
        "name": [
            "character, character's name, character called, char name, pc name, public name",
            "naam, namn, imię, jméno, имя, 名前, 姓名, 名字, 이름",
        ],
        "player": ["jogador, jogadora, speler, gracz, hráč, игрок, プレイヤー, 玩家"],
        STORY: [
            "backstory, back story, character story, short story, story so far, short description",
            "character description, bio, early life, later life, early years, later years, past",
            "origin, origins, childhood, youth, about, about me, historie, descrição, verhaal",
            "opis, příběh, история, описание, 物語, 故事, 背景",
        ],
        TRAITS: [
            "character traits, listed traits, traits and bonuses, trait bonus, trait dice, aspect",
            "traits bonuses, traços, cechy, rysy, черты, 特徴, 特质",
        ],
        NOTES: ["GM's notes, player notes, notatki, poznámky, заметки, メモ, 备注"],
        OTHER: [
            "physical appearance, looks, personality, gear, inventory, possessions, goal, secret",
            "relationships, contacts, scars, stats, details, virtues, questions, questionnaire",
            "talents, knacks, responses, maneuvers, overview, summary, temporary madness",
            "GM, for the GM, GM only, for the GM only, GM secret, GM secrets",
        ],
    }


def _small_words() -> Wordings:
    return {
        "yes": [*in_every_language("label in a written sheet", "yes"), "true"],
        "no": in_every_language("synonyms", "no, false"),
        "article": [
            *in_every_language("synonyms", "the, a, an, my, her, his, their, our, your"),
            "o, os, as, её, его, моя",
        ],
        # Translators: single words that show a heading to be a title, and not a character's name.
        "party": [
            *in_every_language("synonyms", "party, characters, heroes, players, campaign, group"),
            "cast, crew, pcs, roster, sheet, sheets, персонажи, отряд",
        ],
        "column": ["trait, traits, name, description, virtue, bonus, dice, cost, value, rating"],
    }


_shared = Vocabulary(_exported_labels, _synonyms, _rarer_labels)
kind_of_word = Vocabulary(_small_words)


def detail_named(label: str) -> str:
    """Return which detail a label names (name, player, game or retired), or an empty string."""
    key = _shared(label)
    return "" if key in (STORY, TRAITS, NOTES, OTHER) else key


def part_named(heading: str) -> str:
    """Return the part of a sheet that a heading names, ignoring a leading “her” or “Orla's”."""
    first, _space, rest = heading.rpartition("'s ") if "'s " in heading else heading.partition(" ")
    is_led = "'s " in heading or kind_of_word(first) == "article"
    key = _shared(heading) or (_shared(rest) if is_led else "")
    return key if key in (STORY, TRAITS, NOTES, OTHER) else ""


def names_a_party(heading: str) -> bool:
    """Return whether a heading is a title for a group of characters, such as “The Party”."""
    return "party" in map(kind_of_word, re.findall(r"[^\W_]+", heading)[:20])
