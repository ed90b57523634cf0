"""Converts a LibreOffice .odt document into rich text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from odfdo import Document, Element

from pipkeeper.exchange import rich_text
from pipkeeper.exchange.documents.archive import explain_damage, zip_parts
from pipkeeper.exchange.documents.left_out import LeftOut
from pipkeeper.exchange.rich_text import (
    BOLD,
    HIDDEN,
    ITALIC,
    STRUCK,
    TITLE,
    UNDERLINED,
    RichText,
    look_of,
)
from pipkeeper.rules.prose import storable_text

# The look that each property sets, and the values that turn it on.
_LOOKS = {
    "style:text-underline-style": (UNDERLINED, "(?!none).+"),
    "style:text-line-through-style": (STRUCK, "(?!none).+"),
    "fo:font-weight": (BOLD, "bold|[6-9]00"),
    "fo:font-style": (ITALIC, "italic|oblique"),
    "text:display": (HIDDEN, "none"),
}
# A line of the type "none" is not drawn, whatever its style.
_LINE_TYPES = {"style:text-underline-type": UNDERLINED, "style:text-line-through-type": STRUCK}
_LETTERS = {"text:line-break": "\n", "text:tab": "\t"}
# Deleted text, a table of contents, and what is said about a picture, a note or a comment.
_SKIPPED = (
    *("text:tracked-changes", "text:table-of-content", "text:note-citation", "text:ruby-text"),
    *("text:number", "svg:", "dc:", "meta:"),
)
_ASIDES = ("text:note", "office:annotation")
_MOST_SPACES = 100
_MOST_STYLES_INHERITED = 20


class _OdtStyle(NamedTuple):
    """Holds the formatting and the heading level that a named .odt style gives."""

    looks: dict[str, bool]
    level: int | None = None


def from_odt(parts: dict[str, bytes], remarks: list[str] | None = None) -> RichText:
    """Convert the unzipped parts of an .odt file into rich text, with side text at the end."""
    with explain_damage():
        file = Document(zip_parts(parts))
        reader = _OdtReader(file)
        body = list(reader.paragraphs(file.body))
        pages = file.styles.get_elements("//style:master-page")
        margins = [line for page in pages for line in reader.paragraphs(page)]
    reader.left_out.add_remarks(remarks)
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
        self.left_out = LeftOut()

    def paragraphs(self, parent: Element, in_list: bool = False) -> Iterator[RichText]:
        """Yield every paragraph and table row inside an element, in order."""
        for child in parent.children:
            tag = child.tag
            if _is_hidden_block(child):
                self.left_out.hidden.append(child.text_recursive)
            elif tag in ("text:p", "text:h"):
                yield from self._read_paragraph(child, in_list)
            elif tag == "table:table-row":
                yield from rich_text.table_row(
                    [list(self.paragraphs(cell)) for cell in child.children]
                )
            elif not tag.startswith(_SKIPPED):
                yield from self.paragraphs(child, in_list or tag == "text:list-item")

    def _read_paragraph(self, element: Element, in_list: bool) -> Iterator[RichText]:
        """Yield one paragraph, followed by the paragraphs of any text boxes in it."""
        looks, level = self._style_of(element, "paragraph")
        if element.tag == "text:h" and level is None:
            level = abs(int(element.get_attribute_string("text:outline-level") or 1))
        boxes: list[RichText] = []
        runs = self.left_out.without_hidden(self._read_runs(element, looks, boxes))
        yield rich_text.paragraph(runs, level, in_list)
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
            elif tag == "text:placeholder":
                self.left_out.prompts.append(child.text_recursive.removesuffix(child.tail or ""))
            elif tag == "text:hidden-text" and _says_hidden(child):
                hidden = child.text or child.get_attribute_string("text:string-value")
                yield _text_run(hidden, HIDDEN)
            elif look == HIDDEN and tag.startswith((*_ASIDES, "draw:")):
                yield RichText.of(RichText.joined(self.paragraphs(child), " ").text, HIDDEN)
            elif tag in _ASIDES:
                aside_paragraphs = list(self.paragraphs(child))
                self.asides += aside_paragraphs
            elif tag.startswith("draw:"):
                boxes += self.paragraphs(child)
            elif not tag.startswith(_SKIPPED):
                span_looks = self._style_of(child, "text").looks
                yield from self._read_runs(
                    child, looks | span_looks, boxes, linked or tag == "text:a"
                )
            yield _text_run(child.tail, look)

    def _style_of(self, element: Element, family: str) -> _OdtStyle:
        """Return the formatting that an element has from its style, and then from its classes."""
        looks, level = self._resolve_style(family, element.get_attribute_string("text:style-name"))
        for name in (element.get_attribute_string("text:class-names") or "").split():
            looks = looks | self._resolve_style(family, name).looks
        return _OdtStyle(looks, level)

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
                look: bool(re.fullmatch(on, attributes[key]))
                for key, (look, on) in _LOOKS.items()
                if key in attributes
            }
            looks |= {
                look: False for key, look in _LINE_TYPES.items() if attributes.get(key) == "none"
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


def _is_hidden_block(element: Element) -> bool:
    """Return whether an element is a hidden section, or a paragraph that a field in it hides."""
    if element.tag == "text:section":
        return element.get_attribute_string("text:display") == "none" or _says_hidden(element)
    return any(
        child.tag == "text:hidden-paragraph" and _says_hidden(child) for child in element.children
    )


def _says_hidden(element: Element) -> bool:
    """Return whether the condition that hides an element held when the file was saved."""
    return element.attributes.get("text:is-hidden") == "true"


def _text_run(text: str | None, look: str) -> RichText:
    """Return an XML text node as rich text, with each stretch of white space as one space."""
    return RichText.of(re.sub(r"[ \t\n]+", " ", storable_text(text or "")), look)
