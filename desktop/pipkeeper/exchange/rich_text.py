"""Text with only its underlines and headings kept, from HTML, Markdown or plain text.

HTML is only ever parsed, never rendered, so nothing that it points to is loaded.
"""

import re
from collections import defaultdict
from html.parser import HTMLParser
from typing import NamedTuple

from pipkeeper.exchange.decoding import DEEPEST, LONGEST_TEXT, Unreadable
from pipkeeper.rules.prose import storable

PLAIN, UNDERLINED = ".", "_"

_HEADINGS = {f"h{level}": str(level) for level in range(1, 7)}
_PARAGRAPHS = {"p", "blockquote", "pre", "ul", "ol", "table", "hr", *_HEADINGS}
_LINES = {"div", "li", "tr", "dt", "dd", "section", "article"}
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "base", "area", "source"}
_UNSEEN = {"script", "style", "title", "template", "xml", "svg", "noscript", "del"}
_DECORATION = re.compile(r"(?<![\w-])text-decoration(?:-line)?\s*:([^;]*)", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\n]+")
_TOO_LONG = f"its text is longer than the limit of {LONGEST_TEXT:,} characters"
_EMBEDDED = re.compile(r"base64(?:,|%2C)[A-Za-z0-9+/=\\\r\n\t]{100,}")

LARGEST_MARKUP = 5_000_000
MOST_TAGS = 100_000


class RichText(NamedTuple):
    text: str = ""
    # For each character: PLAIN, UNDERLINED, or the digit of its heading's level.
    looks: str = ""

    def part(self, start: int, end: int | None = None) -> "RichText":
        return RichText(self.text[start:end], self.looks[start:end])

    def stripped(self) -> "RichText":
        start = len(self.text) - len(self.text.lstrip())
        return self.part(start, start + len(self.text.strip()))

    def lines(self) -> list["RichText"]:
        return [self.part(*line.span()) for line in re.finditer(r"[^\n]*\n|[^\n]+", self.text)]

    @classmethod
    def joined(cls, parts: list["RichText"]) -> "RichText":
        return cls("".join(part.text for part in parts), "".join(part.looks for part in parts))


def from_plain(text: str) -> RichText:
    """Everything is as typed, but for a # heading and the tags that underline."""
    _check_length(text)
    parts, underlined = [], False
    for line in storable(text).split("\n"):
        heading = re.match(r" {0,3}(#{1,6})[ \t]+", line)
        pieces = re.split(
            r"<(/?)(?:u|ins)>", line[heading.end() if heading else 0 :], flags=re.IGNORECASE
        )
        for index, piece in enumerate(pieces):
            if index % 2:
                underlined = not piece
            else:
                look = str(len(heading[1])) if heading else UNDERLINED if underlined else PLAIN
                parts.append(RichText(piece, look * len(piece)))
        underlined = underlined and bool(line.strip())
        parts.append(RichText("\n", UNDERLINED if underlined else PLAIN))
    return RichText.joined(parts).stripped()


def from_markdown(text: str) -> RichText:
    _check_length(text)
    return from_html(markdown_to_html(storable(text)))


def markdown_to_html(text: str) -> str:
    from markdown_it import MarkdownIt

    # An indented paragraph is a paragraph: nobody describes a hero in a code block.
    return str(MarkdownIt("commonmark", {"breaks": True}).disable("code").render(text))


def from_html(html: str, paragraph_gap: str = "\n\n", *, strip: bool = True) -> RichText:
    """Without `strip`, spaces at the ends stay, as they should in a phrase that is pasted."""
    html = within_limits(html)
    reader = _Reader(_underlining_rules(html), paragraph_gap, strip)
    try:
        reader.feed(storable(html))
        # A tag or a comment that never ends hides the rest, as in a browser. To close on it,
        # many versions of Python would search the rest again from each "<".
        if not re.match("<[A-Za-z/!?]", reader.rawdata):
            reader.close()
    except (AssertionError, ValueError) as error:
        raise Unreadable("its HTML is broken") from error
    return reader.result()


def within_limits(markup: str) -> str:
    """Less its embedded pictures, which are never read. Markup takes time even with no text."""
    markup = _EMBEDDED.sub("", markup)
    if markup.count("<") > MOST_TAGS:
        raise Unreadable(f"it holds more than the limit of {MOST_TAGS:,} HTML tags")
    if len(markup) > LARGEST_MARKUP:
        raise Unreadable(
            f"not counting pictures, it is larger than the limit of {LARGEST_MARKUP // 10**6} MB"
        )
    return markup


