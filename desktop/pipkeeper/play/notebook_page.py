"""Works out what an open page of the notebook shows: its hints, numbers and buttons."""

from typing import NamedTuple

from pipkeeper.i18n import N_, _
from pipkeeper.labels.lookup import LabelledSetting, with_labels
from pipkeeper.notes.secrets import split_secrets
from pipkeeper.play.notebook import scene_page_id
from pipkeeper.play.notebook_offers import offer_show, offer_start_scene, why_not_bring_into_roll
from pipkeeper.play.offers import Offer, Option
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules import notebook
from pipkeeper.rules.notebook_page import Page, PageKind
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.ruleset import AnyRuleset

# For each kind of page, the hints in its empty text and its empty secret.
_HINTS: dict[PageKind, tuple[str, str]] = {
    "person": (
        N_("How they look and speak, and what is said of them."),
        N_("What they really want."),
    ),
    "threat": (
        N_("What the characters see and hear of it."),
        N_("What it will do, and its weakness."),
    ),
    "place": (N_("What anyone would notice on arriving."), N_("What is hidden here.")),
    "scene": (
        N_("A few lines to read aloud."),
        N_("What is really going on, and what may follow."),
    ),
    "note": (N_("Anything that the players may learn one day."), N_("Anything that they may not.")),
}
_PART_IS_SECRET = N_(
    "Part of this is marked secret, and the players never see it. Esc shows which."
)
_SCENE_HAS_NO_NAME = N_("The chronicle names this scene only once it is revealed.")


class PageDisplay(NamedTuple):
    """Holds what the editor shows around the words of an open page."""

    text_caption: str
    text_hint: str
    secret_hint: str
    # The numbers and switches that the page brings to a roll, by key.
    figures: dict[str, LabelledSetting]
    has_aspects: bool
    # Whether the page has a button to bring it into the roll.
    offers_roll: bool
    why_not_roll: str
    # None for a page that has no such button.
    start_scene: Offer | None
    show_to_players: Offer | Option
    advice: str


def describe_page(
    situation: AnySituation, rules: AnyRuleset, stage: AnyStage, page: Page
) -> PageDisplay:
    """Return what the editor shows for a page. It looks at no other page, so it is quick."""
    text_hint, secret_hint = _HINTS[page.kind]
    is_hidden_scene = page.id == scene_page_id(situation) and not page.revealed
    return PageDisplay(
        text_caption=_("THE PLAYERS KNOW THIS")
        if page.revealed
        else _("FOR THE PLAYERS, ONCE REVEALED"),
        text_hint=_(text_hint),
        secret_hint=_(secret_hint),
        figures={
            setting.key: setting
            for setting in with_labels(rules, notebook.figures_of_page(rules, page))
        },
        has_aspects=page.can_oppose and rules.pages_have_aspects,
        offers_roll=page.can_oppose,
        why_not_roll=why_not_bring_into_roll(stage, page),
        start_scene=offer_start_scene(situation, page) if page.kind in ("scene", "place") else None,
        show_to_players=offer_show(situation, page),
        advice=_(_SCENE_HAS_NO_NAME) if is_hidden_scene else "",
    )


def possible_figures(rules: AnyRuleset) -> list[LabelledSetting]:
    """Return every number and switch that a person or a threat can have in this game."""
    return with_labels(rules, rules.page_figures(Page(id=0)))


def matches_lines(phrases: tuple[str, ...], text: str) -> bool:
    """Return whether a text has just these phrases, apart from blank lines and spaces."""
    return tuple(filter(None, map(one_line, text.split("\n")))) == phrases


def advice_on_secrets(page: Page) -> str:
    """Return what to say under the Markdown of a page's text, if part of it is marked secret."""
    return _(_PART_IS_SECRET) if split_secrets(page.text).secret else ""
