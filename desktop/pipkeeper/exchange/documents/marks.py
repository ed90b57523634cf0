"""Takes the marks of notes apps and forums out of plain text or Markdown.

A mark that formats becomes an HTML tag, which both readers know. What a mark hides is left out.
Every repeat in a pattern that is searched for has a limit, so that no text is slow to read.
"""

import re

from pipkeeper.exchange.documents.left_out import LeftOut
from pipkeeper.notes.links import WIKI_LINK, parse_wiki_link
from pipkeeper.notes.secrets import split_comments, split_secrets

_FORUM_SPOILER = re.compile(
    r"\[(/?)(?:i?spoiler|hide|hidden|private|secret)(?:=[^\[\]\n]{0,200})?\](?!\()", re.I
)
# Discord's, and Reddit's.
_CHAT_SPOILER = re.compile(r"(?<![\\|])\|\|(?!\s*\|)([^|]{1,5000})\|\||>!([^<>]{1,5000})!<")
_CALLOUT = re.compile(r"^[ >]{0,20}> {0,9}\[![^\]\n]{1,120}\].*(?:\n.*\S.*)*", re.M)
_CALLOUT_MARK = re.compile(r"(?<=>) {0,9}\[![^\]\n]{1,120}\][+-]?")
_FENCE = re.compile(r"^(```|~~~)(?:ad-)?\w.*(?:\n(?!\1).*)*(?:\n\1.*)?", re.M)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]: *(.*)|(?<!\\)\^\[([^\[\]\n]{1,1000})\]", re.M)
_FOOTNOTE_NUMBER = re.compile(r"(?<!\\)\[\^[^\]\s\\]{1,40}\]")
_TAG_LINE = re.compile(r"^(?:#[^\W\d][\w/-]*[ ,]+)*#[a-z][\w/-]* *$", re.M)
_BLOCK_ID = re.compile(r"(?<= )\^[a-z0-9-]{4,40}$", re.M)
_HIGHLIGHT = re.compile(r"(?<![=\\])==(?=[^\s=])([^=\n]{1,500})(?<=\S)==(?!=)")
_PROPERTY = re.compile(r"^([-*> ]{0,9}\w[\w *]{0,40}):: ", re.M)
_FORUM_PICTURE = re.compile(
    r"\[(img|attach)(?:[= ][^\[\]\n]{0,200})?\]([^\[\]]{0,2000})\[/\1\]", re.I
)
_FORUM_TAG = re.compile(
    r"(?<!\\)\[(/?)([a-z][a-z0-9]{0,9}|\*)(?:=[^\[\]\n]{0,500}| \w{1,20}=[^\[\]\n]{0,500})?\]", re.I
)
_GAP = re.compile(r"(?<=\S) {2,9}(?=\S)")
# What stands for each tag of BBCode where it opens, and where it closes.
_FORUM_TAGS = {
    **{tag: (f"<{tag}>", f"</{tag}>") for tag in ("b", "i", "u", "s")},
    "strike": ("<s>", "</s>"),
    **{f"h{level}": (f"\n{'#' * level} ", "\n") for level in range(1, 7)},
    **dict.fromkeys(
        ("url", "email", "user", "color", "colour", "size", "font", "highlight"), ("", "")
    ),
    **dict.fromkeys(("center", "centre", "left", "right", "justify", "align", "indent"), ("", "")),
    **dict.fromkeys(("quote", "code", "list", "ul", "ol", "table", "sub", "sup"), ("", "")),
    **dict.fromkeys(("li", "*"), ("\n- ", "")),
    **dict.fromkeys(("td", "th"), ("", "\t")),
    "tr": ("\n", ""),
    "hr": ("\n\n---\n\n", ""),
}


def without_marks(text: str, left_out: LeftOut) -> tuple[str, list[str]]:
    """Return a text without its marks, and the footnotes and tags that stood beside it."""
    asides: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        asides.append(match[match.lastindex or 0])
        return ""

    def link_words(match: re.Match[str]) -> str:
        link = parse_wiki_link(match[0])
        if match[0].startswith("!"):
            left_out.embedded.append(link.page)
            return ""
        return link.words

    def no_picture(match: re.Match[str]) -> str:
        left_out.embedded.append(match[2].rpartition("/")[2])
        return ""

    has_single_spaces = not _GAP.search(text)
    text = WIKI_LINK.sub(link_words, _without_hidden(text, left_out.hidden))
    text = _without_forum_tags(_FORUM_PICTURE.sub(no_picture, text))
    text = _TAG_LINE.sub(set_aside, _FOOTNOTE.sub(set_aside, text))
    for mark in (_CALLOUT_MARK, _FOOTNOTE_NUMBER, _BLOCK_ID):
        text = mark.sub("", text)
    if has_single_spaces:
        # A mark between two words leaves both of their spaces.
        text = _GAP.sub(" ", text)
    return _PROPERTY.sub(r"\1: ", _HIGHLIGHT.sub(r"\1", text)), asides


def _without_hidden(text: str, hidden: list[str]) -> str:
    """Return a text without its comments, spoilers and secret callouts, which go to `hidden`."""

    def public_part(match: re.Match[str]) -> str:
        # Only the mark decides. A sheet's own labels, such as "Secret name:", hide nothing.
        if not split_secrets("\n".join(match[0].split("\n")[: 2 if match.lastindex else 1])).secret:
            return match[0]
        public, secret = split_secrets(match[0])
        hidden.append(secret)
        return public

    def hide(match: re.Match[str]) -> str:
        line_start = match.string.rfind("\n", max(match.start() - 500, 0), match.start()) + 1
        start = match.string[line_start : line_start + 2]
        if match[1] and start.startswith("|") and start != "||":
            # These are the empty cells of a table.
            return match[0]
        hidden.append(match[1] or match[2])
        return ""

    text, comments = split_comments(text)
    hidden += comments
    text = _without_forum_spoilers(text, hidden)
    return _CHAT_SPOILER.sub(hide, _FENCE.sub(public_part, _CALLOUT.sub(public_part, text)))


def _without_forum_spoilers(text: str, hidden: list[str]) -> str:
    """Return a text without its [spoiler] parts. One that is never closed hides the rest."""
    shown: list[str] = []
    depth = 0
    start = 0
    for tag in _FORUM_SPOILER.finditer(text):
        (hidden if depth else shown).append(text[start : tag.start()])
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        start = tag.end()
    (hidden if depth else shown).append(text[start:])
    return "".join(shown)


def _without_forum_tags(text: str) -> str:
    """Replace BBCode. A word in square brackets is a tag only if the text also closes it."""
    closed = {tag[2].lower() for tag in _FORUM_TAG.finditer(text) if tag[1]}
    in_use = (closed | {"hr", "*"} if closed else closed) & _FORUM_TAGS.keys()

    def replacement(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name not in in_use:
            return tag[0]
        words = _FORUM_TAGS[name][bool(tag[1])]
        begins_a_line = text[tag.start() - 1 : tag.start()] in ("", "\n")
        return words.removeprefix("\n") if begins_a_line else words

    return _FORUM_TAG.sub(replacement, text)
