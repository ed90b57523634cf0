"""Formats exact chances as text. Only what is certain is ever called 100% or 0%."""

from fractions import Fraction

_NUMBER_WORDS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)


def format_percent(chance: Fraction) -> str:
    """Format a chance as a whole percentage, or as "<1%" or ">99%" near the ends."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    # A half goes to the even number, so that a chance and its opposite add up to 100.
    return f"{round(chance * 100)}%"


def format_average(number: Fraction) -> str:
    """Format an expected count to one decimal place."""
    tenths = int(number * 10 + Fraction(1, 2))
    return "<0.1" if 0 < number < Fraction(1, 10) else f"{tenths // 10}.{tenths % 10}"


def chance_in_words(chance: Fraction) -> str:
    """Describe a chance in everyday words, such as "about two times in three"."""
    if chance > Fraction(19, 20):
        return "nearly every time"
    if chance < Fraction(1, 20):
        return "hardly ever"
    shares = (Fraction(times, tries) for tries in (2, 3, 4, 5, 10) for times in range(1, tries))
    times, tries = min(shares, key=lambda share: abs(share - chance)).as_integer_ratio()
    noun = "times" if times > 1 else "time"
    return f"about {_NUMBER_WORDS[times]} {noun} in {_NUMBER_WORDS[tries]}"
