"""Shows a page as it will arrive: formatted, with its secret set apart."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import QTextEdit

from pipkeeper.exchange.documents.plain_text import markdown_to_html
from pipkeeper.exchange.picture_ground import on_clear_ground
from pipkeeper.exchange.pictures import read_picture
from pipkeeper.i18n import _, pgettext
from pipkeeper.notes.document import Run, all_runs, parse_page
from pipkeeper.notes.html import HtmlLook, page_html
from pipkeeper.rules.notebook_page import Page
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.properties import with_accessible_name, with_role

_LARGEST_PICTURE = QSize(300, 130)
# Dark ink on a clear ground needs a light one in every theme.
_PAPER = QColor("#fcf9f1")


class PagePreview(QTextEdit):
    """Shows one page, one sheet or a few plain sentences, to be read but not edited."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        with_accessible_name(with_role(self, "book"), pgettext("noun", "Preview"))
        self.document().setDocumentMargin(10)

    def show_page(
        self, page: Page, pictures: Callable[[str], bytes], facts: str, remarks: Sequence[str]
    ) -> None:
        """Show a page under the remarks on it. `pictures` returns a picture by its key."""
        self.clear()
        keys = dict(page.inline_pictures)
        muted, accent = theme.colour("muted").name(), theme.colour("accent").name()

        def picture(run: Run) -> str:
            key = keys.get(run.picture, "")
            return self._picture_html(key, pictures) or escape(f"[{run.text or run.picture}]")

        look = HtmlLook(
            muted,
            theme.colour("line").name(),
            link=lambda run, words: f'<span style="color: {accent}">{words}</span>',
            picture=picture,
        )
        text, secret = parse_page(page.text), parse_page(page.secret)
        html = page_html(text, look)
        if page.picture not in {keys.get(run.picture) for run in all_runs(text)}:
            main_picture = self._picture_html(page.picture, pictures)
            html = f"<p>{main_picture}</p>{html}" if main_picture else html
        if secret:
            html += _boxed(
                _("SECRET · ONLY YOU EVER SEE THIS"), page_html(secret, look), "desk", "dashed"
            )
        small = f"font-size: {theme.scaled(13)}px; margin: 0 0 6px 0"
        above = f'<p style="{small}; color: {muted}">{escape(facts)}</p>'
        if remarks:
            listed = "".join(f'<p style="{small}">{escape(remark)}</p>' for remark in remarks)
            above += _boxed(_("CHECK THIS"), listed, "guide", "solid")
        empty = escape(_("The page has only a title."))
        self.setHtml(above + (html or f'<p style="color: {muted}">{empty}</p>'))

    def show_sheet(self, markdown: str) -> None:
        """Show a character's sheet as Pipkeeper exports it."""
        self.setHtml(markdown_to_html(markdown))

    def show_sentences(self, sentences: Sequence[str]) -> None:
        self.setHtml("".join(f"<p>{escape(sentence)}</p>" for sentence in sentences))

    def _picture_html(self, key: str, pictures: Callable[[str], bytes]) -> str:
        """Give the document a small copy of a picture, and return its HTML, or else ""."""
        try:
            image = read_picture(pictures(key) if key else b"")
        except ValueError:
            return ""
        image = on_clear_ground(image, _PAPER)
        size = image.size()
        if size.boundedTo(_LARGEST_PICTURE) != size:
            size.scale(_LARGEST_PICTURE, Qt.AspectRatioMode.KeepAspectRatio)
        size = size.expandedTo(QSize(1, 1))
        small = image.scaled(
            size * self.devicePixelRatioF(), mode=Qt.TransformationMode.SmoothTransformation
        )
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(key), small)
        return f'<img src="{escape(key)}" width="{size.width()}" height="{size.height()}">'


def _boxed(heading: str, html: str, ground: str, border: str) -> str:
    """Return some HTML in a box under a small heading. `ground` names a colour of the theme."""
    fill, edge, muted = (theme.colour(name).name() for name in (ground, "edge", "muted"))
    small = f"font-size: {theme.scaled(11)}px; font-weight: 600; color: {muted}; margin: 0 0 5px 0"
    return (
        '<table width="100%" cellspacing="0" cellpadding="10" style="margin: 10px 0"><tr>'
        f'<td style="background-color: {fill}; border: 1px {border} {edge}">'
        f'<p style="{small}">{escape(heading)}</p>{html}</td></tr></table>'
    )
