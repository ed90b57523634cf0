"""Converts a .docx document from Word, Google Docs or LibreOffice into rich text.

python-docx's own paragraphs leave out tracked insertions, text boxes and content controls, and its
runs do not know what a style gives them, so this walks the elements.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from pipkeeper.exchange import rich_text
from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.documents.archive import explain_damage, zip_parts
from pipkeeper.exchange.documents.left_out import LeftOut
from pipkeeper.exchange.documents.word_styles import WordStyle, WordStyles, find, is_on, value_of
from pipkeeper.exchange.rich_text import HIDDEN, UNDERLINED, RichText, look_of
from pipkeeper.i18n import _
from pipkeeper.rules.prose import storable_text

_LETTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
# Deleted text, properties, and the pronunciation that is written above a word.
_SKIPPED = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"}
_ASIDES = re.compile(r"word/(header|footer|footnotes|endnotes|comments)\d*\.xml")
# Strict Open XML has the same elements under other addresses.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(wordprocessingml|officeDocument)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_LINK_FIELD = re.compile(r"\s*(HYPERLINK|REF|PAGEREF)\b", re.IGNORECASE)
_SYMBOL_FONT = re.compile("dings|dingbats|^symbol$", re.IGNORECASE)
_WINGDINGS_BOXES = {0x6F: "☐", 0xA8: "☐", 0xFD: "☒", 0xFE: "☒"}
_PRIVATE_USE = range(0xE000, 0xF900)
_MOST_NESTED_FIELDS = 20


def from_docx(parts: dict[str, bytes], remarks: list[str] | None = None) -> RichText:
    """Convert the unzipped parts of a .docx file into rich text, with side text at the end."""
    parts = {name: _STRICT.sub(_TRANSITIONAL, part) for name, part in parts.items()}
    with explain_damage():
        file = docx.Document(zip_parts(parts))
        reader = _DocxReader(WordStyles(file.styles.element))
        body = reader.story(file.element.body)
        aside_parts = (parse_xml(part) for name, part in parts.items() if _ASIDES.fullmatch(name))
        asides = rich_text.aside(line for part in aside_parts for line in reader.story(part))
    reader.left_out.add_remarks(remarks)
    return rich_text.document([*body, *asides])


def _name_of(element: Any) -> str:
    """Return an element's tag without its namespace."""
    return str(element.tag.rpartition("}")[2])


def _text_in(element: Any) -> str:
    return "".join(text.text or "" for text in element.iter("{*}t"))


@dataclass
class _Field:
    """Holds a field, such as a link, that has begun and not yet ended."""

    instruction: str = ""
    # Whether the instruction is over, and the text that is shown has begun.
    is_in_result: bool = False


