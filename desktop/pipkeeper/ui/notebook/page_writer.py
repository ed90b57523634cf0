"""Writes a page's text as rich text for the GM, with its links, task boxes and pictures."""

from html import escape

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QPixmap, QTextDocument

from pipkeeper.i18n import _
from pipkeeper.notes.document import Block, Run
from pipkeeper.notes.gm_view import ShownText
from pipkeeper.notes.html import HtmlLook, page_html
from pipkeeper.notes.links import PageDirectory
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import shortened
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.notebook.page_icons import load_page_picture, task_box_pixmap

# A list's words line up at tab stops that are this far apart.
TAB_STOP = 24
_TASK_BOX_SIDE = 15
_TALLEST_PICTURE = 320
_BOX_STYLE = "border-collapse: collapse; margin-top: 4px;"

Target = Run | int | str


class PageWriter:
    """Writes one text as HTML, and keeps what its anchors and pictures stand for."""

    def __init__(
        self, controller: AnyController, page: Page, directory: PageDirectory, width: int
    ) -> None:
        self._controller = controller
        self._keys = dict(page.inline_pictures)
        self._directory = directory
        self._room = QSize(max(width, 40), theme.scaled(_TALLEST_PICTURE))
        self._colours = theme.current().colours
        self._task_count = 0
        # An anchor's address is an index here: a link's run, a task's number or a picture's key.
        self.targets: list[Target] = []
        self.pictures: dict[str, tuple[QPixmap, QSize]] = {}

    def write(self, shown: ShownText) -> str:
        """Return the HTML, with what is kept from the players in a box of its own."""
        colours = self._colours
        # A quotation is often the passage to be read aloud, so it is as dark as the rest.
        look = HtmlLook(
            colours["ink"],
            colours["line"],
            self._link,
            self._task,
            self._picture,
            theme.scaled(TAB_STOP),
        )
        html = page_html(shown.blocks, look)
        if not shown.withheld:
            return html
        caption = (
            f"font-family: '{theme.font(11).family()}'; font-size: {theme.scaled(11)}px; "
            f"font-weight: 600; color: {colours['muted']}; margin: 0 0 4px 0;"
        )
        title = escape(_("MARKED SECRET · THE PLAYERS NEVER SEE THIS"))
        box = f"border: 1px dashed {colours['edge']}; padding: 7px 8px 1px 8px;"
        return (
            f'{html}<table width="100%" cellspacing="0" style="{_BOX_STYLE}"><tr>'
            f'<td bgcolor="{colours["desk"]}" style="{box}">'
            f'<p style="{caption}">{title}</p>{page_html(shown.withheld, look)}'
            "</td></tr></table>"
        )

    def give_pictures_to(self, document: QTextDocument) -> None:
        """Hand a document the pictures that the HTML names, smoothly scaled for the screen."""
        ratio = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
        for name, (picture, size) in self.pictures.items():
            scaled = picture.scaled(
                size * ratio,
                Qt.AspectRatioMode.IgnoreAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), scaled)

    def _anchor(self, target: Target, words: str, style: str, hint: str) -> str:
        self.targets.append(target)
        # A tooltip is rich text too, so the hint is escaped twice.
        title = escape(f"<p>{escape(hint)}</p>")
        return f'<a href="{len(self.targets) - 1}" title="{title}" style="{style}">{words}</a>'

    def _link(self, run: Run, words: str) -> str:
        if run.link is None:
            hint = _("Copy the address {address}").format(address=shortened(run.address, 100))
            return self._anchor(run, words, f"color: {self._colours['ink']};", hint)
        page = self._directory.find(run.link.page)
        if page is None and run.link.page:
            style = f"color: {self._colours['muted']}; font-style: italic;"
            return self._anchor(
                run, words, style, _("There is no such page yet. Click to make it.")
            )
        hint = page.display_title if page else run.link.heading
        return self._anchor(run, words, f"color: {self._colours['accent']};", hint)

    def _task(self, block: Block, box: str) -> str:
        self._task_count += 1
        name, side = f"box:{block.is_ticked}".lower(), theme.scaled(_TASK_BOX_SIDE)
        if name not in self.pictures:
            self.pictures[name] = (
                task_box_pixmap(bool(block.is_ticked), 4 * side),
                QSize(side, side),
            )
        box = f'<img src="{name}" width="{side}" height="{side}" alt="{box}" align="middle">'
        hint = _("Clear this box") if block.is_ticked else _("Tick this box")
        return self._anchor(self._task_count - 1, box, "text-decoration: none;", hint)

    def _picture(self, run: Run) -> str:
        """Return a picture that the campaign holds. Any other is named, and never fetched."""
        key = self._keys.get(run.picture, "")
        picture = load_page_picture(self._controller, key)
        if picture is None:
            words = _("The picture “{name}” is not in the campaign.").format(
                name=shortened(run.text or run.picture, 60)
            )
            return f'<i style="color: {self._colours["muted"]};">{escape(words)}</i>'
        room = picture.size().boundedTo(self._room)
        size = (
            picture.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
        name = f"picture:{key.encode().hex()}"
        self.pictures[name] = picture, size
        image = f'<img src="{name}" width="{size.width()}" height="{size.height()}">'
        if run.link or run.address:
            return image
        return self._anchor(key, image, "text-decoration: none;", _("Enlarge the picture"))
