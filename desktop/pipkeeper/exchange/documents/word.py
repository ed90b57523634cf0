"""Word's .docx, which Google Docs and LibreOffice also write.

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
from pipkeeper.exchange.documents.archive import damage_explained, packed
from pipkeeper.exchange.rich_text import BOLD, ITALIC, STRUCK, TITLE, UNDERLINED, RichText, look_of
from pipkeeper.rules.prose import storable

_HIDDEN = "hidden"
_LOOKS = {"w:u": UNDERLINED, "w:b": BOLD, "w:i": ITALIC, "w:strike": STRUCK, "w:vanish": _HIDDEN}
_LETTERS = {"w:br": "\n", "w:cr": "\n", "w:tab": "\t", "w:noBreakHyphen": "-"}
# Deleted text, and the older copy that Word keeps of each text box.
_SKIPPED = ("}del", "}moveFrom", "}Fallback", "}pPr", "}rt")
_ASIDES = re.compile(r"word/(header|footer|footnotes|endnotes|comments)\d*\.xml")
_MOST_STYLES_INHERITED = 20


class _Style(NamedTuple):
    looks: dict[str, bool]
    level: int | None = None
    in_list: bool = False


def from_docx(parts: dict[str, bytes]) -> RichText:
    with damage_explained():
        file = docx.Document(packed(parts))
        reader = _Reader(file.styles.element)
        asides = (parse_xml(part) for name, part in parts.items() if _ASIDES.fullmatch(name))
        beside = rich_text.aside(line for part in asides for line in reader.paragraphs(part))
        return rich_text.document([*reader.paragraphs(file.element.body), *beside])


def _value(properties: Any, tag: str) -> str | None:
    """None if the property is absent."""
    found = None if properties is None else properties.find(qn(tag))
    return None if found is None else str(found.get(qn("w:val"), "on"))


def _looks(properties: Any) -> dict[str, bool]:
    values = {look: _value(properties, tag) for tag, look in _LOOKS.items()}
    return {look: v not in ("0", "false", "off", "none") for look, v in values.items() if v}


def _in_list(properties: Any, inherited: bool) -> bool:
    number = _value(None if properties is None else properties.find(qn("w:numPr")), "w:numId")
    return inherited if number is None else number != "0"


class _Reader:
    def __init__(self, styles: Any) -> None:
        self._elements = {s.get(qn("w:styleId")): s for s in styles.findall(qn("w:style"))}
        self._styles: dict[str | None, _Style] = {}

    def paragraphs(self, parent: Any) -> Iterator[RichText]:
        for child in parent.iterchildren("*"):
            if child.tag == qn("w:p"):
                yield from self._paragraph(child)
            elif child.tag == qn("w:tr"):
                cells = [list(self.paragraphs(cell)) for cell in child.iterchildren("*")]
                yield from rich_text.table_row(cells)
            elif not child.tag.endswith(_SKIPPED):
                yield from self.paragraphs(child)

    def _paragraph(self, element: Any) -> Iterator[RichText]:
        properties = element.find(qn("w:pPr"))
        style = self._style(_value(properties, "w:pStyle"))
        boxes: list[RichText] = []
        runs = list(self._runs(element, style.looks, boxes, linked=False))
        yield rich_text.paragraph(runs, style.level, _in_list(properties, style.in_list))
        yield from boxes

    def _runs(
        self, parent: Any, looks: dict[str, bool], boxes: list[RichText], linked: bool
    ) -> Iterator[RichText]:
        for child in parent.iterchildren("*"):
            if child.tag == qn("w:r"):
                yield from self._run(child, looks, boxes, linked)
            elif not child.tag.endswith(_SKIPPED):
                yield from self._runs(child, looks, boxes, linked or child.tag == qn("w:hyperlink"))

    def _run(
        self, run: Any, inherited: dict[str, bool], boxes: list[RichText], linked: bool
    ) -> Iterator[RichText]:
        properties = run.find(qn("w:rPr"))
        looks = inherited | self._style(_value(properties, "w:rStyle")).looks | _looks(properties)
        if looks.get(_HIDDEN):
            return
        look = look_of(looks | {UNDERLINED: False} if linked else looks)
        for child in run.iterchildren("*"):
            name = f"w:{child.tag.rpartition('}')[2]}"
            if name == "w:t":
                yield RichText.of(storable(child.text or ""), look)
            elif name in _LETTERS:
                yield RichText.of(_LETTERS[name], look)
            else:
                boxes += self.paragraphs(child)

    def _style(self, key: str | None, depth: int = 0) -> _Style:
        element = self._elements.get(key) if key else None
        if element is None or depth > _MOST_STYLES_INHERITED:
            return _Style({})
        if key not in self._styles:
            base = self._style(_value(element, "w:basedOn"), depth + 1)
            # Built-in styles have English names in the file, whatever the program's language.
            name = (_value(element, "w:name") or "").lower()
            numbered = re.fullmatch(r"heading (\d)", name)
            level = int(numbered[1]) if numbered else TITLE if name == "title" else base.level
            self._styles[key] = _Style(
                {} if "link" in name else base.looks | _looks(element.find(qn("w:rPr"))),
                None if name == "subtitle" else level,
                _in_list(element.find(qn("w:pPr")), base.in_list),
            )
        return self._styles[key]
