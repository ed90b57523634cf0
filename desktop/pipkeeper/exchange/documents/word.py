"""Converts a .docx document from Word, Google Docs or LibreOffice into rich text.

python-docx's own paragraphs leave out tracked insertions, text boxes and content controls, and its
runs do not know what a style gives them, so this walks the elements.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from pipkeeper.exchange import rich_text
from pipkeeper.exchange.documents.archive import explain_damage, zip_parts
from pipkeeper.exchange.rich_text import BOLD, ITALIC, STRUCK, TITLE, UNDERLINED, RichText, look_of
from pipkeeper.rules.prose import storable_text

_HIDDEN = "hidden"
_LOOKS = {"w:u": UNDERLINED, "w:b": BOLD, "w:i": ITALIC, "w:strike": STRUCK, "w:vanish": _HIDDEN}
_LETTERS = {"w:br": "\n", "w:cr": "\n", "w:tab": "\t", "w:noBreakHyphen": "-"}
# Deleted text, and the older copy that Word keeps of each text box.
_SKIPPED = ("}del", "}moveFrom", "}Fallback", "}pPr", "}rt")
_ASIDES = re.compile(r"word/(header|footer|footnotes|endnotes|comments)\d*\.xml")
_MOST_STYLES_INHERITED = 20


class _DocxStyle(NamedTuple):
    """Holds the formatting, heading level and list membership that a named Word style gives."""

    looks: dict[str, bool]
    level: int | None = None
    in_list: bool = False


def from_docx(parts: dict[str, bytes]) -> RichText:
    """Convert the unzipped parts of a .docx file into rich text, with side text at the end."""
    with explain_damage():
        file = docx.Document(zip_parts(parts))
        reader = _DocxReader(file.styles.element)
        aside_parts = (parse_xml(part) for name, part in parts.items() if _ASIDES.fullmatch(name))
        asides = rich_text.aside(line for part in aside_parts for line in reader.paragraphs(part))
        return rich_text.document([*reader.paragraphs(file.element.body), *asides])


def _property_value(properties: Any, tag: str) -> str | None:
    """Return the value of a Word formatting property, or None if the property is absent."""
    element = None if properties is None else properties.find(qn(tag))
    return None if element is None else str(element.get(qn("w:val"), "on"))


def _looks(properties: Any) -> dict[str, bool]:
    """Return which of bold, underline and so on a run's Word properties turn on or off."""
    values = {look: _property_value(properties, tag) for tag, look in _LOOKS.items()}
    return {
        look: value not in ("0", "false", "off", "none") for look, value in values.items() if value
    }


def _in_list(properties: Any, inherited: bool) -> bool:
    """Return whether a paragraph's Word properties make it a list item."""
    list_id = _property_value(
        None if properties is None else properties.find(qn("w:numPr")), "w:numId"
    )
    return inherited if list_id is None else list_id != "0"


class _DocxReader:
    """Walks the XML of a .docx document, and yields its paragraphs as rich text."""

    def __init__(self, styles: Any) -> None:
        self._elements = {
            style.get(qn("w:styleId")): style for style in styles.findall(qn("w:style"))
        }
        self._styles: dict[str | None, _DocxStyle] = {}

    def paragraphs(self, parent: Any) -> Iterator[RichText]:
        """Yield every paragraph and table row inside an element, in order."""
        for child in parent.iterchildren("*"):
            if child.tag == qn("w:p"):
                yield from self._read_paragraph(child)
            elif child.tag == qn("w:tr"):
                cells = [list(self.paragraphs(cell)) for cell in child.iterchildren("*")]
                yield from rich_text.table_row(cells)
            elif not child.tag.endswith(_SKIPPED):
                yield from self.paragraphs(child)

    def _read_paragraph(self, element: Any) -> Iterator[RichText]:
        """Yield one paragraph, followed by the paragraphs of any text boxes in it."""
        properties = element.find(qn("w:pPr"))
        style = self._resolve_style(_property_value(properties, "w:pStyle"))
        boxes: list[RichText] = []
        runs = list(self._read_runs(element, style.looks, boxes, linked=False))
        yield rich_text.paragraph(runs, style.level, _in_list(properties, style.in_list))
        yield from boxes

    def _read_runs(
        self, parent: Any, looks: dict[str, bool], boxes: list[RichText], linked: bool
    ) -> Iterator[RichText]:
        """Yield the formatted pieces of text in an element, adding its text boxes to `boxes`."""
        for child in parent.iterchildren("*"):
            if child.tag == qn("w:r"):
                yield from self._read_run(child, looks, boxes, linked)
            elif not child.tag.endswith(_SKIPPED):
                yield from self._read_runs(
                    child, looks, boxes, linked or child.tag == qn("w:hyperlink")
                )

    def _read_run(
        self, run: Any, inherited: dict[str, bool], boxes: list[RichText], linked: bool
    ) -> Iterator[RichText]:
        """Yield the text of one Word run unless it is hidden, adding its text boxes to `boxes`."""
        properties = run.find(qn("w:rPr"))
        looks = (
            inherited
            | self._resolve_style(_property_value(properties, "w:rStyle")).looks
            | _looks(properties)
        )
        if looks.get(_HIDDEN):
            return
        look = look_of(looks | {UNDERLINED: False} if linked else looks)
        for child in run.iterchildren("*"):
            name = f"w:{child.tag.rpartition('}')[2]}"
            if name == "w:t":
                yield RichText.of(storable_text(child.text or ""), look)
            elif name in _LETTERS:
                yield RichText.of(_LETTERS[name], look)
            else:
                boxes += self.paragraphs(child)

    def _resolve_style(self, key: str | None, depth: int = 0) -> _DocxStyle:
        """Return the formatting of a named style, including what it inherits."""
        element = self._elements.get(key) if key else None
        if element is None or depth > _MOST_STYLES_INHERITED:
            return _DocxStyle({})
        if key not in self._styles:
            base = self._resolve_style(_property_value(element, "w:basedOn"), depth + 1)
            # Built-in styles have English names in the file, whatever the program's language.
            name = (_property_value(element, "w:name") or "").lower()
            numbered = re.fullmatch(r"heading (\d)", name)
            if numbered:
                level: int | None = int(numbered[1])
            elif name == "title":
                level = TITLE
            elif name == "subtitle":
                level = None
            else:
                level = base.level
            self._styles[key] = _DocxStyle(
                {} if "link" in name else base.looks | _looks(element.find(qn("w:rPr"))),
                level,
                _in_list(element.find(qn("w:pPr")), base.in_list),
            )
        return self._styles[key]
