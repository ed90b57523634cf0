"""Shows the manual and the About box, from files that ship with the app."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QSize, Qt, QUrl, qVersion
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from pipkeeper import __version__
from pipkeeper.bundled import resource_path
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import row, with_stretch
from pipkeeper.ui.widgets.pickers import DropDown
from pipkeeper.ui.widgets.properties import with_accessible_name, with_role


def manual_page_titles() -> dict[str, str]:
    """Return the title of each page of the manual by its file name, in the index's order."""
    links = re.findall(
        r"^\| \[(.+?)\]\((.+?)\.md\)",
        resource_path("manual", "README.md").read_text("utf-8"),
        re.MULTILINE,
    )
    return {page: title for title, page in links}


class ManualReader(QTextBrowser):
    """Shows one Markdown page of the manual, in the theme's colours."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        with_role(with_accessible_name(self, "Page"), "book")
        self.document().setDocumentMargin(18)

    def show_page(self, page: str) -> None:
        """Show the manual's page with this file name."""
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
            .render(resource_path("manual", f"{page}.md").read_text("utf-8"))
        )
        self.setHtml(
            markup.replace(
                "<table>", '<table width="100%" style="border-collapse: collapse">'
            ).replace("<th>", '<th align="left">')
        )


class ManualDialog(Dialog):
    """Shows the manual beside its index. It is not modal, so it can stay open during play."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual")
        self._pages = list(manual_page_titles())
        self.index = with_role(with_accessible_name(QListWidget(), "Pages"), "index")
        self.index.addItems(list(manual_page_titles().values()))
        for index in range(self.index.count()):
            self.index.item(index).setSizeHint(QSize(10, theme.scaled(18) + 14))
        self.index.setFixedWidth(theme.scaled(190))
        self.reader = ManualReader()
        self.reader.anchorClicked.connect(self._follow_link)
        self.index.currentRowChanged.connect(
            lambda index: self.reader.show_page(self._pages[index])
        )
        self.setLayout(with_stretch(row(self.index, self.reader, margin=12), self.reader))
        self.resize(QSize(980, 800).boundedTo(parent.window().size() - QSize(60, 50)))

    def turn_to(self, page: str) -> None:
        """Open the manual at a page, in front of the window."""
        self.index.setCurrentRow(self._pages.index(page))
        self.show()
        self.raise_()
        self.activateWindow()
        self.reader.setFocus()

    def _follow_link(self, link: QUrl) -> None:
        """Go to the page that a link names, if it is a page of the manual."""
        page = link.path().removesuffix(".md")
        if link.isRelative() and page in self._pages:
            self.turn_to(page)


class AboutDialog(Dialog):
    """Shows the app's version, its credits and the licences of what it includes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, f"Pipkeeper {__version__}", 680)
        self.reader = ManualReader()
        self.reader.setMinimumHeight(420)
        licences = [
            *resource_path("fonts").glob("*LICENSE*"),
            *resource_path("licences").glob("*.txt"),
        ]
        self.part = DropDown("What to read", self._show_credits_or_licence)
        self.part.show_choices(
            [
                (None, "Credits"),
                *(
                    (path, f"Licence: {path.stem}")
                    for path in sorted(licences, key=lambda path: path.name.lower())
                ),
            ],
            None,
        )
        running = label(f"An unofficial tool, running on Qt {qVersion()}.", "muted")
        running.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.lay_out(running, self.part, self.reader)
        self.add_cancel("Close")
        self._show_credits_or_licence(None)

    def _show_credits_or_licence(self, licence: Path | None) -> None:
        if licence is None:
            self.reader.show_page("credits")
        else:
            self.reader.setPlainText(licence.read_text("utf-8", "replace"))