def _check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise Unreadable(_TOO_LONG)


def _underlines(declarations: str) -> bool | None:
    """None if they do not say."""
    found = _DECORATION.findall(declarations)
    return "underline" in found[-1].lower() if found else None


def _underlining_rules(html: str) -> dict[str, bool]:
    """Simple selectors, such as `.c1` or `span.T2`, and whether each underlines."""
    rules = {}
    for block in re.split("<style", html, flags=re.IGNORECASE)[1:]:
        css = re.split("</style", block.partition(">")[2], maxsplit=1, flags=re.IGNORECASE)[0]
        css = "".join(piece.partition("/*")[0] for piece in css.replace("<!--", "").split("*/"))
        for rule in css.split("}"):
            selectors, _, declarations = rule.rpartition("{")
            if (underlines := _underlines(declarations)) is not None:
                for selector in re.split("[;{]", selectors)[-1].split(","):
                    rules[selector.strip().lower()] = underlines
    return rules


class _Open(NamedTuple):
    tag: str = ""
    underlined: bool = False
    linked: bool = False
    unseen: bool = False
    heading: str = ""


class _Reader(HTMLParser):
    def __init__(self, rules: dict[str, bool], paragraph_gap: str, strip: bool) -> None:
        super().__init__()
        self._rules = rules
        self._gaps = defaultdict(
            str, dict.fromkeys(_LINES, "\n") | dict.fromkeys(_PARAGRAPHS, paragraph_gap)
        )
        self._strip = strip
        self._open = [_Open()]
        self._parts: list[RichText] = []
        self._length = 0
        # White space is held back until it is known that more text follows.
        self._breaks = ""
        self._space = RichText()

    def result(self) -> RichText:
        whole = RichText.joined([*self._parts, RichText() if self._breaks else self._space])
        return whole.stripped() if self._strip else whole

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._breaks = (
            self._breaks[:1] + "\n" if tag == "br" else max(self._breaks, self._gaps[tag])
        )
        if tag in ("td", "th"):
            self.handle_data(" ")
        if tag in _EMPTY:
            return
        if tag in ("p", "li", "td", "tr", "dt", "dd"):
            self._close(tag)
        if len(self._open) > DEEPEST:
            raise Unreadable(f"its HTML is nested deeper than the limit of {DEEPEST}")
        given, outer = {name: value or "" for name, value in attrs}, self._open[-1]
        classes = given.get("class", "").lower().split()
        says = [
            tag in ("u", "ins"),
            self._rules.get(tag),
            *(self._rules.get(f"{own}.{name}") for own in ("", tag) for name in classes),
            _underlines(given.get("style", "")),
        ]
        underlined = next(said for said in reversed(says) if said is not None)
        self._open.append(
            _Open(
                tag,
                outer.underlined or underlined,
                outer.linked or (tag == "a" and "href" in given),
                outer.unseen or tag in _UNSEEN,
                _HEADINGS.get(tag, outer.heading),
            )
        )

    def handle_endtag(self, tag: str) -> None:
        self._breaks = max(self._breaks, self._gaps[tag])
        self._close(tag)

    def handle_data(self, data: str) -> None:
        inside = self._open[-1]
        if inside.unseen:
            return
        look = inside.heading or (UNDERLINED if inside.underlined and not inside.linked else PLAIN)
        text = _SPACES.sub(" ", storable(data))
        if text.startswith(" ") and not self._space.text:
            self._space = RichText(" ", look)
        words = text.strip(" ")
        # Word writes an empty paragraph as one non-breaking space.
        if not words or (self._breaks and words.isspace()):
            return
        if not self._breaks:
            self._parts.append(self._space)
        elif self._parts:
            self._parts.append(RichText(self._breaks[:2], PLAIN * len(self._breaks[:2])))
        self._parts.append(RichText(words, look * len(words)))
        self._breaks, self._space = "", RichText(" ", look) if text.endswith(" ") else RichText()
        self._length += len(words)
        if self._length > LONGEST_TEXT:
            raise Unreadable(_TOO_LONG)

    def _close(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return
