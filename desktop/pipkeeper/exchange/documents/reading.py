"""Chooses the reader for a file or for the clipboard, and converts it into rich text.

Each function adds to `remarks` whatever it assumed or left out.
"""

import re
from collections.abc import Callable

from pipkeeper.exchange.decoding import PASTE_INSTEAD, Unreadable, decode
from pipkeeper.exchange.documents.archive import unzip_text_parts
from pipkeeper.exchange.documents.html import decode_as_declared, from_html
from pipkeeper.exchange.documents.plain_text import from_markdown, from_plain
from pipkeeper.exchange.rich_text import UNDERLINED, RichText
from pipkeeper.i18n import _

_HTML_SUFFIXES = (".html", ".htm")
_READERS: dict[str, Callable[[str, list[str]], RichText]] = {
    **dict.fromkeys((".md", ".markdown"), from_markdown),
    **dict.fromkeys((".txt", ".text", ""), from_plain),
}
_HTML_START = re.compile(r"\s*(<(!doctype|html|meta)|Version:\S+\s+StartHTML)", re.IGNORECASE)
_TYPED_MARKS = re.compile(r"</(u|ins)>|\w__(?!_)|%%|\]\]|\[/\w+\]|\|\||> ?\[!", re.IGNORECASE)


def decode_document(content: bytes, suffix: str, remarks: list[str]) -> str:
    """Return the text of a file that is not zipped. `suffix` is in lower case."""
    is_html = suffix in _HTML_SUFFIXES or _HTML_START.match(content[:200].decode("latin-1"))
    return (is_html and decode_as_declared(content)) or decode(content, remarks)


def read_text_document(text: str, suffix: str, remarks: list[str]) -> RichText:
    """Convert HTML, Markdown or plain text. `suffix` is the file's, in lower case, or empty."""
    if suffix not in (*_READERS, *_HTML_SUFFIXES):
        raise Unreadable(
            _(
                "{suffix} files cannot be imported, only .docx, .odt, .md, .txt, .html and .json."
            ).format(suffix=suffix)
        )
    if suffix in _HTML_SUFFIXES or _HTML_START.match(text):
        return from_html(text, remarks=remarks)
    return _READERS[suffix](text, remarks)


def read_pasted_document(html: str, text: str, remarks: list[str]) -> RichText:
    """Convert what was copied, given the clipboard's HTML and its plain text."""
    on_html: list[str] = []
    rich = from_html(html, remarks=on_html)
    # A code editor puts HTML on the clipboard too, in which typed marks are only text.
    if UNDERLINED not in rich.looks and _TYPED_MARKS.search(text):
        return from_plain(text, remarks)
    remarks += on_html
    return rich


def read_zipped_document(content: bytes, remarks: list[str]) -> RichText:
    """Convert a .docx or .odt file."""
    # Each format's library takes a tenth of a second to load, so only the one needed does.
    parts = unzip_text_parts(content)
    if any(name.startswith("word/") for name in parts):
        from pipkeeper.exchange.documents.word import from_docx

        return from_docx(parts, remarks)
    if b"opendocument.text" in parts.get("mimetype", b""):
        from pipkeeper.exchange.documents.open_document import from_odt

        return from_odt(parts, remarks)
    raise Unreadable(_(PASTE_INSTEAD))
