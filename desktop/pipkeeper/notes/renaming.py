"""Works out how the links to a page must change when it gets another title."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from pipkeeper.notes.links import PageDirectory, WikiLink, find_links, title_key, without_links
from pipkeeper.notes.secrets import split_secrets
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import one_line

_BREAKS_A_LINK = re.compile(r"[\[\]|#`\\]|%%|<!--|-->")
_LONGEST_LINKED_TITLE = 200

_Links = list[tuple[re.Match[str], WikiLink]]


class Renaming:
    """Remembers the links to a page as they were before its title began to change.

    Each title is worked out from that start, so one that is only passed through in typing, such as
    none at all or another page's, does no harm.
    """

    def __init__(self, page: Page, pages: Sequence[Page]) -> None:
        self._page = page
        self._others = PageDirectory(other for other in pages if other.id != page.id)
        directory = PageDirectory(pages)
        by_title = PageDirectory([Page(id=page.id, title=page.title)])

        def leads_here(link: WikiLink) -> bool:
            target = directory.find(link.page) if by_title.find(link.page) else None
            return target is not None and target.id == page.id

        self._sources: list[tuple[Page, str, _Links]] = []
        for source in pages:
            for part, text in (("text", source.text), ("secret", source.secret)):
                if links := [found for found in find_links(text) if leads_here(found[1])]:
                    self._sources.append((source, part, links))

    def changes(self, title: str) -> dict[int, dict[str, Any]]:
        """Return the fields to set with a title, by the id of their page.

        If no link could name that title, the links stay and the old title becomes an alias.
        """
        page, name = self._page, one_line(title)
        changes: dict[int, dict[str, Any]] = {page.id: {"title": title}}
        if not self._sources:
            return changes
        is_same = title_key(name) == title_key(page.title)
        can_link = _can_link(name) and _can_link(page.title) and not self._others.find(name)
        aliases = page.aliases if can_link or is_same else (*page.aliases, one_line(page.title))
        changes[page.id]["aliases"] = tuple(dict.fromkeys(aliases))
        for source, part, links in self._sources:
            text = getattr(source, part)
            if can_link and not is_same:
                # Players may read this text one day, and a hidden page's title may be a secret.
                keeps_words = part == "text" and not page.revealed and source.id != page.id
                text = _relinked(text, links, name, keeps_words)
            changes.setdefault(source.id, {})[part] = text
        return changes


def _can_link(title: str) -> bool:
    """Return whether a title can stand in a link, and could not be taken for a secret's mark."""
    return (
        0 < len(title) <= _LONGEST_LINKED_TITLE
        and not _BREAKS_A_LINK.search(title)
        and not split_secrets(f"[[{title}]] a\n\n# [[{title}]]\nb").secret
    )


def _relinked(text: str, links: _Links, title: str, keeps_words: bool) -> str:
    """Return a text with some of its links leading to a title."""
    for match, link in reversed(links):
        start, end = match.span()
        heading = f"#{link.heading}" if link.heading else ""
        if match["path"]:
            start, end = match.span("path")
            written = quote(f"{title}.md{heading}", safe="#")
        else:
            line = text[text.rfind("\n", 0, start) + 1 :].partition("\n")[0]
            # In a table a plain bar would end the cell.
            bar = "\\|" if "\\|" in match[0] or "|" in without_links(line) else "|"
            words = link.words if "|" in match[0] else ""
            if keeps_words and not words:
                words = " › ".join(filter(None, (link.title, link.heading)))
            label = f"{bar}{words}" if words not in ("", title) else ""
            written = f"[[{title}{heading}{label}]]"
        text = text[:start] + written + text[end:]
    return text
