"""Builds the printed GM's notebook, and the pinned notebook pages on the GM's sheet."""

from collections.abc import Mapping

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.notebook import GM_ONLY_WARNING, page_summary_line
from pipkeeper.notes.gm_view import printed_parts
from pipkeeper.notes.shown import opening, picture_keys, without_pictures
from pipkeeper.pages.blocks import (
    columns,
    gap,
    horizontal_line,
    keep_together,
    section,
    stack,
)
from pipkeeper.pages.page_text import formatted_text, printed_picture
from pipkeeper.pages.text import (
    BODY,
    LABEL,
    NOTE,
    PENCIL,
    Block,
    TextRun,
    TextStyle,
    app_text,
    user_text,
)
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.snapshot import Snapshot

_PICTURE_SIZE = 110.0
# A place's or a note's picture may be a map, which has to be read.
_MAP_HEIGHT = 260.0
_TITLE = TextStyle(14, serif=True, bold=True)
# The GM's sheet is for a glance. The notebook's own printout has the rest of a longer text.
_MAX_PINNED_LENGTH = 900


def all_notebook_pages(snapshot: Snapshot) -> Block:
    """Return all of the notebook's pages in full, for printing."""
    pages, pictures = snapshot.campaign.notebook, snapshot.portraits
    keys = {key for page in pages for key in (page.picture, *dict(page.inline_pictures).values())}
    if keys - {"", *pictures}:
        pictures = snapshot.all_portraits()
    body = [_full_page(snapshot.rules, page, pictures) for page in pages]
    if not body:
        # Translators: "it" is the GM's notebook.
        body = [gap(12), app_text(_("It has no pages yet."))]
    return stack(gap(4), app_text(_(GM_ONLY_WARNING), LABEL), *body)


def pinned_pages(snapshot: Snapshot, font_size: float) -> Block:
    """Return the GM's sheet's section of pinned notebook pages, which is empty if none is."""
    cards = (
        _brief_page(snapshot.rules, page, font_size)
        for page in snapshot.campaign.notebook
        if page.pinned
    )
    return section(_("Pinned for tonight · with secrets, for the GM alone"), *cards)


def _full_page(rules: AnyRuleset, page: Page, pictures: Mapping[str, bytes]) -> Block:
    """Return one notebook page in full: its title, text, picture, aspects and secret."""
    heading = keep_together(
        gap(13),
        user_text(page.display_title, _TITLE),
        app_text(page_summary_line(rules, page), NOTE),
        horizontal_line(0.4, PENCIL, 6),
    )
    named = {name: pictures.get(key, b"") for name, key in page.inline_pictures}
    text, secret = printed_parts(page)
    body = formatted_text(text, BODY, named)
    is_in_text = page.picture in picture_keys(page, (*text, *secret))
    is_map = page.kind in ("place", "note")
    height = _MAP_HEIGHT if is_map else _PICTURE_SIZE
    if not is_in_text and (picture := printed_picture(pictures.get(page.picture, b""), height)):
        picture = stack(gap(3), picture, gap(3))
        body = stack(body, picture) if is_map else columns(body, picture, widths=(1, height))
    labelled_secret = formatted_text(
        secret, BODY, named, _run_in(pgettext("heading", "Secret"), BODY)
    )
    return stack(heading, body, _aspects(page, BODY), gap(4 if secret else 0), labelled_secret)


def _brief_page(rules: AnyRuleset, page: Page, font_size: float) -> Block:
    """Return one notebook page shortened for the GM's sheet, without its picture."""
    style = TextStyle(font_size, serif=True, leading=1.2)
    text, secret = (
        opening(without_pictures(blocks), _MAX_PINNED_LENGTH) for blocks in printed_parts(page)
    )
    label = _run_in(pgettext("heading", "Secret"), style)
    words = stack(
        formatted_text(text, style),
        formatted_text(secret, style._replace(serif=False), label=label),
    )
    title = style._replace(size=font_size + 1, bold=True)
    details = (f"  {page_summary_line(rules, page)}", NOTE._replace(size=font_size - 1))
    name = keep_together(app_text([(shortened(page.display_title, 60), title), details], title))
    return stack(name, words, _aspects(page, style), gap(5))


def _aspects(page: Page, style: TextStyle) -> Block:
    """Return a line that lists the page's aspects, if it has any and can oppose a roll."""
    runs = [_run_in(_("Aspects"), style), (" · ".join(page.aspects), style)]
    return app_text(runs, style) if page.aspects and page.can_oppose else stack()


def _run_in(label: str, style: TextStyle) -> TextRun:
    """Return a label in small capitals, to stand before text of this style."""
    return f"{label.upper()}  ", LABEL._replace(size=min(LABEL.size, style.size - 1.5))
