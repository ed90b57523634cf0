"""Words a declared roll in any game: its button, its headline and its chances."""

from collections.abc import Sequence
from fractions import Fraction

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.rules.shared_rolls import SideChances

# A headline counts the rollers if their names have this many letters.
_TOO_LONG_TO_NAME = 28


def roll_label(names: Sequence[str], count: int) -> str:
    """Return the label of the button that throws this many dice for these rollers."""
    if not count:
        return pgettext("button", "Roll")
    if len(names) == 1:
        return ngettext(
            "Roll {count} die for {name}", "Roll {count} dice for {name}", count
        ).format(count=count, name=names[0])
    if len(names) == 2:
        return ngettext("Roll {count} die for both", "Roll {count} dice for both", count).format(
            count=count
        )
    # Translators: {rollers} is the number of characters, which is 3 or more.
    return ngettext(
        "Roll {count} die for all {rollers}", "Roll {count} dice for all {rollers}", count
    ).format(count=count, rollers=len(names))


def about_to_roll(names: Sequence[str], opposed: bool) -> str:
    """Return the headline that says who is about to roll."""
    count, listed = len(names), join_list(names)
    if count == 1:
        return _("{name} is about to roll").format(name=listed)
    if len(listed) < _TOO_LONG_TO_NAME:
        if opposed:
            return _("{names} roll against each other").format(names=listed)
        return _("{names} roll together").format(names=listed)
    if opposed:
        return ngettext(
            "{count} character rolls against the others",
            "{count} characters roll against each other",
            count,
        ).format(count=count)
    return ngettext("{count} character rolls", "{count} characters roll together", count).format(
        count=count
    )


def describe_win(chance: Fraction, opposed: bool = False) -> str:
    """Return a chance of winning as a label, such as "42% success"."""
    if opposed:
        return _("{percent} to prevail").format(percent=format_percent(chance))
    return _("{percent} success").format(percent=format_percent(chance))


def describe_chances(chances: SideChances, opposed: bool) -> str:
    """Return one side's chance of each result, as labels to follow its name."""
    wins, standoff, fails = map(format_percent, chances)
    if opposed:
        # Translators: beside a roller's name. Each slot is a percentage.
        return _("prevails {wins} · standoff {standoff} · fails {fails}").format(
            wins=wins, standoff=standoff, fails=fails
        )
    # Translators: beside a roller's name. Each slot is a percentage.
    return _("succeeds {wins} · fails {fails}").format(wins=wins, fails=fails)
