"""Turns a sheet of The Pool into the numbers and texts that its history shows."""

from pipkeeper.rules.likeness import Likeness, Writing
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.words import count_new_words, new_words
from pipkeeper.rules.prose import counted, shortened


def likeness(sheet: Sheet, earlier: Sheet) -> Likeness:
    """Return the sheet's pool, story and traits, with the words added since `earlier` marked."""
    story, before = sheet.description, earlier.description
    new = new_words(story, before)
    quoted = shortened(" … ".join(story[start:end] for start, end in new), 160)
    if new:
        news = f"{counted(count_new_words(story, before), 'new word')}: “{quoted}”"
    elif story != before:
        news = "The story is edited."
    else:
        news = ""
    underlines = tuple((trait.start, trait.end, f"+{trait.bonus}") for trait in sheet.underlined)
    listed = "\n".join(f"{trait.wording} +{trait.bonus}" for trait in sheet.listed)
    return Likeness(
        [("Pool", str(sheet.pool))],
        [
            Writing("The story so far", story, underlines, tuple(new), news),
            Writing("Other traits", listed),
        ],
    )
