"""Actions on the GM's notebook. Their lines name the page, so all of them are private."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind, Mention
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.page import Page, PageKind
from pipkeeper.rules.prose import one_line, storable
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.ruleset import AnyRuleset, Setting, Value

Part = Literal["title", "text", "secret"]

# Whatever holds the whole notebook says so.
GM_ONLY = "For the GM alone: this holds secrets, and pages that are not revealed."


def next_id(campaign: AnyCampaign) -> int:
    return max((campaign.highest_deleted_page, *(page.id for page in campaign.notebook))) + 1


def page_of(campaign: AnyCampaign, number: int) -> Page:
    page = campaign.page(number)
    if page is None:
        raise Refusal("That page is not in the notebook.")
    return page


def figures(rules: AnyRuleset, page: Page) -> list[Setting]:
    return rules.page_figures(page) if page.can_oppose else []


def numbers_in_words(rules: AnyRuleset, page: Page) -> str:
    """Such as "GM dice 2 · Lethal". Empty for a page with no numbers."""
    return " · ".join(
        setting.label if setting.value is True else f"{setting.label} {setting.value}"
        for setting in figures(rules, page)
        if setting.value
    )


def particulars(rules: AnyRuleset, page: Page) -> str:
    state = "Revealed" if page.revealed else "Not revealed"
    return " · ".join(filter(None, (page.kind.title(), numbers_in_words(rules, page), state)))


def check_notebook(campaign: AnyCampaign, rules: AnyRuleset) -> None:
    for things, name in ((campaign.notebook, "page"), (campaign.summaries, "session's summary")):
        ids = {thing.id for thing in things if 0 < thing.id < 2**31}
        require(len(ids) == len(things), f"Each {name} needs an id of its own.")
    for page in campaign.notebook:
        try:
            for setting in rules.page_figures(page) if page.dice else ():
                setting.check_held()
        except Refusal as refusal:
            raise Refusal(f"The page “{page.in_brief}”: {refusal}") from refusal


def create(
    campaign: AnyCampaign, kind: PageKind, title: str = "", pinned: bool = False
) -> Action[AnyCampaign]:
    page = Page(id=next_id(campaign), kind=kind, title=one_line(title), pinned=pinned)
    after = replace(campaign, notebook=(*campaign.notebook, page))
    return Action(after, _entry(page, "is added to the notebook"))


def duplicate(campaign: AnyCampaign, number: int) -> Action[AnyCampaign]:
    original = page_of(campaign, number)
    copy = replace(
        original, id=next_id(campaign), title=f"{original.called} (copy)", revealed=False
    )
    pages = list(campaign.notebook)
    pages.insert(pages.index(original) + 1, copy)
    return Action(replace(campaign, notebook=tuple(pages)), _entry(original, "is copied"))


def delete(campaign: AnyCampaign, number: int) -> Action[AnyCampaign]:
    page = page_of(campaign, number)
    after = replace(
        campaign,
        notebook=tuple(other for other in campaign.notebook if other is not page),
        highest_deleted_page=max(campaign.highest_deleted_page, number),
    )
    return Action(after, _entry(page, "is deleted"))


def move(campaign: AnyCampaign, number: int, onto: int | None) -> Action[AnyCampaign]:
    """To the place that the page `onto` has now. With None, it is at the end of its list."""
    page = page_of(campaign, number)
    if onto is None:
        raise Refusal(f"“{page.in_brief}” can go no further that way.")
    pages = list(campaign.notebook)
    place = pages.index(page_of(campaign, onto))
    pages.remove(page)
    pages.insert(place, page)
    entry = _entry(page, f"moves to place {place + 1}", "place")
    return Action(replace(campaign, notebook=tuple(pages)), entry)


def write(campaign: AnyCampaign, number: int, part: Part, text: str) -> Action[AnyCampaign]:
    change: dict[str, Any] = {part: storable(text)}
    return _changed(campaign, number, "is edited", part, **change)


def set_aspects(campaign: AnyCampaign, number: int, phrases: Sequence[str]) -> Action[AnyCampaign]:
    aspects = tuple(filter(None, map(one_line, phrases)))
    return _changed(campaign, number, "is edited", "aspects", aspects=aspects)


def set_figure(
    campaign: AnyCampaign, rules: AnyRuleset, number: int, key: str, value: Value
) -> Action[AnyCampaign]:
    known = {setting.key: setting for setting in figures(rules, page_of(campaign, number))}
    require(key in known, "Only a person or a threat has numbers.")
    setting = known[key]
    setting.check(value)
    return _changed(
        campaign, number, f"has {setting.label}: {setting.worded(value)}", key, **{key: value}
    )


def set_kind(campaign: AnyCampaign, number: int, kind: PageKind) -> Action[AnyCampaign]:
    return _changed(campaign, number, f"is now a {kind}", "kind", kind=kind)


def set_picture(campaign: AnyCampaign, number: int, picture: str) -> Action[AnyCampaign]:
    deed = "has a new picture" if picture else "loses its picture"
    return _changed(campaign, number, deed, picture=picture)


def pin(campaign: AnyCampaign, number: int, pinned: bool) -> Action[AnyCampaign]:
    return _changed(campaign, number, "is pinned" if pinned else "is unpinned", pinned=pinned)


def reveal(campaign: AnyCampaign, number: int, revealed: bool = True) -> Action[AnyCampaign]:
    if not revealed:
        return _changed(campaign, number, "is hidden from the players again", revealed=False)
    require(not page_of(campaign, number).revealed, "That page is revealed already.")
    after, entry = _changed(campaign, number, "is revealed", revealed=True)
    return Action(after, replace(entry, kind=Kind.REVEAL))


def _changed(
    campaign: AnyCampaign, number: int, deed: str, topic: str = "", /, **changes: Any
) -> Action[AnyCampaign]:
    page = replace(page_of(campaign, number), **changes)
    pages = tuple([page if other.id == number else other for other in campaign.notebook])
    return Action(replace(campaign, notebook=pages), _entry(page, deed, topic))


def _entry(page: Page, deed: str, topic: str = "") -> Entry:
    return Entry(
        Kind.EDIT,
        f"The page “{page.in_brief}” {deed}.",
        topic=topic and f"page {topic}:{page.id}",
        private=True,
        about=Mention(page.id, page.called),
    )
