"""Turns a sheet of Houses of the Blooded into the numbers and texts that its history shows."""

from pipkeeper.rules.blooded.state import VIRTUES, Aspect, Sheet
from pipkeeper.rules.likeness import Likeness, Writing, writing
from pipkeeper.rules.prose import dice


def likeness(sheet: Sheet, earlier: Sheet) -> Likeness:
    """Return the sheet's numbers and texts, with the texts changed since `earlier` marked."""
    earlier_aspects = {aspect.id: aspect for aspect in earlier.aspects}
    return Likeness(
        [
            ("Style", str(sheet.style)),
            *((virtue.title(), str(sheet.rating(virtue))) for virtue in VIRTUES),
        ],
        [
            writing("House", sheet.house, earlier.house),
            writing("The name means", sheet.meaning, earlier.meaning),
            *(_compare_aspect(aspect, earlier_aspects.get(aspect.id)) for aspect in sheet.aspects),
        ],
    )


def _compare_aspect(aspect: Aspect, earlier: Aspect | None) -> Writing:
    """Return an aspect as the history shows it, marked if it differs from its earlier version.

    A new aspect gets no sentence of news here, because the sheet's gains already name it.
    """
    compared = writing(
        f"Aspect, {dice(aspect.dice)}",
        _aspect_text(aspect),
        _aspect_text(earlier) if earlier else "",
    )
    news = f"Rewritten: the aspect “{aspect.called}”" if earlier and compared.new else ""
    return compared._replace(underlines=((0, len(aspect.called), ""),), news=news)


def _aspect_text(aspect: Aspect) -> str:
    """Return an aspect's phrase, and its notes on invoking, tagging and compelling, as lines."""
    notes = (("Invoke", aspect.invoke), ("Tag", aspect.tag), ("Compel", aspect.compel))
    return "\n".join([aspect.called, *(f"{use}: {note}" for use, note in notes if note.strip())])
