"""Shows the manual and the About box, from files that ship with the app."""

import re
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QSize, Qt, QUrl, qVersion
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from pipkeeper import __version__
from pipkeeper.bundled import resource_path
from pipkeeper.i18n import _, pgettext
from pipkeeper.i18n.languages import ENGLISH, present_language, translated_resource
from pipkeeper.rules.prose import join_sentences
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
    return {page: _translated_title(page) or title for title, page in links}


def _translated_page(page: str) -> Path | None:
    """Return the file that has a page in the present language, unless that is the English one."""
    path = translated_resource("manual", f"{page}.md")
    return None if path == resource_path("manual", f"{page}.md") else path


def _translated_title(page: str) -> str:
    """Return the heading of a page's translation, or "" if it has none."""
    path = _translated_page(page)
    heading = re.search(r"^# (.+)", path.read_text("utf-8"), re.MULTILINE) if path else None
    return heading[1].strip() if heading else ""


class ManualReader(QTextBrowser):
    """Shows one Markdown page of the manual, in the theme's colours."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        with_role(with_accessible_name(self, pgettext("of the manual", "Page")), "book")
        self.document().setDocumentMargin(18)

    def show_page(self, page: str) -> None:
        """Show the manual's page with this file name, in English if it has no translation."""
        colours = theme.current().colours
        self.document().setDefaultStyleSheet(
            "h1, h2, h3 "
            f"{{ font-family: '{theme.font(1, serif=True).family()}'; font-weight: 600; }}"
            f"h1, a {{ color: {colours['accent']}; }} strong, th {{ font-weight: 600; }}"
            "p, li { line-height: 112%; } pre { white-space: pre-wrap; }"
            f"td, th {{ border-bottom: 1px solid {colours['line']}; padding: 4px 8px; }}"
        )
        path = translated_resource("manual", f"{page}.md")
        # A translation may have pictures of its own, or share the English ones.
        self.setSearchPaths([str(path.parent), str(resource_path("manual"))])
        markup = MarkdownIt("commonmark").enable("table").render(path.read_text("utf-8"))
        if present_language() != ENGLISH and not _translated_page(page):
            note = escape(_("This page is in English only."))
            markup = f'<p style="color: {colours["muted"]}"><i>{note}</i></p>{markup}'
        self.setHtml(
            markup.replace(
                "<table>", '<table width="100%" style="border-collapse: collapse">'
            ).replace("<th>", '<th align="left">')
        )


class ManualDialog(Dialog):
    """Shows the manual beside its index. It is not modal, so it can stay open during play."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _("Manual"))
        titles = manual_page_titles()
        self._pages = list(titles)
        self.index = with_role(
            with_accessible_name(QListWidget(), pgettext("of the manual", "Pages")), "index"
        )
        self.index.addItems(list(titles.values()))
        for index in range(self.index.count()):
            self.index.item(index).setSizeHint(QSize(10, theme.scaled(18) + 14))
        metrics = QFontMetrics(theme.font(14))
        widest = max(metrics.horizontalAdvance(title) for title in titles.values())
        self.index.setFixedWidth(max(theme.scaled(190), widest + 30))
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
        page = link.fileName().removesuffix(".md")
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
        self.part = DropDown(_("What to read"), self._show_credits_or_licence)
        self.part.show_choices(
            [
                (None, _("Credits")),
                *(
                    (path, _("Licence: {name}").format(name=path.stem))
                    for path in sorted(licences, key=lambda path: path.name.lower())
                ),
            ],
            None,
        )
        about = _("An unofficial tool, running on Qt {version}.").format(version=qVersion())
        if present_language() != ENGLISH:
            # Translators: shown only in a translation. Make it say what is true of yours.
            origin = _("This translation is by a language model. No native speaker has checked it.")
            about = join_sentences(about, origin)
        running = label(about, "muted", wrap=True)
        running.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.lay_out(running, self.part, self.reader)
        self.add_cancel(_("Close"))
        self._show_credits_or_licence(None)

    def _show_credits_or_licence(self, licence: Path | None) -> None:
        if licence is None:
            self.reader.show_page("credits")
        else:
            self.reader.setPlainText(licence.read_text("utf-8", "replace"))
