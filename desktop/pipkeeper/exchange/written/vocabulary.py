"""Lists the labels and headings that imported sheets of any game use, in several languages.

Other words are still read, by where they stand, and the preview then says what was assumed.
"""

import re
from collections.abc import Callable, Mapping

STORY = "story"
TRAITS = "traits"
NOTES = "notes"
OTHER = "other"

ARTICLES = frozenset(
    [
        "the",
        "a",
        "an",
        "my",
        "her",
        "his",
        "their",
        "our",
        "your",
        "le",
        "la",
        "les",
        "un",
        "une",
        "son",
        "sa",
        "ses",
        "mon",
        "ma",
        "mes",
        "el",
        "los",
        "las",
        "su",
        "sus",
        "mi",
        "der",
        "die",
        "das",
        "ihre",
        "seine",
        "meine",
        "il",
        "lo",
        "sua",
        "suo",
        "o",
        "os",
        "as",
        "её",
        "ее",
        "его",
        "моя",
    ]
)
_DETAILS = {
    "name": "(character|character's|char|pc|full|public) name|name|character|my name is|nom"
    "|nombre|nome|naam|namn|imię|jméno|имя|名前|姓名|名字|이름",
    "player": "player('s)?( name)?|played by|joueu(r|se)|jugadora?|jogadora?|spieler(in)?"
    "|giocatore|speler|gracz|hráč|игрок|プレイヤー|玩家",
    "game": "game|system",
    "retired": "retired",
}
_PARTS = {
    STORY: "(character |short |back ?)?(story|description)( so far)?|background|bio(graphy)?"
    "|(early|later) (life|years)|past|origins?|childhood|youth"
    "|history|about( me)?|histoire|histori[ae]|história|descripción|descrição|geschichte"
    "|beschreibung|hintergrund|storia|verhaal|opis|příběh|история|описание|物語|故事|背景",
    TRAITS: "(character |listed )?traits?( ?[0-9]+|( and)? (bonus(es)?|dice))?|bonuses|aspects?"
    "|rasgos|traços|tratti|eigenschaften|merkmale|cechy|rysy|черты|特徴|特质",
    NOTES: "(gm |gm's |other |session |player )?notes|note|notas|notizen|notatki|poznámky|заметки"
    "|メモ|备注",
    OTHER: "(physical )?appearance|looks|personality|equipment|gear|inventory|possessions|goals?"
    "|relationships|contacts|secrets?|scars|stats|details|virtues|questions|questionnaire|talents"
    "|knacks|responses|maneuvers|overview|summary"
    "|(for the )?gm( only| secrets?)?",
}
_PARTY = re.compile(
    r"\b(party|characters|cast|heroes|crew|pcs|players|campaign|group|roster|sheets|personnages"
    r"|groupe|personajes|grupo|gruppe|charaktere|helden|personaggi|персонажи|отряд)\b"
    r"|character sheet"
)


def make_label_matcher(patterns: Mapping[str, str]) -> Callable[[str], str]:
    """Return a function that gives the key of the first pattern to match a whole label.

    The function gives an empty string if no pattern matches.
    """
    pattern = re.compile("|".join(f"(?P<{key}>{words})" for key, words in patterns.items()))

    def key_of(label: str) -> str:
        match = pattern.fullmatch(label)
        return match.lastgroup if match and match.lastgroup else ""

    return key_of


detail_named = make_label_matcher(_DETAILS)
_part_named = make_label_matcher(_PARTS)


def part_named(heading: str) -> str:
    """Return the part of a sheet that a heading names, ignoring a leading “her” or “Orla's”."""
    *before, last = heading.split() or [""]
    while before and (before[0] in ARTICLES or before[0].endswith("'s")):
        del before[0]
    return _part_named(" ".join([*before, last]))


def names_a_party(heading: str) -> bool:
    """Return whether a heading is a title for a group of characters, such as “The Party”."""
    return bool(_PARTY.search(heading))
