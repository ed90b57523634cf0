"""A sheet of Houses of the Blooded in its history."""

from pipkeeper.rules.blooded.state import VIRTUES, Aspect, Sheet
from pipkeeper.rules.likeness import Likeness, Writing, writing
from pipkeeper.rules.prose import dice


def likeness(sheet: Sheet, earlier: Sheet) -> Likeness:
    known = {aspect.id: aspect for aspect in earlier.aspects}
    return Likeness(
        [("Style", str(sheet.style)), *((v.title(), str(sheet.rating(v))) for v in VIRTUES)],
        [
            writing("House", sheet.house, earlier.house),
            writing("The name means", sheet.meaning, earlier.meaning),
            *(_aspect(aspect, known.get(aspect.id)) for aspect in sheet.aspects),
        ],
    )


def _aspect(aspect: Aspect, earlier: Aspect | None) -> Writing:
    """One that is gained is named among the sheet's gains, and needs no news of its own."""
    own = writing(
        f"Aspect, {dice(aspect.dice)}", _words(aspect), _words(earlier) if earlier else ""
    )
    news = f"Rewritten: the aspect “{aspect.called}”" if earlier and own.new else ""
    return own._replace(underlines=((0, len(aspect.called), ""),), news=news)


def _words(aspect: Aspect) -> str:
    notes = (("Invoke", aspect.invoke), ("Tag", aspect.tag), ("Compel", aspect.compel))
    return "\n".join([aspect.called, *(f"{use}: {note}" for use, note in notes if note.strip())])
