"""Underlined text on the clipboard: our own, and what word processors put there."""

import html
from itertools import groupby

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QMimeData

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


def from_clipboard(source: QMimeData, owner: str, new_id: NewId) -> tuple[Marked, dict[int, int]]:
    """The text to paste, and the bonuses that were written beside its traits."""
    if not source.hasFormat(_TRAITS):
        return _from_elsewhere(source, new_id)
    kept = bytes(source.data(_TRAITS).data())
    copied_from, text, ids = msgspec.json.decode(kept, type=tuple[str, str, tuple[int, ...]])
    piece = Marked(text, ids)
    if copied_from == owner:
        return piece, {}
    return Marked.of(
        text, (replace(underline, id=new_id()) for underline in piece.underlines())
    ), {}


def _from_elsewhere(source: QMimeData, new_id: NewId) -> tuple[Marked, dict[int, int]]:
    # The readers load at the first paste, to keep the start quick.
    from pipkeeper.exchange.decoding import Unreadable
    from pipkeeper.exchange.pool.underlines import find_traits
    from pipkeeper.exchange.rich_text import from_html, from_plain

    plain = storable(source.text())
    try:
        tagged = "</u>" in plain.lower() or not source.hasHtml()
        text, found = find_traits(
            from_plain(plain) if tagged else from_html(source.html(), "\n", strip=False)
        )
    except Unreadable:
        text, found = plain, ()
    if not found:
        return Marked.of(plain or text, ()), {}
    traits = [replace(trait, id=new_id()) for trait in found]
    return Marked.of(text, traits), {trait.id: trait.bonus for trait in traits if trait.bonus}
