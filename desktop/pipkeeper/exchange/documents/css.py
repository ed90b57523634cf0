"""Reads the CSS that makes imported HTML bold, italic, underlined or struck through."""

import re

from pipkeeper.exchange.rich_text import BOLD, ITALIC, STRUCK, UNDERLINED


def declared_styles(declarations: str, inline: bool) -> dict[str, bool]:
    """Return which of bold, italic, underline and strike the CSS declarations turn on or off.

    Notion underlines with a bottom border. That counts only `inline`, because under a whole block
    it is a horizontal rule.
    """
    styles: dict[str, bool] = {}
    for declaration in declarations.lower().split(";"):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        if name in ("text-decoration", "text-decoration-line"):
            styles |= {UNDERLINED: "underline" in value, STRUCK: "line-through" in value}
        elif name == "font-weight":
            styles[BOLD] = bool(re.match("bold|[6-9]00", value))
        elif name == "font-style":
            styles[ITALIC] = value.startswith(("italic", "oblique"))
        elif name == "border-bottom" and inline and _is_visible_border(value):
            styles[UNDERLINED] = True
    return styles


def style_rules(html: str) -> dict[tuple[str, bool], dict[str, bool]]:
    """Return the formatting that the HTML's <style> blocks give to each simple selector.

    A key is a selector, such as `.c1` or `span.T2`, and whether the element is inline.
    """
    rules: dict[tuple[str, bool], dict[str, bool]] = {}
    for block in re.split("<style", html, flags=re.IGNORECASE)[1:]:
        css = re.split("</style", block.partition(">")[2], maxsplit=1, flags=re.IGNORECASE)[0]
        css = "".join(piece.partition("/*")[0] for piece in css.replace("<!--", "").split("*/"))
        for rule in filter(None, css.split("}")):
            selectors, _, declarations = rule.rpartition("{")
            for inline in (False, True):
                if styles := declared_styles(declarations, inline):
                    for selector in re.split("[;{]", selectors)[-1].split(","):
                        rules.setdefault((selector.strip().lower(), inline), {}).update(styles)
    return rules


def _is_visible_border(border: str) -> bool:
    """Return whether a CSS border value draws a visible line."""
    unseen = re.search(r"transparent|(^|\s)0(\.0+)?[a-z]{0,2}(\s|$)(?![^(]*\))", border[:100])
    return not unseen and bool(re.search("solid|dotted|dashed|double", border))
