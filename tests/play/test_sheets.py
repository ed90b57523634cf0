"""Checks what the character sheets show and offer, with no window."""

from msgspec.structs import replace

from pipkeeper.games import RULESETS
from pipkeeper.play import sheet as common
from pipkeeper.play.ashes import coffers
from pipkeeper.play.ashes import sheet as ashes
from pipkeeper.play.blooded import sheet as blooded
from pipkeeper.play.pool import sheet as pool
from pipkeeper.play.situation import Situation
from pipkeeper.rules.campaign import Character
from pipkeeper.rules.pool.sheet import Trait
from pipkeeper.rules.refusal import why_not

STORY = "A sly thief"


def situation_of(game, *names, **first_sheet):
    """Return a situation with blank characters, of whom the first has these sheet fields."""
    rules = RULESETS[game]
    campaign = rules.new_campaign("Test")
    characters = tuple(
        Character(id=who, name=name, sheet=rules.new_sheet(campaign.house_rules))
        for who, name in enumerate(names, 1)
    )
    campaign = replace(campaign, characters=characters)
    return Situation(campaign.with_sheet(1, **first_sheet) if first_sheet else campaign)


def after_offer(situation, offer):
    """Return the situation after an offer is taken."""
    assert not offer.why_not
    action = offer.rule(situation.campaign)
    return Situation(action.campaign, situation.drafts.after(offer.updates))


def after_edit(situation, field, value):
    """Return the situation after a sheet's text or number is set."""
    return Situation(field.rule(situation.campaign, value).campaign, situation.drafts)


def test_an_empty_party_has_no_sheet_until_a_character_is_made():
    situation, rules = situation_of("pool"), RULESETS["pool"]
    assert common.shown_character(situation) is None
    assert common.offer_duplicate(situation).why_not == common.NO_CHARACTER
    assert common.offer_move(situation, rules, 1).why_not == common.NO_CHARACTER
    assert common.why_not_delete(situation, rules) == common.NO_CHARACTER

    situation = after_offer(situation, common.offer_new_character(situation, rules))
    situation = after_edit(situation, common.shown_character(situation).name, "Ada")
    shown = common.shown_character(situation)
    assert (shown.name.text, shown.name.field_key, shown.remove_portrait) == ("Ada", "name:1", None)


def test_the_character_menu_moves_copies_and_deletes():
    situation, rules = situation_of("ashes", "Ada", "Bo"), RULESETS["ashes"]
    assert common.offer_move(situation, rules, -1).why_not == "Ada is already first."
    situation = after_offer(situation, common.offer_move(situation, rules, 1))
    situation = after_offer(situation, common.offer_duplicate(situation))
    assert common.shown_character(situation).name.text == "Bo (2)"

    deletion = common.offer_deletion(situation, rules, [2, 1, 3])
    assert deletion.effect == "Bo (2) is deleted. Undo brings them back."
    assert after_offer(situation, deletion).selected == 1


def test_a_retired_character_cannot_be_edited_and_can_return():
    situation = situation_of("pool", "Ada", description=STORY, traits=(Trait(1, 2, 5),))
    situation = after_offer(situation, common.offer_retirement(situation, RULESETS["pool"]))
    assert common.shown_character(situation).retirement.startswith("Away.")
    shown = pool.shown_sheet(situation)
    (trait,) = shown.traits
    reasons = {shown.why_not_edit, shown.advice, trait.raise_bonus.why_not, trait.removal.why_not}
    assert reasons == {"Ada is away, and takes no part until they rejoin."}


def test_a_pool_trait_gives_the_price_of_its_next_step():
    situation = situation_of("pool", "Ada", pool=3, description=STORY, traits=(Trait(1, 2, 5),))
    (trait,) = pool.shown_sheet(situation).traits
    assert (trait.wording, trait.price) == ("sly", "+1 costs 1 die, leaves 2")
    assert trait.lower_bonus.why_not == "A bonus cannot go below +0."

    (trait,) = pool.shown_sheet(after_offer(situation, trait.raise_bonus)).traits
    assert (trait.bonus, trait.price) == ("+1", "+2 costs 3 dice, 1 short")
    assert trait.raise_bonus.why_not == "+2 costs 3 dice, and the pool holds 2."


def test_a_long_description_offers_the_gm_more_words():
    situation = situation_of("pool", "Ada", description=STORY, words_allowed=2)
    shown = pool.shown_sheet(situation)
    assert shown.word_count.text == "3 / 2 words · 1 too many"
    assert shown.description.too_many == (6, 11)
    word_count = pool.shown_sheet(after_offer(situation, shown.word_count.allow_more)).word_count
    assert (word_count.text, word_count.allow_more) == ("3 / 3 words", None)


