"""Wording an exact chance. Only what is certain is ever called 100% or 0%."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    # A half goes to the even number, so that a chance and its opposite add up to 100.
    return f"{round(chance * 100)}%"


def about(number: Fraction) -> str:
    """An expected count, to one decimal."""
    tenths = int(number * 10 + Fraction(1, 2))
    return "<0.1" if 0 < number < Fraction(1, 10) else f"{tenths // 10}.{tenths % 10}"
