"""Converts HTML into rich text, as word processors and notes apps save it or copy it."""

import re
from collections import defaultdict
from html.parser import HTMLParser
from typing import NamedTuple

from pipkeeper.exchange.decoding import DEEPEST_NESTING, Unreadable
from pipkeeper.exchange.documents.css import declared_styles, style_rules
from pipkeeper.exchange.rich_text import (
    BOLD,
    BULLET,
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
from pipkeeper.rules.prose import storable_text

LARGEST_MARKUP = 5_000_000
MOST_TAGS = 100_000

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_TITLE_CLASSES = {"title", "msotitle"}
_PARAGRAPHS = {"p", "blockquote", "pre", "ul", "ol", "table", "hr", *_HEADINGS}
_LINES = {"div", "li", "tr", "dt", "dd", "section", "article"}
_CELLS = {"td", "th"}
_VOID_TAGS = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "base", "area", "source"}
_HIDDEN_TAGS = {"script", "style", "title", "template", "xml", "svg", "noscript", "del"}
_LOOKS = {
    **dict.fromkeys(("u", "ins"), UNDERLINED),
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em"), ITALIC),
    **dict.fromkeys(("s", "strike"), STRUCK),
}
_SPACES = re.compile(r"[ \t\n]+")
_LINE_ENDS = re.compile(r"\n[ \t\n]*")
_EMBEDDED = re.compile(r"base64(?:,|%2C)[A-Za-z0-9+/=\\\r\n\t]{100,}")
_FRAGMENT = re.compile(r"<!--\s*StartFragment\s*-->", re.IGNORECASE)


def from_html(
    html: str, paragraph_gap: str = "\n\n", *, strip: bool = True, keep_spaces: bool = False
) -> RichText:
    """Convert HTML into rich text.

    Without `strip`, spaces at the ends stay, as they should in a phrase that is pasted.
    """
    html = _within_limits(html)
    reader = _HtmlReader(html, paragraph_gap, _LINE_ENDS if keep_spaces else _SPACES)
    try:
        reader.feed(storable_text(html))
        # A tag or a comment that never ends hides the rest, as in a browser. To close on it,
        # many versions of Python would search the rest again from each "<".
        if not re.match("<[A-Za-z/!?]", reader.rawdata):
            reader.close()
    except (AssertionError, ValueError) as error:
        raise Unreadable("its HTML is broken") from error
    return reader.result().stripped() if strip else reader.result()


def _within_limits(markup: str) -> str:
    """Return the HTML without its embedded pictures, or raise Unreadable if it is too large.

    The pictures are never read. Markup takes time to parse even if it holds no text.
    """
    markup = _EMBEDDED.sub("", markup)
    if markup.count("<") > MOST_TAGS:
        raise Unreadable(f"it holds more than the limit of {MOST_TAGS:,} HTML tags")
    if len(markup) > LARGEST_MARKUP:
        raise Unreadable(
            f"not counting pictures, it is larger than the limit of {LARGEST_MARKUP // 10**6} MB"
        )
    return markup


class _OpenElement(NamedTuple):
    """Holds an HTML element that is not yet closed, with the formatting that applies inside it."""

    tag: str
    styles: Styles
    linked: bool = False
    hidden: bool = False
    level: int | None = None


class _HtmlReader(HTMLParser):
    """Parses HTML and collects its visible text as rich text."""

    def __init__(self, html: str, paragraph_gap: str, spaces: re.Pattern[str]) -> None:
        super().__init__()
        self._rules = style_rules(html)
        self._gaps = defaultdict(
            str, dict.fromkeys(_LINES, "\n") | dict.fromkeys(_PARAGRAPHS, paragraph_gap)
        )
        self._spaces = spaces
        # A clipboard puts the surroundings of what was copied outside two marks.
        self._outside_fragment = bool(_FRAGMENT.search(html))
        self._open_elements = [_OpenElement("", {})]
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

    def result(self) -> RichText:
        """Finish the last line, and return all the text that was read."""
        self._end_line()
        return RichText.joined([*self._done, RichText() if self._breaks else self._space])

    def handle_comment(self, data: str) -> None:
        mark = data.strip().lower()
        if mark in ("startfragment", "endfragment"):
            self._outside_fragment = mark == "endfragment"

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._breaks = self._breaks[:1] + "\n"
            self._break_look = look_of(self._open_elements[-1].styles)
        else:
            self._note_break(tag)
        if tag == "li" and not self._outside_fragment:
            self._bullet = BULLET
        elif tag == "tr":
            self._cells_in_row = 0
            self._new_cell = False
        elif tag in _CELLS:
            self._new_cell = True
        if tag in _VOID_TAGS:
            return
        if tag in ("p", "li", "td", "tr", "dt", "dd"):
            self._close_element(tag)
        if len(self._open_elements) > DEEPEST_NESTING:
            raise Unreadable(f"its HTML is nested deeper than the limit of {DEEPEST_NESTING}")
        attributes = {name: value or "" for name, value in attrs}
        outer = self._open_elements[-1]
        classes = attributes.get("class", "").lower().split()
        is_title = self._gaps[tag] and _TITLE_CLASSES.intersection(classes)
        styles = self._element_styles(tag, classes, attributes.get("style", ""))
        # A line that is drawn under or through an element cannot be taken off inside it.
        inherited_lines = {look: True for look in (UNDERLINED, STRUCK) if outer.styles.get(look)}
        self._open_elements.append(
            _OpenElement(
                tag,
                {**outer.styles, **styles, **inherited_lines},
                outer.linked or (tag == "a" and "href" in attributes),
                outer.hidden or tag in _HIDDEN_TAGS,
                _HEADINGS.get(tag, TITLE if is_title else outer.level),
            )
        )

    def handle_endtag(self, tag: str) -> None:
        self._note_break(tag)
        if tag == "li":
            self._bullet = ""
        self._close_element(tag)

    def handle_data(self, data: str) -> None:
        inside = self._open_elements[-1]
        if inside.hidden or self._outside_fragment:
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

    def _take_pending_separator(self, inside: _OpenElement) -> RichText:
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

    def _element_styles(self, tag: str, classes: list[str], declarations: str) -> Styles:
        """Return the formatting that an element gets from its tag, classes and style attribute."""
        inline = tag == "span"
        styles = {_LOOKS[tag]: True} if tag in _LOOKS else {}
        for selector in (tag, *(f"{prefix}.{name}" for prefix in ("", tag) for name in classes)):
            styles |= self._rules.get((selector, inline), {})
        return {**styles, **declared_styles(declarations, inline)}

    def _close_element(self, tag: str) -> None:
        """Close the innermost open element with this tag, and every element inside it."""
        for depth in range(len(self._open_elements) - 1, 0, -1):
            if self._open_elements[depth].tag == tag:
                del self._open_elements[depth:]
                return