def test_the_cursor_is_kept_only_for_the_description_that_it_was_in():
    situation = situation_of("pool", "Ada", "Bo", description=STORY)
    move_cursor = pool.shown_sheet(situation).description.move_cursor
    assert pool.shown_sheet(situation.after(move_cursor(4))).description.cursor == 4
    in_another = situation.after(pool.CURSOR.to((2, 4)))
    assert pool.shown_sheet(in_another).description.cursor == len(STORY)


def test_a_preview_corrects_a_played_characters_bonuses_for_free_and_with_no_warning():
    listed_trait = Trait(1, 0, 0, bonus=2, fixed=2, wording="Quick")
    situation = situation_of("pool", "Ada", pool=1, traits=(listed_trait,))
    assert "is fixed" in pool.shown_sheet(situation).traits[0].removal.warning

    (trait,) = pool.preview_sheet(situation, None).traits
    assert (trait.price, trait.removal.warning) == ("", "")
    shown = pool.preview_sheet(after_offer(situation, trait.raise_bonus), None)
    assert (shown.traits[0].bonus, shown.pool.value) == ("+3", 1)


def test_a_preview_counts_an_update_against_the_sheet_that_it_changes():
    situation = situation_of("pool", "Ada", description=STORY)
    imported = situation.campaign.character(1)
    existing = replace(
        imported, sheet=replace(imported.sheet, description="A thief", words_allowed=2)
    )
    word_count = pool.preview_sheet(situation, existing).word_count
    assert (word_count.text, word_count.allow_more) == ("3 / 2 words · 1 new · 1 too many", None)


def test_permanent_break_is_corrected_through_discipline():
    situation = situation_of("ashes", "Ada", crashes=2)
    situation = after_edit(situation, ashes.shown_sheet(situation).permanent_break, 1)
    shown = ashes.shown_sheet(situation)
    assert (shown.discipline.value, shown.permanent_break.value) == (2, 1)
    assert shown.crashes == "2 Crashes so far"


def test_only_an_open_response_can_change_its_kind():
    situation = situation_of("ashes", "Ada", flight_checked=2)
    shown = ashes.shown_sheet(situation)
    assert shown.more_fight.why_not == "No open Flight response is left to turn into Fight."
    flight = ashes.shown_sheet(after_offer(situation, shown.more_flight)).checked_responses[
        "flight"
    ]
    assert (flight.value, flight.highest) == (2, 3)


def test_the_coffers_count_their_coins_and_let_a_day_pass():
    campaign = situation_of("ashes", "Ada", recovery_days=2).campaign
    situation = Situation(campaign.with_table(loss=1, redemption=4))
    shown = coffers.shown_coffers(situation)
    assert (shown.loss.spoken, shown.redemption.spoken) == (
        "Loss: 1 coin",
        "Redemption: 4 coins",
    )
    assert ashes.shown_sheet(after_offer(situation, shown.pass_day)).status == "Crashed: 1 day left"


def test_advice_on_virtues_names_the_houses_own_until_they_are_rated():
    situation = situation_of("blooded", "Ada", strength=6, cunning=6)
    situation = after_edit(situation, blooded.shown_sheet(situation).house, "Fox")
    shown = blooded.shown_sheet(situation)
    assert shown.virtue_advice.is_needed
    assert shown.virtue_advice.text.endswith("For this house, that is Beauty.")
    rated = blooded.shown_sheet(after_edit(situation, shown.virtues["beauty"], 3))
    assert not rated.virtue_advice.is_needed


def test_an_aspect_is_written_then_compelled_but_not_in_a_preview():
    situation = situation_of("blooded", "Ada")
    situation = after_offer(situation, blooded.shown_sheet(situation).add_aspect)
    situation = after_edit(situation, blooded.shown_sheet(situation).aspects[0].phrase, "Proud")
    (aspect,) = blooded.shown_sheet(situation).aspects
    assert aspect.compel.label == "GM compels: Proud"
    assert why_not(aspect.dice.rule, situation.campaign, aspect.dice.highest + 1)
    assert blooded.shown_sheet(after_offer(situation, aspect.compel)).style.value == 1
    assert blooded.shown_sheet(situation, in_play=False).aspects[0].compel is None


def test_style_is_handed_over_only_by_one_who_has_some():
    ((title, (offer,)),) = blooded.style_spends(situation_of("blooded", "Ada", "Bo")).handovers
    assert (title, offer.why_not) == ("Hand to Bo", "Ada has 0 Style.")


def test_a_pool_sheet_says_which_bonuses_are_fixed_and_why_they_cost_more():
    bonuses = (
        Trait(1, 0, 0, bonus=2, fixed=2, wording="old"),
        Trait(2, 0, 0, bonus=2, paid=4, wording="new"),
    )
    shown = pool.shown_sheet(situation_of("pool", "Mara", traits=bonuses))
    assert [trait.price[:15] for trait in shown.traits] == ["+3 costs 9 dice", "+3 costs 5 dice"]
    assert shown.advice.startswith("Fixed, and cannot go lower: “old” (+2). Dice spent on a fixed")
