"""Defines the actions on the pages of the GM's notebook.

Their journal lines name the page, so all of them are private.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from pipkeeper.rules.action import Action, LineContent, LineKind, PageMention
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.notebook_page import Page, PageKind
from pipkeeper.rules.prose import one_line, storable_text
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.ruleset import AnyRuleset, Setting, SettingValue

PageField = Literal["title", "text", "secret"]


def next_page_id(campaign: AnyCampaign) -> int:
    """Return an id for a new page, higher than that of any present or deleted page."""
    return max((campaign.highest_deleted_page, *(page.id for page in campaign.notebook))) + 1


def require_page(campaign: AnyCampaign, page_id: int) -> Page:
    """Return the notebook page with this id, or refuse if there is none."""
    page = campaign.find_page(page_id)
    if page is None:
        raise Refusal("That page is not in the notebook.")
    return page


def figures_of_page(rules: AnyRuleset, page: Page) -> list[Setting]:
    """Return the numbers that a page brings to a roll. Only a person or a threat has any."""
    return rules.page_figures(page) if page.can_oppose else []


def check_notebook(campaign: AnyCampaign, rules: AnyRuleset) -> None:
    """Refuse a campaign whose pages or summaries have bad ids, or whose pages have bad numbers."""
    for records, name in ((campaign.notebook, "page"), (campaign.summaries, "session's summary")):
        ids = {record.id for record in records if 0 < record.id < 2**31}
        require(len(ids) == len(records), f"Each {name} needs an id of its own.")
    for page in campaign.notebook:
        if not page.dice:
            continue
        try:
            for setting in rules.page_figures(page):
                setting.check_stored_value()
        except Refusal as refusal:
            raise Refusal(f"The page “{page.short_title}”: {refusal}") from refusal


def create(
    campaign: AnyCampaign, kind: PageKind, title: str = "", pinned: bool = False
) -> Action[AnyCampaign]:
    """Add a new page at the end of the notebook."""
    page = Page(id=next_page_id(campaign), kind=kind, title=one_line(title), pinned=pinned)
    after = replace(campaign, notebook=(*campaign.notebook, page))
    return Action(after, _line_about(page, "is added to the notebook"))


def duplicate(campaign: AnyCampaign, page_id: int) -> Action[AnyCampaign]:
    """Add an unrevealed copy of a page, just after the original."""
    original = require_page(campaign, page_id)
    copy = replace(
        original,
        id=next_page_id(campaign),
        title=f"{original.display_title} (copy)",
        revealed=False,
    )
    pages = list(campaign.notebook)
    pages.insert(pages.index(original) + 1, copy)
    return Action(replace(campaign, notebook=tuple(pages)), _line_about(original, "is copied"))


def delete(campaign: AnyCampaign, page_id: int) -> Action[AnyCampaign]:
    """Remove a page from the notebook. Its id is never used again."""
    page = require_page(campaign, page_id)
    after = replace(
        campaign,
        notebook=tuple(other for other in campaign.notebook if other is not page),
        highest_deleted_page=max(campaign.highest_deleted_page, page_id),
    )
    return Action(after, _line_about(page, "is deleted"))


def move(campaign: AnyCampaign, page_id: int, onto: int | None) -> Action[AnyCampaign]:
    """Move a page to the place of the page `onto`. Refuse None, which means the list's end."""
    page = require_page(campaign, page_id)
    if onto is None:
        raise Refusal(f"“{page.short_title}” can go no further that way.")
    pages = list(campaign.notebook)
    place = pages.index(require_page(campaign, onto))
    pages.remove(page)
    pages.insert(place, page)
    line = _line_about(page, f"moves to place {place + 1}", "place")
    return Action(replace(campaign, notebook=tuple(pages)), line)


def write(campaign: AnyCampaign, page_id: int, part: PageField, text: str) -> Action[AnyCampaign]:
    """Set a page's title, text or secret."""
    change: dict[str, Any] = {part: storable_text(text)}
    return _change_page(campaign, page_id, "is edited", part, **change)


def rename(
    campaign: AnyCampaign, page_id: int, changes: Mapping[int, Mapping[str, Any]]
) -> Action[AnyCampaign]:
    """Set a page's title, with the fields of any pages that keep the links to it, by their ids."""
    pages = [
        replace(page, **changes[page.id]) if page.id in changes else page
        for page in campaign.notebook
    ]
    after = replace(campaign, notebook=tuple(pages))
    return Action(after, _line_about(require_page(after, page_id), "is edited", "title"))


