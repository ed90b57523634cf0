"""Explains the rules of Ashes of Gods in brief, for a player who has never read them."""

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.game_labels import Brief
from pipkeeper.rules.ashes.state import HouseRules
from pipkeeper.rules.prose import join_sentences


def brief(house_rules: HouseRules) -> Brief:
    """Return the rules in brief as headings and texts, worded to match the house rules."""
    tie = (
        _("The side with more wins; you win a tie.")
        if house_rules.success_ties == "player"
        else _("The side with more wins; the GM wins a tie.")
    )
    tied_pools = (
        _(
            "Tied pools compare their next dice (one that runs out loses), and then rank in "
            "this order."
        )
        if house_rules.dominance_ties == "next_die"
        else _("Tied pools rank in this order.")
    )
    expiry = _("Redemption empties when a session ends.") if house_rules.redemption_expires else ""
    return [
        (
            pgettext("heading of a rule", "Roll"),
            join_sentences(
                _(
                    "Throw three pools: your Discipline, your Primal, and your permanent Break "
                    "plus up to 6 more Break dice for this roll. You may first raise Primal by "
                    "1; it stays raised. The GM throws Pain. Each 1, 2 or 3 is a success."
                ),
                tie,
            ),
        ),
        (
            _("Dominance"),
            join_sentences(
                _("Win or lose, the pool with the highest die dominates."),
                tied_pools,
                _(
                    "Discipline: you may lower Primal by 1 or uncheck a response. Break: check a "
                    "Fight or Flight response, and act it out. Primal: it rises by 1. Pain: the "
                    "outcome costs more, and Loss gains a coin, unless Loss coins made Pain "
                    "dominate."
                ),
            ),
        ),
        (
            _("Failure"),
            _(
                "The GM may also raise your Primal by 1 (unless Primal dominated) or check a "
                "response (unless Break did)."
            ),
        ),
        (
            _("Knack and Edge"),
            _(
                "Minor use of a Knack: you have at least as many successes as Primal. Major "
                "use: raise Primal (your one raise) and add it to your successes. Your Edge "
                "needs 1 to 6 extra Break dice; the GM sets the least."
            ),
        ),
        (
            pgettext("heading of a rule", "Crash"),
            _(
                "If Primal would pass 6, it drops to 0. For one day per Crash so far, you "
                "throw only Discipline, gain no Primal, cannot help, and cannot be lent "
                "dice."
            ),
        ),
        (
            pgettext("heading of a rule", "Snap"),
            _(
                "If you must check a response and none is open, uncheck them all; one "
                "Discipline becomes permanent Break. At Discipline 0 you are Broken, and "
                "lost for good."
            ),
        ),
        (
            _("Coins"),
            join_sentences(
                _(
                    "The GM spends a Loss coin to add a 6 to a thrown pool or remove one; the "
                    "coin moves to Redemption. Spend a Redemption coin to lower your Primal by "
                    "1, uncheck a response, or add a 1 to your Discipline pool. To win back one "
                    "Discipline, spend 3 coins at Discipline 2, or 4 at Discipline 1."
                ),
                expiry,
            ),
        ),
        (
            pgettext("heading of a rule", "Help"),
            _(
                "Instead of rolling, lend your Primal dice (with a Knack) or 1 to 6 Break "
                "dice (with your Edge); if that pool dominates, you both suffer it. Or take "
                "the hit: you suffer Primal or Break dominance in their place."
            ),
        ),
        (
            _("Together or opposed"),
            _(
                "The GM throws Pain once, and each of you is judged against it. If you are "
                "opposed, you also fail if a rival has more successes; a tie for the most is "
                "a standoff."
            ),
        ),
    ]
