"""Defines the actions on the pages of the GM's notebook.

Their journal lines name the page, so all of them are private.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from pipkeeper.i18n import N_, _
from pipkeeper.rules.action import Action, LineContent, LineKind, PageMention
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.notebook_page import Page, PageKind
from pipkeeper.rules.prose import one_line, storable_text
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.ruleset import AnyRuleset, Setting, SettingValue

PageField = Literal["title", "text", "secret"]

_EDITED = N_("The page “{title}” is edited.")
_NEW_KIND_LINES: dict[PageKind, str] = {
    "person": N_("The page “{title}” is now a person."),
    "threat": N_("The page “{title}” is now a threat."),
    "place": N_("The page “{title}” is now a place."),
    "scene": N_("The page “{title}” is now a scene."),
    "note": N_("The page “{title}” is now a note."),
}


def next_page_id(campaign: AnyCampaign) -> int:
    """Return an id for a new page, higher than that of any present or deleted page."""
    return max((campaign.highest_deleted_page, *(page.id for page in campaign.notebook))) + 1


def require_page(campaign: AnyCampaign, page_id: int) -> Page:
    """Return the notebook page with this id, or refuse if there is none."""
    page = campaign.find_page(page_id)
    if page is None:
        raise Refusal(_("That page is not in the notebook."))
    return page


def figures_of_page(rules: AnyRuleset, page: Page) -> list[Setting]:
    """Return the numbers that a page brings to a roll. Only a person or a threat has any."""
    return rules.page_figures(page) if page.can_oppose else []


def check_notebook(campaign: AnyCampaign, rules: AnyRuleset) -> None:
    """Refuse a campaign whose pages or summaries have bad ids, or whose pages have bad numbers."""
    for records, refusal_text in (
        (campaign.notebook, _("Each page needs an id of its own.")),
        (campaign.summaries, _("Each session's summary needs an id of its own.")),
    ):
        ids = {record.id for record in records if 0 < record.id < 2**31}
        require(len(ids) == len(records), refusal_text)
    for page in campaign.notebook:
        if not page.dice:
            continue
        try:
            for setting in rules.page_figures(page):
                setting.check_stored_value()
        except Refusal as refusal:
            # Translators: {reason} is a whole sentence about one of the page's numbers.
            message = _("The page “{title}”: {reason}").format(
                title=page.short_title, reason=refusal
            )
            raise Refusal(message) from refusal


def create(
    campaign: AnyCampaign, kind: PageKind, title: str = "", pinned: bool = False
) -> Action[AnyCampaign]:
    """Add a new page at the end of the notebook."""
    page = Page(id=next_page_id(campaign), kind=kind, title=one_line(title), pinned=pinned)
    after = replace(campaign, notebook=(*campaign.notebook, page))
    return Action(after, _line_about(page, N_("The page “{title}” is added to the notebook.")))


def duplicate(campaign: AnyCampaign, page_id: int) -> Action[AnyCampaign]:
    """Add an unrevealed copy of a page, just after the original."""
    original = require_page(campaign, page_id)
    copy = replace(
        original,
        id=next_page_id(campaign),
        title=_("{title} (copy)").format(title=original.display_title),
        aliases=(),
        revealed=False,
    )
    pages = list(campaign.notebook)
    pages.insert(pages.index(original) + 1, copy)
    return Action(
        replace(campaign, notebook=tuple(pages)),
        _line_about(original, N_("The page “{title}” is copied.")),
    )


def delete(campaign: AnyCampaign, page_id: int) -> Action[AnyCampaign]:
    """Remove a page from the notebook. Its id is never used again."""
    page = require_page(campaign, page_id)
    after = replace(
        campaign,
        notebook=tuple(other for other in campaign.notebook if other is not page),
        highest_deleted_page=max(campaign.highest_deleted_page, page_id),
    )
    return Action(after, _line_about(page, N_("The page “{title}” is deleted.")))


def move(campaign: AnyCampaign, page_id: int, onto: int | None) -> Action[AnyCampaign]:
    """Move a page to the place of the page `onto`. Refuse None, which means the list's end."""
    page = require_page(campaign, page_id)
    if onto is None:
        raise Refusal(_("“{title}” can go no further that way.").format(title=page.short_title))
    pages = list(campaign.notebook)
    place = pages.index(require_page(campaign, onto))
    pages.remove(page)
    pages.insert(place, page)
    text = _("The page “{title}” moves to place {number}.").format(
        title=page.short_title, number=place + 1
    )
    line = _line_with_text(page, text, "place")
    return Action(replace(campaign, notebook=tuple(pages)), line)


def write(campaign: AnyCampaign, page_id: int, part: PageField, text: str) -> Action[AnyCampaign]:
    """Set a page's title, text or secret."""
    change: dict[str, Any] = {part: storable_text(text)}
    return _change_page(campaign, page_id, _EDITED, part, **change)


def rename(
    campaign: AnyCampaign, page_id: int, changes: Mapping[int, Mapping[str, Any]]
) -> Action[AnyCampaign]:
    """Set a page's title, with the fields of any pages that keep the links to it, by their ids."""
    pages = [
        replace(page, **changes[page.id]) if page.id in changes else page
        for page in campaign.notebook
    ]
    after = replace(campaign, notebook=tuple(pages))
    return Action(after, _line_about(require_page(after, page_id), _EDITED, "title"))


