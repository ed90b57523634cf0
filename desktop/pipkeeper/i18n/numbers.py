"""Writes numbers and percentages as the present language does."""

from pipkeeper.i18n import pgettext


def format_number(number: float, places: int = 0) -> str:
    """Return a number with its thousands grouped, and this many decimal places."""
    marks = {
        ord(","): pgettext("mark between thousands", ","),
        ord("."): pgettext("decimal mark", "."),
    }
    return f"{number:,.{places}f}".translate(marks)


def with_percent_sign(number: int | str) -> str:
    """Return a number, or a bound such as "<1", as a percentage."""
    return pgettext("percentage", "{number}%").format(number=number)
