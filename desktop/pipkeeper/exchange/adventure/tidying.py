"""Keeps a notes app's machinery, and headings with only secrets under them, from the players."""

import re
from collections import Counter

from pipkeeper.notes.secrets import SplitNote, split_secrets

HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+\S")

_PLUGIN_FENCE = re.compile(
    r"^[> ]*(`{3,}|~{3,}) *(base|button|dataview(?:js)?|encounter(?:-table)?|folder-overview"
    r"|leaflet|mermaid|meta-bind[\w-]{0,20}|query|statblock|tasks)\b",
    re.M,
)
# Dataview's queries within a line, such as `= this.race`.
_INLINE_QUERY = re.compile(r"`(?:\$=|= ?this\.)[^`\n]{1,2000}`")
# The Dataview Serializer plugin writes these around the results of its queries.
_PLUGIN_COMMENT = re.compile(r"<!-- ?(?:QueryToSerialize|SerializedQuery|/?IQ)\b[^>]{0,2000}-->")
# Makes a heading's section secret. The first character is of a private plane, so no note has it.
_SECRET_MARK = "\U0010fffd (secret)"


def plugins_needed_by(body: str) -> list[str]:
    """Return the names of the plugins' blocks in a note, each once."""
    names = [match[2] for match in _PLUGIN_FENCE.finditer(body)]
    if _INLINE_QUERY.search(body):
        names.append("dataview")
    return list(dict.fromkeys(names))


def split_tidily(body: str) -> SplitNote:
    """Split a note into text and secret. The secret also gets what would only puzzle the players.

    That is each block or line for a plugin, and each heading that has nothing left under it.
    """
    body = _PLUGIN_COMMENT.sub("", body)
    note = _split(body)
    lines = body.split("\n")
    counts = Counter(lines)
    before = _empty_headings(body)
    emptied = {
        line
        for line, count in _empty_headings(note.public).items()
        if count == counts[line] and line not in before
    }
    # The first line may be the page's title, which stays whatever follows it.
    emptied.discard(body.lstrip("\n").partition("\n")[0])
    if not emptied:
        return note
    marked = (line + _SECRET_MARK if line in emptied else line for line in lines)
    return SplitNote(*(part.replace(_SECRET_MARK, "") for part in _split("\n".join(marked))))


def _split(body: str) -> SplitNote:
    """Split a note at its marks, and move the plugins' blocks to the end of the secret."""
    public, secret = split_secrets(body)
    kept: list[str] = []
    moved: list[str] = []
    fence = ""
    for line in public.split("\n"):
        if fence:
            moved.append(line)
            fence = "" if line.lstrip("> ").startswith(fence) else fence
        elif opening := _PLUGIN_FENCE.match(line):
            moved += ["", line]
            fence = opening[1]
        elif _INLINE_QUERY.search(line):
            moved += ["", line]
        else:
            kept.append(line)
    if not moved:
        return SplitNote(public, secret)
    blocks = "\n".join(moved[1:])
    return SplitNote(re.sub(r"\n{3,}", "\n\n", "\n".join(kept)), f"{secret}\n\n{blocks}".strip())


def _empty_headings(text: str) -> Counter[str]:
    """Count the lines that are headings with nothing under them but more such headings."""
    empty: Counter[str] = Counter()
    # The headings that the present line is under, as long as they have had nothing else.
    waiting: list[tuple[int, str]] = []
    for line in text.split("\n"):
        if heading := HEADING.match(line):
            while waiting and waiting[-1][0] >= len(heading[1]):
                empty[waiting.pop()[1]] += 1
            waiting.append((len(heading[1]), line))
        elif line.strip(" \t-"):
            waiting.clear()
    return empty + Counter(line for _level, line in waiting)