def tick(campaign: AnyCampaign, page_id: int, part: PageField, text: str) -> Action[AnyCampaign]:
    """Set a page's text or secret to one in which a task box is ticked or cleared."""
    return _change_page(
        campaign, page_id, N_("The page “{title}” has a box ticked or cleared."), **{part: text}
    )


def add_inline_picture(
    campaign: AnyCampaign, page_id: int, part: PageField, text: str, name: str, key: str
) -> Action[AnyCampaign]:
    """Set a page's text or secret to one that shows a new picture under a name."""
    pictures = (*require_page(campaign, page_id).inline_pictures, (name, key))
    changes: dict[str, Any] = {part: storable_text(text), "inline_pictures": pictures}
    return _change_page(campaign, page_id, N_("The page “{title}” has a new picture."), **changes)


def set_aliases(campaign: AnyCampaign, page_id: int, names: Sequence[str]) -> Action[AnyCampaign]:
    """Replace a page's other names with those of the names that are not blank."""
    aliases = tuple(filter(None, map(one_line, names)))
    return _change_page(campaign, page_id, _EDITED, "aliases", aliases=aliases)


def set_aspects(campaign: AnyCampaign, page_id: int, phrases: Sequence[str]) -> Action[AnyCampaign]:
    """Replace a page's aspects with those of the phrases that are not blank."""
    aspects = tuple(filter(None, map(one_line, phrases)))
    return _change_page(campaign, page_id, _EDITED, "aspects", aspects=aspects)


def set_figure(
    campaign: AnyCampaign, rules: AnyRuleset, page_id: int, key: str, value: SettingValue
) -> Action[AnyCampaign]:
    """Set one of the numbers that a person or a threat brings to a roll."""
    settings_by_key = {
        setting.key: setting for setting in figures_of_page(rules, require_page(campaign, page_id))
    }
    require(key in settings_by_key, _("Only a person or a threat has numbers."))
    setting = settings_by_key[key]
    setting.check(value)
    after, page = _with_changed_page(campaign, page_id, {key: value})
    # Translators: such as "The page “The Tollkeeper” has Pain: 3."
    text = _("The page “{title}” has {label}: {value}.").format(
        title=page.short_title, label=setting.label, value=setting.format_value(value)
    )
    return Action(after, _line_with_text(page, text, key))


def set_kind(campaign: AnyCampaign, page_id: int, kind: PageKind) -> Action[AnyCampaign]:
    """Make a page a person, a threat, a place, a scene or a note."""
    return _change_page(campaign, page_id, _NEW_KIND_LINES[kind], "kind", kind=kind)


def set_picture(campaign: AnyCampaign, page_id: int, picture: str) -> Action[AnyCampaign]:
    """Set a page's picture, or remove it if `picture` is empty."""
    message = (
        N_("The page “{title}” has a new picture.")
        if picture
        else N_("The page “{title}” loses its picture.")
    )
    return _change_page(campaign, page_id, message, picture=picture)


def pin(campaign: AnyCampaign, page_id: int, pinned: bool) -> Action[AnyCampaign]:
    """Pin or unpin a notebook page."""
    return _change_page(
        campaign,
        page_id,
        N_("The page “{title}” is pinned.") if pinned else N_("The page “{title}” is unpinned."),
        pinned=pinned,
    )


def reveal(campaign: AnyCampaign, page_id: int, revealed: bool = True) -> Action[AnyCampaign]:
    """Reveal a page to the players, or hide it again."""
    if not revealed:
        return _change_page(
            campaign,
            page_id,
            N_("The page “{title}” is hidden from the players again."),
            revealed=False,
        )
    require(not require_page(campaign, page_id).revealed, _("That page is revealed already."))
    after, line = _change_page(
        campaign, page_id, N_("The page “{title}” is revealed."), revealed=True
    )
    return Action(after, replace(line, kind=LineKind.REVEAL))


def _change_page(
    campaign: AnyCampaign, page_id: int, message: str, topic: str = "", /, **changes: Any
) -> Action[AnyCampaign]:
    """Return the action that changes some fields of a page, with `message` as its line."""
    after, page = _with_changed_page(campaign, page_id, changes)
    return Action(after, _line_about(page, message, topic))


def _with_changed_page(
    campaign: AnyCampaign, page_id: int, changes: Mapping[str, Any]
) -> tuple[AnyCampaign, Page]:
    """Return the campaign with some fields of a page changed, and that page."""
    page = replace(require_page(campaign, page_id), **changes)
    pages = tuple([page if other.id == page_id else other for other in campaign.notebook])
    return replace(campaign, notebook=pages), page


def _line_about(page: Page, message: str, topic: str = "") -> LineContent:
    """Return a journal line from an untranslated message that has a slot for the page's title."""
    return _line_with_text(page, _(message).format(title=page.short_title), topic)


def _line_with_text(page: Page, text: str, topic: str) -> LineContent:
    """Return a private journal line that says what happened to a page."""
    return LineContent(
        LineKind.EDIT,
        text,
        topic=f"page {topic}:{page.id}" if topic else "",
        private=True,
        about=PageMention(page.id, page.display_title),
    )
