"""Formats exact chances as text. Only what is certain is ever called 100% or 0%."""

from fractions import Fraction

from pipkeeper.i18n import pgettext
from pipkeeper.i18n.numbers import format_number, with_percent_sign


def format_percent(chance: Fraction) -> str:
    """Format a chance as a whole percentage, or as "<1%" or ">99%" near the ends."""
    if 0 < chance < Fraction(1, 100):
        return with_percent_sign("<1")
    if Fraction(99, 100) < chance < 1:
        return with_percent_sign(">99")
    # A half goes to the even number, so that a chance and its opposite add up to 100.
    return with_percent_sign(round(chance * 100))


def format_average(number: Fraction) -> str:
    """Format an expected count to one decimal place."""
    tenths = int(number * 10 + Fraction(1, 2))
    if 0 < number < Fraction(1, 10):
        return "<" + format_number(0.1, 1)
    return format_number(tenths / 10, 1)


def chance_in_words(chance: Fraction) -> str:
    """Describe a chance in everyday words, such as "about two times in three"."""
    if chance > Fraction(19, 20):
        return pgettext("how often a roll succeeds", "nearly every time")
    if chance < Fraction(1, 20):
        return pgettext("how often a roll succeeds", "hardly ever")
    shares = {
        Fraction(1, 2): pgettext("how often a roll succeeds", "about one time in two"),
        Fraction(1, 3): pgettext("how often a roll succeeds", "about one time in three"),
        Fraction(2, 3): pgettext("how often a roll succeeds", "about two times in three"),
        Fraction(1, 4): pgettext("how often a roll succeeds", "about one time in four"),
        Fraction(3, 4): pgettext("how often a roll succeeds", "about three times in four"),
        Fraction(1, 5): pgettext("how often a roll succeeds", "about one time in five"),
        Fraction(2, 5): pgettext("how often a roll succeeds", "about two times in five"),
        Fraction(3, 5): pgettext("how often a roll succeeds", "about three times in five"),
        Fraction(4, 5): pgettext("how often a roll succeeds", "about four times in five"),
        Fraction(1, 10): pgettext("how often a roll succeeds", "about one time in ten"),
        Fraction(3, 10): pgettext("how often a roll succeeds", "about three times in ten"),
        Fraction(7, 10): pgettext("how often a roll succeeds", "about seven times in ten"),
        Fraction(9, 10): pgettext("how often a roll succeeds", "about nine times in ten"),
    }
    return shares[min(shares, key=lambda share: abs(share - chance))]
