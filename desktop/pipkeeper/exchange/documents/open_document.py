"""Converts a LibreOffice .odt document into rich text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from odfdo import Document, Element

from pipkeeper.exchange import rich_text
from pipkeeper.exchange.documents.archive import explain_damage, zip_parts
from pipkeeper.exchange.rich_text import BOLD, ITALIC, STRUCK, TITLE, UNDERLINED, RichText, look_of
from pipkeeper.rules.prose import storable_text

_LOOKS = {
    "style:text-underline-style": UNDERLINED,
    "style:text-line-through-style": STRUCK,
    "fo:font-weight": BOLD,
    "fo:font-style": ITALIC,
}
_LETTERS = {"text:line-break": "\n", "text:tab": "\t"}
# Deleted text, and what is said about a picture, a note or a comment.
_SKIPPED = ("text:tracked-changes", "text:note-citation", "text:ruby-text", "svg:", "dc:", "meta:")
_ASIDES = ("text:note", "office:annotation")
_MOST_SPACES = 100
_MOST_STYLES_INHERITED = 20


class _OdtStyle(NamedTuple):
    """Holds the formatting and the heading level that a named .odt style gives."""

    looks: dict[str, bool]
    level: int | None = None


def from_odt(parts: dict[str, bytes]) -> RichText:
    """Convert the unzipped parts of an .odt file into rich text, with side text at the end."""
    with explain_damage():
        file = Document(zip_parts(parts))
        reader = _OdtReader(file)
        body = list(reader.paragraphs(file.body))
        pages = file.styles.get_elements("//style:master-page")
        margins = [line for page in pages for line in reader.paragraphs(page)]
        return rich_text.document([*body, *rich_text.aside([*margins, *reader.asides])])


class _OdtReader:
    """Walks the XML of an .odt document, and yields its paragraphs as rich text."""

    def __init__(self, file: Document) -> None:
        self._elements = {
            (
                style.get_attribute_string("style:family"),
                style.get_attribute_string("style:name"),
            ): style
            for part in (file.styles, file.content)
            for style in part.get_elements("//style:style")
        }
        self._styles: dict[tuple[str, str | None], _OdtStyle] = {}
        self.asides: list[RichText] = []

    def paragraphs(self, parent: Element, in_list: bool = False) -> Iterator[RichText]:
        """Yield every paragraph and table row inside an element, in order."""
        for child in parent.children:
            tag = child.tag
            if tag in ("text:p", "text:h"):
                yield from self._read_paragraph(child, in_list)
            elif tag == "table:table-row":
                yield from rich_text.table_row(
                    [list(self.paragraphs(cell)) for cell in child.children]
                )
            elif not tag.startswith(_SKIPPED):
                yield from self.paragraphs(child, in_list or tag == "text:list-item")

    def _read_paragraph(self, element: Element, in_list: bool) -> Iterator[RichText]:
        """Yield one paragraph, followed by the paragraphs of any text boxes in it."""
        looks, level = self._resolve_style(
            "paragraph", element.get_attribute_string("text:style-name")
        )
        if element.tag == "text:h" and level is None:
            level = abs(int(element.get_attribute_string("text:outline-level") or 1))
        boxes: list[RichText] = []
        yield rich_text.paragraph(list(self._read_runs(element, looks, boxes)), level, in_list)
        yield from boxes

    def _read_runs(
        self, parent: Element, looks: dict[str, bool], boxes: list[RichText], linked: bool = False
    ) -> Iterator[RichText]:
        """Yield the formatted pieces of text in an element, adding its text boxes to `boxes`."""
        look = look_of(looks | {UNDERLINED: False} if linked else looks)
        yield _text_run(parent.text, look)
        for child in parent.children:
            tag = child.tag
            if tag == "text:s":
                spaces = int(child.get_attribute_string("text:c") or 1)
                yield RichText.of(" " * min(spaces, _MOST_SPACES), look)
            elif tag in _LETTERS:
                yield RichText.of(_LETTERS[tag], look)
            elif tag in _ASIDES:
                aside_paragraphs = list(self.paragraphs(child))
                self.asides += aside_paragraphs
            elif tag.startswith("draw:"):
                boxes += self.paragraphs(child)
            elif not tag.startswith(_SKIPPED):
                span_looks = self._resolve_style(
                    "text", child.get_attribute_string("text:style-name")
                ).looks
                yield from self._read_runs(
                    child, looks | span_looks, boxes, linked or tag == "text:a"
                )
            yield _text_run(child.tail, look)

    def _resolve_style(self, family: str, name: str | None, depth: int = 0) -> _OdtStyle:
        """Return the formatting of a named style, including what it inherits."""
        element = self._elements.get((family, name))
        if element is None or depth > _MOST_STYLES_INHERITED:
            return _OdtStyle({})
        if (family, name) not in self._styles:
            parent = element.get_attribute_string("style:parent-style-name")
            base = self._resolve_style(family, parent, depth + 1)
            properties = element.get_element("style:text-properties")
            attributes = properties.attributes if properties is not None else {}
            looks = {
                look: attributes[key] not in ("none", "normal", "400")
                for key, look in _LOOKS.items()
                if key in attributes
            }
            numbered = re.fullmatch(r"Heading_20_(\d)", name or "")
            if numbered:
                level: int | None = int(numbered[1])
            elif name == "Title":
                level = TITLE
            elif name == "Subtitle":
                level = None
            else:
                level = base.level
            self._styles[family, name] = _OdtStyle(base.looks | looks, level)
        return self._styles[family, name]


def _text_run(text: str | None, look: str) -> RichText:
    """Return an XML text node as rich text, with each stretch of white space as one space."""
    return RichText.of(re.sub(r"[ \t\n]+", " ", storable_text(text or "")), look)
