"""Works out the formatting of a .docx document's text from its styles and direct properties."""

import re
from typing import Any, NamedTuple

from docx.oxml.ns import qn

from pipkeeper.exchange.rich_text import BOLD, HIDDEN, ITALIC, STRUCK, TITLE, UNDERLINED, Styles

# Two styles that both set one of these cancel out (ECMA-376, part 1, 17.7.3).
_TOGGLES = {qn("w:b"): BOLD, qn("w:i"): ITALIC, qn("w:strike"): STRUCK, qn("w:vanish"): HIDDEN}
_UNDERLINE = qn("w:u")
_DOUBLE_STRIKE = qn("w:dstrike")
_VALUE = qn("w:val")
_OFF = ("0", "false", "off", "none")
_LINK_STYLE = re.compile("hyperlink|internet ?link")
_MOST_STYLES_INHERITED = 20


class WordStyle(NamedTuple):
    """Holds the formatting, heading level and list membership that a named Word style gives."""

    # By the tag of each property that it sets.
    switches: dict[str, bool]
    level: int | None = None
    in_list: bool = False


def find(element: Any, *tags: str) -> Any:
    """Return the element at the end of a path of tags such as "w:pPr", or None."""
    for tag in tags:
        element = None if element is None else element.find(qn(tag))
    return element


def value_of(element: Any, *tags: str) -> str | None:
    """Return the value of the property at the end of a path of tags, or None if it is absent."""
    found = find(element, *tags)
    return None if found is None else str(found.get(_VALUE, "on"))


def is_on(element: Any, *tags: str) -> bool:
    """Return whether the property at the end of a path of tags is there, and not switched off."""
    return value_of(element, *tags) not in (None, *_OFF)


class WordStyles:
    """Applies a document's defaults and named styles to its paragraphs and runs."""

    def __init__(self, styles: Any) -> None:
        named = styles.findall(qn("w:style"))
        self._elements = {style.get(qn("w:styleId")): style for style in named}
        self._styles: dict[str | None, WordStyle] = {}
        self._defaults = _switches(find(styles, "w:docDefaults", "w:rPrDefault", "w:rPr"))
        self._usual_paragraph = None
        for style in named:
            is_default = style.get(qn("w:default"), "0") not in _OFF
            if is_default and style.get(qn("w:type")) == "paragraph":
                self._usual_paragraph = style.get(qn("w:styleId"))

    def of_paragraph(self, properties: Any) -> WordStyle:
        """Return the style of a paragraph that has these properties."""
        key = value_of(properties, "w:pStyle")
        style = self._resolve(key if key in self._elements else self._usual_paragraph)
        return style._replace(in_list=_in_list(properties, style.in_list))

    def of_run(self, properties: Any, paragraph: WordStyle) -> Styles:
        """Return which looks are on in a run that has these properties."""
        character = self._resolve(value_of(properties, "w:rStyle")).switches
        switches = self._defaults | paragraph.switches | character
        for tag in _TOGGLES.keys() & character.keys() & paragraph.switches.keys():
            switches[tag] = self._defaults.get(tag) or character[tag] != paragraph.switches[tag]
        switches |= _switches(properties)
        looks = {look: switches.get(tag, False) for tag, look in _TOGGLES.items()}
        looks[UNDERLINED] = switches.get(_UNDERLINE, False)
        looks[STRUCK] |= switches.get(_DOUBLE_STRIKE, False)
        return looks

    def _resolve(self, key: str | None, depth: int = 0) -> WordStyle:
        """Return the formatting of a named style, including what it inherits."""
        element = self._elements.get(key) if key else None
        if element is None or depth > _MOST_STYLES_INHERITED:
            return WordStyle({})
        if key not in self._styles:
            base = self._resolve(value_of(element, "w:basedOn"), depth + 1)
            # Built-in styles have English names in the file, whatever the program's language.
            name = (value_of(element, "w:name") or "").lower()
            outline = value_of(element, "w:pPr", "w:outlineLvl") or ""
            if numbered := re.fullmatch(r"heading (\d)", name):
                level: int | None = int(numbered[1])
            elif name == "title":
                level = TITLE
            elif name == "subtitle" or outline == "9":
                level = None
            elif re.fullmatch("[0-8]", outline):
                level = int(outline) + 1
            else:
                level = base.level
            self._styles[key] = WordStyle(
                {}
                if _LINK_STYLE.search(name)
                else base.switches | _switches(find(element, "w:rPr")),
                level,
                _in_list(find(element, "w:pPr"), base.in_list),
            )
        return self._styles[key]


def _switches(properties: Any) -> dict[str, bool]:
    """Return which of bold, underline and so on a run's properties turn on or off, by tag."""
    if properties is None:
        return {}
    return {
        child.tag: child.get(_VALUE) not in _OFF
        for child in properties.iterchildren(*_TOGGLES, _UNDERLINE, _DOUBLE_STRIKE)
        # An underline with no value only gives the colour that one would have.
        if child.tag != _UNDERLINE or child.get(_VALUE)
    }


def _in_list(properties: Any, inherited: bool) -> bool:
    """Return whether a paragraph's properties make it a list item."""
    list_id = value_of(properties, "w:numPr", "w:numId")
    return inherited if list_id is None else list_id != "0"
