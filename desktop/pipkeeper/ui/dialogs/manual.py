"""The manual and the About box. Both are files that ship with the app."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QSize, Qt, QUrl, qVersion
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from pipkeeper import __version__
from pipkeeper.bundled import bundled
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.basics import label, named, row, styled, wide
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.pickers import Chooser


def contents() -> dict[str, str]:
    """Titles by page, in the order of the manual's own index."""
    links = re.findall(
        r"^\| \[(.+?)\]\((.+?)\.md\)",
        bundled("manual", "README.md").read_text("utf-8"),
        re.MULTILINE,
    )
    return {page: title for title, page in links}


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        styled(named(self, "Page"), "book")
        self.document().setDocumentMargin(18)

    def show_page(self, page: str) -> None:
        colours = theme.current().colours
        self.document().setDefaultStyleSheet(
            "h1, h2, h3 "
            f"{{ font-family: '{theme.font(1, serif=True).family()}'; font-weight: 600; }}"
            f"h1, a {{ color: {colours['accent']}; }} strong, th {{ font-weight: 600; }}"
            "p, li { line-height: 112%; } pre { white-space: pre-wrap; }"
            f"td, th {{ border-bottom: 1px solid {colours['line']}; padding: 4px 8px; }}"
        )
        markup = (
            MarkdownIt("commonmark")
            .enable("table")
            .render(bundled("manual", f"{page}.md").read_text("utf-8"))
        )
        self.setHtml(
            markup.replace(
                "<table>", '<table width="100%" style="border-collapse: collapse">'
            ).replace("<th>", '<th align="left">')
        )


class Manual(Dialog):
    """Not modal, so that it can stay open beside the game."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual")
        self._pages = list(contents())
        self.index = styled(named(QListWidget(), "Pages"), "index")
        self.index.addItems(list(contents().values()))
        for place in range(self.index.count()):
            self.index.item(place).setSizeHint(QSize(10, theme.scaled(18) + 14))
        self.index.setFixedWidth(theme.scaled(190))
        self.reader = Reader()
        self.reader.anchorClicked.connect(self._follow)
        self.index.currentRowChanged.connect(
            lambda place: self.reader.show_page(self._pages[place])
        )
        self.setLayout(wide(row(self.index, self.reader, margin=12), self.reader))
        self.resize(QSize(980, 800).boundedTo(parent.window().size() - QSize(60, 50)))

    def turn_to(self, page: str) -> None:
        self.index.setCurrentRow(self._pages.index(page))
        self.show()
        self.raise_()
        self.activateWindow()
        self.reader.setFocus()

    def _follow(self, link: QUrl) -> None:
        if link.isRelative() and (page := link.path().removesuffix(".md")) in self._pages:
            self.turn_to(page)


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, f"Pipkeeper {__version__}", 680)
        self.reader = Reader()
        self.reader.setMinimumHeight(420)
        texts = [*bundled("fonts").glob("*LICENSE*"), *bundled("licences").glob("*.txt")]
        self.part = Chooser("What to read", self._show)
        self.part.show_choices(
            [
                (None, "Credits"),
                *((p, f"Licence: {p.stem}") for p in sorted(texts, key=lambda p: p.name.lower())),
            ],
            None,
        )
        running = label(f"An unofficial tool, running on Qt {qVersion()}.", "muted")
        running.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.lay_out(running, self.part, self.reader)
        self.add_cancel("Close")
        self._show(None)

    def _show(self, licence: Path | None) -> None:
        if licence is None:
            self.reader.show_page("credits")
        else:
            self.reader.setPlainText(licence.read_text("utf-8", "replace"))
