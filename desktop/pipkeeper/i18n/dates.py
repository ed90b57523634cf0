"""Writes dates and times as the present language does."""

from datetime import date, datetime

from pipkeeper.i18n import pgettext


def format_date(day: date) -> str:
    """Return a date such as "3 March 2027"."""
    # Translators: the twelve months as they stand in a date, divided by commas.
    months = pgettext(
        "date",
        "January, February, March, April, May, June, July, August, September, October, "
        "November, December",
    )
    month = months.split(",")[day.month - 1].strip()
    return pgettext("date", "{day} {month} {year}").format(day=day.day, month=month, year=day.year)


def format_time(moment: datetime) -> str:
    """Return the local time of day on the 24-hour clock."""
    local = moment.astimezone()
    return pgettext("time of day", "{hour}:{minute}").format(
        hour=f"{local:%H}", minute=f"{local:%M}"
    )


def format_date_and_time(moment: datetime) -> str:
    """Return the local date and time, such as "3 March 2027, 20:15"."""
    return pgettext("date", "{date}, {time}").format(
        date=format_date(moment.astimezone()), time=format_time(moment)
    )
