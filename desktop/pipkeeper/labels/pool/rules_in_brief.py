"""Explains the rules of The Pool in brief, for a player who has never read them."""

from pipkeeper.labels.game_labels import Brief
from pipkeeper.rules.pool.sessions import NEW_WORDS
from pipkeeper.rules.pool.sheet import HouseRules


def brief(house_rules: HouseRules) -> Brief:
    """Return the rules in brief as headings and texts, worded to match the house rules."""
    traits = "one trait that applies" if house_rules.one_trait else "each trait that applies"
    refresh = (
        "Throw one die and add that many dice to your pool, stopping at 9."
        if house_rules.refresh == "d6"
        else "If your pool has fewer than 9 dice, fill it to 9."
    )
    when = (
        "at any time between rolls"
        if house_rules.buy_any_time
        else "before your first roll of a session"
    )
    raising = (
        "the difference between the two prices"
        if house_rules.raise_cost == "difference"
        else "the new price in full"
    )
    free_name = " Your own name is not counted." if house_rules.free_name else ""
    return [
        (
            "Roll",
            f"Say what you want. Take 1 to 3 dice from the GM, and the bonus dice of {traits}. "
            "You may also wager up to 9 dice from your pool. Throw them all: any 1 is a success.",
        ),
        (
            "Success",
            "Keep your wager, and choose. Either add a die to your pool, and the GM tells what "
            "happens; or tell it yourself in a short Monologue of Victory, which may not kill or "
            "change another player's character.",
        ),
        ("Failure", "The dice that you wagered leave your pool. The GM tells what goes wrong."),
        (
            "Death",
            "If you fail a roll that the GM called lethal, die with a last Monologue, or rage "
            "against death: you and each friend may give up to 9 pool dice, and only those are "
            "thrown. They are all lost, and any 1 saves you.",
        ),
        (
            "Traits",
            "Underline a trait in your story, or list it in other words. It starts at +0. Pay for "
            "its bonus from your pool, "
            f"{when}: +1 costs 1 die, +2 costs 4, +3 costs 9. Raising a bonus from an earlier "
            f"{'roll' if house_rules.buy_any_time else 'session'} costs {raising}.",
        ),
        (
            "Between sessions",
            f"{refresh} Then you may give dice to friends, add {NEW_WORDS} words to your story, "
            f"and mark new traits.{free_name}",
        ),
        (
            "Together or opposed",
            "Each of you makes a roll of your own, at the same time. Together, the group wins if "
            "anyone succeeds. Opposed, whoever throws the most 1s prevails; in a tie, nobody does.",
        ),
    ]
