"""Underlined text on the clipboard: our own, and what word processors put there."""

import html
from itertools import groupby

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QMimeData

from pipkeeper.rules.pool.matching import same_traits
from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.rules.prose import storable
from pipkeeper.ui.games.pool.marked import Marked, NewId

_TRAITS = "application/x-pipkeeper-traits"


def to_clipboard(piece: Marked, owner: str) -> QMimeData:
    runs = groupby(zip(piece.ids, piece.text, strict=True), key=lambda pair: bool(pair[0]))
    stretches = ((on, html.escape("".join(letter for _, letter in run))) for on, run in runs)
    data = QMimeData()
    data.setText(piece.text)
    data.setHtml(
        "".join(f"<u>{words}</u>" if on else words for on, words in stretches).replace("\n", "<br>")
    )
    data.setData(_TRAITS, msgspec.json.encode((owner, piece.text, piece.ids)))
    return data


def from_clipboard(
    source: QMimeData, owner: str, new_id: NewId, replaced: Sheet
) -> tuple[Marked, dict[int, int]]:
    """The text to paste, and the bonuses to set. A trait that is in `replaced` stays itself."""
    if source.hasFormat(_TRAITS):
        kept = bytes(source.data(_TRAITS).data())
        copied_from, text, ids = msgspec.json.decode(kept, type=tuple[str, str, tuple[int, ...]])
        if copied_from == owner:
            return Marked(text, ids), {}
        found = tuple(Trait(u.id, u.start, u.end) for u in Marked(text, ids).underlines())
    else:
        text, found = _from_elsewhere(source)
    same = same_traits(replaced, Sheet(description=text, traits=found))
    traits, bonuses = [], {}
    for trait in found:
        old = same.get(trait.id) or Trait(new_id(), 0, 0)
        traits.append(replace(trait, id=old.id))
        if trait.bonus and trait.bonus != old.bonus:
            bonuses[old.id] = trait.bonus
    return Marked.of(text, traits), bonuses


def _from_elsewhere(source: QMimeData) -> tuple[str, tuple[Trait, ...]]:
    # The readers load at the first paste, to keep the start quick.
    from pipkeeper.exchange.decoding import Unreadable
    from pipkeeper.exchange.documents.html import from_html
    from pipkeeper.exchange.documents.plain import from_plain
    from pipkeeper.exchange.pool.underlines import emphasis_underlined, find_traits

    plain = storable(source.text())
    try:
        tagged = "</u>" in plain.lower() or not source.hasHtml()
        rich = from_plain(plain) if tagged else from_html(source.html(), "\n", strip=False)
        marks = find_traits(emphasis_underlined(rich)[0])
    except Unreadable:
        return plain, ()
    return (marks.text, marks.traits) if marks.traits else (plain or marks.text, ())
