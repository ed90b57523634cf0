"""A sheet of The Pool in its history: the story grows, a few words at a time."""

from pipkeeper.rules.likeness import Likeness, Writing
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.words import count_new_words, new_words
from pipkeeper.rules.prose import counted, shortened


def likeness(sheet: Sheet, earlier: Sheet) -> Likeness:
    story, before = sheet.description, earlier.description
    new = new_words(story, before)
    quoted = shortened(" … ".join(story[start:end] for start, end in new), 160)
    news = (
        f"{counted(count_new_words(story, before), 'new word')}: “{quoted}”"
        if new
        else "The story is edited."
        if story != before
        else ""
    )
    underlines = tuple((t.start, t.end, f"+{t.bonus}") for t in sheet.underlined)
    listed = "\n".join(f"{t.wording} +{t.bonus}" for t in sheet.listed)
    return Likeness(
        [("Pool", str(sheet.pool))],
        [
            Writing("The story so far", story, underlines, tuple(new), news),
            Writing("Other traits", listed),
        ],
    )