def tick(campaign: AnyCampaign, page_id: int, part: PageField, text: str) -> Action[AnyCampaign]:
    """Set a page's text or secret to one in which a task box is ticked or cleared."""
    return _change_page(campaign, page_id, "has a box ticked or cleared", **{part: text})


def add_inline_picture(
    campaign: AnyCampaign, page_id: int, part: PageField, text: str, name: str, key: str
) -> Action[AnyCampaign]:
    """Set a page's text or secret to one that shows a new picture under a name."""
    pictures = (*require_page(campaign, page_id).inline_pictures, (name, key))
    changes: dict[str, Any] = {part: storable_text(text), "inline_pictures": pictures}
    return _change_page(campaign, page_id, "has a new picture", **changes)


def set_aliases(campaign: AnyCampaign, page_id: int, names: Sequence[str]) -> Action[AnyCampaign]:
    """Replace a page's other names with those of the names that are not blank."""
    aliases = tuple(filter(None, map(one_line, names)))
    return _change_page(campaign, page_id, "is edited", "aliases", aliases=aliases)


def set_aspects(campaign: AnyCampaign, page_id: int, phrases: Sequence[str]) -> Action[AnyCampaign]:
    """Replace a page's aspects with those of the phrases that are not blank."""
    aspects = tuple(filter(None, map(one_line, phrases)))
    return _change_page(campaign, page_id, "is edited", "aspects", aspects=aspects)


def set_figure(
    campaign: AnyCampaign, rules: AnyRuleset, page_id: int, key: str, value: SettingValue
) -> Action[AnyCampaign]:
    """Set one of the numbers that a person or a threat brings to a roll."""
    settings_by_key = {
        setting.key: setting for setting in figures_of_page(rules, require_page(campaign, page_id))
    }
    require(key in settings_by_key, "Only a person or a threat has numbers.")
    setting = settings_by_key[key]
    setting.check(value)
    return _change_page(
        campaign,
        page_id,
        f"has {setting.label}: {setting.format_value(value)}",
        key,
        **{key: value},
    )


def set_kind(campaign: AnyCampaign, page_id: int, kind: PageKind) -> Action[AnyCampaign]:
    """Make a page a person, a threat, a place, a scene or a note."""
    return _change_page(campaign, page_id, f"is now a {kind}", "kind", kind=kind)


def set_picture(campaign: AnyCampaign, page_id: int, picture: str) -> Action[AnyCampaign]:
    """Set a page's picture, or remove it if `picture` is empty."""
    what_happened = "has a new picture" if picture else "loses its picture"
    return _change_page(campaign, page_id, what_happened, picture=picture)


def pin(campaign: AnyCampaign, page_id: int, pinned: bool) -> Action[AnyCampaign]:
    """Pin or unpin a notebook page."""
    return _change_page(campaign, page_id, "is pinned" if pinned else "is unpinned", pinned=pinned)


def reveal(campaign: AnyCampaign, page_id: int, revealed: bool = True) -> Action[AnyCampaign]:
    """Reveal a page to the players, or hide it again."""
    if not revealed:
        return _change_page(campaign, page_id, "is hidden from the players again", revealed=False)
    require(not require_page(campaign, page_id).revealed, "That page is revealed already.")
    after, line = _change_page(campaign, page_id, "is revealed", revealed=True)
    return Action(after, replace(line, kind=LineKind.REVEAL))


def _change_page(
    campaign: AnyCampaign, page_id: int, what_happened: str, topic: str = "", /, **changes: Any
) -> Action[AnyCampaign]:
    """Return the action that changes some fields of a page and records `what_happened`."""
    page = replace(require_page(campaign, page_id), **changes)
    pages = tuple([page if other.id == page_id else other for other in campaign.notebook])
    return Action(replace(campaign, notebook=pages), _line_about(page, what_happened, topic))


def _line_about(page: Page, what_happened: str, topic: str = "") -> LineContent:
    """Return a private journal line that says what happened to a page."""
    return LineContent(
        LineKind.EDIT,
        f"The page “{page.short_title}” {what_happened}.",
        topic=f"page {topic}:{page.id}" if topic else "",
        private=True,
        about=PageMention(page.id, page.display_title),
    )
