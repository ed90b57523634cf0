"""Explains the rules of Houses of the Blooded in brief, for a player who has never read them."""

from pipkeeper.labels.game_labels import Brief
from pipkeeper.rules.blooded.state import TARGET, HouseRules
from pipkeeper.rules.prose import format_dice_count


def brief(house_rules: HouseRules) -> Brief:
    """Return the rules in brief as headings and texts, worded to match the house rules."""
    return [
        (
            "Gather",
            "To take a risk, gather dice: the rating of one Virtue, the dice of each of your "
            f"aspects that applies, {format_dice_count(house_rules.name_dice)} "
            "if the meaning of your name "
            f"applies, {format_dice_count(house_rules.tag_dice)} "
            "for each aspect of someone else that you use "
            "(a tag), and any that the GM adds.",
        ),
        (
            "Wager",
            "Before you throw, you may set dice aside as wagers. Throw the rest, at least one, "
            "and add them up.",
        ),
        (
            "Privilege",
            f"With {TARGET} or more you have privilege: you say whether you succeed or fail, and "
            "may add one fact about the result for each wager. With less, the wagers give "
            "nothing and the GM tells what happens.",
        ),
        (
            "Contested risk",
            f"Each side wagers in secret, then all throw. The highest sum, if it is {TARGET} or "
            f"more, has privilege and keeps its wagers. Any other side with {TARGET} or more "
            "keeps half, rounded up. In a tie nobody has privilege, and the GM says whether the "
            "action succeeds. Take turns to add facts, highest sum first.",
        ),
        (
            "Style",
            "You may hand Style to another character. To compel an aspect, which makes its owner "
            "act on it, pay them one Style. When the GM compels you, you gain one.",
        ),
    ]
