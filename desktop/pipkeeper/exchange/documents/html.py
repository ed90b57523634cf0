"""Converts HTML into rich text, as word processors and notes apps save it or copy it."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

import webencodings
from lxml import etree

from pipkeeper.exchange.decoding import DEEPEST_NESTING, Unreadable
from pipkeeper.exchange.documents.css import PageStyles, StyledElement
from pipkeeper.exchange.documents.left_out import LeftOut
from pipkeeper.exchange.rich_text import (
    BOLD,
    BULLET,
    HIDDEN,
    ITALIC,
    PLAIN,
    STRUCK,
    TITLE,
    UNDERLINED,
    RichText,
    Styles,
    check_length,
    heading,
    look_of,
)
from pipkeeper.i18n import N_, _
from pipkeeper.i18n.numbers import format_number
from pipkeeper.rules.prose import storable_text

LARGEST_MARKUP = 5_000_000
MOST_TAGS = 100_000
TAG_LOOKS = {
    **dict.fromkeys(("u", "ins"), UNDERLINED),
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em"), ITALIC),
    **dict.fromkeys(("s", "strike"), STRUCK),
}

_BROKEN = N_("Its HTML is broken.")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_TITLE_CLASSES = {"title", "msotitle"}
_PARAGRAPHS = {"p", "blockquote", "pre", "ul", "ol", "table", "hr", *_HEADINGS}
_LINES = {"div", "li", "tr", "dt", "dd", "section", "article", "summary", "center", "figcaption"}
_CELLS = {"td", "th"}
_NOT_TEXT = {"script", "style", "title", "template", "xml", "svg", "noscript", "iframe"}
_SPACES = re.compile(r"[ \t\n]+")
_LINE_ENDS = re.compile(r"\n[ \t\n]*")
_EMBEDDED = re.compile(r"base64(?:,|%2C)[A-Za-z0-9+/=\\\r\n\t]{100,}")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w.:-]+)", re.IGNORECASE)
_LONGEST_HEAD = 100_000


def decode_as_declared(content: bytes) -> str | None:
    """Return a page's text if it declares a charset that is not Unicode, or else None.

    The parser finds the declaration. It does not decode, because it ends a page silently at the
    first letter that browsers read and the strict charset lacks, such as ① in Shift JIS.
    """
    root = etree.fromstring(content[:_LONGEST_HEAD] + b"<p>", etree.HTMLParser(encoding="latin1"))
    for meta in () if root is None else root.iter("meta"):
        in_type = _CHARSET.search(meta.get("content", "")) if meta.get("http-equiv") else None
        encoding = webencodings.lookup(meta.get("charset") or (in_type[1] if in_type else ""))
        if encoding and not encoding.name.startswith(("utf", "replacement")):
            return str(webencodings.decode(content, encoding)[0])
    return None


def from_html(
    html: str,
    paragraph_gap: str = "\n\n",
    *,
    strip: bool = True,
    keep_spaces: bool = False,
    remarks: list[str] | None = None,
) -> RichText:
    """Convert HTML into rich text.

    Without `strip`, spaces at the ends stay, as they should in a phrase that is pasted.
    """
    try:
        root = _parse(_within_limits(html))
        reader = _HtmlReader(root, paragraph_gap, _LINE_ENDS if keep_spaces else _SPACES)
        rich = reader.read()
    except (etree.LxmlError, ValueError, RecursionError) as error:
        raise Unreadable(_(_BROKEN)) from error
    reader.left_out.add_remarks(remarks)
    return rich.stripped() if strip else rich


def _within_limits(markup: str) -> str:
    """Return the HTML without its embedded pictures, or raise Unreadable if it is too large.

    The pictures are never read. Markup takes time to parse even if it holds no text.
    """
    markup = _EMBEDDED.sub("", markup)
    if markup.count("<") > MOST_TAGS:
        raise Unreadable(
            _("It holds more than the limit of {limit} HTML tags.").format(
                limit=format_number(MOST_TAGS)
            )
        )
    if len(markup) > LARGEST_MARKUP:
        raise Unreadable(
            _("Not counting pictures, it is larger than the limit of {size} MB.").format(
                size=LARGEST_MARKUP // 10**6
            )
        )
    return markup


def _parse(markup: str) -> Any:
    """Return the root element of a page or of a part of one."""
    # Unlike a browser, the parser drops what follows a page's end or comes before its body.
    markup = _PAGE_END.sub("", storable_text(markup))
    start = "" if re.search("<body", markup, re.IGNORECASE) else "<body>"
    parser = etree.HTMLParser(encoding="utf-8")
    root: Any = etree.fromstring(f"{start}{markup}".encode(), parser)
    if root is None:
        return etree.Element("html")
    # The parser adds <html> and <body>, which are not counted.
    if root.xpath(f"boolean({'/*' * (DEEPEST_NESTING + 3)})"):
        raise Unreadable(
            _("Its HTML is nested deeper than the limit of {limit}.").format(limit=DEEPEST_NESTING)
        )
    errors: Any = parser.error_log
    if errors.filter_from_fatals():
        raise Unreadable(_(_BROKEN))
    return root


def _comment_text(comment: Any) -> str:
    return str(comment.text or "").strip().lower()


class _Context(NamedTuple):
    """Holds the formatting that applies inside an element."""

    styles: Styles
    linked: bool = False
    level: int | None = None


class _HtmlReader:
    """Walks a parsed page, and collects its visible text as rich text."""

    def __init__(self, root: Any, paragraph_gap: str, spaces: re.Pattern[str]) -> None:
        self.left_out = LeftOut()
        self._styles = PageStyles(root)
        self._gaps = defaultdict(
            str, dict.fromkeys(_LINES, "\n") | dict.fromkeys(_PARAGRAPHS, paragraph_gap)
        )
        self._spaces = spaces
        # A clipboard puts the surroundings of what was copied outside two marks.
        self._outside_fragment = "startfragment" in map(_comment_text, root.iter(etree.Comment))
        self._done: list[RichText] = []
        self._line: list[RichText] = []
        self._level: int | None = None
        self._length = 0
        # These are held back until it is known that more text follows.
        self._breaks = ""
        self._bullet = ""
        self._break_look = PLAIN
        self._space = RichText()
        self._cells_in_row = 0
        self._new_cell = False

    def read(self) -> RichText:
        """Return all the text that the page shows."""
        self._read_element(self._styles.root, _Context({}))
        self._end_line()
        return RichText.joined([*self._done, RichText() if self._breaks else self._space])

    def _read_element(self, element: StyledElement, outer: _Context) -> None:
        """Add the text of an element and of all that is inside it."""
        node = element.etree_element
        if node.tag in _NOT_TEXT or _is_tracked(element, "del"):
            return
        inside = self._context_inside(element, outer)
        if inside.styles.get(HIDDEN):
            self._leave_out(node)
            return
        self._begin(node.tag, inside)
        self._add_text(node.text, inside)
        elements = element.iter_children()
        for child in node:
            if isinstance(child.tag, str):
                self._read_element(next(elements), inside)
            else:
                self._follow_fragment(child)
            self._add_text(child.tail, inside)
        self._note_break(node.tag)
        if node.tag == "li":
            self._bullet = ""

    def _context_inside(self, element: StyledElement, outer: _Context) -> _Context:
        """Return the formatting that an element has from its tag, its CSS and its parent."""
        node = element.etree_element
        styles = {TAG_LOOKS[node.tag]: True} if node.tag in TAG_LOOKS else {}
        styles[HIDDEN] = (
            node.tag == "del" or "hidden" in node.attrib or "spoiler" in element.classes
        )
        styles |= self._styles.looks_of(element)
        if _is_tracked(element, "ins"):
            styles[UNDERLINED] = False
        # A line that is drawn under or through an element cannot be taken off inside it.
        inherited_lines = {look: True for look in (UNDERLINED, STRUCK) if outer.styles.get(look)}
        is_title = self._gaps[node.tag] and _TITLE_CLASSES & element.classes
        return _Context(
            {**outer.styles, **styles, **inherited_lines},
            outer.linked or (node.tag == "a" and "href" in node.attrib),
            _HEADINGS.get(node.tag, TITLE if is_title else outer.level),
        )

    def _leave_out(self, node: Any) -> None:
        """Keep the words of a hidden element for a remark."""
        if not self._outside_fragment:
            self.left_out.hidden.append(node.xpath("string()"))
        for comment in node.iter(etree.Comment):
            self._follow_fragment(comment)

    def _follow_fragment(self, comment: Any) -> None:
        """Note whether a comment marks the start or the end of what was copied."""
        mark = _comment_text(comment)
        if mark in ("startfragment", "endfragment"):
            self._outside_fragment = mark == "endfragment"

    def _begin(self, tag: str, inside: _Context) -> None:
        """Remember the break, bullet or tab that the start of an element makes."""
        if tag == "br":
            self._breaks = self._breaks[:1] + "\n"
            self._break_look = look_of(inside.styles)
        else:
            self._note_break(tag)
        if tag == "li" and not self._outside_fragment:
            self._bullet = BULLET
        elif tag == "tr":
            self._cells_in_row = 0
            self._new_cell = False
        elif tag in _CELLS:
            self._new_cell = True

    def _add_text(self, data: str | None, inside: _Context) -> None:
        if not data or self._outside_fragment:
            return
        look = look_of({**inside.styles, UNDERLINED: False} if inside.linked else inside.styles)
        text = self._spaces.sub(" ", storable_text(data))
        words = text.strip(" ")
        if text.startswith(" ") and not self._space.text:
            self._space = RichText.of(text[: len(text) - len(text.lstrip(" "))], look)
        # Word writes an empty paragraph as one non-breaking space.
        if not words or (self._breaks and words.isspace()):
            return
        lead = self._take_pending_separator(inside)
        self._line += [lead, RichText.of(words, look)]
        self._space = RichText.of(text[len(text.rstrip(" ")) :], look)
        self._length += len(words)
        check_length(self._length)

    def _note_break(self, tag: str) -> None:
        """Remember the line or paragraph break that this tag makes, if it makes one."""
        if self._gaps[tag]:
            self._breaks = max(self._breaks, self._gaps[tag])
            self._break_look = PLAIN

    def _take_pending_separator(self, inside: _Context) -> RichText:
        """Return the space, tab or bullet that goes before the next text, and write any break."""
        lead = self._space
        is_heading = self._level is not None or inside.level is not None
        if self._new_cell and self._cells_in_row and not is_heading:
            lead = RichText.of("\t")
        elif self._breaks:
            self._end_line()
            if self._done:
                self._done.append(RichText.of(self._breaks[:2], self._break_look))
            lead = RichText.of(self._bullet if inside.level is None else "")
        if self._new_cell:
            self._cells_in_row += 1
        self._breaks = ""
        self._bullet = ""
        self._new_cell = False
        self._level = inside.level
        return lead

    def _end_line(self) -> None:
        """Move the current line to the finished text, as a heading if it is one."""
        if self._line:
            line = RichText.joined(self._line)
            self._line = []
            self._done.append(line if self._level is None else heading(line, self._level))


def _is_tracked(element: StyledElement, change: str) -> bool:
    """Return whether an element marks a tracked change, either "ins" or "del".

    People underline with a bare <ins>. A word processor says who made the change, or when.
    """
    node = element.etree_element
    if node.tag == change and ("cite" in node.attrib or "datetime" in node.attrib):
        return True
    parent_classes = element.parent.classes if node.tag == change and element.parent else set()
    return f"mso{change}" in element.classes | parent_classes
