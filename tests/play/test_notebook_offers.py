"""Tests what the notebook shows and offers, as plain data and without a window."""

import pytest
from msgspec.structs import replace

from pipkeeper.notes.mentions import Mentions
from pipkeeper.play import notebook_offers as offers
from pipkeeper.play.handout import current_handout
from pipkeeper.play.notebook import PAGE_FILTER, PageFilter, PageFinder, current_page
from pipkeeper.play.notebook_list import (
    list_matching_pages,
    list_pinned_pages,
    neighbour_id,
    page_details,
)
from pipkeeper.play.notebook_page import describe_page
from pipkeeper.play.offers import Offer
from pipkeeper.play.session_summary import describe_summary, edit_summary
from pipkeeper.play.situation import Situation
from pipkeeper.play.stage import EmptyPartyStage
from pipkeeper.rules.ashes.ruleset import RULES
from pipkeeper.rules.notebook_page import Page
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.reader import StoryReader

MILL = Page(id=1, kind="place", title="The Mill", text="The wolf sleeps here.")
WOLF = Page(id=2, kind="threat", title="Wolf", secret="It is lame.", dice=4, pinned=True)


@pytest.fixture
def situation():
    return Situation(replace(RULES.new_campaign("Test"), notebook=(MILL, WOLF)))


def choose(situation, choice):
    """Return the situation after an offer or an option is taken."""
    assert not choice.why_not
    campaign = situation.campaign
    if isinstance(choice, Offer):
        campaign = choice.rule(campaign).campaign
    return Situation(campaign, situation.drafts.after(choice.updates))


def test_the_list_puts_titles_first_and_explains_an_empty_search(situation):
    def search(words="", group=""):
        searching = situation.after(PAGE_FILTER.to(PageFilter(words, group)))
        return list_matching_pages(searching, PageFinder())

    assert search("WOLF") == ([WOLF, MILL], "", "2 pages")
    assert search("lame") == ([WOLF], "", "1 of 2 pages")
    assert search("dragon").advice.startswith("No page matches.")
    assert search(group="revealed").advice == "There are none."
    assert page_details(RULES, WOLF, 0) == "Threat · Pain 4 · Pinned"


def test_unpinning_the_last_pinned_page_leaves_advice(situation):
    assert list_pinned_pages(situation).pages == [WOLF]
    listing = list_pinned_pages(choose(situation, offers.offer_pin(WOLF, False)))
    assert (listing.pages, listing.advice) == ([], "Pin a page to keep it here.")


def test_showing_a_hidden_page_reveals_it_and_stopping_leaves_it_revealed(situation):
    steps = []
    for _ in range(3):
        choice = offers.offer_show(situation, situation.campaign.find_page(MILL.id))
        situation = choose(situation, choice)
        steps.append((choice.label, current_handout(situation) is not None))
    assert steps == [("Reveal and show", True), ("Stop showing", False), ("Show to players", True)]

    hidden = choose(situation, offers.offer_reveal(situation, MILL, False))
    revealed_again = choose(hidden, offers.offer_reveal(hidden, MILL, True))
    assert current_handout(revealed_again) is None


def test_a_page_moves_only_within_its_list(situation):
    def offer_step(step):
        onto_page_id = neighbour_id(situation.campaign.notebook, MILL.id, step)
        return offers.offer_move(situation, MILL, onto_page_id)

    assert offer_step(-1).why_not == "“The Mill” can go no further that way."
    assert choose(situation, offer_step(1)).campaign.notebook == (WOLF, MILL)


def test_a_copy_opens_and_never_takes_the_id_of_a_deleted_page(situation):
    situation = choose(situation, offers.offer_delete(WOLF))
    copy = current_page(choose(situation, offers.offer_copy(situation, MILL)))
    assert (copy.id, copy.title) == (3, "The Mill (copy)")


def test_only_a_person_or_a_threat_has_numbers_and_goes_into_a_roll(situation):
    stage = EmptyPartyStage(situation)
    wolf = describe_page(situation, RULES, stage, WOLF)
    assert (wolf.figures["dice"].value, wolf.start_scene) == (4, None)
    assert (wolf.offers_roll, wolf.why_not_roll) == (True, "Make a character first.")
    mill = describe_page(situation, RULES, stage, MILL)
    assert (mill.figures, mill.offers_roll) == ({}, False)
    assert mill.why_not_roll == "Only a person or a threat can be brought into a roll."
    mentions = Mentions()
    mentions.update(situation.campaign.notebook)
    assert [page.id for page in mentions.named_in(MILL)] == [WOLF.id]


def test_a_hidden_scene_starts_once_and_the_summary_offers_to_reveal_it(situation, tmp_path):
    path = tmp_path / "test.pipkeeper"
    create_campaign(path, Snapshot(RULES, situation.campaign, {}))
    with CampaignFile(path, {RULES.key: RULES}) as file:
        start = offers.offer_start_scene(situation, MILL)
        file.commit(start.rule(file.campaign))
        playing = Situation(file.campaign, story=StoryReader(file)).after(*start.updates)
        assert current_handout(playing) is None
        display = describe_page(playing, RULES, EmptyPartyStage(playing), MILL)
        assert display.start_scene.why_not == "This scene is being played now."
        assert display.advice == "The chronicle names this scene only once it is revealed."
        reveal = describe_summary(playing, 1).reveals[MILL.id]
    assert reveal.label == "Reveal “The Mill”"
    assert choose(playing, reveal).campaign.find_page(MILL.id).revealed


def test_a_recap_can_be_shown_once_something_is_written(situation):
    assert describe_summary(situation, 1).show_to_players.why_not == "There is nothing to show yet."
    written = Situation(edit_summary(1, "title", "The flood").rule(situation.campaign).campaign)
    shown = choose(written, describe_summary(written, 1).show_to_players)
    assert current_handout(shown).title == "The flood"
    assert current_handout(choose(shown, describe_summary(shown, 1).show_to_players)) is None
