"""LibreOffice's .odt."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from odfdo import Document, Element

from pipkeeper.exchange import rich_text
from pipkeeper.exchange.documents.archive import damage_explained, packed
from pipkeeper.exchange.rich_text import BOLD, ITALIC, STRUCK, TITLE, UNDERLINED, RichText, look_of
from pipkeeper.rules.prose import storable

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


class _Style(NamedTuple):
    looks: dict[str, bool]
    level: int | None = None


def from_odt(parts: dict[str, bytes]) -> RichText:
    with damage_explained():
        file = Document(packed(parts))
        reader = _Reader(file)
        body = list(reader.paragraphs(file.body))
        pages = file.styles.get_elements("//style:master-page")
        margins = [line for page in pages for line in reader.paragraphs(page)]
        return rich_text.document([*body, *rich_text.aside([*margins, *reader.asides])])


class _Reader:
    def __init__(self, file: Document) -> None:
        self._elements = {
            (own.get_attribute_string("style:family"), own.get_attribute_string("style:name")): own
            for part in (file.styles, file.content)
            for own in part.get_elements("//style:style")
        }
        self._styles: dict[tuple[str, str | None], _Style] = {}
        self.asides: list[RichText] = []

    def paragraphs(self, parent: Element, in_list: bool = False) -> Iterator[RichText]:
        for child in parent.children:
            tag = child.tag
            if tag in ("text:p", "text:h"):
                yield from self._paragraph(child, in_list)
            elif tag == "table:table-row":
                yield from rich_text.table_row([list(self.paragraphs(c)) for c in child.children])
            elif not tag.startswith(_SKIPPED):
                yield from self.paragraphs(child, in_list or tag == "text:list-item")

    def _paragraph(self, element: Element, in_list: bool) -> Iterator[RichText]:
        looks, level = self._style("paragraph", element.get_attribute_string("text:style-name"))
        if element.tag == "text:h" and level is None:
            level = abs(int(element.get_attribute_string("text:outline-level") or 1))
        boxes: list[RichText] = []
        yield rich_text.paragraph(list(self._runs(element, looks, boxes)), level, in_list)
        yield from boxes

    def _runs(
        self, parent: Element, looks: dict[str, bool], boxes: list[RichText], linked: bool = False
    ) -> Iterator[RichText]:
        look = look_of(looks | {UNDERLINED: False} if linked else looks)
        yield _run(parent.text, look)
        for child in parent.children:
            tag = child.tag
            if tag == "text:s":
                spaces = int(child.get_attribute_string("text:c") or 1)
                yield RichText.of(" " * min(spaces, _MOST_SPACES), look)
            elif tag in _LETTERS:
                yield RichText.of(_LETTERS[tag], look)
            elif tag in _ASIDES:
                beside = list(self.paragraphs(child))
                self.asides += beside
            elif tag.startswith("draw:"):
                boxes += self.paragraphs(child)
            elif not tag.startswith(_SKIPPED):
                own = self._style("text", child.get_attribute_string("text:style-name")).looks
                yield from self._runs(child, looks | own, boxes, linked or tag == "text:a")
            yield _run(child.tail, look)

    def _style(self, family: str, name: str | None, depth: int = 0) -> _Style:
        element = self._elements.get((family, name))
        if element is None or depth > _MOST_STYLES_INHERITED:
            return _Style({})
        if (family, name) not in self._styles:
            parent = element.get_attribute_string("style:parent-style-name")
            base = self._style(family, parent, depth + 1)
            properties = element.get_element("style:text-properties")
            given = properties.attributes if properties is not None else {}
            own = {
                look: given[key] not in ("none", "normal", "400")
                for key, look in _LOOKS.items()
                if key in given
            }
            numbered = re.fullmatch(r"Heading_20_(\d)", name or "")
            level = int(numbered[1]) if numbered else TITLE if name == "Title" else base.level
            self._styles[family, name] = _Style(
                base.looks | own, None if name == "Subtitle" else level
            )
        return self._styles[family, name]


def _run(text: str | None, look: str) -> RichText:
    return RichText.of(re.sub(r"[ \t\n]+", " ", storable(text or "")), look)
