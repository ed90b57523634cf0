"""Copies and pastes text with underlined traits, within the app and from word processors."""

import html
from itertools import groupby

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QMimeData

from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.rules.pool.trait_matching import match_traits
from pipkeeper.rules.prose import storable_text
from pipkeeper.ui.games.pool.underlined_text import NewId, UnderlinedText

_TRAITS_MIME_TYPE = "application/x-pipkeeper-traits"


def to_clipboard(piece: UnderlinedText, owner: str) -> QMimeData:
    """Return clipboard data for some text: plain, as HTML with underlines, and with trait ids."""
    parts = []
    letters = zip(piece.ids, piece.text, strict=True)
    for is_underlined, run in groupby(letters, key=lambda pair: bool(pair[0])):
        words = html.escape("".join(letter for _, letter in run))
        parts.append(f"<u>{words}</u>" if is_underlined else words)
    data = QMimeData()
    data.setText(piece.text)
    data.setHtml("".join(parts).replace("\n", "<br>"))
    data.setData(_TRAITS_MIME_TYPE, msgspec.json.encode((owner, piece.text, piece.ids)))
    return data


def from_clipboard(
    source: QMimeData, owner: str, new_id: NewId, replaced: Sheet
) -> tuple[UnderlinedText, dict[int, int]]:
    """Return the text to paste, and the bonuses to set by trait id.

    A pasted trait that matches one in `replaced` keeps that trait's id.
    """
    if source.hasFormat(_TRAITS_MIME_TYPE):
        encoded = bytes(source.data(_TRAITS_MIME_TYPE).data())
        copied_from, text, ids = msgspec.json.decode(encoded, type=tuple[str, str, tuple[int, ...]])
        if copied_from == owner:
            return UnderlinedText(text, ids), {}
        pasted_traits = tuple(
            Trait(underline.id, underline.start, underline.end)
            for underline in UnderlinedText(text, ids).underlines()
        )
    else:
        text, pasted_traits = _read_foreign_text(source)
    matches = match_traits(replaced, Sheet(description=text, traits=pasted_traits))
    traits = []
    bonuses = {}
    for trait in pasted_traits:
        existing = matches.get(trait.id) or Trait(new_id(), 0, 0)
        traits.append(replace(trait, id=existing.id))
        if trait.bonus and trait.bonus != existing.bonus:
            bonuses[existing.id] = trait.bonus
    return UnderlinedText.from_underlines(text, traits), bonuses


def _read_foreign_text(source: QMimeData) -> tuple[str, tuple[Trait, ...]]:
    """Return the text that another program copied, and the traits that are marked in it."""
    # The readers load at the first paste, to keep the start quick.
    from pipkeeper.exchange.decoding import Unreadable
    from pipkeeper.exchange.documents.html import from_html
    from pipkeeper.exchange.documents.plain_text import from_plain
    from pipkeeper.exchange.pool.underlines import find_traits, underline_emphasised_traits

    plain = storable_text(source.text())
    try:
        is_plain_text = "</u>" in plain.lower() or not source.hasHtml()
        rich = from_plain(plain) if is_plain_text else from_html(source.html(), "\n", strip=False)
        marks = find_traits(underline_emphasised_traits(rich)[0])
    except Unreadable:
        return plain, ()
    if marks.traits:
        return marks.text, marks.traits
    return plain or marks.text, ()