class _DocxReader:
    """Walks the XML of a .docx document, and yields its paragraphs as rich text."""

    def __init__(self, styles: WordStyles) -> None:
        self._styles = styles
        self._fields: list[_Field] = []
        self.left_out = LeftOut()

    def story(self, parent: Any) -> list[RichText]:
        """Return the paragraphs of the body, a header or a text box. No field runs out of one."""
        outer_fields, self._fields = self._fields, []
        paragraphs = list(self._paragraphs(parent))
        self._fields = outer_fields
        return paragraphs

    def _children(self, parent: Any) -> Iterator[Any]:
        """Yield the elements inside one that a reader sees, with tracked changes accepted."""
        for child in parent.iterchildren("*"):
            name = _name_of(child)
            if name == "AlternateContent":
                # Word keeps a copy for programs that lack its extensions, and that is the one read.
                copies = [*child.iterchildren("{*}Fallback"), *child.iterchildren("{*}Choice")]
                for copy in (list(filter(_text_in, copies)) or copies[::-1])[:1]:
                    yield from self._children(copy)
            elif name == "sdt":
                gallery = value_of(child, "w:sdtPr", "w:docPartObj", "w:docPartGallery")
                if is_on(child, "w:sdtPr", "w:showingPlcHdr"):
                    self.left_out.prompts.append(_text_in(child))
                elif gallery != "Table of Contents":
                    yield child
            elif name == "altChunk":
                raise Unreadable(
                    _("Part of it is in another format. Save it again in a word processor.")
                )
            elif name not in _SKIPPED and not _is_deleted_from_table(child, name):
                yield child

    def _blocks(self, parent: Any) -> Iterator[Any]:
        """Yield the paragraphs and table rows inside an element, however they are wrapped."""
        for child in self._children(parent):
            if child.tag in (qn("w:p"), qn("w:tr")):
                yield child
            else:
                yield from self._blocks(child)

    def _paragraphs(self, parent: Any) -> Iterator[RichText]:
        """Yield every paragraph and table row inside an element, each before its text boxes."""
        runs: list[RichText] = []
        boxes: list[RichText] = []
        style = WordStyle({})
        for block in self._blocks(parent):
            if _name_of(block) == "p":
                properties = find(block, "w:pPr")
                style = self._styles.of_paragraph(properties)
                runs += self._read_runs(block, style, boxes, linked=False)
                if _joins_the_next(properties):
                    continue
            yield from self._finish_paragraph(runs, style, boxes)
            runs, boxes = [], []
            if _name_of(block) == "tr":
                cells = [list(self._paragraphs(cell)) for cell in self._children(block)]
                yield from rich_text.table_row(cells)
        yield from self._finish_paragraph(runs, style, boxes)

    def _finish_paragraph(
        self, runs: list[RichText], style: WordStyle, boxes: list[RichText]
    ) -> Iterator[RichText]:
        if shown := self.left_out.without_hidden(runs):
            yield rich_text.paragraph(shown, style.level, style.in_list)
        yield from boxes

    def _read_runs(
        self, parent: Any, style: WordStyle, boxes: list[RichText], linked: bool
    ) -> Iterator[RichText]:
        """Yield the formatted pieces of text in an element, adding its text boxes to `boxes`."""
        for child in self._children(parent):
            if _name_of(child) == "r":
                yield from self._read_run(child, style, boxes, linked)
            else:
                instruction = child.get(qn("w:instr"), "")
                is_link = _name_of(child) == "hyperlink" or bool(_LINK_FIELD.match(instruction))
                yield from self._read_runs(child, style, boxes, linked or is_link)

    def _read_run(
        self, run: Any, style: WordStyle, boxes: list[RichText], linked: bool
    ) -> Iterator[RichText]:
        """Yield the text of one run, adding its text boxes to `boxes`."""
        looks = self._styles.of_run(find(run, "w:rPr"), style)
        for child in self._children(run):
            name = _name_of(child)
            text = ""
            if name == "t":
                text = child.text or ""
            elif name in _LETTERS:
                text = _LETTERS[name]
            elif name in ("sym", "symEx"):
                text = _symbol(child)
                if not text:
                    self.left_out.symbols += 1
                    # As a hidden space, it is left out without leaving a gap or a quotation.
                    yield RichText.of(" ", HIDDEN)
            elif name == "fldChar":
                self._follow_field(child)
                text = _form_value(find(child, "w:ffData"))
            elif name == "instrText" and self._fields:
                field = self._fields[-1]
                field.instruction = (field.instruction + (child.text or "")).lstrip()[:100]
            elif name == "ruby":
                yield from self._read_runs(child, style, boxes, linked)
            elif looks[HIDDEN]:
                text = _text_in(child)
            else:
                boxes += self.story(child)
            # The result of a field inside another's instruction is never shown.
            if text and all(field.is_in_result for field in self._fields[:-1]):
                is_link = linked or any(_LINK_FIELD.match(one.instruction) for one in self._fields)
                look = look_of({**looks, UNDERLINED: False} if is_link else looks)
                yield RichText.of(storable_text(text), look)

    def _follow_field(self, mark: Any) -> None:
        """Note that a field begins, reaches its result, or ends."""
        kind = mark.get(qn("w:fldCharType"))
        if kind == "begin":
            self._fields.append(_Field())
            if len(self._fields) > _MOST_NESTED_FIELDS:
                raise ValueError("fields begin and never end")
        elif kind == "separate" and self._fields:
            self._fields[-1].is_in_result = True
        elif kind == "end" and self._fields:
            self._fields.pop()


def _is_deleted_from_table(element: Any, name: str) -> bool:
    """Return whether an element is a row or a cell whose deletion is tracked."""
    if name == "tr":
        return is_on(element, "w:trPr", "w:del")
    return name == "tc" and is_on(element, "w:tcPr", "w:cellDel")


def _joins_the_next(properties: Any) -> bool:
    """Return whether a paragraph is a dropped capital, or its end is deleted or hidden."""
    frame, mark = find(properties, "w:framePr"), find(properties, "w:rPr")
    if frame is not None and frame.get(qn("w:dropCap")) in ("drop", "margin"):
        return True
    # Word hides the end of a heading that runs into its text, but the two stay apart.
    is_hidden = is_on(mark, "w:vanish") and not is_on(mark, "w:specVanish")
    return is_hidden or is_on(mark, "w:del") or is_on(mark, "w:moveFrom")


def _symbol(element: Any) -> str:
    """Return the letter that a symbol stands for, or nothing if only its font can tell."""
    attributes = {key.rpartition("}")[2]: value for key, value in element.items()}
    font, digits = attributes.get("font", ""), attributes.get("char", "")
    code = int(digits, 16) if re.fullmatch("[0-9A-Fa-f]{1,5}", digits) else 0
    if font.lower() == "wingdings":
        return _WINGDINGS_BOXES.get(code % 256, "")
    return "" if code in _PRIVATE_USE or _SYMBOL_FONT.search(font) else storable_text(chr(code))


def _form_value(form: Any) -> str:
    """Return what a form's tick box or drop-down list shows, which no run holds."""
    if (box := find(form, "w:checkBox")) is not None:
        state = "w:default" if find(box, "w:checked") is None else "w:checked"
        return "☒" if is_on(box, state) else "☐"
    if (choices := find(form, "w:ddList")) is not None:
        entries = [entry.get(qn("w:val"), "") for entry in choices.findall(qn("w:listEntry"))]
        chosen = int(value_of(choices, "w:result") or value_of(choices, "w:default") or 0)
        return "".join(entries[chosen : chosen + 1])
    return ""
