"""Knows the words by which notes name their kinds, properties and templates, in every language."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from pipkeeper.i18n.languages import in_every_language
from pipkeeper.rules.notebook_page import PageKind


def kind_named(words: Iterable[str]) -> PageKind | None:
    """Return the first kind that these words, tags or paths name, such as "world/npcs"."""
    for word in words:
        for part in reversed(word.split("/")):
            if kind := _kinds().get(_plain(part)):
                return kind
    return None


def may_name_a_player_character(word: str) -> bool:
    """Return whether a note's kind or tag is one that a player's own sheet may have too."""
    return _plain(word) in _player_character_words()


def is_template_folder(name: str) -> bool:
    """Return whether a folder's name, such as "z_Templates", says that it holds templates."""
    return _plain(re.sub(r"(?i)^z+_", "", name)) in _template_words()


@cache
def kind_keys() -> tuple[str, ...]:
    """Return the properties that may give a note's kind, in lower case."""
    # Translators: names of the property that gives a note's kind, as in "type: npc". Notes are
    # read in every language, so give only your own words, divided by commas.
    wordings = in_every_language("words read in notes", "kind, type")
    return (*_split(wordings), "notetype", "note_type", "entity_type")


@cache
def dice_keys() -> tuple[str, ...]:
    """Return the properties that may give the dice that a page brings into a roll."""
    # Translators: names of a note's property, as in "dice: 3", with and without accents.
    return tuple(_split(in_every_language("words read in notes", "dice, pain")))


@cache
def lethal_keys() -> tuple[str, ...]:
    """Return the properties that may say whether a threat is lethal."""
    # Translators: names of a note's property, as in "lethal: yes", with and without accents.
    return tuple(_split(in_every_language("words read in notes", "lethal")))


@cache
def aspect_keys() -> tuple[str, ...]:
    """Return the properties that may list a page's aspects."""
    # Translators: names of a note's property, as in "aspects: Proud, Old".
    return tuple(_split(in_every_language("words read in notes", "aspects, aspect")))


@cache
def answers() -> dict[str, bool]:
    """Return the words with which a property says yes or no, each with its meaning."""
    # Translators: the answer in "lethal: yes", with and without accents.
    yes = _split(in_every_language("words read in notes", "yes, true"))
    # Translators: the answer in "lethal: no", with and without accents.
    no = _split(in_every_language("words read in notes", "no, false"))
    return dict.fromkeys((*yes, "y", "on", "1"), True) | dict.fromkeys(
        (*no, "n", "off", "0"), False
    )


@cache
def _kinds() -> dict[str, PageKind]:
    # Translators: the tags, folder names and values of "type" that make a note a person, divided
    # by commas. Give as many as GMs use, with each plural that is not just the word and an "s".
    person = in_every_language(
        "words read in notes", "person, people, npc, character, pc, villain, ally, allies, contact"
    )
    # Translators: words that make a note a threat, with each plural that is not just an added "s".
    threat = in_every_language(
        "words read in notes",
        "threat, monster, creature, enemy, enemies, adversary, adversaries, foe, hazard, trap, "
        "danger, bestiary",
    )
    # Translators: words that make a note a place, with each plural that is not just an added "s".
    place = in_every_language(
        "words read in notes",
        "place, location, settlement, city, cities, town, village, region, room, dungeon, "
        "landmark, building, shop",
    )
    # Translators: words that make a note a scene, with each plural that is not just an added "s".
    scene = in_every_language("words read in notes", "scene, encounter, event")
    # Translators: words for a plain note, with each plural that is not just an added "s".
    note = in_every_language("words read in notes", "note, notes")
    wordings: dict[PageKind, list[str]] = {
        "person": person,
        "threat": threat,
        "place": place,
        "scene": scene,
        "note": note,
    }
    # English comes last, and so decides a word that two languages use for different kinds.
    return {
        word: kind
        for languages in (slice(1, None), slice(1))
        for kind, lists in wordings.items()
        for word in _with_plurals(lists[languages])
    }


@cache
def _player_character_words() -> frozenset[str]:
    # Translators: those of your words for a person that may also tag a player's own character.
    return _with_plurals(in_every_language("words read in notes", "pc, character"))


@cache
def _template_words() -> frozenset[str]:
    # Translators: names of the folder in which a notes app keeps templates, divided by commas.
    wordings = in_every_language("words read in notes", "template, templates")
    return _with_plurals(wordings) | {"templater"}


def _split(wordings: Iterable[str]) -> list[str]:
    words = (word.strip().casefold() for wording in wordings for word in wording.split(","))
    return list(filter(None, words))


def _with_plurals(wordings: Iterable[str]) -> frozenset[str]:
    return frozenset(_plain(word) + ending for word in _split(wordings) for ending in ("", "s"))


def _plain(word: str) -> str:
    """Return a word without capitals, accents, or the numbers and marks around it."""
    letters = unicodedata.normalize("NFD", word.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\W_]+", " ", bare).lstrip(" 0123456789").rstrip()
