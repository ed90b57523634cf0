"""Adds bookmarks, links and a language to a finished PDF, because Qt writes none of them."""

import io
from collections.abc import Sequence

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    Fit,
    FloatObject,
    NameObject,
    NullObject,
    TextStringObject,
)

from pipkeeper.pages.text import Bookmark, Place


def with_navigation(
    pdf: bytes,
    bookmarks: Sequence[tuple[Bookmark, Place]],
    links: Sequence[tuple[Place, Place]],
    language: str,
) -> bytes:
    """Return the PDF with these bookmarks, links from one place to another, and language's code."""
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    pages = list(writer.pages)

    def from_foot(place: Place) -> float:
        return float(pages[place.page].mediabox.height) - place.top

    parent = None
    for bookmark, place in bookmarks:
        item = writer.add_outline_item(
            title=bookmark.title,
            page_number=pages[place.page],
            parent=parent if bookmark.is_nested else None,
            fit=Fit.xyz(top=from_foot(place)),
        )
        if not bookmark.is_nested:
            parent = item
    for source, target in links:
        top, width = from_foot(source), float(pages[source.page].mediabox.width)
        view = [NameObject("/XYZ"), NullObject(), FloatObject(from_foot(target)), NullObject()]
        link = {
            "/Type": "/Annot",
            "/Subtype": "/Link",
            "/Rect": [source.left, top - source.height, width - source.left, top],
            "/Border": [0, 0, 0],
        }
        annotation = writer.add_annotation(source.page, link)
        # Set afterwards, or pypdf names the page by its number, which some viewers ignore.
        annotation[NameObject("/Dest")] = ArrayObject(
            [pages[target.page].indirect_reference, *view]
        )
    if bookmarks:
        writer.page_mode = "/UseOutlines"
    writer.root_object[NameObject("/Lang")] = TextStringObject(language.replace("_", "-"))
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()
