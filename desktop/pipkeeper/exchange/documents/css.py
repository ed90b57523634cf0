"""Works out which elements a page's CSS makes bold, italic, underlined, struck or hidden."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import cssselect2
import tinycss2

from pipkeeper.exchange.decoding import Unreadable
from pipkeeper.exchange.rich_text import BOLD, HIDDEN, ITALIC, STRUCK, UNDERLINED
from pipkeeper.i18n import _

# Rules times elements can be vast, so the comparisons between them are counted.
MOST_COMPARISONS = 2_000_000

# Notion underlines with a bottom border. Under anything but a span, that is a horizontal rule.
_BORDER = "border"
# These would compare each element with all of its siblings or descendants.
_SEARCHING_SELECTOR = re.compile(r":has\(|-of-type|\sof\s|~(?!=)")
_ON_EVERY_SCREEN = re.compile(r"(only )?(all|screen)|not print|")
_BOLD_WEIGHT = re.compile("bold(er)?|[6-9]00")


class _Declared(NamedTuple):
    """Holds the looks that some CSS declarations turn on or off."""

    normal: dict[str, bool]
    important: dict[str, bool]


class StyledElement(cssselect2.ElementWrapper):  # type: ignore[misc]
    """Wraps an HTML element for matching, and counts each look at its ancestors.

    Classes and ids match in either case, as in the pages that word processors save.
    """

    count: Callable[[int], None]

    @cached_property
    def classes(self) -> set[str]:
        return set(self.etree_element.get("class", "").lower().split())

    @cached_property
    def id(self) -> str:
        return str(self.etree_element.get("id", "").lower())

    @property
    def ancestors(self) -> tuple["StyledElement", ...]:
        ancestors: tuple[StyledElement, ...] = super().ancestors
        (ancestors[0] if ancestors else self).count(len(ancestors))
        return ancestors


class PageStyles:
    """Applies a page's <style> blocks and style attributes, as a browser does on a screen."""

    def __init__(self, root: Any) -> None:
        self.root: StyledElement = StyledElement.from_html_root(root)
        self.root.count = self._count
        self._comparisons = 0
        self._matcher = cssselect2.Matcher()
        self._attributes: dict[str, _Declared] = {}
        for block in root.iter("style"):
            if _is_for_screens(block.get("media", "")):
                self._add_rules(tinycss2.parse_stylesheet((block.text or "").lower(), True, True))

    def looks_of(self, element: StyledElement) -> dict[str, bool]:
        """Return the looks that the CSS turns on or off for an element itself."""
        declared = [match[-1] for match in self._matcher.match(element)]
        if attribute := element.etree_element.get("style"):
            if attribute not in self._attributes:
                self._attributes[attribute] = _declared(attribute.lower())
            declared.append(self._attributes[attribute])
        looks: dict[str, bool] = {}
        for layer in (*(one.normal for one in declared), *(one.important for one in declared)):
            looks |= layer
        if looks.pop(_BORDER, False) and element.local_name == "span":
            looks[UNDERLINED] = True
        return looks

    def _add_rules(self, rules: Iterable[Any]) -> None:
        """Add the rules that set a look on a screen."""
        for rule in rules:
            if rule.type == "qualified-rule":
                declared = _declared(rule.content)
                if any(declared):
                    self._add_selectors(rule.prelude, declared)
            elif rule.type == "at-rule" and rule.content:
                is_media = rule.at_keyword == "media"
                if rule.at_keyword == "layer" or (
                    is_media and _is_for_screens(tinycss2.serialize(rule.prelude))
                ):
                    self._add_rules(tinycss2.parse_rule_list(rule.content, True, True))

    def _add_selectors(self, tokens: list[Any], declared: _Declared) -> None:
        for source in _split_at_commas(tokens):
            if _SEARCHING_SELECTOR.search(source):
                continue
            try:
                (selector,) = cssselect2.compile_selector_list(source)
            except (cssselect2.SelectorError, SyntaxError, RecursionError, MemoryError):
                # It compiles a selector into Python, whose own parser gives up on a deep one.
                continue
            if selector.pseudo_element is None:
                selector.test = self._counted(selector.test, 1 + len(source) // 20)
                self._matcher.add_selector(selector, declared)

    def _counted(self, test: Callable[[Any], bool], cost: int) -> Callable[[Any], bool]:
        """Return a selector's test, made to count its comparisons."""

        def counted_test(element: Any) -> bool:
            self._count(cost)
            return test(element)

        return counted_test

    def _count(self, comparisons: int) -> None:
        self._comparisons += comparisons
        if self._comparisons > MOST_COMPARISONS:
            raise Unreadable(
                _("It has too many styles to apply. Copy its text and paste it instead.")
            )


def _split_at_commas(tokens: list[Any]) -> Iterator[str]:
    """Yield each selector of a rule, so that one that is not understood spares the others."""
    start = 0
    for index, token in enumerate([*tokens, ","]):
        if token == ",":
            yield tinycss2.serialize(tokens[start:index])
            start = index + 1


def _is_for_screens(media: str) -> bool:
    """Return whether a list of media queries holds on a screen of any size."""
    queries = (" ".join(query.lower().split()) for query in media.split(","))
    return any(map(_ON_EVERY_SCREEN.fullmatch, queries))


def _declared(source: Any) -> _Declared:
    """Return what some declarations, as text or as tokens in lower case, do to the looks."""
    declared = _Declared({}, {})
    for declaration in tinycss2.parse_blocks_contents(source, True, True):
        if declaration.type == "declaration":
            looks = declared.important if declaration.important else declared.normal
            looks.update(_looks_set_by(declaration.name, declaration.value))
    return declared


def _looks_set_by(name: str, value: list[Any]) -> dict[str, bool]:
    """Return the looks that one CSS property turns on or off."""
    words = {token.serialize() for token in value if token.type in ("ident", "number")}
    if "inherit" in words:
        return {}
    is_bold = any(map(_BOLD_WEIGHT.fullmatch, words))
    is_italic = bool(words & {"italic", "oblique"})
    match name:
        case "text-decoration" | "text-decoration-line":
            return {UNDERLINED: "underline" in words, STRUCK: "line-through" in words}
        case "font":
            return {BOLD: is_bold, ITALIC: is_italic}
        case "font-weight":
            return {BOLD: is_bold}
        case "font-style":
            return {ITALIC: is_italic}
        case "display" | "visibility" | "mso-hide":
            is_hidden = bool(words & {"none", "hidden", "all"})
            return {HIDDEN: is_hidden} if is_hidden or name == "display" else {}
        case "border-bottom":
            has_no_width = any(getattr(token, "value", None) == 0 for token in value)
            is_drawn = words & {"solid", "dotted", "dashed", "double"}
            return {_BORDER: bool(is_drawn) and not has_no_width and "transparent" not in words}
    return {}
