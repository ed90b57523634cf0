"""Lists the editions of The Pool. Each language's catalogue says which one its players know."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.game_labels import Edition
from pipkeeper.rules.pool.sheet import HouseRules
from pipkeeper.rules.prose import join_sentences


def editions() -> tuple[Edition, Edition]:
    """Return the two editions, with the one that is usual in the present language first."""
    original = Edition(
        _("The original"),
        _("Characters start with 12 dice, and buy their bonuses between sessions."),
        HouseRules(),
    )
    # Translators: a setting, never shown. Write the English word "revised" to offer the revised
    # edition first, as in German, Spanish, French and Italian. Otherwise write "original".
    first = pgettext("setting: the edition of The Pool to offer first", "original")
    return (_revised(), original) if first == "revised" else (original, _revised())


def _revised() -> Edition:
    """Return the revised edition, with as many words as its translation allows."""
    usual = HouseRules().starting_words
    # Translators: a setting, in digits. It is how many words a new character's story may have in
    # your language's revised edition: 55 in French, and 50 in German, Spanish and Italian.
    setting = pgettext("setting: starting words in the revised edition of The Pool", "50")
    words = int(setting) if setting.isdecimal() else usual
    about = _(
        "Characters start with 15 dice, use one trait a roll, buy bonuses at any "
        "time, and refill to 9 dice between sessions. Their own name does not "
        "count as a word."
    )
    length = ngettext(
        "A story starts with {count} word.", "A story starts with {count} words.", words
    ).format(count=words)
    return Edition(
        _("The revised edition"),
        about if words == usual else join_sentences(about, length),
        HouseRules(
            starting_dice=15,
            starting_words=words,
            free_name=True,
            one_trait=True,
            buy_any_time=True,
            refresh="to_nine",
        ),
    )
