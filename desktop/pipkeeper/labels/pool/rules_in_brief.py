"""Explains the rules of The Pool in brief, for a player who has never read them."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.game_labels import Brief
from pipkeeper.rules.pool.sessions import NEW_WORDS
from pipkeeper.rules.pool.sheet import HouseRules
from pipkeeper.rules.prose import join_sentences


def brief(house_rules: HouseRules) -> Brief:
    """Return the rules in brief as headings and texts, worded to match the house rules."""
    traits = (
        _("Add the bonus dice of one trait that applies.")
        if house_rules.one_trait
        else _("Add the bonus dice of each trait that applies.")
    )
    from_gm = (
        _("Take 0 to 3 dice from the GM. A roll needs one die in all.")
        if house_rules.gm_may_give_none
        else _("Take 1 to 3 dice from the GM.")
    )
    refresh = {
        "d6": _("Throw one die and add that many dice to your pool, stopping at 9."),
        "to_nine": _("If your pool has fewer than 9 dice, fill it to 9."),
        "none": _("The session ends with no new dice for your pool."),
    }[house_rules.refresh]
    return [
        (
            pgettext("heading of a rule", "Roll"),
            join_sentences(
                _("Say what you want."),
                from_gm,
                traits,
                _(
                    "You may also wager up to 9 dice from your pool. Throw them all: any 1 "
                    "is a success."
                ),
            ),
        ),
        (
            _("Success"),
            _(
                "Keep your wager, and choose. Either add a die to your pool, and the GM "
                "tells what happens; or tell it yourself in a short Monologue of Victory, "
                "which may not kill or change another player's character."
            ),
        ),
        (
            _("Failure"),
            _("The dice that you wagered leave your pool. The GM tells what goes wrong."),
        ),
        (
            _("Death"),
            _(
                "If you fail a roll that the GM called lethal, die with a last Monologue, or "
                "rage against death: you and each friend may give up to 9 pool dice, and "
                "only those are thrown. They are all lost, and any 1 saves you."
            ),
        ),
        (_("Traits"), _about_traits(house_rules)),
        (
            _("Between sessions"),
            join_sentences(
                refresh,
                ngettext(
                    "Then you may give dice to friends, add {count} word to your story, and "
                    "mark new traits.",
                    "Then you may give dice to friends, add {count} words to your story, and "
                    "mark new traits.",
                    NEW_WORDS,
                ).format(count=NEW_WORDS),
                _("Your own name is not counted.") if house_rules.free_name else "",
            ),
        ),
        (
            _("Together or opposed"),
            _(
                "Each of you makes a roll of your own, at the same time. Together, the group "
                "wins if anyone succeeds. Opposed, whoever throws the most 1s prevails; in "
                "a tie, nobody does."
            ),
        ),
    ]


def _about_traits(house_rules: HouseRules) -> str:
    """Explain how a trait is marked, and when and at what price its bonus is bought."""
    in_full = house_rules.raise_cost == "full"
    if house_rules.buy_any_time:
        paying = _(
            "Pay for its bonus from your pool, at any time between rolls: +1 costs 1 die, +2 "
            "costs 4, +3 costs 9."
        )
        raising = (
            _("Raising a bonus from an earlier roll costs the new price in full.")
            if in_full
            else _(
                "Raising a bonus from an earlier roll costs the difference between the two prices."
            )
        )
    else:
        paying = _(
            "Pay for its bonus from your pool, before your first roll of a session: +1 costs "
            "1 die, +2 costs 4, +3 costs 9."
        )
        raising = (
            _("Raising a bonus from an earlier session costs the new price in full.")
            if in_full
            else _(
                "Raising a bonus from an earlier session costs the difference between the two "
                "prices."
            )
        )
    marking = _("Underline a trait in your story, or list it in other words. It starts at +0.")
    return join_sentences(marking, paying, raising)
